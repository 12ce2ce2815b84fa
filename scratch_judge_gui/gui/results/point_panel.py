"""The selected point in full, on either page. Each kind of point has its own panel."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget, QWidget

from scratch_judge_gui.gui.results.comparison import ComparisonPanel
from scratch_judge_gui.gui.results.items import ByEyePanel, RulePanel
from scratch_judge_gui.gui.results.log import LogPanel
from scratch_judge_gui.gui.results.verdicts import KindPanel, VerdictLook
from scratch_judge_gui.judging import Point, Result
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.kinds.rubric import MANUAL, RULE
from scratch_judge_gui.problem.problem import BEHAVIOUR, IO

# A kind that has no entry gets a `LogPanel`, which shows any verdict and its reason.
PANELS: dict[str, Callable[[QWidget], KindPanel]] = {
    IO: ComparisonPanel,
    BEHAVIOUR: LogPanel,
    RULE: RulePanel,
    MANUAL: ByEyePanel,
}


class PointPanel(QStackedWidget):
    """Shows the panel of the point's kind. `controls` makes the page's own buttons for the panel of a kind."""

    def __init__(self, controls: Callable[[str], QWidget]) -> None:
        super().__init__()
        self.panels = {kind: make(controls(kind)) for kind, make in PANELS.items()}
        self._other = LogPanel(controls(""))
        for panel in (*self.panels.values(), self._other):
            self.addWidget(panel)

    def show_point(self, job: Job, point: Point, result: Result | None, look: VerdictLook) -> None:
        panel = self.panels.get(point.kind, self._other)
        panel.show_point(job, point, result, look)
        self.setCurrentWidget(panel)

    def clear(self) -> None:
        for panel in (*self.panels.values(), self._other):
            panel.clear()

    def shut_down(self) -> None:
        for panel in self.panels.values():
            panel.shut_down()
