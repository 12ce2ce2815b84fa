"""All that speaks to wasmtime. A module gets one bounded memory and one function to call, and no WASI."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from functools import cache
from typing import TypeAlias, cast

import wasmtime
from wasmtime import _ffi as c_api
from wasmtime._func import maybe_raise_last_exn

from scratch_judge_gui.engine.native.runtime.heap import PAGE

CompiledModule: TypeAlias = wasmtime.Module

_MOST_BYTES = 1536 * 1024**2  # the runtime's sizes are signed, and have 32 bits
_MOST_BYTES_IF_CAPPED = 256 * 1024**2


def _new_engine(reservation: int | None) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # the other cores mark other hand-ins
    config.memory_may_move = False
    c_api.wasmtime_config_wasm_branch_hinting_set(config.ptr(), True)
    if reservation:
        config.memory_reservation = reservation
        config.memory_guard_size = PAGE
    return wasmtime.Engine(config)


@cache
def _engine() -> tuple[wasmtime.Engine, int]:
    """With the most memory that it can give. Reserving gigabytes of addresses saves every check of a bound."""
    engine = _new_engine(None)
    try:
        with wasmtime.Store(engine) as store:
            wasmtime.Memory(store, wasmtime.MemoryType(wasmtime.Limits(1, 1)))
    except wasmtime.WasmtimeError:  # as under `ulimit -v`
        return _new_engine(_MOST_BYTES_IF_CAPPED), _MOST_BYTES_IF_CAPPED
    return engine, _MOST_BYTES


def compile_module(text: str) -> CompiledModule:
    return wasmtime.Module(_engine()[0], text)


class Sandbox:
    """One instance of a module. Its memory never moves, and may grow to `most_bytes`."""

    def __init__(self, module: CompiledModule, most_bytes: int, call_python: Callable[[], None]) -> None:
        engine, possible = _engine()
        self.most_bytes = min(most_bytes, possible)
        self._store = wasmtime.Store(engine)
        self._store.set_limits(memory_size=self.most_bytes)
        python = wasmtime.Func(self._store, wasmtime.FuncType([], []), call_python)
        self._exports = wasmtime.Instance(self._store, module, [python]).exports(self._store)
        self._memory = cast("wasmtime.Memory", self._exports["memory"])
        self.bytes = memoryview(b"")
        self.see_growth()

    def see_growth(self) -> None:
        """Makes `bytes` cover all of the memory."""
        start = ctypes.addressof(self._memory.data_ptr(self._store).contents)
        cells = (ctypes.c_ubyte * self._memory.data_len(self._store)).from_address(start)
        self.bytes = memoryview(cells).cast("B")

    def function(self, name: str, takes: int = 0, gives: int = 0) -> Callable[..., int]:
        """An export that takes and gives that many 32-bit integers, at most one.

        It is called through wasmtime's C API, since `Func.__call__` takes as long as a frame's work.
        """
        export = self._exports[name]
        assert isinstance(export, wasmtime.Func)
        argument, result, trap = c_api.wasmtime_val_t(), c_api.wasmtime_val_t(), ctypes.POINTER(c_api.wasm_trap_t)()
        call, given, got, at = c_api.wasmtime_func_call, argument.of, result.of, ctypes.byref
        passed = self._store._context(), at(export._func), at(argument), takes, at(result), gives, at(trap)

        def call_export(number: int = 0) -> int:
            given.i32 = number
            if (error := call(*passed)) or trap:
                failure = wasmtime.WasmtimeError._from_ptr(error) if error else wasmtime.Trap._from_ptr(trap)
                maybe_raise_last_exn()  # what `call_python` raised
                # Its last line has the cause. The others list WebAssembly's calls, which mean nothing to a teacher.
                raise RuntimeError(str(failure).strip().rpartition("\n")[2].strip()) from failure
            return got.i32

        return call_export

    def close(self) -> None:
        self.bytes = memoryview(b"")
        self._store.close()
