"""What the window remembers between starts, and the file that holds it."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

from scratch_judge_gui.files.saving import make_folder, save_text
from scratch_judge_gui.messages import JudgeError, tr
from scratch_judge_gui.problem.limits import KB_IN_MB, NO_LIMITS, Limits

FORMAT_VERSION = 1
MAX_RECENT = 8
TIME_RANGE_MS = range(1, 3_600_001)
MEMORY_RANGE_MB = range(1, 16_385)
_LANGUAGE_KEYS = ("language", "feedback_language")


@dataclass(frozen=True)
class Pairing:
    """A project, and the test folder that it is judged against."""

    project: Path
    folder: Path

    @property
    def title(self) -> str:
        # Many folders are called "tests", so the one above is named too.
        folder = "/".join(name for name in (self.folder.parent.name, self.folder.name) if name)
        return tr("{project} with {folder}", project=self.project.name, folder=folder or self.folder)

    @property
    def paths(self) -> str:
        return f"{self.project}\n{self.folder}"


@dataclass
class Preferences:
    limits: Limits = NO_LIMITS  # the teacher's usual ones
    recent: list[Pairing] = field(default_factory=list)
    geometry: str = ""  # Qt's own record of the window's size and place, in Base64
    trusted_python: dict[str, str] = field(default_factory=dict)  # for each folder, the digest of the code allowed
    recent_classes: list[Path] = field(default_factory=list)
    language: str = ""  # a code, or empty for the system's
    feedback_language: str = ""  # of exports too; empty for the window's

    def remember_class(self, path: Path) -> None:
        self.recent_classes = [path, *(other for other in self.recent_classes if other != path)][:MAX_RECENT]

    def remember(self, pairing: Pairing) -> None:
        self.recent = [pairing, *(other for other in self.recent if other != pairing)][:MAX_RECENT]


def default_settings_path() -> Path:
    return platformdirs.user_config_path("scratch-judge", appauthor=False) / "settings.json"


class SettingsFile:
    """Reads and writes the preferences. It never raises: without the file, the window works with the defaults."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def load(self) -> Preferences:
        try:
            data = self._read()
        except OSError:
            return Preferences()
        return Preferences() if _is_newer(data) else _parse(data)

    def save(self, settings: Preferences) -> bool:
        """Returns whether the settings were written."""
        try:
            # Look again now, since a newer version may have run while this one was open.
            if _is_newer(self._read()) or (self.path.exists() and not os.access(self.path, os.W_OK)):
                return False
            make_folder(self.path.parent)
            save_text(self.path, json.dumps(_to_json(settings), indent=2))
        except (OSError, JudgeError):
            return False
        return True

    def _read(self) -> dict[str, Any]:
        """A missing or damaged file counts as an empty one."""
        try:
            data = json.loads(self.path.read_bytes())
        except (FileNotFoundError, ValueError, RecursionError):
            return {}
        return data if isinstance(data, dict) else {}


def _is_newer(data: dict[str, Any]) -> bool:
    version = data.get("version")
    return isinstance(version, int) and version > FORMAT_VERSION


def _parse(data: dict[str, Any]) -> Preferences:
    """One bad value costs only that value."""
    time, memory, turbo = data.get("time_ms"), data.get("memory_mb"), data.get("turbo")
    limits = Limits(
        time if type(time) is int and time in TIME_RANGE_MS else None,
        memory * KB_IN_MB if type(memory) is int and memory in MEMORY_RANGE_MB else None,
        turbo if isinstance(turbo, bool) else None,
    )
    entries = recent if isinstance(recent := data.get("recent"), list) else []
    pairings = [
        Pairing(Path(entry["project"]), Path(entry["folder"]))
        for entry in entries
        if isinstance(entry, dict) and _is_path(entry.get("project")) and _is_path(entry.get("folder"))
    ]
    geometry = data.get("geometry")
    trusted = folders if isinstance(folders := data.get("trusted_python"), dict) else {}
    classes = paths if isinstance(paths := data.get("recent_classes"), list) else []
    return Preferences(
        limits,
        pairings[:MAX_RECENT],
        geometry if isinstance(geometry, str) and geometry.isascii() else "",
        {folder: digest for folder, digest in trusted.items() if isinstance(digest, str)},
        [Path(path) for path in classes if _is_path(path)][:MAX_RECENT],
        *(code if isinstance(code := data.get(key), str) else "" for key in _LANGUAGE_KEYS),
    )


def _is_path(value: object) -> bool:
    return isinstance(value, str) and value != "" and "\0" not in value


def _to_json(settings: Preferences) -> dict[str, Any]:
    limits = Limits.resolve(usual=settings.limits)
    return {
        "version": FORMAT_VERSION,
        "time_ms": max(1, round(limits.time)),
        "memory_mb": max(1, round(limits.memory / KB_IN_MB)),
        "turbo": limits.turbo,
        "recent": [{"project": str(each.project), "folder": str(each.folder)} for each in settings.recent],
        "recent_classes": [str(path) for path in settings.recent_classes],
        "geometry": settings.geometry,
        "trusted_python": settings.trusted_python,
    } | {key: code for key in _LANGUAGE_KEYS if (code := getattr(settings, key))}
