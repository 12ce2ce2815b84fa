"""Looks through the test files for what will surprise a teacher."""

from collections.abc import Iterator, Sequence

from scratch_judge_gui.judging.feeding import pieces_of
from scratch_judge_gui.problem import Plan, Point
from scratch_judge_gui.problem.settings import CheckSettings


def warnings_about(points: Sequence[Point], plan: Plan, check: CheckSettings) -> Iterator[str]:
    """Reads every file, so that a bad one raises `JudgeError` before anything runs."""
    has_input, overfull, padded = False, [], []
    for point in points:
        lines, expected = point.read_input(), point.read_expected()
        has_input |= bool(lines)
        if any(line.endswith((" ", "\t")) for line in lines):
            padded.append(point.name)
        if plan.input_variables and len(pieces_of(plan, lines)) > len(plan.input_variables):
            overfull.append(point.name)
        if point.output_file and not (check.checker or check.program) and (gap := _gap_in(expected, check)):
            yield f"{point.output_file.name} {gap}."
    if has_input and plan.input_into == "none":
        yield 'The tests have input, but the project neither asks questions nor has a list named "input".'
    if padded and plan.input_into != "none" and plan.split == "lines":
        yield f"The input of point {padded[0]} has spaces at the end of a line. The project gets those too."
    if overfull:
        yield f"The input of point {overfull[0]} has more {plan.split} than there are variables to take them."


def _gap_in(expected: list[str], check: CheckSettings) -> str | None:
    lenient = check.allow_extra or check.compare == "contains"
    if check.compare == "numbers" and not any(character.isdigit() for line in expected for character in line):
        return (
            f"has no number, and only numbers are compared, so any output {'' if lenient else 'without one '}passes it"
        )
    if not expected:
        return f"is empty, so {'any project' if lenient else 'only a project that gives no output'} passes it"
    return None
