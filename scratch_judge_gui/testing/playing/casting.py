"""Finds who plays each role: which of a pupil's sprites, variables, lists and colours stand for the solution's."""

from __future__ import annotations

import hashlib
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import Any

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.project import parse_project
from scratch_judge_gui.project.model import loosely
from scratch_judge_gui.testing import scripts as blocks
from scratch_judge_gui.testing.colours import colour_of
from scratch_judge_gui.testing.errors import Unplayed
from scratch_judge_gui.testing.facts import Role, RoleKind, shown_name
from scratch_judge_gui.testing.names import COLOUR, match
from scratch_judge_gui.testing.play import CompiledGame
from scratch_judge_gui.testing.playing import places
from scratch_judge_gui.testing.playing.role_words import OF_SPRITES, bare, meanings
from scratch_judge_gui.testing.playing.study import Study
from scratch_judge_gui.testing.scripts import ScriptMap, Spot

# Likeness is counted in points. The same name is worth `_NAME`.
_NAME, _COSTUME, _BLOCKS = 4.0, 3.0, 2.0
_ENOUGH, _SURE, _CLOSE = 2.0, 3.4, 1.0
_OTHER_COLOUR = 160  # as a distance in red, green and blue
# Each trait counts if both have it, and against if only the pupil's has.
_TRAITS = {
    "moves": (2.0, 0.7),
    "steered": (2.5, 1.5),
    "bounces": (0.5, 0.3),
    "oblong": (1.2, 0.7),
    "compact": (1.0, 0.7),
    "touches": (0.7, 0.0),
    "felt": (0.7, 0.0),
    "at the edge": (0.3, 0.3),
    "deflects": (1.5, 0.0),
    "scores": (1.0, 0.0),
    "ends the game": (1.0, 0.5),
    "counted": (1.0, 0.0),
    "rises": (1.0, 0.0),
    "falls": (1.0, 0.0),
    "on an event": (1.0, 0.0),
    "ticks": (1.5, 1.0),
    "shown": (1.0, 0.0),
    "drives motion": (1.5, 1.0),
    "own": (0.3, 1.0),
    "list": (1.5, 0.0),
}
_GIVEN_BY_SCRATCH = re.compile(r"(sprite|figur|objeto|ator|duszek|nhan vat|спрайт|角色|スプライト|my variable)")


@dataclass(frozen=True, eq=False)
class Part:
    """One of them as casting sees it. A sprite's `slot` holds only its index, and a colour's only its number."""

    kind: RoleKind
    name: str
    slot: Slot
    is_used: bool
    traits: frozenset[str] = frozenset()
    opcodes: frozenset[str] = frozenset()
    costumes: frozenset[bytes] = frozenset()
    costume_names: tuple[str, ...] = ()


class Troupe:
    """All the parts of one project."""

    def __init__(self, study: Study) -> None:
        self.study = study

    @cached_property
    def parts(self) -> list[Part]:
        scripts = self.study.game.scripts
        # Of several with one name, a teacher could tell only one: the stage's, unless that is not in use.
        data = sorted((*_variables(scripts), *_lists(scripts)), key=lambda part: not part.is_used)
        named: dict[tuple[str, str], Part] = {}
        for part in (*self._sprites(), *data, *_colours(scripts)):
            named.setdefault((part.kind, part.name), part)
        return list(named.values())

    def _sprites(self) -> Iterator[Part]:
        study, scripts = self.study, self.study.game.scripts
        felt = {name for spot in scripts.spots for name in spot.named_sprites}
        for index, sprite in list(enumerate(scripts.project.sprites))[1:]:
            spots, box = scripts.of_sprite[index], places.box_of(study.under_way.tracker.lead(index))
            shown = places.on_stage(box)
            is_small = max(places.halves(shown)) < places.HALF[1] * 0.8
            asking = (spot for spot in scripts.spots if sprite.name in spot.choices("TOUCHINGOBJECTMENU"))
            effects = [each for spot in asking if spot.sprite != index for each in scripts.led_to(spot)]
            is_still = index not in study.opening.movers
            traits = {
                "deflects": is_still and any(_deflects(scripts, spot) for spot in effects),
                "scores": is_still and any(spot.opcode == blocks.CHANGE and spot.amount > 0 for spot in effects),
                "ends the game": is_still and any(spot.stops_all for spot in effects),
                "moves": index in study.opening.movers,
                "steered": index in study.controls.steered,
                "bounces": any(spot.opcode == blocks.EDGE_BOUNCE for spot in spots),
                "oblong": places.is_oblong(shown) and is_small,
                "compact": not places.is_oblong(shown) and is_small,
                "at the edge": not is_small,
                "touches": any(spot.has(blocks.TOUCHES) for spot in spots),
                "felt": sprite.name in felt,
            }
            yield Part(
                "sprite",
                sprite.name,
                Slot(index, 0),
                bool(spots) or sprite.name in felt,
                _true(traits),
                frozenset(part.opcode for spot in spots for part in spot.parts if not part.shadow),
                frozenset(hashlib.sha1(content).digest() for each in sprite.costumes if (content := each.read())),
                tuple(each.name for each in sprite.costumes[:3]),
            )


@lru_cache(maxsize=4)
def troupe_of(solution: bytes) -> Troupe:
    """A worker marks many pupils against one solution. Raises `ProjectError`."""
    return Troupe(Study(CompiledGame(parse_project(solution))))


def _deflects(scripts: ScriptMap, spot: Spot) -> bool:
    """Whether it turns its sprite, other than to serve it again from the middle."""
    slot = scripts.slot_of(spot) if spot.opcode == blocks.SET else None
    beside = scripts.inside(spot.parent) if spot.parent else []
    serves = any(each.opcode in ("motion_gotoxy", "motion_goto") for each in beside)
    return not serves and (spot.opcode in blocks.TURNS or bool(slot and scripts.drives_motion(slot)))


def _true(traits: Mapping[str, bool]) -> frozenset[str]:
    return frozenset(trait for trait, holds in traits.items() if holds)


def _variables(scripts: ScriptMap) -> Iterator[Part]:
    timed = {spot.parent for spot in scripts.spots if spot.opcode == "control_wait"}
    for owner, sprite in enumerate(scripts.project.sprites):
        for index, variable in enumerate(sprite.variables):
            counters = scripts.counters(slot := Slot(owner, index))
            ticks = [s for s in counters if s.parent in timed and s.parent and s.parent.opcode in blocks.LOOPS]
            ticks = [spot for spot in ticks if not (spot.before and spot.before.opcode == "control_wait_until")]
            traits = {
                "counted": bool(counters),
                "rises": any(not spot.amount < 0 for spot in counters),
                "falls": any(spot.amount < 0 for spot in counters),
                "ticks": bool(ticks),
                "on an event": len(counters) > len(ticks),
                "shown": scripts.is_used(slot) and scripts.is_shown(slot),
                "drives motion": scripts.drives_motion(slot),
                "own": owner > 0,
            }
            yield Part("variable", variable.name, slot, scripts.is_used(slot), _true(traits))


def _lists(scripts: ScriptMap) -> Iterator[Part]:
    uses = [(part.fields["LIST"].id, part.opcode) for s in scripts.spots for part in s.parts if "LIST" in part.fields]
    for owner, sprite in enumerate(scripts.project.sprites):
        for index, items in enumerate(sprite.lists):
            opcodes = frozenset(opcode for key, opcode in uses if key == items.id)
            yield Part("list", items.name, Slot(owner, index), bool(opcodes), _true({"list": bool(opcodes)}), opcodes)


def _colours(scripts: ScriptMap) -> Iterator[Part]:
    """Those that scripts feel for, each with the blocks that a touch leads to."""
    for colour in filter(COLOUR.fullmatch, scripts.colours()):
        asking = (spot for spot in scripts.spots if colour in spot.colours)
        opcodes = frozenset(each.opcode for spot in asking for each in scripts.led_to(spot))
        yield Part("colour", colour, Slot(0, int(colour[1:], 16)), True, opcodes=opcodes)


def _colour_likeness(role: Part, part: Part) -> float:
    """Pupils paint their own stage, so what a touch leads to counts nearly as much as the colour."""
    nearness = max(0.0, 1 - math.dist(colour_of(role.name), colour_of(part.name)) / _OTHER_COLOUR)
    shared = len(role.opcodes & part.opcodes) / max(1, len(role.opcodes | part.opcodes))
    return _CLOSE + _NAME * nearness + _COSTUME * shared


def _name_likeness(wanted: str, name: str) -> float:
    """From -0.5 to 1."""
    a, b = bare(wanted), bare(name)
    if _GIVEN_BY_SCRATCH.fullmatch(a):
        return 0.5 * (loosely(wanted) == loosely(name))
    if loosely(wanted) == loosely(name):
        return 1.0
    ours, theirs = meanings(wanted), meanings(name)
    if a and a == b:
        return 0.9
    if ours & theirs:
        return 0.75 if theirs <= ours else 0.4
    if min(len(a), len(b)) > 2 and (a in b or b in a or SequenceMatcher(None, a, b).ratio() >= 0.75):
        return 0.6
    # "Lives" is no score, but "Player 1" may well be one.
    return -0.5 if ours and theirs and ours.isdisjoint(OF_SPRITES) == theirs.isdisjoint(OF_SPRITES) else 0.0


def _from_the_library(part: Part) -> set[str]:
    """A library costume keeps its name when it is edited or converted. Those that Scratch makes up end in a number."""
    return {loosely(name) for name in part.costume_names if len(name) > 2 and not name[-1].isdigit()}


def _likeness(role: Part, part: Part, aliases: Iterable[str]) -> float:
    if role.kind == "colour":
        return _colour_likeness(role, part)
    points = _NAME * max(_name_likeness(name, part.name) for name in (role.name, *aliases))
    if role.costumes & part.costumes:
        points += _COSTUME
    elif _from_the_library(role) & _from_the_library(part):
        points += _COSTUME - _CLOSE
    elif meanings(role.name) & {meaning for name in part.costume_names for meaning in meanings(name)}:
        points += _CLOSE
    if role.is_used and not part.is_used:
        # It plays the role, and badly, only if nothing that is in use does.
        return min(points, _SURE)
    if role.opcodes and part.opcodes:
        points += _BLOCKS * len(role.opcodes & part.opcodes) / len(role.opcodes | part.opcodes)
    return points + sum(
        _TRAITS[trait][0] if trait in role.traits else -_TRAITS[trait][1] for trait in sorted(part.traits)
    )


class Cast:
    """Who plays whom in one pupil's project. `asked` collects the roles that a test has needed.

    `aliases` has the other names that the tests give for a role.
    """

    def __init__(
        self, solution: Troupe, pupil: Troupe, aliases: Mapping[str, Sequence[str]], corrections: Mapping[str, Any]
    ) -> None:
        self._solution, self._pupil, self._aliases, self._corrections = solution, pupil, aliases, corrections
        self.asked: dict[Part, None] = {}
        self._points = {
            role: {p: _likeness(role, p, aliases.get(role.name, ())) for p in pupil.parts if p.kind == role.kind}
            for role in solution.parts
        }
        self._players: dict[Part, Part | None] = {}
        for role, points in self._points.items():
            chosen = corrections.get(self.key(role), "")
            # A correction may be older than the hand-in, and name what is no longer there.
            if (part := next((part for part in points if part.name == chosen), None)) or chosen is None:
                self._players[role] = part
        self._corrected = set(self._players)
        pairs = [(role, part) for role, points in self._points.items() for part in points if points[part] >= _ENOUGH]
        for role, part in sorted(pairs, key=self._precedence):
            if role not in self._players and part not in self._players.values():
                self._players[role] = part

    def _precedence(self, pair: tuple[Part, Part]) -> tuple[bool, float]:
        """A role that does nothing itself, such as a wall, takes what the others leave, unless it is plainly that."""
        role, part = pair
        is_active = bool(role.opcodes) or (role.kind != "sprite" and role.is_used)
        is_plain = loosely(role.name) == loosely(part.name) and not _GIVEN_BY_SCRATCH.fullmatch(bare(role.name))
        return not (is_active or is_plain), -self._points[role][part]

    def corrected(self, corrections: Mapping[str, str | None]) -> Cast:
        return Cast(self._solution, self._pupil, self._aliases, {**self._corrections, **corrections})

    def role_named(self, kind: str, names: Sequence[str]) -> Part | None:
        return match(names, [(role.name, role) for role in self._points if role.kind == kind])

    def find(self, kind: str, names: Sequence[str]) -> Slot | None:
        """None if the solution has no such name. Raises `Unplayed` if nothing plays that role."""
        if (role := self.role_named(kind, names)) is None:
            return None
        self.asked[role] = None
        if part := self._players.get(role):
            return part.slot
        raise Unplayed(
            Message("role.missing", 'Nothing in the project plays the role of "{role}".', role=shown_name(role.name))
        )

    def key(self, role: Part) -> str:
        first = next(each for each in self._solution.parts if each.name == role.name)
        return role.name if first is role else f"{role.name} ({role.kind})"

    def describe(self, role: Part) -> Role:
        points, part = self._points[role], self._players.get(role)
        others = sorted((each for each in points if each is not part), key=lambda each: -points[each])
        corrected = role in self._corrected
        is_the_only_one = role.kind == "sprite" and all(each in self._players.values() for each in others)
        doubtful = not corrected and (part is None or (points[part] < _SURE and not is_the_only_one))
        names = tuple(each.name for each in others)
        return Role(self.key(role), role.kind, part.name if part else None, names, doubtful, corrected)

    def rival(self, role: Part) -> str | None:
        """Another that may well play the role, if the teacher has not said who does."""
        points, part = self._points[role], self._players.get(role)
        least = points[part] - _CLOSE if part and points[part] >= _SURE else _CLOSE
        taken = {each for other, each in self._players.items() if each and self._points[other][each] >= _SURE + _NAME}
        rivals = [each for each in points if each.is_used and each is not part and each not in taken]
        best = max(rivals, key=points.__getitem__, default=None)
        return best.name if best and points[best] >= least and role not in self._corrected else None

    @property
    def roles_in_use(self) -> list[Part]:
        return [role for role in self._points if role.is_used and role.kind != "colour"]


def cast_words(roles: Iterable[Role]) -> str:
    return joined(
        Message("role.played", '"{name}" plays {role}.', name=shown_name(role.played_by), role=shown_name(role.name))
        if role.played_by
        else Message("role.unplayed", "Nothing plays {role}.", role=shown_name(role.name))
        for role in roles
        if role.played_by != role.name
    )
