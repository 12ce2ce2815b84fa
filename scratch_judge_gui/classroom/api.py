"""Marks a class in one call, for the Python API, and gives marks the form in which `scj mark` prints them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any
from warnings import warn

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.exports.cells import number_text
from scratch_judge_gui.classroom.exports.scores import open_questions
from scratch_judge_gui.classroom.importing import ClassImporter, named
from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.classroom.marking import Marking
from scratch_judge_gui.classroom.model import Mark, namesakes
from scratch_judge_gui.messages import JudgeError, Message

_Path = str | os.PathLike[str]


def mark(
    hand_ins: _Path, test_folders: _Path | Sequence[_Path], *, db: _Path | None = None, class_list: _Path | None = None
) -> list[dict[str, Any]]:
    """Marks a folder or zip of hand-ins, and returns what `scj mark` prints. Its warnings go through `warnings`."""
    folders = [test_folders] if isinstance(test_folders, str | os.PathLike) else test_folders
    if not (tests := named(list(dict.fromkeys(map(Path, folders))), may_run=True)):
        raise JudgeError(Message("mark.no-tests", "Name at least one test folder."))
    inputs = ClassInputs(((Path(hand_ins),),), class_list=Path(class_list) if class_list else None)
    with closing(ClassImporter()) as importer:
        warnings = importer.take_once(Path(db) if db else None, inputs, tests)
        class_file, problems = importer.file, [each.name for each in tests]
        warnings += problem_warnings(class_file, problems)
        marking = Marking(class_file, problems=problems, run_python=problems, renew=True)
        marking.run()
        marks = class_file.marks(problems)
        for warning in (*warnings, *marking.warnings, *mark_warnings(class_file, marks), *open_questions(marks)):
            warn(warning, stacklevel=2)
        return list(as_json(class_file, marks))


def problem_warnings(class_file: ClassFile, names: Sequence[str]) -> list[str]:
    return [
        f"{each.name}: {warning}" for each in class_file.problems() if each.name in names for warning in each.warnings
    ]


def mark_warnings(class_file: ClassFile, marks: Sequence[Mark]) -> list[str]:
    """What a script is told after marking. The changes of score count as seen from then on."""
    warnings = []
    for each in marks:
        whose = f"{each.hand_in.pupil.name} for {each.hand_in.problem}"
        if each.stale:
            warnings.append(f"The hand-in of {whose} has changed since its override or comment was given.")
        if each.waiting and each.judged is not None and each.hand_in.note:
            warnings.append(f"{whose}: {each.hand_in.note}")
    for change in class_file.changes():
        before, after = (
            "none" if score is None else number_text(score, ".") for score in (change.before, change.after)
        )
        warnings.append(f"The score of {change.pupil.name} for {change.problem} went from {before} to {after}.")
    class_file.accept_changes()
    return warnings


def as_json(class_file: ClassFile, marks: Sequence[Mark]) -> Iterator[dict[str, Any]]:
    """One item at a time, since each may hold long answers."""
    alike = namesakes({each.hand_in.pupil for each in marks})
    for each in marks:
        hand_in, pupil = each.hand_in, each.hand_in.pupil
        item = {
            "student": pupil.name,
            "problem": hand_in.problem,
            "file": hand_in.path,
            "score": _plain(each.score or 0),
            "earned": _plain(each.earned or 0),
            "worth": _plain(each.worth),
            "results": [result.to_json() for result in class_file.results(pupil.key, hand_in.problem)],
        }
        optional = {
            "note": note_of(each),
            "overridden": each.override is not None,
            "comment": each.comment,
            "stale": each.stale,
            "pending": each.is_pending,
            "late": each.late,
            "excused": each.excused,
            "studentId": pupil in alike and (pupil.platform_id or pupil.key),
        }
        yield item | {key: value for key, value in optional.items() if value}


def note_of(mark: Mark) -> str:
    unmarked = mark.waiting and mark.judged is None
    return f"Not marked yet. {mark.hand_in.note}".strip() if unmarked else mark.hand_in.note


def _plain(score: float) -> float:
    return int(score) if score == int(score) else score
