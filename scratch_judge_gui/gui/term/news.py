"""Tells what a download did and which scores have changed, so that no mark changes unseen."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPushButton, QWidget

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.intake_plan import Effect, IntakePlan
from scratch_judge_gui.classroom.model import ScoreChange
from scratch_judge_gui.gui.classroom.rule_changes import RuleChanges
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.wording import one_line, score_text
from scratch_judge_gui.gui.term.intake_dialog import plan_summary
from scratch_judge_gui.gui.term.watching import WatchStrip
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, tr_count


def _falls(change: ScoreChange) -> bool:
    return (change.after or 0) < change.before


def _changes_summary(changes: Sequence[ScoreChange]) -> str:
    words = tr_count("{count} score has changed.", "{count} scores have changed.", len(changes))
    if falls := sum(map(_falls, changes)):
        words += " " + tr_count("{count} score is lower.", "{count} scores are lower.", falls)
    return words


class WhatChangedDialog(ThemedDialog):
    """Lists the scores that are no longer those which the teacher saw, with the lowered ones first."""

    def __init__(self, parent: QWidget, changes: Sequence[ScoreChange]) -> None:
        super().__init__(parent, tr("What Changed"), tr("I Have Seen These"))
        self.changes = sorted(changes, key=lambda change: not _falls(change))
        self.table = Rows(
            tr("Scores that changed"), (tr("Pupil"), tr("Assignment"), tr("Old score"), tr("New score")), self._cell
        )
        self.table.refresh(len(changes))
        self.table.setMinimumSize(600, 260)
        self.cancel_button.setText(tr("Later"))
        for widget in (PlainLabel(_changes_summary(changes), bold=True), self.table, self.buttons):
            self.column.addWidget(widget)

    def _cell(self, at: int, section: int) -> RowCell:
        change = self.changes[at]
        texts = one_line(change.pupil.name), one_line(change.problem), score_text(change.before)
        if section < len(texts):
            return RowCell(texts[section])
        if change.after is None:
            return RowCell(tr("no score"), Tone.WARNING, "warning")
        if _falls(change):
            return RowCell(tr("{score}, lower", score=score_text(change.after)), Tone.BAD, "wrong")
        return RowCell(tr("{score}, higher", score=score_text(change.after)), Tone.GOOD, "accepted")


class NewsStrip(Notice):
    """It gives way to the strips of a changed rule and of a watched folder, which tell of the same scores."""

    def __init__(self, session: ClassSession, rules: RuleChanges, watch: WatchStrip) -> None:
        super().__init__("changed", tr("What Changed…"))
        self._session, self._rules, self._watch = session, rules, watch
        self._download = ""
        self.setProperty("role", "card")
        self.icon.set_icon("changed", Tone.ACCENT)
        self.undo_button = QPushButton(tr("Undo"), autoDefault=True)
        self.close_button = QPushButton(tr("Close"), autoDefault=True)
        self.row.addWidget(self.undo_button)
        self.row.addWidget(self.close_button)
        self.button.clicked.connect(self.show_changes)
        self.undo_button.clicked.connect(self._undo)
        self.close_button.clicked.connect(self._put_away)
        session.taken_in.connect(self._tell_of)
        session.opened.connect(self._forget_download)
        session.changed.connect(self._refresh)
        rules.told.connect(self._refresh)
        watch.toggled.connect(self._forget_download)
        watch.changes_button.clicked.connect(self.show_changes)

    def show_changes(self) -> None:
        if changes := self._session.snapshot.changes:
            dialog = WhatChangedDialog(self.window(), changes)
            dialog.accepted.connect(self._accept_changes)
            dialog.open()

    def _forget_download(self) -> None:
        self._download = ""
        self._refresh()

    def _tell_of(self, plan: IntakePlan) -> None:
        if len(plan.having(Effect.SEEN)) < len(plan.arrivals):
            name = one_line(", ".join(plan.offer.problems), 40)
            self._download = tr("Taken in for “{name}”: {summary}.", name=name, summary=plan_summary(plan))
            self._rules.put_away()

    def _refresh(self) -> None:
        snapshot = self._session.snapshot
        if snapshot.undoable != "download" or self._watch.is_watching:
            self._download = ""
        changes = [] if self._rules.taken.label.text() or self._watch.is_watching else snapshot.changes
        self.button.setVisible(bool(changes))
        self.undo_button.setVisible(bool(self._download))
        self.setEnabled(self._session.task is None)
        self.set_text(" ".join(filter(None, (_changes_summary(changes) if changes else "", self._download))))

    def _undo(self) -> None:
        self._forget_download()
        self._session.edit(ClassFile.undo)

    def _put_away(self) -> None:
        if self.button.isVisible():
            self._accept_changes()
        self._forget_download()

    def _accept_changes(self) -> None:
        self._session.edit(ClassFile.accept_changes)
