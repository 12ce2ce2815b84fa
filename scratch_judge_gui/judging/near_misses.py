"""Confirms a worker's guesses at a near miss, by judging the point again under each."""

from collections.abc import Callable
from dataclasses import replace

from scratch_judge_gui.errors import JudgeError
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.judging.rules import RunSettings

_MOST_EXTRA_RUNS = 3


def with_near_miss(job: Job, result: Result, judge_under: Callable[[RunSettings], Result | None]) -> Result:
    """The verdict stays as it is, whatever becomes of the extra runs."""
    guesses, result = list(result.guesses), replace(result, guesses=())
    for _ in range(_MOST_EXTRA_RUNS):
        if not guesses:
            break
        guess = guesses.pop(0)
        try:
            second = judge_under(job.rules_under(guess.apply(job.settings)))
        except JudgeError:
            continue
        if second is None:
            break
        if second.status is Status.AC:
            return replace(result, suggestion=guess).with_sentence(guess.describe())
        # Two things may be in the way, and the second shows only once the first is gone.
        guesses += [guess + further for further in second.guesses if guess.changes.keys().isdisjoint(further.changes)]
    return result
