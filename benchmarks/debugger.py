"""Times recording a run and moving about in it: python -m benchmarks.debugger"""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from scratch_judge_gui import judge
from scratch_judge_gui.engine import Event
from scratch_judge_gui.replay import FlagClick, FreePlay, PointReplay, Replay
from tools.sbuild import build

# Each pass is five of the debugger's steps, and four of them write data.
EXERCISE = """(var i 0) (var sum 0) (list table)
    (define (work) :warp (repeat {passes}
      (change i 1) (set sum (mod (+ (* sum 31) i) 1000003)) (add table sum) (replace table (+ (mod sum 200000) 1) i)))
    (script (flag) (work) (say sum))"""
GAME = """(var score 0)
    (sprite Player (script (flag) (pen-down) (show-var score)
      (forever (if (key-down "left arrow") (turn-left 7)) (move 4) (bounce) (pen-change "color" 1))))
    (sprite Rock
      (script (flag) (hide) (forever (wait 0.2) (clone "_myself_")))
      (script (when-cloned) (go-xy (random -220 220) 170) (show)
        (repeat 110 (change-y -3) (if (touching "Player") (change score 1) (delete-clone))) (delete-clone)))"""


def built(source: str, folder: Path) -> Path:
    (folder / "p.sbs").write_text(source, encoding="utf-8")
    build(folder / "p.sbs", folder / "p.sb3")
    return folder / "p.sb3"


def exercise(steps: int, folder: Path) -> Replay:
    (folder / "1.in").write_text("")
    (folder / "1.out").write_text("wrong")
    run = judge(project_file=built(EXERCISE.format(passes=steps // 5), folder), test_folder=folder, time=60_000)
    return PointReplay(run.job.project_content, run.job.run_settings(), run.points[0], run.wait()[0])


def game(folder: Path) -> Replay:
    play = FreePlay(built(GAME, folder).read_bytes())
    play.play_frame([FlagClick()])
    for frame in range(5 * 60 * 30):
        play.play_frame([] if frame % 20 else [Event(0, "left arrow", down=frame % 60 == 0)])
    return play


def milliseconds(replay: Replay, move: Callable[[], object]) -> float:
    """A move counts until its picture and its view are ready."""
    began = time.perf_counter()
    move()
    replay.view()
    replay.picture()
    return 1000 * (time.perf_counter() - began)


def report(name: str, record: Callable[[], Replay]) -> None:
    began = time.perf_counter()
    replay = record()
    recorded = time.perf_counter() - began
    replay.seek(replay.length)
    replay.picture()
    back = max(milliseconds(replay, lambda: replay.step_block(-1)) for _ in range(50))
    dice, jump, size = random.Random(1), 0.0, 0
    for _ in range(30):
        jump = max(jump, milliseconds(replay, lambda: replay.seek(dice.randrange(replay.length))))
        size = max(size, psutil.Process().memory_info().rss)
    print(f"| {name} | {replay.length:,} | {recorded:.1f} s | {back:.0f} ms | {jump:.0f} ms | {size / 2**20:.0f} MB |")


def main() -> None:
    print("| Run | Steps | Judging and recording | Slowest step back | Slowest jump | Process |")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        report("Short exercise", lambda: exercise(100_000, folder))
        report("Five-minute game", lambda: game(folder))
        report("Long exercise", lambda: exercise(5_000_000, folder))


if __name__ == "__main__":
    main()
