"""Starts and stops scripts, and gives them their turns in Scratch's order."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.native.tier import MovedIn
from scratch_judge_gui.engine.threads import (
    BUSY,
    FRAME_LOST,
    NEXT_FRAME,
    NOT_STARTED,
    POLL,
    RETURNED,
    Entry,
    Thread,
    Waiting,
)

if TYPE_CHECKING:
    from scratch_judge_gui.engine.machine import Machine
    from scratch_judge_gui.engine.target import Target

_IS_LISTED, _IS_DONE = attrgetter("listed"), attrgetter("done")
# Counted from the last round in which a script started, ended or fell asleep. By then all that wait have seen it.
_CALM_ROUNDS = 3


class Scheduler:
    def __init__(self, machine: Machine, turbo: bool) -> None:
        self._machine = machine
        self._clock = machine.clock
        self._tier = machine.tier
        self._polls = machine.program.module.polls
        self._turbo = turbo
        self._redraw = False
        self._calm_rounds = 0
        self._woken: list[Thread] = []
        self.threads: list[Thread] = []
        self.current: Thread | None = None

    def start(self, scripts: Iterable[tuple[Target, Entry]], restart: bool) -> list[Thread]:
        """A script that already runs is either left alone, or begun anew in its old place in the order."""
        started, threads = [], self.threads
        for target, entry in scripts:
            old = target.threads.get(entry)
            if old is None or not old.listed or (old.done and not restart):
                thread = target.threads[entry] = Thread(target, entry)
                threads.append(thread)
            elif restart:
                old.listed = False
                thread = target.threads[entry] = threads[threads.index(old)] = Thread(target, entry)
            else:
                continue
            started.append(thread)
        if started:
            self.interrupt()
        return started

    def stop(self, target: Target, spared: Thread | None = None) -> None:
        for thread in target.threads.values():
            if thread is not spared:
                thread.done = True
        self.interrupt()

    def stop_all(self) -> None:
        """As in Scratch, scripts later in this round still get their turn."""
        if self.current:
            self.current.done = True
        for thread in self.threads:
            thread.listed = False
        self.threads = []
        self.interrupt()

    def park(self) -> Callable[[], None]:
        """For a block that is about to yield PARKED: gives the call that lets its script go on in the next frame."""
        thread = self.current
        assert thread is not None
        return partial(self._woken.append, thread)

    def wait_for(self, started: list[Thread]) -> Waiting:
        assert self.current is not None
        self.current.awaited = started
        while True:
            for thread in started:
                if thread.listed and thread.signal >= BUSY and not thread.done:
                    yield POLL
                    break
            else:
                if not any(map(_IS_LISTED, started)):
                    return
                yield NEXT_FRAME

    def request_redraw(self) -> None:
        if not self._turbo:
            self._redraw = True
            self._clock.turn_end = self._clock.toll_end = 0

    @property
    def running(self) -> bool:
        return not all(map(_IS_DONE, self.threads))

    def asleep_until(self) -> float:
        """If every script is in a `wait` block, the millisecond at which the first wakes. Otherwise a past one."""
        return min((thread.wakes_at if thread.signal == POLL else 0.0 for thread in self.threads), default=0.0)

    def begin_frame(self) -> None:
        self._redraw = False
        self._calm_rounds = self._clock.toll_end = 0
        self._clock.start_work()
        while self._woken:
            self._woken.pop().signal = BUSY

    def run_frame(self, may_go_solo: bool) -> None:
        clock = self._clock
        self.begin_frame()
        if clock.steps >= self._tier.next_look:
            self._tier.look()
        alone = False
        least_signal, active = NEXT_FRAME, 0
        toll_turns: Iterator[Thread] | None = None
        clock.turn_end, clock.solo = 0, may_go_solo and len(self.threads) == 1
        while self.threads and clock.steps < clock.frame_end and not self._redraw:
            clock.changed = clock.watched = False
            began, draws, active_before = clock.steps, clock.ignored_draws, active
            with_toll, turns, toll_turns = bool(toll_turns), toll_turns or self.threads, None
            try:
                active = self._run_round(turns, least_signal)
            except MovedIn:
                break
            if active == active_before and active > 1 and clock.changed and self._calm_rounds:
                self._calm_rounds += 1
                if self._calm_rounds == _CALM_ROUNDS:
                    toll_turns = self._round_with_toll()
                continue
            if not active:
                break
            if not (clock.changed or alone or with_toll or self._redraw):
                clock.skip_repeats(clock.steps - began, clock.frame_end, clock.ignored_draws - draws)
            # A script that is alone would get every round, so it need not come back here between them.
            alone = active == 1 and clock.changed and (len(self.threads) == 1 or self._runnable() == 1)
            clock.turn_end = clock.frame_end if alone else 0
            clock.solo = may_go_solo and len(self.threads) == 1
            least_signal, self._calm_rounds = BUSY, 1
        self.current = None

    def idle_cost(self, thread: Thread) -> int:
        """The steps of the script's next turn, if it will only wait or poll in vain. Otherwise 0."""
        if thread.signal == POLL:
            return thread.wait_cost
        if (known := self._polls.get(thread.signal)) is None:
            return 0
        poll, has_found = known
        return 0 if self._machine.globals[has_found](thread.target) else poll.cost

    def _round_with_toll(self) -> Iterator[Thread] | None:
        """If all scripts but one only wait or poll, that one need not come back here for them to spend their steps."""
        worker, toll = None, 0
        for thread in self.threads:
            if thread.signal >= BUSY:
                if cost := self.idle_cost(thread):
                    toll += cost
                elif worker:
                    return None
                else:
                    worker = thread
        self._clock.toll = toll
        return self._turns_with_toll(self.threads, worker) if worker and toll else None

    def _turns_with_toll(self, threads: list[Thread], worker: Thread) -> Iterator[Thread]:
        clock = self._clock
        for thread in threads:
            if thread is worker:
                clock.toll_end = clock.frame_end - clock.toll
            yield thread
            clock.toll_end = 0

    def _runnable(self) -> int:
        return len([thread for thread in self.threads if thread.signal >= BUSY])

    def _run_round(self, turns: Iterable[Thread], least_signal: int) -> int:
        """Gives each script a turn, also those started meanwhile. Returns how many want another."""
        clock = self._clock
        active = 0
        any_done = False
        for thread in turns:
            if thread.signal >= least_signal and not thread.done:
                self.current = thread
                clock.warp_end = 0
                if thread.routine is NOT_STARTED:
                    routine = thread.entry.start(thread.target)
                    if routine is None:  # a script that never yields is an ordinary function, and has now run
                        thread.done = any_done = True
                        continue
                    thread.routine = routine
                signal = next(thread.routine, RETURNED)
                if signal is thread.signal and signal > BUSY and not thread.done:  # the usual case, first
                    active += 1
                    continue
                if signal.__class__ is not int or signal == RETURNED:
                    if thread.callers or signal != RETURNED:
                        signal = self.follow_calls(thread, signal)
                    if signal == RETURNED:
                        thread.done = True
                if signal != thread.signal or signal == BUSY:
                    if signal == FRAME_LOST:
                        thread.signal = BUSY
                        return 0
                    clock.changed = True
                    thread.signal = signal
                if signal >= BUSY and not thread.done:
                    active += 1
            if thread.done:
                any_done = True
        if any_done:
            self._drop_done()
        return active

    def follow_calls(self, thread: Thread, signal: object, floor: int = 0) -> int:
        """Recursion lives on this list rather than on Python's stack, which is short."""
        callers = thread.callers = thread.callers or []
        routine = thread.routine
        memory = self._machine.memory
        while True:
            if type(signal) is not int:
                callers.append(routine)
                routine = signal  # type: ignore[assignment]
                if len(callers) > memory.checked_depth:
                    memory.measure_deep_call(len(callers))
            elif signal == RETURNED and len(callers) > floor:
                routine = callers.pop()
            else:
                thread.routine = routine
                return signal
            signal = next(routine, RETURNED)

    def _drop_done(self) -> None:
        if self._tier.stay:
            self._tier.move_out()
        kept = []
        for thread in self.threads:
            if thread.done:
                thread.listed = False
                thread.routine = NOT_STARTED
            else:
                kept.append(thread)
        self.threads = kept
        self._clock.changed = True
        self._calm_rounds = self._clock.toll_end = 0

    def interrupt(self) -> None:
        """Something has happened that the other scripts must get to see."""
        if self._tier.stay:
            self._tier.move_out()
        self._clock.changed = True
        self._clock.solo = False
        self._calm_rounds = self._clock.turn_end = self._clock.toll_end = 0
