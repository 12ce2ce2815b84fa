"""The fields for settings that need more than one box."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_lowercase, digits

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QMenu, QPushButton

from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.gui.editors.common.fields import (
    Choice,
    CompoundField,
    NumberField,
    Picker,
    Vocabulary,
    as_they_are,
)
from scratch_judge_gui.gui.widgets import file_dialogs, plain_text
from scratch_judge_gui.gui.widgets.plain_text import TextField
from scratch_judge_gui.messages import tr


class OptionalNumber(NumberField):
    """A number that may be left unset, which zero stands for."""

    def __init__(self, name: str, unit: str, unset: str, step: float) -> None:
        super().__init__(name, lowest=0, decimals=12)
        self.setSuffix(unit)
        self.setSpecialValueText(unset)
        self.setSingleStep(step)
        self.setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, ("0" * 16, f"100,000,000{unit}", unset))) + 36)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Typing must replace the words that stand for no number. Later, since the click would undo it."""
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self.selectAll)


class DataNamesField(CompoundField):
    """The name of one list, or those of several variables in order."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.text = TextField(name)
        self.menu = QMenu(self)
        self.button = QPushButton(tr("Pick"))
        self.button.setToolTip(tr("Pick a name from your solution"))
        self.button.setMenu(self.menu)
        self._several = False
        self._given: tuple[str, ...] = ()
        self._hold((self.text, 1), (self.button, 0))
        self.text.textEdited.connect(self.changed)

    @property
    def names(self) -> tuple[str, ...]:
        text = self.text.text()
        if text == ", ".join(self._given):  # A name that was picked or read may have a comma in it.
            return self._given
        return tuple(filter(None, map(str.strip, text.split(",") if self._several else [text])))

    def show_names(self, names: tuple[str, ...]) -> None:
        if names != self.names:
            self._given = names
            self.text.setText(", ".join(names))

    def offer(self, names: Sequence[str], *, several: bool, placeholder: str) -> None:
        self._several = several
        self.text.setPlaceholderText(placeholder)
        if [action.data() for action in self.menu.actions()] != list(names):
            self.menu.clear()
            for name in names:
                action = self.menu.addAction(plain_text.menu_text(plain_text.shorten(name, 60)))
                action.setData(name)
                action.triggered.connect(lambda _=False, name=name: self._pick(name))
        self.button.setEnabled(bool(names))

    def _pick(self, name: str) -> None:
        self.show_names(tuple(dict.fromkeys((*self.names, name))) if self._several else (name,))
        self.changed.emit()


class StartField(CompoundField):
    def __init__(self) -> None:
        super().__init__()
        ways = {
            "flag": tr("the green flag"),
            "key": tr("a key"),
            "click": tr("a click on a sprite"),
            "broadcast": tr("a message"),
        }
        self.way = Choice(tr("Started by"), ways)
        self.name = Picker(tr("Its name"))
        self.vocabulary = Vocabulary()
        self._hold((self.way, 1), (self.name, 1))
        self.way.currentIndexChanged.connect(self._change_way)
        self.name.currentTextChanged.connect(self.changed)

    @property
    def start(self) -> str:
        return "flag" if self.way.chosen == "flag" else f"{self.way.chosen}:{self.name.picked.strip()}"

    def show_start(self, start: str) -> None:
        way, _, name = start.partition(":")
        self.way.choose(way)
        self._offer()
        if name != self.name.picked.strip():
            self.name.pick(name)

    def _offer(self) -> Sequence[str]:
        keys, known = (*NAMED_KEYS, *ascii_lowercase, *digits), self.vocabulary
        names = {"flag": (), "key": keys, "click": known.sprites, "broadcast": known.messages}[self.way.chosen]
        self.name.offer(_key_words(names) if self.way.chosen == "key" else as_they_are(names))
        self.name.setVisible(self.way.chosen != "flag")
        return names

    def _change_way(self) -> None:
        self.name.pick(next(iter(self._offer()), ""))
        self.changed.emit()


def _key_words(keys: Sequence[str]) -> dict[str, str]:
    return {key: tr(key) if key in NAMED_KEYS else key for key in keys}


class CheckerField(CompoundField):
    """Chooses a checker. Its keys are None where they are not used, and empty until a file is chosen."""

    def __init__(self) -> None:
        super().__init__()
        kinds = {"": tr("no checker"), "checker": tr("a Python file"), "program": tr("a testlib program")}
        self.kind = Choice(tr("Checker"), kinds)
        self.kind.setToolTip(tr("Your own code that decides, for tests with several right answers"))
        self.file = TextField(tr("The checker’s file"))
        self.button = QPushButton(tr("Choose…"))
        self.folder: Path | None = None
        self._hold((self.kind, 0), (self.file, 1), (self.button, 0))
        self.kind.currentIndexChanged.connect(self.changed)
        self.file.textEdited.connect(self.changed)
        self.button.clicked.connect(self._ask)

    @property
    def keys(self) -> dict[str, str | None]:
        name = self.file.text().strip()
        return {f"check.{kind}": name if kind == self.kind.chosen else None for kind in ("checker", "program")}

    def show_files(self, checker: str | None, program: str | None) -> None:
        self.kind.choose("checker" if checker is not None else "program" if program is not None else "")
        if (name := checker or program or "") != self.file.text().strip():
            self.file.setText(name)
        for widget in (self.file, self.button):
            widget.setVisible(bool(self.kind.chosen))

    def _ask(self) -> None:
        def use(path: Path) -> None:
            self.file.setText(path.as_posix())
            self.changed.emit()

        kind = tr("Python files (*.py)") if self.kind.chosen == "checker" else tr("All files (*)")
        beside = self.folder / "check.py" if self.folder else None
        file_dialogs.ask_for_file(self.window(), tr("Choose the Checker"), kind, beside, use)
