"""`scj -p PROJECT -d FOLDER`: judges one project."""

import json

from scratch_judge_gui.cli import terminal
from scratch_judge_gui.cli.flags import parse_flags
from scratch_judge_gui.judging import Result, Status, judge


def main(argv: list[str]) -> int:
    flags = parse_flags(argv)
    run = judge(flags.options)
    try:
        for word in flags.stray_words:
            terminal.tell(f'scj: warning: "{word}" belongs to no flag, and is ignored.')
        for warning in run.job.warnings:
            terminal.tell(f"scj: warning: {warning}")
        if terminal.is_watched() and not run.points[0].is_behaviour:
            terminal.tell(run.plan.describe())
        with terminal.progress_of(run):
            results = run.wait()
    finally:
        run.cancel()

    for warning in run.warnings[len(run.job.warnings) :]:
        terminal.tell(f"scj: warning: {warning}")
    print(_as_json(results, indented=run.options.format), flush=True)
    if terminal.is_watched():
        terminal.show_table(results, run.score)
    return 1 if flags.exit_status and any(result.status is not Status.AC for result in results) else 0


def _as_json(results: list[Result], indented: bool) -> str:
    # JSON's escapes keep this ASCII, which every console encoding carries and no terminal takes for a command.
    data = [result.to_json() for result in results]
    return json.dumps(data, indent="\t") if indented else json.dumps(data, separators=(",", ":"))
