"""The teacher's comment on a hand-in, with the earlier ones on offer."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.snapshot import CellAddress
from scratch_judge_gui.gui.classroom.wording import one_line
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.gui.widgets.buttons import link_button
from scratch_judge_gui.messages import tr

_SAVE_AFTER_MS = 1200
_MOST_OFFERED = 20


class CommentField(QPlainTextEdit):
    """What is typed is saved after a pause, and before another hand-in is shown. Its owner places `earlier_button`."""

    def __init__(self, session: ClassSession) -> None:
        super().__init__(tabChangesFocus=True, placeholderText=tr("Comment for the pupil"))
        self._session = session
        self._place: CellAddress | None = None
        self._is_unsaved = False
        self._pause = QTimer(self, singleShot=True, interval=_SAVE_AFTER_MS)
        self.earlier_button = link_button(tr("Earlier comments…"), self.offer_earlier)
        self.setProperty("role", "field")
        self.setAccessibleName(self.placeholderText())
        self.setMinimumHeight(40)
        self._pause.timeout.connect(self.save)
        self.textChanged.connect(self._note_typing)
        session.not_saved.connect(self._keep_for_another_try)

    def show_place(self, place: CellAddress | None) -> None:
        if is_other := place != self._place:
            self.save()
            self._place = place
        mark = self._session.snapshot.mark_at(place)
        comment = mark.comment if mark else ""
        self.setEnabled(mark is not None)
        self.earlier_button.setEnabled(mark is not None and bool(self._session.snapshot.comments))
        # Until an edit is saved, the snapshot is behind what was typed.
        if is_other or not (self._session.unsaved_edits or self._is_unsaved or comment == self.toPlainText()):
            self.setPlainText(comment)
            self._pause.stop()
            self._is_unsaved = False

    def save(self) -> None:
        self._pause.stop()
        if self._is_unsaved and (place := self._place):
            self._is_unsaved, comment = False, self.toPlainText()
            self._session.edit_mark(place, ClassFile.set_comment, comment)

    def offer_earlier(self) -> None:
        """Each line of an earlier comment can be added by itself."""
        lines = (line.strip() for comment in self._session.snapshot.comments for line in comment.splitlines())
        if not (self.isEnabled() and (offered := list(dict.fromkeys(filter(None, lines)))[:_MOST_OFFERED])):
            return
        menu = QMenu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for number, line in enumerate(offered, 1):
            key = f"&{number}" if number < 10 else str(number)
            action = menu.addAction(f"{key}  {plain_text.menu_text(one_line(line, 90))}")
            action.triggered.connect(lambda _=False, line=line: self._add(line))
        menu.popup(self.mapToGlobal(self.rect().topLeft()))

    def _add(self, line: str) -> None:
        self.setPlainText(f"{self.toPlainText().rstrip()}\n{line}".lstrip())
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.save()

    def _note_typing(self) -> None:
        self._is_unsaved = True
        self._pause.start()

    def _keep_for_another_try(self) -> None:
        mark = self._session.snapshot.mark_at(self._place)
        self._is_unsaved = mark is not None and mark.comment != self.toPlainText()
