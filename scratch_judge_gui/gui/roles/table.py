"""The table of a class's roles: a row for each pupil, and a column for each role."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QRect, Qt
from PySide6.QtGui import QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate

from scratch_judge_gui.gui.roles.pupil_roles import PupilRoles, player_text, standing_of
from scratch_judge_gui.gui.widgets import icons, theme
from scratch_judge_gui.gui.widgets.plain_text import MAX_TOOLTIP, shorten, tooltip, visible
from scratch_judge_gui.gui.widgets.rows import Index, OpeningTable
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import joined, tr
from scratch_judge_gui.testing.facts import Role

_ROLE_WIDTH, _NAME_WIDTH, _LEAST_WIDTH = 170, 170, 120
_Data = Qt.ItemDataRole


class RolesModel(QAbstractTableModel):
    """The pupil's name comes first, and how the game is played last."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pupils: Sequence[PupilRoles] = ()
        self.role_names: list[str] = []

    def show(self, pupils: Sequence[PupilRoles]) -> None:
        names = list(dict.fromkeys(role.name for pupil in pupils for role in pupil.roles))
        if len(pupils) == len(self.pupils) and names == self.role_names:
            self.pupils = pupils
            self.dataChanged.emit(self.index(0, 0), self.index(len(pupils) - 1, len(names) + 1))
        else:
            self.beginResetModel()
            self.pupils, self.role_names = pupils, names
            self.endResetModel()

    def role_at(self, index: Index) -> Role | None:
        is_role = index.isValid() and 0 < index.column() <= len(self.role_names)
        return self.pupils[index.row()].role(self.role_names[index.column() - 1]) if is_role else None

    def doubts(self) -> list[Index]:
        cells = (self.index(row, column) for row in range(self.rowCount()) for column in range(self.columnCount()))
        return [cell for cell in cells if (role := self.role_at(cell)) and role.doubtful]

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.pupils)

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.role_names) + 2

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Data.DisplayRole) -> Any:
        titles = [tr("Pupil"), *map(player_text, self.role_names), tr("How it is started and steered")]
        is_title = role == _Data.DisplayRole and orientation == Qt.Orientation.Horizontal
        return visible(shorten(titles[section], 60)) if is_title and section < len(titles) else None

    def data(self, index: Index, role: int = _Data.DisplayRole) -> Any:
        standing = standing_of(played) if (played := self.role_at(index)) else ""
        if role == _Data.DisplayRole:
            return visible(shorten(self._text(index), MAX_TOOLTIP))
        if role == _Data.ToolTipRole:
            return tooltip(joined((self._text(index), standing), "\n"))
        return standing if role == _Data.AccessibleDescriptionRole else None

    def _text(self, index: Index) -> str:
        pupil = self.pupils[index.row()]
        if role := self.role_at(index):
            return player_text(role.played_by)
        if index.column() == 0:
            return pupil.mark.hand_in.pupil.name
        if index.column() <= len(self.role_names):
            return ""
        return tr("Not marked yet") if pupil.mark.waiting else pupil.manner or pupil.mark.hand_in.note


class RolesTable(OpeningTable):
    def __init__(self, roles: RolesModel) -> None:
        super().__init__(tr("Who plays each role"), roles, row_padding=0)
        self.roles = roles
        self.setItemDelegate(_RoleDelegate(self))
        self.setHorizontalScrollMode(OpeningTable.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 8)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.horizontalHeader().setMinimumSectionSize(_LEAST_WIDTH)
        roles.modelReset.connect(self._size_columns)

    def keyboardSearch(self, search: str) -> None:
        """Digits choose who plays the role."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def _size_columns(self) -> None:
        count = len(self.roles.role_names)
        self.setColumnWidth(0, _NAME_WIDTH)
        for column in range(1, count + 1):
            self.setColumnWidth(column, min(_ROLE_WIDTH, (self.width() - 3 * _NAME_WIDTH) // count))


class _RoleDelegate(QStyledItemDelegate):
    """A role's picture and name, with the word for its standing below."""

    def __init__(self, table: RolesTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        table = self._table
        role, area = table.roles.role_at(index), option.rect.adjusted(9, 3, -4, -3)
        painter.save()
        if role and role.doubtful:
            painter.fillRect(option.rect.adjusted(1, 1, -1, -1), theme.wash(Tone.WARNING, 0.18))
        elif index.row() == table.currentIndex().row():
            painter.fillRect(option.rect, theme.wash(Tone.ACCENT, 0.1))
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(theme.colour(Tone.ACCENT), 2))
            painter.drawRect(option.rect.adjusted(1, 1, -1, -1))
        if role:
            self._paint_role(painter, area, index, role)
        else:
            is_name = index.column() == 0
            painter.setPen(table.palette().text().color() if is_name else theme.colour(Tone.MUTED))
            # Two lines, less what wrapping may waste.
            text = painter.fontMetrics().elidedText(index.data(), Qt.TextElideMode.ElideRight, int(1.75 * area.width()))
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, text)
        painter.restore()

    def _paint_role(self, painter: QPainter, area: QRect, index: Index, role: Role) -> None:
        if picture := self._table.roles.pupils[index.row()].picture(role, role.played_by):
            frame = QRect(area.left(), area.top(), area.height() * 4 // 3, area.height())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(frame, picture)
            area.setLeft(frame.right() + theme.GAP)
        if standing := standing_of(role):
            below = area.adjusted(0, area.height() // 2, 0, 0)
            area.setHeight(area.height() // 2)
            colour = theme.colour(Tone.WARNING if role.doubtful else Tone.MUTED)
            icon = icons.line_icon("eye" if role.doubtful else "written", colour)
            icon.paint(painter, below.left(), below.center().y() - 6, 14, 14)
            painter.setPen(colour)
            painter.drawText(below.adjusted(18, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, standing)
        painter.setPen(self._table.palette().text().color())
        text = painter.fontMetrics().elidedText(index.data(), Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
