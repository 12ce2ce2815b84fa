"""Pairs off the scripts of two projects, and the blocks of two scripts, past whatever was slipped in."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple, TypeVar

from scratch_judge_gui.similarity.traits import Outline

_Feature = TypeVar("_Feature", bound=Hashable)

# The share of two scripts' tokens that must agree for them to be called a pair.
_LEAST_AGREEMENT = 0.6
_MOST_TRIED_IN_FULL = 400
_PARTNERS_OF_A_SCRIPT = 4
_LOOK_UPS_EACH = 2000
_SWAP_REACH = 3


class Alignment(NamedTuple):
    """Each step has the index of a token on the left, and that of its equal on the right."""

    left: Outline
    right: Outline
    steps: list[tuple[int, int]]


def align(left: Sequence[Outline], right: Sequence[Outline]) -> list[Alignment]:
    """Each script gets one partner at most, and the most alike choose first."""
    found: list[Alignment] = []
    keys: tuple[Callable[[Outline], Hashable], ...] = (
        lambda each: (each.tokens, each.values),
        lambda each: each.tokens,
    )
    for key in keys:
        found += _equals(left, right, key)
        taken = {outline for each in found for outline in (each.left, each.right)}
        left, right = [each for each in left if each not in taken], [each for each in right if each not in taken]
    tried = [
        Alignment(one, other, _common_steps(one.tokens, other.tokens))
        for one, other in _worth_trying(left, right)
        if _agreement(min(len(one.tokens), len(other.tokens)), one, other) >= _LEAST_AGREEMENT
    ]
    for each in sorted(tried, key=_closeness, reverse=True):
        if _closeness(each)[0] >= _LEAST_AGREEMENT and taken.isdisjoint((each.left, each.right)):
            taken.update((each.left, each.right))
            found.append(each._replace(steps=each.steps + _swapped(each)))
    return found


def nearest(
    seekers: Sequence[Mapping[_Feature, float]], others: Sequence[Mapping[_Feature, float]], most: int
) -> Iterator[list[int]]:
    """For each seeker, the indexes of the others that share the most weight with it.

    Each looks up its rarest features first and has a budget, so that the time grows in step with their number.
    """
    holders: dict[_Feature, list[int]] = defaultdict(list)
    for index, features in enumerate(others):
        for feature in features:
            holders[feature].append(index)
    sizes = [math.sqrt(sum(features.values())) for features in others]
    for features in seekers:
        shared: dict[int, float] = defaultdict(float)
        budget = _LOOK_UPS_EACH + 4 * len(features)
        for feature in sorted(features, key=lambda feature: len(holders[feature])):
            for index in holders[feature][:budget]:
                shared[index] += features[feature] / sizes[index]
            if (budget := budget - len(holders[feature])) <= 0:
                break
        yield sorted(shared, key=shared.__getitem__, reverse=True)[:most]


def _equals(
    left: Sequence[Outline], right: Sequence[Outline], key: Callable[[Outline], Hashable]
) -> Iterator[Alignment]:
    waiting = defaultdict(list)
    for other in reversed(right):
        waiting[key(other)].append(other)
    for one in left:
        if equal := waiting.get(key(one)):
            yield Alignment(one, equal.pop(), [(index, index) for index in range(len(one.tokens))])


def _worth_trying(left: Sequence[Outline], right: Sequence[Outline]) -> Iterator[tuple[Outline, Outline]]:
    if len(left) * len(right) <= _MOST_TRIED_IN_FULL:
        yield from product(left, right)
        return
    seekers, others = ([dict.fromkeys(pairwise(("", *each.tokens)), 1.0) for each in side] for side in (left, right))
    for one, partners in zip(left, nearest(seekers, others, _PARTNERS_OF_A_SCRIPT), strict=True):
        yield from ((one, right[index]) for index in partners)


def _agreement(common: int, one: Outline, other: Outline) -> float:
    return 2 * common / (len(one.tokens) + len(other.tokens))


def _closeness(each: Alignment) -> tuple[float, int]:
    same_values = sum(each.left.values[at] == each.right.values[other_at] for at, other_at in each.steps)
    return _agreement(len(each.steps), each.left, each.right), same_values


def _common_steps(left: Sequence[str], right: Sequence[str]) -> list[tuple[int, int]]:
    """A longest common subsequence. Each row of the usual table is one integer, with a 0 where the length grows."""
    places: dict[str, int] = defaultdict(int)
    for index, token in enumerate(left):
        places[token] |= 1 << index
    rows = [ones := (1 << len(left)) - 1]
    for token in right:
        hits = rows[-1] & places[token]
        rows.append(((rows[-1] + hits) | (rows[-1] - hits)) & ones)
    steps, at, other_at = [], len(left) - 1, len(right)
    while at >= 0 and other_at:
        if rows[other_at] >> at & 1:
            at -= 1
            continue
        other_at -= 1
        if rows[other_at] >> at & 1:
            steps.append((at, other_at))
            at -= 1
    return steps[::-1]


def _swapped(each: Alignment) -> list[tuple[int, int]]:
    """Blocks that are left over on both sides, and only changed places with a neighbour."""
    left_over = set(range(len(each.left.tokens))).difference(at for at, _ in each.steps)
    right_over = set(range(len(each.right.tokens))).difference(at for _, at in each.steps)
    found = []
    for at, other_at in [(-1, -1), *each.steps]:
        for here in range(at + 1, at + 1 + _SWAP_REACH):
            if here not in left_over:
                break
            near = (there for there in range(other_at - _SWAP_REACH, other_at + _SWAP_REACH + 2) if there in right_over)
            there = next((there for there in near if each.right.tokens[there] == each.left.tokens[here]), None)
            if there is not None:
                right_over.remove(there)
                found.append((here, there))
    return found
