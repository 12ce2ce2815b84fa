"""Gathers files under pupils, and joins those pupils to the class list."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scratch_judge_gui.classroom.intake.claims import Claim, ProblemNames, name_key
from scratch_judge_gui.classroom.intake.pairing import group_warning, may_be_group, pair, pair_by_part
from scratch_judge_gui.classroom.intake.words import without_copy, words
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.messages import Message, joined

_BEFORE_A_TITLE = re.compile(r"_(?![A-Z\d])| - ")


@dataclass(slots=True)
class RollRow:
    pupil: Pupil
    claims: list[Claim] = field(default_factory=list)
    note: str = ""
    is_listed: bool = False
    warning: str = ""

    @property
    def is_loose(self) -> bool:
        return all(claim.is_loose for claim in self.claims)


def call_roll(claims: Sequence[Claim], class_list: Sequence[Pupil], names: ProblemNames) -> list[RollRow]:
    """Every pupil with a file or on the list, each with a key of their own."""
    rows = _gather(claims, len(names.problems) > 1)
    if len(names.problems) > 1:
        rows = _adopt_strays(rows, names, class_list)
    rows = _join_copies(rows, class_list)
    rows = _join_list(rows, class_list)
    used: Counter[str] = Counter()
    for row in rows:
        used[key := row.pupil.key] += 1
        if used[key] > 1:
            row.pupil = replace(row.pupil, key=f"{key}#{used[key]}")
    return rows


def _gather(claims: Sequence[Claim], has_many_problems: bool) -> list[RollRow]:
    rows: dict[tuple[str, str], RollRow] = {}
    for claim in claims:
        # Two folders or files whose names differ at all are two pupils. But one pupil types "Anna_sum" and "anna_max".
        # Only Canvas's numbers are proof: in Moodle, a group may have a pupil's number.
        is_exact = not claim.pupil.key.startswith("canvas:") and not (claim.is_loose and has_many_problems)
        rows.setdefault((claim.pupil.key, claim.pupil.name if is_exact else ""), RollRow(claim.pupil)).claims.append(
            claim
        )
    return list(rows.values())


def _adopt_strays(rows: list[RollRow], names: ProblemNames, class_list: Sequence[Pupil]) -> list[RollRow]:
    """Gives "Anna_game" to the Anna of "Anna_sum", so that her row can mention it. "Anna Berg" may be somebody else."""
    placed = {words(row.pupil.name): row for row in rows if any(names.named_by(claim.clues) for claim in row.claims)}
    listed = pair([row.pupil for row in rows], class_list)
    kept = []
    for at, row in enumerate(rows):
        name = row.pupil.name
        starts = [start for mark in _BEFORE_A_TITLE.finditer(name) if (start := words(name[: mark.start()])) in placed]
        if row.is_loose and at not in listed and words(name) not in placed and starts:
            placed[starts[-1]].claims += row.claims
        else:
            kept.append(row)
    return kept


def _join_copies(rows: list[RollRow], class_list: Sequence[Pupil]) -> list[RollRow]:
    """Only the class list can tell whether "Anna (1)" is Anna's second try or a second Anna."""
    families: defaultdict[tuple[str, ...], list[RollRow]] = defaultdict(list)
    kept = []
    for row in rows:
        if row.is_loose:
            families[name_key(without_copy(row.pupil.name)[0]), row.pupil.key.partition("@")[2]].append(row)
        else:
            kept.append(row)
    bare = [
        Pupil(key + (f"@{group}" if group else ""), without_copy(family[0].pupil.name)[0])
        for (key, group), family in families.items()
    ]
    listed = pair(bare, class_list)
    for at, family in enumerate(families.values()):
        if at in listed:
            kept.append(RollRow(bare[at], [claim for row in family for claim in row.claims]))
            continue
        for row in family:
            if len(family) > 1:
                row.note = Message.counted(
                    "hand_in.copies",
                    '{count} file is named like "{name}". Each has its own row: check whose.',
                    '{count} files are named like "{name}". Each has its own row: check whose.',
                    count=len(family),
                    name=bare[at].name,
                ).for_teacher()
            kept.append(row)
    return kept


def _join_list(rows: list[RollRow], class_list: Sequence[Pupil]) -> list[RollRow]:
    found = [row.pupil for row in rows]
    pairs = pair(found, class_list)
    pairs |= _pair_namesakes(found, class_list, pairs)
    by_part = pair_by_part(found, class_list, pairs)
    for at, other in (pairs | by_part).items():
        row, listed = rows[at], class_list[other]
        if at in by_part:
            other_name = Message("hand_in.other_name", 'Handed in under the name "{name}".', name=row.pupil.name)
            row.note = joined([other_name, row.note])
        number = row.pupil.platform_id or listed.platform_id
        if row.pupil.key.startswith("canvas:") and listed.platform_id and may_be_group(row.pupil.name, listed.name):
            row.warning = group_warning(row.pupil.name, listed)
        row.pupil = Pupil(row.pupil.key, listed.name, number, details=listed.details, is_listed=True)
        row.is_listed = True
    present = {*pairs.values(), *by_part.values()}
    absent = [pupil for other, pupil in enumerate(class_list) if other not in present]
    return rows + [RollRow(replace(pupil, other_names=(), is_listed=True), is_listed=True) for pupil in absent]


def _pair_namesakes(found: list[Pupil], class_list: Sequence[Pupil], pairs: dict[int, int]) -> dict[int, int]:
    """Where the list has a name twice and no ids, it makes no difference which of the two a hand-in gets."""
    taken = set(pairs.values())
    free: defaultdict[str, list[int]] = defaultdict(list)
    for other, pupil in enumerate(class_list):
        if other not in taken and not pupil.platform_id:
            free[pupil.name].append(other)
    twice = [Pupil("", name) for name, places in free.items() if len(places) > 1]
    more = {}
    for at, pupil in enumerate(found):
        fit = twice and at not in pairs and pair([Pupil("", without_copy(pupil.name)[0])], twice)
        if fit and (places := free[twice[fit[0]].name]):
            more[at] = places.pop(0)
    return more
