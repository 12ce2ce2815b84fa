"""Learns which behaviour tests a folder has, by having a worker load them."""

from contextlib import closing
from dataclasses import replace

from scratch_judge_gui.judging.pool.handle import WorkerHandle
from scratch_judge_gui.judging.pool.protocol import BehaviourRequest, Briefing
from scratch_judge_gui.judging.result import Status
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Point
from scratch_judge_gui.testing.folder import PYTHON_FILE
from scratch_judge_gui.testing.loading import loading_error
from scratch_judge_gui.workers.process import launch_worker

_SECONDS_TO_LOAD = 10.0


def list_behaviour_points(request: BehaviourRequest, rules: RunSettings, first_id: int, debug: bool) -> list[Point]:
    """Raises `JudgeError` if the tests cannot be loaded."""
    request = replace(request, point=Point(0, "", game_seconds=_SECONDS_TO_LOAD), only_lists=True)
    try:
        with closing(WorkerHandle(launch_worker(debug))) as worker:
            result = worker.judge(Briefing(rules, b""), request)
    except OSError as error:
        raise loading_error(request.folder, f"No process could be started for them: {error.strerror}.") from None
    if result.error and result.error.name == "TestsNotLoaded":
        raise JudgeError(result.error.message)
    if result.status is not Status.AC:
        raise loading_error(request.folder, f"Look in {PYTHON_FILE} for code that never ends. {result.details}")
    return [
        Point(number, name, game_seconds=seconds) for number, (name, seconds) in enumerate(result.defined, first_id)
    ]
