"""Recording actions by playing the solution, which runs in a worker as in free play."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QWidget

from scratch_judge_gui import replay
from scratch_judge_gui.engine import Event
from scratch_judge_gui.gui.debugger.player import Player
from scratch_judge_gui.gui.debugger.request import what_went_wrong
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.debugger.stage import LiveStage
from scratch_judge_gui.gui.editors.game.step_widgets import StepRows
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay import FlagClick
from scratch_judge_gui.replay.remote.protocol import Act, Failure, OpenPlay
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.actions import ActionStep
from scratch_judge_gui.testing.nocode.recording import Input, actions_from_recording

_LIST_EVERY_MS = 200


class RecordDialog(ThemedDialog):
    recorded = Signal(object)  # the actions

    def __init__(self, parent: QWidget, solution: Path) -> None:
        super().__init__(parent, tr("Record Actions"), tr("&Use These Steps"))
        self.session = DebugSession(OpenPlay(solution), self)
        self.player = Player(self.session)
        self._toggle = QAction(tr("Start"), self)
        self._toggle.setShortcut(QKeySequence("F5"))
        self._toggle.setStatusTip(tr("Start or pause the recording"))
        self._toggle.setEnabled(False)
        self.start_button = ActionButton(self._toggle, "flag")
        self.state = ElidedLabel(tr("Opening your solution…"))
        self.stage = LiveStage(self.session, self.player)
        self.steps = StepRows(tr("Recorded so far"))
        self.steps.when_empty = tr("Your keys, clicks and answers will be listed here.")
        self.with_moves = QCheckBox(tr("Record every &move of the mouse"))
        self.with_moves.setToolTip(tr("For games that follow the mouse. Clicks are always recorded."))
        self._timer = QTimer(self, interval=_LIST_EVERY_MS)
        middle = row((self.stage, 3), (column((self.steps, 1), self.with_moves), 2), spacing=theme.MARGIN)
        self.column.addLayout(column(row(self.start_button, (self.state, 1)), (middle, 1), self.buttons))
        self.resize(880, 490)
        self.addAction(self._toggle)
        self.accept_button.setEnabled(False)

        self._toggle.triggered.connect(self._start_or_pause)
        self._timer.timeout.connect(self._list_steps)
        self._timer.start()
        self.session.opened.connect(self._offer_start)
        self.session.failed.connect(self._show_failure)
        for signal in (self.session.changed, self.player.changed, self.stage.focus_changed):
            signal.connect(self._show_state)
        self.finished.connect(self._finish)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc pauses as in free play, and an answer's Enter must not end the recording."""
        if event.key() == Qt.Key.Key_Escape and self.player.playing:
            self._pause()
        elif not self.stage.answer.hasFocus() and not self.stage.hasFocus():
            super().keyPressEvent(event)

    def _offer_start(self) -> None:
        self._toggle.setEnabled(True)
        self.start_button.setFocus()

    def _start_or_pause(self) -> None:
        if self.player.playing:
            self._pause()
            return
        if not self.session.frames:
            self.session.send(Act(FlagClick()))
        self.player.play()
        (self.stage.answer if self.stage.answer.isVisible() else self.stage).setFocus()

    def _pause(self) -> None:
        self.player.pause()
        self._list_steps()
        self.accept_button.setFocus()

    def _actions(self) -> tuple[ActionStep, ...]:
        return steps_from_play(self.session.played, self.session.frames, with_moves=self.with_moves.isChecked())

    def _list_steps(self) -> None:
        if (steps := self._actions()) != self.steps.steps:
            self.steps.show_steps(steps)
            self.steps.reveal(len(steps) - 1)
            self.accept_button.setEnabled(True)

    def _show_state(self) -> None:
        if not self.session.is_open:
            return
        words, icon = tr("Pause"), "pause"
        if fault := self.session.fault:
            state = what_went_wrong(fault)
            self._toggle.setEnabled(False)
        elif self.player.playing and (self.stage.hasFocus() or self.stage.answer.hasFocus()):
            state = tr("Recording. Play with the keyboard and the mouse. Esc pauses.")
        elif self.player.playing:
            state = tr("Recording. Click the stage to use the keys.")
        elif self.session.frames:
            state, words, icon = tr("Paused."), tr("Go On"), "run"
        else:
            state, words, icon = tr("Start clicks the green flag. Then play your game."), tr("Start"), "flag"
        self.state.setText(state)
        self.start_button.show_as(words, icon)

    def _show_failure(self, failure: Failure) -> None:
        self._toggle.setEnabled(False)
        self.state.setText(tr("Your solution cannot be played. {why}", why=failure.detail))

    def _finish(self, outcome: int) -> None:
        self._timer.stop()
        self.player.pause()
        self.session.close()
        if outcome == self.DialogCode.Accepted:
            self.recorded.emit(self._actions())


def steps_from_play(
    played: Mapping[int, Sequence[replay.Action]], frames: int, *, with_moves: bool
) -> tuple[ActionStep, ...]:
    """The keyboard's repeats are left out, since a test repeats a held key by itself."""
    held: set[str] = set()
    inputs: dict[int, list[Input]] = {}
    for frame in sorted(played):
        kept = inputs[frame] = []
        for action in played[frame]:
            match action:
                case replay.FlagClick():
                    kept.append(actions.GreenFlag())
                case replay.StopClick():
                    kept.append(actions.StopSign())
                case replay.TypedAnswer(text):
                    kept.append(actions.Answer(text))
                case Event(key=str(key), down=down) if bool(down) != (key in held):
                    held ^= {key}
                    # Some systems report a repeat as a release and a press, both at once.
                    if down and kept[-1:] == [Event(0, key=key, down=False)]:
                        kept.pop()
                    else:
                        kept.append(action)
                case Event(key=None, mouse=(x, y), down=down) if with_moves or down is not None:
                    kept.append(Event(0, mouse=(round(x), round(y)), down=down))
    return actions_from_recording(inputs, frames)
