"""Where a class's tests and hand-ins came from, so that they can be read again. It is kept in the class file."""

import hashlib
import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.gui.classroom.given import CLASS_SUFFIX, Batch

_FORMAT = 1


@dataclass
class Sources:
    """`downloads` are in the order of their adding, each with its stamp."""

    problems: dict[str, Path] = field(default_factory=dict)
    downloads: dict[Batch, str] = field(default_factory=dict)
    class_list: list[Pupil] = field(default_factory=list)

    def stamps_now(self) -> dict[Batch, str] | None:
        """None if a download is gone. So is a zip that has changed: it may be another class's, of the same name."""
        now = {batch: stamp_of(batch) for batch in self.downloads}
        for batch, stamp in now.items():
            is_zip = len(batch) == 1 and batch[0].suffix.lower() == ".zip"
            if not all(map(os.path.exists, batch)) or (is_zip and stamp != self.downloads[batch]):
                return None
        return now or None


def stamp_of(batch: Batch) -> str:
    """It changes when a file does."""
    files = [*batch, *(Path(folder, name) for path in batch for folder, _, names in os.walk(path) for name in names)]
    facts = []
    for file in sorted(files):
        if CLASS_SUFFIX not in file.name and os.path.isfile(file):  # noqa: PTH113 - never raises
            status = file.stat()
            facts.append((str(file), status.st_size, status.st_mtime_ns))
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def read_sources(class_file: ClassFile) -> Sources:
    """The class holds copies of everything, so a record that makes no sense is as good as none."""
    try:
        data = json.loads(class_file.sources)
        if data["format"] != _FORMAT:
            return Sources()
        return Sources(
            {name: Path(path) for name, path in data["problems"].items()},
            {tuple(map(Path, batch)): stamp for batch, stamp in data["downloads"]},
            [Pupil(key, name, platform_id, tuple(others)) for key, name, platform_id, others in data["class_list"]],
        )
    except (ValueError, TypeError, LookupError, AttributeError):
        return Sources()


def write_sources(class_file: ClassFile, sources: Sources) -> None:
    data = {
        "format": _FORMAT,
        "problems": {name: str(path) for name, path in sources.problems.items()},
        "downloads": [(list(map(str, batch)), stamp) for batch, stamp in sources.downloads.items()],
        "class_list": [(each.key, each.name, each.platform_id, each.other_names) for each in sources.class_list],
    }
    if (text := json.dumps(data)) != class_file.sources:
        class_file.sources = text
