"""Unpacks a zip of tests into a temporary folder, which lasts until the program ends."""

import threading
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from scratch_judge_gui.files.names import is_litter
from scratch_judge_gui.files.temporary import temporary_folder
from scratch_judge_gui.files.text import LARGEST_TEST_FILE, MEGABYTE, too_large
from scratch_judge_gui.messages import JudgeError, Message, system_reason
from scratch_judge_gui.problem.layouts.listing import MOST_FILES, note_unpacked
from scratch_judge_gui.problem.layouts.paired import is_test_file

LARGEST_UNPACKED = 512 * MEGABYTE
_LARGEST_INDEX = 8 * MEGABYTE
_LONGEST_END_RECORD = 22 + 0xFFFF

# Workers and the window read a point's files long after the problem is opened.
_unpacked: dict[tuple[Path, int, int], TemporaryDirectory[str]] = {}
_lock = threading.Lock()


def unpack(path: Path) -> Path:
    """The folder is named like the zip, so that a message about a file in it makes sense."""
    try:
        status = path.stat()
        key = (path.absolute(), status.st_size, status.st_mtime_ns)
        with _lock:
            if key not in _unpacked or not Path(_unpacked[key].name, path.name).is_dir():
                _unpacked[key] = _extracted(path)
                note_unpacked(path.absolute(), Path(_unpacked[key].name, path.name))
            return Path(_unpacked[key].name, path.name)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        why = Message("zip.damaged", "{file} is damaged, or is not a zip.", file=path)
        raise JudgeError(why.advising("Get it again, or choose a folder.")) from None
    except OSError as error:
        raise JudgeError(
            Message("zip.stuck", "{file} cannot be unpacked: {why}.", file=path, why=system_reason(error))
        ) from None


def _extracted(path: Path) -> TemporaryDirectory[str]:
    if _index_size(path) > _LARGEST_INDEX:
        raise _too_many(path)
    with zipfile.ZipFile(path) as archive:
        members = _members(archive, path)
        temporary = temporary_folder()
        try:
            (folder := Path(temporary.name, path.name)).mkdir()
            for member in members:
                # `extract` makes no links, and stops at the size that the index states.
                file = Path(archive.extract(member, folder))
                if member.external_attr >> 16 & 0o100:
                    file.chmod(0o700)
        except BaseException:
            temporary.cleanup()
            raise
    return temporary


def _index_size(path: Path) -> int:
    """zipfile reads the whole index into memory before it tells how long that is."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _LONGEST_END_RECORD))
        _, found, record = file.read().rpartition(b"PK\x05\x06")
    size = int.from_bytes(record[8:12], "little") if found else 0
    # Some tools always write ZIP64, which leaves only a mark here. The files are counted later all the same.
    return 0 if size == 0xFFFFFFFF else size


def _members(archive: zipfile.ZipFile, path: Path) -> list[zipfile.ZipInfo]:
    if len(archive.infolist()) > MOST_FILES:
        raise _too_many(path)
    members: dict[str, zipfile.ZipInfo] = {}
    for member in archive.infolist():
        # PowerShell 5 writes backslashes.
        name = member.filename = member.filename.replace("\\", "/")
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if ".." in parts or name.startswith("/") or name[1:3] == ":/":
            why = Message("zip.outside", "{file} has a file that lies outside it: {name}.", file=path, name=name)
            raise JudgeError(why.advising("Zip the tests again."))
        if not parts or member.is_dir() or any(map(is_litter, parts)):
            continue
        if member.flag_bits & 1:
            why = Message("zip.password", "{file} has a password.", file=path)
            raise JudgeError(why.advising("Unpack it, and choose the folder."))
        # zipfile unpacks the other methods with no bound on memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            why = Message("zip.unusual", "{file} is packed in an unusual way.", file=path)
            raise JudgeError(why.advising("Unpack it, and choose the folder."))
        if member.file_size > LARGEST_TEST_FILE and is_test_file(Path(name)):
            raise too_large(path / name, LARGEST_TEST_FILE)
        if members.setdefault("/".join(parts).casefold(), member) is not member:
            why = Message("zip.twins", "{file} has two files named {name}.", file=path, name=name)
            raise JudgeError(why.advising("Keep one of them."))
    if sum(member.file_size for member in members.values()) > LARGEST_UNPACKED:
        why = Message("zip.too_large", "{file} is too large.", file=path, mb=LARGEST_UNPACKED // MEGABYTE)
        raise JudgeError(why.advising("A zip may unpack to {mb} MB."))
    return list(members.values())


def _too_many(path: Path) -> JudgeError:
    why = Message("zip.many_files", "{folder} has more than {most:,} files.", folder=path, most=MOST_FILES)
    return JudgeError(
        why.advising(
            Message("zip.one_problem", "Zip the tests of one problem.").plainly("Zip the tests of one assignment.")
        )
    )
