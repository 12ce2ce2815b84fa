"""Variable and list monitors, and the box in which a question is answered."""

from collections.abc import Iterable
from typing import NamedTuple

import pygame

from scratch_judge_gui.engine.arithmetic import clamp
from scratch_judge_gui.engine.monitors import Readout
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.engine.values import to_number
from scratch_judge_gui.messages import tr
from scratch_judge_gui.stage.overlays.lettering import INK, shorten, width_of, wrap, write
from scratch_judge_gui.stage.overlays.shapes import OUTLINE, WHITE, Colour, draw_panel, smooth

_PANEL = (230, 240, 255)
_VARIABLE = (255, 140, 26)
_LIST = (255, 102, 26)
_CATEGORIES = {
    "motion": (76, 151, 255),
    "looks": (153, 102, 255),
    "sound": (207, 99, 207),
    "sensing": (92, 177, 214),
    "music": (15, 189, 140),
}
_TEXT_SIZE = 11
_MARGIN = 5
_ROW = 24
_BAR = 22
_BUTTON = (133, 92, 214)
_INSET = 8
_PADDING = 14
_FIELD_HEIGHT = 32
_QUESTION_SIZE = 12
_LINE_HEIGHT = 18
_MOST_LINES = 8
_KNOB = 12


class Track(NamedTuple):
    """The room in which a slider's knob moves, in steps from the stage's top left."""

    left: float
    top: float
    width: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.left + self.width and self.top - 2 <= y <= self.top + _KNOB + 2

    def share_at(self, x: float) -> float:
        return clamp((x - self.left - _KNOB / 2) / (self.width - _KNOB), 0, 1)


def slider_track(readout: Readout) -> Track:
    *_, label_width, value_width = _lettering(readout)
    left, top = _on_stage(readout.monitor.x, readout.monitor.y)
    return Track(left + 8, top + 23.5, label_width + value_width + 10)


def draw_monitors(surface: pygame.Surface, scale: float, readouts: Iterable[Readout]) -> None:
    free_top: float = _MARGIN
    for readout in readouts:
        monitor = readout.monitor
        left, top = _on_stage(monitor.x, monitor.y) if monitor.mode else _on_stage(_MARGIN, free_top)
        draw = _list if monitor.opcode == "data_listcontents" else _large if monitor.mode == "large" else _labelled
        height = draw(surface, scale, readout, left, top)
        if left < STAGE_WIDTH / 4 and top <= free_top + _BAR:
            free_top = max(free_top, top + height + _MARGIN)


def _on_stage(left: float, top: float) -> tuple[float, float]:
    return clamp(left, -STAGE_WIDTH, STAGE_WIDTH), clamp(top, -STAGE_HEIGHT, STAGE_HEIGHT)


def _colour(readout: Readout) -> Colour:
    return _CATEGORIES.get(readout.monitor.opcode.partition("_")[0], _VARIABLE)


def _centred(
    surface: pygame.Surface, scale: float, text: str, box: tuple[float, float, float, float], size: float, ink: Colour
) -> None:
    left, top, width, height = box
    write(surface, scale, text, left + (width - width_of(text, size)) / 2, top + height / 2, size, ink)


def _lettering(readout: Readout) -> tuple[str, str, float, float]:
    """The label and the value as they are shown, and the width of each."""
    label, text = shorten(readout.label, _TEXT_SIZE, 200), shorten(readout.texts[0], _TEXT_SIZE, 240)
    return label, text, width_of(label, _TEXT_SIZE), max(40, width_of(text, _TEXT_SIZE) + 8)


def _labelled(surface: pygame.Surface, scale: float, readout: Readout, left: float, top: float) -> float:
    monitor = readout.monitor
    label, text, label_width, value_width = _lettering(readout)
    width, height = label_width + value_width + 26, 40 if monitor.mode == "slider" else _BAR
    draw_panel(surface, scale, (left, top, width, height), _PANEL)
    write(surface, scale, label, left + 8, top + _BAR / 2, _TEXT_SIZE)
    value_box = (left + label_width + 18, top + 3, value_width, 16)
    draw_panel(surface, scale, value_box, _colour(readout), _colour(readout))
    _centred(surface, scale, text, value_box, _TEXT_SIZE, WHITE)
    if monitor.mode == "slider":
        span = monitor.slider_max - monitor.slider_min
        share = clamp((to_number(readout.texts[0]) - monitor.slider_min) / span, 0, 1) if 0 < span < 1e300 else 0
        track = slider_track(readout)
        draw_panel(surface, scale, (track.left, track.top + 3.5, track.width, 5), WHITE, radius=2)
        knob = track.left + share * (track.width - _KNOB), track.top, _KNOB, _KNOB
        draw_panel(surface, scale, knob, _VARIABLE, WHITE, radius=_KNOB / 2)
    return height


def _large(surface: pygame.Surface, scale: float, readout: Readout, left: float, top: float) -> float:
    text = shorten(readout.texts[0], 15, STAGE_WIDTH - 10)
    box = (left, top, max(48, width_of(text, 15) + 10), _ROW)
    draw_panel(surface, scale, box, _colour(readout))
    _centred(surface, scale, text, box, 15, WHITE)
    return _ROW


def _list(surface: pygame.Surface, scale: float, readout: Readout, left: float, top: float) -> float:
    width = clamp(readout.monitor.width or 100, 100, STAGE_WIDTH)
    height = clamp(readout.monitor.height or 200, 2 * _BAR + _ROW, STAGE_HEIGHT)
    draw_panel(surface, scale, (left, top, width, height), _PANEL)
    bars = (
        (shorten(readout.label, _TEXT_SIZE, width - 8), top),
        (tr("length {length}", length=readout.length), top + height - _BAR),
    )
    for text, bar_top in bars:
        draw_panel(surface, scale, (left, bar_top, width, _BAR), WHITE, OUTLINE)
        _centred(surface, scale, text, (left, bar_top, width, _BAR), _TEXT_SIZE, INK)
    for number, text in enumerate(readout.texts[: int((height - 2 * _BAR) // _ROW)]):
        row_top = top + _BAR + number * _ROW + 2
        write(surface, scale, str(number + 1), left + 5, row_top + 10, _TEXT_SIZE)
        draw_panel(surface, scale, (left + 22, row_top, width - 27, 21), _LIST, _LIST)
        write(surface, scale, shorten(text, _TEXT_SIZE, width - 36), left + 27, row_top + 10, _TEXT_SIZE, WHITE)
    return height


def draw_question(surface: pygame.Surface, scale: float, question: str) -> None:
    left, width = _INSET + _PADDING, STAGE_WIDTH - 2 * (_INSET + _PADDING)
    lines = wrap(question[:1000], _QUESTION_SIZE, width)[:_MOST_LINES] if question else []
    field_top = STAGE_HEIGHT - _INSET - _PADDING - _FIELD_HEIGHT
    top = field_top - _PADDING - len(lines) * _LINE_HEIGHT
    draw_panel(surface, scale, (_INSET, top, width + 2 * _PADDING, STAGE_HEIGHT - _INSET - top), WHITE, radius=8)
    for number, line in enumerate(lines):
        write(surface, scale, line, left, top + _PADDING + number * _LINE_HEIGHT + 3, _QUESTION_SIZE)
    draw_panel(surface, scale, (left, field_top, width, _FIELD_HEIGHT), WHITE, _BUTTON, radius=_FIELD_HEIGHT / 2)
    surface.blit(smooth(24, 24, scale, _tick), ((left + width - 28) * scale, (field_top + 4) * scale))


def _tick(surface: pygame.Surface, unit: float) -> None:
    pygame.draw.circle(surface, _BUTTON, (12 * unit, 12 * unit), 12 * unit)
    stroke = [(x * unit, y * unit) for x, y in ((6.5, 12), (10.5, 16), (17.5, 8))]
    pygame.draw.lines(surface, WHITE, False, stroke, round(3 * unit))
