"""A page for each pupil: the score, the teacher's comment, and what went wrong where."""

from scratch_judge_gui.classroom.feedback.writing import write_feedback

__all__ = ["write_feedback"]
