"""What arithmetic may give, from what its operands may be."""

from math import inf, nan

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.kinds import FLOAT, FRACTION, INFINITE, LARGE, NAN, NUMBER, WHOLE, Kinds, grown
from scratch_judge_gui.engine.values import to_number


def _constant_size(operand: ir.Expression) -> float:
    """NaN, which passes no comparison, unless the operand is a constant."""
    return abs(to_number(operand.value)) if isinstance(operand, ir.Constant) else nan


def _combined(a: ir.Expression, b: ir.Expression) -> Kinds:
    return (a.kinds | b.kinds) & NUMBER | WHOLE


def sum_kinds(a: ir.Expression, b: ir.Expression) -> Kinds:
    if _constant_size(a) < 1e6 or _constant_size(b) < 1e6:  # no run is long enough for counting to make it large
        return _combined(a, b)
    return _combined(a, b) | grown(a.kinds | b.kinds) | (NAN if a.kinds & b.kinds & INFINITE else 0)


def product_kinds(a: ir.Expression, b: ir.Expression) -> Kinds:
    scaled = 0 < _constant_size(a) < inf or 0 < _constant_size(b) < inf
    return _combined(a, b) | grown(a.kinds | b.kinds) | (NAN if (a.kinds | b.kinds) & INFINITE and not scaled else 0)


def quotient_kinds(a: ir.Expression, b: ir.Expression) -> Kinds:
    divisor = _constant_size(b)
    return a.kinds | WHOLE | FRACTION if 1 <= divisor < inf else NUMBER if 0 < divisor < inf else FLOAT


def modulo_kinds(a: ir.Expression, b: ir.Expression) -> Kinds:
    size = LARGE if b.kinds & INFINITE else b.kinds & LARGE
    defined = _constant_size(b) > 0 and not a.kinds & INFINITE
    return WHOLE | (a.kinds | b.kinds) & FRACTION | size | (0 if defined else NAN)


def same_kinds(operand: ir.Expression) -> Kinds:
    return operand.kinds


def rounded_kinds(operand: ir.Expression) -> Kinds:
    return WHOLE | operand.kinds & (LARGE | INFINITE)
