"""The stage, under the green flag and the stop sign in free play."""

from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.debugger.controls import Controls
from scratch_judge_gui.gui.debugger.live_stage import LiveStage
from scratch_judge_gui.gui.debugger.player import Player
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ToolButton
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay import Action, FlagClick, StopClick
from scratch_judge_gui.replay.remote.protocol import Act, Seek


class PlayPanel(QWidget):
    """The stage, under the green flag and the stop sign."""

    def __init__(self, session: DebugSession, player: Player, controls: Controls) -> None:
        super().__init__()
        self._session, self._player = session, player
        self.stage = LiveStage(session, player)
        self.state = ElidedLabel(muted=True)
        self._mute_button = ToolButton(controls.mute, "sound", role="flat")
        flag = ToolButton(controls.green_flag, "flag", tone=Tone.GOOD, role="flat")
        stop = ToolButton(controls.stop_sign, "stop-sign", tone=Tone.BAD, role="flat")
        heading = row(flag, stop, 4, (self.state, 1), self._mute_button, spacing=4)
        column(heading, (self.stage, 1), on=self, margins=0, spacing=theme.GAP // 2)

        controls.green_flag.triggered.connect(lambda: self._press(FlagClick()))
        controls.stop_sign.triggered.connect(lambda: self._press(StopClick()))
        controls.mute.toggled.connect(self._mute)
        controls.play.triggered.connect(self._focus_if_playing)
        for signal in (session.changed, player.changed, self.stage.focus_changed):
            signal.connect(self._show_state)

    def _press(self, action: Action) -> None:
        self._session.send(Seek(None), Act(action))
        self._player.play()
        self._focus_if_playing()

    def _focus_if_playing(self) -> None:
        if self._player.playing:
            (self.stage.answer if self.stage.answer.isVisible() else self.stage).setFocus()

    def _mute(self, muted: bool) -> None:
        self._session.request_view(muted=muted)
        self._mute_button.show_icon("muted" if muted else "sound")

    def _show_state(self) -> None:
        if not self._session.can_grow:
            state = tr("The project cannot go on.")
        elif not self._session.in_newest_frame:
            state = tr("Looking back. You can play on from the end of the timeline.")
        elif not self._player.playing:
            state = tr("Paused.")
        elif self.stage.hasFocus() or self.stage.answer.hasFocus():
            state = tr("The keys go to the project. Esc pauses.")
        else:
            state = tr("Click the stage to use the keys.")
        self.state.setText(state)
