"""The form in which passes work on scripts. Casts are explicit, and each statement's cost in steps is fixed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from scratch_judge_gui.engine.compiler.kinds import ANY, Kinds, kinds_of
from scratch_judge_gui.engine.compiler.operation import Operation
from scratch_judge_gui.engine.slots import Slot
from scratch_judge_gui.project import Value


@dataclass(slots=True, eq=False, repr=False)
class Constant:
    value: Value

    @property
    def kinds(self) -> Kinds:
        return kinds_of(self.value)


@dataclass(slots=True, eq=False, repr=False)
class ReadVariable:
    slot: Slot
    kinds: Kinds = ANY


@dataclass(slots=True, eq=False, repr=False)
class ReadArgument:
    procedure: Procedure
    position: int
    kinds: Kinds = ANY


@dataclass(slots=True, eq=False, repr=False)
class NameList:
    """The list itself, as an operation's argument. Its kinds are those of its items."""

    slot: Slot
    kinds: Kinds = ANY
    has_finder: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Apply:
    """`timed` and `rolls` hold if they do for any operation in here."""

    operation: Operation
    arguments: list[Expression]
    kinds: Kinds = ANY
    timed: bool = field(init=False)
    rolls: bool = field(init=False)

    def __post_init__(self) -> None:
        self.timed = self.operation.timed or any(map(is_timed, self.arguments))
        self.rolls = self.operation.rolls or any(map(rolls, self.arguments))


Expression: TypeAlias = Constant | ReadVariable | ReadArgument | NameList | Apply


def is_timed(expression: Expression) -> bool:
    return isinstance(expression, Apply) and expression.timed


def rolls(expression: Expression) -> bool:
    return isinstance(expression, Apply) and expression.rolls


def applications(expressions: list[Expression]) -> Iterator[Apply]:
    """Those among the expressions, and inside them."""
    pending = expressions[:]
    for expression in pending:
        if isinstance(expression, Apply):
            yield expression
            pending += expression.arguments


@dataclass(slots=True, eq=False, repr=False)
class Statement:
    """`cost` counts the block and the reporters in it, once. A loop pays it before each pass and on leaving."""

    inputs: list[Expression] = field(default_factory=list)
    bodies: list[list[Statement]] = field(default_factory=list)
    block_id: str = ""
    cost: int = 0
    site: int | None = None  # in a debug build
    levels: int | None = None  # of statements, this one included, if they only compute
    guess: Statement | None = None  # a quicker form, which may raise instead
    prepended: list[Slot] = field(default_factory=list)  # variables that this loop only joins to, at the front
    is_watched: bool = False  # it sets a variable that another script may be polling


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Perform(Statement):
    operation: Operation


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Assign(Statement):
    """One that `always_changes` counts as a change. One that `compares` looks at the old value to find out."""

    slot: Slot
    always_changes: bool = False
    compares: bool = False
    appends: list[Expression] | None = None  # its own text, and then what is joined to that


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Call(Statement):
    procedure: Procedure


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class ForEach(Statement):
    slot: Slot


class If(Statement):
    """Has two bodies."""


class Repeat(Statement):
    pass


class While(Statement):
    pass


class WaitUntil(Statement):
    pass


@dataclass(slots=True, eq=False, repr=False)
class Return(Statement):
    """`tells` the caller that the custom block was stopped."""

    tells: bool = False


class Nothing(Statement):
    """A block that only takes its time."""


class MarkChanged(Statement):
    """Tells the scheduler that this round is not idle."""


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class MayLoseWarp(Statement):
    """If the script has just woken, the custom block goes on from this `section` without its warp."""

    procedure: Procedure
    section: int


LOOPS = (Repeat, While, ForEach)


class Poll(NamedTuple):
    """A loop whose pass does nothing but take `cost` steps, while none of its `tests` holds."""

    loop: Statement
    tests: list[Expression]
    cost: int
    watched: set[Slot]


@dataclass(slots=True, eq=False, repr=False)
class Procedure:
    """A custom block.

    height       how deep calls can go below it, or None if they reach a recursion
    ends_parked  its last block may be one that sleeps, such as `ask`
    contained    it only computes, and so do those that it calls
    tells        its callers learn whether "stop this script" ended it
    may_yield    if not, it can be an ordinary function rather than a generator
    """

    number: int
    sprite: int
    block_id: str
    parameters: tuple[str, ...]
    warp: bool
    body: list[Statement] = field(default_factory=list)
    height: int | None = None
    ends_parked: bool = False
    tells: bool = False
    may_yield: bool = True
    contained: bool = False
    site: int | None = None


@dataclass(slots=True, eq=False, repr=False)
class HatScript:
    """`choice` is what the hat's menu says, in upper case. `condition` is a statement whose one input is tried."""

    sprite: int
    block_id: str
    hat: str
    choice: str
    body: list[Statement]
    condition: Statement | None = None
    site: int | None = None


@dataclass(slots=True, eq=False, repr=False)
class Unit:
    """All that can run in a project."""

    scripts: list[HatScript] = field(default_factory=list)
    procedures: list[Procedure] = field(default_factory=list)
    block_count: int = 0
    cloned: set[int] = field(default_factory=set)
    polls: list[Poll] = field(default_factory=list)

    def statements(self) -> Iterator[Statement]:
        for script in self.scripts:
            if script.condition:
                yield script.condition
            yield from walk(script.body)
        for procedure in self.procedures:
            yield from walk(procedure.body)


def walk(body: list[Statement]) -> Iterator[Statement]:
    pending = body[::-1]
    while pending:
        statement = pending.pop()
        yield statement
        for inner in reversed(statement.bodies):
            pending.extend(reversed(inner))
