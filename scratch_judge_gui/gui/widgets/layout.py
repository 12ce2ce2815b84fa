"""Layouts, declared in one expression."""

from typing import TypeAlias, TypeVar

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

# A number is a gap of that many pixels, and a pair gives a part its share of the spare room.
Part: TypeAlias = QWidget | QLayout | int | tuple[QWidget | QLayout | None, int]
Margins: TypeAlias = int | tuple[int, int, int, int] | None

STRETCH: Part = (None, 1)

_Box = TypeVar("_Box", bound=QBoxLayout)


def row(*parts: Part, on: QWidget | None = None, margins: Margins = None, spacing: int | None = None) -> QHBoxLayout:
    """The parts from left to right. With `on`, it is that widget's layout."""
    return _filled(QHBoxLayout() if on is None else QHBoxLayout(on), parts, margins, spacing)


def column(*parts: Part, on: QWidget | None = None, margins: Margins = None, spacing: int | None = None) -> QVBoxLayout:
    """The parts from top to bottom. With `on`, it is that widget's layout."""
    return _filled(QVBoxLayout() if on is None else QVBoxLayout(on), parts, margins, spacing)


def centred(*widgets: QWidget) -> QHBoxLayout:
    """The widgets side by side, at their own width, in the middle."""
    return row(STRETCH, *widgets, STRETCH)


def _filled(box: _Box, parts: tuple[Part, ...], margins: Margins, spacing: int | None) -> _Box:
    if margins is not None:
        box.setContentsMargins(*(margins if isinstance(margins, tuple) else (margins,) * 4))
    if spacing is not None:
        box.setSpacing(spacing)
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(share)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item, share)
        else:
            box.addWidget(item, share)
    return box
