"""A push button that stands for an action."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QPalette
from PySide6.QtWidgets import QPushButton, QSizePolicy

from scratch_judge_gui.gui import icons


class ActionButton(QPushButton):
    def __init__(self, action: QAction, icon: str = "", *, primary: bool = False) -> None:
        super().__init__(f" {action.iconText()}" if icon else action.iconText())
        self._action, self._icon_name, self._primary = action, icon, primary
        self._least_width = 108 if primary else 88 if icon else 0
        self.setProperty("role", "primary" if primary else "")
        self.setAccessibleName(action.iconText())
        self.setToolTip(f"{action.statusTip()} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
        self.setAutoDefault(True)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.setEnabled(action.isEnabled())
        self.clicked.connect(action.trigger)
        action.enabledChanged.connect(self.setEnabled)
        self._colour_icon()

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(self._least_width, 0))

    def show_as(self, words: str, icon: str) -> None:
        self._icon_name = icon
        self.setText(f" {words}")
        self.setAccessibleName(words)
        self._colour_icon()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._colour_icon()

    def _colour_icon(self) -> None:
        role = QPalette.ColorRole.Base if self._primary else QPalette.ColorRole.Text
        if self._icon_name:
            self.setIcon(icons.line_icon(self._icon_name, QGuiApplication.palette().color(role)))
