"""The tests as a table. An empty last row takes the next test."""

from enum import IntEnum
from typing import Any

from PySide6.QtCore import QObject, Qt

from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.plain_text import shorten
from scratch_judge_gui.gui.widgets.rows import Index, ResizingModel, Role
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr

LINES_SHOWN = 6
_LONGEST_LINE = 200


class PairColumn(IntEnum):
    INPUT = 0
    EXPECTED = 1
    SECRET = 2


class TestsModel(ResizingModel):
    def __init__(self, draft: ProblemDraft, parent: QObject) -> None:
        super().__init__(1, parent)
        self._draft = draft
        self._shown: object = None
        draft.changed.connect(self._follow)

    def line_count(self, row: int) -> int:
        pair = self._draft.pairs[row] if row < len(self._draft.pairs) else ("",)
        return max(len(text[: LINES_SHOWN * 10_000].split("\n", LINES_SHOWN - 1)) for text in pair)

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(PairColumn)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags, draft = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable, self._draft
        if index.column() != PairColumn.SECRET:
            return flags | Qt.ItemFlag.ItemIsEditable if draft.may_change_tests else flags
        may_tick = index.row() < len(draft.pairs) and draft.may_change_settings
        return flags | Qt.ItemFlag.ItemIsUserCheckable if may_tick else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column, draft = index.row(), index.column(), self._draft
        if not index.isValid():
            return None
        if row >= len(draft.pairs):
            if role == Role.DisplayRole and column == PairColumn.INPUT:
                return tr("Type or paste an input here")
            return theme.colour(Tone.MUTED) if role == Role.ForegroundRole else None
        if column == PairColumn.SECRET:
            ticked = Qt.CheckState.Checked if draft.number_of(row) in draft.settings.secret else Qt.CheckState.Unchecked
            return ticked if role == Role.CheckStateRole else None
        if role == Role.DisplayRole:
            return self._abridged(draft.pairs[row][column])
        return draft.pairs[row][column] if role == Role.EditRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            self._draft.set_secret([index.row()], Qt.CheckState(value) is Qt.CheckState.Checked)
        elif value or index.row() < len(self._draft.pairs):
            self._draft.put(index.row(), index.column(), [[value]])
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role != Role.DisplayRole:
                return None
            return str(self._draft.number_of(section)) if section < len(self._draft.pairs) else "+"
        if role == Role.ToolTipRole and section == PairColumn.SECRET:
            return tr("A pupil’s feedback leaves out the input and output of a secret test.")
        titles = tr("Input"), tr("Expected output"), tr("Secret")
        return titles[section] if role == Role.DisplayRole else None

    def _abridged(self, text: str) -> str:
        lines = text.split("\n", LINES_SHOWN)
        if len(lines) > LINES_SHOWN:
            lines[LINES_SHOWN - 1 :] = [tr("… {count} lines in all", count=text.count("\n") + 1)]
        return "\n".join(shorten(line, _LONGEST_LINE) for line in lines)

    def _follow(self) -> None:
        draft = self._draft
        if (shown := (draft.pairs, draft.settings.secret, draft.stored)) == self._shown:
            return
        self._shown, count = shown, len(draft.pairs) + draft.may_change_tests
        self._resize(count)
        if count:
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, count - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(count - 1, len(PairColumn) - 1))
