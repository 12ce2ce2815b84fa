"""The inside of a class file. Others use `classroom.class_file`."""
