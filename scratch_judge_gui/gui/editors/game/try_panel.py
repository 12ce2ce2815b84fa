"""Trying one test or all, saved or not, on the solution or on a pupil's project."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.debugger import point_request
from scratch_judge_gui.gui.editors.common.fields import Choice
from scratch_judge_gui.gui.editors.common.part import OpenProject
from scratch_judge_gui.gui.editors.game.commands import GameCommands
from scratch_judge_gui.gui.editors.game.draft import GameDraft
from scratch_judge_gui.gui.editors.game.trying import TestTrier, TriedTest, Tries, UnsavedTests
from scratch_judge_gui.gui.results.log import LogPanel
from scratch_judge_gui.gui.results.verdicts import VerdictLook, look_of, look_of_review
from scratch_judge_gui.gui.widgets import file_dialogs
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.layout import column
from scratch_judge_gui.gui.widgets.plain_text import shorten
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import sentences, tr
from scratch_judge_gui.testing.nocode.model import Scenario

_LONGEST_NAME = 20


class TryPanel(QWidget):
    """`project` is the solution (None), a file, a name among the open class's hand-ins, or the offer of a file (0)."""

    debug_requested = Signal(object)  # a DebugRequest
    changed = Signal()

    def __init__(self, draft: GameDraft, commands: GameCommands, judged: OpenProject) -> None:
        super().__init__()
        self._draft, self._commands, self._judged = draft, commands, judged
        self.trier = TestTrier(judged, self)
        self._tries: Tries = {}
        self._tried_with: object = None
        self._files: list[Path] = []
        self._trouble = ""
        self.project: Choice[Path | str | int | None] = Choice(tr("Project to try it on"))
        self.log = LogPanel(
            ActionButton(commands.try_all, "run"), self.project, ActionButton(commands.step_through, "inspect")
        )
        column(self.log, on=self, margins=0)

        commands.try_it.triggered.connect(lambda: self._try([draft.tests[draft.current]]))
        commands.try_all.triggered.connect(lambda: self._try(draft.tests))
        commands.try_on_file.triggered.connect(self._ask_for_project)
        commands.step_through.triggered.connect(self._step_through)
        self.project.activated.connect(self._try_on_chosen)
        for signal in (draft.changed, judged.changed, self.project.currentIndexChanged):
            signal.connect(self._follow)
        self._follow()

    def tried(self, test: Scenario | None) -> TriedTest | None:
        return self._tries.get(test.steps) if test else None

    def show_on_solution(self, tries: Tries) -> None:
        self.project.choose(None)
        self._take(tries)

    def _follow(self) -> None:
        content, judged = self._draft.content, self._judged
        projects: dict[Path | str | int | None, str] = {None: tr("on my solution")}
        for file in (judged.project, *self._files):
            if file and file != content.solution:
                projects[file] = tr("on {project}", project=shorten(file.stem, _LONGEST_NAME))
        projects[0] = tr("on another project…")
        for name in judged.hand_ins:
            projects[name] = tr("on {project}", project=shorten(name, _LONGEST_NAME))
        self.project.offer(projects)
        # A verdict on another project, or with other roles, would mislead.
        if (tried_with := (content.solution, content.needed_version, self.project.chosen)) != self._tried_with:
            self.trier.cancel()
            self._tried_with, self._tries = tried_with, {}
        self._trouble = ""
        self._refresh()

    def _try_on_chosen(self) -> None:
        if isinstance(self.project.chosen, int):
            self.project.choose(None)
            self._ask_for_project()
        else:
            self._commands.try_all.trigger()

    def _ask_for_project(self) -> None:
        def use(file: Path) -> None:
            self._files.append(file)
            self._follow()
            self.project.choose(file if file != self._draft.solution else None)
            self._commands.try_all.trigger()

        beside = self._files[-1] if self._files else self._judged.project or self._draft.solution
        file_dialogs.ask_for_project(self.window(), tr("Choose a Pupil’s Project"), beside, use)

    def _try(self, tests: Sequence[Scenario]) -> None:
        project, hand_ins = self.project.chosen or self._draft.solution, self._judged.hand_ins

        def work(unsaved: UnsavedTests) -> Tries:
            return unsaved.on_file(project) if isinstance(project, Path) else unsaved.on(hand_ins[name](), name)

        name, self._trouble = str(project), ""
        for test in tests:
            self._tries.pop(test.steps, None)
        self.trier.request(replace(self._draft.content, tests=tuple(tests)), work, self._take, self._fail)
        self._refresh()

    def _take(self, tries: Tries) -> None:
        self._tries |= tries
        self._refresh()

    def _fail(self, why: str) -> None:
        self._trouble = why
        self._refresh()

    def _step_through(self) -> None:
        if tried := self.tried(self._draft.test):
            self.debug_requested.emit(point_request(*tried))

    def _refresh(self) -> None:
        draft, commands = self._draft, self._commands
        test, tried, has_project = draft.test, self.tried(draft.test), bool(self.project.chosen or draft.solution)
        has_checks = any(each.checks_something for each in draft.tests)
        commands.try_it.setEnabled(bool(test and test.checks_something) and has_project)
        commands.try_all.setEnabled(has_checks and has_project)
        commands.try_on_file.setEnabled(has_checks)
        commands.step_through.setEnabled(tried is not None)
        if tried:
            result, look = tried.result, look_of_try(tried)
            self.log.show_result(
                look.words, look, replace(result, details=sentences(result.review or "", result.details))
            )
        elif self._trouble:
            self.log.show_note(VerdictLook(tr("It could not be tried"), "warning", Tone.WARNING), self._trouble)
        elif self.trier.is_busy:
            self.log.show_note(VerdictLook(tr("Trying…"), "waiting", Tone.MUTED), "")
        else:
            advice = tr("Try the tests to see what happens, step by step. Your solution should pass.")
            if test and not test.checks_something:
                advice = tr("Add a check: something that must be true in a right project.")
            elif not has_project:
                advice = tr("Choose your solution above, to try this test on it.")
            self.log.show_note(VerdictLook(tr("Not tried yet"), "skipped", Tone.MUTED), advice)
        self.changed.emit()


def look_of_try(tried: TriedTest) -> VerdictLook:
    return look_of_review() if tried.result.review else look_of(tried.result.status)
