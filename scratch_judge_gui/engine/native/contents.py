"""A run's variables and lists, and a script's stack of calls, as a sandbox holds them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.bookmarks import Activation
from scratch_judge_gui.engine.compiler.statements import RECURSION_WINDOW
from scratch_judge_gui.engine.native.runtime.layout import CONSTANTS, REGISTERS, STACK
from scratch_judge_gui.engine.native.runtime.turns import TRAIL_BITS
from scratch_judge_gui.engine.native.scripts import NativeScript
from scratch_judge_gui.engine.native.storage import Storage
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.project import Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.machine import Machine

_LARGEST_INT = 2**31 - 1


class Contents:
    """`owners` are the stage and the script's own sprite. Other sprites' data comes along only for the account."""

    def __init__(self, machine: Machine, script: NativeScript, storage: Storage) -> None:
        self._machine, self._script, self._storage = machine, script, storage
        self.owners: list[Target] = []
        self._variables: list[list[Value]] = []  # each owner's, which must not be asked of it meanwhile

    def copy_in(self, target: Target, activations: list[Activation]) -> None:
        self.owners = [self._machine.stage, target][: len(self._script.addresses.owners)]
        self._variables = [owner.variables for owner in self.owners]
        machine, storage, addresses = self._machine, self._storage, self._script.addresses
        most_items = min(machine.most_items, _LARGEST_INT // 4)
        storage.empty()
        storage.set(
            REGISTERS,
            longest_text=min(machine.memory.longest_text, _LARGEST_INT),
            most_items=most_items,
            list_count=addresses.list_count,
            record_width=self._script.record_width,
        )
        storage.put_list(CONSTANTS, [machine.questions.answer, *addresses.constants], 0, at=addresses.answer)
        storage.put_list(
            STACK, [value for activation in activations for value in self._record(activation)], _LARGEST_INT
        )
        for number, owner in enumerate(self.owners):
            at = addresses.first_variable[owner.data.index]
            storage.put_list(addresses.counted_list(number), list(owner.variables), 0, at)
        for slot in addresses.lists:
            storage.put_list(addresses.items(slot), self.owners[bool(slot.sprite)].lists[slot.index], most_items)
        others = [other for other in machine.targets if other not in self.owners]
        rest = [value for other in others for values in (other.variables, *other.lists) for value in values]
        storage.put_list(addresses.counted_list(len(self.owners) + len(addresses.lists)), rest, 0)
        storage.plan_collection()

    def copy_out_watched(self) -> None:
        address_of = self._script.addresses.variable
        for slot in self._script.watched:
            self._variables[bool(slot.sprite)][slot.index] = self._storage.take(address_of(slot))

    def copy_out_variables(self) -> None:
        for number, variables in enumerate(self._variables):
            for index, value in enumerate(self._storage.take_list(self._script.addresses.counted_list(number))):
                variables[index] = value

    def copy_out_lists(self) -> None:
        storage, addresses, finders = self._storage, self._script.addresses, self._machine.finders
        for slot in addresses.lists:
            values, items = addresses.items(slot), self.owners[bool(slot.sprite)].lists[slot.index]
            unedited = storage.get(values, "unedited")
            if unedited < len(items) and slot in finders:
                finders[slot].edited = True
            items[unedited:] = storage.take_list(values, unedited)
            storage.set(values, unedited=len(items))

    def _record(self, activation: Activation) -> list[Value]:
        bookmark, arguments, trail, counters = activation
        latest = reversed(trail[-RECURSION_WINDOW - 1 :])
        packed = [float(sum(number << TRAIL_BITS * place for place, number in enumerate(latest)))]
        record = [float(self._script.numbers[bookmark]), *arguments, *packed * bookmark.variant.has_trail, *counters]
        return record + [0.0] * (self._script.record_width - len(record))

    def activations(self) -> list[Activation]:
        values, width, activations = self._storage.take_list(STACK), self._script.record_width, []
        for start in range(0, len(values), width):
            bookmark = self._script.bookmarks[int(values[start])]
            variant = bookmark.variant
            rest = start + 1 + variant.argument_count
            packed = int(values[rest]) if variant.has_trail else 0
            trail = tuple(packed >> TRAIL_BITS * place & 2**TRAIL_BITS - 1 for place in range(RECURSION_WINDOW, -1, -1))
            loops, first = self._machine.program.module.loops_around(bookmark), rest + variant.has_trail
            counters = tuple(map(float, values[first : first + len(loops)]))
            activations.append(Activation(bookmark, tuple(values[start + 1 : rest]), trail, counters))
        return activations

    def depth(self) -> int:
        return self._storage.get(STACK, "length") // self._script.record_width - 1

    def callers(self) -> int:
        """How many the thread would have in Python."""
        storage, size, count = self._storage, 8 * self._script.record_width, 0
        for depth in reversed(range(self.depth())):
            caller = self._script.bookmarks[int(storage.take(storage.get(STACK, "items") + size * depth))]
            if caller.waits_on_callers and isinstance(caller.statement, ir.Call):
                return count + depth + 1  # no call above one that is not direct can be direct
            count += caller.waits_on_callers
        return count
