"""Takes a download into a class file. Nothing that was there is lost, and the teacher's corrections stand."""

import json
import sqlite3
from collections import Counter, defaultdict
from itertools import count

from scratch_judge_gui.classroom.intake.claims import stem_of
from scratch_judge_gui.classroom.intake.words import without_copy, without_version
from scratch_judge_gui.classroom.intake_plan import (
    Arrival,
    Effect,
    IntakeChoices,
    IntakePlan,
    Offer,
    OfferedFile,
    Recipient,
)
from scratch_judge_gui.classroom.model import HandIn, Mark, Pupil, ScoreChange
from scratch_judge_gui.classroom.store.database import Database, message_columns
from scratch_judge_gui.classroom.store.description import without_points
from scratch_judge_gui.classroom.store.hand_ins import distinct_name, earlier_name
from scratch_judge_gui.classroom.store.marks import note_scores, read_mark, read_pupils
from scratch_judge_gui.classroom.store.problems import read_problems, save_problem
from scratch_judge_gui.classroom.store.pupils import delete_pupil
from scratch_judge_gui.classroom.store.recognising import Recognition, alias_of
from scratch_judge_gui.messages import to_data

# A zip keeps a date to two seconds.
_SAME_MOMENT = 2.0


def merge(database: Database, offer: Offer, choices: IntakeChoices) -> IntakePlan:
    """Returns what it did. For a transaction, which a trial takes back: so a plan is just what applying it does."""
    return _Merge(database, offer, choices).run()


class _Merge:
    def __init__(self, database: Database, offer: Offer, choices: IntakeChoices) -> None:
        self._database, self._offer, self._choices = database, offer, choices
        self._recognition = Recognition(database, offer, choices)
        self._files: dict[str, sqlite3.Row] = {}

    def run(self) -> IntakePlan:
        database, offer = self._database, self._offer
        earlier = read_problems(database)
        for name in offer.problems:
            if name not in earlier:
                save_problem(database, name, without_points())
        known = {pupil.key: pupil for pupil in read_pupils(database)}
        counted = self._counted()
        before = {cell: read_mark(database, known[cell[0]], earlier[cell[1]]).mark for cell in counted}

        self._files = {path: self._register(path, file) for path, file in offer.files.items()}
        keys = self._seat_senders(known)
        emptied = self._take_back(keys)
        pupils = {pupil.key: pupil for pupil in read_pupils(database)}
        arrivals = [self._merge(each, pupils.get(keys.get(each.pupil.key, ""))) for each in offer.matching.hand_ins]
        self._name_files()
        now = self._counted()
        falls = self._falls([mark for cell, mark in before.items() if now.get(cell) != counted[cell]])
        self._drop_empty_rows(emptied - set(keys.values()))
        self._note_download()

        new = tuple(pupil for key, pupil in pupils.items() if key not in known)
        happened = tuple(filter(None, arrivals))
        # Moodle's next assignment shows as namesakes of the whole class, and any other as new versions.
        displaced = {each.pupil.key for each in happened if each.pupil and each.effect is Effect.REPLACES}
        working = {pupil for pupil, _ in counted}
        displaced |= working & {each.key for doubt in self._recognition.doubts for each in doubt.candidates}
        is_single = len(offer.problems) == 1
        is_held = offer.is_guessed and is_single and len(displaced) > 1 and 2 * len(displaced) > len(working)
        is_unsure = is_held or (
            offer.is_guessed and len(earlier) > 1 and any(each.has_work for each in earlier.values())
        )
        return IntakePlan(
            offer, self._choices, happened, new, tuple(self._recognition.doubts), falls, is_unsure, is_held
        )

    def _counted(self) -> dict[tuple[str, str], int]:
        rows = self._database.run("SELECT pupil, problem, file FROM hand_ins WHERE file IS NOT NULL")
        return {(pupil, problem): file for pupil, problem, file in rows if problem in self._offer.problems}

    def _register(self, path: str, file: OfferedFile) -> sqlite3.Row:
        """A file that has changed is a new one. One that is read again keeps its date, which copying changes."""
        database, select = self._database, "SELECT * FROM files WHERE path = ? AND hash IS ?"
        if not database.one(select, path, file.hash):
            ((number,),) = database.run("SELECT coalesce(max(id), 0) + 1 FROM files")
            is_taken = database.one("SELECT 1 FROM files WHERE name = ?", path)
            row = {"id": number, "name": distinct_name(path, number) if is_taken else path, "path": path}
            facts = {"hash": file.hash, "modified": file.modified, "version": file.version, "late": file.late}
            database.insert(
                "files", row | facts | {"source": self._offer.source} | message_columns(unreadable=file.unreadable)
            )
        return database.run(select, path, file.hash)[0]

    def _seat_senders(self, known: dict[str, Pupil]) -> dict[str, str]:
        """Gives each sender a row, unless their files are for nobody. Returns the rows' keys by the senders'."""
        database, recipients, keys, taken = self._database, self._recognition.recipients, {}, set(known)
        senders_of = Counter(recipients.values())
        for sender in dict.fromkeys(hand_in.pupil for hand_in in self._offer.matching.hand_ins):
            if (recipient := recipients[sender.key]) is Recipient.NOBODY:
                continue
            if isinstance(recipient, Recipient):
                free = (sender.key if number == 1 else f"{sender.key}#{number}" for number in count(1))
                taken.add(key := next(each for each in free if each not in taken))
                database.insert("pupils", {"key": key, "name": sender.name, "platform_id": ""})
            else:
                key = recipient
                is_chosen = sender.key in self._choices.recipients and not self._recognition.is_nameless(sender)
                if key != sender.key and (is_chosen or sender.key.startswith("canvas:")):
                    database.run("INSERT OR IGNORE INTO aliases VALUES (?, ?)", key, alias_of(sender))
                if (sender.is_listed and sender.key not in self._choices.recipients) or (
                    senders_of[key] == 1 and self._has_a_better_name(sender, known[key])
                ):
                    database.run("UPDATE pupils SET name = ? WHERE key = ? AND NOT renamed", sender.name, key)
            if sender.platform_id:
                database.update("pupils", {"key": key}, {"platform_id": sender.platform_id})
            # A second row under a listed name is not the one that the list means.
            if sender.is_listed and not any(doubt.sender == sender for doubt in self._recognition.doubts):
                database.update("pupils", {"key": key}, {"listed": True, "details": json.dumps(sender.details)})
            keys[sender.key] = key
        return keys

    def _has_a_better_name(self, sender: Pupil, pupil: Pupil) -> bool:
        """The same work shows its pupil's name better once more problems are known, or names are no longer hidden."""
        if pupil.is_listed or sender.is_anonymous or sender.key.startswith("canvas:"):
            return False
        is_alias = self._database.one(
            "SELECT 1 FROM aliases WHERE pupil = ? AND alias = ?", pupil.key, alias_of(sender)
        )
        return sender.key in self._recognition.proven and not is_alias

    def _take_back(self, keys: dict[str, str]) -> set[str]:
        """A class list or a further problem may show that a file belongs elsewhere. Returns who lost one by that."""
        rightful = defaultdict[tuple[str | None, str], set[int]](set)
        matched, losers = set(), set()
        for hand_in in self._offer.matching.hand_ins:
            own = {self._files[path]["id"] for path in hand_in.files if not self._files[path]["placed"]}
            rightful[keys.get(hand_in.pupil.key), hand_in.problem] |= own
            matched |= own
        for problem in self._offer.problems:
            for row in self._database.run("SELECT * FROM hand_ins WHERE problem = ?", problem):
                others = json.loads(row["others"])
                if gone := ({row["file"], *others} & matched) - rightful[row["pupil"], problem]:
                    values = {"others": json.dumps([other for other in others if other not in gone])}
                    emptied = {"file": None} | message_columns(note="", refusal="") if row["file"] in gone else {}
                    self._database.update("hand_ins", {"pupil": row["pupil"], "problem": problem}, values | emptied)
                    losers.add(row["pupil"])
        return losers

    def _merge(self, hand_in: HandIn, pupil: Pupil | None) -> Arrival | None:
        database, path = self._database, next(iter(hand_in.files), None)
        if pupil is None:
            was_placed = all(self._files[file]["placed"] for file in hand_in.files)
            for file in hand_in.files:
                database.update("files", {"id": self._files[file]["id"]}, {"placed": True})
            effect = Effect.SEEN if was_placed else Effect.SET_ASIDE
            return Arrival(path, hand_in.problem, hand_in.pupil, None, effect) if path else None
        key = {"pupil": pupil.key, "problem": hand_in.problem}
        database.run("INSERT OR IGNORE INTO hand_ins (pupil, problem) VALUES (?, ?)", *key.values())
        row = database.run("SELECT * FROM hand_ins WHERE pupil = ? AND problem = ?", *key.values())[0]
        numbers = [number for number in (row["file"], *json.loads(row["others"])) if number is not None]
        held = {number: database.run("SELECT * FROM files WHERE id = ?", number)[0] for number in numbers}
        offered = [
            file["id"]
            for file in map(self._files.__getitem__, hand_in.files)
            if not file["placed"] or file["id"] in held
        ]
        effect, counting, values = self._effect(hand_in, row, held, offered), row["file"], {}
        wanted = self._choices.counts.get(hand_in.file or "")
        if wanted is not None and effect in (Effect.REPLACES, Effect.OLDER):
            effect = Effect.REPLACES if wanted else Effect.OLDER
        if hand_in.file and effect in (Effect.ADDED, Effect.REPLACES):
            counting = self._files[hand_in.file]["id"]
            values = {"file": counting, "chosen": False} | message_columns(note=hand_in.note, refusal="")
            if wanted or counting in held:  # Old bytes that count again are as new as the work that they replace.
                dates = [self._offer.files[hand_in.file].modified, *(each["modified"] for each in held.values())]
                database.update("files", {"id": counting}, {"modified": max(filter(None, dates), default=None)})
        elif (
            not row["chosen"] and counting == (hand_in.file and self._files[hand_in.file]["id"]) and (path or not held)
        ):
            values = message_columns(note=hand_in.note)
        others = [number for number in dict.fromkeys([*held, *offered]) if number != counting]
        database.update("hand_ins", key, values | {"others": json.dumps(others)})
        counted = held[row["file"]]["name"] if row["file"] else None
        return Arrival(path, hand_in.problem, hand_in.pupil, pupil, effect, counted) if path else None

    def _effect(self, hand_in: HandIn, row: sqlite3.Row, held: dict[int, sqlite3.Row], offered: list[int]) -> Effect:
        if hand_in.file is None:
            return Effect.SEEN if held.keys() >= set(offered) else Effect.NO_PROJECT
        new, old = self._files[hand_in.file], held.get(row["file"])
        is_known = any(each["hash"] == new["hash"] for each in held.values())
        if new["id"] not in offered or (is_known and row["chosen"]) or (old and old["hash"] == new["hash"]):
            return Effect.SEEN
        if old is None:
            return Effect.ADDED
        if new["hash"] is None:
            return Effect.NO_PROJECT
        if is_known:
            # Only a file saved over the one that counts shows that the pupil went back to an earlier version.
            modified = self._offer.files[hand_in.file].modified or 0
            is_saved_over = (old["source"], old["path"]) == (self._offer.source, new["path"])
            is_later = modified > max(each["modified"] or 0 for each in held.values())
            return Effect.REPLACES if is_saved_over and is_later else Effect.OLDER
        if old["id"] in offered:  # The download holds both, and has put them in order.
            return Effect.REPLACES
        rivals = held.values() if row["chosen"] else [old]
        return Effect.OLDER if any(_is_older(new, rival) for rival in rivals) else Effect.REPLACES

    def _name_files(self) -> None:
        """The plain name goes to the new file, unless the one that has it still counts for somebody."""
        database = self._database
        counting = {file for (file,) in database.run("SELECT file FROM hand_ins")}
        for path, file in self._files.items():
            holder = database.one("SELECT id FROM files WHERE name = ?", path)
            if holder and file["id"] in counting and holder["id"] not in counting:
                database.update("files", dict(holder), {"name": earlier_name(path, holder["id"])})
                database.update("files", {"id": file["id"]}, {"name": path})

    def _falls(self, moved: list[Mark]) -> tuple[ScoreChange, ...]:
        note_scores(self._database, moved)
        problems, falls = read_problems(self._database), []
        for mark in moved:
            pupil, problem = mark.hand_in.pupil, mark.hand_in.problem
            after = read_mark(self._database, pupil, problems[problem]).mark.score
            if mark.score and (after is None or after < mark.score):
                falls.append(ScoreChange(pupil, problem, mark.score, after))
        return tuple(falls)

    def _drop_empty_rows(self, keys: set[str]) -> None:
        """A row that only a misread name made goes with its last file."""
        in_use = """SELECT 1 FROM pupils WHERE key = ?1 AND (listed OR renamed)
            UNION SELECT 1 FROM hand_ins WHERE pupil = ?1 AND (file IS NOT NULL OR others != '[]')
            UNION SELECT 1 FROM remarks WHERE pupil = ?1 UNION SELECT 1 FROM cell_marks WHERE pupil = ?1"""
        for key in keys:
            if not self._database.one(in_use, key):
                delete_pupil(self._database, key)

    def _note_download(self) -> None:
        database, matching = self._database, self._offer.matching
        for name, value in message_columns(layout=matching.layout).items():
            database.set_fact(name, value or "")
        database.set_fact("warnings", json.dumps(list(map(to_data, matching.warnings))))
        database.run("INSERT OR IGNORE INTO facts VALUES ('title', ?)", self._offer.name)


def _is_older(new: sqlite3.Row, old: sqlite3.Row) -> bool:
    """By the platform's numbers, then by numbers in the names, then by the dates. With none, the later arrival wins."""
    if new["version"] and old["version"] and new["version"] != old["version"]:
        return bool(new["version"] < old["version"])
    ours, theirs = (without_version(without_copy(stem_of(each["path"]))[0])[1] for each in (new, old))
    if ours and theirs and ours != theirs:
        return ours < theirs
    return bool(new["modified"] and old["modified"] and new["modified"] < old["modified"] - _SAME_MOMENT)
