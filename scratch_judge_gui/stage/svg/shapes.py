"""Walks the shapes that an SVG draws, once its styles are attributes."""

from collections.abc import Iterator
from typing import NamedTuple

from scratch_judge_gui.stage.svg.markup import Element, length, numbers
from scratch_judge_gui.stage.svg.matrix import Matrix, read_transform

GROUPS = {"svg", "g", "switch"}
SHAPES = {"circle", "ellipse", "image", "line", "path", "polygon", "polyline", "rect", "text"}
_INHERITED = {
    *("fill", "stroke", "stroke-width", "stroke-dasharray", "marker-start", "marker-mid", "marker-end"),
    *("fill-opacity", "stroke-opacity"),
    *("font-family", "font-size", "font-weight", "letter-spacing", "text-anchor", "xml:space"),
}
_USUAL_FONT_SIZE = 16.0


class SvgShape(NamedTuple):
    """`styles` has the inherited properties too. `matrix` leads to the root's coordinates."""

    element: Element
    styles: dict[str, str]
    matrix: Matrix


def shapes_in(
    element: Element, styles: dict[str, str] | None = None, matrix: Matrix | None = None
) -> Iterator[SvgShape]:
    if element.attributes.get("display") == "none":
        return
    styles = styles_of(element, styles or {})
    matrix = (matrix or Matrix()).after(read_transform(element.attributes.get("transform", "")))
    if element.tag in SHAPES:
        yield SvgShape(element, styles, matrix)
    elif element.tag in GROUPS:
        for child in element.children:
            yield from shapes_in(child, styles, matrix)


def styles_of(element: Element, inherited: dict[str, str]) -> dict[str, str]:
    own = {name: value for name, value in element.attributes.items() if name in _INHERITED and value}
    if size := own.get("font-size"):
        outer = font_size(inherited)
        share = length(size[:-1], 100) / 100 if size.endswith("%") else 1
        own["font-size"] = str(length(size, outer * share, outer))
    return inherited | own


def font_size(styles: dict[str, str]) -> float:
    return length(styles.get("font-size"), _USUAL_FONT_SIZE)


def own_points(shape: Element) -> list[complex]:
    """The points, or two corners, of a shape that is neither a path nor text."""

    def pair(x: str, y: str) -> complex:
        return complex(length(shape.attributes.get(x)), length(shape.attributes.get(y)))

    match shape.tag:
        case "line":
            return [pair("x1", "y1"), pair("x2", "y2")]
        case "polygon" | "polyline":
            values = numbers(shape.attributes.get("points", ""))
            return list(map(complex, values[::2], values[1::2]))
        case "circle" | "ellipse":
            radius = pair("r", "r") or pair("rx", "ry")
            corner, size = pair("cx", "cy") - radius, 2 * radius
        case _:
            corner, size = pair("x", "y"), pair("width", "height")
    return [corner, corner + size] if size.real > 0 and size.imag > 0 else []
