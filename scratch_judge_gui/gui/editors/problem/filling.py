"""Filling in the expected outputs by running the teacher's own solution."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft, spell_numbers
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.gui.widgets.dialogs import ask
from scratch_judge_gui.gui.widgets.solution_work import SolutionWork
from scratch_judge_gui.messages import joined, tr, tr_count
from scratch_judge_gui.problem.editing import Pair
from scratch_judge_gui.test_making.filling import Filled, fill_in
from scratch_judge_gui.test_making.runner import Runner
from scratch_judge_gui.test_making.solution import Solution


class Filling(QObject):
    """Runs the solution. Outputs are matched to tests by their input, so the table can be edited meanwhile."""

    told = Signal(str)

    def __init__(self, draft: ProblemDraft, parent: QWidget) -> None:
        super().__init__(parent)
        self._draft, self._parent = draft, parent
        self.work = SolutionWork(tr("Running your solution"))
        self.work.stopped.connect(lambda: self.told.emit(tr("Stopped. Nothing was filled in.")))

    @property
    def busy(self) -> bool:
        return self.work.busy

    def start(self, solution: Callable[[Runner], Solution]) -> None:
        if not self.busy:
            self.work.start(lambda runner: fill_in(solution(runner)), self._weigh, self._fail)
            self.told.emit(tr("Running your solution…"))

    def _fail(self, why: str) -> None:
        self.told.emit("")
        plain_text.show_problem(self._parent.window(), tr("Your solution could not be run."), why)

    def _weigh(self, filled: Filled) -> None:
        """Nothing that may be wrong is filled in unasked."""
        self.told.emit("")
        if filled.warnings:
            answers = {tr("&Fill In Anyway"): lambda: self._take(filled), tr("Cancel"): None}
            ask(self._parent.window(), joined(filled.warnings, "\n\n"), answers)
        else:
            self._take(filled)

    def _take(self, filled: Filled) -> None:
        if not self._draft.may_change_tests:
            return
        solved = filled.solved
        outputs = {given: each.text for given, each in solved.items() if each.text.strip() and not each.failure}
        steps = self._draft.limit_for([each.steps for each in solved.values() if not each.failure])
        blank = self._fill(outputs, lambda pair: not pair.expected.strip(), steps)
        failed, differing = [], []
        for number, pair in enumerate(self._draft.pairs, 1):
            if pair.input in outputs and pair.input in filled.disputed and pair.expected != outputs[pair.input]:
                differing.append(number)
            elif pair.input in solved and pair.input not in outputs:
                failed.append((number, solved[pair.input].failure or tr("It gave no output.")))
        if blank:
            self.told.emit(
                tr_count(
                    "{count} expected output was filled in. Check that it is right.",
                    "{count} expected outputs were filled in. Check that they are right.",
                    blank,
                )
            )
        elif failed or differing:
            self.told.emit(tr("Nothing was filled in."))
        else:
            self.told.emit(tr("Your solution gives every expected output."))

        def replace_them() -> None:
            count = self._fill(outputs, lambda pair: pair.input in filled.disputed)
            news = tr_count("{count} expected output was replaced.", "{count} expected outputs were replaced.", count)
            self.told.emit(joined([news, tr("Ctrl+Z takes that back.")]))

        self._report(failed, differing, replace_them)

    def _report(self, failed: list[tuple[int, str]], differing: list[int], replace_them: Callable[[], None]) -> None:
        numbers = spell_numbers([number for number, _ in failed])
        lead = (
            tr_count(
                "Your solution gave no answer for test {numbers}.",
                "Your solution gave no answer for tests {numbers}.",
                len(failed),
                numbers=numbers,
            )
            if failed
            else ""
        )
        reasons = "\n".join(tr("Test {number}: {why}", number=n, why=why) for n, why in failed[:5])
        if differing:
            numbers = spell_numbers(differing)
            text = tr_count(
                "Your solution does not give the expected output in test {numbers}.",
                "Your solution does not give the expected output in tests {numbers}.",
                len(differing),
                numbers=numbers,
            )
            answers = {tr("&Use the Solution’s"): replace_them, tr("&Keep Mine"): None}
            ask(self._parent.window(), "\n\n".join(filter(None, (text, lead, reasons))), answers)
        elif failed:
            plain_text.show_problem(self._parent.window(), lead, reasons)

    def _fill(self, outputs: dict[str, str], is_wanted: Callable[[Pair], bool], steps: int | None = None) -> int:
        old = self._draft.pairs
        new = [Pair(pair.input, outputs.get(pair.input, pair.expected)) if is_wanted(pair) else pair for pair in old]
        self._draft.set_pairs(new, steps)
        return sum(before != after for before, after in zip(old, new, strict=True))
