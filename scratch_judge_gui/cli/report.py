"""Judges one project for `scj`, and prints what comes of it."""

import json

from scratch_judge_gui.cli import terminal
from scratch_judge_gui.cli.flags import Flags
from scratch_judge_gui.judging import Result, Run
from scratch_judge_gui.judging.options import gather_options
from scratch_judge_gui.judging.pool.handle import WorkerHandle
from scratch_judge_gui.judging.pool.pool import WorkerPool
from scratch_judge_gui.judging.prepare import prepare_job
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.workers.process import WorkerProcess


def judge_and_report(flags: Flags, first_worker: WorkerProcess | None) -> int:
    worker = WorkerHandle(first_worker) if first_worker else None
    try:
        options = gather_options(flags.options, {})
        with WorkerPool(options.threads_limit, worker) as pool:
            job = prepare_job(options, pool=pool)
            run = Run(job, pool)
            results = _watch(run, flags)
    finally:
        if worker:
            worker.close()

    for warning in run.warnings[len(job.warnings) :]:
        terminal.warn(warning)
    print(_as_json(results, indented=run.options.format), flush=True)
    if terminal.is_watched():
        terminal.show_table(results, run.score)
    return 1 if flags.exit_status and any(result.failed for result in results) else 0


def _watch(run: Run, flags: Flags) -> list[Result]:
    try:
        for word in flags.stray_words:
            terminal.warn(f'"{word}" belongs to no flag, and is ignored.')
        for warning in run.job.warnings:
            terminal.warn(warning)
        if terminal.is_watched() and run.points[0].kind == IO:
            terminal.tell(run.plan.describe())
        with terminal.progress_of(run):
            return run.wait()
    finally:
        run.cancel()
        run.wait()


def _as_json(results: list[Result], indented: bool) -> str:
    # JSON's escapes keep this ASCII, which every console encoding carries and no terminal takes for a command.
    data = [result.to_json() for result in results]
    return json.dumps(data, indent="\t") if indented else json.dumps(data, separators=(",", ":"))
