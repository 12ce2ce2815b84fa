"""The rubric beside a project that plays: the levels to give, and what the judge has found."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from scratch_judge_gui.analysis.hints import Hint
from scratch_judge_gui.classroom.model import Mark
from scratch_judge_gui.classroom.reviews import open_reviews
from scratch_judge_gui.gui.classroom.snapshot import ItemByEye, credit_of
from scratch_judge_gui.gui.classroom.wording import score_text
from scratch_judge_gui.gui.results.hints import hint_text
from scratch_judge_gui.gui.results.items import LevelButtons
from scratch_judge_gui.gui.results.verdicts import look_of, look_of_review
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Result
from scratch_judge_gui.judging.kinds.rubric import MANUAL, credit_of_level, level_of_credit
from scratch_judge_gui.messages import tr

_MOST_HINTS = 20


class ItemLevels(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.worth, self.levels = ElidedLabel(bold=True), PlainLabel(muted=True), LevelButtons()
        column(row((self.name, 1), self.worth), self.levels, on=self, margins=0, spacing=3)


class ItemsByEye(QScrollArea):
    """A number key goes to the item whose levels have numbers, and the numbers then move on to the next."""

    given = Signal(int, object)  # a point's id, and its credit or None

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.items: list[ItemLevels] = []
        self._shown: Sequence[ItemByEye] = ()
        self._credits: dict[int, float] = {}
        self._turn = 0
        self._column, body = column(spacing=8), QWidget()
        column(self._column, STRETCH, on=body, margins=0, spacing=0)
        self.setWidget(body)
        self.setProperty("role", "bare")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def has_items(self) -> bool:
        return bool(self._shown)

    def show_mark(self, items: Sequence[ItemByEye], mark: Mark | None, *, is_other: bool) -> None:
        self._shown = items
        self._credits = dict(mark.cell_marks) if mark else {}
        if is_other or self._turn >= len(self._shown):
            self._turn = next((at for at, item in enumerate(items) if item.point.id not in self._credits), 0)
        while len(self.items) < len(self._shown):
            item = ItemLevels()
            item.levels.chosen.connect(partial(self._give, len(self.items)))
            self._column.addWidget(item)
            self.items.append(item)
        self.setVisible(self.has_items)
        self.setEnabled(bool(mark and mark.hand_in.file))
        self._fill()

    def press_number(self, number: int) -> None:
        if self.has_items and self.isEnabled() and number <= len(self._shown[self._turn].levels):
            self._give(self._turn, number - 1)

    def _give(self, at: int, level: int | None) -> None:
        point, levels = self._shown[at]
        if level is None:
            self._credits.pop(point.id, None)
        else:
            self._credits[point.id] = credit_of_level(level, len(levels))
        self._turn = at if level is None else (at + 1) % len(self._shown)
        self._fill()
        self.given.emit(point.id, self._credits.get(point.id))

    def _fill(self) -> None:
        for at, item in enumerate(self.items):
            item.setVisible(at < len(self._shown))
        for at, (item, (point, levels)) in enumerate(zip(self.items, self._shown, strict=False)):
            credit, worth = self._credits.get(point.id), score_text(point.worth)
            item.name.setText(point.name)
            earned = "–" if credit is None else score_text(credit * point.worth)
            item.worth.setText(tr("{earned} of {worth}", earned=earned, worth=worth))
            given = None if credit is None else level_of_credit(credit, len(levels))
            item.levels.show_levels(levels, given, numbered=at == self._turn)
        if self.has_items:
            self._column.activate()
            self.setMaximumHeight(self._column.sizeHint().height())
            self.ensureWidgetVisible(self.items[self._turn], 0, 0)


class Findings(Rows):
    """The rules and tests with their verdicts, and then the hints."""

    chosen = Signal(object)  # a brief Result, or a Hint

    def __init__(self) -> None:
        super().__init__(tr("Rules, tests and hints"), [tr("Rules, tests and hints")], self._cell, wraps=True)
        self._mark: Mark | None = None
        self.found: list[Result | Hint] = []
        self.horizontalHeader().hide()
        self.setStyleSheet("QTableView { border: none; }")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the game.
        self.selectionModel().selectionChanged.connect(self._choose)

    def show_mark(self, mark: Mark | None, hints: Sequence[Hint]) -> None:
        self._mark = mark
        results = [result for result in mark.results if result.kind != MANUAL] if mark else []
        self.found = [*results, *hints[:_MOST_HINTS]]
        self.refresh(len(self.found))

    def _cell(self, at: int, section: int) -> RowCell:
        if self._mark is None or at >= len(self.found):
            return RowCell()
        if isinstance(found := self.found[at], Hint):
            return RowCell(hint_text(found), icon="inspect", meaning=tr("Hint"), muted=True)
        if found.id in self._mark.cell_marks:
            icon, tone = ("accepted", Tone.GOOD) if credit_of(self._mark, found) == 1 else ("wrong", Tone.BAD)
            return RowCell(tr("{name} (overruled)", name=found.name), icon=icon, icon_tone=tone)
        look = look_of_review() if found in open_reviews(self._mark) else look_of(found.status)
        return RowCell(found.name, icon=look.icon, meaning=look.words, icon_tone=look.tone)

    def _choose(self) -> None:
        if rows := self.selectionModel().selectedRows():
            self.chosen.emit(self.found[rows[0].row()])
