"""Guesses whose an unmatched file is, for the teacher to confirm."""

from collections.abc import Sequence

from scratch_judge_gui.classroom.intake.kinds import PROJECT_SUFFIXES
from scratch_judge_gui.classroom.intake.words import unaccented, words
from scratch_judge_gui.classroom.model import Pupil


def likely_owners(files: Sequence[str], pupils: Sequence[Pupil]) -> dict[str, str]:
    """The pupil's key for each project whose path holds that pupil's whole name, and no other's but a part of it."""
    names = {pupil.key: name for pupil in pupils if (name := _words_in(pupil.name))}
    owners = {}
    for file in files:
        if file.lower().endswith(PROJECT_SUFFIXES):
            found = _words_in(file.rpartition(".")[0])
            fitting = {key: name for key, name in names.items() if name <= found}
            fullest = [key for key, name in fitting.items() if not any(name < other for other in fitting.values())]
            if len(fullest) == 1:
                owners[file] = fullest[0]
    return owners


def _words_in(text: str) -> set[str]:
    return set(map(unaccented, words(text)))
