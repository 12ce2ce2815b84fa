"""What the plain variants of custom blocks call when a generator would have yielded.

They run only while their script is the only one, so nobody else needs the turn: the frame simply ends around them.
`depth` is how many of their calls the scheduler would have held, for the memory account.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.threads import RETURNED, Routine

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target

# From here on, recursion leaves Python's stack.
DEEPEST = 64
# Below this many callers, they cannot reach the depth at which the memory account is first taken.
SHALLOW = 32


@contextmanager
def _calls_on_account(target: Target, depth: int) -> Iterator[None]:
    thread = target.machine.scheduler.current
    assert thread is not None
    routine, held = thread.routine, len(thread.callers)
    thread.callers = thread.callers + [routine] * depth
    yield
    del thread.callers[held:]
    thread.routine = routine


def overrun(target: Target, steps: int, depth: int) -> int:
    """The warp time is over."""
    target.machine.clock.steps = steps
    if target.machine.tier.is_due:
        target.machine.tier.offer_running()
    with _calls_on_account(target, depth):
        target.machine.change_frame_in_place()
    return steps


def descend(target: Target, steps: int, depth: int, routine: Routine) -> int:
    """Runs a call that is too deep as a generator."""
    machine = target.machine
    machine.clock.steps = steps
    with _calls_on_account(target, depth):
        thread = machine.scheduler.current
        assert thread is not None
        thread.routine, floor = routine, len(thread.callers)
        while machine.scheduler.follow_calls(thread, next(thread.routine, RETURNED), floor) != RETURNED:
            if machine.tier.is_due:
                machine.tier.offer_running(depth, floor)
            machine.change_frame_in_place()
    return machine.clock.steps
