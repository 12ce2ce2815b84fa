"""The empty window: marking a class first, then the examples, one project, and recent work."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.gui.actions import Actions, ClassActions
from scratch_judge_gui.gui.examples import example_pairings
from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.gui.widgets import icons, plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import SourceTile, link_button
from scratch_judge_gui.gui.widgets.layout import STRETCH, centred, column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.messages import tr


class StartCard(QFrame):
    tests_wanted = Signal()

    def __init__(self, actions: ClassActions) -> None:
        super().__init__()
        self.setProperty("role", "target")
        self.advice = ElidedLabel(muted=True, scale=1.1)
        self.hand_ins_tile = SourceTile(
            actions.hand_ins_zip, "pupils", tr("The hand-ins"), tr("Choose the zip you downloaded…")
        )
        self.problem_tile = SourceTile(
            actions.problem_folder, "folder", tr("Your tests, if you have any"), tr("Choose the folder of tests…")
        )
        self.folder_link = _link(tr("They are in a folder…"), actions.hand_ins_folder)
        self.list_link = _link("", actions.class_list)
        self.zip_link = _link(tr("The tests are in a zip…"), actions.problem_zip)
        self.make_link = link_button(tr("Make tests or a rubric…"), self.tests_wanted.emit)

        title = PlainLabel(tr("Mark a class"), bold=True, scale=1.5)
        heading = row(title, (self.advice, 1), margins=(2, 0, 0, 4), spacing=16)
        grid = QGridLayout(self)
        grid.setContentsMargins(20, 14, 20, theme.GAP)
        grid.setHorizontalSpacing(theme.MARGIN)
        grid.addLayout(heading, 0, 0, 1, 2)
        steps = (
            (self.hand_ins_tile, self.folder_link, self.list_link),
            (self.problem_tile, self.zip_link, self.make_link),
        )
        for at, (tile, *links) in enumerate(steps):
            tile.setMinimumHeight(76)
            grid.addWidget(tile, 1, at)
            grid.addLayout(row(*links, STRETCH, spacing=0), 2, at)
            grid.setColumnStretch(at, 1)
        self.show_given(ClassInputs())

    def show_given(self, inputs: ClassInputs) -> None:
        self._show(self.hand_ins_tile, [path for batch in inputs.hand_ins for path in batch])
        self._show(self.problem_tile, inputs.problems)
        words = tr("Add a class list…")
        if inputs.class_list:
            words = tr("Class list: {name}", name=plain_text.shorten(inputs.class_list.name, 22))
        self.list_link.setText(plain_text.menu_text(words))
        if inputs.hand_ins:
            self.advice.setText(tr("That did not open. Choose the hand-ins or the tests again."))
        elif inputs.problems:
            self.advice.setText(tr("Now drop the hand-ins here, or choose them."))
        else:
            self.advice.setText(tr("Drop the hand-ins here. Tests or a rubric can follow."))

    def _show(self, tile: SourceTile, paths: Sequence[Path]) -> None:
        if len(paths) > 1:
            tile.show_path(paths[0].parent, tr("{name} and {more} more", name=paths[0].name, more=len(paths) - 1))
        else:
            tile.show_path(paths[0] if paths else None)


def _link(words: str, action: QAction) -> QPushButton:
    return link_button(words, action.trigger, action.statusTip())


_WIDTH = 960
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
        purpose = PlainLabel(tr("Mark Scratch projects by your tests, by a rubric, or by eye."), muted=True, scale=1.2)
        return row(STRETCH, logo, column(name, purpose, spacing=0), STRETCH)

    def _lists(self) -> QHBoxLayout:
        pairings = example_pairings().items()
        examples = [self._link(title, partial(self.pairing_chosen.emit, each)) for title, each in pairings]
        others = [self.class_link, self.project_link]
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
