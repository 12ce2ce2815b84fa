"""Where things are on the stage, by what they draw: a costume is often far from its sprite's own x and y."""

import math
from collections.abc import Iterator
from itertools import product
from typing import TypeAlias

from scratch_judge_gui.engine import Machine
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH, Box
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.messages import Message
from scratch_judge_gui.testing.errors import Abort
from scratch_judge_gui.testing.names import COLOUR, EDGE, SIDES, find_colour, find_sprite, thing_words
from scratch_judge_gui.testing.play import Play
from scratch_judge_gui.testing.touches import stage_of, touches_thing
from scratch_judge_gui.testing.tracking import Vector

# A sprite's index, an edge or a colour.
Thing: TypeAlias = int | str

HALF = (STAGE_WIDTH / 2, STAGE_HEIGHT / 2)
_OVERLAP = 8
_LEAST_STEP = 2.5
_OBLONG = 1.5
_RETREAT_STEPS = 60
_GRID_STEPS = 12
_MOST_PLACES = 40


def find_thing(machine: Machine, names: tuple[str, ...]) -> Thing:
    if names[0] == EDGE or names[0] in SIDES:
        return names[0]
    if COLOUR.fullmatch(names[0]):
        return find_colour(machine, names[0])
    return find_sprite(machine, names).data.index


def name_of(machine: Machine, thing: Thing) -> str:
    return machine.originals[thing].name if isinstance(thing, int) else thing_words(thing)


def box_of(target: Target) -> Box:
    return stage_of(target.machine).onlooker().bounds(target)


def on_stage(box: Box) -> Box:
    x, y = HALF
    return Box(max(box.left, -x), min(box.right, x), max(box.bottom, -y), min(box.top, y))


def centre(box: Box) -> Vector:
    return (box.left + box.right) / 2, (box.bottom + box.top) / 2


def halves(box: Box) -> Vector:
    return (box.right - box.left) / 2, (box.top - box.bottom) / 2


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1]


def along(place: Vector, way: Vector, times: float) -> Vector:
    return place[0] + way[0] * times, place[1] + way[1] * times


def reach(box: Box, way: Vector) -> float:
    """How far the box extends from its centre along an axis."""
    return abs(dot(halves(box), way))


def centred_at(target: Target, place: Vector) -> Vector:
    """The x and y at which the middle of its picture is there."""
    return along(along((target.x, target.y), place, 1), centre(box_of(target)), -1)


def is_oblong(box: Box) -> bool:
    return max(halves(box)) > _OBLONG * min(halves(box))


def way_to(box: Box) -> Vector:
    """The way in which something comes at it from the open stage: at its long side, or else outwards."""
    (x, y), (across, up) = centre(box), halves(box)
    is_upright = up > across if is_oblong(box) else abs(x) / HALF[0] > abs(y) / HALF[1]
    return (1 if x > 0 else -1, 0) if is_upright else (0, 1 if y > _RETREAT_STEPS / 2 else -1)


def edge_box(side: Vector) -> Box:
    x, y = side[0] * HALF[0], side[1] * HALF[1]
    return Box(x, x, -HALF[1], HALF[1]) if side[0] else Box(-HALF[0], HALF[0], y, y)


def side_ahead(play: Play, target: Target) -> Vector:
    """The edge that it is heading for."""
    step = play.tracker.steps.get(target, (0, -1))
    return max(SIDES.values(), key=lambda side: dot(side, step))


def frames_until_level(play: Play, target: Target, other: Target) -> float:
    """0 if it is beside the other, or will be with its next step. Infinite if it is not heading there."""
    own, box = box_of(target), on_stage(box_of(other))
    way = way_to(box)
    ahead, near = dot(along(centre(box), centre(own), -1), way), reach(own, way) + reach(box, way)
    forward = dot(play.tracker.steps.get(target, (0.0, 0.0)), way)
    if abs(ahead - forward) < near:
        return 0
    return (abs(ahead) - near) / abs(forward) if ahead * forward > 0 else math.inf


def touching_place(play: Play, target: Target, other: Thing) -> Vector:
    """Where it touches the other as if it had just arrived, so that it touches little else."""
    step, own = play.tracker.steps.get(target, (0.0, 0.0)), box_of(target)
    if isinstance(other, str) and COLOUR.fullmatch(other):
        return _on_colour(play, target, other)
    if isinstance(other, str):
        way = SIDES.get(other) or side_ahead(play, target)
        line = centre(edge_box(way))
        aside = (0, centre(own)[1]) if way[0] else (centre(own)[0], 0)
        depth = _OVERLAP + max(0, -dot(step, way)) - reach(own, way)
        return centred_at(target, along(along(line, aside, 1), way, depth))
    partner = play.tracker.lead(other)
    box = on_stage(box_of(partner))
    way, middle = way_to(box), centred_at(target, centre(box))
    far = round(reach(own, way) + reach(box, way))
    line_in = (along(middle, way, depth) for depth in range(-far, far, 2))
    if first := next((place for place in line_in if _touches(target, place, partner)), None):
        if (forward := dot(step, way)) > _LEAST_STEP:
            # It arrives by its own next step, as scripts that move and then look expect.
            return along(along(first, way, min(_OVERLAP, forward - _LEAST_STEP)), step, -1)
        # It may take a step before it looks, and that must not lead it out again.
        deeper = along(first, way, _OVERLAP + max(0, -dot(step, way)))
        return deeper if _touches(target, deeper, partner) else first
    grid = (centred_at(target, place) for place in _grid(box, centre(box)))
    return next((place for place in grid if _touches(target, place, partner)), middle)


def _on_colour(play: Play, target: Target, colour: str) -> Vector:
    """It will move before it looks, so the best place is deep in the colour, and clear of all else it feels."""
    scripts, sprite, offset = play.game.scripts, target.data.index, centred_at(target, (0, 0))
    stage = Box(-HALF[0], HALF[0], -HALF[1], HALF[1])
    found = [each for each in _grid(stage, centre(box_of(target))) if _touches(target, along(each, offset, 1), colour)]
    if not found:
        raise Abort(Message("play.no-colour", "Nothing on the stage has the colour {colour}.", colour=colour))
    span = range(-2 * _GRID_STEPS, 3 * _GRID_STEPS, _GRID_STEPS)
    inside, around = set(found), list(product(span, span))
    depths = {each: sum(along(each, aside, 1) in inside for aside in around) for each in found}
    felt = {name for spot in scripts.of_sprite[sprite] for name in spot.choices("TOUCHINGOBJECTMENU")}
    others: list[Target | str] = [each for each in scripts.colours(sprite) if each != colour and COLOUR.fullmatch(each)]
    others += (each for each in play.machine.targets if each.name in felt and each.visible and each is not target)

    def spoilt(place: Vector) -> int:
        near = [place, *(along(place, side, _OVERLAP) for side in SIDES.values())]
        return sum(_touches(target, each, other) for each in near for other in others)

    deepest = sorted(found, key=lambda place: -depths[place])[:_MOST_PLACES]
    return min((along(place, offset, 1) for place in deepest), key=spoilt)


def _grid(box: Box, near: Vector) -> Iterator[Vector]:
    xs = range(math.ceil(box.left), math.floor(box.right) + 1, _GRID_STEPS)
    ys = range(math.ceil(box.bottom), math.floor(box.top) + 1, _GRID_STEPS)
    yield from sorted(product(xs, ys), key=lambda place: math.dist(place, near))


def _touches(target: Target, place: Vector, other: Target | str) -> bool:
    """Whether it would touch there."""
    was = target.x, target.y, target.visible
    target.x, target.y, target.visible = *place, True
    try:
        if isinstance(other, str):
            return touches_thing(target, other)
        return stage_of(target.machine).onlooker().touches_sprites(target, [other])
    finally:
        target.x, target.y, target.visible = was


def retreat(machine: Machine, target: Target, other: Thing, gap: float) -> Vector | None:
    """A place well clear of the other, if the target has come within the gap."""
    own = box_of(target)
    if isinstance(other, int):
        boxes = [on_stage(box_of(each)) for each in machine.families[other] if each.visible]
    else:
        boxes = [edge_box(side) for name, side in SIDES.items() if other in (name, EDGE)]
    for box in boxes:
        apart = along(centre(own), centre(box), -1)
        if all(abs(apart[axis]) < halves(own)[axis] + halves(box)[axis] + gap for axis in (0, 1)):
            way = way_to(box)
            steps = dot(apart, way) + reach(own, way) + reach(box, way) + gap + _RETREAT_STEPS
            return along((target.x, target.y), way, -steps)
    return None
