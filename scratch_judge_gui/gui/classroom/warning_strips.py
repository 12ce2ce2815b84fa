"""What the teacher should know before the marks are handed back."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from scratch_judge_gui.gui.classroom.actions import ClassActions
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.dialogs import ask
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.messages import tr


class WarningStrips(QWidget):
    def __init__(self, session: ClassSession, actions: ClassActions) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self._read: set[str] = set()
        self.unfinished = Notice("waiting", tr("Carry O&n"))
        self.remarks = Notice("warning", tr("Sho&w All"))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(theme.GAP)
        column.addWidget(self.unfinished)
        column.addWidget(self.remarks)
        self.hide()
        self.unfinished.button.clicked.connect(actions.mark.trigger)
        self.remarks.button.clicked.connect(self._show_all)
        session.opened.connect(self._forget)
        session.changed.connect(self._refresh)

    def _unread(self) -> list[str]:
        roster = self._session.roster
        of_problems = [f"{name}: {warning}" for name, each in roster.problems.items() for warning in each.warnings]
        return [each for each in (*self._session.remarks, *roster.warnings, *of_problems) if each not in self._read]

    def _refresh(self) -> None:
        left = 0 if self._session.task else self._session.roster.unmarked
        text = tr("Marking is not finished. Hand-ins left: {count}. The marks so far are kept.")
        if all(mark.judged is not None for mark in self._session.roster.marks.values() if mark.waiting):
            text = tr("Hand-ins to mark again: {count}. Scratch Judge was updated since, or failed on a test.")
        self.unfinished.set_text(text.format(count=left) if left else "")
        unread = self._unread()
        self.remarks.set_text("\n".join(unread))
        self.setVisible(bool(left or unread))

    def _forget(self) -> None:
        self._read = set()
        self._refresh()

    def _show_all(self) -> None:
        unread = self._unread()

        def put_away() -> None:
            self._read.update(unread)
            self._refresh()

        answers = {tr("&Matching…"): self._actions.matching.trigger} if self._session.roster.unmatched else {}
        ask(self.window(), "\n\n".join(unread), {**answers, tr("&Hide These"): put_away, tr("Close"): None})
