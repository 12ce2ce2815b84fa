"""Reads the pupils of a class from a spreadsheet."""

from pathlib import Path

from scratch_judge_gui.classroom.model import Pupil

from .claims import named_pupil
from .tables import read_table


def read_class_list(path: Path) -> list[Pupil]:
    return [named_pupil(row[0]) for row in read_table(path).rows if row and row[0].strip()]
