"""Reads SVG text into a tree that refers to nothing outside itself, and the numbers in its attributes.

Scratch reads SVG with a browser's forgiving HTML parser, so an XML parser would refuse costumes that work there.
Nothing here knows of declared entities, so none can expand.
"""

import binascii
import html
import math
import re
from dataclasses import dataclass, field

from scratch_judge_gui.stage.bitmap_header import MOST_BITMAP_PIXELS, bitmap_size
from scratch_judge_gui.stage.budget import TooCostly

_DEEPEST = 200
# Scratch takes any other tag away, `use` and the parts of a filter among them, and keeps what was inside it.
_TAGS = """svg g defs switch symbol style circle ellipse image line path polygon polyline rect text tspan textPath
    clipPath mask marker pattern linearGradient radialGradient stop filter"""
_NEVER_DRAWN = "title desc metadata script foreignObject font glyph template"
# The attributes that may also stand in a style.
_PROPERTY_NAMES = """alignment-baseline baseline-shift clip-path clip-rule color direction display dominant-baseline
    fill fill-opacity fill-rule filter font-family font-size font-stretch font-style font-variant font-weight
    image-rendering letter-spacing marker-end marker-mid marker-start mask mask-type opacity overflow paint-order
    shape-rendering stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin
    stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration text-rendering transform transform-origin
    visibility word-spacing writing-mode"""
PROPERTIES = frozenset(_PROPERTY_NAMES.split())
_OTHER_ATTRIBUTES = """class clipPathUnits cx cy d dx dy fx fy gradientTransform gradientUnits height id lengthAdjust
    markerHeight markerUnits markerWidth maskContentUnits maskUnits offset orient patternContentUnits patternTransform
    patternUnits points preserveAspectRatio r refX refY rotate rx ry spreadMethod startOffset style systemLanguage
    textLength viewBox width x x1 x2 xml:space y y1 y2"""
# HTML knows no letter case.
_TAG_NAMES = {name.lower(): name for name in (*_TAGS.split(), *_NEVER_DRAWN.split())}
_ATTRIBUTE_NAMES = {name.lower(): name for name in (*PROPERTIES, *_OTHER_ATTRIBUTES.split())}
_DRAWN = frozenset(_TAGS.split())
_REFERENCE = re.compile(r"""url\(\s*+["']?\s*+(#?)([^"')\s]*+)""", re.IGNORECASE)
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<!\[CDATA\[(?P<data>.*?)(?:\]\]>|\Z)"
    r"|<[!?][^>]*+>?"
    r"""|<(?P<closing>/?)(?:svg:)?(?P<tag>[A-Za-z][^\s/>]*+)(?P<rest>(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+)>?"""
    r"|(?P<text><?[^<]*+)",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S++)))?""")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_PIXELS_PER_UNIT = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


@dataclass(slots=True, eq=False)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    content: list["Element | str"] = field(default_factory=list)

    @property
    def children(self) -> list["Element"]:
        return [part for part in self.content if isinstance(part, Element)]

    @property
    def text(self) -> str:
        """Without that of the elements inside it."""
        return "".join([part for part in self.content if isinstance(part, str)])

    def copy(self) -> "Element":
        content = [part if isinstance(part, str) else part.copy() for part in self.content]
        return Element(self.tag, self.attributes.copy(), content)

    def find_all(self, tag: str | None = None) -> list["Element"]:
        """This element and those inside it, in reading order."""
        found = [self] if tag in (None, self.tag) else []
        for child in self.children:
            found += child.find_all(tag)
        return found

    def style(self, name: str) -> str | None:
        """A property as this element itself sets it."""
        for declaration in reversed(self.attributes.get("style", "").split(";")):
            key, _, value = declaration.partition(":")
            if key.strip() == name:
                return value.strip()
        return self.attributes.get(name)

    def set_style(self, name: str, value: str) -> None:
        self.attributes["style"] = f"{self.attributes.get('style', '').rstrip('; ')};{name}:{value}".lstrip(";")

    def markup(self) -> str:
        attributes = "".join(f' {name}="{html.escape(value)}"' for name, value in self.attributes.items())
        content = "".join([html.escape(part) if isinstance(part, str) else part.markup() for part in self.content])
        return f"<{self.tag}{attributes}>{content}</{self.tag}>"


def parse(source: str) -> Element:
    """The first `svg` element. Raises ValueError if there is none."""
    opened: list[Element] = []
    root = None
    for token in _TOKEN.finditer(source):
        tag = _TAG_NAMES.get((token["tag"] or "").lower())
        if token["tag"] is None:
            if opened and (text := token["data"] or html.unescape(token["text"] or "")):
                opened[-1].content.append(_NOT_XML.sub("", re.sub("\r\n?", "\n", text)))
        elif tag is None or (root is None and tag != "svg"):
            continue
        elif token["closing"]:
            depth = next((depth for depth in reversed(range(len(opened))) if opened[depth].tag == tag), len(opened))
            del opened[depth:]
        else:
            element = Element(tag, _attributes(tag, token["rest"].removesuffix("/")))
            root = root or element
            if opened and tag in _DRAWN:
                opened[-1].content.append(element)
            if not token["rest"].endswith("/"):
                opened.append(element)
            if len(opened) > _DEEPEST:
                raise ValueError("the drawing is nested too deeply")
        if root and not opened:
            break
    if root is None:
        raise ValueError("it is not an SVG image")
    return root


def _attributes(tag: str, source: str) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for name, *quoted in _ATTRIBUTE.findall(source):
        value = _NOT_XML.sub("", html.unescape("".join(quoted)))
        if name.lower() in ("href", "xlink:href"):
            if reference := _embedded_bitmap(value) if tag == "image" else _own_part(value):
                attributes["href"] = reference
        elif (known := _ATTRIBUTE_NAMES.get(name.lower())) and not refers_outside(value):
            attributes.setdefault(known, value.strip())
    if attributes.get("id") == "":
        del attributes["id"]
    return attributes


def _own_part(address: str) -> str | None:
    return address if address.startswith("#") else None


def _embedded_bitmap(address: str) -> str | None:
    """The renderer would open any other address as a file. The type is told from the content, as browsers do."""
    head, _, encoded = address.partition(",")
    if not (head.strip().startswith("data:") and head.endswith("base64")):
        return None
    try:
        content = binascii.a2b_base64(encoded + "==")
        kind, width, height = bitmap_size(content)
    except ValueError:
        return None
    if width * height > MOST_BITMAP_PIXELS:
        raise TooCostly
    return f"data:image/{kind};base64,{binascii.b2a_base64(content, newline=False).decode()}"


def referred_id(value: str | None) -> str:
    """What url(#...) names, or else an empty text."""
    found = _REFERENCE.search(value) if value else None
    return found[2] if found and found[1] else ""


def refers_outside(value: str) -> bool:
    return "(" in value and any(
        not found[1] and not found[2].startswith("data:") for found in _REFERENCE.finditer(value)
    )


def leading_number(text: str) -> float:
    """NaN if there is none."""
    found = NUMBER.match(text.lstrip())
    return float(found[0]) if found else math.nan


def plain_number(text: str) -> float:
    """0 for anything else, such as a number with a unit."""
    return float(text) if NUMBER.fullmatch(text) else 0.0


def numbers(text: str) -> list[float]:
    return list(map(float, NUMBER.findall(text)))


def length(text: str | None, default: float = 0.0, em: float = 16.0) -> float:
    """In pixels. `default` also stands for a percentage."""
    text = (text or "").strip()
    if not (found := NUMBER.match(text)):
        return default
    unit = text[found.end() :].partition(" ")[0]
    factor = em if unit == "em" else _PIXELS_PER_UNIT.get(unit)
    return default if factor is None else float(found[0]) * factor
