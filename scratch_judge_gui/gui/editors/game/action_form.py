"""The form for something that the test's player does."""

from string import ascii_lowercase, digits

from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.gui.editors.common.fields import (
    Choice,
    NamesField,
    NumberField,
    Picker,
    TextField,
    as_they_are,
    side_by_side,
)
from scratch_judge_gui.gui.editors.common.vocabulary import Vocabulary
from scratch_judge_gui.gui.editors.game.step_widgets import StepForm
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.messages import tr
from scratch_judge_gui.testing.nocode import model
from scratch_judge_gui.testing.nocode.model import Action
from scratch_judge_gui.testing.nocode.values import LONGEST_WAIT_SECONDS


class ActionForm(StepForm):
    def __init__(self, vocabulary: Vocabulary, action: Action | None) -> None:
        super().__init__(vocabulary)
        self.kind: Choice[type] = Choice(tr("Action"), self._kinds())
        self.key = Picker(tr("Key"))
        self.key.offer({key: self.wording.word(key) for key in (*NAMED_KEYS, *ascii_lowercase, *digits)})
        self.sprite = NamesField(tr("Sprite"))
        self.sprite.first.offer(as_they_are(vocabulary.sprites))
        self.across, self.up = NumberField(tr("x")), NumberField(tr("y"))
        self.answer = TextField(tr("Answer"))
        self.seconds = NumberField(tr("Seconds"), 1, 0.001, LONGEST_WAIT_SECONDS)
        self.frames = NumberField(tr("Frames"), 1, 1, LONGEST_WAIT_SECONDS * FRAMES_PER_SECOND, decimals=0)
        place = side_by_side(self.across, PlainLabel(tr("y")), self.up)
        self._details = (
            (tr("&Key"), self.key, (model.Hold, model.Release, model.Press)),
            (tr("&Sprite"), self.sprite, (model.Click,)),
            (tr("&x"), place, (model.ClickAt, model.MoveMouse)),
            (tr("&Answer"), self.answer, (model.Answer,)),
            (tr("S&econds"), self.seconds, (model.Wait,)),
            (tr("&Frames"), self.frames, (model.WaitFrames,)),
        )
        self.rows.addRow(tr("&Do this"), self.kind)
        for label, field, _ in self._details:
            self.rows.addRow(label, field)
        if action:
            self._fill(action)
        self._show_details()

        self.kind.currentIndexChanged.connect(self._show_details)
        numbers = (field.valueChanged for field in (self.across, self.up, self.seconds, self.frames))
        for signal in (self.key.currentTextChanged, self.sprite.changed, self.answer.textChanged, *numbers):
            signal.connect(self.changed)

    def step(self) -> Action:
        values: dict[object, tuple[object, ...]] = {
            **dict.fromkeys((model.Hold, model.Release, model.Press), (self.key.picked,)),
            **dict.fromkeys((model.ClickAt, model.MoveMouse), (self.across.value(), self.up.value())),
            model.Click: (self.sprite.names,),
            model.Answer: (self.answer.text(),),
            model.Wait: (self.seconds.value(),),
            model.WaitFrames: (round(self.frames.value()),),
        }
        action: Action = self.kind.chosen(*values.get(self.kind.chosen, ()))
        return action

    def explanation(self) -> str:
        explanations: dict[type, str] = {
            model.Hold: tr("The key stays down while the next steps go on, until you let go of it."),
            model.Answer: tr("The test waits until the project asks a question."),
            model.Wait: tr("This is game time. Judging runs it much faster."),
            model.WaitFrames: tr("A game has 30 frames a second."),
            model.WaitUntilFinished: tr("Until no script runs or a question is asked, for a minute at most."),
            model.Remember: tr("Later checks such as “has grown” compare with this moment."),
        }
        return explanations.get(self.kind.chosen, "")

    def _kinds(self) -> dict[type, str]:
        return {
            model.Hold: tr("Hold down a key"),
            model.Release: tr("Let go of a key"),
            model.Press: tr("Press a key once"),
            model.Wait: tr("Wait some seconds"),
            model.WaitFrames: tr("Wait some frames"),
            model.WaitUntilFinished: tr("Wait until the project has finished"),
            model.Answer: tr("Answer a question"),
            model.Click: tr("Click a sprite"),
            model.ClickAt: tr("Click a place on the stage"),
            model.MoveMouse: tr("Move the mouse"),
            model.MouseDown: tr("Hold down the mouse button"),
            model.MouseUp: tr("Let go of the mouse button"),
            model.GreenFlag: tr("Click the green flag"),
            model.StopSign: tr("Click the stop sign"),
            model.Remember: tr("Remember how things are now"),
        }

    def _fill(self, action: Action) -> None:
        self.kind.choose(type(action))
        match action:
            case model.Hold(key) | model.Release(key) | model.Press(key):
                self.key.pick(key)
            case model.Click(names):
                self.sprite.show_names(names)
            case model.ClickAt(x, y) | model.MoveMouse(x, y):
                self.across.setValue(x)
                self.up.setValue(y)
            case model.Answer(text):
                self.answer.setText(text)
            case model.Wait(seconds):
                self.seconds.setValue(seconds)
            case model.WaitFrames(frames):
                self.frames.setValue(frames)

    def _show_details(self) -> None:
        for _, field, kinds in self._details:
            self.rows.setRowVisible(field, self.kind.chosen in kinds)
        self.changed.emit()
