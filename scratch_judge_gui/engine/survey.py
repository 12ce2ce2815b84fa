"""What a project's scripts can do, found without compiling them."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..project import Block, Project, Sprite
from .blocks import HATS
from .compiler.definitions import definitions
from .slots import Scope, Slot

_NEED_A_PLAYER = {"event_whenkeypressed", "event_whenthisspriteclicked", "event_whenstageclicked"}
_LIST_WRITERS = {"data_addtolist", "data_insertatlist", "data_replaceitemoflist"}


@dataclass(frozen=True, slots=True)
class Survey:
    """Covers the scripts under hats and the custom blocks that they call. Loose stacks never run."""

    opcodes: frozenset[str]
    lists_used: frozenset[Slot]
    lists_written: frozenset[Slot]


def survey(project: Project, *, unattended: bool = False) -> Survey:
    """`unattended` leaves out the scripts that only a key or a click can start."""
    hats = HATS.keys() - _NEED_A_PLAYER if unattended else set(HATS)
    opcodes, used, written = set(), set(), set()
    for index, sprite in enumerate(project.sprites):
        scope = Scope(project, index)
        for block in _reachable_blocks(sprite, hats):
            opcodes.add(block.opcode)
            if "LIST" in block.fields:
                slot = scope.list(block.fields["LIST"])
                used.add(slot)
                if block.opcode in _LIST_WRITERS:
                    written.add(slot)
    return Survey(frozenset(opcodes), frozenset(used), frozenset(written))


def _reachable_blocks(sprite: Sprite, hats: set[str]) -> Iterator[Block]:
    uncalled = definitions(sprite)
    pending = [script for script in sprite.scripts if script.blocks[0].opcode in hats]
    while pending:
        for block in pending.pop().walk():
            yield block
            if block.opcode == "procedures_call" and block.signature and block.signature.code in uncalled:
                pending.append(uncalled.pop(block.signature.code).script)
