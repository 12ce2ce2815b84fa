"""The two editors, as the main window opens them: one of each at a time."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.actions import Actions
from scratch_judge_gui.gui.editors.common.window import BaseEditor, OpenProject
from scratch_judge_gui.gui.editors.game.window import EditorWindow
from scratch_judge_gui.gui.editors.problem.window import ProblemEditor
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.gui.widgets.dialogs import ask
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.limits import Limits


class Editors(QObject):
    """Opens and closes the editors. One that has another folder open asks first about unsaved work."""

    saved = Signal(object, object)  # the project to judge, if there is one, and the folder
    debug_requested = Signal(object)  # a DebugRequest

    def __init__(self, actions: Actions, window: QWidget) -> None:
        super().__init__(window)
        self._window, self._judged = window, OpenProject(self)
        self._folder: Path | None = None
        self.game: EditorWindow | None = None
        self.problem: ProblemEditor | None = None
        actions.edit_tests.triggered.connect(self.edit_game_tests)
        actions.edit_problem.triggered.connect(self.edit_problem)
        actions.new_problem.triggered.connect(self.new_problem)

    def follow(
        self, project: Path | None, folder: Path | None, limits: Limits, hand_ins: Mapping[str, Callable[[], bytes]]
    ) -> None:
        """Takes note of what the main window has open, and of the teacher's usual limits."""
        self._judged.hand_ins = hand_ins
        self._judged.project, self._folder, self._judged.limits = project, folder, limits
        self._judged.changed.emit()

    def ask_which(self) -> None:
        text = tr(
            "What do the pupils’ projects do?\n\n"
            "For one that asks questions and says answers, you type the inputs and the right answers.\n\n"
            "For a game or a drawing, you pick what the player does and what must happen then."
        )
        answers = {tr("&Ask and Answer"): self.new_problem, tr("&Game or Drawing"): self.edit_game_tests}
        ask(self._window, text, {**answers, tr("Cancel"): None})

    def edit_game_tests(self) -> None:
        self.edit_game_tests_in(self._folder)

    def edit_game_tests_in(self, folder: Path | None) -> None:
        if self.game and folder and not self.game.has_open(folder):
            self.game.leave(lambda: self.edit_game_tests_in(folder))
            return
        if self.game is None:
            self.game = EditorWindow(self._judged)
            self.game.trying.debug_requested.connect(self.debug_requested)
            self._adopt(self.game, folder)
        self.game.present()

    def edit_problem(self) -> None:
        self.edit_problem_in(self._folder)

    def edit_problem_in(self, folder: Path | None) -> None:
        if self.problem and folder and not self.problem.has_open(folder):
            self.problem.leave(lambda: self.edit_problem_in(folder))
        else:
            self._show_problem(folder)

    def new_problem(self) -> None:
        if self.problem and self.problem.folder:
            self.problem.leave(self.new_problem)
        else:
            self._show_problem(None)

    def hold_up(self, then: Callable[[], object]) -> bool:
        """Whether an editor has unsaved work. It then asks about that, and calls `then` once it has closed."""
        unsaved = next((editor for editor in self._open() if editor.has_unsaved_work()), None)
        if unsaved:
            unsaved.leave(then)
        return unsaved is not None

    def discard(self) -> None:
        for editor in self._open():
            editor.discard()

    def _open(self) -> list[BaseEditor]:
        return [editor for editor in (self.game, self.problem) if editor]

    def _show_problem(self, folder: Path | None) -> None:
        if self.problem is None:
            self.problem = ProblemEditor(self._judged)
            self._adopt(self.problem, folder)
        self.problem.present()

    def _adopt(self, editor: BaseEditor, folder: Path | None) -> None:
        def refuse(why: str) -> None:
            editor.discard()
            plain_text.show_problem(self._window, tr("These tests cannot be edited until their file is mended."), why)

        editor.closed.connect(lambda: self._forget(editor))
        editor.saving.refused.connect(refuse)
        # With no project open, the solution is the one to judge first.
        editor.saving.saved.connect(lambda saved: self.saved.emit(self._judged.project or editor.draft.solution, saved))
        if folder:
            editor.open(folder)

    def _forget(self, editor: BaseEditor) -> None:
        editor.deleteLater()
        if editor is self.game:
            self.game = None
        elif editor is self.problem:
            self.problem = None
