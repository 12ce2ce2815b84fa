"""Moves through the run as time passes."""

from time import monotonic
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay.remote.protocol import Seek, Step, StepUnit

# A computer that cannot keep up plays slower, rather than in ever longer leaps.
_MOST_SECONDS_OWED = 0.1
_FLAT_OUT = 1e6


class Speed(NamedTuple):
    words: str
    unit: StepUnit
    per_second: float


class Player(QObject):
    changed = Signal()

    def __init__(self, session: DebugSession) -> None:
        super().__init__(session)
        self._session = session
        self.block_by_block = Speed(tr("3 blocks a second"), StepUnit.BLOCK, 3)
        self.normal = Speed(tr("Normal speed"), StepUnit.FRAME, FRAMES_PER_SECOND)
        self.speeds = [
            Speed(tr("1 block a second"), StepUnit.BLOCK, 1),
            self.block_by_block,
            Speed(tr("10 blocks a second"), StepUnit.BLOCK, 10),
            Speed(tr("100 blocks a second"), StepUnit.BLOCK, 100),
            Speed(tr("1 frame a second"), StepUnit.FRAME, 1),
            Speed(tr("Quarter speed"), StepUnit.FRAME, FRAMES_PER_SECOND / 4),
            Speed(tr("Half speed"), StepUnit.FRAME, FRAMES_PER_SECOND / 2),
            self.normal,
            Speed(tr("Double speed"), StepUnit.FRAME, FRAMES_PER_SECOND * 2),
            Speed(tr("As fast as possible"), StepUnit.FRAME, _FLAT_OUT),
        ]
        self.speed = self.normal
        self._owed = self._ticked_at = 0.0
        self._awaited: int | None = None
        self._timer = QTimer(self, interval=4, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        session.changed.connect(self._look_at_the_step)
        session.steered.connect(self.pause)
        session.failed.connect(self.pause)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def too_fast_to_follow(self) -> bool:
        """Whether lighting each block would be a mere flicker."""
        return self.playing and self.speed.unit is StepUnit.FRAME and self.speed.per_second > 1

    def play(self) -> None:
        session = self._session
        if session.is_open and not self.playing:
            if session.at_end and not session.can_grow:
                session.send(Seek(0))
            self._owed, self._ticked_at, self._awaited = 1.0, monotonic(), None
            self._timer.start()
            self._announce()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self._announce()

    def toggle(self) -> None:
        (self.pause if self.playing else self.play)()

    def choose_speed(self, number: int) -> None:
        self.speed, self._owed = self.speeds[max(0, min(number, len(self.speeds) - 1))], 0.0
        self.changed.emit()

    def change_speed(self, by: int) -> None:
        self.choose_speed(self.speeds.index(self.speed) + by)

    def _announce(self) -> None:
        self._session.request_view(playing=self.playing)
        self.changed.emit()

    def _tick(self) -> None:
        now, rate = monotonic(), self.speed.per_second
        self._owed = min(self._owed + (now - self._ticked_at) * rate, 1 + _MOST_SECONDS_OWED * rate)
        self._ticked_at = now
        if self._awaited is None and (count := int(self._owed)):
            self._owed -= count
            self._awaited = self._session.send(Step(self.speed.unit, count, hurried=True))

    def _look_at_the_step(self) -> None:
        session = self._session
        if self._awaited is not None and session.answered >= self._awaited:
            self._awaited = None
            if session.at_breakpoint or (session.at_end and not session.can_grow):
                self.pause()
            elif self.playing:
                self._tick()  # So that the worker plays the next frame while this one is painted.
