"""Asking before a test folder's Python or checker runs, since it can do all that the teacher can."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from scratch_judge_gui.gui.settings import Preferences
from scratch_judge_gui.gui.widgets.dialogs import ask
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.folder_code import FolderCode, find_code


class PythonConsent(QObject):
    """Asks, and remembers: a yes in the settings and a no until the window closes, while the code stays the same."""

    given = Signal()  # the settings have changed

    def __init__(self, settings: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._settings, self._window = settings, window
        self._refused: dict[Path, str] = {}
        self._background = LatestTask(self)
        self._question: QMessageBox | None = None

    def check(
        self,
        folder: Path,
        then: Callable[[bool | None], None],
        failed: Callable[[str], None],
        known_as: Path | None = None,
    ) -> None:
        """`then` is told whether the code may run, or None if there is none. An earlier check is dropped.

        For a temporary copy, `known_as` is what the teacher is shown, and what the answer is kept under.
        """
        name = known_as or folder

        def decide(code: FolderCode | None) -> None:
            if code is None:
                then(None)
            elif self._refused.get(name) == code.digest:
                then(False)
            elif self._settings.trusted_python.get(str(name)) == code.digest:
                then(True)
            else:  # Checked again afterwards, since the code may change while the question is open.
                self._ask(name, code, lambda: self.check(folder, then, failed, known_as))

        self.cancel()
        self._background.request(lambda: find_code(folder), decide, failed)

    def reconsider(self, folder: Path) -> None:
        self._refused.pop(folder, None)

    def reconsider_all(self) -> None:
        self._refused.clear()

    def cancel(self) -> None:
        self._background.cancel()
        if question := self._question:
            self._question = None
            question.finished.disconnect()
            question.reject()

    def shut_down(self) -> None:
        self.cancel()
        self._background.shut_down()

    def _ask(self, folder: Path, code: FolderCode, then: Callable[[], None]) -> None:
        def answer(allowed: bool) -> None:
            self._question = None
            if allowed:
                self._settings.trusted_python[str(folder)] = code.digest
                self.given.emit()
            else:
                self._refused[folder] = code.digest
            then()

        if str(folder) in self._settings.trusted_python:
            lead = tr("The code in this test folder has changed since you allowed it. Run it?")
        elif code.checker:
            lead = tr("This assignment checks answers with code of its own, {name}. Run it?", name=code.checker)
        else:
            lead = tr("This test folder has Python code. Run it?")
        warning = tr(
            "Like any program, it can read, change and delete your files. Run it only if you trust whoever wrote it."
        )
        if code.checker:
            rest = tr("The assignment cannot be judged without its checker.")
        else:
            rest = tr("The folder’s other tests are judged either way.")
        answers = {tr("&Run the Code"): lambda: answer(True), tr("&Leave It Out"): lambda: answer(False)}
        self._question = ask(self._window, f"{lead}\n\n{folder}\n\n{warning} {rest}", answers)
