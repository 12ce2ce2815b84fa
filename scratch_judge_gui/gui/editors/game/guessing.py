"""Guesses from the solution's blocks what may fill the blanks of each ready-made test."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, product
from typing import NamedTuple

from scratch_judge_gui.gui.editors.common.fields import COLOUR_FIELD
from scratch_judge_gui.project.model import Project, Script, Sprite
from scratch_judge_gui.testing.names import EDGE, SIDES
from scratch_judge_gui.testing.nocode import ready_made
from scratch_judge_gui.testing.nocode.model import Scenario
from scratch_judge_gui.testing.nocode.ready_made import READY_MADE, ReadyMade

Filling = tuple[str, ...]

_MOST_GUESSES = 6
_CONTROLS = {"event_whenkeypressed", "sensing_keypressed", "sensing_mousex", "sensing_mousey"}
_LASTING = {"motion_movesteps", "motion_changexby", "motion_changeyby", "motion_glideto", "motion_glidesecstoxy"}
_CLICKS = {"event_whenthisspriteclicked", "sensing_mousedown"}
_TURNS = {"motion_turnright", "motion_turnleft"}
_JUMPS = {"motion_changeyby", "motion_glidesecstoxy"}
_MOVES = ("motion_move", "motion_change", "motion_glide", "motion_setx", "motion_sety", "motion_goto")
# What these tell of a touch or a click is more than that something happens.
_MORE_TELLING: dict[object, tuple[object, ...]] = {
    ready_made.reacts_to_touch: (
        ready_made.bounces_off,
        ready_made.score_goes_up_when_they_touch,
        ready_made.game_ends_when,
        ready_made.disappears_when_caught,
    ),
    ready_made.reacts_to_click: (ready_made.score_goes_up_on_click,),
}


class Guess(NamedTuple):
    kind: ReadyMade
    filling: Filling

    @property
    def test(self) -> Scenario:
        return self.kind.make(*self.filling)


class _Habits(NamedTuple):
    """What a sprite's scripts do."""

    name: str
    moves: bool
    is_steered: bool
    bounces: bool
    touches: list[str]
    heads_for: list[str]
    opcodes: set[str]


def guess_tests(solution: Project) -> list[Guess]:
    """Of each kind, the likeliest first. Only a try on the solution shows which are right."""
    sprites = [_habits(sprite) for sprite in solution.sprites[1:]]
    names = [each.name for each in sprites]
    players = [each.name for each in sprites if each.is_steered]
    # One that a key only serves is taken for steered, so the others follow.
    movers = [each.name for each in sorted(sprites, key=lambda each: each.is_steered) if each.moves]
    drifting = [each.name for each in sprites if not (each.is_steered or each.opcodes.isdisjoint(_LASTING))]
    flying = drifting or movers[: len(movers) * (len(players) > 1)]
    touches = [(each.name, other) for each in sprites for other in each.touches]
    touches = [pair if pair[0] in movers or pair[1] not in names else pair[::-1] for pair in touches]
    touches = _distinct(touches)
    pairs = list(product(flying, players))
    catches = [pair for pair in pairs if pair in touches or pair[::-1] in touches] or pairs[:2]
    hazards = sorted(touches, key=lambda pair: pair in catches) + list(product(flying[:1], SIDES))
    hazards *= any("control_stop" in each.opcodes or "event_broadcast" in each.opcodes for each in sprites)
    rising, falling, stopwatches = _counters(solution)
    clicked = [each.name for each in sprites if not each.opcodes.isdisjoint(_CLICKS)]
    turning = [each.name for each in sprites if not (each.moves or each.opcodes.isdisjoint(_TURNS))]
    chases = [(each.name, other) for each in sprites for other in each.heads_for if other in names]
    rising_players = [each.name for each in sprites if each.is_steered and not each.opcodes.isdisjoint(_JUMPS)]
    guesses: dict[object, Iterable[Filling]] = {
        ready_made.moves_by_itself: product(flying),
        ready_made.can_be_steered: product(players),
        ready_made.bounces_off: catches + [(each.name, EDGE) for each in sprites if each.bounces],
        ready_made.score_goes_up_in_play: ((score, *pair) for pair in catches for score in rising),
        ready_made.a_miss_counts: catches,
        ready_made.score_goes_up_when_they_touch: (
            (score, *pair) for pair in _distinct(touches + catches) for score in rising
        ),
        ready_made.game_ends_when: hazards,
        ready_made.reacts_to_touch: touches,
        ready_made.score_goes_up_on_click: product(rising, clicked),
        ready_made.reacts_to_click: product(clicked),
        ready_made.chases: chases,
        ready_made.can_jump: product(rising_players),
        ready_made.turns_by_itself: product(turning),
        ready_made.counts_up: product(stopwatches),
        ready_made.counts_down: product(falling),
        ready_made.disappears_when_caught: catches
        + [pair[::-1] for pair in touches if pair[0] in players and pair[1] in names],
        ready_made.starts_in_place: product(players + movers),
    }
    return [
        Guess(kind, each) for kind in READY_MADE for each in islice(dict.fromkeys(guesses[kind.make]), _MOST_GUESSES)
    ]


def suggestions(passed: Sequence[Guess]) -> list[tuple[Scenario, bool]]:
    """Of the guesses that the solution passes, those worth listing, and whether to tick each at first."""

    def is_told_better(guess: Guess) -> bool:
        better = (each for each in passed if each.kind.make in _MORE_TELLING.get(guess.kind.make, ()))
        return any(set(guess.filling) <= set(each.filling) for each in better)

    passed = list({guess.test.name: guess for guess in reversed(passed)}.values())[::-1]
    firsts = {guess.kind: guess for guess in reversed(passed)}
    kept = (guess for guess in passed if not is_told_better(guess))
    return [(each.test, each is firsts[each.kind] or each.kind.make is ready_made.reacts_to_touch) for each in kept]


def _distinct(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """It is the same touch whichever of the two asks about it."""
    return [pair for place, pair in enumerate(pairs) if {pair, pair[::-1]}.isdisjoint(pairs[:place])]


def _habits(sprite: Sprite) -> _Habits:
    blocks = [block for script in sprite.scripts for block in script.walk()]
    opcodes = {block.opcode for block in blocks}
    chosen = [(name, str(field.value)) for block in blocks for name, field in block.fields.items()]
    moves = any(opcode.startswith(_MOVES) for opcode in opcodes)
    follows_mouse = any(value == "_mouse_" for _, value in chosen)
    touched = [value for name, value in chosen if name == "TOUCHINGOBJECTMENU" and value != "_mouse_"]
    if "sensing_touchingcolor" in opcodes:
        touched += [value.lower() for name, value in chosen if name == COLOUR_FIELD]
    is_steered = moves and (follows_mouse or not opcodes.isdisjoint(_CONTROLS))
    touches = [EDGE if name == "_edge_" else name for name in touched]
    heads_for = [value for name, value in chosen if name in ("TOWARDS", "TO")]
    return _Habits(sprite.name, moves, is_steered, "motion_ifonedgebounce" in opcodes, touches, heads_for, opcodes)


def _counters(project: Project) -> tuple[list[str], list[str], list[str]]:
    """The variables that may be a score, may count down, and may count up. One that follows a wait is a clock."""
    found: dict[tuple[bool, bool], list[str]] = defaultdict(list)
    for script in (script for sprite in project.sprites for script in sprite.scripts):
        opcodes = {block.opcode for block in script.walk()}
        is_set_off = any(opcode.startswith("sensing_") for opcode in opcodes) or not opcodes.isdisjoint(_CLICKS)
        for block in script.walk():
            if block.opcode.startswith(("data_changev", "data_setv")) and (variable := block.fields.get("VARIABLE")):
                parts = list(Script(block.inputs.get("VALUE", [])).walk())
                if block.opcode == "data_changevariableby":
                    falls = any(str(each.value).startswith("-") for part in parts for each in part.fields.values())
                    found[falls, "control_wait" in opcodes and not is_set_off].append(str(variable.value))
                elif any(part.opcode == "sensing_timer" for part in parts):
                    found[any(part.opcode == "operator_subtract" for part in parts), True].append(str(variable.value))
    shown = {monitor.id for monitor in project.monitors if monitor.visible}
    if names := {each.name for sprite in project.sprites for each in sprite.variables if each.id in shown}:
        # The others are the scripts' own business.
        found = defaultdict(list, {kind: [name for name in each if name in names] for kind, each in found.items()})
    return found[False, False], found[True, True] + found[True, False], found[False, True]
