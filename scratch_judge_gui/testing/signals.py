"""Exceptions that end a unit on the spot."""

from typing import NoReturn


class Abort(Exception):
    """The project fails the test."""


class Finish(Exception):
    """The test is to be decided now."""


def ABORT(message: object = "") -> NoReturn:
    """Fails the test."""
    raise Abort(str(message) or "The test was aborted.")


def FINISH(message: object = "") -> NoReturn:
    """Decides the test now, on its results so far."""
    raise Finish(str(message))
