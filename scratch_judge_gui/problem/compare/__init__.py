"""Whether an output is right, and how it differs if not."""
