"""A strip with the progress of work on the teacher's solution, and a button that stops it."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.layout import row
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.messages import tr
from scratch_judge_gui.test_making.runner import Cancelled, Runner

_Value = TypeVar("_Value")


class SolutionWork(QWidget):
    """Does one piece of work at a time on another thread, and shows only while it does."""

    busy_changed = Signal(bool)
    stopped = Signal()  # by its button
    _advanced = Signal(object, float)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._background = LatestTask(self)
        self._runner: Runner | None = None
        self._bar = QProgressBar(textVisible=False, maximum=100)
        self._bar.setAccessibleName(name)
        self._bar.setMinimumWidth(120)
        self.stop_button = QPushButton(tr("Stop"), autoDefault=False)
        row((self._bar, 1), self.stop_button, on=self, margins=0, spacing=theme.GAP)
        self.stop_button.clicked.connect(self.stop)
        self.stop_button.clicked.connect(self.stopped)
        self._advanced.connect(self._show_share)
        self.hide()

    @property
    def busy(self) -> bool:
        return self._runner is not None

    def start(
        self, work: Callable[[Runner], _Value], done: Callable[[_Value], object], failed: Callable[[str], object]
    ) -> None:
        """Earlier work is stopped, and never answered."""
        self.stop()
        runner: Runner = Runner(lambda share: self._advanced.emit(runner, share))

        def do() -> list[_Value]:
            with runner, suppress(Cancelled):
                return [work(runner)]
            return []

        def end(then: Callable[[], object]) -> None:
            self._set_runner(None)
            then()

        self._set_runner(runner)
        self._background.request(do, lambda value: end(lambda: done(value[0])), lambda why: end(lambda: failed(why)))

    def stop(self) -> None:
        if runner := self._runner:
            self._background.cancel()
            runner.cancel()
            self._set_runner(None)

    def shut_down(self) -> None:
        self.stop()
        self._background.shut_down()

    def _set_runner(self, runner: Runner | None) -> None:
        self._runner = runner
        self._bar.setValue(0)
        self.setVisible(self.busy)
        self.busy_changed.emit(self.busy)

    def _show_share(self, runner: Runner, share: float) -> None:
        if runner is self._runner:
            self._bar.setValue(round(100 * share))
