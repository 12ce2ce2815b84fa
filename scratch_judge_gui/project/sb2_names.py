"""Scratch 2 knows variables, lists and messages by name alone. This gives them ids."""

from itertools import count

from scratch_judge_gui.project.model import Block, Field


class NameScope:
    """The variables and lists that one sprite sees: its own, then the stage's."""

    def __init__(self, position: int, stage: "NameScope | None") -> None:
        self._position = position
        self._stage = stage
        self._names: set[tuple[str, str]] = set()

    def declare(self, kind: str, name: str) -> str:
        self._names.add((kind, name))
        return self._id(kind, name)

    def find(self, kind: str, name: str) -> str:
        """A name that was never declared gets an id that leads nowhere, which `repair` mends."""
        if self._stage is None:
            return self.declare(kind, name)
        shared = (kind, name) not in self._names and (kind, name) in self._stage._names
        return (self._stage if shared else self)._id(kind, name)

    def _id(self, kind: str, name: str) -> str:
        return f"{kind.lower()}:{self._position}:{name}"


class Messages:
    """Names that differ only in case are one message, which the editor shows in lower case."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._unnamed: list[Block] = []

    def attach(self, block: Block, name: str) -> None:
        name = name.lower()
        if name:
            self._names[f"message:{name}"] = name
            block.fields["BROADCAST_OPTION"] = Field(name, f"message:{name}")
        else:
            self._unnamed.append(block)

    def finish(self) -> dict[str, str]:
        """Names by id. The message without a name gets one now, when it is known which are free."""
        taken = set(self._names.values())
        free = next(name for number in count(1) if (name := f"message{number}") not in taken)
        for block in self._unnamed:
            self.attach(block, free)
        return self._names
