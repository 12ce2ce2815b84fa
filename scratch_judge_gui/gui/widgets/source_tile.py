"""A large button that shows the open project or test folder, and chooses another."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QSizePolicy

from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr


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
