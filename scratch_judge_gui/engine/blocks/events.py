"""Events."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scratch_judge_gui.engine.blocks.registry import COMMANDS, HATS, Hat, LowerCommand, applying
from scratch_judge_gui.engine.blocks.sensing import timer, touching
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.operation import Acts, Operation, Takes, operation
from scratch_judge_gui.engine.threads import Thread, Waiting
from scratch_judge_gui.project import Block

if TYPE_CHECKING:
    from scratch_judge_gui.engine.compiler.lower import Builder
    from scratch_judge_gui.engine.target import Target


def _above(target: Target, sensor: str, threshold: float) -> bool:
    return sensor.lower() == "timer" and timer(target) > threshold


def _message_of_hat(b: Builder, block: Block) -> str:
    return b.message(block) if "BROADCAST_OPTION" in block.fields else ""


HATS["event_whenflagclicked"] = Hat(restarts=True)
HATS["event_whenthisspriteclicked"] = Hat(restarts=True)
HATS["event_whenstageclicked"] = Hat(restarts=True)
HATS["event_whenbroadcastreceived"] = Hat(restarts=True, choice=_message_of_hat)
HATS["event_whenbackdropswitchesto"] = Hat(restarts=True, choice=lambda b, block: b.choice(block, "BACKDROP"))
HATS["event_whenkeypressed"] = Hat(choice=lambda b, block: b.choice(block, "KEY_OPTION"))
HATS["event_whentouchingobject"] = Hat(condition=applying(operation(touching), "TOUCHINGOBJECTMENU"))
HATS["event_whengreaterthan"] = Hat(condition=applying(operation(_above), "WHENGREATERTHANMENU", "VALUE"))


def _send(target: Target, name: str, from_menu: bool) -> list[Thread]:
    """A computed name counts only if the project has such a message."""
    message = name if from_menu else target.machine.program.messages.get(name.lower()) if name else None
    return [] if message is None else target.machine.start_hats("event_whenbroadcastreceived", message)


def broadcast(target: Target, name: str, from_menu: bool) -> None:
    _send(target, name, from_menu)


def broadcast_and_wait(target: Target, name: str, from_menu: bool) -> Waiting:
    return target.machine.scheduler.wait_for(_send(target, name, from_menu))


def _sending(does: Operation) -> LowerCommand:
    def lowering(b: Builder, block: Block) -> ir.Statement:
        menus = [menu for menu in block.inputs.get("BROADCAST_INPUT", []) if "BROADCAST_OPTION" in menu.fields]
        name = ir.Constant(b.message(menus[0])) if menus else b.argument(block, "BROADCAST_INPUT", Takes.TEXT)
        return ir.Perform([name, ir.Constant(bool(menus))], operation=does)

    return lowering


COMMANDS["event_broadcast"] = _sending(operation(broadcast, Acts.QUIETLY))
COMMANDS["event_broadcastandwait"] = _sending(operation(broadcast_and_wait, Acts.WAITS, idles=True))
