"""Runs random programs with the native tier off and switched on in three ways, and names any that end unalike.

python -m tools.tiers FIRST_SEED COUNT

An even seed gives a short program of many scripts, and an odd one a long computation.
"""

from __future__ import annotations

import json
import math
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from scratch_judge_gui.engine import Feed, Machine, OutOfMemory, Program, Speech, compile_project, play, snapshot
from scratch_judge_gui.engine.compiler.bookmarks import Activation
from scratch_judge_gui.engine.native.tier import NativeTier
from scratch_judge_gui.engine.scheduler import Scheduler
from scratch_judge_gui.engine.threads import Thread
from scratch_judge_gui.project import load_project
from tools.conform import difference
from tools.differential import ANSWERS
from tools.random_programs import long_program, random_program
from tools.sbuild import build

Switch = Literal["off", "forced", "eager", "by itself"]
SWITCHES: list[Switch] = ["off", "forced", "eager", "by itself"]
SECONDS = 4
MOST_FORCED_MOVES = 200


class ForcingScheduler(Scheduler):
    """Moves each script in as its turn begins, and so the one before it out."""

    @property
    def current(self) -> Thread | None:
        return self._current

    @current.setter
    def current(self, thread: Thread | None) -> None:
        self._current, tier = thread, self._machine.tier
        if thread and not (tier.stay and tier.stay.thread is thread):
            tier.move_out()
            if tier.moves < MOST_FORCED_MOVES:
                tier.offer(thread)


class EagerTier(NativeTier):
    """Moves a script in at the start of any frame in which it may, whether or not that pays."""

    def _is_worth_a_try(self) -> bool:
        return self.moves < MOST_FORCED_MOVES

    def _would_pay(self, thread: Thread, activations: list[Activation]) -> bool:
        return True

    def _wait_longer(self, was_wasted: bool) -> None:
        self.next_look = 0


def outcome(
    program: Program, switch: Switch, run: Callable[[Machine], Any], answers: list[str], **options: Any
) -> tuple[Any, int]:
    """All that could differ between the tiers, and how often a script moved in. `run` gives the ending."""
    said: list[Speech] = []
    lines = iter(answers)
    machine = Machine(
        program,
        native_after=0 if switch in ("eager", "by itself") else math.inf,
        on_speech=said.append,
        answer=lambda question: next(lines, None),
        **options,
    )
    if switch == "forced":
        machine.scheduler.__class__ = ForcingScheduler
        machine.scheduler.current = None
    if switch == "eager":
        machine.tier.__class__ = EagerTier
    try:
        result = snapshot(machine, run(machine), said)
        machine.memory.measure()
        result |= {"steps": machine.steps, "busy steps": machine.busy_steps, "next roll": str(machine.dice.roll())}
    except OutOfMemory:
        result = {"ended": "out of memory", "frames": machine.frames}
    finally:
        machine.tier.close(may_go_on=False)
    assert not machine.tier.warnings, machine.tier.warnings
    result |= {"peak": machine.memory.peak, "limits": sorted(machine.limits_reached)}
    return json.loads(json.dumps(result)), machine.tier.moves


def compare(source: str, turbo: bool, folder: Path, moves: Counter[str] | None = None) -> str | None:
    """The first difference, if there is one. `moves` counts, for each switch, the programs that used the tier."""
    (folder / "program.sbs").write_text(source, encoding="utf-8")
    build(folder / "program.sbs", folder / "program.sb3")
    program = compile_project(load_project(folder / "program.sb3"), Feed().knowing(ANSWERS[turbo]))
    runs = [outcome(program, each, lambda m: play(m, SECONDS), ANSWERS[turbo], turbo=turbo) for each in SWITCHES]
    for switch, (result, moved) in zip(SWITCHES[1:], runs[1:], strict=True):
        if moves is not None:
            moves[switch] += moved > 0
        if found := difference(runs[0][0], result, switch):
            return found
    return None


def compare_seed(seed: int, folder: Path, moves: Counter[str] | None = None) -> str | None:
    return compare((long_program if seed % 2 else random_program)(seed), seed % 8 not in (0, 1), folder, moves)


def main(first: int, count: int) -> int:
    counts = Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            if found := compare_seed(seed, Path(folder), counts):
                print(f"{seed} DIFFERS: {found}", flush=True)
            counts["differ" if found else "agree"] += 1
            if (seed + 1) % 100 == 0 or seed == first + count - 1:
                print(f"up to {seed}: {dict(counts)}", flush=True)
    return 1 if counts["differ"] else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
