"""Grades points of input and output as a teacher would: tries ways to work the project, and reads all runs alike."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, permutations
from typing import Any

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.kinds.io_run import pieces_of
from scratch_judge_gui.judging.kinds.kind import Ask
from scratch_judge_gui.judging.pool.protocol import IoRequest, Reply
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Point
from scratch_judge_gui.problem.answers import telling
from scratch_judge_gui.problem.answers.answer_key import AnswerKey
from scratch_judge_gui.problem.answers.choosing import Choice, choose, places_of
from scratch_judge_gui.problem.answers.data_flow import DataFlow, Origin
from scratch_judge_gui.problem.answers.evidence import SPEECH_PLACE, place_of
from scratch_judge_gui.problem.answers.observation import NOTHING_SEEN, Holder
from scratch_judge_gui.problem.answers.reading import Corrections, Reading
from scratch_judge_gui.problem.io.plan import Handling
from scratch_judge_gui.problem.io.starting import started_scripts, starts_by_hand

_MOST_STARTS = 4
_MOST_REORDERED_LINES = 4
_MOST_CHOICES = 8


class _CancelledError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class _Attempt:
    """Some of the points, run under one handling and read."""

    handling: Handling
    replies: list[Reply]
    choice: Choice
    answered: int

    @property
    def passes(self) -> int:
        return self.choice.likeliest.passes

    @property
    def progress(self) -> tuple[int, int, int, int]:
        """Of two that pass as many points, the one that takes more input and gives more answers fits the project."""
        got = self.choice.likeliest.got
        worked_out = sum(any(each.origin is not Origin.INPUT for each in found) for found in got)
        return self.passes, self.answered, worked_out, sum(map(bool, got))


def read_answers(job: Job, points: Sequence[Point], ask: Ask) -> Iterator[Result]:
    try:
        with suppress(_CancelledError):
            yield from _Marker(job, points, ask).results()
    except JudgeError as error:
        yield from (verdicts.runtime_error("UnreadableFile", error.message).on(point) for point in points)


class _Marker:
    def __init__(self, job: Job, points: Sequence[Point], ask: Ask) -> None:
        self._job, self._points, self._ask = job, points, ask
        self._inputs = [point.read_input() for point in points]
        self._expected = [point.read_expected() for point in points]
        self._flow = DataFlow(job.project, started_scripts(job.project, job.plan.start))
        self._corrections = Corrections.of(job.corrections)
        self._corrections = replace(self._corrections, place=self._corrections.place or self._set_places())
        self._has_stock = any(self._flow.stock_answer(question) is not None for question in self._flow.questions)
        self._all = list(range(len(points)))

    def results(self) -> list[Result]:
        attempt = self._attempt(Handling(order=self._corrections.order, choice=self._corrections.choice), self._all)
        for change in self._changes():
            if attempt.passes == len(self._points):
                break
            attempt = self._improved(attempt, replace(attempt.handling, **change))
        attempt = self._heard_out(attempt)
        other_way = None if attempt.choice.hoped or self._corrections.settled else self._other_way(attempt)
        return [self._result(attempt, other_way, index) for index in self._all]

    def _set_places(self) -> tuple[str, ...]:
        """Where the problem's own settings say that the answer is."""
        plan = self._job.plan
        holders = [Holder("variable", Slot(*place)) for place in plan.output_variables]
        holders += [Holder("list", Slot(*plan.output_place))] if plan.output_place else []
        is_spoken = self._job.problem.settings.output.from_ in ("say", "last-say")
        return (SPEECH_PLACE,) if is_spoken else tuple(place_of(self._flow, holder) for holder in holders)

    def _changes(self) -> Iterator[dict[str, Any]]:
        """What else a teacher would try, the likeliest first."""
        job = self._job
        own = f"{job.plan.start.by}:{job.plan.start.name}"
        starts = [{"then": start} for start in starts_by_hand(job.project)[:_MOST_STARTS] if start != own]
        yield from starts
        if job.plan.input_into == "ask":
            by_words = job.plan.split == "lines" and any(
                len(line.split()) > 1 for lines in self._inputs for line in lines
            )
            yield from [{"stock_answers": True}] * self._has_stock
            yield from [{"split_words": True}] * by_words
            yield from [{"stock_answers": True, "split_words": True}] * (self._has_stock and by_words)
            yield {"empty_line": True}
            yield from [{"stock_answers": True, **start} for start in starts] * self._has_stock

    def _improved(self, attempt: _Attempt, handling: Handling) -> _Attempt:
        """The attempt under the new handling if that suits the project better. One failed point is tried first."""
        index = next(index for index, wrong in enumerate(attempt.choice.likeliest.wrong) if wrong is not None)
        before = attempt.replies[index]
        was_starved = before.observation is not None and before.observation.unanswered is not None
        is_stuck = before.result.status is not Status.AC and not handling.then
        if handling == attempt.handling or is_stuck or (handling.empty_line and not was_starved):
            return attempt
        if self._run(handling, index).observation == before.observation:
            return attempt
        other = self._attempt(handling, self._all)
        # A question that gets a stock answer must not leave input over, or a program that ignores one could pass.
        if other.answered < attempt.answered or (other.passes == attempt.passes and not (handling.then or was_starved)):
            return attempt
        is_better = other.progress > attempt.progress if not handling.empty_line else other.passes > attempt.passes
        return other if is_better else attempt

    def _heard_out(self, attempt: _Attempt) -> _Attempt:
        """A project that stopped at small talk, such as "Ready for more?", may go on to cast doubt on its answer."""
        before = attempt.replies[-1].observation
        if attempt.handling.stock_answers or not (self._has_stock and before and before.unanswered is not None):
            return attempt
        handling = replace(attempt.handling, stock_answers=True)
        after = self._run(handling, self._all[-1]).observation
        if after is None or after.answered != before.answered or after.speeches == before.speeches:
            return attempt
        other = self._attempt(handling, self._all)
        is_doubted = other.passes >= attempt.passes if other.choice.hoped else self._corrections.settled
        return other if is_doubted else attempt

    def _other_way(self, attempt: _Attempt) -> Handling | None:
        """An order of the input or a menu's choice that makes every point right. Only the teacher can allow it."""
        plan = replace(self._job.plan, handling=replace(attempt.handling, empty_line=False))
        pieces = [pieces_of(plan, lines) for lines in self._inputs]
        failed = [index for index, wrong in enumerate(attempt.choice.sure.wrong) if wrong is not None]
        has_ended = all(reply.result.status is Status.AC for reply in attempt.replies)
        # A program that is mostly right as it is has a fault, which another way would only hide.
        if 2 * len(failed) < len(pieces) or not has_ended or plan.input_into != "ask":
            return None
        probe = [max(failed, key=lambda index: len(set(pieces[index])))]
        for handling in chain(self._orders(attempt.handling, pieces), self._menu_choices(attempt.handling)):
            is_promising = self._attempt(handling, probe).passes
            if is_promising and self._attempt(handling, self._all).choice.sure.passes == len(self._points):
                return handling
        return None

    @staticmethod
    def _orders(handling: Handling, pieces: list[list[str]]) -> Iterator[Handling]:
        count = len(pieces[0])
        if count <= _MOST_REORDERED_LINES and all(len(each) == count for each in pieces) and not handling.order:
            yield from (replace(handling, order=order) for order in list(permutations(range(count)))[1:])

    def _menu_choices(self, handling: Handling) -> Iterator[Handling]:
        if len(self._flow.questions) > 1 and not handling.choice:
            for choice in self._flow.menu_choices()[:_MOST_CHOICES]:
                for stock_answers in dict.fromkeys([handling.stock_answers, self._has_stock]):
                    yield replace(handling, choice=choice, stock_answers=stock_answers)

    def _run(self, handling: Handling, index: int) -> Reply:
        point = self._points[index]
        settings = self._job.problem.run_settings(point, replace(self._job.plan, handling=handling))
        # The worker only watches. So it reports a run that never ended, whether or not that is allowed.
        if (reply := self._ask(IoRequest(point, replace(settings, must_finish=True)))) is None:
            raise _CancelledError
        return reply

    def _attempt(self, handling: Handling, indexes: list[int]) -> _Attempt:
        replies = [self._run(handling, index) for index in indexes]
        runs = [reply.observation or NOTHING_SEEN for reply in replies]
        inputs, expected = ([lines[index] for index in indexes] for lines in (self._inputs, self._expected))
        typed = [*self._flow.typed_sentences(), *runs[0].saved_words]
        key = AnswerKey(inputs, expected, self._job.problem.settings.check, typed, self._corrections.close)
        choice = choose(self._flow, key, inputs, runs, self._corrections)
        return _Attempt(handling, replies, choice, sum(run.answered for run in runs))

    def _result(self, attempt: _Attempt, other_way: Handling | None, index: int) -> Result:
        choice, result = attempt.choice, attempt.replies[index].result
        evidence, sure = choice.evidence, choice.sure
        lines, sources, difference = telling.as_lines(evidence, sure, index)
        may_be_endless = self._corrections.endless or not self._job.problem.settings.must_finish
        is_endless = result.unfinished and result.status is Status.TLE and difference is None
        review, proposal = None, dict[str, Any]()
        if result.status is Status.AC and difference:
            verdict = verdicts.wrong_answer(difference, evidence.runs[index].unanswered)
            result = replace(result, status=verdict.status, details=verdict.details, line=verdict.line)
            review, proposal = self._question(choice, other_way, index)
        elif is_endless and may_be_endless:
            result = replace(result, status=Status.AC, details=verdicts.ACCEPTED.details)
        elif is_endless and not self._corrections.settled:
            review, proposal = telling.QUESTION_ABOUT_END, {"endless": True}
        in_view = choice.hoped if review and choice.hoped else sure
        reading = Reading(
            telling.description(self._flow, sure, attempt.handling, self._corrections),
            attempt.handling,
            telling.shown_texts(evidence, in_view, index),
            tuple(sources),
            telling.other_places(evidence, index),
            telling.own_phrases(evidence, index),
            proposal,
        )
        result = replace(result, output=lines, output_cut=False, review=review, reading=reading)
        return result.with_message(self._job.plan.start.describe()) if self._job.plan.start.guessed else result

    def _question(self, choice: Choice, other_way: Handling | None, index: int) -> tuple[str | None, dict[str, Any]]:
        """What to ask about a failed point, and the corrections for a yes, if the point hangs on that."""
        if other_way and other_way.order != self._corrections.order:
            return telling.question_about_order(other_way.order), {"order": list(other_way.order)}
        if other_way:
            return telling.question_about_choice(*other_way.choice), {"choice": list(other_way.choice)}
        if (hoped := choice.hoped) is None or hoped.wrong[index] is not None:
            return None, {}
        proposal: dict[str, Any] = (
            {"meanings": {**self._corrections.meanings, **choice.meanings}} if choice.meanings else {}
        )
        if choice.close:
            proposal["close"] = True
        if hoped.doubt is not None:
            proposal["place"] = list(places_of(self._flow, hoped))
        return telling.question_about(choice, index), proposal
