"""The forms for a step: something that the test's player does, or a check of what must happen."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from string import ascii_lowercase, digits
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QWidget

from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.gui.editors.common.fields import (
    Choice,
    NamesField,
    NumberField,
    Picker,
    Vocabulary,
    as_they_are,
    pass_focus,
    show_colours,
    side_by_side,
)
from scratch_judge_gui.gui.editors.game.step_widgets import StepDialog, StepForm, things_to_touch
from scratch_judge_gui.gui.widgets.buttons import link_button
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, TextField, number_text, shorten
from scratch_judge_gui.messages import N_, tr, translated
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.actions import ActionStep
from scratch_judge_gui.testing.names import EDGES
from scratch_judge_gui.testing.nocode import model, wording
from scratch_judge_gui.testing.nocode.drawing import DEFAULT_TOLERANCE
from scratch_judge_gui.testing.nocode.model import Change, Check, Expected, Motion, Relation, Subject, ValueKind, When
from scratch_judge_gui.testing.nocode.values import LONGEST_WAIT_SECONDS

_RELATIONS = {
    Relation.IS: N_("is"),
    Relation.IS_NOT: N_("is not"),
    Relation.ABOVE: N_("is above"),
    Relation.BELOW: N_("is below"),
    Relation.AT_LEAST: N_("is at least"),
    Relation.AT_MOST: N_("is at most"),
    Relation.BETWEEN: N_("is between"),
    Relation.CONTAINS: N_("contains"),
    Relation.HAS: N_("compared with before"),
    Relation.WENT_UP_BY: N_("went up by"),
    Relation.WENT_DOWN_BY: N_("went down by"),
    Relation.TOUCHES: N_("touches"),
    Relation.DOES_NOT_TOUCH: N_("does not touch"),
    Relation.SAME_AS: N_("is the same as"),
}
_CHOICES: dict[str, str] = {
    model.SHOWN: N_("shown"),
    model.HIDDEN: N_("hidden"),
    model.STOPPED: N_("the game is stopped"),
    model.RUNNING: N_("the game is running"),
    Motion.MOVED: N_("has moved"),
    Motion.KEPT_MOVING: N_("has kept moving"),
    Motion.NOT_MOVED: N_("has not moved"),
    Motion.TURNED: N_("has turned"),
    Motion.GONE: N_("has disappeared or leapt away"),
    Change.GROWN: N_("has grown"),
    Change.SHRUNK: N_("has shrunk"),
    Change.CHANGED: N_("has changed"),
    Change.NOT_CHANGED: N_("has not changed"),
    "solution": N_("my solution"),
}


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
        self.other = NamesField(tr("Other sprite"))
        self.variable = NamesField(tr("Variable"))
        self.variable.first.offer(as_they_are(vocabulary.variables))
        self.value = TextField(tr("Value"))
        self.across, self.up = NumberField(tr("x")), NumberField(tr("y"))
        self.answer = TextField(tr("Answer"))
        self.seconds = NumberField(tr("Seconds"), 1, 0.001, LONGEST_WAIT_SECONDS)
        self.frames = NumberField(tr("Frames"), 1, 1, LONGEST_WAIT_SECONDS * FRAMES_PER_SECOND, decimals=0)
        place = side_by_side(self.across, PlainLabel(tr("y")), self.up)
        # For each field that an action may have: its label, its box, and how to read and fill that.
        self._fields: dict[str, tuple[str, QWidget, Callable[[], object], Callable[[Any], object]]] = {
            "key": (tr("&Key"), self.key, lambda: self.key.picked, self.key.pick),
            "sprite": (tr("&Sprite"), self.sprite, lambda: self.sprite.names, self.sprite.show_names),
            "other": (tr("&Other"), self.other, lambda: self.other.names, self.other.show_names),
            "variable": (tr("&Variable"), self.variable, lambda: self.variable.names, self.variable.show_names),
            "value": (tr("Va&lue"), self.value, self.value.text, self.value.setText),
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
            self._show_details()
            for name, value in vars(action).items():
                *_, fill = self._fields[name]
                fill(value)
        self._show_details()

        self.kind.currentIndexChanged.connect(self._show_details)
        numbers = (field.valueChanged for field in (self.across, self.up, self.seconds, self.frames))
        names = (field.changed for field in (self.sprite, self.other, self.variable))
        for signal in (self.key.currentTextChanged, self.answer.textChanged, self.value.textChanged, *names, *numbers):
            signal.connect(self.changed)

    def step(self) -> ActionStep:
        kind = self.kind.chosen
        return kind(**{name: read() for name, (_, _, read, _) in self._fields.items() if name in kind.__match_args__})

    def explanation(self) -> str:
        return self.kind.chosen.explanation

    def _show_details(self) -> None:
        kind = self.kind.chosen
        if issubclass(kind, actions.PlayStep):
            # Backwards, so that it does not begin with the first sprite again.
            sprites = as_they_are(self.vocabulary.sprites[::-1])
            self.other.first.offer(
                sprites | things_to_touch(self.vocabulary, kind.stand_ins, colours=kind.takes_colour)
            )
            show_colours(self.other.first)
        for name, (label, box, _, _) in self._fields.items():
            if label:
                self.rows.setRowVisible(box, name in self.kind.chosen.__match_args__)
        self.changed.emit()


_Timing = tuple[When, bool]  # and whether it has a number of seconds


class CheckForm(StepForm):
    """An alternative has neither a time nor a hint of its own."""

    def __init__(self, vocabulary: Vocabulary, check: Check | None, *, is_alternative: bool = False) -> None:
        super().__init__(vocabulary)
        self._is_alternative = is_alternative
        subjects = self._subjects()
        if is_alternative:
            del subjects[Subject.DRAWING]
        self.subject: Choice[Subject] = Choice(tr("Look at"), subjects)
        self.names = NamesField(tr("Name"))
        self.relation: Choice[Relation] = Choice(tr("Comparison"))
        self.value = ValueField()
        self.tolerance = NumberField(tr("Give or take"), lowest=0)
        self.timing: Choice[_Timing] = Choice(tr("When"))
        self.seconds = NumberField(tr("Seconds"), 1, 0.001, LONGEST_WAIT_SECONDS)
        self.hint = TextField(tr("Your hint"), tr("shown if the check fails; may stay empty"))
        self._names_label = QLabel()
        self._names_label.setBuddy(self.names)
        self._seconds_label = PlainLabel(tr("Seconds"))
        self._was_drawing = False
        self.alternatives = AlternativesField(vocabulary, check.alternatives if check else ())
        when = side_by_side(self.timing, self._seconds_label, self.seconds)

        self.rows.addRow(tr("&Look at"), self.subject)
        self.rows.addRow(self._names_label, self.names)
        self.rows.addRow(tr("&Comparison"), self.relation)
        self.rows.addRow(tr("&Expected"), self.value)
        self.rows.addRow(tr("&Give or take"), self.tolerance)
        self.rows.addRow(tr("&Or else"), self.alternatives)
        self.rows.addRow(tr("&When"), when)
        self.rows.addRow(tr("Your &hint"), self.hint)
        for field in (when, self.hint):
            self.rows.setRowVisible(field, not is_alternative)
        self.alternatives.changed.connect(self.changed)
        for choice in (self.subject, self.relation, self.timing):
            choice.currentIndexChanged.connect(self._adapt)
        self.names.changed.connect(self._adapt)
        for signal in (self.value.changed, self.tolerance.valueChanged, self.seconds.valueChanged):
            signal.connect(self.changed)
        self._adapt()
        if check:
            self._fill(check)

    def step(self) -> Check:
        subject, relation, (when, timed) = self.subject.chosen, self.relation.chosen, self.timing.chosen
        names = () if subject in model.OF_THE_STAGE else self.names.names
        tolerance = self.tolerance.value()
        has_tolerance = subject is Subject.DRAWING or (tolerance and model.takes_tolerance(subject, relation))
        seconds = self.seconds.value() if timed else None
        value, hint = self.value.value, self.hint.text().strip()
        allowance = tolerance if has_tolerance else None
        claim = Check(When.NOW, subject, names, relation, value, tolerance=allowance)
        if self._is_alternative:
            return claim
        alternatives = () if subject is Subject.DRAWING else tuple(self.alternatives.checks)
        return replace(claim, when=when, seconds=seconds, hint=hint, alternatives=alternatives)

    def explanation(self) -> str:
        check = self.step()
        if check.subject is Subject.DRAWING:
            return tr("Each line may lie that many steps from your solution’s. Colour and order do not count.")
        if self._is_alternative:
            return tr("The check also passes if this is true.")
        if check.when is When.HAPPENS:
            return tr("The next checks compare with the moment just before it happened.")
        if check.subject is Subject.MOTION:
            return tr("Where the test itself puts the sprite does not count.")
        if check.is_relative:
            return tr("It is compared with the last key, click, answer or green flag, or with “Remember”.")
        if check.when in (When.ALWAYS, When.NEVER) and check.seconds is None:
            return tr("It is watched while the next steps go on, so add some, such as a wait.")
        return tr("The next step follows as soon as it is true.") if check.when is When.WITHIN else ""

    def _fill(self, check: Check) -> None:
        self.subject.choose(check.subject)
        self.names.show_names(check.names)
        self.relation.choose(check.relation)
        self.value.show_value(check.value)
        self.timing.choose((check.when, check.seconds is not None))
        self.seconds.setValue(check.seconds or 1)
        self.hint.setText(check.hint)
        if check.tolerance is not None:
            self.tolerance.setValue(check.tolerance)

    def _adapt(self) -> None:
        """Offers only what goes with the choices above it."""
        subject = self.subject.chosen
        is_drawing = subject is Subject.DRAWING
        label, names = self._things(subject)
        self._names_label.setText(label)
        self.names.first.offer(names)
        self.rows.setRowVisible(self.names, bool(label))
        self.relation.offer({each: tr(_RELATIONS[each]) for each in model.RELATIONS[subject]})
        relation = self.relation.chosen
        self.value.ask_for(model.value_kind(subject, relation), self._values(subject, relation))
        self.rows.setRowVisible(self.relation, self.relation.count() > 1)
        self.rows.setRowVisible(self.value, not is_drawing)
        self.rows.setRowVisible(self.alternatives, not (is_drawing or self._is_alternative))
        self.rows.setRowVisible(self.tolerance, model.takes_tolerance(subject, relation))
        self.timing.offer(self._timings(is_drawing))
        for widget in (self.seconds, self._seconds_label):
            widget.setVisible(self.timing.chosen[1])
        if is_drawing != self._was_drawing:
            self._was_drawing = is_drawing
            self.tolerance.setValue(DEFAULT_TOLERANCE if is_drawing else 0)
        self.changed.emit()

    def _things(self, subject: Subject) -> tuple[str, dict[str, str]]:
        stand_in = self._worded(model.STAND_INS[subject]) if subject in model.STAND_INS else {}
        match subject:
            case Subject.BACKDROP | Subject.DRAWING | Subject.GAME:
                return "", {}
            case Subject.VARIABLE:
                return tr("&Variable"), as_they_are(self.vocabulary.variables) | stand_in
            case Subject.LIST | Subject.LENGTH:
                return tr("L&ist"), as_they_are(self.vocabulary.lists)
        return tr("&Sprite"), as_they_are(self.vocabulary.sprites) | stand_in

    def _values(self, subject: Subject, relation: Relation) -> dict[str, str]:
        sprite = self.names.first.picked
        if words := model.choices(subject, relation):
            return {str(word): tr(_CHOICES[word]) for word in words}
        if subject is Subject.TOUCHING:
            # The sprite itself comes last, since it can only touch its own clones.
            sprites = sorted(self.vocabulary.sprites, key=lambda name: name == sprite)
            return as_they_are(sprites) | self._worded(*EDGES, model.MOUSE_POINTER)
        costumes = self.vocabulary.costumes.get(sprite, ())
        return as_they_are(self.vocabulary.backdrops if subject is Subject.BACKDROP else costumes)

    def _worded(self, *words: str) -> dict[str, str]:
        return {str(word): translated(wording.stand_in(word)) for word in words}

    def _subjects(self) -> dict[Subject, str]:
        return {
            Subject.X: tr("A sprite’s x position"),
            Subject.Y: tr("A sprite’s y position"),
            Subject.DIRECTION: tr("A sprite’s direction"),
            Subject.SIZE: tr("A sprite’s size"),
            Subject.COSTUME: tr("A sprite’s costume"),
            Subject.VISIBILITY: tr("Whether a sprite is shown"),
            Subject.SPEECH: tr("What a sprite says"),
            Subject.TOUCHING: tr("What a sprite touches"),
            Subject.CLONES: tr("How many clones a sprite has"),
            Subject.VARIABLE: tr("A variable"),
            Subject.LIST: tr("A list"),
            Subject.LENGTH: tr("A list’s length"),
            Subject.BACKDROP: tr("The backdrop"),
            Subject.MOTION: tr("How a sprite moves"),
            Subject.X_SPEED: tr("A sprite’s sideways step in a frame"),
            Subject.Y_SPEED: tr("A sprite’s upward step in a frame"),
            Subject.GAME: tr("Whether the game has stopped"),
            Subject.DRAWING: tr("The pen: draws the same as my solution"),
        }

    def _timings(self, is_drawing: bool) -> dict[_Timing, str]:
        once = {(When.AT_END, False): tr("At the end"), (When.NOW, False): tr("Now")}
        lasting = {
            (When.ALWAYS, False): tr("Always, from here on"),
            (When.NEVER, False): tr("Never, from here on"),
            (When.ALWAYS, True): tr("Always, for a time"),
            (When.NEVER, True): tr("Never, for a time"),
            (When.HAPPENS, True): tr("Go on as soon as it happens"),
        }
        return once if is_drawing else {(When.WITHIN, True): tr("Within a time"), **once, **lasting}


class AlternativesField(QWidget):
    """The other checks of which any one will do. Each is changed in a dialog of its own."""

    changed = Signal()

    def __init__(self, vocabulary: Vocabulary, checks: tuple[Check, ...]) -> None:
        super().__init__()
        self._vocabulary, self.checks = vocabulary, list(checks)
        self.dialog: StepDialog | None = None
        self.add_button = link_button(tr("Add another way to pass…"), lambda: self.edit(len(self.checks)))
        self._lines = QWidget()
        self._column = column(self._lines, row(self.add_button, STRETCH), on=self, margins=0, spacing=0)
        pass_focus(self, self.add_button)
        self._list()

    def edit(self, place: int) -> None:
        """The place after the last adds one."""
        form = CheckForm(self._vocabulary, next(iter(self.checks[place:]), None), is_alternative=True)
        self.dialog = StepDialog(self.window(), tr("Another Way to Pass"), form, bool(self._vocabulary.sprites))
        self.dialog.made.connect(lambda check: self._replace(place, [check]))
        self.dialog.open()

    def _replace(self, place: int, checks: list[Check]) -> None:
        self.checks[place : place + 1] = checks
        self.add_button.setFocus()
        self._list()
        self.changed.emit()

    def _list(self) -> None:
        old, self._lines = self._lines, QWidget()
        lines = column(on=self._lines, margins=0, spacing=0)
        for place, check in enumerate(self.checks):
            words = shorten(wording.sentence(check, number_text), 56)
            change = link_button(words, partial(self.edit, place), tr("Change this"))
            lines.addLayout(row(change, STRETCH, link_button(tr("Remove"), partial(self._replace, place, []))))
        self._column.replaceWidget(old, self._lines)
        old.hide()
        old.deleteLater()


class ValueField(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        name = tr("Expected value")
        self._kind = ValueKind.NUMBER
        self._given: Expected | None = None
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
            ValueKind.RANGE: side_by_side(self.low, PlainLabel("–"), self.high),
            ValueKind.NAMES: self.names,
            ValueKind.ITEMS: self.items,
            ValueKind.CHOICE: side_by_side(self.word),
        }
        row(*self._boxes.values(), on=self, margins=0)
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
                text = self.text.text()
                return text if text == self._given else _number_or_text(text)  # The file's "8" stays a text.
            case ValueKind.RANGE:
                return min(ends := (self.low.value(), self.high.value())), max(ends)
            case ValueKind.NAMES:
                return self.names.names
            case ValueKind.ITEMS:
                return tuple(self.items.toPlainText().splitlines())
            case ValueKind.CHOICE:
                return self.word.chosen

    def show_value(self, value: Expected) -> None:
        self._given = value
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
