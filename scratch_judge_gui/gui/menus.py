"""The menu bar."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from scratch_judge_gui.gui import plain_text
from scratch_judge_gui.gui.actions import Actions
from scratch_judge_gui.gui.examples import example_pairings
from scratch_judge_gui.gui.pairing_text import pairing_title, pairing_tooltip
from scratch_judge_gui.gui.settings import Pairing


class MenuBar(QMenuBar):
    pairing_chosen = Signal(object)

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._clear_recent = actions.clear_recent
        self.recent = QMenu(self.tr("Open &Recent"), self, toolTipsVisible=True)
        self.examples = QMenu(self.tr("Open &Example"), self)
        for title, pairing in example_pairings().items():
            self._add_pairing(self.examples, title, pairing)

        file = self.addMenu(self.tr("&File"))
        file.addActions([actions.new_problem, actions.open_project, actions.open_folder, actions.open_zip])
        file.addMenu(self.recent)
        file.addMenu(self.examples)
        file.addSeparator()
        file.addActions([actions.close, actions.quit])
        judge = self.addMenu(self.tr("&Judge"))
        judge.addActions([actions.run, actions.stop, actions.next_failure])
        judge.addSeparator()
        judge.addActions([actions.step_through, actions.play])
        judge.addSeparator()
        judge.addActions([actions.edit_problem, actions.edit_tests])
        self.addMenu(self.tr("&Help")).addActions([actions.help, actions.about])

    def show_recent(self, recent: Sequence[Pairing]) -> None:
        self.recent.clear()
        for number, pairing in enumerate(recent, start=1):
            title = plain_text.menu_text(plain_text.shorten(pairing_title(pairing), 100))
            self._add_pairing(self.recent, f"&{number}  {title}", pairing).setToolTip(pairing_tooltip(pairing))
        self.recent.addSeparator()
        self.recent.addAction(self._clear_recent)
        self.recent.setEnabled(bool(recent))

    def _add_pairing(self, menu: QMenu, text: str, pairing: Pairing) -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(lambda: self.pairing_chosen.emit(pairing))
        return action
