"""What a check expects, in whichever box suits it."""

from collections.abc import Mapping
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QWidget

from scratch_judge_gui.gui.editors.common.fields import Choice, NamesField, NumberField, TextField, side_by_side
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.messages import tr
from scratch_judge_gui.testing.nocode.model import Expected, ValueKind


class ValueField(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        name = tr("Expected value")
        self._kind = ValueKind.NUMBER
        self.number = NumberField(name)
        self.text = TextField(name, tr("a number or some words"))
        self.low, self.high = NumberField(tr("Lowest")), NumberField(tr("Highest"), 10)
        self.names = NamesField(name)
        self.items = QPlainTextEdit(tabChangesFocus=True, placeholderText=tr("one item on each line"))
        self.items.setFixedHeight(self.fontMetrics().height() * 4)
        self.word: Choice[str] = Choice(name)
        self.items.setAccessibleName(name)
        self._boxes: dict[ValueKind, QWidget] = {
            ValueKind.NUMBER: side_by_side(self.number),
            ValueKind.TEXT: self.text,
            ValueKind.RANGE: side_by_side(self.low, PlainLabel(tr("and")), self.high),
            ValueKind.NAMES: self.names,
            ValueKind.ITEMS: self.items,
            ValueKind.CHOICE: side_by_side(self.word),
        }
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for box in self._boxes.values():
            row.addWidget(box)
        numbers = (field.valueChanged for field in (self.number, self.low, self.high))
        texts = self.text.textChanged, self.items.textChanged
        for signal in (*numbers, *texts, self.names.changed, self.word.currentIndexChanged):
            signal.connect(self.changed)

    def ask_for(self, kind: ValueKind, options: Mapping[str, str]) -> None:
        self._kind = kind
        if kind is ValueKind.CHOICE:
            self.word.offer(options)
        elif kind is ValueKind.NAMES:
            self.names.first.offer(options)
        for each, box in self._boxes.items():
            box.setVisible(each is kind)

    @property
    def value(self) -> Expected:
        match self._kind:
            case ValueKind.NUMBER:
                return self.number.value()
            case ValueKind.TEXT:
                return _number_or_text(self.text.text())
            case ValueKind.RANGE:
                return min(ends := (self.low.value(), self.high.value())), max(ends)
            case ValueKind.NAMES:
                return self.names.names
            case ValueKind.ITEMS:
                return tuple(self.items.toPlainText().splitlines())
            case ValueKind.CHOICE:
                return self.word.chosen

    def show_value(self, value: Expected) -> None:
        match self._kind, value:
            case ValueKind.NUMBER, float(number):
                self.number.setValue(number)
            case ValueKind.TEXT, float(number):
                self.text.setText(_as_typed(number))
            case ValueKind.TEXT, _:
                self.text.setText(str(value))
            case ValueKind.RANGE, (low, high):
                self.low.setValue(float(low))
                self.high.setValue(float(high))
            case ValueKind.NAMES, tuple(names):
                self.names.show_names(tuple(map(str, names)))
            case ValueKind.ITEMS, tuple(items):
                self.items.setPlainText("\n".join(map(str, items)))
            case _:
                self.word.choose(str(value))


def _as_typed(number: float) -> str:
    return repr(number).removesuffix(".0")


def _number_or_text(text: str) -> float | str:
    """Only what loses nothing by it becomes a number: not 007, nor "inf"."""
    with suppress(ValueError):
        if _as_typed(number := float(text)) == text and not any(map(str.isalpha, text)):
            return number
    return text
