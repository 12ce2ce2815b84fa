"""Undo and redo: each of the teacher's steps is kept as the rows before it and after it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from scratch_judge_gui.classroom.store.database import Database

Row = dict[str, Any]


class _Change(NamedTuple):
    table: str
    key: Row
    before: Row
    after: Row


class UndoStep:
    """Tables and columns are named by the program, never by a user."""

    def __init__(self, database: Database, kind: str) -> None:
        self.database, self.kind = database, kind
        self.changes: list[_Change] = []

    def change(self, table: str, key: Row, **after: object) -> None:
        """A row that is not there yet is made first, with its defaults."""
        select = f"SELECT {', '.join(after)} FROM {table} WHERE {_where(key)}"
        if not self.database.one(select, *key.values()):
            marks = ", ".join("?" * len(key))
            self.database.run(f"INSERT INTO {table} ({', '.join(key)}) VALUES ({marks})", *key.values())
        if (before := dict(self.database.run(select, *key.values())[0])) != after:
            self.changes.append(_Change(table, key, before, after))
            _update(self.database, table, key, after)


class History:
    """It lasts for as long as the class is open."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []

    @contextmanager
    def step(self, kind: str) -> Iterator[UndoStep]:
        with self._database.transaction():
            yield (step := UndoStep(self._database, kind))
        if step.changes:
            self.done.append(step)
            self.undone.clear()

    def undo(self) -> None:
        if self.done:
            with self._database.transaction():
                for change in reversed(self.done[-1].changes):
                    _update(self._database, change.table, change.key, change.before)
            self.undone.append(self.done.pop())

    def redo(self) -> None:
        if self.undone:
            with self._database.transaction():
                for change in self.undone[-1].changes:
                    _update(self._database, change.table, change.key, change.after)
            self.done.append(self.undone.pop())

    def clear(self) -> None:
        self.done, self.undone = [], []


def _where(key: Row) -> str:
    return " AND ".join(f"{column} = ?" for column in key)


def _update(database: Database, table: str, key: Row, values: Row) -> None:
    columns = ", ".join(f"{column} = ?" for column in values)
    database.run(f"UPDATE {table} SET {columns} WHERE {_where(key)}", *values.values(), *key.values())
