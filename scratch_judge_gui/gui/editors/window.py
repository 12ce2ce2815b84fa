"""The editor of an assignment: its parts, and what they share, which is the solution, the folder, saving and undo."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QTabWidget, QWidget

from scratch_judge_gui.files.test_folder import PYTHON_FILE, has_python
from scratch_judge_gui.gui import help_dialogs
from scratch_judge_gui.gui.editors.common.fields import Vocabulary, read_vocabulary
from scratch_judge_gui.gui.editors.common.history import AnyDraft, SharedHistory
from scratch_judge_gui.gui.editors.common.part import EditorPart, OpenProject
from scratch_judge_gui.gui.editors.game.part import GamePart
from scratch_judge_gui.gui.editors.problem.part import ProblemPart
from scratch_judge_gui.gui.editors.rubric.part import RubricPart
from scratch_judge_gui.gui.widgets import file_dialogs, icons, theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton, ActionSet, SourceTile, fill_menu
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel, number_text
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.messages import joined, tr, tr_count
from scratch_judge_gui.problem.places import as_opened, is_protected

_FIRST_SIZE = QSize(1180, 720)


class EditorCommands(ActionSet):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.new = self._add(tr("&New Assignment"), tr("Begin another assignment"), "Ctrl+Shift+N")
        self.open = self._add(tr("&Open Assignment…"), tr("Choose the folder of an assignment"), "Ctrl+T")
        self.solution = self._add(
            tr("Choose &Your Solution…"), tr("Choose your own project, which does it right"), "Ctrl+O"
        )
        self.folder = self._add(tr("Choose the &Folder…"), tr("Choose where the assignment is kept"))
        self.save = self._add(tr("&Save"), tr("Save the assignment in its folder"), "Ctrl+S")
        self.close = self._add(tr("&Close"), tr("Close the editor"), "Ctrl+W")
        self.undo = self._add(tr("&Undo"), tr("Take back the last change"), "Ctrl+Z")
        self.redo = self._add(tr("&Redo"), tr("Make that change again"), "Ctrl+Y", "Ctrl+Shift+Z")
        self.manual = self._add(tr("&Manual"), tr("Read about this part"), "F1")


class AssignmentEditor(QMainWindow):
    """Input tests, game tests and a rubric, each on its tab. The project of `judged` is offered as the solution."""

    closed = Signal()

    def __init__(self, judged: OpenProject) -> None:
        super().__init__()
        self._judged = judged
        self._solution: Path | None = None
        self._solution_trouble = ""
        self._may_close = self._is_arriving = False
        self._opened: Path | None = None
        self._background = LatestTask(self)
        self.commands = commands = EditorCommands(self)
        self.inputs, self.game, self.rubric = ProblemPart(judged, self), GamePart(judged, self), RubricPart(self)
        self.parts: tuple[EditorPart, ...] = self.inputs, self.game, self.rubric
        self.history = SharedHistory([part.draft for part in self.parts], self)
        self.saving = self.inputs.saving
        self.saving.companions = self.game.saving, self.rubric.saving

        invitation = tr("Choose your own project…")
        self.solution_tile = SourceTile(commands.solution, "project", tr("Your solution"), invitation)
        self.folder_tile = SourceTile(commands.folder, "folder", tr("Assignment"), tr("Not saved yet"))
        self.save_button = ActionButton(commands.save, "tick")
        self.done_button = ActionButton(commands.close)
        self.done_button.show_as(tr("Done"), "tick")
        self.notice, self.news = Notice("warning", ""), ElidedLabel(muted=True)
        self.total = PlainLabel(bold=True, scale=1.15)
        self.tabs, self._page = QTabWidget(), QWidget()
        self._part_menus: list[tuple[EditorPart, QMenu]] = []
        self._lay_out()
        self._fill_menus()
        self._connect()
        self._refresh()
        self.solution_tile.setFocus()

    @property
    def solution(self) -> Path | None:
        return self.history.solution

    @property
    def part(self) -> EditorPart:
        """The one on show."""
        return self.parts[self.tabs.currentIndex()]

    def show_part(self, part: EditorPart) -> None:
        self.tabs.setCurrentIndex(self.parts.index(part))

    @property
    def folder(self) -> Path | None:
        return self.inputs.draft.folder

    def has_open(self, path: Path) -> bool:
        """`path` may be a zip, or a folder that only wraps the one that is edited."""
        if self.folder is None:
            return path == self._opened
        return path == self.folder or (path == self._opened and as_opened(self.folder).is_relative_to(path))

    def open(self, folder: Path) -> None:
        self._opened, self._is_arriving = folder, True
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

    def _lay_out(self) -> None:
        for part in self.parts:
            part.setContentsMargins(0, theme.GAP, 0, 0)
            self.tabs.addTab(part, part.title)
        self.tabs.setAccessibleName(tr("Parts of the assignment"))
        self.tabs.setCornerWidget(self.total)
        self.total.setContentsMargins(0, 0, 4, 6)
        heading = row((self.solution_tile, 1), (self.folder_tile, 1), self.save_button, self.done_button)
        margins = (theme.MARGIN, theme.GAP, theme.MARGIN, theme.GAP)
        column(heading, self.notice, (self.tabs, 1), self.news, on=self._page, margins=margins, spacing=theme.GAP)
        self.setCentralWidget(self._page)
        self.setWindowIcon(icons.application_icon())
        self.setWindowTitle(tr("Assignment[*] – Scratch Judge"))
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.92))
        self._page.setStyleSheet(theme.style_sheet())

    def _fill_menus(self) -> None:
        bar, commands = self.menuBar(), self.commands
        opening = [commands.new, commands.open, commands.solution]
        fill_menu(bar.addMenu(tr("&File")), opening, [commands.save, commands.close])
        fill_menu(bar.addMenu(tr("&Edit")), [commands.undo, commands.redo])
        for part in self.parts:
            for name, groups in part.menus().items():
                self._part_menus.append((part, fill_menu(bar.addMenu(name), *groups)))
        fill_menu(bar.addMenu(tr("&Help")), [commands.manual])

    def _connect(self) -> None:
        commands = self.commands
        for action in (commands.open, commands.folder, commands.save):
            action.triggered.connect(self._finish_typing)
        commands.solution.triggered.connect(lambda: self._ask_for_solution())
        commands.open.triggered.connect(self.saving.open_another)
        commands.folder.triggered.connect(self.saving.choose_folder)
        commands.save.triggered.connect(lambda: self.saving.save())
        commands.close.triggered.connect(self.close)
        commands.undo.triggered.connect(lambda: self._show_part_of(self.history.undo()))
        commands.redo.triggered.connect(lambda: self._show_part_of(self.history.redo()))
        commands.manual.triggered.connect(lambda: help_dialogs.show_help(self, self.part.manual_page))
        for number, part in enumerate(self.parts, 1):
            part.solution_wanted.connect(self._provide_solution)
            QShortcut(QKeySequence(f"Ctrl+{number}"), self).activated.connect(partial(self.show_part, part))
        for part in self.parts[1:]:
            part.draft.rearranged.connect(partial(self._renumber, part))
            part.saving.refused.connect(self.saving.refused)
            part.saving.spoke_up.connect(partial(self.show_part, part))
        self.saving.unfinished.connect(lambda: self.show_part(self.inputs))
        self.saving.switched.connect(self._await_arrival)
        self.saving.saved.connect(self._tell_of_saving)
        # What is being typed is not in the draft yet, but Ctrl+S must save it.
        self.inputs.tests.table.typing_began.connect(lambda: self._offer_saving(is_typing=True))
        self.tabs.currentChanged.connect(lambda: self._offer_saving())
        self.notice.button.clicked.connect(self._follow_notice)
        self.tabs.currentChanged.connect(self._show_menus)
        self.history.changed.connect(self._refresh)
        self._judged.changed.connect(self._show_notice)

    def _finish_typing(self) -> None:
        """For text that is on show, but not yet in a draft."""
        for part in self.parts:
            part.finish_typing()

    def _shut_down(self) -> None:
        for part in self.parts:
            part.shut_down()
        self.saving.shut_down()
        self._background.shut_down()

    def _await_arrival(self) -> None:
        self._is_arriving = True

    def _show_part_of(self, draft: AnyDraft | None) -> None:
        self.show_part(next((part for part in self.parts if part.draft is draft), self.part))

    def _show_menus(self) -> None:
        """A hidden menu's keys do nothing, so the parts may use the same ones."""
        for part, menu in self._part_menus:
            menu.menuAction().setVisible(part is self.part)

    def _refresh(self) -> None:
        commands, folders = self.commands, {part.draft.folder for part in self.parts}
        if self._is_arriving and len(folders) == 1 and self.folder:
            self._is_arriving = False
            self.show_part(next((part for part in self.parts if part.draft.worths), self.part))
        self._page.setEnabled(not self._is_arriving)
        self._show_menus()
        self.solution_tile.show_path(self.solution)
        self.folder_tile.show_path(self.folder and as_opened(self.folder))
        self.setWindowModified(self.saving.is_modified)
        self._offer_saving()
        commands.undo.setEnabled(bool(self.history.past))
        commands.redo.setEnabled(bool(self.history.undone))
        self._show_worths()
        if self.solution != self._solution:
            self._solution = self.solution
            self._take_vocabulary(Vocabulary())
            self._read_solution()
        self._show_notice()

    def _offer_saving(self, *, is_typing: bool = False) -> None:
        """Once all is saved, the button gives way to one that leads back to the main window."""
        save, has_changes = self.commands.save, is_typing or self.saving.is_modified
        as_a_copy = self.folder and is_protected(self.folder)
        # A first save reaches the parts one by one. Closing before the last would keep it from the main window.
        has_arrived = self.folder is not None and all(part.draft.folder == self.folder for part in self.parts)
        is_done, had_focus = has_arrived and not has_changes, self.save_button.hasFocus()
        self.save_button.show_as(tr("Save a Copy…") if as_a_copy else save.iconText(), "tick")
        self.done_button.setVisible(is_done)
        if is_done and had_focus:
            self.done_button.setFocus()
        self.save_button.setVisible(not is_done)
        save.setEnabled(has_changes)
        for button in (self.save_button, self.done_button):
            button.set_primary(not self.part.has_next_step)

    def _renumber(self, part: EditorPart, places: list[int | None], count: int) -> None:
        """Only judging can count the tests in Python, so the numbers that may be theirs are left alone."""
        if not (self.folder and has_python(self.folder)):
            skipped, inputs = len(self.game.draft.worths) if part is self.rubric else 0, self.inputs.draft
            self.history.add_to_last_step(inputs, lambda: inputs.follow_others(skipped, places, count))

    def _show_worths(self) -> None:
        inputs, worths = self.inputs.draft, [part.draft.worths for part in self.parts]
        for place, (part, own) in enumerate(zip(self.parts, worths, strict=True)):
            self.tabs.setTabText(place, f"{part.title} ({len(own)})" if own else part.title)
        others = sum(map(len, worths[1:]))
        inputs.others_follow = bool(others or (self.folder and has_python(self.folder)))
        total, remark = sum(map(sum, worths)), ""
        if subtasks := inputs.settings.subtasks:
            total, last = sum(each.score for each in subtasks), inputs.number_of(len(inputs.pairs) - 1)
            if left := set(range(last + 1, last + 1 + others)).difference(*(each.points for each in subtasks)):
                remark = tr_count(
                    "Subtasks decide the score. {count} game test or item is in none, and earns nothing.",
                    "Subtasks decide the score. {count} game tests or items are in none, and earn nothing.",
                    len(left),
                )
        elif self.folder and has_python(self.folder):
            remark = tr("The tests in {file} count too, and are not in this total.", file=PYTHON_FILE)
        self.total.setText(tr("Out of {worth}", worth=number_text(total)) if any(worths) else "")
        self._tell(remark)

    def _tell(self, news: str) -> None:
        self.news.setText(news)
        self.news.setVisible(bool(news))

    def _tell_of_saving(self, folder: Path) -> None:
        self._tell(joined([self.news.text(), tr("Saved in {folder}.", folder=folder)]))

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
        for part in self.parts:
            part.use_names(vocabulary)
        self._show_notice()

    @property
    def _offered_solution(self) -> Path | None:
        """The open project while there is none, or the solution itself while some part's file names another or none."""
        if self.solution is None:
            return self._judged.project
        named = {part.draft.solution for part in self.parts if part.draft.worths}
        return self.solution if named - {self.solution} else None

    def _show_notice(self) -> None:
        if (offered := self._offered_solution) is None:
            self.notice.set_text(self._solution_trouble)
            self.notice.button.setText(tr("Ch&oose Another…"))
        elif self.solution is None:
            self.notice.set_text(tr("Is {name}, which is open, your solution?", name=offered.name))
            self.notice.button.setText(tr("&Use It"))
        else:
            self.notice.set_text(tr("Use {name} as the solution of the whole assignment?", name=offered.name))
            self.notice.button.setText(tr("&Use It"))

    def _follow_notice(self) -> None:
        if offered := self._offered_solution:
            self.history.set_solution(offered)
        else:
            self._ask_for_solution()

    def _provide_solution(self, then: Callable[[Path], object]) -> None:
        if solution := self.solution:
            self.history.set_solution(solution)
            then(solution)
        else:
            self._ask_for_solution(then)

    def _ask_for_solution(self, then: Callable[[Path], object] = lambda solution: None) -> None:
        def use(solution: Path) -> None:
            self.history.set_solution(solution)
            then(solution)

        beside = self.solution or self._judged.project or self.folder
        file_dialogs.ask_for_project(self, tr("Choose Your Solution"), beside, use)
