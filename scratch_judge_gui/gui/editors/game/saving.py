"""What is particular to saving game tests."""

from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.editors.common.saving import BaseSaving, Next
from scratch_judge_gui.gui.editors.game.draft import GameDraft, StoredGame, has_check, read_stored
from scratch_judge_gui.messages import tr


class GameSaving(BaseSaving[StoredGame]):
    def __init__(self, draft: GameDraft, window: QWidget) -> None:
        super().__init__(draft, read_stored, window)
        self._draft = draft

    def _review(self, go_on: Next) -> None:
        if unfinished := next((test for test in self._draft.tests if not has_check(test)), None):
            self._draft.select(self._draft.tests.index(unfinished))
            text = tr("The test “{name}” has no check yet. The folder cannot be judged until it has one.")
            self._ask(text.format(name=unfinished.name), {tr("&Save Anyway"): go_on})
        else:
            go_on()

    def _share_with(self, found: StoredGame, then: Next) -> None:
        def join() -> None:
            self._draft.join(found)
            self._look_at(found.folder, then)

        self._ask(tr("This folder has tests already. Add yours to them?"), {tr("&Add Mine"): join})
