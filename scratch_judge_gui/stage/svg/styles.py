"""Turns an SVG's style sheets and `style` attributes into plain attributes, so that all else need read only those."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from scratch_judge_gui.stage.budget import TooCostly
from scratch_judge_gui.stage.svg.markup import PROPERTIES, Element, refers_outside

_MOST_MATCHING = 500_000
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_SIMPLE = re.compile(r"""([.#:]?)([\w-]++|\*)|\[([\w-]++)(?:=["']?([^\]"']*+)["']?)?\]""")
_COLOUR_WITH_SPACES = re.compile(r"(rgb|hsl)a?\(\s*+([^\s,()]++)\s++([^\s,()]++)\s++([^\s,()/]++)\s*+(?:/([^()]*+))?\)")
_FONT = re.compile(r"(?<![\w.])([0-9.]++(?:px|pt|em))(?:/\S++)?\s++(.+)")
_GEOMETRY = {"x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"}
_SIZED_BY_STYLE = {"rect", "circle", "ellipse", "image"}
# The renderer reads these only from `style`.
_ONLY_IN_STYLE = ("mix-blend-mode", "isolation")
_NO_EFFECT = ("auto", "normal")
_ANY_STYLE = {*PROPERTIES, *_ONLY_IN_STYLE, "background-color", "white-space"}


class _Declaration(NamedTuple):
    is_important: bool
    name: str
    value: str


class _Rule(NamedTuple):
    """`rank` orders the rules of a sheet. `steps` are compound selectors and combinators."""

    rank: tuple[int, ...]
    steps: list[str]
    declarations: list[_Declaration]


def apply_styles(root: Element) -> None:
    elements = root.find_all()
    sheet = "".join(element.text for element in elements if element.tag == "style")
    declared: dict[Element, list[_Declaration]] = defaultdict(list)
    if sheet:
        matcher = _Matcher(elements)
        for rule in sorted(_rules(sheet), key=lambda rule: rule.rank):
            for element in matcher.select(rule):
                declared[element] += rule.declarations
    for element in elements:
        element.content = [part for part in element.content if isinstance(part, str) or part.tag != "style"]
        given = element.attributes
        declarations = declared[element] + list(_declarations(given.pop("style", "")))
        for _, name, value in sorted(declarations, key=lambda each: each.is_important):
            if name in _ANY_STYLE or (name in _GEOMETRY and element.tag in _SIZED_BY_STYLE):
                given[name] = value
        _modernise(given)
    for element in elements:
        for child in element.children:
            for name in [name for name, value in child.attributes.items() if value == "inherit"]:
                del child.attributes[name]
                if name in element.attributes:
                    child.attributes[name] = element.attributes[name]


def _modernise(given: dict[str, str]) -> None:
    """Writes what a browser understands in the way that the renderer does."""
    for name in ("fill", "stroke", "stop-color", "color", "background-color"):
        if colour := _COLOUR_WITH_SPACES.fullmatch(given.get(name, "")):
            kind, *parts, opacity = colour.groups()
            share = (opacity or "1").strip()
            share = f"{share[:-1]}e-2" if share.endswith("%") else share
            given[name] = f"{kind}a({','.join(parts).replace('deg', '')},{share})"
    if given.pop("white-space", "").startswith("pre"):
        given["xml:space"] = "preserve"
    if kept := [f"{name}:{value}" for name in _ONLY_IN_STYLE if (value := given.pop(name, "auto")) not in _NO_EFFECT]:
        given["style"] = ";".join(kept)


def _declarations(text: str) -> Iterator[_Declaration]:
    for declaration in _COMMENT.sub("", text).split(";"):
        name, _, value = (part.strip() for part in declaration.partition(":"))
        value, important, _ = value.partition("!important")
        if (value := value.strip()) and not refers_outside(value):
            for each, its_value in _spelt_out(name.lower(), value).items():
                yield _Declaration(bool(important), each, its_value)


def _spelt_out(name: str, value: str) -> dict[str, str]:
    match name:
        case "marker":
            return dict.fromkeys(("marker-start", "marker-mid", "marker-end"), value)
        case "background":
            return {"background-color": value}
        case "font" if font := _FONT.search(value):
            return {
                "font-size": font[1],
                "font-family": font[2],
                "font-weight": "bold" if "bold" in value else "normal",
            }
        case "transform":
            value = re.sub(r"translateY\(", "translate(0,", value.replace("translateX", "translate"))
            return {name: re.sub("px|deg|none", "", value)}
    return {name: value}


def _rules(sheet: str) -> Iterator[_Rule]:
    """Those at the top level. What @media and the like enclose is left out."""
    depth, heading, previous = 0, "", ""
    for order, token in enumerate(re.split("([{}])", _COMMENT.sub("", sheet))):
        if token == "{":
            heading = heading if depth else previous.rpartition(";")[2]
            depth += 1
        elif token == "}" and (depth := max(0, depth - 1)) == 0 and "@" not in heading:
            declarations = list(_declarations(previous))
            for selector in heading.split(","):
                steps = selector.replace(">", " > ").split()
                marks = [part[1] if part[2] else "." for part in _SIMPLE.finditer(selector) if part[2] != "*"]
                rank = marks.count("#"), marks.count(".") + marks.count(":"), marks.count(""), order
                yield _Rule(rank, steps, declarations)
        previous = token


class _Matcher:
    """Knows tags, classes, ids, attributes, :first-child and :root, inside and directly inside one another."""

    def __init__(self, elements: list[Element]) -> None:
        self._work = 0
        self._parents = {child: element for element in elements for child in element.children}
        self._having: dict[tuple[str, ...], set[Element]] = defaultdict(set)
        self._having[":", "root"].add(elements[0])
        for element in elements:
            given = element.attributes
            marks: list[tuple[str, ...]] = [("", "*"), ("", element.tag), ("#", given.get("id", ""))]
            marks += [(".", name) for name in given.get("class", "").split()]
            marks += [mark for name, value in given.items() for mark in (("[", name), ("[", name, value))]
            for mark in marks:
                self._having[mark].add(element)
            self._having[":", "first-child"].update(element.children[:1])

    def select(self, rule: _Rule) -> set[Element]:
        found: set[Element] | None = None
        is_direct = False
        for step in rule.steps:
            if step != ">":
                fitting = self._fitting(step)
                found = fitting if found is None else {each for each in fitting if self._is_in(each, found, is_direct)}
            is_direct = step == ">"
        self._spend(len(found or ()) * len(rule.declarations))
        return found or set()

    def _fitting(self, compound: str) -> set[Element]:
        if _SIMPLE.sub("", compound):
            return set()
        marks = [
            (part[1], part[2]) if part[2] else ("[", part[3]) if part[4] is None else ("[", part[3], part[4])
            for part in _SIMPLE.finditer(compound)
        ]
        sets = sorted((self._having[mark] for mark in marks), key=len)
        self._spend(len(sets[0]) * len(sets))
        return set.intersection(*sets)

    def _is_in(self, element: Element, outer: set[Element], is_direct: bool) -> bool:
        parent = self._parents.get(element)
        while parent is not None and parent not in outer and not is_direct:
            self._spend(1)
            parent = self._parents.get(parent)
        return parent in outer

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_MATCHING:
            raise TooCostly
