"""Finds what could be an answer in a speech, a variable or a list's item."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from scratch_judge_gui.problem.answers.answer_key import AnswerKey, is_number
from scratch_judge_gui.problem.answers.data_flow import DataFlow, Origin, Term
from scratch_judge_gui.problem.answers.language import Word, words_of
from scratch_judge_gui.problem.answers.observing import STOCK_NAME
from scratch_judge_gui.problem.compare.comparison import NUMBER

_ONLY_SEPARATORS = re.compile(r"[\d\s,;.|-]*")
_NEXT_NAME = re.compile(r"[\s,;]+(?:[^\W\d]\w*\s+){0,2}[^\W\d]\w*\s*=")  # As after the 2 in "x1=2 and x2=1".
_LONGEST_TEMPLATED_TEXT = 500


class Sort(Enum):
    NUMBER = auto()
    TEXT = auto()  # an expected text that was worked out, or repeated from the input
    OTHER_TEXT = auto()  # any other value
    PHRASE = auto()  # typed words that give an expected answer
    OWN_WORDS = auto()  # typed words that give none, as far as the judge can tell


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """One thing that is shown. `source` is the id of the block that says it, or names its variable or list.

    It is `early` if more input was taken after it, and `constant` if it is said whatever the input.
    `number` is its line among the speeches or the list's items. A question is `asked`.
    """

    source: str
    text: str
    number: int = 0
    early: bool = False
    constant: bool = False
    asked: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Finding:
    """A possible answer, which stands at `span` in its sentence and was made by its `piece`th piece.

    `label` has the typed words that introduce it. It is `leading` if nothing in its sentence is likelier to be the
    answer, and `working` if an equals sign follows it. In a `bare` sentence there is nothing but numbers.
    `wording` is the sentence with its values left out.
    """

    sort: Sort
    text: str
    sentence: Sentence
    span: tuple[int, int]
    origin: Origin
    term: Term
    piece: int = 0
    label: tuple[str, ...] = ()
    leading: bool = True
    working: bool = False
    bare: bool = False
    wording: str = ""

    @property
    def slot(self) -> tuple[str, int]:
        return self.sentence.source, self.piece


class _Piece(NamedTuple):
    text: str
    origin: Origin
    term: Term
    start: int = 0
    end: int = 0


class _Found(NamedTuple):
    start: int
    end: int
    sort: Sort
    text: str


class SentenceReader:
    """Reads what one run showed. `meanings` are the teacher's word on what a pupil's own phrases stand for."""

    def __init__(self, flow: DataFlow, key: AnswerKey, inputs: Sequence[str], meanings: Mapping[str, str]) -> None:
        self._flow, self._key, self._meanings = flow, key, meanings
        self._inputs = {_plain(each) for line in inputs for each in (line, *line.split())}

    def is_input(self, text: str) -> bool:
        return _plain(text) in self._inputs

    def findings(self, sentence: Sentence, texts: Sequence[str], terms: Sequence[Term]) -> list[Finding]:
        """`texts` are the sentence's pieces, and `terms` the expressions that made them."""
        pieces = [piece for text, term in zip(texts, terms, strict=False) for piece in self._pieces(text, term)]
        starts = accumulate((len(piece.text) for piece in pieces), initial=0)
        pieces = [piece._replace(start=at, end=at + len(piece.text)) for piece, at in zip(pieces, starts, strict=False)]
        if not sentence.text.strip():
            return []
        typed = tuple(
            word._replace(start=word.start + piece.start, end=word.end + piece.start, clause=clause + word.clause)
            for piece in pieces
            if piece.origin is Origin.TYPED
            for clause in [words_of(f"{sentence.text[: piece.start][-_LONGEST_TEMPLATED_TEXT:]} x")[-1].clause]
            for word in words_of(piece.text)
        )
        found = self._search(sentence.text, pieces, typed, is_chosen=not sentence.constant)
        return self._described(sentence, sorted(found, key=lambda each: each.start), pieces, typed)

    def as_a_whole(self, sentence: Sentence) -> Finding:
        """A sentence that means only what the teacher says it does."""
        text, meaning = sentence.text, self._meanings.get(sentence.text)
        sort, term = Sort.PHRASE if meaning else Sort.OWN_WORDS, self._flow.typed_term(text)
        return Finding(sort, meaning or text, sentence, (0, len(text)), Origin.TYPED, term, wording=text)

    def _pieces(self, text: str, term: Term) -> list[_Piece]:
        """A piece with its origin, or its own pieces if it is a sentence that was put into a variable."""
        holder = term.holder or next((each for each in term.reads if each.kind == "list"), None)
        for pattern, parts in self._flow.templates(holder) if holder and len(text) < _LONGEST_TEMPLATED_TEXT else ():
            if match := pattern.fullmatch(text):
                return [self._piece(*each) for each in zip(match.groups(), parts, strict=True)]
        return [self._piece(text, term)]

    def _piece(self, text: str, term: Term) -> _Piece:
        origin = self._flow.origin(term)
        if origin is Origin.INPUT and not self.is_input(text):
            origin = Origin.TYPED if text == STOCK_NAME else Origin.COMPUTED
        return _Piece(text, origin, term)

    def _search(self, text: str, pieces: list[_Piece], typed: tuple[Word, ...], is_chosen: bool) -> list[_Found]:
        key, start, end = self._key, len(text) - len(text.lstrip()), len(text.rstrip())
        values = _joined_values(text, pieces)
        wording = _wording(pieces)
        if meaning := self._meanings.get(wording) or self._meanings.get(text.strip()):
            return [_Found(start, end, Sort.PHRASE, meaning)]
        if whole := key.text_like(text):
            return [_Found(start, end, Sort.TEXT if values else Sort.PHRASE, whole)]
        found = list(self._texts(text, values, typed))
        free = tuple(word for word in typed if not _overlaps(word.start, word.end, found))
        for answer, words in key.mentions(free, is_chosen) if free else ():
            found.append(_Found(words[0].start, words[-1].end, Sort.PHRASE, answer))
        if key.has_numbers:
            found += list(self._numbers(text, pieces, found, is_chosen))
        has_answer = any(each.sort is not Sort.NUMBER or _origin_at(each, pieces) > Origin.INPUT for each in found)
        for value in values:
            if not _overlaps(value.start, value.end, found):
                origin = _origin_at(value, pieces)
                # Where the answers are words, a number beside them is working. Where they are numbers, so is a text.
                is_alone = (
                    origin is Origin.COMPUTED and not has_answer and not (key.texts and typed and is_number(value.text))
                )
                if is_alone or (key.texts and not is_number(value.text)):
                    found.append(value._replace(sort=Sort.OTHER_TEXT))
        has_letters = any(not is_number(word.text) for word in typed)
        if (
            is_chosen
            and has_letters
            and all(each.sort is not Sort.PHRASE and _origin_at(each, pieces) <= Origin.INPUT for each in found)
        ):
            found.append(_Found(start, end, Sort.OWN_WORDS, wording))
        return found

    def _texts(self, text: str, values: list[_Found], typed: tuple[Word, ...]) -> Iterator[_Found]:
        """The expected texts that a value is, alone or with the words around it, as in "Hello" and a name."""
        key, done = self._key, 0
        parts = sorted(
            [*values, *(_Found(word.start, word.end, Sort.PHRASE, word.text) for word in typed)],
            key=lambda each: each.start,
        )
        folds = [key.fold(part.text) for part in parts] if key.texts and values else []
        for first in range(len(folds)):
            reaches = [(_reach(key.fold(phrase.text), folds, first), phrase.text) for phrase in key.phrases]
            if alone := key.text_like(parts[first].text):
                reaches.append((first + 1, alone))
            last, answer = max(reaches, default=(0, ""))
            if first >= done and any(part.sort is Sort.TEXT for part in parts[first:last]):
                done = last
                yield _Found(parts[first].start, parts[last - 1].end, Sort.TEXT, answer)
        for value in values:
            reply = key.languages.reply_at_start(words_of(value.text), alone=True)
            same = [phrase.text for phrase in key.phrases if reply is not None and phrase.reply == reply]
            if same and not key.text_like(value.text):
                yield value._replace(text=same[0])

    def _numbers(self, text: str, pieces: list[_Piece], taken: list[_Found], is_chosen: bool) -> Iterator[_Found]:
        numbers = [_without_dash(match, pieces, is_chosen) for match in NUMBER.finditer(text)]
        numbers = [number for number in numbers if not _overlaps(number.start, number.end, taken)]
        typed = [number for number in numbers if _origin_at(number, pieces) is Origin.TYPED]
        # A typed number is an answer if it stands by itself, or is the last in a sentence that was chosen among others.
        is_bare = _ONLY_SEPARATORS.fullmatch(text)
        may_end = is_chosen and not taken and all(piece.origin <= Origin.INPUT for piece in pieces)
        for number in numbers:
            if is_bare or number not in typed or (may_end and number is typed[-1]):
                yield number

    def _described(
        self, sentence: Sentence, found: list[_Found], pieces: list[_Piece], typed: tuple[Word, ...]
    ) -> list[Finding]:
        text, wording, findings = sentence.text, _wording(pieces), []
        is_bare, equals = (
            bool(_ONLY_SEPARATORS.fullmatch(text)),
            text.replace(">=", "≥ ").replace("<=", "≤ ").rfind("="),
        )
        answers = [each for each in found if each.sort is not Sort.OWN_WORDS]
        origins = [_origin_at(each, pieces) for each in answers]
        # A typed answer was chosen by the project, so it ranks above a repeated input.
        has_typed_answer = not is_bare and any(
            origin is Origin.TYPED and (each.sort is Sort.PHRASE or each is answers[-1])
            for each, origin in zip(answers, origins, strict=True)
        )
        best = max([Origin.COUNTER * has_typed_answer, *(piece.origin for piece in pieces)])
        words = [word for word in typed if not is_number(word.text)]
        for each in found:
            index, piece = max(
                ((n, piece) for n, piece in enumerate(pieces) if piece.start < each.end and piece.end > each.start),
                key=lambda pair: pair[1].origin,
                default=(0, pieces[0]),
            )
            previous = max((other.end for other in pieces[:index] if other.origin is not Origin.TYPED), default=0)
            before = [word.bare for word in words if previous <= word.start < each.start]
            after = [word.bare for word in words if word.start >= each.end] if not previous else []
            is_named = _NEXT_NAME.match(text, each.end) and text[: each.start].rstrip().endswith("=")
            is_working = each.end <= equals and any(other.start > equals for other in answers[-1:]) and not is_named
            leading = (is_bare or piece.origin in (best, Origin.TYPED)) and not is_working
            label = tuple(before or (["…", *after] if after else []))
            findings.append(
                Finding(
                    each.sort,
                    each.text,
                    sentence,
                    each[:2],
                    piece.origin,
                    piece.term,
                    index,
                    label,
                    leading,
                    is_working,
                    is_bare,
                    wording,
                )
            )
        return findings


def _plain(text: str) -> str:
    """The same for a number however it is written, since the engine may rewrite one."""
    return repr(float(text)) if is_number(text := text.strip()) else text


def _without_dash(number: re.Match[str], pieces: list[_Piece], is_chosen: bool) -> _Found:
    """The number, less a minus sign that only ends its label, as in "Sum:-", or in a "Sum -" that is always said."""
    (start, end), text = number.span(), number.string
    is_typed = any(piece.origin is Origin.TYPED and piece.end == start + 1 for piece in pieces)
    label = text[:start] if is_chosen else text[:start].rstrip()
    start += is_typed and text[start] == "-" and label[-1:] not in ("", " ", "=", "(")
    return _Found(start, end, Sort.NUMBER, text[start:end])


def _wording(pieces: list[_Piece]) -> str:
    """A sentence with its values left out, which is the same on every run."""
    return " ".join("".join(piece.text if piece.origin is Origin.TYPED else "…" for piece in pieces).split())


def _joined_values(text: str, pieces: list[_Piece]) -> list[_Found]:
    """The stretches that are not typed. Values with nothing between them look like one."""
    spans: list[list[int]] = []
    for piece in pieces:
        if piece.origin is not Origin.TYPED and piece.text:
            if spans and spans[-1][1] == piece.start:
                spans[-1][1] = piece.end
            else:
                spans.append([piece.start, piece.end])
    return [_Found(start, end, Sort.TEXT, value) for start, end in spans if (value := text[start:end].strip())]


def _reach(phrase: str, parts: list[str], first: int) -> int:
    """The end of the parts from `first` that spell the phrase, apart from its spaces and punctuation, or else 0."""
    at = 0
    for last in range(first, len(parts)):
        while not phrase.startswith(parts[last], at):
            if at >= len(phrase) or phrase[at].isalnum():
                return 0
            at += 1
        at += len(parts[last])
        if not any(character.isalnum() for character in phrase[at:]):
            return last + 1
    return 0


def _overlaps(start: int, end: int, found: list[_Found]) -> bool:
    return any(start < each.end and each.start < end for each in found)


def _origin_at(found: _Found, pieces: list[_Piece]) -> Origin:
    return max(
        (piece.origin for piece in pieces if piece.start < found.end and piece.end > found.start), default=Origin.TYPED
    )
