"""The run that a point was marked on, once more and with probes."""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate
from time import process_time

import psutil

from scratch_judge_gui.engine import OutOfMemory, Slot, Speech, UnknownBlock
from scratch_judge_gui.judging import Result, Status
from scratch_judge_gui.judging.kinds.io_run import IoRun, Programs, SpeechOutput, pieces_of
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.problem import Difference, Point
from scratch_judge_gui.problem.answers.reading import Reading
from scratch_judge_gui.problem.compare.comparison import WholeOutput
from scratch_judge_gui.project import parse_project
from scratch_judge_gui.replay import describe, search
from scratch_judge_gui.replay.cursor import Cursor
from scratch_judge_gui.replay.recorder import Recorder
from scratch_judge_gui.replay.recording import DEFAULT_BUDGET, Recording
from scratch_judge_gui.replay.replay import Enough, Replay
from scratch_judge_gui.replay.view import LONGEST_TEXT, Fault, FaultKind, TimelineMarker

# A worker that was killed knew its steps only up to the last frame's end. So much of the fatal frame is shown.
_OVERTIME_SECONDS = 2.0
_OVERTIME_BYTES = 500 * 1024 * 1024


class PointReplay(Replay):
    """Records as it is made, telling `on_progress` the share that is done, and then stands at the fault."""

    def __init__(
        self,
        project_content: bytes,
        settings: RunSettings,
        point: Point,
        result: Result,
        on_progress: Callable[[float], None] = lambda share: None,
        budget: int = DEFAULT_BUDGET,
    ) -> None:
        if result.reading:
            settings = replace(settings, plan=replace(settings.plan, handling=result.reading.handling))
        self._given, self._wanted = pieces_of(settings.plan, point.read_input()), point.read_expected()
        programs = self._programs = Programs(settings.plan, parse_project(project_content), probes=True)
        super().__init__(programs.for_input(self._given), budget, on_progress)
        self.input, self.expected = self._given, self._wanted
        self._settings, self._result = settings, result
        self._output_list = Slot(*settings.plan.output_place) if settings.plan.output_place else None
        sources = result.reading.sources if result.reading else ()
        if sources and all(source.kind == "list" for source in sources):
            self._output_list = Slot(sources[0].sprite, sources[0].slot)
        self._speech_positions = [0]
        self._overtime: tuple[float, int] | None = None
        self._spoke_at = 0
        self._line_writes: list[int] = []
        self._speech_output = SpeechOutput(settings.plan, lambda text: self._said.add(text, self._spoke_at))

        self._recorder, run = self._prepare(self._recording)
        self._listen(run)
        self._recorder.upkeep = lambda: self._first_upkeep(run)
        error = self._run(self._recorder, run, lambda: self._note_question(run))
        self._cursor = Cursor(self._recording)
        self.seek(self.length)
        self._speech_output.finish()
        if result.reading:
            self._follow(result.reading)
        else:
            self._read_variables(run)
        self.fault = self._find_fault(error, run)
        self.seek(self.fault.position if self.fault else 0)

    def go_to_output_line(self, line: int) -> bool:
        if self._line_writes and 1 <= line <= self._output_length():
            return self.seek(self._line_writes[line - 1])
        return super().go_to_output_line(line)

    def _prepare(self, recording: Recording) -> tuple[Recorder, IoRun]:
        place = self._settings.plan.input_place
        recorder = Recorder(self.program, recording, self._pictures.flatten, place and Slot(*place), self._output_list)
        pixels = self._pictures.pixels(recorder.pen_mark)
        return recorder, self._programs.new_run(self._settings, self._given, self._wanted, pixels, recorder)

    def _listen(self, run: IoRun) -> None:
        heard = run.machine.on_speech

        def hear(speech: Speech) -> None:
            if speech.units.strip() or self._settings.plan.output_from == "say":
                self._spoke_at = self._recorder.position
            if self._settings.plan.handling:
                self._speech_positions.append(self._recorder.position)
            else:
                self._speech_output.hear(speech)
            if heard:
                heard(speech)

        if heard:
            run.machine.on_speech = hear

    def _follow(self, reading: Reading) -> None:
        """The output is the answer that was read. Each of its lines appears when it was said or written."""
        spoken, end = self._speech_positions, self.length
        writes = [
            spoken[min(number, len(spoken) - 1)]
            if kind == "speech"
            else search.last_write(self._recording, end, (kind == "list", sprite, slot)) or 0
            for kind, number, sprite, slot in (reading.sources if self._output_list is None else ())
        ]
        self._add_lines(self._result.output[: len(writes)], writes)

    def _read_variables(self, run: IoRun) -> None:
        """Their lines appear in order, each once it and those before it have been written for the last time."""
        slots = [Slot(*place) for place in self._settings.plan.output_variables]
        writes = [search.last_write(self._recording, self.length, (False, *slot)) or 0 for slot in slots]
        self._add_lines([run.machine.read_variable(slot) for slot in slots], writes)

    def _add_lines(self, texts: list[str], writes: list[int]) -> None:
        for text, written, shown in zip(texts, writes, accumulate(writes, max), strict=True):
            self._said.add(text, shown)
            self._line_writes += [written] * (len(self._said.origins) - len(self._line_writes))

    def _run(self, recorder: Recorder, run: IoRun, after_frame: Callable[[], None]) -> Exception | None:
        machine, result = run.machine, self._result
        run.feed()
        recorder.begin(machine)
        was_stopped = result.status is Status.TLE or result.unfinished
        try:
            run.start()
            while True:
                over = run.step_frame()
                after_frame()
                recorder.end_frame()
                recorder.upkeep()
                if over or (was_stopped and machine.steps >= result.steps + result.killed):
                    return None
        except (OutOfMemory, UnknownBlock, Enough) as error:
            recorder.end_frame()
            return error

    def _run_again(self, recording: Recording, upkeep: Callable[[Recorder], None]) -> None:
        recorder, run = self._prepare(recording)
        recorder.upkeep = lambda: upkeep(recorder)
        self._run(recorder, run, lambda: None)

    def _first_upkeep(self, run: IoRun) -> None:
        machine, result = run.machine, self._result
        self._on_progress(min(1.0, machine.steps / max(1, result.steps)))
        if result.killed and machine.steps >= result.steps:
            now, size = process_time(), psutil.Process().memory_info().rss
            self._overtime = self._overtime or (now, size)
            if now > self._overtime[0] + _OVERTIME_SECONDS or size > self._overtime[1] + _OVERTIME_BYTES:
                raise Enough

    def _note_question(self, run: IoRun) -> None:
        """Each frame that ends with a question open takes a piece of the input."""
        if question := run.machine.questions.open:
            position = self._recorder.position + 1
            self._questions.append(TimelineMarker(position, "question", describe.text_of(question.text)))
            self._recorder.input_progress.append((position + 1, run.answers.used))

    def _difference_as_read(self) -> Difference | None:
        result = self._result
        if result.reading is None or result.line is None:
            return None
        expected, got = (
            lines[result.line - 1] if result.line <= len(lines) else None for lines in (self._wanted, result.output)
        )
        is_item = self._output_list and got is not None
        return Difference(result.reading.sources[result.line - 1].number if is_item else result.line, expected, got)

    def _find_fault(self, error: Exception | None, run: IoRun) -> Fault | None:
        status, difference = self._result.status, run.finish() or self._difference_as_read()
        last_block = search.next_block(self._recording, self.length + 1, -1) or 0
        if self._result.error and self._result.error.name == "CheckerFailed":
            return Fault(FaultKind.CHECKER, self.length, None, message=self._result.error.message)
        if status is Status.RE:
            cause = self._result.error.message if self._result.error else ""
            return self._fault_at(FaultKind.ERROR, last_block, cause, error)
        if status in (Status.TLE, Status.MLE):
            site = self._recorder.profile.busiest(prefer_recursion=status is Status.MLE)
            position = None if site is None else search.last_visit(self._recording, self.length, {site})
            return self._fault_at(FaultKind.TIME if status is Status.TLE else FaultKind.MEMORY, position or last_block)
        if difference is None and status is Status.WA and isinstance(run.output.comparison, WholeOutput):
            # A checker does not say where the output is wrong, and it never runs here.
            lines = len(run.output.lines)
            position = self.position if self.go_to_output_line(lines) else last_block
            return self._fault_at(FaultKind.REJECTED, position, self._result.details)
        if difference is None:
            return None
        if difference.got is None:
            kind, position = FaultKind.MISSING_LINE, last_block
        else:
            kind = FaultKind.EXTRA_LINE if difference.expected is None else FaultKind.WRONG_LINE
            position = self.position if self.go_to_output_line(difference.line) else last_block
        expected, got = (text and text[:LONGEST_TEXT] for text in (difference.expected, difference.got))
        return replace(self._fault_at(kind, position), line=difference.line, expected=expected, got=got)
