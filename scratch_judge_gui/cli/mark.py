"""`scj mark`: marks a class."""

import json
import sys
import textwrap
from contextlib import closing
from typing import Any

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.exports import ColumnUnclear, export, fill_in
from scratch_judge_gui.classroom.exports.scores import open_questions
from scratch_judge_gui.classroom.importing import ClassImporter, named
from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.classroom.marking import Marking
from scratch_judge_gui.classroom.model import Mark, namesakes
from scratch_judge_gui.cli import terminal
from scratch_judge_gui.cli.mark_flags import MarkFlags, parse_mark_flags
from scratch_judge_gui.files.saving import make_folder
from scratch_judge_gui.judging import Status
from scratch_judge_gui.messages import JudgeError


def main(argv: list[str]) -> int:
    flags = parse_mark_flags(argv)
    tests = named(flags.test_folders, may_run=True)
    inputs = ClassInputs(((flags.hand_ins,),) if flags.hand_ins else (), class_list=flags.class_list)
    with closing(ClassImporter(**flags.limits)) as importer:
        warnings = importer.take_once(flags.db, inputs, tests)
        class_file, names = importer.file, [each.name for each in tests]
        for problem in class_file.problems():
            warnings += [f"{problem.name}: {warning}" for warning in problem.warnings if problem.name in names]
        for warning in warnings:
            terminal.warn(warning)
        problems = names or [problem.name for problem in class_file.problems()]
        _mark(class_file, problems, flags)
        marks = class_file.marks(problems)
        for mark in marks:
            if mark.stale:
                terminal.warn(f"The hand-in of {_whose(mark)} has changed since its override or comment was given.")
            if mark.waiting and mark.judged is not None and mark.hand_in.note:
                terminal.warn(f"{_whose(mark)}: {mark.hand_in.note}")
        if not flags.fill_in:  # That names the pupils itself.
            for warning in open_questions(marks):
                terminal.warn(warning)
        try:
            _hand_back(class_file, problems, flags)
        except JudgeError:
            _print_json(class_file, marks, flags.indented)  # Without --db, the marks are nowhere else.
            raise
        _print_json(class_file, marks, flags.indented)
    if terminal.is_watched():
        _show_table(marks)
    all_accepted = all(mark.results and all(each.status is Status.AC for each in mark.results) for mark in marks)
    return 1 if flags.exit_status and not all_accepted else 0


def _mark(class_file: ClassFile, problems: list[str], flags: MarkFlags) -> None:
    with terminal.share_of("Marking") as show:
        marking = Marking(
            class_file,
            lambda _: show(marking.done / max(1, marking.total)),
            problems=problems,
            run_python=problems if flags.test_folders else False,
            renew=True,
            threads_limit=flags.threads_limit,
            debug=flags.debug,
        )
        marking.run()
    for warning in marking.warnings:
        terminal.warn(warning)


def _hand_back(class_file: ClassFile, problems: list[str], flags: MarkFlags) -> None:
    if flags.export:
        make_folder(flags.export.parent)
    if flags.export and flags.fill_in:
        try:
            warnings = fill_in(class_file.gradebook(problems), flags.fill_in, flags.export, flags.column)
        except ColumnUnclear as error:
            raise JudgeError(f"{error} Name it with --column.") from None
        for warning in warnings:
            terminal.warn(warning)
    elif flags.export:
        export(class_file.gradebook(problems), flags.export)
    if flags.feedback:
        from scratch_judge_gui.classroom.feedback import write_feedback  # Jinja is slow to import.

        with terminal.share_of("Writing feedback") as show:
            write_feedback(class_file, flags.feedback, problems=problems, on_progress=lambda done, of: show(done / of))


def _print_json(class_file: ClassFile, marks: list[Mark], indented: bool) -> None:
    """One item at a time, since each may hold long answers."""
    alike = namesakes({mark.hand_in.pupil for mark in marks})
    sys.stdout.write("[")
    for index, mark in enumerate(marks):
        item = _item(class_file, mark)
        if (pupil := mark.hand_in.pupil) in alike:
            item["studentId"] = pupil.platform_id or pupil.key
        if indented:
            text = "\n" + textwrap.indent(json.dumps(item, indent="\t"), "\t")
        else:
            text = json.dumps(item, separators=(",", ":"))
        sys.stdout.write("," * bool(index) + text)
    print("\n]" if indented and marks else "]", flush=True)


def _item(class_file: ClassFile, mark: Mark) -> dict[str, Any]:
    hand_in = mark.hand_in
    item = {
        "student": hand_in.pupil.name,
        "problem": hand_in.problem,
        "file": hand_in.path,
        "score": _plain(mark.score or 0),
        "earned": _plain(mark.earned or 0),
        "worth": _plain(mark.worth),
        "results": [result.to_json() for result in class_file.results(hand_in.pupil.key, hand_in.problem)],
    }
    optional = {
        "note": _note(mark),
        "overridden": mark.override is not None,
        "comment": mark.comment,
        "stale": mark.stale,
        "pending": mark.is_pending,
        "late": mark.late,
        "excused": mark.excused,
    }
    return item | {key: value for key, value in optional.items() if value}


def _plain(score: float) -> float:
    return int(score) if score == int(score) else score


def _note(mark: Mark) -> str:
    unmarked = mark.waiting and mark.judged is None
    return f"Not marked yet. {mark.hand_in.note}".strip() if unmarked else mark.hand_in.note


def _show_table(marks: list[Mark]) -> None:
    rows = [("Pupil", "Problem", "Score", "Verdicts")]
    for mark in marks:
        outcome = " ".join([*(f"{result.status:<3}" for result in mark.results), _note(mark)])
        rows.append((mark.hand_in.pupil.name, mark.hand_in.problem, f"{mark.score or 0:.1f}", outcome))
    names, problems = (max(len(row[column]) for row in rows) for column in (0, 1))
    for name, problem, score, outcome in rows:
        terminal.tell(f"{name:<{names}}  {problem:<{problems}}  {score:>5}  {outcome}".rstrip())


def _whose(mark: Mark) -> str:
    return f"{mark.hand_in.pupil.name} for {mark.hand_in.problem}"
