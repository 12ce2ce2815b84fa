"""A point's verdict and its reason, with the log and the picture that a behaviour test leaves."""

from collections.abc import Sequence

from PySide6.QtCore import QLocale, QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QWidget

from scratch_judge_gui.gui.results.verdicts import KindPanel, VerdictLook, reason_in
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.messages import texts_in, tr, translated
from scratch_judge_gui.problem.problem import BEHAVIOUR
from scratch_judge_gui.testing.record import LogEntry, reason_of_failure


class LogRows(Rows):
    """A test's log. The entries from `reached` on are yet to come, and look faint."""

    def __init__(self, *, brief: bool = False) -> None:
        time_title = tr("Time") if brief else tr("Game time")
        super().__init__(tr("Log of the test"), [time_title, tr("What happened")], self._cell)
        self.entries: Sequence[LogEntry] = ()
        self.reached = 0
        self._told: list[str] = []
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(0, max(map(self.fontMetrics().horizontalAdvance, (time_title, "00.00 s"))) + 24)

    def show_log(self, entries: Sequence[LogEntry], told: str = "") -> None:
        """A failure that the message `told` was made from is not given again, since that stands above the log."""
        if len(entries) > 1 and entries[-2].kind == "fail" and reason_of_failure(entries[-1]) == entries[-2].message:
            entries = entries[:-1]
        self.entries, self.reached, self._told = entries, len(entries), list(texts_in(told))
        self.clearSelection()
        self.refresh(len(entries))
        self.reveal(next((row for row, entry in enumerate(entries) if entry.kind == "fail" or self._is_told(row)), 0))

    def _is_told(self, row: int) -> bool:
        """A failure, or the last word of a test that could not begin."""
        entry = self.entries[row]
        failure = entry.message if entry.kind == "fail" else reason_of_failure(entry)
        return bool(failure) and failure in self._told

    def _cell(self, row: int, column: int) -> RowCell:
        if row >= len(self.entries):
            return RowCell()
        entry = self.entries[row]
        tone = Tone.BAD if entry.kind == "fail" else None
        if column == 0:
            seconds = f"{entry.seconds:.2f}".replace(".", QLocale().decimalPoint())
            return RowCell(tr("{seconds} s", seconds=seconds), tone, muted=True)
        icon, icon_tone, meaning = {
            "action": ("run", Tone.ACCENT, tr("Action")),
            "pass": ("tick", Tone.GOOD, tr("Passed")),
            "fail": ("wrong", Tone.BAD, tr("Failed")),
            "comment": ("written", Tone.MUTED, tr("Comment")),
        }[entry.kind]
        words = tr("The test failed here.") if self._is_told(row) else entry.message
        return RowCell(words, tone, icon, meaning, row >= self.reached, icon_tone)


_WIDEST = 480


class PictureView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName(tr("Picture of the difference"))
        self.setToolTip(tr("The difference between the two drawings"))
        self.hide()

    def show_picture(self, png: bytes | None) -> None:
        self.image = QImage.fromData(png) if png else QImage()
        self.setVisible(not self.image.isNull())
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedWidth(min(_WIDEST, self.height() * 4 // 3))

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio, keep = self.devicePixelRatioF(), Qt.AspectRatioMode.KeepAspectRatio
        # Scaled by the image, since the painter's own scaling drops thin lines.
        fitted = self.image.scaled(self.size() * ratio, keep, Qt.TransformationMode.SmoothTransformation)
        area = QRect(0, 0, round(fitted.width() / ratio), round(fitted.height() / ratio))
        with QPainter(self) as painter:
            painter.drawImage(area, fitted)
            painter.setPen(theme.wash(Tone.MUTED, 0.3))
            painter.drawRect(area.adjusted(0, 0, -1, -1))


_LONGEST_EXPLANATION = 320


class LogPanel(KindPanel):
    def __init__(self, *controls: QWidget) -> None:
        super().__init__()
        self._icon = IconLabel("skipped", Tone.MUTED, 18)
        self.title = ElidedLabel(bold=True, scale=1.1)
        self.explanation = PlainLabel(wrap=True)
        self.explanation.setContentsMargins(4, 0, 0, 0)
        self.explanation.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.explanation.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.rows = LogRows()
        self.picture = PictureView()

        heading = row(self._icon, (self.title, 1), *controls, margins=(4, 0, 0, 0))
        # The last part takes the spare room only where there is no log.
        words = column(heading, self.explanation, (self.rows, 1), (None, 0))
        row((words, 1), self.picture, on=self, margins=0, spacing=theme.GAP)

    def show_point(self, job: Job, point: Point, result: Result | None, look: VerdictLook) -> None:
        self.rows.setVisible(point.kind == BEHAVIOUR or bool(result and result.log))
        if result:
            self.show_result(point.name, look, result)
        else:
            self.show_note(look, look.words, point.name)

    def show_result(self, title: str, look: VerdictLook, result: Result) -> None:
        passed = result.status is Status.AC
        explanation = tr("Every check passed.") if passed else reason_in(result.details)
        self._head(title, look, explanation)
        self.rows.show_log(result.log or (), result.details if len(explanation) <= _LONGEST_EXPLANATION else "")
        self.picture.show_picture(result.picture)

    def show_note(self, look: VerdictLook, note: str, title: str = "") -> None:
        self._head(title or look.words, look, note)
        self.rows.show_log(())
        self.picture.show_picture(None)

    def _head(self, title: str, look: VerdictLook, explanation: str) -> None:
        self._icon.set_icon(look.icon, look.tone)
        self.title.setText(title)
        explanation = translated(explanation)
        self.explanation.setText(plain_text.shorten(explanation, _LONGEST_EXPLANATION).replace("\n", " "))
        self.explanation.setToolTip(plain_text.tooltip(explanation if len(explanation) > _LONGEST_EXPLANATION else ""))
