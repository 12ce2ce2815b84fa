"""The table in which tests are typed. Its keys are a spreadsheet's, and an empty last row takes the next test."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QEvent, QItemSelectionModel, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from scratch_judge_gui.gui.editors.common.fields import NumberField
from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.plain_text import number_text, shorten
from scratch_judge_gui.gui.widgets.rows import Index, ResizingModel, Role
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, tr_count

LINES_SHOWN = 6
_LONGEST_LINE = 200
_HIGHEST_WORTH = 1_000_000


class PairColumn(IntEnum):
    INPUT = 0
    EXPECTED = 1
    WORTH = 2
    SECRET = 3


class TestsModel(ResizingModel):
    def __init__(self, draft: ProblemDraft, parent: QObject) -> None:
        super().__init__(1, parent)
        self._draft = draft
        self._shown: object = None
        self.selected_rows: Callable[[], set[int]] = set
        draft.changed.connect(self._follow)

    def line_count(self, row: int) -> int:
        pair = self._draft.pairs[row] if row < len(self._draft.pairs) else ("",)
        return max(len(text[: LINES_SHOWN * 10_000].split("\n", LINES_SHOWN - 1)) for text in pair)

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(PairColumn)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags, draft = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable, self._draft
        if index.column() < PairColumn.WORTH:
            return flags | Qt.ItemFlag.ItemIsEditable if draft.may_change_tests else flags
        if index.row() >= len(draft.pairs) or not draft.may_change_settings:
            return flags
        is_worth = index.column() == PairColumn.WORTH
        return flags | (Qt.ItemFlag.ItemIsEditable if is_worth else Qt.ItemFlag.ItemIsUserCheckable)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column, draft = index.row(), index.column(), self._draft
        if not index.isValid():
            return None
        if row >= len(draft.pairs):
            if role == Role.DisplayRole and column == PairColumn.INPUT:
                return tr("Type an input here, or paste from a spreadsheet")
            return theme.colour(Tone.MUTED) if role == Role.ForegroundRole else None
        if column == PairColumn.SECRET:
            ticked = Qt.CheckState.Checked if draft.number_of(row) in draft.settings.secret else Qt.CheckState.Unchecked
            return ticked if role == Role.CheckStateRole else None
        if column == PairColumn.WORTH:
            worth = draft.settings.worth_at(row)
            return number_text(worth) if role == Role.DisplayRole else worth if role == Role.EditRole else None
        if role == Role.DisplayRole:
            return self._abridged(draft.pairs[row][column])
        return draft.pairs[row][column] if role == Role.EditRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        selected = self.selected_rows()
        rows = [row for row in selected if row < len(self._draft.pairs)] if index.row() in selected else [index.row()]
        if role == Role.CheckStateRole:
            self._draft.set_secret(rows, Qt.CheckState(value) is Qt.CheckState.Checked)
        elif index.column() == PairColumn.WORTH:
            self._draft.set_worth(rows, value)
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
        titles = tr("Input"), tr("Expected output"), tr("Worth"), tr("Secret")
        return titles[section] if role == Role.DisplayRole else None

    def _abridged(self, text: str) -> str:
        lines = text.split("\n", LINES_SHOWN)
        if len(lines) > LINES_SHOWN:
            count = text.count("\n") + 1
            lines[LINES_SHOWN - 1 :] = [tr_count("… {count} line in all", "… {count} lines in all", count)]
        return "\n".join(shorten(line, _LONGEST_LINE) for line in lines)

    def _follow(self) -> None:
        draft = self._draft
        if (shown := (draft.pairs, draft.settings.secret, draft.settings.worth, draft.stored)) == self._shown:
            return
        self._shown, count = shown, len(draft.pairs) + draft.may_change_tests
        self._resize(count)
        if count:
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, count - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(count - 1, len(PairColumn) - 1))


_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_PADDING = 12
_LINES_WHILE_TYPING = 4


class TestsTable(QTableView):
    typing_began = Signal()
    clear_requested = Signal()

    def __init__(self, tests: TestsModel) -> None:
        super().__init__()
        self._tests = tests
        self._cells = _TypingDelegate(self)
        self.setModel(tests)
        tests.selected_rows = lambda: {index.row() for index in self.selectedIndexes()}
        self.setItemDelegate(self._cells)
        self._worths = _WorthDelegate(self)
        self.setItemDelegateForColumn(PairColumn.WORTH, self._worths)
        self.setAccessibleName(tr("Tests"))
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(self.editTriggers() | QTableView.EditTrigger.SelectedClicked)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for narrow in (PairColumn.WORTH, PairColumn.SECRET):
            header.setSectionResizeMode(narrow, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(narrow, header.sectionSizeHint(narrow) + 2 * _PADDING)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        self.go_to(0, PairColumn.INPUT)
        self._fit_rows()
        tests.dataChanged.connect(self._fit_rows)
        self._cells.opened.connect(self.typing_began)
        self._worths.opened.connect(self.typing_began)
        self._cells.finished.connect(self._move_on)

    def go_to(self, row: int, column: int) -> None:
        index = self._tests.index(min(row, self._tests.rowCount() - 1), column)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def finish_typing(self) -> None:
        if self.state() == QTableView.State.EditingState and (editor := self.indexWidget(self.currentIndex())):
            self.commitData(editor)
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def selectionCommand(self, index: Index, event: QEvent | None = None) -> QItemSelectionModel.SelectionFlag:
        """A click on the tick of a selected row keeps the selection, so that all of its rows are ticked."""
        is_plain_click = isinstance(event, QMouseEvent) and not event.modifiers()
        if is_plain_click and index.column() == PairColumn.SECRET and index.row() in self._tests.selected_rows():
            return QItemSelectionModel.SelectionFlag.NoUpdate
        return super().selectionCommand(index, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self.edit(self.currentIndex(), QTableView.EditTrigger.EditKeyPressed, event)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.clear_requested.emit()
        else:
            super().keyPressEvent(event)

    def _move_on(self, key: int) -> None:
        row, column = self.currentIndex().row(), self.currentIndex().column()
        self.finish_typing()
        if key in _ENTER:
            # After an input and its output comes the next input. Down a column of outputs, the next output.
            self.go_to(row + 1, PairColumn.INPUT if row + 2 >= self._tests.rowCount() else column)
        else:
            row, column = divmod(max(0, 2 * row + column + (1 if key == Qt.Key.Key_Tab else -1)), 2)
            self.go_to(row, column)

    def _fit_rows(self) -> None:
        for row in range(self._tests.rowCount()):
            self.setRowHeight(row, self._tests.line_count(row) * self.fontMetrics().lineSpacing() + _PADDING)


class _WorthDelegate(QStyledItemDelegate):
    opened = Signal()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = NumberField(tr("Worth"), 1, 0, _HIGHEST_WORTH, decimals=6)
        editor.setParent(parent)
        self.opened.emit()
        return editor


class _TypingDelegate(QStyledItemDelegate):
    opened = Signal()
    finished = Signal(int)  # by this key

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table = table

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QPlainTextEdit(parent)
        editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        editor.setAccessibleName(index.model().headerData(index.column(), Qt.Orientation.Horizontal))
        self.opened.emit()
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        area, room = self._table.visualRect(index), editor.parentWidget()
        height = max(area.height(), _LINES_WHILE_TYPING * editor.fontMetrics().lineSpacing() + _PADDING)
        top = max(0, min(area.top(), room.height() - height)) if room else area.top()
        editor.setGeometry(area.left(), top, area.width(), height)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QPlainTextEdit)
        if not editor.document().isModified():
            editor.setPlainText(index.data(Role.EditRole) or "")
            editor.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QPlainTextEdit)
        if editor.document().isModified():
            # `toPlainText` would turn no-break spaces into spaces.
            model.setData(index, editor.document().toRawText().replace("\u2029", "\n").rstrip("\n"))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and isinstance(editor, QPlainTextEdit):
            if event.key() in _ENTER and event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
                editor.insertPlainText("\n")
                editor.ensureCursorVisible()
                return True
            if event.key() in (*_ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
                self.finished.emit(event.key())
                return True
        return super().eventFilter(editor, event)
