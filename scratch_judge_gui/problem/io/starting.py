"""Chooses what starts a project."""

from collections import defaultdict
from dataclasses import replace

from scratch_judge_gui.engine.blocks import COMMANDS
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem.io.plan import Place, Start
from scratch_judge_gui.project import Block, Project, Script, Sprite
from scratch_judge_gui.project.model import loosely

GREEN_FLAG = "event_whenflagclicked"
# "When timer >" and "when loudness >". Nobody can set it off, so its script counts as a loose stack.
SENSING_HAT = "event_whengreaterthan"
_MESSAGE = "BROADCAST_OPTION"


def choose_start(project: Project, wanted: str, label: str) -> Start | None:
    """The start that the setting `wanted` names. None if there is no green-flag script and no single other way."""
    starts = _possible_starts(project)
    if wanted != "flag":
        return _as_set(starts, wanted, label)
    if any(start.by == "flag" for start in starts):
        return Start()
    # A script that another one sets off is no way in. Nor is a stray block, beside a script with a hat.
    sent = _messages_sent(project)
    by_hand = [start for start in starts if start.by in ("key", "click")]
    unsent = [start for start in starts if start.by == "broadcast" and loosely(start.name) not in sent]
    others = [start for start in starts if start.by in ("stack", "backdrop")]
    stacks = [start for start in others if start.by == "stack"]
    received = [start for start in starts if start.by == "broadcast"]
    candidates = by_hand or unsent or stacks or others or received
    return replace(candidates[0], guessed=True) if len(candidates) == 1 else None


def started_scripts(project: Project, start: Start) -> list[Script]:
    return [project.sprites[sprite].scripts[number] for sprite, number in start.scripts]


def likeliest_start(project: Project) -> Start:
    """Of several ways in, the one that asks for input, or else has the most blocks."""
    starts = _by_promise(project, [start for start in _possible_starts(project) if start.by != "broadcast"])
    return replace(starts[0], guessed=True) if starts else Start()


def starts_by_hand(project: Project) -> list[str]:
    """The keys and clicks that scripts answer to, written like the setting `start`. The likeliest come first."""
    starts = [start for start in _possible_starts(project) if start.by in ("key", "click")]
    blocks = (block for sprite in project.sprites for script in sprite.scripts for block in script.walk())
    menus = (block for block in blocks if block.opcode == "sensing_keyoptions" and "KEY_OPTION" in block.fields)
    awaited = [f"key:{_choice(menu, 'KEY_OPTION')}" for menu in menus]
    return list(dict.fromkeys([*(f"{start.by}:{start.name}" for start in _by_promise(project, starts)), *awaited]))


def start_by_hand(project: Project, wanted: str) -> Start:
    """One of `starts_by_hand`. A key needs no hat, since a script may be waiting for it."""
    by, _, name = wanted.partition(":")
    return Start("key", name) if by == "key" else _as_set(_possible_starts(project), wanted, "")


def _by_promise(project: Project, starts: list[Start]) -> list[Start]:
    def promise(start: Start) -> tuple[bool, bool, int]:
        opcodes = [block.opcode for script in started_scripts(project, start) for block in script.walk()]
        return "sensing_askandwait" in opcodes, any("broadcast" in opcode for opcode in opcodes[1:]), len(opcodes)

    return sorted(starts, key=promise, reverse=True)


def _as_set(starts: list[Start], wanted: str, label: str) -> Start:
    by, _, name = wanted.partition(":")
    names = (loosely(name), "any") if by == "key" else (loosely(name),)
    if not (fitting := [start for start in starts if start.by == by and loosely(start.name) in names]):
        missing = Message(
            "start.missing",
            'The problem has start = "{start}", but no script of {file} starts that way.',
            start=wanted,
            file=label,
        ).plainly('The assignment has start = "{start}", but no script of {file} starts that way.')
        raise JudgeError(missing)
    scripts = tuple(place for start in fitting for place in start.scripts)
    return replace(fitting[0], name=loosely(name) if by == "key" else fitting[0].name, scripts=scripts)


def _possible_starts(project: Project) -> list[Start]:
    scripts: dict[Start, list[Place]] = defaultdict(list)
    for sprite_number, sprite in enumerate(project.sprites):
        for number, script in enumerate(sprite.scripts):
            top, place = script.blocks[0], (sprite_number, number)
            if top.opcode == SENSING_HAT or (top.opcode in COMMANDS and top.opcode != "procedures_definition"):
                scripts[Start("stack", sprite.name, (place,))].append(place)
            elif len(script.blocks) > 1 and (start := _start_of_hat(project, sprite, top)):
                scripts[start].append(place)
    return [replace(start, scripts=tuple(places)) for start, places in scripts.items()]


def _start_of_hat(project: Project, sprite: Sprite, hat: Block) -> Start | None:
    match hat.opcode:
        case "event_whenflagclicked":
            return Start()
        case "event_whenthisspriteclicked" | "event_whenstageclicked":
            return Start("click", sprite.name)
        case "event_whenkeypressed" if "KEY_OPTION" in hat.fields:
            return Start("key", _choice(hat, "KEY_OPTION").lower())
        case "event_whenbackdropswitchesto" if "BACKDROP" in hat.fields:
            return Start("backdrop", _choice(hat, "BACKDROP"))
        case "event_whenbroadcastreceived" if _MESSAGE in hat.fields:
            return Start("broadcast", project.messages[hat.fields[_MESSAGE].id or ""])
    return None


def _choice(hat: Block, name: str) -> str:
    value = hat.fields[name].value
    return f"{value:g}" if isinstance(value, float) else str(value)


def _messages_sent(project: Project) -> set[str]:
    return {
        loosely(project.messages[block.fields[_MESSAGE].id or ""])
        for sprite in project.sprites
        for script in sprite.scripts
        for block in script.walk()
        if _MESSAGE in block.fields and block is not script.blocks[0]
    }
