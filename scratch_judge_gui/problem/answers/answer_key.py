"""A problem's expected answers, and when something that a pupil shows is one of them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from decimal import ROUND_HALF_UP, Decimal
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from scratch_judge_gui.problem.answers.language import (
    PROPERTIES,
    Languages,
    Word,
    is_slip_of,
    without_accents,
    words_of,
)
from scratch_judge_gui.problem.compare.comparison import NUMBER, same_number
from scratch_judge_gui.problem.settings.model import CheckSettings

_SEPARATORS = re.compile(r"[,;]?\s+|[,;]")
_DECIMAL_COMMA = re.compile(r"-?[0-9]+,[0-9]+")
_PADDED = re.compile(r"-?0[0-9]")
_BUBBLE_DECIMALS = 2
_FLOAT_NOISE = Decimal("1e-9")
_CLOSE = Decimal("0.001")  # 3.14 and 22/7 are this far apart.
_LEAST_LIKENESS = 0.7
# With more different texts than this they are data, and no sentence is searched for them.
_MOST_PHRASES = 300
_WORDS_BETWEEN = 2
_WORDS_AFTER_NEGATION = 8
_WORDS_BEFORE_NEGATION = 3


class Phrase(NamedTuple):
    """An expected answer in words. `telling` are the words of its `core` that no other answer has.

    `reply` is True for a plain yes and False for a plain no.
    """

    text: str
    core: tuple[Word, ...]
    telling: tuple[Word, ...]
    negated: bool
    reply: bool | None


class Mention(NamedTuple):
    """An expected answer that a sentence gives, and the words that give it."""

    answer: str
    words: tuple[Word, ...]


def is_number(text: str) -> bool:
    return NUMBER.fullmatch(text) is not None


class AnswerKey:
    """`items` has each point's expected answers: every number by itself, and each other line whole.
    `widths` says how many of them each of its `lines` holds.

    `sentences` are all the typed texts that the pupil's project can show.
    With `close`, a number or a spelling may be a little off.
    """

    def __init__(
        self,
        inputs: Sequence[list[str]],
        expected: Sequence[list[str]],
        check: CheckSettings,
        sentences: Sequence[str],
        close: bool = False,
    ) -> None:
        self._check, self.any_order, self._close = check, check.any_order, close
        lines = self.lines = [[line.strip() for line in point if line.strip()] for point in expected]
        self._commas_are_points = _commas_are_points([line for point in lines for line in point])
        rows = [[self._items_of(line) for line in point] for point in lines]
        self.items = [[item for row in point for item in row] for point in rows]
        self.widths = [list(map(len, point)) for point in rows]
        widths = {len(row) for point in rows for row in point if len(point) > 1}
        self._width = widths.pop() if len(widths) == 1 else 1
        everything = dict.fromkeys(item for point in self.items for item in point)
        self.texts = [item for item in everything if not is_number(item)]
        self.has_numbers = any(character.isdigit() for item in everything for character in item)
        self._decimals = max((_decimals(item) for item in everything if is_number(item)), default=0)

        # A difference counts where it tells two answers apart, or an answer from its input.
        groups = [self.texts, *([*point, *map(str.strip, given)] for point, given in zip(lines, inputs, strict=True))]
        self._case_matters = any(_confuses(group, everything, str.casefold) for group in groups)
        self._accents_matter = any(_confuses(group, everything, without_accents) for group in groups)
        self._by_fold = {self.fold(text): text for text in self.texts}
        self._together = [set(point) for point in self.items]

        self.languages = languages = Languages(" ".join([*sentences, *self.texts[:_MOST_PHRASES]]))
        self.phrases = self._phrases(self.texts if len(self.texts) <= _MOST_PHRASES else [])
        self._one_word = {self.fold(text): text for text in self.texts if text.isascii() and text.isalpha()}
        self._inputs = inputs
        self._typed = set(sentences)
        all_words = list(map(words_of, sentences))
        self._slips = _slips({word.bare for phrase in self.phrases for word in phrase.core}, all_words)
        self._denials = [languages.content_of(words) for words in all_words if languages.negations_in(words)]

    def accepting_close(self) -> "AnswerKey":
        key = copy(self)
        key._close = True
        return key

    def fold(self, text: str) -> str:
        """The text without what does not count in this problem."""
        text = unicodedata.normalize("NFC", text.strip())
        text = text if self._case_matters else text.casefold()
        return text if self._accents_matter else without_accents(text)

    def text_like(self, text: str) -> str | None:
        """The expected answer that this whole text is, if any."""
        found = self._by_fold.get(self.fold(text))
        return found if found and all(map(Word.is_like, words_of(found), words_of(text))) else None

    def is_same(self, expected: str, got: str) -> bool:
        if not (is_number(expected) and is_number(got := got.strip())):
            return (
                expected == got or self.text_like(got) == expected or (self._close and self._is_misspelt(expected, got))
            )
        if _PADDED.match(expected) or _PADDED.match(got):
            return expected == got
        try:
            return self._is_same_number(expected, got) or (self._close and _is_close(expected, got))
        except ArithmeticError:
            return False

    def first_wrong(self, expected: list[str], got: list[str]) -> int | None:
        """The index of the first wrong, missing or extra answer. None means that `got` is right."""
        if len(expected) != len(got) and self._same_words(expected, got):
            return None
        if self.any_order:
            return self._first_unpaired(expected, got)
        wrong = (index for index, pair in enumerate(zip(expected, got, strict=False)) if not self.is_same(*pair))
        return next(wrong, None if len(expected) == len(got) else min(len(expected), len(got)))

    def mentions(self, words: tuple[Word, ...], is_chosen: bool) -> list[Mention]:
        """The answers that a sentence's typed words give. `is_chosen` holds unless it is said whatever the input."""
        if self.phrases and all(phrase.reply is not None for phrase in self.phrases):
            return self._reply_in(words, is_chosen)
        if len(words) > 1 and (whole := self._one_word.get(self.fold("".join(word.text for word in words)))):
            return [Mention(whole, words)]  # As "fizz buzz" is "FizzBuzz".
        found = [mention for phrase in self.phrases for mention in self._mentions_of(phrase, words)]
        found = [each for each in found if not any(set(each.words) < set(other.words) for other in found)]
        found = sorted({mention.answer: mention for mention in found}.values(), key=lambda each: each.words[0].start)
        answers = {mention.answer for mention in found}
        if len(answers) > 1 and not any(answers <= point for point in self._together):
            return []  # As in "even or odd".
        return found or (self._hint_in(words) if is_chosen else [])

    def _items_of(self, line: str) -> list[str]:
        words = line.split() if self._commas_are_points else list(filter(None, _SEPARATORS.split(line)))
        numbers = [word.replace(",", ".") if _DECIMAL_COMMA.fullmatch(word) else word for word in words]
        return numbers if numbers and all(map(is_number, numbers)) else [line]

    def _is_same_number(self, expected: str, got: str) -> bool:
        wanted, given = Decimal(expected), Decimal(got)
        if same_number(expected, got, self._check):
            return True
        if wanted != wanted.to_integral() or given != given.to_integral():
            if abs(wanted - given) <= _FLOAT_NOISE * max(Decimal(1), min(abs(wanted), Decimal(1000))):
                return True
            # Either may be the other, rounded: the teacher's to its own decimals, or the pupil's as a bubble shows it.
            decimals = max(_decimals(expected), min(self._decimals, _BUBBLE_DECIMALS))
            if decimals and _rounded(given, decimals) == wanted:
                return True
            return abs(wanted) >= Decimal("0.01") and _rounded(wanted, _BUBBLE_DECIMALS) == given
        return False

    def _is_misspelt(self, expected: str, got: str) -> bool:
        """Only what the pupil typed can be. A text that was worked out and is nearly right is wrong."""
        if got not in self._typed or self.text_like(got):
            return False
        return [self.fold(expected)] == get_close_matches(self.fold(got), self._by_fold, 1, _LEAST_LIKENESS)

    def _same_words(self, expected: list[str], got: list[str]) -> bool:
        """Whether the two differ only in where their words are broken into items."""
        wanted, given = (
            [word for item in items for word in _SEPARATORS.split(item) if word] for items in (expected, got)
        )
        if self.any_order:
            wanted, given = sorted(wanted, key=self.fold), sorted(given, key=self.fold)
        return len(wanted) == len(given) and all(
            self.fold(left) == self.fold(right) or self.is_same(left, right)
            for left, right in zip(wanted, given, strict=True)
        )

    def _first_unpaired(self, expected: list[str], got: list[str]) -> int | None:
        def order(item: str) -> tuple[float, str]:
            return (float(item), "") if is_number(item) else (0.0, self.fold(item))

        def rows(items: list[str]) -> list[tuple[int, list[str]]]:
            width = self._width
            found = [(start, items[start : start + width]) for start in range(0, len(items), width)]
            return sorted(found, key=lambda row: list(map(order, row[1])))

        wanted, extra = rows(expected), []
        position = 0
        for start, row in rows(got):
            while position < len(wanted):
                other = wanted[position][1]
                if is_equal := len(other) == len(row) and all(map(self.is_same, other, row)):
                    position += 1
                if is_equal or list(map(order, other)) > list(map(order, row)):
                    break
                position += 1
            else:
                is_equal = False
            if not is_equal:
                extra.append(start)
        return min(extra, default=None if len(expected) == len(got) else len(got))

    def _phrases(self, texts: list[str]) -> list[Phrase]:
        languages = self.languages
        cores = {text: languages.content_of(words_of(text)) for text in texts if words_of(text)}
        distinct = {tuple(word.bare for word in core) for core in cores.values()}
        owners = Counter(bare for core in distinct for bare in set(core))
        return [
            Phrase(
                text,
                core,
                tuple(word for word in core if owners[word.bare] == 1),
                negated=bool(languages.negations_in(words_of(text))) and core != words_of(text),
                reply=languages.reply_at_start(words_of(text), alone=True),
            )
            for text, core in cores.items()
        ]

    def _mentions_of(self, phrase: Phrase, words: tuple[Word, ...]) -> Iterator[Mention]:
        negations = self.languages.negations_in(words)
        for wanted in (phrase.core, phrase.telling):
            for found, by_prefix in self._runs_of(wanted, words):
                first, last = found[0], found[-1]
                end = words.index(last)
                before, after = words[max(words.index(first) - _WORDS_AFTER_NEGATION, 0) : end], words[end + 1 :]
                near = [*before, *filter(self.languages.is_trailing, after[:_WORDS_BEFORE_NEGATION])]
                near = [word for word in near if word.clause == first.clause and word not in found]
                # A negation may also be all that follows, as in "Prime? No", but "a prime no." is a number.
                near += [word for word in after if len(after) == 1 and word.start > last.end + 1]
                against = [word for word in near if word in negations]
                said = tuple(sorted({*found, *against}, key=lambda word: word.start))
                if (bool(against) != by_prefix) == phrase.negated:
                    yield Mention(phrase.text, said)
                elif (
                    not phrase.negated
                    and len(self.phrases) == 2
                    and not any(map(is_number, set().union(*self._together)))
                ):
                    # With two possible answers, "not even" is the other.
                    other = self.phrases[self.phrases[0] is phrase]
                    if other.negated or not by_prefix or not self.languages.are_forms(first, other.core[0]):
                        yield Mention(other.text, said)

    def _runs_of(self, wanted: tuple[Word, ...], words: tuple[Word, ...]) -> Iterator[tuple[list[Word], bool]]:
        """Each place where the wanted words stand in order, and whether a prefix negates one of them."""
        for start in range(len(words) if wanted else 0):
            found: list[Word] = []
            by_prefix, position = False, start
            for word in wanted:
                for offset, said in enumerate(words[position : position + 1 + _WORDS_BETWEEN * bool(found)], 1):
                    if (is_opposite := self.languages.is_opposite(said, word)) or self._is_word(word, said, words):
                        found.append(said)
                        by_prefix, position = by_prefix or is_opposite, position + offset
                        break
                else:
                    break
            if len(found) == len(wanted):
                yield found, by_prefix

    def _is_word(self, wanted: Word, said: Word, sentence: tuple[Word, ...]) -> bool:
        # The grade A is not the article in "You got a B".
        if self._case_matters or (len(wanted.text) == 1 and len(sentence) > 1):
            return without_accents(wanted.text) == without_accents(said.text) and wanted.is_like(said)
        if self._accents_matter or (self.text_like(said.text) and self.text_like(wanted.text)):
            return self.fold(wanted.text) == self.fold(said.text)
        return self.languages.are_forms(wanted, said) or self._slips.get(said.bare) == wanted.bare

    def _reply_in(self, words: tuple[Word, ...], is_chosen: bool) -> list[Mention]:
        """Reads a sentence as yes or no, where those are the only answers."""
        languages = self.languages
        named = [
            (phrase, found)
            for phrase in self.phrases
            for found, by_prefix in self._runs_of(words_of(phrase.text), words)
            if not by_prefix
        ]
        negations, opening = languages.negations_in(words), languages.reply_at_start(words)
        said, is_no_plain_reply = words, opening is None or (opening and not negations)
        if is_no_plain_reply and self._opposites and self._opposites & languages.properties_in(words):
            return []  # "It is odd" is no yes to "Is it even?". The teacher is asked what it means.
        if opening is not None and (not opening or not negations or negations[0].clause):
            reply, said = opening, words[:1]
        elif len({phrase.reply for phrase, _ in named}) == 1 and not negations:
            reply, said = bool(named[0][0].reply), tuple(named[0][1])
        elif negations and (is_chosen or named):
            reply, said = False, tuple(negations)
        elif is_chosen and self._is_denied_elsewhere(words):
            reply = True
        else:
            return []
        # A reply that no test expects is still an answer, and a wrong one.
        answer = next(
            (phrase.text for phrase in self.phrases if phrase.reply == reply), " ".join(word.text for word in said)
        )
        return [Mention(answer, said)]

    @cached_property
    def _opposites(self) -> set[str]:
        """What holds of the input, a single number, in just the tests that expect a no. Zero may be either."""
        replies = {phrase.text: phrase.reply for phrase in self.phrases}
        tests = [(" ".join(given).strip(), items) for given, items in zip(self._inputs, self.items, strict=True)]
        if not all(is_number(given) and len(items) == 1 for given, items in tests):
            return set()
        known = [(float(given), replies.get(items[0])) for given, items in tests if float(given)]
        return {name for name, holds in PROPERTIES.items() if all(reply is (not holds(n)) for n, reply in known)}

    def _hint_in(self, words: tuple[Word, ...]) -> list[Mention]:
        """Where the answers are one thing and its negation, a part of it will do, as "is leap" for "leap year"."""
        if len(self.phrases) != 2 or self.phrases[0].negated == self.phrases[1].negated:
            return []
        positive, negative = sorted(self.phrases, key=lambda phrase: phrase.negated)
        if [word.bare for word in positive.core] != [word.bare for word in negative.core]:
            return []
        negations = self.languages.negations_in(words)
        if (reply := self.languages.mere_reply(words)) is not None:
            return [Mention((positive if reply else negative).text, words)]
        if shared := [word for word in words if any(word.is_like(each) for each in positive.core)]:
            if negations:
                return [Mention(negative.text, tuple(sorted([*negations, *shared], key=lambda word: word.start)))]
            if self._is_denied_elsewhere(words):
                return [Mention(positive.text, tuple(shared))]
        return []

    def _is_denied_elsewhere(self, words: tuple[Word, ...]) -> bool:
        """Whether the project can also say this sentence with a negation in it."""
        own = {word.bare for word in self.languages.content_of(words)}

        def spelt(word: str) -> str:
            return word if word in own else min((each for each in own if is_slip_of(word, each)), default=word)

        denied = ({spelt(word.bare) for word in denial} for denial in self._denials)
        return any(own <= denial or (denial <= own and 2 * len(denial) >= len(own)) for denial in denied)


def _slips(answers: set[str], sentences: list[tuple[Word, ...]]) -> dict[str, str]:
    """The word of an answer that each misspelt word stands for.

    A project that also has the right spelling means something else by the other, as with "junio" and "julio".
    """
    typed = {word.bare for words in sentences for word in words}
    near = {word: [each for each in answers if is_slip_of(word, each)] for word in typed - answers}
    return {word: meant[0] for word, meant in near.items() if len(meant) == 1 and meant[0] not in typed}


def _commas_are_points(lines: list[str]) -> bool:
    """Whether "3,5" is one number. It is two if some line lists more, or if that would confuse two answers."""
    words = {word for line in lines for word in line.split() if "," in word and NUMBER.match(word)}
    return all(map(_DECIMAL_COMMA.fullmatch, words)) and {word.replace(",", ".") for word in words}.isdisjoint(lines)


def _confuses(texts: list[str], answers: dict[str, None], blur: Callable[[str], str]) -> bool:
    groups: dict[str, set[str]] = {}
    for text in texts:
        groups.setdefault(blur(text), set()).add(text)
    return any(
        len({unicodedata.normalize("NFC", text) for text in group}) > 1 and not group.isdisjoint(answers)
        for group in groups.values()
    )


def _is_close(expected: str, got: str) -> bool:
    """Whether another value of pi, or other rounding, explains the difference. Whole numbers are right or wrong."""
    wanted, given = Decimal(expected), Decimal(got)
    if wanted == wanted.to_integral() and given == given.to_integral():
        return False
    fewest = min(_decimals(expected), _decimals(got))
    is_cut_off = fewest and abs(wanted - given) <= Decimal(1).scaleb(-fewest)
    return bool(is_cut_off) or _rounded(wanted, 0) == given or abs(wanted - given) <= _CLOSE * abs(wanted)


def _decimals(number: str) -> int:
    return 0 if "e" in number.lower() else len(number.partition(".")[2])


def _rounded(number: Decimal, decimals: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP)
