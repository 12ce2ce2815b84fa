"""Everything that is checked and decided before the first point runs."""

import sys
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.judging.pool.protocol import BehaviourRequest
from scratch_judge_gui.judging.run_settings import RunSettings, make_run_settings
from scratch_judge_gui.messages import printable
from scratch_judge_gui.problem import Plan, Point, choose_plan
from scratch_judge_gui.problem.settings.model import Settings
from scratch_judge_gui.project import Project


@dataclass(frozen=True, slots=True)
class Job:
    """`settings` are the problem's own, and `rules` what comes of them and the options. `folder` holds its files.

    With `takes_new_tests`, a behaviour test that another defines while it runs becomes a point too.
    """

    options: Options
    project_content: bytes
    project: Project
    folder: Path
    settings: Settings
    points: tuple[Point, ...]
    plan: Plan
    warnings: tuple[str, ...]
    behaviour: BehaviourRequest | None = None
    takes_new_tests: bool = False
    seeks_near_misses: bool = True

    @property
    def rules(self) -> RunSettings:
        return make_run_settings(self.options, self.settings, self.folder, self.plan)

    def rules_under(self, settings: Settings) -> RunSettings:
        """Raises `JudgeError` if the project does not suit them."""
        plan = choose_plan(self.project, str(self.options.project_file), lambda warning: None, settings)
        return make_run_settings(self.options, settings, self.folder, plan)

    def only(self, point_ids: Collection[int]) -> "Job":
        points = tuple(point for point in self.points if point.id in point_ids)
        return replace(self, points=points, takes_new_tests=self.takes_new_tests and self.points[-1] in points)

    def debug(self, message: str) -> None:
        # A windowed program has no standard error, and a closed one must not cost a verdict.
        if self.options.debug and sys.stderr is not None:
            with suppress(OSError, ValueError):
                sys.stderr.write(f"debug: {printable(message)}\n")
