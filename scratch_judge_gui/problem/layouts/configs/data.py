"""Reads a config file as plain data of bounded size."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError

import yaml
from defusedxml.ElementTree import fromstring

from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.files.toml import error_in_line, unreadable_line
from scratch_judge_gui.messages import JudgeError, Message


def parse_xml(content: bytes | str) -> Element:
    try:
        return fromstring(content, forbid_dtd=True)
    except ParseError as error:
        why = Message("config.xml", "It cannot be read as XML ({why}).", why=error)
        raise Mistake(why.plainly("Line {line} cannot be read as XML.", line=error.position[0])) from None
    except (ValueError, LookupError):
        raise Mistake(
            Message(
                "config.doctype", "It has a DOCTYPE, or an encoding that is not known. Save it as plain XML in UTF-8."
            )
        ) from None


_MOST_VALUES = 200_000
_DEEPEST = 32
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_yaml(path: Path) -> dict[Any, Any]:
    text = read_text(path)
    try:
        _refuse_oversized(text)
        content = yaml.load(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise error_in_line(path, line, unreadable_line(str(error.problem))) from None
    # PyYAML lets the errors of its conversions through, as for the date 2024-13-45.
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, TypeError, OverflowError):
        raise JudgeError(
            Message("config.yaml-value", "{file} has a character or a value that YAML does not allow.", file=path)
        ) from None
    if not isinstance(content, dict | None):
        raise JudgeError(
            Message("config.no_keys", "{file} must hold keys with their values, as in time: 1s.", file=path)
        )
    return content or {}


def _refuse_oversized(text: str) -> None:
    """Counts an alias as all that it stands for, before anything is built."""
    count = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.AliasEvent):
            count += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
            # An alias inside what it stands for has no end.
            sizes[event.anchor] = _MOST_VALUES
            count += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = count - before
        else:
            count += 1
        if count > _MOST_VALUES or len(opened) > _DEEPEST:
            raise Mistake(
                Message(
                    "config.large",
                    "It is too large. It may have {most:,} values, up to {depth} levels deep.",
                    most=_MOST_VALUES,
                    depth=_DEEPEST,
                )
            )
