"""A class: its pupils, problems, hand-ins and marks, kept in one file."""

import json
import math
import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, Literal, Self, cast

import platformdirs

from scratch_judge_gui.classroom.intake import open_download
from scratch_judge_gui.classroom.intake.platforms import CONTEST_LAYOUTS
from scratch_judge_gui.classroom.intake_plan import IntakeChoices, IntakePlan, Offer
from scratch_judge_gui.classroom.model import (
    ClassProblem,
    Gradebook,
    Mark,
    Matching,
    Pupil,
    ScoreChange,
    Terms,
    WrongAnswer,
)
from scratch_judge_gui.classroom.names import name_problems
from scratch_judge_gui.classroom.store.database import ClassFileError, Database, message_columns, message_in
from scratch_judge_gui.classroom.store.description import store_problem, without_points
from scratch_judge_gui.classroom.store.hand_ins import find_file, place, read_matching
from scratch_judge_gui.classroom.store.history import UndoStep, forget_steps, next_step, take_step, undo_step, wide_step
from scratch_judge_gui.classroom.store.marks import (
    StoredMark,
    changed_scores,
    group_wrong_answers,
    note_scores,
    read_mark,
    read_pupils,
)
from scratch_judge_gui.classroom.store.merging import merge
from scratch_judge_gui.classroom.store.offers import read_offer
from scratch_judge_gui.classroom.store.problems import (
    Copies,
    StoredProblem,
    read_problems,
    rename_problem,
    save_problem,
)
from scratch_judge_gui.classroom.store.pupils import delete_pupil, merge_pupils, read_groups, set_group
from scratch_judge_gui.classroom.store.results import whole_result
from scratch_judge_gui.classroom.store.schema import SUFFIX
from scratch_judge_gui.files.names import safe_stem
from scratch_judge_gui.files.saving import save_bytes
from scratch_judge_gui.files.text import cannot_read
from scratch_judge_gui.judging import Point, Result
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from scratch_judge_gui.messages import JudgeError, Message, system_reason
from scratch_judge_gui.problem.limits import NO_LIMITS, Limits

__all__ = ["SUFFIX", "ClassFile", "ClassFileError", "Edit", "classes_folder", "new_class_path", "saved_classes"]

Edit = Literal[
    "override",
    "comment",
    "confirm",
    "secret",
    "file",
    "name",
    "cell",
    "reading",
    "download",
    "tests",
    "problem",
    "pupil",
    "merge",
    "title",
    "terms",
    "late",
    "excuse",
    "group",
    "pair",
]

_KEPT_BEFORE_MIGRATION = re.compile(r" \(version \d+\)( \d+)?$")


def classes_folder() -> Path:
    """Where class files are kept unless the teacher says otherwise. It may not exist yet."""
    return platformdirs.user_documents_path() / "Scratch Judge" / "Classes"


def saved_classes() -> list[Path]:
    """Those in `classes_folder`, and in the user's data folder, where the first release kept them."""
    folders = classes_folder(), platformdirs.user_data_path("scratch-judge", appauthor=False) / "classes"
    paths = (path for folder in folders if os.path.isdir(folder) for path in sorted(folder.glob(f"*{SUFFIX}")))  # noqa: PTH112
    return [path for path in paths if not _KEPT_BEFORE_MIGRATION.search(path.stem)]


def new_class_path(title: str) -> Path:
    """A path in `classes_folder` that no file has."""
    stem = safe_stem(title, "class")
    paths = (classes_folder() / f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())


class ClassFile:
    """An open class. Add the problems, then a download, then run a `marking.Marking`.

    Every change is on disk when its call returns.

    A pupil is named by `Pupil.key`, a problem by its name, and a file as in `HandIn.file`. Any call may raise
    `JudgeError`; it is a `ClassFileError` if the file is locked, full, damaged, foreign or too new.

    Threads: all that reads is safe from any thread at any time. The teacher's edits and undo are for one thread, and
    are safe while marking goes on. `add_problems`, `remove_problem`, `apply` and `close` must wait until
    marking has ended. What says "Slow" is not for a window's thread; the rest takes a few milliseconds.
    """

    def __init__(self, path: Path | None, *, create: bool = True) -> None:
        """Slow. With no path, nothing is left on disk. None of a stored problem's code runs."""
        self.path = path
        if path and not os.path.exists(path):  # noqa: PTH110 - `Path.exists` raises for a folder that is locked
            if not create:
                missing = Message("class-file.missing", "{file} does not exist.", file=path)
                raise ClassFileError(missing.advising("Check its name and folder."))
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                not_made = Message(
                    "class-file.not-made", "{file} cannot be made: {cause}.", file=path, cause=system_reason(error)
                )
                raise ClassFileError(not_made.advising("Choose another folder.")) from None
        # These two are for `marking` alone.
        self.database = Database(path)
        self.copies = Copies(self.database)
        try:
            self.problems()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """The files of the points, which a debugger may be reading, go with it."""
        self.database.close()
        self.copies.close()

    # Taking things in. Each can be undone.

    def add_problems(
        self,
        folders: Sequence[Path],
        *,
        run_python: bool = False,
        names: Sequence[str] = (),
        usual: Limits | None = None,
        **options: Any,
    ) -> list[str]:
        """Slow. Copies test folders or zips in, and returns their names. `options` are the limits that `judge` takes.

        A problem of the same name is replaced, and keeps the results of its unchanged points. Without `run_python`,
        behaviour.py is left out, and a problem with a checker is refused. `names` stand in for the folders' own.
        The teacher's `usual` limits are stored with each problem. Without them, a replaced problem keeps those it had.
        """
        names = list(names) or name_problems(folders)
        earlier = {problem.name: problem.description for problem in self._problems()}
        usuals = [usual or (earlier[name].usual if name in earlier else NO_LIMITS) for name in names]
        opened = [
            prepare_problem(folder, run_python=run_python, usual=limits, **options)
            for folder, limits in zip(folders, usuals, strict=True)
        ]
        descriptions = {}
        for name, prepared in zip(names, opened, strict=True):
            try:
                description = store_problem(
                    self.database, prepared, self.path, earlier[name].points if name in earlier else ()
                )
            except OSError as error:
                raise cannot_read(error.filename, error) from None
            # Before it is saved, so that a class file never holds a problem that it cannot open.
            self.copies.adopt(StoredProblem(name, description, {}), prepared)
            descriptions[name] = description
        if changed := [name for name in names if descriptions[name] != earlier.get(name)]:
            with self.one_step("tests"):
                self.note_scores([name for name in changed if name in earlier])
                for name in changed:
                    save_problem(self.database, name, descriptions[name])
        return names

    def add_empty_problem(self, name: str) -> str:
        """An assignment with no points yet, to which `add_problems` can give some. Returns its name, made distinct."""
        with self.one_step("problem"):
            save_problem(self.database, name := self._free_name(name), without_points())
        return name

    def copy_problem(self, other: "ClassFile", problem: str) -> str:
        """Slow. Uses another class's assignment here, with its secrets, weight and penalty. Returns its name here."""
        stored = other._problem(problem)
        for file in stored.description.files:
            self.database.keep(other.database.content(file.hash))
        with self.one_step("problem"):
            save_problem(self.database, name := self._free_name(problem), stored.description)
            terms = {"penalty": stored.terms.penalty, "weight": stored.terms.weight}
            self.database.update("problems", {"name": name}, terms | {"secrecy": json.dumps(stored.secrecy)})
        return name

    def remove_problem(self, problem: str) -> None:
        """With its overrides and comments. Its hand-ins become unmatched."""
        with self.one_step("problem"):
            self.database.run("DELETE FROM problems WHERE name = ?", self._problem(problem).name)

    def rename_problem(self, problem: str, name: str) -> None:
        """Its hand-ins, marks and place in the term stay."""
        old, name = self._problem(problem).name, name.strip()
        if not name or any(each.name.casefold() == name.casefold() for each in self._problems() if each.name != old):
            raise JudgeError(Message("class.name-taken", "Give the assignment a name that no other has."))
        with self.one_step("problem"):
            rename_problem(self.database, old, name)

    def plan_download(
        self,
        path: Path,
        class_list: Sequence[Pupil] = (),
        problems: Collection[str] | None = None,
        *,
        source: Path | None = None,
        whole_only: bool = False,
    ) -> IntakePlan:
        """Slow. Reads a folder or zip of hand-ins, and tells what `apply` would do. No mark changes.

        Without `problems`, the likeliest are taken. One that the class does not have will be added, with no points.
        `source` is where the files lie, if `path` is a copy. With `whole_only`, only whole projects are read.
        """
        with open_download(path) as download:
            place = str((source or path).absolute())
            offer = read_offer(self.database, download, place, class_list, problems, whole_only=whole_only)
        return self._try(offer, IntakeChoices())

    def revise(self, plan: IntakePlan, choices: IntakeChoices) -> IntakePlan:
        """The same download with the teacher's choices."""
        return self._try(plan.offer, choices)

    def apply(self, plan: IntakePlan) -> IntakePlan:
        """Slow. Takes the download in as one step, unless it is held. Returns what was done."""
        if plan.is_held:
            return plan
        with self.one_step("download"), self.database.decoding():
            return replace(merge(self.database, plan.offer, plan.choices), is_held=False)

    def add_download(
        self, path: Path, class_list: Sequence[Pupil] = (), problems: Collection[str] | None = None
    ) -> Matching:
        """Slow. Plans and applies, with the safe choices. Returns the whole matching, with warnings that tell them."""
        plan, matching = self.apply(self.plan_download(path, class_list, problems)), self.matching()
        return replace(matching, warnings=(*matching.warnings, *plan.remarks))

    def _try(self, offer: Offer, choices: IntakeChoices) -> IntakePlan:
        with self.database.trial(), self.database.decoding():
            return merge(self.database, offer, choices)

    # Reading.

    @property
    def title(self) -> str:
        """The first download's name, unless one has been set."""
        return self.database.fact("title") or (self.path.stem if self.path else "")

    @title.setter
    def title(self, title: str) -> None:
        self.database.set_fact("title", title)

    @property
    def is_contest(self) -> bool:
        """Whether exports have totals and ranks. Unless the teacher has said, subtasks or a contest's layout do it."""
        word = self.database.fact("contest")
        has_subtasks = any(problem.description.subtasks for problem in self._problems())
        return word == "yes" if word else has_subtasks or self.database.fact("layout") in CONTEST_LAYOUTS

    @property
    def sources(self) -> str:
        """The window's record of where the tests and the hand-ins came from."""
        return self.database.fact("sources")

    @sources.setter
    def sources(self, record: str) -> None:
        self.database.set_fact("sources", record)

    def problem_folder(self, problem: str) -> Path:
        """A copy of the problem's files, which lasts until `close`."""
        return self.copies.unrun(self._problem(problem)).folder

    def pupils(self) -> list[Pupil]:
        """In the order of their names."""
        return read_pupils(self.database)

    def problems(self) -> list[ClassProblem]:
        """In the order of their adding. The points' files can be read until `close`."""
        return [self.copies.view(problem) for problem in self._problems()]

    def matching(self, marks: Sequence[Mark] = ()) -> Matching:
        """Slow, unless it is given the `marks`. The layout and the warnings are those of the latest download."""
        return read_matching(self.database, tuple(mark.hand_in for mark in marks or self.marks()))

    def mark(self, pupil: str, problem: str) -> Mark:
        """One pupil's mark. Its results are brief, with no output, log, error or picture: `result` has those.

        Points that are not judged yet have none. A behaviour test may define more than the problem lists.
        """
        return self._stored(pupil, problem).mark

    def marks(self, problems: Collection[str] | None = None) -> list[Mark]:
        """Slow for hundreds of pupils. As `mark` gives them, pupil by pupil, for `problems` or for all."""
        chosen = self._problems(problems)
        return [read_mark(self.database, pupil, problem).mark for pupil in self.pupils() for problem in chosen]

    def gradebook(self, problems: Collection[str] | None = None, order: Sequence[str] = ()) -> Gradebook:
        """Slow, as `marks` is. The pupils whose keys are in `order` come first, in that order."""
        chosen, places = (
            tuple(map(self.copies.view, self._problems(problems))),
            {key: at for at, key in enumerate(order)},
        )
        marks = sorted(self.marks(problems), key=lambda mark: places.get(mark.hand_in.pupil.key, len(order)))
        return Gradebook(self.title, chosen, tuple(marks), self.is_contest)

    def history(self, pupil: str) -> list[Mark]:
        """One pupil's marks, problem by problem."""
        row = self._pupil(pupil)
        return [read_mark(self.database, row, problem).mark for problem in self._problems()]

    def earlier_comments(self, problem: str | None = None) -> list[str]:
        """Each comment once, to offer again: those given for `problem` first, and then the commonest."""
        select = """SELECT comment FROM remarks WHERE trim(comment) != '' GROUP BY comment
            ORDER BY max(problem IS ?) DESC, count(*) DESC, comment"""
        return [comment for (comment,) in self.database.run(select, problem)]

    def groups(self, problem: str) -> list[frozenset[str]]:
        """The keys of pupils who work together on a problem."""
        return read_groups(self.database, problem)

    def dismissed_pairs(self, problem: str) -> set[frozenset[str]]:
        """The pairs whose likeness the teacher has looked at and let pass."""
        select = "SELECT one, other FROM dismissed_pairs WHERE problem = ? AND dismissed"
        return set(map(frozenset, self.database.run(select, problem)))

    def changes(self, marks: Sequence[Mark] = (), problems: Collection[str] | None = None) -> list[ScoreChange]:
        """The scores that files, tests or marking again have changed since `accept_changes`.

        Slow, unless it is given the `marks`.
        """
        return list(changed_scores(self.database, self._problems(problems), marks))

    def accept_changes(self) -> None:
        """The teacher has seen `changes`. Those of marks that still wait are told later."""
        with self.database.transaction():
            noted = [
                name
                for (name,) in self.database.run(
                    "SELECT name FROM problems WHERE name IN (SELECT problem FROM seen_scores)"
                )
            ]
            waiting = {(mark.hand_in.pupil.key, mark.hand_in.problem) for mark in self.marks(noted) if mark.waiting}
            for cell in set(map(tuple, self.database.run("SELECT pupil, problem FROM seen_scores"))) - waiting:
                self.database.run("DELETE FROM seen_scores WHERE pupil = ? AND problem = ?", *cell)

    def note_scores(self, problems: Collection[str] | None = None) -> None:
        """Slow, as `marks` is. Call it before a marking that renews results, so that `changes` can compare."""
        note_scores(self.database, self.marks(problems))

    def save_copy(self, path: Path) -> None:
        """Slow. It works also when the class file has been moved or deleted. This class stays the open one."""
        if self.path and os.path.exists(path) and os.path.realpath(path) == os.path.realpath(self.path):  # noqa: PTH110
            same = Message("class-file.same", "{file} is the open class itself.", file=path)
            raise JudgeError(same.advising("Give the copy another name."))
        save_bytes(path, self.database.as_bytes())

    def result(self, pupil: str, problem: str, point_id: int) -> Result | None:
        """The whole result, with its output, log and picture."""
        return next(iter(self._whole_results(pupil, problem, point_id)), None)

    def results(self, pupil: str, problem: str) -> list[Result]:
        """The whole results, in point order."""
        return self._whole_results(pupil, problem)

    def content(self, file: str) -> bytes:
        """The bytes that were handed in, also of a file that is unmatched or passed over."""
        if (row := find_file(self.database, file))["hash"] is None:
            with self.database.decoding():
                raise JudgeError(message_in(row, "unreadable"))
        return self.database.content(row["hash"])

    def job(self, pupil: str, problem: str) -> Job:
        """Slow, as the project is parsed. For showing and debugging, not for a `Run`: no code of the problem's runs."""
        mark = self.mark(pupil, problem)
        if (file := mark.hand_in.file) is None:
            name = mark.hand_in.pupil.name
            raise JudgeError(
                Message("class.no-hand-in", "{name} has no file for {problem}.", name=name, problem=problem)
            )
        prepared = self.copies.unrun(self._problem(problem))
        return make_job(prepared, self.content(file), file, corrections=mark.corrections)

    def debugging(self, pupil: str, problem: str, point_id: int) -> tuple[Job, Point, Result]:
        """Slow, as `job` is. What `gui.debugger.request.point_request` takes."""
        job = self.job(pupil, problem)
        if (result := self.result(pupil, problem, point_id)) is None:
            unjudged = Message("class.not-judged", "Point {point} has not been judged yet.", point=point_id)
            unjudged = unjudged.plainly("Test {point} has not been judged yet.")
            raise JudgeError(unjudged.advising("Mark the class first."))
        defined = Point(point_id, result.name, kind=result.kind)
        return job, next((point for point in job.points if point.id == point_id), defined), result

    def wrong_answers(self, problem: str, point_id: int | None = None) -> list[WrongAnswer]:
        """Slow, as `marks` is. Of one point or of all, with the commonest first."""
        stored = self._problem(problem)
        marks = (read_mark(self.database, pupil, stored) for pupil in self.pupils())
        return group_wrong_answers(self.database, marks, point_id)

    # The teacher's edits. Each can be undone.

    def set_override(self, pupil: str, problem: str, score: float | None) -> None:
        """From 0 to 100. None gives the word back to the judge."""
        if score is not None and not 0 <= score <= 100:
            raise JudgeError(
                Message("class.bad-score", "A score must be from 0 to 100, but this is {score:g}.", score=score)
            )
        with self._scoring_step("override", pupil, problem) as step:
            project = self._stored(pupil, problem).project
            step.change("remarks", {"pupil": pupil, "problem": problem}, override=score, override_for=project)

    def set_comment(self, pupil: str, problem: str, comment: str) -> None:
        with self._step("comment") as step:
            project = self._stored(pupil, problem).project
            step.change("remarks", {"pupil": pupil, "problem": problem}, comment=comment, comment_for=project)

    def confirm(self, pupil: str, problem: str) -> None:
        """The teacher's marks and comment hold for the hand-in as it is now, so the mark is no longer stale."""
        with self._step("confirm") as step:
            stored, key = self._stored(pupil, problem), {"pupil": pupil, "problem": problem}
            step.change("remarks", key, override_for=stored.project, comment_for=stored.project)
            for point in stored.points:
                if point.id in stored.mark.cell_marks:
                    step.change("cell_marks", key | {"point": point.identity}, credit_for=stored.project)

    def set_cell(self, pupil: str, problem: str, point_id: int, credit: float | None) -> None:
        """Gives one point a credit from 0 to 1, whatever its result. None gives the word back to the judge."""
        if credit is not None and not 0 <= credit <= 1:
            raise JudgeError(
                Message("class.bad-credit", "A credit must be from 0 to 1, but this is {credit:g}.", credit=credit)
            )
        with self._scoring_step("cell", pupil, problem) as step:
            stored = self._stored(pupil, problem)
            if (point := next((point for point in stored.points if point.id == point_id), None)) is None:
                raise JudgeError(
                    Message("class.no-such-point", '"{name}" has no test {point}.', name=problem, point=point_id)
                )
            key = {"pupil": pupil, "problem": problem, "point": point.identity}
            step.change("cell_marks", key, credit=credit, credit_for=None if credit is None else stored.project)

    def correct_reading(self, pupil: str, problem: str, corrections: Mapping[str, Any]) -> None:
        """Replaces `Mark.corrections`, which hold JSON's types. The mark waits, unless it has been judged so before."""
        text = json.dumps(dict(corrections), sort_keys=True) if corrections else ""
        with self._step("reading") as step:
            if text != self._stored(pupil, problem).corrections:
                # A project that did not suit the problem may suit it now.
                key = {"pupil": pupil, "problem": problem}
                step.change("hand_ins", key, corrections=text, **message_columns(refusal=""))

    def set_late(self, pupil: str, problem: str, late: bool | None) -> None:
        """None gives the word back to the platform, or to the file's date."""
        with self._scoring_step("late", pupil, problem) as step:
            step.change("remarks", {"pupil": pupil, "problem": problem}, is_late=late)

    def set_excused(self, pupil: str, problem: str, excused: bool) -> None:
        """An excused pupil has no score for the problem, and it is left out of their average."""
        with self._scoring_step("excuse", pupil, problem) as step:
            step.change("remarks", {"pupil": pupil, "problem": problem}, excused=excused)

    def set_terms(self, problem: str, terms: Terms) -> None:
        """Slow, as `marks` is. The scores that a due date or a penalty changes are among `changes`."""
        if not 0 <= terms.penalty <= 100:
            raise JudgeError(Message("class.bad-penalty", "A penalty must be from 0 to 100 percent."))
        if not 0 <= terms.weight < math.inf:
            raise JudgeError(Message("class.bad-weight", "A weight must be a number that is 0 or more."))
        with self._step("terms") as step:
            self.note_scores([problem])
            due = terms.due.timestamp() if terms.due else None
            step.change("problems", {"name": problem}, due=due, penalty=terms.penalty, weight=terms.weight)

    def set_group(self, problem: str, pupils: Collection[str]) -> None:
        """These work together on the problem, and leave the groups that they had. One pupil alone just leaves."""
        with self._step("group") as step:
            set_group(step, self._problem(problem).name, sorted({self._pupil(pupil).key for pupil in pupils}))

    def dismiss_pair(self, problem: str, one: str, other: str, dismissed: bool = True) -> None:
        """Either may be any other text than a key of this class, to stand for a pupil of an earlier one."""
        with self._step("pair") as step:
            for first, second in dict.fromkeys([(one, other), (other, one)]):
                key = {"problem": self._problem(problem).name, "one": first, "other": second}
                step.change("dismissed_pairs", key, dismissed=dismissed)

    def rename(self, title: str) -> None:
        """The class's title. Its file keeps its name."""
        if not title.strip():
            raise JudgeError(Message("class.empty-title", "A class's name cannot be empty."))
        self._set_fact("title", "title", title.strip())

    def set_contest(self, is_contest: bool) -> None:
        self._set_fact("terms", "contest", "yes" if is_contest else "no")

    def set_secret(self, problem: str, point_id: int, secret: bool) -> None:
        """Wins over the key `secret` in problem.toml."""
        with self._step("secret") as step:
            secrecy = self._problem(problem).secrecy | {str(point_id): secret}
            step.change("problems", {"name": problem}, secrecy=json.dumps(secrecy))

    def give_file(self, file: str, pupil: str, problem: str, *, shared: bool = False) -> None:
        """Makes any file of the class the one that counts here: another version, or one that was matched wrongly.

        The one that counted joins `others`. Whoever had the file loses it, unless it is `shared`, as in pair work.
        """
        with self._step("file") as step:
            place(step, file, (self._pupil(pupil).key, self._problem(problem).name), shared=shared)

    def give_files(self, places: Mapping[str, tuple[str, str]]) -> None:
        """Places many files in one step, each with a pupil and a problem."""
        with self._step("file") as step:
            for file, (pupil, problem) in places.items():
                place(step, file, (self._pupil(pupil).key, self._problem(problem).name))

    def set_file_aside(self, file: str) -> None:
        """Makes it unmatched."""
        with self._step("file") as step:
            place(step, file, None)

    def rename_pupil(self, pupil: str, name: str) -> None:
        """A later download does not rename the pupil back."""
        with self._step("name") as step:
            step.change("pupils", {"key": self._pupil(pupil).key}, name=_checked_name(name), renamed=True)

    def add_pupil(self, name: str) -> Pupil:
        """For the owner of an unmatched file."""
        with self.one_step("pupil"):
            taken = {pupil.key for pupil in self.pupils()}
            key = next(key for number in count(1) if (key := f"added:{number}") not in taken)
            self.database.insert("pupils", {"key": key, "name": _checked_name(name), "platform_id": "", "renamed": 1})
            return self._pupil(key)

    def remove_pupil(self, pupil: str) -> None:
        """With the overrides and comments. The files become unmatched."""
        with self.one_step("pupil"):
            delete_pupil(self.database, pupil)

    def merge_pupils(self, kept: str, merged: str) -> None:
        """Makes one row of two, with the name of `kept`. Later files under either name are that pupil's."""
        if self._pupil(kept) != self._pupil(merged):
            with self.one_step("merge"):
                note_scores(self.database, self.history(kept))
                merge_pupils(self.database, kept, merged)

    def one_step(self, kind: Edit) -> AbstractContextManager[None]:
        """Whatever is changed inside is saved together or not at all, and is undone as one."""
        return wide_step(self.database, kind)

    @property
    def undoable(self) -> Edit | None:
        """The kind of edit that `undo` would take back, also one from before the class was last closed."""
        return cast(Edit, step["kind"]) if (step := next_step(self.database, back=True)) else None

    @property
    def redoable(self) -> Edit | None:
        return cast(Edit, step["kind"]) if (step := next_step(self.database, back=False)) else None

    def undo(self) -> None:
        """Takes the last edit back. Any mark may have changed afterwards."""
        take_step(self.database, back=True)

    def redo(self) -> None:
        take_step(self.database, back=False)

    def forget_steps(self) -> None:
        """Nothing so far can be undone any more."""
        forget_steps(self.database)

    def _step(self, kind: Edit) -> AbstractContextManager[UndoStep]:
        return undo_step(self.database, kind)

    @contextmanager
    def _scoring_step(self, kind: Edit, pupil: str, problem: str) -> Iterator[UndoStep]:
        """The teacher sees the score that comes of it, so that is no news for `changes`."""
        with self._step(kind) as step:
            self.database.run(
                "DELETE FROM seen_scores WHERE pupil = ? AND problem = ?",
                self._pupil(pupil).key,
                self._problem(problem).name,
            )
            yield step

    def _set_fact(self, kind: Edit, name: str, value: str) -> None:
        with self._step(kind) as step:
            self.database.run("INSERT OR IGNORE INTO facts VALUES (?, '')", name)
            step.change("facts", {"name": name}, value=value)

    def _free_name(self, name: str) -> str:
        taken, name = {problem.name.casefold() for problem in self._problems()}, name.strip() or "problem"
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(each for each in names if each.casefold() not in taken)

    def _problems(self, names: Collection[str] | None = None) -> list[StoredProblem]:
        return list(read_problems(self.database).values()) if names is None else list(map(self._problem, names))

    def _problem(self, name: str) -> StoredProblem:
        if (problem := read_problems(self.database).get(name)) is None:
            missing = Message("class.no-such-problem", 'This class has no problem "{name}".', name=name)
            raise JudgeError(missing.plainly('This class has no assignment "{name}".'))
        return problem

    def _pupil(self, key: str) -> Pupil:
        if (row := self.database.one("SELECT key, name, platform_id FROM pupils WHERE key = ?", key)) is None:
            raise JudgeError(Message("class.no-such-pupil", 'This class has no pupil "{key}".', key=key))
        return Pupil(*row)

    def _stored(self, pupil: str, problem: str) -> StoredMark:
        return read_mark(self.database, self._pupil(pupil), self._problem(problem))

    def _whole_results(self, pupil: str, problem: str, point_id: int | None = None) -> list[Result]:
        with self.database.transaction(writes=False):
            stored = self._stored(pupil, problem)
            wanted = (brief for brief in stored.mark.results if point_id in (None, brief.id))
            return [whole_result(self.database, stored.project, stored.rows[each.id]["test"], each) for each in wanted]


def _checked_name(name: str) -> str:
    if not name.strip():
        raise JudgeError(Message("class.empty-name", "A pupil's name cannot be empty."))
    return name.strip()
