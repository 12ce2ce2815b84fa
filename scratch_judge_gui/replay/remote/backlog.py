"""The commands that wait while the worker is busy, kept as few as will do."""

from dataclasses import replace

from scratch_judge_gui.engine import Event
from scratch_judge_gui.replay.remote.protocol import Act, Command, Seek, SetBreakpoints, Step


def with_command(waiting: list[Command], command: Command) -> list[Command]:
    match waiting[-1:], command:
        case _, Seek():
            # Where the earlier moves would have led no longer matters.
            return [*(each for each in waiting if isinstance(each, SetBreakpoints | Act)), command]
        case [Step() as last], Step(unit, count) if last.unit is unit and last.count * count > 0:
            return [*waiting[:-1], replace(command, count=last.count + count)]
        case [Act(Event(key=None, down=None))], Act(Event(key=None)):
            return [*waiting[:-1], command]
    return [*waiting, command]
