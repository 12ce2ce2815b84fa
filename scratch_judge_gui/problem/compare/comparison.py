"""Compares output with what is expected, as it arrives."""

from typing import Protocol

from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.compare.difference import Difference
from scratch_judge_gui.problem.compare.likeness import alike
from scratch_judge_gui.problem.settings.model import CheckSettings

_MOST_CHARACTERS = 16_000_000


class WholeOutput:
    """Gathers the output for a checker. The only fault that it finds is far more output than any answer has."""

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
        words = Message(
            "output.too-long",
            "the output is longer than {most:,} characters, which is too much to check",
            most=self._most,
        )
        return Difference(1, None, "", words) if self.settled else None

    def text(self) -> str:
        return "\n".join(self._parts).rstrip()


class Comparison(Protocol):
    """Takes output by lines. Neither side starts with an empty line, and no expected line ends in a space."""

    @property
    def settled(self) -> bool:
        """Whether further output can no longer change the outcome."""

    def add(self, lines: list[str]) -> None: ...

    def difference(self) -> Difference | None:
        """The outcome, if the output ends here."""


def comparison_for(expected: list[str], check: CheckSettings) -> Comparison:
    if check.checker or check.program:
        return WholeOutput(expected)
    if check.compare == "lines" and not check.allow_extra:
        return LineComparison(expected, check)
    from scratch_judge_gui.problem.compare.loose import ContainsComparison, PieceComparison

    return (ContainsComparison if check.compare == "contains" else PieceComparison)(expected, check)


class LineComparison:
    def __init__(self, expected: list[str], check: CheckSettings) -> None:
        self._check = check
        self._expected = expected
        self._seen = 0
        self._last_with_text = 0
        self._first: Difference | None = None

    @property
    def settled(self) -> bool:
        return self._first is not None and self._last_with_text >= self._first.line

    def add(self, lines: list[str]) -> None:
        for line in map(str.rstrip, lines):
            self._seen += 1
            if line:
                self._last_with_text = self._seen
            if self._first is None:
                expected = self._expected[self._seen - 1] if self._seen <= len(self._expected) else None
                if line != expected and (expected is None or not alike(self._check, expected, line)):
                    self._first = Difference(self._seen, expected, line)
            if self._first is not None and line:
                return

    def difference(self) -> Difference | None:
        if self.settled:
            return self._first
        # All lines matched up to the last one with text, and the empty ones after it do not count.
        if self._last_with_text < len(self._expected):
            return Difference(self._last_with_text + 1, self._expected[self._last_with_text], None)
        return None
