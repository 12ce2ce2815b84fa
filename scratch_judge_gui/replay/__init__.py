"""Moving back and forth in one run."""

from scratch_judge_gui.replay.behaviour import BehaviourReplay
from scratch_judge_gui.replay.free_play import Action, FlagClick, FreePlay, StopClick, TypedAnswer
from scratch_judge_gui.replay.point import PointReplay
from scratch_judge_gui.replay.replay import Replay
from scratch_judge_gui.replay.view import BlockName, Fault, FaultKind, Overview, TimelineMarker, View

__all__ = [
    "Action",
    "BehaviourReplay",
    "BlockName",
    "Fault",
    "FaultKind",
    "FlagClick",
    "FreePlay",
    "Overview",
    "PointReplay",
    "Replay",
    "StopClick",
    "TimelineMarker",
    "TypedAnswer",
    "View",
]
