"""The timeline, and the buttons that move along it."""

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QComboBox, QFrame

from scratch_judge_gui.gui.debugger.controls import Controls
from scratch_judge_gui.gui.debugger.player import Player
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.debugger.timeline import Timeline
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ToolButton
from scratch_judge_gui.gui.widgets.layout import Part, column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay.remote.protocol import GoToBreakpoint, GoToOutputLine, Move


class Transport(QFrame):
    def __init__(self, session: DebugSession, player: Player, controls: Controls) -> None:
        super().__init__()
        self._session, self._player, self._controls = session, player, controls
        self._notice = ""
        self.setProperty("role", "card")
        self.timeline = Timeline(session)
        self.play_button = ToolButton(controls.play, "run", worded=True, role="primary")
        self.play_button.setMinimumWidth(self.fontMetrics().horizontalAdvance(tr("Pause")) + 46)
        self.speed = QComboBox()
        self.speed.setAccessibleName(tr("Speed"))
        self.speed.setToolTip(tr("How fast to play (Ctrl+PgUp, Ctrl+PgDown)"))
        self.speed.addItems([speed.words for speed in player.speeds])
        self.place = ElidedLabel(muted=True)
        self._lay_out()

        self.timeline.space_pressed.connect(player.toggle)
        self.speed.activated.connect(player.choose_speed)
        player.changed.connect(self._show_player)
        session.changed.connect(self._show_place)
        session.progressed.connect(self._show_progress)
        session.in_vain.connect(self._explain)
        session.steered.connect(self._drop_notice)
        self._show_player()

    def _lay_out(self) -> None:
        controls = self._controls
        parts: list[Part] = [self.play_button, self.speed]
        for group in (
            [(controls.back, "step-back", True), (controls.step, "step", True)],
            [(controls.over, "step-over", True), (controls.out, "step-out", True)],
            [(controls.frame_back, "frame-back", False), (controls.frame, "frame", True)],
            [(controls.restart, "to-start", True), (controls.end, "to-end", False)],
        ):
            parts += [theme.GAP, *(ToolButton(action, icon, worded=worded) for action, icon, worded in group)]
        buttons = row(*parts, theme.MARGIN, (self.place, 1), spacing=4)
        column(self.timeline, buttons, on=self, margins=(theme.GAP, 4, theme.GAP, 6), spacing=2)

    def _show_player(self) -> None:
        playing = self._player.playing
        self._controls.play.setText(tr("&Pause") if playing else tr("&Play"))
        self.play_button.show_icon("pause" if playing else "run")
        self.speed.setCurrentIndex(self._player.speeds.index(self._player.speed))
        self._drop_notice()

    def _show_place(self) -> None:
        view, locale = self._session.view, QLocale()
        place = tr(
            "Step {step} of {steps}  ·  frame {frame}  ·  {seconds} s",
            step=locale.toString(view.position),
            steps=locale.toString(view.length),
            frame=locale.toString(view.frame),
            seconds=f"{view.seconds:.1f}".replace(".", locale.decimalPoint()),
        )
        self.place.setText(self._notice or place)

    def _show_progress(self, share: float) -> None:
        self.place.setText(tr("Retracing this part of the run: {percent}%", percent=int(100 * share)))

    def _explain(self, move: Move) -> None:
        match move:
            case GoToBreakpoint():
                self._notice = tr("The run reaches no breakpoint in that direction.")
            case GoToOutputLine():
                self._notice = tr("The project never wrote that line.")
            case _:
                self._notice = tr("No block changed it before this moment.")
        self._show_place()

    def _drop_notice(self) -> None:
        self._notice = ""
