"""The run that a point was marked on, once more and with probes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from time import process_time

import psutil

from ..engine import OutOfMemory, Slot, Speech, UnknownBlock
from ..judging import Result, Status
from ..judging.messages import Rules
from ..judging.trial import Programs, Trial
from ..problem import Difference, Point
from ..project import parse_project
from . import describe, search
from .cursor import Cursor
from .recorder import Recorder
from .recording import DEFAULT_BUDGET, Recording
from .replay import Enough, Replay
from .view import LONGEST_TEXT, BlockName, Fault, FaultKind, Mark

# A worker that was killed knew its steps only up to the last frame's end. So much of the fatal frame is shown.
_OVERTIME_SECONDS = 2.0
_OVERTIME_BYTES = 500 * 1024 * 1024


class PointReplay(Replay):
    """Records as it is made, telling `on_progress` the share that is done, and then stands at the fault."""

    def __init__(
        self,
        project_content: bytes,
        rules: Rules,
        point: Point,
        result: Result,
        on_progress: Callable[[float], None] = lambda share: None,
        budget: int = DEFAULT_BUDGET,
    ) -> None:
        self.input, self.expected = point.read_input(), point.read_expected()
        programs = Programs(rules.plan, parse_project(project_content), probes=True)
        super().__init__(programs.for_input(self.input), budget, on_progress)
        self._rules, self._result = rules, result
        self._output_list = Slot(*rules.plan.output_place) if rules.plan.output_place else None
        self._overtime: tuple[float, int] | None = None

        self._recorder, trial = self._prepare(self._recording)
        self._listen(trial)
        self._recorder.upkeep = lambda: self._first_upkeep(trial)
        error = self._run(self._recorder, trial, lambda: self._note_question(trial))
        self._cursor = Cursor(self._recording)
        self.seek(self.length)
        self.fault = self._find_fault(error, trial.finish())
        self.seek(self.fault.position if self.fault else 0)

    def _prepare(self, recording: Recording) -> tuple[Recorder, Trial]:
        place = self._rules.plan.input_place
        recorder = Recorder(self.program, recording, self._pictures.flatten, place and Slot(*place), self._output_list)
        pixels = self._pictures.pixels(recorder.pen_mark)
        return recorder, Trial(self.program, self._rules, self.input, self.expected, pixels, recorder)

    def _listen(self, trial: Trial) -> None:
        heard = trial.machine.on_speech

        def hear(speech: Speech) -> None:
            self._said.add(speech.text, self._recorder.position)
            if heard:
                heard(speech)

        if self._output_list is None:
            trial.machine.on_speech = hear

    def _run(self, recorder: Recorder, trial: Trial, after_frame: Callable[[], None]) -> Exception | None:
        machine, result = trial.machine, self._result
        trial.feed()
        recorder.begin(machine)
        try:
            trial.start()
            while True:
                over = trial.step_frame()
                after_frame()
                recorder.end_frame()
                recorder.upkeep()
                if over or (result.status is Status.TLE and machine.steps >= result.steps + result.killed):
                    return None
        except (OutOfMemory, UnknownBlock, Enough) as error:
            recorder.end_frame()
            return error

    def _run_again(self, recording: Recording, upkeep: Callable[[Recorder], None]) -> None:
        recorder, trial = self._prepare(recording)
        recorder.upkeep = lambda: upkeep(recorder)
        self._run(recorder, trial, lambda: None)

    def _first_upkeep(self, trial: Trial) -> None:
        machine, result = trial.machine, self._result
        self._on_progress(min(1.0, machine.steps / max(1, result.steps)))
        if result.killed and machine.steps >= result.steps:
            now, size = process_time(), psutil.Process().memory_info().rss
            self._overtime = self._overtime or (now, size)
            if now > self._overtime[0] + _OVERTIME_SECONDS or size > self._overtime[1] + _OVERTIME_BYTES:
                raise Enough

    def _note_question(self, trial: Trial) -> None:
        """Each frame that ends with a question open takes one line of the input."""
        if question := trial.machine.questions.open:
            position = self._recorder.position + 1
            self._questions.append(Mark(position, "question", describe.text_of(question.text)))
            if len(self._questions) <= len(self.input):
                self._recorder.input_progress.append((position + 1, len(self._questions)))

    def _find_fault(self, error: Exception | None, difference: Difference | None) -> Fault | None:
        status = self._result.status
        last_block = search.next_block(self._recording, self.length + 1, -1) or 0
        if status is Status.RE:
            fault = self._fault_at(FaultKind.ERROR, last_block, message=str(self._result.error))
            if isinstance(error, UnknownBlock) and fault.block:
                return replace(fault, block=BlockName(fault.block.sprite, error.block_id))
            return fault
        if status in (Status.TLE, Status.MLE):
            site = self._recorder.profile.busiest(prefer_recursion=status is Status.MLE)
            position = None if site is None else search.last_visit(self._recording, self.length, {site})
            return self._fault_at(FaultKind.TIME if status is Status.TLE else FaultKind.MEMORY, position or last_block)
        if difference is None:
            return None
        if difference.got is None:
            kind, position = FaultKind.MISSING_LINE, last_block
        else:
            kind = FaultKind.EXTRA_LINE if difference.expected is None else FaultKind.WRONG_LINE
            position = self.position if self.go_to_output_line(difference.line) else last_block
        expected, got = (text and text[:LONGEST_TEXT] for text in (difference.expected, difference.got))
        return replace(self._fault_at(kind, position), line=difference.line, expected=expected, got=got)

    def _fault_at(self, kind: FaultKind, position: int, message: str = "") -> Fault:
        self.seek(position)
        site = self._cursor.state.site
        runs = 0 if site is None else self._recorder.profile.counts[site]
        return Fault(kind, position, describe.block_at(self.program, site), runs, message=message)
