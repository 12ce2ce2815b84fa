"""Operators: the three comparisons."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

from scratch_judge_gui.engine.blocks.registry import REPORTERS, applying, reporter
from scratch_judge_gui.engine.cast_tables import COMPARISON_KEY, comparison_key
from scratch_judge_gui.engine.compiler.code import Code, Writer
from scratch_judge_gui.engine.compiler.kinds import (
    BLANK,
    FILLED_TEXT,
    FINITE,
    FLOAT,
    LETTER,
    NAN,
    NUMBER,
    TEXT,
    WHOLE,
    only,
)
from scratch_judge_gui.engine.compiler.operation import operation
from scratch_judge_gui.engine.values import WORDS_OF_OTHER_TYPES, equal, less, spelled_number
from scratch_judge_gui.project import Value

_Comparison = Callable[[Value, Value], bool]


def _compared(w: Writer, operand: Code) -> Code:
    """A typed number as a number. Only good for the fast path: as text, "1.0" and "1" differ."""
    if isinstance(operand.constant, str) and math.isfinite(number := spelled_number(operand.constant)):
        return w.constant(number)
    return operand


def _as_int(operand: Code) -> str | None:
    if isinstance(operand.constant, float) and operand.only(WHOLE):
        return str(int(operand.constant))
    return operand.length_of and f"len({operand.length_of})"


def _key(w: Writer, operand: Code) -> str:
    """The operand's `comparison_key`."""
    if operand.constant is not None:
        return w.constant(comparison_key(operand.constant)).text
    if operand.only(NUMBER):
        return operand.text
    table = w.name(COMPARISON_KEY)
    if not operand.kinds & NUMBER:
        return f"{table}[{operand}]"
    tests = [w.is_float(operand, "{0}"), "{0} == {0}" if operand.kinds & NAN else None]
    return w.choose(" and ".join(filter(None, tests)), "{0}", table + "[{0}]", operand)


def _by_keys(w: Writer, symbol: str, slow: str, a: Code, b: Code) -> tuple[str, str, str]:
    """Templates for `Writer.choose`: whether the keys are of one type, their comparison, and the slow way."""
    keys = [_key(w, replace(code, text=f"{{{index}}}", simple=True)) for index, code in enumerate((a, b))]
    first, second = w.temporary(), w.temporary()
    return f"({first} := {keys[0]}).__class__ is ({second} := {keys[1]}).__class__", f"{first} {symbol} {second}", slow


def _inline_comparison(w: Writer, symbol: str, function: _Comparison, a: Code, b: Code) -> str:
    """Python's own operator is right for two floats, unless NaN is involved: Scratch compares that as text."""
    if _as_int(a) and _as_int(b):
        return f"({_as_int(a)} {symbol} {_as_int(b)})"
    slow = w.name(function) + "({0}, {1})"
    fast = [_compared(w, a), _compared(w, b)]
    if not all(operand.kinds & NUMBER for operand in fast):
        return w.choose(*_by_keys(w, symbol, slow, a, b), a, b)
    sides = [code.text if code.constant is not None else f"{{{index}}}" for index, code in enumerate(fast)]
    tests = [test for side, code in zip(sides, fast, strict=True) if (test := w.is_float(code, side))]
    if symbol == "==" and all(code.only(FLOAT | BLANK) for code in fast):
        tests = []  # in both languages, the empty text equals only itself
    # Both languages agree that NaN equals no number. As text it is also less than none.
    if fast[1].kinds & NAN and (symbol == "<" or fast[0].kinds & NAN):
        tests.append(f"{sides[1]} == {sides[1]}")
    if not tests:
        return f"({fast[0]} {symbol} {fast[1]})"
    if (fast[0].kinds | fast[1].kinds) & FILLED_TEXT:
        test, alike, unlike = _by_keys(w, symbol, slow, a, b)
        slow = f"({alike} if {test} else {unlike})"
    return w.choose(" and ".join(tests), f"{sides[0]} {symbol} {sides[1]}", slow, a, b)


def _inline_equal(w: Writer, a: Code, b: Code) -> str:
    for word, other in ((a, b), (b, a)):
        if isinstance(word.constant, str) and math.isnan(spelled_number(word.constant)):
            return _inline_is_word(w, other, word.constant.lower())
    # Keys of unlike types can be equal only as "Infinity" or "true" is to its like, which these kinds rule out.
    kinds = [_compared(w, a).kinds, _compared(w, b).kinds]
    if (kinds[0] | kinds[1]) & FILLED_TEXT and any(only(each, FINITE | LETTER | BLANK) for each in kinds):
        return f"({_key(w, a)} == {_key(w, b)})"
    return _inline_comparison(w, "==", equal, a, b)


def _inline_is_word(w: Writer, operand: Code, word: str) -> str:
    if word.isascii() and not any(map(str.isalpha, word)):
        return f"({operand} == {w.name(word)})"
    if operand.only(TEXT):
        return f"({operand}.lower() == {w.name(word)})"
    otherwise = f"{w.name(equal)}({{0}}, {w.name(word)})" if word in WORDS_OF_OTHER_TYPES else "False"
    return w.choose("{0}.__class__ is str", f"{{0}}.lower() == {w.name(word)}", otherwise, operand)


def equals(a: Value, b: Value) -> bool:
    return equal(a, b)


EQUALS = operation(equals, inline=_inline_equal, native="equal")
REPORTERS["operator_equals"] = applying(EQUALS, "OPERAND1", "OPERAND2")


@reporter(
    "operator_lt", "OPERAND1", "OPERAND2", inline=lambda w, a, b: _inline_comparison(w, "<", less, a, b), native="less"
)
def less_than(a: Value, b: Value) -> bool:
    return less(a, b)


@reporter(
    "operator_gt", "OPERAND1", "OPERAND2", inline=lambda w, a, b: _inline_comparison(w, "<", less, b, a), native="more"
)
def greater_than(a: Value, b: Value) -> bool:
    return less(b, a)
