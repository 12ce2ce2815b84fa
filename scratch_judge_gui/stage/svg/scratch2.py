"""Makes an SVG from Scratch 2 look as it did there."""

from scratch_judge_gui.stage.svg.markup import Element, length

_NEW_FONT_NAMES = {
    "": "Sans Serif",
    "Helvetica": "Sans Serif",
    "Mystery": "Curly",
    "Gloria": "Handwriting",
    "Donegal": "Serif",
}
# The distance between lines in ems, and how far text of size 22 is raised.
_LAYOUTS = {
    "Handwriting": (2.0, 11),
    "Scratch": (0.89, 3),
    "Curly": (1.38, 6),
    "Marker": (1.45, 6),
    "Sans Serif": (1.13, 3),
    "Serif": (1.25, 4),
}
_OTHER_LAYOUT = (1.2, 0)


def mend_gradients(root: Element) -> None:
    for gradient in root.find_all("linearGradient"):
        gradient.attributes.setdefault("x2", "0")


def mend(root: Element) -> None:
    """For after the transforms have been given to the shapes."""
    for element in root.find_all():
        if element.tag == "text":
            _lay_out(element)
        if (element.style("stroke") or "").startswith("url(#"):
            element.set_style("stroke-linejoin", "round")
            element.set_style("stroke-linecap", "round")


def _lay_out(text: Element) -> None:
    given = text.attributes
    family = given.get("font-family", "")
    family = given["font-family"] = _NEW_FONT_NAMES.get(family, family)
    size = length(given.setdefault("font-size", "18"), 18.0)
    spacing, raised = _LAYOUTS.get(family, _OTHER_LAYOUT)
    given.pop("x", None)
    given.pop("y", None)
    given["xml:space"] = "preserve"
    given["transform"] = f"{given.get('transform', '')} translate(2 {-raised * size / 22})"
    if text.content and not text.children:
        lines = text.text.split("\n")
        text.content = [Element("tspan", {"x": "0", "dy": str(spacing * size)}, [line or " "]) for line in lines]
