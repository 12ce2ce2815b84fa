"""Words as a teacher takes them: in any letter case, with or without accents, and negated or not."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from scratch_judge_gui.problem.compare.comparison import NUMBER_PATTERN

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_MARK = "[\u0300-\u036f\u0900-\u0903\u093a-\u094f]"  # Accents, and the vowel signs of Hindi.
# Chinese has no spaces, so each character counts as a word.
_WORD = re.compile(rf"{NUMBER_PATTERN}|[{_UNSPACED}]|(?:[^\W\d_{_UNSPACED}]{_MARK}*|(?<=\w)['’](?=\w))+")
_CLAUSE_END = re.compile(r"[,.;!?，。；！？\n]")
_ACCENT = re.compile("[\u0300-\u036f]")
SHORTEST_STEM = 4
_SHORTEST_MISSPELT = 5

PROPERTIES: dict[str, Callable[[float], bool]] = {
    "even": lambda number: number % 2 == 0,
    "odd": lambda number: number % 2 == 1,
    "positive": lambda number: number > 0,
    "negative": lambda number: number < 0,
}


class Word(NamedTuple):
    """`bare` is in lower case without accents, and `accents` has those. `clause` counts the punctuation before it."""

    text: str
    bare: str
    accents: str
    start: int = 0
    end: int = 0
    clause: int = 0

    def is_like(self, other: "Word") -> bool:
        """Accents may be left out, or sit on another letter as in "hoà" and "hòa", but not be others."""
        return self.bare == other.bare and (self.accents == other.accents or not (self.accents and other.accents))


def without_accents(text: str) -> str:
    return text if text.isascii() else _ACCENT.sub("", _decomposed(text))


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[Word, ...]:
    words, clause, end = [], 0, 0
    for match in _WORD.finditer(text):
        clause += bool(_CLAUSE_END.search(text, end, match.start()))
        lower, end = _decomposed(match[0].casefold().replace("’", "'")), match.end()
        words.append(
            Word(match[0], _ACCENT.sub("", lower), "".join(sorted(_ACCENT.findall(lower))), *match.span(), clause)
        )
    return tuple(words)


def is_slip_of(word: str, meant: str) -> bool:
    """Whether one letter is missing, extra, wrong or swapped with the next. The first may turn the sense: "ilegal"."""
    if len(meant) < _SHORTEST_MISSPELT or word[:1] != meant[:1] or not meant.isalpha():
        return False
    same = next(at for at in range(len(meant), 0, -1) if word[:at] == meant[:at])
    left, right = word[same:], meant[same:]
    return right in (left[1:], left[1::-1] + left[2:]) or right[1:] in (left, left[1:])


class Languages:
    """The small words of all known languages. `sample` is the text at hand, by which doubtful ones are settled."""

    def __init__(self, sample: str) -> None:
        sample, tables = unicodedata.normalize("NFC", sample.casefold()), _tables()
        present = [table for table in tables if any(sign in sample for sign in table.get("signs", ()))]

        def listed(key: str, among: list[dict[str, list[str]]] = tables) -> list[str]:
            return [entry for table in among for entry in table.get(key, ())]

        self._innocent = [words_of(entry) for entry in listed("innocent", present)]
        self._trailing = set(map(_key, listed("trailing")))
        self._negations = self._trailing.union(map(_key, listed("negations") + listed("shorthand", present)))
        self._fillers = {without_accents(entry) for entry in listed("fillers")}
        self._prefixes, self._endings = set(listed("prefixes")), {"", *listed("endings")}
        self._properties = [(words_of(entry), name) for name in PROPERTIES for entry in listed(name)]
        self._replies = [(words_of(entry), key == "yes") for key in ("no", "yes") for entry in listed(key)]

    def negations_in(self, words: tuple[Word, ...]) -> list[Word]:
        innocent = {
            word
            for entry in self._innocent
            for at in range(len(words))
            if _begins(words[at:], entry)
            for word in words[at : at + len(entry)]
        }
        return [word for word in words if (word.bare, word.accents) in self._negations and word not in innocent]

    def properties_in(self, words: tuple[Word, ...]) -> set[str]:
        """Those of `PROPERTIES` that the words name, whether to claim or to deny them."""
        return {name for entry, name in self._properties for at in range(len(words)) if _begins(words[at:], entry)}

    def is_filler(self, bare: str) -> bool:
        return bare in self._fillers

    def is_trailing(self, word: Word) -> bool:
        """Whether it negates what stands before it, as in "prime nahi hai"."""
        return (word.bare, word.accents) in self._trailing

    def content_of(self, words: tuple[Word, ...]) -> tuple[Word, ...]:
        """The words that carry the meaning, or all of them if none does."""
        negations = self.negations_in(words)
        return tuple(word for word in words if word not in negations and word.bare not in self._fillers) or words

    def mere_reply(self, words: tuple[Word, ...]) -> bool | None:
        """True for a yes and False for a no, with nothing but small words after it, as in "No, it is not"."""
        reply, negations = self.reply_at_start(words), self.negations_in(words)
        if (alone := self.reply_at_start(words, alone=True)) is not None or (reply and negations):
            return alone
        return reply if all(word.bare in self._fillers or word in negations for word in words[1:]) else None

    def reply_at_start(self, words: tuple[Word, ...], alone: bool = False) -> bool | None:
        """True if the words begin with a yes, and False for a no. With `alone`, nothing may follow it."""
        fitting = (entry for entry in self._replies if _begins(words, entry[0]))
        return next((is_yes for reply, is_yes in fitting if not alone or len(reply) == len(words)), None)

    def are_forms(self, word: Word, other: Word) -> bool:
        """Whether the two are one word, perhaps with different endings."""
        if word.bare == other.bare or word.bare[:SHORTEST_STEM] != other.bare[:SHORTEST_STEM]:
            return word.is_like(other)
        return any(
            word.bare[:cut] == other.bare[:cut] and {word.bare[cut:], other.bare[cut:]} <= self._endings
            for cut in range(SHORTEST_STEM, len(word.bare) + 1)
        )

    def is_opposite(self, word: Word, other: Word) -> bool:
        """Whether `word` is `other` behind a negating prefix, as "invalid" is."""
        return len(other.bare) > 2 and word.bare.removesuffix(other.bare) in self._prefixes - {word.bare}


def _begins(words: tuple[Word, ...], start: tuple[Word, ...]) -> bool:
    return len(words) >= len(start) and all(map(Word.is_like, words, start))


def _key(entry: str) -> tuple[str, str]:
    return words_of(entry)[0][1:3]


def _decomposed(text: str) -> str:
    # Unicode gives the Vietnamese đ no accent to take off, so it gets one.
    return unicodedata.normalize("NFD", text).replace("đ", "d\u0335").replace("Đ", "D\u0335")


@cache
def _tables() -> list[dict[str, list[str]]]:
    return list(tomllib.loads(files(__package__).joinpath("languages.toml").read_text(encoding="utf-8")).values())
