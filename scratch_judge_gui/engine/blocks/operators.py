"""Operators."""

from __future__ import annotations

import math
from collections.abc import Callable
from math import inf, nan
from typing import TYPE_CHECKING

from ...project import Block, Value
from .. import arithmetic
from ..compiler import ir
from ..compiler.code import Code, Writer
from ..compiler.kinds import BLANK, FINITE, FLOAT, FRACTION, INFINITE, LARGE, NAN, NUMBER, TEXT, WHOLE, Kinds, grown
from ..compiler.operation import Inline, operation
from ..values import SPELLED_NUMBER, equal, fixed_text, less, spelled_number, to_number, to_text
from .positions import position_in
from .registry import REPORTERS, applying, lowers_reporter, reporter

if TYPE_CHECKING:
    from ..compiler.lower import Builder
    from ..target import Target


def _infix(symbol: str) -> Inline:
    return lambda w, a, b: f"({a} {symbol} {b})"


def _constant_size(operand: ir.Expression) -> float:
    """NaN, which passes no comparison, unless the operand is a constant."""
    return abs(to_number(operand.value)) if isinstance(operand, ir.Constant) else nan


def _combined(a: ir.Expression, b: ir.Expression) -> Kinds:
    return (a.kinds | b.kinds) & NUMBER | WHOLE


def _sum_kinds(a: ir.Expression, b: ir.Expression) -> Kinds:
    if _constant_size(a) < 1e6 or _constant_size(b) < 1e6:  # no run is long enough for counting to make it large
        return _combined(a, b)
    return _combined(a, b) | grown(a.kinds | b.kinds) | (NAN if a.kinds & b.kinds & INFINITE else 0)


def _product_kinds(a: ir.Expression, b: ir.Expression) -> Kinds:
    scaled = 0 < _constant_size(a) < inf or 0 < _constant_size(b) < inf
    return _combined(a, b) | grown(a.kinds | b.kinds) | (NAN if (a.kinds | b.kinds) & INFINITE and not scaled else 0)


def _quotient_kinds(a: ir.Expression, b: ir.Expression) -> Kinds:
    divisor = _constant_size(b)
    return a.kinds | WHOLE | FRACTION if 1 <= divisor < inf else NUMBER if 0 < divisor < inf else FLOAT


def _modulo_kinds(a: ir.Expression, b: ir.Expression) -> Kinds:
    size = LARGE if b.kinds & INFINITE else b.kinds & LARGE
    defined = _constant_size(b) > 0 and not a.kinds & INFINITE
    return WHOLE | (a.kinds | b.kinds) & FRACTION | size | (0 if defined else NAN)


def _same_kinds(operand: ir.Expression) -> Kinds:
    return operand.kinds


def _rounded_kinds(operand: ir.Expression) -> Kinds:
    return WHOLE | operand.kinds & (LARGE | INFINITE)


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


ADD = operation(add, gives=_sum_kinds, inline=_inline_sum(1))
REPORTERS["operator_add"] = applying(ADD, "NUM1", "NUM2")


@reporter("operator_subtract", "NUM1", "NUM2", gives=_sum_kinds, inline=_inline_sum(-1))
def subtract(a: float, b: float) -> float:
    return a - b


@reporter("operator_multiply", "NUM1", "NUM2", gives=_product_kinds, inline=_infix("*"))
def multiply(a: float, b: float) -> float:
    return a * b


def _inline_divide(w: Writer, a: Code, b: Code) -> str:
    return f"({a} / {b})" if b.constant else w.choose("{1}", "{0} / {1}", w.name(divide) + "({0}, {1})", a, b)


@reporter("operator_divide", "NUM1", "NUM2", gives=_quotient_kinds, inline=_inline_divide)
def divide(a: float, b: float) -> float:
    return arithmetic.divide(a, b)


def _inline_modulo(w: Writer, a: Code, b: Code) -> str:
    test = "{0} > 0.0" if isinstance(b.constant, float) and b.constant > 0 else "{0} > 0.0 and {1} > 0.0"
    return w.choose(test, "{0} % {1}", w.name(modulo) + "({0}, {1})", a, b)


@reporter("operator_mod", "NUM1", "NUM2", gives=_modulo_kinds, inline=_inline_modulo)
def modulo(a: float, b: float) -> float:
    rest = arithmetic.remainder(a, b)
    return rest + b if b and rest / b < 0 else rest


@reporter("operator_round", "NUM", gives=_rounded_kinds)
def round_number(number: float) -> float:
    return arithmetic.round_nearest(number)


def _looks_whole(value: Value) -> bool:
    if isinstance(value, float):
        return value != value or (value.is_integer() and abs(value) < 1e21)
    return isinstance(value, bool) or "." not in value


@reporter("operator_random", "FROM", "TO", rolls=True)
def pick_random(target: Target, first: Value, second: Value) -> float:
    low, high = sorted((to_number(first), to_number(second)))
    if low == high:
        return low
    roll = target.machine.dice.roll()
    if _looks_whole(first) and _looks_whole(second):
        return low + arithmetic.round_down(roll * (high + 1 - low))
    return roll * (high - low) + low


def _compared(w: Writer, operand: Code) -> Code:
    """A typed number as a number. Only good for the fast path: as text, "1.0" and "1" differ."""
    if isinstance(operand.constant, str) and math.isfinite(number := spelled_number(operand.constant)):
        return w.constant(number)
    return operand


def _inline_comparison(w: Writer, symbol: str, slow: Callable[[Value, Value], bool], a: Code, b: Code) -> str | None:
    """Python's own operator is right for two floats, unless NaN is involved: Scratch compares that as text."""
    fast = [_compared(w, a), _compared(w, b)]
    if not all(operand.kinds & NUMBER for operand in fast):
        return _inline_text_to_number(w, symbol, slow, a, b)
    sides = [code.text if code.constant is not None else f"{{{index}}}" for index, code in enumerate(fast)]
    tests = [test for side, code in zip(sides, fast, strict=True) if (test := w.is_float(code, side))]
    if symbol == "==" and all(code.only(FLOAT | BLANK) for code in fast):
        tests = []  # in both languages, the empty text equals only itself
    # Both languages agree that NaN equals no number. As text it is also less than none.
    if fast[1].kinds & NAN and (symbol == "<" or fast[0].kinds & NAN):
        tests.append(f"{sides[1]} == {sides[1]}")
    if isinstance(b.constant, str) and not b.constant.isascii():
        return None
    if not tests:
        return f"({fast[0]} {symbol} {fast[1]})"
    return w.choose(" and ".join(tests), f"{sides[0]} {symbol} {sides[1]}", w.name(slow) + "({0}, {1})", a, b)


def _inline_text_to_number(
    w: Writer, symbol: str, slow: Callable[[Value, Value], bool], a: Code, b: Code
) -> str | None:
    """One side is a text, which is looked up, and the other a number."""
    for index, (text, number) in enumerate(((a, b), (b, a))):
        if text.only(TEXT) and number.only(FINITE):
            spelled = w.temporary()
            sides = (spelled, "{1}") if index == 0 else ("{0}", spelled)
            test = f"({spelled} := {w.name(SPELLED_NUMBER)}[{{{index}}}]) == {spelled}"
            otherwise = "False" if symbol == "==" else w.name(slow) + "({0}, {1})"
            return w.choose(test, f" {symbol} ".join(sides), otherwise, a, b)
    return None


def _inline_equal(w: Writer, a: Code, b: Code) -> str | None:
    for word, other in ((a, b), (b, a)):
        if isinstance(word.constant, str) and _is_plain_word(word.constant):
            lowered = word.constant.lower()
            if lowered.isascii() and not any(map(str.isalpha, lowered)):
                return f"({other} == {word})"
            text = other.text if other.only(TEXT) else f"{w.name(to_text)}({other})"
            return f"({text}.lower() == {w.name(lowered)})"
    return _inline_comparison(w, "==", equal, a, b)


def _is_plain_word(text: str) -> bool:
    return math.isnan(spelled_number(text))


@reporter("operator_equals", "OPERAND1", "OPERAND2", inline=_inline_equal)
def equals(a: Value, b: Value) -> bool:
    return equal(a, b)


@reporter("operator_lt", "OPERAND1", "OPERAND2", inline=lambda w, a, b: _inline_comparison(w, "<", less, a, b))
def less_than(a: Value, b: Value) -> bool:
    return less(a, b)


@reporter("operator_gt", "OPERAND1", "OPERAND2", inline=lambda w, a, b: _inline_comparison(w, "<", less, b, a))
def greater_than(a: Value, b: Value) -> bool:
    return less(b, a)


@reporter("operator_and", "OPERAND1", "OPERAND2", inline=_infix("and"))
def both(a: bool, b: bool) -> bool:
    return a and b


@reporter("operator_or", "OPERAND1", "OPERAND2", inline=_infix("or"))
def either(a: bool, b: bool) -> bool:
    return a or b


@reporter("operator_not", "OPERAND", inline=lambda w, a: f"(not {a})")
def negate(condition: bool) -> bool:
    return not condition


NOT = operation(negate, inline=lambda w, a: f"(not {a})")


def _inline_join(w: Writer, a: Code, b: Code) -> str:
    text = w.temporary()
    return f"({text} if len({text} := {a} + {b}) <= longest_text else t.machine.memory.refuse_text(len({text})))"


def join(target: Target, a: str, b: str) -> str:
    if len(a) + len(b) > target.machine.memory.longest_text:
        target.machine.memory.refuse_text(len(a) + len(b))
    return a + b


JOIN = operation(join, inline=_inline_join)
REPORTERS["operator_join"] = applying(JOIN, "STRING1", "STRING2")


def _inline_letter(w: Writer, position: Code, text: Code) -> str:
    test, index, position = position_in(w, "{1}", position)
    return w.choose(test, f"{{1}}[{index}]", "''", position, text)


@reporter("operator_letter_of", "LETTER", "STRING", inline=_inline_letter)
def letter(position: float, text: str) -> str:
    return text[int(position) - 1] if 1 <= position < len(text) + 1 else ""


@reporter("operator_length", "STRING", gives=WHOLE, inline=lambda w, text: f"(len({text}) + 0.0)")
def length(text: str) -> float:
    return float(len(text))


@reporter("operator_contains", "STRING1", "STRING2")
def contains(text: str, part: str) -> bool:
    return part.lower() in text.lower()


def _absolute(number: float) -> float:
    return abs(number)


def _square_root(number: float) -> float:
    return math.sqrt(number) if number >= 0 else nan


def _trigonometric(function: Callable[[float], float], angle: float) -> float:
    turned = math.pi * angle / 180
    if not math.isfinite(turned):
        return nan
    exact = function(turned)
    # Scratch keeps ten decimals. Python's quicker rounding differs only on an exact tie.
    if abs(exact) < 1e15 and (exact * 2048).is_integer():
        return float(fixed_text(exact, 10)) if exact else 0.0
    return round(exact, 10)


def _sine(angle: float) -> float:
    return _trigonometric(math.sin, angle)


def _cosine(angle: float) -> float:
    return _trigonometric(math.cos, angle)


def _tangent(angle: float) -> float:
    angle = arithmetic.remainder(angle, 360)
    return inf if angle in (90, -270) else -inf if angle in (-90, 270) else _trigonometric(math.tan, angle)


def _arcsine(number: float) -> float:
    return arithmetic.degrees(math.asin(number)) if abs(number) <= 1 else nan


def _arccosine(number: float) -> float:
    return arithmetic.degrees(math.acos(number)) if abs(number) <= 1 else nan


def _arctangent(number: float) -> float:
    return arithmetic.degrees(math.atan(number))


def _natural_logarithm(number: float) -> float:
    return math.log(number) if number > 0 else -inf if number == 0 else nan


def _logarithm(number: float) -> float:
    return _natural_logarithm(number) / math.log(10)


def _power_of_e(number: float) -> float:
    try:
        return math.exp(number)
    except OverflowError:
        return inf


def _power_of_ten(number: float) -> float:
    try:
        return math.pow(10, number)
    except OverflowError:
        return inf


def _inline_floor(w: Writer, number: Code) -> str | None:
    if number.only(FINITE):
        return f"({number} // 1.0)"
    return w.choose("{0} - {0} == 0.0", "{0} // 1.0", "{0}", number)


_FUNCTIONS = {
    "abs": operation(_absolute, gives=_same_kinds, inline=lambda w, number: f"abs({number})"),
    "floor": operation(arithmetic.round_down, gives=_rounded_kinds, inline=_inline_floor),
    "ceiling": operation(arithmetic.round_up, gives=_rounded_kinds),
    "sqrt": operation(_square_root),
    "sin": operation(_sine, gives=FINITE | NAN),
    "cos": operation(_cosine, gives=FINITE | NAN),
    "tan": operation(_tangent),
    "asin": operation(_arcsine),
    "acos": operation(_arccosine),
    "atan": operation(_arctangent),
    "ln": operation(_natural_logarithm),
    "log": operation(_logarithm),
    "e ^": operation(_power_of_e),
    "10 ^": operation(_power_of_ten),
}


def _named_function(name: str, number: float) -> float:
    function = _FUNCTIONS.get(name.lower())
    return float(function.function(number)) if function else 0.0


_NAMED_FUNCTION = applying(operation(_named_function), "OPERATOR", "NUM")


@lowers_reporter("operator_mathop")
def _function_of(b: Builder, block: Block) -> ir.Expression:
    function = None if block.inputs.get("OPERATOR") else _FUNCTIONS.get(b.choice(block, "OPERATOR").lower())
    return (applying(function, "NUM") if function else _NAMED_FUNCTION)(b, block)
