"""A table model that gains and loses rows at its end."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject

from scratch_judge_gui.gui.lines_model import Index


class ResizingModel(QAbstractTableModel):
    def __init__(self, count: int, parent: QObject) -> None:
        super().__init__(parent)
        self._count = count

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else self._count

    def _resize(self, count: int) -> None:
        """Not a reset, which would lose the selection and the place."""
        if count > self._count:
            self.beginInsertRows(QModelIndex(), self._count, count - 1)
            self._count = count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(QModelIndex(), count, self._count - 1)
            self._count = count
            self.endRemoveRows()
