"""The teacher's solution to one problem: finding it, running it and others beside it, and what may be wrong with it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from scratch_judge_gui.files.test_folder import NO_CODE_FILE
from scratch_judge_gui.judging.job import PreparedProblem
from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.judging.pool.protocol import Briefing
from scratch_judge_gui.judging.prepare import make_job
from scratch_judge_gui.messages import JudgeError, Message, sentences
from scratch_judge_gui.problem import Point, Settings
from scratch_judge_gui.problem.compare.difference import quote
from scratch_judge_gui.problem.editing import Pair
from scratch_judge_gui.problem.io.starting import started_scripts
from scratch_judge_gui.problem.layouts.listing import child
from scratch_judge_gui.problem.limits import NO_LIMITS, Limits
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.project import parse_project, read_project_file
from scratch_judge_gui.project.labels import describe
from scratch_judge_gui.test_making.drawing import Constants
from scratch_judge_gui.test_making.faults import Spot, spots_in, typed_value
from scratch_judge_gui.test_making.protocol import (
    Footprint,
    InputTrial,
    Judged,
    JudgeRequest,
    Solved,
    SolveRequest,
    TraceRequest,
    TrialRequest,
)
from scratch_judge_gui.test_making.runner import Runner

_Request = TypeVar("_Request", bound=TrialRequest)
_USUAL_NAME = "solution.sb3"
_MOST_ANCHORS = 8
_MOST_CONSTANTS = 30
_LARGEST_EXACT = 2**53
_SECONDS_TO_TRACE = 10
_INEXACT = re.compile(r"(?<![\w.])(?:[0-9](?:\.[0-9]+)?e\+[0-9]+|[0-9]{16,21})(?![\w]|\.[0-9])")
_NO_NUMBER = re.compile(r"\b(?:NaN|Infinity)\b")
_ONLY_FOR_SHOW = ("motion_", "sound_", "pen_", "music_", "control_wait", "looks_s", "looks_change")


def solution_file(folder: Path, settings: Settings) -> Path | None:
    """The one that problem.toml names, or else behaviour.toml, or else a solution.sb3 among the tests."""
    name = settings.solution
    if name is None and (folder / NO_CODE_FILE).is_file():
        from scratch_judge_gui.testing.nocode import read  # Slow to import.

        name = read(folder / NO_CODE_FILE).solution
    return folder / name if name else child(folder, _USUAL_NAME)


def pairs_of(problem: PreparedProblem) -> list[Pair]:
    points = (point for point in problem.points if point.kind == IO)
    return [Pair("\n".join(point.read_input()), "\n".join(point.read_expected())) for point in points]


def unsaved_problem(folder: Path, settings: Settings, usual: Limits = NO_LIMITS) -> PreparedProblem:
    """A problem that may have no tests yet."""
    return PreparedProblem(Options(Path("project"), folder), folder, settings, usual=usual)


def shown_input(text: str) -> str:
    return quote(" / ".join(text[:200].split("\n")))


class Solution:
    """`pairs` are the problem's tests of input and output, which stand in for its own if they are not saved yet."""

    def __init__(
        self, runner: Runner, problem: PreparedProblem, file: Path | None = None, pairs: Sequence[Pair] | None = None
    ) -> None:
        if (file := file or solution_file(problem.folder, problem.settings)) is None:
            missing = Message("solution.none", "This assignment names no solution.")
            raise JudgeError(missing.advising("Choose one in the editor, or put it in the folder as solution.sb3."))
        self.runner, self.problem, self.file = runner, problem, file
        self.pairs = pairs_of(problem) if pairs is None else list(pairs)
        self.is_exercise = pairs is not None or bool(self.pairs)
        fitted = replace(problem, points=(Point(1, "1"),)) if self.is_exercise else problem
        content = read_project_file(file)
        # Whole, since faulty copies are made from it.
        self.job = make_job(fitted, content, str(file), parse_project(content, str(file)))
        self.project, self.briefing = self.job.project, Briefing(self.job.project_content)
        self._anchors = _anchors_among(self.pairs)

    @cached_property
    def spots(self) -> list[Spot]:
        return list(spots_in(self.project, started_scripts(self.project, self.job.plan.start)))

    @cached_property
    def constants(self) -> Constants:
        worked_with = (
            spot
            for spot in self.spots
            if spot.parent and spot.parent.opcode.startswith(("operator_", "data_", "control_"))
        )
        values = dict.fromkeys(typed_value(spot.block) for spot in worked_with)
        numbers = [value for value in values if isinstance(value, float) and abs(value) < _LARGEST_EXACT]
        texts = [value for value in values if isinstance(value, str) and value]
        return Constants(tuple(numbers[:_MOST_CONSTANTS]), tuple(texts[:_MOST_CONSTANTS]))

    @cached_property
    def tests(self) -> list[InputTrial]:
        """The `pairs` with their steps. Raises `JudgeError` unless the solution passes them all."""
        trials = [InputTrial(*pair) for pair in self.pairs]
        for number, judged in enumerate(self.judge(self.briefing, trials), 1):
            if judged.failure:
                fails = Message("solution.fails-test", "The solution does not pass test {number}.", number=number)
                raise JudgeError(sentences(fails, judged.failure.details))
            trials[number - 1] = trials[number - 1]._replace(steps=judged.steps)
        return trials

    def refuse_chance(self) -> None:
        """Raises `JudgeError` if the output may hang on a random number."""
        for spot in self.spots:
            is_any_item = spot.slot == "INDEX" and any(
                each.value in ("random", "any") for each in spot.block.fields.values()
            )
            opcode = spot.statement.opcode
            is_for_show = opcode.startswith(_ONLY_FOR_SHOW) and not opcode.startswith(("looks_say", "control_wait_"))
            if (spot.block.opcode == "operator_random" or is_any_item) and not is_for_show:
                chance = Message(
                    "solution.random",
                    "The solution uses random numbers in “{block}”, so its output cannot be expected of anyone.",
                    block=describe(spot.statement),
                )
                raise JudgeError(chance.advising("Write it without them."))

    def read_with(self, trials: Sequence[InputTrial]) -> None:
        """Has projects read together with some of these, in place of the problem's own tests."""
        self._anchors = _anchors_among(trials)

    def trace(self, inputs: Sequence[str], **how: Any) -> list[Footprint]:
        """`how` are fields of `TraceRequest`."""
        request = self.request(TraceRequest, [InputTrial(text) for text in inputs], **how)
        patient = replace(request.settings, milliseconds=request.settings.milliseconds + 1000 * _SECONDS_TO_TRACE)
        return self.runner.ask(self.briefing, replace(request, settings=patient))

    def solve(self, inputs: Sequence[str], most_effort: float = float("inf"), goes_on: bool = False) -> list[Solved]:
        trials = [InputTrial(text) for text in inputs]
        return self.runner.ask(
            self.briefing, self.request(SolveRequest, trials, most_effort=most_effort, goes_on=goes_on)
        )

    def judge(self, project: Briefing, trials: Sequence[InputTrial], **how: Any) -> list[Judged]:
        """Runs any project on the trials. `how` are fields of `JudgeRequest`."""
        check = self.problem.settings.check
        if (name := check.checker or check.program) and not self.problem.run_python:
            barred = Message(
                "solution.checker", "This needs the assignment's checker “{name}”, which may not run here.", name=name
            )
            raise JudgeError(barred.advising("Use scj on the command line."))
        return self.runner.ask(project, self.request(JudgeRequest, trials, **how))

    def request(
        self, kind: type[_Request], trials: Sequence[object], corrections: Mapping[str, Any] | None = None, **more: Any
    ) -> _Request:
        problem = self.problem
        every = [problem.limits_at(point) for point in problem.points if point.kind == IO] or [problem.limits_at()]
        time, memory = max(each.time for each in every), max(each.memory for each in every)
        settings = replace(problem.settings, time=time, memory=memory, turbo=every[0].turbo)
        watched = replace(problem.run_settings(), milliseconds=time, memory_bytes=int(1024 * memory))
        anchors = self._anchors if settings.check.reads_answer else ()
        # No verdict turns on a question to the teacher, and to find one takes further runs.
        given = {**(corrections or {}), "settled": True}
        return kind(Point(0, ""), watched, problem.folder.absolute(), settings, given, anchors, tuple(trials), **more)


def _anchors_among(pairs: Sequence[Pair | InputTrial]) -> tuple[InputTrial, ...]:
    """Short tests with as many different answers as there are."""
    by_length = sorted((InputTrial(*pair) for pair in pairs if pair.expected.strip()), key=lambda each: len(each.input))
    different = {trial.expected: trial for trial in reversed(by_length)}
    first = sorted(different.values(), key=lambda each: len(each.input))
    return tuple(dict.fromkeys([*first, *by_length]))[:_MOST_ANCHORS]


def doubt_about(given: str, output: str) -> Message | None:
    """Why an output may not be the true answer."""
    numbers = (number for number in _INEXACT.findall(output) if number not in given)
    # Scratch writes at most 17 true digits, so a longer run of them was joined as a text, and is exact.
    if lost := next((each for each in numbers if "e" in each or _is_rounded(each)), None):
        return Message(
            "solution.lost-digits",
            "For the input {input} the solution gives {number}. Scratch has lost digits there: it keeps about 16.",
            input=shown_input(given),
            number=lost,
        )
    if (found := _NO_NUMBER.search(output)) and found[0] not in given:
        return Message(
            "solution.no-number",
            "For the input {input} the solution gives {number}, as after a division by 0 or with too large a number.",
            input=shown_input(given),
            number=found[0],
        )
    return None


def _is_rounded(digits: str) -> bool:
    # Binary digits are joined as a text too.
    is_binary = set(digits) <= {"0", "1"}
    return int(digits) > _LARGEST_EXACT and len(digits.rstrip("0")) <= 17 and not is_binary and digits[0] != "0"


def warnings_about_reading(inputs: Sequence[str], footprints: Sequence[Footprint]) -> Iterator[Message]:
    """Says if the solution takes less of the input than there is, or wants more."""
    traced = sorted(zip(inputs, footprints, strict=False), key=lambda each: len(each[0]))
    if partly := next(((text, each) for text, each in traced if each.unread), None):
        yield Message.counted(
            "solution.reads-part",
            "The solution reads only part of the input {input}, and leaves {count} value unread.",
            "The solution reads only part of the input {input}, and leaves {count} values unread.",
            input=shown_input(partly[0]),
            count=partly[1].unread,
        ).advising("Check that it is the solution to this assignment.")
    if (short := next((text for text, each in traced if each.starved), None)) is not None:
        yield Message(
            "solution.starved",
            "The solution is still asking when the input {input} has run out.",
            input=shown_input(short),
        ).advising("Check that it is the solution to this assignment.")
