"""Results as rows. The grid's part of one has columns, and the rest is packed JSON with a version of its own."""

import base64
import json
import sqlite3
import zlib
from dataclasses import replace

from scratch_judge_gui.classroom.store.database import Database, message_columns, message_in
from scratch_judge_gui.judging import Result, RunError, Status
from scratch_judge_gui.judging.edition import edition
from scratch_judge_gui.judging.verdicts import is_mishap
from scratch_judge_gui.messages import from_data, to_data
from scratch_judge_gui.problem.answers.reading import Reading
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.testing.record import Action, LogEntry, RecordedInput

BRIEF_COLUMNS = """
    test, point, engine, final, defines, name, kind, status, credit, time, memory, line, said,
    details, details_data, review, review_data
"""

_FORMAT = 2
_LONGEST_SAID = 200


def save_result(database: Database, project: str, test: str, result: Result, defines: int) -> None:
    """`defines` is how many points the result has added for this project."""
    said = None
    if result.status is Status.WA and result.line is not None and 0 < result.line <= len(result.output):
        said = result.output[result.line - 1][:_LONGEST_SAID]
    row = {
        "project": project,
        "test": test,
        "point": result.id,
        "engine": edition(),
        "final": not is_mishap(result),
        "defines": defines,
        "name": result.name,
        "kind": result.kind,
        "status": result.status.value,
        "credit": result.credit,
        "time": result.used_time,
        "memory": result.used_memory,
        "line": result.line,
        "said": said,
        "rest": _packed(result),
    }
    database.insert("results", row | message_columns(details=result.details, review=result.review))


def brief_result(row: sqlite3.Row, kind: str) -> Result:
    """What the columns hold. `kind` is its point's, for a row from version 1."""
    status = Status(row["status"])
    return Result(
        row["point"],
        row["name"],
        status,
        message_in(row, "details"),
        row["time"],
        row["memory"],
        row["line"],
        kind=row["kind"] or kind,
        partial_credit=0.0 if status is Status.AC else row["credit"] or 0.0,
        review=message_in(row, "review") or None,
    )


def whole_result(database: Database, project: str | None, test: str, brief: Result) -> Result:
    query = "SELECT * FROM results WHERE project = ? AND test = ? AND point = ?"
    with database.decoding():
        return _unpacked(database.run(query, project, test, brief.id)[0], brief)


def _unpacked(row: sqlite3.Row, brief: Result) -> Result:
    rest = json.loads(zlib.decompress(row["rest"]))
    take, suggestion = rest["take"], rest["suggestion"]
    if take:
        actions = tuple(Action(frame, kind, tuple(words), x, y) for frame, kind, words, x, y in take["actions"])
        take = RecordedInput(take["turbo"], actions, take["frames"], take["decided_at"], *take.get("blamed", ()))
    return replace(
        brief,
        error=rest["error"] and RunError(*map(from_data, rest["error"])),
        output=rest["output"],
        output_cut=rest["output_cut"],
        steps=rest["steps"],
        killed=rest["killed"],
        unfinished=rest["unfinished"],
        log=rest["log"] and [LogEntry(at, kind, from_data(text), position) for at, kind, text, position in rest["log"]],
        picture=rest["picture"] and base64.b64decode(rest["picture"]),
        recorded_input=take,
        busy_steps=rest.get("busy_steps", 0),
        facts=rest.get("facts", {}),
        reading=Reading.from_data(rest["reading"]) if rest.get("reading") else None,
        suggestion=suggestion and Suggestion(tuple(suggestion["kinds"]), suggestion["changes"]),
        warnings=tuple(map(from_data, rest["warnings"])),
    )


def _packed(result: Result) -> bytes:
    take, suggestion = result.recorded_input, result.suggestion
    rest: dict[str, object] = {
        "format": _FORMAT,
        "error": result.error and [result.error.name, to_data(result.error.message)],
        "output": result.output,
        "output_cut": result.output_cut,
        "steps": result.steps,
        "busy_steps": result.busy_steps,
        "facts": result.facts,
        "killed": result.killed,
        "unfinished": result.unfinished,
        "log": result.log
        and [[entry.seconds, entry.kind, to_data(entry.message), entry.position] for entry in result.log],
        "picture": result.picture and base64.b64encode(result.picture).decode(),
        "take": take
        and {
            "turbo": take.turbo,
            "actions": [[action.frame, action.kind, action.words, action.x, action.y] for action in take.actions],
            "frames": take.frames,
            "decided_at": take.decided_at,
            "blamed": [take.sprite, take.variable],
        },
        "reading": result.reading and result.reading.to_data(),
        "suggestion": suggestion and {"kinds": suggestion.kinds, "changes": suggestion.changes},
        "warnings": list(map(to_data, result.warnings)),
    }
    return zlib.compress(json.dumps(rest).encode(), level=1)
