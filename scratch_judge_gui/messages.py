"""Sentences for users, kept as data so that they can be stored, and then shown to any reader in any language.

The core makes a `Message`, and a front end shows it with `translated`. A front end's own words go through `tr`.
Both look in one gettext catalogue, whose keys are the English templates.
"""

from __future__ import annotations

import errno
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from gettext import NullTranslations
from typing import Any, NamedTuple, Self, TypeAlias

Language: TypeAlias = NullTranslations
Value: TypeAlias = str | int | float

_WIDE_STOPS = ("。", "！", "？")

ENGLISH = NullTranslations()
ENGLISH_CODE = "en"
_language = ENGLISH
_spoken: ContextVar[Language | None] = ContextVar("spoken", default=None)

BLOCK_LABEL = "block.label"  # The code of a message whose template is a block's, from `project/labels.py`.
_MOUTH = re.compile(r"\s*(?<![(<\[@])\{\w+\}")
_INPUT = re.compile(r"[(<\[@](\{\w+\})[)>\]]?(?: (?=\?))?")


class Reader(Enum):
    SCRIPT = "script"  # `scj` and the Python API, whose words are kept from release to release
    TEACHER = "teacher"
    PUPIL = "pupil"


class Wording(NamedTuple):
    """A message's English templates. `many` stands in for `text` when the value `count` is not 1."""

    text: str
    many: str | None = None
    plain: str | None = None
    advice: str | None = None
    pupil: str | None = None


class Message(str):
    """A sentence with its `code` and `values`. Code decides by those, and never by the words.

    It is also the English that `scj` prints, so the Python API gives ordinary strings, and any string can stand for a
    message. Slicing or formatting one loses its data: make it a value of another, or use `joined`.
    Templates are literals in `str.format`'s notation, so that Babel finds them.
    """

    code: str
    wording: Wording
    values: Mapping[str, Value]

    def __new__(cls, code: str, template: str | Wording, /, **values: object) -> Self:
        wording = Wording(template) if isinstance(template, str) else template
        kept = {name: value if isinstance(value, str | int | float) else str(value) for name, value in values.items()}
        message = super().__new__(cls, _words(code, wording, kept, ENGLISH, Reader.SCRIPT))
        message.code, message.wording, message.values = code, wording, kept
        return message

    @staticmethod
    def counted(code: str, one: str, many: str, /, count: int, **values: object) -> Message:
        """A message whose words depend on a number, by each language's own rule."""
        return Message(code, Wording(one, many), count=count, **values)

    def plainly(self, template: str, /, **values: object) -> Message:
        """Adds the simpler words that the window and the feedback pages use."""
        return self._with(self.wording._replace(plain=template), values)

    def advising(self, template: str, /, **values: object) -> Message:
        """Adds what the teacher should do. Pupils are not shown it. Advice with a plain form is given as a message."""
        if isinstance(template, Message):
            return self._with(self.wording._replace(advice="{advice}"), {"advice": template})
        return self._with(self.wording._replace(advice=template), values)

    def to_pupil(self, template: str, /, **values: object) -> Message:
        """Adds the words that a pupil gets instead, with any advice for them."""
        return self._with(self.wording._replace(pupil=template), values)

    def for_teacher(self) -> Message:
        """The same message, of which a pupil is shown nothing."""
        return self._with(self.wording._replace(pupil=""), {})

    def in_language(self, language: Language, reader: Reader = Reader.TEACHER) -> str:
        return _words(self.code, self.wording, self.values, language, reader)

    def _with(self, wording: Wording, values: Mapping[str, object]) -> Message:
        return Message(self.code, wording, **{**self.values, **values})

    def __reduce__(self) -> tuple[Callable[[Any], str], tuple[object]]:
        return from_data, (to_data(self),)


class Joined(Message):
    """Several messages as one. A `separator` of None ends each but the last as a sentence."""

    parts: tuple[str, ...]
    separator: str | None

    def __new__(cls, parts: Iterable[str], separator: str | None) -> Self:
        kept = tuple(filter(None, parts))
        message = str.__new__(cls, _join(kept, separator, ENGLISH))
        message.code, message.wording, message.values = "joined", Wording(""), {}
        message.parts, message.separator = kept, separator
        return message

    def in_language(self, language: Language, reader: Reader = Reader.TEACHER) -> str:
        parts = [translated(part, reader, language) for part in self.parts]
        return _join(filter(None, parts), self.separator and translated(self.separator, reader, language), language)

    def _with(self, wording: Wording, values: Mapping[str, object]) -> Message:
        return Message(self.code, wording._replace(text="{parts}"), parts=self, **values)


class JudgeError(Exception):
    """Judging cannot start. The message names the file or setting at fault, and says what to do."""

    @property
    def message(self) -> str:
        """Unlike `str(error)`, this is still a `Message` if it was raised with one."""
        return self.args[0] if len(self.args) == 1 and isinstance(self.args[0], str) else str(self)


def joined(parts: Iterable[str], separator: str = " ") -> Message:
    """The parts that are not empty, with `separator` between them."""
    return Joined(parts, separator)


def sentences(*parts: str) -> Message:
    """The parts one after another, with a full stop between them where one lacks it."""
    return Joined((each for part in parts for each in parts_of(part)), None)


def either(choices: Iterable[str]) -> str:
    """The choices as "a, b or c"."""
    *first, last = choices
    return Message("list.or", "{first} or {last}", first=joined(first, ", "), last=last) if first else last


def and_more(names: str, count: int) -> str:
    """A list that was cut short, with the `count` of those left out."""
    if count <= 0:
        return names
    return Message.counted("list.more", "{names} and {count} more", "{names} and {count} more", count, names=names)


def system_reason(error: OSError) -> str:
    """Why the system refused, as a clause. `scj` gives the system's own words, which are English or its language."""
    match error.errno:
        case errno.ENOENT | errno.ENOTDIR:
            # Translators: This and the next six end a sentence such as "{file} cannot be saved: {why}."
            reason = Message("system.missing", "there is no such file or folder")
        case errno.EACCES | errno.EPERM | errno.EBUSY:
            reason = Message("system.refused", "it is in use, or you have no permission")
        case errno.EISDIR:
            reason = Message("system.folder", "it is a folder")
        case errno.EEXIST:
            reason = Message("system.exists", "something else has that name")
        case errno.ENOSPC:
            reason = Message("system.full", "the disk is full")
        case errno.EROFS:
            reason = Message("system.read-only", "the disk is read-only")
        case errno.ENAMETOOLONG:
            reason = Message("system.long-name", "the name is too long")
        case _:
            return error.strerror or str(error)
    return Message(reason.code, "{cause}", cause=error.strerror).plainly("{why}", why=reason)


def parts_of(text: str) -> tuple[str, ...]:
    """The messages that `sentences` put together, or else `text` alone."""
    return text.parts if isinstance(text, Joined) and text.separator is None else (text,) if text else ()


def find(text: str, code: str) -> Message | None:
    """The first message with this code: `text` itself, or one among its parts and values."""
    return next((each for each in texts_in(text) if isinstance(each, Message) and each.code == code), None)


def texts_in(text: str) -> Iterator[str]:
    """`text` itself, and then all that it was made from: its parts and values, and theirs."""
    yield text
    if isinstance(text, Message):
        for each in text.parts if isinstance(text, Joined) else text.values.values():
            if isinstance(each, str):
                yield from texts_in(each)


def use_language(language: Language) -> None:
    """Sets the language of `tr` and `translated`."""
    global _language
    _language = language


@contextmanager
def speaking(language: Language | None) -> Iterator[None]:
    """Another language for a while, on this thread alone, as for feedback. None changes nothing."""
    before = _spoken.set(language or _spoken.get())
    try:
        yield
    finally:
        _spoken.reset(before)


def current_language() -> Language:
    return _spoken.get() or _language


def current_code() -> str:
    """Such as `zh_CN`. Each catalogue gives its own, spelt as for HTML."""
    return tr("en").replace("-", "_")


def translated(text: str, reader: Reader = Reader.TEACHER, language: Language | None = None) -> str:
    """A message as this reader should see it. Any other string is left as it is."""
    return text.in_language(language or current_language(), reader) if isinstance(text, Message) else text


def tr(template: str, /, **values: object) -> str:
    """A front end's own words, translated, with the values filled in."""
    language = current_language()
    words = language.gettext(template)
    return _fill(words, values, language, Reader.TEACHER) if values else words


def tr_count(one: str, many: str, /, count: int, **values: object) -> str:
    """Like `tr`, for words that depend on a number."""
    language = current_language()
    return _fill(language.ngettext(one, many, count), values | {"count": count}, language, Reader.TEACHER)


def N_(template: str, /) -> str:
    """Marks words in a table for Babel to find, by gettext's usual name. They go through `tr` when they are shown."""
    return template


def to_data(text: str) -> Any:
    """A message as JSON's types. It carries its templates, so it can be shown after the code that made it has gone."""
    if isinstance(text, Joined):
        return {"parts": list(map(to_data, text.parts)), "separator": text.separator and to_data(text.separator)}
    if not isinstance(text, Message):
        return text
    values = {name: to_data(value) if isinstance(value, str) else value for name, value in text.values.items()}
    templates = {form: template for form, template in text.wording._asdict().items() if template is not None}
    return {"code": text.code, "values": values, **templates}


def from_data(data: Any) -> str:
    """The reverse of `to_data`. Damaged data raises `LookupError`, `TypeError` or `ValueError`."""
    if isinstance(data, str):
        return data
    if "parts" in data:
        return Joined(map(from_data, data["parts"]), data["separator"] and from_data(data["separator"]))
    values = {name: from_data(each) if isinstance(each, dict) else each for name, each in dict(data["values"]).items()}
    return Message(data["code"], Wording(data["text"], *map(data.get, Wording._fields[1:])), **values)


def with_texts(text: str, change: Callable[[str], str]) -> str:
    """Applies `change` to the users' text in a message, or to the whole of any other string."""
    if isinstance(text, Joined):
        return Joined((with_texts(part, change) for part in text.parts), text.separator)
    if not isinstance(text, Message):
        return change(text)
    changed = {name: with_texts(value, change) for name, value in text.values.items() if isinstance(value, str)}
    return text._with(text.wording, changed)


def printable(text: str) -> str:
    """Spells out the characters that cannot be seen, or that a terminal would obey, as in `\\t` or `\\x1b`."""
    return with_texts(text, lambda part: part if part.isprintable() else "".join(map(_visible, part)))


def _visible(character: str) -> str:
    # Letters newer than this Python's Unicode tables are "unassigned" (Cn), and are left as they are.
    if character.isprintable() or unicodedata.category(character) == "Cn":
        return character
    return character.encode("unicode_escape").decode("ascii")


def _words(code: str, wording: Wording, values: Mapping[str, Value], language: Language, reader: Reader) -> str:
    if reader is Reader.PUPIL and wording.pupil is not None:
        template = wording.pupil and language.gettext(wording.pupil)
    elif reader is not Reader.SCRIPT and wording.plain is not None:
        template = language.gettext(wording.plain)
    elif wording.many is not None:
        template = language.ngettext(wording.text, wording.many, int(values["count"]))
    else:
        template = wording.text and language.gettext(wording.text)
    if code == BLOCK_LABEL:  # Its values bring their own brackets, and a line has no room for a C-block's body.
        template = _INPUT.sub(r"\1", _MOUTH.sub("", template))
    if wording.advice and reader is not Reader.PUPIL:
        template = _before_another(template) + language.gettext(wording.advice)
    return _fill(template, values, language, reader)


def _fill(template: str, values: Mapping[str, object], language: Language, reader: Reader) -> str:
    return template.format_map(
        {name: translated(each, reader, language) if isinstance(each, str) else each for name, each in values.items()}
    )


def _join(parts: Iterable[str], separator: str | None, language: Language) -> str:
    if separator is not None:
        return separator.join(parts)
    *first, last = tuple(parts) or ("",)
    ended = language.gettext("{sentence}.")
    whole = (part if part.endswith((".", *_WIDE_STOPS)) else ended.format(sentence=part) for part in first)
    return "".join(map(_before_another, whole)) + last


def _before_another(sentence: str) -> str:
    """A full-width stop brings its own space."""
    return sentence if sentence.endswith(_WIDE_STOPS) else f"{sentence} "
