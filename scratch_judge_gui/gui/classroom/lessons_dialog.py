"""The dialog that shows where pupils who passed every test differ from the solution, and offers those tests."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.lessons import lessons_from
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.solution_work import SolutionWork
from scratch_judge_gui.judging import Status
from scratch_judge_gui.messages import tr, tr_count
from scratch_judge_gui.problem.editing import Pair
from scratch_judge_gui.test_making.learning import Lesson


class LessonsDialog(ThemedDialog):
    """It starts to look at once. Nothing changes unless the teacher has `agreed`."""

    agreed = Signal(object)  # the pairs to add to the tests

    def __init__(self, parent: QWidget, class_file: ClassFile, problem: str) -> None:
        super().__init__(parent, tr("Learn from the Class"), tr("&Add These Tests"))
        self._lessons: list[Lesson] = []
        self._lines: list[tuple[Lesson, str]] = []
        self.heading = PlainLabel(
            tr("Trying further inputs on the pupils who passed…"), bold=True, scale=1.2, wrap=True
        )
        self.advice = PlainLabel(muted=True, wrap=True)
        self.work = SolutionWork(tr("Trying further inputs"))
        titles = [tr("Input"), tr("Your solution gives"), tr("Pupil"), tr("Their project gives")]
        self.rows = Rows(tr("Differences"), titles, self._cell)
        self.rows.setMinimumSize(720, 240)
        self.leave_out = QPushButton(tr("&Leave This Input Out"), autoDefault=False)
        below = row(self.leave_out, STRETCH, self.buttons)
        self.column.addLayout(column(self.heading, self.advice, self.work, (self.rows, 1), below))
        self.leave_out.clicked.connect(self._leave_out)
        self.work.stopped.connect(self.reject)
        self.accepted.connect(lambda: self.agreed.emit([Pair(each.input, each.expected) for each in self._lessons]))
        self.finished.connect(self.work.shut_down)
        self._list([])
        self.work.start(lambda runner: lessons_from(runner, class_file, problem), self._show_lessons, self._fail)

    def _show_lessons(self, lessons: list[Lesson]) -> None:
        if count := len({name for lesson in lessons for name in lesson.failures}):
            self.heading.setText(
                tr_count(
                    "{count} pupil passes every test, but differs from your solution.",
                    "{count} pupils pass every test, but differ from your solution.",
                    count,
                )
            )
            self.advice.setText(
                tr("No mark changes unless you add a test. Leave out any that the task did not ask for.")
            )
        else:
            self.heading.setText(tr("All who passed agree with your solution on the further inputs too."))
        self._list(lessons)

    def _fail(self, why: str) -> None:
        self.heading.setText(tr("The class could not be compared with your solution."))
        self.advice.setText(why)

    def _list(self, lessons: list[Lesson]) -> None:
        self._lessons, self._lines = lessons, [(lesson, name) for lesson in lessons for name in lesson.failures]
        self.rows.refresh(len(self._lines))
        self.rows.select(0 if lessons else -1)
        for button in (self.accept_button, self.leave_out):
            button.setEnabled(bool(lessons))

    def _leave_out(self) -> None:
        chosen = self._lines[max(self.rows.currentIndex().row(), 0)][0]
        self._list([lesson for lesson in self._lessons if lesson is not chosen])

    def _cell(self, row: int, column: int) -> RowCell:
        if row >= len(self._lines):
            return RowCell()
        lesson, name = self._lines[row]
        failure = lesson.failures[name]
        got = failure.actual if failure.result.status is Status.WA and failure.actual else failure.result.details
        text = (lesson.input, lesson.expected, name, got)[column]
        return RowCell(text.replace("\n", " / ") if "\n" in text else text)
