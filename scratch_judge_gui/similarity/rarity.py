"""How unusual each thing is in this class. What the teacher gave, and what most pupils have, is no evidence."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from scratch_judge_gui.similarity.traits import Outline, Phrase, Trace, TraceKind, Traits

# A trace that more pupils have than this share, or this number, came from a tutorial or from the teacher.
_SHARE_FOR_IDS = 1 / 3
_SHARE_FOR_OTHER_TRACES = 1 / 6
_ALWAYS_FEW = 4
_NEVER_FEW = 20
_LEAST_TRUST = 0.5
_FULLY_TRUSTED = 16


class Rarity:
    """Each of the `classes` has its different files, once each. `given` are the starter and the solution."""

    def __init__(self, classes: Sequence[Sequence[Traits]], given: Sequence[Traits]) -> None:
        self._holders: Counter[Hashable] = Counter()
        self._left_out = {feature for traits in given for feature in _features(traits)}
        for files in classes:
            holders = Counter(feature for traits in files for feature in set(_features(traits)))
            self._left_out.update(feature for feature, count in holders.items() if count > max(2, len(files) / 2))
            self._holders += holders
        self._size = sum(map(len, classes))
        # That only two have a thing says little where there are few others who might have had it.
        self._trust = min(1, max(_LEAST_TRUST, math.log(max(1, self._size / 2), _FULLY_TRUSTED / 2)))

    def weight(self, feature: Phrase | str) -> float:
        """Of a phrase or a block's values: 1 if only two have it, falling to 0 where over half of the class has."""
        if not feature or feature in self._left_out:
            return 0
        most = max(3, self._size / 2 + 1)
        return self._trust * max(0, math.log(most / max(2, self._holders[feature])) / math.log(most / 2))

    def is_unusual(self, phrase: Phrase) -> bool:
        """Whether a teacher may be told that few others have it."""
        return phrase not in self._left_out and self._holders[phrase] <= max(2, self._size / 5) < self._size / 2

    def is_rare(self, trace: Trace) -> bool:
        share = _SHARE_FOR_IDS if trace.kind is TraceKind.BLOCK_ID else _SHARE_FOR_OTHER_TRACES
        few = min(_NEVER_FEW, max(_ALWAYS_FEW, self._size * share))
        return trace not in self._left_out and self._holders[trace] <= few

    def is_handed_out(self, block_id: str | None) -> bool:
        """Whether this very block came with the starter, named or not."""
        return block_id is not None and Trace(TraceKind.BLOCK_ID, block_id) in self._left_out

    def weights(self, traits: Traits) -> dict[Outline, list[float]]:
        """For each token. A phrase that a pupil repeats is one idea, so its places share most of its weight."""
        repeats = Counter(phrase for outline in traits.outlines for phrase in outline.phrases())
        weights = {phrase: self.weight(phrase) / math.sqrt(count) for phrase, count in repeats.items()}
        return {
            outline: [
                0 if self.is_handed_out(block_id) else weights[phrase]
                for phrase, block_id in zip(outline.phrases(), outline.ids, strict=True)
            ]
            for outline in traits.outlines
        }


def _features(traits: Traits) -> Iterator[Hashable]:
    yield from traits.traces
    # A name that others use is no rare leftover in those who did not get as far.
    yield from (Trace(TraceKind.UNUSED_NAME, name) for name in traits.names)
    for outline in traits.outlines:
        yield from outline.phrases()
        yield from outline.values
