"""Hydro's config.yaml."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

from scratch_judge_gui.files import values
from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.layouts.configs import ConfigSource, Imported, ListedCases
from scratch_judge_gui.problem.layouts.configs.data import read_yaml
from scratch_judge_gui.problem.problem import Point
from scratch_judge_gui.problem.settings.model import Settings, Subtask, SubtaskRule

_MILLISECONDS = {"": 1, "ms": 1, "s": 1000, "us": 0.001}
_KILOBYTES = {"": 1024} | {unit + end: 1024**power for power, unit in enumerate("kmg") for end in ("", "b", "ib")}
_RULES: dict[str, SubtaskRule] = {"min": "all", "max": "max", "sum": "sum"}


def read(source: ConfigSource) -> Imported:
    config = read_yaml(source.path)
    if values.word(config.get("type")) not in ("", "default"):
        instead = Message("hydro.as_pairs", "The tests are judged as input and expected output.")
        source.cannot_use(Message("hydro.type", 'the type "{name}"', name=config["type"]), instead)
    if values.word(config.get("checker_type")) not in ("", "default", "strict"):
        source.cannot_use_checker(config.get("checker"))
    time, memory = _limits(config, (None, None))
    settings = Settings(time=time, memory=memory)
    groups = [values.table(group, "subtasks") for group in values.items(config.get("subtasks"), "subtasks")]
    if not groups and config.get("cases"):
        groups = [{"type": "sum", "cases": config["cases"]}]
    if not any(group.get("cases") for group in groups):
        if groups:
            source.cannot_use(Message("hydro.no_cases", "subtasks that list no cases"))
        points = source.find_points(source.folder)
        return points, replace(settings, subtasks=_subtasks_by_name(points))
    cases = ListedCases(source.folder)
    subtasks: list[Subtask] = []
    numbers: dict[float, int] = {}
    for number, (group, score) in enumerate(zip(groups, _shared(groups, 100), strict=True), 1):
        required = [values.quantity(other, "if") for other in values.items(group.get("if"), "if")]
        if not numbers.keys() >= set(required):
            source.cannot_use(Message("hydro.if", 'an "if" of subtask {n}, which names no subtask above it', n=number))
        requires = tuple(sorted({numbers[other] for other in required if other in numbers}))
        subtasks.append(replace(_subtask(group, score, cases), requires=requires))
        numbers[values.quantity(group.get("id", number), "id")] = number
    return cases.points(), replace(settings, subtasks=tuple(subtasks))


def _subtask(group: dict[Any, Any], score: float, cases: ListedCases) -> Subtask:
    if (rule := _RULES.get(values.word(group.get("type", "min")))) is None:
        raise Mistake('The "type" of a subtask must be min, max or sum.')
    listed = [values.table(case, "cases") for case in values.items(group.get("cases"), "cases")]
    if not listed:
        raise Mistake('Each subtask needs its "cases".')
    weights: dict[int, float] = defaultdict(float)
    for case, weight in zip(listed, _shared(listed, score), strict=True):
        limits = _limits(case, _limits(group, (None, None)))
        weights[cases.add(case.get("input"), case.get("output"), *limits)] += weight
    is_uneven = rule == "sum" and len(set(weights.values())) > 1
    return Subtask(tuple(weights), score, rule, weights=tuple(weights.values()) if is_uneven else ())


def _limits(table: dict[Any, Any], outer: tuple[float | None, float | None]) -> tuple[float | None, float | None]:
    time = values.optional_limit(table.get("time"), "time", _MILLISECONDS)
    memory = values.optional_limit(table.get("memory"), "memory", _KILOBYTES)
    return time or outer[0], memory or outer[1]


def _shared(tables: list[dict[Any, Any]], whole: float) -> list[float]:
    """Those without a score share what the others leave."""
    scores = [None if table.get("score") is None else values.quantity(table["score"], "score") for table in tables]
    left = max(0, whole - sum(score or 0 for score in scores))
    return [left / scores.count(None) if score is None else score for score in scores]


def _subtasks_by_name(points: list[Point]) -> tuple[Subtask, ...]:
    """a2-3.in is case 3 of subtask 2. P1000-1.in and P1000-2.in alone are no subtask."""
    groups = defaultdict(list)
    for point in points:
        if not (match := re.fullmatch(r"[^0-9]*([0-9]+)[-_][0-9]+", point.name)):
            return ()
        groups[int(match[1])].append(point.id)
    return tuple(Subtask(tuple(ids), 100 / len(groups)) for ids in groups.values()) if len(groups) > 1 else ()
