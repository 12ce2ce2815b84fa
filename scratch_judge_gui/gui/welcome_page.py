"""The empty window: what to do, the example, and recent work."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from scratch_judge_gui.gui import icons, plain_text, theme
from scratch_judge_gui.gui.actions import Actions
from scratch_judge_gui.gui.examples import example_pairings
from scratch_judge_gui.gui.pairing_text import pairing_title, pairing_tooltip
from scratch_judge_gui.gui.plain_text import PlainLabel
from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.gui.source_tile import SourceTile

_WIDTH = 700
_RECENT_SHOWN = 5


class WelcomePage(QWidget):
    pairing_chosen = Signal(object)

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.project_tile = SourceTile(
            actions.open_project, "project", self.tr("Step 1: the pupil’s .sb3 file"), self.tr("Open a project…")
        )
        self.folder_tile = SourceTile(
            actions.open_folder, "folder", self.tr("Step 2: the folder with your tests"), self.tr("Open a test folder…")
        )
        self.problem_link = _link_button(self.tr("Make a problem…"))
        self.problem_link.clicked.connect(actions.new_problem.trigger)
        self.editor_link = _link_button(self.tr("Make tests for a game…"))
        self.editor_link.clicked.connect(actions.edit_tests.trigger)
        self._recent = QVBoxLayout()
        self._recent_links: list[QPushButton] = []
        self._no_recent = PlainLabel(self.tr("What you judge will be listed here."), muted=True)
        self._no_recent.setContentsMargins(15, 7, 0, 0)

        tiles = QHBoxLayout()
        tiles.setSpacing(theme.MARGIN)
        for tile in (self.project_tile, self.folder_tile):
            tile.setMinimumHeight(76)
            tiles.addWidget(tile)

        body = QWidget()
        body.setFixedWidth(_WIDTH)
        column = QVBoxLayout(body)
        column.setSpacing(theme.GAP)
        column.addLayout(self._heading())
        column.addSpacing(2 * theme.GAP)
        column.addLayout(tiles)
        hints = QHBoxLayout()
        hints.setContentsMargins(15, 0, 0, 0)
        hints.addWidget(PlainLabel(self.tr("Or drop them on this window. Then press Run."), muted=True), 1)
        hints.setSpacing(0)
        hints.addWidget(self.problem_link)
        hints.addWidget(self.editor_link)
        column.addLayout(hints)
        column.addSpacing(theme.GAP)
        column.addLayout(self._lists())

        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.addStretch(2)
        page.addWidget(body, alignment=Qt.AlignmentFlag.AlignHCenter)
        page.addStretch(3)

    def show_recent(self, recent: Sequence[Pairing]) -> None:
        for link in self._recent_links:
            link.hide()
            link.deleteLater()
        self._recent_links = [self._link(pairing_title(each), each) for each in recent[:_RECENT_SHOWN]]
        for link, pairing in zip(self._recent_links, recent, strict=False):
            link.setToolTip(pairing_tooltip(pairing))
            self._recent.addWidget(link, alignment=Qt.AlignmentFlag.AlignLeft)
        self._no_recent.setVisible(not recent)

    def _heading(self) -> QVBoxLayout:
        logo = QLabel()
        logo.setPixmap(icons.application_icon().pixmap(QSize(64, 64)))
        heading = QVBoxLayout()
        for label in (
            logo,
            PlainLabel(self.tr("Scratch Judge"), bold=True, scale=2.2),
            PlainLabel(self.tr("Check a Scratch project against your tests."), muted=True, scale=1.2),
        ):
            heading.addWidget(label, alignment=Qt.AlignmentFlag.AlignHCenter)
        return heading

    def _lists(self) -> QHBoxLayout:
        examples = QVBoxLayout()
        for title, pairing in example_pairings().items():
            examples.addWidget(self._link(title, pairing), alignment=Qt.AlignmentFlag.AlignLeft)
        self._recent.addWidget(self._no_recent)

        lists = QHBoxLayout()
        lists.setSpacing(theme.MARGIN)
        for title, links in ((self.tr("Try an example"), examples), (self.tr("Recent"), self._recent)):
            heading = PlainLabel(title, bold=True)
            heading.setContentsMargins(15, 0, 0, 4)
            column = QVBoxLayout()
            column.setSpacing(0)
            column.addWidget(heading)
            column.addLayout(links)
            column.addStretch()
            lists.addLayout(column, 1)
        return lists

    def _link(self, title: str, pairing: Pairing) -> QPushButton:
        fitted = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, _WIDTH // 2 - 60)
        link = _link_button(fitted)
        link.clicked.connect(lambda: self.pairing_chosen.emit(pairing))
        return link


def _link_button(text: str) -> QPushButton:
    link = QPushButton(plain_text.menu_text(text))
    link.setProperty("role", "link")
    link.setAutoDefault(True)
    link.setCursor(Qt.CursorShape.PointingHandCursor)
    return link
