"""The types, single instructions and decorators of the subset."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar

Long: TypeAlias = int
Number: TypeAlias = float  # never NaN
Boxed: TypeAlias = float  # any value of Scratch's; layout.py says how

RuntimeFunction: TypeAlias = Callable[..., Any]
_Function = TypeVar("_Function", bound=RuntimeFunction)
_Element = TypeVar("_Element")

INSTRUCTIONS: dict[RuntimeFunction, str] = {}
INLINED: set[RuntimeFunction] = set()
SPECIAL_CASES: dict[RuntimeFunction, list[RuntimeFunction]] = defaultdict(list)


def wasm_type(name: str) -> str:
    return "f64" if name in ("float", "Number", "Boxed") else "i64" if name == "Long" else "i32"


class Pointer(int):
    @classmethod
    def offset(cls, field: str = "") -> int:
        """Where the field begins. With none, the size of them all."""
        names = list(cls.__annotations__)
        before = names[: names.index(field)] if field else names
        return sum(4 if wasm_type(cls.__annotations__[name]) == "i32" else 8 for name in before)


class PackedArray(Pointer, Generic[_Element]):
    """ELEMENT gives the type of an element, its size, and the instructions that load and store it."""

    ELEMENT = "", 0, "", ""

    def __getitem__(self, index: int) -> _Element:
        raise NotImplementedError

    def __setitem__(self, index: int, element: _Element) -> None:
        raise NotImplementedError


class Units(PackedArray[int]):
    ELEMENT = "int", 2, "i32.load16_u", "i32.store16"


class Ints(PackedArray[int]):
    ELEMENT = "int", 4, "i32.load", "i32.store"


class Longs(PackedArray[Long]):
    ELEMENT = "Long", 8, "i64.load", "i64.store"


class Boxes(PackedArray[Boxed]):
    ELEMENT = "Boxed", 8, "f64.load", "f64.store"


def inline(function: _Function) -> _Function:
    """Its code is pasted wherever it is called."""
    INLINED.add(function)
    return function


def special_case_of(general: RuntimeFunction) -> Callable[[_Function], _Function]:
    """It is inlined in place of the general function, where a script's values are known to have its types."""

    def register(function: _Function) -> _Function:
        SPECIAL_CASES[general].append(function)
        return inline(function)

    return register


def _instruction(text: str) -> Callable[[_Function], _Function]:
    def register(function: _Function) -> _Function:
        INSTRUCTIONS[function] = text
        return function

    return register


@_instruction("f64.floor")
def floor(number: float) -> float:
    raise NotImplementedError


@_instruction("f64.ceil")
def ceil(number: float) -> float:
    raise NotImplementedError


@_instruction("f64.nearest")
def nearest_even(number: float) -> float:
    raise NotImplementedError


@_instruction("f64.sqrt")
def sqrt(number: float) -> float:
    raise NotImplementedError


@_instruction("f64.copysign")
def copysign(size: float, sign: float) -> float:
    raise NotImplementedError


@_instruction("i64.reinterpret_f64")
def bits_of(number: float) -> Long:
    raise NotImplementedError


@_instruction("f64.reinterpret_i64")
def from_bits(bits: Long) -> float:
    raise NotImplementedError


@_instruction("i64.extend_i32_u")
def widen(number: int) -> Long:
    raise NotImplementedError


@_instruction("i64.trunc_sat_f64_s")
def truncate(number: float) -> Long:
    raise NotImplementedError


@_instruction("f64x2.splat i32x4.relaxed_trunc_f64x2_s_zero i32x4.extract_lane 0")
def quick_int(number: float) -> int:
    """As `int`, but NaN may give the least of all, and so may what is too large."""
    raise NotImplementedError


@_instruction("i32.lt_u")
def is_index(index: int, length: int) -> bool:
    raise NotImplementedError


@_instruction("memory.copy")
def copy_bytes(to: int, start: int, count: int) -> None:
    raise NotImplementedError


@_instruction("memory.fill")
def fill_bytes(start: int, byte: int, count: int) -> None:
    raise NotImplementedError


@_instruction("memory.size")
def page_count() -> int:
    raise NotImplementedError


@_instruction("memory.grow")
def add_pages(count: int) -> int:
    raise NotImplementedError


@_instruction("call $python")
def call_python() -> None:
    raise NotImplementedError


@inline
def lesser(a: int, b: int) -> int:
    return a if a < b else b


@inline
def greater(a: int, b: int) -> int:
    return a if a > b else b
