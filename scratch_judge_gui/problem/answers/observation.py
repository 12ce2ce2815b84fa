"""What one run showed, as plain data."""

from dataclasses import dataclass, field
from typing import NamedTuple

from scratch_judge_gui.engine import Slot


class Holder(NamedTuple):
    """Anything that keeps a value: a "variable" or "list" with its slot, an "argument", or the "answer"."""

    kind: str
    place: Slot | tuple[int, str, str] | None = None


class Spoken(NamedTuple):
    """One speech, in the pieces that its block joined.

    `block` is an index in `DataFlow.speeches`. It was the run's `number`th speech, after `answered` pieces of input.
    """

    block: int
    pieces: tuple[str, ...]
    answered: int
    number: int


@dataclass(frozen=True, slots=True)
class Observation:
    """What one run showed. It took `answered` pieces of input, and stopped at `unanswered` if they ran out.

    The variables and lists are those that scripts write, as the run left them. `shown` has those on the stage.
    `looks` has the last costume of each visible sprite, and the backdrop.
    `saved_words` were typed into lists that no script writes, such as the days of the week.
    """

    speeches: list[Spoken]
    answered: int
    unanswered: str | None
    variables: dict[Slot, str]
    lists: dict[Slot, list[str]]
    shown: tuple[Holder, ...]
    looks: dict[int, str] = field(default_factory=dict)
    saved_words: tuple[str, ...] = ()


NOTHING_SEEN = Observation([], 0, None, {}, {}, ())
