"""Blocks to Python: `lower` builds the IR, each pass improves it, and `emit` writes it out."""
