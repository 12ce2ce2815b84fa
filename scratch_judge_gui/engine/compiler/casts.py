"""The casts, as operations that vanish where inference shows them to be idle."""

from scratch_judge_gui.engine.cast_tables import CAST_NUMBER, NUMBER_TEXT
from scratch_judge_gui.engine.compiler.code import Code, Writer
from scratch_judge_gui.engine.compiler.ir import Apply, Constant, Expression
from scratch_judge_gui.engine.compiler.kinds import BLANK, BOOLEAN, FLOAT, LONG_TEXT, NAN, NUMBER, TEXT, WHOLE, Kinds
from scratch_judge_gui.engine.compiler.operation import Acts, Operation, Takes
from scratch_judge_gui.engine.values import to_boolean, to_number, to_text


def _number_kinds(operand: Expression) -> Kinds:
    if operand.kinds & LONG_TEXT:
        return NUMBER
    return operand.kinds & NUMBER | (WHOLE if operand.kinds & ~NUMBER else 0)


def inline_number(w: Writer, operand: Code) -> str | Code:
    if operand.only(NUMBER):
        return operand
    if operand.as_number:
        return operand.as_number
    if operand.only(TEXT | BOOLEAN):
        return f"{w.name(CAST_NUMBER)}[{operand}]"
    tests = [w.is_float(operand, "{0}"), "{0} == {0}" if operand.kinds & NAN else None]
    slow = "0.0" if operand.only(FLOAT | BLANK) else f"{w.name(CAST_NUMBER)}[{{0}}]"
    return w.choose(" and ".join(filter(None, tests)), "{0}", slow, operand)


def _inline_text(w: Writer, operand: Code) -> str | Code | None:
    if operand.only(TEXT):
        return operand
    # As a key, true would find the text of 1.
    convert = f"{w.name(to_text)}({{0}})" if operand.kinds & BOOLEAN else f"{w.name(NUMBER_TEXT)}[{{0}}]"
    if operand.kinds & TEXT:
        return w.choose("{0}.__class__ is str", "{0}", convert, operand)
    return convert.format(operand)


def _inline_boolean(w: Writer, operand: Code) -> Code | None:
    return operand if operand.only(BOOLEAN) else None


_CASTS = {
    Takes.NUMBER: Operation(
        to_number, Acts.REPORTS, False, (Takes.VALUE,), _number_kinds, inline_number, native="to_number"
    ),
    Takes.TEXT: Operation(to_text, Acts.REPORTS, False, (Takes.VALUE,), TEXT, _inline_text, native="to_text"),
    Takes.BOOLEAN: Operation(
        to_boolean, Acts.REPORTS, False, (Takes.VALUE,), BOOLEAN, _inline_boolean, native="to_boolean"
    ),
}


def uncast(node: Expression) -> Expression:
    return node.arguments[0] if isinstance(node, Apply) and node.operation in _CASTS.values() else node


def cast(operand: Expression, wanted: Takes) -> Expression:
    conversion = _CASTS.get(wanted)
    if conversion is None:
        return operand
    if isinstance(operand, Constant):
        return Constant(conversion.function(operand.value))
    return Apply(conversion, [operand])
