"""A button that looks like a link."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from scratch_judge_gui.gui import plain_text


def link_button(text: str, effect: Callable[[], object], tip: str = "") -> QPushButton:
    link = QPushButton(plain_text.menu_text(text))
    link.setProperty("role", "link")
    link.setAutoDefault(True)
    link.setCursor(Qt.CursorShape.PointingHandCursor)
    link.setToolTip(plain_text.tooltip(tip))
    link.clicked.connect(lambda: effect())
    return link
