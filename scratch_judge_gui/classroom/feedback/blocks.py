"""Blocks as nested pieces, which a page draws with CSS."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from scratch_judge_gui.messages import tr
from scratch_judge_gui.project import Block, Sprite
from scratch_judge_gui.project.labels import ICON_WORDS, Kind, is_slot, is_typed, label_of, parts_of, slot_words

_MOST_BLOCKS = 60
_LONGEST_TEXT = 60
_DEEPEST = 8


@dataclass(frozen=True, slots=True)
class Piece:
    """`style` has the CSS classes. Words have none. The block that `is_lit` is the one that the page speaks of."""

    style: str = ""
    text: str = ""
    pieces: tuple["Piece", ...] = ()
    is_lit: bool = False


_MORE = Piece(text="…")


def draw_in_place(sprite: Sprite, block_id: str, most_rows: int, *, lit: bool = True) -> Piece | None:
    """A block with as much of its script around it as fits. None if the sprite has no such block."""
    for script in sprite.scripts:
        if any(block.id == block_id for block in script.walk()):
            stacks = list(_narrowing(script.blocks, block_id))
            fitting = next((stack for stack in stacks if _rows(stack) <= most_rows), stacks[-1])
            return _draw(fitting, block_id if lit else None)
    return None


def _narrowing(stack: list[Block], block_id: str) -> Iterator[list[Block]]:
    """Ever smaller parts of a stack, down to the one row that has the block."""
    while stack:
        at = next(at for at, block in enumerate(stack) if _holds([block], block_id))
        yield from (stack, stack[max(0, at - 2) : at + 1], [stack[at]])
        stack = next((inner for inner in _mouths(stack[at]) if _holds(inner, block_id)), [])


def _holds(stack: list[Block], block_id: str | None) -> bool:
    waiting = list(stack)
    while waiting:
        if (block := waiting.pop()).id == block_id:
            return True
        waiting += [inner for held in block.inputs.values() for inner in held]
    return False


def _mouths(block: Block) -> list[list[Block]]:
    return [block.inputs.get(name, []) for kind, name in parts_of(block) if kind is Kind.MOUTH]


def _rows(stack: list[Block]) -> int:
    rows, waiting = 0, list(stack)
    while waiting:
        mouths = _mouths(waiting.pop())
        rows += 1 + len(mouths)
        waiting += [block for mouth in mouths for block in mouth]
    return rows


def _draw(stack: list[Block], lit_id: str | None) -> Piece:
    """With what is in the blocks' inputs and mouths, as far as a page has room."""
    left = _MOST_BLOCKS

    def whole(block: Block, depth: int) -> Piece:
        nonlocal left
        if is_slot(block):
            return Piece("typed" if is_typed(block) else "menu", _short(slot_words(block)))
        if left <= 0 or depth > _DEEPEST:
            return _MORE
        left -= 1
        rows: list[Piece] = []
        row: list[Piece] = []
        for kind, text in parts_of(block):
            if kind is Kind.MOUTH:
                rows += [Piece("row", pieces=tuple(row)), column("mouth", block.inputs.get(text, []), depth + 1)]
                row = []
            elif kind in (Kind.VALUE, Kind.CONDITION):
                held = block.inputs.get(text)
                row.append(whole(held[0], depth + 1) if held else Piece("typed" if kind is Kind.VALUE else "hole"))
            elif kind is Kind.ICON:
                row.append(Piece(text=tr(ICON_WORDS[text])))
            else:
                row.append(Piece({Kind.WORDS: "", Kind.FIELD: "menu"}.get(kind, "typed"), _short(text)))
        label = label_of(block)
        style = f"block {label.category.name} {label.shape.name}{' has-mouth' if rows else ''}".lower()
        return Piece(style, pieces=(*rows, Piece("row", pieces=tuple(row))))

    def column(style: str, stack: list[Block], depth: int) -> Piece:
        pieces = []
        for block in stack:
            piece = whole(block, depth)
            is_lit = _holds([block], lit_id) and not any(_holds(inner, lit_id) for inner in _mouths(block))
            pieces.append(replace(piece, is_lit=True) if is_lit else piece)
            if piece is _MORE:
                break
        return Piece(style, pieces=tuple(pieces))

    return column("column", stack, 0)


def _short(text: str) -> str:
    return text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT)
