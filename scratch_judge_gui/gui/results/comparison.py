"""One point in full: its input, and the expected output beside the project's."""

from functools import partial

from PySide6.QtWidgets import QWidget

from scratch_judge_gui.classroom.marking import NEAR_THE_LIMIT
from scratch_judge_gui.gui.results import difference
from scratch_judge_gui.gui.results.lines import LinesColumn, LinesView
from scratch_judge_gui.gui.results.reading import ReadingView
from scratch_judge_gui.gui.results.verdicts import KindPanel, VerdictLook, look_of_review, reason_in
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import column, row, split
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, TwoLineLabel, shorten
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.messages import find, tr
from scratch_judge_gui.problem.settings.model import CheckSettings


class ComparisonPanel(KindPanel):
    def __init__(self, controls: QWidget) -> None:
        super().__init__()
        self._by_lines = True  # whether output is compared exactly, line for line
        self._background = LatestTask(self)
        self._icon = IconLabel("skipped", Tone.MUTED, 18)
        self.title = PlainLabel(bold=True, scale=1.1)
        self.explanation = TwoLineLabel()
        self.input = LinesView(tr("Input"))
        self.outputs = LinesView(tr("Expected and actual output"))
        self.reading = ReadingView()

        heading = row(self._icon, self.title, theme.GAP, (self.explanation, 1), controls, margins=(4, 0, 0, 0))
        panes = split({self.input: 100, self.outputs: 300, self.reading: 300})
        column(heading, (panes, 1), on=self, margins=0, spacing=theme.GAP)
        self.clear()

    def show_point(self, job: Job, point: Point, result: Result | None, look: VerdictLook) -> None:
        def fill(given: list[str], wanted: list[str], failure: str = "") -> None:
            no_lines = tr("(cannot be read)") if failure else tr("(nothing)")
            expected = LinesColumn(tr("Expected output"), wanted, "" if wanted else no_lines)
            actual = self._actual(result)
            wrong_row = result.line - 1 if result and result.line and not failure and self._by_lines else None
            self._icon.set_icon(look.icon, look.tone)
            self.title.setText(tr("Test {name}", name=shorten(point.name, 30)))
            has_verdict = look != look_of_review()
            explanation = self._explain(result, expected, actual) if result and has_verdict else look.words
            self.explanation.setText(failure or explanation)
            self.input.lines.show([LinesColumn(tr("Input"), given, "" if given else no_lines)])
            self.outputs.lines.show([expected, actual], wrong_row)
            self.reading.show_reading(result.reading if result else None)

        self._by_lines = job.problem.settings.check == CheckSettings()
        self._background.request(
            lambda: (point.read_input(), point.read_expected()), lambda texts: fill(*texts), partial(fill, [], [])
        )

    def clear(self) -> None:
        self._background.cancel()
        self._icon.set_icon("skipped", Tone.MUTED)
        self.title.setText(tr("No test selected"))
        self.explanation.setText("")
        self.reading.show_reading(None)
        self.input.lines.show([LinesColumn(tr("Input"))])
        self.outputs.lines.show([LinesColumn(tr("Expected output")), LinesColumn(tr("Actual output"))])

    def shut_down(self) -> None:
        self._background.shut_down()

    def _actual(self, result: Result | None) -> LinesColumn:
        title = tr("Answer found") if result and result.reading else tr("Actual output")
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
        if (near := find(result.details, NEAR_THE_LIMIT)) is not None:
            return near
        if result.status is Status.AC:
            exact, loose = tr("The output is as expected."), tr("The output is right by the assignment’s rules.")
            return exact if self._by_lines else loose
        if result.status is Status.TLE:
            return tr("Out of time: it is too slow, or a loop never ends.")
        if result.status is Status.MLE:
            return tr("Out of memory: a list or a text may grow without end.")
        if not self._by_lines:
            return reason_in(result.details)
        # Where the output was cut, only the judge has seen the whole of the wrong line.
        if result.line is None or (result.output_cut and result.line >= len(result.output)):
            return result.details
        wanted, got = expected.line(result.line - 1), actual.line(result.line - 1)
        if wanted == got:
            return tr("The expected output has changed since this test was judged. Run again.")
        return difference.explain(result.line, wanted, got)
