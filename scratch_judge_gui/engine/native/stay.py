"""A script's time in the native tier. It stands in for the script's generator, and yields just where that would.

Meanwhile the sandbox has every variable and list of the run, and Python's copies are out of date. Only the
variables that scripts poll are brought up to date after each turn.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from scratch_judge_gui.engine.blocks import operators
from scratch_judge_gui.engine.blocks.functions import FUNCTIONS
from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.bookmarks import Activation, Bookmark, Phase
from scratch_judge_gui.engine.compiler.operation import Acts
from scratch_judge_gui.engine.compiler.procedures import Variants
from scratch_judge_gui.engine.errors import OutOfMemory
from scratch_judge_gui.engine.native.activations import restore
from scratch_judge_gui.engine.native.contents import Contents
from scratch_judge_gui.engine.native.expressions import PythonCall, python_call
from scratch_judge_gui.engine.native.runtime.layout import REGISTERS, Errand, Pause, Registers
from scratch_judge_gui.engine.native.scripts import NativeScript
from scratch_judge_gui.engine.native.storage import Storage, fields
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.engine.threads import BUSY, NOT_STARTED, PARKED, RETURNED, Thread
from scratch_judge_gui.engine.values import spelled_number, to_text
from scratch_judge_gui.project import Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.machine import Machine

_GIVEN = fields(Registers, "turn_end", "stopped_early")
_TAKEN, _TAKEN_AT = fields(Registers, "steps", "bookmark"), REGISTERS + Registers.offset("steps")
_HANDED_OVER = [REGISTERS + Registers.offset(name) for name in ("first", "second", "third")]
_DATA = "variables", "lists"
_YIELD, _PERFORM = int(Pause.YIELD), int(Pause.PERFORM)  # quicker to look up

# The sandbox holds texts at two bytes a letter, with room to grow and to be collected.
_REAL_BYTES_PER_CHARGED_BYTE = 12
_SPARE_BYTES = 192 * 1024**2

# What leaving the sandbox costs, in the steps that Python would run in that time.
_COST_OF_PAUSE = 120
_COST_OF_ERRAND = 100
_MOST_CREDIT = 100_000


def _mirrored(name: str) -> Any:
    slot = getattr(Target, name)

    def read(target: Target) -> object:
        if stay := target.machine.tier.stay:
            stay.copy_out(name)
        return slot.__get__(target)

    return property(read)


class _Mirrored(Target):
    """What a target is while its data is in the sandbox. Whoever asks for the data gets it brought up to date."""

    __slots__ = ()
    variables = _mirrored("variables")
    lists = _mirrored("lists")


class _Waking(NamedTuple):
    """What a script yields at a bookmark, and whether its warp time then begins anew."""

    signal: int
    in_warp: bool


def _waking(bookmark: Bookmark, variants: Variants) -> _Waking:
    if bookmark.phase is Phase.AFTER:
        return _Waking(PARKED, bookmark.in_warp)
    if bookmark.phase is Phase.NEXT_PASS and bookmark.statement and not bookmark.in_warp:
        return _Waking(variants.signal(bookmark.statement), in_warp=False)
    return _Waking(BUSY, bookmark.in_warp)


class Stay:
    """One serves all the stays of one script on one machine. `gain` is what the latest has saved, in Python's steps.

    It also keeps a short account, its credit, and leaves as soon as that runs out.
    """

    def __init__(self, machine: Machine, script: NativeScript) -> None:
        self._machine, self._clock, self._script = machine, machine.clock, script
        most_bytes = _REAL_BYTES_PER_CHARGED_BYTE * machine.memory.most_bytes + _SPARE_BYTES
        self._storage = Storage(script, most_bytes, self._do_errand)
        self._contents = Contents(machine, script, self._storage)
        self._run = self._storage.sandbox.function("run")
        self._take_account = self._storage.sandbox.function("take_account", gives=1)
        self._errands = _errands(machine)
        self._commands: dict[ir.Statement, PythonCall] = {}
        self.thread: Thread
        self._wakings = {number: _waking(bookmark, script.variants) for number, bookmark in script.bookmarks.items()}
        self._at = 0  # the number of the innermost bookmark
        self._answer: Value = ""
        self._yielded = self._has_run_out = False
        self._outdated: tuple[str, ...] = ()  # which of `_DATA`, in Python
        self.gain = self._credit = 0

    def move_in(self, thread: Thread, activations: list[Activation]) -> bool:
        """False, with nothing changed, if the script stands where only Python has code, or its data is too large."""
        if not all(activation.bookmark in self._script.numbers for activation in activations):
            return False
        self._storage.effort, self._has_run_out = 0, False
        try:
            self._contents.copy_in(thread.target, activations)
        except OutOfMemory:
            return False
        if self._storage.get(REGISTERS, "too_large"):
            return False
        self.thread, self._at = thread, self._script.numbers[activations[-1].bookmark]
        self._yielded, self._outdated = thread.routine is not NOT_STARTED, ()
        self.gain, self._credit = -self._storage.effort, _MOST_CREDIT // 10
        self._answer = self._machine.questions.answer
        thread.routine, thread.callers = self, []
        for owner in self._contents.owners:
            owner.__class__ = _Mirrored
        return True

    def move_out(self, may_go_on: bool) -> None:
        for name in _DATA:
            self.copy_out(name)
        for owner in self._contents.owners:
            owner.__class__ = Target
        if may_go_on:
            restore(self.thread, self._contents.activations(), self._yielded)
        else:
            levels = 0 if self._has_run_out else self._contents.callers()  # for the last memory account
            self.thread.routine, self.thread.callers = iter(()), [NOT_STARTED] * levels

    def copy_out(self, name: str) -> None:
        """Brings Python's "variables" or "lists" up to date."""
        if name in self._outdated and not self._has_run_out:
            self._outdated = tuple(other for other in self._outdated if other != name)
            self._copy(self._contents.copy_out_lists if name == "lists" else self._contents.copy_out_variables)

    def _copy(self, copy: Callable[[], None]) -> None:
        effort = self._storage.effort
        copy()
        self._spend(self._storage.effort - effort)

    def account(self) -> tuple[int, int, int]:
        """The number of values, the bytes of their texts, and the levels of recursion."""
        levels = self._contents.callers() if self.thread.listed else 0  # after "stop all", it may have a last turn
        return self._take_account(), self._storage.get(REGISTERS, "text_bytes"), levels

    def close(self) -> None:
        self._storage.sandbox.close()

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        """One turn."""
        machine = self._machine
        if self._yielded:
            self._wake()
        if machine.questions.answer is not self._answer:
            self._answer = machine.questions.answer
            self._storage.put(self._script.addresses.answer, self._answer)
        while machine.tier.stay is self:
            pause = self._go_on()
            if pause == _YIELD or (pause == _PERFORM and self._perform()):
                self._yielded = True
                if self._script.watched and len(machine.scheduler.threads) > 1 and machine.tier.stay is self:
                    self._copy(self._contents.copy_out_watched)
                if self._credit < 0:
                    machine.tier.move_out()
                elif machine.program.module.polls:
                    machine.tier.make_way()
                return self._wakings[self._at].signal
            if pause == Pause.FINISHED:
                machine.tier.move_out(may_go_on=False)
                return RETURNED
            self._attend_to(pause)
        return next(self.thread.routine, RETURNED)

    def _wake(self) -> None:
        signal, in_warp = self._wakings[self._at]
        self._yielded = False
        if signal == PARKED:
            self._clock.woke_at = self._clock.steps
        if in_warp:
            self._clock.start_warp()

    def _go_on(self) -> int:
        """Runs the script until it pauses, and gives the reason."""
        clock, dice, memory = self._clock, self._machine.dice, self._storage.sandbox.bytes
        if clock.ignored_draws:
            dice.catch_up()
        began, self._outdated = clock.steps, _DATA
        _GIVEN.pack_into(
            memory,
            REGISTERS,
            clock.turn_end,
            clock.toll,
            clock.woke_at,
            clock.frame_start,
            clock.step_at(0),
            clock.tick * 1000 / FRAMES_PER_SECOND,
            self._machine.memory.checked_depth,
            clock.solo,
            began,
            clock.warp_end,
            clock.toll_end,
            dice.state,
            clock.changed,
            clock.stopped_early,
        )
        self._run()
        clock.steps, clock.warp_end, clock.toll_end, dice.state, changed, stopped, pause, self._at = _TAKEN.unpack_from(
            memory, _TAKEN_AT
        )
        clock.changed, clock.stopped_early = bool(changed), bool(stopped)
        self._spend(_COST_OF_PAUSE - (clock.steps - began))
        return pause  # type: ignore[no-any-return]

    def _spend(self, steps: int) -> None:
        self.gain -= steps
        credit = self._credit - steps
        self._credit = credit if credit < _MOST_CREDIT else _MOST_CREDIT

    def _perform(self) -> bool:
        """Whether the script must now sleep."""
        statement = self._script.bookmarks[self._at].statement
        assert isinstance(statement, ir.Perform)
        if statement not in self._commands:
            self._commands[statement] = python_call(statement.operation, statement.inputs)
        return bool(self._call(self._commands[statement])) and statement.operation.acts is Acts.PARKS

    def _attend_to(self, pause: int) -> None:
        memory = self._machine.memory
        if pause == Pause.DEEPER and (depth := self._contents.depth()) > memory.checked_depth:
            memory.measure_deep_call(depth)
        if pause >= Pause.DEEPER:
            self._storage.set(REGISTERS, recalled=False)
        if pause == Pause.LEAVE or self._credit < 0 or self._storage.get(REGISTERS, "too_large"):
            self._machine.tier.move_out()

    def _do_errand(self) -> None:
        storage, errand = self._storage, self._storage.get(REGISTERS, "errand")
        if errand == Errand.RUN_OUT:
            self._has_run_out = True  # perhaps while collecting, so that nothing there can be read
            raise OutOfMemory
        if errand >= Errand.REPORTERS:
            result = self._call(self._script.reporters[errand - Errand.REPORTERS])
            self._outdated = _DATA
        else:
            count, function = self._errands[errand]
            result = function(*map(storage.take, _HANDED_OVER[:count]))
        if result is not None:
            storage.put(_HANDED_OVER[0], result)
        self._spend(_COST_OF_ERRAND)
        if self._credit < -_MOST_CREDIT:  # only a pause tells how many steps have paid for these
            storage.set(REGISTERS, crowded=True, deepest=0, recalled=True)

    def _call(self, call: PythonCall) -> Any:
        handed_over = map(self._storage.take, _HANDED_OVER)
        values = [next(handed_over) if constant is None else constant for constant in call.arguments]
        return call.operation.function(*[self.thread.target] * call.operation.wants_target, *values)


def _errands(machine: Machine) -> dict[int, tuple[int, Callable[..., Any]]]:
    """How many values each takes, and what does it."""

    def compare(a: Value, b: Value) -> float:
        x, y = to_text(a).lower(), to_text(b).lower()
        return float((x > y) - (x < y))

    return {
        Errand.SPELL: (1, spelled_number),
        Errand.TEXT: (1, to_text),
        Errand.COMPARE: (2, compare),
        Errand.CONTAINS: (2, operators.contains),
        Errand.SINE: (1, FUNCTIONS["sin"].function),
        Errand.COSINE: (1, FUNCTIONS["cos"].function),
        Errand.POWER_OF_TEN: (1, FUNCTIONS["10 ^"].function),
        Errand.REFUSE_TEXT: (1, lambda length: machine.memory.refuse_text(int(length))),
        Errand.OVERFILL: (0, machine.overfill_list),
    }
