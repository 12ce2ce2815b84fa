"""The account of a project's memory. It follows from the project's data alone, so it is the same on every machine."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NoReturn

from scratch_judge_gui.engine.errors import OutOfMemory
from scratch_judge_gui.project import Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.machine import Machine
    from scratch_judge_gui.engine.target import Target

VALUE_BYTES = 8
TEXT_BYTES = 16
CHARACTER_BYTES = 2
ASCII_CHARACTER_BYTES = 1
BLOCK_BYTES = 100
SPRITE_BYTES = 1000
THREAD_BYTES = 250
CALL_BYTES = 100

_LEAST_STEPS_APART = 25_000
_STEPS_APART_FOR_EACH_VALUE = 50


@dataclass(frozen=True, slots=True)
class MemoryLimit:
    """With `count_saved` off, the scripts and whatever was there before the green flag are free."""

    bytes: int = 1024**3
    count_saved: bool = True


class Memory:
    def __init__(self, machine: Machine, limit: MemoryLimit) -> None:
        self._machine = machine
        self._limit = limit
        self._free = 0
        self._next_step = 0
        self._value_count = 0
        self.peak = 0
        self.most_bytes = limit.bytes
        self.longest_text = limit.bytes // ASCII_CHARACTER_BYTES
        self.longest_list = limit.bytes // VALUE_BYTES
        self.checked_depth = 100

    def begin(self) -> None:
        """Called when the input is in place: at the green flag, unless it has been called before."""
        if not self._limit.count_saved and not self._free:
            self._free = self._account()
        self._next_step = self._machine.clock.steps + _LEAST_STEPS_APART

    def measure(self) -> None:
        used = max(0, self._account() - self._free)
        self._next_step = self._machine.clock.steps + max(
            _LEAST_STEPS_APART, _STEPS_APART_FOR_EACH_VALUE * self._value_count
        )
        self._charge(used)

    def measure_if_due(self) -> None:
        if self._machine.clock.steps >= self._next_step:
            self.measure()

    def measure_deep_call(self, depth: int) -> None:
        """Recursion can grow without a frame ever ending."""
        self.checked_depth = depth + max(depth, self._value_count) // 4
        self.measure()

    def refuse_text(self, length: int) -> NoReturn:
        self.peak = max(self.peak, length * ASCII_CHARACTER_BYTES)
        raise OutOfMemory

    def refuse_list(self) -> NoReturn:
        self.peak = max(self.peak, (self.longest_list + 1) * VALUE_BYTES)
        raise OutOfMemory

    def _charge(self, used: int) -> None:
        self.peak = max(self.peak, used)
        if used > self._limit.bytes:
            raise OutOfMemory

    def _account(self) -> int:
        machine = self._machine
        stay = machine.tier.stay
        self._value_count, text_bytes, native_calls = stay.account() if stay else (*_count_values(machine.targets), 0)
        threads = machine.scheduler.threads
        return (
            machine.program.block_count * BLOCK_BYTES
            + len(machine.targets) * SPRITE_BYTES
            + len(threads) * THREAD_BYTES
            + (native_calls + sum(len(thread.callers) for thread in threads)) * CALL_BYTES
            + self._value_count * VALUE_BYTES
            + text_bytes
        )


def _count_values(targets: Iterable[Target]) -> tuple[int, int]:
    """The variables and items, and the bytes of their texts."""
    count = 0
    distinct: set[Value] = set()
    for target in targets:
        for values in (target.variables, *target.lists):
            count += len(values)
            distinct.update(values)
    return count, _text_bytes(distinct)


def _text_bytes(distinct: Iterable[Value]) -> int:
    """Copies of a text share their letters, in Scratch as here."""
    return sum(
        TEXT_BYTES + len(text) * (ASCII_CHARACTER_BYTES if text.isascii() else CHARACTER_BYTES)
        for text in distinct
        if isinstance(text, str)
    )
