"""Other judges' config files, read as data. A reader is imported only when its file is there."""

from importlib import import_module
from pathlib import Path

from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem.layouts.configs.source import ConfigSource, Imported
from scratch_judge_gui.problem.layouts.listing import child

__all__ = ["ConfigSource", "Imported", "is_config", "read_config"]

_READERS = {
    "config.yaml": "hydro",
    "config.yml": "hydro",
    "init.yml": "dmoj",
    "settings.cfg": "themis",
    "problem.xml": "polygon",
    "task.yaml": "cms",
    "problem.yaml": "kattis",
}


def is_config(path: Path) -> bool:
    # Hydro's exports have a problem.yaml too, which says nothing about the tests.
    if path.name.lower() == "problem.yaml":
        return child(path.parent, "data") is not None
    return path.name.lower() in _READERS


def read_config(source: ConfigSource) -> Imported:
    reader = import_module(f"{__name__}.{_READERS[source.path.name.lower()]}")
    try:
        imported: Imported = reader.read(source)
    except Mistake as mistake:
        raise JudgeError(f"{source.path}: {mistake}") from None
    return imported
