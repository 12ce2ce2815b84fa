"""Judges a job to its end, for work on a background thread that may be cancelled."""

from collections.abc import Callable
from contextlib import suppress

from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.pool.pool import WorkerPool
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.judging.run import Run

_LOOK_EVERY_SECONDS = 0.05


def run_unless_cancelled(job: Job, cancelled: Callable[[], bool], pool: WorkerPool | None = None) -> list[Result]:
    """Blocks, and gives all the results, or none."""
    run = Run(job, pool)
    try:
        while not cancelled():
            with suppress(TimeoutError):
                return run.wait(_LOOK_EVERY_SECONDS)
        return []
    finally:
        run.cancel()
