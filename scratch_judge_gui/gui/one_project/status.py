"""How far judging has come: the next step while there are no points, and then the total."""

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
from scratch_judge_gui.judging import Status
from scratch_judge_gui.messages import tr


class Placeholder(QFrame):
    def __init__(self, session: ProjectSession, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self.edit_button = ActionButton(actions.edit_assignment, "written")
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
        self.zip_button.setVisible(self._session.folder is None)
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
            advice = tr(
                "It holds an input and the expected output for each test: 1.in and 1.out, 2.in and 2.out, and so on.\n"
                "Drop the folder or its zip on this window, or choose it above.\n"
                "No tests yet? Make them with Edit Assignment."
            )
            return "folder", tr("Now open a test folder"), advice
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
        session, counts = self._session, self._session.results.counts
        points, judged, accepted = len(session.results.points), counts.total(), counts[Status.AC]
        self.total.setText(tr("{accepted} of {points} accepted", accepted=accepted, points=points))
        score = number_text(round(session.score, 2))  # as in a class's grid
        pending, worth = counts[Status.PENDING], sum(point.worth for point in session.results.points)
        if pending or worth != points:
            share = {"earned": number_text(round(session.score * worth / 100, 2)), "worth": number_text(worth)}
            words = tr("{earned} of {worth} so far", **share) if pending else tr("{earned} of {worth}", **share)
        else:
            words = tr("Score {score}/100", score=score)
        self.score.setText(words if judged else "")
        failed = [status for status in Status if status not in (Status.AC, Status.PENDING) and counts[status]]
        failures = [f"{counts[status]} {status}" for status in failed]
        waiting = [tr("{count} pending", count=pending)] if pending else []
        self.breakdown.setText("  ·  ".join(failures + waiting))
        self.progress.setRange(0, max(points, 1))
        self.progress.setValue(judged)

        if session.phase is Phase.JUDGING:
            state = tr("Judging: {judged} of {points} done")
            self._icon.set_icon("waiting", Tone.MUTED)
        elif judged < points:
            state = tr("Stopped after {judged} of {points}")
            self._icon.set_icon("skipped", Tone.MUTED)
        else:
            state = tr("Finished")
            self._icon.set_icon(*(("wrong", Tone.BAD) if failures else ("accepted", Tone.GOOD)))
        self._state.setText(state.format(judged=judged, points=points))
