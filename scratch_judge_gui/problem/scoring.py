"""Turns verdicts into a score."""

from collections.abc import Iterable
from math import fsum

from scratch_judge_gui.problem.settings.model import Settings, Subtask


def score(settings: Settings, accepted_ids: Iterable[int], all_ids: Iterable[int]) -> float:
    """From 0 to 100, whatever the subtasks' scores add up to. Points outside `all_ids` count neither way."""
    judged = set(all_ids)
    accepted = judged.intersection(accepted_ids)
    shares: list[float] = []
    earned: list[float] = []
    possible: list[float] = []
    for subtask in settings.subtasks:
        is_open = all(shares[number - 1] == 1 for number in subtask.requires if number <= len(shares))
        shares.append(_share(subtask, accepted, judged) if is_open else 0)
        if not judged.isdisjoint(subtask.points):
            earned.append(shares[-1] * subtask.score)
            possible.append(subtask.score)
    if not any(possible):
        return 100 * len(accepted) / len(judged) if judged else 0.0
    # Rounded so that 29 of 100 is not 28.999999999999996.
    return round(100 * fsum(earned) / fsum(possible), 9)


def _share(subtask: Subtask, accepted: set[int], judged: set[int]) -> float:
    if accepted.issuperset(judged.intersection(subtask.points)):
        return 1
    if subtask.rule == "max":
        return 0 if accepted.isdisjoint(subtask.points) else 1
    if subtask.rule == "all":
        return 0
    weights = list(zip(subtask.points, subtask.weights or [1.0] * len(subtask.points), strict=True))
    whole = fsum(weight for point, weight in weights if point in judged)
    return fsum(weight for point, weight in weights if point in accepted) / whole if whole else 0
