"""Opening and saving an editor's files, with the questions that keep anyone's work from being lost."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.editors.common.draft import BaseDraft, OnDisk
from scratch_judge_gui.gui.widgets import file_dialogs, plain_text
from scratch_judge_gui.gui.widgets.dialogs import ask
from scratch_judge_gui.gui.widgets.tasks import LatestTask, TasksInOrder
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.places import home_of, is_protected, room_in

Next = Callable[[], object]
_Stored = TypeVar("_Stored", bound=OnDisk)


class BaseSaving(QObject, Generic[_Stored]):
    """Reads and writes a draft's folder. Each `then` is called only if the work is saved, or given up on purpose.

    `read` raises JudgeError for a folder with a broken file, so such a file is never written over. The first
    part's saving does it for its `companions` too, and so all share one folder.
    """

    saved = Signal(object)  # the folder
    switched = Signal()  # to another folder, which is being read
    spoke_up = Signal()  # with a question or a complaint
    refused = Signal(object)  # why a folder's files cannot be edited

    def __init__(self, draft: BaseDraft[Any, _Stored], read: Callable[[Path], _Stored], window: QWidget) -> None:
        super().__init__(window)
        self._work, self._read, self._window = draft, read, window
        self._reader, self._writer, self._rereader = LatestTask(self), TasksInOrder(self), LatestTask(self)
        self._writing = False
        self.companions: Sequence[BaseSaving[Any]] = ()

    @property
    def is_modified(self) -> bool:
        return any(each._work.is_modified for each in (self, *self.companions))

    def open(self, path: Path) -> None:
        for companion in self.companions:
            companion.open(path)
        self._reader.request(lambda: self._read(home_of(path)), self._work.load, self.refused.emit)

    def catch_up(self) -> None:
        """Takes up changes made elsewhere, where that costs no work."""
        known = self._work.stored
        for companion in self.companions:
            companion.catch_up()

        def take(found: _Stored) -> None:
            if self._work.stored is known and found != known and not self._work.is_modified:
                self._work.load(found)

        if known and not self._work.is_modified:
            self._rereader.request(lambda: self._read(known.folder), take, lambda why: None)

    def choose_folder(self) -> None:
        if self._work.stored is None and self.is_modified:
            self.save()
        else:
            self.open_another()

    def open_another(self) -> None:
        self.settle(lambda: self._ask_for_folder(tr("Choose the Assignment’s Folder"), self._switch_to))

    def save(self, then: Next = lambda: None) -> None:
        # Those with changes go first, so that a refusal leaves the others where they were.
        parts = sorted((self, *self.companions), key=lambda part: not part._work.is_modified)

        def finish(folder: Path) -> None:
            for part in parts:
                part.saved.emit(folder)
            then()

        def write(folder: Path) -> None:
            _in_turn([partial(part._save_in, folder) for part in parts], partial(finish, folder))

        if not any(part._writing for part in parts):
            changed = [part for part in parts if part._work.is_modified] or [self]
            _in_turn([part._review for part in changed], lambda: self._find_a_place(write))

    def settle(self, then: Next) -> None:
        """For before the work on show is let go."""
        if self.is_modified:
            answers = {tr("&Save"): lambda: self.save(then), tr("&Don’t Save"): then}
            self._ask(tr("Save your changes to the assignment?"), answers)
        else:
            then()

    def shut_down(self) -> None:
        for background in (self._reader, self._writer, self._rereader):
            background.shut_down()
        for companion in self.companions:
            companion.shut_down()

    def _review(self, go_on: Next) -> None:
        """Speaks up about unfinished work."""
        raise NotImplementedError

    def _share_with(self, found: _Stored, then: Next) -> None:
        """For a first save in a folder that has tests."""
        raise NotImplementedError

    def _ask(self, text: str, answers: dict[str, Next]) -> None:
        self.spoke_up.emit()
        ask(self._window, text, {**answers, tr("Cancel"): None})

    def _ask_for_folder(self, title: str, use: Callable[[Path], None]) -> None:
        stored = self._work.stored
        beside = stored.folder if stored else self._work.solution
        file_dialogs.ask_for_folder(self._window, title, None if beside and is_protected(beside) else beside, use)

    def _switch_to(self, folder: Path) -> None:
        def show(stored: _Stored) -> None:
            chosen = self._work.solution if self._work.stored is None else None
            self.switched.emit()
            self._work.load(stored)
            for companion in self.companions:
                companion.open(folder)
            if chosen and self._work.solution is None:
                self._work.set_solution(chosen)

        def refuse(why: str) -> None:
            plain_text.show_problem(self._window, tr("This assignment cannot be edited."), why)

        self._reader.request(lambda: self._read(home_of(folder)), show, refuse)

    def _find_a_place(self, use: Callable[[Path], None]) -> None:
        if (stored := self._work.stored) and not is_protected(stored.folder):
            use(stored.folder)
        else:
            title = tr("Choose a Folder to Save the Assignment In")
            self._ask_for_folder(title, lambda folder: self._make_room(folder, use))

    def _make_room(self, folder: Path, use: Callable[[Path], None]) -> None:
        if is_protected(folder):
            self._complain(tr("The examples cannot be changed. Choose your own folder."))
        else:
            work = partial(room_in, folder, self._folder_name(), self._work.solution)
            self._reader.request(work, use, self._complain)

    def _folder_name(self) -> str:
        solution = self._work.solution
        return tr("{name} tests", name=solution.stem) if solution else ""

    def _save_in(self, folder: Path, then: Next) -> None:
        """A part that has nothing of its own to put there writes no file."""

        def take(found: _Stored) -> None:
            self._work.load(found)
            then()

        stored = self._work.stored
        if self._work.is_modified or (stored and stored.folder != folder and not stored.is_empty):
            self._look_at(folder, then)
        elif stored and stored.folder == folder:
            then()
        else:
            self._reader.request(lambda: self._read(folder), take, self._complain)

    def _look_at(self, folder: Path, then: Next) -> None:
        self._reader.request(lambda: self._read(folder), lambda found: self._weigh(found, then), self._complain)

    def _weigh(self, found: _Stored, then: Next) -> None:
        known = self._work.stored
        if found.is_empty or found == known:
            self._write(found, then)
        elif known and known.folder == found.folder:
            text = tr("This folder has been changed elsewhere since you opened it.")
            answers: dict[str, Next] = {
                tr("&Replace It with Mine"): lambda: self._write(found, then),
                tr("&Drop My Changes"): lambda: self._work.load(found),
            }
            self._ask(text, answers)
        else:
            self._share_with(found, then)

    def _write(self, found: _Stored, then: Next) -> None:
        content = self._work.content

        def done(stored: _Stored) -> None:
            self._writing = False
            self._work.note_saved(content, stored)
            then()

        def failed(why: str) -> None:
            self._writing = False
            self._complain(why)

        self._writing = True
        self._writer.request(lambda: found.overwritten(content), done, failed)

    def _complain(self, why: str) -> None:
        self.spoke_up.emit()
        plain_text.show_problem(self._window, tr("The assignment was not saved. It is still in the editor."), why)


def _in_turn(steps: Sequence[Callable[[Next], object]], then: Next) -> None:
    """Each step is given the rest, and may never go on."""
    if steps:
        steps[0](lambda: _in_turn(steps[1:], then))
    else:
        then()
