"""Turns free play into a test's actions, few enough for a teacher to read."""

from collections.abc import Mapping, Sequence

from scratch_judge_gui import replay
from scratch_judge_gui.engine import Event
from scratch_judge_gui.testing.nocode import model
from scratch_judge_gui.testing.nocode.recording import Input, actions_from_recording


def steps_from_play(
    played: Mapping[int, Sequence[replay.Action]], frames: int, *, with_moves: bool
) -> tuple[model.Action, ...]:
    """The keyboard's repeats are left out, since a test repeats a held key by itself."""
    held: set[str] = set()
    inputs: dict[int, list[Input]] = {}
    for frame in sorted(played):
        kept = inputs[frame] = []
        for action in played[frame]:
            match action:
                case replay.FlagClick():
                    kept.append(model.GreenFlag())
                case replay.StopClick():
                    kept.append(model.StopSign())
                case replay.TypedAnswer(text):
                    kept.append(model.Answer(text))
                case Event(key=str(key), down=down) if bool(down) != (key in held):
                    held ^= {key}
                    # Some systems report a repeat as a release and a press, both at once.
                    if down and kept[-1:] == [Event(0, key=key, down=False)]:
                        kept.pop()
                    else:
                        kept.append(action)
                case Event(key=None, mouse=(x, y), down=down) if with_moves or down is not None:
                    kept.append(Event(0, mouse=(round(x), round(y)), down=down))
    return actions_from_recording(inputs, frames)
