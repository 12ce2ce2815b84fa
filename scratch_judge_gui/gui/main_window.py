"""The window: it wires the pages, the menus and the session together."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from scratch_judge_gui.classroom.intake.inputs import one_project
from scratch_judge_gui.gui import help_dialogs
from scratch_judge_gui.gui.actions import Actions, ClassActions
from scratch_judge_gui.gui.classroom.opener import ClassOpener
from scratch_judge_gui.gui.debugger import DebuggerWindow, DebugRequest, play_request, point_request, smallest_request
from scratch_judge_gui.gui.editors.opener import Editors
from scratch_judge_gui.gui.examples import example_pairings
from scratch_judge_gui.gui.language import LanguageMenu
from scratch_judge_gui.gui.menus import MenuBar
from scratch_judge_gui.gui.one_project.page import JudgePage
from scratch_judge_gui.gui.one_project.session import ProjectSession
from scratch_judge_gui.gui.python_consent import PythonConsent
from scratch_judge_gui.gui.settings import Pairing, Preferences, SettingsFile
from scratch_judge_gui.gui.welcome_page import WelcomePage
from scratch_judge_gui.gui.widgets import file_dialogs, icons, plain_text, theme
from scratch_judge_gui.gui.widgets.layout import stack
from scratch_judge_gui.messages import tr

if TYPE_CHECKING:
    from scratch_judge_gui.gui.by_eye.views import ByEyeViews
    from scratch_judge_gui.gui.term.tools import TermTools

_FIRST_SIZE = QSize(1180, 720)


class MainWindow(QMainWindow):
    language_changed = Signal()  # A new window must take this one's place.

    def __init__(self, settings_file: SettingsFile, settings: Preferences | None = None) -> None:
        super().__init__()
        self._settings_file = settings_file
        self._settings = settings or settings_file.load()
        self.consent = PythonConsent(self._settings, self)
        self.session = ProjectSession(self._settings.limits, self, self.consent)
        self.commands = Actions(self)
        self.class_commands = ClassActions(self)
        self.languages = LanguageMenu(self._settings)
        self.menus = MenuBar(self.commands, self.class_commands, self.languages)
        self.welcome = WelcomePage(self.commands, self.class_commands)
        self.page = JudgePage(self.session, self.commands)
        self.debugger: DebuggerWindow | None = None
        self.by_eye: ByEyeViews | None = None
        self.term: TermTools | None = None
        self.editors = Editors(self.commands, self)
        self.plan_label = plain_text.ElidedLabel(muted=True)
        self.plan_label.setContentsMargins(theme.MARGIN, 0, 0, 2)
        self._pages = stack(self.welcome, self.page)
        self.classroom = ClassOpener(self.class_commands, self.consent, self.session, self._pages)

        self.setMenuBar(self.menus)
        self.setCentralWidget(self._pages)
        self.statusBar().addWidget(self.plan_label, 1)
        self.setWindowIcon(icons.application_icon())
        self.setAcceptDrops(True)
        self._connect()
        self._apply_theme()
        self._show_recent()
        self._refresh()
        self._restore_geometry()
        self.welcome.card.hand_ins_tile.setFocus()

    def open(self, project: Path | None = None, folder: Path | None = None) -> None:
        folder = folder or self.classroom.only_problem
        self.classroom.close()
        self.session.open(project, folder)
        self.page.focus_next_step()

    def open_and_run(self, pairing: Pairing) -> None:
        self.open(pairing.project, pairing.folder)
        self.session.run()

    def open_paths(self, paths: Sequence[Path]) -> None:
        single = one_project(paths)
        # Dropped on a class, a project with no tests is a late hand-in.
        if single and (single[1] or not self.classroom.is_open):
            self.open(*single)
        else:
            self.classroom.open_paths(paths)

    def make_way(self) -> Callable[["MainWindow"], None]:
        """Closes, and returns what opens the same work in another window."""
        project, folder, gathered = self.session.project, self.session.folder, self.classroom.gathered
        class_session = self.classroom.session if self.classroom.is_open else None
        class_file = class_session and class_session.snapshot.path
        self.close()

        def go_on(window: MainWindow) -> None:
            if class_file:
                window.classroom.open_class(class_file)
            elif gathered:
                window.classroom.take(gathered)
            elif class_session:
                window.classroom.open_example()
            elif project or folder:
                window.open(project, folder)
                window.session.run()

        return go_on

    def debug(self, request: DebugRequest) -> None:
        """One at a time, since each recording can take hundreds of megabytes."""
        self._close_debugger()
        self.debugger = DebuggerWindow(request)
        self.debugger.closed.connect(self._forget_debugger)
        self.debugger.present()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_paths(event.mimeData()):
            _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _local_paths(event.mimeData()):
            _accept_as_copy(event)
            self.open_paths(paths)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.centralWidget():
            self._apply_theme()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.editors.hold_up(self.close):
            event.ignore()
            return
        self._save_settings()
        self.hide()  # A large project that is still loading can take a moment to let go.
        self._close_debugger()
        self.editors.discard()
        if self.by_eye:
            self.by_eye.shut_down()
        if self.term:
            self.term.shut_down()
        self.classroom.shut_down()
        self.session.shut_down()
        self.consent.shut_down()
        self.page.shut_down()
        event.accept()

    def _connect(self) -> None:
        commands = self.commands
        commands.open_project.triggered.connect(self._ask_for_project)
        commands.open_folder.triggered.connect(self._ask_for_folder)
        commands.open_zip.triggered.connect(self._ask_for_zip)
        commands.clear_recent.triggered.connect(self._clear_recent)
        commands.close.triggered.connect(self.session.close)
        commands.close.triggered.connect(self.classroom.close)
        commands.quit.triggered.connect(self.close)
        commands.run.triggered.connect(self.session.run)
        commands.stop.triggered.connect(self.session.stop)
        commands.step_through.triggered.connect(self._step_through)
        commands.play.triggered.connect(self._play)
        commands.help.triggered.connect(lambda: help_dialogs.show_help(self))
        commands.about.triggered.connect(lambda: help_dialogs.show_about(self))
        self.menus.pairing_chosen.connect(self.open_and_run)
        self.languages.window_language_chosen.connect(self._change_language)
        self.languages.feedback_language_chosen.connect(self._change_feedback_language)
        self.welcome.pairing_chosen.connect(self.open_and_run)
        self.welcome.card.tests_wanted.connect(self.editors.new)
        self.editors.saved.connect(self._use_saved_problem)
        self.editors.debug_requested.connect(self.debug)
        self.page.smallest.found.connect(lambda *found: self.debug(smallest_request(*found)))
        self.consent.given.connect(self._save_settings)
        self.session.changed.connect(self._refresh)
        self.session.began.connect(self._remember)
        self.session.failed.connect(lambda why: plain_text.show_problem(self, tr("Judging could not start."), why))
        self._connect_classroom()

    def _connect_classroom(self) -> None:
        classroom = self.classroom
        self.menus.class_chosen.connect(classroom.open_class)
        self.welcome.class_chosen.connect(classroom.open_class)
        classroom.built.connect(self._add_views_by_eye)
        classroom.built.connect(self._add_term)
        classroom.built.connect(self._pass_on_feedback_language)
        for opening_the_editor in (classroom.tests_wanted, classroom.problem_edit_requested):
            opening_the_editor.connect(lambda *_: self._refresh())  # It offers the hand-ins that are on show now.
        classroom.tests_wanted.connect(self.editors.new)
        classroom.changed.connect(self._refresh)
        classroom.opened.connect(self._remember_class)
        classroom.closing.connect(self._close_debugger)  # The files of its point go with the class.
        classroom.debug_requested.connect(self.debug)
        classroom.problem_edit_requested.connect(self.editors.edit)
        classroom.folder_given.connect(lambda folder: self.open(folder=folder))

    def _add_views_by_eye(self) -> None:
        from scratch_judge_gui.gui.by_eye.views import ByEyeViews  # Late, as the class's page is.

        assert self.classroom.page and self.classroom.session
        self.by_eye = ByEyeViews(self.classroom.page, self.classroom.session, self.class_commands)

    def _add_term(self) -> None:
        from scratch_judge_gui.gui.term.tools import TermTools  # Late, as the class's page is.

        assert self.classroom.page and self.classroom.session
        self.term = TermTools(self.classroom.page, self.classroom.session, self.class_commands)

    def _refresh(self) -> None:
        session, commands, classroom = self.session, self.commands, self.classroom
        anything_open = bool(session.project or session.folder)
        class_page = classroom.page if classroom.is_open else None
        self._pages.setCurrentWidget(class_page or (self.page if anything_open else self.welcome))
        self.menus.show_for_a_class(classroom.is_open)
        self.editors.follow(session.project, session.folder, session.limits, classroom.hand_ins)
        self.welcome.card.show_given(classroom.gathered)
        commands.close.setEnabled(anything_open or classroom.is_open or bool(classroom.gathered))
        commands.stop.setEnabled(session.busy)
        commands.run.setEnabled(session.pairing is not None and not session.busy)
        commands.play.setEnabled(session.project is not None)
        commands.next_failure.setEnabled(bool(session.results.points))
        self.plan_label.setText(session.plan.describe() if session.plan else classroom.whereabouts)
        title, name = tr("Scratch Judge"), session.project.name if session.project else classroom.title
        # Qt takes [*] in a title for its mark of unsaved changes, unless it is doubled.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} – {title}" if name else title)

    def _change_language(self, code: str) -> None:
        if code != self._settings.language and not self.editors.hold_up(lambda: self._change_language(code)):
            self._settings.language = code
            self.language_changed.emit()

    def _change_feedback_language(self, code: str) -> None:
        self._settings.feedback_language = code
        self._pass_on_feedback_language()
        self._save_settings()

    def _pass_on_feedback_language(self) -> None:
        if self.classroom.page:
            self.classroom.page.handing_back.language = self._settings.feedback_language

    def _use_saved_problem(self, project: Path | None, folder: Path) -> None:
        if not self.classroom.take_saved_problem(folder):
            self.open(project, folder)

    def _step_through(self) -> None:
        job, results, row = self.session.job, self.session.results, self.page.table.selected_row()
        if job and (result := results.result(row)):
            self.debug(point_request(job, results.points[row], result))

    def _play(self) -> None:
        if self.session.project:
            self.debug(play_request(self.session.project))

    def _close_debugger(self) -> None:
        if self.debugger:
            self.debugger.close()

    def _forget_debugger(self) -> None:
        if self.debugger:
            self.debugger.deleteLater()
            self.debugger = None

    def _apply_theme(self) -> None:
        # Not on the window itself, whose menus and dialogs keep the system's look.
        for part in (self._pages, self.plan_label):
            part.setStyleSheet(theme.style_sheet())

    def _ask_for_project(self) -> None:
        last = self.session.project or next((each.project for each in self._settings.recent), None)
        file_dialogs.ask_for_project(self, tr("Open a Project"), last, lambda path: self.open(project=path))

    def _ask_for_folder(self) -> None:
        session = self.session
        last = session.folder or session.project or next((each.folder for each in self._settings.recent), None)
        file_dialogs.ask_for_folder(self, tr("Open a Test Folder"), last, lambda path: self.open(folder=path))

    def _ask_for_zip(self) -> None:
        title, zips, last = tr("Open Tests in a Zip"), tr("Zips (*.zip)"), self.session.folder
        file_dialogs.ask_for_file(self, title, zips, last or self.session.project, lambda path: self.open(folder=path))

    def _remember(self, pairing: Pairing) -> None:
        if pairing not in example_pairings().values():
            self._settings.remember(pairing)
        self._keep_recent()

    def _remember_class(self, path: Path) -> None:
        self._settings.remember_class(path)
        self._keep_recent()

    def _clear_recent(self) -> None:
        self._settings.recent, self._settings.recent_classes = [], []
        self._keep_recent()

    def _keep_recent(self) -> None:
        self._show_recent()
        self._save_settings()

    def _show_recent(self) -> None:
        self.menus.show_recent(self._settings.recent_classes, self._settings.recent)
        self.welcome.show_recent(self._settings.recent_classes, self._settings.recent)

    def _save_settings(self) -> None:
        self._settings.limits = self.session.limits
        self._settings.geometry = bytes(self.saveGeometry().toBase64().data()).decode("ascii")
        self._settings_file.save(self._settings)

    def _restore_geometry(self) -> None:
        if not self.restoreGeometry(QByteArray.fromBase64(self._settings.geometry.encode("ascii"))):
            # The title bar comes on top of this size, and must stay on the screen too.
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.92))


def _local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _accept_as_copy(event: QDropEvent) -> None:
    """Were it taken as a move, the file manager could delete the teacher's file."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
