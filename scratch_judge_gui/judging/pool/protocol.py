"""All that passes between the judge and a worker.

The judge sends a briefing for each project, and then one request at a time. The worker answers each with a reply.
"""

from dataclasses import dataclass

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.judging.result import Result, RunError, Status
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.problem import Point
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.io import plan
from scratch_judge_gui.problem.settings import model
from scratch_judge_gui.testing import record
from scratch_judge_gui.workers.codec import register


@dataclass(frozen=True, slots=True, eq=False)
class Briefing:
    project_content: bytes


@dataclass(frozen=True, slots=True)
class Request:
    """Asks for one point to be run. Each kind of point adds what it needs, and registers its type with the codec."""

    point: Point
    settings: RunSettings

    def teachers_code(self, briefing: Briefing) -> object:
        """Stands for the Python that this leaves loaded in a worker, which then takes only requests with the same."""
        return None


@dataclass(frozen=True, slots=True)
class Reply:
    """A result, and what the judge may follow up.

    `guesses` are settings under which a failed point might pass. `defined` has the name and game seconds of each
    behaviour test that this one has added.
    """

    result: Result
    guesses: tuple[Suggestion, ...] = ()
    defined: tuple[tuple[str, float], ...] = ()


# What a point and its result are made of. The debugger sends them too.
JUDGING_TYPES = (Point, Slot, RunSettings, Result, RunError, Status, Suggestion, plan, model, record)

register(Briefing, Request, Reply, *JUDGING_TYPES)
