"""Reads from a running project what checks look at."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.project import Value
from scratch_judge_gui.project.model import loosely
from scratch_judge_gui.testing.errors import Abort, Unplayed
from scratch_judge_gui.testing.live_game import LiveSprite, Plain, plain
from scratch_judge_gui.testing.names import find_list, find_sprite, find_variable
from scratch_judge_gui.testing.nocode import model
from scratch_judge_gui.testing.nocode.model import ANY_SPRITE, Check, Motion, Names, Relation, Subject, When
from scratch_judge_gui.testing.play import Play
from scratch_judge_gui.testing.scripts import SET
from scratch_judge_gui.testing.touches import TouchWatch, contacts, find_touchable

# A list's items and the texts of all bubbles are tuples.
Seen: TypeAlias = Plain | tuple[Plain, ...]
_Pair: TypeAlias = tuple[Target, Target | str]

_FLEETING = (Subject.X, Subject.Y, Subject.DIRECTION, Subject.SIZE)
_MOST_PASSING = 1000


@dataclass(frozen=True, slots=True)
class Sight:
    """`name` is the one that this project uses. `sprite` and `variable` are the indexes of what was looked at.

    `passing` has the values that it had only inside the latest frame. `others` are the sprites that it had to touch.
    """

    name: str
    value: Seen
    sprite: int | None = None
    variable: int | None = None
    passing: tuple[Plain, ...] = ()
    others: tuple[int, ...] = ()


class Eyes:
    """Speech, touches and awaited values are remembered for a frame, because they can be over before it ends."""

    def __init__(self, play: Play, checks: Iterable[Check], clones_count: bool) -> None:
        self._play, self._machine, self._clones_count = play, play.machine, clones_count
        self._said: list[tuple[str, str]] = []
        self._touched: set[_Pair] = set()
        self._passing: dict[object, list[Plain]] = defaultdict(list)
        self._fleeting: set[tuple[int, Subject]] = set()
        play.listeners.setdefault("said", []).append(lambda sprite, text: self._said.append((sprite, text)))
        pairs: list[_Pair] = []
        for check in checks:
            for option in check.options:
                if option.subject is Subject.TOUCHING:
                    with suppress(Unplayed):  # The check will say so when its turn comes.
                        pairs += self._pairs(option)
                elif option.relation is Relation.IS and check.when in (When.WITHIN, When.HAPPENS):
                    with suppress(Abort):
                        self._watch_inside_frames(option)
        for pair in dict.fromkeys(pairs):
            watch = TouchWatch(play.machine, *pair, partial(self._touched.add, pair))
            play.observer.watch_touch(play.machine, watch, play.game.turning_points)

    def begin_frame(self) -> None:
        self._said.clear()
        self._touched.clear()
        self._passing.clear()

    def look(self, check: Check) -> list[Sight]:
        """One sight, or for a stand-in such as "any variable" one for each that may meet the check."""
        machine = self._machine
        match check.subject:
            case Subject.VARIABLE:
                return [self._variable(check, slot) for slot in self._slots(check.names)]
            case Subject.LIST | Subject.LENGTH:
                slot = find_list(machine, check.names)
                owner = machine.originals[slot.sprite]
                name, items = owner.data.sprite.lists[slot.index].name, owner.lists[slot.index]
                return [Sight(name, len(items) if check.subject is Subject.LENGTH else tuple(map(plain, items)))]
            case Subject.BACKDROP:
                return [Sight("", LiveSprite(machine.stage).costume)]
            case Subject.GAME:
                return [Sight("", model.STOPPED if self._play.has_stopped else model.RUNNING)]
            case Subject.SPEECH:
                return [self._speech(check.names)]
            case Subject.TOUCHING:
                return [self._touch(check)]
            case Subject.MOTION:
                return [self._motion(check, sprite) for sprite in self._sprites(check.names)]
        return [self._of_sprite(check, find_sprite(machine, check.names).data.index)]

    @staticmethod
    def summary(check: Check, sights: list[Sight]) -> Sight:
        """The one that a message speaks of."""
        stands_in = check.subject in (Subject.VARIABLE, Subject.MOTION) and _stands_in(check.subject, check.names)
        if sights and not stands_in:
            return sights[0]
        return Sight(
            model.STAND_INS[check.subject] if stands_in else check.names[0],
            model.HIDDEN if check.subject is Subject.VISIBILITY else "",
        )

    def _watch_inside_frames(self, check: Check) -> None:
        if check.subject is Subject.VARIABLE:
            for slot in self._slots(check.names):
                self._play.observer.watch_variable(self._machine, slot, partial(self._written, slot))
        # On its way to its place a sprite may pass anywhere, which a wide tolerance would take for arriving.
        elif check.subject in _FLEETING and (check.tolerance or 0) <= 1:
            self._fleeting.add((find_sprite(self._machine, check.names).data.index, check.subject))
            self._play.observer.on_act = self._acted

    def _written(self, slot: Slot, value: Value, old: Value) -> None:
        if len(self._passing[slot]) < _MOST_PASSING:
            self._passing[slot] += plain(old), plain(value)

    def _acted(self, target: Target) -> None:
        for key in self._fleeting:
            counts = key[0] == target.data.index and (self._clones_count or not target.is_clone)
            if counts and len(self._passing[key]) < _MOST_PASSING:
                self._passing[key].append(getattr(LiveSprite(target), key[1].removesuffix("_of")))

    def _passed(self, check: Check, key: object) -> tuple[Plain, ...]:
        return tuple(self._passing.get(key, ())) if check.relation is Relation.IS else ()

    def _slots(self, names: Names) -> list[Slot]:
        if not _stands_in(Subject.VARIABLE, names):
            return [find_variable(self._machine, names)]
        return sorted(slot for slot, writers in self._play.game.scripts.writers.items() if writers)

    def _sprites(self, names: Names) -> list[Target]:
        return self._machine.originals[1:] if _stands_in(Subject.MOTION, names) else [find_sprite(self._machine, names)]

    def _variable(self, check: Check, slot: Slot) -> Sight:
        owner = self._machine.originals[slot.sprite]
        name = owner.data.sprite.variables[slot.index].name
        # The value from before the frame counts if a block may have set it to that again, which is no change.
        setters = (spot.site for spot in self._play.game.scripts.writers.get(slot, ()) if spot.opcode == SET)
        passing = self._passed(check, slot)[self._play.observer.ran.isdisjoint(setters) :]
        return Sight(name, plain(owner.variables[slot.index]), slot.sprite, slot.index, passing)

    def _of_sprite(self, check: Check, index: int) -> Sight:
        tracker = self._play.tracker
        target = tracker.lead(index) if self._clones_count else self._machine.originals[index]
        sprite = LiveSprite(target)
        if check.subject is Subject.VISIBILITY:
            return Sight(sprite.name, model.SHOWN if sprite.visible else model.HIDDEN, index)
        if check.subject in model.SPEEDS:
            step = tracker.steps.get(target, (0.0, 0.0))
            return Sight(sprite.name, round(step[model.SPEEDS.index(check.subject)], 6), index)
        value = getattr(sprite, check.subject.removesuffix("_of"))
        return Sight(sprite.name, value, index, passing=self._passed(check, (index, check.subject)))

    def _motion(self, check: Check, sprite: Target) -> Sight:
        """Its value is a count of frames."""
        tracker = self._play.tracker
        counts = {Motion.TURNED: tracker.turns, Motion.GONE: tracker.vanishings}.get(Motion(str(check.value)))
        return Sight(sprite.name, (tracker.moves if counts is None else counts)[sprite.data.index], sprite.data.index)

    def _pairs(self, check: Check) -> list[_Pair]:
        assert isinstance(check.value, tuple)
        sprites, names = self._sprites(check.names), tuple(map(str, check.value))
        if not _stands_in(Subject.TOUCHING, names):
            return [(sprite, find_touchable(self._machine, names)) for sprite in sprites]
        return [(sprite, other) for sprite in sprites for other in self._machine.originals[1:] if other is not sprite]

    def _touch(self, check: Check) -> Sight:
        pairs = self._pairs(check)
        touches = any(pair in self._touched or any(contacts(self._machine, *pair)) for pair in pairs)
        if _stands_in(check.subject, check.names):
            return Sight(ANY_SPRITE, touches)
        sprite = find_sprite(self._machine, check.names)
        others = tuple(other.data.index for _, other in pairs if isinstance(other, Target) and len(pairs) == 1)
        return Sight(sprite.name, touches, sprite.data.index, others=others)

    def _speech(self, names: Names) -> Sight:
        anyone = ANY_SPRITE in map(loosely, names)
        sprite = None if anyone else find_sprite(self._machine, names)
        name = sprite.name if sprite else ANY_SPRITE
        showing = [(target.name, LiveSprite(target).saying) for target in self._machine.targets if target.bubble]
        texts = (text for speaker, text in (*self._said, *showing) if text and (anyone or speaker == name))
        return Sight(name, tuple(dict.fromkeys(texts)), sprite.data.index if sprite else None)


def _stands_in(subject: Subject, names: Names) -> bool:
    return model.STAND_INS[subject] in map(loosely, names)
