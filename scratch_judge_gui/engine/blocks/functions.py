"""Operators: the block with the menu of functions."""

from __future__ import annotations

import math
from collections.abc import Callable
from math import inf, nan
from typing import TYPE_CHECKING

from scratch_judge_gui.engine import arithmetic
from scratch_judge_gui.engine.blocks.registry import applying, lowers_reporter
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.code import Code, Writer
from scratch_judge_gui.engine.compiler.kinds import FINITE, NAN
from scratch_judge_gui.engine.compiler.number_kinds import rounded_kinds, same_kinds
from scratch_judge_gui.engine.compiler.operation import operation
from scratch_judge_gui.engine.values import fixed_text
from scratch_judge_gui.project import Block

if TYPE_CHECKING:
    from scratch_judge_gui.engine.compiler.lower import Builder

# Adding a float of this size rounds to a whole number.
_NO_FRACTIONS = 1.5 * 2.0**52


def _absolute(number: float) -> float:
    return abs(number)


def _square_root(number: float) -> float:
    return math.sqrt(number) if number >= 0.0 else nan


def _in_degrees(function: Callable[[float], float]) -> Callable[[float], float]:
    def of_angle(angle: float) -> float:
        turned = math.pi * angle / 180.0
        if turned - turned != 0.0:  # not finite
            return nan
        exact = function(turned)
        # Scratch keeps ten decimals. Scaling gives the same, unless its error could cross a tie.
        scaled = exact * 1e10
        nearest = scaled + _NO_FRACTIONS - _NO_FRACTIONS
        error = scaled - nearest
        if nearest != 0.0 and exact * exact < 1e4 and error * error < 0.249:
            return nearest / 1e10
        # Python's rounding differs only on an exact tie.
        if abs(exact) < 1e15 and (exact * 2048).is_integer():
            return float(fixed_text(exact, 10)) if exact else 0.0
        return round(exact, 10)

    return of_angle


_finite_tangent = _in_degrees(math.tan)


def _tangent(angle: float) -> float:
    angle = arithmetic.remainder(angle, 360)
    return inf if angle in (90, -270) else -inf if angle in (-90, 270) else _finite_tangent(angle)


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


def _inline_square_root(w: Writer, number: Code) -> str:
    return w.choose("{0} >= 0.0", w.name(math.sqrt) + "({0})", w.constant(nan).text, number)


FUNCTIONS = {
    "abs": operation(_absolute, gives=same_kinds, inline=lambda w, number: f"abs({number})", native="absolute"),
    "floor": operation(arithmetic.round_down, gives=rounded_kinds, inline=_inline_floor, native="round_down"),
    "ceiling": operation(arithmetic.round_up, gives=rounded_kinds, native="round_up"),
    "sqrt": operation(_square_root, inline=_inline_square_root, native="square_root"),
    "sin": operation(_in_degrees(math.sin), gives=FINITE | NAN, native="sine"),
    "cos": operation(_in_degrees(math.cos), gives=FINITE | NAN, native="cosine"),
    "tan": operation(_tangent),
    "asin": operation(_arcsine),
    "acos": operation(_arccosine),
    "atan": operation(_arctangent),
    "ln": operation(_natural_logarithm),
    "log": operation(_logarithm),
    "e ^": operation(_power_of_e),
    "10 ^": operation(_power_of_ten, native="power_of_ten"),
}


def _named_function(name: str, number: float) -> float:
    function = FUNCTIONS.get(name.lower())
    return float(function.function(number)) if function else 0.0


_NAMED_FUNCTION = applying(operation(_named_function), "OPERATOR", "NUM")


@lowers_reporter("operator_mathop")
def _function_of(b: Builder, block: Block) -> ir.Expression:
    function = None if block.inputs.get("OPERATOR") else FUNCTIONS.get(b.choice(block, "OPERATOR").lower())
    return (applying(function, "NUM") if function else _NAMED_FUNCTION)(b, block)
