"""One Python function while it is being written, and the expressions in it.

In generated code `t` is the running sprite and `c` the clock. `G` and `V` hold the stage's and the sprite's
variables, `L0`... and `l0`... are their lists, `F0_0`... their finders, and `a0`... are a custom block's arguments.
The variables of a sprite that has no clones may instead be closure cells, `v0_0`..., and `s` may stand in for
`c.steps`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar, cast

from scratch_judge_gui.engine.blocks.operators import join
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.bookmarks import Bookmark, Phase
from scratch_judge_gui.engine.compiler.code import Code, Writer
from scratch_judge_gui.engine.compiler.guesses import REST_AFTER_WRONG_GUESS, WRONG_GUESS
from scratch_judge_gui.engine.compiler.operation import Operation
from scratch_judge_gui.engine.compiler.procedures import Variant
from scratch_judge_gui.engine.slots import Slot

# CPython's parser gives up at 200 brackets, and one block can open several.
_DEEPEST_EXPRESSION = 16

_Statement = TypeVar("_Statement", bound=ir.Statement)


def cell_name(slot: Slot) -> str:
    return f"v{slot.sprite}_{slot.index}"


def finder_name(slot: Slot) -> str:
    return f"F{slot.sprite}_{slot.index}"


class Source:
    """The module that the functions go into. `cell_owners` gives the number of variables of each sprite whose
    variables are cells. The module's `define` takes their values, and returns a function that closes over them."""

    def __init__(self, cell_owners: Mapping[int, int], writer: Writer) -> None:
        self.cell_owners = cell_owners
        self.writer = writer
        self.functions: list[Function] = []

    def text(self) -> str:
        cells = [cell_name(Slot(owner, index)) for owner, count in self.cell_owners.items() for index in range(count)]
        listed = "".join(f"{name}, " for name in cells)
        lines = ["def define(values):", f" ({listed}) = values"]
        for function in self.functions:
            function.add_to(lines)
        return "\n".join([*lines, f" return lambda: ({listed})"])

    def bookmarks(self) -> dict[tuple[str, int], Bookmark]:
        """By the function's name and the line of `text` at which a frame stands."""
        return {
            (function.name, function.first_line + index): bookmark
            for function in self.functions
            for index, bookmark in function.bookmarks.items()
        }


class Function:
    """`owed` is the cost of the blocks written so far that has not been added to `steps` yet.

    `tails` names the locals that hold the rest of some variables' texts, as joins.py describes.
    Only a function that is a whole `variant` has bookmarks.
    """

    def __init__(self, source: Source, parameters: list[str], name: str = "", variant: Variant | None = None) -> None:
        self.source = source
        self.name = name or source.writer.function_name("part")
        self.variant = variant
        self.bookmarks: dict[int, Bookmark] = {}
        self.first_line = 0
        self.parameters = parameters
        self.owed = 0
        self.steps = "c.steps"
        self.tails: dict[Slot, str] = {}
        self._cells: set[str] = set()
        self.indent = 1
        self._lines: list[str] = []
        self._preamble: dict[str, str] = {}
        source.functions.append(self)

    @property
    def invocation(self) -> str:
        return f"{self.name}({', '.join(['t', *self.parameters])})"

    def add_to(self, module: list[str]) -> None:
        preamble = [f" {name} = {value}" for name, value in self._preamble.items()]
        preamble[:0] = [f" nonlocal {', '.join(sorted(self._cells))}"] * bool(self._cells)
        module += (f" {line}" for line in (f"global {self.name}", f"def {self.invocation}:", *preamble))
        self.first_line = len(module) + 1
        module += (f" {line}" for line in self._lines or [" pass"])

    def write(self, statement: str) -> None:
        self._lines += [" " * self.indent + line for line in statement.split("\n")]

    @contextmanager
    def bookmarked(self, phase: Phase, statement: ir.Statement | None = None) -> Iterator[None]:
        """A frame that yields or calls in the lines written here stands at that bookmark."""
        start = len(self._lines)
        yield
        if self.variant:
            self.bookmarks |= dict.fromkeys(range(start, len(self._lines)), Bookmark(self.variant, phase, statement))

    @contextmanager
    def under(self, header: str) -> Iterator[None]:
        self.write(header)
        self.indent += 1
        length = len(self._lines)
        yield
        if len(self._lines) == length:
            self.write("pass")
        self.indent -= 1

    def pay(self, keep: int = 0) -> None:
        """Brings the clock up to date, but for `keep` steps."""
        if self.owed != keep:
            self.write(f"{self.steps} += {self.owed - keep}")
        self.owed = keep

    def probe(self, site: int | None, call: str = "step({})") -> None:
        """Writes a call of one of the `Probes`, if the block has a site."""
        if site is not None:
            self.write(f"probes.{call.format(site)}")

    def variable(self, slot: Slot) -> str:
        if slot.sprite in self.source.cell_owners:
            self._cells.add(cell_name(slot))
            return cell_name(slot)
        if slot.sprite == 0:
            return f"G[{slot.index}]"
        self._preamble["V"] = "t.variables"
        return f"V[{slot.index}]"

    def rejoin(self) -> str:
        """Makes the variables that have tails whole again. It can go before another statement on its line."""
        text = ""
        for slot, tail in self.tails.items():
            front, joined = self.variable(slot), self.source.writer.name(join)
            text += f"{front} = {joined}(t, {front}, {tail}) if {tail} else {front}; {tail} = ''; "
        return text

    def expression(self, node: ir.Expression, depth: int = 0) -> Code:
        match node:
            case ir.Constant():
                return self.source.writer.constant(node.value)
            case ir.ReadVariable():
                return Code(self.variable(node.slot), node.kinds, simple=True)
            case ir.ReadArgument():
                return Code(f"a{node.position}", node.kinds, simple=True)
            case ir.NameList():
                finder = finder_name(node.slot) if node.has_finder else None
                return Code(self._list(node.slot), node.kinds, simple=True, finder=finder)
        if depth >= _DEEPEST_EXPRESSION:
            part = Function(self.source, self.parameters)
            part.write(f"return {part.expression(node)}")
            return Code(part.invocation, node.kinds)
        arguments = [self.expression(argument, depth + 1) for argument in node.arguments]
        bindings = self._bind_in_order(node.operation, node.arguments, arguments)
        code = self._apply(node.operation, arguments)
        if bindings:
            code = f"({code} if {' and '.join(f'({binding}) is not None' for binding in bindings)} else None)"
        return replace(code, kinds=node.kinds) if isinstance(code, Code) else Code(code, node.kinds)

    def perform(self, operation: Operation, nodes: list[ir.Expression]) -> str:
        arguments = [self.expression(node) for node in nodes]
        bindings = self._bind_in_order(operation, nodes, arguments)
        lines = [*(f"({binding})" for binding in bindings), str(self._apply(operation, arguments))]
        return "\n".join(lines + [f"{items.finder}.edited = True" for items in arguments if items.finder])

    def attempt(self, statement: _Statement, text_of: Callable[[_Statement], str]) -> None:
        """Writes the statement, after its guess if it has one."""
        if statement.guess is None:
            self.write(text_of(statement))
            return
        rest = self.source.writer.counter()
        self.write(f"global {rest}")
        with self.under("try:"), self.under(f"if not {rest}:"):
            self.write(text_of(cast("_Statement", statement.guess)))
        self.write(f"except {self.source.writer.name(WRONG_GUESS)}: {rest} = {REST_AFTER_WRONG_GUESS}")
        with self.under(f"if {rest}:"):
            self.write(f"{rest} -= 1\n{text_of(statement)}")

    def _bind_in_order(self, operation: Operation, nodes: list[ir.Expression], arguments: list[Code]) -> list[str]:
        """An inline form may skip or reorder arguments, which random numbers would show. So they get names first."""
        bindings = []
        if operation.inline and len(nodes) > 1 and any(map(ir.rolls, nodes)):
            for index, argument in enumerate(arguments):
                if not argument.simple:
                    arguments[index] = Code(self.source.writer.temporary(), argument.kinds, simple=True)
                    bindings.append(f"{arguments[index]} := {argument}")
        return bindings

    def _apply(self, operation: Operation, arguments: list[Code]) -> str | Code:
        writer = self.source.writer
        if operation.inline and (text := operation.inline(writer, *arguments)):
            return text
        texts = ["t"] * operation.wants_target + [argument.text for argument in arguments]
        return f"{writer.name(operation.function)}({', '.join(texts)})"

    def _list(self, slot: Slot) -> str:
        if slot.sprite == 0:
            return f"L{slot.index}"
        self._preamble[f"l{slot.index}"] = f"t.lists[{slot.index}]"
        return f"l{slot.index}"
