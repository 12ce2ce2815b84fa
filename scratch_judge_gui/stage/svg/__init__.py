"""An SVG costume, read as Scratch reads it."""

from scratch_judge_gui.stage.svg.document import SvgDocument, read_svg

__all__ = ["SvgDocument", "read_svg"]
