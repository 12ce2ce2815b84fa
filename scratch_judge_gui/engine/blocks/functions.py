"""Operators: the block with the menu of functions."""

from __future__ import annotations

import math
from collections.abc import Callable
from math import inf, nan
from typing import TYPE_CHECKING

from ...project import Block
from .. import arithmetic
from ..compiler import ir
from ..compiler.code import Code, Writer
from ..compiler.kinds import FINITE, NAN
from ..compiler.number_kinds import rounded_kinds, same_kinds
from ..compiler.operation import operation
from ..values import fixed_text
from .registry import applying, lowers_reporter

if TYPE_CHECKING:
    from ..compiler.lower import Builder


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
    "abs": operation(_absolute, gives=same_kinds, inline=lambda w, number: f"abs({number})"),
    "floor": operation(arithmetic.round_down, gives=rounded_kinds, inline=_inline_floor),
    "ceiling": operation(arithmetic.round_up, gives=rounded_kinds),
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
