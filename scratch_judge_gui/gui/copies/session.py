"""Compares the hand-ins of the open class away from the window's thread, and holds what was found."""

import sqlite3
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import QObject, Signal

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.copies import CopyFinder, CopyFindings, CopyPair
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.messages import JudgeError, tr

# Has a change made to the class file, in order with the teacher's other edits.
Editor: TypeAlias = Callable[[Callable[[ClassFile], object]], object]


class CopiesSession(QObject):
    """Its owner calls `compare` when marking has ended, `reread` after an edit, and `clear` as the class closes."""

    changed = Signal()

    def __init__(self, edit: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._edit = edit
        self._comparing, self._rereading = LatestTask(self), LatestTask(self)
        self._given_up = threading.Event()
        self.file: ClassFile | None = None
        self.problems: list[str] | None = None
        self.finder = CopyFinder()
        self.findings: list[CopyFindings] = []
        self.failure = ""

    @property
    def is_busy(self) -> bool:
        return self._comparing.is_busy

    def compare(self, class_file: ClassFile, problems: list[str] | None = None) -> None:
        """Without `problems`, all are compared."""
        if class_file is not self.file:
            self.clear()
        if problems != self.problems:
            self.findings = []
        self.file, self.problems = class_file, problems
        self._start(self.finder)

    def add_earlier(self, path: Path) -> None:
        self._start(replace(self.finder, earlier=list(dict.fromkeys([*self.finder.earlier, path]))))

    def add_starter(self, path: Path) -> None:
        self._start(replace(self.finder, starters=list(dict.fromkeys([*self.finder.starters, path]))))

    def reread(self) -> None:
        """Takes up the teacher's groups and dismissals, which undo may have changed too."""
        if (file := self.file) and any(each.found for each in self.findings):
            before = self.findings

            def done(findings: list[CopyFindings]) -> None:
                if self.findings is before and findings != before:
                    self.findings = findings
                    self.changed.emit()

            self._rereading.request(
                _unless_closed(lambda: [each.as_decided(file) for each in before]), done, self._fail
            )

    def dismiss(self, pair: CopyPair, dismissed: bool = True) -> None:
        one, other = (author.key for author in pair.authors)
        self._edit(lambda file: file.dismiss_pair(pair.problem, one, other, dismissed))

    def clear(self) -> None:
        self._given_up.set()
        self._comparing.cancel()
        self._rereading.cancel()
        self.file, self.finder, self.findings, self.failure = None, CopyFinder(), [], ""
        self.changed.emit()

    def shut_down(self) -> None:
        self._given_up.set()
        self._comparing.shut_down()
        self._rereading.shut_down()

    def _start(self, finder: CopyFinder) -> None:
        """The `finder` is kept only if it works, so that one wrong file does not spoil later comparisons."""
        if (file := self.file) is None:
            return
        self._given_up.set()
        given_up = self._given_up = threading.Event()

        def check() -> None:
            if given_up.is_set():
                raise JudgeError(tr("The comparison was stopped."))

        def done(findings: list[CopyFindings]) -> None:
            self.finder, self.findings, self.failure = finder, findings, ""
            self.changed.emit()
            self.reread()

        compare = partial(replace(finder, on_step=check).in_class, file, self.problems)
        self._comparing.request(_unless_closed(compare), done, self._fail)
        self.changed.emit()

    def _fail(self, why: str) -> None:
        self.failure = why
        self.changed.emit()


def _unless_closed(read: Callable[[], list[CopyFindings]]) -> Callable[[], list[CopyFindings]]:
    def guarded() -> list[CopyFindings]:
        try:
            return read()
        except (sqlite3.ProgrammingError, FileNotFoundError):
            raise JudgeError(tr("The class has been closed.")) from None

    return guarded
