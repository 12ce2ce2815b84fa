"""A block as nested pieces, which the page draws with CSS."""

from dataclasses import dataclass

from scratch_judge_gui.messages import tr
from scratch_judge_gui.project import Block
from scratch_judge_gui.project.labels import ICON_WORDS, Kind, is_slot, is_typed, label_of, parts_of, slot_words

_MOST_BLOCKS = 40
_DEEPEST = 8


@dataclass(frozen=True, slots=True)
class Piece:
    """`style` has the CSS classes. Words have none."""

    style: str = ""
    text: str = ""
    pieces: tuple["Piece", ...] = ()


_MORE = Piece(text="…")


def draw(block: Block) -> Piece:
    """With what is in its inputs and its mouths, as far as a page has room."""
    left = _MOST_BLOCKS

    def whole(block: Block, depth: int) -> Piece:
        nonlocal left
        if is_slot(block):
            return Piece("typed" if is_typed(block) else "menu", slot_words(block))
        if left <= 0 or depth > _DEEPEST:
            return _MORE
        left -= 1
        rows: list[Piece] = []
        row: list[Piece] = []
        for kind, text in parts_of(block):
            if kind is Kind.MOUTH:
                rows += [Piece("row", pieces=tuple(row)), mouth(block.inputs.get(text, []), depth + 1)]
                row = []
            elif kind in (Kind.VALUE, Kind.CONDITION):
                held = block.inputs.get(text)
                row.append(whole(held[0], depth + 1) if held else Piece("typed" if kind is Kind.VALUE else "hole"))
            elif kind is Kind.ICON:
                row.append(Piece(text=tr(ICON_WORDS[text])))
            else:
                row.append(Piece({Kind.WORDS: "", Kind.FIELD: "menu"}.get(kind, "typed"), text))
        label = label_of(block)
        style = f"block {label.category.name} {label.shape.name}{' has-mouth' if rows else ''}".lower()
        return Piece(style, pieces=(*rows, Piece("row", pieces=tuple(row))))

    def mouth(stack: list[Block], depth: int) -> Piece:
        pieces = []
        for block in stack:
            pieces.append(whole(block, depth))
            if pieces[-1] is _MORE:
                break
        return Piece("mouth", pieces=tuple(pieces))

    return whole(block, 0)
