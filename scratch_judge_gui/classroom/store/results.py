"""Results as rows. The grid's part of one has columns, and the rest is packed JSON with a version of its own."""

import base64
import json
import sqlite3
import zlib
from dataclasses import replace

from scratch_judge_gui.classroom.store.database import Database
from scratch_judge_gui.judging import Result, RunError, Status
from scratch_judge_gui.judging.edition import edition
from scratch_judge_gui.judging.verdicts import is_mishap
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.testing.record import Action, LogEntry, RecordedInput

BRIEF_COLUMNS = "test, point, engine, final, defines, name, status, details, time, memory, line, said"

_FORMAT = 1
_LONGEST_SAID = 200


def save_result(database: Database, project: str, test: str, result: Result, defines: int) -> None:
    """`defines` is how many points the result has added for this project."""
    said = None
    if result.status is Status.WA and result.line is not None and 0 < result.line <= len(result.output):
        said = result.output[result.line - 1][:_LONGEST_SAID]
    database.run(
        f"INSERT OR REPLACE INTO results (project, {BRIEF_COLUMNS}, rest) VALUES ({', '.join('?' * 14)})",
        *(project, test, result.id, edition(), not is_mishap(result), defines, result.name, result.status.value),
        *(result.details, result.used_time, result.used_memory, result.line, said, _packed(result)),
    )


def brief_result(row: sqlite3.Row) -> Result:
    status = Status(row["status"])
    return Result(row["point"], row["name"], status, row["details"], row["time"], row["memory"], row["line"])


def whole_result(row: sqlite3.Row) -> Result:
    rest = json.loads(zlib.decompress(row["rest"]))
    take, suggestion = rest["take"], rest["suggestion"]
    if take:
        actions = tuple(Action(frame, kind, tuple(words), x, y) for frame, kind, words, x, y in take["actions"])
        take = RecordedInput(take["turbo"], actions, take["frames"], take["decided_at"], *take.get("blamed", ()))
    return replace(
        brief_result(row),
        error=rest["error"] and RunError(*rest["error"]),
        output=rest["output"],
        output_cut=rest["output_cut"],
        steps=rest["steps"],
        killed=rest["killed"],
        unfinished=rest["unfinished"],
        log=rest["log"] and [LogEntry(*entry) for entry in rest["log"]],
        picture=rest["picture"] and base64.b64decode(rest["picture"]),
        recorded_input=take,
        suggestion=suggestion and Suggestion(tuple(suggestion["kinds"]), suggestion["changes"]),
        warnings=tuple(rest["warnings"]),
    )


def _packed(result: Result) -> bytes:
    take, suggestion = result.recorded_input, result.suggestion
    rest: dict[str, object] = {
        "format": _FORMAT,
        "error": result.error and [result.error.name, result.error.message],
        "output": result.output,
        "output_cut": result.output_cut,
        "steps": result.steps,
        "killed": result.killed,
        "unfinished": result.unfinished,
        "log": result.log and [[entry.seconds, entry.kind, entry.message, entry.position] for entry in result.log],
        "picture": result.picture and base64.b64encode(result.picture).decode(),
        "take": take
        and {
            "turbo": take.turbo,
            "actions": [[action.frame, action.kind, action.words, action.x, action.y] for action in take.actions],
            "frames": take.frames,
            "decided_at": take.decided_at,
            "blamed": [take.sprite, take.variable],
        },
        "suggestion": suggestion and {"kinds": suggestion.kinds, "changes": suggestion.changes},
        "warnings": result.warnings,
    }
    return zlib.compress(json.dumps(rest).encode(), level=1)
