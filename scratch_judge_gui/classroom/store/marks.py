"""Marks from the stored results: each pupil's, and what the class as a whole got wrong."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from scratch_judge_gui.classroom.intake.choosing import NOTHING
from scratch_judge_gui.classroom.intake.words import name_order
from scratch_judge_gui.classroom.model import HandIn, Mark, Pupil, ScoreChange, WrongAnswer
from scratch_judge_gui.classroom.store.database import Database, message_in
from scratch_judge_gui.classroom.store.description import StoredPoint, corrected_test
from scratch_judge_gui.classroom.store.problems import StoredProblem
from scratch_judge_gui.classroom.store.results import BRIEF_COLUMNS, brief_result, whole_result
from scratch_judge_gui.judging import Result, Status
from scratch_judge_gui.judging.edition import edition
from scratch_judge_gui.judging.kinds.rubric import MANUAL, RULE
from scratch_judge_gui.messages import Message, find, joined
from scratch_judge_gui.problem.problem import BEHAVIOUR
from scratch_judge_gui.problem.scoring import score
from scratch_judge_gui.testing.facts import GameFacts

_NOT_MET = Message("answers.rule-not-met", "The rule is not met")
_PARTLY_MET = Message("answers.rule-partly-met", "The rule is partly met")

_HAND_IN = """
    SELECT files.name AS file, hash, others, corrections, override, override_for, comment, comment_for,
        unreadable, unreadable_data, note, note_data, refusal, refusal_data, path, modified, late, is_late, excused
    FROM (SELECT ? AS pupil, ? AS problem)
    LEFT JOIN hand_ins USING (pupil, problem)
    LEFT JOIN remarks USING (pupil, problem)
    LEFT JOIN files ON files.id = hand_ins.file
"""
_CELL_MARKS = "SELECT point, credit, credit_for FROM cell_marks WHERE pupil = ? AND problem = ? AND credit IS NOT NULL"


@dataclass(frozen=True, slots=True)
class StoredMark:
    """A mark, with what it was made from. `project` is the hand-in's hash, and `corrections` their JSON or empty.

    `points` include those that this pupil's run defined. `rows` are the results' by their points' numbers, and `due`
    the points that have none that will do.
    """

    mark: Mark
    project: str | None
    corrections: str
    points: list[StoredPoint]
    rows: dict[int, sqlite3.Row]
    due: frozenset[int]


def read_pupils(database: Database) -> list[Pupil]:
    with database.decoding():
        pupils = [
            Pupil(key, name, platform_id, details=tuple(map(tuple, json.loads(details))), is_listed=bool(listed))
            for key, name, platform_id, details, listed in database.run(
                "SELECT key, name, platform_id, details, listed FROM pupils"
            )
        ]
        return sorted(pupils, key=lambda pupil: (name_order(pupil.name), pupil.name, pupil.key))


def read_mark(
    database: Database, pupil: Pupil, problem: StoredProblem, *, despite_refusal: bool = False, renew: bool = False
) -> StoredMark:
    """With `renew`, the results of another edition are due."""
    with database.transaction(writes=False), database.decoding():
        row = database.run(_HAND_IN, pupil.key, problem.name)[0]
        project, corrections = row["hash"], row["corrections"] or ""
        refusal = message_in(row, "unreadable") or message_in(row, "refusal")
        can_run = bool(project) and (despite_refusal or not refusal)
        points, rows = _results(database, project if can_run else None, problem, corrections)
        results = tuple(brief_result(rows[point.id], point.kind) for point in points if point.id in rows)
        outdated = {number for number, each in rows.items() if each["engine"] != edition()}
        unsettled = [number for number, each in rows.items() if not each["final"]]
        standing = rows.keys() - unsettled - (outdated if renew else set())
        due_tests = {point.test for point in points if can_run and point.id not in standing}
        due = frozenset(point.id for point in problem.description.points if point.test in due_tests)

        given = {each["point"]: each for each in database.run(_CELL_MARKS, pupil.key, problem.name)}
        cells = {point.id: given[point.identity] for point in points if point.identity in given}
        cell_marks = {number: cell["credit"] for number, cell in cells.items()}
        results = tuple(_as_given(result, cell_marks.get(result.id)) for result in results)
        pending = tuple(each.id for each in points if can_run and each.kind == MANUAL and each.id not in cell_marks)
        worths, subtasks = {point.id: point.worth for point in points}, problem.description.subtasks
        judged = None
        if row["file"] is not None and (not can_run or len(rows) == len(points)) and len(pending) < len(points):
            judged = score(subtasks, worths, {result.id: result.credit for result in results} | cell_marks)
        late = _is_late(row, problem)

        note = _note(message_in(row, "note") or (NOTHING if row["file"] is None else ""), refusal, unsettled)
        mark = Mark(
            HandIn(pupil, problem.name, row["file"], note, tuple(_file_names(database, row["others"])), row["path"]),
            judged,
            results,
            row["override"],
            row["comment"] or "",
            stale=_is_stale(row, cells.values()),
            waiting=bool(due),
            outdated=bool(outdated),
            corrections=json.loads(corrections) if corrections else {},
            cell_marks=cell_marks,
            worth=sum(each.score for each in subtasks if worths.keys() & each.points) or sum(worths.values()),
            pending=pending,
            has_points=bool(points),
            late=late,
            penalty=problem.terms.penalty if late else 0.0,
            excused=bool(row["excused"]),
            weight=problem.terms.weight if problem.counts and not row["excused"] else 0.0,
        )
        return StoredMark(mark, project, corrections, points, rows, due)


def note_scores(database: Database, marks: Iterable[Mark]) -> None:
    """Keeps the scores to compare later ones with. One that is kept already is the one that the teacher last saw."""
    with database.transaction():
        for mark in marks:
            if mark.score is not None:
                cell = mark.hand_in.pupil.key, mark.hand_in.problem
                database.run("INSERT OR IGNORE INTO seen_scores VALUES (?, ?, ?)", *cell, mark.score)


def changed_scores(
    database: Database, problems: Iterable[StoredProblem], known: Iterable[Mark]
) -> Iterator[ScoreChange]:
    """Those that differ from the noted ones, once marking has got to them. `known` marks are not read again."""
    marks = {(mark.hand_in.pupil.key, mark.hand_in.problem): mark for mark in known}
    seen = {(pupil, problem): before for pupil, problem, before in database.run("SELECT * FROM seen_scores")}
    pupils = read_pupils(database)
    for problem in problems:
        for pupil in pupils:
            if (before := seen.get((pupil.key, problem.name))) is not None:
                mark = marks.get((pupil.key, problem.name)) or read_mark(database, pupil, problem).mark
                if mark.score != before and not (mark.waiting and mark.score is None):
                    yield ScoreChange(pupil, problem.name, before, mark.score)


def _as_given(result: Result, credit: float | None) -> Result:
    """A point that is marked by eye has no verdict but the teacher's."""
    if result.kind != MANUAL or credit is None:
        return result
    details = Message("mark.by-eye", "Marked by the teacher.")
    if credit == 1:
        return replace(result, status=Status.AC, details=details)
    return replace(result, status=Status.WA, details=details, partial_credit=credit)


def _is_late(row: sqlite3.Row, problem: StoredProblem) -> bool:
    """The teacher's word comes first, then the platform's, and then the file's date."""
    for word in (row["is_late"], row["late"]):
        if word is not None:
            return bool(word)
    return bool(problem.terms.due and row["modified"] and row["modified"] > problem.terms.due.timestamp())


def _results(
    database: Database, project: str | None, problem: StoredProblem, corrections: str
) -> tuple[list[StoredPoint], dict[int, sqlite3.Row]]:
    """The project's points, and in their order the rows of those that have one."""
    stored = database.run(f"SELECT {BRIEF_COLUMNS} FROM results WHERE project = ?", project)
    by_key = {(row["test"], row["point"]): row for row in stored}
    points, rows = list(problem.description.points), {}
    for point in points:  # It grows by the tests that others define.
        if (row := by_key.get((corrected_test(point.test, corrections), point.id))) is not None:
            rows[point.id] = row
            for step in range(row["defines"]):
                points.append(point._replace(id=points[-1].id + 1, worth=1.0, identity=f"{point.identity}/{step}"))
    return points, rows


def _is_stale(row: sqlite3.Row, cells: Iterable[sqlite3.Row]) -> bool:
    """Whether any word of the teacher's was given for another hand-in."""
    given_for = [cell["credit_for"] for cell in cells]
    given_for += [row["override_for"]] if row["override"] is not None else []
    given_for += [row["comment_for"]] if row["comment"] else []
    return any(project != row["hash"] for project in given_for)


def _note(note: str, refusal: str, unsettled: list[int]) -> str:
    is_told = refusal == note or (isinstance(refusal, Message) and find(note, refusal.code) == refusal)
    parts = ["" if is_told else refusal, _mishap_note(unsettled) if unsettled else "", note]
    return joined(parts) if sum(map(bool, parts)) > 1 else next(filter(None, parts), "")


def _mishap_note(points: list[int]) -> Message:
    mishap = Message.counted(
        "mark.mishap",
        "The judge or the checker failed on point {points}, so the score may be too low.",
        "The judge or the checker failed on points {points}, so the score may be too low.",
        len(points),
        points=", ".join(map(str, points)),
    ).plainly("The judge or the checker failed, so the score may be too low. Tests: {points}.")
    return mishap.advising("Mark again, or check by hand.")


def _file_names(database: Database, ids: str | None) -> Iterator[str]:
    for file_id in json.loads(ids or "[]"):
        yield database.run("SELECT name FROM files WHERE id = ?", file_id)[0][0]


def group_wrong_answers(database: Database, marks: Iterable[StoredMark], point_id: int | None) -> list[WrongAnswer]:
    """Groups by what was said in the first wrong line or, with no such line, by the cause or else the verdict."""
    groups: dict[tuple[int, int | None, str | None, str], list[Pupil]] = defaultdict(list)
    details: dict[object, str] = {}
    for stored in marks:
        for result in stored.mark.results:
            if result.status is Status.WA and point_id in (None, result.id):
                row = stored.rows[result.id]
                cause, words = "" if result.line else row["details_data"] or row["details"], result.details
                if result.kind == BEHAVIOUR:
                    facts = GameFacts.of(whole_result(database, stored.project, row["test"], result).facts)
                    cause, words = (facts.cause.code, facts.cause.title) if facts.cause else (cause, words)
                elif result.kind == RULE:  # Its reason names the pupil's own sprites and variables.
                    words = _PARTLY_MET if result.credit else _NOT_MET
                    cause = words.code
                groups[key := (result.id, result.line, row["said"], cause)].append(stored.mark.hand_in.pupil)
                details.setdefault(key, words)
    answers = [WrongAnswer(*key[:3], details[key], tuple(pupils)) for key, pupils in groups.items()]
    return sorted(answers, key=lambda answer: (-len(answer.pupils), answer.point_id))
