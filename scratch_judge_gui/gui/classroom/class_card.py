"""What the class as a whole got wrong: a chart of who passed, and the wrong answers in groups."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QSizePolicy, QToolTip, QWidget

from scratch_judge_gui.classroom.model import WrongAnswer
from scratch_judge_gui.classroom.reviews import open_reviews
from scratch_judge_gui.gui.classroom.grid_model import GridModel
from scratch_judge_gui.gui.classroom.session import ClassSession, unless_closed
from scratch_judge_gui.gui.classroom.snapshot import credit_of
from scratch_judge_gui.gui.classroom.wording import answer_text, one_line
from scratch_judge_gui.gui.results.verdicts import reason_in
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Status
from scratch_judge_gui.judging.kinds.rubric import MANUAL
from scratch_judge_gui.messages import tr, tr_count

_MOST_GROUPS = 100
# Grouping reads the whole class, so it is done less often while marking goes on.
_WAIT_MS, _WAIT_WHILE_MARKING_MS = 30, 1500
_WIDEST_BAR = 34
_CELL_PADDING, _PLACE_WIDTH = 16, 130
_SHORTEST_HEADING = 4
_MOST_LYING, _LYING_LENGTH, _COUNT_WIDTH = 8, 90, 30
_FEWEST_FOR_DOUBT = 3  # pupils who all fail a test, before the test itself is in doubt
_CENTRE = Qt.AlignmentFlag.AlignCenter


class Bar(NamedTuple):
    heading: str
    name: str
    passed: int
    judged: int


class PassChart(QWidget):
    """The bars stand side by side. A few with long names lie one below another, so that the names can be read."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.bars: list[Bar] = []
        self._is_lying = False
        self._fit()
        self.setAccessibleName(tr("How many passed"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_bars(self, bars: Sequence[Bar]) -> None:
        if list(bars) != self.bars:
            self.bars = list(bars)
            self.setAccessibleDescription(" ".join(map(self._words, bars)))
            self._fit()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.bars:
            QToolTip.showText(
                event.globalPos(), plain_text.tooltip(self._words(self.bars[self._at(event.pos())])), self
            )
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.bars:
            self.chosen.emit(self._at(event.position().toPoint()))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_lying:
            self._paint_lying()
        elif self.bars:
            self._paint_standing()

    def _fit(self) -> None:
        metrics, count = self.fontMetrics(), len(self.bars)
        widest = max((metrics.horizontalAdvance(bar.heading) for bar in self.bars), default=0)
        self._is_lying = 0 < count <= _MOST_LYING and widest + 4 > self.width() / count
        self.setFixedHeight(count * metrics.height() if self._is_lying else 2 * metrics.height() + 56)

    def _paint_lying(self) -> None:
        metrics, most = self.fontMetrics(), max(1, *(bar.judged for bar in self.bars))
        line, left = metrics.height(), self.width() - _LYING_LENGTH - _COUNT_WIDTH
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, bar in enumerate(self.bars):
                area = QRectF(0, at * line, self.width(), line)
                painter.setPen(Qt.PenStyle.NoPen)
                for count, colour in _layers(bar, most):
                    painter.setBrush(colour)
                    painter.drawRoundedRect(QRectF(left, area.top() + 4, _LYING_LENGTH * count / most, line - 8), 3, 3)
                painter.setPen(self.palette().text().color())
                painter.drawText(
                    area, 0, metrics.elidedText(bar.heading, Qt.TextElideMode.ElideRight, left - theme.GAP)
                )
                painter.drawText(area, Qt.AlignmentFlag.AlignRight, str(bar.passed) if bar.judged else "–")

    def _paint_standing(self) -> None:
        metrics, slot = self.fontMetrics(), self.width() / len(self.bars)
        line, most = metrics.height(), max(1, *(bar.judged for bar in self.bars))
        width, floor = min(_WIDEST_BAR, 0.7 * slot), self.height() - line - 2
        has_counts = metrics.horizontalAdvance(str(most)) < slot
        every = ceil((metrics.horizontalAdvance(str(len(self.bars))) + 4) / slot)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, bar in enumerate(self.bars):
                left = at * slot + (slot - width) / 2
                painter.setPen(Qt.PenStyle.NoPen)
                for count, colour in _layers(bar, most):
                    height = (floor - line - 2) * count / most
                    painter.setBrush(colour)
                    painter.drawRoundedRect(QRectF(left, floor - height, width, height), 3, 3)
                if has_counts:
                    painter.setPen(self.palette().text().color())
                    painter.drawText(QRectF(at * slot, 0, slot, line), _CENTRE, str(bar.passed) if bar.judged else "–")
                if at % every == 0:
                    room = every * slot
                    painter.setPen(theme.colour(Tone.MUTED))
                    heading = metrics.elidedText(bar.heading, Qt.TextElideMode.ElideRight, int(room) - 2)
                    if heading != bar.heading and len(heading) < _SHORTEST_HEADING:
                        heading = str(at + 1)
                    elif heading.isdigit() and metrics.horizontalAdvance(tr("Test {name}", name="88")) + 4 < slot:
                        heading = tr("Test {name}", name=heading)
                    painter.drawText(QRectF(at * slot, floor + 2, room, line), _CENTRE if every == 1 else 0, heading)

    def _at(self, spot: QPoint) -> int:
        share = spot.y() / self.height() if self._is_lying else spot.x() / self.width()
        return max(0, min(len(self.bars) - 1, int(share * len(self.bars))))

    def _words(self, bar: Bar) -> str:
        return tr_count(
            "{name}: {count} pupil of {total} passed.",
            "{name}: {count} pupils of {total} passed.",
            bar.passed,
            name=bar.name,
            total=bar.judged,
        )


def _layers(bar: Bar, most: int) -> list[tuple[int, QColor]]:
    """The track, and over it those who passed."""
    ink = theme.colour(Tone.GOOD if bar.passed == bar.judged else Tone.ACCENT)
    return [(most, theme.wash(Tone.MUTED, 0.18)), (bar.passed, ink)]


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
        self._is_filling = False
        self.group: Group | None = None
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._read_groups)
        self.setProperty("role", "card")
        # On a small screen it gives way to the strips, which must not push the window off it.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._heading = PlainLabel(bold=True)
        self._out_of = PlainLabel(muted=True)
        self.chart = PassChart()
        self.nobody = Notice("warning", "", two_lines=True)
        self.nobody.button.hide()
        self._hint = PlainLabel(muted=True)
        self.answers = Rows(tr("Wrong answers"), (tr("Wrong answers"), tr("Test")), self._cell, wraps=True)
        self.answers.setStyleSheet("QTableView { border: none; }")
        self.answers.when_empty = tr("There are none.")
        self.answers.setMinimumHeight(30)
        self.answers.horizontalHeader().hide()
        self.answers.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        self.answers.selectionModel().selectionChanged.connect(self._choose)
        column(
            row((self._heading, 1), self._out_of),
            self.chart,
            self.nobody,
            4,
            row((PlainLabel(tr("Wrong answers"), bold=True), 1), self._hint),
            (self.answers, 1),
            on=self,
            margins=(theme.MARGIN, theme.GAP, theme.MARGIN, theme.GAP),
            spacing=4,
        )

    def refresh(self) -> None:
        bars = self._bars()
        self.chart.show_bars(bars)
        self._point_out_unpassed(bars)
        self._heading.setText(tr("How many passed") if self._grid.problem else tr("Full marks"))
        judged = max((bar.judged for bar in bars), default=0)
        self._out_of.setText(tr_count("out of {count} pupil", "out of {count} pupils", judged))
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

    def _point_out_unpassed(self, bars: list[Bar]) -> None:
        """A test that the whole class fails is often the one at fault."""
        problem = self._grid.snapshot.problems.get(self._grid.problem or "")
        by_eye = {point.id for point in problem.points if point.kind == MANUAL} if problem else set()
        names = [
            one_line(bar.name, 60)
            for bar, each in zip(bars, self._grid.columns, strict=True)
            if problem and not bar.passed and bar.judged >= _FEWEST_FOR_DOUBT and each.point not in by_eye
        ]
        if not names or self._session.task:
            self.nobody.set_text("")
        elif len(names) == 1:
            words = tr("Nobody passed test {name}.") if names[0].isdigit() else tr("Nobody passed “{name}”.")
            self.nobody.set_text(words.format(name=names[0]), tr("Check that it asks for what you set."))
        else:
            words = tr_count("Nobody passed {count} of these.", "Nobody passed {count} of these.", len(names))
            self.nobody.set_text(words, tr("Check that they ask for what you set."))
            self.nobody.label.setToolTip(plain_text.tooltip("\n".join(names)))

    def _cell(self, at: int, section: int) -> RowCell:
        if at >= len(self._groups):
            return RowCell()
        group = self._groups[at]
        text = self._where(group) if section else answer_text(group.answer)
        return RowCell(text, meaning=reason_in(group.answer.details))

    def _bars(self) -> list[Bar]:
        marks, shown = self._grid.snapshot.marks.items(), self._grid.problem
        outcomes: list[tuple[object, bool]]
        if shown:
            outcomes = [
                (result.id, credit_of(mark, result) == 1)
                for key, mark in marks
                if key[1] == shown
                for result in mark.results
                if result.status is not Status.PENDING
            ]
        else:
            outcomes = [
                (key[1], mark.score == 100) for key, mark in marks if mark.score is not None and not mark.is_pending
            ]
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
        problems = [self._grid.problem] if self._grid.problem else self._grid.snapshot.current_problems

        marks = self._grid.snapshot.marks
        in_doubt = {(*key, result.id) for key, mark in marks.items() for result in open_reviews(mark)}
        left_out = in_doubt | {(*key, point) for key, mark in marks.items() for point in mark.cell_marks}

        def read() -> list[Group]:
            groups = []
            for problem in problems:
                for answer in class_file.wrong_answers(problem):
                    sure = tuple(each for each in answer.pupils if (each.key, problem, answer.point_id) not in left_out)
                    groups += [Group(problem, replace(answer, pupils=sure))] if sure else []
            return sorted(groups, key=lambda group: -len(group.answer.pupils))[:_MOST_GROUPS]

        self._background.request(unless_closed(read), self._show_groups, lambda _: None)

    def _show_groups(self, groups: list[Group]) -> None:
        groups = [group for group in groups if group.problem in self._grid.snapshot.problems]
        self._hint.setText(tr("Click one to see who") if groups else "")
        self._groups, chosen = groups, self.group
        self._is_filling = True
        self.answers.refresh(len(groups))
        width_of = self.fontMetrics().horizontalAdvance
        places = max((width_of(self._where(group)) for group in groups), default=0)
        answers = max((width_of(answer_text(group.answer)) for group in groups), default=0)
        spare = self.answers.viewport().width() - answers - _CELL_PADDING
        self.answers.setColumnWidth(1, min(places + _CELL_PADDING, max(spare, _PLACE_WIDTH)))
        self.group = next((group for group in groups if chosen and group.identity == chosen.identity), None)
        if self.group:
            self.answers.select(groups.index(self.group))
        else:
            self.let_go()
        self._is_filling = False
        if self.group != chosen:
            self.group_changed.emit()

    def _where(self, group: Group) -> str:
        number = group.answer.point_id
        if self._grid.problem is None:
            return one_line(tr("{assignment}, test {number}", assignment=group.problem, number=number))
        heading = next((column.heading for column in self._grid.columns if column.point == number), str(number))
        return tr("Test {name}", name=heading) if heading.isdigit() else heading

    def _choose(self) -> None:
        if self._is_filling:
            return
        rows = self.answers.selectionModel().selectedRows()
        self.group = self._groups[rows[0].row()] if rows else None
        self.group_changed.emit()
        if self.group:
            self.group_chosen.emit()
