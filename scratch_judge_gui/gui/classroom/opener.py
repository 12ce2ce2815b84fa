"""The way into a class: it opens the page once it has the hand-ins, with any problems that came first."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QStackedWidget

from scratch_judge_gui.classroom.intake.inputs import (
    CLASS_SUFFIX,
    ClassInputs,
    as_class_list,
    as_hand_ins,
    as_problems,
    possible_problems,
    tell_apart,
)
from scratch_judge_gui.gui.actions import ClassActions
from scratch_judge_gui.gui.examples import example_class
from scratch_judge_gui.gui.python_consent import PythonConsent
from scratch_judge_gui.gui.widgets import file_dialogs, plain_text
from scratch_judge_gui.gui.widgets.dialogs import ask, ask_for_choice
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.messages import tr, translated
from scratch_judge_gui.problem.layouts.listing import some_names
from scratch_judge_gui.problem.limits import Limits

if TYPE_CHECKING:
    from scratch_judge_gui.gui.classroom.page import ClassPage
    from scratch_judge_gui.gui.classroom.session import ClassSession


class SingleProject(Protocol):
    """What a class needs of the one-project page: the teacher's usual limits, and what is open there."""

    limits: Limits
    project: Path | None
    folder: Path | None

    def close(self) -> None: ...


class ClassOpener(QObject):
    """`gathered` is what has been given for a class that is not open yet."""

    changed = Signal()
    opened = Signal(object)  # the class file's path
    built = Signal()  # `page` and `session` are there
    closing = Signal()
    tests_wanted = Signal()
    debug_requested = Signal(object)  # a DebugRequest
    problem_edit_requested = Signal(object)  # its folder
    folder_given = Signal(object)  # for the single project

    def __init__(
        self, actions: ClassActions, consent: PythonConsent, single: SingleProject, pages: QStackedWidget
    ) -> None:
        super().__init__(pages)
        self._actions, self._consent, self._single, self._pages = actions, consent, single, pages
        self._background, self._loading = LatestTask(self), LatestTask(self)
        self._last: Path | None = None
        self._tried = ClassInputs()
        self._shown: object = None
        self.gathered = ClassInputs()
        self.session: ClassSession | None = None
        self.page: ClassPage | None = None
        actions.new_class.triggered.connect(self._begin_anew)
        actions.new_class_in_folder.triggered.connect(lambda: self._ask_for_hand_ins_folder(anew=True))
        actions.open_class.triggered.connect(self._ask_for_class)
        actions.example.triggered.connect(self.open_example)
        actions.hand_ins_zip.triggered.connect(self._ask_for_hand_ins)
        actions.hand_ins_folder.triggered.connect(lambda: self._ask_for_hand_ins_folder(anew=False))
        actions.problem_folder.triggered.connect(self._ask_for_problem)
        actions.problem_zip.triggered.connect(self._ask_for_problem_zip)
        actions.class_list.triggered.connect(self._ask_for_class_list)
        actions.edit_problem.triggered.connect(self._edit_problem)

    @property
    def is_open(self) -> bool:
        return self.session is not None and self.session.importer is not None

    @property
    def title(self) -> str:
        return self.session.snapshot.title if self.session else ""

    @property
    def only_problem(self) -> Path | None:
        """One that waits for hand-ins, but would serve a single project as well."""
        return self.gathered.problems[0] if len(self.gathered.problems) == 1 else None

    @property
    def whereabouts(self) -> str:
        if not (self.session and self.session.file):
            return ""
        if path := self.session.snapshot.path:
            return tr("Every change is saved in {path}", path=path)
        return tr("This is an example. Try anything: your changes are not kept.")

    def open_paths(self, paths: Sequence[Path]) -> None:
        """Dropped or typed, so that only their content says what they are."""
        classes = [path for path in paths if path.suffix.lower() == CLASS_SUFFIX]
        if classes and len(paths) > 1:
            why = tr("Open one class file by itself. Then drop on it what you want to add.")
            self._complain(tr("These cannot be opened together."), why)
        elif classes:
            self.open_class(classes[0])
        else:
            self._look(partial(tell_apart, paths), self._take_dropped)

    def open_class(self, path: Path) -> None:
        self._tried = ClassInputs()
        self._enter(lambda session: session.open(path.absolute()))

    def open_example(self) -> None:
        self._tried = ClassInputs()
        self._enter(lambda session: session.create(example_class(), tr("Example class: prime or not")))

    @property
    def hand_ins(self) -> dict[str, Callable[[], bytes]]:
        """What reads each project of the problem on show, by its pupil's name."""
        if not (self.session and self.page and (class_file := self.session.file)):
            return {}
        from scratch_judge_gui.gui.classroom.wording import distinct_names  # Late, as the page is.

        snapshot, problem = self.session.snapshot, self.page.problem
        names = distinct_names(snapshot.pupils)
        files = {pupil: mark.hand_in.file for (pupil, name), mark in snapshot.marks.items() if name == problem}
        return {names[pupil]: partial(class_file.content, file) for pupil, file in files.items() if file}

    def take_saved_problem(self, folder: Path) -> bool:
        """From an editor. Returns whether it is for a class: one that is open, or one that waits for its problem."""
        if self.session and self.is_open:
            known = [each for each in self.session.snapshot.folders.values() if folder.is_relative_to(each)]
            if known or self.session.snapshot.empty_problem:
                self.take(ClassInputs(problems=(known[0] if known else folder,)))
            else:
                text = tr("Add the assignment “{name}” to “{title}”?", name=folder.name, title=self.title)
                add = partial(self.take, ClassInputs(problems=(folder,)))
                ask(self._pages.window(), text, {tr("&Add to This Class"): add, tr("Not Now"): None})
            return True
        is_awaited = bool(self.gathered.hand_ins)
        if is_awaited:
            self.take(ClassInputs(problems=(folder,)))
        return is_awaited

    def take(self, inputs: ClassInputs) -> None:
        if self.session and self.page and self.session.file:
            self.page.save()
            self._add(self.session, inputs)
            return
        # A class that is still being read begins again with this too.
        gathered = (self._tried if self.is_open else self.gathered) | inputs
        if not gathered.problems and self._single.folder:
            gathered = replace(gathered, problems=(self._single.folder,))
        if gathered.hand_ins:
            self._tried = self.gathered = gathered
            self._enter(lambda session: session.create(gathered))
        else:
            self.close()
            self._single.close()
            self.gathered = gathered
            self.changed.emit()

    def close(self) -> None:
        self._loading.cancel()
        if self.session and self.page and self.is_open:
            self._background.cancel()
            self.page.save()
            self.closing.emit()
            self.session.close()
        if self.gathered:
            self.gathered = ClassInputs()
            self.changed.emit()

    def shut_down(self) -> None:
        self.close()
        self._background.shut_down()
        self._loading.shut_down()
        if self.session and self.page:
            self.page.shut_down()
            self.session.shut_down()

    def _add(self, session: "ClassSession", inputs: ClassInputs) -> None:
        """Hand-ins that came alone were taken for one problem's. If several follow, they are shared out anew."""
        snapshot, empty = session.snapshot, session.snapshot.empty_problem
        is_untouched = len(snapshot.problems) == 1 and snapshot.undoable is None and self._tried.hand_ins
        if empty and is_untouched and len(inputs.problems) > 1 and not inputs.hand_ins:
            session.edit(lambda class_file: class_file.remove_problem(empty))
            inputs = self._tried | inputs
        session.add(inputs)

    def _enter(self, begin: Callable[["ClassSession"], None]) -> None:
        if self.session:
            self.close()
            self._single.close()
            begin(self.session)
            return
        failed = partial(self._complain, tr("The class cannot be opened."))

        def build(_: None) -> None:
            self._build()
            # Showing the page takes as long again, so the window gets a turn in between.
            self._loading.request(lambda: None, lambda _: self._enter(begin), failed)

        self._loading.request(_load_page, build, failed)

    def _build(self) -> None:
        from scratch_judge_gui.gui.classroom.page import ClassPage
        from scratch_judge_gui.gui.classroom.session import ClassSession

        self.session = session = ClassSession(self._consent, lambda: self._single.limits, self)
        self.page = ClassPage(session, self._actions)
        self._pages.addWidget(self.page)
        self.page.point.debug_requested.connect(self.debug_requested)
        session.changed.connect(self._pass_on_change)
        session.opened.connect(self._tell_of_opening)
        session.not_opened.connect(self._gather_again)
        session.failed.connect(self._complain)
        self.page.first_rubric.make_button.clicked.connect(self.tests_wanted)
        self.built.emit()

    def _pass_on_change(self) -> None:
        if (shown := (self.is_open, self.title)) != self._shown:
            self._shown = shown
            self.changed.emit()

    def _tell_of_opening(self) -> None:
        if self.session and self.session.snapshot.path:
            self.opened.emit(self.session.snapshot.path)

    def _gather_again(self) -> None:
        """So that only the part at fault has to be given again."""
        self.gathered = self._tried
        self.changed.emit()

    def _take_dropped(self, inputs: ClassInputs) -> None:
        def begin() -> None:
            self.close()
            self.take(inputs)

        if self.session and self.session.file and inputs.hand_ins:
            text = tr("Do these hand-ins belong to “{title}”? You are asked before any work is replaced.")
            answers = {tr("&Add to This Class"): lambda: self.take(inputs), tr("Start a &New Class"): begin}
            ask(self._pages.window(), text.format(title=self.title), {**answers, tr("Cancel"): None})
        elif (self._single.project or self._single.folder) and len(inputs.problems) == 1 and not inputs.hand_ins:
            self.folder_given.emit(inputs.problems[0])
        else:
            self.take(inputs)

    def _look(self, work: Callable[[], ClassInputs], then: Callable[[ClassInputs], None]) -> None:
        failed = partial(self._complain, tr("That cannot be opened."))
        self._background.request(lambda: _with_doubts(work()), lambda found: self._clear_up(*found, then), failed)

    def _clear_up(
        self, inputs: ClassInputs, doubts: dict[Path, list[Path]], then: Callable[[ClassInputs], None]
    ) -> None:
        if not doubts:
            then(inputs)
            return
        folder, parts = doubts.popitem()
        split = tuple(part for each in inputs.problems for part in (parts if each == folder else [each]))
        text = tr("“{folder}” has one test in each of these folders: {names}.\n\nIs each an assignment of its own?")
        answers = {
            tr("&Several Assignments"): lambda: self._clear_up(replace(inputs, problems=split), doubts, then),
            tr("&One Assignment"): lambda: self._clear_up(inputs, doubts, then),
        }
        question = text.format(folder=folder.name, names=translated(some_names(parts)))
        ask(self._pages.window(), question, {**answers, tr("Cancel"): None})

    def _complain(self, what_happened: str, why: str) -> None:
        plain_text.show_problem(self._pages.window(), what_happened, why)

    def _edit_problem(self) -> None:
        if self.session and self.page and (name := self.page.problem) in self.session.snapshot.folders:
            self.problem_edit_requested.emit(self.session.snapshot.folders[name])

    def _begin_anew(self) -> None:
        self._ask_for_file(tr("Choose the Hand-ins"), tr("Zips (*.zip)"), partial(self._use_hand_ins, anew=True))

    def _ask_for_hand_ins(self) -> None:
        kind = tr("Zips and projects (*.zip *.sb3 *.sb2 *.sb)")
        self._ask_for_file(tr("Choose the Hand-ins"), kind, self._use_hand_ins)

    def _ask_for_hand_ins_folder(self, *, anew: bool) -> None:
        title = tr("Choose the Folder of Hand-ins")
        file_dialogs.ask_for_folder(self._pages.window(), title, self._last, partial(self._use_hand_ins, anew=anew))

    def _use_hand_ins(self, path: Path, anew: bool = False) -> None:
        if anew and self.is_open:
            self.close()
        self._last = path
        self._look(partial(as_hand_ins, path), self.take)

    def _ask_for_problem(self) -> None:
        title = tr("Choose the Folder with Your Tests")
        file_dialogs.ask_for_folder(self._pages.window(), title, self._last, self._use_problem)

    def _ask_for_problem_zip(self) -> None:
        self._ask_for_file(tr("Choose the Zip with Your Tests"), tr("Zips (*.zip)"), self._use_problem)

    def _use_problem(self, path: Path) -> None:
        self._last = path
        self._look(partial(as_problems, path), self.take)

    def _ask_for_class_list(self) -> None:
        title, kind = tr("Choose the Class List"), tr("Class lists (*.csv *.xlsx *.txt)")
        self._ask_for_file(title, kind, lambda path: self._look(partial(as_class_list, path), self.take))

    def _ask_for_class(self) -> None:
        def choose(paths: list[Path]) -> None:
            def use(at: int) -> None:
                if at < len(paths):
                    self.open_class(paths[at])
                else:
                    self._ask_for_class_file()

            if paths:
                names = [*(path.stem for path in paths), tr("Another class file…")]
                ask_for_choice(self._pages.window(), tr("Open a Class"), tr("Your classes:"), names, use)
            else:
                self._ask_for_class_file()

        self._background.request(_scattered_classes, choose, lambda _: self._ask_for_class_file())

    def _ask_for_class_file(self) -> None:
        from scratch_judge_gui.classroom.class_file import classes_folder

        title, kind = tr("Open a Class"), tr("Classes (*{suffix})", suffix=CLASS_SUFFIX)
        file_dialogs.ask_for_file(self._pages.window(), title, kind, classes_folder() / "_", self.open_class)

    def _ask_for_file(self, title: str, kind: str, use: Callable[[Path], None]) -> None:
        file_dialogs.ask_for_file(self._pages.window(), title, kind, self._last, use)


@cache
def _load_page() -> None:
    """On another thread, and only when a class is opened, so that the window starts sooner."""
    import scratch_judge_gui.gui.classroom.page  # noqa: F401

    gc.freeze()  # Marking sets off full collections, which stop every thread. They now skip what is loaded.


def _scattered_classes() -> list[Path]:
    """All saved classes, if some lie where a file dialog would not show them."""
    from scratch_judge_gui.classroom.class_file import classes_folder, saved_classes

    paths = saved_classes()
    return paths if any(path.parent != classes_folder() for path in paths) else []


def _with_doubts(inputs: ClassInputs) -> tuple[ClassInputs, dict[Path, list[Path]]]:
    return inputs, {folder: parts for folder in inputs.problems if (parts := possible_problems(folder))}
