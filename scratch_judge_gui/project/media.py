"""Finds the files of costumes and sounds, and notes those that are missing."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from scratch_judge_gui.project.json_values import JsonObject, as_number
from scratch_judge_gui.project.model import Costume, Sound
from scratch_judge_gui.project.notices import Notices
from scratch_judge_gui.project.sound_length import STAND_IN_SECONDS


class Files(Protocol):
    def has(self, name: str) -> bool: ...

    def asset(self, name: str) -> bytes | None: ...

    def sound_seconds(self, name: str, saved_seconds: float) -> float | None:
        """None if the file is no sound."""


class Media:
    """`files` is None for a bare project.json. Each asset comes with the names that its file may have."""

    def __init__(self, files: Files | None, notices: Notices) -> None:
        self._files = files
        self._notices = notices

    def costume(
        self,
        sprite: str,
        name: str,
        files: tuple[str, ...],
        *,
        centre: tuple[float, float] | None,
        resolution: float,
        from_scratch2: bool = False,
        text_files: tuple[str, ...] = (),
    ) -> Costume:
        file = self._find(files, partial(self._notices.missing_costume, sprite, name))
        text = self._find(text_files, partial(self._notices.missing_text, sprite, name)) if text_files else None
        file_format = _format(file or files[0])
        return Costume(
            name,
            file_format,
            partial(self._read, file),
            centre,
            # The editor takes every bitmap for a double one unless the file says 1.
            resolution=1.0 if resolution == 1 or file_format == "svg" else 2.0,
            from_scratch2=from_scratch2,
            read_text_layer=partial(self._read, text) if text and file_format != "svg" else None,
        )

    def sound(self, sprite: str, name: str, files: tuple[str, ...], saved: JsonObject) -> Sound:
        file = self._find(files, partial(self._notices.missing_sound, sprite, name))
        seconds = None
        if self._files and file:
            rate = as_number(saved.get("rate"))
            saved_seconds = as_number(as_number(saved.get("sampleCount")) / rate) if rate > 0 else 0.0
            seconds = self._files.sound_seconds(file, max(saved_seconds, 0.0))
            if seconds is None:
                self._notices.broken_sound(sprite, name)
        return Sound(name, _format(file or files[0]), partial(self._read, file), seconds or STAND_IN_SECONDS)

    def _find(self, names: tuple[str, ...], note_missing: Callable[[], None]) -> str | None:
        if self._files is None:
            self._notices.no_media()
            return None
        found = next(filter(self._files.has, names), None)
        if found is None:
            note_missing()
        return found

    def _read(self, file: str | None) -> bytes | None:
        return self._files.asset(file) if self._files and file else None


def _format(file: str) -> str:
    return file.rpartition(".")[2].lower()
