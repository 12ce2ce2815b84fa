"""How much CPU time a behaviour test gets."""

from dataclasses import replace

from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.problem import Point

_SPARE_SECONDS = 5.0
_SECONDS_A_GAME_SECOND = 1.0
_SPARE_SECONDS_A_CALL = 2.0


def rules_for(point: Point, rules: RunSettings) -> RunSettings:
    """A game may take as long as it would to play, which is many times what an ordinary one needs."""
    if point.game_seconds is None:
        return rules
    seconds = _SPARE_SECONDS + _SECONDS_A_GAME_SECOND * point.game_seconds
    return replace(rules, milliseconds=rules.milliseconds + 1000 * seconds)


def seconds_for_one_call(rules: RunSettings) -> float:
    """For one body or handler of the teacher's, or for loading the file."""
    return rules.milliseconds / 1000 + _SPARE_SECONDS_A_CALL
