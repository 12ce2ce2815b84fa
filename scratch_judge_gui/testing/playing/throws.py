"""Sends a pupil's ball a chosen way, however their game moves it, and follows its flight."""

import math
from collections.abc import Callable
from typing import NamedTuple

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.engine.pixels import Box
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.engine.values import to_number, to_text
from scratch_judge_gui.testing import scripts as blocks
from scratch_judge_gui.testing.names import SIDES
from scratch_judge_gui.testing.playing import places
from scratch_judge_gui.testing.playing.places import HALF, Thing, along, dot
from scratch_judge_gui.testing.playing.player import Player, Playing
from scratch_judge_gui.testing.scripts import ScriptMap, Spot
from scratch_judge_gui.testing.tracking import LEAP_STEPS, Vector

# Games show a title, greet, and count down from three.
PATIENCE_SECONDS = 30.0
FLIGHT_SECONDS = 6
RUN_UP_STEPS = 12
BACK_STEPS = 25
_MOST_TURNS = 4


class Throw(NamedTuple):
    """The ball is to go along `way`, and be at `depth` along it and `aside` across it when it arrives.

    It leans to the side `lean`. `phase` is a share of one step, added to the run-up.
    A ball that glides cannot be sent. Its `paddle` is moved instead, so that it `meets` the ball or not.
    """

    ball: int
    way: Vector
    depth: float
    aside: float
    lean: float
    phase: float = 0.0
    paddle: int | None = None
    meets: bool = True


class Flight(NamedTuple):
    """`path` has how far along its way the ball was in each frame. `came_back` means smoothly, not by a leap."""

    path: list[float]
    came_back: bool

    def turns_before(self, other: "Flight") -> bool:
        """Whether it parted from the other by falling behind it, and got no further."""
        gaps = (ours - theirs for ours, theirs in zip(self.path, other.path, strict=False))
        parting = next((gap for gap in gaps if abs(gap) > 1), None)
        if parting is None:
            return not other.came_back  # The other was ended where this one turned.
        return parting < 0 and (max(self.path) < max(other.path) + 1 or not other.came_back)


def square_to(way: Vector) -> Vector:
    return abs(way[1]), abs(way[0])


def throw_at(player: Player, ball: int, box: Box, way: Vector, phase: float = 0.0) -> Throw:
    """At the middle of the box, from the side that has more room."""
    own, middle = places.box_of(player.tracker.lead(ball)), places.centre(box)
    depth = dot(middle, way) - places.reach(box, way) - places.reach(own, way)
    aside = dot(middle, square_to(way))
    return Throw(ball, way, depth, aside, 1 if aside > 0 else -1, phase)


def throw_to_hit(player: Player, ball: int, other: Thing, phase: float = 0.0) -> Throw:
    if isinstance(other, str):
        way = SIDES.get(other) or places.side_ahead(player.play, player.tracker.lead(ball))
        return throw_at(player, ball, places.edge_box(way), way, phase)
    box = places.on_stage(places.box_of(player.tracker.lead(other)))
    return throw_at(player, ball, box, places.way_to(box), phase)._replace(paddle=other)


def throw_to_miss(player: Player, ball: int, paddle: int, phase: float = 0.0) -> Throw:
    hit = throw_to_hit(player, ball, paddle, phase)
    across, lean = square_to(hit.way), -hit.lean
    own, box = (places.reach(places.box_of(player.tracker.lead(each)), across) for each in (ball, paddle))
    aside = hit.aside + lean * (box + own + 2 * BACK_STEPS)
    most = dot(HALF, across) - own - RUN_UP_STEPS
    return hit._replace(aside=max(-most, min(most, aside)), lean=lean, meets=False)


def _throw(player: Player, throw: Throw) -> Playing[Target | None]:
    """Turns the ball, and puts it a few steps before where it is to arrive. None if it will not go that way."""
    tracker, way, across = player.tracker, throw.way, square_to(throw.way)
    due, streak, tries = player.machine.seconds + PATIENCE_SECONDS / 2, 0, 0
    ball, glides = tracker.lead(throw.ball), player.is_gliding(throw.ball)
    if glides and throw.paddle:
        player.keep_in_line(throw.paddle, throw.ball, across, meets=throw.meets)
    while streak < 2:
        if player.machine.seconds > due or player.play.stopped_by is not None:
            return None
        if not (ball.visible and ball in player.machine.targets):
            ball = tracker.lead(throw.ball)
        if step := tracker.steps.get(ball):  # One with a "wait" in its loop has frames without.
            # It is turned a few times at most. After that it has to come round by itself.
            is_turned = not glides and tries < _MOST_TURNS and _turn(player, ball, step, throw)
            tries += is_turned
            streak = streak + 1 if dot(step, way) > 0 and not is_turned else 0
        if streak < 2:
            yield
    if glides:
        return ball
    step = tracker.steps[ball]
    frames = max(2, math.ceil(RUN_UP_STEPS / dot(step, way))) + throw.phase
    arrival = along(along((0, 0), way, throw.depth), across, throw.aside)
    player.put(ball, places.centred_at(ball, along(arrival, step, -frames)))
    return ball


def _turn(player: Player, ball: Target, step: Vector, throw: Throw) -> bool:
    """Turns it as its own scripts would, by its direction or by the variables of its speed. Says whether it did."""
    scripts, speed = player.play.game.scripts, math.hypot(*step)
    way, across = throw.way, square_to(throw.way)
    forward, sideways = dot(step, way), dot(step, across) * throw.lean
    own = scripts.of_sprite[throw.ball]
    moves = (spot for spot in own if spot.opcode in blocks.MOVES and spot.site in player.play.observer.ran)
    if any(spot.has(("motion_movesteps", "motion_direction")) for spot in moves):
        if forward > 0.6 * speed and sideways > -0.01:
            return False
        # Games are made for the slant at which their ball flies, so that is kept unless it is very flat.
        share = abs(forward) / speed if abs(forward) > 0.65 * speed else math.sqrt(0.5)
        x, y = along(along((0, 0), way, share), across, throw.lean * math.sqrt(max(0, 1 - share**2)))
        facing = math.sin(math.radians(ball.direction)), math.cos(math.radians(ball.direction))
        is_backwards = dot(facing, step) < -0.999 * speed and any(_steps_back(spot) for spot in own)
        player.point(ball, round(math.degrees(math.atan2(x, y)) + 180 * is_backwards, 3))
        return True
    turned = False
    for axis, is_wrong in ((way, forward < 0), (across, sideways < 0)):
        if is_wrong and (reversal := _reversal(player, ball, axis, abs(dot(step, axis)))):
            player.set_variable(reversal[0], to_text(reversal[1]))
            turned = True
            if _angle_behind(scripts, throw.ball, axis):
                break  # The other axis has the same angle, and gets its turn in the next frame.
    return turned


def _reversal(player: Player, ball: Target, axis: Vector, speed: float) -> tuple[Slot, float] | None:
    """The variable, and its new value, that sends the ball the other way along this axis."""
    scripts, sprite = player.play.game.scripts, ball.data.index
    if angle := _angle_behind(scripts, sprite, axis):
        return angle[0], 180 * (angle[1] == "cos") - number_in(player, angle[0])
    ours, others = (scripts.read_by(_movers(scripts, sprite, each)) for each in (axis, square_to(axis)))
    ours += scripts.read_by(spot for slot in ours for spot in scripts.counters(slot))
    values = {slot: number_in(player, slot) for slot in ours if slot.sprite == 0 or not ball.is_clone}
    fitting = [slot for slot, value in values.items() if value not in (ball.x, ball.y)]
    fitting = [
        slot for slot in fitting if abs(values[slot]) == 1 or math.isclose(abs(values[slot]), speed, rel_tol=0.3)
    ]
    # A speed that both axes share comes last, after such as a sign of this one's.
    slot = min(fitting, key=lambda slot: slot in others, default=None)
    return slot and (slot, -values[slot])


def _movers(scripts: ScriptMap, sprite: int, axis: Vector) -> list[Spot]:
    opcodes = (blocks.MOVES_IN_X if axis[0] else blocks.MOVES_IN_Y) | {"motion_gotoxy"}
    return [spot for spot in scripts.of_sprite[sprite] if spot.opcode in opcodes]


def _angle_behind(scripts: ScriptMap, sprite: int, axis: Vector) -> tuple[Slot, str] | None:
    """The variable whose "sin" or "cos" moves the sprite along this axis, and which of the two."""
    for spot in _movers(scripts, sprite, axis):
        for part in (part for part in spot.parts if part.opcode == "operator_mathop"):
            function, inner = part.fields.get("OPERATOR"), part.inputs.get("NUM")
            if function and function.value in ("sin", "cos") and inner and (slot := scripts.slot_of(spot, inner[0])):
                return slot, str(function.value)
    return None


def _steps_back(spot: Spot) -> bool:
    return spot.opcode == "motion_movesteps" and any(text.startswith("-") for text in spot.choices("NUM"))


def number_in(player: Player, slot: Slot) -> float:
    return to_number(player.machine.originals[slot.sprite].variables[slot.index])


def fly(player: Player, throw: Throw, until: Callable[[], object] = lambda: False) -> Playing[Flight]:
    """Ends once the ball has come back a little, leapt or gone."""
    ball = yield from _throw(player, throw)
    if ball is None:
        return Flight([0.0], False)
    speed = math.hypot(*player.tracker.steps[ball])
    with player.foreseen():
        place = ball.x, ball.y
    path, due = [dot(place, throw.way)], player.machine.seconds + FLIGHT_SECONDS
    while player.machine.seconds < due and player.play.stopped_by is None and not until():
        yield
        has_leapt = math.dist(place, place := (ball.x, ball.y)) > max(LEAP_STEPS, 4 * speed)
        if has_leapt or not ball.visible or ball not in player.machine.targets:
            break
        path.append(dot(place, throw.way))
        if path[-1] < max(path) - BACK_STEPS and path[-1] < path[-2] and path[-2] < max(path):
            return Flight(path, True)
    return Flight(path, False)
