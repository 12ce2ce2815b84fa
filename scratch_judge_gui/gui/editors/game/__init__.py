"""The editor in which a teacher makes the tests of a behaviour.toml without writing code."""
