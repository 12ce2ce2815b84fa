"""From a folder or zip of hand-ins to who handed in what."""

from scratch_judge_gui.classroom.intake.class_list import read_class_list
from scratch_judge_gui.classroom.intake.download import Download, open_download
from scratch_judge_gui.classroom.intake.matching import match

__all__ = ["Download", "match", "open_download", "read_class_list"]
