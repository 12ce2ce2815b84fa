"""An SVG's measurements, and the markup that draws it at a given scale."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from scratch_judge_gui.stage.svg import scratch2
from scratch_judge_gui.stage.svg.markup import Element, length, numbers, parse
from scratch_judge_gui.stage.svg.paths import outermost_points, read_path
from scratch_judge_gui.stage.svg.shapes import SvgShape, even_out_strokes, shapes_in
from scratch_judge_gui.stage.svg.text import line_corners, use_bundled_fonts

_LONGEST_SIDE = 1e9


@dataclass(frozen=True, slots=True)
class SvgDocument:
    """`left`, `top`, `width` and `height` are the view box."""

    root: Element
    left: float
    top: float
    width: float
    height: float

    def into_markup(self, columns: int, rows: int, scale: float) -> str:
        """For an image of that many pixels, which cuts off what does not fit. This uses the document up."""
        root = self.root
        even_out_strokes(root)
        use_bundled_fonts(root)
        # Scratch sizes the costume by its view box, and yet draws it at the size that it asks for.
        for name, side in (("width", self.width), ("height", self.height)):
            root.attributes[name] = str(length(root.attributes.get(name), side))
        root.attributes.update(x="0", y="0", viewBox=f"{self.left} {self.top} {self.width} {self.height}")
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{columns}" height="{rows}">'
            f'<g transform="scale({scale})">{root.markup()}</g></svg>'
        )


def read_svg(content: bytes, *, from_scratch2: bool) -> SvgDocument:
    """Raises ValueError if Scratch would show its stand-in."""
    root = parse(content.decode(errors="replace"))
    given = root.attributes
    if from_scratch2:
        scratch2.mend(root)
    if from_scratch2 or not given.get("viewBox"):
        box = measure(root)
        given.update(width=str(box[2]), height=str(box[3]))
    else:
        box = numbers(given["viewBox"])
        if not (given.get("width") and given.get("height")):
            given.update(width="", height="")
    if len(box) != 4 or min(box[2:]) < 0:
        box = [0.0, 0.0, 0.0, 0.0]
    if not all(math.isfinite(number) and abs(number) <= _LONGEST_SIDE for number in box):
        raise ValueError("the drawing is too large")
    return SvgDocument(root, *box)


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
