"""What is sent to and from a worker, as pieces of bytes: JSON, and then the raw bytes that it refers to, uncopied.

Anything but a plain value or a list is an object with one key, which names its type. Only the types that were
registered can be made, so a worker cannot have the judge run code.
"""

import json
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from scratch_judge_gui.messages import Joined, Message, Wording

_PLAIN = frozenset((str, int, float, bool, type(None)))
_types: dict[str, type] = {}


def register(*sources: type | ModuleType) -> None:
    """Lets these types travel. A module stands for the dataclasses, named tuples and enums that it defines."""
    for source in sources:
        for kind in (source,) if isinstance(source, type) else _data_types(source):
            if _types.setdefault(kind.__name__, kind) is not kind:
                raise TypeError(f"Two types that travel are named {kind.__name__}.")


def encode(sent: object) -> list[bytes]:
    attached: list[bytes] = []
    wordings: dict[Wording, int] = {}

    def plain(value: Any) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind is list:
            return value if _PLAIN.issuperset(map(type, value)) else list(map(plain, value))
        if kind is bytes:
            attached.append(value)
            return {"bytes": [len(attached)]}
        if kind is Joined:
            return {"joined": [plain(value.separator), *map(plain, value.parts)]}
        if kind is Message:
            # A log repeats a few wordings thousands of times, so each is sent once, and then by its number.
            values = [[name, plain(each)] for name, each in value.values.items()]
            wording = wordings.get(value.wording, value.wording)
            wordings.setdefault(value.wording, len(wordings))
            return {"message": [value.code, wording, values]}
        if isinstance(value, Path):
            return {"path": [str(value)]}
        return {kind.__name__: list(map(plain, _parts(value)))}

    return [json.dumps(plain(sent)).encode("ascii"), *attached]


def decode(received: list[bytes]) -> Any:
    wordings: list[Wording] = []

    def build(tagged: dict[str, list[Any]]) -> Any:
        ((name, parts),) = tagged.items()
        match name:
            case "bytes":
                return received[parts[0]]
            case "message":
                code, wording, values = parts
                if isinstance(wording, list):
                    wordings.append(Wording(*wording))
                return Message(code, wordings[-1 if isinstance(wording, list) else wording], **dict(values))
            case "joined":
                return Joined(parts[1:], parts[0])
            case "path":
                return Path(*parts)
            case "tuple":
                return tuple(parts)
            case "dict":
                return dict(parts)
        return _types[name](*parts)

    return json.loads(received[0], object_hook=build)


def _data_types(module: ModuleType) -> list[type]:
    own = [kind for kind in vars(module).values() if isinstance(kind, type) and kind.__module__ == module.__name__]
    return [kind for kind in own if is_dataclass(kind) or issubclass(kind, tuple | Enum)]


def _parts(value: Any) -> Any:
    if isinstance(value, tuple):
        return value
    if isinstance(value, dict):
        return map(list, value.items())
    if isinstance(value, Enum):
        return [value.value]
    if isinstance(value, Exception):
        return value.args
    return [getattr(value, name) for name in _field_names(value.__class__)]


@cache
def _field_names(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]
