"""The game tests of an assignment, as a part of its editor."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from scratch_judge_gui.gui.editors.common.fields import Vocabulary
from scratch_judge_gui.gui.editors.common.part import EditorPart, Invitation, Menus, OpenProject
from scratch_judge_gui.gui.editors.game.commands import GameCommands
from scratch_judge_gui.gui.editors.game.draft import GameDraft
from scratch_judge_gui.gui.editors.game.panels import StepsPanel, TestsPanel
from scratch_judge_gui.gui.editors.game.ready_made_dialog import ReadyMadeDialog
from scratch_judge_gui.gui.editors.game.saving import GameSaving
from scratch_judge_gui.gui.editors.game.try_panel import TryPanel
from scratch_judge_gui.gui.editors.strength_dialog import StrengthDialog
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.layout import column, split, stack
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.messages import tr
from scratch_judge_gui.test_making.runner import Runner
from scratch_judge_gui.test_making.solution import Solution
from scratch_judge_gui.testing.nocode.model import FORMAT_VERSION, Scenario


class GamePart(EditorPart):
    """The project and the hand-ins of `judged` are offered to try tests on. Questions open over `window`."""

    draft: GameDraft
    saving: GameSaving
    manual_page = "testing-games.md"

    def __init__(self, judged: OpenProject, window: QWidget) -> None:
        super().__init__()
        self.title = tr("Game tests")
        self._judged = judged
        commands = self.commands = GameCommands(self)
        self.dialog: QDialog | None = None
        self.draft = GameDraft(self)
        self.saving = GameSaving(self.draft, judged, window)
        self.trying = TryPanel(self.draft, commands, judged)
        self.tests = TestsPanel(self.draft, commands, self.trying)
        self.steps = StepsPanel(self.draft, commands)
        purpose = tr("A game test plays each pupil’s game or drawing, and checks what happens.")
        self.invitation = Invitation("flag", purpose, ActionButton(commands.ready_made, primary=True))
        self.roles_offer = Notice("pupils", tr("Use &Roles"))
        self.news = ElidedLabel(muted=True)

        test = split({self.steps: 330, self.trying: 270}, vertical=True, gap=2 * theme.GAP)
        self._body = stack(self.invitation, split({self.tests: 440, test: 680}, gap=2 * theme.GAP))
        column(self.roles_offer, (self._body, 1), self.news, on=self, margins=0, spacing=theme.GAP)

        commands.ready_made.triggered.connect(lambda: self.with_solution(self._offer_ready_made))
        commands.strength.triggered.connect(self._measure_strength)
        self.roles_offer.button.clicked.connect(self.draft.use_roles)
        self.saving.checking.connect(self._tell_of_checking)
        self.saving.tried_on_solution.connect(self.trying.show_on_solution)
        self.draft.changed.connect(self._refresh)
        self._refresh()

    @property
    def has_next_step(self) -> bool:
        return not self.draft.tests

    def menus(self) -> Menus:
        return self.commands.game_menus()

    def use_names(self, vocabulary: Vocabulary) -> None:
        self.steps.vocabulary = vocabulary

    def await_folder(self) -> None:
        self._allow_adding(False)

    def shut_down(self) -> None:
        self.trying.trier.shut_down()

    def _allow_adding(self, allowed: bool) -> None:
        self.commands.new_test.setEnabled(allowed)
        self.commands.ready_made.setEnabled(allowed)

    def _refresh(self) -> None:
        draft = self.draft
        self._allow_adding(True)
        self.commands.strength.setEnabled(bool(draft.solution) and any(test.checks_something for test in draft.tests))
        self._body.setCurrentIndex(1 if draft.tests else 0)
        offer = tr("These tests look for your own names. With roles, the judge finds each pupil’s. Marks may change.")
        self.roles_offer.set_text(offer if draft.solution and draft.content.version < FORMAT_VERSION else "")
        self._tell("")

    def _tell(self, news: str) -> None:
        self.news.setText(news)
        self.news.setVisible(bool(news))

    def _tell_of_checking(self, is_checking: bool) -> None:
        self._tell(tr("Trying the tests before they are saved…") if is_checking else "")

    def _offer_ready_made(self, solution: Path) -> None:
        dialog = self.dialog = ReadyMadeDialog(self.window(), self.draft.content, solution, self._judged)
        dialog.chosen.connect(self._add)
        dialog.open()

    def _add(self, tests: Sequence[Scenario]) -> None:
        self.draft.add_tests(tests)
        self.tests.rows.setFocus()
        self.commands.try_all.trigger()

    def _measure_strength(self) -> None:
        content, trier = self.draft.content, self.trying.trier

        def solution(runner: Runner) -> Solution:
            return Solution(runner, trier.prepare(content, runner).problem, content.solution)

        self.dialog = StrengthDialog(self.window(), solution)
        self.dialog.open()
