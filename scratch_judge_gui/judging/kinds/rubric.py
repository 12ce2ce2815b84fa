"""A rubric's items as points: rules, which read the blocks and need no worker, and items that are marked by eye."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from scratch_judge_gui.files.test_folder import RUBRIC_FILE
from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.job import Job, PreparedProblem
from scratch_judge_gui.judging.kinds.kind import Ask, PointKind, Warn
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem import Point, Problem

if TYPE_CHECKING:
    from scratch_judge_gui.rubric.model import Item
    from scratch_judge_gui.rubric.opening import OpenRubric
    from scratch_judge_gui.rubric.rules import Inspection, Ruling

RULE = "rule"
MANUAL = "manual"


@dataclass(frozen=True, slots=True, kw_only=True)
class ItemPoint(Point):
    """A point with its item, so that the rubric is read once for a whole class."""

    item: Item = field(repr=False)
    rubric: OpenRubric = field(repr=False, compare=False)


def credit_of_level(level: int, levels: int) -> float:
    """The credit for one of an item's `levels`, which are counted from 0."""
    if not 0 <= level < levels:
        raise ValueError(f"there is no level {level} among {levels}")
    return level / (levels - 1)


def level_of_credit(credit: float, levels: int) -> int:
    """The level that is nearest to a stored credit."""
    return round(credit * (levels - 1))


def at_level(result: Result, level: int) -> Result:
    """An item that is marked by eye, once it is given a level: AC at the top one, and WA below it."""
    levels = result.facts["levels"]
    credit, words = credit_of_level(level, len(levels)), levels[level]
    verdict = verdicts.accepted(words) if credit == 1 else verdicts.rejected(words)
    facts = result.facts | {"level": level}
    return replace(result, status=verdict.status, details=verdict.details, partial_credit=credit, facts=facts)


class RuleKind(PointKind):
    name = RULE

    def list_points(self, problem: PreparedProblem, found: Problem, first_id: int, warn: Warn) -> Sequence[Point]:
        """Lists the items by eye too, since all are numbered in the rubric's own order."""
        if not (problem.folder / RUBRIC_FILE).is_file():
            return ()
        from scratch_judge_gui.rubric.opening import open_rubric  # Slow to import.

        opened = open_rubric(problem.folder / RUBRIC_FILE)
        return [
            ItemPoint(number, item.name, kind=RULE if item.rule else MANUAL, worth=item.worth, item=item, rubric=opened)
            for number, item in enumerate(opened.rubric.items, first_id)
        ]

    def fingerprint(self, problem: PreparedProblem, point: Point, other_files: object) -> list[object]:
        assert isinstance(point, ItemPoint)
        item, digests = point.item, point.rubric.digests
        return [
            item.name,
            repr(item.criterion),
            item.sprite,
            digests.get("starter"),
            item.sprite and digests.get("solution"),
        ]

    def grades_together(self, problem: PreparedProblem) -> bool:
        return True  # So that the project is looked through once.

    def grade(self, job: Job, points: Sequence[Point], ask: Ask) -> Iterator[Result]:
        from scratch_judge_gui.rubric.rules import Inspection

        inspection = None
        for point in points:
            assert isinstance(point, ItemPoint)
            try:
                inspection = inspection or Inspection(job.project, point.rubric.starter)
                result = _apply(job, point, inspection)
            except Exception as error:  # No worker stands between a strange project and the rest of the class.
                result = verdicts.own_fault(error).on(point)
            yield result

    def named_files(self, problem: PreparedProblem) -> Iterator[Path]:
        return _named_files(problem)


class ManualKind(PointKind):
    name = MANUAL

    def list_points(self, problem: PreparedProblem, found: Problem, first_id: int, warn: Warn) -> Sequence[Point]:
        return ()  # `RuleKind` has listed them.

    def fingerprint(self, problem: PreparedProblem, point: Point, other_files: object) -> list[object]:
        return [point.name, _levels_of(point)]

    def grade(self, job: Job, points: Sequence[Point], ask: Ask) -> Iterator[Result]:
        return (verdicts.PENDING.on(point, facts={"levels": _levels_of(point)}) for point in points)

    def named_files(self, problem: PreparedProblem) -> Iterator[Path]:
        return _named_files(problem)


def _levels_of(point: Point) -> list[str]:
    assert isinstance(point, ItemPoint)
    return list(point.item.levels)


def _named_files(problem: PreparedProblem) -> Iterator[Path]:
    rubric = next(point.rubric.rubric for point in problem.points if isinstance(point, ItemPoint))
    return (problem.folder / name for name in (rubric.starter, rubric.solution) if name)


def _apply(job: Job, point: ItemPoint, inspection: Inspection) -> Result:
    assert point.item.rule
    if (role := point.item.sprite) is None:
        return _result(point, inspection.apply(point.item.rule))
    return _apply_to_role(role, job, point, inspection)


def _apply_to_role(role: str, job: Job, point: ItemPoint, inspection: Inspection) -> Result:
    """The teacher is asked about a doubtful sprite only if the answer could raise the mark."""
    from scratch_judge_gui.judging.kinds.rubric_roles import RoleFinder  # Slow to import.

    rule, sprites = point.item.rule, job.project.sprites
    assert rule
    sure, possible = RoleFinder(job.project, point.rubric, inspection, job.corrections).candidates(role)
    if sure is None:
        missing = Message("rule.no-role", 'No sprite was found that plays "{role}".', role=role)
        result = verdicts.rejected(missing).on(point, facts={"role": role})
    else:
        result = _result(point, inspection.apply(rule, sure), role=role, sprite=sprites[sure].name)
    for sprite in () if job.corrections.get("settled") else possible:
        if inspection.apply(rule, sprite).credit > result.credit:
            name = sprites[sprite].name
            question = Message("rule.which-role", 'Does "{name}" play the role of "{role}"?', name=name, role=role)
            facts = result.facts | {"proposal": {"roles": {role: name}}}
            return replace(result, review=question, partial_credit=0.0, facts=facts)
    return result


def _result(point: Point, ruling: Ruling, **facts: str) -> Result:
    verdict = verdicts.accepted(ruling.why) if ruling.credit == 1 else verdicts.rejected(ruling.why)
    return verdict.on(
        point, partial_credit=0.0 if verdict.status is Status.AC else ruling.credit, facts=ruling.facts | facts
    )
