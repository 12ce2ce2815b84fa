"""Operators: arithmetic, logic and text."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from scratch_judge_gui.engine import arithmetic
from scratch_judge_gui.engine.blocks.positions import guessed_item, inline_length, position_in
from scratch_judge_gui.engine.blocks.registry import REPORTERS, applying, reporter
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.code import Code, Writer
from scratch_judge_gui.engine.compiler.kinds import BLANK, FLOAT, FRACTION, LETTER, WHOLE, Kinds, only
from scratch_judge_gui.engine.compiler.number_kinds import (
    modulo_kinds,
    product_kinds,
    quotient_kinds,
    rounded_kinds,
    sum_kinds,
)
from scratch_judge_gui.engine.compiler.operation import Inline, operation
from scratch_judge_gui.engine.values import to_number
from scratch_judge_gui.project import Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target


def _infix(symbol: str) -> Inline:
    return lambda w, a, b: f"({a} {symbol} {b})"


def _inline_sum(sign: int) -> Inline:
    def inline(w: Writer, a: Code, b: Code) -> Code:
        offset = None
        if (
            not a.kinds & FRACTION
            and isinstance(b.constant, float)
            and b.constant.is_integer()
            and abs(b.constant) < 1e6
        ):
            offset = a, sign * int(b.constant)
        return Code(f"({a} {'+' if sign > 0 else '-'} {b})", FLOAT, offset_from=offset)

    return inline


def add(a: float, b: float) -> float:
    return a + b


ADD = operation(add, gives=sum_kinds, inline=_inline_sum(1), native="add")
REPORTERS["operator_add"] = applying(ADD, "NUM1", "NUM2")


@reporter("operator_subtract", "NUM1", "NUM2", gives=sum_kinds, inline=_inline_sum(-1), native="subtract")
def subtract(a: float, b: float) -> float:
    return a - b


@reporter("operator_multiply", "NUM1", "NUM2", gives=product_kinds, inline=_infix("*"), native="multiply")
def multiply(a: float, b: float) -> float:
    return a * b


def _inline_divide(w: Writer, a: Code, b: Code) -> str:
    return f"({a} / {b})" if b.constant else w.choose("{1}", "{0} / {1}", w.name(divide) + "({0}, {1})", a, b)


@reporter("operator_divide", "NUM1", "NUM2", gives=quotient_kinds, inline=_inline_divide, native="divide")
def divide(a: float, b: float) -> float:
    return arithmetic.divide(a, b)


def _inline_modulo(w: Writer, a: Code, b: Code) -> str:
    slow = w.name(modulo) + "({0}, {1})"
    if isinstance(b.constant, float) and b.constant > 0:
        return w.choose("{0} > 0.0", "{0} % {1}", f"({slow} if {{0}} else {{0}})", a, b)
    return w.choose("{0} > 0.0 and {1} > 0.0", "{0} % {1}", slow, a, b)


@reporter("operator_mod", "NUM1", "NUM2", gives=modulo_kinds, inline=_inline_modulo, native="modulo")
def modulo(a: float, b: float) -> float:
    if not b or a - a:  # the difference is NaN for an infinity
        return math.nan
    rest = math.fmod(a, b)
    return rest + b if rest / b < 0.0 else rest


REPORTERS["operator_round"] = applying(
    operation(arithmetic.round_nearest, gives=rounded_kinds, native="round_nearest"), "NUM"
)


def _looks_whole(value: Value) -> bool:
    if isinstance(value, float):
        return value != value or (value.is_integer() and abs(value) < 1e21)
    return isinstance(value, bool) or "." not in value


def _random_kinds(first: ir.Expression, second: ir.Expression) -> Kinds:
    return first.kinds | second.kinds | WHOLE if only(first.kinds | second.kinds, WHOLE | FRACTION) else FLOAT


def _inline_random(w: Writer, first: Code, second: Code) -> str | None:
    roll = "t.machine.dice.roll()"
    if first.constant is not None and second.constant is not None:
        low, high = sorted((to_number(first.constant), to_number(second.constant)))
        if not -1e15 < low < high < 1e15:
            return None
        if _looks_whole(first.constant) and _looks_whole(second.constant):
            return f"({low} + {roll} * {high + 1 - low} // 1.0)"
        return f"({roll} * {high - low} + {low})"
    if first.only(WHOLE) and second.only(WHOLE):
        slow = w.name(pick_random) + "(t, {0}, {1})"
        return w.choose("{0} < {1}", f"{{0}} + {roll} * ({{1}} + 1.0 - {{0}}) // 1.0", slow, first, second)
    return None


def _differ(first: Value, second: Value) -> float:
    return float(to_number(first) != to_number(second))


def _random_draws(first: ir.Expression, second: ir.Expression) -> ir.Expression:
    if isinstance(first, ir.Constant) and isinstance(second, ir.Constant):
        return ir.Constant(_differ(first.value, second.value))
    return ir.Apply(operation(_differ), [first, second])


@reporter(
    "operator_random",
    "FROM",
    "TO",
    gives=_random_kinds,
    inline=_inline_random,
    draws=_random_draws,
    rolls=True,
    native="pick_random",
)
def pick_random(target: Target, first: Value, second: Value) -> float:
    low, high = to_number(first), to_number(second)
    if high < low:
        low, high = high, low
    if low == high:
        return low
    roll = target.machine.dice.roll()
    if _looks_whole(first) and _looks_whole(second):
        return low + arithmetic.round_down(roll * (high + 1 - low))
    return roll * (high - low) + low


@reporter("operator_and", "OPERAND1", "OPERAND2", inline=_infix("and"), native="both")
def both(a: bool, b: bool) -> bool:
    return a and b


@reporter("operator_or", "OPERAND1", "OPERAND2", inline=_infix("or"), native="either")
def either(a: bool, b: bool) -> bool:
    return a or b


@reporter("operator_not", "OPERAND", inline=lambda w, a: f"(not {a})", native="negate")
def negate(condition: bool) -> bool:
    return not condition


NOT = operation(negate, inline=lambda w, a: f"(not {a})", native="negate")


def _inline_join(w: Writer, a: Code, b: Code) -> str:
    text = w.temporary()
    return f"({text} if len({text} := {a} + {b}) <= longest_text else t.machine.memory.refuse_text(len({text})))"


def join(target: Target, a: str, b: str) -> str:
    if len(a) + len(b) > target.machine.memory.longest_text:
        target.machine.memory.refuse_text(len(a) + len(b))
    return a + b


JOIN = operation(join, inline=_inline_join, native="join")
REPORTERS["operator_join"] = applying(JOIN, "STRING1", "STRING2")


def _inline_letter(w: Writer, position: Code, text: Code) -> str:
    test, index, position = position_in(w, "{1}", position)
    return w.choose(test, f"{{1}}[{index}]", "''", position, text)


def _guess_letter(w: Writer, position: Code, text: Code) -> str:
    return guessed_item(w, text, position)


@reporter(
    "operator_letter_of",
    "LETTER",
    "STRING",
    gives=LETTER | BLANK,
    inline=_inline_letter,
    guess=_guess_letter,
    native="letter",
)
def letter(position: float, text: str) -> str:
    return text[int(position) - 1] if 1 <= position < len(text) + 1 else ""


@reporter("operator_length", "STRING", gives=WHOLE, inline=inline_length, native="text_length")
def length(text: str) -> float:
    return float(len(text))


@reporter(
    "operator_contains",
    "STRING1",
    "STRING2",
    inline=lambda w, a, b: f"({b}.lower() in {a}.lower())",
    native="text_contains",
)
def contains(text: str, part: str) -> bool:
    return part.lower() in text.lower()
