"""The menu bar."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from scratch_judge_gui.gui.actions import Actions, ClassActions
from scratch_judge_gui.gui.examples import example_pairings
from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.gui.widgets.buttons import fill_menu
from scratch_judge_gui.messages import tr


class MenuBar(QMenuBar):
    pairing_chosen = Signal(object)
    class_chosen = Signal(object)

    def __init__(self, actions: Actions, class_actions: ClassActions, languages: QMenu) -> None:
        super().__init__()
        self._clear_recent = actions.clear_recent
        self.recent = QMenu(tr("Open &Recent"), self, toolTipsVisible=True)
        self.examples = QMenu(tr("Open &Example"), self)
        self.examples.addAction(class_actions.example)
        for title, pairing in example_pairings().items():
            self._add_pairing(self.examples, title, pairing)

        opening = [actions.new_assignment, actions.open_project, actions.open_folder, actions.open_zip]
        opening += [self.recent.menuAction(), self.examples.menuAction()]
        classes = [class_actions.new_class, class_actions.new_class_in_folder, class_actions.open_class]
        fill_menu(self.addMenu(tr("&File")), classes, opening, [actions.close, actions.quit])
        self._for_a_class = [self.addMenu(menu) for menu in class_actions.menus(self)]
        judging, editing = [actions.run, actions.stop, actions.next_failure], [actions.edit_assignment]
        self._judge = fill_menu(self.addMenu(tr("&Judge")), judging, [actions.step_through, actions.play], editing)
        self.addMenu(languages)
        self.addMenu(tr("&Help")).addActions([actions.help, actions.about])

    def show_for_a_class(self, is_open: bool) -> None:
        """The keys of a hidden menu do nothing, so that both sets can have F5."""
        self._judge.menuAction().setVisible(not is_open)
        for menu in self._for_a_class:
            menu.setVisible(is_open)

    def show_recent(self, classes: Sequence[Path], recent: Sequence[Pairing]) -> None:
        self.recent.clear()
        for path in classes:
            action = self.recent.addAction(plain_text.menu_text(path.stem))
            action.setToolTip(plain_text.tooltip(str(path)))
            action.triggered.connect(lambda _=False, path=path: self.class_chosen.emit(path))
        if classes:
            self.recent.addSeparator()
        for number, pairing in enumerate(recent, start=1):
            title = plain_text.menu_text(plain_text.shorten(pairing.title, 100))
            self._add_pairing(self.recent, f"&{number}  {title}", pairing).setToolTip(plain_text.tooltip(pairing.paths))
        self.recent.addSeparator()
        self.recent.addAction(self._clear_recent)
        self.recent.setEnabled(bool(classes or recent))

    def _add_pairing(self, menu: QMenu, text: str, pairing: Pairing) -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(lambda: self.pairing_chosen.emit(pairing))
        return action
