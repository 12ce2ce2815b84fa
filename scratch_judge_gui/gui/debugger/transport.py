"""The timeline, and the buttons that move along it."""

from PySide6.QtCore import QEvent, QLocale, QPointF, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QWheelEvent
from PySide6.QtWidgets import QComboBox, QFrame, QSlider, QToolTip

from scratch_judge_gui.gui.debugger.controls import Controls
from scratch_judge_gui.gui.debugger.player import Player
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.widgets import icons, plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ToolButton
from scratch_judge_gui.gui.widgets.layout import Part, column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, translated
from scratch_judge_gui.replay import TimelineMarker
from scratch_judge_gui.replay.remote.protocol import GoToBreakpoint, GoToOutputLine, Move, Seek, Step, StepUnit

_INSET = 10
_MARKS_Y = 8
_TRACK_Y = 24
_REACH = 6  # how near a click must be to a mark
_LONGEST = 2**31 - 1
_FAULT = "fault"
# An action often shares its moment with a result, so the two have different heights.
_LOG_ICONS = {
    "action": ("run", Tone.ACCENT, 9),
    "pass": ("tick", Tone.GOOD, -1),
    "fail": ("wrong", Tone.BAD, 0),
    "comment": ("stop", Tone.MUTED, 9),
}
_KEY_MOVES: dict[int, Move] = {
    Qt.Key.Key_Left: Step(StepUnit.BLOCK, -1),
    Qt.Key.Key_Right: Step(StepUnit.BLOCK, 1),
    Qt.Key.Key_PageUp: Step(StepUnit.FRAME, -1),
    Qt.Key.Key_PageDown: Step(StepUnit.FRAME, 1),
    Qt.Key.Key_Home: Seek(0),
    Qt.Key.Key_End: Seek(None),
}


class Timeline(QSlider):
    """The whole run as a line to drag along. It is a slider to screen readers, and each kind of mark has a shape."""

    space_pressed = Signal()

    def __init__(self, session: DebugSession) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._session = session
        self._marks: list[TimelineMarker] = []
        self.setAccessibleName(tr("Timeline"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.valueChanged.connect(lambda position: session.steer(Seek(position)))
        session.surveyed.connect(self._gather_markers)
        session.changed.connect(self._follow)

    def sizeHint(self) -> QSize:
        return QSize(400, _TRACK_Y + 11)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def x_of(self, position: int) -> float:
        return _INSET + (self.width() - 2 * _INSET) * position / max(1, self.maximum())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            mark = self._mark_near(event.pos().x())
            words = [self._words(each) for each in self._marks if mark and each.position == mark.position]
            QToolTip.showText(event.globalPos(), plain_text.tooltip("\n".join(words)), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if event.position().y() < 2 * _MARKS_Y and (mark := self._mark_near(event.position().x())):
            self._session.steer(Seek(mark.position))
        else:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = (event.position().x() - _INSET) / max(1, self.width() - 2 * _INSET)
            self.setValue(round(max(0, min(1, share)) * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if turn := event.angleDelta().y():
            self._session.steer(Step(StepUnit.BLOCK, 1 if turn < 0 else -1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := _KEY_MOVES.get(event.key()):
            self._session.steer(move)
        elif event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self.space_pressed.emit()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        accent, here = theme.colour(Tone.ACCENT), self.x_of(self.value())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, right in ((theme.wash(Tone.MUTED, 0.35), self.width() - _INSET), (accent, here)):
                painter.setBrush(colour)
                painter.drawRoundedRect(QRectF(_INSET, _TRACK_Y - 3, right - _INSET, 6), 3, 3)
            for x, kind in dict.fromkeys((round(self.x_of(mark.position)), mark.kind) for mark in self._marks):
                self._paint_mark(painter, x, kind)
            if self.hasFocus():
                painter.setBrush(theme.wash(Tone.ACCENT, 0.45))
                painter.drawEllipse(QPointF(here, _TRACK_Y), 10, 10)
            painter.setBrush(self.palette().base())
            painter.setPen(QPen(accent, 2.5))
            painter.drawEllipse(QPointF(here, _TRACK_Y), 6, 6)

    def _paint_mark(self, painter: QPainter, x: int, kind: str) -> None:
        if kind == _FAULT:
            painter.setBrush(theme.colour(Tone.BAD))
            painter.drawEllipse(QPointF(x, _MARKS_Y), 8, 8)
            painter.drawRect(QRectF(x - 1, _MARKS_Y, 2, _TRACK_Y - _MARKS_Y + 3))
            icons.line_icon("wrong", self.palette().base().color()).paint(painter, x - 6, _MARKS_Y - 6, 12, 12)
        elif kind == "output":
            painter.setBrush(theme.colour(Tone.GOOD))
            painter.drawPolygon(QPolygonF([QPointF(x - 4, 10), QPointF(x + 4, 10), QPointF(x, 17)]))
        elif kind in _LOG_ICONS:
            icon, tone, top = _LOG_ICONS[kind]
            icons.line_icon(icon, theme.colour(tone)).paint(painter, x - 6, top, 12, 12)
        else:
            painter.setBrush(theme.colour(Tone.ACCENT if kind == "question" else Tone.MUTED))
            painter.drawEllipse(QPointF(x, 5), 3.2, 3.2)

    def _words(self, mark: TimelineMarker) -> str:
        kinds = {"question": tr("Question"), "output": tr("Output"), _FAULT: tr("It went wrong here")}
        kinds |= {"pass": tr("Passed"), "fail": tr("Failed"), "comment": tr("Note")}
        return ": ".join(filter(None, (kinds.get(mark.kind), translated(mark.text))))

    def _mark_near(self, x: float) -> TimelineMarker | None:
        near = [mark for mark in self._marks if abs(self.x_of(mark.position) - x) <= _REACH]
        return min(near, key=lambda mark: (mark.kind != _FAULT, abs(self.x_of(mark.position) - x)), default=None)

    def _gather_markers(self) -> None:
        fault = self._session.fault
        self._marks = [*self._session.overview.marks, *([TimelineMarker(fault.position, _FAULT)] if fault else [])]
        self.update()

    def _follow(self) -> None:
        view = self._session.view
        with QSignalBlocker(self):
            self.setMaximum(min(view.length, _LONGEST))
            if not self.isSliderDown():
                self.setValue(min(view.position, _LONGEST))


class Transport(QFrame):
    def __init__(self, session: DebugSession, player: Player, controls: Controls) -> None:
        super().__init__()
        self._session, self._player, self._controls = session, player, controls
        self._notice = ""
        self.setProperty("role", "card")
        self.timeline = Timeline(session)
        self.play_button = ToolButton(controls.play, "run", worded=True, role="primary")
        widest = max(map(self.fontMetrics().horizontalAdvance, (tr("&Pause"), tr("&Play"))))
        self.play_button.setMinimumWidth(widest + 46)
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
            [(controls.frame_back, "frame-back", False), (controls.frame, "frame", False)],
            [(controls.restart, "to-start", False), (controls.end, "to-end", False)],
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
            seconds=format(view.seconds, ".1f").replace(".", locale.decimalPoint()),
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
