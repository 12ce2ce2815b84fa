"""The editor's frame around game tests alone."""

from scratch_judge_gui.gui.editors.common.window import BaseCommands, BaseEditor, OpenProject
from scratch_judge_gui.gui.editors.game.commands import GameCommands
from scratch_judge_gui.gui.editors.game.draft import GameDraft
from scratch_judge_gui.gui.editors.game.part import GamePart
from scratch_judge_gui.messages import tr


class GameWindowCommands(BaseCommands, GameCommands):
    """The frame's commands and the part's."""


class EditorWindow(BaseEditor):
    draft: GameDraft
    commands: GameWindowCommands

    def __init__(self, judged: OpenProject) -> None:
        super().__init__(judged)
        self.commands = GameWindowCommands(self)
        self.game = GamePart(judged, self.commands, self)
        self.trying = self.game.trying
        self._host(tr("Game tests[*] – Scratch Judge"), [self.game], "testing-games.md")
