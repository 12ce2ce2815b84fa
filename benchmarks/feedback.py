"""Times feedback beside marking: python -m benchmarks.feedback

The aim is that feedback takes at most three times as long. Windows does not tell the CPU time of ended workers.
"""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.classroom import make_class
from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.feedback import write_feedback
from scratch_judge_gui.classroom.feedback.page import Page
from scratch_judge_gui.classroom.feedback.pdf import make_pdf
from scratch_judge_gui.classroom.marking import Marking
from scratch_judge_gui.resources import EXAMPLES

MOST_TIMES_THE_MARKING = 3


def measure(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds, and seconds of CPU with the workers'."""
    start, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - start, sum(os.times()[:4]) - cpu


def compare(name: str, tests: Path, hand_ins: Path, folder: Path) -> bool:
    pages: list[Page] = []
    with ClassFile(folder / f"{name}.scjclass") as class_file:
        class_file.add_problems([tests])
        class_file.add_download(hand_ins)
        marking = measure(Marking(class_file).run)
        feedback = measure(lambda: write_feedback(class_file, folder / name, on_page=pages.append))
    pdf = measure(lambda: make_pdf(pages, name))
    print(name)
    for step, (seconds, cpu) in {"marking": marking, "feedback": feedback, "PDF": pdf}.items():
        print(f"  {step:<8} {seconds:5.2f} s, {cpu:5.2f} s of CPU, {cpu / marking[1]:.1f} times the marking's")
    return feedback[1] <= MOST_TIMES_THE_MARKING * marking[1]


def main() -> int:
    with tempfile.TemporaryDirectory() as temporary:
        make_class(folder := Path(temporary), 40)
        met = [
            compare("the example class", EXAMPLES / "primes" / "tests", EXAMPLES / "class" / "hand-ins", folder),
            compare("40 pupils by 10 points", folder / "sum", folder / "hand-ins.zip", folder),
        ]
    return int(not all(met))


if __name__ == "__main__":
    raise SystemExit(main())
