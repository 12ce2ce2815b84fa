"""From the IR to a Python module: a generator for each script, and for each way that a custom block is called."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.calls import ends_parked, may_yield
from scratch_judge_gui.engine.compiler.function import Function, Source
from scratch_judge_gui.engine.compiler.plain import DEEPEST, descend
from scratch_judge_gui.engine.compiler.procedures import Mode, Variants, is_direct, parameters_of
from scratch_judge_gui.engine.compiler.statements import RECURSION_WINDOW, Place, StatementWriter


class EntryNames(NamedTuple):
    script: ir.HatScript
    start: str
    condition: str


class Module(NamedTuple):
    source: str
    constants: dict[str, object]
    entries: list[EntryNames]


def emit(unit: ir.Unit, cell_owners: Mapping[int, int]) -> Module:
    source, variants = Source(cell_owners), Variants()
    writer = StatementWriter(variants)
    entries = [_script(source, writer, script, f"script{number}") for number, script in enumerate(unit.scripts)]
    while variants.unwritten:
        procedure, mode = variants.unwritten.pop()
        (_plain_procedure if mode is Mode.PLAIN else _procedure)(source, writer, variants, procedure, mode)
    return Module(source.text(), source.writer.constants, entries)


def _script(source: Source, writer: StatementWriter, script: ir.HatScript, name: str) -> EntryNames:
    function = Function(source, [], name)
    function.probe(script.site)
    yields = any(map(may_yield, ir.walk(script.body)))
    writer.body(function, script.body, Place(warp=False, marked=not yields))  # a script's end is a change
    _finish(function, generator=yields)
    if script.condition:
        condition = Function(source, [], f"{name}_condition")
        condition.owed = script.condition.cost
        condition.pay()
        condition.write(f"return {condition.expression(script.condition.inputs[0])}")
    return EntryNames(script, name, f"{name}_condition")


def _procedure(
    source: Source, writer: StatementWriter, variants: Variants, procedure: ir.Procedure, mode: Mode
) -> None:
    function = Function(source, parameters_of(procedure, mode), variants.name(procedure, mode))
    place = Place(warp=mode in (Mode.WARP, Mode.ENTERING_WARP), in_contained=mode is Mode.WARP and procedure.contained)
    if mode is not Mode.WARP_LOST:
        function.owed = 1  # the "define" hat
        arguments = "".join(f", a{position}" for position in range(len(procedure.parameters)))
        function.probe(procedure.site, f"enter({{}}{arguments})")
    if mode is Mode.WARP and procedure.may_yield:
        writer.yield_if_turn_is_over(function, place)
    if "trail" in function.parameters:
        with function.under(f"if {procedure.number} in trail[-{RECURSION_WINDOW + 1}:-1]:"):
            function.write("c.warp_end = 0")
            writer.yield_if_turn_is_over(function, place)

    if mode is Mode.ENTERING_WARP:
        _body_that_may_lose_warp(function, writer, variants, procedure)
    elif mode is Mode.WARP_LOST:
        for number, section in enumerate(_sections(procedure.body)[1:], 1):
            with function.under(f"if section <= {number}:"):
                writer.body(function, section, place)
                function.pay()
    else:
        writer.body(function, procedure.body, place)
    _finish(function, generator=procedure.may_yield)


def _plain_procedure(
    source: Source, writer: StatementWriter, variants: Variants, procedure: ir.Procedure, mode: Mode
) -> None:
    function = Function(source, parameters_of(procedure, mode), variants.name(procedure, mode))
    function.steps, function.owed = "s", 1
    place = Place(warp=True, plain=True, marked=True)
    if not is_direct(procedure):
        generator = f"{variants.name(procedure, Mode.WARP)}({', '.join(['t', *parameters_of(procedure, Mode.WARP)])})"
        function.write(f"if depth > {DEEPEST}: return {source.writer.name(descend)}(t, s, depth, {generator})")
    if procedure.may_yield:
        writer.yield_if_turn_is_over(function, place)
    writer.body(function, procedure.body, place)
    function.write(f"return s + {function.owed}")


def _body_that_may_lose_warp(
    function: Function, writer: StatementWriter, variants: Variants, procedure: ir.Procedure
) -> None:
    """In Scratch, waking from `ask` or the like outside any loop ends "run without screen refresh" for that call."""
    *sections, last = _sections(procedure.body)
    for number, section in enumerate(sections, 1):
        writer.body(function, section, Place(warp=True))
        function.pay()
        arguments = ", ".join(["t", *function.parameters, str(number)])
        with function.under("if c.steps == c.woke_at:"):
            function.write(f"c.warp_end = 0\nyield {variants.name(procedure, Mode.WARP_LOST)}({arguments})\nreturn")
    writer.body(function, last, Place(warp=True))


def _sections(body: list[ir.Statement]) -> list[list[ir.Statement]]:
    sections: list[list[ir.Statement]] = [[]]
    for statement in body:
        sections[-1].append(statement)
        if ends_parked([statement]):
            sections.append([])
    return sections


def _finish(function: Function, generator: bool) -> None:
    function.pay()
    if generator:
        function.write("return\nyield")
