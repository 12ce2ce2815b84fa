"""The editor's window: it wires its panels to the draft."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QMainWindow, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from scratch_judge_gui.gui import file_dialogs, icons, theme
from scratch_judge_gui.gui.action_button import ActionButton
from scratch_judge_gui.gui.background import Background
from scratch_judge_gui.gui.behaviour.commands import Commands
from scratch_judge_gui.gui.behaviour.draft import Draft
from scratch_judge_gui.gui.behaviour.first_steps import FirstSteps
from scratch_judge_gui.gui.behaviour.saving import Saving
from scratch_judge_gui.gui.behaviour.steps_panel import StepsPanel
from scratch_judge_gui.gui.behaviour.tests_panel import TestsPanel
from scratch_judge_gui.gui.behaviour.try_panel import TryPanel
from scratch_judge_gui.gui.behaviour.vocabulary import Vocabulary, read_vocabulary
from scratch_judge_gui.gui.notice import Notice
from scratch_judge_gui.gui.session import Session
from scratch_judge_gui.gui.source_tile import SourceTile

_FIRST_SIZE = QSize(1180, 720)


class EditorWindow(QMainWindow):
    """`judged` is the main window's session. Its project is offered as the solution, and to try tests on."""

    closed = Signal()

    def __init__(self, judged: Session) -> None:
        super().__init__()
        self._judged = judged
        self._solution: Path | None = None
        self._solution_trouble = ""
        self._may_close = False
        self._background = Background(self)
        self.draft = Draft(self)
        self.commands = commands = Commands(self)
        self.saving = Saving(self.draft, self)
        self.solution_tile = SourceTile(
            commands.solution, "project", self.tr("Your solution"), self.tr("Choose your own project…")
        )
        self.folder_tile = SourceTile(commands.folder, "folder", self.tr("Test folder"), self.tr("Choose a folder…"))
        self.notice = Notice("warning", self.tr("&Use It"))
        self.tests = TestsPanel(self.draft, commands)
        self.steps = StepsPanel(self.draft, commands)
        self.trying = TryPanel(self.draft, commands, judged)
        self.first_steps = FirstSteps(commands.new_test)
        self._body = QStackedWidget()
        self._page = QWidget()
        self._lay_out()

        self.setMenuBar(commands.menu_bar())
        self.setCentralWidget(self._page)
        self.setWindowIcon(icons.application_icon())
        self.setWindowTitle(self.tr("Game tests[*] – Scratch Judge"))
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.92))
        self._page.setStyleSheet(theme.style_sheet())
        self._connect()
        self._refresh()
        self.solution_tile.setFocus()

    @property
    def folder(self) -> Path | None:
        return self.draft.stored.folder if self.draft.stored else None

    def open(self, folder: Path) -> None:
        self._page.setEnabled(False)  # until it is read, which would undo any change
        self.commands.new_test.setEnabled(False)
        self.saving.open(folder)

    def present(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def leave(self, then: Callable[[], object]) -> None:
        """Closes and calls `then`, unless the teacher wants to keep unsaved work."""

        def close() -> None:
            self.discard()
            then()

        if self.draft.is_modified:
            self.present()
        self.saving.settle(close)

    def discard(self) -> None:
        self._may_close = True
        self.close()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.centralWidget():
            self._page.setStyleSheet(theme.style_sheet())
        elif event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._read_solution()  # It may have been saved again in Scratch.

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.draft.is_modified and not self._may_close:
            event.ignore()
            self.saving.settle(self.discard)
            return
        self.hide()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        for part in (self.trying, self.saving, self._background):
            part.shut_down()
        event.accept()
        self.closed.emit()

    def _lay_out(self) -> None:
        heading = QHBoxLayout()
        heading.addWidget(self.solution_tile, 1)
        heading.addWidget(self.folder_tile, 1)
        heading.addWidget(ActionButton(self.commands.save, "tick"))
        test = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=2 * theme.GAP)
        test.addWidget(self.steps)
        test.addWidget(self.trying)
        test.setSizes([3500, 2500])
        both = QSplitter(childrenCollapsible=False, handleWidth=2 * theme.GAP)
        both.addWidget(self.tests)
        both.addWidget(test)
        both.setSizes([2800, 8400])
        self._body.addWidget(self.first_steps)
        self._body.addWidget(both)
        column = QVBoxLayout(self._page)
        column.setContentsMargins(theme.MARGIN, theme.GAP, theme.MARGIN, theme.MARGIN)
        column.setSpacing(theme.GAP)
        column.addLayout(heading)
        column.addWidget(self.notice)
        column.addWidget(self._body, 1)

    def _connect(self) -> None:
        commands = self.commands
        commands.solution.triggered.connect(self._ask_for_solution)
        commands.folder.triggered.connect(self.saving.choose_folder)
        commands.save.triggered.connect(lambda: self.saving.save())
        commands.close.triggered.connect(self.close)
        commands.undo.triggered.connect(self.draft.undo)
        commands.redo.triggered.connect(self.draft.redo)
        self.notice.button.clicked.connect(self._use_the_open_project)
        self.draft.changed.connect(self._refresh)
        self._judged.changed.connect(self._show_notice)

    def _refresh(self) -> None:
        draft, commands = self.draft, self.commands
        self._page.setEnabled(True)
        commands.new_test.setEnabled(True)
        self.solution_tile.show_path(draft.content.solution)
        self.folder_tile.show_path(self.folder)
        self._body.setCurrentIndex(1 if draft.tests else 0)
        self.setWindowModified(draft.is_modified)
        commands.save.setEnabled(draft.is_modified)
        commands.undo.setEnabled(bool(draft.past))
        commands.redo.setEnabled(bool(draft.undone))
        if draft.content.solution != self._solution:
            self._solution = draft.content.solution
            self._take_vocabulary(Vocabulary())
            self._read_solution()
        self._show_notice()

    def _read_solution(self) -> None:
        self._background.cancel()
        if solution := self._solution:
            self._background.request(
                lambda: read_vocabulary(solution),
                self._take_vocabulary,
                lambda why: self._take_vocabulary(Vocabulary(), why),
            )

    def _take_vocabulary(self, vocabulary: Vocabulary, trouble: str = "") -> None:
        self.steps.vocabulary, self._solution_trouble = vocabulary, trouble
        self._show_notice()

    def _show_notice(self) -> None:
        offered = self._judged.project if self._solution is None else None
        offer = self.tr("Is the open project, {name}, your own solution? The tests take their names from that.")
        self.notice.set_text(offer.format(name=offered.name) if offered else self._solution_trouble)
        self.notice.button.setText(self.tr("&Use It") if offered else self.tr("Ch&oose Another…"))

    def _use_the_open_project(self) -> None:
        if self._solution is None and self._judged.project:
            self.draft.set_solution(self._judged.project)
        else:
            self._ask_for_solution()

    def _ask_for_solution(self) -> None:
        beside = self._solution or self._judged.project or self.folder
        file_dialogs.ask_for_project(self, self.tr("Choose Your Solution"), beside, self.draft.set_solution)
