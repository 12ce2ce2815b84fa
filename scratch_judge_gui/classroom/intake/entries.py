"""Lists the files of a folder or a zip in one form, without unpacking anything."""

import os
import re
import stat
import struct
import sys
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from scratch_judge_gui.classroom.intake.kinds import ask_for_project, is_clutter
from scratch_judge_gui.messages import Message, system_reason
from scratch_judge_gui.project.archive import ZIP_FAULTS

READ_FAULTS = (*ZIP_FAULTS, struct.error)
MAX_DEPTH = 30

_UTF8_FLAG = 0x800
_ENCRYPTED_FLAG = 0x1
_UNICODE_PATH_FIELD = 0x7075
# Windows writes a zip's names in the code page of the computer's language, and does not say which.
_LOCAL_CODE_PAGE = "oem" if sys.platform == "win32" else "cp437"
# In the code pages of Japan, China and Korea, the second byte of a character may be that of a backslash.
_PERHAPS_HALF = re.compile(r"(?<=[^\0-\x7f])\\")
_SURELY_HALF = re.compile(r"(?<=[^\0-\x7f])\\(?=[.\\ _])")
_SEPARATING = re.compile(r"[\0-\x7f]{2}\\")

_SHORTCUT = Message("file.shortcut", '"{name}" is a shortcut to a file elsewhere, which is not followed.', name="")
_SPECIAL = Message("file.special", '"{name}" is not an ordinary file.', name="")
_PASSWORD = Message("file.password", '"{name}" is in a zip with a password.', name="")
_ODD_PACKING = Message("file.odd_packing", '"{name}" is packed in an unusual way.', name="")


@dataclass(frozen=True, slots=True)
class DownloadEntry:
    """A file of a download or, if its path ends in a slash, a folder.

    `read` gives up to so many bytes. `refusal` says why it will not be read, once `naming` has put the name in.
    """

    path: str
    size: int = 0
    modified: float = 0.0
    read: Callable[[int], bytes] = lambda count: b""
    refusal: Message | None = None
    name_is_guessed: bool = False


def file_entry(file: Path, name: str) -> DownloadEntry:
    status = file.stat()
    refusal = None if stat.S_ISREG(status.st_mode) else ask_for_project(_SPECIAL)
    return DownloadEntry(_tidy(name), status.st_size, status.st_mtime, partial(_read_file, file), refusal)


def folder_entries(root: Path) -> Iterator[DownloadEntry]:
    root = root.resolve()
    folders = [root]
    while folders:
        folder = folders.pop()
        try:
            children = sorted(child for child in folder.iterdir() if not is_clutter(child.name))
        except OSError as error:
            if folder == root:
                raise
            yield DownloadEntry(_tidy(folder.relative_to(root).as_posix()), refusal=read_fault(error))
            continue
        for child in children:
            name = child.relative_to(root).as_posix()
            try:
                # Unlike is_symlink, this also sees the junctions of Windows.
                target = Path(os.path.realpath(child))
                if not target.is_relative_to(root):
                    yield DownloadEntry(_tidy(name), refusal=ask_for_project(_SHORTCUT))
                elif not target.is_dir():
                    yield file_entry(target, name)
                elif target == child:
                    folders.append(child)
                    yield DownloadEntry(_tidy(name) + "/")
            except OSError as error:
                yield DownloadEntry(_tidy(name), refusal=read_fault(error))


def zip_entries(archive: zipfile.ZipFile) -> Iterator[DownloadEntry]:
    parts_by_backslash = any(_SEPARATING.search(info.orig_filename) for info in archive.infolist())
    for info in archive.infolist():
        name, is_guessed = _name(info)
        if is_guessed and len(name) == len(info.orig_filename):  # It was read byte by byte.
            name = (_SURELY_HALF if parts_by_backslash else _PERHAPS_HALF).sub("＼", name)
        # Nothing is ever written, but whoever uses these paths should not have to fear them.
        parts = [part for part in _tidy(name).replace("\\", "/").split("/") if part not in ("", ".", "..")]
        if not parts or any(map(is_clutter, parts)):
            continue
        if name.endswith(("/", "\\")):
            yield DownloadEntry("/".join(parts) + "/")
        else:
            read = partial(_read_packed, archive, info)
            yield DownloadEntry("/".join(parts), info.file_size, _modified(info), read, _refusal(info), is_guessed)


def read_fault(error: Exception) -> Message:
    """One of `READ_FAULTS` as a refusal."""
    if isinstance(error, OSError) and error.strerror:
        message = Message("file.unreadable", '"{name}" cannot be read ({why}).', name="", why=system_reason(error))
        return message.advising("Check that you can open it.")
    return Message("file.damaged", '"{name}" is damaged and cannot be unpacked.', name="").advising(
        "Download it again. If that does not help: "
        'Ask the pupil for the .sb3 file that "Save to your computer" in Scratch\'s File menu makes.'
    )


def _tidy(name: str) -> str:
    """Macs store an accent apart from its letter, and Linux allows names that are no text at all."""
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode()).replace("\0", "")


def _name(info: zipfile.ZipInfo) -> tuple[str, bool]:
    if info.flag_bits & _UTF8_FLAG:
        return info.orig_filename, False
    stored = info.orig_filename.encode("cp437")
    try:
        return (_unicode_path(info.extra) or stored).decode(), False
    except UnicodeDecodeError:
        return stored.decode(_LOCAL_CODE_PAGE, "replace"), True


def _unicode_path(extra: bytes) -> bytes:
    """WinRAR and others add the name in UTF-8, after a version byte and a checksum."""
    at = 0
    while at + 4 <= len(extra):
        field, size = struct.unpack_from("<HH", extra, at)
        if field == _UNICODE_PATH_FIELD:
            return extra[at + 9 : at + 4 + size]
        at += 4 + size
    return b""


def _modified(info: zipfile.ZipInfo) -> float:
    with suppress(ValueError, OverflowError, OSError):
        return datetime(*info.date_time).timestamp()
    return 0.0


def _refusal(info: zipfile.ZipInfo) -> Message | None:
    if stat.S_ISLNK(info.external_attr >> 16):
        return ask_for_project(_SHORTCUT)
    if info.flag_bits & _ENCRYPTED_FLAG:
        return _PASSWORD.advising("Unpack the zip, and choose the folder.")
    # The other methods unpack without a bound.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return _ODD_PACKING.advising("Unpack the zip, and choose the folder.")
    return None


def _read_file(file: Path, count: int) -> bytes:
    with file.open("rb") as stream:
        return stream.read(count)


def _read_packed(archive: zipfile.ZipFile, info: zipfile.ZipInfo, count: int) -> bytes:
    with archive.open(info) as stream:
        return stream.read(count)
