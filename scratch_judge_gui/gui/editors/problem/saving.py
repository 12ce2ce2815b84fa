"""What is particular to saving a problem."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.editors.common.saving import BaseSaving, Next
from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft
from scratch_judge_gui.gui.editors.problem.numbering import spell_numbers
from scratch_judge_gui.gui.editors.problem.stored import StoredProblem, read_stored
from scratch_judge_gui.messages import tr


class ProblemSaving(BaseSaving[StoredProblem]):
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
        blank = [row + 1 for row, pair in enumerate(draft.pairs) if not pair.expected.strip()]
        check = draft.settings.check
        if blank and draft.may_change_tests and not (check.checker or check.program):
            text = tr("These tests have no expected output, so a project must give none there: {numbers}.")
            self._ask(text.format(numbers=spell_numbers(blank)), {tr("&Save Anyway"): go_on})
        else:
            go_on()

    def _folder_name(self) -> str:
        return self._draft.settings.title or super()._folder_name()

    def _first_fault(self) -> tuple[str, str] | None:
        """What the file's reader would refuse, in the form's own words."""
        settings, highest = self._draft.settings, self._draft.highest_number
        subtasks = settings.subtasks
        faults = [
            (
                settings.start.endswith(":"),
                "start",
                tr("Name the key, sprite or message that starts the project."),
            ),
            (
                settings.input.into == "variables" and not settings.input.names,
                "input",
                tr("Name the variables that the input goes into."),
            ),
            (
                settings.output.from_ == "variables" and not settings.output.names,
                "output",
                tr("Name the variables that hold the answer."),
            ),
            ("" in (settings.check.checker, settings.check.program), "check", tr("Choose the checker’s file.")),
            (0 < (settings.time or 0) < 10, "time", tr("The time limit is in milliseconds. Give 10 or more.")),
            (
                any(max(subtask.points) > highest for subtask in subtasks),
                "subtasks",
                tr("A subtask has a test that does not exist. Change it."),
            ),
            (
                bool(subtasks) and not any(subtask.score for subtask in subtasks),
                "subtasks",
                tr("Give at least one subtask a score above 0."),
            ),
        ]
        return next(((key, words) for found, key, words in faults if found), None)

    def _share_with(self, found: StoredProblem, then: Next) -> None:
        if found.fixed_numbers is not None:
            text = tr("{folder} holds other tests already. Choose an empty folder, or make a new one.")
            self._complain(text.format(folder=found.folder))
        else:
            text = tr("{folder} holds a problem already. Replace its tests and settings with yours?")
            self._ask(text.format(folder=found.folder), {tr("&Replace It"): lambda: self._write(found, then)})
