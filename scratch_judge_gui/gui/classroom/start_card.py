"""The start page's invitation to mark a class, with what has been given so far."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton

from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.gui.classroom.actions import ClassActions
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import link_button
from scratch_judge_gui.gui.widgets.layout import STRETCH, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.gui.widgets.source_tile import SourceTile
from scratch_judge_gui.messages import tr


class StartCard(QFrame):
    tests_wanted = Signal()

    def __init__(self, actions: ClassActions) -> None:
        super().__init__()
        self.setProperty("role", "target")
        self.advice = ElidedLabel(muted=True, scale=1.1)
        self.hand_ins_tile = SourceTile(
            actions.hand_ins_zip, "pupils", tr("Step 1: the hand-ins"), tr("Choose the zip you downloaded…")
        )
        self.problem_tile = SourceTile(
            actions.problem_folder, "folder", tr("Step 2: your tests"), tr("Choose the folder of tests…")
        )
        self.folder_link = _link(tr("They are in a folder…"), actions.hand_ins_folder)
        self.list_link = _link("", actions.class_list)
        self.zip_link = _link(tr("The tests are in a zip…"), actions.problem_zip)
        self.make_link = link_button(tr("I have no tests yet…"), self.tests_wanted.emit)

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
        if inputs.hand_ins and inputs.problems:
            self.advice.setText(tr("Choose or drop the part at fault again."))
        elif inputs.hand_ins:
            self.advice.setText(tr("Now drop the folder with your tests here, choose it, or make the tests."))
        elif inputs.problems:
            self.advice.setText(tr("Now drop the hand-ins here, or choose them."))
        else:
            self.advice.setText(tr("Drop the hand-ins and your tests here. Marking starts by itself."))

    def _show(self, tile: SourceTile, paths: Sequence[Path]) -> None:
        if len(paths) > 1:
            tile.show_path(paths[0].parent, tr("{name} and {more} more", name=paths[0].name, more=len(paths) - 1))
        else:
            tile.show_path(paths[0] if paths else None)


def _link(words: str, action: QAction) -> QPushButton:
    return link_button(words, action.trigger, action.statusTip())
