"""The editor's window: it wires its panels to the draft."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget

from scratch_judge_gui.gui.editors.common.vocabulary import Vocabulary
from scratch_judge_gui.gui.editors.common.window import BaseEditor
from scratch_judge_gui.gui.editors.game.commands import GameCommands
from scratch_judge_gui.gui.editors.game.draft import GameDraft
from scratch_judge_gui.gui.editors.game.first_steps import FirstSteps
from scratch_judge_gui.gui.editors.game.saving import GameSaving
from scratch_judge_gui.gui.editors.game.steps_panel import StepsPanel
from scratch_judge_gui.gui.editors.game.tests_panel import TestsPanel
from scratch_judge_gui.gui.editors.game.try_panel import TryPanel
from scratch_judge_gui.gui.one_project.session import ProjectSession
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.messages import tr


class EditorWindow(BaseEditor):
    """The project of `judged` is also offered to try tests on."""

    draft: GameDraft
    commands: GameCommands

    def __init__(self, judged: ProjectSession) -> None:
        super().__init__(judged)
        self.draft = GameDraft(self)
        self.commands = commands = GameCommands(self)
        self.saving = GameSaving(self.draft, self)
        self.tests = TestsPanel(self.draft, commands)
        self.steps = StepsPanel(self.draft, commands)
        self.trying = TryPanel(self.draft, commands, judged)
        self.first_steps = FirstSteps(commands.new_test)

        test = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=2 * theme.GAP)
        test.addWidget(self.steps)
        test.addWidget(self.trying)
        test.setSizes([3500, 2500])
        both = QSplitter(childrenCollapsible=False, handleWidth=2 * theme.GAP)
        both.addWidget(self.tests)
        both.addWidget(test)
        both.setSizes([2800, 8400])
        self._body = QStackedWidget()
        self._body.addWidget(self.first_steps)
        self._body.addWidget(both)
        self._frame(tr("Game tests[*] – Scratch Judge"), self._body, "testing-games.md")

    def open(self, folder: Path) -> None:
        self.commands.new_test.setEnabled(False)
        super().open(folder)

    def _refresh(self) -> None:
        super()._refresh()
        self.commands.new_test.setEnabled(True)
        self._body.setCurrentIndex(1 if self.draft.tests else 0)

    def _use_names(self, vocabulary: Vocabulary) -> None:
        self.steps.vocabulary = vocabulary

    def _shut_down(self) -> None:
        self.trying.shut_down()
        super()._shut_down()
