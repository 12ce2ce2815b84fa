"""A project played by hand, frame by frame, and recorded as it goes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import process_time
from typing import TypeAlias

from scratch_judge_gui.engine import Event, Feed, Machine, OutOfMemory, Speech, compile_project
from scratch_judge_gui.project import parse_project
from scratch_judge_gui.replay import describe
from scratch_judge_gui.replay.cursor import Cursor
from scratch_judge_gui.replay.recorder import Recorder
from scratch_judge_gui.replay.recording import DEFAULT_BUDGET, Recording
from scratch_judge_gui.replay.replay import Enough, Replay
from scratch_judge_gui.replay.sliders import Sliders, sliders_of
from scratch_judge_gui.replay.view import Fault, FaultKind

_LONGEST_FRAME_SECONDS = 10.0


@dataclass(frozen=True, slots=True)
class FlagClick:
    pass


@dataclass(frozen=True, slots=True)
class StopClick:
    pass


@dataclass(frozen=True, slots=True)
class TypedAnswer:
    text: str


Action: TypeAlias = Event | FlagClick | StopClick | TypedAnswer


class FreePlay(Replay):
    """`machine` is the run at its newest moment. Once there is a `fault`, it cannot go on."""

    def __init__(
        self,
        project_content: bytes,
        turbo: bool = False,
        on_progress: Callable[[float], None] = lambda share: None,
        budget: int = DEFAULT_BUDGET,
    ) -> None:
        project = parse_project(project_content)
        feed = Feed(variables=tuple(slot for _, slot, _ in sliders_of(project)))
        super().__init__(compile_project(project, feed, probes=True), budget, on_progress)
        self._turbo = turbo
        self.actions: dict[int, Sequence[Action]] = {}
        self._deadline = 0.0
        self._recorder, self.machine = self._prepare(self._recording)
        self._sliders = Sliders(self.machine)
        self._recorder.upkeep = self._watch_the_time
        self.machine.on_speech = self._hear
        self._cursor = Cursor(self._recording)

    def play_frame(self, actions: Sequence[Action] = ()) -> None:
        """Adds a frame at the end, wherever the replay stands, and moves there or to a breakpoint in it.

        An Event's own frame number is ignored.
        """
        if self.fault:
            return
        if actions:
            self.actions[self.machine.frames + 1] = tuple(actions)
        self.seek(self.length)
        self._deadline = process_time() + _LONGEST_FRAME_SECONDS
        stopped = self._frame(self._recorder, self.machine, self._sliders)
        self._note_new_question(self.machine)
        self._go_or_break(self.length)
        if stopped:
            self.fault = Fault(stopped, self.length, describe.block_at(self.program, self._recorder.logged.site))

    def _prepare(self, recording: Recording) -> tuple[Recorder, Machine]:
        recorder = Recorder(self.program, recording, self._pictures.flatten)
        pixels = self._pictures.pixels(recorder.pen_mark)
        machine = Machine(self.program, turbo=self._turbo, skip_unknown=True, pixels=pixels, probes=recorder)
        recorder.begin(machine)
        return recorder, machine

    def _frame(self, recorder: Recorder, machine: Machine, sliders: Sliders) -> FaultKind | None:
        try:
            machine.step_frame(lambda: _act(machine, sliders, self.actions.get(machine.frames, ())))
        except OutOfMemory:
            return FaultKind.MEMORY
        except Enough:
            return FaultKind.TIME
        finally:
            recorder.end_frame()
        return None

    def _run_again(self, recording: Recording, upkeep: Callable[[Recorder], None]) -> None:
        recorder, machine = self._prepare(recording)
        recorder.upkeep = lambda: upkeep(recorder)
        sliders = Sliders(machine)
        while machine.frames < self.machine.frames and self._frame(recorder, machine, sliders) is None:
            pass

    def _hear(self, speech: Speech) -> None:
        self._said.add(speech.text, self._recorder.position)

    def _watch_the_time(self) -> None:
        if process_time() > self._deadline:
            raise Enough


def _act(machine: Machine, sliders: Sliders, actions: Sequence[Action]) -> None:
    for action in actions:
        match action:
            case FlagClick():
                machine.green_flag()
            case StopClick():
                machine.stop_all()
            case TypedAnswer(text):
                machine.questions.give_answer(text)
            case Event() if not sliders.takes(action):
                action.apply(machine)
