"""The page on which one project is judged."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QStackedLayout, QStackedWidget, QVBoxLayout, QWidget

from scratch_judge_gui.gui.actions import Actions
from scratch_judge_gui.gui.one_project.limits_form import LimitsForm
from scratch_judge_gui.gui.one_project.placeholder import Placeholder
from scratch_judge_gui.gui.one_project.session import ProjectSession
from scratch_judge_gui.gui.one_project.summary_bar import SummaryBar
from scratch_judge_gui.gui.one_project.table import ResultsView
from scratch_judge_gui.gui.results.comparison import ComparisonPanel
from scratch_judge_gui.gui.results.log import LogPanel
from scratch_judge_gui.gui.results.near_miss import NearMisses
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.source_tile import SourceTile
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.limits import KB_IN_MB
from scratch_judge_gui.problem.problem import BEHAVIOUR
from scratch_judge_gui.problem.settings.model import CheckSettings


class JudgePage(QWidget):
    def __init__(self, session: ProjectSession, actions: Actions) -> None:
        super().__init__()
        self._session, self._step_through = session, actions.step_through
        self.project_tile = SourceTile(actions.open_project, "project", tr("Project"), tr("Open a project…"))
        self.folder_tile = SourceTile(actions.open_folder, "folder", tr("Test folder"), tr("Open a test folder…"))
        self.limits = LimitsForm(session)
        self.run_button = ActionButton(actions.run, "run", primary=True)
        self.stop_button = ActionButton(actions.stop, "stop")
        self.play_button = ActionButton(actions.play, "flag")
        self.problem_button = ActionButton(actions.edit_problem, "folder")
        self.edit_button = ActionButton(actions.edit_tests, "written")
        self.step_through_button = ActionButton(actions.step_through, "inspect")
        self.change_notice = Notice("changed", tr("Run &Again"))
        self.warning_notice = Notice("warning", tr("&Show All"))
        self.python_notice = Notice("warning", tr("As&k Again"))
        self.limits_notice = Notice("time", tr("Use the &Problem’s"))
        self.near_misses = NearMisses(session)
        self.placeholder = Placeholder(session, actions)
        self.summary = SummaryBar(session)
        self.table = ResultsView(session.results)
        self.comparison = ComparisonPanel(self.step_through_button)
        self.log = LogPanel(ActionButton(actions.step_through, "inspect"))
        self._details = QStackedWidget()
        self._body = QStackedLayout()
        self._lay_out()
        actions.step_through.setEnabled(False)

        self.limits_notice.button.clicked.connect(session.use_the_problems_limits)
        self.table.row_selected.connect(self.near_misses.follow_row)
        self.change_notice.button.clicked.connect(session.run)
        self.warning_notice.button.clicked.connect(self._show_warnings)
        self.python_notice.button.clicked.connect(session.ask_about_python_again)
        self.table.row_selected.connect(self._compare)
        self.table.row_opened.connect(actions.step_through.trigger)
        actions.next_failure.triggered.connect(self.table.select_next_failure)
        session.results.dataChanged.connect(self._compare_again)
        session.changed.connect(self._refresh)
        session.began.connect(self._focus_table)
        session.failed.connect(self.focus_next_step)

    def _lay_out(self) -> None:
        controls = QHBoxLayout()
        controls.addWidget(self.project_tile, 1)
        controls.addWidget(self.folder_tile, 1)
        for widget in (self.limits, self.run_button, self.stop_button, self.play_button):
            controls.addWidget(widget)

        verdicts = QWidget()
        above = QVBoxLayout(verdicts)
        above.setContentsMargins(0, 4, 0, 0)
        above.setSpacing(theme.GAP)
        heading = QHBoxLayout()
        heading.addWidget(self.summary, 1)
        heading.addSpacing(theme.GAP)
        heading.addWidget(self.problem_button)
        heading.addWidget(self.edit_button)
        above.addLayout(heading)
        above.addWidget(self.table, 1)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=theme.MARGIN)
        splitter.addWidget(verdicts)
        splitter.addWidget(self._details)
        self._details.addWidget(self.comparison)
        self._details.addWidget(self.log)
        splitter.setSizes([1100, 1000])

        page = QVBoxLayout(self)
        page.setContentsMargins(theme.MARGIN, theme.GAP, theme.MARGIN, 2)
        page.setSpacing(theme.GAP)
        page.addLayout(controls)
        page.addWidget(self.change_notice)
        page.addWidget(self.warning_notice)
        page.addWidget(self.python_notice)
        page.addWidget(self.limits_notice)
        page.addWidget(self.near_misses)
        page.addLayout(self._body, 1)
        self._body.addWidget(self.placeholder)
        self._body.addWidget(splitter)

    def _refresh(self) -> None:
        session = self._session
        self.project_tile.show_path(session.project)
        self.folder_tile.show_path(session.folder, session.title)
        changed = tr("The project’s file has changed since it was judged.")
        self.change_notice.set_text(changed if session.project_changed else "")
        self.warning_notice.set_text("\n".join(session.warnings))
        left_out = tr("The test folder’s own code is left out, as you chose.")
        self.python_notice.set_text(left_out if session.python_left_out else "")
        self.limits_notice.set_text(self._changed_limits())
        self.comparison.by_lines = session.job is None or session.job.problem.settings.check == CheckSettings()
        self._body.setCurrentIndex(1 if session.results.points else 0)

    def shut_down(self) -> None:
        self.comparison.shut_down()
        self.near_misses.shut_down()

    def focus_next_step(self) -> None:
        if self._session.project is None:
            self.project_tile.setFocus()
        elif self._session.folder is None:
            self.folder_tile.setFocus()
        else:
            self.run_button.setFocus()

    def _focus_table(self) -> None:
        self.table.setFocus()

    def _changed_limits(self) -> str:
        stated, changed = self._session.problem_limits, self._session.changed_limits
        own = {
            "time": tr("{number} ms", number=plain_text.number_text(stated.time or 0)),
            "memory": tr("{number} MB", number=plain_text.number_text((stated.memory or 0) / KB_IN_MB)),
            "turbo": tr("turbo mode on") if stated.turbo else tr("turbo mode off"),
        }
        limits = ", ".join(words for name, words in own.items() if getattr(changed, name) is not None)
        return limits and tr(
            "You have changed the limits for now. The problem itself asks for {limits}.", limits=limits
        )

    def _show_warnings(self) -> None:
        plain_text.show_problem(self, tr("The judge noticed this:"), "\n\n".join(self._session.warnings))

    def _compare(self, row: int) -> None:
        results = self._session.results
        self._step_through.setEnabled(results.result(row) is not None)
        if row < 0:
            self.comparison.clear()
            return
        point, result, look = results.points[row], results.result(row), results.look(row)
        self._details.setCurrentWidget(self.log if point.kind == BEHAVIOUR else self.comparison)
        if point.kind != BEHAVIOUR:
            self.comparison.show_point(point, result, look)
        elif result:
            self.log.show_result(point.name, look, result)
        else:
            self.log.show_note(look, look.words, point.name)

    def _compare_again(self, first: QModelIndex, last: QModelIndex) -> None:
        if first.row() <= (row := self.table.selected_row()) <= last.row():
            self._compare(row)
