"""Behaviour tests: what a test folder's `behaviour.py` imports."""

from .assertions import (
    comment,
    deepEqual,
    equal,
    notDeepEqual,
    notEqual,
    notSimilarTo,
    notStrictEqual,
    ok,
    similarTo,
    strictEqual,
)
from .comparing import FOUND, NOT_FOUND
from .defining import Test
from .events import on
from .live_game import game
from .requiring import REQUIRE
from .signals import ABORT, FINISH

__all__ = [
    "ABORT",
    "FINISH",
    "FOUND",
    "NOT_FOUND",
    "REQUIRE",
    "Test",
    "comment",
    "deepEqual",
    "equal",
    "game",
    "notDeepEqual",
    "notEqual",
    "notSimilarTo",
    "notStrictEqual",
    "ok",
    "on",
    "similarTo",
    "strictEqual",
]
