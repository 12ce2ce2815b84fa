"""Undo and redo: each of the teacher's steps is kept in the class file, as the rows before it and after it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from scratch_judge_gui.classroom.store.database import Database, Row, where

# What a step can change, with each table's key. Contents and results are only ever added, so they need no undoing.
_KEYS = {
    "facts": ("name",),
    "problems": ("name",),
    "pupils": ("key",),
    "files": ("id",),
    "aliases": ("pupil", "alias"),
    "hand_ins": ("pupil", "problem"),
    "remarks": ("pupil", "problem"),
    "cell_marks": ("pupil", "problem", "point"),
    "work_groups": ("pupil", "problem"),
    "dismissed_pairs": ("problem", "one", "other"),
}

_Rows = dict[tuple[object, ...], Row]


class UndoStep:
    """Gathers one edit's changes: each a table, a row's key, and its values before and after, or None for no row."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.changes: list[tuple[str, Row, Row | None, Row | None]] = []

    def change(self, table: str, key: Row, **after: object) -> None:
        """Sets some columns of a row. One that is not there yet is made, with its defaults."""
        select = f"SELECT {', '.join(after)} FROM {table} WHERE {where(key)}"
        if is_new := not self.database.one(select, *key.values()):
            self.database.insert(table, key)
        if (before := dict(self.database.run(select, *key.values())[0])) != after:
            self.changes.append((table, key, None if is_new else before, after))
            self.database.update(table, key, after)
        elif is_new:
            _put(self.database, table, key, before, None)


@contextmanager
def undo_step(database: Database, kind: str) -> Iterator[UndoStep]:
    """One edit, saved together with the way back. It ends what could be redone."""
    with database.transaction():
        yield (step := UndoStep(database))
        if step.changes and not database.is_in_wide_step:
            database.run("DELETE FROM history WHERE undone")
            database.insert("history", {"kind": kind, "changes": json.dumps(step.changes)})


@contextmanager
def wide_step(database: Database, kind: str) -> Iterator[None]:
    """Makes one step of whatever is changed inside it, other steps too, by comparing the tables before and after."""
    with undo_step(database, kind) as step:
        if database.is_in_wide_step:
            yield
            return
        before = {table: _rows(database, table) for table in _KEYS}
        database.is_in_wide_step = True
        try:
            yield
        finally:
            database.is_in_wide_step = False
        for table, old in before.items():
            new = _rows(database, table)
            changed = (key for key in old | new if old.get(key) != new.get(key))
            step.changes += [
                (table, dict(zip(_KEYS[table], key, strict=True)), old.get(key), new.get(key)) for key in changed
            ]
        if all(table == "facts" for table, *_ in step.changes):
            step.changes.clear()  # Having looked at a folder again is nothing to undo.


def next_step(database: Database, *, back: bool) -> sqlite3.Row | None:
    """The step to undo, or else the one to redo."""
    order = "DESC" if back else ""
    return database.one(f"SELECT id, kind FROM history WHERE undone != ? ORDER BY id {order} LIMIT 1", back)


def take_step(database: Database, *, back: bool) -> None:
    """Undoes a step, or else redoes one."""
    with database.transaction(), database.decoding():
        if step := next_step(database, back=back):
            database.run("PRAGMA defer_foreign_keys = ON")
            changes = json.loads(database.run("SELECT changes FROM history WHERE id = ?", step["id"])[0][0])
            for table, key, before, after in reversed(changes) if back else changes:
                if not all(name.isidentifier() for name in (table, *key, *(before or ()), *(after or ()))):
                    raise database.damaged()
                _put(database, table, key, *((after, before) if back else (before, after)))
            database.update("history", {"id": step["id"]}, {"undone": back})


def _rows(database: Database, table: str) -> _Rows:
    # A problem's rowid is its place in the term.
    rows = database.run(f"SELECT {'rowid, ' * (table == 'problems')}* FROM {table}")
    return {tuple(row[column] for column in _KEYS[table]): dict(row) for row in rows}


def _put(database: Database, table: str, key: Row, old: Row | None, new: Row | None) -> None:
    if new is None:
        database.run(f"DELETE FROM {table} WHERE {where(key)}", *key.values())
    elif old is None or (table == "files" and "name" in new):  # Two files may swap names, which an update refuses.
        database.insert(table, key | new)
    else:
        database.update(table, key, new)


def forget_steps(database: Database) -> None:
    database.run("DELETE FROM history")
