"""Checks for mazes, races, chasers, clickers and platformers: that a touch, a click or a key has its effect.

The engine repeats a run exactly. So whatever differs from a rehearsal without the cause is that cause's effect.
"""

import math
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import cast

from scratch_judge_gui.engine.colours import Rgb
from scratch_judge_gui.engine.pixels import Pixels
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.messages import Message
from scratch_judge_gui.testing import actions, causes
from scratch_judge_gui.testing import scripts as blocks
from scratch_judge_gui.testing.causes import Failed, block_words, cause
from scratch_judge_gui.testing.facts import Cause
from scratch_judge_gui.testing.names import COLOUR
from scratch_judge_gui.testing.play import Play
from scratch_judge_gui.testing.playing import steering
from scratch_judge_gui.testing.playing.places import Thing
from scratch_judge_gui.testing.playing.player import Player, Playing
from scratch_judge_gui.testing.playing.study import Study
from scratch_judge_gui.testing.playing.throws import PATIENCE_SECONDS
from scratch_judge_gui.testing.playing.trials import SHOWING_SECONDS, first_that_works, in_play
from scratch_judge_gui.testing.record import logged
from scratch_judge_gui.testing.scripts import Spot
from scratch_judge_gui.testing.touches import Overheard, stage_of
from scratch_judge_gui.testing.tracking import Vector

_REACTION_FRAMES = 60
_CHASING_SECONDS = 6
_LANDING_SECONDS = _GLIDE_SECONDS = 3
_CHASING_STEPS = 40
_JUMP_STEPS = 10
_QUARRY_PLACES = ((150.0, 90.0), (-150.0, -90.0))
_SOUNDS = ("sound_play", "music_play", "text2speech_speak")
_EFFECTS = ("motion_", "looks_", "data_", "control_stop", "control_delete", "control_create", "event_broad", *_SOUNDS)
_PLACES = ("motion_xposition", "motion_yposition", "sensing_distanceto", "sensing_of")


class _Numb(Overheard):
    """Stands in for a machine's pixels, and feels nothing between one sprite and another, or a colour."""

    def __init__(self, stage: Pixels, sprite: int, other: Thing) -> None:
        self.stage, self._sprite, self._other = stage, sprite, other

    def touches_sprites(self, target: Target, others: Iterable[Target]) -> bool:
        pair = {self._sprite, self._other}
        return self.stage.touches_sprites(target, [o for o in others if {o.data.index, target.data.index} != pair])

    def touches_colour(self, target: Target, colour: Rgb, own_colour: Rgb | None) -> bool:
        if target.data.index != self._sprite:
            return self.stage.touches_colour(target, colour, own_colour)
        if isinstance(self._other, str):
            is_numb = "#{:02x}{:02x}{:02x}".format(*colour) == self._other
            return not is_numb and self.stage.touches_colour(target, colour, own_colour)
        # A sprite may be felt by its colour.
        shown = [each for each in target.machine.families[self._other] if each.visible]
        for each in shown:
            each.visible = False
        touches = self.stage.touches_colour(target, colour, own_colour)
        for each in shown:
            each.visible = True
        return touches


def ready_to_touch(player: Player, study: Study, sprite: int, other: Thing) -> Playing[None]:
    yield from in_play(player, study, sprite, other)
    yield from _until_reached(player, _asking(player.play, sprite, other))


def _until_reached(player: Player, spots: list[Spot]) -> Playing[bool]:
    """A sprite may have a long greeting of its own before its loop."""
    play, sites = player.play, {spot.site for spot in spots if spot.before}

    def is_reached() -> bool:
        return not sites or play.has_stopped or not sites.isdisjoint(play.observer.last_run)

    return player.wait(PATIENCE_SECONDS / 2, is_reached)


def to_touch(player: Player, sprite: int, other: Thing) -> Playing[str]:
    def feeling_nothing(player: Player) -> Playing[list[object]]:
        player.put_on(sprite, other)
        player.machine.pixels = cast(Pixels, _Numb(stage_of(player.machine), sprite, other))
        return _scenes(player)

    def by_touch(player: Player) -> Playing[bool]:
        numb = player.rehearse(feeling_nothing)
        player.put_on(sprite, other)
        return _departs_from(player, numb)

    def by_place(player: Player) -> Playing[bool]:
        """For a game that goes by x and y, or by the edge."""
        anyway = player.rehearse(partial(_sites_run, before=lambda player: player.keep_in_place(sprite)))
        ran = yield from _sites_run(player, lambda player: player.put_on(sprite, other))
        return any(spot.site in ran - anyway and spot.opcode.startswith(_EFFECTS) for spot in guarded)

    play, names = player.play, {"sprite": player.name(sprite), "other": player.name(other)}
    sprites = (sprite, other) if isinstance(other, int) else (sprite,)
    asking = _asking(play, sprite, other)
    guards = (spot for each in sprites for spot in play.game.scripts.of_sprite[each] if _goes_by_place(spot, other))
    if isinstance(other, int):  # Not such as the floor, which may lie just behind the other.
        guards = (spot for spot in guards if set(spot.named_sprites) & set(names.values()))
    guarded = [each for spot in guards for each in play.game.scripts.led_to(spot)]
    if (yield from (by_place if _is_edge(other) or (guarded and not asking) else by_touch)(player)):
        return Message("trial.reacts", "Something happened when {sprite} touched {other}.", **names)
    failure = Message("trial.no-reaction", "Nothing happened when {sprite} touched {other}.", **names)
    why = _why_no_effect(play, asking) or causes.not_sensed(play, sprite, names["sprite"], names["other"])
    raise Failed(failure, why, sprites)


def to_click(player: Player, sprite: int) -> Playing[str]:
    def pointing_only(player: Player) -> Playing[list[object]]:
        player.order("aim", name)
        return _scenes(player)

    play, name = player.play, player.name(sprite)
    yield from player.wait(SHOWING_SECONDS, lambda: player.tracker.lead(sprite).visible)
    unclicked = player.rehearse(pointing_only)
    player.order("click", name)
    player.note(logged(actions.Click.wording, sprite=name))
    if (yield from _departs_from(player, unclicked)):
        return Message("trial.clicked", "Something happened when {sprite} was clicked.", sprite=name)
    own = play.game.scripts.of_sprite[sprite]
    asking = [spot for spot in own if spot.opcode in blocks.CLICK_HATS or spot.has(("sensing_mousedown",))]
    lack = Message("cause.no-block", "No script of {sprite} waits for a click.", sprite=name)
    found = causes.hidden(play, (sprite,)) or _why_no_effect(play, asking) or cause(lack)
    raise Failed(
        Message("trial.no-click", "Nothing happened when {sprite} was clicked.", sprite=name), found, (sprite,)
    )


def chases(player: Player, study: Study, sprite: int, other: int) -> Playing[str]:
    """Its first steps count, since one that only roams gets everywhere in time."""

    def heads_for(player: Player, goal: Vector) -> Playing[bool]:
        chaser = player.tracker.lead(sprite)
        player.put(player.tracker.lead(other), goal)
        player.keep_in_place(other)
        player.put(chaser, (0.0, 0.0))
        yield
        # A glide goes on to where the other was before.
        yield from player.wait(_GLIDE_SECONDS * glides)
        yield from player.wait(_CHASING_SECONDS, lambda: math.hypot(chaser.x, chaser.y) > _CHASING_STEPS)
        player.let_go(other)
        return math.dist((chaser.x, chaser.y), goal) < math.hypot(*goal) - _CHASING_STEPS / 2

    yield from in_play(player, study, sprite, other)
    play, since = player.play, player.machine.frames
    names, own = {"sprite": player.name(sprite), "other": player.name(other)}, play.game.scripts.of_sprite[sprite]
    glides = any("glide" in spot.opcode for spot in own)
    failing = [goal for goal in _QUARRY_PLACES if not player.rehearse(partial(heads_for, goal=goal))]
    if (yield from heads_for(player, (failing or _QUARRY_PLACES)[0])):
        return Message("trial.chases", "{sprite} headed for {other}.", **names)
    doers = [spot for spot in own if names["other"] in spot.choices("TOWARDS", "TO", "OBJECT")]
    lack = Message("lack.chase", "No block points or moves {sprite} towards {other}.", **names)
    concern = causes.Concern((sprite,), doers, lack, since, must_show=True, gap=causes.main_loop(play, sprite))
    failure = Message("trial.no-chase", "{sprite} did not head for {other}.", **names)
    raise Failed(failure, causes.find_cause(play, concern), (sprite, other))


def jumps(player: Player, study: Study, sprite: int) -> Playing[str]:
    def hop(player: Player, key: str) -> Playing[bool]:
        target = player.tracker.lead(sprite)
        lowest, peak, rose = target.y, target.y, False
        for _ in chain(steering.use(player, (key, (0.0, 0.0))), player.wait(_LANDING_SECONDS)):
            yield
            if not rose:
                lowest, peak, rose = min(lowest, target.y), target.y, target.y > lowest + _JUMP_STEPS
            elif target.y < (peak := max(peak, target.y)) - _JUMP_STEPS:
                player.tap(0, None)
                return True
        return False

    def is_lost(player: Player) -> Playing[bool]:
        return player.wait(_LANDING_SECONDS, lambda: player.play.stopped_by is not None)

    def stays_down(player: Player) -> Playing[bool]:
        return not (yield from hop(player, ""))

    play, name, tracker = player.play, player.name(sprite), player.tracker
    while player.machine.frames < study.opening.ready:
        yield
    yield from player.wait(SHOWING_SECONDS, lambda: tracker.lead(sprite).visible)
    yield from _until_reached(
        player, [spot for spot in play.game.scripts.of_sprite[sprite] if spot.choices("KEY_OPTION")]
    )
    # Most can jump only once they have landed, but a bird that lands has lost.
    yield from player.wait(_LANDING_SECONDS / 10)
    if not player.rehearse(is_lost):
        yield from player.wait(_LANDING_SECONDS, lambda: tracker.lead(sprite) not in tracker.steps)
    since, hops = player.machine.frames, [partial(hop, key=key) for key in play.game.scripts.keys]
    rests = player.rehearse(stays_down)
    if rests and hops and (yield from first_that_works(player, hops)):
        return Message("trial.jumps", "{sprite} went up and came down again.", sprite=name)
    doers = [spot for spot in play.game.scripts.of_sprite[sprite] if spot.opcode in blocks.MOVES_IN_Y]
    lack = Message("lack.jump", "No block changes the y of {sprite}.", sprite=name)
    failure = Message("trial.no-jump", "No key made {sprite} go up and come down again.", sprite=name)
    raise Failed(failure, causes.find_cause(play, causes.Concern((sprite,), doers, lack, since, True)), (sprite,))


def _scene(play: Play) -> object:
    """All that can be seen and heard in this frame."""
    sites = play.game.scripts.at_site
    sounds = {site for site in play.observer.ran if site in sites and sites[site].opcode.startswith(_SOUNDS)}
    looks = [
        (each.x, each.y, each.direction, each.size, each.costume, each.effects, each.bubble and each.bubble.value)
        for each in play.machine.targets
        if each.visible
    ]
    return looks, sounds, [list(each.variables) for each in play.machine.originals], play.stopped_by


def _scenes(player: Player) -> Playing[list[object]]:
    scenes = []
    for _ in range(_REACTION_FRAMES):
        yield
        scenes.append(_scene(player.play))
    return scenes


def _departs_from(player: Player, scenes: list[object]) -> Playing[bool]:
    for scene in scenes:
        yield
        if _scene(player.play) != scene:
            return True
    return False


def _sites_run(player: Player, before: Callable[[Player], None]) -> Playing[set[int]]:
    """Soon after, so that the sprite has no time to get anywhere else."""
    before(player)
    ran: set[int] = set()
    for _ in range(_REACTION_FRAMES // 6):
        yield
        ran |= player.play.observer.ran
    return ran


def _asking(play: Play, sprite: int, other: Thing) -> list[Spot]:
    """The blocks that ask whether they touch."""
    own, originals = play.game.scripts.of_sprite, play.machine.originals
    if isinstance(other, str):
        is_edge = _is_edge(other)
        return [spot for spot in own[sprite] if ("_edge_" in spot.named_sprites if is_edge else other in spot.colours)]
    pairs = ((sprite, other), (other, sprite))
    return [spot for a, b in pairs for spot in own[a] if originals[b].name in spot.choices("TOUCHINGOBJECTMENU")]


def _is_edge(thing: Thing) -> bool:
    return isinstance(thing, str) and not COLOUR.fullmatch(thing)


def _goes_by_place(spot: Spot, other: Thing) -> bool:
    asks = spot.has(_PLACES) or (_is_edge(other) and "_edge_" in spot.named_sprites)
    return spot.opcode in blocks.CONDITIONALS and asks and not spot.reads_mouse


def _why_no_effect(play: Play, asking: list[Spot]) -> Cause | None:
    if not asking:
        return None
    if found := causes.standstill(play):
        return found
    spot, last_run = asking[0], play.observer.last_run
    if spot.before and spot.site not in last_run:
        return causes.why_not_run(play, spot)
    if spot.before and not spot.repeats and spot.opcode.startswith("control_if"):
        words = Message("cause.only-once", "The block {it} ran earlier, but not again.", it=block_words(play, spot))
    else:
        words = Message(
            "cause.no-effect", "Nothing that can be seen or heard follows from {block}.", block=block_words(play, spot)
        )
    return cause(words, spot)
