"""The rubric, as a part of the assignment's editor."""
