"""A replay in a process of its own, so that no project can freeze or crash the program that shows it."""
