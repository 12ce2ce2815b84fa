"""How a project is started and fed, and where its output is read."""
