"""Says which of Scratch's own limits a run reached. Scratch goes on in silence, so a failure would be a riddle."""

from scratch_judge_gui.engine import MAX_CLONES, MAX_ITEMS, Machine, ScratchLimit
from scratch_judge_gui.messages import Message

_NOTES = {
    ScratchLimit.LIST_ITEMS: Message(
        "limit.list-items", "A list reached Scratch's limit of {most:,} items, so it took no more.", most=MAX_ITEMS
    ),
    ScratchLimit.CLONES: Message(
        "limit.clones", "The project reached Scratch's limit of {most} clones, so no more were made.", most=MAX_CLONES
    ),
}


def limit_notes(machine: Machine) -> list[Message]:
    return [note for limit, note in _NOTES.items() if limit in machine.limits_reached]
