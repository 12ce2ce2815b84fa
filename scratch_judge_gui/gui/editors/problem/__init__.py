"""The editor in which a teacher makes a problem: its inputs, expected outputs and problem.toml."""
