"""One script, with the custom blocks that it calls, as a WebAssembly module.

The module's code has no text of the project's. Its one import is the call to Python, so it can reach nothing else.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.bookmarks import Bookmark
from scratch_judge_gui.engine.compiler.procedures import Mode, Variant
from scratch_judge_gui.engine.native import sandbox
from scratch_judge_gui.engine.native.expressions import Addresses, PythonCall
from scratch_judge_gui.engine.native.runtime import account, heap, turns
from scratch_judge_gui.engine.native.runtime.layout import REGISTERS, Registers
from scratch_judge_gui.engine.native.statements import FunctionWriter
from scratch_judge_gui.engine.native.translate import FunctionScope, WasmCode, definitions, name_of

if TYPE_CHECKING:
    from scratch_judge_gui.engine.program import Program

_EXPORTED = (account.take_account, heap.allocate_bytes, heap.plan_collection)


class NativeScript:
    """`bookmarks` lists, by number, the places where it can pause and go on."""

    def __init__(self, program: Program, script: ir.HatScript) -> None:
        self.variants = program.module.variants
        self.addresses = Addresses(program.project, script.sprite)
        watched = {slot for poll, _ in program.module.polls.values() for slot in poll.watched}
        self.watched = [slot for slot in watched if slot.sprite in self.addresses.owners]
        self.reporters: list[PythonCall] = []
        self.numbers: dict[Bookmark, int] = {}
        self._included = [Variant(script, Mode.NORMAL)]
        self._resuming: dict[str, FunctionWriter] = {}
        self._called: dict[str, FunctionWriter] = {}
        for variant in self._included:
            name = self.include(variant)
            self._resuming[f"{name}.resume"] = FunctionWriter(self, variant, resuming=True)
            if isinstance(variant.owner, ir.Procedure) and variant.mode is not Mode.WARP_LOST:
                self._called[name] = FunctionWriter(self, variant, resuming=False)
        self.bookmarks = {number: bookmark for bookmark, number in self.numbers.items()}
        self.heap_start = self.addresses.end + 8
        self.record_width = max(writer.record_width for writer in self._resuming.values())

    def include(self, variant: Variant) -> str:
        """Gives the name of its function, which will be written."""
        if variant not in self._included:
            self._included.append(variant)
        return f"$block{self._included.index(variant)}"

    def number_of(self, bookmark: Bookmark) -> int:
        return self.numbers.setdefault(bookmark, len(self.numbers) + 1)

    @cached_property
    def compiled(self) -> sandbox.CompiledModule:
        return sandbox.compile_module(self.text())

    def text(self) -> str:
        resuming = {name: writer for name, writer in self._resuming.items() if writer.bookmarks}
        writers = resuming | self._called
        scope = FunctionScope({"$depth": "int", "$bookmark": "int", "$steps": "Long"})
        functions = [writer.text(name, self.record_width) for name, writer in writers.items()]
        functions.append(scope.define("$run", [], "None", _run(scope, resuming)))
        callees = [
            callee for each in (scope, *(writer.scope for writer in writers.values())) for callee in each.callees
        ]
        exports = [f'(export "{function.__name__}" (func {name_of(function)}))' for function in _EXPORTED]
        pages = self.heap_start // heap.PAGE + 1
        return "\n".join(
            [
                f'(module (import "" "python" (func $python)) (memory (export "memory") {pages})',
                '(export "run" (func $run))',
                *exports,
                *functions,
                definitions([*_EXPORTED, *callees]),
                ")",
            ]
        )


def _run(scope: FunctionScope, resuming: dict[str, FunctionWriter]) -> str:
    """Calls the block of the innermost record, again and again, until Python is needed."""
    arguments = (
        f"(i64.load (i32.const {REGISTERS + Registers.offset('steps')})) (local.get $depth) (local.get $bookmark)"
    )
    calls = "\n".join(
        f"(if (i32.le_u (local.get $bookmark) (i32.const {writer.bookmarks[-1]}))"
        f" (then (br $called (call {name} {arguments}))))"
        for name, writer in resuming.items()
    )
    return f"""(loop $again
        (local.set $depth {scope.call(turns.get_ready).code})
        (local.set $bookmark {scope.call(turns.bookmark_at, WasmCode("(local.get $depth)", "int")).code})
        (local.set $steps (block $called (result i64) {calls} (unreachable)))
        (br_if $again {scope.call(turns.can_go_on, WasmCode("(local.get $steps)", "Long")).code}))"""
