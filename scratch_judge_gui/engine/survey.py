"""What a project's scripts can do, found without compiling them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from scratch_judge_gui.engine.blocks import HATS
from scratch_judge_gui.engine.compiler.definitions import definitions
from scratch_judge_gui.engine.slots import Scope, Slot
from scratch_judge_gui.project import Block, Project, Script, Sprite

_NEED_A_PLAYER = {"event_whenkeypressed", "event_whenthisspriteclicked", "event_whenstageclicked"}
_VARIABLE_WRITERS = {"data_setvariableto", "data_changevariableby"}
_LIST_WRITERS = {"data_addtolist", "data_insertatlist", "data_replaceitemoflist"}


@dataclass(frozen=True, slots=True)
class Survey:
    """Covers the scripts under hats and the custom blocks that they call. `questions` has None for a computed one."""

    opcodes: frozenset[str]
    lists_used: frozenset[Slot]
    lists_written: frozenset[Slot]
    variables_used: frozenset[Slot]
    variables_written: frozenset[Slot]
    questions: frozenset[str | None]


def survey(project: Project, *, unattended: bool = False, started: Collection[Script] = ()) -> Survey:
    """`unattended` leaves out the scripts that only a key or a click can start. `started` replaces the green flag's."""
    hats = HATS.keys() - _NEED_A_PLAYER if unattended else set(HATS)
    if started:
        hats.discard("event_whenflagclicked")
    opcodes, used, written, questions = set(), set(), set(), set()
    variables_used, variables_written = set(), set()
    for index, sprite in enumerate(project.sprites):
        scope = Scope(project, index)
        for block in _reachable_blocks(sprite, hats, started):
            opcodes.add(block.opcode)
            if "LIST" in block.fields:
                slot = scope.list(block.fields["LIST"])
                used.add(slot)
                if block.opcode in _LIST_WRITERS:
                    written.add(slot)
            elif "VARIABLE" in block.fields and block.opcode.startswith("data_"):
                slot = scope.variable(block.fields["VARIABLE"])
                variables_used.add(slot)
                if block.opcode in _VARIABLE_WRITERS:
                    variables_written.add(slot)
            elif block.opcode == "sensing_askandwait":
                questions.add(_typed_question(block))
    return Survey(
        frozenset(opcodes),
        frozenset(used),
        frozenset(written),
        frozenset(variables_used),
        frozenset(variables_written),
        frozenset(questions),
    )


def _typed_question(ask: Block) -> str | None:
    typed = [field.value for slot in ask.inputs.get("QUESTION", []) if slot.shadow for field in slot.fields.values()]
    return str(typed[0]) if typed else None


def _reachable_blocks(sprite: Sprite, hats: set[str], started: Collection[Script]) -> Iterator[Block]:
    uncalled = definitions(sprite)
    pending = [script for script in sprite.scripts if script.blocks[0].opcode in hats or script in started]
    while pending:
        for block in pending.pop().walk():
            yield block
            if block.opcode == "procedures_call" and block.signature and block.signature.code in uncalled:
                pending.append(uncalled.pop(block.signature.code).script)
