"""Where an SVG's text lies, and which fonts draw it."""

import re
from collections.abc import Iterator

from scratch_judge_gui.stage.svg.fonts import font_named
from scratch_judge_gui.stage.svg.markup import Element, length
from scratch_judge_gui.stage.svg.shapes import SvgShape, shapes_in, styles_of

_DEFAULT_SIZE = 16.0
_SHARE_BEFORE_ANCHOR = {"middle": 0.5, "end": 1.0}


def line_corners(text: SvgShape) -> Iterator[complex]:
    """The corners of each line's box, which reaches from the font's ascent to its descent."""
    from scratch_judge_gui.stage.svg.text_width import text_width

    x = y = 0.0
    for element, styles in _spans(text.element, text.styles):
        font, size = font_named(styles.get("font-family")), length(styles.get("font-size"), _DEFAULT_SIZE)
        given = element.attributes
        x = length(given.get("x"), x, size) + length(given.get("dx"), 0, size)
        y = length(given.get("y"), y, size) + length(given.get("dy"), 0, size)
        words = re.sub("[\t\n\r]", " ", "".join(part for part in element.content if isinstance(part, str)))
        if styles.get("xml:space") != "preserve":
            words = " ".join(words.split())
        if words:
            width = text_width(words, font) * size
            x -= width * _SHARE_BEFORE_ANCHOR.get(styles.get("text-anchor", ""), 0.0)
            for edge in (y - font.ascent * size, y + font.descent * size):
                yield from (complex(x, edge), complex(x + width, edge))
            x += width


def use_bundled_fonts(root: Element) -> None:
    for text in [shape for shape in shapes_in(root) if shape.element.tag == "text"]:
        for element, styles in list(_spans(text.element, text.styles)):
            font = font_named(styles.get("font-family"))
            # Browsers pay no heed to this on `text`.
            element.attributes.pop("alignment-baseline", None)
            element.set_style("font-family", f"'{font.family}'")
            element.set_style("font-size", str(length(styles.get("font-size"), _DEFAULT_SIZE) * font.zoom))
            if element.style("font-weight") in (None, "normal"):
                element.set_style("font-weight", str(font.weight))


def _spans(element: Element, styles: dict[str, str]) -> Iterator[tuple[Element, dict[str, str]]]:
    yield element, styles
    for child in element.children:
        yield from _spans(child, styles_of(child, styles))
