"""Which limits hold: those changed for the open problem, else the problem's own, else the teacher's usual ones."""

from dataclasses import dataclass, replace

from scratch_judge_gui.gui.settings import Limits
from scratch_judge_gui.problem import Problem, Settings

KB_IN_MB = 1024


@dataclass(frozen=True)
class SomeLimits:
    """None for each that is not given."""

    time_ms: float | None = None
    memory_mb: float | None = None
    turbo: bool | None = None

    @property
    def given(self) -> dict[str, float]:
        return {name: value for name, value in vars(self).items() if value is not None}


def limits_of(problem: Problem) -> SomeLimits:
    """Where points have limits of their own, the largest."""
    settings = problem.settings
    times = [point.time or settings.time or 0 for point in problem.points] or [settings.time or 0]
    memories = [point.memory or settings.memory or 0 for point in problem.points] or [settings.memory or 0]
    return SomeLimits(max(times) or None, max(memories) / KB_IN_MB or None, settings.turbo)


def with_usual_limits(settings: Settings, usual: Limits) -> Settings:
    return replace(
        settings,
        time=settings.time or usual.time_ms,
        memory=settings.memory or usual.memory_mb * KB_IN_MB,
        turbo=usual.turbo if settings.turbo is None else settings.turbo,
    )
