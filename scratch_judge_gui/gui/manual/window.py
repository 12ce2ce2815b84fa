"""The manual's window: the list of pages, a search, and the way back."""

from pathlib import Path

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QPushButton, QWidget

from scratch_judge_gui.gui.manual.page_view import PageView
from scratch_judge_gui.gui.manual.pages import all_pages, read_page
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.plain_text import TextField
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr

_FIRST_SIZE = QSize(1080, 720)
_LIST_WIDTH = 230
_TEXT_SUFFIXES = ("", ".md", ".py", ".toml", ".txt", ".in", ".out", ".csv")


class ManualWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._pages = all_pages()
        self._listed = self._pages
        self._history: list[tuple[Path, int]] = []
        self.view = PageView(self._pages[0])
        self.page_list = QListWidget()
        self.page_list.setWordWrap(True)
        self.page_list.setAccessibleName(tr("Pages"))
        self.page_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.search = TextField(tr("Search the manual"), tr("Search the manual"), clearable=True)
        self.back_button = QPushButton(tr("&Back"), autoDefault=True)
        self.back_button.setEnabled(False)
        self.status = plain_text.ElidedLabel(muted=True)
        self._body = QWidget()
        self._lay_out()
        self._connect()
        self._apply_theme()
        self._list_pages()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Scratch Judge Manual"))
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.9))

    def present(self, path: Path) -> None:
        first = not self.isVisible()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        if first:
            self._show(path)
        else:
            self._open(path)
        self.view.setFocus()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self._apply_theme()
            self.view.redraw()

    def _lay_out(self) -> None:
        above, below = row(self.search, self.back_button, (self.status, 1)), row(self.page_list, (self.view, 1))
        column(above, below, on=self._body, margins=0, spacing=theme.GAP)
        for part in (self.search, self.page_list):
            part.setFixedWidth(_LIST_WIDTH)
        column(self._body, on=self)

    def _connect(self) -> None:
        self.view.anchorClicked.connect(self._follow)
        self.page_list.currentRowChanged.connect(self._open_listed)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._find_next)
        self.back_button.clicked.connect(self._go_back)
        keys = QKeySequence.StandardKey
        for key, slot in (
            (keys.Back, self._go_back),
            (keys.Find, self.search.setFocus),
            (keys.FindNext, self._find_next),
            (keys.Close, self.close),
            (keys.Cancel, self.close),
        ):
            shortcut = QShortcut(self)
            shortcut.setKeys(key)
            shortcut.activated.connect(slot)

    def _apply_theme(self) -> None:
        line, chosen = theme.wash(Tone.MUTED, 0.3).name(), theme.wash(Tone.ACCENT, 0.17).name()
        palette = QGuiApplication.palette()
        text, surface = palette.text().color().name(), palette.base().color().name()
        self._body.setStyleSheet(f"""{theme.style_sheet()}
            QListView, QTextBrowser {{ color: {text}; background: {surface}; border: 1px solid {line}; outline: none; }}
            QListView:focus {{ border-color: {theme.colour(Tone.ACCENT).name()}; }}
            QListView::item {{ padding: 6px; }}
            QListView::item:selected {{ color: {text}; background: {chosen}; }}
        """)

    def _open(self, path: Path, anchor: str = "") -> None:
        if anchor or path != self.view.page.path:
            self._history.append((self.view.page.path, self.view.verticalScrollBar().value()))
            self._show(path)
            self.view.scrollToAnchor(anchor)

    def _show(self, path: Path) -> None:
        self.view.show_page(read_page(path))
        self.back_button.setEnabled(bool(self._history))
        self._select_shown_page()

    def _go_back(self) -> None:
        if self._history:
            path, position = self._history.pop()
            self._show(path)
            self.view.scroll_to(position)

    def _follow(self, link: QUrl) -> None:
        self.status.setText("")
        place = self.view.page.follow(link.toString())
        if place is None:
            QGuiApplication.clipboard().setText(link.toString())
            self.status.setText(tr("Copied, to paste into a browser: {link}", link=link.toString()))
        elif not place[0].exists():
            self.status.setText(tr("{name} comes only with the source code.", name=link.path()))
        elif place[0].is_file() and place[0].suffix in _TEXT_SUFFIXES:
            self._open(*place)
        else:
            QDesktopServices.openUrl(QUrl.fromLocalFile(place[0] if place[0].is_dir() else place[0].parent))

    def _open_listed(self, at: int) -> None:
        if at >= 0:
            self._open(self._listed[at].path)
            self.view.find_first()

    def _search(self) -> None:
        words = " ".join(self.search.text().split())
        self._listed = [page for page in self._pages if words.casefold() in page.text.casefold()]
        self._list_pages()
        self.view.mark(words)
        if not words:
            self.status.setText("")
        elif not self._listed:
            self.status.setText(tr("No page has these words."))
        else:
            self.status.setText(tr("The listed pages have these words. Enter goes to the next place."))
            if not self.view.find_first():
                self.page_list.setCurrentRow(0)

    def _find_next(self) -> None:
        words = " ".join(self.search.text().split())
        if words and self._listed and not self.view.find(words):
            self._open_listed((self.page_list.currentRow() + 1) % len(self._listed))

    def _list_pages(self) -> None:
        with QSignalBlocker(self.page_list):
            self.page_list.clear()
            self.page_list.addItems([page.title for page in self._listed])
        self._select_shown_page()

    def _select_shown_page(self) -> None:
        with QSignalBlocker(self.page_list):
            self.page_list.setCurrentRow(self._listed.index(self.view.page) if self.view.page in self._listed else -1)
