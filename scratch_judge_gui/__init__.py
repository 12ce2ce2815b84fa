"""Scratch Judge: a grader for Scratch projects."""
