"""Starts and stops scripts, and gives them their turns in Scratch's order."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .threads import BUSY, NEXT_FRAME, POLL, RETURNED, Entry, Thread, Waiting

if TYPE_CHECKING:
    from .machine import Machine
    from .target import Target


class Scheduler:
    def __init__(self, machine: Machine, turbo: bool) -> None:
        self._machine = machine
        self._clock = machine.clock
        self._turbo = turbo
        self._redraw = False
        self._woken: list[Thread] = []
        self.threads: list[Thread] = []
        self.current: Thread | None = None

    def start(self, target: Target, entry: Entry, restart: bool) -> Thread | None:
        """A script that already runs is either left alone, or begun anew in its old place in the order."""
        old = target.threads.get(entry)
        if old is not None and old.listed and not old.done and not restart:
            return None
        thread = target.threads[entry] = Thread(target, entry)
        if old is not None and old.listed and restart:
            old.listed = False
            self.threads[self.threads.index(old)] = thread
        else:
            self.threads.append(thread)
        self._interrupt()
        return thread

    def stop(self, target: Target, spared: Thread | None = None) -> None:
        for thread in target.threads.values():
            if thread is not spared:
                thread.done = True
        self._interrupt()

    def stop_all(self) -> None:
        """As in Scratch, scripts later in this round still get their turn."""
        if self.current:
            self.current.done = True
        for thread in self.threads:
            thread.listed = False
        self.threads = []
        self._interrupt()

    def park(self) -> Callable[[], None]:
        """For a block that is about to yield PARKED: gives the call that lets its script go on in the next frame."""
        thread = self.current
        assert thread is not None
        return lambda: self._woken.append(thread)

    def wait_for(self, started: list[Thread]) -> Waiting:
        while started := [thread for thread in started if thread.listed]:
            yield POLL if any(thread.signal >= BUSY and not thread.done for thread in started) else NEXT_FRAME

    def request_redraw(self) -> None:
        if not self._turbo:
            self._redraw = True
            self._clock.turn_end = 0

    @property
    def running(self) -> bool:
        return any(not thread.done for thread in self.threads)

    def run_frame(self) -> None:
        clock = self._clock
        self._redraw = False
        clock.start_work()
        while self._woken:
            self._woken.pop().signal = BUSY
        alone = False
        least_signal = NEXT_FRAME
        while self.threads and clock.steps < clock.frame_end and not self._redraw:
            # A script that is alone would get every round, so it need not come back here between them.
            clock.turn_end = clock.frame_end if alone else 0
            clock.changed = clock.watched = False
            began = clock.steps
            active = self._run_round(least_signal)
            least_signal = BUSY
            if not active:
                break
            if not (clock.changed or alone or self._redraw):
                clock.skip_repeats(clock.steps - began, clock.frame_end)
            alone = active == 1 and clock.changed and self._runnable() == 1
        self.current = None

    def _runnable(self) -> int:
        return sum(thread.signal >= BUSY for thread in self.threads)

    def _run_round(self, least_signal: int) -> int:
        """Gives each script a turn, also those started meanwhile. Returns how many want another."""
        clock = self._clock
        active = 0
        any_done = False
        for thread in self.threads:
            if thread.signal >= least_signal and not thread.done:
                self.current = thread
                clock.warp_end = 0
                signal = next(thread.routine, RETURNED)
                if signal.__class__ is not int or signal == RETURNED:
                    if thread.callers or signal != RETURNED:
                        signal = self._follow_calls(thread, signal)
                    if signal == RETURNED:
                        thread.done = True
                if signal != thread.signal or signal == BUSY:
                    clock.changed = True
                    thread.signal = signal
                if signal >= BUSY and not thread.done:
                    active += 1
            if thread.done:
                any_done = True
        if any_done:
            self._drop_done()
        return active

    def _follow_calls(self, thread: Thread, signal: object) -> int:
        """Recursion lives on this list rather than on Python's stack, which is short."""
        callers, routine = thread.callers, thread.routine
        memory = self._machine.memory
        while True:
            if signal == RETURNED and callers:
                routine = callers.pop()
            elif isinstance(signal, int):
                thread.routine = routine
                return signal
            else:
                callers.append(routine)
                routine = signal  # type: ignore[assignment]
                if len(callers) > memory.checked_depth:
                    memory.measure_deep_call(len(callers))
            signal = next(routine, RETURNED)

    def _drop_done(self) -> None:
        for thread in self.threads:
            if thread.done:
                thread.listed = False
                thread.callers.clear()
        self.threads = [thread for thread in self.threads if not thread.done]
        self._clock.changed = True

    def _interrupt(self) -> None:
        self._clock.changed = True
        self._clock.turn_end = 0
