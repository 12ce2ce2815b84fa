"""What can be told from a project's blocks without running it: what can run, what it has, and hints."""
