"""The view box that Scratch gives a drawing that has none."""

from collections.abc import Iterable

from scratch_judge_gui.stage.svg.markup import Element
from scratch_judge_gui.stage.svg.numbers import length, numbers
from scratch_judge_gui.stage.svg.paths import outermost_points, read_path
from scratch_judge_gui.stage.svg.shapes import SvgShape, shapes_in
from scratch_judge_gui.stage.svg.text import line_corners


def measure(root: Element) -> list[float]:
    """Left, top, width and height: the shapes' bounding box, with room all round for the widest stroke."""
    shapes = list(shapes_in(root))
    points = [point for shape in shapes for point in _outline(shape)]
    if not points:
        return [0.0, 0.0, 0.0, 0.0]
    left, top, width, height = _box_around(points)
    stroke = max(_room_for_stroke(shape) for shape in shapes) if width and height else 0.0
    return [left - stroke / 2, top - stroke / 2, width + stroke, height + stroke]


def _room_for_stroke(shape: SvgShape) -> float:
    return max(shape.stroke_width, 1.0 if "stroke" in shape.styles else 0.0)


def _box_around(points: list[complex]) -> tuple[float, float, float, float]:
    across, down = [point.real for point in points], [point.imag for point in points]
    return min(across), min(down), max(across) - min(across), max(down) - min(down)


def _outline(shape: SvgShape) -> Iterable[complex]:
    if shape.element.tag == "path":
        return outermost_points(read_path(shape.element.attributes.get("d", ""), shape.matrix))
    if not (points := _own_points(shape)):
        return ()
    # Any other shape counts with its whole box, however it is turned.
    left, top, width, height = _box_around(points)
    return [shape.matrix.apply(complex(x, y)) for x in (left, left + width) for y in (top, top + height)]


def _own_points(shape: SvgShape) -> list[complex]:
    given = shape.element.attributes

    def pair(x: str, y: str) -> complex:
        return complex(length(given.get(x)), length(given.get(y)))

    match shape.element.tag:
        case "text":
            return list(line_corners(shape))
        case "line":
            return [pair("x1", "y1"), pair("x2", "y2")]
        case "polygon" | "polyline":
            values = numbers(given.get("points", ""))
            return list(map(complex, values[::2], values[1::2]))
        case "circle" | "ellipse":
            radius = pair("r", "r") or pair("rx", "ry")
            corner, size = pair("cx", "cy") - radius, 2 * radius
        case _:
            corner, size = pair("x", "y"), pair("width", "height")
    return [corner, corner + size] if size.real > 0 and size.imag > 0 else []
