"""Which file is whose, and the teacher's corrections of that."""

import json
import re
import sqlite3
from typing import NamedTuple

from scratch_judge_gui.classroom.model import HandIn, Matching
from scratch_judge_gui.classroom.store.database import Database, message_columns, read_message
from scratch_judge_gui.classroom.store.history import UndoStep
from scratch_judge_gui.messages import JudgeError, Message, from_data

_HELD = """
    SELECT files.id, pupil, problem, path, hash, source
    FROM (
        SELECT pupil, problem, file FROM hand_ins
        UNION SELECT pupil, problem, value FROM hand_ins, json_each(others)
    ) JOIN files ON files.id = file ORDER BY files.id
"""


class HeldFile(NamedTuple):
    """A file that a pupil has for a problem, whether or not it counts."""

    id: int
    pupil: str
    problem: str
    path: str
    hash: str | None
    source: str | None


def held_files(database: Database) -> list[HeldFile]:
    return [HeldFile(*row) for row in database.run(_HELD)]


def distinct_name(path: str, number: int) -> str:
    return f"{path} (#{number})"


def earlier_name(path: str, number: int) -> str:
    return f"{path} (earlier version #{number})"


def wordless_name(file: str) -> str:
    """For showing in any language. The number still tells the versions apart."""
    return re.sub(r" \(earlier version #(\d+)\)$", r" (#\1)", file)


def place(step: UndoStep, file: str, cell: tuple[str, str] | None, *, shared: bool = False) -> None:
    """Makes the file the one that counts for a pupil and a problem, or for nobody."""
    database = step.database
    number = find_file(database, file)["id"]
    step.change("files", {"id": number}, placed=True)
    own: list[int] = []
    for row in database.run("SELECT * FROM hand_ins"):
        key, others = {"pupil": row["pupil"], "problem": row["problem"]}, json.loads(row["others"])
        if (row["pupil"], row["problem"]) == cell:
            own = [other for other in (row["file"], *others) if other not in (None, number)]
        elif row["file"] == number and not shared:
            step.change("hand_ins", key, file=None, chosen=True, **message_columns(note="", refusal=""))
        elif number in others and not shared:
            step.change("hand_ins", key, others=json.dumps([other for other in others if other != number]))
    if cell:
        note = Message.counted(
            "hand-in.chosen",
            "The teacher chose this one of {count} file.",
            "The teacher chose this one of {count} files.",
            count=len(own) + 1,
        )
        messages = message_columns(note=note if own else "", refusal="")
        key = {"pupil": cell[0], "problem": cell[1]}
        step.change("hand_ins", key, file=number, others=json.dumps(own), chosen=True, **messages)


def find_file(database: Database, file: str) -> sqlite3.Row:
    if (row := database.one("SELECT * FROM files WHERE name = ?", file)) is None:
        raise JudgeError(Message("class.no-such-file", "This class has no file {file}.", file=file))
    return row


def read_matching(database: Database, hand_ins: tuple[HandIn, ...]) -> Matching:
    """Adds what belongs to nobody, and what the latest download had to say."""
    with database.transaction(writes=False), database.decoding():
        held = {
            n for file, others in database.run("SELECT file, others FROM hand_ins") for n in (file, *json.loads(others))
        }
        unmatched = tuple(name for number, name in database.run("SELECT id, name FROM files") if number not in held)
        warnings = tuple(map(from_data, json.loads(database.fact("warnings") or "[]")))
        return Matching(
            read_message(database.fact("layout"), database.fact("layout_data")), hand_ins, unmatched, warnings
        )
