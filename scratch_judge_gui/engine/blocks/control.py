"""Control."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scratch_judge_gui.engine.blocks.operators import NOT
from scratch_judge_gui.engine.blocks.registry import HATS, Hat, command, lowers_command, reporter
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.kinds import FINITE
from scratch_judge_gui.engine.compiler.operation import Acts, Takes, operation
from scratch_judge_gui.engine.threads import BUSY, POLL, Waiting
from scratch_judge_gui.project import Block

if TYPE_CHECKING:
    from scratch_judge_gui.engine.compiler.lower import Builder
    from scratch_judge_gui.engine.target import Target

HATS["control_start_as_clone"] = Hat()


def _condition(b: Builder, block: Block) -> ir.Expression:
    return b.argument(block, "CONDITION", Takes.BOOLEAN)


@lowers_command("control_if")
def _if(b: Builder, block: Block) -> ir.Statement:
    return ir.If([_condition(b, block)], [b.body(block), []])


@lowers_command("control_if_else")
def _if_else(b: Builder, block: Block) -> ir.Statement:
    return ir.If([_condition(b, block)], [b.body(block), b.body(block, "SUBSTACK2")])


@lowers_command("control_all_at_once")
def _all_at_once(b: Builder, block: Block) -> ir.Statement:
    return ir.If([ir.Constant(True)], [b.body(block), []])


@lowers_command("control_forever")
def _forever(b: Builder, block: Block) -> ir.Statement:
    return ir.While([ir.Constant(True)], [b.body(block)])


@lowers_command("control_while")
def _while(b: Builder, block: Block) -> ir.Statement:
    return ir.While([_condition(b, block)], [b.body(block)])


@lowers_command("control_repeat_until")
def _repeat_until(b: Builder, block: Block) -> ir.Statement:
    return ir.While([ir.Apply(NOT, [_condition(b, block)])], [b.body(block)])


@lowers_command("control_repeat")
def _repeat(b: Builder, block: Block) -> ir.Statement:
    return ir.Repeat([b.argument(block, "TIMES", Takes.NUMBER)], [b.body(block)])


@lowers_command("control_for_each")
def _for_each(b: Builder, block: Block) -> ir.Statement:
    return ir.ForEach([b.argument(block, "VALUE")], [b.body(block)], slot=b.variable(block))


@lowers_command("control_wait_until")
def _wait_until(b: Builder, block: Block) -> ir.Statement:
    return ir.WaitUntil([_condition(b, block)])


@command("control_wait", "DURATION", acts=Acts.WAITS, idles=True)
def wait(target: Target, seconds: float) -> Waiting:
    clock, scheduler = target.machine.clock, target.machine.scheduler
    began, duration = clock.frame_milliseconds, 1000 * seconds
    assert scheduler.current is not None
    scheduler.current.wakes_at = began + duration
    scheduler.request_redraw()
    yield BUSY
    while clock.frame_milliseconds - began < duration:
        yield POLL


def stop_all(target: Target) -> bool:
    target.machine.stop_all()
    return True


def stop_others(target: Target) -> None:
    target.machine.stop_scripts(target, spared=target.machine.scheduler.current)


_STOP_ALL = operation(stop_all, Acts.STOPS)
_STOP_OTHERS = operation(stop_others, Acts.QUIETLY)


@lowers_command("control_stop")
def _stop(b: Builder, block: Block) -> ir.Statement:
    match b.choice(block, "STOP_OPTION"):
        case "all":
            return ir.Perform(operation=_STOP_ALL)
        case "this script":
            return ir.Return()
        case "other scripts in sprite" | "other scripts in stage":
            return ir.Perform(operation=_STOP_OTHERS)
    return ir.Nothing()


def create_clone(target: Target, name: str) -> None:
    parent = target if name == "_myself_" else target.machine.sprites_by_name.get(name)
    if parent:
        target.machine.add_clone(parent)


_CREATE_CLONE = operation(create_clone, Acts.QUIETLY)


@lowers_command("control_create_clone_of")
def _create_clone(b: Builder, block: Block) -> ir.Statement:
    name = b.argument(block, "CLONE_OPTION", Takes.TEXT)
    b.may_clone(name.value if isinstance(name, ir.Constant) else None)
    return ir.Perform([name], operation=_CREATE_CLONE)


@command("control_delete_this_clone", acts=Acts.STOPS)
def delete_clone(target: Target) -> bool:
    if target.is_clone:
        target.machine.delete_clone(target)
    thread = target.machine.scheduler.current
    return thread is not None and thread.done


@reporter("control_get_counter", gives=FINITE)
def counter(target: Target) -> float:
    return target.machine.counter


@command("control_incr_counter")
def count(target: Target) -> None:
    target.machine.counter += 1


@command("control_clear_counter")
def clear_counter(target: Target) -> None:
    target.machine.counter = 0.0
