"""Reads where a script stands off its Python frames, and makes generators that go on from there."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Iterator
from operator import length_hint
from types import FrameType, FunctionType, GeneratorType
from typing import TYPE_CHECKING, Any

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.bookmarks import Activation, Bookmark, Phase
from scratch_judge_gui.engine.compiler.procedures import Mode, Variant
from scratch_judge_gui.engine.compiler.statements import passes
from scratch_judge_gui.engine.threads import NOT_STARTED, Routine, Thread

if TYPE_CHECKING:
    from scratch_judge_gui.engine.machine import Machine


def suspended_frames(routines: Iterable[Routine]) -> Iterator[FrameType]:
    """Of the generators, and of those that they have called directly, outermost first."""
    for routine in routines:
        generator: object = routine
        while isinstance(generator, GeneratorType) and generator.gi_frame:
            yield generator.gi_frame
            generator = generator.gi_yieldfrom


def running_frames(machine: Machine) -> list[FrameType]:
    """Those of the machine's scripts that are on Python's own stack, outermost first."""
    frames, frame = [], inspect.currentframe()
    while frame:
        if frame.f_globals is machine.globals:
            frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


def read_thread(thread: Thread) -> list[Activation] | None:
    if thread.routine is NOT_STARTED:
        return [Activation(Bookmark(Variant(thread.entry.script, Mode.NORMAL), Phase.START))]
    return read_frames(thread.target.machine, suspended_frames([*thread.callers, thread.routine]))


def read_frames(machine: Machine, frames: Iterable[FrameType]) -> list[Activation] | None:
    """None if one of them stands at no bookmark, as in the middle of a `wait`."""
    module, activations = machine.program.module, []
    for frame in frames:
        bookmark = module.bookmarks.get((frame.f_code.co_name, frame.f_lineno))
        if bookmark is None:
            return None
        if bookmark.phase is Phase.START and "depth" in frame.f_code.co_varnames:
            continue  # a plain function that has handed its work to a generator
        names = frame.f_locals
        arguments = tuple(names[f"a{position}"] for position in range(bookmark.variant.argument_count))
        counters = tuple(_counter(loop, names, level) for level, loop in enumerate(module.loops_around(bookmark)))
        activations.append(Activation(bookmark, arguments, names.get("trail", ()), counters))
    return activations


def _counter(loop: ir.Statement, names: dict[str, Any], level: int) -> float:
    if isinstance(loop, ir.While):
        return 0.0
    return float(length_hint(names[f"n{level}"]) if isinstance(loop, ir.Repeat) else names[f"n{level}"])


def restore(thread: Thread, activations: list[Activation], yielded: bool) -> None:
    """Gives the thread generators that stand there. `yielded` tells whether the innermost has yielded."""
    machine = thread.target.machine
    routines: list[Routine] = []  # innermost first
    for bookmark, arguments, trail, counters in reversed(activations):
        loops = machine.program.module.loops_around(bookmark)
        counts = [
            passes(count) if isinstance(loop, ir.Repeat) else count for loop, count in zip(loops, counters, strict=True)
        ]
        is_innermost = not routines
        callee = None if is_innermost or bookmark.waits_on_callers else routines.pop()
        trails = [trail] * bookmark.variant.has_trail
        start = _continuation(machine, bookmark)
        routines.append(start(thread.target, *arguments, *trails, *counts, callee, yielded and is_innermost))
        if bookmark.waits_on_callers and len(routines) > 1:
            next(routines[-2])
    next(routines[-1])
    thread.routine, thread.callers = routines[0], routines[:0:-1]


def _continuation(machine: Machine, bookmark: Bookmark) -> FunctionType:
    module, names = machine.program.module, machine.globals
    if not module.has_continuation(bookmark):
        with machine.tier.untimed():
            module.continuation(bookmark)
    code, functions = module.continuation(bookmark)
    if functions[0] not in names:
        names |= {name: thing for name, thing in module.constants.items() if name not in names}
        exec(code, names)
        names["define"]([None] * len(names["cells"]))
        for name in functions:  # they must share the variables of the project's own module
            inner = names[name].__code__
            names[name] = FunctionType(inner, names, closure=tuple(names["cells"][cell] for cell in inner.co_freevars))
    function: FunctionType = names[functions[0]]
    return function
