"""What a worker must know to run a point, drawn from the options and the problem's settings."""

from dataclasses import dataclass, field

from scratch_judge_gui.problem.io.plan import Plan
from scratch_judge_gui.problem.settings.model import CheckSettings


@dataclass(frozen=True, slots=True)
class RunSettings:
    """How one project is run for one point. The paths in `check` are absolute."""

    plan: Plan
    milliseconds: float
    memory_bytes: int
    count_saved: bool
    turbo: bool
    check: CheckSettings = field(default_factory=CheckSettings)
    must_finish: bool = True
    game_seconds: float | None = None
    steps: int | None = None
