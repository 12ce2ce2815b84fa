"""Watches a folder in which pupils save their projects, and tells which of them are whole."""

import io
import zipfile
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from scratch_judge_gui.classroom.intake.download import MAX_ENTRIES
from scratch_judge_gui.classroom.intake.entries import READ_FAULTS, DownloadEntry, folder_entries
from scratch_judge_gui.classroom.intake.kinds import PROJECT_SUFFIXES
from scratch_judge_gui.judging.loading import load_hand_in
from scratch_judge_gui.judging.pool.pool import WorkerPool
from scratch_judge_gui.messages import JudgeError, find
from scratch_judge_gui.project.archive import has_too_many_files
from scratch_judge_gui.project.errors import MAX_FILE_BYTES


@dataclass(frozen=True, slots=True)
class FolderNews:
    """`whole` are the files that have become so since the last look. `unfinished` are being saved, or are broken."""

    is_there: bool
    whole: tuple[str, ...] = ()
    unfinished: tuple[str, ...] = ()


class FolderWatcher:
    """Call `look` every second or two, off the window's thread. It asks, since a shared drive tells of no changes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._last: dict[str, tuple[int, float]] = {}
        self._whole: dict[str, tuple[int, float]] = {}
        self._broken: dict[str, tuple[int, float]] = {}

    def look(self) -> FolderNews:
        """A file is whole once it has stayed the same from one look to the next, and can be read to its end."""
        try:
            entries = [each for each in islice(folder_entries(self.folder), MAX_ENTRIES) if _may_be_project(each)]
        except OSError:
            # The drive may have gone before the last news was acted on, so all is told again when it is back.
            self._whole.clear()
            return FolderNews(is_there=False)
        last, self._last = self._last, {entry.path: (entry.size, entry.modified) for entry in entries}
        whole, unfinished = [], []
        for entry in entries:
            if (stamp := self._last[entry.path]) == self._whole.get(entry.path):
                continue
            if stamp == last.get(entry.path) and stamp != self._broken.get(entry.path) and self._check(entry):
                whole.append(entry.path)
            else:
                unfinished.append(entry.path)
        return FolderNews(True, tuple(sorted(whole)), tuple(sorted(unfinished)))

    def _check(self, entry: DownloadEntry) -> bool:
        try:
            content = entry.read(entry.size + 1)
        except OSError:  # Windows locks a file while it is copied.
            return False
        if is_done := is_whole(content):
            self._whole[entry.path] = self._last[entry.path]
        elif content[-1:] != b"\0":  # A copy may take its full size first, and be filled with no new date.
            self._broken[entry.path] = self._last[entry.path]
        return is_done


def is_whole(content: bytes) -> bool:
    """Whether a project or a zip has been written to its end. A zip's list of entries comes last."""
    try:
        if content.startswith(b"PK"):
            if not has_too_many_files(content):
                zipfile.ZipFile(io.BytesIO(content)).close()
        else:
            with WorkerPool(1) as pool:
                load_hand_in(content, "", pool)
    except JudgeError as error:
        return find(error.message, "project.too_large") is not None  # Marking will say so.
    except READ_FAULTS:
        return False
    return True


def _may_be_project(entry: DownloadEntry) -> bool:
    is_named_so = entry.path.lower().endswith((*PROJECT_SUFFIXES, ".zip", "project.json"))
    return is_named_so and not entry.refusal and entry.size <= MAX_FILE_BYTES
