"""The conventions of scratch-run, the runner of contest sites. `scj run` and the judge share them."""

import re
from collections.abc import Callable

from scratch_judge_gui.engine import Speech
from scratch_judge_gui.project import Project

READ_TOKEN = "read_token"
WORD = re.compile(r"\S+", re.ASCII)

_WITHOUT_WAITING = {"looks_sayforsecs": "looks_say", "looks_thinkforsecs": "looks_think"}


def drop_speech_waits(project: Project) -> None:
    """Turns each "say for 2 seconds" of the project into a plain "say"."""
    for sprite in project.sprites:
        for script in sprite.scripts:
            for block in script.walk():
                block.opcode = _WITHOUT_WAITING.get(block.opcode, block.opcode)


def printed(speech: Speech) -> str:
    return speech.text + "\n" if speech.kind == "say" else speech.text


class TokenReader:
    """Reads no further than it must, so that the other end can answer what it has just been told.

    `next_line` gives a line with its line end, or an empty text when there is none left.
    """

    def __init__(self, next_line: Callable[[], str]) -> None:
        self._next_line = next_line
        self._line = ""
        self._position = 0

    def answer(self, question: str) -> str | None:
        return self._word() if question == READ_TOKEN else self._rest_of_line()

    def _rest_of_line(self) -> str | None:
        """It is empty just after the line's last word."""
        if not self._fill():
            return None
        rest, self._position = self._line[self._position :], len(self._line)
        return rest.removesuffix("\n")

    def _word(self) -> str | None:
        while self._fill():
            if found := WORD.search(self._line, self._position):
                self._position = found.end()
                return found[0]
            self._position = len(self._line)
        return None

    def _fill(self) -> bool:
        if self._position == len(self._line):
            self._line, self._position = self._next_line(), 0
        return bool(self._line)
