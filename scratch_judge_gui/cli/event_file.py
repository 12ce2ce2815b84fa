"""The file of `scj run --events`."""

import json
import math
from pathlib import Path

from scratch_judge_gui.engine import Event
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem.lines import read_test_file

_EXAMPLES = '{"frame": 3, "key": "space", "down": true} or {"frame": 5, "mouse": [10, 20]}'


def read_events(path: Path) -> list[Event]:
    try:
        saved = json.loads(read_test_file(path), parse_int=float)
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"{path} is not JSON ({error}). It should be an array of events like {_EXAMPLES}.") from None
    if not isinstance(saved, list):
        raise JudgeError(f"{path} should hold an array of events like {_EXAMPLES}.")
    events = list(map(_event, saved))
    if None in events:
        raise JudgeError(f"Event {events.index(None) + 1} in {path} is not understood. Write it like {_EXAMPLES}.")
    return [event for event in events if event]


def _event(saved: object) -> Event | None:
    match saved:
        case {"frame": float(frame), "key": str(key), "down": bool(down)} if frame.is_integer():
            return Event(int(frame), key=key, down=down)
        case {"frame": float(frame), "mouse": [float(x), float(y)], **rest} if frame.is_integer():
            button = rest.get("down")
            if math.isfinite(x + y) and isinstance(button, bool | None):
                return Event(int(frame), mouse=(x, y), down=button)
    return None
