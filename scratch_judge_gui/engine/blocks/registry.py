"""The tables of blocks, and the decorators that fill them.

Most blocks are one annotated function: `@command("motion_setx", "X")` passes it the input or field X, cast to
the parameter's type. A block that needs its own IR registers a lowering instead.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.operation import Acts, Draws, Gives, Inline, Operation, operation
from scratch_judge_gui.project import Block, Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.compiler.lower import Builder

LowerCommand: TypeAlias = Callable[["Builder", Block], ir.Statement]
LowerReporter: TypeAlias = Callable[["Builder", Block], ir.Expression]
_Function = TypeVar("_Function", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True)
class Hat:
    """`choice` reads the menu that an event must match. A hat with a `condition` is tried in every frame."""

    restarts: bool = False
    choice: Callable[[Builder, Block], str] | None = None
    condition: LowerReporter | None = None


COMMANDS: dict[str, LowerCommand] = {}
REPORTERS: dict[str, LowerReporter] = {}
HATS: dict[str, Hat] = {}


def applying(does: Operation, *names: str) -> LowerReporter:
    return lambda b, block: ir.Apply(does, b.arguments(block, does, names))


def performing(does: Operation, *names: str) -> LowerCommand:
    return lambda b, block: ir.Perform(b.arguments(block, does, names), operation=does)


def reporter(
    opcode: str,
    *names: str,
    gives: Gives | None = None,
    inline: Inline | None = None,
    guess: Inline | None = None,
    draws: Draws | None = None,
    native: str = "",
    **traits: bool,
) -> Callable[[_Function], _Function]:
    def register(function: _Function) -> _Function:
        does = operation(
            function, Acts.REPORTS, gives=gives, inline=inline, guess=guess, draws=draws, native=native, **traits
        )
        REPORTERS[opcode] = applying(does, *names)
        return function

    return register


def command(
    opcode: str,
    *names: str,
    acts: Acts = Acts.CHANGES,
    inline: Inline | None = None,
    guess: Inline | None = None,
    draws: Draws | None = None,
    native: str = "",
    **traits: bool,
) -> Callable[[_Function], _Function]:
    def register(function: _Function) -> _Function:
        does = operation(function, acts, gives=None, inline=inline, guess=guess, draws=draws, native=native, **traits)
        COMMANDS[opcode] = performing(does, *names)
        return function

    return register


def lowers_command(opcode: str) -> Callable[[LowerCommand], LowerCommand]:
    return lambda lowering: COMMANDS.setdefault(opcode, lowering)


def lowers_reporter(opcode: str) -> Callable[[LowerReporter], LowerReporter]:
    return lambda lowering: REPORTERS.setdefault(opcode, lowering)


def does_nothing(*opcodes: str) -> None:
    for opcode in opcodes:
        COMMANDS[opcode] = lambda b, block: ir.Nothing()


def always_reports(value: Value, *opcodes: str) -> None:
    for opcode in opcodes:
        REPORTERS[opcode] = lambda b, block: ir.Constant(value)
