"""`scj similar`: lists the pairs of hand-ins that may have been copied."""

import argparse
import json
import os
from contextlib import closing
from pathlib import Path
from typing import Any

from scratch_judge_gui.classroom.copies import TOO_SMALL, CopyFinder, CopyFindings, CopyPair
from scratch_judge_gui.classroom.importing import ClassImporter, named
from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.cli import terminal
from scratch_judge_gui.cli.flags import FlagParser

_EXAMPLE = "scj similar hand-ins.zip --starter starter.sb3"
_DESCRIPTION = """\
Prints the pairs of hand-ins that are worth a look as JSON, the likeliest first.
HAND_INS is a folder or a zip, as it was downloaded. A pair is evidence, not
proof, and no mark changes."""
_EPILOG = f"""\
With --db, HAND_INS or -d may be left out: what the class file holds is used.

example:
  {_EXAMPLE}"""


def main(argv: list[str]) -> int:
    flags = _parse(argv)
    findings = _find(flags)
    for each in findings:
        for warning in (*each.warnings, *[TOO_SMALL] * each.is_too_small):
            terminal.warn(f"{each.problem}: {warning}" if len(findings) > 1 else warning)
    pairs = sorted((pair for each in findings for pair in each.pairs), key=lambda pair: -pair.score)
    items = [_item(pair, with_problem=len(findings) > 1) for pair in pairs]
    print(json.dumps(items, indent="\t") if flags.indented == "true" else json.dumps(items, separators=(",", ":")))
    if terminal.is_watched():
        _show_groups(findings)
    return 0


def _find(flags: argparse.Namespace) -> list[CopyFindings]:
    finder = CopyFinder(flags.starter, flags.earlier)
    if not (flags.db or flags.test_folders):
        return [finder.in_download(flags.hand_ins)]
    tests = named(list({os.path.realpath(folder): folder for folder in flags.test_folders}.values()), may_run=True)
    with closing(ClassImporter()) as importer:
        for warning in importer.take_once(flags.db, ClassInputs(((flags.hand_ins,),) if flags.hand_ins else ()), tests):
            terminal.warn(warning)
        folders = {each.name: each.folder for each in tests}
        return finder.in_class(importer.file, list(folders), folders)


def _item(pair: CopyPair, *, with_problem: bool) -> dict[str, Any]:
    item = {"students": [each.pupil.name for each in pair.authors], "score": pair.score, "evidence": pair.evidence}
    optional = {"problem": with_problem and pair.problem, "earlier": pair.authors[1].earlier}
    return item | {key: value for key, value in optional.items() if value}


def _show_groups(findings: list[CopyFindings]) -> None:
    for each in findings:
        terminal.tell(f"{each.problem}: {each.compared} compared. Groups worth a look: {len(each.groups)}.")
        for group in each.groups:
            terminal.tell("  " + ", ".join(author.name for author in group.authors))


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = FlagParser("scj similar", usage="scj similar HAND_INS [flags]", description=_DESCRIPTION, epilog=_EPILOG)
    parser.add_argument("hand_ins", nargs="?", type=_path, metavar="HAND_INS", help=argparse.SUPPRESS)

    def paths(*names: str, **details: Any) -> None:
        parser.add_argument(*names, action="append", default=[], type=_path, **details)

    paths("--starter", metavar="PROJECT", help="a project that the class was given; what it holds is no evidence")
    paths("-d", "--test-folder", dest="test_folders", metavar="PROBLEM", help="a problem's folder or zip of tests")
    paths("--earlier", metavar="CLASS", help="also compare with this class file, or folder or zip of hand-ins")
    parser.add_argument("--db", type=_path, metavar="FILE", help="the class file, with its groups and dismissed pairs")
    parser.add_argument(
        "-f",
        "--format-result",
        dest="indented",
        nargs="?",
        const="true",
        type=str.lower,
        choices=("true", "false"),
        help="indent the JSON (default: false)",
    )
    flags = parser.parse_args(argv)
    if not (flags.hand_ins or flags.db):
        parser.error(f"Name the folder or zip of hand-ins, as in: {_EXAMPLE}")
    return flags


def _path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(text)
