"""Turns what a project says into its output."""

from collections.abc import Callable
from io import StringIO

from scratch_judge_gui.engine import Speech
from scratch_judge_gui.problem import Plan

# Thoughts that are never ended by a "say" must not pile up for ever.
_LONGEST_LINE = 16_000_000


class SpeechOutput:
    """Calls `write` with each text of the output. Call `finish` when the run is over."""

    def __init__(self, plan: Plan, write: Callable[[str], None]) -> None:
        self._write = write
        self._held = StringIO()
        self.hear: Callable[[Speech], None] = lambda speech: write(speech.text)
        if plan.output_from == "last-say":
            self.hear = self._keep_last
        elif plan.scratch_run:
            self.hear = self._join_thoughts

    def finish(self) -> None:
        if self._held.tell():
            self._end_line()

    def _end_line(self) -> None:
        self._write(self._held.getvalue())
        self._held = StringIO()

    def _keep_last(self, speech: Speech) -> None:
        if speech.units and not speech.units.isspace():
            self._held = StringIO()
            self._held.write(speech.text)

    def _join_thoughts(self, speech: Speech) -> None:
        """As scratch-run prints them: only "say" ends a line."""
        self._held.write(speech.text)
        if speech.kind == "say" or self._held.tell() > _LONGEST_LINE:
            self._end_line()
