"""What a problem.toml says. `reading` reads one, and `writing` writes one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from scratch_judge_gui.problem.limits import Limits

SETTINGS_FILE = "problem.toml"
SETTINGS_VERSION = 1

InputInto = Literal["auto", "list", "ask", "variables"]
Split = Literal["lines", "tokens"]
OutputFrom = Literal["auto", "list", "say", "last-say", "variables"]
Compare = Literal["lines", "tokens", "numbers", "contains", "answer"]
Conventions = Literal["auto", "scratch-run", "plain"]
SubtaskRule = Literal["all", "sum", "max"]


@dataclass(frozen=True, slots=True)
class InputSettings:
    into: InputInto = "auto"
    names: tuple[str, ...] = ()
    split: Split = "lines"


@dataclass(frozen=True, slots=True)
class OutputSettings:
    """`from_` is the key `from`."""

    from_: OutputFrom = "auto"
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class CheckSettings:
    """`checker` (Python) and `program` (testlib-style) are paths, relative to the problem's folder."""

    compare: Compare = "lines"
    tolerance: float = 0.0
    ignore_case: bool = False
    allow_extra: bool = False
    checker: str | None = None
    program: str | None = None
    any_order: bool = False
    absolute_tolerance: float = 0.0
    relative_tolerance: float = 0.0
    ignore_spacing: bool = False
    ignore_empty_lines: bool = False
    line_credit: bool = False

    @property
    def has_tolerance(self) -> bool:
        return bool(self.tolerance or self.absolute_tolerance or self.relative_tolerance)

    @property
    def reads_answer(self) -> bool:
        """Whether the answer is read as a teacher would. A checker decides by itself."""
        return self.compare == "answer" and not (self.checker or self.program)


@dataclass(frozen=True, slots=True)
class Subtask:
    """`score` is earned with "all" of the points, with any one ("max"), or in shares ("sum").

    The shares are equal, unless `weights` has a number for each point.
    `requires` has the numbers, from 1, of the subtasks that must be passed for this one to count.
    """

    points: tuple[int, ...]
    score: float
    rule: SubtaskRule = "all"
    requires: tuple[int, ...] = ()
    weights: tuple[float, ...] = ()

    def renumbered(self, new_number: Callable[[int], int | None]) -> "Subtask":
        """`new_number` gives None for a point that is gone."""
        weights = (weight for old, weight in zip(self.points, self.weights, strict=False) if new_number(old))
        return replace(self, points=tuple(filter(None, map(new_number, self.points))), weights=tuple(weights))


@dataclass(frozen=True, slots=True)
class InputPart:
    """One `[[inputs]]` table: a value that the input holds, or several alike. Tests are made from these.

    It has one of `whole`, `decimals` and `words`, each a least and a most, or else `choices`. For words those are
    lengths. A bound or `times` may be the name of an earlier whole number, and `times` a least and a most.
    `until` is a last line that no value equals. `same_line` continues the line of the part before.
    """

    name: str = ""
    whole: tuple[float | str, ...] = ()
    decimals: tuple[float | str, ...] = ()
    places: int = 2
    words: tuple[float | str, ...] = ()
    letters: str = "a-z"
    choices: tuple[str, ...] = ()
    times: int | str | tuple[int, ...] | None = None
    until: str | None = None
    sorted: bool = False
    distinct: bool = False
    one_line: bool = False
    same_line: bool = False

    @property
    def bounds(self) -> tuple[float | str, ...]:
        return self.whole or self.decimals or self.words


@dataclass(frozen=True, slots=True)
class Settings:
    """`time` is in CPU milliseconds and `memory` in kilobytes. None means that the key is not given.

    `steps` is a limit in blocks run, which is the same on every computer.
    `start` is "flag", "key:space", "click:Cat" or "broadcast:go".
    `secret` has the numbers of the points whose data a pupil's feedback leaves out.
    `worth` has that of each input test, in order. Those past its end are worth 1.
    `solution` is the teacher's project, as a path from the problem's folder. No verdict depends on it, or on `inputs`.
    """

    title: str | None = None
    time: float | None = None
    memory: float | None = None
    turbo: bool | None = None
    start: str = "flag"
    must_finish: bool = True
    game_seconds: float | None = None
    conventions: Conventions = "auto"
    input: InputSettings = InputSettings()
    output: OutputSettings = OutputSettings()
    check: CheckSettings = CheckSettings()
    subtasks: tuple[Subtask, ...] = ()
    secret: tuple[int, ...] = ()
    steps: int | None = None
    solution: str | None = None
    inputs: tuple[InputPart, ...] = ()
    worth: tuple[float, ...] = ()
    version: int = SETTINGS_VERSION

    @property
    def limits(self) -> Limits:
        return Limits(self.time, self.memory, self.turbo)

    def worth_at(self, place: int) -> float:
        """Of the input test at this place, counted from 0."""
        return float(self.worth[place]) if place < len(self.worth) else 1.0
