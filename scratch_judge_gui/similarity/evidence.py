"""Weighs what two projects share, and puts it into sentences."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scratch_judge_gui.messages import Message, joined, sentences
from scratch_judge_gui.similarity.alignment import Alignment
from scratch_judge_gui.similarity.rarity import Rarity
from scratch_judge_gui.similarity.traits import BETWEEN_BLOCKS, Outline, Trace, TraceKind, Traits

# A pair is reported from this score on.
WORTH_A_LOOK = 0.5
# An amount is a sum of weights: a block in an arrangement that only these two have adds 1.
LEAST_AMOUNT = 4
CLEAR_AMOUNT = 15

_FEWEST_IDS = 3
_FEWEST_BLOCKS = 11
_ENOUGH_LEFTOVERS = 3
_MOST_NAMED = 3
# Short of a clear amount, this much of it is needed for each block that matches.
_LEAST_FOR_A_BLOCK = 0.22
_CONVINCING_AMOUNT = 40
_MOST_SHARE = 0.92
_LEAST_SHARE = 0.4
_SHARE_PER_AMOUNT = 0.006


class Evidence(NamedTuple):
    """`score` is what it proves by itself, from 0 to 1. With 0 it is only worth a mention."""

    score: float
    sentence: str


@dataclass(frozen=True, slots=True, eq=False)
class Weighed:
    """A project's traits as they stand in one class. `traces` are its rare ones."""

    traits: Traits
    weights: dict[Outline, list[float]]
    traces: dict[Trace, str]

    @property
    def total(self) -> float:
        return sum(map(sum, self.weights.values()))


IDENTICAL = Evidence(1, Message("similar.identical", "The two files are the same, byte for byte."))


class SharedTraces:
    """The rare traces that two projects both have."""

    def __init__(self, left: Weighed, right: Weighed) -> None:
        self._sides = left, right
        self._words: dict[TraceKind, list[str]] = defaultdict(list)
        # Scripts in one column were put there by a program, so each column counts once.
        columns, stacks = set(), 0
        for trace, words in left.traces.items():
            if trace in right.traces:
                self._words[trace.kind].append(words)
                if trace.kind is TraceKind.POSITION:
                    columns.add(words)
                elif trace.kind is TraceKind.LOOSE_STACK:
                    stacks += min(_ENOUGH_LEFTOVERS, trace.value.count(BETWEEN_BLOCKS))
        texts, names = len(self._words[TraceKind.TEXT]), len(self._words[TraceKind.UNUSED_NAME])
        # Names and texts may come from the task sheet, so they are never enough alone.
        self.leftovers = len(columns) + stacks + min(2, names + min(1, texts / 2))

    def evidence(self) -> Iterator[Evidence]:
        if (count := len(self._words[TraceKind.BLOCK_ID])) >= _FEWEST_IDS:
            total = min(side.traits.blocks for side in self._sides)
            sentence = Message.counted(
                "similar.ids",
                "{count} of {total} blocks has the same hidden id, so one file was made from the "
                "other, or both from a third.",
                "{count} of {total} blocks have the same hidden ids, so one file was made from the "
                "other, or both from a third.",
                count=count,
                total=total,
            )
            yield Evidence(0.7 + 0.28 * min(1, count / total), sentence)
        yield from self._media()
        # Leftovers prove something only together, so the first sentence bears the score of all.
        score = min(0.85, 0.4 + 0.05 * self.leftovers) if self.leftovers >= _ENOUGH_LEFTOVERS else 0
        for sentence in self._leftovers():
            yield Evidence(score, sentence)
            score = 0

    def _media(self) -> Iterator[Evidence]:
        if names := self._words[TraceKind.PICTURE]:
            sentence = Message.counted(
                "similar.pictures",
                "Both have exactly the same picture, which is not known from Scratch’s library: {names}.",
                "Both have exactly the same {count} pictures, which are not known from Scratch’s library: {names}.",
                len(names),
                names=_listed(names),
            )
            yield Evidence(min(0.8, 0.5 + 0.05 * len(names)), sentence)
        if names := self._words[TraceKind.SOUND]:
            sentence = Message.counted(
                "similar.sounds",
                "Both have exactly the same sound, which is not known from Scratch’s library: {names}.",
                "Both have exactly the same {count} sounds, which are not known from Scratch’s library: {names}.",
                len(names),
                names=_listed(names),
            )
            yield Evidence(min(0.8, 0.5 + 0.05 * len(names)), sentence)

    def _leftovers(self) -> Iterator[Message]:
        if names := self._words[TraceKind.LOOSE_STACK]:
            yield Message.counted(
                "similar.loose",
                "Both have the same loose blocks, which never run: {names}.",
                "Both have the same {count} stacks of loose blocks, which never run: {names}.",
                len(names),
                names=_listed(names),
            )
        if names := self._words[TraceKind.UNUSED_NAME]:
            yield Message.counted(
                "similar.unused",
                "Both have a variable or list that no script uses, with the same name: {names}.",
                "Both have {count} variables or lists that no script uses, with the same names: {names}.",
                len(names),
                names=_listed(names),
            )
        if names := self._words[TraceKind.POSITION]:
            yield Message.counted(
                "similar.positions",
                "One script lies at exactly the same spot of the code area in both.",
                "{count} scripts lie at exactly the same spots of the code area in both.",
                len(names),
            )
        if names := self._words[TraceKind.TEXT]:
            yield Message.counted(
                "similar.texts",
                "Both have a text that few others have, letter for letter: {names}.",
                "Both have {count} texts that few others have, letter for letter: {names}.",
                len(names),
                names=_listed(names),
            )


def likeness(
    left: Weighed, right: Weighed, alignments: Sequence[Alignment], rarity: Rarity, leftovers: float, least: float
) -> Evidence:
    """How far the scripts are built alike. It takes both much that is unusual, and little that differs.

    `leftovers` add to the amount that they share, which must reach `least`.
    """
    on_left = on_right = 0.0
    blocks = unusual = 0
    values = set()
    for one, other, steps in alignments:
        phrases = list(one.phrases())
        for at, other_at in steps:
            on_left += left.weights[one][at]
            on_right += right.weights[other][other_at]
            if one.ids[at] is not None and not rarity.is_handed_out(one.ids[at]):
                blocks += 1
                unusual += rarity.is_unusual(phrases[at])
                if one.values[at] == other.values[other_at]:
                    values.add(one.values[at])
    # A block that was slipped in makes its neighbours look unusual, so the smaller amount is the true one.
    amount = min(on_left, on_right)
    support = math.fsum(map(rarity.weight, values)) / 2 + leftovers
    # A copy may have more than its source, so the project that is better covered counts most.
    lesser, greater = sorted((on_left / (left.total or 1), on_right / (right.total or 1)))
    said = Message.counted(
        "similar.structure",
        "{count} block is put together in the same way, leaving names and numbers aside. One "
        "project has {fewer} blocks, and the other {more}.",
        "{count} blocks are put together in the same way, leaving names and numbers aside. "
        "One project has {fewer} blocks, and the other {more}.",
        count=blocks,
        fewer=min(left.traits.blocks, right.traits.blocks),
        more=max(left.traits.blocks, right.traits.blocks),
    )
    rare = Message.counted(
        "similar.unusual",
        "{count} of the matching blocks is in an order that few others have.",
        "{count} of the matching blocks are in an order that few others have.",
        count=unusual,
    )
    amount += min(amount, support)
    is_enough = blocks >= _FEWEST_BLOCKS and amount >= max(least, min(CLEAR_AMOUNT, _LEAST_FOR_A_BLOCK * blocks))
    score = _score(amount, 0.75 * greater + 0.25 * lesser) if is_enough else 0
    return Evidence(score, sentences(said, rare) if unusual > 1 else said)


def _score(amount: float, share: float) -> float:
    """The more that is unusual in what two projects share, the smaller the share of them that it need be."""
    needed = max(_LEAST_SHARE, _MOST_SHARE - _SHARE_PER_AMOUNT * amount)
    if share < needed:
        return 0
    return WORTH_A_LOOK + 0.45 * (share - needed) / (1 - needed) * min(1, amount / _CONVINCING_AMOUNT)


def _listed(names: Sequence[str]) -> Message:
    quoted = [Message("similar.quoted", "“{name}”", name=name) for name in names[:_MOST_NAMED]]
    return joined([*quoted, *["…"] * (len(names) > _MOST_NAMED)], ", ")
