"""The form for something that the test's player does."""

from collections.abc import Callable
from string import ascii_lowercase, digits
from typing import Any

from PySide6.QtWidgets import QWidget

from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.gui.editors.common.fields import (
    Choice,
    NamesField,
    NumberField,
    Picker,
    as_they_are,
    side_by_side,
)
from scratch_judge_gui.gui.editors.common.vocabulary import Vocabulary
from scratch_judge_gui.gui.editors.game.step_widgets import StepForm
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, TextField
from scratch_judge_gui.messages import tr, translated
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.actions import ActionStep
from scratch_judge_gui.testing.nocode.values import LONGEST_WAIT_SECONDS


class ActionForm(StepForm):
    def __init__(self, vocabulary: Vocabulary, action: ActionStep | None) -> None:
        super().__init__(vocabulary)
        titles = {kind: translated(kind.title or kind.wording) for kind in actions.KINDS.values()}
        self.kind: Choice[type[ActionStep]] = Choice(tr("Action"), titles)
        self.key = Picker(tr("Key"))
        keys = (*NAMED_KEYS, *ascii_lowercase, *digits)
        self.key.offer({key: translated(actions.KEYS.get(key, key)) for key in keys})
        self.sprite = NamesField(tr("Sprite"))
        self.sprite.first.offer(as_they_are(vocabulary.sprites))
        self.across, self.up = NumberField(tr("x")), NumberField(tr("y"))
        self.answer = TextField(tr("Answer"))
        self.seconds = NumberField(tr("Seconds"), 1, 0.001, LONGEST_WAIT_SECONDS)
        self.frames = NumberField(tr("Frames"), 1, 1, LONGEST_WAIT_SECONDS * FRAMES_PER_SECOND, decimals=0)
        place = side_by_side(self.across, PlainLabel(tr("y")), self.up)
        # For each field that an action may have: its label, its box, and how to read and fill that.
        self._fields: dict[str, tuple[str, QWidget, Callable[[], object], Callable[[Any], object]]] = {
            "key": (tr("&Key"), self.key, lambda: self.key.picked, self.key.pick),
            "sprite": (tr("&Sprite"), self.sprite, lambda: self.sprite.names, self.sprite.show_names),
            "x": (tr("&x"), place, self.across.value, self.across.setValue),
            "y": ("", self.up, self.up.value, self.up.setValue),
            "text": (tr("&Answer"), self.answer, self.answer.text, self.answer.setText),
            "seconds": (tr("S&econds"), self.seconds, self.seconds.value, self.seconds.setValue),
            "frames": (tr("&Frames"), self.frames, lambda: round(self.frames.value()), self.frames.setValue),
        }
        self.rows.addRow(tr("&Do this"), self.kind)
        for label, box, _, _ in self._fields.values():
            if label:
                self.rows.addRow(label, box)
        if action:
            self.kind.choose(type(action))
            for name, value in vars(action).items():
                *_, fill = self._fields[name]
                fill(value)
        self._show_details()

        self.kind.currentIndexChanged.connect(self._show_details)
        numbers = (field.valueChanged for field in (self.across, self.up, self.seconds, self.frames))
        for signal in (self.key.currentTextChanged, self.sprite.changed, self.answer.textChanged, *numbers):
            signal.connect(self.changed)

    def step(self) -> ActionStep:
        kind = self.kind.chosen
        return kind(**{name: read() for name, (_, _, read, _) in self._fields.items() if name in kind.__match_args__})

    def explanation(self) -> str:
        return self.kind.chosen.explanation

    def _show_details(self) -> None:
        for name, (label, box, _, _) in self._fields.items():
            if label:
                self.rows.setRowVisible(box, name in self.kind.chosen.__match_args__)
        self.changed.emit()
