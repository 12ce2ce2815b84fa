"""The ways to look at a class, with the tabs that choose between them."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from scratch_judge_gui.messages import tr


class Views(QObject):
    """The page places `tabs` and `stack`."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName(tr("Views"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.stack = QStackedWidget()
        self.tabs.currentChanged.connect(self._switch)

    @property
    def current(self) -> QWidget:
        return self.stack.currentWidget()

    def add(self, action: QAction, view: QWidget) -> None:
        self.stack.addWidget(view)
        at = self.tabs.addTab(action.iconText())
        self.tabs.setTabToolTip(
            at, f"{action.statusTip()} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})"
        )
        action.triggered.connect(lambda: self.show(view))

    def show(self, view: QWidget) -> None:
        self.tabs.setCurrentIndex(self.stack.indexOf(view))

    def offer(self, view: QWidget, is_offered: bool) -> None:
        """Shows or hides its tab."""
        at = self.stack.indexOf(view)
        if self.current is view and not is_offered:
            self.tabs.setCurrentIndex(0)
        if is_offered != self.tabs.isTabVisible(at):
            self.tabs.setTabVisible(at, is_offered)
            self.tabs.setTabText(at, self.tabs.tabText(at))  # Or Qt leaves the bar at its old width.

    def _switch(self, at: int) -> None:
        self.stack.setCurrentIndex(at)
        self.changed.emit()
        if not self.tabs.hasFocus():
            self.current.setFocus()
