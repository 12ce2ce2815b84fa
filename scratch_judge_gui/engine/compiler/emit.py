"""From the IR to a Python module: a generator for each script, and for each way that a custom block is called."""

from __future__ import annotations

from collections.abc import Mapping
from types import CodeType
from typing import NamedTuple

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.bookmarks import Bookmark, Phase
from scratch_judge_gui.engine.compiler.calls import may_yield
from scratch_judge_gui.engine.compiler.code import Writer
from scratch_judge_gui.engine.compiler.function import Function, Source
from scratch_judge_gui.engine.compiler.operation import Acts
from scratch_judge_gui.engine.compiler.plain import DEEPEST, descend
from scratch_judge_gui.engine.compiler.procedures import Mode, Variant, Variants, is_direct, parameters_of, sections
from scratch_judge_gui.engine.compiler.statements import Place, StatementWriter, place_of


class EntryNames(NamedTuple):
    script: ir.HatScript
    start: str
    condition: str


class Continuation(NamedTuple):
    """A module like the project's, whose first function is a generator that goes on from one bookmark.

    It takes the sprite, the arguments, any trail, the counters, the generator of a direct call that is under way, and
    whether the script has yielded at the bookmark. Its first `next` only brings it there.
    """

    code: CodeType
    functions: list[str]


class Module:
    """`bookmarks` tells where a frame of its code stands, by the function's name and the line.

    `polls` has each by the signal that it yields, with the name of a function that tries its tests.
    """

    def __init__(self, unit: ir.Unit, cell_owners: Mapping[int, int]) -> None:
        self._cell_owners, self._names = cell_owners, Writer()
        self.constants = self._names.constants
        self.variants = Variants()
        self._writer = StatementWriter(self.variants)
        self._continuations: dict[Bookmark, Continuation] = {}
        self._paths: dict[Bookmark, list[ir.Statement]] = {}
        source = Source(cell_owners, self._names)
        self.entries = [self._script(source, script, f"script{number}") for number, script in enumerate(unit.scripts)]
        self.polls = {self.variants.signal(poll.loop): (poll, _tests(source, poll)) for poll in unit.polls}
        self.text = self._complete(source)
        self.bookmarks = source.bookmarks()
        self.code = compile(self.text, "<project>", "exec")

    def path_to(self, bookmark: Bookmark) -> list[ir.Statement]:
        """The C-blocks around the bookmark's statement, outermost first, and then that statement."""
        if bookmark not in self._paths:
            self._paths[bookmark] = _path(self.variants.body(bookmark.variant), bookmark.statement)
        return self._paths[bookmark]

    def loops_around(self, bookmark: Bookmark) -> list[ir.Statement]:
        path = self.path_to(bookmark)
        return [each for each in (path[:-1] if bookmark.phase is Phase.BEFORE else path) if isinstance(each, ir.LOOPS)]

    def has_continuation(self, bookmark: Bookmark) -> bool:
        return bookmark in self._continuations

    def continuation(self, bookmark: Bookmark) -> Continuation:
        if bookmark not in self._continuations:
            source = Source(self._cell_owners, self._names)
            self._go_on_from(source, bookmark)
            code = compile(self._complete(source), "<project>", "exec")
            self.bookmarks |= source.bookmarks()
            self._continuations[bookmark] = Continuation(code, [function.name for function in source.functions])
        return self._continuations[bookmark]

    def _complete(self, source: Source) -> str:
        while self.variants.unwritten:
            procedure, mode = self.variants.unwritten.pop()
            (self._plain_procedure if mode is Mode.PLAIN else self._procedure)(source, procedure, mode)
        return source.text()

    def _script(self, source: Source, script: ir.HatScript, name: str) -> EntryNames:
        function = Function(source, [], name, Variant(script, Mode.NORMAL))
        function.probe(script.site)
        yields = any(map(may_yield, ir.walk(script.body)))
        self._writer.body(function, script.body, Place(warp=False, marked=not yields))  # a script's end is a change
        _finish(function, generator=yields)
        if script.condition:
            condition = Function(source, [], f"{name}_condition")
            condition.owed = script.condition.cost
            condition.pay()
            condition.write(f"return {condition.expression(script.condition.inputs[0])}")
        return EntryNames(script, name, f"{name}_condition")

    def _procedure(self, source: Source, procedure: ir.Procedure, mode: Mode) -> None:
        variant = Variant(procedure, mode)
        function = Function(source, parameters_of(procedure, mode), self.variants.name(procedure, mode), variant)
        place = place_of(variant)
        if mode is Mode.WARP_LOST:
            for number, section in enumerate(sections(procedure.body)[1:], 1):
                with function.under(f"if section <= {number}:"):
                    self._writer.body(function, section, place)
                    function.pay()
        else:
            function.owed = 1  # the "define" hat
            arguments = "".join(f", a{position}" for position in range(len(procedure.parameters)))
            function.probe(procedure.site, f"enter({{}}{arguments})")
            self._writer.beginning(function, procedure, mode, place)
            self._writer.body(function, self.variants.body(variant), place)
        _finish(function, generator=procedure.may_yield)

    def _plain_procedure(self, source: Source, procedure: ir.Procedure, mode: Mode) -> None:
        name = self.variants.name(procedure, mode)
        function = Function(source, parameters_of(procedure, mode), name, Variant(procedure, Mode.WARP))
        function.steps, function.owed = "s", 1
        place = Place(warp=True, plain=True, marked=True)
        if not is_direct(procedure):
            arguments = ", ".join(["t", *parameters_of(procedure, Mode.WARP)])
            generator = f"{self.variants.name(procedure, Mode.WARP)}({arguments})"
            with function.bookmarked(Phase.START):
                function.write(f"if depth > {DEEPEST}: return {self._names.name(descend)}(t, s, depth, {generator})")
        self._writer.beginning(function, procedure, mode, place)
        self._writer.body(function, procedure.body, place)
        function.write(f"return s + {function.owed}")

    def _go_on_from(self, source: Source, bookmark: Bookmark) -> None:
        variant, phase, statement = bookmark
        arguments = [f"a{position}" for position in range(variant.argument_count)] + ["trail"] * variant.has_trail
        counters = [f"n{level}" for level in range(len(self.loops_around(bookmark)))]
        name = self._names.function_name("rest")
        function = Function(source, [*arguments, *counters, "callee", "yielded"], name, variant)
        place, body = place_of(variant), self.variants.body(variant)
        with function.bookmarked(phase, statement):
            calling = phase is Phase.AFTER and isinstance(statement, ir.Call) and not bookmark.waits_on_callers
            function.write("yield from callee" if calling else "yield")
        if phase is Phase.AFTER and isinstance(statement, ir.Perform) and statement.operation.acts is Acts.PARKS:
            function.write("if yielded: c.woke_at = c.steps")
        if place.warp:
            function.write("if yielded: c.start_warp()")
        if statement:
            self._writer.rest(function, body, self.path_to(bookmark), phase, place)
        else:
            if isinstance(variant.owner, ir.Procedure):
                function.owed = 1
                if phase is Phase.START:
                    self._writer.beginning(function, variant.owner, variant.mode, place)
            self._writer.body(function, body, place)
        function.pay()


def _tests(source: Source, poll: ir.Poll) -> str:
    function = Function(source, [])
    function.write(f"return {' or '.join(function.expression(test).text for test in poll.tests)}")
    return function.name


def _path(body: list[ir.Statement], wanted: ir.Statement | None) -> list[ir.Statement]:
    for statement in body:
        if statement is wanted:
            return [statement]
        for inner in statement.bodies:
            if path := _path(inner, wanted):
                return [statement, *path]
    return []


def _finish(function: Function, generator: bool) -> None:
    function.pay()
    if generator:
        function.write("return\nyield")
