"""What to judge and under which limits, checked once."""

from __future__ import annotations

import difflib
import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from scratch_judge_gui.files.values import is_number
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem.limits import DEFAULT_LIMITS, MEMORY_WITHOUT_FULL_TRACING, Limits, LimitsInForce

_LARGEST_LIMIT = 10**15
_NUMBER = "#{n}"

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
        if not _is_path(self.project_file):
            raise JudgeError(
                Message(
                    "option.project",
                    "The project file must be a path, but it is {value}.",
                    value=repr(self.project_file),
                )
            )
        if not _is_path(self.test_folder):
            raise JudgeError(
                Message(
                    "option.tests", "The test folder must be a path, but it is {value}.", value=repr(self.test_folder)
                )
            )
        object.__setattr__(self, "project_file", Path(self.project_file))
        object.__setattr__(self, "test_folder", Path(self.test_folder))
        if not isinstance(self.file_name_format, str) or _NUMBER not in self.file_name_format:
            why = Message(
                "option.names",
                "The file name format must contain {number}, where the point's number goes, but it is {value}.",
                number=_NUMBER,
                value=repr(self.file_name_format),
            )
            raise JudgeError(
                why.plainly(
                    "The file name format must contain {number}, where the test's number goes, but it is {value}."
                )
            )
        if self.test_points is not None and not _is_whole(self.test_points, least=1):
            why = Message(
                "option.count",
                "The number of test points must be a whole number, 1 or more, but it is {value}.",
                value=repr(self.test_points),
            )
            raise JudgeError(why.plainly("The number of tests must be a whole number, 1 or more, but it is {value}."))
        if self.time is not None:
            _check_time(self.time)
        if self.mem is not None:
            _check_memory(self.mem)
        if not _is_whole(self.threads_limit, least=-1):
            raise JudgeError(
                Message(
                    "option.threads",
                    "The threads limit must be a whole number, 0 for one a CPU or -1 for no limit, but it is {value}.",
                    value=repr(self.threads_limit),
                )
            )
        for switch in ("turbo", "trace_full_memory", "format", "debug"):
            if not isinstance(value := getattr(self, switch), (bool | None) if switch == "turbo" else bool):
                raise JudgeError(
                    Message(
                        "option.switch",
                        "The option {name} must be True or False, but it is {value}.",
                        name=switch,
                        value=repr(value),
                    )
                )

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
        raise JudgeError(
            Message(
                "option.unnamed", 'Give the options by name, as in judge(projectFile="sum.sb3", testFolder="tests").'
            )
        )
    given = _by_field(base or {}) | _by_field(overrides)
    if "project_file" not in given:
        raise JudgeError(
            Message("option.no-project", "No project is given. Name its file with the option projectFile.")
        )
    if "test_folder" not in given:
        raise JudgeError(Message("option.no-tests", "No test folder is given. Name it with the option testFolder."))
    return Options(**given)


def _by_field(given: Mapping[str, Any]) -> dict[str, Any]:
    known = {field.name: field.name for field in fields(Options)} | _ALIASES
    values: dict[str, Any] = {}
    for name, value in given.items():
        if name not in known:
            raise JudgeError(_no_such_option(name, list(known)))
        if value is not None and values.setdefault(known[name], value) not in (value,):
            raise JudgeError(
                Message(
                    "option.twice",
                    "The option {name} is also given in another spelling, with another value. Keep one.",
                    name=repr(name),
                )
            )
    return values


def _no_such_option(name: object, known: list[str]) -> Message:
    unknown = Message("option.unknown", "There is no option {name}.", name=repr(name))
    if nearest := difflib.get_close_matches(str(name), known, n=1, cutoff=0.5):
        return unknown.advising("Did you mean {nearest}?", nearest=repr(nearest[0]))
    return unknown.advising("The options are {names}.", names=", ".join(known))


def _is_path(value: object) -> bool:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    return isinstance(text, str) and bool(text) and "\0" not in text


def _is_whole(value: object, least: int) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and value >= least


def _is_above_zero(value: object) -> bool:
    # NaN fails every comparison, so it is refused here too.
    return is_number(value) and value > 0


def _check_time(time: float) -> None:
    if not _is_above_zero(time):
        raise JudgeError(
            Message(
                "option.time",
                "The time limit must be a number of milliseconds above 0, but it is {value}.",
                value=repr(time),
            )
        )
    if time > _LARGEST_LIMIT:
        raise JudgeError(
            Message(
                "option.much-time",
                "The time limit must be at most {most:,} milliseconds, but it is {value}.",
                most=_LARGEST_LIMIT,
                value=repr(time),
            )
        )


def _check_memory(memory: float) -> None:
    if not _is_above_zero(memory):
        raise JudgeError(
            Message(
                "option.memory",
                "The memory limit must be a number of kilobytes above 0, but it is {value}.",
                value=repr(memory),
            )
        )
    if memory > _LARGEST_LIMIT:
        raise JudgeError(
            Message(
                "option.much-memory",
                "The memory limit must be at most {most:,} kilobytes, but it is {value}.",
                most=_LARGEST_LIMIT,
                value=repr(memory),
            )
        )
