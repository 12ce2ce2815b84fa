"""The judge's worker processes: sharing them, watching them, and their own program."""
