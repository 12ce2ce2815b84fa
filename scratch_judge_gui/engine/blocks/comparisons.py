"""Operators: the three comparisons."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...project import Value
from ..cast_tables import COMPARISON_KEY
from ..compiler.code import Code, Writer
from ..compiler.kinds import BLANK, FINITE, FLOAT, NAN, NUMBER, TEXT
from ..values import SPELLED_NUMBER, equal, less, spelled_number, to_text
from .registry import reporter

if TYPE_CHECKING:
    pass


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
    if (a.is_letter or b.is_letter) and a.only(TEXT) and b.only(TEXT):
        return f"({w.name(COMPARISON_KEY)}[{a}] == {w.name(COMPARISON_KEY)}[{b}])"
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
