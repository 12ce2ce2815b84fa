"""An SVG costume, read as Scratch reads it."""

from .document import SvgDocument, read_svg

__all__ = ["SvgDocument", "read_svg"]
