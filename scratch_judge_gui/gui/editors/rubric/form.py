"""The form for one item of a rubric. It shows only the fields that the item's way of marking has."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QPlainTextEdit, QWidget

from scratch_judge_gui.analysis.features import BLOCK_PREFIX
from scratch_judge_gui.analysis.thinking import SKILLS, TOP_LEVEL
from scratch_judge_gui.gui.editors.common.fields import Choice, NumberField, Picker, as_they_are, side_by_side
from scratch_judge_gui.gui.editors.rubric.draft import RubricDraft
from scratch_judge_gui.gui.editors.rubric.wording import block_words, feature_words, first_levels
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, TextField
from scratch_judge_gui.messages import tr, translated
from scratch_judge_gui.rubric.model import ByEye, Criterion, Has, Item, Keeps, Thinking

_HIGHEST = 1_000_000


class Way(Enum):
    COUNT = auto()
    BLOCK = auto()
    STARTER = auto()
    THINKING = auto()
    EYE = auto()


class Bounds(Enum):
    AT_LEAST = auto()
    AT_MOST = auto()
    BETWEEN = auto()
    NONE = auto()


class ItemForm(QWidget):
    """A field changes only its own part of the item, so that the rest stays as the file has it."""

    def __init__(self, draft: RubricDraft) -> None:
        super().__init__()
        self._draft, self._showing = draft, False
        self.name = TextField(tr("Name"), tr("What pupils will read, such as “Uses a loop”"))
        self.worth = NumberField(tr("Worth"), 1, 0, _HIGHEST, decimals=6)
        ways = {
            Way.COUNT: tr("by a rule that counts something"),
            Way.BLOCK: tr("by a rule that counts one kind of block"),
            Way.STARTER: tr("by a rule that the starter project’s scripts are kept"),
            Way.THINKING: tr("by levels of computational thinking"),
            Way.EYE: tr("by eye, as you play each project"),
        }
        self.way = Choice(tr("Marked"), ways)
        self.feature = Choice(tr("What it counts"), feature_words())
        self.block = Choice(tr("Block"), block_words())
        self.block.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        bounds = (tr("at least"), tr("at most"), tr("between"), tr("none at all"))
        self.bounds = Choice(tr("How many"), dict(zip(Bounds, bounds, strict=True)))
        self.least = NumberField(tr("At least"), 1, 1, _HIGHEST, decimals=0)
        self.most = NumberField(tr("At most"), 1, 1, _HIGHEST, decimals=0)
        self.skills = {key: QCheckBox(translated(skill.name)) for key, skill in SKILLS.items()}
        self.full_at = NumberField(tr("Full marks at"), 1, 1, TOP_LEVEL * len(SKILLS), decimals=0)
        self.levels = QPlainTextEdit(tabChangesFocus=True)
        self.levels.setAccessibleName(tr("Levels"))
        self.sprite = Picker(tr("Where to look"))
        self._and, self._highest = PlainLabel("–"), PlainLabel(muted=True)
        self._form = QFormLayout(self)
        self._rows = self._lay_out()
        self._connect()
        self.refresh()

    def start_naming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def refresh(self) -> None:
        if (item := self._draft.item) is None:
            return
        self._showing, typing_in = True, self._draft.typing_in
        if typing_in != "name" and item.name != self.name.text():
            self.name.setText(item.name)
        if item.worth != self.worth.value():
            self.worth.setValue(item.worth)
        self.way.choose(way := _way_of(item.criterion))
        self.sprite.offer({"": tr("the whole project"), **as_they_are(self._draft.sprites)})
        if typing_in != "sprite":
            self.sprite.pick(item.sprite or "")
        match item.criterion:
            case Has() if typing_in != "bounds":
                self._show_count(item.criterion)
            case Thinking():
                self._show_skills(item.criterion)
            case ByEye(levels) if typing_in != "levels":
                self.levels.setPlainText("\n".join(levels))
        for field, ways in self._rows.items():
            self._form.setRowVisible(field, way in ways)
        self._showing = False

    def _lay_out(self) -> dict[QWidget, set[Way]]:
        skills = QWidget()
        grid = QGridLayout(skills)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, box in enumerate(self.skills.values()):
            grid.addWidget(box, *divmod(place, 2))
        order = PlainLabel(tr("One level on each line, from no marks to full marks."), muted=True, wrap=True)
        self.levels.setFixedHeight(6 * self.fontMetrics().lineSpacing() + 12)
        rows: list[tuple[str, QWidget, set[Way]]] = [
            (tr("Name"), self.name, set(Way)),
            (tr("Worth"), self.worth, set(Way)),
            (tr("Marked"), self.way, set(Way)),
            (tr("What it counts"), self.feature, {Way.COUNT}),
            (tr("Block"), self.block, {Way.BLOCK}),
            (tr("How many"), side_by_side(self.bounds, self.least, self._and, self.most), {Way.COUNT, Way.BLOCK}),
            (tr("Skills"), skills, {Way.THINKING}),
            (tr("Full marks at"), side_by_side(self.full_at, self._highest), {Way.THINKING}),
            (tr("Levels"), self.levels, {Way.EYE}),
            ("", order, {Way.EYE}),
            (tr("Where to look"), self.sprite, set(Way) - {Way.EYE}),
        ]
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setSpacing(theme.GAP)
        for caption, field, ways in rows:
            self._form.addRow(caption, field)
            self._form.setRowVisible(field, Way.COUNT in ways)
        return {field: ways for _, field, ways in rows}

    def _connect(self) -> None:
        self._bind(self.name.textEdited, lambda item: replace(item, name=self.name.text().strip() or item.name), "name")
        self._bind(self.worth.valueChanged, lambda item: replace(item, worth=self.worth.value()), "worth")
        self._bind(self.way.currentIndexChanged, self._in_chosen_way)
        self._bind(
            self.sprite.currentTextChanged,
            lambda item: replace(item, sprite=self.sprite.picked.strip() or None),
            "sprite",
        )
        for box in (self.feature, self.block, self.bounds):
            self._bind(box.currentIndexChanged, self._with_criterion)
        for number in (self.least, self.most):
            self._bind(number.valueChanged, self._with_criterion, "bounds")
        for tick in self.skills.values():
            self._bind(tick.toggled, self._with_criterion)
        self._bind(self.full_at.valueChanged, self._with_criterion, "full marks")
        self._bind(self.levels.textChanged, self._with_criterion, "levels")
        # The name may have been given a number, to tell it from another item's.
        self.name.editingFinished.connect(lambda: self.name.setText(self._draft.item.name if self._draft.item else ""))
        self._draft.changed.connect(self.refresh)

    def _bind(self, signal: SignalInstance, change: Callable[[Item], Item], typing_in: str = "") -> None:
        def apply() -> None:
            if not self._showing and (item := self._draft.item):
                self._draft.set_item(change(item), typing_in)

        signal.connect(apply)

    def _in_chosen_way(self, item: Item) -> Item:
        criteria: dict[Way, Criterion] = {
            Way.COUNT: Has(self.feature.chosen),
            Way.BLOCK: Has(self.block.chosen),
            Way.STARTER: Keeps(),
            Way.THINKING: Thinking(tuple(SKILLS)),
            Way.EYE: first_levels(),
        }
        way = self.way.chosen
        return replace(item, criterion=criteria[way], sprite=None if way is Way.EYE else item.sprite)

    def _with_criterion(self, item: Item) -> Item:
        match item.criterion:
            case Has():
                return replace(item, criterion=self._count())
            case Thinking(before):
                skills, full_at = (
                    tuple(key for key, box in self.skills.items() if box.isChecked()),
                    self.full_at.value(),
                )
                is_highest = full_at >= TOP_LEVEL * min(len(skills), len(before))
                return replace(item, criterion=Thinking(skills, None if is_highest else int(full_at)))
            case ByEye():
                lines = map(str.strip, self.levels.toPlainText().splitlines())
                return replace(item, criterion=ByEye(tuple(filter(None, lines))))
        return item

    def _count(self) -> Has:
        feature = (self.block if self.way.chosen is Way.BLOCK else self.feature).chosen
        least, most = int(self.least.value()), int(self.most.value())
        return {
            Bounds.AT_LEAST: Has(feature, least if least > 1 else None),
            Bounds.AT_MOST: Has(feature, None, most),
            Bounds.BETWEEN: Has(feature, min(least, most), max(least, most)),
            Bounds.NONE: Has(feature, None, 0),
        }[self.bounds.chosen]

    def _show_count(self, rule: Has) -> None:
        for box in (self.feature, self.block):
            box.choose(rule.feature)
        if rule.at_most is None:
            bounds = Bounds.AT_LEAST
        else:
            bounds = Bounds.BETWEEN if rule.least else Bounds.AT_MOST if rule.at_most else Bounds.NONE
        self.bounds.choose(bounds)
        self.least.setValue(rule.least)
        self.most.setValue(rule.at_most or rule.least)
        self.least.setVisible(bounds in (Bounds.AT_LEAST, Bounds.BETWEEN))
        self.most.setVisible(bounds in (Bounds.AT_MOST, Bounds.BETWEEN))
        self._and.setVisible(bounds is Bounds.BETWEEN)

    def _show_skills(self, rule: Thinking) -> None:
        for key, box in self.skills.items():
            box.setChecked(key in rule.skills)
        highest = TOP_LEVEL * len(rule.skills)
        if self._draft.typing_in != "full marks":
            self.full_at.setMaximum(max(highest, 1))
            self.full_at.setValue(rule.at_least or highest)
        self._highest.setText(tr("Out of {highest}. Each skill has levels 0 to {top}.", highest=highest, top=TOP_LEVEL))


def _way_of(criterion: Criterion) -> Way:
    if isinstance(criterion, Has):
        return Way.BLOCK if criterion.feature.startswith(BLOCK_PREFIX) else Way.COUNT
    return {Keeps: Way.STARTER, Thinking: Way.THINKING, ByEye: Way.EYE}[type(criterion)]
