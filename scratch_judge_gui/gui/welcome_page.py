"""The empty window: marking a class first, then the examples, one project, and recent work."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from scratch_judge_gui.gui.actions import Actions
from scratch_judge_gui.gui.classroom.actions import ClassActions
from scratch_judge_gui.gui.classroom.start_card import StartCard
from scratch_judge_gui.gui.examples import example_pairings
from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.gui.widgets import icons, theme
from scratch_judge_gui.gui.widgets.buttons import link_button
from scratch_judge_gui.gui.widgets.layout import STRETCH, centred, column, row
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.messages import tr

_WIDTH = 900
_RECENT_SHOWN = 6


class WelcomePage(QWidget):
    pairing_chosen = Signal(object)
    class_chosen = Signal(object)

    def __init__(self, actions: Actions, class_actions: ClassActions) -> None:
        super().__init__()
        self.card = StartCard(class_actions)
        self.example_link = link_button(class_actions.example.text(), class_actions.example.trigger)
        self.project_link = link_button(tr("Judge one project…"), actions.open_project.trigger)
        self.class_link = link_button(tr("Open a saved class…"), class_actions.open_class.trigger)
        self.problem_link = link_button(tr("Make a problem…"), actions.new_problem.trigger)
        self.editor_link = link_button(tr("Make tests for a game…"), actions.edit_tests.trigger)
        self._recent = column()
        self._recent_links: list[QPushButton] = []
        self._no_recent = PlainLabel(tr("Your classes will be listed here."), muted=True)
        self._no_recent.setContentsMargins(15, 7, 0, 0)

        body = QWidget()
        body.setFixedWidth(_WIDTH)
        column(self._heading(), self.card, self._lists(), on=body, margins=0, spacing=2 * theme.GAP)
        column((None, 2), centred(body), (None, 3), on=self, margins=0)

    def show_recent(self, classes: Sequence[Path], recent: Sequence[Pairing]) -> None:
        for link in self._recent_links:
            link.hide()
            link.deleteLater()
        entries = [(path.stem, partial(self.class_chosen.emit, path), str(path)) for path in classes]
        entries += [(each.title, partial(self.pairing_chosen.emit, each), each.paths) for each in recent]
        self._recent_links = [self._link(*entry) for entry in entries[:_RECENT_SHOWN]]
        for link in self._recent_links:
            self._recent.addWidget(link, alignment=Qt.AlignmentFlag.AlignLeft)
        self._no_recent.setVisible(not entries)

    def _heading(self) -> QHBoxLayout:
        logo = QLabel()
        logo.setPixmap(icons.application_icon().pixmap(QSize(64, 64)))
        name = PlainLabel(tr("Scratch Judge"), bold=True, scale=2.1)
        purpose = PlainLabel(tr("Mark Scratch projects against your tests."), muted=True, scale=1.2)
        return row(STRETCH, logo, column(name, purpose, spacing=0), STRETCH)

    def _lists(self) -> QHBoxLayout:
        pairings = example_pairings().items()
        examples = [self._link(title, partial(self.pairing_chosen.emit, each)) for title, each in pairings]
        others = [self.project_link, self.class_link, self.problem_link, self.editor_link]
        self._recent.addWidget(self._no_recent)

        lists = row(margins=(theme.GAP, 0, 0, 0), spacing=0)
        for title, links, share in (
            (tr("Try an example"), _stacked([self.example_link, *examples]), 7),
            (tr("Recent"), self._recent, 7),
            (tr("More"), _stacked(others), 5),
        ):
            heading = PlainLabel(title, bold=True)
            heading.setContentsMargins(15, 0, 0, 4)
            lists.addLayout(column(heading, links, STRETCH, spacing=0), share)
        return lists

    def _link(self, title: str, effect: Callable[[], object], tip: str = "") -> QPushButton:
        return link_button(
            self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, _WIDTH // 3 - 10), effect, tip
        )


def _stacked(links: Sequence[QPushButton]) -> QVBoxLayout:
    return column(*(row(link, STRETCH) for link in links))
