"""Sets a project off in the way that its plan says."""

from functools import partial

from scratch_judge_gui.engine import Machine
from scratch_judge_gui.engine.text import to_units
from scratch_judge_gui.problem.plan import Start
from scratch_judge_gui.problem.starting import GREEN_FLAG, SENSING_HAT
from scratch_judge_gui.project import Block, Project

_KEY_HELD_MILLISECONDS = 100


def put_under_green_flag(project: Project, start: Start) -> None:
    """Only scripts with hats are compiled. The hat takes the id of the top block, which the debugger can show."""
    for sprite, number in start.scripts:
        blocks = project.sprites[sprite].scripts[number].blocks
        if blocks[0].opcode == SENSING_HAT:
            blocks[0] = Block(blocks[0].id, GREEN_FLAG)
        elif blocks[0].opcode != GREEN_FLAG:
            blocks.insert(0, Block(blocks[0].id, GREEN_FLAG))


def set_off(machine: Machine, start: Start) -> None:
    match start.by:
        case "flag" | "stack":
            machine.green_flag()
        case "key":
            key = "space" if start.name == "any" else start.name
            machine.keyboard.set_key(key, True)
            machine.timers.after(_KEY_HELD_MILLISECONDS, partial(machine.keyboard.set_key, key, False))
        case "click":
            # Not by the mouse, which would miss a sprite that is hidden or covered.
            for hat in ("event_whenthisspriteclicked", "event_whenstageclicked"):
                machine.start_hats(hat, only=machine.originals[start.scripts[0][0]])
        case "broadcast":
            machine.start_hats("event_whenbroadcastreceived", to_units(start.name))
        case "backdrop":
            machine.start_hats("event_whenbackdropswitchesto", to_units(start.name))
