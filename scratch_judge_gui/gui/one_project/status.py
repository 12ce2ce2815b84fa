"""How far judging has come: the next step while there are no points, and then the total."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from scratch_judge_gui.gui.actions import Actions
from scratch_judge_gui.gui.one_project.session import Phase, ProjectSession
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import centred, column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel, number_text
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Result, Status
from scratch_judge_gui.messages import tr, tr_count

_LONGEST_QUESTION = 400


class Placeholder(QFrame):
    def __init__(self, session: ProjectSession, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self.edit_button = ActionButton(actions.edit_assignment, "written")
        self._new, self._edit = actions.new_assignment, actions.edit_assignment
        self.zip_button = ActionButton(actions.open_zip)
        self.setProperty("role", "card")
        self._icon = IconLabel("run", Tone.ACCENT, 48)
        self.title = PlainLabel(bold=True, scale=1.5)
        self.advice = PlainLabel(muted=True, wrap=True)
        self.advice.setFixedWidth(640)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)

        lines = map(centred, (self._icon, self.title, self.advice))
        buttons = centred(self.edit_button, self.zip_button)
        column((None, 2), *lines, buttons, (None, 3), on=self, spacing=theme.GAP)
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        icon, title, advice = self._content()
        self._icon.set_icon(icon, Tone.WARNING if self._session.phase is Phase.FAILED else Tone.ACCENT)
        self.title.setText(title)
        is_new = self._session.folder is None
        self.edit_button.show_as((self._new if is_new else self._edit).iconText(), "written")
        self.zip_button.setVisible(is_new)
        self.advice.setText(plain_text.shorten(advice, plain_text.MAX_TOOLTIP))
        # Qt does not ask a centred label how tall its wrapped text is.
        self.advice.setMinimumHeight(0)
        self.advice.setMinimumHeight(self.advice.heightForWidth(self.advice.width()))

    def _content(self) -> tuple[str, str, str]:
        session = self._session
        if session.project is None:
            advice = tr("Drop the pupil’s .sb3 file on this window, or choose it above.")
            return "project", tr("Now open a project"), advice
        if session.folder is None:
            advice = tr("Drop its folder or its zip on this window, or choose it above. Or make a new one.")
            return "folder", tr("Now open an assignment"), advice
        if session.phase is Phase.LOADING:
            return "waiting", tr("Reading the project…"), ""
        if session.phase is Phase.FAILED:
            return "warning", tr("Judging could not start"), session.failure
        return "run", tr("Ready to judge"), tr("Press Run, or F5.")


class SummaryBar(QWidget):
    def __init__(self, session: ProjectSession) -> None:
        super().__init__()
        self._session = session
        self._icon = IconLabel("waiting", Tone.MUTED, 24)
        self.total = PlainLabel(bold=True, scale=1.4)
        self.score = PlainLabel(scale=1.4)
        self.breakdown = ElidedLabel(muted=True)
        self._state = PlainLabel(muted=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(tr("Tests judged"))
        self.progress.setFixedWidth(120)

        totals = self._icon, self.total, theme.GAP, self.score, theme.GAP, (self.breakdown, 1)
        row(*totals, self._state, self.progress, on=self, margins=(2, 0, 0, 0), spacing=theme.GAP)
        session.changed.connect(self._refresh)
        session.results.dataChanged.connect(self._refresh)

    def _refresh(self) -> None:
        session, results = self._session, self._session.results
        points, judged, accepted = len(results.points), results.counts.total(), results.counts[Status.AC]
        self.total.setText(
            tr_count("{accepted} of {count} accepted", "{accepted} of {count} accepted", points, accepted=accepted)
        )
        self.score.setText(self._score() if judged else "")
        failures = _failures(results.counts - results.in_doubt)
        waiting = []
        if doubts := results.in_doubt.total():
            waiting.append(tr_count("{count} needs your eye", "{count} need your eye", doubts))
        if pending := results.counts[Status.PENDING] - results.in_doubt[Status.PENDING]:
            waiting.append(tr_count("{count} item is pending", "{count} items are pending", pending))
        self.breakdown.setText("  ·  ".join(failures + waiting))
        self.progress.setRange(0, max(points, 1))
        self.progress.setValue(judged)
        self.progress.setVisible(session.phase is Phase.JUDGING)

        state = ""
        if session.phase is Phase.JUDGING:
            state = tr("Judging: {judged} of {total} done", judged=judged, total=points)
            self._icon.set_icon("waiting", Tone.MUTED)
        elif judged < points:
            state = tr("Stopped after {judged} of {total}", judged=judged, total=points)
            self._icon.set_icon("skipped", Tone.MUTED)
        elif failures:
            self._icon.set_icon("wrong", Tone.BAD)
        else:
            self._icon.set_icon(*(("eye", Tone.ACCENT) if waiting else ("accepted", Tone.GOOD)))
        self._state.setText(state)

    def _score(self) -> str:
        session, results = self._session, self._session.results
        worth = sum(point.worth for point in results.points)
        share = {"earned": number_text(round(session.score * worth / 100, 2)), "worth": number_text(worth)}
        if results.counts[Status.PENDING] or (results.in_doubt and worth != len(results.points)):
            return tr("{earned} of {worth} so far", **share)
        if worth != len(results.points):
            return tr("{earned} of {worth}", **share)
        score = number_text(round(session.score, 2))  # as in a class's grid
        return tr("Score {score}/100 so far", score=score) if results.in_doubt else tr("Score {score}/100", score=score)


def _failures(counts: Counter[Status]) -> list[str]:
    # Translators: These four count the tests of one project.
    words = {
        Status.WA: tr_count("{count} is wrong", "{count} are wrong", counts[Status.WA]),
        Status.TLE: tr_count("{count} ran out of time", "{count} ran out of time", counts[Status.TLE]),
        Status.MLE: tr_count("{count} ran out of memory", "{count} ran out of memory", counts[Status.MLE]),
        Status.RE: tr_count("{count} could not run", "{count} could not run", counts[Status.RE]),
    }
    return [each for status, each in words.items() if counts[status]]


class QuestionStrip(QFrame):
    """What the judge would ask about the selected test. Only a class can keep the answer."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.question = PlainLabel(bold=True, wrap=True)
        advice = PlainLabel(
            tr("You answer this when you mark a class. Until then, this test earns nothing."), wrap=True
        )
        words = column(self.question, advice, spacing=0)
        row(IconLabel("eye", Tone.ACCENT), (words, 1), on=self, margins=(theme.MARGIN, 4, 4, 4), spacing=theme.GAP)
        self.hide()

    def show_result(self, result: Result | None) -> None:
        question = result.review if result else None
        self.question.setText(plain_text.shorten(question or "", _LONGEST_QUESTION))
        self.setVisible(bool(question))
