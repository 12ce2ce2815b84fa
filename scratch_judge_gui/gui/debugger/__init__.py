"""The window in which a run is stepped through, or a project is played."""

from scratch_judge_gui.gui.debugger.request import (
    DebugRequest,
    can_debug,
    play_request,
    point_request,
    smallest_request,
)
from scratch_judge_gui.gui.debugger.window import DebuggerWindow

__all__ = ["DebugRequest", "DebuggerWindow", "can_debug", "play_request", "point_request", "smallest_request"]
