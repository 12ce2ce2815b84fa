"""The flags of `scj mark`. Those that it shares with `scj` are read by `flags`."""

import argparse
import difflib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scratch_judge_gui.classroom.exports import SUFFIXES
from scratch_judge_gui.cli.flags import FlagParser, parse_flags
from scratch_judge_gui.languages import language_codes, load_language, nearest_code
from scratch_judge_gui.messages import ENGLISH_CODE, JudgeError, Language

_EXAMPLE = "scj mark hand-ins.zip -d tests"
_EPILOG = f"""\
It also takes these flags of scj (see scj --help):
  -n, -o, -t, -m, -s, -y, -l, -f, -b, --exit-status

With --db, HAND_INS or -d may be left out: what the class file holds is used.

example:
  {_EXAMPLE} --export marks.xlsx --feedback pages"""


@dataclass(frozen=True, slots=True)
class MarkFlags:
    """`limits` are under the names that `judge` takes."""

    hand_ins: Path | None
    test_folders: list[Path]
    db: Path | None
    export: Path | None
    fill_in: Path | None
    column: str | None
    feedback: Path | None
    class_list: Path | None
    limits: dict[str, Any]
    threads_limit: int
    indented: bool
    debug: bool
    exit_status: bool
    feedback_zip: Path | None
    contest: bool
    feedback_pdf: Path | None
    hints: bool
    language: Language


def parse_mark_flags(argv: list[str]) -> MarkFlags:
    parser = _build_parser()
    own, rest = parser.parse_known_args(argv)
    if own.project:
        parser.error(f"Name the folder or zip of hand-ins with no -p before it, as in: {_EXAMPLE}")
    for word in rest:
        nearest = difflib.get_close_matches(word.partition("=")[0], parser._option_string_actions, n=1, cutoff=0.8)
        if word.startswith("--") and nearest and nearest[0] not in ("--test-folder", "--project-file"):
            raise JudgeError(f"There is no flag {word}. Did you mean {nearest[0]}?")
    shared = parse_flags(["-p", "-", "-d", "-", *rest], parser.prog)
    words = shared.stray_words
    if len(words) > 1:
        parser.error(
            f'Name one folder or zip of hand-ins, not both "{words[0]}" and "{words[1]}". Each problem needs a -d'
        )
    if "" in words or not (own.db or (words and own.test_folders)):
        parser.error(f"Name the hand-ins, and the test folder with -d, as in: {_EXAMPLE}")
    limits = {name: value for name, value in shared.options.items() if name not in ("project_file", "test_folder")}
    threads_limit, indented, debug = (
        limits.get("threads_limit", 0),
        limits.pop("format", False),
        limits.pop("debug", False),
    )
    if limits.keys() - {"threads_limit"} and not own.test_folders:
        parser.error("New limits need the test folders again: name them with -d")
    if own.class_list and not words:
        parser.error("--class-list needs the hand-ins to compare it with")
    if own.no_hints and not (own.feedback or own.feedback_zip or own.feedback_pdf):
        parser.error("--no-hints needs --feedback, --feedback-pdf or --feedback-zip")
    _check_export(parser, own)
    _check_places(own, words[0] if words else None)
    return MarkFlags(
        Path(words[0]) if words else None,
        list({os.path.realpath(folder): folder for folder in own.test_folders}.values()),
        own.db,
        own.export,
        own.fill_in,
        own.column,
        own.feedback,
        own.class_list,
        limits,
        threads_limit,
        indented,
        debug,
        shared.exit_status,
        own.feedback_zip,
        own.contest,
        own.feedback_pdf,
        not own.no_hints,
        _language(own.language),
    )


def _language(wish: str) -> Language:
    if code := nearest_code([wish]):
        return load_language(code)
    raise JudgeError(f'There is no language "{wish}". Give --language one of: {", ".join(language_codes())}.')


def _check_export(parser: FlagParser, own: argparse.Namespace) -> None:
    """Now, and not after minutes of marking."""
    if own.fill_in and not own.export:
        parser.error("--fill-in needs --export, to name the filled-in copy")
    if own.column and not own.fill_in:
        parser.error("--column needs --fill-in")
    if own.fill_in and not os.path.isfile(own.fill_in):  # noqa: PTH113 - `Path.is_file` raises for a locked folder
        raise JudgeError(f"{own.fill_in} does not exist. Check its name and folder.")
    if not own.export:
        return
    if own.export.suffix.lower() not in (suffixes := (".csv",) if own.fill_in else SUFFIXES):
        raise JudgeError(f"{own.export} cannot be written. End its name in {' or '.join(suffixes)}.")
    for flag, path in (("--db", own.db), ("--class-list", own.class_list)):
        if _is_same(path, own.export):
            raise JudgeError(f"{own.export} is also the file of {flag}. Export under another name.")


def _check_places(own: argparse.Namespace, hand_ins: str | None) -> None:
    """Nothing is made yet, since a new folder among the hand-ins would be taken for a pupil's."""
    for folder in filter(None, (own.feedback, own.export and own.export.parent)):
        for part in (folder, *folder.parents):
            if os.path.isfile(part) or _is_same(part, own.db) or _is_same(part, own.export):  # noqa: PTH113
                raise JudgeError(f"The folder {folder} cannot be made: {part} is a file. Choose another.")
    for file, suffix in ((own.feedback_zip, ".zip"), (own.feedback_pdf, ".pdf")):
        taken = hand_ins, own.db, own.feedback, *own.test_folders
        if file and (file.suffix.lower() != suffix or any(_is_same(file, each) for each in taken)):
            raise JudgeError(f"{file} cannot be written. Give it a name of its own that ends in {suffix}.")
    if _is_same(own.feedback, hand_ins):
        raise JudgeError(f"{own.feedback} holds the hand-ins. Give the feedback a folder of its own.")


def _is_same(one: Path | None, other: Path | str | None) -> bool:
    return one is not None and other is not None and os.path.realpath(one) == os.path.realpath(other)


def _build_parser() -> FlagParser:
    parser = FlagParser(
        "scj mark",
        usage="scj mark HAND_INS -d PROBLEM [-d PROBLEM ...] [flags]",
        description="Marks a class. HAND_INS is a folder or a zip, as it was downloaded.\nPrints the marks as JSON.",
        epilog=_EPILOG,
    )
    parser.add_argument(
        "-d",
        "--test-folder",
        dest="test_folders",
        action="append",
        default=[],
        type=_path,
        metavar="PROBLEM",
        help="a problem's folder or zip of tests",
    )
    for flag, metavar, text in (
        ("--db", "FILE", "keep the class in this file; unchanged work is not run again"),
        ("--export", "FILE", "write the marks as .csv or .xlsx"),
        ("--fill-in", "TEMPLATE", "make --export a filled-in copy of Moodle's grading worksheet or Canvas's gradebook"),
        ("--feedback", "FOLDER", "write an HTML page for each pupil"),
        ("--feedback-zip", "FILE", "write those pages as the zip that Moodle or Canvas takes in bulk"),
        ("--feedback-pdf", "FILE", "write those pages as one PDF, to print"),
        ("--class-list", "FILE", "a .csv or .xlsx of all pupils, to show who handed in nothing"),
    ):
        parser.add_argument(flag, type=_path, metavar=metavar, help=text)
    parser.add_argument("--column", metavar="NAME", help="the assignment to fill in, if Canvas's gradebook has several")
    parser.add_argument(
        "--language", default=ENGLISH_CODE, metavar="CODE", help="of the feedback and exports: en, es, vi or zh_CN"
    )
    parser.add_argument("--no-hints", action="store_true", help="leave hints out of the feedback")
    parser.add_argument("--contest", action="store_true", help="add each pupil's total and rank to --export")
    parser.add_argument("-p", "--project-file", dest="project", help=argparse.SUPPRESS)
    return parser


def _path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(text)
