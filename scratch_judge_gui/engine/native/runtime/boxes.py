"""Values as floats, and the way to hand some to Python."""

from __future__ import annotations

from scratch_judge_gui.engine.native.runtime.layout import BOX_TAG, FALSE, FIRST_TEXT, REGISTERS, TRUE, Text
from scratch_judge_gui.engine.native.runtime.primitives import (
    Boxed,
    Boxes,
    bits_of,
    call_python,
    from_bits,
    inline,
    widen,
)


@inline
def box(text: Text) -> Boxed:
    return from_bits(widen(text) | BOX_TAG)


@inline
def unbox(value: Boxed) -> Text:
    """For a value that is no number."""
    return Text(int(bits_of(value)))


@inline
def box_boolean(holds: bool) -> Boxed:
    return box(TRUE if holds else FALSE)


@inline
def unbox_boolean(value: Boxed) -> bool:
    return unbox(value) == TRUE


@inline
def is_text(value: Boxed) -> bool:
    return value != value and unbox(value) >= FIRST_TEXT


@inline
def hand_over(first: Boxed, second: Boxed, third: Boxed) -> None:
    REGISTERS.first = first
    REGISTERS.second = second
    REGISTERS.third = third


def in_python(errand: int, first: Boxed = 0.0, second: Boxed = 0.0, third: Boxed = 0.0) -> Boxed:
    """If Python raises an error, this does not return."""
    REGISTERS.errand = errand
    hand_over(first, second, third)
    call_python()
    return REGISTERS.first


@inline
def in_python_once(errand: int, kept: Boxes) -> Boxed:
    """For a result that holds until the script pauses. `kept` has the latest, after the step at which it went on."""
    if kept[0] != float(REGISTERS.steps):
        kept[1] = in_python(errand)
        kept[0] = float(REGISTERS.steps)
    return kept[1]
