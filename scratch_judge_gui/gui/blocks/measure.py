"""Turns blocks into figures, each just large enough for what is on it."""

from functools import cache

from PySide6.QtGui import QFont, QFontMetricsF

from scratch_judge_gui.gui.blocks.figure import ARM_WIDTH, BlockFigure, Fill, Form, Mouth
from scratch_judge_gui.project import Block, Script, labels
from scratch_judge_gui.project.labels import Category, Kind, Part, Shape

SLOT_HEIGHT = 22
LINE_HEIGHT = 34
FOOT_HEIGHT = 22
ELSE_HEIGHT = 26
EMPTY_MOUTH = 18
ICON_SIZE = 18
MENU_ARROW = 8
SPACE = 6
# Nested reporters stop growing taller here, so that the deepest sum still fits on a laptop's screen.
TALLEST_REPORTER = 76
# An input any nearer to the left edge would lie under the notch.
NOTCH_END = 36

_FORMS = {
    Shape.STACK: Form.STACK,
    Shape.CAP: Form.STACK,
    Shape.HAT: Form.HAT,
    Shape.DEFINE: Form.DEFINE,
    Shape.REPORTER: Form.ROUND,
    Shape.BOOLEAN: Form.POINTED,
}
_LOOPS = {"control_repeat", "control_forever", "control_repeat_until", "control_while", "control_for_each"}
_EXTENSION_ICONS = {"pen": "pen", "music": "note"}


class Measurer:
    def __init__(self, font: QFont) -> None:
        self._text_width = cache(QFontMetricsF(font).horizontalAdvance)

    def stack(self, script: Script) -> list[BlockFigure]:
        # Inner blocks first and without recursion, since scripts nest deeper than Python can.
        made: dict[Block, BlockFigure] = {}
        for block in reversed(list(script.walk())):
            if not labels.is_slot(block):
                made[block] = self._block(block, made)
        return self._stacked(script.blocks, made, 0, 0)

    def _stacked(self, blocks: list[Block], made: dict[Block, BlockFigure], x: float, y: float) -> list[BlockFigure]:
        figures = [made.get(block) or self._slot(block, Category.UNKNOWN) for block in blocks]
        for figure in figures:
            figure.x, figure.y = x, y
            y += figure.height
        return figures

    def _block(self, block: Block, made: dict[Block, BlockFigure]) -> BlockFigure:
        label = labels.label_of(block)
        figure = BlockFigure(_FORMS[label.shape], label.category, block=block, is_cap=label.shape is Shape.CAP)
        line: list[BlockFigure] = []
        if label.category is Category.EXTENSION and (icon := _EXTENSION_ICONS.get(block.opcode.partition("_")[0])):
            line.append(self._part(Part(Kind.ICON, icon), block, label.category, made))
        for part in labels.parts_of(block):
            if part.kind is Kind.MOUTH:
                _add_line(figure, line)
                self._add_mouth(figure, block.inputs.get(part.text, []), made)
                line = []
            else:
                line.append(self._part(part, block, label.category, made))
        _add_line(figure, line)
        if block.opcode in _LOOPS:
            x, y = figure.width - ICON_SIZE - SPACE, figure.height - (FOOT_HEIGHT + ICON_SIZE) / 2
            figure.parts += (BlockFigure(Form.ICON, label.category, ICON_SIZE, ICON_SIZE, "loop", x=x, y=y),)
        if block.opcode == "procedures_prototype":
            figure.fill = Fill.MENU
        return figure

    def _add_mouth(self, figure: BlockFigure, blocks: list[Block], made: dict[Block, BlockFigure]) -> None:
        top = figure.height
        stack = self._stacked(blocks, made, ARM_WIDTH, top)
        figure.height += sum(inner.height for inner in stack) or EMPTY_MOUTH
        figure.width = max(figure.width, 112)
        figure.body += tuple(stack)
        figure.mouths += (Mouth(top, figure.height, closed=bool(stack) and stack[-1].is_cap),)

    def _part(self, part: Part, block: Block, category: Category, made: dict[Block, BlockFigure]) -> BlockFigure:
        match part.kind:
            case Kind.WORDS:
                return self._words(part.text, category)
            case Kind.ICON:
                return BlockFigure(Form.ICON, category, ICON_SIZE, ICON_SIZE, part.text)
            case Kind.FIELD:
                return self._holding(part.text, Form.SQUARE, category, Fill.MENU, is_menu=True)
            case Kind.VALUE_PARAMETER:
                return self._holding(part.text, Form.ROUND, category, Fill.BLOCK)
            case Kind.CONDITION_PARAMETER:
                return self._holding(part.text, Form.POINTED, category, Fill.BLOCK)
        held = block.inputs.get(part.text)
        if not held:
            if part.kind is Kind.CONDITION:
                return BlockFigure(Form.POINTED, category, 36, SLOT_HEIGHT, fill=Fill.HOLE)
            return self._holding("", Form.ROUND, category, Fill.TYPED)
        figure = made.get(held[0]) or self._slot(held[0], category)
        if figure.category is Category.UNKNOWN and not figure.mouths:
            figure.form = Form.POINTED if part.kind is Kind.CONDITION else Form.ROUND
        # Only an edited file has a C-block in a slot. Its body has no lines of its own there.
        figure.parts, figure.body = figure.parts + figure.body, ()
        return figure

    def _slot(self, block: Block, category: Category) -> BlockFigure:
        words = labels.slot_words(block)
        if block.opcode == "colour_picker":
            figure = BlockFigure(Form.ROUND, category, 30, SLOT_HEIGHT, words, Fill.SWATCH)
        elif labels.is_typed(block):
            figure = self._holding(words, Form.ROUND, category, Fill.TYPED)
        else:
            figure = self._holding(words, Form.ROUND, category, Fill.MENU, is_menu=True)
        figure.block = block
        return figure

    def _words(self, text: str, category: Category) -> BlockFigure:
        return BlockFigure(Form.WORDS, category, max(1, self._text_width(text)), 16, text)

    def _holding(self, text: str, form: Form, category: Category, fill: Fill, *, is_menu: bool = False) -> BlockFigure:
        words = self._words(text, category)
        arrow_room = MENU_ARROW + SPACE if is_menu else 0
        width = max(28, round(words.width + arrow_room + (26 if form is Form.POINTED else 16)))
        words.x, words.y = (width - arrow_room - words.width) / 2, (SLOT_HEIGHT - words.height) / 2
        figure = BlockFigure(form, category, width, SLOT_HEIGHT, fill=fill, parts=(words,))
        if is_menu:
            x, y = words.x + words.width + SPACE, (SLOT_HEIGHT - MENU_ARROW) / 2
            figure.parts += (BlockFigure(Form.ICON, category, MENU_ARROW, MENU_ARROW, "menu", x=x, y=y),)
        return figure


def _add_line(figure: BlockFigure, line: list[BlockFigure]) -> None:
    """Lays `line` out below what the figure has so far."""
    height = _line_height(figure, line)
    x = _inset(figure.form, line[0], height) if line else 0
    for part in line:
        if figure.form is Form.STACK and part.form not in (Form.WORDS, Form.ICON):
            x = max(x, NOTCH_END)
        part.x, part.y = x, figure.height + (height - part.height) / 2
        x += part.width + SPACE
    right = x - SPACE + _inset(figure.form, line[-1], height) if line else 0
    narrowest = {Form.STACK: 48, Form.HAT: 84, Form.DEFINE: 84}.get(figure.form, 30)
    figure.width = max(figure.width, round(right), narrowest)
    if figure.form in (Form.ROUND, Form.POINTED):
        for part in line:
            part.x += (figure.width - right) / 2
    figure.head_height = figure.head_height or height
    figure.height += height
    figure.parts += tuple(line)


def _line_height(figure: BlockFigure, line: list[BlockFigure]) -> float:
    tallest = max((part.height for part in line), default=0)
    if figure.form in (Form.ROUND, Form.POINTED):
        return tallest if tallest >= TALLEST_REPORTER else max(26, tallest + 6)
    if figure.mouths:
        return max(ELSE_HEIGHT, tallest + 8) if line else FOOT_HEIGHT
    return max(LINE_HEIGHT, tallest + (20 if figure.form is Form.DEFINE else 8))


def _inset(form: Form, end: BlockFigure, height: float) -> float:
    """The room between a block's edge and the part at that end of it. Like shapes fit closely into each other."""
    if form not in (Form.ROUND, Form.POINTED):
        return 8
    if end.form is form:
        return 4 + (height - end.height) * (0.5 if form is Form.POINTED else 0.1)
    if form is Form.POINTED:
        return height / 2 - (3 if end.form is Form.ROUND else 0)
    return max(10, height / 4)
