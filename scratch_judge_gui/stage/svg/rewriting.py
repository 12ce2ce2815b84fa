"""What Scratch does to an SVG before a browser draws it.

It takes the transforms, fills and strokes off the groups and gives them to the shapes, and it moves a path's transform
into its points. It sees only attributes. So what a style sheet says, and masks, patterns and dashes, stay behind.
"""

import math
import re

from scratch_judge_gui.stage.budget import TooCostly
from scratch_judge_gui.stage.svg.markup import Element, leading_number, plain_number, referred_id
from scratch_judge_gui.stage.svg.matrix import Matrix, transform_step
from scratch_judge_gui.stage.svg.paths import box_around, moved_path, outermost_points, read_path
from scratch_judge_gui.stage.svg.shapes import SHAPES

_CONTAINERS = {"svg", "g", "defs", "switch", "symbol", "marker", "pattern"}
_HANDED_DOWN = ("stroke-width", "fill", "stroke")
_MOST_COPIED_CHARACTERS = 2_000_000
_UNMOVED = Matrix()


def flatten(root: Element) -> None:
    """Raises ValueError where Scratch gives up."""
    flattening = _Flattening(root)
    flattening.visit(root, _UNMOVED, {"stroke-width": "1"})
    if flattening.copies:
        root.content.append(Element("defs", content=[*flattening.copies.values()]))


class _Flattening:
    def __init__(self, root: Element) -> None:
        elements = root.find_all()
        self.copies: dict[tuple[str, Matrix], Element] = {}
        self._by_id = {each.attributes["id"]: each for each in reversed(elements) if "id" in each.attributes}
        self._copied = 0
        sheets = (each.text if each.tag == "style" else each.attributes.get("style", "") for each in elements)
        self._styles_place_things = any("url(" in sheet or "transform" in sheet for sheet in sheets)

    def visit(self, element: Element, matrix: Matrix, handed: dict[str, str]) -> None:
        if element.tag not in _CONTAINERS and element.tag not in SHAPES:
            return
        given = element.attributes
        matrix = matrix.after(_read_transform(given.pop("transform", "")))
        handed = handed | {name: given.pop(name) for name in _HANDED_DOWN if name in given}
        if element.tag in _CONTAINERS:
            self._move_clip(element, matrix)
            for child in element.children:
                self.visit(child, matrix, handed)
            return
        given.update({name: value for name, value in handed.items() if value})
        if matrix == _UNMOVED:
            return
        width = plain_number(handed["stroke-width"])
        if element.tag == "path" and width and given.get("d") and not self._looks_the_same_unmoved(given, matrix):
            self._move_points(given, matrix, width)
        elif matrix.is_finite:
            given["transform"] = matrix.markup()

    def _looks_the_same_unmoved(self, path: dict[str, str], matrix: Matrix) -> bool:
        """The paint editor shifts every path, and moving all their points takes long."""
        is_shift = matrix.is_finite and (matrix.across, matrix.down) == (1, 1j)
        is_plain = not any("url(" in value or name == "transform-origin" for name, value in path.items())
        return is_shift and is_plain and not self._styles_place_things and "a" not in path["d"].lower()

    def _move_points(self, path: dict[str, str], matrix: Matrix, stroke_width: float) -> None:
        if not matrix.is_finite:
            path["d"] = ""
            return
        for paint in ("fill", "stroke"):
            if (gradient := self._by_id.get(referred_id(path.get(paint)))) and gradient.tag.endswith("Gradient"):
                path[paint] = self._moved_gradient(gradient, path["d"], matrix) or path[paint]
        path["d"] = moved_path(path["d"], matrix)
        path["stroke-width"] = str(stroke_width * matrix.mean_stretch)

    def _move_clip(self, group: Element, matrix: Matrix) -> None:
        name = referred_id(group.attributes.get("clip-path"))
        if matrix == _UNMOVED or not matrix.is_finite or (clip := self._by_id.get(name)) is None:
            return
        if (name, matrix) not in self.copies:
            moved = matrix.after(_read_transform(clip.attributes.get("transform", "")))
            self._keep_copy(clip, matrix, {"transform": moved.markup()})
        group.attributes["clip-path"] = self._address(name, matrix)

    def _moved_gradient(self, gradient: Element, outline: str, matrix: Matrix) -> str | None:
        """All paths with one gradient and one transform share the copy that was made to fit the first of them."""
        name = gradient.attributes["id"]
        if (name, matrix) not in self.copies:
            frame = _GradientFrame(gradient.attributes, outline)
            if gradient.tag == "radialGradient":
                places = frame.moved_circle(matrix)
            elif (ends := frame.moved_line(matrix)) is not None:
                places = ends
            else:
                stops = gradient.find_all("stop")
                return stops[-1].attributes.get("stop-color") if stops else None
            written = {key: f"{value:.4f}" for key, value in places.items() if math.isfinite(value)}
            self._keep_copy(gradient, matrix, written | {"gradientUnits": "userSpaceOnUse"})
        return self._address(name, matrix)

    def _keep_copy(self, original: Element, matrix: Matrix, changes: dict[str, str]) -> None:
        self._copied += len(original.markup())
        if self._copied > _MOST_COPIED_CHARACTERS:
            raise TooCostly
        copy = original.copy()
        copy.attributes.update(changes, id=f"moved-copy-{len(self.copies)}")
        self.copies[original.attributes["id"], matrix] = copy

    def _address(self, name: str, matrix: Matrix) -> str:
        return f"url(#{self.copies[name, matrix].attributes['id']})"


class _GradientFrame:
    """A gradient's own attributes, as places beside the path that it paints."""

    def __init__(self, given: dict[str, str], outline: str) -> None:
        self._given = given
        left, top, self._width, self._height = box_around(list(outermost_points(read_path(outline))) or [0j])
        self._in_shares = given.get("gradientUnits") != "userSpaceOnUse"
        self._to_path = Matrix(self._width, self._height * 1j, complex(left, top)) if self._in_shares else _UNMOVED

    def moved_circle(self, matrix: Matrix) -> dict[str, float]:
        """It stays a circle, however it is stretched."""
        centre = matrix.apply(self._to_path.apply(self._point("cx", "cy", "50%", "50%")))
        radius = self._value("r", "50%") * self._to_path.mean_stretch * matrix.mean_stretch
        places = {"cx": centre.real, "cy": centre.imag, "r": radius}
        if "fx" in self._given and "fy" in self._given:
            focus = matrix.apply(self._to_path.apply(self._point("fx", "fy", "0", "0")))
            places.update(fx=focus.real, fy=focus.imag)
        return places

    def moved_line(self, matrix: Matrix) -> dict[str, float] | None:
        """The bands of equal colour move with the path, and the line stays square to them. None if it has no length."""
        start, end = self._point("x1", "y1", "0", "0"), self._point("x2", "y2", "1", "0")
        if start == end:
            return None
        start, end = self._to_path.apply(start), self._to_path.apply(end)
        band = matrix.apply(start + (end - start) * 1j) - matrix.apply(start)
        start, end = matrix.apply(start), matrix.apply(end)
        end = start + band * 1j * ((end - start) / band).imag if band else start
        return {"x1": start.real, "y1": start.imag, "x2": end.real, "y2": end.imag}

    def _point(self, x: str, y: str, usual_x: str, usual_y: str) -> complex:
        return complex(self._value(x, usual_x), self._value(y, usual_y))

    def _value(self, name: str, usual: str) -> float:
        text = self._given.get(name, usual).strip()
        if not text.endswith("%"):
            return leading_number(text)
        whole = 1.0 if self._in_shares else self._width if "x" in name else self._height
        return leading_number(text) / 100 * whole


def _read_transform(text: str) -> Matrix:
    """Scratch's own reading, which skips a step that follows a comma, and takes "10-5" for one number."""
    matrix = _UNMOVED
    for step in re.split(r"\)\s*", text) if text else ():
        if not step:
            break
        name, bracket, inside = step.partition("(")
        if not bracket:
            raise ValueError("a transform has no brackets")
        first, *rest = map(leading_number, re.split(r"[\s,]+", inside.lstrip()))
        second, third = (0.0 if math.isnan(value) else value for value in [*rest, 0.0, 0.0][:2])
        arguments = {
            "matrix": [first, *rest, *[math.nan] * 5][:6],
            "translate": [first, second],
            "scale": [first, second or first],
            "rotate": [first, second, third],
        }.get(name.strip(), [first])
        matrix = matrix.after(transform_step(name.strip(), arguments))
    return matrix
