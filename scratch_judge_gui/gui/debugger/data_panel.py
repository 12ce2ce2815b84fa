"""The variables and lists, the items of one list, and where the sprites are."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHeaderView, QSplitter

from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.plain_text import number_text
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, tr_count
from scratch_judge_gui.project import labels
from scratch_judge_gui.replay.remote.protocol import GoToListChange, GoToVariableChange, ListName
from scratch_judge_gui.replay.view import ListView, PlaceView, VariableView

_MOST_PLACES_IN_VIEW = 3


class PlaceRows(Rows):
    """Where the sprites that matter stand. It is as high as a few rows, and hidden while it has none."""

    def __init__(self, session: DebugSession) -> None:
        self._session = session
        self._places: tuple[PlaceView, ...] = ()
        super().__init__(tr("Where the sprites are"), [tr("Sprite"), tr("x"), tr("y"), tr("Direction")], self._place)
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for section, widest in enumerate(("-240.0", "-240.0", tr("Direction")), 1):
            header.resizeSection(section, self.fontMetrics().horizontalAdvance(widest) + 3 * theme.GAP)
        self._lines = 0
        self.hide()
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        self._places = self._session.view.places
        self.refresh(len(self._places))
        # It only grows, so that the panels do not jump at every step.
        if (lines := min(len(self._places), _MOST_PLACES_IN_VIEW)) > self._lines:
            self._lines = lines
            rows = lines * self.verticalHeader().defaultSectionSize()
            self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows + 2 * self.frameWidth())
            self.show()

    def _place(self, row: int, column: int) -> RowCell:
        if row >= len(self._places):
            return RowCell()
        place = self._places[row]
        if column:
            return RowCell(number_text(round((place.x, place.y, place.direction)[column - 1], 1) or 0))
        name = self._session.names.owner(place.owner)
        return RowCell(name if place.visible else tr("{sprite} (hidden)", sprite=name))


class DataPanel(QSplitter):
    """The variables beside the items of the list that the teacher picked, or else of the one that changed last."""

    def __init__(self, session: DebugSession, last_change: QAction) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=theme.GAP)
        self._session, self._last_change = session, last_change
        self._entries: list[VariableView | ListView] = []
        self._list: ListView | None = None
        self._picked: ListName | None = None
        self._position = -1
        self.variables = Rows(tr("Variables and lists"), [tr("Variable"), tr("Value")], self._variable)
        self.variables.when_empty = tr("No variables or lists.")
        self.items = Rows(tr("Values in the list"), ["", ""], self._item, numbered=True)
        self.items.when_empty = tr("The list is empty.")
        for table, other in ((self.variables, self.items), (self.items, self.variables)):
            self.addWidget(table)
            table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
            table.addAction(last_change)
            table.doubleClicked.connect(last_change.trigger)
            table.entered_row.connect(lambda: last_change.trigger())
            table.selectionModel().selectionChanged.connect(lambda *_, a=table, b=other: self._select_only(a, b))
        self.setSizes([1150, 1000])
        self.variables.selectionModel().currentRowChanged.connect(self._pick)
        self.items.scrolled.connect(self._fetch)
        last_change.triggered.connect(self._go_to_last_change)
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        view = self._session.view
        before, self._entries = self._entries, [*view.variables, *view.lists]
        moved, self._position = view.position != self._position, view.position
        if [entry[1:3] for entry in before] != [entry[1:3] for entry in self._entries]:
            self.variables.selectionModel().clear()  # The row now stands for something else.
        self.variables.refresh(len(self._entries))
        self._show_list()
        if moved and (changed := [row for row, entry in enumerate(self._entries) if entry.changed]):
            self.variables.reveal(changed[0])
        if moved and self._list and self._list.changed_item is not None:
            self.items.reveal(self._list.changed_item)
        self._offer_last_change()

    def _show_list(self) -> None:
        shown = self._list and self._list[:2]
        self._list = max(
            self._session.view.lists,
            key=lambda each: (each[:2] == self._picked, each.changed, each[:2] == shown),
            default=None,
        )
        self.items.setVisible(self._list is not None)
        self.items.refresh(self._list.length if self._list else 0)
        if self._list and self._list[:2] != shown:
            self.items.set_title(1, labels.one_line(self._list.name, 60))
            self.items.selectionModel().clear()
            self.items.scrollToTop()
            self._fetch()

    def _fetch(self) -> None:
        if self._list:
            self._session.show_rows(self, ListName(*self._list[:2]), self.items.rows_in_view)

    def _pick(self, index: QModelIndex) -> None:
        if 0 <= index.row() < len(self._entries) and isinstance(entry := self._entries[index.row()], ListView):
            self._picked = ListName(entry.owner, entry.number)
            self._show_list()

    def _select_only(self, table: Rows, other: Rows) -> None:
        if table.selectionModel().hasSelection():
            other.clearSelection()
        self._offer_last_change()

    def _offer_last_change(self) -> None:
        self._last_change.setEnabled(any(each.selectionModel().hasSelection() for each in (self.variables, self.items)))

    def _go_to_last_change(self) -> None:
        if self._list and (items := self.items.selectionModel().selectedRows()):
            self._picked = ListName(*self._list[:2])
            self._session.steer(GoToListChange(*self._picked, items[0].row()))
        elif rows := self.variables.selectionModel().selectedRows():
            entry = self._entries[rows[0].row()]
            move = GoToListChange if isinstance(entry, ListView) else GoToVariableChange
            self._session.steer(move(entry.owner, entry.number))

    def _variable(self, row: int, column: int) -> RowCell:
        if row >= len(self._entries):
            return RowCell()
        entry = self._entries[row]
        if column == 0:
            return self._marked(RowCell(entry.name), entry.changed)
        if isinstance(entry, VariableView):
            return self._marked(self._value(entry.text), entry.changed, "written")
        length = tr_count("list of {count} value", "list of {count} values", entry.length)
        return self._marked(RowCell(length, muted=True), entry.changed, "written")

    def _item(self, row: int, column: int) -> RowCell:
        if self._list is None:
            return RowCell()
        changed = row == self._list.changed_item
        if column == 0:
            return self._marked(RowCell(str(row + 1), muted=True), changed, "written")
        return self._marked(self._value(self._session.row(ListName(*self._list[:2]), row)), changed)

    def _value(self, text: str | None) -> RowCell:
        return RowCell(text) if text else RowCell("…" if text is None else tr("(empty)"), muted=True)

    def _marked(self, cell: RowCell, changed: bool, icon: str = "") -> RowCell:
        if changed:
            return cell._replace(tone=Tone.WARNING, icon=icon, meaning=tr("Changed by the last block"))
        return cell._replace(meaning=tr("Double-click to go to when this last changed"))
