"""Seeded random numbers."""

from scratch_judge_gui.engine.clock import Clock

DEFAULT_SEED = 20240101
_MODULUS = 2**31 - 1
_MULTIPLIER = 48271
_DRAWS_FOR_AN_ID = pow(_MULTIPLIER, 20, _MODULUS)


class Dice:
    """The MINSTD generator. The official VM can be given the same one, so that whole runs can be compared."""

    __slots__ = ("_clock", "_state")

    def __init__(self, seed: int, clock: Clock) -> None:
        self._state = (seed - 1) % (_MODULUS - 1) + 1
        self._clock = clock

    def roll(self) -> float:
        """A number between 0 and 1."""
        clock = self._clock
        clock.changed = True
        if clock.ignored_draws:
            self._state = self._state * pow(_MULTIPLIER, clock.ignored_draws, _MODULUS) % _MODULUS
            clock.ignored_draws = 0
        self._state = self._state * _MULTIPLIER % _MODULUS
        return self._state / _MODULUS

    def skip_id(self) -> None:
        """Scratch spends 20 random numbers on the id of each clone and bubble."""
        self._state = self._state * _DRAWS_FOR_AN_ID % _MODULUS
