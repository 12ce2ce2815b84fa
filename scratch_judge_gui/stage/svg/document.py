"""An SVG's measurements, and the markup that draws it at a given scale."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from scratch_judge_gui.stage.svg import scratch2
from scratch_judge_gui.stage.svg.markup import Element, length, numbers, parse, plain_number, referred_id
from scratch_judge_gui.stage.svg.paths import box_around, outermost_points, read_path
from scratch_judge_gui.stage.svg.rewriting import flatten
from scratch_judge_gui.stage.svg.shapes import SvgShape, own_points, shapes_in
from scratch_judge_gui.stage.svg.styles import apply_styles
from scratch_judge_gui.stage.svg.text import line_corners, use_bundled_fonts

_LONGEST_SIDE = 1e9


@dataclass(frozen=True, slots=True)
class SvgDocument:
    """`left`, `top`, `width` and `height` are the view box.

    `families` are the fonts that an attribute names. Scratch gives the browser no others of its own.
    """

    root: Element
    families: frozenset[str]
    left: float
    top: float
    width: float
    height: float

    def prepare(self) -> None:
        """Makes the tree into one that the renderer draws as a browser draws the original."""
        given = self.root.attributes
        _settle_references(self.root)
        use_bundled_fonts(self.root, self.families)
        # Scratch sizes the costume by its view box, and yet draws it at the size that it asks for.
        width, height = length(given.get("width"), self.width), length(given.get("height"), self.height)
        given.update(x="0", y="0", width=str(width), height=str(height))
        given["viewBox"] = f"{self.left} {self.top} {self.width} {self.height}"
        # Where the image's own edge cuts the drawing off, the renderer can do without a layer.
        given["overflow"] = "visible" if width >= self.width and height >= self.height else "hidden"

    def markup(self, columns: int, rows: int, scale: float) -> str:
        """For an image of that many pixels, which cuts off what does not fit."""
        given, background = self.root.attributes, ""
        if colour := given.get("background-color"):
            paint = {"width": given["width"], "height": given["height"], "fill": colour}
            background = Element("rect", paint | {"opacity": given.get("opacity", "1")}).markup()
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{columns}" height="{rows}">'
            f'<g transform="scale({scale})" fill="none">{background}<g fill="black">{self.root.markup()}</g></g></svg>'
        )


def read_svg(content: bytes, *, from_scratch2: bool) -> SvgDocument:
    """Raises ValueError if Scratch would show its stand-in."""
    root = parse(content.decode(errors="replace"))
    given = root.attributes
    if from_scratch2:
        scratch2.mend_gradients(root)
    flatten(root)
    if from_scratch2:
        scratch2.mend(root)
    elements = [element.attributes for element in root.find_all()]
    families = frozenset(each.get("font-family", "") for each in elements)
    stroke = max(max(plain_number(each.get("stroke-width", "")), bool(each.get("stroke"))) for each in elements)
    apply_styles(root)
    if from_scratch2 or not given.get("viewBox"):
        box = _measure(root, stroke)
        given.update(width=str(box[2]), height=str(box[3]))
    else:
        box = numbers(given["viewBox"])
        if not (given.get("width") and given.get("height")):
            given.update(width="", height="")
    if len(box) != 4 or min(box[2:]) < 0:
        box = [0.0, 0.0, 0.0, 0.0]
    if not all(math.isfinite(number) and abs(number) <= _LONGEST_SIDE for number in box):
        raise ValueError("the drawing is too large")
    return SvgDocument(root, families, *box)


def _settle_references(root: Element) -> None:
    """Of two elements with one id, the first counts. A filter is always empty, and then hides what it is used on."""
    by_id: dict[str, Element] = {}
    elements = root.find_all()
    for element in elements:
        if (name := element.attributes.get("id")) and by_id.setdefault(name, element) is not element:
            del element.attributes["id"]
    for element in elements:
        given = element.attributes
        for name, tag in (("filter", "filter"), ("clip-path", "clipPath"), ("mask", "mask")):
            if wanted := referred_id(given.get(name)):
                if wanted not in by_id or by_id[wanted].tag != tag:
                    del given[name]
                elif name == "filter":
                    given["display"] = "none"


def _measure(root: Element, stroke: float) -> list[float]:
    """Left, top, width and height: the shapes' bounding box, with room all round for the stroke."""
    if not (points := [point for shape in shapes_in(root) for point in _outline(shape)]):
        return [0.0, 0.0, 0.0, 0.0]
    left, top, width, height = box_around(points)
    stroke = stroke if width and height else 0.0
    return [left - stroke / 2, top - stroke / 2, width + stroke, height + stroke]


def _outline(shape: SvgShape) -> Iterable[complex]:
    """A shape counts with its whole box, however that is turned."""
    if shape.element.tag == "path":
        points = list(outermost_points(read_path(shape.element.attributes.get("d", ""))))
    else:
        points = list(line_corners(shape)) if shape.element.tag == "text" else own_points(shape.element)
    if not points:
        return ()
    left, top, width, height = box_around(points)
    return [shape.matrix.apply(complex(x, y)) for x in (left, left + width) for y in (top, top + height)]
