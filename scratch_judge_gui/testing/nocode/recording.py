"""Turns what a teacher did while playing into a test's actions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from scratch_judge_gui.engine import Event
from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.actions import ActionStep

Input: TypeAlias = Event | actions.GreenFlag | actions.StopSign | actions.Answer


def actions_from_recording(inputs: Mapping[int, Sequence[Input]], last_frame: int = 0) -> tuple[ActionStep, ...]:
    """Actions that give each input on its own frame again, and then wait until `last_frame` has run.

    `inputs` has what came just before each frame's scripts. Frames count from 1; an Event's own is ignored.
    """
    steps: list[ActionStep] = []
    played = 0
    held: set[str] = set()
    mouse: tuple[float, float] | None = None
    for frame in sorted(inputs):
        fresh: list[ActionStep] = []
        for action in _as_actions(inputs[frame]):
            if isinstance(action, actions.MoveMouse):
                if (action.x, action.y) == mouse:
                    continue
                mouse = action.x, action.y
                # Scripts see only the last of several moves in one frame.
                if fresh and isinstance(fresh[-1], actions.MoveMouse):
                    fresh.pop()
            elif isinstance(action, actions.Hold):
                # The keyboard's own repeat. Holding a key that is down already would do nothing.
                if action.key in held:
                    fresh.append(actions.Release(action.key))
                held.add(action.key)
            elif isinstance(action, actions.Release):
                held.discard(action.key)
            fresh.append(action)
        if fresh and frame - 1 > played:
            steps.append(actions.WaitFrames(frame - 1 - played))
            played = frame - 1
        steps += fresh
    if last_frame > played:
        steps.append(actions.WaitFrames(last_frame - played))
    return tuple(steps)


def _as_actions(inputs: Sequence[Input]) -> Iterator[ActionStep]:
    for given in inputs:
        if not isinstance(given, Event):
            yield given
        elif given.key is not None:
            if len(given.key) == 1 or given.key in NAMED_KEYS:
                yield actions.Hold(given.key) if given.down else actions.Release(given.key)
        elif given.mouse is not None:
            yield actions.MoveMouse(*given.mouse)
            if given.down is not None:
                yield actions.MouseDown() if given.down else actions.MouseUp()
