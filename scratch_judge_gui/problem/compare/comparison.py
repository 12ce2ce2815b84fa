"""Compares output with what is expected, as it arrives: by lines, words or numbers, or within other output."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Protocol
from unicodedata import normalize

from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.compare.difference import Difference, quote
from scratch_judge_gui.problem.settings.model import CheckSettings

# A dash after a digit is a subtraction or a range, and a full stop after a word ends a sentence.
NUMBER_PATTERN = r"(?:(?<![0-9)])-)?(?:[0-9]+(?:\.[0-9]+)?|(?<![\w.])\.[0-9]+)(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?"
NUMBER = re.compile(f"({NUMBER_PATTERN})")


def same_number(expected: str, got: str, check: CheckSettings) -> bool:
    """Whether they are within any of the tolerances. Decimals keep every digit of a long whole number."""
    if expected == got:
        return True
    try:
        wanted, given = Decimal(expected), Decimal(got)
        absolute = Decimal(repr(max(check.tolerance, check.absolute_tolerance)))
        relative = Decimal(repr(max(check.tolerance, check.relative_tolerance)))
        return wanted == given or abs(wanted - given) <= max(absolute, relative * abs(wanted))
    except ArithmeticError:
        return False


def same_but_for_rounding(expected: str, got: str, check: CheckSettings) -> bool:
    """The numbers in the two texts are close, and all that lies between them is equal."""
    wanted = NUMBER.split(expected)
    given = NUMBER.split(got, maxsplit=len(wanted))
    return wanted[::2] == given[::2] and all(
        same_number(left, right, check) for left, right in zip(wanted[1::2], given[1::2], strict=True)
    )


def canonical(text: str, check: CheckSettings) -> str:
    """An accent may be typed as part of its letter or after it. Nobody can see which."""
    if check.ignore_case:
        text = normalize("NFD", text).casefold()
    return normalize("NFC", text)


def alike(check: CheckSettings, expected: str, got: str) -> bool:
    if expected == got:
        return True
    if check.ignore_spacing:
        expected, got = " ".join(expected.split()), " ".join(got.split())
    expected, got = canonical(expected, check), canonical(got, check)
    if expected == got or not check.has_tolerance:
        return expected == got
    return same_but_for_rounding(expected, got, check)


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
    if check.compare == "contains":
        return ContainsComparison(expected, check)
    if check.allow_extra:
        return PieceComparison(expected, check)
    if check.any_order:
        return AnyOrderComparison(expected, check)
    if check.compare == "lines" and check.line_credit:
        return LineCredit(expected, check)
    if check.compare == "lines" and not check.ignore_empty_lines:
        return LineComparison(expected, check)
    return PieceComparison(expected, check)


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


_WORD = re.compile(r"\S+")
# A number, a word in an alphabet that puts spaces between words, or any other single character.
_ATOM = re.compile(rf"{NUMBER_PATTERN}|(?:(?=[\x00-\u06ff\u1e00-\u1fff])[^\W\d_])+|\S")


class _InOrder:
    """Looks for the wanted pieces one after another."""

    def __init__(self, wanted: list[str]) -> None:
        self._wanted = wanted
        self._found = 0
        self._seen = 0
        self._last_with_text = 0
        self._last_text = ""
        self._last_useful = 0

    @property
    def settled(self) -> bool:
        return self._found == len(self._wanted)

    def add(self, lines: list[str]) -> None:
        for line in map(str.rstrip, lines):
            if self.settled:
                return
            self._seen += 1
            if line:
                self._last_with_text, self._last_text, before = self._seen, line, self._found
                self._take(line)
                if self._found > before:
                    self._last_useful = self._seen

    def difference(self) -> Difference | None:
        if self._found == len(self._wanted):
            return None
        wanted = self._wanted[self._found]
        if self._last_with_text == self._last_useful:
            return _in_words(Difference(self._last_with_text + 1, wanted, None))
        # A wrong answer is most often the last thing that a project says.
        words = Message(
            "difference.not-found",
            "expected to find {expected}, but the output ends with {got}",
            expected=quote(wanted),
            got=quote(self._last_text),
        )
        return Difference(self._last_with_text, wanted, self._last_text, words)

    def _take(self, line: str) -> None:
        raise NotImplementedError


def _pieces_for(check: CheckSettings) -> tuple[Callable[[str], Iterable[str]], Callable[[str, str], bool]]:
    """How a line is cut into pieces, and whether two pieces match."""
    if check.compare == "lines":
        return lambda line: [line] if line else [], partial(alike, check)
    pattern = NUMBER if check.compare == "numbers" else _WORD
    same = partial(same_number, check=check) if check.compare == "numbers" else partial(alike, check)
    return lambda line: (found[0] for found in pattern.finditer(line)), same


class PieceComparison(_InOrder):
    """Compares words, numbers or whole lines, wherever the lines break."""

    def __init__(self, expected: list[str], check: CheckSettings) -> None:
        self._pieces, self._same = _pieces_for(check)
        super().__init__([piece for line in expected for piece in self._pieces(line)])
        self._allow_extra = check.allow_extra
        self._first: Difference | None = None

    @property
    def settled(self) -> bool:
        return super().settled if self._allow_extra else self._first is not None

    def difference(self) -> Difference | None:
        return self._first or super().difference()

    def _take(self, line: str) -> None:
        for piece in self._pieces(line):
            wanted = self._wanted[self._found] if self._found < len(self._wanted) else None
            if wanted is not None and self._same(wanted, piece):
                self._found += 1
            elif not self._allow_extra:
                self._first = _in_words(Difference(self._seen, wanted, piece))
                return


class _Gathered:
    """Keeps the output's pieces with the numbers of their lines, up to one more than are wanted."""

    def __init__(self, expected: list[str], check: CheckSettings) -> None:
        self._check = check
        self._pieces, self._same = _pieces_for(check)
        self._wanted = [piece for line in expected for piece in self._pieces(line)]
        self._got: list[tuple[int, str]] = []
        self._seen = 0
        self._room = max(_MOST_CHARACTERS, 2 * sum(map(len, expected)))

    @property
    def settled(self) -> bool:
        return len(self._got) > len(self._wanted) or self._room < 0

    def add(self, lines: list[str]) -> None:
        for line in map(str.rstrip, lines):
            self._seen += 1
            for piece in self._pieces(line):
                if self.settled:
                    return
                self._got.append((self._seen, piece))
                self._room -= len(piece)

    def _lacking(self, wanted: str) -> Difference:
        return Difference(self._got[-1][0] + 1 if self._got else 1, wanted, None)


class AnyOrderComparison(_Gathered):
    """The same lines, words or numbers, each as often, in any order."""

    def difference(self) -> Difference | None:
        wanted, found = sorted(self._wanted, key=self._order), 0
        lacking = []
        for line, piece in sorted(self._got, key=lambda got: self._order(got[1])):
            while found < len(wanted) and not self._same(wanted[found], piece):
                if self._order(piece) < self._order(wanted[found]):
                    return self._unwanted(line, piece)
                lacking.append(wanted[found])
                found += 1
            if found == len(wanted):
                return self._unwanted(line, piece)
            found += 1
        if not (lacking := lacking + wanted[found:]):
            return None
        words = Message("difference.lacking", "expected {expected} somewhere in the output", expected=quote(lacking[0]))
        return replace(self._lacking(lacking[0]), words=words)

    @staticmethod
    def _unwanted(line: int, piece: str) -> Difference:
        words = Message("difference.unwanted", "got {got}, which is not expected, or not so often", got=quote(piece))
        return Difference(line, None, piece, words)

    def _order(self, piece: str) -> tuple[list[str], list[Decimal], str]:
        """Numbers go by value, so that those which are nearly equal meet."""
        text = canonical(" ".join(piece.split()) if self._check.ignore_spacing else piece, self._check)
        parts = NUMBER.split(text)
        return parts[::2], list(map(Decimal, parts[1::2])), text


class LineCredit(_Gathered):
    """Compares the lines that are not empty one for one, and gives a share of the credit for each that is right."""

    @property
    def credit(self) -> float:
        """Too many lines earn nothing."""
        return 0.0 if self.settled else sum(self._matches()) / max(1, len(self._wanted))

    def difference(self) -> Difference | None:
        matches = self._matches()
        place = matches.index(False) if False in matches else len(matches)
        wanted = self._wanted[place] if place < len(self._wanted) else None
        if place < len(self._got):
            line, got = self._got[place]
            return _in_words(Difference(line, wanted, got))
        return None if wanted is None else _in_words(self._lacking(wanted))

    def _matches(self) -> list[bool]:
        pairs = zip(self._wanted, self._got, strict=False)
        return [self._same(wanted.lstrip(), got.lstrip()) for wanted, (_, got) in pairs]


class ContainsComparison(_InOrder):
    """Each expected line must be part of a line of output, in whole words and numbers: 12 is not in 120 or -12."""

    def __init__(self, expected: list[str], check: CheckSettings) -> None:
        super().__init__([line for line in expected if line])
        self._check = check
        self._wanted_atoms = [self._atoms(line) for line in self._wanted]

    def _atoms(self, line: str) -> list[str]:
        return _ATOM.findall(canonical(line, self._check))

    def _take(self, line: str) -> None:
        atoms = self._atoms(line)
        (self._take_roughly if self._check.has_tolerance else self._take_exactly)(atoms)

    def _take_exactly(self, atoms: list[str]) -> None:
        """Python's own search stays quick on a long line that repeats itself."""
        text, start = _spaced(atoms), 0
        while not self.settled:
            wanted = _spaced(self._wanted_atoms[self._found])
            if (start := text.find(wanted, start)) < 0:
                return
            self._found += 1
            start += len(wanted) - 1

    def _take_roughly(self, atoms: list[str]) -> None:
        start = 0
        while not self.settled and start < len(atoms):
            wanted = self._wanted_atoms[self._found]
            fits = start + len(wanted) <= len(atoms) and all(
                alike(self._check, atom, atoms[start + offset]) for offset, atom in enumerate(wanted)
            )
            self._found += fits
            start += len(wanted) if fits else 1


def _spaced(atoms: list[str]) -> str:
    return f" {' '.join(atoms)} "


def _in_words(difference: Difference) -> Difference:
    return replace(difference, words=difference.describe())
