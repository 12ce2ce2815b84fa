"""A sprite's scripts, drawn as Scratch blocks."""
