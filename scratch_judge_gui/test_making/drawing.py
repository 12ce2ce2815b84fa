"""Draws inputs by chance, with a bent for those on which programs go wrong."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice, product
from math import isqrt
from random import Random
from typing import NamedTuple

from scratch_judge_gui.test_making.inputs import Atom, InputSpace, Sample

_FEW = 9
_TRIES = 20
_MOST_TRIED_FACTORS = 1000


class Constants(NamedTuple):
    """What is typed in the solution's blocks."""

    numbers: tuple[float, ...] = ()
    texts: tuple[str, ...] = ()


def least_factor(number: int) -> int:
    """The number itself for a prime, and for one with only large factors."""
    return next((n for n in range(2, min(isqrt(number), _MOST_TRIED_FACTORS) + 1) if not number % n), number)


class Drawer:
    """Draws from one space. The same seed gives the same inputs."""

    def __init__(self, space: InputSpace, seed: int, constants: Constants | None = None) -> None:
        self._space, self._constants, self._dice = space, constants or Constants(), Random(seed)

    def plain(self, most: int | None = None) -> Sample | None:
        """An input whose values are all equally likely. `most` keeps its lists and words short, if they may be."""

        def length(least: int, longest: int) -> int:
            return self._dice.randint(least, longest if most is None else max(least, min(longest, most)))

        def atoms(index: int, times: int, before: list[tuple[Atom, ...]]) -> list[Atom]:
            least, highest = self._space.bounds(index, before)
            if self._space.parts[index].words:
                letters = self._space.letters[index]
                return ["".join(self._dice.choices(letters, k=length(least, highest))) for _ in range(times)]
            return [self._dice.randint(least, highest) for _ in range(times)]

        return self._build(length, atoms)

    def pointed(self, reach: float = 1.0, size: float | None = None) -> Sample | None:
        """An input with something special about it.

        `reach` and `size` go from 0 to 1, by the number of digits. `reach` bounds single numbers, and `size` sets the
        length of lists and words, which are short without it.
        """

        def length(least: int, most: int) -> int:
            if size is not None:
                return max(least, round(most**size))
            edges = [round(each) + by for each in self._constants.numbers if 2 < each <= 100 for by in (-1, 0, 1)]
            short = self._dice.choice(edges) if edges and self._dice.random() < 0.05 else self._dice.randint(0, _FEW)
            return min(most, max(least, short) if least < _FEW else least + short)

        def atoms(index: int, times: int, before: list[tuple[Atom, ...]]) -> list[Atom]:
            part, (least, most) = self._space.parts[index], self._space.bounds(index, before)
            earlier = [
                atom
                for other, values in zip(self._space.parts, before, strict=False)
                if bool(other.words) == bool(part.words) and not other.choices
                for atom in values[:_FEW]
            ]
            if part.words:
                words: list[Atom] = []
                for _ in range(times):
                    letters = length(least, most) if times == 1 else self._dice.randint(least, length(least, most))
                    words.append(self._word(index, letters, earlier + words[:_FEW]))
                return self._arranged(words)
            if part.choices:
                return self._arranged(self._dice.choices(self._dice.choices(range(most + 1), k=_FEW), k=times))
            if part.times is not None:
                return self._arranged(self._series(index, times, least, most, earlier))
            cap = max(round(max(abs(least), abs(most)) ** reach), 12)
            near = max(least, min(-cap, most)), min(most, max(cap, least + _FEW))
            if size is not None and self._dice.random() < 0.5:
                return [self._dice.randint((near[0] + near[1]) // 2, near[1])]
            return [self._number(index, *near, earlier)]

        return self._build(length, atoms)

    def extreme(self, long: bool, high: bool) -> Sample | None:
        """The input with the fewest or the most values, each the least or the most."""

        def atoms(index: int, times: int, before: list[tuple[Atom, ...]]) -> list[Atom]:
            least, most = self._space.bounds(index, before)
            if self._space.parts[index].words:
                return [self._space.letters[index][-high] * (most if long else least)] * times
            return [most if high else least] * times

        return self._build(lambda least, most: most if long else least, atoms)

    def lowest(self, most: int) -> Iterator[Sample]:
        """Every input of the simplest values, if the input is only a few numbers and choices."""
        space = self._space
        if any(part.words or part.times is not None for part in space.parts) or not (
            first := self.extreme(False, False)
        ):
            return
        width, axes = int(most ** (1 / len(first))), []
        for index in range(len(first)):
            least, highest = space.bounds(index, self.extreme(False, True) or first)
            start = min(max(0, first[index][0]), max(least, highest))
            steps = (sign * step * space.unit(index) for step in range(width) for sign in (1, -1))
            atoms = dict.fromkeys(start + step for step in steps if first[index][0] <= start + step <= highest)
            axes.append([(atom,) for atom in islice(atoms, width)])
        yield from filter(None, map(space.mend, product(*axes)))

    def near(self, sample: Sample, gap: float) -> Iterator[Sample]:
        """Inputs that differ in one value: by `gap`, which may make two compared values equal, or by a little."""
        places = [(index, at) for index, atoms in enumerate(sample) for at in range(len(atoms))]
        for index, at in self._dice.sample(places, min(len(places), 4)):
            atom, step = sample[index][at], round(gap * self._space.unit(index))
            if self._space.parts[index].words:
                others = [self._word(index, len(atom), [atom])]
            else:
                others = [atom + sign * by for by in (step, 1, step * len(sample[index])) for sign in (1, -1)]
            for other in dict.fromkeys(others):
                atoms = (*sample[index][:at], other, *sample[index][at + 1 :])
                if mended := self._space.mend([*sample[:index], atoms, *sample[index + 1 :]]):
                    yield mended

    def _build(
        self, length: Callable[[int, int], int], atoms: Callable[[int, int, list[tuple[Atom, ...]]], list[Atom]]
    ) -> Sample | None:
        space = self._space
        for _ in range(_TRIES):
            sample: list[tuple[Atom, ...]] = []
            for index in range(len(space.parts)):
                (least, most), (fewest, longest) = space.bounds(index, sample), space.times(index, sample)
                if least > most:
                    break
                if index in space.counters:
                    drawn = [length(least, most)]
                else:
                    drawn = atoms(index, length(fewest, longest), sample)
                if (mended := space.mend_part(index, drawn, sample)) is None:
                    break
                sample.append(mended)
            else:
                return tuple(sample)
        return None

    def _number(self, index: int, least: int, most: int, earlier: Sequence[int]) -> int:
        dice, unit = self._dice, self._space.unit(index)
        for _ in range(_TRIES):
            magnitude = round(max(abs(least), abs(most), 2) ** dice.random())
            anywhere, way = dice.randint(least, most), dice.random()
            if way < 0.15:
                number = anywhere
            elif way < 0.3:
                number = dice.choice((least, least + 1, most - 1, most, 0, unit, -unit, 2 * unit))
            elif way < 0.5 and self._constants.numbers:
                constant = round(dice.choice(self._constants.numbers) * unit)
                number = dice.choice((constant, anywhere - anywhere % (constant or 1))) + dice.choice((-1, 0, 0, 1))
            elif way < 0.75 and earlier:
                one, other = dice.choice(earlier), dice.choice(earlier)
                divisor = one // least_factor(abs(one) or 1)
                multiples = (one * dice.randint(2, 5), divisor, divisor * dice.randint(2, 7))
                number = dice.choice((one, one, one, one + 1, one - 1, -one, one + other, abs(one - other), *multiples))
            else:
                number = self._notable(dice.choice((magnitude, abs(anywhere))))
                number *= dice.choice((1, -1)) if least < 0 else 1
            if least <= number <= most:
                return number
        return anywhere

    def _notable(self, about: int) -> int:
        """A number of about that size whose factors or digits are unusual."""

        def prime_below(number: int) -> int:
            return next(each for each in count(max(number, 2), -1) if least_factor(each) == each)

        digits, root = str(about), isqrt(about)
        half = digits[: (len(digits) + 1) // 2]
        ways: list[Callable[[], int | str]] = [
            lambda: about,
            lambda: about,
            lambda: root * root,
            lambda: prime_below(about),
            lambda: prime_below(root) ** 2,
            lambda: prime_below(root) * prime_below(root // 2),
            lambda: 2 ** max(about.bit_length() - 1, 0),
            lambda: 10 ** (len(digits) - 1) - self._dice.randint(0, 1),
            lambda: half + half[::-1][len(digits) % 2 :],
            lambda: "".join(self._dice.choice((digit, digit, "0")) for digit in digits),
        ]
        return int(self._dice.choice(ways)())

    def _series(self, index: int, times: int, least: int, most: int, earlier: Sequence[int]) -> list[int]:
        dice, span = self._dice, most - least
        ranges = [(least, most), (least, most), (least, -1), (1, most), (-_FEW, _FEW), (1, 2 * _FEW)]
        ranges += [(least, least + span // 20), (most - span // 20, most), (-_FEW, 0)]
        low, high = dice.choice([(max(a, least), min(b, most)) for a, b in ranges if max(a, least) <= min(b, most)])
        way = dice.random()
        if way < 0.3:
            few = [self._number(index, low, high, earlier) for _ in range(dice.randint(1, 3))]
            numbers = dice.choices(few, k=times)
        elif way < 0.5 and times <= 2 * _FEW:
            numbers = [self._number(index, low, high, earlier) for _ in range(times)]
        else:
            numbers = [dice.randint(low, high) for _ in range(times)]
        if dice.random() < 0.1:
            odd = dice.randint(0, 1)
            numbers = [number - number % 2 + odd for number in numbers]
        for _ in range(dice.randint(0, 2) if numbers else 0):
            special = dice.choice(
                (0, min(numbers), max(numbers), self._number(index, low, high, earlier), *earlier[-1:])
            )
            numbers[dice.choice((0, -1, dice.randrange(times)))] = special
        return numbers

    def _arranged(self, atoms: list[Atom]) -> list[Atom]:
        if len(atoms) < 2:
            return atoms
        way, end = self._dice.random(), self._dice.choice((0, -1))
        if way < 0.2:
            atoms.sort(reverse=bool(end))
        elif way < 0.25:
            atoms[-(len(atoms) // 2) :] = atoms[: len(atoms) // 2][::-1]
        elif way < 0.55:
            at = atoms.index(self._dice.choice((min(atoms), max(atoms))))
            atoms[end], atoms[at] = atoms[at], atoms[end]
        return atoms

    def _word(self, index: int, length: int, earlier: Sequence[str]) -> str:
        dice, letters = self._dice, self._space.letters[index]
        texts = [text for text in self._constants.texts if set(text) <= set(letters)]
        if earlier and dice.random() < 0.4:
            other = dice.choice(earlier)
            shuffled = "".join(dice.sample(other, len(other)))
            return dice.choice(
                (other, other, other[::-1], other[1:], other[:-1], other[-1:], shuffled, other.swapcase())
            )
        typed = "".join(texts) or letters
        untyped = "".join(letter for letter in letters if letter not in typed) or letters
        spaced = letters + " " * (len(letters) // 5 if " " in letters else 0)
        few = "".join(dice.choices(letters, k=dice.randint(1, 3)))
        word = dice.choices(dice.choice((spaced, spaced, few, typed, untyped, typed + few)), k=length)
        if length > 1 and dice.random() < 0.35:
            word[-(length // 2) :] = word[: length // 2][::-1]
            if dice.random() < 0.5:
                word[dice.choice((0, length // 2 - 1, dice.randrange(length)))] = dice.choice(letters)
        elif texts and dice.random() < 0.3:
            text = dice.choice(texts)
            at = dice.choice((0, max(length - len(text), 0), dice.randint(0, length)))
            word[at : at + len(text)] = text
        return "".join(word)
