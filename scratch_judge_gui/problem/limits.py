"""Time, memory and turbo mode, and whose word on each counts."""

from dataclasses import dataclass
from typing import NamedTuple

KB_IN_MB = 1024


class LimitsInForce(NamedTuple):
    time: float
    memory: float
    turbo: bool


DEFAULT_LIMITS = LimitsInForce(time=1000, memory=25600, turbo=True)
# The npm tool scratch-judge allows more when only what a run adds is counted.
MEMORY_WITHOUT_FULL_TRACING = 40960


@dataclass(frozen=True, slots=True)
class Limits:
    """What one source says, with None where it is silent. `time` is in CPU milliseconds and `memory` in kilobytes."""

    time: float | None = None
    memory: float | None = None
    turbo: bool | None = None

    @staticmethod
    def resolve(
        *,
        option: "Limits | None" = None,
        point: "Limits | None" = None,
        problem: "Limits | None" = None,
        usual: "Limits | None" = None,
        default: LimitsInForce = DEFAULT_LIMITS,
    ) -> LimitsInForce:
        """Takes each limit from the first that gives it, in the order of the arguments. `usual` is the teacher's."""
        sources = [source for source in (option, point, problem, usual) if source is not None]
        return LimitsInForce(
            next((source.time for source in sources if source.time), default.time),
            next((source.memory for source in sources if source.memory), default.memory),
            next((source.turbo for source in sources if source.turbo is not None), default.turbo),
        )


NO_LIMITS = Limits()


def backstop_for(steps: int) -> float:
    """The CPU milliseconds for a problem that is limited by steps: far more than a slow computer needs for them."""
    return 10_000 + steps / 200
