"""Turns a worker's guesses at a near miss into an offer, if one is safe to make to the teacher."""

import json
from dataclasses import replace

from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.kinds.kind import Ask
from scratch_judge_gui.judging.pool.protocol import IoRequest, Reply
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Point, choose_plan
from scratch_judge_gui.problem.compare.near_misses import confused_answers
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.problem import IO

_MOST_GUESSES = 3
_MOST_POINTS_COMPARED = 100


def with_offer(job: Job, point: Point, result: Result, reply: Reply, ask: Ask) -> Result:
    """Adds the first guess under which the point passes, and not by luck. The verdict stays as it is."""
    guesses = list(reply.guesses)
    for _ in range(_MOST_GUESSES):
        if not guesses:
            break
        guess = guesses.pop(0)
        try:
            if (second := _run_under(guess, job, point, ask, wants_guesses=True)) is None:
                break
            if second.result.status is Status.AC and _is_safe(guess, job, point, ask):
                return replace(result, suggestion=guess).with_message(guess.describe())
        except JudgeError:
            continue
        # Two things may be in the way, and the second shows only once the first is gone.
        guesses += [guess + further for further in second.guesses if guess.changes.keys().isdisjoint(further.changes)]
    return result


def _run_under(guess: Suggestion, job: Job, point: Point, ask: Ask, wants_guesses: bool = False) -> Reply | None:
    problem = replace(job.problem, settings=guess.apply(job.problem.settings))
    plan = choose_plan(job.project, str(job.options.project_file), lambda warning: None, problem.settings)
    return ask(IoRequest(point, problem.run_settings(point, plan), wants_guesses))


def _is_safe(guess: Suggestion, job: Job, point: Point, ask: Ask) -> bool:
    """Whether the rule still tells the expected answers apart, and the project is right under it for other ones too."""
    memo, name = job.memo, json.dumps(guess.changes)
    if "expected" not in memo:
        pairs = [each for each in job.problem.points if each.kind == IO][:_MOST_POINTS_COMPARED]
        memo["expected"] = {tuple(each.read_expected()): each for each in pairs}
    expected: dict[tuple[str, ...], Point] = memo["expected"]
    if name not in memo:
        check = guess.apply(job.problem.settings).check
        memo[name] = check == job.problem.settings.check or confused_answers(list(expected), check) is None
    if not memo[name]:
        return False
    own = tuple(point.read_expected())
    others = [each for lines, each in expected.items() if lines != own]
    statuses = []
    for other in dict.fromkeys(others[:1] + others[len(others) // 2 :][:1] + others[-1:]):
        if (name, other.id) not in memo:
            reply = _run_under(guess, job, other, ask)
            memo[name, other.id] = reply and reply.result.status
        statuses.append(memo[name, other.id])
    # A point that is too slow says nothing of the rule.
    return statuses.count(Status.AC) > statuses.count(Status.WA) or Status.WA not in statuses
