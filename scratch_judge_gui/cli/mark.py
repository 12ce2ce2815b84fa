"""`scj mark`: marks a class."""

import json
import sys
import textwrap
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from scratch_judge_gui.classroom.api import as_json, mark_warnings, note_of, problem_warnings
from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.exports import ColumnUnclear, export, fill_in
from scratch_judge_gui.classroom.exports.pages import remove_old_pages, save_feedback_zip
from scratch_judge_gui.classroom.exports.scores import open_questions
from scratch_judge_gui.classroom.importing import ClassImporter, named
from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.classroom.marking import Marking
from scratch_judge_gui.classroom.model import Mark
from scratch_judge_gui.cli import terminal
from scratch_judge_gui.cli.mark_flags import MarkFlags, parse_mark_flags
from scratch_judge_gui.files.saving import make_folder, save_bytes
from scratch_judge_gui.files.temporary import temporary_folder
from scratch_judge_gui.messages import JudgeError, speaking


def main(argv: list[str]) -> int:
    flags = parse_mark_flags(argv)
    tests = named(flags.test_folders, may_run=True)
    inputs = ClassInputs(((flags.hand_ins,),) if flags.hand_ins else (), class_list=flags.class_list)
    with closing(ClassImporter(**flags.limits)) as importer:
        warnings = importer.take_once(flags.db, inputs, tests)
        class_file, names = importer.file, [each.name for each in tests]
        for warning in (*warnings, *problem_warnings(class_file, names)):
            terminal.warn(warning)
        problems = names or [problem.name for problem in class_file.problems()]
        if flags.feedback_zip and len(problems) != 1:
            raise JudgeError("--feedback-zip is for one assignment. Name its tests with one -d.")
        _mark(class_file, problems, flags)
        marks = class_file.marks(problems)
        # Filling a sheet in names the pupils with open questions itself.
        for warning in (*mark_warnings(class_file, marks), *([] if flags.fill_in else open_questions(marks))):
            terminal.warn(warning)
        try:
            with speaking(flags.language):
                _hand_back(class_file, problems, flags)
        except JudgeError:
            _print_json(class_file, marks, flags.indented)  # Without --db, the marks are nowhere else.
            raise
        _print_json(class_file, marks, flags.indented)
    if terminal.is_watched():
        _show_table(marks)
    all_accepted = all(mark.results and not any(each.failed for each in mark.results) for mark in marks)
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
        gradebook = class_file.gradebook(problems)
        export(replace(gradebook, is_contest=True) if flags.contest else gradebook, flags.export)
    if flags.feedback or flags.feedback_zip or flags.feedback_pdf:
        _give_feedback(class_file, problems, flags)


def _give_feedback(class_file: ClassFile, problems: list[str], flags: MarkFlags) -> None:
    from scratch_judge_gui.classroom.feedback import Page, make_pdf, write_feedback  # Jinja is slow to import.

    to_print: list[Page] = []
    with temporary_folder() as temporary:
        with terminal.share_of("Writing feedback") as show:
            folder = flags.feedback or Path(temporary)
            pages = write_feedback(
                class_file,
                folder,
                problems=problems,
                hints=flags.hints,
                threads_limit=flags.threads_limit,
                on_page=to_print.append if flags.feedback_pdf else lambda page: None,
                on_progress=lambda done, of: show(done / of),
            )
        if flags.feedback:
            remove_old_pages(class_file, folder, pages)
        if flags.feedback_zip:
            make_folder(flags.feedback_zip.parent)
            own = (
                (mark.hand_in, page.read_bytes()) for mark, page in zip(class_file.marks(problems), pages, strict=True)
            )
            for warning in save_feedback_zip(own, flags.feedback_zip):
                terminal.warn(warning)
    if flags.feedback_pdf:
        make_folder(flags.feedback_pdf.parent)
        save_bytes(flags.feedback_pdf, make_pdf(to_print, class_file.title))


def _print_json(class_file: ClassFile, marks: list[Mark], indented: bool) -> None:
    sys.stdout.write("[")
    for index, item in enumerate(as_json(class_file, marks)):
        if indented:
            text = "\n" + textwrap.indent(json.dumps(item, indent="\t"), "\t")
        else:
            text = json.dumps(item, separators=(",", ":"))
        sys.stdout.write("," * bool(index) + text)
    print("\n]" if indented and marks else "]", flush=True)


def _show_table(marks: list[Mark]) -> None:
    rows = [("Pupil", "Problem", "Score", "Verdicts")]
    for mark in marks:
        outcome = " ".join([*(f"{result.status:<3}" for result in mark.results), note_of(mark)])
        rows.append((mark.hand_in.pupil.name, mark.hand_in.problem, f"{mark.score or 0:.1f}", outcome))
    names, problems = (max(len(row[column]) for row in rows) for column in (0, 1))
    for name, problem, score, outcome in rows:
        terminal.tell(f"{name:<{names}}  {problem:<{problems}}  {score:>5}  {outcome}".rstrip())
