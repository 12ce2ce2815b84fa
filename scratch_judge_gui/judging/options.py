"""What to judge and under which limits, checked once."""

from __future__ import annotations

import difflib
import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem.limits import DEFAULT_LIMITS, MEMORY_WITHOUT_FULL_TRACING, Limits, LimitsInForce

_LARGEST_LIMIT = 10**15

# The spellings of the npm tool scratch-judge.
_ALIASES = {
    "projectFile": "project_file",
    "testFolder": "test_folder",
    "fileNameFormat": "file_name_format",
    "testpoints": "test_points",
    "testPoints": "test_points",
    "traceFullMemory": "trace_full_memory",
    "threadsLimit": "threads_limit",
}


@dataclass(frozen=True)
class Options:
    """`time` is in CPU milliseconds and `mem` in kilobytes, each for one point. Bad values raise `JudgeError`.

    Where `time`, `mem` or `turbo` is None, the problem decides.
    """

    project_file: Path
    test_folder: Path
    file_name_format: str = "#{n}"
    test_points: int | None = None
    time: float | None = None
    mem: float | None = None
    turbo: bool | None = None
    trace_full_memory: bool = True
    threads_limit: int = 0
    format: bool = False
    debug: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "project_file", _as_path(self.project_file, "project file"))
        object.__setattr__(self, "test_folder", _as_path(self.test_folder, "test folder"))
        if not isinstance(self.file_name_format, str) or "#{n}" not in self.file_name_format:
            raise _refusal("file name format", "contain #{n}, where the point's number goes", self.file_name_format)
        if self.test_points is not None and not _is_whole(self.test_points, least=1):
            raise _refusal("number of test points", "be a whole number, 1 or more", self.test_points)
        if self.time is not None:
            _check_limit(self.time, "time limit", "milliseconds")
        if self.mem is not None:
            _check_limit(self.mem, "memory limit", "kilobytes")
        if not _is_whole(self.threads_limit, least=-1):
            raise _refusal("threads limit", "be a whole number, 0 for one a CPU or -1 for no limit", self.threads_limit)
        for switch in ("turbo", "trace_full_memory", "format", "debug"):
            if not isinstance(getattr(self, switch), (bool | None) if switch == "turbo" else bool):
                raise _refusal(f"option {switch}", "be True or False", getattr(self, switch))

    @property
    def limits(self) -> Limits:
        return Limits(self.time, self.mem, self.turbo)

    @property
    def default_limits(self) -> LimitsInForce:
        """What holds where nothing gives a limit. The memory depends on what is counted."""
        return DEFAULT_LIMITS if self.trace_full_memory else DEFAULT_LIMITS._replace(memory=MEMORY_WITHOUT_FULL_TRACING)


def gather_options(base: Options | Mapping[str, Any] | None, overrides: Mapping[str, Any]) -> Options:
    """Options from names in either spelling. A value of None counts as not given."""
    if isinstance(base, Options):
        base = vars(base)
    if base is not None and not isinstance(base, Mapping):
        raise JudgeError('Give the options by name, as in judge(projectFile="sum.sb3", testFolder="tests").')
    given = _by_field(base or {}) | _by_field(overrides)
    if "project_file" not in given:
        raise JudgeError("No project is given. Name its file with the option projectFile.")
    if "test_folder" not in given:
        raise JudgeError("No test folder is given. Name it with the option testFolder.")
    return Options(**given)


def _by_field(given: Mapping[str, Any]) -> dict[str, Any]:
    known = {field.name: field.name for field in fields(Options)} | _ALIASES
    values: dict[str, Any] = {}
    for name, value in given.items():
        if name not in known:
            nearest = difflib.get_close_matches(str(name), known, n=1, cutoff=0.5)
            hint = f"Did you mean {nearest[0]!r}?" if nearest else f"The options are {', '.join(known)}."
            raise JudgeError(f"There is no option {name!r}. {hint}")
        if value is not None and values.setdefault(known[name], value) not in (value,):
            raise JudgeError(f"The option {name!r} is also given in another spelling, with another value. Keep one.")
    return values


def _as_path(value: object, what: str) -> Path:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str) or not text or "\0" in text:
        raise _refusal(what, "be a path", value)
    return Path(text)


def _is_whole(value: object, least: int) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and value >= least


def _check_limit(value: object, what: str, unit: str) -> None:
    # NaN fails every comparison, so it is refused here too.
    if isinstance(value, bool) or not isinstance(value, int | float) or not value > 0:
        raise _refusal(what, f"be a number of {unit} above 0", value)
    if value > _LARGEST_LIMIT:
        raise _refusal(what, f"be at most {_LARGEST_LIMIT:,} {unit}", value)


def _refusal(what: str, rule: str, value: object) -> JudgeError:
    return JudgeError(f"The {what} must {rule}, but it is {value!r}.")
