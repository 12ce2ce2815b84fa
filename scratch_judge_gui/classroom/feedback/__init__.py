"""A page for each pupil, in words that a child can read: the score, what went well, and what to work on."""

from scratch_judge_gui.classroom.feedback.writing import feedback_pages, write_feedback

__all__ = ["feedback_pages", "write_feedback"]
