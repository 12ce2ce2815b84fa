"""`item # of` and `contains`: the position of the first item that is equal to a value, or 0."""

import math
import operator
from collections.abc import Iterable

from scratch_judge_gui.engine.cast_tables import COMPARISON_KEY
from scratch_judge_gui.engine.values import WORDS_OF_OTHER_TYPES, Items, equal, spelled_number, to_text
from scratch_judge_gui.project import Value

# Entering an item in the table takes about as long as looking at this many.
_COST_OF_ENTRY = 8
_COST_OF_SEARCH = 4
_INFINITIES = frozenset((math.inf, -math.inf))


def search(items: Items, wanted: Value) -> float:
    number = spelled_number(wanted)
    if math.isfinite(number) and not isinstance(wanted, bool):
        return _position_among(map(COMPARISON_KEY.__getitem__, items), number)
    if isinstance(wanted, str) and (word := wanted.lower()) not in WORDS_OF_OTHER_TYPES and number != number:
        return _search_for_word(items, word)
    return _position_among((equal(value, wanted) for value in items), True)


def search_numbers(items: Items, wanted: Value) -> float:
    """Python's own search, which is right if all are numbers or blank."""
    try:
        return items.index(wanted) + 1.0
    except ValueError:
        return 0.0


def _position_among(values: Iterable[Value], wanted: Value) -> float:
    try:
        return operator.indexOf(values, wanted) + 1.0
    except ValueError:
        return 0.0


def _search_for_word(items: Items, word: str) -> float:
    try:
        return _position_among(map(str.lower, items), word)  # type: ignore[arg-type]
    except TypeError:  # some item is no text
        return _position_among([value.lower() if isinstance(value, str) else 0.0 for value in items], word)


class Finder:
    """Searches one list, by a table once looking through it has cost as much as making the table would.

    The list may grow at its end. After any other edit, `edited` must be set.
    """

    __slots__ = ("_entered", "_items", "_positions", "_spent", "edited")

    def __init__(self, items: Items) -> None:
        self._items = items
        self._positions: dict[Value, float] = {}
        self._entered = self._spent = 0
        self.edited = False

    def find(self, wanted: Value, all_numbers: bool) -> float:
        items = self._items
        if self.edited:
            self._positions.clear()
            self._entered = self._spent = 0
            self.edited = False
        if self._entered < len(items):
            if self._spent < (len(items) - self._entered) * _COST_OF_ENTRY:
                position = search_numbers(items, wanted) if all_numbers else search(items, wanted)
                self._spent += (int(position) or len(items)) + _COST_OF_SEARCH
                return position
            self._enter_new_items()
        key = wanted if wanted.__class__ is float and wanted == wanted else COMPARISON_KEY[wanted]
        if wanted.__class__ is bool or key in _INFINITIES:
            return search(items, wanted)
        return self._positions.get(key, 0.0)

    def _enter_new_items(self) -> None:
        for position, value in enumerate(self._items[self._entered :], self._entered + 1):
            key = value if value.__class__ is float and value == value else COMPARISON_KEY[value]
            self._positions.setdefault(key, float(position))
            if value.__class__ is bool or key in _INFINITIES:  # these are equal to a word as well
                self._positions.setdefault(to_text(value).lower(), float(position))
        self._entered = len(self._items)
