"""A gradebook as a spreadsheet, or filled into a learning platform's own sheet."""

from .filling import ColumnUnclear, assignment_columns, fill_in
from .spreadsheets import SUFFIXES, export

__all__ = ["SUFFIXES", "ColumnUnclear", "assignment_columns", "export", "fill_in"]
