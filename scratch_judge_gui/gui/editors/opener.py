"""The assignment's editor, as the main window opens it: one at a time."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.actions import Actions
from scratch_judge_gui.gui.editors.common.part import OpenProject
from scratch_judge_gui.gui.editors.window import AssignmentEditor
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.limits import Limits


class Editors(QObject):
    """Opens and closes the editor. If it has another folder open, it asks first about unsaved work."""

    saved = Signal(object, object)  # the project to judge, if there is one, and the folder
    debug_requested = Signal(object)  # a DebugRequest

    def __init__(self, actions: Actions, window: QWidget) -> None:
        super().__init__(window)
        self._window, self._judged = window, OpenProject(self)
        self._folder: Path | None = None
        self.editor: AssignmentEditor | None = None
        actions.edit_assignment.triggered.connect(lambda: self.edit(self._folder))
        actions.new_assignment.triggered.connect(self.new)

    def follow(
        self, project: Path | None, folder: Path | None, limits: Limits, hand_ins: Mapping[str, Callable[[], bytes]]
    ) -> None:
        """Takes note of what the main window has open, and of the teacher's usual limits."""
        self._judged.hand_ins = hand_ins
        self._judged.project, self._folder, self._judged.limits = project, folder, limits
        self._judged.hand_ins = hand_ins
        self._judged.changed.emit()

    def edit(self, folder: Path | None) -> None:
        if self.editor and folder and not self.editor.has_open(folder):
            self.editor.leave(lambda: self.edit(folder))
        else:
            (self.editor or self._make(folder)).present()

    def new(self) -> None:
        if self.editor and (self.editor.folder or self.editor.has_unsaved_work()):
            self.editor.leave(self.new)
        else:
            self.edit(None)

    def hold_up(self, then: Callable[[], object]) -> bool:
        """Whether the editor has unsaved work. It then asks about that, and calls `then` once it has closed."""
        if self.editor is None or not self.editor.has_unsaved_work():
            return False
        self.editor.leave(then)
        return True

    def discard(self) -> None:
        if self.editor:
            self.editor.discard()

    def _make(self, folder: Path | None) -> AssignmentEditor:
        def refuse(why: str) -> None:
            if self.editor is editor:  # Each part's file may be refused.
                editor.discard()
                what = tr("This assignment cannot be edited until its file is mended.")
                plain_text.show_problem(self._window, what, why)

        def forget() -> None:
            editor.deleteLater()
            self.editor = None

        editor = self.editor = AssignmentEditor(self._judged)
        editor.closed.connect(forget)
        editor.commands.new.triggered.connect(self.new)
        editor.game.trying.debug_requested.connect(self.debug_requested)
        editor.saving.refused.connect(refuse)
        # With no project open, the solution is the one to judge first.
        editor.saving.saved.connect(lambda saved: self.saved.emit(self._judged.project or editor.solution, saved))
        if folder:
            editor.open(folder)
        return editor
