"""`game`: acts on the running project, and looks at it."""

import builtins
from functools import partial
from typing import TypeAlias

from scratch_judge_gui.engine import Machine, Slot
from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.engine.text import from_units
from scratch_judge_gui.engine.values import spelled_number, to_text
from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.project import Value
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.names import OR, Names, as_names, find_list, find_sprite, find_variable
from scratch_judge_gui.testing.playing.places import Thing, find_thing
from scratch_judge_gui.testing.playing.starting import words_for
from scratch_judge_gui.testing.record import Action, Words, logged
from scratch_judge_gui.testing.session import current_session
from scratch_judge_gui.testing.suite import finite_number
from scratch_judge_gui.testing.touches import contacts, find_touchable

Plain: TypeAlias = int | float | str | bool


def plain(value: Value) -> Plain:
    """Scratch keeps a typed 5 as text and a computed one as a number. A test gets the number from both."""
    if isinstance(value, str):
        number = spelled_number(value)
        if number != number or to_text(number) != value:
            return from_units(value)
        value = number
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


class LiveSprite:
    """A live view of a sprite itself. Only `clones` and `touching` take its clones in."""

    def __init__(self, original: Target) -> None:
        self._target = original
        self._index = original.data.index

    def __repr__(self) -> str:
        return f"<sprite {self.name!r}>"

    @property
    def name(self) -> str:
        return self._target.name

    @property
    def x(self) -> float:
        return _as_reported(self._target.x)

    @property
    def y(self) -> float:
        return _as_reported(self._target.y)

    @property
    def direction(self) -> float:
        return _as_reported(self._target.direction)

    @property
    def size(self) -> float:
        return _as_reported(self._target.size)

    @property
    def costume(self) -> str:
        return from_units(self._target.costume_name)

    @property
    def costume_number(self) -> int:
        return self._target.costume + 1

    @property
    def visible(self) -> bool:
        return self._target.visible

    @property
    def saying(self) -> str:
        """The text of its speech or thought bubble, or "" if none shows."""
        bubble = self._target.bubble
        return bubble.text if bubble and bubble.shown else ""

    @property
    def clones(self) -> int:
        return len(self._target.machine.families[self._target.data.index]) - 1

    @property
    def moves(self) -> int:
        """In how many frames it or a clone has moved so far. What the test puts does not count."""
        return current_session().play.tracker.moves[self._index]

    @property
    def turns(self) -> int:
        return current_session().play.tracker.turns[self._index]

    @property
    def step(self) -> tuple[float, float]:
        """How far it, or the clone that moves, went in x and y in the latest frame."""
        tracker = current_session().play.tracker
        x, y = tracker.steps.get(tracker.lead(self._index), (0.0, 0.0))
        return _as_reported(x), _as_reported(y)

    def touching(self, other: "Names | LiveSprite") -> bool:
        """`other` is a sprite, "edge" or "mouse"."""
        machine = self._target.machine
        found = other._target if isinstance(other, LiveSprite) else find_touchable(machine, as_names(other))
        return any(contacts(machine, self._target, found))

    def variable(self, *names: Names) -> Plain:
        """One that is for this sprite only."""
        return _variable(self._target.machine, names, self._target)

    def list(self, *names: Names) -> builtins.list[Plain]:
        return _list(self._target.machine, names, self._target)


_Sprite: TypeAlias = Names | LiveSprite


class _Game:
    """Actions take effect at the start of the next frame."""

    @property
    def seconds(self) -> float:
        return _machine().seconds

    @property
    def backdrop(self) -> str:
        return from_units(_machine().stage.costume_name)

    @property
    def stopped(self) -> bool:
        return current_session().play.has_stopped

    @property
    def sprites(self) -> builtins.list[LiveSprite]:
        return list(map(LiveSprite, _machine().originals[1:]))

    @property
    def variables(self) -> dict[str, Plain]:
        """All that a script uses, by the project's own names."""
        play = current_session().play
        return {
            variable.name: plain(owner.variables[index])
            for owner in reversed(play.machine.originals)
            for index, variable in enumerate(owner.data.sprite.variables)
            if play.game.scripts.is_used(Slot(owner.data.index, index))
        }

    def before(self, *names: Names) -> Plain:
        """A variable as it was just before what a handler is told of: when this frame began."""
        slot = find_variable(_machine(), as_names(*names))
        return plain(current_session().play.tracker.earlier_variables[slot.sprite][slot.index])

    def start(self) -> float:
        """The green flag, and whatever else this game needs. Gives the seconds until that is done.

        Later actions wait their turn.
        """
        session = current_session()
        cues, now = session.study.opening.cues, session.play.machine.frames
        for cue in cues:
            session.note("action", words_for(cue))
            session.play.order(cue._replace(frame=now + cue.frame))
        return (session.study.opening.intro_ends + 1) / FRAMES_PER_SECOND

    def put(self, sprite: _Sprite, x: float, y: float) -> None:
        player = current_session().player
        player.put(player.tracker.lead(_index(sprite)), (finite_number(x, "x"), finite_number(y, "y")))

    def put_on(self, sprite: _Sprite, other: _Sprite) -> None:
        """`other` may also be an edge or a colour."""
        current_session().player.put_on(_index(sprite), _thing(other))

    def set(self, variable: Names, value: object) -> None:
        current_session().player.set_variable(find_variable(_machine(), as_names(variable)), str(value))

    def keep_in_place(self, sprite: _Sprite) -> None:
        current_session().player.keep_in_place(_index(sprite))

    def keep_away(self, sprite: _Sprite, other: _Sprite) -> None:
        current_session().player.keep_away(_index(sprite), _thing(other))

    def follow(self, sprite: _Sprite, other: _Sprite) -> None:
        """Steers it by this game's own controls, until `let_go`."""
        session = current_session()
        session.study.steer(session.player, _index(sprite), _index(other), follows=True)

    def avoid(self, sprite: _Sprite, other: _Sprite) -> None:
        session = current_session()
        session.study.steer(session.player, _index(sprite), _index(other), follows=False)

    def let_go(self, sprite: _Sprite) -> None:
        current_session().player.let_go(_index(sprite))

    def sprite(self, *names: Names) -> LiveSprite:
        return LiveSprite(find_sprite(_machine(), as_names(*names)))

    def variable(self, *names: Names) -> Plain:
        return _variable(_machine(), names)

    def list(self, *names: Names) -> builtins.list[Plain]:
        return _list(_machine(), names)

    def green_flag(self) -> None:
        _give(actions.GreenFlag())

    def stop(self) -> None:
        _give(actions.StopSign())

    def key_down(self, key: str) -> None:
        _give(actions.Hold(key))

    def key_up(self, key: str) -> None:
        _give(actions.Release(key))

    def press(self, key: str) -> None:
        """Down for one frame. Presses and clicks take turns."""
        _give(actions.Press(key))

    def mouse_to(self, x: float, y: float) -> None:
        _give(actions.MoveMouse(finite_number(x, "x"), finite_number(y, "y")))

    def mouse_down(self) -> None:
        _give(actions.MouseDown())

    def mouse_up(self) -> None:
        _give(actions.MouseUp())

    def click(self, sprite: Names | LiveSprite | None = None) -> None:
        """On the sprite, or else where the mouse is."""
        if sprite is None:
            _order("click", lambda: Message("game.click", "Click"))
        elif isinstance(sprite, LiveSprite):
            _order("click", partial(logged, actions.Click.wording, sprite=sprite.name), (sprite.name,))
        else:
            _give(actions.Click(as_names(sprite)))

    def answer(self, text: object) -> None:
        """For the open question, or else the next."""
        _give(actions.Answer(str(text)))

    def broadcast(self, *names: Names) -> None:
        wanted = as_names(*names)
        _order("broadcast", lambda: Message("game.broadcast", "Broadcast {name}", name=joined(wanted, OR)), wanted)


def _machine() -> Machine:
    return current_session().play.machine


def _index(sprite: _Sprite) -> int:
    return sprite._index if isinstance(sprite, LiveSprite) else find_sprite(_machine(), as_names(sprite)).data.index


def _thing(other: _Sprite) -> Thing:
    return other._index if isinstance(other, LiveSprite) else find_thing(_machine(), as_names(other))


def _give(step: actions.ActionStep) -> None:
    session = current_session()
    words, orders = actions.orders_for(step, session.play.machine)
    session.note("action", words)
    session.play.order(*orders)


def _order(kind: str, words: Words, names: tuple[str, ...] = ()) -> None:
    """For what is no step of a test without code."""
    session = current_session()
    session.note("action", words)
    session.play.order(Action(session.play.machine.frames, kind, names))


def _variable(machine: Machine, names: tuple[Names, ...], owner: Target | None = None) -> Plain:
    slot = find_variable(machine, as_names(*names), owner)
    return plain(machine.originals[slot.sprite].variables[slot.index])


def _list(machine: Machine, names: tuple[Names, ...], owner: Target | None = None) -> list[Plain]:
    slot = find_list(machine, as_names(*names), owner)
    return list(map(plain, machine.originals[slot.sprite].lists[slot.index]))


def _as_reported(number: float) -> float:
    """Without the dust that sines leave: ten steps to the right do not change y."""
    whole = round(number, 0)
    return int(whole) if abs(number - whole) < 1e-9 else number


game = _Game()
