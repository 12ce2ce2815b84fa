"""The page on which one project is judged."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.actions import Actions
from scratch_judge_gui.gui.debugger import can_debug
from scratch_judge_gui.gui.one_project.limits_form import LimitsForm
from scratch_judge_gui.gui.one_project.near_miss import ProjectNearMisses
from scratch_judge_gui.gui.one_project.session import ProjectSession
from scratch_judge_gui.gui.one_project.status import Placeholder, QuestionStrip, SummaryBar
from scratch_judge_gui.gui.one_project.table import ResultsView
from scratch_judge_gui.gui.results.point_panel import PointPanel
from scratch_judge_gui.gui.results.smallest import SmallestInput
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton, SourceTile
from scratch_judge_gui.gui.widgets.layout import column, row, split, stack
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.messages import joined, tr
from scratch_judge_gui.problem.limits import KB_IN_MB
from scratch_judge_gui.problem.problem import BEHAVIOUR, IO
from scratch_judge_gui.replay.kinds import REPLAYS


class JudgePage(QWidget):
    def __init__(self, session: ProjectSession, actions: Actions) -> None:
        super().__init__()
        self._session, self._step_through = session, actions.step_through
        self.project_tile = SourceTile(actions.open_project, "project", tr("Project"), tr("Open a project…"))
        self.folder_tile = SourceTile(actions.open_folder, "folder", tr("Assignment"), tr("Open an assignment…"))
        self.limits = LimitsForm(session)
        self.run_button = ActionButton(actions.run, "run", primary=True)
        self.stop_button = ActionButton(actions.stop, "stop")
        self.play_button = ActionButton(actions.play, "flag")
        self.edit_button = ActionButton(actions.edit_assignment, "written")
        self.change_notice = Notice("changed", tr("Run &Again"))
        self.warning_notice = Notice("warning", tr("&Show All"))
        self.python_notice = Notice("warning", tr("As&k Again"))
        self.limits_notice = Notice("time", tr("&Put Them Back"))
        self.near_misses = ProjectNearMisses(session)
        self.placeholder = Placeholder(session, actions)
        self.summary = SummaryBar(session)
        self.table = ResultsView(session.results)
        self.question = QuestionStrip()
        self.smallest = SmallestInput()
        self.panel = PointPanel(self._controls)
        self.comparison, self.log = self.panel.panels[IO], self.panel.panels[BEHAVIOUR]
        self.step_through_button = self.comparison.findChild(ActionButton)
        self._lay_out()
        actions.step_through.setEnabled(False)

        self.limits_notice.button.clicked.connect(session.use_the_problems_limits)
        self.table.row_selected.connect(self.near_misses.follow_row)
        self.change_notice.button.clicked.connect(session.run)
        self.warning_notice.button.clicked.connect(self._show_warnings)
        self.python_notice.button.clicked.connect(session.ask_about_python_again)
        self.table.row_selected.connect(self._show_point)
        self.table.opened.connect(actions.step_through.trigger)
        actions.next_failure.triggered.connect(self.table.select_next_failure)
        session.results.dataChanged.connect(self._show_point_again)
        session.changed.connect(self._refresh)
        session.began.connect(lambda: self.table.setFocus())
        session.failed.connect(self.focus_next_step)

    def _controls(self, kind: str) -> QWidget:
        controls = QWidget()
        buttons = row(on=controls, margins=0)
        if kind == IO:
            buttons.addWidget(self.smallest)
        if kind in REPLAYS:
            buttons.addWidget(ActionButton(self._step_through, "inspect"))
        return controls

    def _lay_out(self) -> None:
        buttons = self.run_button, self.play_button
        controls = row((self.project_tile, 1), (self.folder_tile, 1), self.limits, *buttons)
        verdicts = QWidget()
        heading = row((self.summary, 1), self.stop_button, theme.GAP, self.edit_button)
        column(heading, (self.table, 1), self.question, on=verdicts, margins=(0, 4, 0, 0), spacing=theme.GAP)
        self._body = stack(self.placeholder, split({verdicts: 110, self.panel: 100}, vertical=True, gap=theme.MARGIN))
        strips = self.change_notice, self.warning_notice, self.python_notice, self.limits_notice, self.near_misses
        margins = theme.MARGIN, theme.GAP, theme.MARGIN, 2
        column(controls, *strips, (self._body, 1), on=self, margins=margins, spacing=theme.GAP)

    def _refresh(self) -> None:
        session = self._session
        self.project_tile.show_path(session.project)
        self.folder_tile.show_path(session.folder, session.title)
        changed = tr("The project’s file has changed since it was judged.")
        self.change_notice.set_text(changed if session.project_changed else "")
        self.warning_notice.set_text(joined(session.warnings, "\n"))
        left_out = tr("The assignment’s own code is left out, as you chose.")
        self.python_notice.set_text(left_out if session.python_left_out else "")
        self.limits_notice.set_text(self._changed_limits())
        self.stop_button.setVisible(session.busy)
        self._body.setCurrentIndex(1 if session.results.points else 0)

    def shut_down(self) -> None:
        self.panel.shut_down()
        self.smallest.shut_down()
        self.near_misses.shut_down()

    def focus_next_step(self) -> None:
        if self._session.project is None:
            self.project_tile.setFocus()
        elif self._session.folder is None:
            self.folder_tile.setFocus()
        else:
            self.run_button.setFocus()

    def _changed_limits(self) -> str:
        stated, changed = self._session.problem_limits, self._session.changed_limits
        own = {
            "time": tr("{number} ms", number=plain_text.number_text(stated.time or 0)),
            "memory": tr("{number} MB", number=plain_text.number_text((stated.memory or 0) / KB_IN_MB)),
            "turbo": tr("turbo mode on") if stated.turbo else tr("turbo mode off"),
        }
        limits = ", ".join(words for name, words in own.items() if getattr(changed, name) is not None)
        return limits and tr("You have changed the limits for now. The assignment’s own are: {limits}.", limits=limits)

    def _show_warnings(self) -> None:
        plain_text.show_problem(self, tr("The judge noticed this:"), joined(self._session.warnings, "\n\n"))

    def _show_point(self, index: int) -> None:
        job, results = self._session.job, self._session.results
        self._step_through.setEnabled(can_debug(results.result(index)))
        self.question.show_result(results.result(index))
        self.smallest.clear()
        if job and (result := results.result(index)) and not result.review:
            self.smallest.show_point(job, results.points[index], result)
        if job and index >= 0:
            self.panel.show_point(job, results.points[index], results.result(index), results.look(index))
        else:
            self.panel.clear()

    def _show_point_again(self, first: QModelIndex, last: QModelIndex) -> None:
        if first.row() <= (index := self.table.selected_row()) <= last.row():
            self._show_point(index)
