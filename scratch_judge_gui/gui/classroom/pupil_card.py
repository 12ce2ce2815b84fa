"""The selected hand-in: its stage, and the teacher's last word on it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit

from scratch_judge_gui.classroom.model import Mark
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.snapshot import CellAddress
from scratch_judge_gui.gui.classroom.stage_picture import StagePicture
from scratch_judge_gui.gui.classroom.wording import score_text
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, label_for
from scratch_judge_gui.messages import tr

_SAVE_AFTER_MS = 1200


class PupilCard(QFrame):
    """What is typed is saved after a pause, and before another hand-in is shown."""

    def __init__(self, session: ClassSession) -> None:
        super().__init__()
        self._session = session
        self._place: CellAddress | None = None
        self._comment_is_unsaved = False
        self._pause = QTimer(self, singleShot=True, interval=_SAVE_AFTER_MS)
        self.setProperty("role", "card")
        self.name = ElidedLabel(bold=True, scale=1.1)
        self.file = ElidedLabel(muted=True)
        self.stage = StagePicture()
        self.score = QLineEdit(maxLength=12)
        self.score.setProperty("role", "field")
        self.score.setFixedWidth(62)
        self.score.setToolTip(tr("From 0 to 100. Leave it empty to keep the judge’s score."))
        self.judged = ElidedLabel(muted=True)
        self.comment = QPlainTextEdit(tabChangesFocus=True, placeholderText=tr("Comment for the pupil"))
        self.comment.setProperty("role", "field")
        self.comment.setAccessibleName(self.comment.placeholderText())
        self.comment.setMinimumHeight(40)
        self.stale = Notice("changed", tr("&Keep Them"))
        self._lay_out()

        self._pause.timeout.connect(self._save_comment)
        self.comment.textChanged.connect(self._note_typing)
        self.score.editingFinished.connect(self._save_score)
        self.stale.button.clicked.connect(self._confirm)
        session.not_saved.connect(self._keep_for_another_try)

    def show_place(self, place: CellAddress | None) -> None:
        place = place and place._replace(point=None)
        is_other = place != self._place
        if is_other:
            self.save()
            self._place = place
        snapshot = self._session.snapshot
        mark = snapshot.mark_at(place)
        self.score.setEnabled(mark is not None)
        self.comment.setEnabled(mark is not None)
        self.name.setText(mark.hand_in.pupil.name if mark else tr("No pupil selected"))
        file = (mark.hand_in.file or "").rpartition("/")[2] if mark else ""
        problem = mark.hand_in.problem if mark and len(snapshot.problems) > 1 else ""
        self.file.setText(" · ".join(filter(None, (problem, file))))
        self.score.setPlaceholderText(score_text(mark.judged) if mark else "")
        self.judged.setText(self._judges_word(mark))
        self.stale.set_text(tr("Changed since your score or comment") if mark and mark.stale else "")
        # Until an edit is saved, the snapshot is behind what was typed.
        if is_other or not self._session.unsaved_edits:
            self._show_fields(mark, is_other)

    def save(self) -> None:
        self._save_score()
        self._save_comment()

    def _lay_out(self) -> None:
        label = label_for(self.score, tr("Your &score"))
        word = column(row((label, 1), self.score), self.judged, (self.comment, 1), spacing=4)
        body = row(column(self.stage, STRETCH), (word, 1), spacing=theme.MARGIN)
        margins = theme.MARGIN, theme.GAP, theme.MARGIN, theme.MARGIN
        column(row(self.name, (self.file, 1)), self.stale, (body, 1), on=self, margins=margins)

    def _judges_word(self, mark: Mark | None) -> str:
        if mark is None:
            return ""
        if mark.judged is None:
            return tr("Not judged")
        return tr("The judge gave {score} of 100", score=score_text(mark.judged))

    def _show_fields(self, mark: Mark | None, is_other: bool) -> None:
        if is_other or not self.score.isModified():
            override = "" if mark is None or mark.override is None else plain_text.number_text(mark.override)
            if override != self.score.text():
                self.score.setText(override)
        comment = mark.comment if mark else ""
        if is_other or not (self._comment_is_unsaved or comment == self.comment.toPlainText()):
            self.comment.setPlainText(comment)
            self._pause.stop()
            self._comment_is_unsaved = False

    def _note_typing(self) -> None:
        self._comment_is_unsaved = True
        self._pause.start()

    def _keep_for_another_try(self) -> None:
        mark = self._session.snapshot.mark_at(self._place)
        self._comment_is_unsaved = mark is not None and mark.comment != self.comment.toPlainText()
        self.show_place(self._place)

    def _save_comment(self) -> None:
        self._pause.stop()
        if self._comment_is_unsaved and (place := self._place):
            self._comment_is_unsaved, comment = False, self.comment.toPlainText()
            self._session.edit(lambda class_file: class_file.set_comment(place.pupil, place.problem, comment))

    def _save_score(self) -> None:
        if not self.score.isModified() or (place := self._place) is None:
            return
        self.score.setModified(False)
        typed = self.score.text().strip()
        try:
            score = float(typed.removesuffix("%").replace(",", ".")) if typed else None
        except ValueError:
            why = tr("“{typed}” is not a score. Type a number from 0 to 100.", typed=typed)
            self._show_fields(self._session.snapshot.mark_at(place), is_other=False)
            plain_text.show_problem(self.window(), tr("Your change was not saved."), why)
        else:
            self._session.edit(lambda class_file: class_file.set_override(place.pupil, place.problem, score))

    def _confirm(self) -> None:
        if place := self._place:
            self.save()
            self._session.edit(lambda class_file: class_file.confirm(place.pupil, place.problem))
