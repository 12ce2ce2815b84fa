"""What a worker must know to judge a point, drawn from the options and the problem's settings."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path

from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.problem import Plan, Point
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings

_DEFAULT_MILLISECONDS = 1000


@dataclass(frozen=True, slots=True)
class RunSettings:
    """What holds for every point of a project. The paths in `check` are absolute."""

    plan: Plan
    milliseconds: float
    memory_bytes: int
    count_saved: bool
    turbo: bool
    check: CheckSettings = field(default_factory=CheckSettings)
    must_finish: bool = True
    game_seconds: float | None = None

    def at(self, point: Point) -> RunSettings:
        """With the point's own limits."""
        memory_bytes = int(point.memory * 1024) if point.memory else self.memory_bytes
        return replace(self, milliseconds=point.time or self.milliseconds, memory_bytes=memory_bytes)


def make_run_settings(options: Options, settings: Settings, folder: Path, plan: Plan) -> RunSettings:
    """An option wins over a setting, which wins over the default."""

    def absolute(name: str | None) -> str | None:
        return name and str((folder / name).absolute())

    return RunSettings(
        plan=plan,
        milliseconds=options.time or settings.time or _DEFAULT_MILLISECONDS,
        memory_bytes=int(1024 * (options.mem or settings.memory or options.memory_limit)),
        count_saved=options.trace_full_memory,
        turbo=settings.turbo is not False if options.turbo is None else options.turbo,
        check=replace(
            settings.check, checker=absolute(settings.check.checker), program=absolute(settings.check.program)
        ),
        must_finish=settings.must_finish,
        game_seconds=settings.game_seconds,
    )
