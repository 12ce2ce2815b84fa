"""Moves through a recording, in either direction."""

from scratch_judge_gui.replay import events
from scratch_judge_gui.replay.events import Event
from scratch_judge_gui.replay.recording import Recording, Stretch
from scratch_judge_gui.replay.state import State

# Going back means going forwards from a snapshot. One taken this far short makes the next steps back quick.
_RUN_UP = 2000


class Cursor:
    """`changes` has the events of the step that led to `position`."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._stretch: Stretch | None = None
        self._next_event = 0
        self._nearby: tuple[Stretch, int, int, bytes] | None = None
        self.position = 0
        self.state = State()
        self.changes: list[Event] = []
        self.seek(0)

    def seek(self, position: int) -> None:
        position = max(0, min(position, self._recording.length))
        stretch = self._recording.stretches[self._recording.index_of(position)]
        snapshot, log = self._recording.open(stretch)
        if stretch is not self._stretch or position < self.position:
            self._restore(stretch, snapshot, log, position)
        self._advance(log, position)

    def _restore(self, stretch: Stretch, snapshot: bytes, log: list[Event], position: int) -> None:
        self._stretch, self.changes = stretch, []
        if self._nearby and self._nearby[0] is stretch and self._nearby[1] < position:
            _, self.position, self._next_event, snapshot = self._nearby
        else:
            self.position, self._next_event = stretch.first, 0
        self.state = State.unpack(snapshot)
        if position - self.position > 2 * _RUN_UP:
            self._advance(log, position - _RUN_UP)
            self._nearby = stretch, self.position, self._next_event, self.state.pack()

    def _advance(self, log: list[Event], position: int) -> None:
        if position == self.position:
            return
        state, steps_left = self.state, position - self.position
        index, end = self._next_event, len(log)
        while steps_left:
            event = log[index]
            index += 1
            if event.__class__ is int:
                state.site = event
                steps_left -= 1
            elif events.SET <= event[0] <= events.LAST_WRITE:
                state.write(event)
            else:
                state.apply(event)
                steps_left -= event[0] == events.FRAME
        self.changes = []
        ran_a_block = log[index - 1].__class__ is int
        while ran_a_block and index < end and (event := log[index]).__class__ is tuple:
            if event[0] <= events.LAST_BOUNDARY:
                break
            (state.write if event[0] <= events.LAST_WRITE else state.apply)(event)
            self.changes.append(event)
            index += 1
        self.position, self._next_event = position, index
