"""Running the test on show at once, saved or not."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.files.saving import not_saved
from scratch_judge_gui.files.test_folder import NO_CODE_FILE
from scratch_judge_gui.gui.debugger import point_request
from scratch_judge_gui.gui.editors.common.fields import Choice
from scratch_judge_gui.gui.editors.common.window import OpenProject
from scratch_judge_gui.gui.editors.game.draft import GameDraft
from scratch_judge_gui.gui.editors.game.panels import GameCommands
from scratch_judge_gui.gui.one_project.session import ProjectSession
from scratch_judge_gui.gui.results.log import LogPanel
from scratch_judge_gui.gui.results.verdicts import VerdictLook
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.layout import column
from scratch_judge_gui.gui.widgets.plain_text import shorten
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import JudgeError, tr
from scratch_judge_gui.testing.nocode import writing
from scratch_judge_gui.testing.nocode.model import NoCodeSuite, Scenario, Step


class TryPanel(QWidget):
    """The test is judged as any other, from a folder of its own."""

    debug_requested = Signal(object)  # a DebugRequest

    def __init__(self, draft: GameDraft, commands: GameCommands, judged: OpenProject) -> None:
        super().__init__()
        self._draft, self._commands, self._judged = draft, commands, judged
        self.session = ProjectSession(judged.limits, self)
        self._scratch = TemporaryDirectory(prefix="scratch-judge-", ignore_cleanup_errors=True)
        self._tries = 0
        self._tried: tuple[tuple[Step, ...], Path | None, Path | None] | None = None
        self._trouble = ""
        self.project: Choice[Path | None] = Choice(tr("Project to try it on"))
        buttons = ActionButton(commands.try_it, "run", primary=True), ActionButton(commands.step_through, "inspect")
        self.log = LogPanel(buttons[0], self.project, buttons[1])
        column(self.log, on=self, margins=0)

        commands.try_it.triggered.connect(self._try)
        commands.step_through.triggered.connect(self._step_through)
        self.session.changed.connect(self._refresh)
        for signal in (draft.changed, judged.changed, self.project.currentIndexChanged):
            signal.connect(self._follow)
        self._follow()

    def shut_down(self) -> None:
        self.session.shut_down()
        self._scratch.cleanup()

    def _follow(self) -> None:
        solution, other = self._draft.content.solution, self._judged.project
        projects: dict[Path | None, str] = {None: tr("on my solution")}
        if other and other != solution:
            projects[other] = tr("on {project}", project=shorten(other.stem, 16))
        self.project.offer(projects)
        # A verdict on other steps, or on another project, would mislead.
        if self._tried and self._tried != (self._draft.steps, solution, self.project.chosen):
            self._tried, self._trouble = None, ""
            self.session.close()
        self._refresh()

    def _try(self) -> None:
        solution = self._draft.content.solution
        self._tried, self._trouble = (self._draft.steps, solution, self.project.chosen), ""
        self._tries += 1
        folder = Path(self._scratch.name, str(self._tries))
        test = Scenario(self._draft.tests[self._draft.current].name, self._draft.steps)
        try:
            folder.mkdir(parents=True)
            writing.write(folder / NO_CODE_FILE, NoCodeSuite((test,), solution.as_posix() if solution else None))
        except (JudgeError, OSError) as error:
            self._trouble = (not_saved(folder, error) if isinstance(error, OSError) else error).message
            self.session.close()
            return
        self.session.limits = self._judged.limits
        self.session.open(self.project.chosen or solution, folder)
        self.session.run()

    def _step_through(self) -> None:
        job, results = self.session.job, self.session.results
        if job and (result := results.result(0)):
            self.debug_requested.emit(point_request(job, results.points[0], result))

    def _refresh(self) -> None:
        session, test = self.session, self._draft.test
        result, project = session.results.result(0), self.project.chosen or self._draft.content.solution
        self._commands.try_it.setEnabled(bool(test and test.checks and project))
        self._commands.step_through.setEnabled(result is not None)
        if result:
            look = session.results.look(0)
            self.log.show_result(look.words, look, result)
        elif trouble := self._trouble or session.failure:
            self.log.show_note(VerdictLook(tr("It could not be tried"), "warning", Tone.WARNING), trouble)
        elif session.busy:
            self.log.show_note(VerdictLook(tr("Trying…"), "waiting", Tone.MUTED), "")
        else:
            advice = tr("Try it to see what happens, step by step. Your solution should pass.")
            if test and not test.checks:
                advice = tr("Add a check: something that must be true in a right project.")
            elif project is None:
                advice = tr("Choose your solution above, to try this test on it.")
            self.log.show_note(VerdictLook(tr("Not tried yet"), "skipped", Tone.MUTED), advice)
