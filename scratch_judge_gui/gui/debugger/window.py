"""The debugger's window: it wires the controls to the run."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QProgressBar, QPushButton, QWidget

from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.gui import help_dialogs
from scratch_judge_gui.gui.debugger.controls import Controls
from scratch_judge_gui.gui.debugger.player import Player
from scratch_judge_gui.gui.debugger.request import DebugRequest
from scratch_judge_gui.gui.debugger.run_page import RunPage
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.widgets import icons, plain_text, theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row, stack
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, translated
from scratch_judge_gui.replay import FaultKind
from scratch_judge_gui.replay.remote.protocol import (
    Cause,
    Failure,
    GoToBreakpoint,
    Seek,
    Step,
    StepOut,
    StepOver,
    StepUnit,
)

_PROGRESS_STEPS = 1000


class WaitingPage(QWidget):
    """What stands in the window while the run is recorded, or after its worker has failed."""

    def __init__(self) -> None:
        super().__init__()
        self._icon = IconLabel("waiting", Tone.ACCENT, 48)
        self.title = PlainLabel(tr("Opening the project…"), bold=True, scale=1.5)
        self.advice = PlainLabel(muted=True, wrap=True)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.advice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.progress = QProgressBar(textVisible=False, maximum=_PROGRESS_STEPS, value=0)
        self.progress.setAccessibleName(tr("Share of the run recorded"))
        self.progress.setFixedWidth(360)
        self.button = QPushButton(tr("Cancel"), autoDefault=True)
        advice = row(STRETCH, (self.advice, 3), STRETCH)
        page = column((None, 2), self._icon, self.title, advice, self.progress, self.button, (None, 3), on=self)
        page.setSpacing(theme.MARGIN)
        for part in (self._icon, self.title, self.progress, self.button):
            page.setAlignment(part, Qt.AlignmentFlag.AlignHCenter)

    def show_progress(self, share: float) -> None:
        self.title.setText(tr("Recording the run…"))
        self.advice.setText(tr("The project runs once more, exactly as it did when it was judged."))
        self.progress.setValue(round(share * _PROGRESS_STEPS))

    def show_failure(self, failure: Failure) -> None:
        advice = {
            Cause.BAD_FILE: "",
            Cause.OWN_FAULT: tr("Scratch Judge met a fault of its own. Please report this:"),
            Cause.DIED: tr("The project stopped unexpectedly. It may have run out of memory."),
            Cause.HUNG: tr("The project stopped answering, and was ended."),
        }[failure.cause]
        self._icon.set_icon("warning", Tone.WARNING)
        self.title.setText(tr("This run cannot be shown"))
        self.advice.setText(
            plain_text.shorten(f"{advice}\n{translated(failure.detail)}".strip(), plain_text.MAX_MESSAGE)
        )
        self.progress.hide()
        self.button.setText(tr("Close"))
        self.button.setFocus()


_FIRST_SIZE = QSize(1366, 760)
_TITLE_BAR = QSize(16, 40)


class DebuggerWindow(QMainWindow):
    closed = Signal()

    def __init__(self, request: DebugRequest) -> None:
        super().__init__()
        self._request = request
        self.session = DebugSession(request.opening, self)
        self.player = Player(self.session)
        self.controls = Controls(self)
        self.waiting = WaitingPage()
        self.page: RunPage | None = None
        self._pages = stack(self.waiting)

        self.setMenuBar(self.controls.menu_bar())
        help_dialogs.add_help_menu(self, "debugger.md")
        self.addAction(self.controls.escape)
        self.setCentralWidget(self._pages)
        self.setWindowIcon(icons.application_icon())
        title = f"{request.heading} – {request.project_name} – {tr('Scratch Judge')}"
        # Qt takes [*] in a title for its mark of unsaved changes, unless it is doubled.
        self.setWindowTitle(title.replace("[*]", "[*][*]"))
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _TITLE_BAR))
        self._pages.setStyleSheet(theme.style_sheet())
        for action in self.controls.for_free_play:
            action.setVisible(self.session.is_free_play)
        self._enable_controls(False)
        self._connect()

    def present(self) -> None:
        """On a laptop's screen it needs all the room there is."""
        if self.width() < _FIRST_SIZE.width():
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.show()
        self.activateWindow()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.centralWidget():
            self._pages.setStyleSheet(theme.style_sheet())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.pause()
        self.session.close()
        event.accept()
        self.closed.emit()

    def _connect(self) -> None:
        session, player, controls = self.session, self.player, self.controls
        for action, move in (
            (controls.step, Step(StepUnit.BLOCK, 1)),
            (controls.back, Step(StepUnit.BLOCK, -1)),
            (controls.over, StepOver()),
            (controls.out, StepOut()),
            (controls.frame, Step(StepUnit.FRAME, 1)),
            (controls.frame_back, Step(StepUnit.FRAME, -1)),
            (controls.restart, Seek(0)),
            (controls.end, Seek(None)),
            (controls.next_breakpoint, GoToBreakpoint(backwards=False)),
            (controls.last_breakpoint, GoToBreakpoint(backwards=True)),
        ):
            action.triggered.connect(lambda _=False, move=move: session.steer(move))
        controls.fault.triggered.connect(self._go_to_fault)
        controls.play.triggered.connect(player.toggle)
        controls.slower.triggered.connect(lambda: player.change_speed(-1))
        controls.faster.triggered.connect(lambda: player.change_speed(1))
        controls.escape.triggered.connect(self._escape)
        controls.close.triggered.connect(self.close)
        self.waiting.button.clicked.connect(self.close)
        session.progressed.connect(self.waiting.show_progress)
        session.opened.connect(self._open)
        session.changed.connect(self._refresh)
        session.failed.connect(self._show_failure)

    def _open(self) -> None:
        session, player, controls = self.session, self.player, self.controls
        self.page = RunPage(self._request, session, player, controls)
        self._pages.addWidget(self.page)
        self._pages.setCurrentWidget(self.page)
        self._enable_controls(True)
        if session.is_free_play:
            controls.green_flag.trigger()
            return
        self.page.transport.timeline.setFocus()
        controls.counts.setChecked(
            session.fault is not None and session.fault.kind in (FaultKind.TIME, FaultKind.MEMORY)
        )
        # At the speed of a game, an exercise would be over in a blink.
        if session.expected is not None or session.overview.frames < FRAMES_PER_SECOND:
            player.choose_speed(player.speeds.index(player.block_by_block))

    def _refresh(self) -> None:
        session, controls = self.session, self.controls
        controls.fault.setEnabled(session.fault is not None)
        for action in (controls.green_flag, controls.stop_sign):
            action.setEnabled(session.can_grow)

    def _go_to_fault(self) -> None:
        if fault := self.session.fault:
            self.session.steer(Seek(fault.position))

    def _escape(self) -> None:
        if self.session.is_open:
            self.player.pause()
        else:
            self.close()

    def _enable_controls(self, enabled: bool) -> None:
        for action in self.controls.needing_a_run:
            action.setEnabled(enabled)

    def _show_failure(self, failure: Failure) -> None:
        self._enable_controls(False)
        self._pages.setCurrentWidget(self.waiting)
        self.waiting.show_failure(failure)
