"""The form in which a teacher describes the input, part by part."""

import re
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QPushButton, QScrollArea, QWidget

from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.gui.editors.common.fields import Choice, split_at_commas
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, TextField, decimal_text, label_for
from scratch_judge_gui.messages import JudgeError, Message, tr
from scratch_judge_gui.problem.settings.input_parts import read_parts
from scratch_judge_gui.problem.settings.model import InputPart

NEW_PART = InputPart(whole=(1, 100))
_NUMBER = re.compile(r"-?[0-9]{1,20}(?:[.,][0-9]+)?")
_THOUSANDS = re.compile(r"-?[0-9]{1,3}(?:[ ,.][0-9]{3})+")
_RANGE = re.compile(r"([0-9]{1,9}) ?[-–] ?([0-9]{1,9})")


class PartFields(QFrame):
    """One part of the input. It shows only the fields that its kind has."""

    changed = Signal()

    def __init__(self, part: InputPart) -> None:
        super().__init__()
        self.setProperty("role", "card")
        kinds = {
            "whole": tr("Whole number"),
            "decimals": tr("Decimal number"),
            "words": tr("Word, with a length"),
            "choices": tr("One of a few choices"),
        }
        self.kind = Choice(tr("Kind"), kinds)
        self.kind.choose(next(kind for kind in kinds if getattr(part, kind)))
        least, most = (each if isinstance(each, str) else decimal_text(each) for each in part.bounds or (1, 100))
        times = "-".join(map(str, part.times)) if isinstance(part.times, tuple) else str(part.times or "")
        self._is_last = True
        self._captions: dict[QWidget, PlainLabel] = {}
        # Translators: "from" and "to" stand before the fields for the least and the most, as in: from [1] to [100].
        self.least = self._field(tr("from"), least, 9)
        self.most = self._field(tr("to"), most, 9)
        self.places = self._field(tr("decimal places"), str(part.places), 2)
        self.letters = self._field(tr("letters"), part.letters, 9)
        self.choices = self._field(tr("choices"), ", ".join(part.choices), 30, tr("such as: yes, no"))
        self.name = self._field(tr("its name"), part.name, 6)
        self.name.setToolTip(tr("A part below can use this name for a bound, or for how many there are"))
        self.times = self._field(tr("How many"), times, 9, "1")
        self.times.setToolTip(tr("A number, a range such as 1-20, or the name of a whole number above, such as n"))
        self.until = self._field(tr("last line"), part.until or "", 4)
        self.ticks = {
            "sorted": QCheckBox(tr("in rising order")),
            "distinct": QCheckBox(tr("all different")),
            "one_line": QCheckBox(tr("on one line")),
            "same_line": QCheckBox(tr("beside the part above")),
        }
        self.remove_button = QPushButton(tr("Remove"), autoDefault=False)
        values = self._captioned(self.least, self.most, self.places, self.letters, self.choices)
        above = row(self.kind, *values, STRETCH)
        below = row(*self._captioned(self.times, self.until, self.name), STRETCH, self.remove_button)
        column(above, below, row(*self.ticks.values(), STRETCH), on=self, margins=theme.GAP, spacing=theme.GAP)
        for key, tick in self.ticks.items():
            tick.setChecked(getattr(part, key))
            tick.toggled.connect(self.changed)
        self.kind.currentIndexChanged.connect(self.changed)
        self.changed.connect(self._show_what_applies)
        self._show_what_applies()

    def take_place(self, number: int, count: int) -> None:
        """Hides what makes no sense for the first part, the last or the only one. `number` is from 0."""
        self._is_last = number == count - 1
        self.ticks["same_line"].setVisible(number > 0)
        self.remove_button.setVisible(count > 1)
        self._show_what_applies()

    def table(self) -> dict[str, Any]:
        """As it would stand in problem.toml."""
        kind = self.kind.chosen
        table: dict[str, Any] = {
            key: True for key, tick in self.ticks.items() if tick.isChecked() and not tick.isHidden()
        }
        if kind == "choices":
            table[kind] = [each for each in split_at_commas(self.choices.text()) if each]
        else:
            table[kind] = [_bound(field.text().strip(), kind == "decimals") for field in (self.least, self.most)]
        texts = {"name": self.name, "until": self.until, "places": self.places, "times": self.times}
        table |= {
            key: field.text().strip() for key, field in texts.items() if field.text().strip() and not field.isHidden()
        }
        if kind == "words":
            table["letters"] = self.letters.text()
        for key in table.keys() & {"places", "times"}:
            span = _RANGE.fullmatch(table[key])
            table[key] = [int(span[1]), int(span[2])] if span else _bound(table[key], False)
        if table.get("times") == 1:
            del table["times"]
        return table

    def _field(self, caption: str, text: str, characters: int, placeholder: str = "") -> TextField:
        field = TextField(caption, placeholder)
        field.setText(text)
        field.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * characters + 24)
        field.textChanged.connect(self.changed)
        self._captions[field] = label_for(field, caption)
        return field

    def _captioned(self, *fields: QWidget) -> list[QWidget]:
        return [widget for field in fields for widget in (self._captions[field], field)]

    def _show_what_applies(self) -> None:
        kind, times = self.kind.chosen, self.times.text().strip()
        applies: dict[QWidget, bool] = {
            self.least: kind != "choices",
            self.most: kind != "choices",
            self.places: kind == "decimals",
            self.letters: kind == "words",
            self.choices: kind == "choices",
            self.name: not self._is_last,
            self.until: bool(_RANGE.fullmatch(times) or self.until.text()),
            **{self.ticks[key]: times not in ("", "1") for key in ("sorted", "distinct", "one_line")},
        }
        for field, is_shown in applies.items():
            field.setVisible(is_shown)
            self._captions.get(field, field).setVisible(is_shown)


def _bound(text: str, is_decimal: bool) -> float | str:
    """A number, or else the name of one."""
    if not is_decimal and _THOUSANDS.fullmatch(text):
        text = re.sub("[ ,.]", "", text)
    if not _NUMBER.fullmatch(text):
        return text
    return int(text) if text.lstrip("-").isdigit() else float(text.replace(",", "."))


class InputForm(QScrollArea):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.fields: list[PartFields] = []
        self.add_button = QPushButton(tr("&Add a Part"), autoDefault=False)
        self._cards, body = column(spacing=theme.GAP), QWidget()
        column(self._cards, row(self.add_button, STRETCH), STRETCH, on=body, margins=0, spacing=theme.GAP)
        self.setWidget(body)
        self.setAccessibleName(tr("The input"))
        self.add_button.clicked.connect(lambda: self._add(NEW_PART).kind.setFocus())

    def parts(self) -> tuple[InputPart, ...]:
        """Raises `JudgeError`, which names the part at fault."""
        if not self.fields:
            raise JudgeError(tr("Add a part for each question that the project asks."))
        for number, fields in enumerate(self.fields, 1):
            table = fields.table()
            if table.get("choices") == [] or "" in table[fields.kind.chosen]:
                raise JudgeError(tr("Part {number} is not filled in.", number=number))
        try:
            return read_parts([each.table() for each in self.fields])
        except Mistake as mistake:
            number = int(mistake.place[0]) + 1
            raise JudgeError(
                Message("inputs.in-part", "Part {number}: {why}", number=number, why=mistake.args[0])
            ) from None

    def show_parts(self, parts: tuple[InputPart, ...]) -> None:
        for fields in self.fields[:]:
            self._remove(fields)
        for part in parts:
            self._add(part)

    def _add(self, part: InputPart) -> PartFields:
        self.fields.append(fields := PartFields(part))
        self._cards.addWidget(fields)
        fields.changed.connect(self.changed)
        fields.remove_button.clicked.connect(lambda: self._remove(fields))
        self._put_in_order()
        return fields

    def _remove(self, fields: PartFields) -> None:
        self.fields.remove(fields)
        fields.hide()
        fields.deleteLater()
        self._put_in_order()

    def _put_in_order(self) -> None:
        before: QWidget = self
        for number, each in enumerate(self.fields):
            each.take_place(number, len(self.fields))
            upper = each.kind, each.least, each.most, each.places, each.letters, each.choices
            for field in (*upper, each.times, each.until, each.name, each.remove_button, *each.ticks.values()):
                self.setTabOrder(before, field)
                before = field
        self.setTabOrder(before, self.add_button)
        self.changed.emit()
