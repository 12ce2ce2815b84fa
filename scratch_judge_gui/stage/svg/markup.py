"""Reads SVG text into a tree that refers to nothing outside itself, and the numbers in its attributes.

Scratch reads SVG with a browser's forgiving HTML parser, so an XML parser would refuse costumes that work there.
Nothing here knows of declared entities, so none can expand.
"""

import binascii
import html
import re
from dataclasses import dataclass, field

from scratch_judge_gui.stage.bitmap_header import MOST_BITMAP_PIXELS, bitmap_size

_DEEPEST = 200
# Scratch drops the rest, `use` among them.
_KEPT = re.compile(
    "svg|g|defs|switch|symbol|style|circle|ellipse|image|line|path|polygon|polyline|rect|text|tspan|textPath"
    "|clipPath|mask|marker|pattern|linearGradient|radialGradient|stop|filter|fe[A-Z][A-Za-z]+"
)
_WRAPPERS = {"a"}
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<!\[CDATA\[(?P<data>.*?)(?:\]\]>|\Z)"
    r"|<[!?][^>]*+>?"
    r"""|<(?P<closing>/?)(?:svg:)?(?P<tag>[A-Za-z][^\s/>]*+)(?P<rest>(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+)>?"""
    r"|(?P<text><?[^<]*+)",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S++)))?""")
_PLAIN_NAME = re.compile(r"xml:space|(?!xmlns)[A-Za-z][A-Za-z0-9-]*")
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
        tag = token["tag"]
        if tag is None:
            if opened and (text := token["data"] or html.unescape(token["text"] or "")):
                opened[-1].content.append(_NOT_XML.sub("", re.sub("\r\n?", "\n", text)))
        elif tag in _WRAPPERS or (root is None and tag != "svg"):
            continue
        elif token["closing"]:
            depth = next((depth for depth in reversed(range(len(opened))) if opened[depth].tag == tag), len(opened))
            del opened[depth:]
        else:
            element = Element(tag, _attributes(tag, token["rest"].removesuffix("/")))
            root = root or element
            if opened and _KEPT.fullmatch(tag):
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
            if reference := _embedded_bitmap(value) if tag in ("image", "feImage") else _own_part(value):
                attributes["href"] = reference
        elif _PLAIN_NAME.fullmatch(name):
            attributes.setdefault("viewBox" if name == "viewbox" else name, value)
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
        return None
    return f"data:image/{kind};base64,{binascii.b2a_base64(content, newline=False).decode()}"


def numbers(text: str) -> list[float]:
    return [float(number) for number in NUMBER.findall(text)]


def length(text: str | None, default: float = 0.0, em: float = 16.0) -> float:
    """In pixels. `default` also stands for a percentage."""
    text = (text or "").strip()
    if not (found := NUMBER.match(text)):
        return default
    unit = text[found.end() :].partition(" ")[0]
    factor = em if unit == "em" else _PIXELS_PER_UNIT.get(unit)
    return default if factor is None else float(found[0]) * factor
