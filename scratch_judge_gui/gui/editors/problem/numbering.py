"""Lists of test numbers: reading them as typed, and keeping them right when tests come and go."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from scratch_judge_gui.problem.settings.model import Settings, Subtask

_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def parse_numbers(text: str, highest: int) -> tuple[int, ...] | None:
    """From such as "1-3, 5". None if that is no list of numbers from 1 to `highest`."""
    numbers: dict[int, None] = {}
    text = re.sub(" ?[-–] ?", "-", " ".join(text.split()))
    for piece in filter(None, re.split("[ ,;]", text)):
        if not (match := _RANGE.fullmatch(piece)):
            return None
        first, last = int(match[1]), int(match[2] or match[1])
        if not 1 <= first <= last <= highest:
            return None
        numbers |= dict.fromkeys(range(first, last + 1))
    return tuple(numbers)


def spell_numbers(numbers: Sequence[int]) -> str:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def renumbered(settings: Settings, new_number: Callable[[int], int | None]) -> Settings:
    """`new_number` gives None for a test that is gone. A subtask that is left with no test goes too."""
    moved = [subtask.renumbered(new_number) for subtask in settings.subtasks]
    subtasks = without_subtasks(moved, lambda place, subtask: not subtask.points)
    return replace(settings, subtasks=subtasks, secret=tuple(filter(None, map(new_number, settings.secret))))


def without_subtasks(subtasks: Sequence[Subtask], goes: Callable[[int, Subtask], bool]) -> tuple[Subtask, ...]:
    kept = [place + 1 for place, subtask in enumerate(subtasks) if not goes(place, subtask)]
    numbers = {old: new for new, old in enumerate(kept, 1)}
    return tuple(
        replace(subtask, requires=tuple(numbers[each] for each in subtask.requires if each in numbers))
        for subtask in (subtasks[old - 1] for old in kept)
    )
