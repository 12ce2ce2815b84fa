"""A numbered list of steps, each as a sentence."""

from collections.abc import Sequence

from scratch_judge_gui.gui.editors.game.wording import Wording
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.testing.nocode.model import Check, Step


class StepRows(Rows):
    def __init__(self, title: str) -> None:
        super().__init__(title, ["", title], self._cell, numbered=True)
        self.steps: Sequence[Step] = ()
        self._wording = Wording(self)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.refresh(0)

    def show_steps(self, steps: Sequence[Step]) -> None:
        self.steps = steps
        self.refresh(len(steps))

    def _cell(self, row: int, column: int) -> RowCell:
        if row >= len(self.steps):
            return RowCell()
        step = self.steps[row]
        if column == 0:
            return RowCell(str(row + 1), muted=True)
        if isinstance(step, Check):
            return RowCell(self._wording.step(step), icon="inspect", meaning=step.hint, icon_tone=Tone.ACCENT)
        return RowCell(self._wording.step(step), icon="run")
