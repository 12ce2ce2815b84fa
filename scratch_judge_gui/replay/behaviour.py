"""The run that a behaviour test was marked on, once more. It is made from the test's actions, without its code."""

from collections.abc import Callable
from dataclasses import replace

from scratch_judge_gui.engine import Machine, MemoryLimit, OutOfMemory, UnknownBlock
from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.project import parse_project
from scratch_judge_gui.replay import search
from scratch_judge_gui.replay.cursor import Cursor
from scratch_judge_gui.replay.recorder import Recorder
from scratch_judge_gui.replay.recording import DEFAULT_BUDGET, Recording
from scratch_judge_gui.replay.replay import Enough, Replay
from scratch_judge_gui.replay.view import BlockName, Fault, FaultKind, Overview, TimelineMarker
from scratch_judge_gui.testing.facts import GameFacts
from scratch_judge_gui.testing.input_driver import InputDriver, compile_game
from scratch_judge_gui.testing.record import RecordedInput

# A worker that the judge had to kill has left no actions.
_NOTHING_KEPT = RecordedInput(turbo=False, actions=(), frames=0, decided_at=0)


class BehaviourReplay(Replay):
    """Records as it is made, and then stands at the moment of failure."""

    def __init__(
        self,
        project_content: bytes,
        settings: RunSettings,
        point: Point,
        result: Result,
        on_progress: Callable[[float], None] = lambda share: None,
        budget: int = DEFAULT_BUDGET,
    ) -> None:
        super().__init__(compile_game(parse_project(project_content)), budget, on_progress)
        self._settings, self._result, self._recorded_input = settings, result, result.recorded_input or _NOTHING_KEPT
        self._recorder, machine = self._prepare(self._recording)
        machine.on_speech = lambda speech: self._said.add(speech.text, self._recorder.position)
        self._recorder.upkeep = lambda: self._first_upkeep(machine)
        error = self._run(self._recorder, machine, lambda: self._note_new_question(machine))
        self._cursor = Cursor(self._recording)
        self._tested_sprites = self._find_tested_sprites()
        self.fault = None if result.status is Status.AC else self._find_fault(error)
        self.seek(self.fault.position if self.fault else 0)

    def overview(self) -> Overview:
        overview = super().overview()
        logged = [
            TimelineMarker(min(entry.position, self.length), entry.kind, entry.message)
            for entry in self._result.log or ()
        ]
        return replace(overview, marks=tuple(sorted([*overview.marks, *logged], key=lambda mark: mark.position)))

    def _prepare(self, recording: Recording) -> tuple[Recorder, Machine]:
        recorder = Recorder(self.program, recording, self._pictures.flatten)
        machine = Machine(
            self.program,
            turbo=self._recorded_input.turbo,
            memory=MemoryLimit(self._settings.memory_bytes, self._settings.count_saved),
            pixels=self._pictures.pixels(recorder.pen_mark),
            probes=recorder,
        )
        machine.memory.begin()
        recorder.begin(machine)
        return recorder, machine

    def _run(self, recorder: Recorder, machine: Machine, after_frame: Callable[[], None]) -> Exception | None:
        driver = InputDriver(machine)
        for action in self._recorded_input.actions:
            driver.add(action)
        try:
            while machine.frames < self._recorded_input.frames:
                machine.step_frame(driver.act)
                recorder.end_frame()
                after_frame()
                recorder.upkeep()
        except (OutOfMemory, UnknownBlock, Enough) as error:
            recorder.end_frame()
            return error
        return None

    def _run_again(self, recording: Recording, upkeep: Callable[[Recorder], None]) -> None:
        recorder, machine = self._prepare(recording)
        recorder.upkeep = lambda: upkeep(recorder)
        self._run(recorder, machine, lambda: None)

    def _first_upkeep(self, machine: Machine) -> None:
        self._on_progress(machine.frames / max(1, self._recorded_input.frames))
        # The last frame of a test that was cut off may never end.
        if self._result.killed and self._recorder.position > self._recorded_input.decided_at:
            raise Enough

    def _find_tested_sprites(self) -> list[int]:
        """The one that a failed check looked at, and then those that play a role."""
        players = {role.played_by for role in GameFacts.of(self._result.facts).roles if role.kind == "sprite"}
        playing = [number for number, sprite in enumerate(self.program.project.sprites) if sprite.name in players]
        return [self._recorded_input.sprite or 0, *playing]

    def _find_fault(self, error: Exception | None) -> Fault:
        position = min(self._recorded_input.decided_at, self.length)
        blamed = self._last_part_in_it(position) or search.next_block(self._recording, position + 1, -1) or 0
        if isinstance(error, UnknownBlock) and getattr(self._result.error, "name", "") == "UnknownBlock":
            return replace(self._fault_at(FaultKind.ERROR, blamed, self._result.details, error), position=position)
        fault = replace(self._fault_at(FaultKind.TEST, blamed, self._result.details), position=position)
        cause = GameFacts.of(self._result.facts).cause
        if cause is None or cause.sprite is None or cause.block is None:
            return fault
        block = BlockName(cause.sprite, cause.block)
        sites = [number for number, site in enumerate(self.program.sites) if site[:2] == block]
        runs = sum(self._recorder.profile.counts[site] for site in sites)
        return replace(fault, block=block, runs=runs, is_cause=block != fault.block)

    def _last_part_in_it(self, position: int) -> int | None:
        """The last step that touched what the test looked at. In a game, the very last is mostly a bystander's."""
        sprite, variable = self._recorded_input.sprite, self._recorded_input.variable
        if sprite is None:
            return None
        if variable is not None:
            return search.last_write(self._recording, position, (False, sprite, variable))
        own_sites = {number for number, site in enumerate(self.program.sites) if site.sprite == sprite}
        return search.last_visit(self._recording, position, own_sites)
