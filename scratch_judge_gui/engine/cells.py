"""Variables that compiled scripts hold in closure cells, which Python reads as quickly as locals."""

from collections.abc import Iterator
from types import CellType

from scratch_judge_gui.project import Value


class CellVariables:
    """Lets the rest of the engine read them like the list that they replace."""

    __slots__ = ("_cells",)

    def __init__(self, cells: list[CellType]) -> None:
        self._cells = cells

    def __len__(self) -> int:
        return len(self._cells)

    def __iter__(self) -> Iterator[Value]:
        return (cell.cell_contents for cell in self._cells)

    def __getitem__(self, index: int) -> Value:
        value: Value = self._cells[index].cell_contents
        return value

    def __setitem__(self, index: int, value: Value) -> None:
        self._cells[index].cell_contents = value
