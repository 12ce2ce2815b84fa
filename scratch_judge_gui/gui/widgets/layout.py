"""Layouts, declared in one expression."""

from typing import TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from scratch_judge_gui.gui.widgets.theme import GAP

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


def split(shares: dict[QWidget, int], *, vertical: bool = False, gap: int = GAP) -> QSplitter:
    """The widgets with a handle to drag between them. At first each has its share, given in hundreds."""
    orientation = Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=gap)
    for widget in shares:
        splitter.addWidget(widget)
    # Far more than there is room for, so that they count as proportions.
    splitter.setSizes([10 * share for share in shares.values()])
    return splitter


def stack(*pages: QWidget) -> QStackedWidget:
    """Shows one of the pages at a time, beginning with the first."""
    stacked = QStackedWidget()
    for page in pages:
        stacked.addWidget(page)
    return stacked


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
