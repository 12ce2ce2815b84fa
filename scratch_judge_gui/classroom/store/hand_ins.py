"""Which file is whose: merging a download into a class file, and the teacher's corrections of that."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from scratch_judge_gui.classroom.model import HandIn, Matching, Pupil
from scratch_judge_gui.classroom.store.database import Database, message_columns, message_in, read_message
from scratch_judge_gui.classroom.store.history import UndoStep
from scratch_judge_gui.messages import JudgeError, Message, from_data, to_data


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
        for name, value in message_columns(layout=matching.layout).items():
            database.set_fact(name, value or "")
        database.set_fact("warnings", json.dumps(list(map(to_data, matching.warnings))))


def _files_of(hand_in: HandIn) -> Iterable[str]:
    return filter(None, (hand_in.file, *hand_in.others))


def _keep(database: Database, path: str, read: Callable[[str], bytes]) -> _Content:
    try:
        content = read(path)
    except JudgeError as error:
        return _Content(None, error.message)
    return _Content(database.keep(content))


def _register(database: Database, path: str, content: _Content) -> sqlite3.Row:
    """A file that has changed is a new one. The old one makes way for it, and stays under another name."""
    database.run(
        "UPDATE files SET name = path || ' (earlier version #' || id || ')' WHERE name = ? AND hash IS NOT ?",
        path,
        content.hash,
    )
    values = {"name": path, "path": path, "hash": content.hash} | message_columns(unreadable=content.unreadable)
    if same := database.one("SELECT id FROM files WHERE path = ? AND hash IS ?", path, content.hash):
        database.update("files", dict(same), values)
    else:
        database.insert("files", values)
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
        emptied = {"file": None} | message_columns(note="", refusal="") if row["file"] in gone else {}
        database.update("hand_ins", {"pupil": row["pupil"], "problem": row["problem"]}, {"others": others} | emptied)


def _merge_hand_in(database: Database, pupil: str, hand_in: HandIn, files: dict[str, sqlite3.Row]) -> None:
    cell = pupil, hand_in.problem
    database.run("INSERT OR IGNORE INTO hand_ins (pupil, problem) VALUES (?, ?)", *cell)
    row = database.run("SELECT * FROM hand_ins WHERE pupil = ? AND problem = ?", *cell)[0]
    held = [file for file in (row["file"], *json.loads(row["others"])) if file is not None]
    known = {database.run("SELECT hash FROM files WHERE id = ?", file)[0][0] for file in held}
    offered = [files[path] for path in _files_of(hand_in) if not files[path]["placed"] or files[path]["id"] in held]
    with database.decoding():
        file, note, refusal, chosen = row["file"], message_in(row, "note"), message_in(row, "refusal"), row["chosen"]
    if hand_in.file and (best := files[hand_in.file]) in offered:
        if not chosen or best["hash"] not in known:
            file, note, chosen = best["id"], hand_in.note, False
    elif file is None and not hand_in.file and not chosen:
        note = hand_in.note
    others = [other for other in dict.fromkeys([*(each["id"] for each in offered), *held]) if other != file]
    values = {"file": file, "others": json.dumps(others), "chosen": chosen}
    messages = message_columns(note=note, refusal=refusal if file == row["file"] else "")
    database.update("hand_ins", {"pupil": pupil, "problem": hand_in.problem}, values | messages)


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
        note = Message("hand-in.chosen", "The teacher chose this one of {count} files.", count=len(own) + 1)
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
