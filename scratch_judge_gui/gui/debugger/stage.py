"""The stage, pixel for pixel. In free play it passes the keys, the mouse and typed answers on to the project."""

from math import ceil

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from scratch_judge_gui.engine import Event
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.gui.debugger.controls import Controls
from scratch_judge_gui.gui.debugger.player import Player
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ToolButton
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay import Action, FlagClick, StopClick, TypedAnswer
from scratch_judge_gui.replay.pictures import ReplayPicture
from scratch_judge_gui.replay.remote.protocol import Act, Seek

_BORDER = 2
# At scales that are so many 120ths, both sides of the picture are whole numbers of pixels.
_SCALE_STEPS = 120


class StageView(QWidget):
    def __init__(self, session: DebugSession) -> None:
        super().__init__()
        self._session = session
        self.image = QImage()
        self.setAccessibleName(tr("Stage"))
        session.pictured.connect(self._receive)

    @property
    def stage_rect(self) -> QRectF:
        ratio, scale = self.devicePixelRatioF(), self.scale
        width, height = STAGE_WIDTH * scale, STAGE_HEIGHT * scale
        left, top = (self.width() * ratio - width) // 2, ceil(_BORDER * ratio)
        return QRectF(left / ratio, top / ratio, width / ratio, height / ratio)

    def to_stage(self, point: QPointF) -> tuple[float, float]:
        area = self.stage_rect
        offset = (point - area.center()) * (STAGE_WIDTH / area.width())
        return offset.x(), -offset.y()

    def minimumSizeHint(self) -> QSize:
        return QSize(STAGE_WIDTH // 2, STAGE_HEIGHT // 2)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._session.request_view(scale=self.scale)
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._session.request_view(scale=self.scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.stage_rect
        with QPainter(self) as painter:
            if self.image.width() == round(STAGE_WIDTH * self.scale):
                self.image.setDevicePixelRatio(self.devicePixelRatioF())
                painter.drawImage(area.topLeft(), self.image)
            else:  # Stretched, until the one of the right size comes.
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(area, self.image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            has_keys = self.hasFocus() or self.isAncestorOf(QApplication.focusWidget() or self.window())
            painter.setPen(QPen(theme.colour(Tone.ACCENT) if has_keys else theme.wash(Tone.MUTED, 0.3), _BORDER))
            painter.drawRoundedRect(area.adjusted(-1, -1, 1, 1), 3, 3)

    @property
    def scale(self) -> float:
        fit = min((self.width() - 2 * _BORDER) / STAGE_WIDTH, (self.height() - 2 * _BORDER) / STAGE_HEIGHT)
        return max(12, int(fit * self.devicePixelRatioF() * _SCALE_STEPS + 1e-6)) / _SCALE_STEPS

    def _receive(self, picture: ReplayPicture) -> None:
        image = QImage(picture.rgba, picture.width, picture.height, 4 * picture.width, QImage.Format.Format_RGBX8888)
        self.image = image.convertToFormat(QImage.Format.Format_RGB32)
        self.update()


_NAMED_KEYS: dict[int, str] = {
    Qt.Key.Key_Space: "space",
    Qt.Key.Key_Left: "left arrow",
    Qt.Key.Key_Up: "up arrow",
    Qt.Key.Key_Right: "right arrow",
    Qt.Key.Key_Down: "down arrow",
    Qt.Key.Key_Return: "enter",
    Qt.Key.Key_Enter: "enter",
}
_FOR_THE_WINDOW = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
# Where the stage draws its answer box and the tick, in its own steps from the top left.
_ANSWER_FIELD = QRectF(34, 308, 392, 28)
_ANSWER_TICK = QRectF(428, 306, 30, 32)


class LiveStage(StageView):
    """Passes input on while the project plays at the end of the timeline. What is past cannot be changed."""

    focus_changed = Signal()

    def __init__(self, session: DebugSession, player: Player) -> None:
        super().__init__(session)
        self._player = player
        self._held: dict[int, str] = {}
        self._button_down = False
        self.answer = QLineEdit(self, frame=False)
        self.answer.hide()
        self.answer.setAccessibleName(tr("Your answer"))
        self.answer.setStyleSheet("background: transparent; color: #575e75; border: none")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.answer.installEventFilter(self)
        self.answer.returnPressed.connect(self._give_answer)
        session.changed.connect(self._offer_answer)

    @property
    def is_live(self) -> bool:
        return self._player.playing and self._session.in_newest_frame

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.update()
            self.focus_changed.emit()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = _scratch_key(event)
        if key is None or self.answer.hasFocus():
            event.ignore()
        elif self.is_live:
            # A held key repeats, which starts its hat again, as in Scratch.
            self._send(Event(0, key=self._held.setdefault(_identity(event), key), down=True))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and (key := self._held.pop(_identity(event), None)):
            self._send(Event(0, key=key, down=False))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focus_changed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """The keys' going up would be told to another widget."""
        super().focusOutEvent(event)
        for key in self._held.values():
            self._send(Event(0, key=key, down=False))
        self._held.clear()
        self.focus_changed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.is_live:
            self._send(Event(0, mouse=self.to_stage(event.position())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self.answer.isVisible() and self._on_screen(_ANSWER_TICK).contains(event.position()):
            self._give_answer()
        elif self.is_live:
            self._button_down = True
            self._send(Event(0, mouse=self.to_stage(event.position()), down=True))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._button_down:
            self._button_down = False
            self._send(Event(0, mouse=self.to_stage(event.position()), down=False))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        field, font = self._on_screen(_ANSWER_FIELD), self.answer.font()
        font.setPixelSize(max(9, round(field.height() / 2)))
        self.answer.setFont(font)
        self.answer.setGeometry(field.toRect())

    def _send(self, event: Event) -> None:
        self._session.send(Act(event))

    def _on_screen(self, part: QRectF) -> QRectF:
        area = self.stage_rect
        zoom = area.width() / STAGE_WIDTH
        return QRectF(area.topLeft() + part.topLeft() * zoom, part.size() * zoom)

    def _offer_answer(self) -> None:
        session = self._session
        asking = session.at_end and session.can_grow and session.view.question is not None
        if asking and self.answer.isHidden():
            self.answer.show()
            if self.hasFocus():
                self.answer.setFocus()
        elif not asking:
            if self.answer.hasFocus():
                self.setFocus()
            self.answer.hide()

    def _give_answer(self) -> None:
        self._session.send(Act(TypedAnswer(self.answer.text())))
        self.answer.clear()
        self._player.play()


def _scratch_key(event: QKeyEvent) -> str | None:
    text, held = event.text(), event.modifiers() & _FOR_THE_WINDOW
    is_character = len(text) == 1 and text.isprintable()
    # Windows reports AltGr, which types characters, as Ctrl and Alt together.
    if held and not (held == _FOR_THE_WINDOW and is_character):
        return None
    return _NAMED_KEYS.get(event.key()) or (text if is_character else None)


def _identity(event: QKeyEvent) -> int:
    """The key itself, since Shift may change what it types between going down and coming up."""
    return event.nativeScanCode() or event.key()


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
