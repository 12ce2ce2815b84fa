"""Finds the files of costumes and sounds, and gathers the warnings about a project that opens all the same."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from scratch_judge_gui.messages import Message, with_texts
from scratch_judge_gui.project.errors import MAX_MEDIA_BYTES, TOO_COSTLY, TooLarge
from scratch_judge_gui.project.json_values import JsonObject, as_number
from scratch_judge_gui.project.model import Costume, Sound
from scratch_judge_gui.project.sound_length import STAND_IN_SECONDS

_MOST_SHOWN = 20
_LONGEST_NAME = 60


class Notices:
    """Gathers the warnings, each once, with the project's names in them made short and printable."""

    def __init__(self) -> None:
        self._warnings: dict[str, None] = {}

    def add(self, warning: Message) -> None:
        self._warnings[with_texts(warning, _tidy)] = None

    def shown(self) -> list[str]:
        warnings = list(self._warnings)
        if (more := len(warnings) - _MOST_SHOWN) <= 1:
            return warnings
        rest = Message.counted(
            "project.more_warnings",
            "There is {count} more warning about the project's file.",
            "There are {count} more warnings about the project's file.",
            more,
        )
        return [*warnings[:_MOST_SHOWN], rest]


def _tidy(name: str) -> str:
    shown = "".join(character if character.isprintable() else " " for character in name[:_LONGEST_NAME])
    return f"{shown}…" if len(name) > _LONGEST_NAME else shown


_NO_MEDIA = Message(
    "media.none", "The file has scripts but no costumes or sounds, so stand-ins are drawn and sounds take no time."
)


class Files(Protocol):
    def has(self, name: str) -> bool: ...

    def size(self, name: str) -> int: ...

    def asset(self, name: str) -> bytes | None: ...

    def sound_seconds(self, name: str, saved_seconds: float) -> float | None:
        """None if the file is no sound."""


@dataclass(frozen=True, slots=True)
class FileReader:
    """Reads one costume or sound when it is called. `file` is None if that is missing."""

    files: Callable[[], Files | None]
    file: str | None

    def __call__(self) -> bytes | None:
        return files.asset(self.file) if self.file and (files := self.files()) else None


class Media:
    """`files` is None for a bare project.json. Each asset comes with the names that its file may have."""

    def __init__(self, files: Files | None, notices: Notices) -> None:
        self._files = files
        self._notices = notices
        self._bytes_left = MAX_MEDIA_BYTES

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
        of = {"name": name, "sprite": sprite}
        if (file := self._find(files)) is None:
            self._warn(
                Message(
                    "media.no_costume",
                    'The costume "{name}" of "{sprite}" is missing from the file, so a stand-in is drawn.',
                    **of,
                )
            )
        if (text := self._find(text_files)) is None and text_files:
            self._warn(
                Message(
                    "media.no_text", 'The text on the costume "{name}" of "{sprite}" is missing from the file.', **of
                )
            )
        file_format = _format(file or files[0])
        return Costume(
            name,
            file_format,
            self._reader(file),
            centre,
            # The editor takes every bitmap for a double one unless the file says 1.
            resolution=1.0 if resolution == 1 or file_format == "svg" else 2.0,
            from_scratch2=from_scratch2,
            read_text_layer=self._reader(text) if text and file_format != "svg" else None,
        )

    def sound(self, sprite: str, name: str, files: tuple[str, ...], saved: JsonObject) -> Sound:
        of, seconds = {"name": name, "sprite": sprite}, None
        if (file := self._find(files)) is None:
            self._warn(
                Message(
                    "media.no_sound",
                    'The sound "{name}" of "{sprite}" is missing from the file, so it takes no time.',
                    **of,
                )
            )
        if self._files and file:
            rate = as_number(saved.get("rate"))
            saved_seconds = as_number(as_number(saved.get("sampleCount")) / rate) if rate > 0 else 0.0
            seconds = self._files.sound_seconds(file, max(saved_seconds, 0.0))
            if seconds is None:
                self._warn(
                    Message(
                        "media.bad_sound", 'The sound "{name}" of "{sprite}" is damaged, so it takes no time.', **of
                    )
                )
        return Sound(name, _format(file or files[0]), self._reader(file), seconds or STAND_IN_SECONDS)

    def _find(self, names: tuple[str, ...]) -> str | None:
        return next(filter(self._files.has, names), None) if self._files else None

    def _warn(self, warning: Message) -> None:
        self._notices.add(warning if self._files else _NO_MEDIA)

    def _reader(self, file: str | None) -> FileReader:
        files = self._files
        # A file can be listed any number of times, and whatever compares projects reads it for each.
        self._bytes_left -= files.size(file) if files and file else 0
        if self._bytes_left < 0:
            raise TooLarge(TOO_COSTLY)
        return FileReader(lambda: files, file)


def _format(file: str) -> str:
    return file.rpartition(".")[2].lower()
