"""A run's output as numbered lines, each with where it came from."""

from array import array

from scratch_judge_gui.problem import KEPT_CHARACTERS
from scratch_judge_gui.problem.lines import split_lines
from scratch_judge_gui.replay.view import LONGEST_TEXT

_MOST_LINES = 2_000_000
_KEPT = 20 * KEPT_CHARACTERS


class Transcript:
    """Lines are numbered as the judge does. An origin is a position for speech, and an item's index for a list."""

    def __init__(self) -> None:
        self.origins = array("q")
        self._lines: list[str] = []
        self._room = _KEPT

    def add(self, text: str, origin: int) -> None:
        for line in split_lines(text):
            if (self.origins or line.strip()) and len(self.origins) < _MOST_LINES:
                self.origins.append(origin)
                if self._room > 0:
                    self._lines.append(line[:LONGEST_TEXT])
                    self._room -= len(self._lines[-1]) + 20

    def lines(self, start: int, end: int) -> list[str]:
        """Those that there was no room to keep read as an ellipsis."""
        kept = self._lines[start:end]
        return kept + ["…"] * (min(end, len(self.origins)) - start - len(kept))
