"""The inputs that a description allows: as values, and as the text that a project gets."""

from collections.abc import Iterator, Sequence
from decimal import Decimal, InvalidOperation
from itertools import chain, cycle, islice, product
from math import ceil, floor
from typing import Any, TypeAlias

from scratch_judge_gui.problem.settings.input_parts import alphabet
from scratch_judge_gui.problem.settings.model import InputPart

# A word, or a whole number: a decimal counts in its last place, and a choice is its index.
Atom: TypeAlias = Any
# One input: the values of each part.
Sample: TypeAlias = tuple[tuple[Atom, ...], ...]
Size: TypeAlias = tuple[int, int]


class InputSpace:
    """All inputs of one description. `counters` are the indexes of the parts that say how many values follow."""

    def __init__(self, parts: Sequence[InputPart]) -> None:
        self.parts = tuple(parts)
        self.letters = [alphabet(part.letters) for part in parts]
        self._named = {part.name: index for index, part in enumerate(parts) if part.name}
        self.counters = {self._named[part.times] for part in parts if isinstance(part.times, str)}
        self._rows: list[list[int]] = []
        for index, part in enumerate(parts):
            if part.same_line and self._rows:
                self._rows[-1].append(index)
            else:
                self._rows.append([index])

    def counter_of(self, index: int) -> int | None:
        times = self.parts[index].times
        return self._named[times] if isinstance(times, str) else None

    def unit(self, index: int) -> int:
        """The atom that stands for 1."""
        return int(10 ** self.parts[index].places) if self.parts[index].decimals else 1

    def bounds(self, index: int, before: Sequence[Sequence[Atom]]) -> tuple[int, int]:
        """The least and the most atom, or length of a word, after these values of the earlier parts."""
        part = self.parts[index]
        if part.choices:
            return 0, len(part.choices) - 1
        least, most = (
            Decimal(str(before[self._named[bound]][0] if isinstance(bound, str) else bound)) * self.unit(index)
            for bound in part.bounds
        )
        return ceil(least), floor(most)

    def times(self, index: int, before: Sequence[Sequence[Atom]]) -> tuple[int, int]:
        """The fewest and the most values."""
        times = self.parts[index].times
        if self.parts[index].same_line and index and self._is_table([index - 1, index]):
            return len(before[index - 1]), len(before[index - 1])
        if isinstance(times, tuple):
            return times[0], times[1]
        count = before[self._named[times]][0] if isinstance(times, str) else times or 1
        return count, count

    def mend(self, values: Sequence[Sequence[Atom]]) -> Sample | None:
        """The allowed input that is nearest to these values, if there is one."""
        sample: list[tuple[Atom, ...]] = []
        for index, atoms in enumerate(values):
            if (mended := self.mend_part(index, atoms, sample)) is None:
                return None
            sample.append(mended)
        return tuple(sample)

    def mend_part(self, index: int, atoms: Sequence[Atom], before: Sequence[Sequence[Atom]]) -> tuple[Atom, ...] | None:
        part, (least, most), (fewest, longest) = (
            self.parts[index],
            self.bounds(index, before),
            self.times(index, before),
        )
        count = min(max(len(atoms), fewest), longest)
        if least > most:
            return None if count else ()
        atoms = list(islice(cycle(atoms or ["" if part.words else 0]), count))
        if part.words:
            atoms = [self._word(index, word, least, most) for word in atoms]
        else:
            atoms = [least if atom < least else most if atom > most else atom for atom in atoms]
        if part.distinct or part.until is not None:
            atoms = self._without_clashes(index, atoms, least, most)
        if len(atoms) < count:
            return None
        return tuple(sorted(atoms, key=str.lower if part.words else None) if part.sorted else atoms)

    def text(self, sample: Sample) -> str:
        lines: list[str] = []
        for row in self._rows:
            columns = [self._texts(index, sample[index]) for index in row]
            if self._is_table(row):
                lines += map(" ".join, zip(*columns, strict=True))
            else:
                lines.append(" ".join(chain(*columns)))
            lines += [until] if (until := self.parts[row[0]].until) is not None else []
        return "\n".join(lines)

    def split(self, text: str) -> list[list[str]] | None:
        """Each part's texts, whatever they are. None if the lines are not laid out as described."""
        lines, at = [line.strip() for line in text.strip().split("\n")], 0
        found: list[list[str]] = []
        try:
            for row in self._rows:
                if self._is_table(row):
                    at = self._split_table(row, lines, at, found)
                else:
                    self._split_line(row, lines[at].split(), found)
                    at += 1
                if (until := self.parts[row[0]].until) is not None:
                    if lines[at] != until:
                        return None
                    at += 1
        except (ValueError, IndexError):
            return None
        return found if at == len(lines) else None

    def parse(self, text: str) -> Sample | None:
        """None unless the description allows this input."""
        if (found := self.split(text)) is None:
            return None
        try:
            sample = tuple(tuple(self._atom(index, each) for each in texts) for index, texts in enumerate(found))
        except (ValueError, InvalidOperation, OverflowError):
            return None
        return sample if self.mend(sample) == sample else None

    def size(self, sample: Sample) -> Size:
        """How many values and letters it has, and then how large they are. A negative number is a little larger."""
        length = bulk = 0
        for index, atoms in enumerate(sample):
            if self.parts[index].words:
                length += sum(map(len, atoms))
                bulk += sum(map(self.letters[index].find, "".join(atoms)))
            else:
                length += len(atoms)
                bulk += sum(2 * abs(atom) + (atom < 0) for atom in atoms)
        return length, bulk

    def _is_table(self, row: list[int]) -> bool:
        """Whether these parts take a line for each value, side by side."""
        first = self.parts[row[0]]
        return all(self.parts[index].times == first.times and not self.parts[index].one_line for index in row)

    def _split_table(self, row: list[int], lines: list[str], at: int, found: list[list[str]]) -> int:
        until = self.parts[row[0]].until
        free = len(lines) - at if until is None else lines.index(until, at) - at
        count = self._count(row[0], found, free)
        cells = [line.split() if len(row) > 1 else [line] for line in lines[at : at + count]]
        if len(cells) != count or any(len(each) != len(row) for each in cells):
            raise ValueError
        found += ([each[column] for each in cells] for column in range(len(row)))
        return at + count

    def _split_line(self, row: list[int], words: list[str], found: list[list[str]]) -> None:
        for index in row:
            if not 0 <= (count := self._count(index, found, len(words))) <= len(words):
                raise ValueError
            found.append(words[:count])
            words = words[count:]
        if words:
            raise ValueError

    def _count(self, index: int, found: list[list[str]], free: int) -> int:
        times = self.parts[index].times
        if isinstance(times, str):
            return int(found[self._named[times]][0])
        return free if isinstance(times, tuple) else times or 1

    def _texts(self, index: int, atoms: Sequence[Atom]) -> list[str]:
        part = self.parts[index]
        if part.decimals:
            return [f"{Decimal(atom).scaleb(-part.places).normalize():f}" for atom in atoms]
        return [part.choices[atom] for atom in atoms] if part.choices else list(map(str, atoms))

    def _atom(self, index: int, text: str) -> Atom:
        part = self.parts[index]
        if part.words:
            return text
        if part.choices:
            return part.choices.index(text)
        if (number := Decimal(text) * self.unit(index)).adjusted() > 30 or number != number.to_integral():
            raise ValueError
        return int(number)

    def _word(self, index: int, word: str, least: int, most: int) -> str:
        letters = self.letters[index]
        plain = letters.strip()[0]
        word = "".join(letter if letter in letters else plain for letter in word[:most]).ljust(least, plain)
        # Nobody can see a space at either end of a line.
        return word if word == word.strip() else f"{plain}{word[1:-1]}{plain}"[: len(word)]

    def _without_clashes(self, index: int, atoms: list[Atom], least: int, most: int) -> list[Atom]:
        """Replaces the values that end the input, or that come twice where they may not."""
        part, own, seen, kept = self.parts[index], set(atoms), set(), []

        def is_free(atom: Atom) -> bool:
            return atom not in seen and (part.until is None or self._texts(index, [atom]) != [part.until])

        spare: Iterator[Atom] = filter(is_free, self._spare_atoms(index, atoms, least, most))
        for atom in atoms:
            if not is_free(atom):
                atom = next((each for each in spare if not part.distinct or each not in own), None)
                if atom is None:
                    break
                if not part.distinct:
                    spare = cycle([atom])
            kept.append(atom)
            seen |= {atom} if part.distinct else set()
        return kept

    def _spare_atoms(self, index: int, atoms: list[Atom], least: int, most: int) -> Iterator[Atom]:
        if self.parts[index].words:
            letters = self.letters[index].replace(" ", "")
            return ("".join(word) for length in range(least, most + 1) for word in product(letters, repeat=length))
        start = atoms[0] if atoms else least
        return chain(range(start, most + 1), range(start - 1, least - 1, -1))
