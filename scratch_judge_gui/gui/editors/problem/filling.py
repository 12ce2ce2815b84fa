"""Filling in the expected outputs by running the teacher's own solution."""

import threading
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft, spell_numbers
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.gui.widgets.dialogs import ask
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.judging.solution import LEAST_STEPS, Solved, bare_answers, solve, steps_to_allow
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.editing import Pair
from scratch_judge_gui.problem.limits import Limits


class Filling(QObject):
    """Runs the solution. Outputs are matched to tests by their input, so the table can be edited meanwhile."""

    told = Signal(str)

    def __init__(self, draft: ProblemDraft, parent: QWidget) -> None:
        super().__init__(parent)
        self._draft, self._parent = draft, parent
        self._background = LatestTask(self)
        self._cancelled: threading.Event | None = None
        self._proposed_steps = LEAST_STEPS

    @property
    def busy(self) -> bool:
        return self._cancelled is not None

    def start(self, usual: Limits) -> None:
        solution, settings = self._draft.solution, self._draft.settings
        if solution is None or self.busy:
            return
        limits = Limits.resolve(problem=settings.limits, usual=usual)
        settings = replace(settings, time=limits.time, memory=limits.memory, turbo=limits.turbo, steps=None)
        inputs = list(dict.fromkeys(pair.input for pair in self._draft.pairs))
        self._cancelled = cancelled = threading.Event()
        self._background.request(
            lambda: solve(solution, inputs, settings, cancelled.is_set),
            lambda solved: self._take(dict(zip(inputs, solved, strict=True))),
            self._fail,
        )
        self.told.emit(tr("Running your solution…"))

    def stop(self) -> None:
        if self._cancelled:
            self._background.cancel()
            self._cancelled.set()
            self._cancelled = None
            self.told.emit(tr("Stopped. Nothing was filled in."))

    def shut_down(self) -> None:
        self.stop()
        self._background.shut_down()

    def _fail(self, why: str) -> None:
        self._cancelled = None
        self.told.emit("")
        plain_text.show_problem(self._parent.window(), tr("Your solution could not be run."), why)

    def _take(self, solved: dict[str, Solved]) -> None:
        self._cancelled = None
        if not self._draft.may_change_tests:
            self.told.emit("")
            return
        outputs = {given: text for given, each in solved.items() if not each.failure and (text := _tidy(each.text))}
        said = outputs
        if self._draft.settings.check.reads_answer:
            outputs = dict(zip(said, bare_answers(list(said), list(said.values())), strict=True))
        blank = self._fill(outputs, replacing=False, steps=self._steps_for(list(solved.values())))
        failed, differing = [], []
        for number, pair in enumerate(self._draft.pairs, 1):
            if pair.input in outputs and _tidy(pair.expected) not in (outputs[pair.input], said[pair.input]):
                differing.append(number)
            elif pair.input in solved and pair.input not in outputs:
                failed.append((number, solved[pair.input].failure or tr("It gave no output.")))
        if blank or failed or differing:
            self.told.emit(tr("Expected outputs filled in: {count}. Check that they are right.", count=blank))
        else:
            self.told.emit(tr("Your solution gives every expected output."))
        self._report(failed, differing, outputs)

    def _report(self, failed: list[tuple[int, str]], differing: list[int], outputs: dict[str, str]) -> None:
        def replace_them() -> None:
            count = self._fill(outputs, replacing=True)
            self.told.emit(tr("Expected outputs replaced: {count}. Ctrl+Z takes that back.", count=count))

        numbers = spell_numbers([number for number, _ in failed])
        lead = tr("Your solution gave no answer for these tests: {numbers}.", numbers=numbers) if failed else ""
        reasons = "\n".join(tr("Test {number}: {why}", number=n, why=why) for n, why in failed[:5])
        if differing:
            numbers = spell_numbers(differing)
            text = tr(
                "Your solution’s output differs from what is expected in these tests: {numbers}.", numbers=numbers
            )
            answers = {tr("&Use the Solution’s"): replace_them, tr("&Keep Mine"): None}
            ask(self._parent.window(), "\n\n".join(filter(None, (text, lead, reasons))), answers)
        elif failed:
            plain_text.show_problem(self._parent.window(), lead, reasons)

    def _steps_for(self, solved: list[Solved]) -> int | None:
        """A limit that the teacher has typed stays, unless the solution itself would break it."""
        limit, needed = self._draft.settings.steps, max((each.steps for each in solved), default=0)
        if limit is None or (limit not in (LEAST_STEPS, self._proposed_steps) and needed <= limit):
            return None
        self._proposed_steps = steps_to_allow(solved)
        return self._proposed_steps

    def _fill(self, outputs: dict[str, str], *, replacing: bool, steps: int | None = None) -> int:
        old = self._draft.pairs
        new = [
            Pair(pair.input, outputs.get(pair.input, pair.expected)) if replacing or not pair.expected.strip() else pair
            for pair in old
        ]
        self._draft.set_pairs(new, steps)
        return sum(before != after for before, after in zip(old, new, strict=True))


def _tidy(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.split("\n")).strip("\n")
