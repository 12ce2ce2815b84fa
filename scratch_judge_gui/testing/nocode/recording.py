"""Turns what a teacher did while playing into a test's actions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from scratch_judge_gui.engine import Event
from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.testing.nocode.model import (
    Action,
    Answer,
    GreenFlag,
    Hold,
    MouseDown,
    MouseUp,
    MoveMouse,
    Release,
    StopSign,
    WaitFrames,
)

Input: TypeAlias = Event | GreenFlag | StopSign | Answer


def actions_from_recording(inputs: Mapping[int, Sequence[Input]], last_frame: int = 0) -> tuple[Action, ...]:
    """Actions that give each input on its own frame again, and then wait until `last_frame` has run.

    `inputs` has what came just before each frame's scripts. Frames count from 1; an Event's own is ignored.
    """
    actions: list[Action] = []
    played = 0
    held: set[str] = set()
    mouse: tuple[float, float] | None = None
    for frame in sorted(inputs):
        fresh: list[Action] = []
        for action in _as_actions(inputs[frame]):
            if isinstance(action, MoveMouse):
                if (action.x, action.y) == mouse:
                    continue
                mouse = action.x, action.y
                # Scripts see only the last of several moves in one frame.
                if fresh and isinstance(fresh[-1], MoveMouse):
                    fresh.pop()
            elif isinstance(action, Hold):
                # The keyboard's own repeat. Holding a key that is down already would do nothing.
                if action.key in held:
                    fresh.append(Release(action.key))
                held.add(action.key)
            elif isinstance(action, Release):
                held.discard(action.key)
            fresh.append(action)
        if fresh and frame - 1 > played:
            actions.append(WaitFrames(frame - 1 - played))
            played = frame - 1
        actions += fresh
    if last_frame > played:
        actions.append(WaitFrames(last_frame - played))
    return tuple(actions)


def _as_actions(inputs: Sequence[Input]) -> Iterator[Action]:
    for given in inputs:
        if not isinstance(given, Event):
            yield given
        elif given.key is not None:
            if len(given.key) == 1 or given.key in NAMED_KEYS:
                yield Hold(given.key) if given.down else Release(given.key)
        elif given.mouse is not None:
            yield MoveMouse(*given.mouse)
            if given.down is not None:
                yield MouseDown() if given.down else MouseUp()
