"""A gradebook as a spreadsheet, or filled into a learning platform's own sheet."""

from scratch_judge_gui.classroom.exports.filling import ColumnUnclear, assignment_columns, fill_in
from scratch_judge_gui.classroom.exports.spreadsheets import SUFFIXES, export

__all__ = ["SUFFIXES", "ColumnUnclear", "assignment_columns", "export", "fill_in"]
