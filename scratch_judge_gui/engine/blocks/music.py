"""The music extension. Notes are silent, and take their time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scratch_judge_gui.engine.arithmetic import clamp, divide
from scratch_judge_gui.engine.blocks.registry import command, reporter
from scratch_judge_gui.engine.compiler.operation import Acts
from scratch_judge_gui.engine.threads import BUSY, POLL, Waiting
from scratch_judge_gui.project import Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target


@command("music_setInstrument", "INSTRUMENT", acts=Acts.QUIETLY)
@command("music_midiSetInstrument", "INSTRUMENT", acts=Acts.QUIETLY)
def set_instrument(instrument: Value) -> None:
    """Working out its input takes steps, and may draw a random number."""


@command("music_restForBeats", "BEATS", acts=Acts.WAITS)
def rest(target: Target, beats: float) -> Waiting:
    clock = target.machine.clock
    began, seconds = clock.watch(), divide(60, target.machine.tempo) * clamp(beats, 0, 100)
    yield BUSY
    while clock.watch() - began < seconds * 1000:
        yield POLL


@command("music_playDrumForBeats", "DRUM", "BEATS", acts=Acts.WAITS)
@command("music_midiPlayDrumForBeats", "DRUM", "BEATS", acts=Acts.WAITS)
def play_drum(target: Target, drum: Value, beats: float) -> Waiting:
    return rest(target, beats)


@command("music_playNoteForBeats", "NOTE", "BEATS", acts=Acts.WAITS)
def play_note(target: Target, note: Value, beats: float) -> Waiting:
    return rest(target, beats) if beats > 0 else iter(())


@command("music_setTempo", "TEMPO")
def set_tempo(target: Target, tempo: float) -> None:
    target.machine.tempo = clamp(tempo, 20.0, 500.0)


@command("music_changeTempo", "TEMPO")
def change_tempo(target: Target, amount: float) -> None:
    set_tempo(target, target.machine.tempo + amount)


@reporter("music_getTempo")
def tempo(target: Target) -> float:
    return target.machine.tempo
