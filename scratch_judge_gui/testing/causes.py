"""Says why a test failed, from which blocks ran and which did not."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.messages import Message, Wording, joined
from scratch_judge_gui.project.block_messages import block_message
from scratch_judge_gui.testing import scripts as blocks
from scratch_judge_gui.testing.errors import Abort
from scratch_judge_gui.testing.facts import Cause
from scratch_judge_gui.testing.play import Play
from scratch_judge_gui.testing.scripts import Spot

TITLES = {
    "cause.no-role": Message("cause.no-role.title", "A sprite or variable is missing"),
    "cause.not-started": Message("cause.not-started.title", "The green flag starts no script"),
    "cause.stopped": Message("cause.stopped.title", "The game had already stopped"),
    "cause.asking": Message("cause.asking.title", "The project was waiting for an answer"),
    "cause.hidden": Message("cause.hidden.title", "The sprite was hidden"),
    "cause.no-block": Message("cause.no-block.title", "No block does it"),
    "cause.never-ran": Message("cause.never-ran.title", "The script never ran"),
    "cause.never-true": Message("cause.never-true.title", "A condition was never true"),
    "cause.stuck": Message("cause.stuck.title", "The script never got that far"),
    "cause.only-once": Message("cause.only-once.title", "It happens only at the start"),
    "cause.other-result": Message("cause.other-result.title", "The blocks ran, with another result"),
    "cause.no-controls": Message("cause.no-controls.title", "Neither keys nor mouse move it"),
    "cause.one-way": Message("cause.one-way.title", "It can be steered only one way"),
    "cause.not-sensed": Message("cause.not-sensed.title", "No script looks for the touch"),
    "cause.no-turn": Message("cause.no-turn.title", "The touch does not turn it round"),
    "cause.no-effect": Message("cause.no-effect.title", "It is noticed, but nothing comes of it"),
    "cause.no-penalty": Message("cause.no-penalty.title", "Nothing follows from a miss"),
}
_LONGEST_BLOCK = 100


class Concern(NamedTuple):
    """What a failed check was about. `doers` are the blocks that could have met it, since the frame `since`.

    `lack` is said if there is none, and `gap` shown as where one belongs.
    With `unwanted`, it failed because something did happen.
    """

    sprites: tuple[int, ...] = ()
    doers: Sequence[Spot] = ()
    lack: str = ""
    since: int = 0
    must_show: bool = False
    unwanted: bool = False
    gap: Spot | None = None


class Failed(Abort):
    """A check is not met. `sprites` are those that it was about, and `variable` the one, if any."""

    def __init__(
        self, message: str, cause: Cause | None = None, sprites: Sequence[int] = (), variable: Slot | None = None
    ) -> None:
        super().__init__(message)
        self.cause, self.sprites, self.variable = cause, sprites, variable


def cause(message: Message, spot: Spot | None = None) -> Cause:
    found = Cause(message.code, TITLES[message.code], message)
    return found._replace(sprite=spot.sprite, block=spot.block.id) if spot else found


def block_words(play: Play, spot: Spot) -> Message:
    owner = play.machine.originals[spot.sprite].name
    return Message(
        "cause.block", '"{block}" in {sprite}', block=block_message(spot.block, _LONGEST_BLOCK), sprite=owner
    )


def whereabouts(play: Play, sprites: Iterable[int]) -> Message:
    leads = (play.tracker.lead(sprite) for sprite in dict.fromkeys(sprites) if sprite)
    return joined(
        Message(
            "cause.where",
            "{sprite} was at x: {x}, y: {y}, in direction {direction}.",
            sprite=lead.name,
            x=round(lead.x),
            y=round(lead.y),
            direction=round(lead.direction),
        ).for_teacher()
        for lead in leads
        if abs(lead.x) + abs(lead.y) < float("inf")
    )


def find_cause(play: Play, concern: Concern) -> Cause | None:
    last_run = play.observer.last_run
    if not last_run:
        return standstill(play)
    if concern.lack and not concern.doers and not concern.unwanted:
        return cause(Message("cause.no-block", Wording("{lack}"), lack=concern.lack), concern.gap)
    ran = [spot for spot in concern.doers if last_run.get(spot.site, -1) > concern.since]
    latest = max(ran, key=lambda spot: last_run[spot.site], default=None)
    if not concern.unwanted:
        if not latest and (found := standstill(play)):
            return found
        if concern.must_show and (found := hidden(play, concern.sprites)):
            return found
        if not latest and (unreached := [spot for spot in concern.doers if spot.site not in last_run]):
            return why_not_run(play, unreached[0])
    if latest:
        if not concern.unwanted and (found := standstill(play)):
            return found
        words = Message("cause.other-result", "The last block to act on it was {it}.", it=block_words(play, latest))
        return cause(words, latest)
    if concern.doers and not concern.unwanted:
        spot = max(concern.doers, key=lambda spot: last_run[spot.site])
        words = Message("cause.only-once", "The block {it} ran earlier, but not again.", it=block_words(play, spot))
        return cause(words, spot)
    return None


def standstill(play: Play) -> Cause | None:
    """What keeps the whole game from running."""
    scripts = play.game.scripts
    if play.was_flagged and not play.observer.last_run:
        if not scripts.spots:
            return cause(Message("cause.not-started", "The green flag started no script, as the project has none."))
        first = block_words(play, scripts.spots[0])
        words = Message("cause.not-started", "The green flag started no script. One begins with {hat}.", hat=first)
        return cause(words, scripts.spots[0])
    if play.stopped_by is not None:
        spot = scripts.at_site[play.stopped_by]
        values = {"block": block_words(play, spot), "seconds": f"{play.stopped_at:.1f}"}
        words = Message("cause.stopped", "The game had been stopped after {seconds} s by {block}.", **values)
        if spot.parent and spot.parent.opcode in blocks.CONDITIONALS:
            under = block_message(spot.parent.block, _LONGEST_BLOCK)
            words = Message(
                "cause.stopped",
                'The game had been stopped after {seconds} s by {block}, under "{under}".',
                under=under,
                **values,
            )
        return cause(words, spot)
    if play.machine.questions.open:
        asking = _latest(play, (spot for spot in scripts.spots if spot.opcode == "sensing_askandwait"))
        return cause(Message("cause.asking", "The project was waiting for an answer to its question."), asking)
    return None


def hidden(play: Play, sprites: Iterable[int]) -> Cause | None:
    for sprite in sprites:
        if not (lead := play.tracker.lead(sprite)).visible:
            spot = _latest(play, (each for each in play.game.scripts.of_sprite[sprite] if each.opcode == "looks_hide"))
            if spot:
                return cause(Message("cause.hidden", "{sprite} was hidden by its own script.", sprite=lead.name), spot)
            return cause(Message("cause.hidden", "{sprite} was saved hidden, and never shown.", sprite=lead.name))
    return None


def why_not_run(play: Play, wanted: Spot) -> Cause:
    """Walks back from a block that never ran, through calls and messages, to the last one that did."""
    last_run, spot, seen = play.observer.last_run, wanted, set()
    block = block_words(play, wanted)
    while True:
        seen.add(spot)
        earlier = spot.before or next((each for each in play.game.scripts.starters(spot) if each not in seen), None)
        if earlier is None:
            values = {"block": block, "hat": block_message(spot.block, _LONGEST_BLOCK)}
            words = Message("cause.never-ran", 'The block {block} never ran, as nothing set off "{hat}".', **values)
            return cause(words, spot)
        if earlier.site in last_run:
            break
        spot = earlier
    values = {"block": block, "other": block_message(earlier.block, _LONGEST_BLOCK)}
    is_guard = earlier is spot.parent and earlier.opcode == "control_if"
    if is_guard or earlier.opcode == "control_wait_until":
        words = Message(
            "cause.never-true", 'The block {block} never ran, as the condition of "{other}" was never true.', **values
        )
        return cause(words, earlier)
    return cause(
        Message("cause.stuck", 'The block {block} never ran. Its script got as far as "{other}".', **values), earlier
    )


def _latest(play: Play, spots: Iterable[Spot]) -> Spot | None:
    last_run = play.observer.last_run
    return max((spot for spot in spots if spot.site in last_run), key=lambda spot: last_run[spot.site], default=None)


def motion_concern(play: Play, sprite: int, since: int, lasting: bool = False) -> Concern:
    """With `lasting`, it takes a block that can run again and again, or a glide."""
    name = play.machine.originals[sprite].name
    doers = [spot for spot in play.game.scripts.of_sprite[sprite] if spot.opcode in blocks.MOVES]
    lack = Message("lack.motion", "No block moves {sprite}.", sprite=name)
    if lasting and doers:
        lack = Message(
            "lack.lasting", "{sprite} is only put in place: no loop has a block that moves it on.", sprite=name
        )
        doers = [
            spot
            for spot in doers
            if "glide" in spot.opcode
            or ((spot.repeats or spot.head.opcode == blocks.MESSAGE_HAT) and not _only_places(spot))
        ]
        if doers and all(map(_needs_a_touch, doers)) and not any(spot.site in play.observer.last_run for spot in doers):
            doers = []
            lack = Message(
                "lack.free", "{sprite} moves only on a touch: no loop has a block that moves it on.", sprite=name
            )
    return Concern((sprite,), doers, lack, since, must_show=True, gap=main_loop(play, sprite))


def not_sensed(play: Play, sprite: int, name: str, other: str) -> Cause:
    words = Message("cause.not-sensed", "No script asks whether {sprite} touches {other}.", sprite=name, other=other)
    return cause(words, main_loop(play, sprite))


def main_loop(play: Play, sprite: int) -> Spot | None:
    """Where a missing block most likely belongs: in an empty loop, else in the first, else in the first script."""
    scripts = play.game.scripts
    loops = [spot for spot in scripts.of_sprite[sprite] if spot.opcode in blocks.LOOPS]
    return next(iter([loop for loop in loops if not scripts.inside(loop)] + loops + scripts.of_sprite[sprite]), None)


def _needs_a_touch(spot: Spot) -> bool:
    return any(outer.opcode == "control_if" and outer.has(blocks.TOUCHES) for outer in spot.around())


def _only_places(spot: Spot) -> bool:
    is_fixed = all(part.shadow for part in spot.parts[1:])
    return is_fixed and spot.opcode in ("motion_gotoxy", "motion_setx", "motion_sety")


def variable_concern(play: Play, slot: Slot, since: int, sign: int = 0) -> Concern:
    """`sign` is 1 if it had to go up, and -1 if down."""
    scripts = play.game.scripts
    name = scripts.project.sprites[slot.sprite].variables[slot.index].name
    doers, lack = scripts.writers.get(slot, []), Message("lack.variable", 'No block changes "{name}".', name=name)
    if sign and doers:
        doers = [spot for spot in doers if spot.opcode == blocks.SET and len(spot.parts) > 2] + [
            spot for spot in doers if spot.opcode == blocks.CHANGE and not spot.amount * sign <= 0
        ]
        lack = Message("lack.rise", 'No block raises "{name}": its blocks only set it or lower it.', name=name)
        if sign < 0:
            lack = Message("lack.fall", 'No block lowers "{name}": its blocks only set it or raise it.', name=name)
    return Concern(
        (), doers, lack, since, gap=next(iter(scripts.counters(slot) or scripts.writers.get(slot, [])), None)
    )
