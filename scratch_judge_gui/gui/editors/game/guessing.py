"""Guesses from the solution's blocks what may fill the blanks of each ready-made test."""

from collections.abc import Iterable
from itertools import islice, product
from typing import NamedTuple

from scratch_judge_gui.gui.editors.common.fields import COLOUR_FIELD
from scratch_judge_gui.project.model import Project, Sprite
from scratch_judge_gui.testing.names import EDGE, SIDES
from scratch_judge_gui.testing.nocode import ready_made
from scratch_judge_gui.testing.nocode.ready_made import ReadyMade

Filling = tuple[str, ...]

_MOST_GUESSES = 4
_CONTROLS = {"event_whenkeypressed", "sensing_keypressed", "sensing_mousex", "sensing_mousey"}
_MOVES = ("motion_move", "motion_change", "motion_glide", "motion_set", "motion_goto")


class _Habits(NamedTuple):
    """What a sprite's scripts do."""

    name: str
    moves: bool
    is_steered: bool
    bounces: bool
    touches: list[str]


def guess_fillings(solution: Project, kind: ReadyMade) -> list[Filling]:
    """The likeliest first. Only a try on the solution shows which are right."""
    sprites = [_habits(sprite) for sprite in solution.sprites[1:]]
    names = [each.name for each in sprites]
    players = [each.name for each in sprites if each.is_steered]
    # One that a key only serves is taken for steered, so the others follow.
    movers = [each.name for each in sorted(sprites, key=lambda each: each.is_steered) if each.moves]
    flying = [name for name in movers if name not in players] or movers[: len(movers) * (len(players) > 1)]
    touches = [(each.name, other) for each in sprites for other in each.touches]
    touches = [pair if pair[0] in movers or pair[1] not in names else pair[::-1] for pair in touches]
    catches = list(product(flying, players))
    hazards = sorted(touches, key=lambda pair: pair in catches) + list(product(flying, SIDES))
    rising, falling = _counters(solution)
    guesses: dict[object, Iterable[Filling]] = {
        ready_made.moves_by_itself: product(flying),
        ready_made.can_be_steered: product(players),
        ready_made.bounces_off: catches + [(each.name, EDGE) for each in sprites if each.bounces],
        ready_made.score_goes_up_in_play: ((score, *pair) for pair in catches for score in rising),
        ready_made.a_miss_counts: catches,
        ready_made.score_goes_up_when_they_touch: ((score, *pair) for pair in catches + touches for score in rising),
        ready_made.game_ends_when: hazards,
        ready_made.counts_down: product(falling),
        ready_made.disappears_when_caught: catches,
        ready_made.starts_in_place: product(players + movers),
    }
    possible = (each for each in guesses.get(kind.make, ()) if len(set(each[-2:])) == len(each[-2:]))
    return list(islice(dict.fromkeys(possible), _MOST_GUESSES))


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
    return _Habits(sprite.name, moves, is_steered, "motion_ifonedgebounce" in opcodes, touches)


def _counters(project: Project) -> tuple[list[str], list[str]]:
    """The variables that may be a score, and those that may count down. One that follows a wait is a clock."""
    rising: list[str] = []
    clocks: list[str] = []
    falling: list[str] = []
    for script in (script for sprite in project.sprites for script in sprite.scripts):
        opcodes = {block.opcode for block in script.walk()}
        is_clock = "control_wait" in opcodes and not any(opcode.startswith("sensing_") for opcode in opcodes)
        for block in script.walk():
            if block.opcode == "data_changevariableby" and (variable := block.fields.get("VARIABLE")):
                amounts = [field.value for part in block.inputs.get("VALUE", ()) for field in part.fields.values()]
                falls = any(str(amount).startswith("-") for amount in amounts)
                if falls or not is_clock:
                    (rising if not falls else clocks if is_clock else falling).append(str(variable.value))
    return rising, clocks + falling
