"""The dialog in which the input is described, and tests are made from the solution."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QPushButton, QSpinBox, QWidget

from scratch_judge_gui.gui.editors.problem.input_form import NEW_PART, InputForm
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, label_for, shorten
from scratch_judge_gui.gui.widgets.solution_work import SolutionWork
from scratch_judge_gui.messages import JudgeError, tr
from scratch_judge_gui.problem.settings.model import InputPart
from scratch_judge_gui.test_making.drawing import Drawer
from scratch_judge_gui.test_making.inputs import InputSpace
from scratch_judge_gui.test_making.making import MOST_TESTS, USUAL_COUNT, MadeTests, make_tests
from scratch_judge_gui.test_making.proposing import propose_inputs
from scratch_judge_gui.test_making.runner import Runner
from scratch_judge_gui.test_making.solution import Solution

_FIRST_SIZE = QSize(1020, 560)
_VALUES_IN_A_SAMPLE = 6
_LONGEST_SAMPLE = 2000


class MakingDialog(ThemedDialog):
    """`solution` is called on another thread. Without `parts`, a description is proposed."""

    made = Signal(object, object, bool)  # the tests, the description, and whether subtasks by size are wanted

    def __init__(self, parent: QWidget, solution: Callable[[Runner], Solution], parts: tuple[InputPart, ...]) -> None:
        super().__init__(parent, tr("Make Tests"), tr("&Make Tests"))
        self._solution, self._parts, self._samples = solution, parts, 0
        self.form = InputForm()
        self.sample = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.sample.setProperty("role", "field")
        self.sample.setAccessibleName(tr("A sample input"))
        self.sample.setFixedWidth(190)
        self.another = QPushButton(tr("A&nother Sample"), autoDefault=False)
        self.count = QSpinBox(minimum=1, maximum=MOST_TESTS, value=USUAL_COUNT)
        self.subtasks = QCheckBox(tr("&Group all tests into subtasks by size"))
        self.complaint = PlainLabel(wrap=True, bold=True)
        self.work = SolutionWork(tr("Running your solution"))
        self._lay_out()

        self.buttons.accepted.disconnect()
        self.buttons.accepted.connect(self._make)
        self.form.changed.connect(self._read)
        self.another.clicked.connect(self._show_another)
        self.work.busy_changed.connect(self._enable)
        self.work.stopped.connect(self._read)
        self.finished.connect(self.work.shut_down)
        if parts:
            self._take_proposal(parts)
        else:
            self.complaint.setText(tr("Finding out what your solution asks for…"))
            self.work.start(lambda runner: propose_inputs(solution(runner)), self._take_proposal, self._fail)

    def _lay_out(self) -> None:
        heading = PlainLabel(tr("What does the project get as input?"), bold=True, scale=1.2)
        advice = tr("Check the smallest and largest values. The tests go that far.")
        sample = column(label_for(self.sample, tr("A &sample")), (self.sample, 1), self.another)
        options = row(
            label_for(self.count, tr("Number of new &tests")), self.count, 12, self.subtasks, STRETCH, self.buttons
        )
        parts = heading, PlainLabel(advice, muted=True, wrap=True), (row((self.form, 1), sample), 1)
        self.column.addLayout(column(*parts, self.complaint, self.work, options))
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.9))

    def _take_proposal(self, parts: tuple[InputPart, ...]) -> None:
        self.form.show_parts(parts or (NEW_PART,))
        self.accept_button.setFocus()

    def _read(self) -> None:
        self._parts, text, complaint = (), "", ""
        try:
            space = InputSpace(self.form.parts())
        except JudgeError as error:
            complaint = error.message
        else:
            if sample := Drawer(space, self._samples).plain(_VALUES_IN_A_SAMPLE):
                self._parts, text = space.parts, shorten(space.text(sample), _LONGEST_SAMPLE)
            else:
                complaint = tr("No input fits this description.")
        self.sample.setPlainText(text)
        self.complaint.setText(complaint)
        self._enable()

    def _show_another(self) -> None:
        self._samples += 1
        self._read()

    def _enable(self) -> None:
        for widget in (self.form, self.count, self.subtasks, self.another):
            widget.setEnabled(not self.work.busy)
        self.accept_button.setEnabled(bool(self._parts) and not self.work.busy)
        self.cancel_button.setHidden(self.work.busy)  # The progress bar has Stop.

    def _make(self) -> None:
        parts, count = self._parts, self.count.value()

        def make(runner: Runner) -> MadeTests:
            solution = self._solution(runner)
            solution.problem = replace(solution.problem, settings=replace(solution.problem.settings, inputs=parts))
            return make_tests(solution, count)

        def hand_over(made: MadeTests) -> None:
            self.accept()
            self.made.emit(made, parts, self.subtasks.isChecked())

        self.complaint.setText(tr("Trying many inputs on your solution, to keep the best…"))
        self.work.start(make, hand_over, self._fail)

    def _fail(self, why: str) -> None:
        self.complaint.setText(why)
