"""Moving back and forth in one run."""

from .behaviour import BehaviourReplay
from .free_play import Action, Answer, FreePlay, GreenFlag, StopSign
from .point import PointReplay
from .replay import Replay
from .view import BlockName, Fault, FaultKind, Mark, Overview, View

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
