"""Turns the credit that each point earned into a score."""

from collections.abc import Mapping, Sequence
from math import fsum

from scratch_judge_gui.problem.settings.model import Subtask


def score(subtasks: Sequence[Subtask], worths: Mapping[int, float], credits: Mapping[int, float]) -> float:
    """From 0 to 100, whatever the subtasks' scores add up to.

    Both mappings go by a point's id. Only the points in `worths` count, and one with no credit earns nothing.
    """
    earned = {point: credits.get(point, 0.0) for point in worths}
    shares: list[float] = []
    counted: list[tuple[float, float]] = []
    for subtask in subtasks:
        is_open = all(shares[number - 1] == 1 for number in subtask.requires if number <= len(shares))
        shares.append(_share(subtask, worths, earned) if is_open else 0)
        if not earned.keys().isdisjoint(subtask.points):
            counted.append((shares[-1], subtask.score))
    if not any(weight for _, weight in counted):
        return _mean([(100 * earned[point], worth) for point, worth in worths.items()])
    # Rounded so that 29 of 100 is not 28.999999999999996.
    return round(100 * _mean(counted), 9)


def _share(subtask: Subtask, worths: Mapping[int, float], earned: Mapping[int, float]) -> float:
    credits = [earned[point] for point in subtask.points if point in earned]
    if (least := min(credits, default=1)) == 1 or subtask.rule == "all":
        return least
    if subtask.rule == "max":
        return max(credits)
    weights = dict(zip(subtask.points, subtask.weights, strict=True)) if subtask.weights else worths
    return _mean([(earned[point], weights[point]) for point in subtask.points if point in earned])


def _mean(weighted: Sequence[tuple[float, float]]) -> float:
    whole = fsum(weight for _, weight in weighted)
    return fsum(value * weight for value, weight in weighted) / whole if whole else 0.0
