"""`scj -p PROJECT -d FOLDER`: judges one project."""

from contextlib import suppress

from scratch_judge_gui.cli.flags import parse_flags
from scratch_judge_gui.lazy import lasting_imports
from scratch_judge_gui.workers.process import WorkerProcess


def main(argv: list[str]) -> int:
    flags = parse_flags(argv)
    # The first worker starts while this process imports the judge, which takes just as long.
    first_worker = None
    with suppress(OSError):  # Each point's result will say so.
        first_worker = WorkerProcess("worker", show_errors=bool(flags.options.get("debug")))
    with lasting_imports():
        from scratch_judge_gui.cli.report import judge_and_report

    return judge_and_report(flags, first_worker)
