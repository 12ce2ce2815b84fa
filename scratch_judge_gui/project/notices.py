"""Warnings about a project that opens all the same."""

from scratch_judge_gui.messages import Message, with_texts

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
        rest = Message("project.more_warnings", "There are {count} more warnings about the project's file.", count=more)
        return [*warnings[:_MOST_SHOWN], rest]


def _tidy(name: str) -> str:
    shown = "".join(character if character.isprintable() else " " for character in name[:_LONGEST_NAME])
    return f"{shown}…" if len(name) > _LONGEST_NAME else shown
