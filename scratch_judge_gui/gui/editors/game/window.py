"""The editor's window: it wires its panels to the draft, and asks before it saves."""

from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QWidget

from scratch_judge_gui.gui.editors.common.fields import Vocabulary
from scratch_judge_gui.gui.editors.common.saving import BaseSaving, Next
from scratch_judge_gui.gui.editors.common.window import BaseEditor, OpenProject
from scratch_judge_gui.gui.editors.game.draft import GameDraft, GameOnDisk, read_stored
from scratch_judge_gui.gui.editors.game.panels import GameCommands, StepsPanel, TestsPanel
from scratch_judge_gui.gui.editors.game.try_panel import TryPanel
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import centred, column, split, stack
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr


class EditorWindow(BaseEditor):
    """The project of `judged` is also offered to try tests on."""

    draft: GameDraft
    commands: GameCommands

    def __init__(self, judged: OpenProject) -> None:
        super().__init__(judged)
        self.draft = GameDraft(self)
        self.commands = commands = GameCommands(self)
        self.saving = GameSaving(self.draft, self)
        self.tests = TestsPanel(self.draft, commands)
        self.steps = StepsPanel(self.draft, commands)
        self.trying = TryPanel(self.draft, commands, judged)
        self.first_steps = FirstSteps(commands.new_test)

        test = split({self.steps: 350, self.trying: 250}, vertical=True, gap=2 * theme.GAP)
        self._body = stack(self.first_steps, split({self.tests: 280, test: 840}, gap=2 * theme.GAP))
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


class FirstSteps(QFrame):
    """What stands in the editor while it has no tests."""

    def __init__(self, new_test: QAction) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.button = ActionButton(new_test, primary=True)
        advice = tr(
            "1.  Choose your own solution above. Its sprites and variables fill the lists.\n"
            "2.  Make a test: what the player does, and what must happen then.\n"
            "3.  Try it on your solution, and save it in a test folder."
        )
        title = PlainLabel(tr("Test a game or a drawing, with no code"), bold=True, scale=1.5)
        parts = IconLabel("flag", Tone.ACCENT, 48), title, PlainLabel(advice, muted=True), self.button
        column((None, 2), *map(centred, parts), (None, 3), on=self, spacing=theme.MARGIN)


class GameSaving(BaseSaving[GameOnDisk]):
    def __init__(self, draft: GameDraft, window: QWidget) -> None:
        super().__init__(draft, read_stored, window)
        self._draft = draft

    def _review(self, go_on: Next) -> None:
        if unfinished := next((test for test in self._draft.tests if not test.checks), None):
            self._draft.select(self._draft.tests.index(unfinished))
            text = tr(
                "The test “{name}” has no check yet. The folder cannot be judged until it has one.",
                name=unfinished.name,
            )
            self._ask(text, {tr("&Save Anyway"): go_on})
        else:
            go_on()

    def _share_with(self, found: GameOnDisk, then: Next) -> None:
        def join() -> None:
            self._draft.join(found)
            self._look_at(found.folder, then)

        self._ask(tr("This folder has tests already. Add yours to them?"), {tr("&Add Mine"): join})
