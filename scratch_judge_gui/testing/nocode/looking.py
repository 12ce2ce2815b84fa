"""Reads from a running project what checks look at."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.project.model import loosely
from scratch_judge_gui.testing.live_game import LiveSprite, Plain, plain
from scratch_judge_gui.testing.names import find_list, find_sprite, find_variable
from scratch_judge_gui.testing.nocode.model import ANY_SPRITE, HIDDEN, SHOWN, Check, Names, Subject
from scratch_judge_gui.testing.play import Play
from scratch_judge_gui.testing.touches import TouchWatch, contacts, find_touchable

# A list's items and the texts of all bubbles are tuples.
Seen: TypeAlias = Plain | tuple[Plain, ...]


@dataclass(frozen=True, slots=True)
class Sight:
    """`name` is the one that this project uses. `sprite` and `variable` are the indexes of what was looked at."""

    name: str
    value: Seen
    sprite: int | None = None
    variable: int | None = None


class Eyes:
    """Speech and touches are remembered for a frame, because they can be over before it ends."""

    def __init__(self, play: Play, checks: Iterable[Check]) -> None:
        self._machine = machine = play.machine
        self._said: list[tuple[str, str]] = []
        self._touched: set[tuple[Target, Target | str]] = set()
        play.listeners.setdefault("said", []).append(lambda sprite, text: self._said.append((sprite, text)))
        for pair in dict.fromkeys(self._pair(check) for check in checks if check.subject is Subject.TOUCHING):
            watch = TouchWatch(machine, *pair, partial(self._touched.add, pair))
            play.observer.watch_touch(machine, watch, play.game.turning_points)

    def begin_frame(self) -> None:
        self._said.clear()
        self._touched.clear()

    def look(self, check: Check) -> Sight:
        machine = self._machine
        match check.subject:
            case Subject.VARIABLE:
                slot = find_variable(machine, check.names)
                owner = machine.originals[slot.sprite]
                name = owner.data.sprite.variables[slot.index].name
                return Sight(name, plain(owner.variables[slot.index]), slot.sprite, slot.index)
            case Subject.LIST | Subject.LENGTH:
                slot = find_list(machine, check.names)
                owner = machine.originals[slot.sprite]
                name, items = owner.data.sprite.lists[slot.index].name, owner.lists[slot.index]
                return Sight(name, len(items) if check.subject is Subject.LENGTH else tuple(map(plain, items)))
            case Subject.BACKDROP:
                return Sight("", LiveSprite(machine.stage).costume)
            case Subject.SPEECH:
                return self._speech(check.names)
            case Subject.TOUCHING:
                pair = self._pair(check)
                return Sight(pair[0].name, pair in self._touched or any(contacts(machine, *pair)), pair[0].data.index)
        sprite = LiveSprite(target := find_sprite(machine, check.names))
        if check.subject is Subject.VISIBILITY:
            return Sight(sprite.name, SHOWN if sprite.visible else HIDDEN, target.data.index)
        return Sight(sprite.name, getattr(sprite, check.subject.removesuffix("_of")), target.data.index)

    def _pair(self, check: Check) -> tuple[Target, Target | str]:
        assert isinstance(check.value, tuple)
        return find_sprite(self._machine, check.names), find_touchable(self._machine, tuple(map(str, check.value)))

    def _speech(self, names: Names) -> Sight:
        anyone = ANY_SPRITE in map(loosely, names)
        sprite = None if anyone else find_sprite(self._machine, names)
        name = sprite.name if sprite else ANY_SPRITE
        showing = [(target.name, LiveSprite(target).saying) for target in self._machine.targets if target.bubble]
        texts = (text for speaker, text in (*self._said, *showing) if text and (anyone or speaker == name))
        return Sight(name, tuple(dict.fromkeys(texts)), sprite.data.index if sprite else None)
