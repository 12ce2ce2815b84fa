"""Measures made tests on ten classic exercises, and times shrinking: python -m benchmarks.making_tests [EXERCISE...]

Times are CPU seconds of this process and its workers together.
"""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

import psutil

from benchmarks.exercises import EXERCISES, Exercise
from scratch_judge_gui import judge
from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from scratch_judge_gui.problem import read_settings
from scratch_judge_gui.problem.editing import Pair, save_pairs
from scratch_judge_gui.test_making.drawing import Drawer
from scratch_judge_gui.test_making.inputs import InputSpace
from scratch_judge_gui.test_making.making import make_tests
from scratch_judge_gui.test_making.runner import Runner
from scratch_judge_gui.test_making.smallest import find_smallest
from scratch_judge_gui.test_making.solution import Solution, unsaved_problem
from scratch_judge_gui.test_making.strength import measure_strength
from tools import sbuild


@contextmanager
def timed(seconds: list[float]) -> Iterator[Runner]:
    before = sum(psutil.Process().cpu_times()[:4])
    with Runner() as runner:
        yield runner
    seconds.append(sum(psutil.Process().cpu_times()[:4]) - before)


def build(program: str, file: Path) -> Path:
    file.with_suffix(".sbs").write_text(program)
    sbuild.build(file.with_suffix(".sbs"), file)
    return file


def set_up(exercise: Exercise, folder: Path, inputs: str) -> None:
    build(exercise.program(), folder / "solution.sb3")
    (folder / "problem.toml").write_text(f'solution = "solution.sb3"\n{inputs}')


def missed_slips(exercise: Exercise, folder: Path) -> list[str]:
    def passes(slip: str) -> bool:
        project = build(exercise.program(slip), folder / "slip.sb3")
        return all(result.status == "AC" for result in judge(project_file=project, test_folder=folder).wait())

    return list(filter(passes, exercise.slips))


def measure(name: str, exercise: Exercise, folder: Path) -> tuple[int, int]:
    set_up(exercise, folder, exercise.inputs)
    settings, seconds = read_settings(folder), []
    with timed(seconds) as runner:
        save_pairs(folder, make_tests(Solution(runner, unsaved_problem(folder, settings), pairs=[])).pairs)
    with timed(seconds) as runner:
        strength = measure_strength(Solution(runner, prepare_problem(folder)))
    missed = missed_slips(exercise, folder)

    space = InputSpace(settings.inputs)
    drawer = Drawer(space, 1)
    inputs = [space.text(drawer.plain()) for _ in range(20)]
    with Runner() as runner:
        solved = Solution(runner, unsaved_problem(folder, settings), pairs=[]).solve(inputs)
    save_pairs(folder, [Pair(given, each.text) for given, each in zip(inputs, solved, strict=True)])
    by_chance = 3 - len(missed_slips(exercise, folder))
    print(
        f"{name:<24} made {3 - len(missed)}/3  random {by_chance}/3  planted {strength.caught}/{strength.planted}"
        f"  {seconds[0]:.1f} s + {seconds[1]:.1f} s  {', '.join(missed)}",
        flush=True,
    )
    return 3 - len(missed), by_chance


def time_shrinking(folder: Path) -> None:
    exercise, dice = EXERCISES["largest number"], Random(1)
    set_up(exercise, folder, exercise.inputs.replace("[1, 1000]", "[1, 10000]"))
    numbers = [dice.randint(-1000, -2) for _ in range(9999)] + [-1]
    save_pairs(folder, [Pair("\n".join(map(str, [len(numbers), *numbers])), "-1")])
    programs = {
        "starts from 0": exercise.program("starts from 0"),
        "looks at only 5,000": exercise.program()
        .replace("(repeat n (if", "(repeat 5000 (if")
        .replace("(> (item items i) r)", "(and (< i (+ n 1)) (> (item items i) r))"),
    }
    for name, program in programs.items():
        job = make_job(prepare_problem(folder), build(program, folder / "slip.sb3").read_bytes(), name)
        with timed(seconds := []) as runner:
            found = find_smallest(runner, job, job.points[0])
        print(f"shrinking 10,000 numbers, {name}: {len(found.input.split()) - 1} left, {seconds[0]:.1f} s")


def main() -> None:
    names, totals = sys.argv[1:] or [*EXERCISES, "shrinking"], []
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            if name == "shrinking":
                time_shrinking(Path(folder))
            else:
                totals.append(measure(name, EXERCISES[name], Path(folder)))
    made, by_chance = (sum(each[column] for each in totals) for column in (0, 1))
    print(f"Of {3 * len(totals)} slips, 20 made tests catch {made}, and 20 random tests {by_chance}.")


if __name__ == "__main__":
    main()
