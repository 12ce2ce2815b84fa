"""Finds the same pupils in two lists, and pairs nobody who could be somebody else."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from unicodedata import east_asian_width

from scratch_judge_gui.classroom.intake.words import cut, joined, spelling, unaccented, words
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.messages import Message

_Signs = Callable[[Pupil], Iterable[Hashable]]


def pair(ours: Sequence[Pupil], theirs: Sequence[Pupil]) -> dict[int, int]:
    """Positions in `ours` to positions in `theirs`: by id, and then by ever less exact forms of the name."""
    pairs: dict[int, int] = {}
    by_id = {pupil.platform_id: at for at, pupil in enumerate(theirs) if pupil.platform_id}
    our_ids = Counter(pupil.platform_id for pupil in ours)
    for at, pupil in enumerate(ours):
        other = by_id.get(pupil.platform_id)
        if other is not None and our_ids[pupil.platform_id] == 1 and _may_be_one(pupil, theirs[other]):
            pairs[at] = other
    for signs in (_as_written, _in_any_order, _squashed, _without_accents, _other_names):
        _pair_by(signs, ours, theirs, pairs)
    return pairs


def pair_by_part(ours: Sequence[Pupil], theirs: Sequence[Pupil], pairs: dict[int, int]) -> dict[int, int]:
    """Further pairs, in which one name is a part of the other, as "Anna" is of "Anna Berg"."""
    their_words = [_parts(pupil.name) for pupil in theirs]
    having: defaultdict[str, list[int]] = defaultdict(list)
    for other, parts in enumerate(their_words):
        for word in parts:
            having[word].append(other)
    found = {}
    for at, pupil in enumerate(ours):
        own = _parts(pupil.name)
        if at in pairs or all(word.isdecimal() for word in own) or len(joined(list(own))) < 2:
            continue
        shared = Counter(other for word in own for other in having[word])
        fits = [other for other, count in shared.items() if count in (len(own), len(their_words[other]))]
        if len(fits) == 1 and not _are_two(pupil, theirs[fits[0]]):
            found[at] = fits[0]
    wanted = Counter([*found.values(), *pairs.values()])
    return {at: other for at, other in found.items() if wanted[other] == 1}


def may_be_group(in_file: str, name: str) -> bool:
    """Whether the name on a file from Canvas is not the pupil's. Canvas squashes a name, and may drop some letters."""
    letters, parts = spelling(in_file), _plain(name)
    if letters.isdecimal() or any(len(part) > 2 and part in letters for part in parts):
        return False
    return not any(all(letter in rest for letter in letters) for rest in map(iter, _turns(parts)))


def group_warning(in_file: str, pupil: Pupil) -> Message:
    why = Message(
        "canvas.group",
        '"{group}" is not the name of user {number}, "{name}", and may be a group. '
        "Canvas gives a group's file to one member only.",
        group=in_file,
        number=pupil.platform_id,
        name=pupil.name,
    )
    return why.advising("Check that the other members get the grade too.")


def _pair_by(signs: _Signs, ours: Sequence[Pupil], theirs: Sequence[Pupil], pairs: dict[int, int]) -> None:
    taken = set(pairs.values())
    having: defaultdict[Hashable, set[int]] = defaultdict(set)
    for other, pupil in enumerate(theirs):
        if other not in taken:
            for sign in signs(pupil):
                having[sign].add(other)
    fits = {
        at: {other for sign in signs(pupil) if sign for other in having[sign] if not _are_two(pupil, theirs[other])}
        for at, pupil in enumerate(ours)
        if at not in pairs
    }
    wanted = Counter(other for others in fits.values() for other in others)
    for at, others in fits.items():
        if len(others) == 1 and wanted[other := others.pop()] == 1:
            pairs[at] = other


def _are_two(one: Pupil, other: Pupil) -> bool:
    """Canvas gives a pupil one id for good. Moodle gives another in each assignment."""
    return one.key != other.key and one.key.startswith("canvas:") and other.key.startswith("canvas:")


def _may_be_one(one: Pupil, other: Pupil) -> bool:
    """Moodle's number for a group can equal a pupil's, so an id needs some support from the names."""
    if one.key == other.key and (
        one.key.startswith("canvas:") or one.is_anonymous or other.name.endswith(other.platform_id)
    ):
        return True
    own = _plain(one.name)
    return bool(set(own) & set(_plain(other.name))) or not set(_without_accents(one)).isdisjoint(
        _without_accents(other)
    )


def _plain(name: str) -> tuple[str, ...]:
    return tuple(map(unaccented, words(name)))


def _parts(name: str) -> set[str]:
    """As words, but a run of Chinese characters stays whole: 王伟 is not short for 王伟明."""
    parts: list[str] = []
    wide_until = -1
    for word in cut(name):
        is_wide = east_asian_width(word.text[0]) == "W"
        parts.append((parts.pop() if is_wide and word.start == wide_until else "") + unaccented(word.text))
        wide_until = word.end if is_wide else -1
    return set(parts)


def _turns(parts: tuple[str, ...]) -> set[str]:
    """The words as one, starting from each in turn. That covers any surname that is moved to the front."""
    return {joined(parts[at:] + parts[:at]) for at in range(len(parts))}


def _as_written(pupil: Pupil) -> Iterable[Hashable]:
    surname, _, given = pupil.name.partition(",")
    return [words(f"{given} {surname}")]


def _in_any_order(pupil: Pupil) -> Iterable[Hashable]:
    parts = words(pupil.name)
    # Where a word is one character, another order is another name.
    return [tuple(sorted(parts))] if all(len(part) > 1 or part.isascii() for part in parts) else []


def _squashed(pupil: Pupil) -> Iterable[Hashable]:
    return _forms(pupil.name, words)


def _without_accents(pupil: Pupil) -> Iterable[Hashable]:
    return _forms(pupil.name, _plain)


def _forms(name: str, words_of: Callable[[str], tuple[str, ...]]) -> set[str]:
    return _turns(
        tuple(filter(None, (joined(words_of(part)) for part in name.replace(",", " ").replace("_", " ").split())))
    )


def _other_names(pupil: Pupil) -> Iterable[Hashable]:
    return {joined(words(name)) for name in (pupil.name, *pupil.other_names)}
