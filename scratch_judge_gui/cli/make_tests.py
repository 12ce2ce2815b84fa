"""`scj make-tests`: adds tests to a folder, made from the teacher's solution."""

import json
from dataclasses import replace
from pathlib import Path

from scratch_judge_gui.cli import terminal
from scratch_judge_gui.cli.flags import FlagParser
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import read_settings, write_settings
from scratch_judge_gui.problem.editing import add_pairs, can_save_pairs, in_another_form, load_pairs, pair_numbers
from scratch_judge_gui.test_making.making import MOST_TESTS, USUAL_COUNT, make_tests, subtasks_by_size
from scratch_judge_gui.test_making.runner import Runner
from scratch_judge_gui.test_making.solution import Solution, unsaved_problem


def main(argv: list[str]) -> int:
    parser = FlagParser(
        "scj make-tests",
        description="Adds tests that are made from the solution and the [[inputs]] in the folder's problem.toml.\n"
        "The tests that are there stay as they are. Prints the new tests' numbers as JSON.",
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="the problem's folder")
    parser.add_argument("--count", type=int, default=USUAL_COUNT, metavar="N", help="how many to add (default: 20)")
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help="the same seed gives the same tests (default: 1)"
    )
    parser.add_argument("--solution", type=Path, metavar="PROJECT", help="in place of the one that problem.toml names")
    parser.add_argument("--subtasks", action="store_true", help="put all tests into three subtasks, by size")
    flags = parser.parse_args(argv)
    folder: Path = flags.folder
    if not 1 <= flags.count <= MOST_TESTS:
        parser.error(f"--count must be from 1 to {MOST_TESTS}")
    if not folder.is_dir():
        raise JudgeError(f"{folder} is no folder. Name the one with the problem's problem.toml.")
    if not can_save_pairs(folder):
        raise JudgeError(in_another_form(folder))

    settings = read_settings(folder)
    problem = replace(unsaved_problem(folder, settings), run_python=True)
    with terminal.share_of("Making tests") as on_progress, Runner(on_progress) as runner:
        made = make_tests(Solution(runner, problem, flags.solution, load_pairs(folder)), flags.count, flags.seed)
    numbers = add_pairs(folder, made.pairs)
    if not settings.inputs:
        terminal.warn("problem.toml has no [[inputs]], so the form of the input was guessed. Look at the new tests.")
    for warning in made.warnings:
        terminal.warn(warning)
    if flags.subtasks:
        _group_by_size(folder)
    elif settings.subtasks and numbers:
        terminal.warn("The new tests are in no subtask, so they earn nothing. Add them to one in problem.toml.")
    print(json.dumps({"added": numbers}))
    return 0


def _group_by_size(folder: Path) -> None:
    numbers = pair_numbers(folder)
    subtasks = subtasks_by_size([pair.input for pair in load_pairs(folder)])
    renumbered = tuple(subtask.renumbered(lambda place: numbers[place - 1]) for subtask in subtasks)
    write_settings(folder, replace(read_settings(folder), subtasks=renumbered))
