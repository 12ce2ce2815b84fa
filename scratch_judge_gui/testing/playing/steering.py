"""Finds out how sprites are steered, by trying each key and the mouse beside a run in which nothing is touched."""

import math
from collections import defaultdict
from functools import partial
from itertools import combinations
from typing import NamedTuple, TypeAlias

from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.project.model import Sprite
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.names import AND
from scratch_judge_gui.testing.playing.places import along, dot
from scratch_judge_gui.testing.playing.player import BUTTON, DRAG, HELD_MOUSE, MOUSE, Player, Playing, Push
from scratch_judge_gui.testing.record import logged
from scratch_judge_gui.testing.scripts import CLICK_HATS, MESSAGE_HAT, MOVES, ScriptMap, Spot
from scratch_judge_gui.testing.tracking import Vector

# A control, and where the mouse goes if it is that.
Touch: TypeAlias = tuple[str | None, Vector]
_Poses: TypeAlias = list[tuple[Vector, float]]

_FRAMES = 8
_LEAST_STEPS = 2
_MOST_KEYS = 14
_MOST_DRAGGED, _MOST_BUTTONS = 3, 4
_STEPS = ("motion_movesteps", "motion_changexby", "motion_changeyby")
_CORNERS = ((230.0, 170.0), (-230.0, -170.0))
_NOTHING: Touch = (None, (0.0, 0.0))
_LATER_SECONDS = (0, 1.5, 4, 11)


class Controls(NamedTuple):
    """`pushes` are by sprite. They work once `delay` seconds have passed. `tried` is all that was tried."""

    pushes: dict[int, list[Push]]
    steered: frozenset[int]
    delay: float
    tried: list[Touch]


def find_controls(player: Player, wanted: int | None = None) -> Controls:
    """Tries again later while the `wanted` sprite, or without one every sprite, does not respond."""
    scripts = player.play.game.scripts
    touches: list[Touch] = [(key, _NOTHING[1]) for key in scripts.keys[:_MOST_KEYS]]
    if any(spot.reads_mouse for spot in scripts.spots):
        held = any(spot.has(("sensing_mousedown",)) for spot in scripts.spots)
        touches += [(control, corner) for control in (MOUSE, HELD_MOUSE)[: 1 + held] for corner in _CORNERS]
    touches += [(DRAG + name, corner) for name in _draggable(scripts)[:_MOST_DRAGGED] for corner in _CORNERS]
    touches += [(BUTTON + name, _NOTHING[1]) for name in _arrow_buttons(scripts)[:_MOST_BUTTONS]]
    first = None
    for delay in _LATER_SECONDS[:-1] if wanted is None else _LATER_SECONDS:
        found = _try_all(player, touches, delay, wanted)
        first = first or found
        if not touches or (found.steered if wanted is None else wanted in found.steered):
            return found
    assert first
    return first


def _draggable(scripts: ScriptMap) -> list[str]:
    """The sprites that Scratch lets a player drag, and those that follow a mouse once it has taken hold of them."""

    def may_be(sprite: Sprite, spots: list[Spot]) -> bool:
        is_taken = any(spot.opcode in CLICK_HATS or "_mouse_" in spot.choices("TOUCHINGOBJECTMENU") for spot in spots)
        follows = any(spot.opcode in MOVES and spot.reads_mouse for spot in spots)
        return sprite.draggable or (is_taken and follows) or any("draggable" in s.choices("DRAG_MODE") for s in spots)

    pairs = list(zip(scripts.project.sprites, scripts.of_sprite, strict=True))[1:]
    return [sprite.name for sprite, spots in pairs if may_be(sprite, spots)]


def _arrow_buttons(scripts: ScriptMap) -> list[str]:
    """Games for tablets have them: the sprites whose click sends a message that moves another by a step."""
    steps = (spot for spot in scripts.spots if spot.opcode in _STEPS and spot.head.opcode == MESSAGE_HAT)
    nudges = (spot for spot in steps if all(outer.opcode != "control_forever" for outer in spot.around()))
    senders = (each for spot in nudges for each in scripts.starters(spot.head) if each.head.opcode in CLICK_HATS)
    return list(dict.fromkeys(scripts.project.sprites[each.sprite].name for each in senders if each.sprite))


def _try_all(player: Player, touches: list[Touch], delay: float, wanted: int | None) -> Controls:
    pushes: dict[int, list[Push]] = defaultdict(list)

    def try_after(lead_in: list[Touch]) -> list[Vector]:
        began, idle = player.rehearse(partial(_poses_after, delay=delay, touches=[*lead_in, _NOTHING]))
        for touch in touches:
            _, poses = player.rehearse(partial(_poses_after, delay=delay, touches=[*lead_in, touch]))
            for sprite, ((place, direction), (idle_place, idle_direction)) in enumerate(zip(poses, idle, strict=True)):
                dx, dy = along(place, idle_place, -1)
                way = (dx / _FRAMES, dy / _FRAMES) if math.hypot(dx, dy) >= _LEAST_STEPS else (0.0, 0.0)
                if any(way) or direction != idle_direction:
                    pushes[sprite].append(Push(touch[0] or "", way, direction != idle_direction))
        return [along(end[0], start[0], -1) for start, end in zip(began, idle, strict=True)]

    drifts = try_after([]) if touches else []
    # A sprite that lies against the edge can go back only once it has come away.
    stuck = [sprite for sprite in pushes if not _steers(pushes[sprite], drifts[sprite]) and wanted in (None, sprite)]
    for control in list(dict.fromkeys(pushes[sprite][0].control for sprite in stuck))[:2]:
        try_after([next(touch for touch in touches if touch[0] == control)])
    steered = frozenset(sprite for sprite in pushes if _steers(pushes[sprite], drifts[sprite]))
    return Controls(dict(pushes), steered, delay, touches)


def _steers(pushes: list[Push], drift: Vector) -> bool:
    """It goes there and back, or goes and turns, or goes against its own fall."""
    moving = [push for push in pushes if any(push.way)]
    only_turns = any(push.turns and not any(push.way) for push in pushes)
    opposed = any(dot(a.way, b.way) < 0 for a, b in combinations(moving, 2))
    lifts = drift[0] == 0 and drift[1] < 0 and any(push.way[0] == 0 and push.way[1] > 0 for push in moving)
    return opposed or lifts or (bool(moving) and only_turns)


def _poses_after(player: Player, delay: float, touches: list[Touch]) -> Playing[tuple[_Poses, _Poses]]:
    def poses() -> _Poses:
        leads = map(player.tracker.lead, range(len(player.machine.originals)))
        return [((lead.x, lead.y), lead.direction) if lead.visible else ((0.0, 0.0), 0.0) for lead in leads]

    yield from player.wait(delay)
    began = poses()
    for touch in touches:
        yield from use(player, touch)
    return began, poses()


def use(player: Player, touch: Touch) -> Playing[None]:
    (control, (x, y)), frames = touch, _FRAMES
    if control and control.startswith(DRAG):
        player.order("aim", name := control.removeprefix(DRAG))
        player.note(Message("play.grab", "Take hold of {sprite} with the mouse", sprite=name))
        player.tap(0, control := HELD_MOUSE)
        frames -= 1
        yield
    if control in (MOUSE, HELD_MOUSE):
        player.order("mouse_to", at=(x, y))
        player.note(logged(actions.MoveMouse.wording, x=round(x), y=round(y)))
    elif control and control.startswith(BUTTON):
        player.note(logged(actions.Click.wording, sprite=control.removeprefix(BUTTON)))
    elif control:
        player.note(logged(actions.Hold.wording, key=control_words([control])))
    for _ in range(frames):
        player.tap(0, control)
        yield
    player.tap(0, None)


def control_words(controls: list[str]) -> Message:
    mouse = Message("control.mouse", "the mouse")
    keys = (None if each in (MOUSE, HELD_MOUSE) or each.startswith((DRAG, BUTTON)) else each for each in controls)
    words = (actions.KEYS.get(key, key.lower()) if key else mouse for key in keys)
    return joined(dict.fromkeys(words), AND)
