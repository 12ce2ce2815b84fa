"""Which sounds are playing. Nothing is heard here: a sound only takes its length of game time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.clock import Timers
from scratch_judge_gui.project import Sound

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target


@dataclass(frozen=True, slots=True, eq=False)
class Playing:
    player: Target
    wake: Callable[[], None] | None


class Sounds:
    def __init__(self, timers: Timers) -> None:
        self._timers = timers
        self.playing: dict[Sound, Playing] = {}

    def play(self, player: Target, sound: Sound, wake: Callable[[], None] | None = None) -> None:
        """A sprite and its clones share each sound, so playing it again ends the earlier play."""
        self._end(sound)
        playing = self.playing[sound] = Playing(player, wake)

        def finish() -> None:
            if self.playing.get(sound) is playing:
                self._end(sound)

        # Nothing waits for the others, and a loop that starts them would fill the timers.
        if wake:
            self._timers.after(1000 * sound.seconds, finish)

    def stop_all(self) -> None:
        for sound in list(self.playing):
            self._end(sound)

    def stop_awaited(self, player: Target) -> None:
        for sound, playing in list(self.playing.items()):
            if playing.player is player and playing.wake:
                self._end(sound)

    def _end(self, sound: Sound) -> None:
        playing = self.playing.pop(sound, None)
        if playing and playing.wake:
            playing.wake()
