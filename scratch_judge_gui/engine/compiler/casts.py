"""The casts, as operations that vanish where inference shows them to be idle."""

from ..values import SPELLED_NUMBER, to_boolean, to_number, to_text
from .code import Code, Writer
from .ir import Apply, Constant, Expression
from .kinds import BOOLEAN, FINITE, FLOAT, INFINITE, NUMBER, TEXT, Kinds
from .operation import Acts, Operation, Takes


def _number_kinds(operand: Expression) -> Kinds:
    return NUMBER if operand.kinds & (INFINITE | TEXT) else FINITE


def _inline_number(w: Writer, operand: Code) -> str:
    if operand.only(NUMBER):
        return operand.text
    if operand.only(FLOAT):
        return w.choose("{0} == {0}", "{0}", "0.0", operand)
    number = w.temporary()
    if operand.only(TEXT | BOOLEAN):
        spelled = f"{w.name(SPELLED_NUMBER)}[{operand}]"
    else:
        spelled = w.choose("{0}.__class__ is float", "{0}", f"{w.name(SPELLED_NUMBER)}[{{0}}]", operand)
    return f"({number} if ({number} := {spelled}) == {number} else 0.0)"


def _inline_text(w: Writer, operand: Code) -> str | None:
    if operand.only(TEXT):
        return operand.text
    if operand.kinds & TEXT:
        return w.choose("{0}.__class__ is str", "{0}", f"{w.name(to_text)}({{0}})", operand)
    return None


def _inline_boolean(w: Writer, operand: Code) -> str | None:
    return operand.text if operand.only(BOOLEAN) else None


_CASTS = {
    Takes.NUMBER: Operation(to_number, Acts.REPORTS, False, (Takes.VALUE,), _number_kinds, _inline_number),
    Takes.TEXT: Operation(to_text, Acts.REPORTS, False, (Takes.VALUE,), TEXT, _inline_text),
    Takes.BOOLEAN: Operation(to_boolean, Acts.REPORTS, False, (Takes.VALUE,), BOOLEAN, _inline_boolean),
}


def cast(operand: Expression, wanted: Takes) -> Expression:
    conversion = _CASTS.get(wanted)
    if conversion is None:
        return operand
    if isinstance(operand, Constant):
        return Constant(conversion.function(operand.value))
    return Apply(conversion, [operand])
