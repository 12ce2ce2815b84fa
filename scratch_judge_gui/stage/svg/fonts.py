"""Scratch's seven fonts, and the open fonts that stand in for them."""

from collections.abc import Collection
from importlib.resources import files
from typing import NamedTuple


class Font(NamedTuple):
    """A stand-in has the name of the font that it `stands_for`, and that one's `ascent` and `descent`.

    `zoom` makes it about as wide, for the letters whose own size is not known.
    """

    family: str
    package: str
    file: str
    zoom: float
    ascent: float
    descent: float
    weight: int = 400
    stands_for: str = ""

    @property
    def path(self) -> str:
        return str(files(self.package) / "files" / self.file)


SANS_SERIF = Font("Noto Sans", "fontpkg_noto_sans", "NotoSans[wdth,wght].ttf", 1.0, 1.069, 0.293, weight=500)
SERIF = Font("Source Serif Pro", "font_source_serif_pro", "SourceSerifPro-Regular.ttf", 1.0, 1.036, 0.335)
_STAND_INS = {
    "Handwriting": Font("Delius", "fontpkg_delius", "Delius-Regular.ttf", 0.9, 0.934, 0.401),
    "Marker": Font("Permanent Marker", "fontpkg_permanent_marker", "PermanentMarker-Regular.ttf", 0.97, 0.816, 0.329),
    "Curly": Font("Indie Flower", "fontpkg_indie_flower", "IndieFlower-Regular.ttf", 1.04, 0.961, 0.39),
    "Pixel": Font("Press Start 2P", "fontpkg_press_start_2p", "PressStart2P-Regular.ttf", 0.54, 1.25, 0.25),
    "Scratch": Font("Luckiest Guy", "fontpkg_luckiest_guy", "LuckiestGuy-Regular.ttf", 0.84, 0.8, 0.2),
}
FONTS = {"Sans Serif": SANS_SERIF, "Serif": SERIF} | {
    name: font._replace(stands_for=name) for name, font in _STAND_INS.items()
}


def font_named(families: str | None, at_hand: Collection[str] | None = None) -> Font:
    """A browser takes any other font from the computer, and falls back on one with serifs."""
    for family in (families or "").split(","):
        if (name := family.strip(" '\"")) in FONTS and (at_hand is None or name in at_hand):
            return FONTS[name]
    lower = (families or "").lower()
    return SANS_SERIF if any(name in lower for name in ("sans", "arial", "helvetica", "verdana")) else SERIF
