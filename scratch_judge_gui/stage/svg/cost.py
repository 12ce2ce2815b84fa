"""Estimates the time and memory that the renderer will need for an SVG.

A pattern, mask, clip path or marker is drawn anew for each shape that uses it, and may use others itself. So a few
lines can stand for any amount of work. This follows them as the renderer would, and stops once the budget is passed.
"""

import binascii
import math
import re
from typing import NamedTuple

from scratch_judge_gui.stage.bitmap_header import bitmap_size
from scratch_judge_gui.stage.budget import COSTUME_BYTES, COSTUME_SECONDS, TooCostly
from scratch_judge_gui.stage.svg.markup import Element, leading_number, length, numbers, referred_id
from scratch_judge_gui.stage.svg.matrix import Matrix, read_transform
from scratch_judge_gui.stage.svg.paths import box_around, control_points
from scratch_judge_gui.stage.svg.shapes import GROUPS, SHAPES, own_points, styles_of

# Seconds for each
_BYTE_OF_MARKUP = 0.25e-6
_NUMBER = 2e-6
_CLOSING = 5e-6
_BYTE_OF_ARCS = 5e-6
_REFERENCE = 100e-6
_BYTE_OF_BITMAP = 20e-9
_TAG = 30e-6
_ELEMENT_DRAWN = 60e-6
_LETTER = 150e-6
_LETTER_FOR_A_SPAN = 1.5e-6
_PAIR_OF_DEFINITIONS = 15e-9
_POINT = 0.5e-6
_DASH = 10e-6
_CROSSING = 5e-9
_PIXEL_ALONG_AN_EDGE = 30e-9
_PIXEL_FILLED = 1.5e-9
_PIXEL_SHADED = 15e-9
_PIXEL_FOR_A_STOP = 0.7e-9
_PIXEL_OF_A_LAYER = 12e-9
_PIXEL_FILTERED = 150e-9
_PIXEL_DECODED = 15e-9
_PIXEL_HANDED_OVER = 30e-9

_PAINTS = ("fill", "stroke")
_DEEPEST = 220
_LONGEST_CHAIN = 32
# A layer holds all of its group, up to this many times the picture's width and height.
_LAYER_REACH = 5
_ONLY_DIGITS = bytes(ord("0" if chr(byte) in "0123456789" else " ") for byte in range(256))
_ARCS = re.compile(rb"[aA][-+.,0-9\s]{8,}+")
_SEE_THROUGH = re.compile(r"(?:rgb|hsl)a.*|#....|#........")
_BITMAP_DATA = re.compile(rb"base64,[^\"'<]*+")


def seconds_to_read(content: bytes) -> float:
    markup = _BITMAP_DATA.sub(b"", content)
    seconds = len(markup) * _BYTE_OF_MARKUP + len(content) * _BYTE_OF_BITMAP + markup.count(b"<") * _TAG
    if seconds > COSTUME_SECONDS:
        return math.inf
    seconds += markup.translate(_ONLY_DIGITS).count(b" 0") * _NUMBER + markup.lower().count(b"z") * _CLOSING
    return seconds + sum(map(len, _ARCS.findall(markup))) * _BYTE_OF_ARCS + markup.count(b"url(") * _REFERENCE


def seconds_to_draw(root: Element, size: complex, scale: float) -> float:
    """For a picture of that many pixels across and down. Raises TooCostly past a costume's budget."""
    estimate = _Estimate(root)
    estimate.spend(size.real * size.imag * _PIXEL_HANDED_OVER)
    estimate.draw(root, _Canvas(Matrix(scale, scale * 1j), size, size, 1, ()))
    return estimate.seconds


class _Canvas(NamedTuple):
    """Where an element is drawn, how many times, and inside which others. `size` is in pixels."""

    matrix: Matrix
    size: complex
    picture_size: complex
    times: int
    inside: tuple[Element, ...]

    def visible(self, corners: list[complex]) -> complex:
        _, _, width, height = box_around(corners or [0j])
        return complex(min(self.size.real, width + 2), min(self.size.imag, height + 2))

    def moved(self, matrix: Matrix) -> "_Canvas":
        return self._replace(matrix=self.matrix.after(matrix))


class _Drawn(NamedTuple):
    """Two corners of what was drawn, in pixels, and the most memory that it held."""

    corners: list[complex]
    bytes: float


class _Estimate:
    def __init__(self, root: Element) -> None:
        self.seconds = 0.0
        self._by_id = {each.attributes["id"]: each for each in root.find_all() if "id" in each.attributes}
        self._viewport = max(numbers(root.attributes["viewBox"])[2:])
        self._styles = {root: styles_of(root, {})}
        for element in root.find_all():
            self._styles.update({child: styles_of(child, self._styles[element]) for child in element.children})
            self._chain(element)
        definitions = sum(each.tag not in SHAPES and each.tag not in GROUPS for each in self._by_id.values())
        self.spend(definitions**2 * _PAIR_OF_DEFINITIONS)

    def spend(self, seconds: float, held_bytes: float = 0) -> None:
        self.seconds += seconds
        if not (self.seconds <= COSTUME_SECONDS and held_bytes <= COSTUME_BYTES):
            raise TooCostly

    def draw(self, element: Element, canvas: _Canvas) -> _Drawn:
        given = element.attributes
        self.spend(_ELEMENT_DRAWN * canvas.times)
        if given.get("display") == "none" or (element.tag not in SHAPES and element.tag not in GROUPS):
            return _Drawn([], 0)
        if "transform" in given:
            canvas = canvas.moved(read_transform(given["transform"]))
        if has_layer := _has_layer(element):
            canvas = canvas._replace(size=canvas.picture_size * _LAYER_REACH)
        if element.tag == "svg":
            sides = self._size(given.get("width") or "100%"), self._size(given.get("height") or "100%")
            canvas = canvas.moved(_view(given, complex(*sides)))
        drawn = self._shape(element, canvas) if element.tag in SHAPES else self._content(element, canvas)
        return self._layer(element, canvas, drawn) if has_layer else drawn

    def _content(self, element: Element, canvas: _Canvas) -> _Drawn:
        """The renderer leaves out what lies inside itself."""
        if element in canvas.inside:
            return _Drawn([], 0)
        if len(canvas.inside) > _DEEPEST:
            raise TooCostly
        canvas = canvas._replace(inside=(*canvas.inside, element))
        parts = [self.draw(child, canvas) for child in element.children]
        corners = [corner for part in parts for corner in part.corners]
        return _Drawn(_two_corners(corners), max((part.bytes for part in parts), default=0))

    def _layer(self, element: Element, canvas: _Canvas, drawn: _Drawn) -> _Drawn:
        size, layers, inner = canvas.visible(drawn.corners), 1, drawn.bytes
        if filters := element.attributes.get("filter", "").count("("):
            reach = 6 * canvas.matrix.largest_stretch * sum(map(abs, numbers(element.attributes["filter"])))
            size, layers = canvas.visible([0j, size + complex(reach, reach)]), 4
            self.spend(_area(size) * filters * _PIXEL_FILTERED * canvas.times)
        for name in ("clip-path", "mask"):
            user, cover_canvas = element, canvas._replace(size=size)
            while (cover := self._named_by(user, name)) and cover not in cover_canvas.inside:
                in_shares = "objectBoundingBox" in map(cover.attributes.get, ("clipPathUnits", "maskContentUnits"))
                own = cover_canvas._replace(matrix=Matrix(size.real, size.imag * 1j)) if in_shares else cover_canvas
                own = own.moved(read_transform(cover.attributes.get("transform", "")))
                inner, layers = max(inner, self._content(cover, own).bytes), layers + 1
                self.spend((_ELEMENT_DRAWN + 3 * _area(size) * _PIXEL_OF_A_LAYER) * canvas.times)
                user, cover_canvas = cover, cover_canvas._replace(inside=(*cover_canvas.inside, cover))
        held = inner + 4 * layers * _area(size)
        self.spend(_area(size) * _PIXEL_OF_A_LAYER * canvas.times, held)
        return _Drawn(drawn.corners, held)

    def _shape(self, shape: Element, canvas: _Canvas) -> _Drawn:
        styles, stretch = self._styles[shape], canvas.matrix.largest_stretch
        points = self._points(shape)
        left, top, width, height = box_around(points or [0j])
        is_stroked = styles.get("stroke", "none") != "none"
        pen = self._size(styles.get("stroke-width", "1")) if is_stroked else 0.0
        xs, ys = (left - pen / 2, left + width + pen / 2), (top - pen / 2, top + height + pen / 2)
        corners = _two_corners([canvas.matrix.apply(complex(x, y)) for x in xs for y in ys])
        size = canvas.visible(corners)
        outline = sum(map(abs, map(complex.__sub__, points, points[1:])))
        edges = min(outline * stretch, len(points) * abs(size)) * (3 if is_stroked else 1)
        seconds = len(points) * _POINT + edges * _PIXEL_ALONG_AN_EDGE + (edges / abs(size)) ** 2 * _CROSSING
        if is_stroked and (dashes := numbers(styles.get("stroke-dasharray", ""))) and sum(dashes) > 0:
            count = max(outline, 2 * (width + height)) * len(dashes) / sum(dashes) / 2
            seconds += count * (_DASH + 4 * min(abs(size), pen * stretch) * _PIXEL_ALONG_AN_EDGE)
        held = 0.0
        if shape.tag == "image" and (data := shape.attributes.get("href", "").partition(",")[2]):
            _, columns, rows = bitmap_size(binascii.a2b_base64(data))
            seconds += columns * rows * _PIXEL_DECODED + len(data) * _BYTE_OF_BITMAP + _area(size) * _PIXEL_SHADED
            held = 8 * columns * rows
        parts = shape.find_all()
        # A run of text is shaped once for each of its spans.
        running_on = [part for part in parts if "x" not in part.attributes and "y" not in part.attributes]
        seconds += len(running_on) * sum(len(part.text) for part in parts) * _LETTER_FOR_A_SPAN
        for part in parts:
            if words := part.text.strip():
                letter = min(abs(size), length(self._styles[part].get("font-size"), 16) * stretch)
                seconds += len(words) * (_LETTER + 8 * letter * _PIXEL_ALONG_AN_EDGE)
            if part is shape or words:
                painted = size if part is shape else canvas.visible([0j, complex(letter * len(words), letter)])
                held = max(
                    held, *(self._paint(part, name, canvas, painted, complex(width, height)) for name in _PAINTS)
                )
        self.spend(seconds * canvas.times, held)
        return _Drawn(corners, max(held, self._markers(shape, canvas, len(points))))

    def _points(self, shape: Element) -> list[complex]:
        given = shape.attributes
        if shape.tag == "path":
            return control_points(given.get("d", ""))
        if shape.tag == "text":
            parts = shape.find_all()
            size = max(length(self._styles[part].get("font-size"), 16) for part in parts)
            return [0j, complex(size * sum(len(part.text) for part in parts), size * len(parts))]
        in_percent = {name: str(self._size(value)) for name, value in given.items() if value.endswith("%")}
        return own_points(Element(shape.tag, given | in_percent))

    def _paint(self, shape: Element, name: str, canvas: _Canvas, size: complex, box: complex) -> float:
        """The bytes that a fill or a stroke holds."""
        paint = self._styles[shape].get(name, "black" if name == "fill" else "none")
        if (server := self._by_id.get(referred_id(paint))) is None:
            is_mixed = self._styles[shape].get(f"{name}-opacity", "1") != "1" or _SEE_THROUGH.fullmatch(paint)
            rate = 0 if paint == "none" else _PIXEL_SHADED if is_mixed else _PIXEL_FILLED
            self.spend(_area(size) * rate * canvas.times)
            return 0
        chain = self._chain(server)
        source = next((each for each in chain if each.children), server)
        stops = len(source.content)
        self.spend((_area(size) * (_PIXEL_SHADED + stops * _PIXEL_FOR_A_STOP) + stops * _POINT) * canvas.times)
        if server.tag != "pattern":
            return 0
        given = {key: value for each in reversed(chain) for key, value in each.attributes.items()}
        width, height = given.get("width", ""), given.get("height", "")
        if given.get("patternUnits") == "userSpaceOnUse":
            tile = complex(self._size(width), self._size(height))
        else:
            tile = complex(self._size(width, 1) * box.real, self._size(height, 1) * box.imag)
        matrix = canvas.matrix.after(read_transform(given.get("patternTransform", "")))
        pixels = tile * matrix.largest_stretch + 1 + 1j
        self.spend(_area(pixels) * _PIXEL_OF_A_LAYER * canvas.times, 4 * _area(pixels))
        in_shares = given.get("patternContentUnits") == "objectBoundingBox" and "viewBox" not in given
        matrix = matrix.after(Matrix(box.real, box.imag * 1j) if in_shares else _view(given, tile))
        return 4 * _area(pixels) + self._content(source, canvas._replace(matrix=matrix, size=pixels)).bytes

    def _markers(self, shape: Element, canvas: _Canvas, points: int) -> float:
        styles, held = self._styles[shape], 0.0
        for name, count in (("marker-start", 1), ("marker-mid", points), ("marker-end", 1)):
            if count and (marker := self._by_id.get(referred_id(styles.get(name)))):
                given = marker.attributes
                pen = 1.0 if given.get("markerUnits") == "userSpaceOnUse" else length(styles.get("stroke-width"), 1)
                frame = complex(*(self._size(given.get(side, "3")) for side in ("markerWidth", "markerHeight")))
                own = canvas.moved(Matrix(pen, pen * 1j).after(_view(given, frame)))
                own = own._replace(times=canvas.times * count, size=canvas.picture_size * _LAYER_REACH)
                held = max(held, self._layer(marker, own, self._content(marker, own)).bytes)
        return held

    def _named_by(self, element: Element, name: str) -> Element | None:
        return self._by_id.get(referred_id(element.attributes.get(name)))

    def _chain(self, element: Element) -> list[Element]:
        """With those that it takes attributes and content from. A ring is cut, since the renderer may not leave it."""
        chain = [element]
        while (link := chain[-1].attributes.get("href", "")).startswith("#") and (other := self._by_id.get(link[1:])):
            if other in chain:
                del chain[-1].attributes["href"]
            elif len(chain) < _LONGEST_CHAIN:
                chain.append(other)
            else:
                raise TooCostly
        return chain

    def _size(self, text: str, whole: float | None = None) -> float:
        """A unit that depends on a font counts as a large letter."""
        number = abs(leading_number(text))
        if math.isnan(number):
            return 0.0
        if text.strip().endswith("%"):
            return number / 100 * (self._viewport if whole is None else whole)
        return abs(length(text, 100 * number, em=100))


def _has_layer(element: Element) -> bool:
    given = element.attributes
    if element.tag == "svg" and given.get("overflow") != "visible":
        return True
    is_covered = any(given.get(name, "none") != "none" for name in ("clip-path", "mask", "filter"))
    return is_covered or "style" in given or given.get("opacity", "1") != "1"


def _view(given: dict[str, str], size: complex) -> Matrix:
    """How a view box enlarges its content, at most."""
    match numbers(given.get("viewBox", "")):
        case [_, _, width, height] if width > 0 and height > 0:
            zoom = max(size.real / width, size.imag / height)
            return Matrix(zoom, zoom * 1j)
    return Matrix()


def _two_corners(points: list[complex]) -> list[complex]:
    if not points:
        return []
    left, top, width, height = box_around(points)
    return [complex(left, top), complex(left + width, top + height)]


def _area(size: complex) -> float:
    return size.real * size.imag
