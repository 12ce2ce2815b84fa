"""Follows each question's answer to the blocks that may read it: round loops, into custom blocks and with messages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from scratch_judge_gui.analysis.reach import BROADCASTS, RECEIVE, chosen, constant
from scratch_judge_gui.problem.answers.observation import Holder
from scratch_judge_gui.project import Block


@dataclass(slots=True, eq=False)
class Passage:
    """Blocks during which `answer` stays the same. It may still be the same in the passages that this `leads_to`.

    `kept_in` has the variables that take the answer, and `uses` how it is read on the spot.
    """

    kept_in: set[Holder] = field(default_factory=set)
    uses: set[str | None] = field(default_factory=set)
    leads_to: list[Passage] = field(default_factory=list)

    def onwards(self) -> Iterator[Passage]:
        """This passage, and all that its answer may reach."""
        seen, pending = {self}, [self]
        while pending:
            yield (passage := pending.pop())
            pending += (new := set(passage.leads_to) - seen)
            seen |= new


def where_ways_meet(*ways: Passage) -> Passage:
    meeting = Passage()
    for way in ways:
        way.leads_to.append(meeting)
    return meeting


class HandOvers:
    """Joins the passages of one script to those of the scripts that it starts.

    `always_asking` has the signals of the custom blocks that ask on every call, and so end the caller's answer.
    """

    def __init__(self, always_asking: Container[object]) -> None:
        self._always_asking = always_asking
        self._starts: dict[object, Passage] = defaultdict(Passage)
        self._ends: dict[object, Passage] = defaultdict(Passage)

    def start_of(self, signal: object) -> Passage:
        return where_ways_meet(self._starts[signal])

    def end(self, signal: object, last: Passage, has_asked: bool) -> None:
        """An answer stays for the script that waited for this one, and for any that a key or a click starts later."""
        if has_asked:  # Or a custom block that is called twice would carry one caller's answer to the other.
            last.leads_to += [self._ends[signal], self._starts[None]]

    def after(self, block: Block, sprite: int, before: Passage) -> Passage:
        """The passage that follows the block, which is another if it starts scripts."""
        if block.signature:
            signal: object = (sprite, block.signature.code)
        elif block.opcode in BROADCASTS:
            signal = (constant(block, "BROADCAST_INPUT") or "").upper()
        else:
            return before
        before.leads_to.append(self._starts[signal])
        if signal in self._always_asking:
            return where_ways_meet(self._ends[signal])
        return where_ways_meet(before, self._ends[signal])


def signal_of(hat: Block) -> str | None:
    """The message that starts a script, or None for any other way. A custom block's signal is its sprite and code."""
    return chosen(hat, "BROADCAST_OPTION").upper() if hat.opcode == RECEIVE else None
