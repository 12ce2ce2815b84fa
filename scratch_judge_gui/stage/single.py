"""Scratch's renderer keeps its numbers in single precision, and that shows in where a sprite stops."""

from array import array


def singles(*numbers: float) -> list[float]:
    return array("f", numbers).tolist()
