"""A recorded run to move about in, and its output."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_right
from collections.abc import Callable, Collection
from operator import is_

from scratch_judge_gui.engine import Machine, Program, Slot, UnknownBlock
from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.engine.scene import Scene
from scratch_judge_gui.engine.text import from_units
from scratch_judge_gui.engine.values import to_text
from scratch_judge_gui.problem import KEPT_CHARACTERS
from scratch_judge_gui.problem.lines import split_lines
from scratch_judge_gui.replay import describe, search
from scratch_judge_gui.replay.cursor import Cursor
from scratch_judge_gui.replay.pictures import Pictures, ReplayPicture
from scratch_judge_gui.replay.recorder import Recorder
from scratch_judge_gui.replay.recording import Recording
from scratch_judge_gui.replay.view import LONGEST_TEXT, BlockName, Fault, FaultKind, Overview, TimelineMarker, View

_MOST_LINES = 2_000_000
_KEPT = 20 * KEPT_CHARACTERS


class Transcript:
    """Lines are numbered as the judge does. An origin is a position for speech, and an item's index for a list."""

    def __init__(self) -> None:
        self.origins = array("q")
        self._lines: list[str] = []
        self._room = _KEPT

    def add(self, text: str, origin: int) -> None:
        for line in split_lines(text):
            if (self.origins or line.strip()) and len(self.origins) < _MOST_LINES:
                self.origins.append(origin)
                if self._room > 0:
                    self._lines.append(line[:LONGEST_TEXT])
                    self._room -= len(self._lines[-1]) + 20

    def lines(self, start: int, end: int) -> list[str]:
        """Those that there was no room to keep read as an ellipsis."""
        kept = self._lines[start:end]
        return kept + ["…"] * (min(end, len(self.origins)) - start - len(kept))


_MOST_MARKS = 400


class Enough(Exception):
    """Ends a recording in the middle of a frame."""


class Replay(ABC):
    """The run only ever goes forwards. Its past is shown from the recording, so both directions give the same."""

    def __init__(self, program: Program, budget: int, on_progress: Callable[[float], None]) -> None:
        self.program = program
        self.fault: Fault | None = None
        self.input: list[str] | None = None  # both None for a run that is not judged by its lines
        self.expected: list[str] | None = None
        self._on_progress = on_progress
        self._pictures = Pictures(program.project)
        self._recording = Recording(budget, self._record_again)
        self._recorder: Recorder
        self._cursor: Cursor
        self._said = Transcript()
        self._questions: list[TimelineMarker] = []
        self._asked: object = None
        self._tested_sprites: list[int] = []
        self._output_list: Slot | None = None
        self._listed: tuple[list[object], Transcript] = [], Transcript()
        self._breakpoints: set[int] = set()

    @abstractmethod
    def _run_again(self, recording: Recording, upkeep: Callable[[Recorder], None]) -> None:
        """Records the same run once more, calling `upkeep` often."""

    def _note_new_question(self, machine: Machine) -> None:
        if (question := machine.questions.open) and question is not self._asked:
            self._asked = question
            self._questions.append(TimelineMarker(self._recorder.position, "question", describe.text_of(question.text)))

    def _fault_at(self, kind: FaultKind, position: int, message: str = "", error: Exception | None = None) -> Fault:
        """Blames the block that ran at `position`, or the unknown one in it that `error` names."""
        self.seek(position)
        site = self._cursor.state.site
        block = describe.block_at(self.program, site)
        if block and isinstance(error, UnknownBlock):
            block = block._replace(id=error.block_id)
        return Fault(kind, position, block, 0 if site is None else self._recorder.profile.counts[site], message=message)

    @property
    def position(self) -> int:
        return self._cursor.position

    @property
    def length(self) -> int:
        return self._recording.length

    def seek(self, position: int | None) -> bool:
        """Returns whether there was a position to go to."""
        if position is not None:
            self._cursor.seek(position)
        return position is not None

    def step_block(self, count: int = 1) -> None:
        """Forwards, or backwards for a negative count. Going forwards stops at a breakpoint."""
        direction, position = (1 if count > 0 else -1), self.position
        for _ in range(abs(count)):
            found = search.next_block(self._recording, position, direction)
            position = found if found is not None else self.length if count > 0 else 0
        self._go_or_break(position)

    def step_over(self) -> None:
        """To the same script's next block, past any custom block that this one calls."""
        self._step_in_script(levels_up=0)

    def step_out(self) -> None:
        """To the block after the call of this custom block, or to the script's last."""
        self._step_in_script(levels_up=1)

    def step_frame(self, count: int = 1) -> None:
        """To the end of a later frame, or an earlier one. Going forwards stops at a breakpoint."""
        ends = self._recording.frame_ends
        frame = self._recording.frames_done(self.position if count > 0 else self.position - 1) + count + (count < 0)
        self._go_or_break(0 if frame < 1 else ends[frame - 1] if frame <= len(ends) else self.length)

    def run_to_breakpoint(self, backwards: bool = False) -> None:
        """Or to the end of the run in that direction."""
        if backwards:
            self.seek(search.last_visit(self._recording, self.position - 1, self._breakpoints) or 0)
        else:
            self._go_or_break(self.length)

    def set_breakpoints(self, blocks: Collection[BlockName]) -> None:
        """One on a "define" hat stops at the first block under it."""
        sites = self.program.sites
        self._breakpoints = {n + site.defines for n, site in enumerate(sites) if BlockName(*site[:2]) in blocks}

    @property
    def at_breakpoint(self) -> bool:
        return self._cursor.state.site in self._breakpoints and not self._recording.is_frame_end(self.position)

    def go_to_variable_change(self, owner: int, number: int) -> bool:
        """To the step that last changed it. From that very step, to the change before."""
        return self.seek(self._earlier_write((False, owner, number)))

    def go_to_list_change(self, owner: int, number: int, item: int | None = None) -> bool:
        """To the step that last changed the list, or that wrote the item now at that index."""
        if item is None:
            return self.seek(self._earlier_write((True, owner, number)))
        return self.seek(search.last_write(self._recording, self.position, (True, owner, number), item))

    def go_to_output_line(self, line: int) -> bool:
        """To the step that wrote a line, counted from 1, of the output so far."""
        if not 1 <= line <= self._output_length():
            return False
        origin = self._output().origins[line - 1]
        return self.go_to_list_change(*self._output_list, origin) if self._output_list else self.seek(origin)

    def overview(self) -> Overview:
        sites, counts = self.program.sites, self._recorder.profile.counts
        marks = [*_thinned(self._questions), *_thinned(self._output_marks())]
        ran = {BlockName(*site[:2]): count for site, count in zip(sites, counts, strict=True)}
        return Overview(self.length, len(self._recording.frame_ends), tuple(sorted(marks)), ran, self.fault)

    def view(self, inspected: int | None = None) -> View:
        """`inspected` is the owner whose own data is wanted; by default, the one that ran the block."""
        program, state, changes = self.program, self._cursor.state, self._cursor.changes
        script = state.scripts.get(state.thread)
        owner = script.owner if script and script.owner in state.owners else None
        inspected = inspected if inspected is not None and inspected in state.owners else owner or 0
        shown = dict.fromkeys((inspected, 0))
        at_frame_end = self._recording.is_frame_end(self.position)
        return View(
            position=self.position,
            length=self.length,
            frame=state.frame + (not at_frame_end),
            seconds=state.tick / FRAMES_PER_SECOND,
            at_frame_end=at_frame_end,
            block=describe.block_at(program, state.site),
            owner=owner,
            thread=state.thread if script else None,
            owners=tuple(describe.owners(state)),
            scripts=tuple(describe.scripts(program, state)),
            calls=tuple(describe.calls(program, state)),
            depth=len(script.calls) if script else 0,
            inspected=inspected,
            variables=tuple(row for n in shown for row in describe.variables(program, state, n, changes)),
            lists=tuple(row for n in shown for row in describe.lists(program, state, n, changes)),
            input_used=self._input_used(),
            output_lines=self._output_length(),
            question=state.question,
            places=tuple(describe.places(state, [*self._tested_sprites, inspected])),
        )

    def list_items(self, owner: int, number: int, start: int, count: int) -> list[str]:
        found = self._cursor.state.owners.get(owner)
        return list(map(describe.text_of, found.lists[number][start : start + count])) if found else []

    def output_lines(self, start: int, count: int) -> list[str]:
        """Of the output so far."""
        return self._output().lines(start, min(start + count, self._output_length()))

    def scene(self) -> Scene:
        return describe.scene(self.program, self._cursor.state)

    def picture(self, scale: float = 1.0) -> ReplayPicture:
        state = self._cursor.state
        return self._pictures.paint(self.scene(), state.pen_base, state.pen, scale)

    def _go_or_break(self, position: int) -> None:
        stop = search.next_visit(self._recording, self.position, self._breakpoints, position)
        self.seek(position if stop is None else stop)

    def _step_in_script(self, levels_up: int) -> None:
        found = search.next_in_script(self._recording, self.position, self._cursor.state.thread, levels_up)
        if found is None:
            self.step_block()
        else:
            self._go_or_break(found)

    def _earlier_write(self, place: tuple[bool, int, int]) -> int | None:
        found = search.last_write(self._recording, self.position, place)
        return search.last_write(self._recording, found - 1, place) if found == self.position else found

    def _input_used(self) -> int:
        progress = self._recorder.input_progress
        reached = bisect_right(progress, self.position, key=lambda pair: pair[0])
        return progress[reached - 1][1] if reached else 0

    def _output(self) -> Transcript:
        if self._output_list is None:
            return self._said
        items = self._cursor.state.owners[self._output_list.sprite].lists[self._output_list.index]
        known, transcript = self._listed
        # Identity, since true equals 1 in Python. An output list mostly grows at its end.
        if len(items) < len(known) or not all(map(is_, items, known)):
            known, transcript = self._listed = [], Transcript()
        for index in range(len(known), len(items)):
            transcript.add(from_units(to_text(items[index])), index)
        known += items[len(known) :]
        return transcript

    def _output_length(self) -> int:
        return len(self._output().origins) if self._output_list else bisect_right(self._said.origins, self.position)

    def _output_marks(self) -> list[TimelineMarker]:
        positions = self._recorder.output_writes if self._output_list else self._said.origins
        stride = 1 + len(positions) // _MOST_MARKS
        texts = self._said.lines if not self._output_list else lambda start, end: [""]
        return [TimelineMarker(positions[n], "output", texts(n, n + 1)[0]) for n in range(0, len(positions), stride)]

    def _record_again(self, position: int) -> Recording:
        recording = Recording(self._recording.budget, focus=position)

        def upkeep(recorder: Recorder) -> None:
            self._on_progress(min(1.0, recorder.position / position))
            if recording.stretches[-1].first >= position:
                raise Enough

        self._run_again(recording, upkeep)
        return recording


def _thinned(marks: list[TimelineMarker]) -> list[TimelineMarker]:
    return marks[:: 1 + len(marks) // _MOST_MARKS]
