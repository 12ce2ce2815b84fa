"""Keeps all of the output, for a checker to read."""

from scratch_judge_gui.problem.difference import Difference

_MOST_CHARACTERS = 16_000_000


class WholeOutput:
    """It stands in for a comparison. The only fault that it finds is far more output than any answer has."""

    def __init__(self, expected: list[str]) -> None:
        self._most = max(_MOST_CHARACTERS, 2 * sum(len(line) + 1 for line in expected))
        self._size = 0
        self._parts: list[str] = []

    @property
    def settled(self) -> bool:
        return self._size > self._most

    def add(self, lines: list[str]) -> None:
        if lines and not self.settled:
            self._parts.append("\n".join(map(str.rstrip, lines)))
            self._size += len(self._parts[-1]) + 1

    def difference(self) -> Difference | None:
        words = f"the output is longer than {self._most:,} characters, which is too much to check"
        return Difference(1, None, "", words) if self.settled else None

    def text(self) -> str:
        return "\n".join(self._parts).rstrip()
