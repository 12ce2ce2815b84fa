"""The problem as it stands in the editor: its files, and its lists of test numbers as tests come and go."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from PySide6.QtCore import QObject

from scratch_judge_gui.files.saving import save_text
from scratch_judge_gui.files.test_folder import has_behaviour_tests
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.gui.editors.common.draft import BaseDraft
from scratch_judge_gui.judging.prepare import prepare_problem
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Problem, Settings, open_problem, read_settings, write_settings
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.editing import (
    Pair,
    can_save_pairs,
    in_another_form,
    load_pairs,
    pair_numbers,
    save_pairs,
)
from scratch_judge_gui.problem.layouts.listing import child
from scratch_judge_gui.problem.limits import Limits
from scratch_judge_gui.problem.places import is_in_zip, path_from
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.problem.settings.model import SETTINGS_FILE, CheckSettings, InputPart, Subtask
from scratch_judge_gui.problem.settings.reading import DEFAULTS
from scratch_judge_gui.test_making.filling import LEAST_STEPS, steps_to_allow
from scratch_judge_gui.test_making.making import MadeTests, subtasks_by_size
from scratch_judge_gui.test_making.runner import Runner
from scratch_judge_gui.test_making.solution import Solution, unsaved_problem

_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def parse_numbers(text: str, highest: int) -> tuple[int, ...] | None:
    """From such as "1-3, 5". None if that is no list of numbers from 1 to `highest`."""
    numbers: dict[int, None] = {}
    text = re.sub(" ?[-–] ?", "-", " ".join(text.split()))
    for piece in filter(None, re.split("[ ,;，、；]", text)):
        if not (match := _RANGE.fullmatch(piece)):
            return None
        first, last = int(match[1]), int(match[2] or match[1])
        if not 1 <= first <= last <= highest:
            return None
        numbers |= dict.fromkeys(range(first, last + 1))
    return tuple(numbers)


def spell_numbers(numbers: Sequence[int]) -> str:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def renumbered(settings: Settings, new_number: Callable[[int], int | None]) -> Settings:
    """`new_number` gives None for a test that is gone. A subtask that is left with no test goes too."""
    moved = [subtask.renumbered(new_number) for subtask in settings.subtasks]
    subtasks = without_subtasks(moved, lambda place, subtask: not subtask.points)
    return replace(settings, subtasks=subtasks, secret=tuple(filter(None, map(new_number, settings.secret))))


def _with_worths(settings: Settings, worths: Sequence[float]) -> Settings:
    return replace(settings, worth=tuple(worths) if any(worth != 1 for worth in worths) else ())


def without_subtasks(subtasks: Sequence[Subtask], goes: Callable[[int, Subtask], bool]) -> tuple[Subtask, ...]:
    kept = [place + 1 for place, subtask in enumerate(subtasks) if not goes(place, subtask)]
    numbers = {old: new for new, old in enumerate(kept, 1)}
    return tuple(
        replace(subtask, requires=tuple(numbers[each] for each in subtask.requires if each in numbers))
        for subtask in (subtasks[old - 1] for old in kept)
    )


@dataclass(frozen=True)
class ProblemContent:
    """The solution in `settings` is known by its full path, so that it is still found from another folder."""

    pairs: tuple[Pair, ...] = ()
    settings: Settings = DEFAULTS

    @property
    def is_empty(self) -> bool:
        return replace(self, settings=replace(self.settings, solution=None)) in (ProblemContent(), NEW_PROBLEM)


NEW_PROBLEM = ProblemContent(settings=Settings(check=CheckSettings(compare="answer"), steps=LEAST_STEPS))


@dataclass(frozen=True)
class ProblemOnDisk:
    """A problem's files as they were read.

    `fixed_numbers` are those of tests that can only be looked at, and None where they can be changed.
    `imported` is what another judge's config file says.
    """

    folder: Path
    content: ProblemContent
    fixed_numbers: tuple[int, ...] | None = None
    imported: Settings = DEFAULTS

    @property
    def is_empty(self) -> bool:
        return self.fixed_numbers is None and self.content.is_empty

    def overwritten(self, content: ProblemContent) -> "ProblemOnDisk":
        if self.fixed_numbers is not None and content.pairs != self.content.pairs:
            raise JudgeError(in_another_form(self.folder))
        file = child(self.folder, SETTINGS_FILE)
        before = read_text(file) if file else None
        settings = self._with_relative_checker(content.settings)
        if settings.solution:
            settings = replace(settings, solution=path_from(self.folder, Path(settings.solution)))
        if file or settings != self.imported:
            write_settings(self.folder, settings, self.imported)
        try:
            if self.fixed_numbers is None:
                save_pairs(self.folder, content.pairs)
        except JudgeError:
            _put_back(file or self.folder / SETTINGS_FILE, before)
            raise
        return read_stored(self.folder)

    def _with_relative_checker(self, settings: Settings) -> Settings:
        """One that was just chosen is known by its full path."""

        def relative(name: str | None, stored: str | None) -> str | None:
            return path_from(self.folder, Path(name)) if name and name != stored and Path(name).is_absolute() else name

        new, old = settings.check, self.content.settings.check
        checker, program = relative(new.checker, old.checker), relative(new.program, old.program)
        return replace(settings, check=replace(new, checker=checker, program=program))


def read_stored(folder: Path) -> ProblemOnDisk:
    """Raises JudgeError, with the line, if problem.toml has a mistake."""
    stored = _read_files(folder)
    if name := (settings := stored.content.settings).solution:
        settings = replace(settings, solution=os.path.abspath(stored.folder / name))  # noqa: PTH100 - keeps links
    return replace(stored, content=replace(stored.content, settings=settings))


def _read_files(folder: Path) -> ProblemOnDisk:
    if is_in_zip(folder) or not can_save_pairs(folder):
        return _only_to_look_at(open_problem(folder))
    settings, numbers = read_settings(folder), pair_numbers(folder)
    if not (numbers or child(folder, SETTINGS_FILE)):
        return ProblemOnDisk(folder, NEW_PROBLEM)
    # Saving closes gaps in the files' numbers. Game tests take the numbers after the last pair.
    places, last = {number: place for place, number in enumerate(numbers, 1)}, max(numbers, default=0)
    settings = renumbered(settings, lambda old: places.get(old) if old <= last else old - last + len(numbers))
    return ProblemOnDisk(folder, ProblemContent(tuple(load_pairs(folder)), settings))


def _only_to_look_at(problem: Problem) -> ProblemOnDisk:
    pairs = tuple(Pair("\n".join(point.read_input()), "\n".join(point.read_expected())) for point in problem.points)
    numbers, folder = tuple(point.id for point in problem.points), problem.folder
    return ProblemOnDisk(folder, ProblemContent(pairs, problem.settings), numbers, problem.imported)


def _put_back(file: Path, text: str | None) -> None:
    """The settings speak of tests by number, so they must not be saved without them."""
    with suppress(JudgeError, OSError):
        if text is None:
            file.unlink()
        else:
            save_text(file, text)


_ROOM_FOR_OTHERS = 1000


class ProblemDraft(BaseDraft[ProblemContent, ProblemOnDisk]):
    """The tests and settings being edited."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(NEW_PROBLEM, parent)
        self._proposed_steps = LEAST_STEPS
        self.others_follow = False  # game tests or a rubric's items

    @property
    def pairs(self) -> tuple[Pair, ...]:
        return self.content.pairs

    @property
    def settings(self) -> Settings:
        return self.content.settings

    @property
    def solution(self) -> Path | None:
        return Path(self.settings.solution) if self.settings.solution else None

    @property
    def is_empty(self) -> bool:
        return self.content.is_empty

    @property
    def worths(self) -> list[float]:
        return [self.settings.worth_at(row) for row in range(len(self.pairs))]

    @property
    def lacks_outputs(self) -> bool:
        """Whether some test waits for its expected output. A checker needs none."""
        check, is_blank = self.settings.check, any(not pair.expected.strip() for pair in self.pairs)
        return is_blank and self.may_change_tests and not (check.checker or check.program)

    @property
    def may_change_tests(self) -> bool:
        return self.stored is None or self.stored.fixed_numbers is None

    @property
    def may_change_settings(self) -> bool:
        return self.stored is None or not is_in_zip(self.stored.folder)

    @property
    def highest_number(self) -> int:
        """That a subtask may name. Game tests and items follow the pairs, and only judging can count them."""
        last = self.number_of(len(self.pairs) - 1) if self.pairs else 0
        return last + (_ROOM_FOR_OTHERS if self.others_follow else 0)

    def number_of(self, row: int) -> int:
        return self.stored.fixed_numbers[row] if self.stored and self.stored.fixed_numbers else row + 1

    def set_solution(self, solution: Path) -> None:
        self.change_settings({"solution": str(solution.absolute())})

    def solution_to_run(
        self, usual: Limits, purpose: Literal["fill", "make", "measure"]
    ) -> Callable[[Runner], Solution]:
        """Opens the solution with the problem as it stands now, on any thread. None of the folder's code runs."""
        file, stored, settings = self.solution, self.stored, self.settings
        pairs = [pair for pair in self.pairs if purpose == "fill" or pair.expected.strip()]
        if purpose != "measure":
            settings = replace(settings, steps=None)  # The limit is about to be fitted to the solution.
            if settings.check.checker or settings.check.program:
                settings, pairs = replace(settings, check=CheckSettings()), pairs if purpose == "fill" else []

        def open_solution(runner: Runner) -> Solution:
            problem = unsaved_problem(stored.folder if stored else Path.cwd(), settings, usual)
            if purpose == "measure" and stored and has_behaviour_tests(stored.folder):
                problem = replace(prepare_problem(stored.folder, run_python=False, usual=usual), settings=settings)
                return Solution(
                    runner,
                    replace(problem, points=tuple(each for each in problem.points if each.kind != IO)),
                    file,
                    pairs or None,
                )
            return Solution(runner, problem, file, pairs)

        return open_solution

    def limit_for(self, steps: Sequence[int]) -> int | None:
        """A new limit for these steps of the solution. One that the teacher has typed stays, unless they break it."""
        limit = self.settings.steps
        if limit is None or (limit not in (LEAST_STEPS, self._proposed_steps) and max(steps, default=0) <= limit):
            return None
        self._proposed_steps = steps_to_allow(steps)
        return self._proposed_steps

    def add_made(self, made: MadeTests, inputs: tuple[InputPart, ...], in_subtasks: bool) -> int:
        """Adds the tests after the teacher's own, as one change to undo, and says how many were new."""
        known = {pair.input for pair in self.pairs}
        pairs = (*self.pairs, *(pair for pair in made.pairs if pair.input not in known))
        added, limit = len(pairs) - len(self.pairs), self.limit_for(made.steps)
        settings = replace(self._settings_for(pairs), inputs=inputs)
        if limit and settings.steps:
            settings = replace(settings, steps=max(limit, settings.steps))
        if in_subtasks:
            settings = replace(settings, subtasks=subtasks_by_size([pair.input for pair in pairs]))
        self._change(ProblemContent(pairs, settings), -1)
        return added

    def change_settings(self, changes: dict[str, Any], typing_in: str = "") -> None:
        """By keys such as "check.compare"."""
        self._change(replace(self.content, settings=Suggestion((), changes).apply(self.settings)), -1, typing_in)

    def mark_as_a_teacher(self, wanted: bool) -> None:
        """Or else exactly, as in a contest, where time counts and not steps."""
        steps = (self.settings.steps or LEAST_STEPS) if wanted else None
        self.change_settings({"check.compare": "answer" if wanted else "lines", "steps": steps})

    def set_secret(self, rows: Collection[int], secret: bool) -> None:
        before, numbers = set(self.settings.secret), set(map(self.number_of, rows))
        self.change_settings({"secret": sorted(before | numbers if secret else before - numbers)})

    def set_worth(self, rows: Collection[int], worth: float) -> None:
        worths = [worth if row in rows else old for row, old in enumerate(self.worths)]
        self._change(replace(self.content, settings=_with_worths(self.settings, worths)), -1)

    def put(self, row: int, column: int, cells: Sequence[Sequence[str]]) -> None:
        """Writes rows of one or two cells from this place on, and adds tests as needed."""
        pairs = list(self.pairs)
        for place, texts in enumerate(cells, row):
            if place == len(pairs):
                pairs.append(Pair("", ""))
            pairs[place] = pairs[place]._replace(**dict(zip(Pair._fields[column:], texts, strict=False)))
        self.set_pairs(pairs)

    def set_pairs(self, pairs: Sequence[Pair], steps: int | None = None) -> None:
        """The tests keep their numbers, and new ones come after them. `steps` is a limit that goes with them."""
        settings = self._settings_for(pairs)
        self._change(ProblemContent(tuple(pairs), replace(settings, steps=steps or settings.steps)), -1)

    def _settings_for(self, pairs: Sequence[Pair]) -> Settings:
        count, added = len(self.pairs), len(pairs) - len(self.pairs)
        return renumbered(self.settings, lambda number: number if number <= count else number + added)

    def follow_others(self, skipped: int, places: Sequence[int | None], count: int) -> None:
        """Subtasks and secrecy go with the game tests or items, which come `skipped` numbers after the last pair."""
        first = (self.number_of(len(self.pairs) - 1) if self.pairs else 0) + skipped + 1
        numbers = {old: None if place is None else first + place for old, place in enumerate(places, first)}
        added = count - len(places)
        settings = renumbered(self.settings, lambda old: old if old < first else numbers.get(old, old + added))
        self._change(replace(self.content, settings=settings), -1)

    def arrange(self, rows: Sequence[int]) -> None:
        """Keeps these tests, in this order. Their worth, subtasks and secrecy go with them."""
        numbers, count = {row + 1: number for number, row in enumerate(rows, 1)}, len(self.pairs)
        settings = renumbered(self.settings, lambda old: numbers.get(old) if old <= count else old - count + len(rows))
        settings = _with_worths(settings, [settings.worth_at(row) for row in rows])
        self._change(ProblemContent(tuple(self.pairs[row] for row in rows), settings), -1)
