"""The queue of "ask and wait" blocks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.bubbles import set_bubble
from scratch_judge_gui.project import Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target


@dataclass(slots=True, eq=False)
class Question:
    """Unless it is `in_bubble`, the text stands above the box for the answer."""

    text: str
    asker: Target
    in_bubble: bool
    wake: Callable[[], None]


class Questions:
    def __init__(self, take_in: Callable[[str], Value]) -> None:
        self._take_in = take_in
        self._queue: list[Question] = []
        self.open: Question | None = None
        self.answer: Value = ""

    def ask(self, asker: Target, text: str, wake: Callable[[], None]) -> None:
        self._queue.append(Question(text, asker, asker.visible and not asker.is_stage, wake))
        if not self.open:
            self._show_next()

    def give_answer(self, text: str) -> None:
        self.answer = self._take_in(text)
        if self._queue:
            question = self._queue.pop(0)
            if question.in_bubble:
                set_bubble(question.asker, "say", "")
            question.wake()
            self.open = None
            if self._queue:
                self._show_next()

    def withdraw(self, asker: Target) -> None:
        was_open = bool(self._queue) and self._queue[0].asker is asker
        self._queue = [question for question in self._queue if question.asker is not asker]
        if was_open:
            set_bubble(asker, "say", "")
            self._show_next()

    def clear(self) -> None:
        self._queue.clear()
        self.open = None

    def _show_next(self) -> None:
        question = self.open = self._queue[0] if self._queue else None
        if question and question.in_bubble:
            set_bubble(question.asker, "say", question.text)
