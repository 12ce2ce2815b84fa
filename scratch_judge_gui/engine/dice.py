"""Seeded random numbers."""

from scratch_judge_gui.engine.clock import Clock

DEFAULT_SEED = 20240101
MODULUS = 2**31 - 1
MULTIPLIER = 48271
_DRAWS_FOR_AN_ID = pow(MULTIPLIER, 20, MODULUS)


class Dice:
    """The MINSTD generator. The official VM can be given the same one, so that whole runs can be compared."""

    __slots__ = ("_clock", "_skipped", "state")

    def __init__(self, seed: int, clock: Clock) -> None:
        self.state = (seed - 1) % (MODULUS - 1) + 1
        self._clock = clock
        self._skipped = 0

    def roll(self) -> float:
        """A number between 0 and 1."""
        self._clock.changed = True
        if self._clock.ignored_draws != self._skipped:
            self.catch_up()
        self.state = self.state * MULTIPLIER % MODULUS
        return self.state / MODULUS

    def catch_up(self) -> None:
        """Skips the numbers that waiting blocks have drawn."""
        self.state = self.state * pow(MULTIPLIER, self._clock.ignored_draws - self._skipped, MODULUS) % MODULUS
        self._skipped = self._clock.ignored_draws

    def skip_id(self) -> None:
        """Scratch spends 20 random numbers on the id of each clone and bubble."""
        self.state = self.state * _DRAWS_FOR_AN_ID % MODULUS
