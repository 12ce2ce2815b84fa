"""When a script's turn ends, as compiler/statements.py writes it for Python, and how a script pauses and goes on.

To pause, each running custom block writes its record on the stack and returns. To go on, only the innermost is called
again, and its caller when it has ended. So recursion can be far deeper than WebAssembly's own stack.
"""

from __future__ import annotations

from scratch_judge_gui.engine.clock import STEPS_PER_MILLISECOND, WARP_MILLISECONDS
from scratch_judge_gui.engine.compiler.statements import MOST_PASSES, RECURSION_WINDOW
from scratch_judge_gui.engine.native.runtime.casts import identical
from scratch_judge_gui.engine.native.runtime.heap import collect, enlarge
from scratch_judge_gui.engine.native.runtime.layout import REGISTERS, STACK, Pause
from scratch_judge_gui.engine.native.runtime.operators import round_nearest
from scratch_judge_gui.engine.native.runtime.primitives import (
    Boxed,
    Boxes,
    Long,
    Number,
    inline,
    lesser,
    truncate,
    widen,
)

TRAIL_BITS = 7  # for each block in a trail, which is packed into one number
_TRAIL_MASK = (1 << TRAIL_BITS * (RECURSION_WINDOW + 1)) - 1
_DEEPEST_RUN = 100
_SPARE_RECORDS = 16  # for the calls that cannot recurse, and so do not look at their depth


@inline
def mark_changed() -> None:
    REGISTERS.changed = True


@inline
def mark_if_solo() -> None:
    REGISTERS.changed |= REGISTERS.solo


@inline
def noting_change(new: Boxed, old: Boxed) -> Boxed:
    if not (REGISTERS.changed or identical(new, old)):
        REGISTERS.changed = True
    return new


@inline
def passes(times: Number) -> Long:
    return truncate(round_nearest(times)) if times < MOST_PASSES else MOST_PASSES


@inline
def enter_warp(steps: Long) -> None:
    if REGISTERS.warp_end == 0:
        now = REGISTERS.frame_milliseconds + float(steps - REGISTERS.frame_start) / STEPS_PER_MILLISECOND
        REGISTERS.warp_end = REGISTERS.step_at_zero + (truncate(now) + WARP_MILLISECONDS + 1) * STEPS_PER_MILLISECOND


@inline
def leave_warp() -> None:
    REGISTERS.warp_end = 0


@inline
def warp_is_over(steps: Long) -> bool:
    return steps >= REGISTERS.warp_end


@inline
def turn_is_over(steps: Long) -> bool:
    return steps >= REGISTERS.turn_end


@inline
def just_woke(steps: Long) -> bool:
    return steps == REGISTERS.woke_at


@inline
def pass_was_idle(steps: Long) -> bool:
    """Or else the script must yield anyway. If neither, the next pass begins with nothing changed."""
    if not REGISTERS.changed or (turn_is_over(steps) and not may_pay_toll(steps)):
        return True
    REGISTERS.changed = False
    return False


@inline
def may_pay_toll(steps: Long) -> bool:
    return steps < REGISTERS.toll_end


@inline
def after_toll(steps: Long) -> Long:
    leave_warp()
    return steps + REGISTERS.toll


@inline
def end_toll() -> None:
    REGISTERS.toll_end = 0


@inline
def stop_early() -> None:
    REGISTERS.stopped_early = True


@inline
def has_stopped_early() -> bool:
    stopped = REGISTERS.stopped_early
    REGISTERS.stopped_early = False
    return stopped


@inline
def extend_trail(trail: Number, other_blocks: int, procedure: int) -> Number:
    longer = truncate(trail) << widen(TRAIL_BITS * (other_blocks + 1)) | widen(procedure)
    return float(longer & _TRAIL_MASK)


@inline
def is_in_trail(trail: Number, procedure: int) -> bool:
    rest = truncate(trail) >> TRAIL_BITS
    while rest != 0:
        if int(rest) & ((1 << TRAIL_BITS) - 1) == procedure:
            return True
        rest >>= TRAIL_BITS
    return False


@inline
def is_crowded() -> bool:
    return REGISTERS.crowded


@inline
def is_too_deep(depth: int) -> bool:
    return depth > REGISTERS.deepest


@inline
def record_at(depth: int) -> Boxes:
    return Boxes(STACK.items + 8 * depth * REGISTERS.record_width)


@inline
def pause(why: int, steps: Long, depth: int) -> None:
    REGISTERS.pause = why
    REGISTERS.steps = steps
    STACK.length = (depth + 1) * REGISTERS.record_width


def get_ready() -> int:
    """To call the innermost block again. Gives its depth."""
    depth = STACK.length // REGISTERS.record_width - 1
    needed = (depth + _DEEPEST_RUN + _SPARE_RECORDS) * REGISTERS.record_width
    if STACK.capacity < needed:
        enlarge(STACK, 2 * needed)
    REGISTERS.deepest = 0 if REGISTERS.crowded else lesser(depth + _DEEPEST_RUN, REGISTERS.checked_depth)
    return depth


@inline
def bookmark_at(depth: int) -> int:
    return int(record_at(depth)[0])


def can_go_on(steps: Long) -> bool:
    """Without Python, after the innermost block has ended at that step or, if it is negative, has paused."""
    if steps >= 0:
        REGISTERS.steps = steps
        REGISTERS.pause = Pause.FINISHED
        STACK.length -= REGISTERS.record_width
        return STACK.length > 0
    depth = STACK.length // REGISTERS.record_width - 1
    REGISTERS.bookmark = bookmark_at(depth)
    if REGISTERS.pause != Pause.PERFORM and REGISTERS.crowded:  # the block's inputs are in no list
        collect()
    if REGISTERS.pause == Pause.DEEPER and depth > REGISTERS.checked_depth:
        return False
    return REGISTERS.pause >= Pause.DEEPER and not (REGISTERS.recalled or REGISTERS.too_large)
