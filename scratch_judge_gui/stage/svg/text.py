"""Where an SVG's text lies, and which fonts draw it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from scratch_judge_gui.stage.budget import TooCostly
from scratch_judge_gui.stage.svg.fonts import Font, font_named
from scratch_judge_gui.stage.svg.markup import Element, length
from scratch_judge_gui.stage.svg.shapes import SvgShape, font_size, shapes_in, styles_of

_SHARE_BEFORE_ANCHOR = {"middle": 0.5, "end": 1.0}
_PLACES = ("x", "y", "dx", "dy")
_MOST_LETTERS = 20_000


@dataclass(slots=True)
class _Letter:
    """`span` is the element that holds it. `place` is on the base line."""

    character: str
    span: Element
    font: Font
    size: float
    place: complex
    advance: float


def line_corners(text: SvgShape) -> Iterator[complex]:
    """Corners of each letter's box, which reaches from the font's ascent to its descent."""
    from scratch_judge_gui.stage.svg.letters import span_of

    for letter in _laid_out(text, None):
        left, right = span_of(letter.character, letter.font)
        yield letter.place + complex(left, -letter.font.ascent) * letter.size
        yield letter.place + complex(right, letter.font.descent) * letter.size


def use_bundled_fonts(root: Element, families: Collection[str]) -> None:
    """Of Scratch's fonts, only `families` are at hand."""
    texts = [shape for shape in shapes_in(root) if shape.element.tag == "text"]
    if sum(len(span.text) for text in texts for span in text.element.find_all()) > _MOST_LETTERS:
        raise TooCostly
    for text in texts:
        spans = list(_spans(text.element, text.styles))
        fonts = [font_named(styles.get("font-family"), families) for _, styles in spans]
        is_fitted = any(font.stands_for for font in fonts) and not text.element.find_all("textPath")
        letters = _laid_out(text, families) if is_fitted else []
        for (span, styles), font in zip(spans, fonts, strict=True):
            # Browsers pay no heed to this on `text`.
            span.attributes.pop("alignment-baseline", None)
            span.attributes.update({"font-family": f"'{font.family}'", "font-size": str(font_size(styles) * font.zoom)})
            if styles.get("font-weight", "normal") == "normal":
                span.attributes["font-weight"] = str(font.weight)
        if is_fitted:
            _set_one_by_one(text.element, letters)


def _set_one_by_one(text: Element, letters: list[_Letter]) -> None:
    """Each letter of a stand-in font is stretched to cover what Scratch's own would."""
    from scratch_judge_gui.stage.svg.letters import fit_of

    for span in text.find_all():
        span.content = [*span.children]
        for name in (*_PLACES, "textLength"):
            span.attributes.pop(name, None)
        span.attributes.update({"text-anchor": "start", "letter-spacing": "0"})
    for letter in letters:
        if not letter.character.isspace():
            fit = fit_of(letter.character, letter.font)
            place = letter.place + complex(fit.right, -fit.up) * letter.size
            sizes = {"font-size": fit.size * letter.size, "textLength": fit.width * letter.size}
            given = {name: f"{value:.3f}" for name, value in (sizes | {"x": place.real, "y": place.imag}).items()}
            letter.span.content.append(
                Element("tspan", given | {"lengthAdjust": "spacingAndGlyphs"}, [letter.character])
            )


def _laid_out(text: SvgShape, families: Collection[str] | None) -> list[_Letter]:
    from scratch_judge_gui.stage.svg.letters import fit_of

    characters = list(_characters(text.element, text.styles, {}))
    if len(characters) > _MOST_LETTERS:
        raise TooCostly
    # An x or a y starts a run of letters, which its anchor moves as a whole.
    runs: list[tuple[float, list[_Letter]]] = []
    here = 0j
    for character, span, styles, places in _without_spare_spaces(characters):
        font, size = font_named(styles.get("font-family"), families), font_size(styles)
        given = {name: length(word, 0, size) for name, words in places.items() if (word := _next_of(words))}
        here = complex(given.get("x", here.real) + given.get("dx", 0), given.get("y", here.imag) + given.get("dy", 0))
        if not runs or "x" in given or "y" in given:
            runs.append((_SHARE_BEFORE_ANCHOR.get(styles.get("text-anchor", ""), 0.0), []))
        advance = fit_of(character, font).advance * size + length(styles.get("letter-spacing"), 0, size)
        runs[-1][1].append(_Letter(character, span, font, size, here, advance))
        here += advance
    for share, letters in runs:
        width = letters[-1].place.real + letters[-1].advance - letters[0].place.real
        for letter in letters:
            letter.place -= width * share
    return [letter for _, letters in runs for letter in letters]


# For each of x, y, dx and dy, the values still to be given out by each enclosing element, from the outermost.
_Places = dict[str, list[Iterator[str]]]
_Character = tuple[str, Element, dict[str, str], _Places]


def _next_of(lists: list[Iterator[str]]) -> str:
    """A letter uses up a value of each list, and takes the innermost."""
    return next(filter(None, reversed([next(words, "") for words in lists])), "")


def _characters(span: Element, styles: dict[str, str], outer: _Places) -> Iterator[_Character]:
    own = {name: iter(span.attributes[name].replace(",", " ").split()) for name in _PLACES if name in span.attributes}
    places = outer | {name: [*outer.get(name, ()), words] for name, words in own.items()}
    for part in span.content:
        if isinstance(part, str):
            yield from ((" " if character in "\t\n\r" else character, span, styles, places) for character in part)
        elif part.attributes.get("display") != "none":
            yield from _characters(part, styles_of(part, styles), places)


def _without_spare_spaces(characters: list[_Character]) -> list[_Character]:
    def is_spare(each: _Character) -> bool:
        return each[0] == " " and each[2].get("xml:space") != "preserve"

    kept: list[_Character] = []
    for each in characters:
        if not (is_spare(each) and (not kept or kept[-1][0] == " ")):
            kept.append(each)
    return kept[:-1] if kept and is_spare(kept[-1]) else kept


def _spans(element: Element, styles: dict[str, str]) -> Iterator[tuple[Element, dict[str, str]]]:
    yield element, styles
    for child in element.children:
        yield from _spans(child, styles_of(child, styles))
