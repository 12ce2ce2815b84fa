"""`scj hints`: prints the likely mistakes in a project's blocks."""

import argparse
import json
from pathlib import Path

from scratch_judge_gui.analysis.hints import find_hints
from scratch_judge_gui.judging.loading import load_hand_in
from scratch_judge_gui.project import read_project_file


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="scj hints",
        description="Prints the likely mistakes in a project's blocks as JSON, the gravest first. Nothing is run.",
        allow_abbrev=False,
    )
    parser.add_argument("project", type=Path, metavar="PROJECT", help="the project's file")
    parser.add_argument("--format", action="store_true", help="indent the JSON")
    options = parser.parse_args(argv)
    project = load_hand_in(read_project_file(options.project), str(options.project))
    hints = [hint.to_json() for hint in find_hints(project)]
    print(json.dumps(hints, indent="\t" if options.format else None))
    return 0
