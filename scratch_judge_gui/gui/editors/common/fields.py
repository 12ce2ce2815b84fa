"""The boxes of which the editors' forms are made, and the names in the teacher's solution that fill them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QWidget

from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.layout import STRETCH, row
from scratch_judge_gui.gui.widgets.plain_text import TextField, decimal_text
from scratch_judge_gui.messages import tr
from scratch_judge_gui.project import Project, load_project
from scratch_judge_gui.testing.names import COLOUR
from scratch_judge_gui.testing.nocode.model import Names

COLOUR_FIELD = "COLOUR"


@dataclass(frozen=True)
class Vocabulary:
    """`costumes` has each sprite's, by the sprite's name. `colours` are those that its scripts feel for."""

    costumes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    backdrops: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    lists: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()
    colours: tuple[str, ...] = ()

    @property
    def sprites(self) -> tuple[str, ...]:
        return tuple(self.costumes)


def read_vocabulary(solution: Path) -> Vocabulary:
    project = load_project(solution)
    return Vocabulary(
        {sprite.name: _distinct(each.name for each in sprite.costumes) for sprite in project.sprites[1:]},
        _distinct(each.name for each in project.stage.costumes),
        _distinct(each.name for sprite in project.sprites for each in sprite.variables),
        _distinct(each.name for sprite in project.sprites for each in sprite.lists),
        _distinct(project.messages.values()),
        _distinct(_colours_felt(project)),
    )


def _colours_felt(project: Project) -> Iterator[str]:
    blocks = (block for sprite in project.sprites for script in sprite.scripts for block in script.walk())
    for block in blocks:
        for part in block.inputs.get("COLOR", ()) if block.opcode == "sensing_touchingcolor" else ():
            if (picked := part.fields.get(COLOUR_FIELD)) and COLOUR.fullmatch(str(picked.value)):
                yield str(picked.value).lower()


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


_Option = TypeVar("_Option")
_LARGEST = 1e12
_MOST_VISIBLE = 16


def split_at_commas(text: str) -> list[str]:
    """A Chinese keyboard types commas of its own."""
    return [each.strip() for each in re.split("[,，、]", text)]


class Choice(QComboBox, Generic[_Option]):
    """A list of values to choose from. They are kept in Python, since Qt would turn an enum into a plain text."""

    def __init__(self, name: str, options: Mapping[_Option, str] | None = None) -> None:
        super().__init__(maxVisibleItems=_MOST_VISIBLE)
        self._options: dict[_Option, str] = {}
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.offer(options or {})

    @property
    def chosen(self) -> _Option:
        return list(self._options)[self.currentIndex()]

    def choose(self, option: _Option) -> None:
        if option in self._options:
            self.setCurrentIndex(list(self._options).index(option))

    def offer(self, options: Mapping[_Option, str]) -> None:
        """Silently, and keeping the choice if it is still there."""
        if options != self._options:
            before = [self.chosen] if self._options else []
            with QSignalBlocker(self):
                self.clear()
                self._options = dict(options)
                self.addItems(list(options.values()))
                for option in before:
                    self.choose(option)


class Picker(QComboBox):
    """A list to pick from, which also takes what is typed. Its options map a value to the words for it."""

    def __init__(self, name: str) -> None:
        super().__init__(editable=True, maxVisibleItems=_MOST_VISIBLE, minimumContentsLength=12)
        self._options: dict[str, str] = {}
        self.setAccessibleName(name)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setCompleter(None)  # type: ignore[arg-type]  # It would turn the key "s" into "space".

    @property
    def picked(self) -> str:
        text = self.currentText()
        return next((value for value, words in self._options.items() if words == text), text)

    def pick(self, value: str) -> None:
        words = self._options.get(value, value)
        self.setCurrentIndex(self.findText(words))
        self.setEditText(words)

    def offer(self, options: Mapping[str, str]) -> None:
        """Silently. What was typed stays, and what was picked stays if it is still there."""
        if options != self._options:
            before = self.picked
            keep = before in options or (before and before not in self._options)
            with QSignalBlocker(self):
                self.clear()
                self._options = dict(options)
                self.addItems(list(options.values()))
                if keep:
                    self.pick(before)


class CompoundField(QWidget):
    """A field of several boxes side by side."""

    changed = Signal()

    def _hold(self, *boxes: tuple[QWidget, int]) -> None:
        row(*boxes, on=self, margins=0, spacing=theme.GAP)
        pass_focus(self, boxes[0][0])


class NamesField(CompoundField):
    """A name from the solution, and others that pupils may have used."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.first = Picker(name)
        self.others = TextField(tr("Other names"), tr("or pupils’ own names for it"))
        self.others.setToolTip(tr("Other names that pupils may have given it, with commas between them"))
        self._given: Names = ()
        self._hold((self.first, 1), (self.others, 1))
        self.first.currentTextChanged.connect(self.changed)
        self.others.textChanged.connect(self.changed)

    @property
    def names(self) -> Names:
        text = self.others.text()
        # A name from the file may have a comma in it.
        others = self._given if text == ", ".join(self._given) else split_at_commas(text)
        return tuple(name for name in (self.first.picked, *others) if name.strip())

    def show_names(self, names: Names) -> None:
        self._given = names[1:]
        self.first.pick(names[0] if names else "")
        self.others.setText(", ".join(self._given))


class NumberField(QDoubleSpinBox):
    def __init__(
        self, name: str, value: float = 0, lowest: float = -_LARGEST, highest: float = _LARGEST, decimals: int = 9
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDecimals(decimals)
        self.setRange(lowest, highest)
        self.setValue(value)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 9 + 36)

    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value) if self.isGroupSeparatorShown() else decimal_text(value)


def as_they_are(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}


def show_colours(box: QComboBox) -> None:
    """Gives each entry such as "#ff0000" a patch of that colour."""
    for place in range(box.count()):
        if COLOUR.fullmatch(box.itemText(place)):
            patch = QPixmap(14, 14)
            patch.fill(QColor(box.itemText(place)))
            box.setItemIcon(place, patch)


def side_by_side(*widgets: QWidget) -> QWidget:
    box = QWidget()
    row(*widgets, STRETCH, on=box, margins=0, spacing=theme.GAP)
    pass_focus(box, widgets[0])
    return box


def pass_focus(holder: QWidget, first: QWidget) -> None:
    """The underlined letter of the holder's label then leads to `first`. Qt skips a holder that takes no focus."""
    holder.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
    holder.setFocusProxy(first)
