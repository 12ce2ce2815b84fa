"""Messages as bytes: JSON, and after it the raw bytes that it refers to. Only the types listed here can be made.

Anything but a plain value or a list is an object with one key, which names its type.
"""

import json
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import Any

from scratch_judge_gui.engine import Event, Slot
from scratch_judge_gui.judging.result import RunError, Status
from scratch_judge_gui.problem.compare import suggestion
from scratch_judge_gui.problem.io import plan
from scratch_judge_gui.problem.settings import model as settings
from scratch_judge_gui.replay import free_play, view
from scratch_judge_gui.replay.remote import protocol as messages
from scratch_judge_gui.testing import record

_MODULES = (messages, view, record, plan, settings, suggestion)
_OTHERS = (Event, Slot, RunError, Status, free_play.TypedAnswer, free_play.FlagClick, free_play.StopClick)


def _known_types() -> dict[str, type]:
    offered = [value for module in _MODULES for value in vars(module).values() if isinstance(value, type)]
    data = [kind for kind in offered if is_dataclass(kind) or issubclass(kind, tuple | Enum)]
    return {kind.__name__: kind for kind in (*data, *_OTHERS)}


_TYPES = _known_types()


def encode(message: object) -> bytes:
    attached = bytearray()

    def plain(value: Any) -> Any:
        kind = type(value)
        if value is None or kind in (str, int, float, bool):
            return value
        if kind is list:
            return [plain(item) for item in value]
        if kind is bytes:
            attached.extend(value)
            return {"bytes": [len(attached) - len(value), len(attached)]}
        if isinstance(value, Path):
            return {"path": [str(value)]}
        return {kind.__name__: [plain(part) for part in _parts(value)]}

    return json.dumps(plain(message)).encode("ascii") + b"\n" + attached


def decode(message: bytes) -> Any:
    start = message.index(b"\n") + 1

    def build(tagged: dict[str, list[Any]]) -> Any:
        ((name, parts),) = tagged.items()
        match name:
            case "bytes":
                return message[start + parts[0] : start + parts[1]]
            case "path":
                return Path(*parts)
            case "tuple":
                return tuple(parts)
            case "dict":
                return dict(parts)
        return _TYPES[name](*parts)

    return json.loads(message[:start], object_hook=build)


def _parts(value: Any) -> Any:
    if isinstance(value, tuple):
        return value
    if isinstance(value, dict):
        return map(list, value.items())
    if isinstance(value, Enum):
        return [value.value]
    if isinstance(value, RunError):
        return value.args
    return [getattr(value, field.name) for field in fields(value)]
