"""A page for each pupil, in words that a child can read: the score, what went well, and what to work on."""

from scratch_judge_gui.classroom.feedback.page import Page
from scratch_judge_gui.classroom.feedback.pdf import make_pdf
from scratch_judge_gui.classroom.feedback.writing import feedback_pages, write_feedback

__all__ = ["Page", "feedback_pages", "make_pdf", "write_feedback"]
