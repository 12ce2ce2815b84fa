"""`scj strength`: plants faults in the solution, and says how many of them a folder's tests catch."""

import json
from pathlib import Path

from scratch_judge_gui.cli import terminal
from scratch_judge_gui.cli.flags import FlagParser
from scratch_judge_gui.judging.prepare import prepare_problem
from scratch_judge_gui.test_making.runner import Runner
from scratch_judge_gui.test_making.solution import Solution
from scratch_judge_gui.test_making.strength import measure_strength


def main(argv: list[str]) -> int:
    parser = FlagParser(
        "scj strength", description="Plants faults in the solution, and prints as JSON how many the tests catch."
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="the problem's folder or zip")
    parser.add_argument("--solution", type=Path, metavar="PROJECT", help="in place of the one that the problem names")
    parser.add_argument("-f", "--format-result", action="store_true", help="indent the JSON")
    flags = parser.parse_args(argv)
    with terminal.share_of("Planting faults") as on_progress, Runner(on_progress) as runner:
        strength = measure_strength(Solution(runner, prepare_problem(flags.folder), flags.solution))
    print(json.dumps(strength.to_json(), indent="\t" if flags.format_result else None))
    if terminal.is_watched():
        terminal.tell(strength.summary())
    return 0
