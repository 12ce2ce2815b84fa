"""Moving back and forth in one run."""

from scratch_judge_gui.replay.behaviour import BehaviourReplay
from scratch_judge_gui.replay.free_play import Action, Answer, FreePlay, GreenFlag, StopSign
from scratch_judge_gui.replay.point import PointReplay
from scratch_judge_gui.replay.replay import Replay
from scratch_judge_gui.replay.view import BlockName, Fault, FaultKind, Mark, Overview, View

__all__ = [
    "Action",
    "Answer",
    "BehaviourReplay",
    "BlockName",
    "Fault",
    "FaultKind",
    "FreePlay",
    "GreenFlag",
    "Mark",
    "Overview",
    "PointReplay",
    "Replay",
    "StopSign",
    "View",
]
