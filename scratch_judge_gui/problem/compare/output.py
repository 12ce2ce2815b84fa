"""Takes a project's output, of any length, in bounded memory."""

from itertools import dropwhile

from scratch_judge_gui.problem.compare.comparison import comparison_for
from scratch_judge_gui.problem.compare.difference import Difference
from scratch_judge_gui.problem.lines import split_lines
from scratch_judge_gui.problem.settings.model import CheckSettings

# A line's end counts as one. This is at most 1 MB in UTF-8.
KEPT_CHARACTERS = 250_000

# Texts wait in a batch, so that a project is seldom charged time for the comparison.
_BATCH_SIZE = 8_000_000
_COST_OF_A_TEXT = 32
_LINE_FOR_LINE = CheckSettings()


class Output:
    """All of the output is compared. Its start is kept in `lines`, and `cut` tells whether there was more."""

    def __init__(self, expected: list[str], check: CheckSettings = _LINE_FOR_LINE) -> None:
        self.lines: list[str] = []
        self.cut = False
        self.comparison = comparison_for(expected, check)
        self._room = KEPT_CHARACTERS
        self._batch: list[str] = []
        self._batch_size = 0

    def add(self, text: str) -> None:
        """Takes one speech or one list item, which may hold several lines."""
        self._batch.append(text)
        self._batch_size += len(text) + _COST_OF_A_TEXT
        if self._batch_size > _BATCH_SIZE:
            self._take_batch()

    def finish(self) -> Difference | None:
        """Completes `lines`, and gives the first difference if there is one."""
        self._take_batch()
        while not self.cut and self.lines and not self.lines[-1].strip():
            self.lines.pop()
        return self.comparison.difference()

    def _take_batch(self) -> None:
        batch, self._batch, self._batch_size = self._batch, [], 0
        if not batch or (self.cut and self.comparison.settled):
            return
        lines = split_lines("\n".join(batch))
        if not self.lines:
            lines = list(dropwhile(lambda line: not line.strip(), lines))
        self.comparison.add(lines)
        self._keep(lines)

    def _keep(self, lines: list[str]) -> None:
        for line in lines:
            if self.cut:
                return
            if self._room > 0:
                self.lines.append(line[: self._room - 1])
            self.cut = len(line) >= self._room and bool(line[max(self._room - 1, 0) :].strip())
            self._room -= len(line) + 1
