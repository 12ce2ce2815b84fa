"""The zip around project.json and its assets."""

import io
import zipfile
import zlib

from .errors import Damaged, NotAProject, TooLarge
from .limits import MAX_ASSET_BYTES, MAX_JSON_BYTES, MEGABYTE

_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


class Archive:
    """As in Scratch, a file counts if it lies at the top of the zip or one folder down."""

    def __init__(self, content: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _ZIP_FAULTS:
            raise Damaged("it is cut short, perhaps by a download that did not finish") from None
        deepest_first = sorted(self._zip.infolist(), key=lambda entry: -entry.filename.count("/"))
        self._entries = {
            entry.filename.rpartition("/")[2]: entry for entry in deepest_first if entry.filename.count("/") <= 1
        }

    def project_json(self) -> bytes:
        entry = self._entries.get("project.json")
        if entry is None:
            if "sprite.json" in self._entries:
                raise NotAProject("it holds a single sprite")
            if any(name.lower().endswith((".sb3", ".sb2", ".sb")) for name in self._entries):
                raise NotAProject("it is a zip with projects inside, so unpack it first")
            raise NotAProject("there is no project.json inside")
        if entry.file_size > MAX_JSON_BYTES:
            raise TooLarge(f"its scripts and data take more than {MAX_JSON_BYTES // MEGABYTE} MB")
        content = self._unpack(entry)
        if content is None:
            raise Damaged("its project.json cannot be unpacked")
        return content

    def has(self, name: str) -> bool:
        return name in self._entries

    def asset(self, name: str) -> bytes | None:
        """None if the file is missing, broken or too large: a project opens without it."""
        entry = self._entries.get(name)
        return self._unpack(entry) if entry and entry.file_size <= MAX_ASSET_BYTES else None

    def _unpack(self, entry: zipfile.ZipInfo) -> bytes | None:
        # Scratch reads no other method, and the others unpack without a bound.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return None
        try:
            with self._zip.open(entry) as packed:
                return packed.read(entry.file_size)
        except _ZIP_FAULTS:
            return None
