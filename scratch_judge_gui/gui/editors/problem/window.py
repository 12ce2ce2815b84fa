"""The problem editor's window: it wires its pages to the draft."""

from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from scratch_judge_gui.gui.editors.common.fields import TextField
from scratch_judge_gui.gui.editors.common.vocabulary import Vocabulary
from scratch_judge_gui.gui.editors.common.window import BaseEditor, OpenProject
from scratch_judge_gui.gui.editors.problem.commands import ProblemCommands
from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft
from scratch_judge_gui.gui.editors.problem.rules_page import RulesPage
from scratch_judge_gui.gui.editors.problem.saving import ProblemSaving
from scratch_judge_gui.gui.editors.problem.scoring_page import ScoringPage
from scratch_judge_gui.gui.editors.problem.tests_page import TestsPage
from scratch_judge_gui.gui.widgets import file_dialogs, theme
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.messages import tr


class ProblemEditor(BaseEditor):
    draft: ProblemDraft
    commands: ProblemCommands
    saving: ProblemSaving

    def __init__(self, judged: OpenProject) -> None:
        super().__init__(judged)
        self.draft = ProblemDraft(self)
        self.commands = ProblemCommands(self)
        self.saving = ProblemSaving(self.draft, self)
        self.title = TextField(tr("Title"), tr("such as: Sum of two numbers"))
        self.tests = TestsPage(self.draft, self.commands)
        self.rules = RulesPage(self.draft)
        self.scoring = ScoringPage(self.draft)
        self.tabs = QTabWidget()
        self.news = ElidedLabel()
        self._frame(tr("Problem[*] – Scratch Judge"), self._lay_out(), "setting-a-problem.md")

        self.title.textEdited.connect(lambda text: self.draft.change_settings({"title": text.strip() or None}, "title"))
        self.commands.fill.triggered.connect(self._fill)
        self.commands.next_page.triggered.connect(self._turn_page)
        # What is being typed is not in the draft yet, but Ctrl+S must save it.
        self.tests.table.typing_began.connect(lambda: self.commands.save.setEnabled(True))
        self.saving.unfinished.connect(self._show_page_of)
        self.saving.saved.connect(self._tell_of_saving)
        for signal in self.tests.told:
            signal.connect(self.news.setText)

    def _lay_out(self) -> QWidget:
        caption = PlainLabel(tr("T&itle"))
        caption.setBuddy(self.title)
        naming = QHBoxLayout()
        naming.setContentsMargins(4, 0, 0, 0)
        naming.addWidget(caption)
        naming.addWidget(self.title, 1)
        body = QWidget()
        column = QVBoxLayout(body)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(theme.GAP)
        column.addLayout(naming)
        column.addWidget(self.tabs, 1)
        column.addWidget(self.news)
        self.tabs.addTab(self.tests, tr("Tests"))
        self.tabs.addTab(self.rules, tr("Rules"))
        self.tabs.addTab(self.scoring, tr("Scoring"))
        self.tabs.setAccessibleName(tr("Pages"))
        return body

    def _refresh(self) -> None:
        super()._refresh()
        self.news.setText("")
        self.title.setReadOnly(not self.draft.may_change_settings)
        if (title := self.draft.settings.title or "") != self.title.text().strip():
            self.title.setText(title)

    def _tell_of_saving(self, folder: Path) -> None:
        self.news.setText(tr("Saved in {folder}. Go on in the main window.", folder=folder))

    def _fill(self) -> None:
        def run(solution: Path) -> None:
            self.draft.set_solution(solution)
            self.tabs.setCurrentWidget(self.tests)
            self.tests.filling.start(self._judged.limits)

        self._finish_typing()
        if self.draft.solution:
            run(self.draft.solution)
        else:
            file_dialogs.ask_for_project(self, tr("Choose Your Solution"), self._judged.project or self.folder, run)

    def _turn_page(self) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())

    def _show_page_of(self, key: str) -> None:
        self.tabs.setCurrentWidget(self.scoring if key == "subtasks" else self.rules)

    def _use_names(self, vocabulary: Vocabulary) -> None:
        self.rules.use_names(vocabulary)

    def _finish_typing(self) -> None:
        self.tests.table.finish_typing()

    def _shut_down(self) -> None:
        self.tests.filling.shut_down()
        super()._shut_down()
