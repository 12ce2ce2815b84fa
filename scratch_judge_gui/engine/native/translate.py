"""Turns the functions of runtime/, which are in a subset of Python, into WebAssembly text."""

from __future__ import annotations

import ast
import inspect
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from scratch_judge_gui.engine.native.runtime import layout, primitives
from scratch_judge_gui.engine.native.runtime.primitives import (
    INLINED,
    INSTRUCTIONS,
    Pointer,
    RuntimeFunction,
    wasm_type,
)

# Each operator's instruction for integers, and for floats.
_OPERATORS = {
    ast.Add: ("add", "add"),
    ast.Sub: ("sub", "sub"),
    ast.Mult: ("mul", "mul"),
    ast.Div: ("", "div"),
    ast.FloorDiv: ("div_s", ""),
    ast.Mod: ("rem_s", ""),
    ast.BitAnd: ("and", ""),
    ast.BitOr: ("or", ""),
    ast.BitXor: ("xor", ""),
    ast.LShift: ("shl", ""),
    ast.RShift: ("shr_u", ""),
    ast.Eq: ("eq", "eq"),
    ast.NotEq: ("ne", "ne"),
    ast.Lt: ("lt_s", "lt"),
    ast.LtE: ("le_s", "le"),
    ast.Gt: ("gt_s", "gt"),
    ast.GtE: ("ge_s", "ge"),
}
_BUILT_INS = {
    ("float", "i32"): "f64.convert_i32_s",
    ("float", "i64"): "f64.convert_i64_s",
    ("int", "f64"): "i32.trunc_sat_f64_s",
    ("int", "i64"): "i32.wrap_i64",
    ("abs", "f64"): "f64.abs",
}
_POINTERS: dict[str, Any] = {
    name: kind
    for module in (primitives, layout)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, Pointer)
}


class WasmCode(NamedTuple):
    """Code that leaves one value, and the name of its type. A `literal` can be written for any type."""

    code: str
    type: str
    literal: float | None = None

    def code_as(self, wanted: str) -> str:
        return self.code if self.literal is None else literal(self.literal, wanted).code


def literal(value: float, type_name: str) -> WasmCode:
    wasm = wasm_type(type_name)
    return WasmCode(f"({wasm}.const {float(value).hex() if wasm == 'f64' else int(value)})", type_name, value)


def branch_hint(likely: bool) -> str:
    """Stands between a test and its `if` or `br_if`, and tells whether the test will mostly hold."""
    return f'(@metadata.code.branch_hint "\\{likely:02d}")'


@dataclass(slots=True)
class FunctionScope:
    """What the code of one WebAssembly function needs: its locals with their types, and the functions that it calls."""

    locals: dict[str, str] = field(default_factory=dict)
    callees: dict[RuntimeFunction, None] = field(default_factory=dict)

    def call(self, function: RuntimeFunction, *arguments: WasmCode) -> WasmCode:
        types, result = signature(function)
        defaults = [literal(value, "float") for value in function.__defaults__ or ()]
        given = [*arguments, *defaults[len(defaults) - (len(types) - len(arguments)) :]]
        passed = " ".join(piece.code_as(wanted) for piece, wanted in zip(given, types.values(), strict=True))
        if function in INSTRUCTIONS:
            return WasmCode(f"(block {_result(result)} {passed} {INSTRUCTIONS[function]})", result)
        if function not in INLINED:
            self.callees[function] = None
            return WasmCode(f"(call {name_of(function)} {passed})", result)
        # Nothing inlined is recursive, so every copy can use the same locals.
        body, scope = _translated(function)
        self.locals |= scope.locals
        self.callees |= scope.callees
        taken = " ".join(f"(local.set {name_of(function)}.{name})" for name in reversed(types))
        return WasmCode(f"(block {name_of(function)} {_result(result)} {passed} {taken} {body})", result)

    def define(self, name: str, parameters: Sequence[str], result: str, body: str) -> str:
        """The whole function. Its parameters are among the locals."""
        declared = [f"(param {local} {wasm_type(self.locals[local])})" for local in parameters]
        declared.append(_result(result))
        declared += (
            f"(local {local} {wasm_type(kind)})" for local, kind in self.locals.items() if local not in parameters
        )
        return f"(func {name} {' '.join(declared)}\n{body})"


def name_of(function: RuntimeFunction) -> str:
    return f"${function.__module__.rpartition('.')[2]}.{function.__name__}"


@cache
def signature(function: RuntimeFunction) -> tuple[dict[str, str], str]:
    """The types of its parameters, and of its result."""
    types = dict(function.__annotations__)
    return types, types.pop("return")


def definitions(functions: Sequence[RuntimeFunction]) -> str:
    """Of those functions, and of all that they call."""
    needed, texts = list(dict.fromkeys(functions)), []
    for function in needed:
        body, scope = _translated(function)
        name, (types, result) = name_of(function), signature(function)
        parameters = [f"{name}.{parameter}" for parameter in types]
        texts.append(scope.define(name, parameters, result, f"(block {name} {_result(result)} {body})"))
        needed += (callee for callee in scope.callees if callee not in needed)
    return "\n".join(texts)


def _result(type_name: str) -> str:
    return "" if type_name == "None" else f"(result {wasm_type(type_name)})"


@cache
def _parsed(module: str) -> dict[str, ast.FunctionDef]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


@cache
def _translated(function: RuntimeFunction) -> tuple[str, FunctionScope]:
    """Its body, which must stand in a block that has its name."""
    translator = _Translator(function)
    body = translator.statements(_parsed(function.__module__)[function.__name__].body)
    return body if signature(function)[1] == "None" else f"{body} (unreachable)", translator.scope


class _Translator:
    def __init__(self, function: RuntimeFunction) -> None:
        self._name, self._globals = name_of(function), function.__globals__
        types, self._result = signature(function)
        self._is_inlined = function in INLINED
        self.scope = FunctionScope({f"{self._name}.{name}": kind for name, kind in types.items()})

    def statements(self, nodes: list[ast.stmt]) -> str:
        return "\n".join(map(self._statement, nodes))

    def _statement(self, node: ast.stmt) -> str:
        match node:
            case ast.Expr(ast.Constant()):
                return ""
            case ast.Expr(value):
                piece = self._expression(value)
                return piece.code if piece.type == "None" else f"(drop {piece.code})"
            case ast.Assign([target], value):
                return self._assign(target, self._expression(value))
            case ast.AnnAssign(ast.Name(name) as target, ast.Name(kind), ast.expr() as value):
                self.scope.locals[f"{self._name}.{name}"] = kind
                return self._assign(target, self._expression(value))
            case ast.AugAssign(target, operator, value):
                return self._assign(target, _operate(operator, self._expression(target), self._expression(value)))
            case ast.If(test, then, otherwise):
                return self._branch(test, self.statements(then), self.statements(otherwise))
            case ast.While(test, body):
                return f"(loop $again {self._branch(test, f'{self.statements(body)} (br $again)', '')})"
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), bounds), body):
                return self._count(f"{self._name}.{name}", bounds, body)
            case ast.Return(value):
                return f"(br {self._name} {self._expression(value).code_as(self._result) if value else ''})"
        raise self._outside_subset(node)

    def _branch(self, test: ast.expr, then: str, otherwise: str, result: str = "None") -> str:
        # What is inlined leaves its rare cases to calls, which must not cost the usual case its registers.
        calls = "(call " in then, "(call " in otherwise
        jump = self._jump(test, False, "$else", calls[0] if self._is_inlined and calls[0] != calls[1] else None)
        return f"(block $end {_result(result)} (block $else {jump} {then} (br $end)) {otherwise})"

    def _jump(self, test: ast.expr, when: bool, label: str, likely: bool | None = None) -> str:
        """Goes to the label if the test comes out as `when`. Working out a truth first would be slower."""
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                return self._jump(operand, not when, label, likely)
            case ast.BoolOp(operator, [*first, last]) if isinstance(operator, ast.Or) is when:
                jumps = " ".join(self._jump(value, when, label, None if likely else likely) for value in first)
                return f"{jumps} {self._jump(last, when, label, likely)}"
            case ast.BoolOp(_, [*first, last]):
                skips = " ".join(self._jump(value, not when, f"{label}.not") for value in first)
                return f"(block {label}.not {skips} {self._jump(last, when, label, likely)})"
            case ast.Compare(left, [first, second], [middle, right]):
                halves: list[ast.expr] = [ast.Compare(left, [first], [middle]), ast.Compare(middle, [second], [right])]
                return self._jump(ast.BoolOp(ast.And(), halves), when, label, likely)
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as operator], [right]) if ast.dump(left) == ast.dump(right):
                # As a test for NaN, this takes one instruction.
                is_number = ast.Compare(left, [ast.GtE()], [right])
                return self._jump(is_number, when is isinstance(operator, ast.Eq), label, likely)
        code = self._expression(test).code
        hint = "" if likely is None else branch_hint(likely is when)
        return f"{code} {hint} (br_if {label})" if when else f"{code} {hint} (if (then) (else (br {label})))"

    def _count(self, counter: str, bounds: list[ast.expr], body: list[ast.stmt]) -> str:
        start, end = ["(i32.const 0)", *(self._expression(bound).code for bound in bounds)][-2:]
        self.scope.locals |= {counter: "int", f"{counter}.end": "int"}
        return f"""(local.set {counter} {start}) (local.set {counter}.end {end})
            (loop $again (if (i32.lt_s (local.get {counter}) (local.get {counter}.end)) (then {self.statements(body)}
            (local.set {counter} (i32.add (local.get {counter}) (i32.const 1))) (br $again))))"""

    def _assign(self, target: ast.expr, value: WasmCode) -> str:
        if isinstance(target, ast.Name):
            local = f"{self._name}.{target.id}"
            return f"(local.set {local} {value.code_as(self.scope.locals.setdefault(local, value.type))})"
        kind, _, store, address = self._place(target)
        return f"({store} {address} {value.code_as(kind)})"

    def _place(self, node: ast.expr) -> tuple[str, str, str, str]:
        """Of a field or an element: its type, the instructions that load and store it, and its address."""
        match node:
            case ast.Attribute(owner, name):
                pointer = self._expression(owner)
                kind, offset = _POINTERS[pointer.type].__annotations__[name], _POINTERS[pointer.type].offset(name)
                return kind, f"{wasm_type(kind)}.load", f"{wasm_type(kind)}.store", f"offset={offset} {pointer.code}"
            case ast.Subscript(owner, index):
                pointer = self._expression(owner)
                kind, size, load, store = _POINTERS[pointer.type].ELEMENT
                return (
                    kind,
                    load,
                    store,
                    f"(i32.add {pointer.code} (i32.mul {self._expression(index).code} (i32.const {size})))",
                )
        raise self._outside_subset(node)

    def _expression(self, node: ast.expr) -> WasmCode:
        match node:
            case ast.Constant(int() | float() as value):
                return _constant(value)
            case ast.Name(name) if (local := f"{self._name}.{name}") in self.scope.locals:
                return WasmCode(f"(local.get {local})", self.scope.locals[local])
            case ast.Name(name):
                return _constant(self._globals[name])
            case ast.Attribute(ast.Name(owner), member) if isinstance(self._globals.get(owner), type):
                return _constant(self._globals[owner][member])
            case ast.Attribute() | ast.Subscript():
                kind, load, _, address = self._place(node)
                return WasmCode(f"({load} {address})", kind)
            case ast.BinOp(left, operator, right):
                return _operate(operator, self._expression(left), self._expression(right))
            case ast.UnaryOp(ast.Not(), operand):
                return WasmCode(f"(i32.eqz {self._expression(operand).code})", "bool")
            case ast.UnaryOp(ast.USub(), operand):
                piece = self._expression(operand)
                return (
                    WasmCode(f"(f64.neg {piece.code})", "float") if piece.literal is None else _constant(-piece.literal)
                )
            case ast.Compare(left, [operator], [right]):
                return WasmCode(_operate(operator, self._expression(left), self._expression(right)).code, "bool")
            case ast.Compare() | ast.BoolOp():
                return WasmCode(self._branch(node, "(i32.const 1)", "(i32.const 0)", "bool"), "bool")
            case ast.IfExp(test, then, otherwise):
                a, b = self._expression(then), self._expression(otherwise)
                kind = a.type if a.literal is None else b.type
                return WasmCode(self._branch(test, a.code_as(kind), b.code_as(kind), kind), kind)
            case ast.Call(ast.Name("ord" | "len" as name), [ast.Constant(str(text))]):
                return _constant(ord(text) if name == "ord" else len(text))
            case ast.Call(ast.Name(name), arguments):
                return self._call(name, list(map(self._expression, arguments)))
        raise self._outside_subset(node)

    def _call(self, name: str, arguments: list[WasmCode]) -> WasmCode:
        if name in _POINTERS:
            return WasmCode(arguments[0].code, name)
        if name in self._globals:
            return self.scope.call(self._globals[name], *arguments)
        (operand,), result = arguments, "int" if name == "int" else "float"
        if name == "float" and operand.literal is not None:
            return literal(operand.literal, result)
        return WasmCode(f"({_BUILT_INS[name, wasm_type(operand.type)]} {operand.code})", result)

    def _outside_subset(self, node: ast.AST) -> SyntaxError:
        return SyntaxError(f"{self._name} is outside the subset at: {ast.unparse(node)}")


def _constant(value: float) -> WasmCode:
    if isinstance(value, Pointer):
        return WasmCode(f"(i32.const {int(value)})", type(value).__name__)
    return literal(value, "float" if isinstance(value, float) else "int")


def _operate(operator: ast.AST, left: WasmCode, right: WasmCode) -> WasmCode:
    kind = left.type if left.literal is None else right.type
    wasm = wasm_type(kind)
    instruction = _OPERATORS[type(operator)][wasm == "f64"]
    return WasmCode(
        f"({wasm}.{instruction} {left.code_as(kind)} {right.code_as(kind)})", "int" if wasm == "i32" else kind
    )
