"""Checks that play: each makes a situation in the game, and looks at what comes of it.

Games differ in what a situation must be like, so several are rehearsed. The marked run then shows the one that
worked, or else the first. A second rehearsal, without the cause, tells an effect from what would have happened anyway.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.messages import Message
from scratch_judge_gui.testing import causes
from scratch_judge_gui.testing import scripts as blocks
from scratch_judge_gui.testing.causes import Failed, block_words, cause
from scratch_judge_gui.testing.facts import Cause
from scratch_judge_gui.testing.names import SIDES
from scratch_judge_gui.testing.play import Play
from scratch_judge_gui.testing.playing import places, steering
from scratch_judge_gui.testing.playing.places import Thing, along, dot
from scratch_judge_gui.testing.playing.player import Player, Playing
from scratch_judge_gui.testing.playing.role_words import meanings
from scratch_judge_gui.testing.playing.study import Study
from scratch_judge_gui.testing.playing.throws import (
    BACK_STEPS,
    FLIGHT_SECONDS,
    PATIENCE_SECONDS,
    RUN_UP_STEPS,
    Flight,
    Throw,
    fly,
    number_in,
    square_to,
    throw_at,
    throw_to_hit,
    throw_to_miss,
)
from scratch_judge_gui.testing.scripts import ScriptMap, Spot
from scratch_judge_gui.testing.tracking import Vector

LONGEST_TRIAL_SECONDS = 75
SHOWING_SECONDS = 6
_TOUCH_SECONDS = 0.3
_ENDING_SECONDS = 6
_AFTERMATH_SECONDS = 3
# Whether a ball sticks to a paddle hangs on how deep its last step takes it.
_PHASES = (0.0, 0.35, 0.7)
_MOST_TOUCHED = 6
_FAR_APART = ((-137.0, 83.0), (119.0, -61.0))

_Plan: TypeAlias = Callable[[Player], Playing[bool]]


def can_be_steered(player: Player, study: Study, sprite: int) -> Playing[str]:
    while player.machine.frames < study.opening.ready:
        yield
    play, name = player.play, player.name(sprite)
    controls = steering.find_controls(player, sprite)
    pushes = controls.pushes.get(sprite, [])
    working = [push.control for push in pushes if any(push.way) or sprite in controls.steered]
    yield from player.wait(controls.delay)
    for touch in controls.tried:
        if touch[0] in working or sprite not in controls.steered:
            yield from steering.use(player, touch)
    by = steering.control_words(working)
    if sprite in controls.steered:
        return Message("trial.steered", "{sprite} is steered by {controls}.", sprite=name, controls=by)
    own = play.game.scripts.of_sprite[sprite]
    listening = [spot for spot in own if spot.reads_mouse or spot.choices("KEY_OPTION")]
    started_by = {word.upper() for cue in study.opening.cues for word in cue.words}
    listening = [spot for spot in listening if started_by.isdisjoint(map(str.upper, spot.choices("KEY_OPTION")))]
    if working:
        words = Message("cause.one-way", "Only {controls} moves it, and nothing brings it back.", controls=by)
        unheard = [spot for spot in listening if spot.site not in play.observer.last_run]
        found = cause(words, next(iter(unheard + listening), None))
    elif not listening:
        words = Message("cause.no-controls", "No script of {sprite} steers it by a key or the mouse.", sprite=name)
        found = cause(words, causes.main_loop(play, sprite))
    else:
        concern = causes.motion_concern(play, sprite, 0)
        steers = [spot for spot in concern.doers if {spot, spot.head, *spot.around()} & set(listening)]
        words = Message("cause.no-controls", "No block moves it after {block}.", block=block_words(play, listening[0]))
        found = (steers and causes.find_cause(play, concern._replace(doers=steers))) or cause(words, listening[0])
    raise Failed(Message("trial.not-steered", "{sprite} could not be steered.", sprite=name), found, (sprite,))


def bounces(player: Player, ball: int, other: Thing) -> Playing[str]:
    names = {"ball": player.name(ball), "other": player.name(other)}
    failure = Message("trial.no-bounce", "{ball} did not bounce off {other}.", **names)
    sprites = (ball, other) if isinstance(other, int) else (ball,)
    yield from _under_way(player, sprites, failure)
    plans = [partial(_bounces, ball=ball, other=other, phase=phase) for phase in _PHASES]
    since = player.machine.frames
    if (yield from first_that_works(player, plans)):
        return Message("trial.bounce", "{ball} bounced off {other}.", **names)
    raise Failed(failure, _why_no_bounce(player, ball, other, since), sprites)


def scores_in_play(player: Player, score: Slot, ball: int, paddle: int) -> Playing[str]:
    name = player.machine.originals[score.sprite].data.sprite.variables[score.index].name
    failure = Message("trial.no-score", '"{score}" went up neither for a hit, nor for a miss or a goal.', score=name)
    concern = causes.variable_concern(player.play, score, player.machine.frames, sign=1)
    if concern.doers:
        yield from _under_way(player, (ball, paddle), failure)
        plans = [partial(_raises, score=score, situation=each) for each in _situations(player, ball, paddle)]
        if (yield from first_that_works(player, plans)):
            return Message("trial.score", '"{score}" went up.', score=name)
    raise Failed(failure, causes.find_cause(player.play, concern), (ball, paddle), score)


def miss_counts(player: Player, ball: int, paddle: int) -> Playing[str]:
    names = {"ball": player.name(ball), "other": player.name(paddle)}
    failure = Message("trial.no-penalty", "{ball} got past {other}, and the game went on as before.", **names)
    yield from _under_way(player, (ball, paddle), Message("trial.no-miss", "{ball} never got past {other}.", **names))
    signs = _signs(player.play, ball, paddle)
    anyway = player.rehearse(partial(_signs_without_a_miss, ball=ball, paddle=paddle, signs=signs))
    plans = [
        partial(_miss_shows, ball=ball, paddle=paddle, phase=phase, signs=signs, anyway=anyway) for phase in _PHASES[:2]
    ]
    if (yield from first_that_works(player, plans)):
        return Message("trial.penalty", "It counted when {ball} got past {other}.", **names)
    raise Failed(failure, _why_no_penalty(player.play, ball, signs), (ball, paddle))


def ends_the_game(player: Player, study: Study, sprite: int, other: Thing) -> Playing[str]:
    def end_after(player: Player, touches: bool) -> Playing[float]:
        if touches:
            lead = player.tracker.lead(sprite)
            clear = lead.x, lead.y
            player.put_on(sprite, other)
            yield from player.wait(_TOUCH_SECONDS)
            player.put(player.tracker.lead(sprite), clear)  # So that nothing else that it meets ends the game.
        player.keep_in_place(sprite)
        has_ended = yield from player.wait(
            _ENDING_SECONDS + _TOUCH_SECONDS * (not touches), lambda: player.play.has_stopped
        )
        return player.machine.frames if has_ended else math.inf

    yield from in_play(player, study, sprite, other)
    play, since, names = (
        player.play,
        player.machine.frames,
        {"sprite": player.name(sprite), "other": player.name(other)},
    )
    anyway = player.rehearse(partial(end_after, touches=False))
    if (yield from end_after(player, touches=True)) < anyway:
        return Message("trial.ends", "The game ended when {sprite} touched {other}.", **names)
    sprites = (sprite, other) if isinstance(other, int) else (sprite,)
    stops = [spot for spot in play.game.scripts.spots if spot.stops_all]
    stops.sort(key=lambda spot: spot.sprite not in sprites)
    concern = causes.Concern(sprites, stops, Message("lack.stop", 'The project has no "stop all" block.'), since)
    failure = Message("trial.no-end", "The game did not end because {sprite} touched {other}.", **names)
    raise Failed(failure, causes.find_cause(play, concern), sprites)


def in_play(player: Player, study: Study, sprite: int, other: Thing) -> Playing[None]:
    """Waits until both show, and one that moves by itself does, since only then does it look for touches.

    One that glides towards the other is let come level with it.
    """
    tracker = player.tracker
    shown = [sprite, other] if isinstance(other, int) else [sprite]
    moves = player.play.was_flagged and sprite in study.opening.movers

    def is_ready() -> bool:
        is_moving = not moves or tracker.lead(sprite) in tracker.steps
        are_shown = all(tracker.lead(each).visible for each in shown)
        return player.play.has_stopped or (is_moving and are_shown and not is_gliding_in())

    def is_gliding_in() -> bool:
        if isinstance(other, str) or not player.is_gliding(sprite):
            return False
        return 0 < places.frames_until_level(player.play, tracker.lead(sprite), tracker.lead(other)) < math.inf

    yield from player.wait(SHOWING_SECONDS, is_ready)


def starts_in_place(player: Player, study: Study, sprite: int) -> Playing[str]:
    def places_after(player: Player, left_at: Vector) -> Playing[list[Vector]]:
        original, path = player.machine.originals[sprite], []
        player.put(original, left_at)
        yield from study.start(player, as_saved=True)
        for _ in range(max(0, study.opening.ready - study.opening.cues[-1].frame) + 30):
            path.append((original.x, original.y))
            yield
        return path

    name, since = player.name(sprite), player.machine.frames
    other_path = player.rehearse(partial(places_after, left_at=_FAR_APART[1]))
    path = yield from places_after(player, _FAR_APART[0])
    if any(math.dist(a, b) < 1 for a, b in zip(path, other_path, strict=True)):
        return Message("trial.in-place", "{sprite} goes to its place.", sprite=name)
    placing = ("motion_goto", "motion_gotoxy", "motion_setx", "motion_sety", "motion_glidesecstoxy")
    doers = [spot for spot in player.play.game.scripts.of_sprite[sprite] if spot.opcode in placing]
    lack = Message("lack.place", "No block sets the x and y of {sprite}.", sprite=name)
    failure = Message("trial.not-in-place", "Where {sprite} starts depends on where it was left.", sprite=name)
    raise Failed(failure, causes.find_cause(player.play, causes.Concern((sprite,), doers, lack, since)), (sprite,))


def first_that_works(player: Player, plans: list[_Plan] | list[partial[Playing[bool]]]) -> Playing[bool]:
    return (yield from next((plan for plan in plans if player.rehearse(plan)), plans[0])(player))


def _under_way(player: Player, sprites: tuple[int, ...], failure: str) -> Playing[None]:
    """Waits until the first of the sprites moves, and the others show."""
    tracker, since, moves = player.tracker, player.machine.frames, player.tracker.moves[sprites[0]]

    def is_ready() -> bool:
        is_moving = tracker.lead(sprites[0]) in tracker.steps and tracker.moves[sprites[0]] > moves + 2
        return is_moving and all(tracker.lead(sprite).visible for sprite in sprites)

    if not (yield from player.wait(PATIENCE_SECONDS, is_ready)):
        concern = causes.motion_concern(player.play, sprites[0], since, lasting=True)._replace(sprites=sprites)
        raise Failed(failure, causes.find_cause(player.play, concern), sprites)


def _bounces(player: Player, ball: int, other: Thing, phase: float) -> Playing[bool]:
    hit = throw_to_hit(player, ball, other, phase)
    if isinstance(other, str):
        return (yield from fly(player, hit)).came_back
    # An edge just behind the paddle sends the ball back too, only later.
    withouts = [player.rehearse(partial(_fly_through, throw=hit, other=other))]
    own = player.play.game.scripts.of_sprite[ball]
    if not any(player.name(other) in spot.choices("TOUCHINGOBJECTMENU") for spot in own):
        # It may go by the paddle's x and y, which hiding does not change.
        aside = player.rehearse(partial(fly, throw=throw_to_miss(player, ball, other, phase)))
        withouts += [aside] * (max(aside.path) > max(withouts[0].path) + RUN_UP_STEPS)
    flight = yield from fly(player, hit)
    return flight.came_back and any(flight.turns_before(without) for without in withouts)


def _fly_through(player: Player, throw: Throw, other: int) -> Playing[Flight]:
    """The flight with the other sprite hidden. That is done by no action, so it is for rehearsals only."""

    def hide() -> bool:
        for target in player.machine.families[other]:
            target.visible = False
        return False

    return fly(player, throw, until=hide)


def _why_no_bounce(player: Player, ball: int, other: Thing, since: int) -> Cause | None:
    play, scripts = player.play, player.play.game.scripts
    names = {"ball": player.name(ball), "other": player.name(other)}
    own = scripts.of_sprite[ball]
    if isinstance(other, str):
        doers = [spot for spot in own if spot.opcode == blocks.EDGE_BOUNCE or "_edge_" in spot.named_sprites]
        lack = Message("lack.edge", "No block turns {ball} round at the edge.", ball=names["ball"])
        return causes.find_cause(play, causes.Concern((ball,), doers, lack, since))
    asking = [spot for spot in own if names["other"] in spot.choices("TOUCHINGOBJECTMENU")]
    asking += [spot for spot in scripts.of_sprite[other] if names["ball"] in spot.choices("TOUCHINGOBJECTMENU")]
    if not asking:
        return causes.not_sensed(play, ball, names["ball"], names["other"])
    if not any(spot.site in play.observer.last_run for spot in asking):
        return causes.standstill(play) or causes.why_not_run(play, asking[0])
    turning = [each for spot in asking for each in scripts.inside(spot) if each.opcode in blocks.TURNS]
    if turning:
        names["block"] = block_words(play, turning[0])
        return cause(
            Message("cause.no-turn", "{ball} did not come away from {other} after {block}.", **names), turning[0]
        )
    names["block"] = block_words(play, asking[0])
    return cause(
        Message("cause.no-turn", "{block} notices the touch, but nothing there turns {ball} round.", **names), asking[0]
    )


def _situations(player: Player, ball: int, paddle: int) -> Iterator[Callable[[Player], Playing[object]]]:
    """All that a game may give a point for."""
    throws = [
        throw_to_hit(player, ball, paddle),
        throw_to_miss(player, ball, paddle),
        throw_to_hit(player, ball, paddle, _PHASES[1]),
    ]
    way = throws[0].way
    for side in sorted(SIDES.values(), key=lambda side: dot(side, way)):
        goal = throw_at(player, ball, places.edge_box(side), side)
        # From close by and at two places, so that the other side's paddle cannot save them all.
        throws += (goal._replace(aside=aside, depth=goal.depth + close) for aside, close in ((-90, 0), (90, 25)))
    yield from (partial(fly, throw=throw) for throw in throws)
    others = [sprite for sprite in range(1, len(player.machine.originals)) if sprite not in (ball, paddle)]
    for sprite in [each for each in others if player.tracker.lead(each).visible][:_MOST_TOUCHED]:
        yield partial(_touch, ball=ball, other=sprite)
    yield partial(_play_on, ball=ball, paddle=paddle)


def _touch(player: Player, ball: int, other: int) -> Playing[None]:
    player.put_on(ball, other)
    yield


def _play_on(player: Player, ball: int, paddle: int) -> Playing[None]:
    player.keep_in_place(ball)
    yield from player.wait(_AFTERMATH_SECONDS)


def _raises(player: Player, score: Slot, situation: Callable[[Player], Playing[object]]) -> Playing[bool]:
    def everything() -> Playing[None]:
        yield from situation(player)
        yield from player.wait(_AFTERMATH_SECONDS / 2, lambda: player.play.stopped_by is not None)

    counters = {spot.site for spot in causes.variable_concern(player.play, score, 0, sign=1).doers}
    before = number_in(player, score)
    for _ in everything():
        yield
        if (now := number_in(player, score)) > before and not counters.isdisjoint(player.play.observer.ran):
            return True
        before = now
    return False


def _signs(play: Play, ball: int, paddle: int) -> dict[int, Spot]:
    """The blocks by which a game shows that something counts. To serve again is not enough, nor is its "Ready?"."""
    scripts = play.game.scripts

    def is_tally(slot: Slot | None) -> bool:
        if slot is None or not scripts.counters(slot):
            return False
        meant = meanings(scripts.project.sprites[slot.sprite].variables[slot.index].name)
        return bool(meant & {"score", "lives"}) or not (scripts.drives_motion(slot) or "speed" in meant)

    def is_sign(spot: Spot) -> bool:
        if spot.opcode in (blocks.CHANGE, blocks.SET):
            slot = scripts.slot_of(spot)
            return slot is not None and is_tally(slot) and (spot in scripts.counters(slot) or _is_score(scripts, slot))
        shows = spot.opcode in (*blocks.COSTUMES, "looks_show", "looks_hide") and spot.sprite != ball
        is_news = spot.site not in play.observer.last_run
        return (
            spot.stops_all or spot.opcode in blocks.BACKDROPS or (is_news and (shows or spot.opcode in blocks.SPEECH))
        )

    def needs_a_hit(spot: Spot) -> bool:
        """A ball that has got past may still meet the paddle from behind."""
        partner = {ball: paddle, paddle: ball}.get(spot.sprite)
        tests = (outer for outer in spot.around() if outer.opcode == "control_if")
        named = (
            outer.choices("TOUCHINGOBJECTMENU") for outer in tests if not outer.has(("operator_not", "operator_or"))
        )
        return partner is not None and any(play.machine.originals[partner].name in names for names in named)

    return {site: spot for site, spot in scripts.at_site.items() if is_sign(spot) and not needs_a_hit(spot)}


def _is_score(scripts: ScriptMap, slot: Slot) -> bool:
    return "score" in meanings(scripts.project.sprites[slot.sprite].variables[slot.index].name)


def _hold_clear(player: Player, ball: int, miss: Throw) -> None:
    """Keeps the ball in the open, where it sets nothing else off."""
    if miss.paddle and player.is_gliding(ball):
        return player.keep_in_line(miss.paddle, ball, square_to(miss.way), meets=True)
    target = player.tracker.lead(ball)
    place = along(along((0, 0), miss.way, miss.depth - 2 * BACK_STEPS), square_to(miss.way), miss.aside)
    player.put(target, places.centred_at(target, place))
    player.keep_in_place(ball)


def _signs_without_a_miss(player: Player, ball: int, paddle: int, signs: dict[int, Spot]) -> Playing[dict[int, int]]:
    """The first frame of each sign that comes anyway, such as a timer's."""

    def is_over() -> bool:
        """A gliding ball may go through its paddle, and that is a miss."""
        depth = dot(places.centre(places.box_of(player.tracker.lead(ball))), miss.way)
        return player.play.stopped_by is not None or (glides and depth > miss.depth + BACK_STEPS)

    glides = player.is_gliding(ball)
    _hold_clear(player, ball, miss := throw_to_miss(player, ball, paddle))
    first: dict[int, int] = {}
    for _ in player.wait(FLIGHT_SECONDS + _AFTERMATH_SECONDS, is_over):
        yield
        first = dict.fromkeys(player.play.observer.ran & signs.keys(), player.machine.frames) | first
    return first


def _miss_shows(
    player: Player, ball: int, paddle: int, phase: float, signs: dict[int, Spot], anyway: dict[int, int]
) -> Playing[bool]:
    play, miss = player.play, throw_to_miss(player, ball, paddle, phase)

    def shown() -> bool:
        ran = play.observer.ran & signs.keys()
        if sign := next((s for s in sorted(ran) if anyway.get(s, math.inf) > player.machine.frames + 2), None):
            player.note(Message("trial.sign", "The block {block} runs.", block=block_words(play, signs[sign])))
        return sign is not None

    def everything() -> Playing[None]:
        flight = yield from fly(player, miss)
        if player.tracker.lead(ball).visible and (flight.came_back or len(flight.path) < 30 * FLIGHT_SECONDS):
            _hold_clear(player, ball, miss)
        yield from player.wait(_AFTERMATH_SECONDS, lambda: play.stopped_by is not None)

    for _ in everything():
        yield
        if shown():
            return True
    # A game also ends when the ball's own script does, or the ball stays away for longer than a countdown.
    moving = [spot.site for spot in play.game.scripts.of_sprite[ball] if spot.opcode in blocks.MOVES]

    def plays_on() -> bool:
        last_move = max((play.observer.last_run.get(site, 0) for site in moving), default=0)
        return player.machine.frames - last_move <= 25 * _AFTERMATH_SECONDS and player.tracker.lead(ball).visible

    return play.stopped_by is None and not (yield from player.wait(_AFTERMATH_SECONDS, plays_on))


def _why_no_penalty(play: Play, ball: int, signs: dict[int, Spot]) -> Cause | None:
    if found := causes.standstill(play):
        return found
    scripts = play.game.scripts
    unrun = [spot for site, spot in signs.items() if site not in play.observer.last_run]
    penalties = [spot for spot in unrun if spot.opcode == blocks.CHANGE and spot.amount < 0]
    for spot in (*penalties, *(spot for spot in unrun if spot.stops_all)):
        if (found := causes.why_not_run(play, spot)).code == "cause.never-ran":
            return found
    name = play.machine.originals[ball].name
    empty = (spot for spot in scripts.spots if spot.opcode == "control_if" and spot.has(blocks.TOUCHES))
    if spot_of_nothing := next((spot for spot in empty if not scripts.inside(spot)), None):
        words = Message(
            "cause.no-penalty", "There is nothing inside {block}.", block=block_words(play, spot_of_nothing)
        )
        return cause(words, spot_of_nothing)
    words = Message(
        "cause.no-penalty",
        "No script stops the game or changes a score or lives when {ball} reaches that edge.",
        ball=name,
    )
    return cause(words, causes.main_loop(play, ball))
