"""Writes a script's expressions as WebAssembly, and says where its variables, lists and texts lie."""

from __future__ import annotations

import math
from typing import NamedTuple

from scratch_judge_gui.engine.blocks.functions import FUNCTIONS
from scratch_judge_gui.engine.blocks.sensing import ANSWER, ATTRIBUTE
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.kinds import BOOLEAN, FLOAT, NUMBER, TEXT, Kinds, only
from scratch_judge_gui.engine.compiler.operation import Operation, Takes
from scratch_judge_gui.engine.native.runtime import boxes, casts, lists, operators, searching, texts
from scratch_judge_gui.engine.native.runtime.layout import FIRST_COUNTED_LIST, LIST_SIZE, LISTS, Errand, ValueList
from scratch_judge_gui.engine.native.runtime.primitives import SPECIAL_CASES, RuntimeFunction
from scratch_judge_gui.engine.native.translate import FunctionScope, WasmCode, literal, signature
from scratch_judge_gui.engine.slots import Slot
from scratch_judge_gui.engine.text import to_units
from scratch_judge_gui.project import Project, Value

_FORMS = {name: form for module in (casts, lists, operators, searching, texts) for name, form in vars(module).items()}
_KINDS_OF_TYPE = {"Number": NUMBER, "float": FLOAT, "Text": TEXT, "bool": BOOLEAN}
_MOST_HANDED_OVER = 3
_DEEPEST_EXPRESSION = 60


class Addresses:
    """Where the data of the stage and of a script's own sprite lie.

    The counted lists are each owner's variables, each owner's lists, and one of all the other sprites' values. The
    variables and then the constants follow the row of lists. The first constant stands for `answer`, and others for
    what has been sensed.
    """

    def __init__(self, project: Project, sprite: int) -> None:
        self.owners = [0, sprite] if sprite else [0]
        saved = [(owner, project.sprites[owner]) for owner in self.owners]
        self.lists = [Slot(owner, index) for owner, data in saved for index in range(len(data.lists))]
        self.list_count = FIRST_COUNTED_LIST + len(self.owners) + len(self.lists) + 1
        self.first_variable = {0: LISTS + self.list_count * LIST_SIZE}
        self.first_variable.setdefault(sprite, self.first_variable[0] + 8 * len(project.sprites[0].variables))
        self.answer = self.first_variable[0] + 8 * sum(len(data.variables) for _, data in saved)
        self.constants: list[Value] = []
        self._known: dict[object, int] = {}
        self._owner_names = {"_stage_", *(to_units(data.name) for _, data in saved[1:])}

    @property
    def end(self) -> int:
        return self.answer + 8 * (1 + len(self.constants))

    def constant(self, text: str) -> int:
        return self._place_for(text, [text])

    def sensed(self, node: ir.Apply) -> int:
        return self._place_for(node, [-1.0, 0.0])

    def _place_for(self, key: object, values: list[Value]) -> int:
        if key not in self._known:
            self._known[key] = self.end
            self.constants += values
        return self._known[key]

    def holds_until_pause(self, node: ir.Apply) -> bool:
        """Whether it senses something that no native code can change."""
        inputs = [argument.value for argument in node.arguments if isinstance(argument, ir.Constant)]
        if len(inputs) < len(node.arguments):
            return False
        return node.operation.steady or (node.operation is ATTRIBUTE and inputs[1] not in self._owner_names)

    def variable(self, slot: Slot) -> int:
        return self.first_variable[slot.sprite] + 8 * slot.index

    def counted_list(self, number: int) -> ValueList:
        return ValueList(LISTS + (FIRST_COUNTED_LIST + number) * LIST_SIZE)

    def items(self, slot: Slot) -> ValueList:
        return self.counted_list(len(self.owners) + self.lists.index(slot))


class PythonCall(NamedTuple):
    """An operation that has no native form. `arguments` has its constants, and None for each value handed over."""

    operation: Operation
    arguments: tuple[Value | None, ...]


def python_call(operation: Operation, nodes: list[ir.Expression]) -> PythonCall:
    return PythonCall(operation, tuple(node.value if isinstance(node, ir.Constant) else None for node in nodes))


def can_apply(operation: Operation, nodes: list[ir.Expression], depth: int = 0) -> bool:
    """Whether the tier can work out the nodes, and then do the operation or have Python do it."""
    handed_over = sum(not isinstance(node, ir.Constant) for node in nodes)
    if not operation.native and (Takes.LIST in operation.takes or handed_over > _MOST_HANDED_OVER):
        return False
    return all(can_compute(node, depth) for node in nodes)


def can_compute(node: ir.Expression, depth: int = 0) -> bool:
    if not isinstance(node, ir.Apply):
        return True
    return not node.timed and depth < _DEEPEST_EXPRESSION and can_apply(node.operation, node.arguments, depth + 1)


class ExpressionWriter:
    """For one function. It adds the reporters that only Python has to `reporters`."""

    def __init__(self, scope: FunctionScope, addresses: Addresses, reporters: list[PythonCall]) -> None:
        self._scope, self._addresses, self._reporters = scope, addresses, reporters

    def value(self, node: ir.Expression, wanted: str = "Boxed") -> WasmCode:
        """In the runtime's type of that name, which the node's kinds must fit."""
        code = self._in_own_type(node)
        if wanted == "Text" and code.type != "Text":
            return self._scope.call(boxes.unbox, code)
        if wanted == "bool" and code.type != "bool":
            return self._scope.call(boxes.unbox_boolean, code)
        if wanted != code.type and code.type in ("Text", "bool"):
            return self._scope.call(boxes.box if code.type == "Text" else boxes.box_boolean, code)
        return code

    def native(self, operation: Operation, nodes: list[ir.Expression]) -> WasmCode:
        general: RuntimeFunction = _FORMS[operation.native]
        form = next((case for case in SPECIAL_CASES[general] if _fits(case, nodes)), general)
        arguments = list(map(self.value, nodes, signature(form)[0].values()))
        if form in (operators.divide, operators.modulo) and (inverse := _exact_inverse(nodes[1])):
            if form is operators.divide:
                return self._scope.call(operators.multiply, arguments[0], literal(inverse, "float"))
            return self._scope.call(operators.modulo_by_halving, *arguments, literal(inverse, "float"))
        # As in Python, the second is skipped unless that could change the random numbers.
        if form in (operators.both, operators.either) and not any(map(ir.rolls, nodes)):
            first, second = (argument.code for argument in arguments)
            then, otherwise = (second, "(i32.const 0)") if form is operators.both else ("(i32.const 1)", second)
            return WasmCode(f"(if (result i32) {first} (then {then}) (else {otherwise}))", "bool")
        return self._scope.call(form, *arguments)

    def handed_over(self, nodes: list[ir.Expression]) -> list[WasmCode]:
        values = [self.value(node) for node in nodes if not isinstance(node, ir.Constant)]
        return values + [literal(0.0, "float")] * (_MOST_HANDED_OVER - len(values))

    def _in_own_type(self, node: ir.Expression) -> WasmCode:
        match node:
            case ir.Constant(str(text)):
                return _load(self._addresses.constant(text))
            case ir.Constant(bool() | float() as value):
                return WasmCode(*literal(value, "bool" if isinstance(value, bool) else "float")[:2])
            case ir.ReadVariable():
                return _load(self._addresses.variable(node.slot))
            case ir.ReadArgument():
                return WasmCode(f"(local.get $a{node.position})", "Boxed")
            case ir.NameList():
                return WasmCode(f"(i32.const {self._addresses.items(node.slot):d})", "ValueList")
        assert isinstance(node, ir.Apply)
        if node.operation is ANSWER:
            return _load(self._addresses.answer)
        if node.operation.native:
            return self.native(node.operation, node.arguments)
        errand = literal(Errand.REPORTERS + len(self._reporters), "int")
        self._reporters.append(python_call(node.operation, node.arguments))
        if self._addresses.holds_until_pause(node):
            return self._scope.call(boxes.in_python_once, errand, literal(self._addresses.sensed(node), "int"))
        if node.operation in FUNCTIONS.values():
            return self._scope.call(operators.function_in_python, errand, self.value(node.arguments[0]))
        return self._scope.call(boxes.in_python, errand, *self.handed_over(node.arguments))


def _load(address: int) -> WasmCode:
    return WasmCode(f"(f64.load (i32.const {address}))", "Boxed")


def _exact_inverse(node: ir.Expression) -> float | None:
    """Only a power of two has one."""
    if isinstance(node, ir.Constant) and isinstance(node.value, float) and 1.0 <= node.value <= 2.0**32:
        return 1.0 / node.value if math.frexp(node.value)[0] == 0.5 else None
    return None


def _fits(form: RuntimeFunction, nodes: list[ir.Expression]) -> bool:
    allowed: list[Kinds] = [_KINDS_OF_TYPE[name] for name in signature(form)[0].values()]
    return all(only(node.kinds, kinds) for node, kinds in zip(nodes, allowed, strict=True))
