"""Behaviour tests: what a test folder's `behaviour.py` imports."""

from scratch_judge_gui.testing.assertions import (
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
from scratch_judge_gui.testing.comparing import FOUND, NOT_FOUND
from scratch_judge_gui.testing.defining import Test
from scratch_judge_gui.testing.events import on
from scratch_judge_gui.testing.live_game import game
from scratch_judge_gui.testing.requiring import REQUIRE
from scratch_judge_gui.testing.signals import ABORT, FINISH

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
