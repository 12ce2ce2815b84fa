"""A folder or zip of hand-ins, which is read where it lies."""

import io
import threading
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Self

from scratch_judge_gui.classroom.intake.entries import (
    MAX_DEPTH,
    READ_FAULTS,
    DownloadEntry,
    file_entry,
    folder_entries,
    read_fault,
    zip_entries,
)
from scratch_judge_gui.classroom.intake.kinds import HEAD_BYTES, PROJECT_SUFFIXES, FileKind, kind_of, naming, reason
from scratch_judge_gui.files.names import is_litter
from scratch_judge_gui.messages import JudgeError, Message, system_reason
from scratch_judge_gui.project.archive import has_too_many_files
from scratch_judge_gui.project.errors import MAX_FILE_BYTES, MEGABYTE

MAX_ENTRIES = 50_000
MAX_INNER_ZIP_BYTES = 2000 * MEGABYTE

_OFFICE_ENTRIES = frozenset({"[Content_Types].xml", "mimetype"})


class Download:
    """`files` are paths with forward slashes. A pupil's own zip that holds projects counts as a folder."""

    def __init__(self, path: Path) -> None:
        self.name = path.resolve().name if path.is_dir() else path.stem
        self._path = path
        self._lock = threading.Lock()
        self._zip: zipfile.ZipFile | None = None
        self._inner: tuple[DownloadEntry, zipfile.ZipFile, dict[str, DownloadEntry]] | None = None
        self._inner_bytes = 0
        self._listed = 0
        self._entries: dict[str, DownloadEntry] = {}
        self._kinds: dict[str, FileKind] = {}
        self._copies: Counter[str] = Counter()
        try:
            entries = self._within_limits(self._list())
            for entry in entries:
                if not entry.path.endswith("/"):
                    self._take(entry)
            if self._is_document():
                raise _wrong_choice(Message("download.document", "{path} holds no Scratch project.", path=path))
        except BaseException:
            self.close()
            raise
        parents = {str(parent) + "/" for entry in entries for parent in PurePosixPath(entry.path).parents}
        self.empty_folders = tuple(sorted({entry.path for entry in entries if entry.path.endswith("/")} - parents))
        self.files = tuple(sorted(self._entries))
        self.names_are_guessed = any(entry.name_is_guessed for entry in entries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._inner = None
            if self._zip:
                self._zip.close()

    def read(self, file: str) -> bytes:
        """May be called from several threads. The message of a `JudgeError` fits a pupil's row."""
        entry = self._entries.get(file)
        if entry is None:
            gone = Message("file.gone", '"{name}" is not among the hand-ins any more.', name=PurePosixPath(file).name)
            raise JudgeError(gone.advising("Choose another file."))
        if entry.refusal:
            raise JudgeError(self.why_no_project(file))
        try:
            with self._lock:
                return entry.read(entry.size + 1)
        except READ_FAULTS as error:
            raise JudgeError(naming(file, read_fault(error))) from None

    def narrow(self, files: Collection[str]) -> None:
        """From now on it has only these."""
        self.files = tuple(file for file in self.files if file in files)

    def kind(self, file: str) -> FileKind:
        return FileKind.EMPTY_FOLDER if file.endswith("/") else self._kinds[file]

    def modified(self, file: str) -> float:
        return self._entries[file].modified

    def why_no_project(self, file: str) -> Message:
        refusal = self._entries[file].refusal
        return naming(file, refusal) if refusal else reason(file, self._kinds[file])

    def _list(self) -> Iterable[DownloadEntry]:
        path = self._path
        if path.is_dir():
            return folder_entries(path)
        entry = file_entry(path, path.name)
        if entry.refusal:
            raise _wrong_choice(Message("download.special", "{path} is neither a folder nor a zip.", path=path))
        if path.suffix.lower() in PROJECT_SUFFIXES:
            return [entry]
        head = entry.read(HEAD_BYTES)
        kind = kind_of(path.name, head)
        if kind is FileKind.PROJECT:
            return [entry]
        if kind is FileKind.ARCHIVE:
            raise JudgeError(
                Message("download.archive", "{path} is not a zip. Unpack it, and choose the folder.", path=path)
            )
        if kind is not FileKind.ZIP and not (kind is FileKind.OTHER and head.startswith(b"PK")):
            raise _wrong_choice(
                Message("download.other", "{path} is not a folder, a zip or a Scratch project.", path=path)
            )
        try:
            self._zip = zipfile.ZipFile(path)
        except READ_FAULTS:
            why = Message(
                "download.damaged", "{path} is damaged, perhaps by a download that did not finish.", path=path
            )
            raise JudgeError(why.advising("Get it again.")) from None
        return [entry] if is_zipped_project(self._zip.namelist()) else zip_entries(self._zip)

    def _is_document(self) -> bool:
        """A workbook or a slide show is a zip too, whose folders must not become pupils."""
        if self._zip is None or FileKind.PROJECT in self._kinds.values():
            return False
        return self._path.suffix.lower() != ".zip" or not _OFFICE_ENTRIES.isdisjoint(self._zip.namelist())

    def _within_limits(self, entries: Iterable[DownloadEntry]) -> list[DownloadEntry]:
        path, listed = self._path, []
        for entry in entries:
            self._listed += 1
            if self._listed > MAX_ENTRIES:
                raise _wrong_choice(
                    Message(
                        "download.many",
                        "{path} holds more than {most:,} files and folders.",
                        path=path,
                        most=MAX_ENTRIES,
                    )
                )
            if entry.path.count("/") > MAX_DEPTH:
                raise _wrong_choice(
                    Message("download.deep", "{path} has folders more than {most} deep.", path=path, most=MAX_DEPTH)
                )
            listed.append(entry)
        return listed

    def _take(self, entry: DownloadEntry, is_inner: bool = False) -> None:
        if entry.size > MAX_FILE_BYTES:
            large = Message("file.large", '"{name}" has more than {mb} MB.', name="", mb=MAX_FILE_BYTES // MEGABYTE)
            entry = replace(entry, refusal=large.advising("Ask for a smaller project."))
        entry = replace(entry, path=self._unused(entry.path))
        try:
            kind = self._look_at(entry, is_inner)
        except READ_FAULTS as error:
            entry, kind = replace(entry, refusal=read_fault(error)), FileKind.UNREADABLE
        if kind is not None:
            self._entries[entry.path] = entry
            self._kinds[entry.path] = kind

    def _unused(self, path: str) -> str:
        """A zip can hold one name twice, and neither file may be lost."""
        original = PurePosixPath(path)
        while path in self._copies:
            self._copies[str(original)] += 1
            path = str(original.with_name(f"{original.stem} ({self._copies[str(original)]}){original.suffix}"))
        self._copies[path] = 0
        return path

    def _look_at(self, entry: DownloadEntry, is_inner: bool) -> FileKind | None:
        """None for a zip whose files have been taken in its place."""
        if entry.refusal:
            return FileKind.UNREADABLE
        if not entry.size:
            return FileKind.EMPTY
        if entry.path.lower().endswith(PROJECT_SUFFIXES):
            return FileKind.PROJECT
        head = entry.read(HEAD_BYTES)
        kind = kind_of(entry.path, head)
        if not head.startswith(b"PK\3\4") or b"[Content_Types].xml" in head:
            return kind
        self._inner_bytes += entry.size
        if self._inner_bytes > MAX_INNER_ZIP_BYTES:
            path, size = self._path, MAX_INNER_ZIP_BYTES // MEGABYTE
            why = Message("download.zips", "The zips inside {path} have more than {mb} MB in all.", path=path, mb=size)
            raise JudgeError(why.advising("Unpack them first."))
        if has_too_many_files(content := entry.read(entry.size)):
            return kind
        archive = zipfile.ZipFile(io.BytesIO(content))
        if is_zipped_project(archive.namelist()):
            return FileKind.PROJECT
        if is_inner or len(archive.namelist()) > MAX_ENTRIES // 10:
            return kind
        files = {inner.path: inner for inner in zip_entries(archive) if inner.path.count("/") <= MAX_DEPTH}
        if not any(path.lower().endswith((*PROJECT_SUFFIXES, ".zip", "/project.json")) for path in files):
            return kind
        self._inner = (entry, archive, files)
        for inner in self._within_limits(files.values()):
            if not inner.path.endswith("/"):
                read = partial(self._read_inner, entry, inner.path)
                self._take(replace(inner, path=f"{entry.path}/{inner.path}", read=read), is_inner=True)
        return None

    def _read_inner(self, outer: DownloadEntry, path: str, count: int) -> bytes:
        """Only the last inner zip stays in memory."""
        if self._inner is None or self._inner[0] is not outer:
            archive = zipfile.ZipFile(io.BytesIO(outer.read(outer.size)))
            self._inner = (outer, archive, {inner.path: inner for inner in zip_entries(archive)})
        if path not in self._inner[2]:
            raise zipfile.BadZipFile
        return self._inner[2][path].read(count)


def open_download(path: Path) -> Download:
    """Takes a folder, a zip or one project. Raises `JudgeError` if nothing can be listed."""
    try:
        return Download(path)
    except FileNotFoundError:
        why = Message("download.missing", "{file} does not exist.", file=path)
        raise JudgeError(why.advising("Check the name of the folder or zip of hand-ins.")) from None
    except OSError as error:
        why = Message("download.unreadable", "{file} cannot be read ({why}).", file=path, why=system_reason(error))
        raise JudgeError(why.advising("Check that you can open it.")) from None


def is_zipped_project(names: list[str]) -> bool:
    """Scratch finds project.json at the top or one folder down. Several of them are several projects."""
    if any(name.lower().endswith((*PROJECT_SUFFIXES, ".zip")) for name in names):
        return False
    found = [name for name in names if name.rpartition("/")[2] == "project.json"]
    # Beside other pupils' folders, it is one pupil's unpacked project.
    folders = {name.partition("/")[0] for name in names if "/" in name and not is_litter(name.partition("/")[0])}
    return "project.json" in found or (len(found) == 1 and found[0].count("/") == 1 and len(folders) <= 1)


def _wrong_choice(why: Message) -> JudgeError:
    return JudgeError(why.advising("Choose the folder or zip that holds only the hand-ins."))
