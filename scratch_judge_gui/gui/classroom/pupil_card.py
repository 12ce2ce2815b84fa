"""The selected hand-in: its stage, its hints, and the teacher's last word on it."""

from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from scratch_judge_gui.analysis.hints import Hint, find_hints
from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.model import Mark
from scratch_judge_gui.gui.actions import ClassActions
from scratch_judge_gui.gui.classroom.comments import CommentField
from scratch_judge_gui.gui.classroom.scores import PERCENT, full_score, share_text, typed_score
from scratch_judge_gui.gui.classroom.session import ClassSession, unless_closed
from scratch_judge_gui.gui.classroom.snapshot import CellAddress
from scratch_judge_gui.gui.classroom.stage_picture import StagePicture
from scratch_judge_gui.gui.classroom.wording import score_text
from scratch_judge_gui.gui.results.hints import HintsDialog, hint_text, in_order
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ToolButton, link_button
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel, TwoLineLabel, label_for
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging.loading import load_hand_in
from scratch_judge_gui.messages import JudgeError, tr, tr_count
from scratch_judge_gui.project import Project
from scratch_judge_gui.replay import Overview


class HintLine(QWidget):
    """The first hint on a hand-in, and the way to all of them with their blocks."""

    def __init__(self) -> None:
        super().__init__()
        self._background = LatestTask(self)
        self._shown: object = None
        self._project = Project([])
        self._found: list[Hint] = []
        self._run: Overview | None = None
        self.first = TwoLineLabel(muted=True)
        self.button = link_button("", lambda: HintsDialog(self.window(), self._project, self.hints).open())
        policy = self.button.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # So that the card does not jump from pupil to pupil.
        self.button.setSizePolicy(policy)
        row((self.first, 1), self.button, on=self, margins=0, spacing=0)
        self._show((self._project, []))

    @property
    def hints(self) -> list[Hint]:
        return in_order(self._found, self._project, self._run)

    def show_file(self, class_file: ClassFile | None, file: str | None) -> None:
        if (class_file, file) == self._shown:
            return
        self._shown = class_file, file
        self._background.cancel()
        self._show((Project([]), []))
        if class_file and file:

            def read() -> tuple[Project, list[Hint]]:
                project = load_hand_in(class_file.content(file), file)
                return project, find_hints(project)

            # The cell tells of a file that cannot be read.
            self._background.request(unless_closed(read), self._show, lambda _: None)

    def follow_run(self, run: Overview | None) -> None:
        self._run = run
        self._show((self._project, self._found))

    def shut_down(self) -> None:
        self._background.shut_down()

    def _show(self, found: tuple[Project, list[Hint]]) -> None:
        self._project, self._found = found
        hints = self.hints
        self.first.setText(hint_text(hints[0]) if hints else "")
        self.button.setText(tr_count("{count} hint…", "{count} hints…", len(hints)))
        self.button.setVisible(bool(hints))


class PupilCard(QFrame):
    """What is typed is saved before another hand-in is shown."""

    def __init__(self, session: ClassSession, actions: ClassActions) -> None:
        super().__init__()
        self._session = session
        self._place: CellAddress | None = None
        self._full = PERCENT
        self.setProperty("role", "card")
        self.name = ElidedLabel(bold=True, scale=1.1)
        self.file = ElidedLabel(muted=True)
        self.play_button = ToolButton(actions.play, "flag", worded=True, tone=Tone.GOOD, role="flat")
        self.stage = StagePicture()
        self.score = QLineEdit(maxLength=12)
        self.score.setProperty("role", "field")
        self.score.setFixedWidth(58)
        self.score.setToolTip(tr("Such as 17, 17/20 or 85%. Leave it empty to keep the judge’s score."))
        self.out_of = PlainLabel(muted=True)
        self.judged = PlainLabel(muted=True, wrap=True)
        self.comment = CommentField(session)
        self.hints = HintLine()
        self.stale = Notice("changed", tr("&Keep My Marks"))
        self._lay_out()

        self.stage.retraced.connect(self.hints.follow_run)
        self.score.editingFinished.connect(self._save_score)
        self.stale.button.clicked.connect(self._confirm)
        session.not_saved.connect(lambda: self.show_place(self._place))

    def show_place(self, place: CellAddress | None) -> None:
        place = place and place._replace(point=None)
        is_other = place != self._place
        if is_other:
            self.save()
            self._place = place
        snapshot = self._session.snapshot
        mark = snapshot.mark_at(place)
        self._full = full_score(snapshot.problems[mark.hand_in.problem], mark) if mark else PERCENT
        self.score.setEnabled(mark is not None)
        self.name.setText(mark.hand_in.pupil.name if mark else tr("No pupil selected"))
        file = (mark.hand_in.path or "").rpartition("/")[2] if mark else ""
        problem = mark.hand_in.problem if mark and len(snapshot.problems) > 1 else ""
        self.file.setText(" · ".join(filter(None, (problem, file))))
        judged = None if mark is None or mark.pending else mark.judged
        self.score.setPlaceholderText("" if judged is None else score_text(judged * self._full / PERCENT))
        self.out_of.setText(tr("of {worth}", worth=score_text(self._full)))
        self.judged.setText(self._judges_word(mark))
        self.stale.set_text(tr("Changed since you marked it.") if mark and mark.stale else "")
        self.comment.show_place(place)
        self.hints.show_file(self._session.file, mark.hand_in.file if mark else None)
        # Until an edit is saved, the snapshot is behind what was typed.
        if is_other or not (self._session.unsaved_edits or self.score.isModified()):
            self._show_score(mark)

    def save(self) -> None:
        self._save_score()
        self.comment.save()

    def shut_down(self) -> None:
        self.stage.shut_down()
        self.hints.shut_down()

    def _lay_out(self) -> None:
        score = row((label_for(self.score, tr("Your &score")), 1), self.score, self.out_of, spacing=4)
        word = column(score, self.judged, (self.comment, 1), self.comment.earlier_button, spacing=2)
        body = row(column(self.stage, STRETCH), (word, 1), spacing=theme.GAP)
        heading = row(self.name, (self.file, 1), self.play_button, spacing=theme.GAP)
        margins = theme.MARGIN, 4, theme.GAP, 2
        column(heading, self.stale, (body, 1), self.hints, on=self, margins=margins, spacing=2)

    def _judges_word(self, mark: Mark | None) -> str:
        if mark is None:
            return ""
        if mark.excused:
            return tr("Excused")
        if mark.judged is None:
            return tr("Pending") if mark.is_pending else tr("Not judged")
        share = share_text(mark.judged, self._full)
        if mark.pending:
            return tr("{share} so far", share=share)
        if mark.penalty and mark.override is None:
            return tr("Late: {percent}% comes off", percent=score_text(mark.penalty))
        return (
            tr("With your marks: {share}", share=share)
            if mark.cell_marks
            else tr("The judge gave {share}", share=share)
        )

    def _show_score(self, mark: Mark | None) -> None:
        override = None if mark is None else mark.override
        text = "" if override is None else plain_text.number_text(round(override * self._full / PERCENT, 4))
        if text != self.score.text():
            self.score.setText(text)

    def _save_score(self) -> None:
        if not self.score.isModified() or (place := self._place) is None:
            return
        self.score.setModified(False)
        try:
            score = typed_score(self.score.text(), self._full)
        except JudgeError as error:
            self._show_score(self._session.snapshot.mark_at(place))
            plain_text.show_problem(self.window(), tr("Your change was not saved."), error.message)
        else:
            self._session.edit_mark(place, ClassFile.set_override, score)

    def _confirm(self) -> None:
        if place := self._place:
            self.save()
            self._session.edit_mark(place, ClassFile.confirm)
