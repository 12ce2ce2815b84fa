"""The dialog that says how strong the tests are, and shows each mistake that they miss as blocks."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLocale, QPoint, QRect, QSize, Signal
from PySide6.QtWidgets import QHeaderView, QTabWidget, QWidget

from scratch_judge_gui.gui.blocks.view import ScriptView
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.solution_work import SolutionWork
from scratch_judge_gui.messages import joined, tr, tr_count
from scratch_judge_gui.problem.editing import Pair
from scratch_judge_gui.project.labels import describe
from scratch_judge_gui.test_making.runner import Runner
from scratch_judge_gui.test_making.solution import Solution
from scratch_judge_gui.test_making.strength import Strength, measure_strength

_FULL_SIZE = QSize(1000, 640)
_WIDTH_WHILE_WAITING = 560
_HEIGHT_OF_LISTS = 170
_WIDTH_OF_INPUTS = 270


class StrengthDialog(ThemedDialog):
    """It starts to measure at once. `solution` is called on another thread. `remarks` are shown above the result."""

    wanted = Signal(object)  # the pairs that would catch what is missed

    def __init__(self, parent: QWidget, solution: Callable[[Runner], Solution], remarks: Sequence[str] = ()) -> None:
        super().__init__(parent, tr("Strength of the Tests"), tr("&Add Tests That Catch Them"))
        self._lines: list[list[tuple[str, ...]]] = [[], [], []]
        self.strength: Strength | None = None
        self.heading = PlainLabel(tr("Planting mistakes in your solution…"), bold=True, scale=1.3, wrap=True)
        self._explained = tr("Each mistake is one small change to your solution, such as a pupil might make.")
        self.advice = PlainLabel(self._explained, muted=True, wrap=True)
        self.remarks = PlainLabel(joined(remarks, "\n"), wrap=True)
        self.work = SolutionWork(tr("Planting mistakes"))
        self.missed = self._rows(0, tr("Mistakes that are missed"), [tr("Mistake"), tr("An input that catches it")])
        self.missed.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        self.missed.setColumnWidth(1, _WIDTH_OF_INPUTS)
        self.unrun = self._rows(1, tr("Blocks that no test runs"), [tr("Block"), tr("Sprite")])
        self.steps = self._rows(2, tr("Steps of your solution"), [tr("Test"), tr("Steps")])
        self.lists = QTabWidget()
        for rows in (self.missed, self.unrun, self.steps):
            self.lists.addTab(rows, rows.accessibleName())
        self.lists.setFixedHeight(_HEIGHT_OF_LISTS)
        self.right, self.wrong = ScriptView(), ScriptView()
        self._wrong_side = QWidget()
        column(
            PlainLabel(tr("With the mistake"), bold=True),
            (self.wrong, 1),
            on=self._wrong_side,
            margins=0,
            spacing=theme.GAP,
        )
        scripts = row(
            (column(PlainLabel(tr("Your solution"), bold=True), (self.right, 1), spacing=theme.GAP), 1),
            (self._wrong_side, 1),
        )
        self._findings = QWidget()
        column(self.lists, (scripts, 1), on=self._findings, margins=0, spacing=theme.MARGIN)
        above = self.remarks, self.heading, self.advice, self.work
        self.column.addLayout(column(*above, (self._findings, 1), self.buttons))
        self._findings.hide()
        self.work.stop_button.hide()  # Close does the same.
        self.remarks.setVisible(bool(remarks))
        self._wrong_side.hide()
        self.accept_button.hide()
        self.cancel_button.setText(tr("Close"))
        self.setMinimumWidth(_WIDTH_WHILE_WAITING)

        for signal in (
            self.lists.currentChanged,
            *(each.selectionModel().currentRowChanged for each in (self.missed, self.unrun)),
        ):
            signal.connect(self._show_blocks)
        self.accepted.connect(lambda: self.wanted.emit(self._catching_pairs()))
        self.finished.connect(self.work.shut_down)
        self.work.start(lambda runner: measure_strength(solution(runner)), self._show_strength, self._fail)

    def _rows(self, number: int, name: str, titles: list[str]) -> Rows:
        def cell(row: int, column: int) -> RowCell:
            lines = self._lines[number]
            return RowCell(lines[row][column] if row < len(lines) else "")

        return Rows(name, titles, cell)

    def _fail(self, why: str) -> None:
        self.heading.setText(tr("The strength could not be measured."))
        self.advice.setText(why)
        self.adjustSize()

    def _show_strength(self, strength: Strength) -> None:
        self.strength, sprites = strength, strength.project.sprites
        self.heading.setText(strength.summary())
        harmless = tr_count(
            "{count} other change made no difference, and is not counted.",
            "{count} other changes made no difference, and are not counted.",
            strength.harmless,
        )
        self.advice.setText(joined([self._explained, harmless if strength.harmless else ""]))
        self._lines = [
            [
                (each.fault.message(), each.witness.input.replace("\n", " / ") if each.witness else "")
                for each in strength.survivors
            ],
            [
                (describe(spot.block), sprites[spot.sprite].name if spot.sprite else tr("Stage"))
                for spot in strength.unrun
            ],
            [(str(number), QLocale().toString(steps)) for number, steps in enumerate(strength.steps, 1)],
        ]
        self.missed.when_empty, self.unrun.when_empty = tr("None is missed."), tr("The tests run every block.")
        for tab, (rows, lines) in enumerate(zip((self.missed, self.unrun, self.steps), self._lines, strict=True)):
            rows.refresh(len(lines))
            rows.select(0 if lines else -1)
            if rows is not self.steps:
                self.lists.setTabText(tab, f"{rows.accessibleName()} ({len(lines)})")
        self._unfold()
        if strength.unrun and not strength.survivors:
            self.lists.setCurrentWidget(self.unrun)
        self.accept_button.setVisible(bool(self._catching_pairs()))
        (self.missed if strength.survivors else self.cancel_button).setFocus()
        self._show_blocks()

    def _unfold(self) -> None:
        room = self.screen().availableGeometry()
        area = QRect(QPoint(), _FULL_SIZE.boundedTo(room.size() * 0.9))
        area.moveCenter(room.center())
        self._findings.show()
        self.setGeometry(area)

    def _catching_pairs(self) -> list[Pair]:
        witnesses = (each.witness for each in self.strength.survivors) if self.strength else ()
        return list(dict.fromkeys(Pair(each.input, each.expected) for each in witnesses if each))

    def _show_blocks(self) -> None:
        if (strength := self.strength) is None:
            return
        project, shown = strength.project, self.lists.currentWidget()
        sprite, lit = max(project.sprites, key=lambda each: len(each.scripts)), None
        has_fault = shown is self.missed and bool(strength.survivors)
        if has_fault:
            fault = strength.survivors[self.missed.currentIndex().row()].fault
            sprite, lit = project.sprites[fault.spot.sprite], fault.spot.statement.id
            changed = (
                fault.changed_statements()[1]
                or [*filter(None, [fault.spot.parent]), *fault.spot.stack[: fault.spot.at]][-1:]
            )
            if reporter := fault.changed_reporter():
                lit, changed = reporter[0].id, [reporter[1]]
            self.wrong.set_sprite(fault.planted_in(project).sprites[fault.spot.sprite])
            self.wrong.set_current(changed[0].id if changed else None, failed=bool(fault.blocks))
        elif shown is self.unrun and strength.unrun:
            spot = strength.unrun[self.unrun.currentIndex().row()]
            sprite, lit = project.sprites[spot.sprite], spot.block.id
        self._wrong_side.setVisible(has_fault)
        self.right.set_sprite(sprite)
        self.right.set_current(lit)
