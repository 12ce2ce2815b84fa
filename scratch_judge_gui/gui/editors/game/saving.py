"""Saving game tests, after a look for those that would give pupils the wrong marks."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.editors.common.part import OpenProject
from scratch_judge_gui.gui.editors.common.saving import BaseSaving, Next
from scratch_judge_gui.gui.editors.game.draft import GameDraft, GameOnDisk, read_stored
from scratch_judge_gui.gui.editors.game.trying import TestTrier, Tries, UnsavedTests
from scratch_judge_gui.gui.widgets.plain_text import shorten
from scratch_judge_gui.messages import tr, tr_count
from scratch_judge_gui.testing.nocode.model import Scenario

_MOST_LISTED = 5


class GameSaving(BaseSaving[GameOnDisk]):
    checking = Signal(bool)
    tried_on_solution = Signal(object)  # Tries

    def __init__(self, draft: GameDraft, judged: OpenProject, window: QWidget) -> None:
        super().__init__(draft, read_stored, window)
        self._draft, self._trier = draft, TestTrier(judged, self)

    def shut_down(self) -> None:
        self._trier.shut_down()
        super().shut_down()

    def _review(self, go_on: Next) -> None:
        def check() -> None:
            self._ask_about_roles(lambda: self._try_changed_tests(go_on))

        if unfinished := next((test for test in self._draft.tests if not test.checks_something), None):
            self._draft.select(self._draft.tests.index(unfinished))
            text = tr(
                "The test “{name}” has no check yet. The assignment cannot be marked until it has one.",
                name=unfinished.name,
            )
            self._ask(text, {tr("&Save Anyway"): check})
        else:
            check()

    def _ask_about_roles(self, go_on: Next) -> None:
        def agree() -> None:
            self._draft.use_roles()
            go_on()

        if self._draft.content.needed_version == self._draft.content.version:
            go_on()
        else:
            text = tr(
                "These tests look for your own names in each project. A worth, or a step that plays the game, needs "
                "roles: the judge then finds each pupil’s sprites and variables, whatever they are called.\n\n"
                "That holds for all these tests, so marks may change."
            )
            self._ask(text, {tr("&Use Roles and Save"): agree})

    def _try_changed_tests(self, go_on: Next) -> None:
        content = replace(self._draft.content, tests=self._draft.changed_tests)
        tests, solution = [test for test in content.tests if test.checks_something], content.solution

        def work(unsaved: UnsavedTests) -> tuple[Tries, Tries]:
            return unsaved.on_file(solution) if solution else {}, unsaved.on_empty_project(solution)

        def weigh(found: tuple[Tries, Tries]) -> None:
            self.checking.emit(False)
            on_solution, on_empty = found
            if on_solution and solution == self._draft.solution:
                self.tried_on_solution.emit(on_solution)
            failing = [test for test in tests if solution and not on_solution[test.steps].has_passed]
            self._warn(failing, [test for test in tests if on_empty[test.steps].has_passed], go_on)

        def failed(why: str) -> None:
            self.checking.emit(False)
            self._ask(tr("The tests could not be tried. {why}", why=why), {tr("&Save Anyway"): go_on})

        if tests:
            self.checking.emit(True)
            self._trier.request(content, work, weigh, failed)
        else:
            go_on()

    def _warn(self, failing: list[Scenario], idle: list[Scenario], go_on: Next) -> None:
        fails = tr_count(
            "Your own solution fails this test, so pupils who did it right may fail it too:\n{names}",
            "Your own solution fails these {count} tests, so pupils who did it right may fail them too:\n{names}",
            len(failing),
            names=_listed(failing),
        )
        passes = tr_count(
            "A project with no scripts passes this test, so it gives marks for nothing:\n{names}",
            "A project with no scripts passes these {count} tests, so they give marks for nothing:\n{names}",
            len(idle),
            names=_listed(idle),
        )
        if warnings := [text for text, tests in ((fails, failing), (passes, idle)) if tests]:
            if (first := (failing or idle)[0]) in self._draft.tests:
                self._draft.select(self._draft.tests.index(first))
            self._ask("\n\n".join(warnings), {tr("&Save Anyway"): go_on})
        else:
            go_on()

    def _share_with(self, found: GameOnDisk, then: Next) -> None:
        def join() -> None:
            self._draft.join(found)
            self._ask_about_roles(lambda: self._look_at(found.folder, then))

        self._ask(tr("This folder has tests already. Add yours to them?"), {tr("&Add Mine"): join})


def _listed(tests: Sequence[Scenario]) -> str:
    names = [f"•  {shorten(test.name, 80)}" for test in tests[:_MOST_LISTED]]
    return "\n".join(names + ["…"] * (len(tests) > _MOST_LISTED))
