"""What the class as a whole got wrong: the chart, and the wrong answers in groups."""

from collections import Counter
from typing import NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QHeaderView, QTableWidget, QTableWidgetItem, QVBoxLayout

from scratch_judge_gui.classroom.model import WrongAnswer
from scratch_judge_gui.gui.classroom.chart import Bar, PassChart
from scratch_judge_gui.gui.classroom.grid_model import GridModel
from scratch_judge_gui.gui.classroom.session import ClassSession, unless_closed
from scratch_judge_gui.gui.classroom.wording import answer_text, one_line, pupils_text
from scratch_judge_gui.gui.results.verdicts import reason_in
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.judging import Status
from scratch_judge_gui.messages import tr

_MOST_GROUPS = 100
# Grouping reads the whole class, so it is done less often while marking goes on.
_WAIT_MS, _WAIT_WHILE_MARKING_MS = 30, 1500


class Group(NamedTuple):
    problem: str
    answer: WrongAnswer

    @property
    def identity(self) -> tuple[object, ...]:
        """It stays the same as pupils join."""
        answer = self.answer
        return self.problem, answer.point_id, answer.line, answer.said, None if answer.line else answer.details


class ClassCard(QFrame):
    group_changed = Signal()
    group_chosen = Signal()  # by the teacher, after `group_changed`

    def __init__(self, session: ClassSession, grid: GridModel) -> None:
        super().__init__()
        self._session, self._grid = session, grid
        self._background = LatestTask(self)
        self._groups: list[Group] = []
        self.group: Group | None = None
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._read_groups)
        self.setProperty("role", "card")
        self._heading = PlainLabel(bold=True)
        self._out_of = PlainLabel(muted=True)
        self.chart = PassChart()
        self._hint = PlainLabel(muted=True)
        self.answers = QTableWidget(0, 2)
        self._set_up_answers()

        column = QVBoxLayout(self)
        column.setContentsMargins(theme.MARGIN, theme.GAP, theme.MARGIN, theme.GAP)
        column.setSpacing(4)
        column.addLayout(_heading(self._heading, self._out_of))
        column.addWidget(self.chart)
        column.addSpacing(4)
        column.addLayout(_heading(PlainLabel(tr("Wrong answers"), bold=True), self._hint))
        column.addWidget(self.answers, 1)

    def refresh(self) -> None:
        bars = self._bars()
        self.chart.show_bars(bars)
        self._heading.setText(tr("Passed each point") if self._grid.problem else tr("Full marks"))
        judged = max((bar.judged for bar in bars), default=0)
        self._out_of.setText(tr("of {pupils} judged", pupils=pupils_text(judged)))
        if self._session.file is None:
            self._background.cancel()
            self._show_groups([])
        elif not self._session.task:
            self._soon.start(_WAIT_MS)
        elif not self._soon.isActive():
            self._soon.start(_WAIT_WHILE_MARKING_MS)

    def let_go(self) -> None:
        self.answers.clearSelection()

    def shut_down(self) -> None:
        self._soon.stop()
        self._background.shut_down()

    def _set_up_answers(self) -> None:
        answers = self.answers
        answers.setAccessibleName(tr("Wrong answers"))
        answers.setStyleSheet("QTableView { border: none; }")
        answers.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        answers.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        answers.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        answers.setTabKeyNavigation(False)
        answers.setShowGrid(False)
        answers.setWordWrap(False)
        answers.setMinimumHeight(30)
        answers.horizontalHeader().hide()
        answers.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        answers.verticalHeader().hide()
        answers.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        answers.itemSelectionChanged.connect(self._choose)

    def _bars(self) -> list[Bar]:
        marks, shown, accepted = self._grid.roster.marks.items(), self._grid.problem, Status.AC
        outcomes: list[tuple[object, bool]]
        if shown:
            outcomes = [(r.id, r.status is accepted) for key, mark in marks if key[1] == shown for r in mark.results]
        else:
            outcomes = [(key[1], mark.score == 100) for key, mark in marks if mark.score is not None]
        counts = Counter(outcomes)
        keys = [column.problem if column.point is None else column.point for column in self._grid.columns]
        return [
            Bar(*column[:2], counts[key, True], counts[key, True] + counts[key, False])
            for column, key in zip(self._grid.columns, keys, strict=True)
        ]

    def _read_groups(self) -> None:
        if (class_file := self._session.file) is None:
            return
        if self._background.is_busy:
            self._soon.start(_WAIT_MS)
            return
        problems = [self._grid.problem] if self._grid.problem else list(self._grid.roster.problems)

        def read() -> list[Group]:
            groups = [Group(problem, answer) for problem in problems for answer in class_file.wrong_answers(problem)]
            return sorted(groups, key=lambda group: -len(group.answer.pupils))[:_MOST_GROUPS]

        self._background.request(unless_closed(read), self._show_groups, lambda _: None)

    def _show_groups(self, groups: list[Group]) -> None:
        groups = [group for group in groups if group.problem in self._grid.roster.problems]
        self._hint.setText(tr("choose one to see who") if groups else tr("none"))
        self._groups, chosen = groups, self.group
        wheres = [self._where(group) for group in groups]
        self.answers.blockSignals(True)
        self.answers.setRowCount(len(groups))
        for row, (group, where) in enumerate(zip(groups, wheres, strict=True)):
            for section, text in enumerate((answer_text(group.answer), where)):
                item = QTableWidgetItem(text)
                item.setToolTip(plain_text.tooltip(f"{where}\n{reason_in(group.answer.details)}"))
                self.answers.setItem(row, section, item)
        widest = max(map(self.fontMetrics().horizontalAdvance, wheres), default=0)
        self.answers.setColumnWidth(1, min(widest + 22, 130))
        self.group = next((group for group in groups if chosen and group.identity == chosen.identity), None)
        if self.group is None:
            self.answers.clearSelection()
        elif [index.row() for index in self.answers.selectionModel().selectedRows()] != [groups.index(self.group)]:
            self.answers.selectRow(groups.index(self.group))
        self.answers.blockSignals(False)
        if self.group != chosen:
            self.group_changed.emit()

    def _where(self, group: Group) -> str:
        number = group.answer.point_id
        if self._grid.problem is None:
            return one_line(f"{group.problem}, {number}")
        heading = next((column.heading for column in self._grid.columns if column.point == number), str(number))
        return tr("point {name}", name=heading) if heading.isdigit() else heading

    def _choose(self) -> None:
        rows = self.answers.selectionModel().selectedRows()
        self.group = self._groups[rows[0].row()] if rows else None
        self.group_changed.emit()
        if self.group:
            self.group_chosen.emit()


def _heading(title: PlainLabel, aside: PlainLabel) -> QHBoxLayout:
    row = QHBoxLayout()
    row.addWidget(title, 1)
    row.addWidget(aside)
    return row
