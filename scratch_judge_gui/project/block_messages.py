"""A block as one line inside a message. It is stored as data, so it can be read in any language later."""

from gettext import NullTranslations
from string import Formatter

from scratch_judge_gui.messages import BLOCK_LABEL, ENGLISH, Message, joined, speaking
from scratch_judge_gui.project import labels
from scratch_judge_gui.project.labels import MAX_LINE, Kind, Shape
from scratch_judge_gui.project.model import Block

_DEEPEST = 6
_BRACKETS = {Kind.FIELD: "[]", Kind.VALUE_PARAMETER: "()", Kind.CONDITION_PARAMETER: "<>"}


class _Later(NullTranslations):
    """Gives a menu's fixed words as a message, which tells them from a pupil's own text."""

    def gettext(self, message: str) -> str:
        return Message("block.choice", message)


def block_message(block: Block, limit: int = MAX_LINE) -> str:
    """In English it is `labels.describe`, except that a long line loses its innermost blocks and keeps its end."""
    with speaking(ENGLISH):
        for depth in range(_DEEPEST, 0, -1):
            if len(line := _line(block, depth, nested=False)) <= limit:
                break
    return line


def _line(block: Block, depth: int, *, nested: bool) -> str:
    if labels.is_slot(block):
        shown = labels.describe(block)
        return _within(shown[0] + shown[-1], _field(block, next(iter(block.fields))))
    if depth <= 0 and block.inputs:
        line = "…"
    elif block.opcode in labels.LABELS and not block.signature:
        line = _labelled(block, depth)
    else:
        line = _in_own_words(block, depth)
    shape = labels.label_of(block).shape
    if shape is Shape.BOOLEAN:
        return _within("<>", line)
    is_round = shape is Shape.REPORTER or (nested and block.opcode != "procedures_prototype")
    return _within("()", line) if is_round else line


def _labelled(block: Block, depth: int) -> Message:
    template = labels.LABELS[block.opcode].template
    values: dict[str, str] = {}
    for before, name, _, _ in Formatter().parse(template):
        if name is None:
            continue
        if before.endswith("["):
            is_a_name = template == f"[{{{name}}}]" and not block.shadow
            values[name] = _field(block, name) if is_a_name else _within("[]", _field(block, name))
        elif before.endswith("@"):
            values[name] = Message("block.icon", labels.ICON_WORDS[name])
        elif before.endswith(("(", "<")):
            values[name] = _input(block, name, depth, "()" if before.endswith("(") else "<>")
        else:
            values[name] = ""
    return Message(BLOCK_LABEL, template, **values)


def _in_own_words(block: Block, depth: int) -> Message:
    """A custom block, or one that Scratch does not have."""
    pieces = []
    for kind, text in labels.parts_of(block):
        if kind in (Kind.VALUE, Kind.CONDITION):
            pieces.append(_input(block, text, depth, "()" if kind is Kind.VALUE else "<>"))
        elif kind is not Kind.MOUTH:
            pieces.append(_within(_BRACKETS[kind], text) if kind in _BRACKETS else text)
    return joined(pieces)


def _input(block: Block, name: str, depth: int, empty: str) -> str:
    held = block.inputs.get(name)
    return _line(held[0], depth - 1, nested=True) if held else empty


def _field(block: Block, name: str) -> str:
    with speaking(_Later()):
        return labels.field_words(block, name)


def _within(brackets: str, words: str) -> str:
    return joined((brackets[0], words, brackets[1]), "") if isinstance(words, Message) else words.join(brackets)
