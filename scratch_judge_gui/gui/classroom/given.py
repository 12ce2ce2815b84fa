"""What the teacher has given for a class."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

CLASS_SUFFIX = ".scjclass"
LIST_SUFFIXES = (".csv", ".xlsx", ".tsv", ".txt", ".xls", ".ods")

# One folder or zip, or several files and folders that count as one folder.
Batch: TypeAlias = tuple[Path, ...]


@dataclass(frozen=True)
class ClassInputs:
    hand_ins: tuple[Batch, ...] = ()
    problems: tuple[Path, ...] = ()
    class_list: Path | None = None

    def __bool__(self) -> bool:
        return bool(self.hand_ins or self.problems or self.class_list)

    def __or__(self, later: "ClassInputs") -> "ClassInputs":
        """Each part that is given again takes the earlier one's place."""
        return ClassInputs(
            later.hand_ins or self.hand_ins, later.problems or self.problems, later.class_list or self.class_list
        )
