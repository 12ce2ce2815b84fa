"""Decides when a script moves to the native tier and when it moves back, from counts of steps alone.

One script at a time may be there, and only while no other can read or write a variable or a list, but to poll it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.bookmarks import Activation, Phase
from scratch_judge_gui.engine.native.activations import read_frames, read_thread, running_frames, suspended_frames
from scratch_judge_gui.engine.threads import BUSY, PARKED, POLL, Thread
from scratch_judge_gui.messages import Message

if TYPE_CHECKING:
    from scratch_judge_gui.engine.machine import Machine
    from scratch_judge_gui.engine.native.stay import Stay

NATIVE_AFTER = 250_000

_LEAST_STEPS_APART = 20_000
_LEAST_STEPS_A_FRAME = 500
# What moving in and out costs, in the steps that Python would run in that time. A value costs one.
_COST_OF_MOVE = 10_000
_COST_OF_CALLER = 150
_MOST_BLOCKS = 4000  # compiling more takes seconds


class MovedIn(Exception):
    """Unwinds the plain functions of a script that has moved in from them. Its warp time, and so the frame, is over."""


class NativeTier:
    """Loading and compiling are done within `untimed`. If they fail, the run stays in Python, with `warnings`.

    The scheduler calls `look` at the start of a frame from the step `next_look` on.
    """

    def __init__(self, machine: Machine, first_step: float) -> None:
        self._machine, self._clock = machine, machine.clock
        self.untimed: Callable[[], AbstractContextManager[object]] = nullcontext
        self.warnings: list[Message] = []
        self.stay: Stay | None = None
        self.moves = 0
        self.next_look = math.inf
        self._first_step = first_step
        self._stays: dict[ir.HatScript, Stay | None] = {}
        self._uses_data: dict[ir.HatScript, bool] = {}
        self._other_users: list[Thread] = []  # of data, beside the stay
        self._patience = 1
        self._left_at = 0  # in busy steps
        self._last_look = 0, 0  # the busy steps and the frames

    def open(self) -> None:
        """Scripts may move in from now until `close`, which leaves all data up to date in Python."""
        self.next_look = self._first_step

    def close(self, may_go_on: bool) -> None:
        self.move_out(may_go_on)
        self.next_look = math.inf
        for stay in filter(None, self._stays.values()):
            stay.close()
        self._stays.clear()

    @property
    def is_due(self) -> bool:
        return self._clock.steps >= self.next_look

    def look(self) -> None:
        threads = self._machine.scheduler.threads
        if self.stay:
            if len(threads) > 1:
                self._find_other_users(self.stay.thread)
                self.make_way()
        elif self._is_worth_a_try():
            users = [thread for thread in threads if self._may_use_data(thread) and not self._polls_in_vain(thread)]
            if len(users) == 1 and (activations := read_thread(users[0])) and self._would_pay(users[0], activations):
                self.offer(users[0], activations)

    def make_way(self) -> None:
        """Moves the script out if another is about to use data for more than its poll."""
        if not all(map(self._polls_in_vain, self._other_users)):
            self.move_out()

    def offer(self, thread: Thread, activations: list[Activation] | None = None) -> bool:
        """Moves the script in if it can go on there. The caller knows that no other script needs any data now."""
        activations = activations or read_thread(thread)
        stay = self._stay_for(thread.entry.script) if activations else None
        if not (stay and activations and stay.move_in(thread, activations)):
            self._wait_longer(was_wasted=True)
            return False
        self.stay, self.next_look = stay, 0
        self._find_other_users(thread)
        self.moves += 1
        return True

    def offer_running(self, depth: int = 0, floor: int | None = None) -> None:
        """For the only script, whose plain functions have reached the end of their warp time.

        If they have gone on as generators, those begin at the caller `floor`, after `depth` that stand for them.
        """
        thread = self._machine.scheduler.current
        assert thread is not None
        if not self._is_worth_a_try():
            return
        outer = thread.callers if floor is None else thread.callers[: floor - depth]
        inner = [] if floor is None else [*thread.callers[floor:], thread.routine]
        frames = [*suspended_frames(outer), *running_frames(self._machine), *suspended_frames(inner)]
        if (activations := read_frames(self._machine, frames)) and self.offer(thread, activations):
            thread.signal = BUSY
            raise MovedIn

    def move_out(self, may_go_on: bool = True) -> None:
        if stay := self.stay:
            self.stay = None
            stay.move_out(may_go_on)
            self._wait_longer(stay.gain < _COST_OF_MOVE + _COST_OF_CALLER * len(stay.thread.callers))

    def _wait_longer(self, was_wasted: bool) -> None:
        """After each move that did not pay, Python runs twice as long before the next, so they cost little in all."""
        self._patience = 2 * self._patience if was_wasted else 1
        self._left_at = self._machine.busy_steps
        self._last_look = self._left_at, self._machine.frames
        self.next_look = self._clock.steps + _LEAST_STEPS_APART

    def _is_worth_a_try(self) -> bool:
        """Whether the latest frames were busy, and Python has run for longer than a move would take."""
        machine = self._machine
        (steps, frames), self._last_look = self._last_look, (machine.busy_steps, machine.frames)
        self.next_look = self._clock.steps + _LEAST_STEPS_APART
        if self.warnings or machine.busy_steps - steps < _LEAST_STEPS_A_FRAME * (machine.frames - frames):
            return False
        values = sum(len(data) for target in machine.targets for data in (target.variables, *target.lists))
        callers = sum(len(thread.callers) for thread in machine.scheduler.threads)
        cost = _COST_OF_MOVE + values + _COST_OF_CALLER * callers
        return machine.busy_steps - self._left_at >= cost * self._patience

    def _would_pay(self, thread: Thread, activations: list[Activation]) -> bool:
        """Not if the script would come back to Python in every pass of the loop that it is in."""
        bookmark, scheduler = activations[-1].bookmark, self._machine.scheduler
        if not bookmark.in_warp and any(
            other.signal >= BUSY and not (other.wait_cost or scheduler.idle_cost(other))
            for other in scheduler.threads
            if other is not thread
        ):
            return False
        body = bookmark.statement.bodies[0] if bookmark.statement and bookmark.phase is Phase.NEXT_PASS else []
        is_short = not any(isinstance(statement, (*ir.LOOPS, ir.Call)) for statement in ir.walk(body))
        return not (is_short and any(isinstance(each, ir.Perform) and not each.operation.native for each in body))

    def _find_other_users(self, thread: Thread) -> None:
        threads = self._machine.scheduler.threads
        self._other_users = [other for other in threads if other is not thread and self._may_use_data(other)]

    def _polls_in_vain(self, thread: Thread) -> bool:
        return thread.signal > POLL and self._machine.scheduler.idle_cost(thread) > 0

    def _may_use_data(self, thread: Thread) -> bool:
        """In this frame, unless a script starts or ends, which sends the stay back to Python."""
        is_waiting = thread.wait_cost and (
            thread.wakes_at > self._clock.frame_milliseconds + 1 or any(other.listed for other in thread.awaited)
        )
        if thread.done or thread.signal == PARKED or is_waiting:
            return False
        script = thread.entry.script
        if script not in self._uses_data:
            self._uses_data[script] = any(map(_uses_data, _reachable(script)))
        return self._uses_data[script]

    def _stay_for(self, script: ir.HatScript) -> Stay | None:
        if script not in self._stays:
            self._stays[script] = None
            if not self.warnings and sum(statement.cost for statement in _reachable(script)) <= _MOST_BLOCKS:
                with self.untimed():
                    self._stays[script] = self._new_stay(script)
        return self._stays[script]

    def _new_stay(self, script: ir.HatScript) -> Stay | None:
        program = self._machine.program
        try:
            from scratch_judge_gui.engine.native.scripts import NativeScript
            from scratch_judge_gui.engine.native.stay import Stay

            if script not in program.native_scripts:
                program.native_scripts[script] = NativeScript(program, script)
            return Stay(self._machine, program.native_scripts[script])
        except Exception as error:  # whatever keeps a native library from working on this computer
            warning = (
                Message(
                    "engine.no_native_tier",
                    "The fast engine for long runs could not be started ({reason}), so this project ran several times "
                    "slower than it could.",
                    reason=str(error).partition("\n")[0] or type(error).__name__,
                )
                .advising("Install Scratch Judge again, or allow more time.")
                .for_teacher()
            )
            self.warnings.append(warning)
            return None


def _reachable(script: ir.HatScript) -> Iterator[ir.Statement]:
    """Its statements, and those of the custom blocks that it calls."""
    bodies, called = [script.body], set()
    for body in bodies:
        for statement in ir.walk(body):
            yield statement
            if isinstance(statement, ir.Call) and statement.procedure not in called:
                called.add(statement.procedure)
                bodies.append(statement.procedure.body)


def _uses_data(statement: ir.Statement) -> bool:
    nodes = [*statement.inputs, *(node for each in ir.applications(statement.inputs) for node in each.arguments)]
    return isinstance(statement, ir.Assign | ir.ForEach) or any(
        isinstance(node, ir.ReadVariable | ir.NameList) for node in nodes
    )
