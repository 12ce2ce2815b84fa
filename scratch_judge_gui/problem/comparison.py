"""Compares output with what is expected, line by line, as it arrives."""

from dataclasses import dataclass

from scratch_judge_gui.problem.printable import printable

_SHOWN_CHARACTERS = 60
_SHOWN_BEFORE_DIFFERENCE = 20


@dataclass(frozen=True, slots=True)
class Difference:
    """The first wrong line, counted from 1. None stands for a line that is not there."""

    line: int
    expected: str | None
    got: str | None

    def describe(self) -> str:
        if self.got is None:
            ending = "there was no output" if self.line == 1 else "the output had ended"
            return f"expected {_quote(self.expected or '')}, but {ending}"
        if self.expected is None:
            return f"expected no more output, got {_quote(self.got)}"
        start = self._shown_from(self.expected, self.got)
        return f"expected {_quote(self.expected, start)}, got {_quote(self.got, start)}"

    @staticmethod
    def _shown_from(expected: str, got: str) -> int:
        """Long lines are shown from just before the place where they part."""
        pairs = enumerate(zip(expected, got, strict=False))
        same = next((index for index, (left, right) in pairs if left != right), min(len(expected), len(got)))
        return 0 if same < _SHOWN_CHARACTERS else same - _SHOWN_BEFORE_DIFFERENCE


class Comparison:
    """Neither side may start with an empty line, and `expected` has no spaces at the ends of its lines."""

    def __init__(self, expected: list[str]) -> None:
        self._expected = expected
        self._seen = 0
        self._last_with_text = 0
        self._first: Difference | None = None

    @property
    def settled(self) -> bool:
        """Whether further output can no longer change the outcome."""
        return self._first is not None and self._last_with_text >= self._first.line

    def add(self, lines: list[str]) -> None:
        for line in map(str.rstrip, lines):
            self._seen += 1
            if line:
                self._last_with_text = self._seen
            if self._first is None:
                expected = self._expected[self._seen - 1] if self._seen <= len(self._expected) else None
                if line != expected:
                    self._first = Difference(self._seen, expected, line)
            if self._first is not None and line:
                return

    def difference(self) -> Difference | None:
        """The outcome, if the output ends here."""
        if self.settled:
            return self._first
        # All lines matched up to the last one with text, and the empty ones after it do not count.
        if self._last_with_text < len(self._expected):
            return Difference(self._last_with_text + 1, self._expected[self._last_with_text], None)
        return None


def _quote(line: str, start: int = 0) -> str:
    """A line as a message shows it: short, and with characters that cannot be seen spelt out."""
    if not line:
        return "an empty line"
    end = start + _SHOWN_CHARACTERS
    shown = printable(line[start:end])
    return f'"{"..." if start else ""}{shown}{"..." if len(line) > end else ""}"'
