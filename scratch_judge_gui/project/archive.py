"""The zip around project.json and its assets."""

import io
import zipfile
import zlib

from scratch_judge_gui.messages import Message
from scratch_judge_gui.project.errors import (
    CUT_SHORT,
    MAX_ASSET_BYTES,
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_JSON_BYTES,
    MEGABYTE,
    ONE_SPRITE,
    TOO_COSTLY,
    Damaged,
    NotAProject,
    TooLarge,
)
from scratch_judge_gui.project.sound_length import sound_seconds

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


def has_too_many_files(content: bytes) -> bool:
    """Ask before opening a zip, since zipfile makes an object of every entry before it tells how many there are."""
    return content.count(b"PK\1\2") > MAX_FILES


class Archive:
    """As in Scratch, a file counts if it lies at the top of the zip or one folder down."""

    def __init__(self, content: bytes) -> None:
        if has_too_many_files(content):
            raise TooLarge(TOO_COSTLY)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except ZIP_FAULTS:
            raise Damaged(CUT_SHORT) from None
        self._head_bytes_left = MAX_FILE_BYTES
        deepest_first = sorted(self._zip.infolist(), key=lambda entry: -entry.filename.count("/"))
        self._entries = {
            entry.filename.rpartition("/")[2]: entry for entry in deepest_first if entry.filename.count("/") <= 1
        }

    def size(self, name: str) -> int:
        """Unpacked."""
        return self._entries[name].file_size if name in self._entries else 0

    def project_json(self) -> bytes:
        entry = self._entries.get("project.json")
        if entry is None:
            if "sprite.json" in self._entries:
                raise NotAProject(ONE_SPRITE)
            if any(name.lower().endswith((".sb3", ".sb2", ".sb")) for name in self._entries):
                raise NotAProject(
                    Message("project.zip_of_projects", "it is a zip with projects inside, so unpack it first")
                )
            raise NotAProject(Message("project.no_json", "there is no project.json inside"))
        if entry.file_size > MAX_JSON_BYTES:
            most = MAX_JSON_BYTES // MEGABYTE
            raise TooLarge(Message("project.large_json", "its scripts and data take more than {mb} MB", mb=most))
        content = self._unpack(entry, entry.file_size)
        if content is None:
            raise Damaged(Message("project.packed_wrongly", "its project.json cannot be unpacked"))
        return content

    def has(self, name: str) -> bool:
        return name in self._entries and self._entries[name].file_size <= MAX_ASSET_BYTES

    def asset(self, name: str) -> bytes | None:
        """None if the file is missing, broken or too large: a project opens without it."""
        return self._unpack(self._entries[name], self._entries[name].file_size) if self.has(name) else None

    def sound_seconds(self, name: str, saved_seconds: float) -> float | None:
        entry = self._entries[name]

        def read_head(count: int) -> bytes:
            # A file can list a sound any number of times, and each look at it takes time.
            self._head_bytes_left -= count
            if self._head_bytes_left < 0:
                raise TooLarge(Message("project.many_sounds", "it has too many sounds"))
            return self._unpack(entry, count) or b""

        return sound_seconds(read_head, entry.file_size, saved_seconds)

    def _unpack(self, entry: zipfile.ZipInfo, count: int) -> bytes | None:
        # Scratch reads no other method, and the others unpack without a bound.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return None
        try:
            with self._zip.open(entry) as packed:
                return packed.read(count)
        except ZIP_FAULTS:
            return None
