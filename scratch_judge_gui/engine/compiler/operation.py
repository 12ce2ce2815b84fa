"""What the compiler knows about one thing that a block does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeAlias

from scratch_judge_gui.engine.compiler.code import Code
from scratch_judge_gui.engine.compiler.kinds import ANY, BOOLEAN, FLOAT, TEXT, Kinds

# Given the Writer and each argument's Code, the Python to use in place of a call, or None.
Inline: TypeAlias = Callable[..., str | Code | None]
# Given each argument's IR, the IR of how many random numbers are drawn.
Draws: TypeAlias = Callable[..., Any]
# Given each argument's IR, what the result may be.
Gives: TypeAlias = Kinds | Callable[..., Kinds]


class Takes(Enum):
    """What a parameter wants, by the annotation that says so."""

    NUMBER = "float"
    TEXT = "str"
    BOOLEAN = "bool"
    VALUE = "Value"
    EXACT_VALUE = "ExactValue"
    LIST = "Items"


class Acts(Enum):
    REPORTS = auto()
    CHANGES = auto()  # taken to change something each time
    QUIETLY = auto()  # sets `clock.changed` itself, if it changes anything
    WAITS = auto()  # a generator of signals; the block costs its steps again after each
    PARKS = auto()  # returns whether its script must sleep until woken
    STOPS = auto()  # returns whether its script is over


_RESULTS = {"float": FLOAT, "str": TEXT, "bool": BOOLEAN}


@dataclass(frozen=True, slots=True, eq=False)
class Operation:
    """`function` is the meaning; `inline` is only ever a faster way to the same result.

    guess   an inline form that raises unless its position is inside the list or text
    native  names its function in native/runtime; without one, the native tier calls `function`
    draws   counts the random numbers that it draws, without drawing them
    timed   it reads the time within the frame, so the step count must be up to date
    rolls   it may draw a random number, so it must run exactly once
    stores  its last argument becomes an item of its list
    fetches its result is an item of its list
    idles   it waits for a later frame or for other scripts to end, and does nothing meanwhile
    searches  it looks through its list
    steady  what it senses changes only between frames, or with the scheduler's `interrupt`
    """

    function: Callable[..., Any]
    acts: Acts
    wants_target: bool
    takes: tuple[Takes, ...]
    gives: Gives
    inline: Inline | None = None
    guess: Inline | None = None
    draws: Draws | None = None
    native: str = ""
    timed: bool = False
    rolls: bool = False
    stores: bool = False
    fetches: bool = False
    idles: bool = False
    searches: bool = False
    steady: bool = False


def operation(
    function: Callable[..., Any],
    acts: Acts = Acts.REPORTS,
    *,
    gives: Gives | None = None,
    inline: Inline | None = None,
    guess: Inline | None = None,
    draws: Draws | None = None,
    native: str = "",
    **traits: bool,
) -> Operation:
    """Reads the casts off the function's annotations. A first parameter of type Target gets the running sprite."""
    annotations = {name: str(getattr(hint, "__name__", hint)) for name, hint in function.__annotations__.items()}
    result = annotations.pop("return")
    hints = list(annotations.values())
    wants_target = hints[:1] == ["Target"]
    takes = tuple(Takes(hint) for hint in hints[wants_target:])
    gives = gives or _RESULTS.get(result, ANY)
    return Operation(function, acts, wants_target, takes, gives, inline, guess, draws, native, **traits)
