"""An SVG's measurements, and the markup that draws it at a given scale."""

import math
from dataclasses import dataclass

from scratch_judge_gui.stage.svg import scratch2
from scratch_judge_gui.stage.svg.markup import Element, parse
from scratch_judge_gui.stage.svg.measure import measure
from scratch_judge_gui.stage.svg.numbers import length, numbers
from scratch_judge_gui.stage.svg.shapes import even_out_strokes
from scratch_judge_gui.stage.svg.text import use_bundled_fonts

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
