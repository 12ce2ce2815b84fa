"""CMS's task.yaml, and the subtasks in gen/GEN."""

import re
from itertools import islice
from typing import Any

from scratch_judge_gui.files import values
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.layouts.configs import ALL_COUNT_THE_SAME, ConfigSource, Imported
from scratch_judge_gui.problem.layouts.configs.data import read_yaml
from scratch_judge_gui.problem.layouts.listing import child
from scratch_judge_gui.problem.problem import Point
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings, Subtask


def read(source: ConfigSource) -> Imported:
    config = read_yaml(source.path)
    points = source.find_points(source.folder)
    if child(source.folder, "check") or child(source.folder, "cor"):
        source.cannot_use_checker(None)
    groups = config.get("score_type_parameters")
    return points, Settings(
        title=values.title(config.get("title")),
        time=values.optional_limit(config.get("time_limit", config.get("timeout")), "time_limit", {"": 1000}),
        memory=values.optional_limit(config.get("memory_limit", config.get("memlimit")), "memory_limit", {"": 1024}),
        check=CheckSettings(ignore_spacing=True),
        subtasks=_listed(config, points, source) if isinstance(groups, list) else _subtasks(source, points),
    )


def _listed(config: dict[Any, Any], points: list[Point], source: ConfigSource) -> tuple[Subtask, ...]:
    """Each group is a score and how many tests come next. CMS also allows a pattern in place of that number."""
    groups = config["score_type_parameters"]
    counts = [group[1] for group in groups if isinstance(group, list) and len(group) == 2]
    fits = len(counts) == len(groups) and all(isinstance(count, int) and count > 0 for count in counts)
    if not fits or sum(counts) != len(points) or config.get("score_type") not in ("GroupMin", "GroupMul"):
        source.cannot_use_key("score_type_parameters")
        return _subtasks(source, points)
    ids = (point.id for point in points)
    return tuple(
        Subtask(tuple(islice(ids, count)), values.quantity(score, "score_type_parameters")) for score, count in groups
    )


def _subtasks(source: ConfigSource, points: list[Point]) -> tuple[Subtask, ...]:
    folder = child(source.folder, "gen")
    if not folder or not folder.is_dir() or not (path := child(folder, "GEN")):
        return ()
    scores: list[float] = []
    owners: list[int] = []
    for line in read_text(path).split("\n"):
        command, _, comment = map(str.strip, line.partition("#"))
        if command or comment.startswith("COPY:"):
            owners.append(len(scores))
        elif opening := re.fullmatch("ST:(.*)", comment):
            scores.append(values.quantity(opening[1], Message("cms.score", "ST in gen/GEN")))
    if not scores:
        return ()
    if len(owners) != len(points) or set(owners) != set(range(1, len(scores) + 1)):
        subtasks = Message(
            "cms.subtasks", "Scratch Judge cannot use the subtasks of gen/GEN, which do not match the test files."
        )
        source.cannot_use(subtasks, ALL_COUNT_THE_SAME)
        return ()
    members: list[list[int]] = [[] for _ in scores]
    for point, owner in zip(points, owners, strict=True):
        members[owner - 1].append(point.id)
    return tuple(Subtask(tuple(ids), score) for ids, score in zip(members, scores, strict=True))
