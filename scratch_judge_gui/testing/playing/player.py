"""A test's hands in a running game: puts sprites, sets variables, and keeps or steers sprites from frame to frame.

All of it is done by actions, so that the debugger's replay is the very same run.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.engine.text import to_units
from scratch_judge_gui.engine.values import to_number, to_text
from scratch_judge_gui.messages import Message
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.play import Play
from scratch_judge_gui.testing.playing import places
from scratch_judge_gui.testing.playing.places import Thing
from scratch_judge_gui.testing.record import SLACK_SECONDS, Action, Words, logged
from scratch_judge_gui.testing.scripts import MOVES
from scratch_judge_gui.testing.tracking import Vector

_Result = TypeVar("_Result")
# Yields whenever the next frame is to be played.
Playing: TypeAlias = Generator[None, None, _Result]

MOUSE, HELD_MOUSE = "mouse", "mouse, held down"
DRAG, BUTTON = "drag ", "button "  # each followed by a sprite's name
_PLACING = ("motion_gotoxy", "motion_setx", "motion_sety")
_SAFE_GAP = 20
_AVOIDING_STEPS = 150


class Push(NamedTuple):
    """What a key or the mouse does to a sprite. `way` is in steps a frame."""

    control: str
    way: Vector
    turns: bool = False


class Player:
    """`note` gets the words for the log. `pulse` is called for each frame that is played aside."""

    def __init__(
        self, play: Play, note: Callable[[Words], object] = lambda words: None, pulse: Callable[[], None] = lambda: None
    ) -> None:
        self.play, self.machine, self.tracker = play, play.machine, play.tracker
        self.note, self.pulse = note, pulse
        self._keeping: dict[int, Callable[[Player], None]] = {}
        self._held: dict[int, str] = {}
        self._puts: dict[Target, Vector] = {}
        self._sets: dict[Slot, str] = {}
        play.before_frame = self._keep_up

    def fork(self) -> Player:
        """The same game up to now, to try something in without a trace. A machine cannot be copied, so it is rerun."""
        play = Play(self.play.game.plain, self.play.turbo)
        play.order(*self.play.actions)
        while play.machine.frames < self.machine.frames:
            play.step()
            self.pulse()
        twin = Player(play, pulse=self.pulse)
        twin._keeping, twin._held = dict(self._keeping), dict(self._held)
        for sprite, target in self.tracker.chosen.items():
            if target in (family := self.machine.families[sprite]):
                twin.tracker.chosen[sprite] = play.machine.families[sprite][family.index(target)]
        return twin

    def rehearse(self, plan: Callable[[Player], Playing[_Result]]) -> _Result:
        """What would come of the plan."""
        twin = self.fork()
        return twin.run(plan(twin))

    def run(self, playing: Playing[_Result]) -> _Result:
        """For a game that no session plays."""
        while True:
            try:
                next(playing)
            except StopIteration as end:
                result: _Result = end.value
                return result
            self.play.step()
            self.pulse()

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> Playing[bool]:
        """Says whether `until` came true."""
        due = self.machine.seconds + seconds - SLACK_SECONDS
        while not until():
            if self.machine.seconds >= due:
                return False
            yield
        return True

    def order(self, kind: str, *words: object, at: Vector = (0.0, 0.0)) -> None:
        self.play.order(Action(self.machine.frames, kind, tuple(map(str, words)), *at))

    def name(self, thing: Thing) -> str:
        return places.name_of(self.machine, thing)

    def put(self, target: Target, place: Vector) -> None:
        self.tracker.chosen[target.data.index] = target
        self._move(target, place)
        self.note(partial(logged, actions.PutAt.wording, sprite=target.name, x=round(place[0]), y=round(place[1])))

    def put_on(self, sprite: int, other: Thing) -> None:
        if isinstance(other, int) and self.is_gliding(sprite):
            return self._put_in_the_way(other, sprite)
        target = self.tracker.lead(sprite)
        place = places.touching_place(self.play, target, other)
        self.note(partial(logged, actions.PutOn.wording, sprite=target.name, other=self.name(other)))
        self.put(target, place)

    def is_gliding(self, sprite: int) -> bool:
        """Whether it is moved by a glide alone, which takes no notice of where the sprite is put."""
        last_run, own = self.play.observer.last_run, self.play.game.scripts.of_sprite[sprite]
        moves = [spot for spot in own if spot.opcode in MOVES and spot.site in last_run]
        latest = max(moves, key=lambda spot: (last_run[spot.site], "glide" in spot.opcode), default=None)
        return latest is not None and "glide" in latest.opcode and self.tracker.lead(sprite) in self.tracker.steps

    def point(self, target: Target, direction: float) -> None:
        self.order("point", *self._address(target), at=(direction, 0.0))
        self.note(Message("play.point", "Point {sprite} in direction {to}", sprite=target.name, to=round(direction)))

    def set_variable(self, slot: Slot, text: str) -> None:
        self._sets[slot] = text
        self.order("set", *slot, text)
        name = self.machine.originals[slot.sprite].data.sprite.variables[slot.index].name
        self.note(partial(logged, actions.SetVariable.wording, variable=name, value=text))

    @contextmanager
    def foreseen(self) -> Iterator[None]:
        """For a look at things as they will be once the next frame has put and set them."""
        originals = self.machine.originals
        were = {target: (target.x, target.y) for target in self._puts}
        held = {slot: originals[slot.sprite].variables[slot.index] for slot in self._sets}
        for target, place in self._puts.items():
            target.x, target.y = place
        for slot, text in self._sets.items():
            list.__setitem__(originals[slot.sprite].variables, slot.index, to_units(text))
        try:
            yield
        finally:
            for target, place in were.items():
                target.x, target.y = place
            for slot, value in held.items():
                list.__setitem__(originals[slot.sprite].variables, slot.index, value)

    def keep_in_place(self, sprite: int) -> None:
        lead = self.tracker.lead(sprite)
        place = self._puts.get(lead, (lead.x, lead.y))
        may_glide = any("glide" in spot.opcode for spot in self.play.game.scripts.of_sprite[sprite])
        self._keeping[sprite] = partial(Player._pin, sprite=sprite, place=place, may_glide=may_glide)
        self.note(partial(logged, actions.KeepInPlace.wording, sprite=lead.name))

    def keep_away(self, sprite: int, other: Thing) -> None:
        self._keeping[sprite] = partial(Player._fend_off, sprite=sprite, other=other)
        self.note(partial(logged, actions.KeepAway.wording, sprite=self.name(sprite), other=self.name(other)))

    def keep_in_line(self, sprite: int, other: int, across: Vector, *, meets: bool) -> None:
        """Moves it along one axis, to where the other is or else well clear of that."""
        self._keeping[sprite] = partial(Player._line_up, sprite=sprite, other=other, across=across, meets=meets)
        names = {"sprite": self.name(sprite), "other": self.name(other)}
        meeting = Message("play.in-line", "Keep {sprite} in the way of {other}", **names)
        self.note(meeting if meets else logged(actions.KeepAway.wording, **names))

    def steer(self, sprite: int, other: int, pushes: list[Push], *, follows: bool) -> None:
        self._keeping[sprite] = partial(Player._steer, sprite=sprite, other=other, pushes=pushes, follows=follows)
        wording = actions.Follow.wording if follows else actions.Avoid.wording
        self.note(partial(logged, wording, sprite=self.name(sprite), other=self.name(other)))

    def let_go(self, sprite: int) -> None:
        if self._keeping.pop(sprite, None):
            self.tap(sprite, None)
            self.note(partial(logged, actions.LetGo.wording, sprite=self.name(sprite)))

    def tap(self, sprite: int, control: str | None) -> None:
        """Holds one key or the button for that sprite. Each call repeats a key, as a keyboard does."""
        if control and control.startswith(BUTTON):
            if self.machine.frames % 2:  # A click takes two frames.
                self.order("click", control.removeprefix(BUTTON))
            control = None
        held = self._held.pop(sprite, None)
        if held == HELD_MOUSE != control:
            self.order("mouse_up")
        elif held not in (None, MOUSE, HELD_MOUSE):
            self.order("key_up", held)
        if control == HELD_MOUSE != held:
            self.order("mouse_down")
        elif control not in (None, MOUSE, HELD_MOUSE):
            self.order("key_down", control)
        if control:
            self._held[sprite] = control

    def _keep_up(self) -> None:
        for keep in self._keeping.values():
            keep(self)
        self._puts, self._sets = {}, {}

    def _address(self, target: Target) -> tuple[int, int]:
        return target.data.index, self.machine.families[target.data.index].index(target)

    def _move(self, target: Target, place: Vector) -> None:
        self._puts[target] = place
        self.order("put", *self._address(target), at=place)
        # A sprite that keeps its place in variables would go straight back there.
        scripts = self.play.game.scripts
        placing = [spot for spot in scripts.of_sprite[target.data.index] if spot.opcode in _PLACING and spot.repeats]
        for slot in scripts.read_by(placing) if not target.is_clone else ():
            value = to_number(self.machine.originals[slot.sprite].variables[slot.index])
            if scripts.counters(slot) and target.x != target.y and value in (target.x, target.y):
                self._sets[slot] = text = to_text(float(place[value == target.y]))
                self.order("set", *slot, text)

    def _put_in_the_way(self, sprite: int, glider: int) -> None:
        """Sideways where that is enough, as a player would move it."""
        target, coming = self.tracker.lead(sprite), self.tracker.lead(glider)
        self.note(partial(logged, actions.PutOn.wording, sprite=target.name, other=coming.name))
        if places.frames_until_level(self.play, coming, target):
            self.put(target, places.centred_at(target, places.centre(places.box_of(coming))))
        else:
            way = places.way_to(places.on_stage(places.box_of(target)))
            self._line_up(sprite, glider, (abs(way[1]), abs(way[0])), meets=True)

    def _pin(self, sprite: int, place: Vector, may_glide: bool) -> None:
        if may_glide:
            self.order("hold_still", sprite)
        for target in self.machine.families[sprite]:
            if target.visible and target not in self._puts and (target.x, target.y) != place:
                self._move(target, place)

    def _fend_off(self, sprite: int, other: Thing) -> None:
        for target in self.machine.families[sprite]:
            if target.visible and target not in self._puts:
                gap = _SAFE_GAP + 2 * math.hypot(*self.tracker.steps.get(target, (0, 0)))
                if place := places.retreat(self.machine, target, other, gap):
                    self.put(target, place)

    def _line_up(self, sprite: int, other: int, across: Vector, meets: bool) -> None:
        target = self.tracker.lead(sprite)
        here, there = (
            places.dot(places.centre(places.box_of(self.tracker.lead(each))), across) for each in (sprite, other)
        )
        goal = there if meets else -math.copysign(places.dot(places.HALF, across), there)
        self._move(target, place := places.along((target.x, target.y), across, goal - here))
        if any(spot.reads_mouse for spot in self.play.game.scripts.of_sprite[sprite]):
            self.order("mouse_to", at=place)  # Or its own script would take it straight back.

    def _steer(self, sprite: int, other: int, pushes: list[Push], follows: bool) -> None:
        target = self.tracker.lead(sprite)
        here = places.centre(places.box_of(target))
        shown = [places.centre(places.box_of(each)) for each in self.machine.families[other] if each.visible]
        if not shown:
            return self.tap(sprite, None)
        goal = min(shown, key=lambda place: math.dist(place, here))
        if not follows:
            goal = _aside(goal[0], here[0], places.HALF[0]), _aside(goal[1], here[1], places.HALF[1])
        way = goal[0] - here[0], goal[1] - here[1]
        drag = next((HELD_MOUSE for push in pushes if push.control.startswith(DRAG)), None)
        mouse = next((push.control for push in pushes if push.control in (MOUSE, HELD_MOUSE)), None)
        if drag and not mouse and sprite not in self._held:
            self.order("aim", target.name)
            return self.tap(sprite, drag)
        if mouse := mouse or drag:
            self.order("mouse_to", at=(target.x + way[0], target.y + way[1]))
            return self.tap(sprite, mouse)
        best = min(pushes, key=lambda push: math.dist(way, push.way))
        self.tap(sprite, best.control if math.dist(way, best.way) < math.hypot(*way) else None)


def _aside(danger: float, here: float, half: float) -> float:
    """Along one axis, the nearest place on the stage that is well clear."""
    if abs(here - danger) >= _AVOIDING_STEPS:
        return here
    clear = (danger - _AVOIDING_STEPS, danger + _AVOIDING_STEPS)
    return min(clear, key=lambda place: (abs(place) > half, abs(place - here)))
