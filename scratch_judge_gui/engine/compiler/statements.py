"""Writes statements: their steps, their control flow and the places where they yield."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from ..arithmetic import round_nearest
from ..threads import BUSY, FIRST_LOOP, PARKED, POLL
from ..values import identical, spelled_number
from . import ir
from .calls import ends_parked, may_yield
from .function import Function
from .operation import Acts, Takes
from .procedures import Mode, Variants, mode_of, parameters_of

# Scratch yields at a call if it finds the same custom block among this many enclosing blocks.
RECURSION_WINDOW = 6

# CPython allows 20 nested loops and 100 indents in a function. Deeper bodies get a function of their own.
_MOST_LOOPS = 12
_MOST_INDENTS = 40
# Resuming goes through each `yield from` in turn, on the C stack. Taller chains go through the scheduler.
_TALLEST_DIRECT_CALL = 8


class Place(NamedTuple):
    """`depth` counts the C-blocks around, and `loops` the Python loops. A function that is a `part` of
    another tells it to return too."""

    warp: bool
    depth: int = 0
    loops: int = 0
    part: bool = False


def passes(times: float) -> Iterator[None]:
    count = round_nearest(times)
    return itertools.repeat(None, int(max(count, 0))) if count < 2**53 else itertools.repeat(None)


class StatementWriter:
    def __init__(self, variants: Variants) -> None:
        self._variants = variants
        self._loop_numbers = itertools.count(FIRST_LOOP)

    def body(self, f: Function, body: list[ir.Statement], place: Place) -> None:
        if body and (place.loops > _MOST_LOOPS or f.indent > _MOST_INDENTS):
            self._part(f, body, place)
            return
        for statement in body:
            f.source.writer.begin_statement()
            self._statement(f, statement, place)

    def yield_if_turn_is_over(self, f: Function, place: Place, signal: int = BUSY, unless: str = "") -> None:
        if place.warp:
            f.write(f"if c.steps >= c.warp_end: yield {BUSY}; c.start_warp()")
        else:
            f.write(f"if c.steps >= c.turn_end{unless and f' and not {unless}'}: yield {signal}")

    def _part(self, f: Function, body: list[ir.Statement], place: Place) -> None:
        part = Function(f.source, f.parameters)
        self.body(part, body, place._replace(loops=0, part=True))
        part.pay()
        call = f"(yield from {part.invocation})" if any(map(may_yield, ir.walk(body))) else part.invocation
        f.pay()
        f.write(f"if {call}: {'return True' if place.part else 'return'}")

    def _statement(self, f: Function, statement: ir.Statement, place: Place) -> None:
        f.probe(statement.site)
        if isinstance(statement, ir.LOOPS):
            self._loop(f, statement, place)
            return
        if isinstance(statement, ir.WaitUntil):
            self._wait_until(f, statement, place)
            return
        f.owed += statement.cost
        if any(map(ir.is_timed, statement.inputs)):
            f.pay()
        match statement:
            case ir.Perform():
                self._perform(f, statement, place)
            case ir.Assign():
                self._assign(f, statement)
            case ir.If():
                self._if(f, statement, place)
            case ir.Call():
                self._call(f, statement, place)
            case ir.Return():
                f.pay()
                f.write("return True" if place.part else "return")
            case ir.MarkChanged():
                f.write("c.changed = True")

    def _perform(self, f: Function, statement: ir.Perform, place: Place) -> None:
        operation = statement.operation
        if operation.timed or may_yield(statement):
            f.pay()
        action = f.perform(operation, statement.inputs)
        if statement.site is not None and operation.acts in (Acts.STOPS, Acts.PARKS):
            f.write(f"halts = {action}")
            f.probe(statement.site, "acted(t)")
            action = "halts"
        if operation.acts is Acts.STOPS:
            f.write(f"if {action}: yield {BUSY}")
        elif operation.acts is Acts.PARKS:
            f.write(f"if {action}: yield {PARKED}; c.woke_at = c.steps{'; c.start_warp()' if place.warp else ''}")
        elif operation.acts is Acts.WAITS:
            with f.under(f"for signal in {action}:"):
                f.probe(statement.site, "acted(t); probes.poll({})")
                if place.warp:
                    polled = f"signal == {POLL} and c.wait_in_warp({statement.cost})"
                    over = f"signal < {BUSY} or c.steps >= c.warp_end or {polled}"
                    f.write(f"if {over}: yield min(signal, {BUSY}); c.start_warp()")
                else:
                    f.write("yield signal")
                f.write(f"c.steps += {statement.cost}")
            f.probe(statement.site, "acted(t)")
        else:
            f.write(action)
            if Takes.LIST not in operation.takes:
                f.probe(statement.site, "acted(t)")

    def _assign(self, f: Function, statement: ir.Assign) -> None:
        variable, value = f.variable(statement.slot), f.expression(statement.inputs[0])
        if statement.compares:
            same = f.source.writer.name(identical)
            f.write(f"new = {value}")
            f.write(f"if new is not {variable} and (c.changed or new != {variable} or not {same}(new, {variable})):")
            f.write(f" {variable} = new; c.changed = True")
        else:
            f.write(f"{variable} = {value}")

    def _if(self, f: Function, statement: ir.If, place: Place) -> None:
        inside = place._replace(depth=place.depth + 1)
        then, otherwise = statement.bodies
        owed_before = f.owed
        with f.under(f"if {f.expression(statement.inputs[0])}:"):
            self.body(f, then, inside)
            if not otherwise and not (then and isinstance(then[-1], ir.Return)):
                f.pay(keep=owed_before)
        owed_after, f.owed = f.owed, owed_before
        if otherwise:
            with f.under("else:"):
                self.body(f, otherwise, inside)
                f.pay(keep=owed_after)

    def _call(self, f: Function, statement: ir.Call, place: Place) -> None:
        procedure = statement.procedure
        mode = mode_of(procedure, place.warp)
        arguments = ["t", *[f.expression(value).text for value in statement.inputs]]
        if "trail" in parameters_of(procedure, mode):
            inner = (*[0] * min(place.depth, RECURSION_WINDOW), procedure.number)
            arguments.append(f"trail[-{RECURSION_WINDOW}:] + {inner}" if "trail" in f.parameters else f"{inner}")
        call = f"{self._variants.name(procedure, mode)}({', '.join(arguments)})"
        f.pay()
        if procedure.may_yield:
            if mode is not Mode.NORMAL and not place.warp:
                f.write("if not c.warp_end: c.start_warp()")
            direct = procedure.height is not None and procedure.height <= _TALLEST_DIRECT_CALL
            call = f"yield from {call}" if direct else f"yield {call}"
        f.write(call)
        f.probe(statement.site, "leave()")

    def _wait_until(self, f: Function, statement: ir.WaitUntil, place: Place) -> None:
        f.owed += statement.cost
        f.pay()
        with f.under(f"while not {f.expression(statement.inputs[0])}:"):
            f.probe(statement.site, "poll({})")
            if not place.warp:
                f.write(f"yield {next(self._loop_numbers)}")
            elif ir.rolls(statement.inputs[0]):
                self.yield_if_turn_is_over(f, place)
            else:
                f.write(f"if c.wait_in_warp({statement.cost}): yield {BUSY}; c.start_warp()")
            f.write(f"c.steps += {statement.cost}")

    def _loop(self, f: Function, loop: ir.Repeat | ir.While | ir.ForEach, place: Place) -> None:
        timed = ir.is_timed(loop.inputs[0])
        f.pay(keep=-loop.cost if timed else 0)
        owed_at_test = 0 if timed else loop.cost
        control, name = f.expression(loop.inputs[0]), f.source.writer.name
        counter = f"n{place.loops}"
        if isinstance(loop, ir.Repeat):
            header = f"for _ in {name(passes)}({control}):"
        elif isinstance(loop, ir.ForEach):
            f.write(f"{counter} = 0.0")
            header = f"while {counter} < {name(spelled_number)}({control}):"
        else:
            header = f"while {control}:"
        with f.under(header):
            f.owed = owed_at_test
            if isinstance(loop, ir.ForEach):
                f.write(f"{f.variable(loop.slot)} = {counter} = {counter} + 1.0")
            self.body(f, loop.bodies[0], place._replace(depth=place.depth + 1, loops=place.loops + 1))
            f.pay()
            self._end_of_pass(f, loop.bodies[0], place)
            f.probe(loop.site)
            f.pay(keep=-loop.cost if timed else 0)
        f.owed = owed_at_test

    def _end_of_pass(self, f: Function, body: list[ir.Statement], place: Place) -> None:
        if place.warp:
            self.yield_if_turn_is_over(f, place)
            return
        if any(isinstance(statement, ir.Call) for statement in ir.walk(body)):
            f.write("c.warp_end = 0")
        signal = next(self._loop_numbers)
        # A script that wakes at the very end of a pass starts the next without yielding.
        just_woke = "c.steps == c.woke_at" if ends_parked(body) else ""
        if just_woke or (body and isinstance(body[0], ir.MarkChanged)):
            self.yield_if_turn_is_over(f, place, signal, unless=just_woke)
        else:
            # A pass that changed nothing goes back to the scheduler, which can then skip its repeats.
            f.write(f"if c.changed and c.steps < c.turn_end: c.changed = False\nelse: yield {signal}")
