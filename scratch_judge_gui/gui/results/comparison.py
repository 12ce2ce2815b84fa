"""One point in full: its input, and the expected output beside the project's."""

from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QThread, Signal, Slot
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QVBoxLayout, QWidget

from scratch_judge_gui.gui.results import difference
from scratch_judge_gui.gui.results.lines import LinesColumn, LinesView
from scratch_judge_gui.gui.results.verdicts import VerdictLook, reason_in
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel, shorten
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.messages import JudgeError, tr


@dataclass(frozen=True)
class PointText:
    input: list[str] = field(default_factory=list)
    expected: list[str] = field(default_factory=list)
    failure: str = ""


class PointReader(QObject):
    """Only the latest request is answered, so holding an arrow key down queues nothing up."""

    read = Signal(object)  # a PointText

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: Point | None = None
        self._thread: _ReadThread | None = None

    def request(self, point: Point | None) -> None:
        self._wanted = point
        if point is not None and self._thread is None:
            self._thread = _ReadThread(point, self)
            self._thread.finished.connect(self._deliver)
            self._thread.start()

    def shut_down(self) -> None:
        self._wanted = None
        if self._thread is not None:
            self._thread.wait()

    @Slot()
    def _deliver(self) -> None:
        thread, self._thread = self._thread, None
        assert thread is not None
        thread.wait()
        thread.deleteLater()
        if thread.point is self._wanted:
            self.read.emit(thread.text)
        else:
            self.request(self._wanted)


class _ReadThread(QThread):
    def __init__(self, point: Point, parent: QObject) -> None:
        super().__init__(parent)
        self.point = point
        self.text = PointText()

    def run(self) -> None:
        try:
            self.text = PointText(self.point.read_input(), self.point.read_expected())
        except JudgeError as error:
            self.text = PointText(failure=str(error))


class ComparisonPanel(QWidget):
    def __init__(self, button: QWidget) -> None:
        super().__init__()
        self._shown: tuple[Point, Result | None, VerdictLook] | None = None
        self.by_lines = True  # whether output is compared exactly, line for line
        self._reader = PointReader(self)
        self._reader.read.connect(self._fill)
        self._icon = IconLabel("skipped", Tone.MUTED, 18)
        self.title = PlainLabel(bold=True, scale=1.1)
        self.explanation = ElidedLabel()
        self.input = LinesView(tr("Input"))
        self.outputs = LinesView(tr("Expected and actual output"))

        heading = QHBoxLayout()
        heading.setContentsMargins(4, 0, 0, 0)
        heading.addWidget(self._icon)
        heading.addWidget(self.title)
        heading.addSpacing(theme.GAP)
        heading.addWidget(self.explanation, 1)
        heading.addWidget(button)
        panes = QSplitter(childrenCollapsible=False, handleWidth=theme.GAP)
        panes.addWidget(self.input)
        panes.addWidget(self.outputs)
        panes.setSizes([1000, 3000])
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(theme.GAP)
        column.addLayout(heading)
        column.addWidget(panes, 1)
        self.clear()

    def show_point(self, point: Point, result: Result | None, look: VerdictLook) -> None:
        self._shown = point, result, look
        self._reader.request(point)

    def clear(self) -> None:
        self._shown = None
        self._reader.request(None)
        self._icon.set_icon("skipped", Tone.MUTED)
        self.title.setText(tr("No point selected"))
        self.explanation.setText("")
        self.input.lines.show([LinesColumn(tr("Input"))])
        self.outputs.lines.show([LinesColumn(tr("Expected output")), LinesColumn(tr("Actual output"))])

    def shut_down(self) -> None:
        self._reader.shut_down()

    def _fill(self, text: PointText) -> None:
        assert self._shown is not None
        point, result, look = self._shown
        no_lines = tr("(cannot be read)") if text.failure else tr("(nothing)")
        given = LinesColumn(tr("Input"), text.input, "" if text.input else no_lines)
        expected = LinesColumn(tr("Expected output"), text.expected, "" if text.expected else no_lines)
        actual = self._actual(result)
        wrong_row = result.line - 1 if result and result.line and not text.failure and self.by_lines else None

        self._icon.set_icon(look.icon, look.tone)
        self.title.setText(tr("Point {name}", name=shorten(point.name, 30)))
        self.explanation.setText(text.failure or (self._explain(result, expected, actual) if result else look.words))
        self.input.lines.show([given])
        self.outputs.lines.show([expected, actual], wrong_row)

    def _actual(self, result: Result | None) -> LinesColumn:
        title = tr("Actual output")
        if result is None:
            return LinesColumn(title)
        # Spaces at the end of a line do not count, so they must not show up as a difference.
        lines = list(map(str.rstrip, result.output))
        if result.output_cut:
            return LinesColumn(title, lines, tr("(the rest was too long to keep)"))
        if lines:
            return LinesColumn(title, lines)
        ran_to_the_end = result.status in (Status.AC, Status.WA)
        return LinesColumn(title, note=tr("(nothing)") if ran_to_the_end else tr("(stopped with no output kept)"))

    def _explain(self, result: Result, expected: LinesColumn, actual: LinesColumn) -> str:
        if result.status is Status.AC:
            exact, loose = tr("The output is as expected."), tr("The output is right by the problem’s rules.")
            return exact if self.by_lines else loose
        if result.status is Status.TLE:
            return tr("Out of time: it is too slow, or a loop never ends.")
        if result.status is Status.MLE:
            return tr("Out of memory: a list or a text may grow without end.")
        # Where the output was cut, only the judge has seen the whole of the wrong line.
        if not self.by_lines:
            return reason_in(result.details)
        if result.line is None or (result.output_cut and result.line >= len(result.output)):
            return result.details
        wanted, got = expected.line(result.line - 1), actual.line(result.line - 1)
        if wanted == got:
            return tr("The expected output has changed since this point was judged. Run again.")
        return difference.explain(result.line, wanted, got)
