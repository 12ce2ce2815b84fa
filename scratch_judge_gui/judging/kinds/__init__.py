"""The kinds of point. Each is a `PointKind` in a module of its own, with an entry in `KINDS`."""

from collections.abc import Iterable

from scratch_judge_gui.judging.kinds.behaviour import BehaviourKind
from scratch_judge_gui.judging.kinds.io import IoKind
from scratch_judge_gui.judging.kinds.kind import PointKind
from scratch_judge_gui.judging.kinds.rubric import ManualKind, RuleKind
from scratch_judge_gui.problem import Point

# Points are numbered in this order.
KINDS: dict[str, PointKind] = {kind.name: kind for kind in (IoKind(), BehaviourKind(), RuleKind(), ManualKind())}


def kinds_among(points: Iterable[Point]) -> list[PointKind]:
    return [KINDS[name] for name in dict.fromkeys(point.kind for point in points)]
