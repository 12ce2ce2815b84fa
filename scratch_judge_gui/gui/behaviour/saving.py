"""Opening and saving the editor's file, with the questions that keep anyone's work from being lost."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.errors import JudgeError
from scratch_judge_gui.gui import file_dialogs, plain_text
from scratch_judge_gui.gui.background import Background
from scratch_judge_gui.gui.behaviour.draft import Draft, Stored, has_check, read_stored
from scratch_judge_gui.gui.question import ask

_Next = Callable[[], object]


class Saving(QObject):
    """Each `then` is called only if the work is saved, or given up on purpose."""

    saved = Signal(object)  # the folder
    refused = Signal(str)  # why a folder's file cannot be edited

    def __init__(self, draft: Draft, window: QWidget) -> None:
        super().__init__(window)
        self._draft, self._window = draft, window
        self._background = Background(self)

    def open(self, folder: Path) -> None:
        self._background.request(lambda: read_stored(folder), self._draft.load, self.refused.emit)

    def choose_folder(self) -> None:
        if self._draft.stored is None and self._draft.tests:
            self.save()
        else:
            self.settle(lambda: self._ask_for_folder(self.tr("Choose the Test Folder"), self._switch_to))

    def save(self, then: _Next = lambda: None) -> None:
        if unfinished := next((test for test in self._draft.tests if not has_check(test)), None):
            self._draft.select(self._draft.tests.index(unfinished))
            text = self.tr("The test “{name}” has no check yet. The folder cannot be judged until it has one.")
            answers = {self.tr("&Save Anyway"): lambda: self._find_a_place(then), self.tr("Cancel"): None}
            ask(self._window, text.format(name=unfinished.name), answers)
        else:
            self._find_a_place(then)

    def settle(self, then: _Next) -> None:
        """For before the tests on show are let go."""
        if self._draft.is_modified:
            answers = {self.tr("&Save"): lambda: self.save(then), self.tr("&Don’t Save"): then, self.tr("Cancel"): None}
            ask(self._window, self.tr("Save your changes to the tests?"), answers)
        else:
            then()

    def shut_down(self) -> None:
        self._background.shut_down()

    def _ask_for_folder(self, title: str, use: Callable[[Path], None]) -> None:
        stored = self._draft.stored
        file_dialogs.ask_for_folder(self._window, title, stored.folder if stored else self._draft.content.solution, use)

    def _switch_to(self, folder: Path) -> None:
        def show(stored: Stored) -> None:
            chosen = self._draft.content.solution if self._draft.stored is None else None
            self._draft.load(stored)
            if chosen and stored.content.solution is None:
                self._draft.set_solution(chosen)

        def refuse(why: str) -> None:
            plain_text.show_problem(self._window, self.tr("These tests cannot be edited."), why)

        self._background.request(lambda: read_stored(folder), show, refuse)

    def _find_a_place(self, then: _Next) -> None:
        if stored := self._draft.stored:
            self._look_at(stored.folder, then)
        else:
            title = self.tr("Choose a Folder to Save the Tests In")
            self._ask_for_folder(title, lambda folder: self._look_at(folder, then))

    def _look_at(self, folder: Path, then: _Next) -> None:
        self._background.request(lambda: read_stored(folder), lambda found: self._weigh(found, then), self._complain)

    def _weigh(self, found: Stored, then: _Next) -> None:
        known = self._draft.stored
        if found.text is None or (known and known.text == found.text):
            self._write(found, then)
        elif known:
            text = self.tr("The file behaviour.toml has been changed elsewhere since you opened it.")
            answers = {
                self.tr("&Replace It with Mine"): lambda: self._write(found, then),
                self.tr("&Drop My Changes"): lambda: self._draft.load(found),
            }
            ask(self._window, text, {**answers, self.tr("Cancel"): None})
        else:
            text = self.tr("This folder has tests already. Add yours to them?")
            ask(self._window, text, {self.tr("&Add Mine"): lambda: self._join(found, then), self.tr("Cancel"): None})

    def _join(self, found: Stored, then: _Next) -> None:
        self._draft.join(found)
        self._look_at(found.folder, then)

    def _write(self, found: Stored, then: _Next) -> None:
        try:
            self._draft.save_over(found)
        except JudgeError as error:
            self._complain(str(error))
        else:
            self.saved.emit(found.folder)
            then()

    def _complain(self, why: str) -> None:
        plain_text.show_problem(self._window, self.tr("The tests were not saved. They are still in the editor."), why)
