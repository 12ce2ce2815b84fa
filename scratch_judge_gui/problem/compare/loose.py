"""The comparisons that do not go line for line: words, numbers, and output with more in it than is expected."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.compare.difference import Difference, quote
from scratch_judge_gui.problem.compare.likeness import NUMBER, NUMBER_PATTERN, alike, canonical, same_number
from scratch_judge_gui.problem.settings.model import CheckSettings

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


class PieceComparison(_InOrder):
    """Compares words, numbers or whole lines, wherever the lines break."""

    def __init__(self, expected: list[str], check: CheckSettings) -> None:
        self._pieces: Callable[[str], Iterable[str]] = lambda line: [line] if line else []
        self._same: Callable[[str, str], bool] = partial(alike, check)
        if check.compare != "lines":
            pattern = NUMBER if check.compare == "numbers" else _WORD
            self._pieces = lambda line: (found[0] for found in pattern.finditer(line))
        if check.compare == "numbers":
            self._same = partial(same_number, tolerance=check.tolerance)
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
        (self._take_roughly if self._check.tolerance else self._take_exactly)(atoms)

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
