"""Writes statements: their steps, their control flow and the places where they yield."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from scratch_judge_gui.engine.arithmetic import clamp, round_nearest
from scratch_judge_gui.engine.blocks.operators import join
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.bookmarks import Phase
from scratch_judge_gui.engine.compiler.calls import ends_parked, may_yield, second_draws
from scratch_judge_gui.engine.compiler.containment import MOST_LEVELS
from scratch_judge_gui.engine.compiler.function import Function
from scratch_judge_gui.engine.compiler.joins import LONGEST_FRONT
from scratch_judge_gui.engine.compiler.kinds import FLOAT
from scratch_judge_gui.engine.compiler.operation import Acts, Takes
from scratch_judge_gui.engine.compiler.plain import SHALLOW, overrun
from scratch_judge_gui.engine.compiler.procedures import Mode, Variant, Variants, is_direct, mode_of, parameters_of
from scratch_judge_gui.engine.threads import BUSY, PARKED, POLL
from scratch_judge_gui.engine.values import identical, spelled_number

# Scratch yields at a call if it finds the same custom block among this many enclosing blocks.
RECURSION_WINDOW = 6
MOST_PASSES = 2**53  # no run gets this far

# CPython allows 20 nested loops and 100 indents in a function. Deeper bodies get a function of their own.
_MOST_LOOPS = 12
_MOST_INDENTS = 40


class Place(NamedTuple):
    """Where a statement stands.

    depth   the C-blocks around it; `loops` counts the Python loops
    part    its function is a part of another, and must tell that one to return too
    plain   its function is the plain variant of a custom block
    in_contained  its function is the generator that runs when the plain variant cannot
    marked  the turn already counts as a change, whatever it does
    """

    warp: bool
    depth: int = 0
    loops: int = 0
    part: bool = False
    plain: bool = False
    in_contained: bool = False
    marked: bool = False

    def within(self, statement: ir.Statement) -> Place:
        """The place of the statement's own bodies."""
        if isinstance(statement, ir.LOOPS):
            return self._replace(depth=self.depth + 1, loops=self.loops + 1, marked=self.marked or self.warp)
        return self._replace(depth=self.depth + 1)


def place_of(variant: Variant) -> Place:
    return Place(warp=variant.mode in (Mode.WARP, Mode.ENTERING_WARP), in_contained=variant.is_contained)


def passes(times: float) -> Iterator[None]:
    if 1.0 <= times < 1e15:
        return itertools.repeat(None, math.floor(times + 0.5))
    return itertools.repeat(None, int(clamp(round_nearest(times), 0, MOST_PASSES)))


def _turn_end(place: Place) -> str:
    return "c.warp_end" if place.warp else "c.turn_end"


def _yield(f: Function, place: Place, signal: int) -> str:
    text = f"yield {BUSY}; c.start_warp()" if place.warp else f"yield {signal}"
    return f"{f.rejoin()}c.steps = s; {text}; s = c.steps; end = {_turn_end(place)}" if f.steps == "s" else text


def _pay_toll(f: Function) -> str:
    """All that a yield would do while the other scripts only wait."""
    return f"{f.steps} += c.toll; c.warp_end = 0"


def _end_toll_if_watched(f: Function, statement: ir.Statement) -> None:
    if statement.is_watched:
        f.write("c.toll_end = 0")


def _text_and_more(f: Function, texts: list[ir.Expression]) -> str:
    start, *pieces = (f.expression(text).text for text in texts)
    return f"text = {start}; more = {' + '.join(pieces)}"


class StatementWriter:
    def __init__(self, variants: Variants) -> None:
        self._variants = variants

    def body(self, f: Function, body: list[ir.Statement], place: Place) -> None:
        if body and (place.loops > _MOST_LOOPS or f.indent > _MOST_INDENTS):
            self._part(f, body, place)
            return
        for statement in body:
            f.source.writer.begin_statement()
            self._statement(f, statement, place)

    def beginning(self, f: Function, procedure: ir.Procedure, mode: Mode, place: Place) -> None:
        """Where a custom block may yield before its first statement."""
        with f.bookmarked(Phase.BEGUN):
            if mode in (Mode.WARP, Mode.PLAIN) and procedure.may_yield:
                self._yield_if_turn_is_over(f, place)
            if "trail" in f.parameters:
                with f.under(f"if {procedure.number} in trail[-{RECURSION_WINDOW + 1}:-1]:"):
                    f.write("c.warp_end = 0")
                    self._yield_if_turn_is_over(f, place)

    def rest(self, f: Function, body: list[ir.Statement], path: list[ir.Statement], phase: Phase, place: Place) -> None:
        """What is left of the body from a bookmark on. `path` leads down to the bookmark's statement."""
        statement, *inner = path
        is_loop = isinstance(statement, ir.LOOPS)
        if inner:
            branch = next(branch for branch in statement.bodies if inner[0] in branch)
            self.rest(f, branch, inner, phase, place.within(statement))
        if inner and is_loop:
            f.pay()
            self._end_of_pass(f, statement, place)
        if phase is Phase.BEFORE and not inner:
            self._statement(f, statement, place)
        elif isinstance(statement, ir.LOOPS):
            self._count_again(f, statement)
            self._loop(f, statement, place._replace(marked=place.marked or place.warp), resumed=True)
        elif isinstance(statement, ir.Call):
            self._roll_again(f, statement)
        elif isinstance(statement, ir.MayLoseWarp):
            f.write("return")
        self.body(f, body[body.index(statement) + 1 :], place)

    def _yield_if_turn_is_over(self, f: Function, place: Place, signal: int = BUSY, unless: str = "") -> None:
        if place.plain:
            f.write(f"if s >= c.warp_end: {f.rejoin()}{f.source.writer.name(overrun)}(t, s, depth)")
        else:
            limit = "end" if f.steps == "s" else _turn_end(place)
            with f.under(f"if {f.steps} >= {limit}{unless and f' and not {unless}'}:"):
                toll = "" if place.warp else f"if {f.steps} < c.toll_end: {_pay_toll(f)}\nelse: "
                f.write(toll + _yield(f, place, signal))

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
                self._assign(f, statement, place)
            case ir.If():
                self._if(f, statement, place)
            case ir.Call():
                self._call(f, statement, place)
            case ir.Return():
                self._return(f, statement, place)
            case ir.MayLoseWarp():
                self._may_lose_warp(f, statement)
            case ir.MarkChanged() if not place.marked:
                f.write("c.changed = True")

    def _may_lose_warp(self, f: Function, statement: ir.MayLoseWarp) -> None:
        arguments = [*parameters_of(statement.procedure, Mode.WARP), str(statement.section)]
        f.pay()
        with f.under("if c.steps == c.woke_at:"), f.bookmarked(Phase.AFTER, statement):
            f.write(f"c.warp_end = 0\nyield {self._invocation(statement.procedure, Mode.WARP_LOST, arguments)}\nreturn")

    def _return(self, f: Function, statement: ir.Return, place: Place) -> None:
        if statement.tells:
            f.write("c.stopped_early = True")
        if place.plain:
            f.write(f"{f.rejoin()}return s + {f.owed}")
        else:
            f.write(f"{f.rejoin()}c.steps = {f.steps} + {f.owed}\n{'return True' if place.part else 'return'}")

    def _perform(self, f: Function, statement: ir.Perform, place: Place) -> None:
        operation = statement.operation
        if operation.timed or may_yield(statement):
            f.pay()
        if Takes.LIST in operation.takes:
            f.attempt(statement, lambda form: f.perform(form.operation, form.inputs))
            return
        action = f.perform(operation, statement.inputs)
        if statement.site is not None and operation.acts in (Acts.STOPS, Acts.PARKS):
            f.write(f"halts = {action}")
            f.probe(statement.site, "acted(t)")
            action = "halts"
        if operation.acts is Acts.STOPS:
            f.write(f"if {action}: yield {BUSY}")
        elif operation.acts is Acts.PARKS:
            with f.bookmarked(Phase.AFTER, statement):
                f.write(f"if {action}: yield {PARKED}; c.woke_at = c.steps{'; c.start_warp()' if place.warp else ''}")
        elif operation.acts is Acts.WAITS:
            self._wait(f, statement, action, place)
        else:
            f.write(action)
            f.probe(statement.site, "acted(t)")

    def _wait(self, f: Function, statement: ir.Perform, action: str, place: Place) -> None:
        counts, rolled = second_draws(statement)
        draws = f"int({' + '.join(f.expression(count).text for count in counts)})" if counts else "0"
        if statement.site is None:  # the debugger shows every poll
            only_idles = statement.operation.idles and not (counts or rolled)
            f.write(f"t.machine.scheduler.current.wait_cost = {statement.cost if only_idles else 0}")
        with f.under(f"for signal in {action}:"):
            f.probe(statement.site, "acted(t); probes.poll({})")
            if place.warp:
                polled = "" if rolled else f" or signal == {POLL} and c.wait_in_warp({statement.cost}, {draws})"
                over = f"signal < {BUSY} or c.steps >= c.warp_end{polled}"
                f.write(f"if {over}: yield min(signal, {BUSY}); c.start_warp()")
            else:
                f.write("yield signal")
            f.write(f"c.steps += {statement.cost}")
            if counts:
                f.write(f"c.ignored_draws += {draws}")
            for node in rolled:
                f.write(f.expression(node).text)
        f.probe(statement.site, "acted(t)")

    def _assign(self, f: Function, statement: ir.Assign, place: Place) -> None:
        variable = f.variable(statement.slot)
        _end_toll_if_watched(f, statement)
        if statement.appends:
            f.attempt(statement, lambda form: _text_and_more(f, form.appends or []))
            if not place.marked:
                f.write("c.changed = True")
            f.write("if len(text) + len(more) > longest_text: t.machine.memory.refuse_text(len(text) + len(more))")
            f.write(f"{variable} = None; text += more; {variable} = text; del text")
        elif statement.compares and not place.marked:
            same = f.source.writer.name(identical)
            f.attempt(statement, lambda form: f"new = {f.expression(form.inputs[0])}")
            differs = f"new != {variable} and new == new or not {same}(new, {variable})"
            f.write(f"if new is not {variable} and (c.changed or {differs}):")
            f.write(f" {variable} = new; c.changed = True")
        else:
            f.attempt(statement, lambda form: f"{variable} = {f.expression(form.inputs[0])}")
        if tail := f.tails.get(statement.slot):
            joined = f"{f.source.writer.name(join)}(t, {variable}, {tail})"
            f.write(f"if len({variable}) > {LONGEST_FRONT}: {tail} = {joined}; {variable} = ''")

    def _if(self, f: Function, statement: ir.If, place: Place) -> None:
        inside = place.within(statement)
        then, otherwise = statement.bodies
        owed_before = f.owed
        if statement.guess:  # CPython compares quickest just before a short jump
            f.attempt(statement, lambda form: f"holds = True if {f.expression(form.inputs[0])} else False")
        with f.under(f"if {'holds' if statement.guess else f.expression(statement.inputs[0])}:"):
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
        if statement.guess:
            values = [f"passed{position}" for position in range(len(statement.inputs))]
            f.attempt(statement, lambda form: "; ".join(map("{} = {}".format, values, map(f.expression, form.inputs))))
        else:
            values = [f.expression(value).text for value in statement.inputs]
        if place.plain:
            depth = "depth" if is_direct(procedure) else "depth + 1"
            with f.bookmarked(Phase.AFTER, statement):
                f.write(f"s = {self._invocation(procedure, Mode.PLAIN, [f's + {f.owed}', depth, *values])}")
            f.owed = 0
            self._roll_again(f, statement)
            return
        if "trail" in parameters_of(procedure, mode):
            inner = (*[0] * min(place.depth, RECURSION_WINDOW), procedure.number)
            values.append(f"trail[-{RECURSION_WINDOW}:] + {inner}" if "trail" in f.parameters else f"{inner}")
        call = self._invocation(procedure, mode, values)
        f.pay()
        if procedure.may_yield:
            call = f"yield from {call}" if is_direct(procedure) else f"yield {call}"
            if mode is not Mode.NORMAL and not place.warp:
                f.write("if not c.warp_end: c.start_warp()")
            if mode is Mode.WARP and procedure.contained and not place.in_contained:
                plain = self._invocation(
                    procedure, Mode.PLAIN, ["c.steps", str(int(not is_direct(procedure))), *values]
                )
                shallow = "" if is_direct(procedure) else f" and len(t.machine.scheduler.current.callers) < {SHALLOW}"
                f.write("if c.solo: c.changed = True")
                call = f"if c.solo{shallow}: c.steps = {plain}\nelse: {call}"
        with f.bookmarked(Phase.AFTER, statement):
            f.write(call)
        f.probe(statement.site, "leave()")
        self._roll_again(f, statement)

    def _roll_again(self, f: Function, statement: ir.Call) -> None:
        if statement.procedure.tells:
            with f.under("if c.stopped_early:"):
                f.write("c.stopped_early = False")
                for value in filter(ir.rolls, statement.inputs):
                    f.write(f.expression(value).text)

    def _invocation(self, procedure: ir.Procedure, mode: Mode, arguments: list[str]) -> str:
        return f"{self._variants.name(procedure, mode)}({', '.join(['t', *arguments])})"

    def _wait_until(self, f: Function, statement: ir.WaitUntil, place: Place) -> None:
        f.owed += statement.cost
        f.pay()
        with f.under(f"while not {f.expression(statement.inputs[0])}:"):
            f.probe(statement.site, "poll({})")
            if not place.warp:
                f.write(f"yield {self._variants.signal(statement)}")
            elif ir.rolls(statement.inputs[0]):
                self._yield_if_turn_is_over(f, place)
            else:
                f.write(f"if c.wait_in_warp({statement.cost}): yield {BUSY}; c.start_warp()")
            f.write(f"c.steps += {statement.cost}")

    def _loop(self, f: Function, loop: ir.Repeat | ir.While | ir.ForEach, place: Place, resumed: bool = False) -> None:
        """One that is `resumed` has its counter already."""
        if place.warp and not place.marked:
            f.write("c.changed = True")
            place = place._replace(marked=True)
        shallow = place.loops + MOST_LEVELS <= _MOST_LOOPS and f.indent + MOST_LEVELS <= _MOST_INDENTS
        if f.steps != "s" and shallow and loop.levels is not None and loop.levels <= MOST_LEVELS:
            f.write(f"s = c.steps; end = {_turn_end(place)}")
            f.steps = "s"
            self._loop(f, loop, place, resumed)
            f.write("c.steps = s")
            f.steps = "c.steps"
            return
        if f.steps == "s" and loop.prepended and not f.tails:
            f.tails = {slot: f"tail{number}" for number, slot in enumerate(loop.prepended)}
            f.write(" = ".join([*f.tails.values(), "''"]))
            self._loop(f, loop, place, resumed)
            f.write(f.rejoin())
            f.tails = {}
            return
        timed = ir.is_timed(loop.inputs[0])
        f.pay(keep=-loop.cost if timed else 0)
        owed_at_test = 0 if timed else loop.cost
        control, name = f.expression(loop.inputs[0]), f.source.writer.name
        counter = f"n{place.loops}"
        if isinstance(loop, ir.Repeat):
            if not resumed:
                f.write(f"{counter} = {name(passes)}({control})")
            header, test = f"for _ in {counter}:", None
        elif isinstance(loop, ir.ForEach):
            if not resumed:
                f.write(f"{counter} = 0.0")
            limit = control if control.only(FLOAT) else f"{name(spelled_number)}({control})"
            header, test = "while True:", f"{counter} < {limit}"
        else:
            header, test = "while True:", control.text
        with f.under(header):
            if loop.guess:
                f.attempt(loop, lambda form: f"if not {f.expression(form.inputs[0])}: break")
            elif test:  # CPython 3.11 never warms up in a loop that has its test in the header
                f.write(f"if not {test}: break")
            f.owed = owed_at_test
            if isinstance(loop, ir.ForEach):
                f.write(f"{f.variable(loop.slot)} = {counter} = {counter} + 1.0")
                _end_toll_if_watched(f, loop)
            self.body(f, loop.bodies[0], place.within(loop))
            f.pay()
            self._end_of_pass(f, loop, place)
            f.probe(loop.site)
            f.pay(keep=-loop.cost if timed else 0)
            self._count_again(f, loop)
        f.owed = owed_at_test

    def _count_again(self, f: Function, loop: ir.Statement) -> None:
        """Scratch works a count out again and ignores it, which uses up random numbers."""
        if isinstance(loop, ir.Repeat) and ir.rolls(loop.inputs[0]):
            f.write(f.expression(loop.inputs[0]).text)

    def _end_of_pass(self, f: Function, loop: ir.Statement, place: Place) -> None:
        with f.bookmarked(Phase.NEXT_PASS, loop):
            self._yield_after_pass(f, loop, place)

    def _yield_after_pass(self, f: Function, loop: ir.Statement, place: Place) -> None:
        body = loop.bodies[0]
        if place.warp:
            self._yield_if_turn_is_over(f, place)
            return
        if any(isinstance(statement, ir.Call) for statement in ir.walk(body)):
            f.write("c.warp_end = 0")
        signal = self._variants.signal(loop)
        # A script that wakes at the very end of a pass starts the next without yielding.
        just_woke = "c.steps == c.woke_at" if ends_parked(body) else ""
        if just_woke or (body and isinstance(body[0], ir.MarkChanged)):
            self._yield_if_turn_is_over(f, place, signal, unless=just_woke)
        else:
            # A pass that changed nothing goes back to the scheduler, which can then skip its repeats.
            limit = "end" if f.steps == "s" else "c.turn_end"
            f.write(f"if c.changed and {f.steps} < {limit}: c.changed = False")
            f.write(f"elif {f.steps} < c.toll_end and c.changed: c.changed = False; {_pay_toll(f)}")
            f.write(f"else: {_yield(f, place, signal)}")
