"""Edits that reach through all of a pupil's rows: removing one, merging two, and who works with whom."""

import json
from collections import defaultdict
from collections.abc import Collection

from scratch_judge_gui.classroom.intake.plain_folders import is_common_title
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.classroom.store.database import Database
from scratch_judge_gui.classroom.store.history import UndoStep
from scratch_judge_gui.classroom.store.recognising import alias_of

_OWN_TABLES = ("hand_ins", "remarks", "cell_marks", "aliases", "work_groups")


def delete_pupil(database: Database, pupil: str) -> None:
    for table in _OWN_TABLES:
        database.run(f"DELETE FROM {table} WHERE pupil = ?", pupil)
    database.run("DELETE FROM pupils WHERE key = ?", pupil)


def merge_pupils(database: Database, kept: str, merged: str) -> None:
    """Where both have work for a problem, the later file counts, with the teacher's marks for it."""
    select = "SELECT hand_ins.*, modified FROM hand_ins LEFT JOIN files ON id = file WHERE pupil = ?"
    own = {row["problem"]: row for row in database.run(select, kept)}
    for theirs in database.run(select, merged):
        if (ours := own.get(problem := theirs["problem"])) is None:
            continue
        best = max(ours, theirs, key=lambda row: (bool(row["file"]), row["modified"] or 0, row["others"] != "[]"))
        held = (file for row in (ours, theirs) for file in (row["file"], *json.loads(row["others"])))
        others = [file for file in dict.fromkeys(held) if file not in (None, best["file"])]
        database.update("hand_ins", {"pupil": best["pupil"], "problem": problem}, {"others": json.dumps(others)})
        if best is theirs:
            _merge_remarks(database, problem, into=merged, other=kept)
            for table in ("hand_ins", "remarks", "cell_marks"):
                database.run(
                    f"UPDATE OR REPLACE {table} SET pupil = ? WHERE pupil = ? AND problem = ?", kept, merged, problem
                )
    for (problem,) in database.run("SELECT problem FROM remarks WHERE pupil = ?", merged):
        _merge_remarks(database, problem, into=kept, other=merged)
    for table in _OWN_TABLES:
        database.run(f"UPDATE OR IGNORE {table} SET pupil = ? WHERE pupil = ?", kept, merged)
    for column in ("one", "other"):
        database.run(f"UPDATE OR IGNORE dismissed_pairs SET {column} = ? WHERE {column} = ?", kept, merged)
    first, second = (database.run("SELECT * FROM pupils WHERE key = ?", key)[0] for key in (kept, merged))
    values = {"platform_id": first["platform_id"] or second["platform_id"], "renamed": True}
    if second["listed"] and not first["listed"]:
        values |= {"listed": True, "details": second["details"]}
    database.update("pupils", {"key": kept}, values)
    for row in (first, second):
        if not is_common_title(row["name"]):
            database.insert("aliases", {"pupil": kept, "alias": alias_of(Pupil(row["key"], row["name"]))})
    delete_pupil(database, merged)


def _merge_remarks(database: Database, problem: str, *, into: str, other: str) -> None:
    """No comment is lost, and a score or an excuse only to another one."""
    select = "SELECT * FROM remarks WHERE pupil = ? AND problem = ?"
    first, second = (database.one(select, pupil, problem) for pupil in (into, other))
    if first and second:
        scored = second if first["override"] is None else first
        values = {
            "comment": "\n".join(dict.fromkeys(filter(None, (first["comment"], second["comment"])))),
            "comment_for": (first if first["comment"] else second)["comment_for"],
            "override": scored["override"],
            "override_for": scored["override_for"],
            "excused": first["excused"] or second["excused"],
        }
        database.update("remarks", {"pupil": into, "problem": problem}, values)


def read_groups(database: Database, problem: str) -> list[frozenset[str]]:
    groups = defaultdict(set)
    select = "SELECT pupil, number FROM work_groups WHERE problem = ? AND number IS NOT NULL ORDER BY number"
    for pupil, number in database.run(select, problem):
        groups[number].add(pupil)
    return [frozenset(group) for group in groups.values() if len(group) > 1]


def set_group(step: UndoStep, problem: str, pupils: Collection[str]) -> None:
    ((last,),) = step.database.run("SELECT coalesce(max(number), 0) FROM work_groups")
    for pupil in pupils:
        step.change("work_groups", {"pupil": pupil, "problem": problem}, number=last + 1 if len(pupils) > 1 else None)
