"""Points of input and output, on the judge's side: checking their files, and having them run."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from scratch_judge_gui.judging.job import Job, PreparedProblem
from scratch_judge_gui.judging.kinds.io_offers import with_offer
from scratch_judge_gui.judging.kinds.kind import Ask, Grader, PointKind, Warn
from scratch_judge_gui.judging.pool.protocol import IoRequest
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem import Plan, Point, Problem, choose_plan
from scratch_judge_gui.problem.compare.difference import quote
from scratch_judge_gui.problem.compare.near_misses import confused_answers, is_worth_comparing
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings
from scratch_judge_gui.workers.process import Parent


class IoKind(PointKind):
    name = IO

    def list_points(self, problem: PreparedProblem, found: Problem, first_id: int, warn: Warn) -> Sequence[Point]:
        if found.points and problem.only_test is None:
            _require_checker(problem)
            for warning in _warnings_about_tests(found.points, problem.settings):
                warn(warning)
        return found.points

    def fingerprint(self, problem: PreparedProblem, point: Point, other_files: object) -> list[object]:
        options, facts = problem.options, list[object]()
        for each in [each for each in problem.points if each.kind == IO] if self.grades_together(problem) else [point]:
            own_limits = None if options.time else each.time, None if options.mem else each.memory
            facts += [each.name, *own_limits, _file_hash(each.input_file), _file_hash(each.output_file)]
        return [*facts, other_files] if self.runs_code(problem) else facts

    def grades_together(self, problem: PreparedProblem) -> bool:
        return problem.settings.check.reads_answer  # One reading must hold for all the points.

    def fit(self, job: Job) -> Job:
        warnings = list(job.warnings)
        plan = choose_plan(job.project, str(job.options.project_file), warnings.append, job.problem.settings)
        warnings += _warnings_about_feeding([point for point in job.points if point.kind == IO], plan)
        return replace(job, plan=plan, warnings=tuple(warnings))

    def grade(self, job: Job, points: Sequence[Point], ask: Ask) -> Iterator[Result]:
        if job.plan.handling:
            from scratch_judge_gui.judging.kinds.io_answers import read_answers  # Slow to import.

            yield from read_answers(job, points, ask)
            return
        for point in points:
            if (reply := ask(IoRequest(point, job.run_settings(point), job.seeks_near_misses))) is None:
                return
            result = reply.result
            if job.plan.start.guessed:
                result = result.with_message(job.plan.start.describe())
            yield with_offer(job, point, result, reply, ask)

    def grader(self, project_content: bytes, parent: Parent) -> Grader:
        from scratch_judge_gui.judging.kinds.io_grader import IoGrader  # Slow to import.

        return IoGrader(project_content, parent.readings).grade

    def runs_code(self, problem: PreparedProblem) -> bool:
        return bool(problem.settings.check.checker or problem.settings.check.program)

    def named_files(self, problem: PreparedProblem) -> Iterator[Path]:
        if problem.settings.solution:
            yield problem.folder / problem.settings.solution
        if name := problem.settings.check.checker or problem.settings.check.program:
            yield problem.folder / name
            yield from (problem.folder / name).parent.glob("*.py")


def _require_checker(problem: PreparedProblem) -> None:
    """Refuses a problem whose checker cannot run: any other comparison would mark right answers wrong."""
    check, folder = problem.settings.check, problem.folder
    if (name := check.checker or check.program) is None:
        return
    if not os.path.isfile(folder / name):  # noqa: PTH113 - `Path.is_file` raises for a folder that is locked
        raise JudgeError(
            Message(
                "checker.missing",
                'The problem names the checker "{name}", but {folder} has no such file.',
                name=name,
                folder=folder,
            ).plainly('The assignment names the checker "{name}", but {folder} has no such file.')
        )
    if not problem.run_python:
        refusal = Message(
            "checker.barred", 'This problem cannot be judged without its checker "{name}".', name=name
        ).plainly('This assignment cannot be marked without its checker "{name}".')
        raise JudgeError(refusal.advising("Allow its code to run."))


def _warnings_about_tests(points: Sequence[Point], settings: Settings) -> Iterator[Message]:
    """What will surprise a teacher. It reads every file, so that a bad one raises before anything runs."""
    padded, answers, check = [], [], settings.check
    for point in points:
        lines, expected = point.read_input(), point.read_expected()
        if settings.input.split == "lines" and any(line.endswith((" ", "\t")) for line in lines):
            padded.append(point.name)
        if point.output_file and not (check.checker or check.program):
            yield from _warnings_about_expected(point.output_file.name, expected, check)
            answers += [tuple(expected)] if is_worth_comparing(expected) else []
    if check != CheckSettings() and not check.reads_answer and (confused := confused_answers(answers, check)):
        wanted, other = (quote(" ".join(lines)) for lines in confused)
        yield Message(
            "tests.confused",
            "As answers are compared here, {other} passes where {wanted} is expected.",
            other=other,
            wanted=wanted,
        ).advising("Compare them more strictly, or as a teacher reads them.")
    if padded:
        yield Message(
            "tests.padded-input",
            "The input of point {name} has spaces at the end of a line. The project gets those too.",
            name=padded[0],
        ).plainly("The input of test {name} has spaces at the end of a line. The project gets those too.")


def _warnings_about_expected(file: str, expected: list[str], check: CheckSettings) -> Iterator[Message]:
    lenient = check.allow_extra or check.compare == "contains"
    if check.compare == "numbers" and not any(character.isdigit() for line in expected for character in line):
        if lenient:
            yield Message(
                "tests.no-number-any",
                "{file} has no number, and only numbers are compared, so any output passes it.",
                file=file,
            )
        else:
            yield Message(
                "tests.no-number",
                "{file} has no number, and only numbers are compared, so any output without one passes it.",
                file=file,
            )
    elif not expected and lenient:
        yield Message("tests.empty-any", "{file} is empty, so any project passes it.", file=file)
    elif not expected:
        yield Message("tests.empty", "{file} is empty, so only a project that gives no output passes it.", file=file)


def _warnings_about_feeding(points: Sequence[Point], plan: Plan) -> Iterator[Message]:
    """What of the input one project cannot take. It reads only as many files as it must."""
    if plan.input_into == "none" and any(point.read_input() for point in points):
        yield Message(
            "input.not-taken",
            'The tests have input, but the project neither asks questions nor has a list named "input".',
        )
    if not plan.input_variables:
        return
    from scratch_judge_gui.judging.kinds.io_run import pieces_of  # Slow to import.

    crowded = (point for point in points if len(pieces_of(plan, point.read_input())) > len(plan.input_variables))
    if point := next(crowded, None):
        if plan.split == "tokens":
            yield Message(
                "input.too-many-tokens",
                "The input of point {name} has more tokens than there are variables to take them.",
                name=point.name,
            ).plainly("The input of test {name} has more words than there are variables to take them.")
        else:
            yield Message(
                "input.too-many-lines",
                "The input of point {name} has more lines than there are variables to take them.",
                name=point.name,
            ).plainly("The input of test {name} has more lines than there are variables to take them.")


def _file_hash(path: Path | None) -> str | None:
    if path is None:
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
