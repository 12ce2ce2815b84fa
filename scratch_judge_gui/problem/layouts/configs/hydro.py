"""Hydro's config.yaml."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

from scratch_judge_gui.files import values
from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.layouts.configs import AS_PAIRS, ConfigSource, Imported, ListedCases, unless_even
from scratch_judge_gui.problem.layouts.configs.data import read_yaml
from scratch_judge_gui.problem.layouts.configs.polygon import standard_check
from scratch_judge_gui.problem.problem import Point
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings, Subtask, SubtaskRule

Table = dict[Any, Any]
TimeAndMemory = tuple[float | None, float | None]

_MILLISECONDS = {"": 1, "ms": 1, "s": 1000, "us": 0.001}
_KILOBYTES = {"": 1024} | {unit + end: 1024**power for power, unit in enumerate("kmg") for end in ("", "b", "ib")}
_RULES: dict[str, SubtaskRule] = {"min": "all", "max": "max", "sum": "sum"}
_SUBTASK_IN_NAME = re.compile(r"(?<![0-9])([0-9]+)[-_][0-9]+\.(?:in|txt|in\.txt)$", re.IGNORECASE)
_NO_FILE = "/dev/null"
_WHOLE = 100


def read(source: ConfigSource) -> Imported:
    config = read_yaml(source.path)
    if values.word(config.get("type")) not in ("", "default"):
        source.cannot_use(
            Message("hydro.type", 'Scratch Judge cannot use the type "{name}".', name=config["type"]), AS_PAIRS
        )
    time, memory = _limits(config, (None, None))
    settings = Settings(time=time, memory=memory, check=_check(config, source))
    groups = [values.table(group, "subtasks") for group in values.items(config.get("subtasks"), "subtasks")]
    if config.get("cases"):
        groups = [{"type": "sum", "cases": config["cases"]}]
    if any(group.get("cases") for group in groups):
        points, groups = _listed(groups, ListedCases(source.folder))
        return points, replace(settings, subtasks=_subtasks(groups, source))
    points, groups = _by_name(groups, source)
    return points, replace(settings, subtasks=unless_even(_subtasks(groups, source)))


def _check(config: Table, source: ConfigSource) -> CheckSettings:
    kind, checker = values.word(config.get("checker_type")), config.get("checker")
    if kind in ("", "default"):
        return CheckSettings(ignore_empty_lines=True)
    if kind == "strict":
        return source.exact_check(kind)
    name = checker.get("file") if isinstance(checker, dict) else checker
    if check := standard_check(values.word(name), source):
        return check
    source.cannot_use_checker(name)
    return CheckSettings()


def _listed(groups: list[Table], cases: ListedCases) -> tuple[list[Point], list[Table]]:
    """The points, and the groups with each case's `point`."""

    def with_point(case: Table, group: Table) -> Table:
        files = [None if case.get(key) == _NO_FILE else case.get(key) for key in ("input", "output")]
        return case | {"point": cases.add(files[0], files[1], *_limits(case, _limits(group, (None, None))))}

    filled = []
    for group in groups:
        listed = [with_point(values.table(case, "cases"), group) for case in values.items(group.get("cases"), "cases")]
        if not listed:
            raise Mistake(Message("hydro.empty", 'Each subtask needs its "cases".'))
        filled.append(group | {"cases": listed})
    return cases.points(), filled


def _by_name(groups: list[Table], source: ConfigSource) -> tuple[list[Point], list[Table]]:
    """As `_listed`. a2-3.in is in subtask 2, which is all or nothing. Other tests share the score of subtask 1."""
    written = {values.quantity(group["id"], "id"): group for group in groups if group.get("id")}
    found: dict[float, Table] = {}
    points = []
    for point in source.find_points(source.folder):
        match = _SUBTASK_IN_NAME.search(point.input_file.name if point.input_file else "")
        number = int(match[1]) if match else 1
        group = written.get(number, {"id": number, "type": "min" if match else "sum"})
        found.setdefault(number, group | {"cases": []})["cases"].append({"point": point.id})
        time, memory = _limits(group, (None, None))
        points.append(replace(point, time=time, memory=memory))
    if len(groups) > len(found.keys() & written.keys()):
        source.cannot_use(Message("hydro.no_cases", "Scratch Judge cannot use subtasks that list no cases."))
    return points, list(found.values())


def _subtasks(groups: list[Table], source: ConfigSource) -> tuple[Subtask, ...]:
    groups = _in_order_of_ids(groups)
    subtasks: list[Subtask] = []
    numbers: dict[float, int] = {}
    for number, (group, score) in enumerate(zip(groups, _shared(groups, _WHOLE), strict=True), 1):
        required = [values.quantity(other, "if") for other in values.items(group.get("if"), "if")]
        if not numbers.keys() >= set(required):
            source.cannot_use(
                Message(
                    "hydro.if",
                    'Scratch Judge cannot use an "if" of subtask {number}, which names no subtask above it.',
                    number=number,
                )
            )
        requires = tuple(sorted({numbers[other] for other in required if other in numbers}))
        subtasks.append(replace(_subtask(group, score, source), requires=requires))
        numbers[values.quantity(group.get("id", number), "id")] = number
    if subtasks and (total := round(sum(subtask.score for subtask in subtasks), 6)) != _WHOLE:
        scaled = Message(
            "hydro.scaled",
            "{file}: Hydro scores this problem out of {total:g}. Here, the score is scaled to 100.",
            file=source.path.name,
            total=total,
        ).plainly("{file}: Hydro scores this assignment out of {total:g}. Here, the score is scaled to 100.")
        source.warn(scaled)
    return tuple(subtasks)


def _subtask(group: Table, score: float, source: ConfigSource) -> Subtask:
    if (rule := _RULES.get(values.word(group.get("type", "min")))) is None:
        raise Mistake(Message("hydro.rule", 'The "type" of a subtask must be min, max or sum.'))
    cases = _in_order_of_ids(group["cases"])
    if rule == "sum":
        weights: dict[int, float] = defaultdict(float)
        for case, weight in zip(cases, _shared(cases, score), strict=True):
            weights[case["point"]] += weight
        uneven = tuple(weights.values()) if len(set(weights.values())) > 1 else ()
        return Subtask(tuple(weights), sum(weights.values()), rule, weights=uneven)
    scores = {_score(case) or score for case in cases}
    if rule == "max" and len(scores) > 1:
        instead = Message("hydro.highest", "Any one of its tests earns the highest of them.")
        source.cannot_use(
            Message("hydro.uneven", 'Scratch Judge cannot use different scores for the cases of a "max" subtask.'),
            instead,
        )
    ids = tuple(dict.fromkeys(case["point"] for case in cases))
    return Subtask(ids, max(scores) if rule == "max" else min(score, *scores), rule)


def _in_order_of_ids(tables: list[Table]) -> list[Table]:
    if all("id" in table for table in tables):
        return sorted(tables, key=lambda table: values.quantity(table["id"], "id"))
    return tables


def _limits(table: Table, outer: TimeAndMemory) -> TimeAndMemory:
    time = values.optional_limit(table.get("time"), "time", _MILLISECONDS)
    memory = values.optional_limit(table.get("memory"), "memory", _KILOBYTES)
    return time or outer[0], memory or outer[1]


def _score(table: Table) -> float:
    return values.quantity(table.get("score") or 0, "score")


def _shared(tables: list[Table], whole: float) -> list[float]:
    """Those with no score, or with 0, share what the others leave. Shares are whole, and the last are the larger."""
    scores = list(map(_score, tables))
    count = scores.count(0)
    share, rest = divmod(max(0, whole - sum(scores)), count or 1)
    shares = (share + (place >= count - rest) for place in range(count))
    return [score or next(shares) for score in scores]
