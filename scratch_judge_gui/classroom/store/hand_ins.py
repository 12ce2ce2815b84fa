"""Which file is whose: merging a download into a class file, and the teacher's corrections of that."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from scratch_judge_gui.classroom.model import HandIn, Matching, Pupil
from scratch_judge_gui.classroom.store.database import Database
from scratch_judge_gui.classroom.store.history import UndoStep
from scratch_judge_gui.messages import JudgeError


class _Content(NamedTuple):
    hash: str | None
    unreadable: str = ""


def merge(database: Database, matching: Matching, read: Callable[[str], bytes]) -> None:
    """Takes a download in. Nothing that was there is lost, and the teacher's corrections stand."""
    matched = [file for hand_in in matching.hand_ins for file in _files_of(hand_in)]
    # Each is committed alone, so that other threads get their turn.
    contents = {path: _keep(database, path, read) for path in dict.fromkeys([*matched, *matching.unmatched])}
    with database.transaction():
        files = {path: _register(database, path, content) for path, content in contents.items()}
        matching = _apart_from_strangers(database, matching)
        keys = _merge_pupils(database, matching)
        rightful = {
            (keys[hand_in.pupil.key], hand_in.problem): {files[path]["id"] for path in _files_of(hand_in)}
            for hand_in in matching.hand_ins
        }
        _take_back(database, rightful, {files[path]["id"] for path in matched if not files[path]["placed"]})
        for hand_in in matching.hand_ins:
            _merge_hand_in(database, keys[hand_in.pupil.key], hand_in, files)
        for name, value in (("layout", matching.layout), ("warnings", json.dumps(matching.warnings))):
            database.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)


def _files_of(hand_in: HandIn) -> Iterable[str]:
    return filter(None, (hand_in.file, *hand_in.others))


def _keep(database: Database, path: str, read: Callable[[str], bytes]) -> _Content:
    try:
        content = read(path)
    except JudgeError as error:
        return _Content(None, str(error))
    return _Content(database.keep(content))


def _register(database: Database, path: str, content: _Content) -> sqlite3.Row:
    """A file that has changed is a new one. The old one makes way for it, and stays under another name."""
    database.run(
        "UPDATE files SET name = path || ' (earlier version #' || id || ')' WHERE name = ? AND hash IS NOT ?",
        path,
        content.hash,
    )
    same = "path = ?1 AND hash IS ?2"
    if database.one(f"SELECT 1 FROM files WHERE {same}", path, content.hash):
        database.run(f"UPDATE files SET name = ?1, unreadable = ?3 WHERE {same}", path, *content)
    else:
        database.run("INSERT INTO files (name, path, hash, unreadable) VALUES (?1, ?1, ?2, ?3)", path, *content)
    return database.run("SELECT * FROM files WHERE name = ?", path)[0]


def _apart_from_strangers(database: Database, matching: Matching) -> Matching:
    """In another Moodle download, a stored pupil's number may be a group's or somebody else's. The paths tell."""
    paths: defaultdict[Pupil, list[str]] = defaultdict(list)
    for hand_in in matching.hand_ins:
        if hand_in.pupil.key.startswith("moodle:"):
            paths[hand_in.pupil] += _files_of(hand_in)
    apart = {}
    for pupil, own in paths.items():
        new, old = _names_in(own, pupil), _names_in((path for _, path in _held(database, pupil.key)), pupil)
        if new and old and new.isdisjoint(old):
            apart[pupil] = replace(pupil, key=f"{pupil.key}~{min(new)}")
    hand_ins = (replace(each, pupil=apart.get(each.pupil, each.pupil)) for each in matching.hand_ins)
    return replace(matching, hand_ins=tuple(hand_ins))


def _names_in(paths: Iterable[str], pupil: Pupil) -> set[str]:
    """What stands before the pupil's number."""
    parts = (part.partition(f"_{pupil.platform_id}_") for path in paths for part in path.split("/"))
    return {name for name, number, _ in parts if number}


def _held(database: Database, pupil: str) -> list[sqlite3.Row]:
    """Each problem for which the pupil handed something in, with one such path."""
    return database.run(
        """SELECT problem, path FROM hand_ins
        JOIN files ON files.id = coalesce(file, json_extract(others, '$[0]')) WHERE pupil = ?""",
        pupil,
    )


def _merge_pupils(database: Database, matching: Matching) -> dict[str, str]:
    """Returns the stored key for each of the download's.

    A pupil who is only on the class list has no key from the platform, and so is known by an unshared name.
    """
    arriving = {hand_in.pupil.key: hand_in.pupil for hand_in in matching.hand_ins}
    have_files = {hand_in.pupil.key for hand_in in matching.hand_ins if hand_in.file or hand_in.others}
    had_files = {row[0] for row in database.run("SELECT pupil FROM hand_ins WHERE file IS NOT NULL OR others != '[]'")}
    stored = {row["key"]: Pupil(*row) for row in database.run("SELECT key, name, platform_id FROM pupils")}
    absent = _by_name(pupil for key, pupil in stored.items() if key not in arriving)
    keys = {key: key for key in arriving}
    for name, newcomers in _by_name(pupil for key, pupil in arriving.items() if key not in stored).items():
        if len(newcomers) == len(absent.get(name, ())) == 1:
            new, old = newcomers[0].key, absent[name][0].key
            if new not in have_files:
                keys[new] = old
            elif old not in had_files:
                database.run("UPDATE pupils SET key = ? WHERE key = ?", new, old)
            elif _is_renumbered(database, old, newcomers[0], matching):
                keys[new] = old
    for key, pupil in arriving.items():
        database.run(
            """INSERT INTO pupils (key, name, platform_id) VALUES (?1, ?2, ?3) ON CONFLICT (key) DO UPDATE SET
            name = CASE WHEN renamed THEN name ELSE ?2 END, platform_id = coalesce(nullif(?3, ''), platform_id)""",
            *(keys[key], pupil.name, pupil.platform_id),
        )
    return keys


def _is_renumbered(database: Database, old: str, new: Pupil, matching: Matching) -> bool:
    """Moodle numbers a pupil anew in each assignment. Two numbers for one problem are two pupils."""
    if not (old.startswith("moodle:") and new.key.startswith("moodle:")):
        return False
    answered = {each.problem for each in matching.hand_ins if each.pupil == new and (each.file or each.others)}
    return all(f"_{new.platform_id}_" in path for problem, path in _held(database, old) if problem in answered)


def _by_name(pupils: Iterable[Pupil]) -> dict[str, list[Pupil]]:
    groups = defaultdict(list)
    for pupil in pupils:
        groups[pupil.name.casefold()].append(pupil)
    return groups


def _take_back(database: Database, rightful: dict[tuple[str, str], set[int]], matched: set[int]) -> None:
    """A class list or a further problem may show that a file belongs elsewhere. No file counts for two by that."""
    problems = {problem for _, problem in rightful}
    for row in database.run("SELECT * FROM hand_ins"):
        if row["problem"] not in problems:
            continue
        held, own = {row["file"], *json.loads(row["others"])}, rightful.get((row["pupil"], row["problem"]), set())
        if not (gone := (held & matched) - own):
            continue
        others = json.dumps([other for other in json.loads(row["others"]) if other not in gone])
        cell = "pupil = ? AND problem = ?", row["pupil"], row["problem"]
        database.run(f"UPDATE hand_ins SET others = ? WHERE {cell[0]}", others, *cell[1:])
        if row["file"] in gone:
            database.run(f"UPDATE hand_ins SET file = NULL, note = '', refusal = '' WHERE {cell[0]}", *cell[1:])


def _merge_hand_in(database: Database, pupil: str, hand_in: HandIn, files: dict[str, sqlite3.Row]) -> None:
    cell = pupil, hand_in.problem
    database.run("INSERT OR IGNORE INTO hand_ins (pupil, problem) VALUES (?, ?)", *cell)
    row = database.run("SELECT * FROM hand_ins WHERE pupil = ? AND problem = ?", *cell)[0]
    held = [file for file in (row["file"], *json.loads(row["others"])) if file is not None]
    known = {database.run("SELECT hash FROM files WHERE id = ?", file)[0][0] for file in held}
    offered = [files[path] for path in _files_of(hand_in) if not files[path]["placed"] or files[path]["id"] in held]
    file, note, chosen = row["file"], row["note"], row["chosen"]
    if hand_in.file and (best := files[hand_in.file]) in offered:
        if not chosen or best["hash"] not in known:
            file, note, chosen = best["id"], hand_in.note, False
    elif file is None and not hand_in.file and not chosen:
        note = hand_in.note
    others = [other for other in dict.fromkeys([*(each["id"] for each in offered), *held]) if other != file]
    database.run(
        "UPDATE hand_ins SET file = ?, others = ?, note = ?, chosen = ?, refusal = ? WHERE pupil = ? AND problem = ?",
        *(file, json.dumps(others), note, chosen, row["refusal"] if file == row["file"] else "", *cell),
    )


def place(step: UndoStep, file: str, cell: tuple[str, str] | None, *, shared: bool = False) -> None:
    """Makes the file the one that counts for a pupil and a problem, or for nobody."""
    database = step.database
    if (found := database.one("SELECT id FROM files WHERE name = ?", file)) is None:
        raise JudgeError(f"This class has no file {file}.")
    number = found["id"]
    step.change("files", {"id": number}, placed=True)
    own: list[int] = []
    for row in database.run("SELECT * FROM hand_ins"):
        key, others = {"pupil": row["pupil"], "problem": row["problem"]}, json.loads(row["others"])
        if (row["pupil"], row["problem"]) == cell:
            own = [other for other in (row["file"], *others) if other not in (None, number)]
        elif row["file"] == number and not shared:
            step.change("hand_ins", key, file=None, note="", chosen=True, refusal="")
        elif number in others and not shared:
            step.change("hand_ins", key, others=json.dumps([other for other in others if other != number]))
    if cell:
        note = f"The teacher chose this one of {len(own) + 1} files." if own else ""
        key = {"pupil": cell[0], "problem": cell[1]}
        step.change("hand_ins", key, file=number, others=json.dumps(own), note=note, chosen=True, refusal="")


def unmatched_files(database: Database) -> tuple[str, ...]:
    with database.transaction(writes=False), database.decoding():
        held = {
            n for file, others in database.run("SELECT file, others FROM hand_ins") for n in (file, *json.loads(others))
        }
        return tuple(name for number, name in database.run("SELECT id, name FROM files") if number not in held)
