"""Writes a script or a custom block as a WebAssembly function, with the steps and yields of compiler/statements.py.

The function takes the step count and its depth. It gives the new count, or -1 if it has paused. A *resuming* function
takes all else from its record, and skips ahead to the record's bookmark: until it is there, `$bookmark` is not 0.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.bookmarks import MOST_NESTING, Bookmark, Phase
from scratch_judge_gui.engine.compiler.calls import ends_parked
from scratch_judge_gui.engine.compiler.operation import Acts
from scratch_judge_gui.engine.compiler.procedures import Mode, Variant, is_direct, mode_of
from scratch_judge_gui.engine.compiler.statements import RECURSION_WINDOW, Place, place_of
from scratch_judge_gui.engine.native.expressions import ExpressionWriter, can_apply, can_compute
from scratch_judge_gui.engine.native.runtime import boxes, casts, turns
from scratch_judge_gui.engine.native.runtime.layout import Pause
from scratch_judge_gui.engine.native.runtime.primitives import RuntimeFunction
from scratch_judge_gui.engine.native.translate import FunctionScope, WasmCode, branch_hint, literal

if TYPE_CHECKING:
    from scratch_judge_gui.engine.native.scripts import NativeScript

_MOST_ARGUMENTS = 40
_STEPS = WasmCode("(local.get $steps)", "Long")
_DEPTH = WasmCode("(local.get $depth)", "int")
_TRAIL = WasmCode("(local.get $trail)", "Number")
_ARRIVE = "(local.set $bookmark (i32.const 0))"


def stays_native(statement: ir.Statement, depth: int) -> bool:
    """If not, the script goes back to Python just before the statement, which has `depth` C-blocks around it."""
    if isinstance(statement, ir.WaitUntil) or (statement.bodies and depth >= MOST_NESTING):
        return False
    if isinstance(statement, ir.Perform):
        operation = statement.operation
        return operation.acts not in (Acts.WAITS, Acts.STOPS) and can_apply(operation, statement.inputs)
    if isinstance(statement, ir.Call) and (
        len(statement.inputs) > _MOST_ARGUMENTS
        or (statement.procedure.height is None and statement.procedure.number >= 2**turns.TRAIL_BITS)
    ):
        return False
    return all(map(can_compute, statement.inputs))


def parameters(variant: Variant) -> list[str]:
    """In a record, they follow the bookmark, and the counters follow them."""
    return [f"$a{position}" for position in range(variant.argument_count)] + ["$trail"] * variant.has_trail


def _when(test: str, then: str, otherwise: str = "") -> str:
    return f"(if {test} (then {then}) (else {otherwise}))"


def _rarely(test: str, then: str) -> str:
    return f"{test} {branch_hint(False)} (if (then {then}))"


def _add_steps(cost: int) -> str:
    return f"(local.set $steps (i64.add (local.get $steps) (i64.const {cost})))"


class FunctionWriter:
    def __init__(self, script: NativeScript, variant: Variant, resuming: bool) -> None:
        self._script, self._variant, self._resuming = script, variant, resuming
        self.scope = FunctionScope({"$steps": "Long", "$depth": "int", "$bookmark": "int", "$record": "Boxes"})
        self.scope.locals |= dict.fromkeys(parameters(variant), "Boxed")
        self._expressions = ExpressionWriter(self.scope, script.addresses, script.reporters)
        self._counters: dict[str, None] = {}
        self.bookmarks: list[int] = []  # in the order of the code, which is also that of their numbers
        self._code = self._whole_body()

    @property
    def record_width(self) -> int:
        return 1 + len(parameters(self._variant)) + len(self._counters)

    def text(self, name: str, record_width: int) -> str:
        passed = parameters(self._variant)
        self.scope.locals |= dict.fromkeys(self._counters, "Long")
        find_record = f"(local.set $record {self._call(turns.record_at, _DEPTH)})"
        body = f"(block $pause {self._code} (return (local.get $steps)))\n{find_record} {self._save(record_width)}"
        if self._resuming:
            return self.scope.define(
                name, ["$steps", "$depth", "$bookmark"], "Long", f"{find_record} {self._load()} {body}"
            )
        return self.scope.define(name, ["$steps", "$depth", *passed], "Long", body)

    def _save(self, record_width: int) -> str:
        values = [
            "(f64.convert_i32_s (local.get $bookmark))",
            *(f"(local.get {local})" for local in parameters(self._variant)),
            *(f"(f64.convert_i64_s (local.get {local}))" for local in self._counters),
        ]
        values += ["(f64.const 0)"] * (record_width - len(values))
        stores = (f"(f64.store offset={8 * index} (local.get $record) {value})" for index, value in enumerate(values))
        return f"{' '.join(stores)} (i64.const -1)"

    def _load(self) -> str:
        code = []
        for index, local in enumerate([*parameters(self._variant), *self._counters], 1):
            value = f"(f64.load offset={8 * index} (local.get $record))"
            code.append(f"(local.set {local} {f'(i64.trunc_sat_f64_s {value})' if local in self._counters else value})")
        return " ".join(code)

    def _call(self, function: RuntimeFunction, *arguments: WasmCode) -> str:
        return self.scope.call(function, *arguments).code

    def _bookmark(self, phase: Phase, statement: ir.Statement | None = None) -> int:
        number = self._script.number_of(Bookmark(self._variant, phase, statement))
        self.bookmarks.append(number)
        return number

    def _pause(self, why: Pause, bookmark: int) -> str:
        return f"{self._call(turns.pause, literal(why, 'int'), _STEPS, _DEPTH)} {self._unwind(bookmark)}"

    @staticmethod
    def _unwind(bookmark: int) -> str:
        return f"(local.set $bookmark (i32.const {bookmark})) (br $pause)"

    def _unless_resuming(self, code: str) -> str:
        return _when("(i32.eqz (local.get $bookmark))", code) if self._resuming else code

    def _arrive_at(self, bookmark: int, code: str = "") -> str:
        here = f"(i32.eq (local.get $bookmark) (i32.const {bookmark}))"
        return _when(here, f"{_ARRIVE} {code}") if self._resuming else ""

    def _whole_body(self) -> str:
        (owner, mode), place = self._variant, place_of(self._variant)
        beginning = ""
        if isinstance(owner, ir.HatScript):
            beginning = self._arrive_at(self._bookmark(Phase.START))
        elif mode is not Mode.WARP_LOST:
            beginning = self._beginning(owner, place)
        return f"{beginning}\n{self._body(self._script.variants.body(self._variant), place)}"

    def _beginning(self, procedure: ir.Procedure, place: Place) -> str:
        code = []
        if not is_direct(procedure):
            start = self._bookmark(Phase.START)
            too_deep = _rarely(self._call(turns.is_too_deep, _DEPTH), self._pause(Pause.DEEPER, start))
            code.append(self._arrive_at(start) if self._resuming else too_deep)
        if self._variant.has_trail or (self._variant.mode is Mode.WARP and procedure.may_yield):
            begun = self._bookmark(Phase.BEGUN)
            may_yield = self._yield_if_turn_is_over(begun, place)
            if self._variant.has_trail:
                recurses = self._call(turns.is_in_trail, _TRAIL, literal(procedure.number, "int"))
                may_yield = _when(recurses, f"{self._call(turns.leave_warp)} {may_yield}")
            code += [self._unless_resuming(may_yield), self._arrive_at(begun)]
        return " ".join([*code, self._unless_resuming(_add_steps(1))])

    def _yield_if_turn_is_over(self, bookmark: int, place: Place) -> str:
        yields = self._pause(Pause.YIELD, bookmark)
        if place.warp:
            return _rarely(self._call(turns.warp_is_over, _STEPS), yields)
        return _when(self._call(turns.turn_is_over, _STEPS), self._pay_toll(otherwise=yields))

    def _pay_toll(self, otherwise: str = "") -> str:
        pays = f"(local.set $steps {self._call(turns.after_toll, _STEPS)})"
        return _when(self._call(turns.may_pay_toll, _STEPS), pays, otherwise)

    def _body(self, body: list[ir.Statement], place: Place) -> str:
        """A resuming function skips each statement whose bookmarks all come before its own."""
        code: list[str] = []
        plain: list[str] = []
        for statement in body:
            known = len(self.bookmarks)
            text = self._statement(statement, place)
            if self._resuming and len(self.bookmarks) > known:
                reaches = f"(i32.le_u (local.get $bookmark) (i32.const {self.bookmarks[-1]}))"
                code += [self._unless_resuming("\n".join(plain)) if plain else "", _when(reaches, text)]
                plain = []
            else:
                plain.append(text)
        return "\n".join(code + plain)

    def _statement(self, statement: ir.Statement, place: Place) -> str:
        if not stays_native(statement, place.depth):
            return self._pause(Pause.LEAVE, self._bookmark(Phase.BEFORE, statement))
        pay = _add_steps(statement.cost)
        match statement:
            case ir.Repeat() | ir.While() | ir.ForEach():
                return self._loop(statement, place)
            case ir.If():
                return self._if(statement, place)
            case ir.Call():
                return self._call_block(statement, place)
            case ir.MayLoseWarp():
                return self._may_lose_warp(statement)
            case ir.Perform() if not statement.operation.native:
                return self._perform_in_python(statement)
            case ir.Perform():
                return f"{pay} {self._expressions.native(statement.operation, statement.inputs).code}"
            case ir.Assign():
                return f"{pay} {self._assign(statement, place)} {self._end_toll_if_watched(statement)}"
            case ir.Return():
                return f"{pay} {self._call(turns.stop_early) if statement.tells else ''} (return (local.get $steps))"
            case ir.MarkChanged():
                return "" if place.marked else self._call(turns.mark_changed)
        return pay

    def _assign(self, statement: ir.Assign, place: Place) -> str:
        value, mark = self._expressions.value(statement.inputs[0]), ""
        if statement.appends and not place.marked:
            mark = self._call(turns.mark_changed)
        elif statement.compares and not place.marked:
            value = self.scope.call(
                turns.noting_change, value, self._expressions.value(ir.ReadVariable(statement.slot))
            )
        return f"(f64.store (i32.const {self._script.addresses.variable(statement.slot)}) {value.code}) {mark}"

    def _end_toll_if_watched(self, statement: ir.Statement) -> str:
        return self._call(turns.end_toll) if statement.is_watched else ""

    def _perform_in_python(self, statement: ir.Perform) -> str:
        after = self._bookmark(Phase.AFTER, statement)
        hand_over = self._call(boxes.hand_over, *self._expressions.handed_over(statement.inputs))
        code = f"{_add_steps(statement.cost)} {hand_over} {self._pause(Pause.PERFORM, after)}"
        return f"{self._unless_resuming(code)} {self._arrive_at(after)}"

    def _may_lose_warp(self, statement: ir.MayLoseWarp) -> str:
        before, after = self._bookmark(Phase.BEFORE, statement), self._bookmark(Phase.AFTER, statement)
        self._script.include(Variant(statement.procedure, Mode.WARP_LOST))
        loses = _when(self._call(turns.just_woke, _STEPS), self._pause(Pause.LEAVE, before))
        return f"{self._arrive_at(after, '(return (local.get $steps))')} {loses}"

    def _if(self, statement: ir.If, place: Place) -> str:
        known = len(self.bookmarks)
        holds = f"{_add_steps(statement.cost)} {self._expressions.value(statement.inputs[0], 'bool').code}"
        then = self._body(statement.bodies[0], place.within(statement))
        last_in_then = self.bookmarks[-1] if len(self.bookmarks) > known else 0
        otherwise = self._body(statement.bodies[1], place.within(statement))
        if self._resuming and len(self.bookmarks) > known:
            is_in_then = f"(i32.le_u (local.get $bookmark) (i32.const {last_in_then}))"
            holds = f"(if (result i32) (local.get $bookmark) (then {is_in_then}) (else {holds}))"
        return _when(f"(block (result i32) {holds})", then, otherwise)

    def _call_block(self, statement: ir.Call, place: Place) -> str:
        procedure = statement.procedure
        callee = Variant(procedure, mode_of(procedure, place.warp))
        code = [_add_steps(statement.cost)]
        if procedure.may_yield and callee.mode is not Mode.NORMAL and not place.warp:
            code.append(self._call(turns.enter_warp, _STEPS))
        if procedure.may_yield and callee.is_contained and not place.in_contained:
            code.append(self._call(turns.mark_if_solo))
        arguments = [self._expressions.value(value).code for value in statement.inputs]
        if callee.has_trail:
            trail = _TRAIL if self._variant.has_trail else literal(0.0, "float")
            numbers = min(place.depth, RECURSION_WINDOW), procedure.number
            arguments.append(self._call(turns.extend_trail, trail, *(literal(number, "int") for number in numbers)))
        deeper = "(i32.add (local.get $depth) (i32.const 1))"
        call = f"(call {self._script.include(callee)} (local.get $steps) {deeper} {' '.join(arguments)})"
        after = self._bookmark(Phase.AFTER, statement)
        code.append(_rarely(f"(i64.lt_s (local.tee $steps {call}) (i64.const 0))", self._unwind(after)))
        rolls = _when(self._call(turns.has_stopped_early), self._roll_again(statement)) if procedure.tells else ""
        return f"{self._unless_resuming(' '.join(code))} {_ARRIVE if self._resuming else ''} {rolls}"

    def _roll_again(self, statement: ir.Statement) -> str:
        return " ".join(f"(drop {self._expressions.value(node).code})" for node in statement.inputs if ir.rolls(node))

    def _loop(self, loop: ir.Repeat | ir.While | ir.ForEach, place: Place) -> str:
        counter = f"$n{place.loops}"
        self._counters[counter] = None
        start, goes_on, count = self._control(loop, counter)
        count += self._end_toll_if_watched(loop)
        if place.warp and not place.marked:
            start += self._call(turns.mark_changed)
        test = f"{_add_steps(loop.cost)} {_when(goes_on, '', '(br $done)')} {count}"
        known = len(self.bookmarks)
        body = self._body(loop.bodies[0], place.within(loop))
        if len(self.bookmarks) > known:
            test = self._unless_resuming(test)
        next_pass = self._bookmark(Phase.NEXT_PASS, loop)
        tidy = _rarely(self._call(turns.is_crowded), self._pause(Pause.COLLECT, next_pass))
        again = self._roll_again(loop) if isinstance(loop, ir.Repeat) else ""
        return f"""{self._unless_resuming(start)} {self._arrive_at(next_pass, again)}
            (block $done (loop $pass {test}
            {body}
            {self._end_of_pass(loop, next_pass, place)} {tidy} {again} (br $pass)))"""

    def _control(self, loop: ir.Statement, counter: str) -> tuple[str, str, str]:
        """What comes before the loop, the test of whether it goes on, and what comes before each pass."""
        value = self._expressions.value
        if isinstance(loop, ir.Repeat):
            return (
                f"(local.set {counter} {self._call(turns.passes, value(loop.inputs[0]))})",
                f"(i64.gt_s (local.get {counter}) (i64.const 0))",
                f"(local.set {counter} (i64.sub (local.get {counter}) (i64.const 1)))",
            )
        if isinstance(loop, ir.ForEach):
            counted = f"(f64.convert_i64_s (local.tee {counter} (i64.add (local.get {counter}) (i64.const 1))))"
            limit = self._call(casts.spelled_number, value(loop.inputs[0]))
            return (
                f"(local.set {counter} (i64.const 0))",
                f"(f64.lt (f64.convert_i64_s (local.get {counter})) {limit})",
                f"(f64.store (i32.const {self._script.addresses.variable(loop.slot)}) {counted})",
            )
        return "", value(loop.inputs[0], "bool").code, ""

    def _end_of_pass(self, loop: ir.Statement, bookmark: int, place: Place) -> str:
        body = loop.bodies[0]
        if place.warp:
            return self._yield_if_turn_is_over(bookmark, place)
        calls = any(isinstance(statement, ir.Call) for statement in ir.walk(body))
        leave_warp = self._call(turns.leave_warp) if calls else ""
        if ends_parked(body):
            woke = self._call(turns.just_woke, _STEPS)
            return f"{leave_warp} {_when(woke, '', self._yield_if_turn_is_over(bookmark, place))}"
        if body and isinstance(body[0], ir.MarkChanged):
            return f"{leave_warp} {self._yield_if_turn_is_over(bookmark, place)}"
        idle = _rarely(self._call(turns.pass_was_idle, _STEPS), self._pause(Pause.YIELD, bookmark))
        return f"{leave_warp} {idle} {_when(self._call(turns.turn_is_over, _STEPS), self._pay_toll())}"
