"""Behaviour tests: what a test folder's `behaviour.py` imports."""

from typing import TYPE_CHECKING

from scratch_judge_gui.lazy import lazy_exports, names_in

if TYPE_CHECKING:
    from scratch_judge_gui.testing.assertions import (
        FOUND,
        NOT_FOUND,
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
    from scratch_judge_gui.testing.defining import REQUIRE, Test
    from scratch_judge_gui.testing.errors import ABORT, FINISH
    from scratch_judge_gui.testing.events import on
    from scratch_judge_gui.testing.live_game import game
else:
    __getattr__ = lazy_exports(
        __name__,
        names_in(
            {
                ".assertions": "FOUND NOT_FOUND comment deepEqual equal notDeepEqual notEqual notSimilarTo "
                "notStrictEqual ok similarTo strictEqual",
                ".defining": "REQUIRE Test",
                ".errors": "ABORT FINISH",
                ".events": "on",
                ".live_game": "game",
            }
        ),
    )

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
