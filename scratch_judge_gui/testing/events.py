"""`on`: registers handlers. One from the top of a file listens in every test, and one from a test in that test only."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar

from scratch_judge_gui.messages import Message
from scratch_judge_gui.project.model import loosely
from scratch_judge_gui.testing.defining import check_function
from scratch_judge_gui.testing.live_game import plain
from scratch_judge_gui.testing.names import Names, as_names, find_sprite, find_variable
from scratch_judge_gui.testing.record import SLACK_SECONDS
from scratch_judge_gui.testing.session import GameSession, current_session, running_session
from scratch_judge_gui.testing.suite import current_suite, finite_number
from scratch_judge_gui.testing.touches import TouchWatch, find_touchable

_Handler = TypeVar("_Handler", bound=Callable[..., object])
_Fire = Callable[..., None]
_SECONDS = Message("on.seconds", "The seconds of on.after")
_CONDITION = Message("on.condition", "The condition of on.when")
_HANDLER = Message("on.handler", "A handler")


class _Decorator(Protocol):
    def __call__(self, handler: _Handler) -> _Handler: ...


class _On:
    def frame(self, handler: _Handler) -> _Handler:
        """After each frame."""
        return _on_event("frame")(handler)

    def said(self, handler: _Handler) -> _Handler:
        """With the sprite's name and the text, as a say or think block runs."""
        return _on_event("said")(handler)

    def asked(self, handler: _Handler) -> _Handler:
        """With the question, as it appears."""
        return _on_event("asked")(handler)

    def stopped(self, handler: _Handler) -> _Handler:
        """When the last running script has ended."""
        return _on_event("stopped")(handler)

    def timeout(self, handler: _Handler) -> _Handler:
        """When the session's time is up, before its verdict."""
        return _on(lambda session, fire: session.at_timeout.append(fire))(handler)

    def broadcast(self, *names: Names) -> _Decorator:
        """With the message's name."""
        wanted = set(map(loosely, as_names(*names)))

        def connect(session: GameSession, fire: _Fire) -> None:
            _listen(session, "broadcast", lambda message: fire(message) if loosely(message) in wanted else None)

        return _on(connect)

    def touch(self, a: Names, b: Names) -> _Decorator:
        """As they begin to touch, for each clone on its own. `b` may be "edge" or "mouse"."""
        first, second = as_names(a), as_names(b)

        def connect(session: GameSession, fire: _Fire) -> None:
            play, machine = session.play, session.play.machine
            watch = TouchWatch(machine, find_sprite(machine, first), find_touchable(machine, second), fire)
            play.observer.watch_touch(machine, watch, play.game.turning_points)

        return _on(connect)

    def changed(self, *names: Names) -> _Decorator:
        """With the variable's new value and its old one."""
        wanted = as_names(*names)

        def connect(session: GameSession, fire: _Fire) -> None:
            machine = session.play.machine
            slot = find_variable(machine, wanted)
            session.play.observer.watch_variable(machine, slot, lambda new, old: fire(plain(new), plain(old)))

        return _on(connect)

    def after(self, seconds: float) -> _Decorator:
        """Once, that much game time from now or from the test's start."""
        if finite_number(seconds, _SECONDS) < 0:
            raise ValueError(
                Message("on.negative", "{what} must be 0 or more, but they are {got}.", what=_SECONDS, got=seconds)
            )

        def connect(session: GameSession, fire: _Fire) -> None:
            machine = session.play.machine
            due = machine.seconds + seconds - SLACK_SECONDS

            def look() -> None:
                if machine.seconds >= due:
                    session.play.listeners["frame"].remove(look)
                    fire()

            _listen(session, "frame", look)

        return _on(connect)

    def when(self, condition: Callable[[], object]) -> _Decorator:
        """After a frame that has turned the condition true."""
        check_function(condition, _CONDITION)

        def connect(session: GameSession, fire: _Fire) -> None:
            holds = False

            def look() -> None:
                nonlocal holds
                held, holds = holds, bool(condition())
                if holds and not held:
                    fire()

            _listen(session, "frame", partial(session.handle, look))

        return _on(connect)

    def start(self, handler: _Handler) -> _Handler:
        """Before the first test."""
        current_suite().at_start.append(_taking_what_it_can(handler))
        return handler

    def finish(self, handler: _Handler) -> _Handler:
        """After the last test, with the numbers of `modules`, `tests`, `passes` and `failures`."""
        current_suite().at_finish.append(_taking_what_it_can(handler))
        return handler


def _on(connect: Callable[[GameSession, _Fire], None]) -> _Decorator:
    def register(handler: _Handler) -> _Handler:
        suite, call = current_suite(), _taking_what_it_can(handler)

        def listening() -> None:
            session = current_session()
            connect(session, partial(session.handle, call))

        if session := running_session():
            session.listen(listening)
        else:
            suite.listening.append(listening)
        return handler

    return register


def _on_event(event: str) -> _Decorator:
    return _on(lambda session, fire: _listen(session, event, fire))


def _listen(session: GameSession, event: str, listener: _Fire) -> None:
    session.play.listeners.setdefault(event, []).append(listener)


def _taking_what_it_can(handler: Callable[..., object]) -> Callable[..., object]:
    """A handler may leave out the arguments that it has no use for."""
    check_function(handler, _HANDLER)
    try:
        kinds = [parameter.kind for parameter in inspect.signature(handler).parameters.values()]
    except ValueError:  # a built-in
        return handler
    if inspect.Parameter.VAR_POSITIONAL in kinds:
        return handler
    count = sum(kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD for kind in kinds)

    def call(*details: Any) -> object:
        return handler(*details[:count])

    return call


on = _On()
