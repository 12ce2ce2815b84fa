"""The total, and how far judging has come."""

from PySide6.QtWidgets import QProgressBar, QWidget

from scratch_judge_gui.gui.one_project.session import Phase, ProjectSession
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel, number_text
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Status
from scratch_judge_gui.messages import tr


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
        self.progress.setAccessibleName(tr("Points judged"))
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
        self.score.setText(tr("Score {score}/100", score=score) if judged else "")
        failures = [f"{counts[status]} {status}" for status in Status if status is not Status.AC and counts[status]]
        self.breakdown.setText("  ·  ".join(failures))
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
