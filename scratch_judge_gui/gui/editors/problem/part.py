"""The input tests' part of the editor: it wires its pages to the draft, and checks them before they are saved."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QTabWidget, QWidget

from scratch_judge_gui.gui.editors.common.fields import Choice, Vocabulary
from scratch_judge_gui.gui.editors.common.part import EditorPart, Invitation, Menus, OpenProject
from scratch_judge_gui.gui.editors.common.saving import BaseSaving, Next
from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft, ProblemOnDisk, read_stored, spell_numbers
from scratch_judge_gui.gui.editors.problem.making_dialog import MakingDialog
from scratch_judge_gui.gui.editors.problem.rules_page import RulesPage
from scratch_judge_gui.gui.editors.problem.scoring_page import ScoringPage
from scratch_judge_gui.gui.editors.problem.tests_page import ProblemCommands, TestsPage
from scratch_judge_gui.gui.editors.strength_dialog import StrengthDialog
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.layout import column, row, stack
from scratch_judge_gui.gui.widgets.plain_text import TextField, label_for
from scratch_judge_gui.messages import joined, tr, tr_count
from scratch_judge_gui.problem.editing import Pair
from scratch_judge_gui.problem.settings.model import InputPart
from scratch_judge_gui.test_making.making import MadeTests

_TITLE_WIDTH = 280


class ProblemSaving(BaseSaving[ProblemOnDisk]):
    unfinished = Signal(str)  # the key of a setting that stands in the way

    def __init__(self, draft: ProblemDraft, window: QWidget) -> None:
        super().__init__(draft, read_stored, window)
        self._draft = draft

    def _review(self, go_on: Next) -> None:
        draft = self._draft
        if fault := self._first_fault():
            self.unfinished.emit(fault[0])
            self._complain(fault[1])
            return
        if draft.lacks_outputs:
            blank = [number for number, pair in enumerate(draft.pairs, 1) if not pair.expected.strip()]
            numbers = spell_numbers(blank)
            text = tr_count(
                "Test {numbers} has no expected output. A project passes it only by giving none.",
                "Tests {numbers} have no expected output. A project passes them only by giving none.",
                len(blank),
                numbers=numbers,
            )
            self._ask(text, {tr("&Save Anyway"): go_on})
        else:
            go_on()

    def _folder_name(self) -> str:
        return self._draft.settings.title or super()._folder_name()

    def _first_fault(self) -> tuple[str, str] | None:
        """What the file's reader would refuse, in the form's own words."""
        settings, highest = self._draft.settings, self._draft.highest_number
        if settings.start.endswith(":"):
            return "start", tr("Name the key, sprite or message that starts the project.")
        if settings.input.into == "variables" and not settings.input.names:
            return "input", tr("Name the variables that the input goes into.")
        if settings.output.from_ == "variables" and not settings.output.names:
            return "output", tr("Name the variables that hold the answer.")
        if "" in (settings.check.checker, settings.check.program):
            return "check", tr("Choose the checker’s file.")
        if 0 < (settings.time or 0) < 10:
            return "time", tr("The time limit is in milliseconds. Give 10 or more.")
        if any(max(subtask.points) > highest for subtask in settings.subtasks):
            return "subtasks", tr("A subtask has a test that does not exist. Change it.")
        if settings.subtasks and not any(subtask.score for subtask in settings.subtasks):
            return "subtasks", tr("Give at least one subtask a score above 0.")
        return None

    def _share_with(self, found: ProblemOnDisk, then: Next) -> None:
        if found.fixed_numbers is not None:
            text = tr(
                "{folder} holds other tests already. Choose an empty folder, or make a new one.", folder=found.folder
            )
            self._complain(text)
        else:
            text = tr(
                "{folder} holds input tests already. Replace them and their settings with yours?", folder=found.folder
            )
            self._ask(text, {tr("&Replace Them"): lambda: self._write(found, then)})


class ProblemPart(EditorPart):
    draft: ProblemDraft
    saving: ProblemSaving
    manual_page = "testing-an-exercise.md"

    def __init__(self, judged: OpenProject, window: QWidget) -> None:
        super().__init__()
        self.title = tr("Input tests")
        self._judged, self._has_begun = judged, False
        self.draft = ProblemDraft(self)
        self.commands = ProblemCommands(self)
        self.saving = ProblemSaving(self.draft, window)
        self.title_field = TextField(tr("Title"), tr("such as: Sum of two numbers"))
        ways = {True: tr("as a teacher reads it"), False: tr("exactly, as in a contest")}
        # Translators: How it is marked. A list of ways follows.
        self.marked = Choice(tr("Marked"), ways)
        self.marked.setToolTip(tr("A teacher finds the answer in a sentence, a variable or a list"))
        self.tests = TestsPage(self.draft, self.commands)
        self.rules = RulesPage(self.draft)
        self.scoring = ScoringPage(self.draft)
        self.tabs = QTabWidget()
        purpose = tr("An input test answers a project’s questions, and checks what it says.")
        self.type_button = QPushButton(tr("Type Tests"), autoDefault=True)
        self.invitation = Invitation("run", purpose, ActionButton(self.commands.make, primary=True), self.type_button)
        self._body = stack(self.invitation, self._lay_out())
        column(self._body, on=self, margins=0)

        self.title_field.textEdited.connect(
            lambda text: self.draft.change_settings({"title": text.strip() or None}, "title")
        )
        self.marked.activated.connect(self._choose_marking)
        self.commands.fill.triggered.connect(lambda: self._with_solution(self._fill))
        self.commands.make.triggered.connect(lambda: self._with_solution(self._make))
        self.commands.strength.triggered.connect(lambda: self._with_solution(self._measure))
        self.commands.next_page.triggered.connect(self._turn_page)
        self.type_button.clicked.connect(self._begin)
        self.draft.changed.connect(self._refresh)
        self.saving.unfinished.connect(self._show_page_of)
        self._refresh()

    @property
    def has_next_step(self) -> bool:
        return not self.draft.pairs or self.draft.lacks_outputs

    def menus(self) -> Menus:
        return self.commands.menus()

    def use_names(self, vocabulary: Vocabulary) -> None:
        self.rules.use_names(vocabulary)

    def finish_typing(self) -> None:
        self.tests.table.finish_typing()

    def shut_down(self) -> None:
        self.tests.filling.work.shut_down()

    def _begin(self) -> None:
        self._has_begun = True
        self._body.setCurrentIndex(1)
        self.tabs.setCurrentWidget(self.tests)
        self.tests.table.setFocus()

    def _lay_out(self) -> QWidget:
        title, marked = label_for(self.title_field, tr("T&itle")), label_for(self.marked, tr("&Marked"))
        naming, body = QWidget(), QWidget()
        self.title_field.setMinimumWidth(_TITLE_WIDTH)
        row(title, self.title_field, theme.GAP, marked, self.marked, on=naming, margins=(0, 0, 0, 4))
        self.tabs.setCornerWidget(naming)
        column(self.tabs, on=body, margins=0)
        self.tabs.addTab(self.tests, tr("Tests"))
        self.tabs.addTab(self.rules, tr("Settings"))
        self.tabs.addTab(self.scoring, tr("Subtasks"))
        self.tabs.setAccessibleName(tr("Pages of the input tests"))
        return body

    def _refresh(self) -> None:
        self._has_begun = self._has_begun or not self.draft.is_empty
        self._body.setCurrentIndex(int(self._has_begun))
        self.title_field.setReadOnly(not self.draft.may_change_settings)
        self.marked.setEnabled(self.draft.may_change_settings)
        self.marked.choose(self.draft.settings.check.compare == "answer")
        if (title := self.draft.settings.title or "") != self.title_field.text().strip():
            self.title_field.setText(title)

    def _choose_marking(self) -> None:
        if self.marked.chosen != (self.draft.settings.check.compare == "answer"):
            self.draft.mark_as_a_teacher(self.marked.chosen)

    def _with_solution(self, then: Callable[[], object]) -> None:
        def use(solution: Path) -> None:
            self._begin()
            then()

        self.finish_typing()
        self.with_solution(use)

    def _fill(self) -> None:
        self.tests.filling.start(self.draft.solution_to_run(self._judged.limits, "fill"))

    def _make(self) -> None:
        dialog = MakingDialog(
            self.window(), self.draft.solution_to_run(self._judged.limits, "make"), self.draft.settings.inputs
        )
        dialog.made.connect(self._take_made)
        dialog.open()

    def _take_made(self, made: MadeTests, inputs: tuple[InputPart, ...], in_subtasks: bool) -> None:
        added = self.draft.add_made(made, inputs, in_subtasks)
        news = tr_count("{count} test was added.", "{count} tests were added.", added)
        self.tests.tell(joined([news, tr("Ctrl+Z takes that back.")]))
        is_unscored = bool(self.draft.settings.subtasks) and not in_subtasks
        unscored = [tr("They are in no subtask yet, so they earn nothing.")] * is_unscored
        self._measure([joined([news, *unscored]), *made.warnings])

    def _measure(self, remarks: Sequence[str] = ()) -> None:
        dialog = StrengthDialog(self.window(), self.draft.solution_to_run(self._judged.limits, "measure"), remarks)
        dialog.wanted.connect(self._add_pairs)
        dialog.open()

    def _add_pairs(self, pairs: list[Pair]) -> None:
        if self.draft.may_change_tests:
            self.draft.set_pairs([*self.draft.pairs, *pairs])
            self.tests.tell(tr_count("{count} test was added.", "{count} tests were added.", len(pairs)))

    def _turn_page(self) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())

    def _show_page_of(self, key: str) -> None:
        self.tabs.setCurrentWidget(self.scoring if key == "subtasks" else self.rules)
