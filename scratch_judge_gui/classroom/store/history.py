"""Undo and redo: each of the teacher's steps is kept in the class file, as the rows before it and after it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from scratch_judge_gui.classroom.store.database import Database, Row, where


class UndoStep:
    """Gathers one edit's changes: each a table, a row's key, and its values before and after."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.changes: list[tuple[str, Row, Row, Row]] = []

    def change(self, table: str, key: Row, **after: object) -> None:
        """Sets some columns of a row. One that is not there yet is made first, with its defaults."""
        select = f"SELECT {', '.join(after)} FROM {table} WHERE {where(key)}"
        if not self.database.one(select, *key.values()):
            self.database.insert(table, key)
        if (before := dict(self.database.run(select, *key.values())[0])) != after:
            self.changes.append((table, key, before, after))
            self.database.update(table, key, after)


@contextmanager
def undo_step(database: Database, kind: str) -> Iterator[UndoStep]:
    """One edit, saved together with the way back. It ends what could be redone."""
    with database.transaction():
        yield (step := UndoStep(database))
        if step.changes:
            database.run("DELETE FROM history WHERE undone")
            database.insert("history", {"kind": kind, "changes": json.dumps(step.changes)})


def next_step(database: Database, *, back: bool) -> sqlite3.Row | None:
    """The step to undo, or else the one to redo."""
    return database.one(f"SELECT * FROM history WHERE undone != ? ORDER BY id {'DESC' if back else ''} LIMIT 1", back)


def take_step(database: Database, *, back: bool) -> None:
    """Undoes a step, or else redoes one."""
    with database.transaction(), database.decoding():
        if step := next_step(database, back=back):
            changes = json.loads(step["changes"])
            for table, key, before, after in reversed(changes) if back else changes:
                if not all(name.isidentifier() for name in (table, *key, *before, *after)):
                    raise database.damaged()
                database.update(table, key, before if back else after)
            database.update("history", {"id": step["id"]}, {"undone": back})


def forget_steps(database: Database) -> None:
    """For the transaction of any change that is no step, and that an undo could write over."""
    database.run("DELETE FROM history")
