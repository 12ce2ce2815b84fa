"""A button that finds the smallest input on which a failed point's project goes wrong, for the debugger."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.widgets.buttons import link_button
from scratch_judge_gui.gui.widgets.layout import row
from scratch_judge_gui.gui.widgets.plain_text import show_problem
from scratch_judge_gui.gui.widgets.solution_work import SolutionWork
from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.test_making.runner import Runner
from scratch_judge_gui.test_making.smallest import SavedCounterexample, find_smallest
from scratch_judge_gui.test_making.solution import solution_file


class SmallestInput(QWidget):
    """Shows only for a failed input and output, where there is a solution. Its finds last until `shut_down`."""

    found = Signal(object, object, object)  # the job, the point and the result, as `point_request` takes them

    def __init__(self) -> None:
        super().__init__()
        self._failed: tuple[Job, Point] | None = None
        self._saved: list[SavedCounterexample] = []
        self.button = link_button(tr("Find the Smallest Input"), self._search)
        self.button.setToolTip(tr("Find the smallest input on which this project and your solution differ"))
        self.work = SolutionWork(tr("Looking for the smallest input"))
        row(self.button, self.work, on=self, margins=0)
        self.work.busy_changed.connect(self.button.setHidden)
        self.hide()

    def show_point(self, job: Job, point: Point, result: Result) -> None:
        self.clear()
        is_failure = point.kind == IO and result.status is not Status.AC
        if is_failure and solution_file(job.problem.folder, job.problem.settings):
            self._failed = job, point
            self.show()

    def clear(self) -> None:
        self.work.stop()
        self._failed = None
        self.hide()

    def shut_down(self) -> None:
        self.work.shut_down()
        while self._saved:
            self._saved.pop().close()

    def _search(self) -> None:
        assert self._failed is not None
        job, point = self._failed

        def search(runner: Runner) -> SavedCounterexample | None:
            smallest = find_smallest(runner, job, point)
            return SavedCounterexample(job, smallest) if smallest else None

        self.work.start(search, self._hand_over, self._fail)

    def _hand_over(self, saved: SavedCounterexample | None) -> None:
        if saved is None:
            self._fail(tr("On this test the project does what your solution does. Check the expected output."))
        else:
            self._saved.append(saved)
            self.found.emit(saved.job, saved.point, saved.result)

    def _fail(self, why: str) -> None:
        show_problem(self.window(), tr("No smallest input was found."), why)
