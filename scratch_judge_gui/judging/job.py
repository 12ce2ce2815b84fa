"""Everything that is checked and decided before the first point runs: for a problem, and then for one project."""

from __future__ import annotations

import sys
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.messages import printable
from scratch_judge_gui.problem import Plan, Point
from scratch_judge_gui.problem.limits import NO_LIMITS, Limits, LimitsInForce, backstop_for
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.problem.settings.model import Settings
from scratch_judge_gui.project import Project

# For points that feed the project themselves, or do not run it.
NO_INPUT = Plan("none", "say")


@dataclass(frozen=True, slots=True)
class PreparedProblem:
    """A problem that is opened and checked once, for any number of projects. `folder` holds its files.

    The project file among its `options` means nothing. `usual` are the teacher's usual limits.
    Without `run_python`, none of the folder's code runs. `only_test` names the one behaviour test to be judged.
    """

    options: Options
    folder: Path
    settings: Settings
    points: tuple[Point, ...] = ()
    warnings: tuple[str, ...] = ()
    usual: Limits = NO_LIMITS
    run_python: bool = False
    only_test: str | None = None

    @property
    def takes_new_points(self) -> bool:
        """Whether a test that another defines while it runs becomes a point too."""
        return self.only_test is None and self.options.test_points is None

    def limits_at(self, point: Point | None = None) -> LimitsInForce:
        steps = self.settings.steps if point is None or point.kind == IO else None
        return Limits.resolve(
            option=self.options.limits,
            point=point.limits if point else None,
            problem=self.settings.limits,
            usual=replace(self.usual, time=backstop_for(steps)) if steps else self.usual,
            default=self.options.default_limits,
        )

    def run_settings(self, point: Point | None = None, plan: Plan = NO_INPUT) -> RunSettings:
        def absolute(name: str | None) -> str | None:
            return name and str((self.folder / name).absolute())

        limits, check = self.limits_at(point), self.settings.check
        if check.checker or check.program:
            check = replace(check, checker=absolute(check.checker), program=absolute(check.program))
        return RunSettings(
            plan=plan,
            milliseconds=limits.time,
            memory_bytes=int(1024 * limits.memory),
            count_saved=self.options.trace_full_memory,
            turbo=limits.turbo,
            check=check,
            must_finish=self.settings.must_finish,
            game_seconds=self.settings.game_seconds,
            steps=self.settings.steps,
        )


@dataclass(frozen=True, slots=True)
class Job:
    """A project, and those of a problem's points that it is to be judged on. The `project` may be a light one.

    `corrections` are the teacher's, for this pupil alone, of how the project is read. Each kind knows its own keys.
    In `memo`, a kind keeps what it has found out about the project for its other points.
    """

    problem: PreparedProblem
    options: Options
    project_content: bytes
    project: Project
    points: tuple[Point, ...]
    warnings: tuple[str, ...]
    corrections: Mapping[str, Any] = field(default_factory=dict)
    plan: Plan = NO_INPUT
    seeks_near_misses: bool = True
    memo: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def run_settings(self, point: Point | None = None) -> RunSettings:
        return self.problem.run_settings(point, self.plan)

    def only(self, point_ids: Collection[int]) -> Job:
        return replace(self, points=tuple(point for point in self.points if point.id in point_ids))

    def debug(self, message: str) -> None:
        # A windowed program has no standard error, and a closed one must not cost a verdict.
        if self.options.debug and sys.stderr is not None:
            with suppress(OSError, ValueError):
                sys.stderr.write(f"debug: {printable(message)}\n")
