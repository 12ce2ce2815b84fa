"""Joins a replay to the stage. In a log, a pen mark is a plain tuple: a Line's fields, a Look in a tuple, or ()."""

import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

from scratch_judge_gui.engine import Machine
from scratch_judge_gui.engine.scene import Look, Scene
from scratch_judge_gui.project import Project
from scratch_judge_gui.stage import Artwork, Line, Mark, Painter, PenLayer, Stage, Stamp

PlainMark = tuple[Any, ...]


class ReplayPicture(NamedTuple):
    width: int
    height: int
    rgba: bytes


class Pictures:
    def __init__(self, project: Project) -> None:
        self._artwork = Artwork(project)
        self._painter = Painter(self._artwork)
        self._drawn: tuple[bytes | None, list[PlainMark], PenLayer] = None, [], PenLayer(self._artwork)

    def pixels(self, on_mark: Callable[[PlainMark], None]) -> Callable[[Machine], Stage]:
        def log(mark: Mark) -> None:
            on_mark((tuple(mark.look),) if isinstance(mark, Stamp) else tuple(mark))

        return lambda machine: Stage(self._artwork, machine, on_mark=log)

    def flatten(self, base: bytes | None, marks: list[PlainMark]) -> bytes:
        return zlib.compress(self._pen_layer(base, marks).to_bytes(), 1)

    def paint(self, scene: Scene, base: bytes | None, marks: list[PlainMark], scale: float) -> ReplayPicture:
        picture = self._painter.paint(scene, self._pen_layer(base, marks), scale)
        return ReplayPicture(picture.width, picture.height, picture.rgba())

    def _pen_layer(self, base: bytes | None, marks: list[PlainMark]) -> PenLayer:
        """Playing forwards draws only the marks that are new."""
        old_base, old_marks, layer = self._drawn
        if base != old_base or marks[: len(old_marks)] != old_marks:
            old_marks, layer = [], PenLayer(self._artwork, zlib.decompress(base) if base else b"")
        for mark in marks[len(old_marks) :]:
            layer.apply(Stamp(Look(*mark[0])) if len(mark) == 1 else Line(*mark))
        self._drawn = base, marks[:], layer
        return layer
