"""Walks the shapes that an SVG draws, and treats their strokes as Scratch does."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from scratch_judge_gui.stage.svg.markup import Element, length
from scratch_judge_gui.stage.svg.matrix import Matrix, read_transform
from scratch_judge_gui.stage.svg.paths import read_path, write_path

_GROUPS = {"svg", "g", "switch"}
_SHAPES = {"circle", "ellipse", "image", "line", "path", "polygon", "polyline", "rect", "text"}
_INHERITED = ("stroke", "stroke-width", "font-family", "font-size", "text-anchor", "xml:space")


class SvgShape(NamedTuple):
    """`styles` has the inherited properties too. `matrix` leads to the root's coordinates."""

    element: Element
    styles: dict[str, str]
    matrix: Matrix

    @property
    def stroke_width(self) -> float:
        """Scratch moves a path's transform into its points, and gives the stroke the mean of the two stretches."""
        width = length(self.styles.get("stroke-width"), 1.0)
        if self.element.tag != "path" or not (across := abs(self.matrix.across)):
            return width
        return width * math.hypot(across, self.matrix.determinant / across) / math.sqrt(2)


def shapes_in(
    element: Element, styles: dict[str, str] | None = None, matrix: Matrix | None = None
) -> Iterator[SvgShape]:
    if element.style("display") == "none":
        return
    styles = styles_of(element, styles or {})
    matrix = (matrix or Matrix()).after(read_transform(element.attributes.get("transform", "")))
    if element.tag in _SHAPES:
        yield SvgShape(element, styles, matrix)
    elif element.tag in _GROUPS:
        for child in element.children:
            yield from shapes_in(child, styles, matrix)


def styles_of(element: Element, inherited: dict[str, str]) -> dict[str, str]:
    return inherited | {name: value for name in _INHERITED if (value := element.style(name))}


def even_out_strokes(root: Element) -> None:
    """A stretched path keeps a stroke of one width all round."""
    for shape in list(shapes_in(root)):
        path, matrix = shape.element, shape.matrix
        if path.tag != "path" or shape.styles.get("stroke", "none") == "none" or not matrix.determinant:
            continue
        if min(abs(matrix.across * 1j - matrix.down), abs(matrix.across * 1j + matrix.down)) < abs(matrix.down) / 100:
            continue
        outline = write_path(read_path(path.attributes.get("d", ""), matrix))
        stroke = Element("path", {"d": outline, "transform": matrix.inverse().markup(), "fill": "none"})
        stroke.set_style("stroke-width", str(shape.stroke_width))
        path.tag, path.content = "g", [Element("path", {"d": path.attributes.pop("d", ""), "stroke": "none"}), stroke]
