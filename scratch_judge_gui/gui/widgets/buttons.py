"""Commands, and the menus, buttons and tiles that stand for them."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QPalette
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QToolButton

from scratch_judge_gui.gui.widgets import icons, plain_text, theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr


class Command(QAction):
    """Its buttons and tabs leave out a keyboard letter in brackets, as Chinese has it, which works only in a menu."""

    def __init__(self, text: str, parent: QObject) -> None:
        super().__init__(parent)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setIconText(re.sub(r"\(&\w\)|&(.)", r"\1", text))


class ActionSet(QObject):
    def _add(self, text: str, tip: str, *keys: str) -> QAction:
        action = Command(text, self)
        action.setStatusTip(tip)
        action.setShortcuts([QKeySequence(key) for key in keys])
        return action


class ActionButton(QPushButton):
    def __init__(self, action: QAction, icon: str = "", *, primary: bool = False) -> None:
        super().__init__(f" {action.iconText()}" if icon else action.iconText())
        self._action, self._icon_name, self._primary = action, icon, primary
        self._least_width = 108 if primary else 88 if icon else 0
        self.setProperty("role", "primary" if primary else "")
        self.setAccessibleName(action.iconText())
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self.setToolTip(f"{action.statusTip()} ({key})" if key else action.statusTip())
        self.setAutoDefault(True)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.setEnabled(action.isEnabled())
        self.clicked.connect(action.trigger)
        action.enabledChanged.connect(self.setEnabled)
        self._colour_icon()

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(self._least_width, 0))

    def set_primary(self, primary: bool) -> None:
        if primary != self._primary:
            self._primary = primary
            self.setProperty("role", "primary" if primary else "")
            self.style().unpolish(self)
            self.style().polish(self)
            self._colour_icon()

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


class ToolButton(QToolButton):
    """A small button for an action. A click leaves the keyboard where it was, which may be in a game."""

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


def link_button(text: str, effect: Callable[[], object], tip: str = "") -> QPushButton:
    link = QPushButton(plain_text.menu_text(text))
    link.setProperty("role", "link")
    link.setAutoDefault(True)
    link.setCursor(Qt.CursorShape.PointingHandCursor)
    link.setToolTip(plain_text.tooltip(tip))
    link.clicked.connect(lambda: effect())
    return link


def fill_menu(menu: QMenu, *groups: Sequence[QAction]) -> QMenu:
    """Adds the actions, with a line between the groups."""
    for group in groups:
        if not menu.isEmpty():
            menu.addSeparator()
        menu.addActions(group)
    return menu


class SourceTile(QPushButton):
    def __init__(self, action: QAction, icon: str, caption: str, invitation: str) -> None:
        super().__init__()
        self._action, self._caption, self._invitation = action, caption, invitation
        self._above = ElidedLabel(muted=True)
        self._name = ElidedLabel(bold=True, scale=1.15)
        self._name.elide_mode = Qt.TextElideMode.ElideMiddle
        self.setProperty("role", "tile")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setAutoDefault(True)  # Enter presses it, as well as Space
        self.clicked.connect(action.trigger)

        words = column(STRETCH, self._above, self._name, STRETCH, spacing=0)
        margins = theme.MARGIN, theme.GAP, theme.MARGIN, theme.GAP
        self._row = row(IconLabel(icon, Tone.ACCENT, 28), (words, 1), on=self, margins=margins, spacing=theme.MARGIN)
        for label in (self._above, self._name):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.show_path(None)

    def show_path(self, path: Path | None, title: str = "") -> None:
        name = (title or path.name or str(path)) if path else self._invitation
        # Pupils' files often share a name, and only their folders tell them apart.
        place = (path if title else path.parent).name if path else ""
        self._above.setText(
            tr("{caption}, in {folder}", caption=self._caption, folder=place) if place else self._caption
        )
        self._name.setText(name)
        self.setAccessibleName(f"{self._caption}: {name}")
        self.setAccessibleDescription(self._action.statusTip())
        self.setToolTip(plain_text.tooltip(f"{path}\n{self._action.statusTip()}" if path else self._action.statusTip()))

    def sizeHint(self) -> QSize:
        return QSize(280, self._row.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(150, self._row.sizeHint().height())
