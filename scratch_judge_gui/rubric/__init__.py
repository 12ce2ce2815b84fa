"""Rubrics: the items of a rubric.toml, which are rules on a project's blocks and marks by eye."""
