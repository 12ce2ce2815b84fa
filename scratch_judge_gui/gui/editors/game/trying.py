"""Runs tests that may not be saved yet, away from the window's thread. They are judged as any others are."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple, TypeAlias, TypeVar

from PySide6.QtCore import QObject

from scratch_judge_gui.files.saving import not_saved
from scratch_judge_gui.files.temporary import temporary_folder
from scratch_judge_gui.files.test_folder import NO_CODE_FILE
from scratch_judge_gui.gui.editors.common.part import OpenProject
from scratch_judge_gui.gui.editors.game.draft import GameContent
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.job import Job, PreparedProblem
from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from scratch_judge_gui.project import load_project, read_project_file
from scratch_judge_gui.project.model import Project, Sprite
from scratch_judge_gui.test_making.packing import pack
from scratch_judge_gui.test_making.runner import Cancelled, Runner
from scratch_judge_gui.testing.nocode import writing
from scratch_judge_gui.testing.nocode.model import NoCodeSuite, Scenario, Step

_Value = TypeVar("_Value")


class TriedTest(NamedTuple):
    job: Job
    point: Point
    result: Result

    @property
    def has_passed(self) -> bool:
        return self.result.status is Status.AC


# By a test's steps, since its name and worth do not bear on its verdict.
Tries: TypeAlias = dict[tuple[Step, ...], TriedTest]


class UnsavedTests(NamedTuple):
    """Tests in a folder of their own, ready to be judged."""

    tests: Sequence[Scenario]
    problem: PreparedProblem
    runner: Runner

    def on(self, content: bytes, name: str) -> Tries:
        job = make_job(self.problem, content, name)
        judged = zip(self.tests, job.points, self.runner.judge(job), strict=False)
        return {test.steps: TriedTest(job, point, result) for test, point, result in judged}

    def on_file(self, project: Path) -> Tries:
        return self.on(read_project_file(project), str(project))

    def on_empty_project(self, solution: Path | None) -> Tries:
        """It has the solution's sprites and variables, as a starter may, but no script."""
        project = load_project(solution) if solution else Project([Sprite("Stage", is_stage=True)])
        emptied = replace(project, sprites=[replace(sprite, scripts=[]) for sprite in project.sprites])
        return self.on(pack(emptied), "empty.sb3")


class TestTrier(QObject):
    """A new request cancels the one before. The folders last until `shut_down`, since the debugger reads them."""

    def __init__(self, judged: OpenProject, parent: QObject) -> None:
        super().__init__(parent)
        self._judged = judged
        self._background = LatestTask(self)
        self._scratch = temporary_folder()
        self._runner: Runner | None = None

    @property
    def is_busy(self) -> bool:
        return self._background.is_busy

    def request(
        self,
        content: GameContent,
        work: Callable[[UnsavedTests], _Value],
        done: Callable[[_Value], object],
        failed: Callable[[str], object],
    ) -> None:
        self.cancel()
        self._runner = runner = Runner()

        def run() -> list[_Value]:
            with runner, suppress(Cancelled):
                return [work(self.prepare(content, runner))]
            return []

        self._background.request(run, lambda values: done(values[0]), failed)

    def cancel(self) -> None:
        self._background.cancel()
        if self._runner:
            self._runner.cancel()

    def shut_down(self) -> None:
        self.cancel()
        self._background.shut_down()
        self._scratch.cleanup()

    def prepare(self, content: GameContent, runner: Runner) -> UnsavedTests:
        """Slow. Tests that check nothing are left out."""
        tests = tuple(test for test in content.tests if test.checks_something)
        solution = content.solution.absolute().as_posix() if content.solution else None
        try:
            folder = Path(mkdtemp(dir=self._scratch.name))
        except OSError as error:
            raise not_saved(Path(self._scratch.name), error) from None
        writing.write(folder / NO_CODE_FILE, NoCodeSuite(tests, solution, content.needed_version))
        return UnsavedTests(tests, prepare_problem(folder, run_python=False, usual=self._judged.limits), runner)
