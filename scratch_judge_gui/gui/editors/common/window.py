"""The frame of an editor's window: the solution, the folder, saving, undo, and closing without losing work."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QMenuBar, QTabWidget, QWidget

from scratch_judge_gui.gui import help_dialogs
from scratch_judge_gui.gui.editors.common.draft import BaseDraft
from scratch_judge_gui.gui.editors.common.fields import Vocabulary, read_vocabulary
from scratch_judge_gui.gui.editors.common.part import EditorPart, Menus
from scratch_judge_gui.gui.editors.common.saving import BaseSaving
from scratch_judge_gui.gui.widgets import file_dialogs, icons, theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton, ActionSet, SourceTile, fill_menu
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.limits import NO_LIMITS, Limits
from scratch_judge_gui.problem.places import as_opened, is_protected

__all__ = ["BaseCommands", "BaseEditor", "Menus", "OpenProject"]


class BaseCommands(ActionSet):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.solution = self._add(tr("Choose Your S&olution…"), tr("Choose your own, right project"), "Ctrl+O")
        self.folder = self._add(tr("Choose the &Test Folder…"), tr("Choose where the tests are kept"), "Ctrl+T")
        self.save = self._add(tr("&Save"), tr("Save the tests in the test folder"), "Ctrl+S")
        self.close = self._add(tr("&Close"), tr("Close the editor"), "Ctrl+W")
        self.undo = self._add(tr("&Undo"), tr("Take back the last change"), "Ctrl+Z")
        self.redo = self._add(tr("&Redo"), tr("Make that change again"), "Ctrl+Y", "Ctrl+Shift+Z")

    def menu_bar(self) -> QMenuBar:
        bar = QMenuBar()
        fill_menu(bar.addMenu(tr("&File")), [self.solution, self.folder], [self.save, self.close])
        fill_menu(bar.addMenu(tr("&Edit")), [self.undo, self.redo])
        for title, groups in self._own_menus().items():
            fill_menu(bar.addMenu(title), *groups)
        return bar

    def _own_menus(self) -> Menus:
        return {}


_FIRST_SIZE = QSize(1180, 720)


class OpenProject(QObject):
    """What the editors know of the main window: the project that it has open, and the teacher's usual limits.

    `hand_ins` reads each project of the open class, by its pupil's name. That is slow.
    """

    changed = Signal()
    project: Path | None = None
    limits: Limits = NO_LIMITS
    hand_ins: Mapping[str, Callable[[], bytes]] = MappingProxyType({})


class BaseEditor(QMainWindow):
    """The window around an editor's work. The project of `judged` is offered as the solution.

    An editor makes its `commands` and its parts, and calls `_host`. `draft` and `saving` are then the first part's.
    One with no parts makes those two itself, and calls `_frame`.
    """

    closed = Signal()
    draft: BaseDraft[Any, Any]
    commands: BaseCommands
    saving: BaseSaving[Any]

    def __init__(self, judged: OpenProject) -> None:
        super().__init__()
        self._judged = judged
        self._solution: Path | None = None
        self._solution_trouble = ""
        self._may_close = False
        self._opened: Path | None = None
        self._background = LatestTask(self)
        self._page = QWidget()
        self.parts: Sequence[EditorPart] = ()
        self._part_tabs: QTabWidget | None = None
        self._part_menus: list[tuple[EditorPart, QMenu]] = []

    @property
    def folder(self) -> Path | None:
        return self.draft.stored.folder if self.draft.stored else None

    def has_open(self, path: Path) -> bool:
        """`path` may be a zip, or a folder that only wraps the one that is edited."""
        if self.folder is None:
            return path == self._opened
        return path == self.folder or (path == self._opened and as_opened(self.folder).is_relative_to(path))

    def open(self, folder: Path) -> None:
        self._opened = folder
        self._page.setEnabled(False)  # until it is read, which would undo any change
        for part in self.parts:
            part.await_folder()
        self.saving.open(folder)

    def present(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def has_unsaved_work(self) -> bool:
        self._finish_typing()
        return self.saving.is_modified

    def leave(self, then: Callable[[], object]) -> None:
        """Closes and calls `then`, unless the teacher wants to keep unsaved work."""

        def close() -> None:
            self.discard()
            then()

        if self.has_unsaved_work():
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
            self.saving.catch_up()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close and self.has_unsaved_work():
            event.ignore()
            self.saving.settle(self.discard)
            return
        self.hide()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self._shut_down()
        event.accept()
        self.closed.emit()

    @property
    def _drafts(self) -> list[BaseDraft[Any, Any]]:
        return [part.draft for part in self.parts] or [self.draft]

    @property
    def _draft_on_show(self) -> BaseDraft[Any, Any]:
        return self._drafts[self._part_tabs.currentIndex() if self._part_tabs else 0]

    @property
    def _chosen_solution(self) -> Path | None:
        return next((draft.solution for draft in self._drafts if draft.solution), None)

    def _host(self, title: str, parts: Sequence[EditorPart], manual_page: str) -> None:
        """Several parts get a tab each."""
        first, *others = self.parts = parts
        self.draft, self.saving = first.draft, first.saving
        self.saving.companions = [part.saving for part in others]
        for part in others:
            part.saving.refused.connect(self.saving.refused)
        if others:
            self._part_tabs = QTabWidget()
            self._part_tabs.setAccessibleName(tr("Parts"))
            for part in parts:
                self._part_tabs.addTab(part, part.title)
            self._part_tabs.currentChanged.connect(self._refresh)
        self._frame(title, self._part_tabs or first, manual_page)

    def _frame(self, title: str, body: QWidget, manual_page: str) -> None:
        commands = self.commands
        self.solution_tile = SourceTile(
            commands.solution, "project", tr("Your solution"), tr("Choose your own project…")
        )
        self.folder_tile = SourceTile(commands.folder, "folder", tr("Test folder"), tr("Choose a folder…"))
        self.save_button = ActionButton(commands.save, "tick")
        self.notice = Notice("warning", "")
        heading = row((self.solution_tile, 1), (self.folder_tile, 1), self.save_button)
        margins = (theme.MARGIN, theme.GAP, theme.MARGIN, theme.MARGIN)
        column(heading, self.notice, (body, 1), on=self._page, margins=margins, spacing=theme.GAP)

        self.setMenuBar(commands.menu_bar())
        for part in self.parts:
            for name, groups in part.menus().items():
                self._part_menus.append((part, fill_menu(self.menuBar().addMenu(name), *groups)))
        help_dialogs.add_help_menu(self, manual_page)
        self.setCentralWidget(self._page)
        self.setWindowIcon(icons.application_icon())
        self.setWindowTitle(title)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.92))
        self._page.setStyleSheet(theme.style_sheet())
        self._connect()
        self._refresh()
        self.solution_tile.setFocus()

    def _use_names(self, vocabulary: Vocabulary) -> None:
        for part in self.parts:
            part.use_names(vocabulary)

    def _set_solution(self, solution: Path) -> None:
        for draft in self._drafts:
            draft.set_solution(solution)

    def _finish_typing(self) -> None:
        """For text that is on show, but not yet in the draft."""
        for part in self.parts:
            part.finish_typing()

    def _shut_down(self) -> None:
        for part in self.parts:
            part.shut_down()
        self.saving.shut_down()
        self._background.shut_down()

    def _connect(self) -> None:
        commands = self.commands
        for action in (commands.folder, commands.save):
            action.triggered.connect(self._finish_typing)
        commands.solution.triggered.connect(self._ask_for_solution)
        commands.folder.triggered.connect(self.saving.choose_folder)
        commands.save.triggered.connect(lambda: self.saving.save())
        commands.close.triggered.connect(self.close)
        commands.undo.triggered.connect(lambda: self._draft_on_show.undo())
        commands.redo.triggered.connect(lambda: self._draft_on_show.redo())
        self.notice.button.clicked.connect(self._use_the_open_project)
        for draft in self._drafts:
            draft.changed.connect(self._refresh)
        self._judged.changed.connect(self._show_notice)

    def _refresh(self) -> None:
        draft, commands, solution = self._draft_on_show, self.commands, self._chosen_solution
        self._page.setEnabled(len({each.stored is None for each in self._drafts}) == 1 or self._opened is None)
        for part, menu in self._part_menus:
            menu.menuAction().setVisible(part.draft is draft)
        self.solution_tile.show_path(solution)
        self.folder_tile.show_path(self.folder and as_opened(self.folder))
        self.setWindowModified(self.saving.is_modified)
        as_a_copy = self.folder and is_protected(self.folder)
        self.save_button.show_as(tr("Save a Copy…") if as_a_copy else commands.save.iconText(), "tick")
        commands.save.setEnabled(self.saving.is_modified)
        commands.undo.setEnabled(bool(draft.past))
        commands.redo.setEnabled(bool(draft.undone))
        if solution != self._solution:
            self._solution = solution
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
        self._solution_trouble = trouble
        self._use_names(vocabulary)
        self._show_notice()

    def _show_notice(self) -> None:
        if offered := self._judged.project if self._solution is None else None:
            self.notice.set_text(tr("Is the open project, {name}, your own, right solution?", name=offered.name))
            self.notice.button.setText(tr("&Use It"))
        else:
            self.notice.set_text(self._solution_trouble)
            self.notice.button.setText(tr("Ch&oose Another…"))

    def _use_the_open_project(self) -> None:
        if self._solution is None and self._judged.project:
            self._set_solution(self._judged.project)
        else:
            self._ask_for_solution()

    def _ask_for_solution(self) -> None:
        beside = self._solution or self._judged.project or self.folder
        file_dialogs.ask_for_project(self, tr("Choose Your Solution"), beside, self._set_solution)
