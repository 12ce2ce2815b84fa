"""Gives a version 1 file's sentences the data that says who may read them, and which files they are about.

That version stored only English. Its words can no longer change, so here alone they may be searched.
"""

import json
import re
from sqlite3 import Connection

from scratch_judge_gui.classroom.intake.matching import not_marked
from scratch_judge_gui.messages import Message, joined, sentences, to_data

_ADVICE = re.compile(
    r"( Ask for a smaller project\.| (?:Download it again\. If that does not help: )?"
    r"""Ask the pupil for the \.sb3 file that "Save to your computer" in Scratch's File menu makes\.)"""
)
_NEAR_MISS = re.compile(r"(.*\.) Nearly right: (.*)\. It would be accepted with (.*) in problem\.toml\.", re.DOTALL)
_UNCLEAR = re.compile(r"Not marked, as the pupil or the problem is unclear: (.*?( and \d+ more)?)\.", re.DOTALL)
_NOBODYS = "id NOT IN (SELECT file FROM hand_ins WHERE file UNION SELECT value FROM hand_ins, json_each(others))"


def add_message_data(connection: Connection) -> None:
    """For the transaction that has just added version 2's columns. The English stays as it is."""
    for table, column, read in (
        ("files", "unreadable", _note),
        ("hand_ins", "note", _note),
        ("hand_ins", "refusal", _note),
        ("results", "details", _details),
    ):
        for row, english in connection.execute(f"SELECT rowid, {column} FROM {table}").fetchall():
            if message := read(english):
                data = json.dumps(to_data(message))
                connection.execute(f"UPDATE {table} SET {column}_data = ? WHERE rowid = ?", (data, row))
    for (stored,) in connection.execute("SELECT value FROM facts WHERE name = 'warnings'").fetchall():
        warnings = [to_data(_warning(connection, english)) for english in json.loads(stored)]
        connection.execute("UPDATE facts SET value = ? WHERE name = 'warnings'", (json.dumps(warnings),))


def _note(english: str) -> Message | None:
    """Keeps the advice from pupils."""
    parts = _ADVICE.split(english)
    parts[1::2] = [Message("version-1.advice", "{words}", words=advice).for_teacher() for advice in parts[1::2]]
    return joined(parts, "") if len(parts) > 1 else None


def _details(english: str) -> Message | None:
    """Keeps the keys of problem.toml for `scj`."""
    if not (found := _NEAR_MISS.fullmatch(english)):
        return None
    near_miss = Message(
        "near-miss.found",
        "Nearly right: {seen}. It would be accepted with {keys} in problem.toml.",
        seen=found[2],
        keys=found[3],
    )
    return sentences(found[1], near_miss.plainly("Nearly right: {seen}."))


def _warning(connection: Connection, english: str) -> str:
    """Lets "Not marked" follow its files. Where it names only the first ten, every unmatched project counts."""
    if not (found := _UNCLEAR.fullmatch(english)):
        return english
    files = "\0".join(
        name
        for (name,) in connection.execute(f"SELECT name FROM files WHERE {_NOBODYS}")
        if f'"{name}"' in found[1] or (found[2] and name.lower().endswith((".sb3", ".sb2", ".sb")))
    )
    return not_marked(found[1], files)
