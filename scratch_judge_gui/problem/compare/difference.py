"""How output differs from what is expected, and how to say so."""

from dataclasses import dataclass

from scratch_judge_gui.messages import printable

_SHOWN_CHARACTERS = 60
_SHOWN_BEFORE_DIFFERENCE = 20


@dataclass(frozen=True, slots=True)
class Difference:
    """The output's first wrong line, counted from 1. None stands for a line that is not there.

    Unless lines were compared one for one, `words` says what is wrong, and the texts may be parts of lines.
    """

    line: int
    expected: str | None
    got: str | None
    words: str = ""

    def describe(self) -> str:
        if self.words:
            return self.words
        if self.got is None:
            ending = "there was no output" if self.line == 1 else "the output had ended"
            return f"expected {quote(self.expected or '')}, but {ending}"
        if self.expected is None:
            return f"expected no more output, got {quote(self.got)}"
        start = self._shown_from(self.expected, self.got)
        return f"expected {quote(self.expected, start)}, got {quote(self.got, start)}"

    @staticmethod
    def _shown_from(expected: str, got: str) -> int:
        """Long lines are shown from just before the place where they part."""
        pairs = enumerate(zip(expected, got, strict=False))
        same = next((index for index, (left, right) in pairs if left != right), min(len(expected), len(got)))
        return 0 if same < _SHOWN_CHARACTERS else same - _SHOWN_BEFORE_DIFFERENCE


def quote(line: str, start: int = 0) -> str:
    """A line as a message shows it: short, and with characters that cannot be seen spelt out."""
    if not line:
        return "an empty line"
    end = start + _SHOWN_CHARACTERS
    shown = printable(line[start:end])
    return f'"{"..." if start else ""}{shown}{"..." if len(line) > end else ""}"'
