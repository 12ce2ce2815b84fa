"""Looks through the test files for what will surprise a teacher."""

from collections.abc import Iterator, Sequence

from scratch_judge_gui.judging.feeding import pieces_of
from scratch_judge_gui.problem import Plan, Point
from scratch_judge_gui.problem.settings import CheckSettings


def warnings_about_tests(points: Sequence[Point], check: CheckSettings) -> Iterator[str]:
    """Reads every file, so that a bad one raises `JudgeError` before anything runs."""
    padded = []
    for point in points:
        lines, expected = point.read_input(), point.read_expected()
        if any(line.endswith((" ", "\t")) for line in lines):
            padded.append(point.name)
        if point.output_file and not (check.checker or check.program) and (gap := _gap_in(expected, check)):
            yield f"{point.output_file.name} {gap}."
    if padded:
        yield f"The input of point {padded[0]} has spaces at the end of a line. The project gets those too."


def warnings_about_feeding(points: Sequence[Point], plan: Plan) -> Iterator[str]:
    """For one project. Reads only as many inputs as it must."""
    if plan.input_into == "none" and any(point.read_input() for point in points):
        yield 'The tests have input, but the project neither asks questions nor has a list named "input".'
    for point in points if plan.input_variables else ():
        if len(pieces_of(plan, point.read_input())) > len(plan.input_variables):
            yield f"The input of point {point.name} has more {plan.split} than there are variables to take them."
            return


def _gap_in(expected: list[str], check: CheckSettings) -> str | None:
    lenient = check.allow_extra or check.compare == "contains"
    if check.compare == "numbers" and not any(character.isdigit() for line in expected for character in line):
        return (
            f"has no number, and only numbers are compared, so any output {'' if lenient else 'without one '}passes it"
        )
    if not expected:
        return f"is empty, so {'any project' if lenient else 'only a project that gives no output'} passes it"
    return None
