"""What a person at a terminal sees. All of it goes to standard error."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from scratch_judge_gui.judging import Result, Run, Status
from scratch_judge_gui.messages import printable

_WORDS = {
    Status.AC: "Accepted",
    Status.WA: "Wrong answer",
    Status.TLE: "Too slow",
    Status.MLE: "Too much memory",
    Status.RE: "Runtime error",
    Status.PENDING: "By eye",
}


def is_watched() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def tell(line: str) -> None:
    if sys.stderr is not None:
        print(printable(line), file=sys.stderr)


def warn(warning: str) -> None:
    tell(f"scj: warning: {warning}")


@contextmanager
def progress_of(run: Run) -> Iterator[None]:
    if not is_watched():
        yield
        return
    from tqdm import tqdm  # Slow to import, and of no use to a script.

    tqdm.set_lock(threading.RLock())  # Its own lock starts a helper process on macOS.
    # Debug messages would tear the bar.
    with tqdm(total=len(run.points), desc="Judging", unit="point", leave=False, disable=run.options.debug) as bar:
        run.on("point", lambda _: bar.update())
        yield


@contextmanager
def share_of(work: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share of the work that is done."""
    if not is_watched():
        yield lambda share: None
        return
    from tqdm import tqdm

    with tqdm(total=100, desc=work, leave=False, delay=0.5, bar_format="{l_bar}{bar}") as bar:

        def show(share: float) -> None:
            bar.update(int(100 * share) - bar.n)

        yield show


def _needs_details(result: Result) -> bool:
    return result.status in (Status.WA, Status.RE) or (
        result.status is Status.TLE and bool(result.log or result.suggestion)
    )


def show_table(results: list[Result], score: float) -> None:
    rows = [("Point", "Verdict", "Time", "Memory", "Details")]
    rows += [
        (
            printable(result.name),
            f"{result.status:<3} {_WORDS[result.status]}",
            f"{result.used_time:,.0f} ms",
            f"{result.used_memory:,.0f} KB",
            result.details if _needs_details(result) else "",
        )
        for result in results
    ]
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    for name, verdict, time, memory, details in rows:
        row = f"{name:<{widths[0]}}  {verdict:<{widths[1]}}  {time:>{widths[2]}}  {memory:>{widths[3]}}  {details}"
        tell(row.rstrip())
    accepted = sum(result.status is Status.AC for result in results)
    tell(f"{accepted} of {len(results)} accepted. Score: {round(score, 2):g} of 100.")
    if pending := sum(result.status is Status.PENDING for result in results):
        tell(f"{pending} still to be marked by eye, and not yet in the score.")
