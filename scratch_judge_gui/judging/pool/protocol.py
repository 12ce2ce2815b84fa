"""All that passes between the judge and a worker.

The judge sends a briefing for each project, and then one request at a time. The worker answers each with a reply.
Between projects, the judge may have one loaded.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.files.test_folder import has_python
from scratch_judge_gui.judging.result import Result, RunError, Status
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.problem import Point
from scratch_judge_gui.problem.answers import reading
from scratch_judge_gui.problem.answers.observation import Holder, Observation, Spoken
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.io import plan
from scratch_judge_gui.problem.settings import model
from scratch_judge_gui.testing import record
from scratch_judge_gui.workers.codec import register


@dataclass(frozen=True, slots=True, eq=False)
class Briefing:
    project_content: bytes


@dataclass(frozen=True, slots=True)
class LoadRequest:
    project_content: bytes
    file_name: str


@dataclass(frozen=True, slots=True)
class Loaded:
    """The answer to `LoadRequest`: a light project, or why there is none."""

    packed: bytes = b""
    warnings: tuple[str, ...] = ()
    refusal: str | None = None


@dataclass(frozen=True, slots=True)
class AsLoaded:
    """Stands for a briefing about the project that the worker has just loaded, which need not be sent again."""


@dataclass(frozen=True, slots=True)
class Request:
    """Asks for one point to be run. A kind of point that needs more adds it in a type that is registered."""

    point: Point
    settings: RunSettings

    def teachers_code(self, briefing: Briefing) -> object:
        """Stands for the Python that this leaves loaded in a worker, which then takes only requests with the same."""
        return None


@dataclass(frozen=True, slots=True)
class IoRequest(Request):
    """With `wants_guesses`, the reply to a failed point has settings under which it might pass."""

    wants_guesses: bool = False

    def teachers_code(self, briefing: Briefing) -> object:
        return self.settings.check.checker  # A checker keeps nothing about a project, so it suits any.


@dataclass(frozen=True, slots=True)
class BehaviourRequest(Request):
    """Asks for one test, or with `only_lists` for the names of all, unrun.

    `call_seconds` is for one body or handler of the teacher's. `passed` has the verdicts so far, by name.
    `corrections` are the teacher's, for this pupil.
    """

    folder: Path
    run_python: bool
    alone: bool
    call_seconds: float
    passed: dict[str, bool] = field(default_factory=dict)
    only_lists: bool = False
    corrections: dict[str, Any] = field(default_factory=dict)

    def teachers_code(self, briefing: Briefing) -> object:
        return briefing if self.run_python and has_python(self.folder) else None  # It keeps data about the project.


@dataclass(frozen=True, slots=True)
class Reply:
    """A result, and what the judge may follow up.

    `guesses` are settings under which a failed point might pass. `defined` has the name, seconds and worth of each
    behaviour test that this one has added. `observation` is what a run showed, if its answer is still to be read.
    """

    result: Result
    guesses: tuple[Suggestion, ...] = ()
    defined: tuple[tuple[str, float, float], ...] = ()
    observation: Observation | None = None


# What a point and its result are made of. The debugger sends them too.
JUDGING_TYPES = (Point, Slot, RunSettings, Result, RunError, Status, Suggestion, plan, model, reading, record)

register(Briefing, LoadRequest, Loaded, AsLoaded)
register(Request, IoRequest, BehaviourRequest, Reply, Observation, Spoken, Holder, *JUDGING_TYPES)
