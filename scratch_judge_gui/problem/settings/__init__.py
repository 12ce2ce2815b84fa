"""A problem.toml: what it says, and reading and writing it."""
