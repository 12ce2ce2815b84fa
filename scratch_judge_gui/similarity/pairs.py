"""Chooses the pairs of a class that are worth comparing, and keeps those that are worth a teacher's look."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from scratch_judge_gui.similarity.alignment import Alignment, align, nearest
from scratch_judge_gui.similarity.evidence import (
    CLEAR_AMOUNT,
    IDENTICAL,
    LEAST_AMOUNT,
    WORTH_A_LOOK,
    Evidence,
    SharedTraces,
    Weighed,
    likeness,
)
from scratch_judge_gui.similarity.rarity import Rarity
from scratch_judge_gui.similarity.traits import Phrase, ScriptPlace, Trace, TraceKind, Traits

# Where the middle pupil wrote fewer blocks than this, honest answers are often the same.
_SMALLEST_TASK = 18
_NEIGHBOURS = 6


@dataclass(frozen=True, slots=True)
class MatchedScripts:
    """A script of each project, and the ids of the blocks in each that match."""

    places: tuple[ScriptPlace, ScriptPlace]
    blocks: tuple[frozenset[str], frozenset[str]]


@dataclass(frozen=True, slots=True)
class AlikePair:
    """`indexes` count through the class and then the earlier one. `scripts` have the most telling first."""

    indexes: tuple[int, int]
    score: float
    evidence: tuple[str, ...]
    scripts: tuple[MatchedScripts, ...]


@dataclass(frozen=True, slots=True)
class ClassLikeness:
    """The likeliest pair is first. If the task `is_too_small`, likeness of scripts was not taken for evidence."""

    pairs: tuple[AlikePair, ...]
    is_too_small: bool


def find_alike(
    hand_ins: Sequence[Traits], given: Sequence[Traits] = (), earlier: Sequence[Traits] = ()
) -> ClassLikeness:
    """`given` are the starter and the solution. The `earlier` are compared with the hand-ins, not with each other."""
    owners: dict[str, list[int]] = defaultdict(list)
    files: dict[str, Traits] = {}
    for index, traits in enumerate([*hand_ins, *earlier]):
        owners[traits.digest].append(index)
        files.setdefault(traits.digest, traits)
    current = [traits for digest, traits in files.items() if owners[digest][0] < len(hand_ins)]
    past = list(files.values())[len(current) :]
    rarity = Rarity([current, past], given)
    weighed = [_weigh(traits, rarity) for traits in files.values()]
    least = _least_amount(weighed[: len(current)], rarity)
    handed_out = {traits.digest for traits in given}
    handed_out |= {
        digest for digest, indexes in owners.items() if len(indexes) > max(3, (len(hand_ins) + len(earlier)) / 2)
    }

    pairs = []
    for at, other_at in _candidates(weighed, len(current), with_scripts=least is not None):
        left, right = weighed[at], weighed[other_at]
        ones, others = owners[left.traits.digest], owners[right.traits.digest]
        if left.traits.digest in handed_out or right.traits.digest in handed_out or (left is right and len(ones) < 2):
            continue
        alignments = align(left.traits.outlines, right.traits.outlines)
        evidence = _evidence(left, right, alignments, rarity, least)
        if (score := 1 - math.prod(1 - each.score for each in evidence)) < WORTH_A_LOOK:
            continue
        score = 1.0 if left is right else min(0.99, round(score, 2))
        said, scripts = tuple(each.sentence for each in evidence), _matched(left, right, alignments, rarity)
        mirrored = tuple(MatchedScripts(each.places[::-1], each.blocks[::-1]) for each in scripts)
        for one, other in combinations(ones, 2) if left is right else product(ones, others):
            if min(one, other) < len(hand_ins):
                indexes = min(one, other), max(one, other)
                pairs.append(AlikePair(indexes, score, said, scripts if one < other else mirrored))
    return ClassLikeness(tuple(sorted(pairs, key=lambda pair: (-pair.score, pair.indexes))), least is None)


def _weigh(traits: Traits, rarity: Rarity) -> Weighed:
    rare = {trace: words for trace, words in traits.traces.items() if rarity.is_rare(trace)}
    return Weighed(traits, rarity.weights(traits), rare)


def _least_amount(files: Sequence[Weighed], rarity: Rarity) -> float | None:
    """How much that is unusual two must share in this class. None if the task is too small for any to count."""
    written, own = [], []
    for file in (each for each in files if each.traits.blocks):
        ids = [block_id for outline in file.weights for block_id in outline.ids if block_id]
        written.append(len(ids) - sum(map(rarity.is_handed_out, ids)))
        own.append(sum(weight > 0 for weights in file.weights.values() for weight in weights))
    if written and statistics.median(written) < _SMALLEST_TASK:
        return None
    # Where the class changed a few blocks of one program, two may well have made the same few changes.
    return CLEAR_AMOUNT if own and statistics.median(own) < _SMALLEST_TASK else LEAST_AMOUNT


def _candidates(files: Sequence[Weighed], current: int, *, with_scripts: bool) -> list[tuple[int, int]]:
    """Each current file with itself, with all that share hard evidence, and with the few nearest in their scripts."""
    found = {(index, index) for index in range(current)}
    holders: dict[Trace, list[int]] = defaultdict(list)
    for index, each in enumerate(files):
        for trace in each.traces:
            holders[trace].append(index)
    sharing = {pair for group in set(map(tuple, holders.values())) for pair in combinations(group, 2)}
    found |= {
        pair for pair in sharing if any(each.score for each in SharedTraces(files[pair[0]], files[pair[1]]).evidence())
    }
    if with_scripts:
        phrases = [dict(_unusual_phrases(each)) for each in files]
        for index, others in enumerate(nearest(phrases, phrases, _NEIGHBOURS + 1)):
            found.update((min(index, other), max(index, other)) for other in others)
    return sorted(pair for pair in found if pair[0] < current)


def _unusual_phrases(file: Weighed) -> Iterator[tuple[Phrase, float]]:
    for outline, weights in file.weights.items():
        yield from ((phrase, weight) for phrase, weight in zip(outline.phrases(), weights, strict=True) if weight)


def _evidence(
    left: Weighed, right: Weighed, alignments: Sequence[Alignment], rarity: Rarity, least: float | None
) -> list[Evidence]:
    if left is right:
        return [] if _is_untouched(left, rarity) else [IDENTICAL]
    shared = SharedTraces(left, right)
    evidence = list(shared.evidence())
    if least is not None and (alike := likeness(left, right, alignments, rarity, shared.leftovers, least)).score:
        evidence.append(alike)
    return sorted(evidence, key=lambda each: -each.score)


def _is_untouched(file: Weighed, rarity: Rarity) -> bool:
    """Whether it is empty, or only the starter, which several pupils may hand in without a word between them."""
    if any(trace.kind in (TraceKind.BLOCK_ID, TraceKind.PICTURE, TraceKind.SOUND) for trace in file.traces):
        return False
    has_own_values = any(rarity.weight(values) for outline in file.weights for values in outline.values)
    came_with_ids = any(rarity.is_handed_out(block_id) for outline in file.weights for block_id in outline.ids)
    return not file.traits.blocks or (came_with_ids and not has_own_values and not file.total)


def _matched(
    left: Weighed, right: Weighed, alignments: Sequence[Alignment], rarity: Rarity
) -> tuple[MatchedScripts, ...]:
    """Without the blocks that were handed out, and the scripts in which nothing tells."""
    found = []
    for one, other, steps in alignments:
        ids = [(one.ids[at], other.ids[other_at]) for at, other_at in steps]
        own = [(mine, theirs) for mine, theirs in ids if mine and theirs and not rarity.is_handed_out(mine)]
        telling = sum(min(left.weights[one][at], right.weights[other][other_at]) for at, other_at in steps)
        telling += sum(mine == theirs and Trace(TraceKind.BLOCK_ID, mine) in left.traces for mine, theirs in own)
        if own and (telling or left is right):
            blocks = frozenset(mine for mine, _ in own), frozenset(theirs for _, theirs in own)
            found.append((telling, MatchedScripts((one.place, other.place), blocks)))
    return tuple(scripts for _, scripts in sorted(found, key=lambda each: -each[0]))
