"""The open class, and what is being done to it. The window's thread only asks, and is told."""

import sqlite3
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.importing import ClassImporter, Tests, named
from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.classroom.intake_plan import IntakePlan
from scratch_judge_gui.classroom.marking import Marking
from scratch_judge_gui.classroom.model import Mark
from scratch_judge_gui.gui.classroom.snapshot import CellAddress, ClassSnapshot, ProblemNews, read_news, read_snapshot
from scratch_judge_gui.gui.python_consent import PythonConsent
from scratch_judge_gui.gui.widgets.tasks import TasksInOrder
from scratch_judge_gui.messages import JudgeError, tr
from scratch_judge_gui.problem.limits import Limits

_Value = TypeVar("_Value")
_More = ParamSpec("_More")
_GoOn = Callable[[IntakePlan | None], object]
_BATCH_MS = 250
# Painting lets go of Python's lock many times, and by default a busy thread then keeps it for 5 ms each time.
_SWITCH_SECONDS = 0.0005


@dataclass(eq=False)
class Task:
    """What the teacher waits for. `progress` gives how much is done, and of how much."""

    words: str
    progress: Callable[[], tuple[int, int]] = lambda: (0, 0)
    cancel: Callable[[], None] | None = None
    is_marking: bool = False


class ClassSession(QObject):
    """Does the work on one class away from the window's thread. `snapshot` is the class as it was last read."""

    changed = Signal()  # the snapshot or the task
    progressed = Signal()
    opened = Signal()
    marked = Signal()  # a pass has ended
    taken_in = Signal(object)  # the plan that has been carried out
    not_opened = Signal()
    not_saved = Signal()  # an edit
    failed = Signal(object, object)  # what happened, and why

    def __init__(self, consent: PythonConsent, usual_limits: Callable[[], Limits], parent: QObject) -> None:
        super().__init__(parent)
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._consent, self._usual_limits = consent, usual_limits
        self._in_order, self._marker = TasksInOrder(self), TasksInOrder(self)
        self._long_work: list[Future[None]] = []
        self._arrivals: SimpleQueue[tuple[str, str]] = SimpleQueue()
        self._is_fetching = False
        self._ticks = QTimer(self, interval=_BATCH_MS)
        self._ticks.timeout.connect(self._fetch_arrivals)
        self.importer: ClassImporter | None = None
        self.snapshot = ClassSnapshot()
        self.task: Task | None = None
        self.remarks: list[str] = []
        self.unsaved_edits = 0
        self._cancel_aside: list[Callable[[], None]] = []
        # Is given tests that are about to be read in, and goes on with those that the teacher wants.
        self.vet: Callable[[list[Tests], Callable[[list[Tests]], object]], object] = lambda tests, go_on: go_on(tests)
        # Is given a plan that needs asking, and goes on with the teacher's, or with None.
        self.confirm_plan: Callable[[IntakePlan, _GoOn], object] = lambda plan, go_on: go_on(plan)

    @property
    def file(self) -> ClassFile | None:
        """For reading on another thread."""
        return self.importer.file if self.importer and self.snapshot.title else None

    def open(self, path: Path) -> None:
        importer = self._begin(tr("Opening the class…"))

        def work() -> ClassSnapshot:
            importer.open(path)
            return read_snapshot(importer.file)

        def done(snapshot: ClassSnapshot) -> None:
            self.snapshot = snapshot
            self._set_task(None)
            self.opened.emit()

        self.request(work, done, partial(self._give_up, tr("The class cannot be opened.")))

    def create(self, inputs: ClassInputs, unsaved_title: str = "") -> None:
        importer, usual = self._begin(tr("Reading the hand-ins…")), self._usual_limits()
        failed = partial(self._give_up, tr("The class cannot be marked."))

        def done(found: tuple[list[str], ClassSnapshot]) -> None:
            self.remarks, self.snapshot = found
            self._mark()
            self.opened.emit()

        def take(tests: list[Tests]) -> None:
            create = partial(importer.create, inputs, tests, usual, unsaved_title)
            self.request(lambda: (create(), read_snapshot(importer.file)), done, failed)

        self.ask_about(named(inputs.problems), take, failed)

    def add(self, inputs: ClassInputs) -> None:
        known = {folder: name for name, folder in self.snapshot.folders.items()}
        tests = [replace(each, name=known.get(each.folder, each.name)) for each in named(inputs.problems)]
        replaced = [each for each in tests if each.name in self.snapshot.problems and each.folder not in known]
        text = tr("The class had an assignment “{name}” already. Its tests are now those in {folder}.")
        self.take_in(inputs, tests, [text.format(name=each.name, folder=each.folder) for each in replaced])

    def mark_again(self, *, renew: bool = True) -> None:
        """Reads the tests and hand-ins again. Without `renew`, the marks of an older edition stand."""
        if importer := self.importer:
            self._set_task(Task(tr("Reading the tests…")))
            self.request(
                importer.tests_to_read_again,
                lambda found: self.take_in(ClassInputs(), *found, look_again=True, renew=renew),
                partial(self._recover, tr("The class was not marked again.")),
            )

    def take_in(
        self,
        inputs: ClassInputs,
        tests: list[Tests],
        remarks: Sequence[str] = (),
        look_again: bool = False,
        renew: bool = False,
        *,
        vetted: bool = False,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Tests that change marks are put to `vet` first, unless they are `vetted`. `then` follows their reading."""
        if (importer := self.importer) is None:
            return
        task = Task(tr("Reading the hand-ins…") if inputs.hand_ins else tr("Reading the tests…"))
        self._set_task(task)
        heading = tr("The class was not marked again.") if look_again else tr("That cannot be added.")
        failed = partial(self._recover, heading)
        with_code = {name for name, problem in self.snapshot.problems.items() if problem.needs_python}

        def done(found: tuple[list[str], ClassSnapshot]) -> None:
            self.remarks, self.snapshot = [*remarks, *found[0]], found[1]
            for plan in importer.applied_plans:
                self.taken_in.emit(plan)
            ask_next(importer.waiting_plans)

        def ask_next(plans: list[IntakePlan]) -> None:
            if plans:
                self._carry_out(plans[0], True, lambda _: ask_next(plans[1:]))
            else:
                self._mark(renew=renew)
                then()

        def vet(answered: list[Tests]) -> None:
            # Read without its code, such a problem would lose points that the pupils have earned.
            wanted = [each for each in answered if each.may_run or each.name not in with_code or not look_again]
            if vetted:
                take(wanted)
            else:
                self.vet(wanted, self._while_open(take))

        def take(wanted: list[Tests]) -> None:
            self._set_task(task)
            take_in = partial(importer.take_in, inputs, wanted, self._usual_limits(), look_again, asking=True)
            self.request(self._alone(lambda: (take_in(), read_snapshot(importer.file))), done, failed)

        self._consent.reconsider_all()
        self.ask_about(tests, vet, failed)

    def take_plan(self, plan: IntakePlan, *, asking: bool, then: _GoOn) -> None:
        """Carries out a plan of the importer's, and marks. `then` is given what was done, or None if nothing was."""

        def mark(done: IntakePlan | None) -> None:
            self._mark()
            then(done)

        self._carry_out(plan, asking, mark)

    def remove_problem(self, name: str) -> None:
        if not self.task:
            self.edit(lambda class_file: class_file.remove_problem(name))

    def edit(
        self,
        change: Callable[[ClassFile], object],
        then: Callable[[], object] = lambda: None,
        *,
        within: str | None = None,
    ) -> None:
        """If it gives marking more to do, that begins. `then` follows once the snapshot has the change.

        A change that touches nothing but marks of one problem names it as `within`, so that no other is read again.
        """
        if (class_file := self.file) is None:
            return

        def work() -> ClassSnapshot | ProblemNews:
            change(class_file)
            return read_snapshot(class_file) if within is None else read_news(class_file, within)

        def done(read: ClassSnapshot | ProblemNews) -> None:
            snapshot = self.snapshot.with_news(read) if isinstance(read, ProblemNews) else read
            self.unsaved_edits -= 1
            before, self.snapshot = _waiting_files(self.snapshot), snapshot
            if _waiting_files(snapshot) - before and (self.task is None or self.task.is_marking):
                self._mark()
            self.changed.emit()
            then()

        def failed(why: str) -> None:
            if class_file is self.file:
                self.unsaved_edits -= 1
                self.not_saved.emit()
            self.failed.emit(tr("Your change was not saved."), why)

        self.unsaved_edits += 1
        self._in_order.request(work, self._while_open(done), failed)

    def edit_mark(
        self,
        place: CellAddress,
        change: Callable[Concatenate[ClassFile, str, str, _More], object],
        /,
        *values: _More.args,
        **keyed: _More.kwargs,
    ) -> None:
        """Calls a method of `ClassFile` that takes a pupil and a problem, such as `set_comment`."""
        self.edit(
            lambda class_file: change(class_file, place.pupil, place.problem, *values, **keyed), within=place.problem
        )

    def request(
        self, work: Callable[[], _Value], done: Callable[[_Value], object], failed: Callable[[str], object]
    ) -> None:
        """It is done after every edit so far, and answered unless the class is closed by then."""
        self._in_order.request(work, self._while_open(done), self._while_open(failed))

    def run_long(self, task: Task, work: Callable[[], _Value], done: Callable[[_Value], object], trouble: str) -> None:
        """Edits go on beside it. A later task cancels it."""

        def ended(value: _Value) -> None:
            if self.task is task:
                done(value)
            if self.task is task:
                self._set_task(None)

        def failed(why: str) -> None:
            if self.task is task:
                self._recover(trouble, why)

        self._set_task(task)
        self._begin_long_work(work, ended, failed)

    def run_aside(
        self, work: Callable[[], _Value], done: Callable[[_Value], object], cancel: Callable[[], None]
    ) -> None:
        """For marking that nobody waits for. Any task cancels it, and a failure is not told."""
        if self.task is None:
            self._cancel_aside.append(cancel)
            self._begin_long_work(work, self._while_open(done), lambda _: None)

    def stop(self) -> None:
        if self.task and self.task.cancel:
            self.task.cancel()

    def close(self) -> None:
        if importer := self.importer:
            self.importer, self.snapshot, self.remarks = None, ClassSnapshot(), []
            self.unsaved_edits, self._is_fetching, self._arrivals = 0, False, SimpleQueue()
            self._consent.cancel()
            self._set_task(None)
            self._in_order.request(self._alone(importer.close), lambda _: None, lambda _: None)

    def shut_down(self) -> None:
        self.close()
        self._marker.shut_down()
        self._in_order.shut_down()

    def _begin(self, words: str) -> ClassImporter:
        self.close()
        self._consent.reconsider_all()
        self.importer = importer = ClassImporter()
        self._set_task(Task(words))
        return importer

    def _carry_out(self, plan: IntakePlan, asking: bool, then: _GoOn) -> None:
        assert self.importer is not None
        importer = self.importer

        def apply(wanted: IntakePlan | None) -> None:
            if wanted is None:
                then(None)
                return
            self._set_task(Task(tr("Taking the hand-ins in…")))
            self.request(self._alone(lambda: (importer.apply(wanted), read_snapshot(importer.file))), done, failed)

        def done(found: tuple[IntakePlan, ClassSnapshot]) -> None:
            applied, self.snapshot = found
            if not asking:
                self.remarks = list(dict.fromkeys([*self.remarks, *applied.remarks]))
            self.taken_in.emit(applied)
            then(applied)

        def failed(why: str) -> None:
            self.failed.emit(tr("That cannot be added."), why)
            then(None)

        if asking:
            self._set_task(Task(tr("Waiting for your choice…")))
            self.confirm_plan(plan, self._while_open(apply))
        else:
            apply(plan)

    def _begin_long_work(
        self, work: Callable[[], _Value], done: Callable[[_Value], object], failed: Callable[[str], object]
    ) -> None:
        running = [each for each in self._long_work if not each.done()]
        self._long_work = [*running, self._marker.request(work, done, failed)]

    def _set_task(self, task: Task | None) -> None:
        self.stop()
        while self._cancel_aside:
            self._cancel_aside.pop()()
        self.task = task
        if task:
            self._ticks.start()
        else:
            self._ticks.stop()
        self.changed.emit()

    def _alone(self, work: Callable[[], _Value]) -> Callable[[], _Value]:
        """For what must wait until marking has ended."""
        running = list(self._long_work)

        def afterwards() -> _Value:
            wait(running)
            return work()

        return afterwards

    def _while_open(self, answer: Callable[[_Value], object]) -> Callable[[_Value], object]:
        importer = self.importer
        return lambda value: answer(value) if self.importer is importer else None

    def ask_about(
        self,
        tests: Sequence[Tests],
        then: Callable[[list[Tests]], None],
        failed: Callable[[str], None],
        known_as: Sequence[Path] = (),
    ) -> None:
        """Asks whether each one's code may run, if it has any."""
        answered: list[Tests] = []

        def ask_next() -> None:
            if (at := len(answered)) == len(tests):
                then(answered)
            else:
                self._consent.check(tests[at].folder, note, failed, known_as[at] if known_as else None)

        def note(allowed: bool | None) -> None:
            answered.append(replace(tests[len(answered)], may_run=bool(allowed)))
            ask_next()

        ask_next()

    def _mark(self, *, renew: bool = False) -> None:
        """Marks what is waiting and, with `renew`, what an older edition has marked."""
        assert self.importer is not None
        importer, snapshot = self.importer, self.snapshot
        waiting = {
            problem for (_, problem), mark in snapshot.marks.items() if mark.waiting or (renew and mark.outdated)
        }
        names = [name for name, problem in snapshot.problems.items() if problem.needs_python and name in waiting]
        failed = partial(self._recover, tr("Marking could not start."))
        task = Task(tr("Reading the tests…"))

        def ask(places: list[tuple[Path, Path]]) -> None:
            if self.task is task:
                tests = [Tests(name, folder) for name, (folder, _) in zip(names, places, strict=True)]
                self.ask_about(tests, partial(self._run_marking, renew), failed, [known_as for _, known_as in places])

        self._set_task(task)
        self.request(lambda: list(map(importer.code_folder, names)), ask, failed)

    def _run_marking(self, renew: bool, with_code: list[Tests]) -> None:
        assert self.importer is not None
        class_file, arrivals = self.importer.file, self._arrivals
        marking = Marking(
            class_file,
            lambda mark: arrivals.put((mark.hand_in.pupil.key, mark.hand_in.problem)),
            run_python=[each.name for each in with_code if each.may_run],
            renew=renew,
        )
        reading, trouble = Task(tr("Marking…"), lambda: (1, 1), is_marking=True), tr("Marking has stopped.")

        def show(snapshot: ClassSnapshot) -> None:
            self.snapshot = snapshot
            if self.task is reading:
                self._set_task(None)
                self.marked.emit()

        def ended(_: None) -> None:
            self.remarks = list(dict.fromkeys([*self.remarks, *marking.warnings]))
            self._set_task(reading)
            self.request(lambda: read_snapshot(class_file), show, partial(self._recover, trouble))

        task = Task(reading.words, lambda: (marking.done, marking.total), marking.cancel, is_marking=True)
        self.run_long(task, marking.run, ended, trouble)

    def _fetch_arrivals(self) -> None:
        """The marks are read anew, and in turn with the edits, so that an old one never hides the teacher's word."""
        self.progressed.emit()
        if self._is_fetching or self._arrivals.empty() or (class_file := self.file) is None:
            return
        arrived = {self._arrivals.get() for _ in range(self._arrivals.qsize())}

        def show(marks: dict[tuple[str, str], Mark]) -> None:
            self._is_fetching = False
            self.snapshot.marks.update({key: mark for key, mark in marks.items() if key in self.snapshot.marks})
            self.changed.emit()

        self._is_fetching = True
        # The whole class is read when marking ends, and a failure is told then.
        self.request(lambda: {key: class_file.mark(*key) for key in arrived}, show, lambda _: show({}))

    def _give_up(self, what_happened: str, why: str) -> None:
        self.close()
        self.not_opened.emit()
        self.failed.emit(what_happened, why)

    def _recover(self, what_happened: str, why: str) -> None:
        """Shows as much as was done before the failure."""

        def show(snapshot: ClassSnapshot) -> None:
            self.snapshot = snapshot
            self.changed.emit()

        self._set_task(None)
        if class_file := self.file:
            self.request(lambda: read_snapshot(class_file), show, lambda _: None)
        self.failed.emit(what_happened, why)


def unless_closed(read: Callable[[], _Value]) -> Callable[[], _Value]:
    """For reading on a thread of one's own, under which the class may be closed."""

    def guarded() -> _Value:
        try:
            return read()
        except sqlite3.ProgrammingError:
            raise JudgeError(tr("The class has been closed.")) from None

    return guarded


def _waiting_files(snapshot: ClassSnapshot) -> set[tuple[str, str, str | None]]:
    return {(*key, mark.hand_in.file) for key, mark in snapshot.marks.items() if mark.waiting}
