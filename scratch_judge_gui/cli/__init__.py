"""The `scj` command."""
