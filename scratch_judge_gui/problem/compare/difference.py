"""How output differs from what is expected, and how to say so."""

from dataclasses import dataclass

from scratch_judge_gui.messages import Message, printable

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
            expected = quote(self.expected or "")
            if self.line == 1:
                return Message(
                    "difference.no-output", "expected {expected}, but there was no output", expected=expected
                )
            return Message("difference.ended", "expected {expected}, but the output had ended", expected=expected)
        if self.expected is None:
            return Message("difference.extra", "expected no more output, got {got}", got=quote(self.got))
        start = self._shown_from(self.expected, self.got)
        expected, got = quote(self.expected, start), quote(self.got, start)
        return Message("difference.other", "expected {expected}, got {got}", expected=expected, got=got)

    @staticmethod
    def _shown_from(expected: str, got: str) -> int:
        """Long lines are shown from just before the place where they part."""
        pairs = enumerate(zip(expected, got, strict=False))
        same = next((index for index, (left, right) in pairs if left != right), min(len(expected), len(got)))
        return 0 if same < _SHOWN_CHARACTERS else same - _SHOWN_BEFORE_DIFFERENCE


def quote(line: str, start: int = 0) -> str:
    """A line as a message shows it: short, and with characters that cannot be seen spelt out."""
    if not line:
        return Message("difference.empty-line", "an empty line")
    end = start + _SHOWN_CHARACTERS
    shown = printable(line[start:end])
    return f'"{"..." if start else ""}{shown}{"..." if len(line) > end else ""}"'
