"""One SQLite connection that threads take turns at, and whose failures are told in a teacher's words."""

import hashlib
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scratch_judge_gui.classroom.store.schema import APPLICATION_ID, MIGRATIONS
from scratch_judge_gui.messages import JudgeError

_SECONDS_TO_WAIT_FOR_A_LOCK = 3.0
_SMALLEST_DATABASE = 512
_UNHARMED = "What was saved before is unharmed."
_FOREIGN = "is not a class file of Scratch Judge, and is left as it is. Choose another file."
_DAMAGED = "is damaged. Use a copy of it, or mark the download again into a new class file."
_LOCKED = f"is locked by another program. Close that program, and try again. {_UNHARMED}"
_PROTECTED = "cannot be written to. Copy it to a folder of your own, and open the copy."
_CAUSES = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_FULL: f"cannot be saved, because the disk is full. Make room, and try again. {_UNHARMED}",
    sqlite3.SQLITE_IOERR: f"cannot be read or saved. Check that its disk is there and is not full. {_UNHARMED}",
    sqlite3.SQLITE_READONLY: _PROTECTED,
    sqlite3.SQLITE_PERM: _PROTECTED,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it is a file, in a folder that you may write to.",
    sqlite3.SQLITE_NOTADB: _FOREIGN,
}


class ClassFileError(JudgeError):
    """The class file cannot be read or saved. The change that met this was not made."""


class Database:
    """With no path it is a temporary file, which SQLite removes.

    It keeps SQLite's rollback journal: a write-ahead log would make it several files, and fails on a school's
    network drive.
    """

    def __init__(self, path: Path | None) -> None:
        self._name = str(path or "The temporary class file")
        self._lock = threading.RLock()
        # SQLite would take a file of one byte for an empty one, and write over it.
        with suppress(OSError):
            if path and path.is_file() and 0 < path.stat().st_size < _SMALLEST_DATABASE:
                raise ClassFileError(f"{self._name} {_FOREIGN}")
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
            self._migrate()
        except BaseException:
            self.close()
            with suppress(OSError):
                # With anything in it, it is the work of another program that came first.
                if is_new and path and not path.stat().st_size:
                    path.unlink()
            raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def run(self, statement: str, *values: object) -> list[sqlite3.Row]:
        """Outside a transaction, it is one of its own."""
        with self._lock, self._explained():
            return self._connection.execute(statement, [_storable(value) for value in values]).fetchall()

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

    def keep(self, content: bytes) -> str:
        """Stores the bytes unless they are there, and returns their hash."""
        digest = hashlib.sha256(content).hexdigest()
        if not self.one("SELECT 1 FROM contents WHERE hash = ?", digest):
            self.run("INSERT OR IGNORE INTO contents VALUES (?, ?)", digest, content)
        return digest

    def content(self, digest: str) -> bytes:
        row = self.one("SELECT CAST(bytes AS BLOB) FROM contents WHERE hash = ?", digest)
        if row is None or hashlib.sha256(row[0]).hexdigest() != digest:
            raise self.damaged()
        return bytes(row[0])

    def damaged(self) -> ClassFileError:
        return ClassFileError(f"{self._name} {_DAMAGED}")

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Around code that makes sense of stored values. SQLite cannot see damage inside one."""
        try:
            yield
        except (ValueError, TypeError, LookupError, AttributeError, zlib.error):
            raise self.damaged() from None

    def _migrate(self) -> None:
        with self.transaction(writes=False):
            version = self._version()
            if self.run("PRAGMA quick_check(1)")[0][0] != "ok":
                raise self.damaged()
        if version == len(MIGRATIONS):
            return
        with self.transaction():
            for step in MIGRATIONS[self._version() :]:
                for statement in step.split(";"):  # `executescript` would commit.
                    self.run(statement)
            self.run(f"PRAGMA application_id = {APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _version(self) -> int:
        owner, version = (int(self.run(f"PRAGMA {name}")[0][0]) for name in ("application_id", "user_version"))
        if owner != APPLICATION_ID and (owner or version or self.one("SELECT 1 FROM sqlite_master")):
            raise ClassFileError(f"{self._name} {_FOREIGN}")
        if version > len(MIGRATIONS):
            raise ClassFileError(
                f"{self._name} was saved by a newer Scratch Judge, and is left as it is. Install the newest version."
            )
        return version

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise ClassFileError(f"{self._name} {_CAUSES.get(code, _DAMAGED)}") from error
        except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes.
            raise self.damaged() from None


def _storable(value: object) -> object:
    """A project's text or a file's name may hold half a character, which SQLite refuses."""
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value
