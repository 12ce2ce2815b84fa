"""Marks from the stored results: each pupil's, and what the class as a whole got wrong."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scratch_judge_gui.classroom.intake.choosing import NOTHING
from scratch_judge_gui.classroom.intake.words import name_order
from scratch_judge_gui.classroom.model import HandIn, Mark, Pupil, WrongAnswer
from scratch_judge_gui.classroom.store.database import Database
from scratch_judge_gui.classroom.store.problems import StoredProblem
from scratch_judge_gui.classroom.store.results import BRIEF_COLUMNS, brief_result
from scratch_judge_gui.judging import Status
from scratch_judge_gui.judging.edition import edition
from scratch_judge_gui.problem.scoring import score

_HAND_IN = """
    SELECT files.name AS file, hash, unreadable, others, note, refusal, override, override_for, comment, comment_for
    FROM (SELECT ? AS pupil, ? AS problem)
    LEFT JOIN hand_ins USING (pupil, problem)
    LEFT JOIN remarks USING (pupil, problem)
    LEFT JOIN files ON files.id = hand_ins.file
"""


@dataclass(frozen=True, slots=True)
class Cell:
    """`project` is the hand-in's hash. `rows` are its results, and `due` the points that have none that will do."""

    mark: Mark
    project: str | None
    rows: tuple[sqlite3.Row, ...]
    due: frozenset[int]


def read_pupils(database: Database) -> list[Pupil]:
    pupils = [Pupil(*row) for row in database.run("SELECT key, name, platform_id FROM pupils")]
    with database.decoding():
        return sorted(pupils, key=lambda pupil: (name_order(pupil.name), pupil.name, pupil.key))


def read_cell(
    database: Database, pupil: Pupil, problem: StoredProblem, *, despite_refusal: bool = False, renew: bool = False
) -> Cell:
    with database.transaction(writes=False), database.decoding():
        row = database.run(_HAND_IN, pupil.key, problem.name)[0]
        project, refusal = row["hash"], row["unreadable"] or row["refusal"]
        can_run = project and (despite_refusal or not refusal)
        rows, due, complete = _results(database, project, problem, renew) if can_run else ((), frozenset[int](), True)
        results = tuple(map(brief_result, rows))
        judged = None
        if row["file"] is not None and complete:
            credits = {result.id: result.credit for result in results}
            judged = score(problem.description.subtasks, dict.fromkeys(credits, 1), credits)
        note = _note(row["note"] or (NOTHING if row["file"] is None else ""), refusal or "", rows)
        hand_in = HandIn(pupil, problem.name, row["file"], note, tuple(_file_names(database, row["others"])))
        override, comment = row["override"], row["comment"] or ""
        stale = (override is not None and row["override_for"] != project) or (
            bool(comment) and row["comment_for"] != project
        )
        outdated = any(each["engine"] != edition() for each in rows)
        return Cell(Mark(hand_in, judged, results, override, comment, stale, bool(due), outdated), project, rows, due)


def _results(
    database: Database, project: str, problem: StoredProblem, renew: bool
) -> tuple[tuple[sqlite3.Row, ...], frozenset[int], bool]:
    """The rows in point order, the points that are due, and whether every point has a row."""
    stored = database.run(f"SELECT {BRIEF_COLUMNS} FROM results WHERE project = ?", project)
    by_key = {(row["test"], row["point"]): row for row in stored}
    keys = [(point.test, point.id) for point in problem.description.points]
    rows, due_tests = [], set()
    for test, number in keys:  # It grows by the tests that others define.
        if (row := by_key.get((test, number))) is not None:
            rows.append(row)
            keys += [(test, keys[-1][1] + step) for step in range(1, row["defines"] + 1)]
        if row is None or not row["final"] or (renew and row["engine"] != edition()):
            due_tests.add(test)
    # The behaviour tests share a hash, so they are due together.
    due = frozenset(point.id for point in problem.description.points if point.test in due_tests)
    return tuple(rows), due, len(rows) == len(keys)


def _note(note: str, refusal: str, rows: tuple[sqlite3.Row, ...]) -> str:
    parts = [refusal] if refusal not in note else []
    if unsettled := [str(row["point"]) for row in rows if not row["final"]]:
        parts.append(
            f"The judge or the checker failed on point{'s' * (len(unsettled) > 1)} {', '.join(unsettled)}, "
            "so the score may be too low. Mark again, or check by hand."
        )
    return " ".join(filter(None, [*parts, note]))


def _file_names(database: Database, ids: str | None) -> Iterator[str]:
    for file_id in json.loads(ids or "[]"):
        yield database.run("SELECT name FROM files WHERE id = ?", file_id)[0][0]


def count_passes(cells: Iterable[Cell], point_ids: Iterable[int]) -> dict[int, tuple[int, int]]:
    passed, judged = Counter[int](), Counter[int]()
    for cell in cells:
        judged.update(result.id for result in cell.mark.results)
        passed.update(result.id for result in cell.mark.results if result.status is Status.AC)
    return {number: (passed[number], judged[number]) for number in sorted({*judged, *point_ids})}


def group_wrong_answers(cells: Iterable[Cell], point_id: int | None) -> list[WrongAnswer]:
    groups: dict[tuple[int, int | None, str | None, str], list[Pupil]] = defaultdict(list)
    details: dict[object, str] = {}
    for cell in cells:
        for row in cell.rows:
            if row["status"] == Status.WA and point_id in (None, row["point"]):
                key = row["point"], row["line"], row["said"], "" if row["line"] else row["details"]
                groups[key].append(cell.mark.hand_in.pupil)
                details.setdefault(key, row["details"])
    answers = [WrongAnswer(*key[:3], details[key], tuple(pupils)) for key, pupils in groups.items()]
    return sorted(answers, key=lambda answer: (-len(answer.pupils), answer.point_id))
