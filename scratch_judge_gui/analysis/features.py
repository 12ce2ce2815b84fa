"""Lists what a project has, such as its loops or its variables, each with the blocks that show it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple

from scratch_judge_gui.analysis.reach import (
    BACKDROP_SWITCHES,
    BROADCASTS,
    CLONE,
    DEFINITION,
    IFS,
    LOOPS,
    RECEIVE,
    Choices,
    Idle,
    Placed,
    Reach,
    chosen,
    constant,
    parameters_of,
)
from scratch_judge_gui.engine.blocks import HATS

BLOCK_PREFIX = "block:"


class Specimen(NamedTuple):
    """One loop, variable, sound or the like. It counts if `idle` is None. Only what is no block has a `name`.

    `sprite` owns it, and is None for what all sprites share.
    """

    blocks: list[Placed]
    idle: Idle | None
    sprite: int | None
    name: str = ""

    def concerns(self, sprite: int) -> bool:
        return self.sprite == sprite or any(placed.sprite == sprite for placed in self.blocks)


def specimens_of(feature: str, reach: Reach) -> list[Specimen]:
    """`feature` is one of `FEATURES`, or an opcode after `BLOCK_PREFIX`."""
    if feature.startswith(BLOCK_PREFIX):
        return _each(reach.of(feature.removeprefix(BLOCK_PREFIX)))
    return FEATURES[feature](reach)


def _each(blocks: Iterable[Placed]) -> list[Specimen]:
    return [Specimen([placed], placed.idle, placed.sprite) for placed in blocks]


def _used_by(users: list[Placed], sprite: int | None, name: str) -> Specimen:
    if running := [placed for placed in users if placed.idle is None]:
        return Specimen(running, None, sprite, name)
    return Specimen(users, Idle.UNUSED, sprite, name)


def _hats(reach: Reach) -> list[Placed]:
    return [blocks[0] for blocks in reach.scripts.values() if blocks and blocks[0].opcode in HATS]


def _sprites(reach: Reach) -> list[Specimen]:
    """One with no script still counts if it is seen, as scenery is."""
    hats: dict[int, list[Placed]] = defaultdict(list)
    for hat in _hats(reach):
        if hat.idle is None:
            hats[hat.sprite].append(hat)
    return [
        Specimen(hats[index], None if hats[index] or sprite.visible else Idle.UNUSED, index, sprite.name)
        for index, sprite in enumerate(reach.project.sprites[1:], 1)
    ]


def _scripts(reach: Reach) -> list[Specimen]:
    return _each(blocks[0] for blocks in reach.scripts.values() if blocks and blocks[0].opcode != DEFINITION)


def _data(field: str, reach: Reach) -> list[Specimen]:
    owned = [
        {data.id: data.name for data in (sprite.lists if field == "LIST" else sprite.variables)}
        for sprite in reach.project.sprites
    ]
    users: dict[Hashable, list[Placed]] = defaultdict(list)
    for placed in reach.blocks:
        if named := placed.block.fields.get(field):
            users[placed.sprite if named.id in owned[placed.sprite] else 0, named.id].append(placed)
    return [
        _used_by(users[owner, key], owner or None, name)
        for owner, names in enumerate(owned)
        for key, name in names.items()
    ]


def _custom_blocks_with_inputs(reach: Reach) -> list[Specimen]:
    return _each(hat for hat in reach.of(DEFINITION) if parameters_of(hat.block))


def _messages(reach: Reach) -> list[Specimen]:
    """A message counts once it is both sent and received."""
    senders: dict[str | None, list[Placed]] = defaultdict(list)
    receivers: dict[str, list[Placed]] = defaultdict(list)
    for placed in reach.of(*BROADCASTS):
        name = constant(placed.block, "BROADCAST_INPUT")
        senders[name and name.upper()].append(placed)
    for hat in reach.of(RECEIVE):
        receivers[chosen(hat.block, "BROADCAST_OPTION").upper()].append(hat)
    computed = [placed for placed in senders.pop(None, []) if placed.idle is None][:1]
    found = []
    for name, hats in receivers.items():
        if running := [hat for hat in hats if hat.idle is None]:
            sending = [placed for placed in senders.pop(name, []) if placed.idle is None]
            found.append(Specimen((sending or computed) + running, None, None))
        else:
            found.append(Specimen(senders.pop(name, []) + hats, hats[0].idle, None))
    return found + [Specimen(blocks, Idle.NOT_RECEIVED, None) for blocks in senders.values()]


def _picked(choices: Choices, pickers: Iterable[Placed], slot: str) -> dict[str | None, list[Placed]]:
    """The blocks that can run, by the name that they pick. Under None is the first that may pick any."""
    picked: dict[str | None, list[Placed]] = defaultdict(list)
    for placed in pickers:
        if placed.idle is None:
            picked[choices.named(constant(placed.block, slot) if placed.block.inputs else None)].append(placed)
    del picked[None][1:]
    return picked


def _by_sprite(reach: Reach, *opcodes: str) -> dict[int, list[Placed]]:
    blocks: dict[int, list[Placed]] = defaultdict(list)
    for placed in reach.of(*opcodes):
        blocks[placed.sprite].append(placed)
    return blocks


def _worn(reach: Reach, index: int, switches: list[Placed], slot: str) -> list[Specimen]:
    """Every sprite has a costume, so they count only where there is a change from one to another."""
    sprite = reach.project.sprites[index]
    picked = _picked(Choices(sprite.costumes), switches, slot)
    users = {costume.name: picked[costume.name] or picked[None] for costume in sprite.costumes}
    saved = sprite.costumes[sprite.costume].name
    changes = any(blocks for name, blocks in users.items() if name != saved)
    return [
        Specimen(blocks, None if changes and (blocks or name == saved) else Idle.UNUSED, index, name)
        for name, blocks in users.items()
        if changes or name != saved
    ]


def _costumes(reach: Reach) -> list[Specimen]:
    switches = _by_sprite(reach, "looks_switchcostumeto", "looks_nextcostume")
    sprites = range(1, len(reach.project.sprites))
    return [specimen for index in sprites for specimen in _worn(reach, index, switches[index], "COSTUME")]


def _sounds(reach: Reach) -> list[Specimen]:
    players, found = _by_sprite(reach, "sound_play", "sound_playuntildone"), []
    for index, sprite in enumerate(reach.project.sprites):
        picked = _picked(Choices(sprite.sounds), players[index], "SOUND_MENU")
        found += [_used_by(picked[sound.name] or picked[None], index, sound.name) for sound in sprite.sounds]
    return found


FEATURES: dict[str, Callable[[Reach], list[Specimen]]] = {
    "sprites": _sprites,
    "scripts": _scripts,
    "loops": lambda reach: _each(reach.of(*LOOPS)),
    "conditions": lambda reach: _each(reach.of(*IFS)),
    "variables": partial(_data, "VARIABLE"),
    "lists": partial(_data, "LIST"),
    "custom blocks": lambda reach: _each(reach.of(DEFINITION)),
    "custom blocks with inputs": _custom_blocks_with_inputs,
    "messages": _messages,
    "clones": lambda reach: _each(reach.of(CLONE)),
    "costumes": _costumes,
    "backdrops": lambda reach: _worn(reach, 0, reach.of(*BACKDROP_SWITCHES), "BACKDROP"),
    "sounds": _sounds,
}
