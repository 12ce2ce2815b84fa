"""A compact button that stands for an action."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QToolButton

from scratch_judge_gui.gui import icons, theme
from scratch_judge_gui.gui.theme import Tone


class ToolButton(QToolButton):
    """A click leaves the keyboard where it was, which may be in a game."""

    def __init__(
        self, action: QAction, icon: str, *, worded: bool = False, tone: Tone | None = None, role: str = ""
    ) -> None:
        super().__init__()
        self._icon_name, self._tone = icon, tone
        self.setProperty("role", role)
        self.setDefaultAction(action)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setIconSize(QSize(18, 18))
        if worded:
            self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        action.setIconVisibleInMenu(False)
        self.show_icon(icon)

    def show_icon(self, name: str) -> None:
        self._icon_name, palette = name, QGuiApplication.palette()
        plain = palette.base() if self.property("role") == "primary" else palette.text()
        self.defaultAction().setIcon(icons.line_icon(name, theme.colour(self._tone) if self._tone else plain.color()))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.defaultAction():
            self.show_icon(self._icon_name)
