"""The kinds of point."""
