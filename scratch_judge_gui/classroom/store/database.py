"""One SQLite connection that threads take turns at, and whose failures are told in a teacher's words."""

import hashlib
import json
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from scratch_judge_gui.classroom.store.schema import APPLICATION_ID, MIGRATIONS, SUFFIX
from scratch_judge_gui.classroom.store.version_1 import add_message_data
from scratch_judge_gui.files.saving import save_bytes
from scratch_judge_gui.messages import JudgeError, Message, from_data, joined, to_data, with_texts

Row = dict[str, Any]

_SECONDS_TO_WAIT_FOR_A_LOCK = 3.0
_SMALLEST_DATABASE = 512
_UNHARMED = Message("class-file.unharmed", "What was saved before is unharmed.")


class ClassFileError(JudgeError):
    """The class file cannot be read or saved. The change that met this was not made."""


class Database:
    """An open class file of the newest schema. With no path it is a temporary file, which SQLite removes.

    It keeps SQLite's rollback journal: a write-ahead log would make it several files, and fails on a school's
    network drive.
    """

    def __init__(self, path: Path | None) -> None:
        self._name = str(path) if path else Message("class-file.temporary", "The temporary class file")
        self._path = path
        self._lock = threading.RLock()
        self.is_in_wide_step = False
        self._kept_for_now: set[str] = set()
        # SQLite would take a file of one byte for an empty one, and write over it.
        with suppress(OSError):
            if path and path.is_file() and 0 < path.stat().st_size < _SMALLEST_DATABASE:
                raise self._failure(sqlite3.SQLITE_NOTADB)
        is_new = path is not None and not os.path.lexists(path)
        with self._explained():
            self._connection = sqlite3.connect(
                path.absolute() if path else "",
                timeout=_SECONDS_TO_WAIT_FOR_A_LOCK,
                isolation_level=None,
                check_same_thread=False,
            )
        self._connection.row_factory = sqlite3.Row
        try:
            self.run("PRAGMA foreign_keys = ON")
            self.run("PRAGMA trusted_schema = OFF")
            self._migrate(path)
        except BaseException:
            self.close()
            with suppress(OSError):
                # With anything in it, it is the work of another program that came first.
                if is_new and path and not path.stat().st_size:
                    path.unlink()
            raise

    def close(self) -> None:
        with self._lock:
            unused, self._kept_for_now = self._kept_for_now, set()
            with suppress(ClassFileError):
                self._drop_unused(unused)
            self._connection.close()

    def run(self, statement: str, *values: object) -> list[sqlite3.Row]:
        """Outside a transaction, it is one of its own."""
        with self._lock, self._explained():
            return self._connection.execute(
                statement, [_storable(each) if isinstance(each, str) else each for each in values]
            ).fetchall()

    def one(self, statement: str, *values: object) -> sqlite3.Row | None:
        return next(iter(self.run(statement, *values)), None)

    @contextmanager
    def transaction(self, *, writes: bool = True) -> Iterator[None]:
        """All or nothing. One inside another is part of it."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield
                return
            try:
                self.run("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield
                self.run("COMMIT")
            finally:
                self._connection.rollback()

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Whatever is changed inside is taken back at its end, and no other thread sees it."""
        with self.transaction():
            self.run("SAVEPOINT trial")
            yield
            self.run("ROLLBACK TO trial")

    def as_bytes(self) -> bytes:
        """The whole file, also if it has been moved or deleted since it was opened."""
        with self.transaction(writes=False):
            return self._connection.serialize()

    def update(self, table: str, key: Row, values: Row) -> None:
        """Tables and columns are named by the program, never by a user."""
        columns = ", ".join(f"{column} = ?" for column in values)
        self.run(f"UPDATE {table} SET {columns} WHERE {where(key)}", *values.values(), *key.values())

    def insert(self, table: str, values: Row) -> None:
        """Takes the place of a row with the same key."""
        marks = ", ".join("?" * len(values))
        self.run(f"INSERT OR REPLACE INTO {table} ({', '.join(values)}) VALUES ({marks})", *values.values())

    def fact(self, name: str) -> str:
        row = self.one("SELECT value FROM facts WHERE name = ?", name)
        return str(row[0]) if row else ""

    def set_fact(self, name: str, value: str) -> None:
        self.insert("facts", {"name": name, "value": value})

    def keep(self, content: bytes) -> str:
        """Stores the bytes unless they are there, and returns their hash."""
        digest = hashlib.sha256(content).hexdigest()
        if not self.one("SELECT 1 FROM contents WHERE hash = ?", digest):
            with self.transaction():
                # Through a blob, since a statement would copy a large file twice.
                self.run("INSERT OR IGNORE INTO contents VALUES (?, zeroblob(?))", digest, len(content))
                with self._blob(digest, readonly=False) as blob:
                    blob.write(content)
        return digest

    def keep_for_now(self, content: bytes) -> str:
        """As `keep`, but bytes that are new go again at `close`, unless something has come to use them."""
        with self.transaction():
            before = self._connection.total_changes
            digest = self.keep(content)
            if self._connection.total_changes != before:
                self._kept_for_now.add(digest)
        return digest

    def content(self, digest: str) -> bytes:
        with self.transaction(writes=False), self._blob(digest, readonly=True) as blob:
            content = blob.read()
        if hashlib.sha256(content).hexdigest() != digest:
            raise self.damaged()
        return content

    def _blob(self, digest: str, *, readonly: bool) -> sqlite3.Blob:
        row = self.one("SELECT rowid FROM contents WHERE hash = ? AND typeof(bytes) IN ('blob', 'text')", digest)
        if row is None:
            raise self.damaged()
        return self._connection.blobopen("contents", "bytes", row[0], readonly=readonly)

    def damaged(self) -> ClassFileError:
        return self._failure(sqlite3.SQLITE_CORRUPT)

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Around code that makes sense of stored values. SQLite cannot see damage inside one."""
        try:
            yield
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, zlib.error):
            raise self.damaged() from None

    def _drop_unused(self, digests: set[str]) -> None:
        mention = """SELECT 1 FROM history WHERE instr(changes, ?1)
            UNION ALL SELECT 1 FROM problems WHERE instr(description, ?1) LIMIT 1"""
        if digests:
            with self.transaction():
                for digest in digests.difference(row[0] for row in self.run("SELECT hash FROM files")):
                    if not self.one(mention, digest):
                        self.run("DELETE FROM contents WHERE hash = ?", digest)

    def _migrate(self, path: Path | None) -> None:
        with self.transaction(writes=False):
            version = self._version()
            if self.run("PRAGMA quick_check(1)")[0][0] != "ok":
                raise self.damaged()
        if version == len(MIGRATIONS):
            return
        with self.transaction():
            version = self._version()  # Another program may have come first.
            if path and 0 < version < len(MIGRATIONS):
                self._keep_copy(path, version)
            for step in MIGRATIONS[version:]:
                for statement in step.split(";"):  # `executescript` would commit.
                    self.run(statement)
            if version == 1:
                with self.decoding():
                    add_message_data(self._connection)
            self.run(f"PRAGMA application_id = {APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _keep_copy(self, path: Path, version: int) -> None:
        """For the earlier program, which cannot open a migrated file. No other copy is written over."""
        content = self._connection.serialize()
        names = (f"{path.stem} (version {version}){f' {n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
        try:
            copy = next(
                each for each in map(path.with_name, names) if not each.exists() or each.read_bytes() == content
            )
            save_bytes(copy, content)
        except (OSError, JudgeError) as error:
            no_copy = Message(
                "class-file.no-copy",
                "{file} is from an earlier Scratch Judge, and no copy of it can be kept before it is updated.",
                file=path,
            )
            raise ClassFileError(
                no_copy.advising("Copy it to a folder of your own that has room, and open the copy.")
            ) from error

    def _version(self) -> int:
        owner, version = (int(self.run(f"PRAGMA {name}")[0][0]) for name in ("application_id", "user_version"))
        if owner != APPLICATION_ID and (owner or version or self.one("SELECT 1 FROM sqlite_master")):
            raise self._failure(sqlite3.SQLITE_NOTADB)
        if version > len(MIGRATIONS):
            newer = Message(
                "class-file.newer", "{file} was saved by a newer Scratch Judge, and is left as it is.", file=self._name
            )
            raise ClassFileError(newer.advising("Install the newest version."))
        return version

    def _failure(self, code: int) -> ClassFileError:
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR) and self._path and not os.path.lexists(self._path):
            gone = Message("class-file.gone", "{file} has been moved or deleted while it was open.", file=self._name)
            return ClassFileError(gone.advising("Save a copy of the class, and go on in the copy."))
        return ClassFileError(_explanation(code, self._name))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            raise self._failure(getattr(error, "sqlite_errorcode", 0) & 0xFF) from error
        except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes.
            raise self.damaged() from None


def where(key: Row) -> str:
    return " AND ".join(f"{column} = ?" for column in key)


def message_columns(**messages: str | None) -> Row:
    """Two columns for each message: its English, and beside that its data as JSON."""
    columns: Row = dict(messages)
    for name, text in messages.items():
        columns[f"{name}_data"] = (
            json.dumps(to_data(with_texts(text, _storable))) if isinstance(text, Message) else None
        )
    return columns


def message_in(row: sqlite3.Row, column: str) -> str:
    """The reverse of `message_columns`."""
    return read_message(row[column] or "", row[f"{column}_data"])


@lru_cache(maxsize=4096)
def read_message(english: str, data: str | None) -> str:
    """A row from version 1 has only the English."""
    return from_data(json.loads(data)) if english and data else english


def _storable(text: str) -> str:
    """A project's text or a file's name may hold half a character, which SQLite refuses."""
    return text.encode(errors="backslashreplace").decode()


def _explanation(code: int, file: str) -> Message:
    match code:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            cause = Message("class-file.locked", "{file} is locked by another program.", file=file)
            return joined([cause.advising("Close that program, and try again."), _UNHARMED])
        case sqlite3.SQLITE_FULL:
            cause = Message("class-file.disk-full", "{file} cannot be saved, because the disk is full.", file=file)
            return joined([cause.advising("Make room, and try again."), _UNHARMED])
        case sqlite3.SQLITE_IOERR:
            cause = Message("class-file.disk-fails", "{file} cannot be read or saved.", file=file)
            return joined([cause.advising("Check that its disk is there and is not full."), _UNHARMED])
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            cause = Message("class-file.protected", "{file} cannot be written to.", file=file)
            return cause.advising("Copy it to a folder of your own, and open the copy.")
        case sqlite3.SQLITE_CANTOPEN:
            cause = Message("class-file.cannot-open", "{file} cannot be opened.", file=file)
            return cause.advising("Check that it is a file, in a folder that you may write to.")
        case sqlite3.SQLITE_NOTADB:
            cause = Message(
                "class-file.foreign", "{file} is not a class file of Scratch Judge, and is left as it is.", file=file
            )
            return cause.advising("Choose another file.")
    cause = Message("class-file.damaged", "{file} is damaged.", file=file)
    return cause.advising("Use a copy of it, or mark the download again into a new class file.")
