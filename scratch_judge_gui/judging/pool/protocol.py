"""Every message between the judge and a worker.

A worker greets the judge, which sends a briefing for each project, then one request at a time. The worker answers each
request with a result.

Briefings and requests are pickles, and a result is JSON.
"""

import base64
import json
import pickle
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from scratch_judge_gui.judging.result import Result, RunError, Status
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.problem import Point
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.testing.record import Action, LogEntry, RecordedInput


@dataclass(frozen=True, slots=True, eq=False)
class Briefing:
    rules: RunSettings
    project_content: bytes


@dataclass(frozen=True, slots=True)
class PointRequest:
    """With `wants_guesses`, a failed result has guesses at the settings under which it would pass."""

    point: Point
    rules: RunSettings
    wants_guesses: bool = False


@dataclass(frozen=True, slots=True)
class BehaviourRequest:
    """`passed` has the verdicts so far, by name. With `only_lists`, the result's `defined` has all tests, unrun."""

    folder: Path
    run_python: bool
    alone: bool
    point: Point = field(default=Point(0, ""))
    passed: dict[str, bool] = field(default_factory=dict)
    only_lists: bool = False


def encode_order(order: Briefing | PointRequest | BehaviourRequest) -> bytes:
    return pickle.dumps(order)


def decode_order(message: bytes) -> Any:
    """Only for what the judge sends. Nothing that a worker sends is ever unpickled."""
    return pickle.loads(message)


def encode_result(result: Result) -> bytes:
    data = {part.name: getattr(result, part.name) for part in fields(result)}
    data["picture"] = result.picture and base64.b64encode(result.picture).decode("ascii")
    data["guesses"] = [[guess.kinds, guess.changes] for guess in result.guesses]
    return _encode(data | {"error": result.error and [result.error.name, result.error.message]})


def decode_result(message: bytes) -> Result:
    data = json.loads(message)
    data["log"] = data["log"] and [LogEntry(*entry) for entry in data["log"]]
    data["picture"] = data["picture"] and base64.b64decode(data["picture"])
    data["guesses"] = tuple(Suggestion(tuple(kinds), changes) for kinds, changes in data["guesses"])
    data["warnings"] = tuple(data["warnings"])
    data["defined"] = tuple(map(tuple, data["defined"]))
    if data["take"]:
        turbo, actions, *rest = data["take"]
        data["take"] = RecordedInput(
            turbo, tuple(Action(f, kind, tuple(words), x, y) for f, kind, words, x, y in actions), *rest
        )
    return Result(**data | {"status": Status(data["status"]), "error": data["error"] and RunError(*data["error"])})


def _encode(data: Any) -> bytes:
    return json.dumps(data).encode("ascii")
