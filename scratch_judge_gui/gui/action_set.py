"""What a window's commands are made with."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence


class ActionSet(QObject):
    def _add(self, text: str, tip: str, *keys: str) -> QAction:
        action = QAction(text, self)
        action.setStatusTip(tip)
        action.setShortcuts([QKeySequence(key) for key in keys])
        return action
