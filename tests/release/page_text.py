"""Reduces a feedback page to what a pupil reads on it."""

from html.parser import HTMLParser

_LINES = {"title", "h1", "h2", "h3", "h4", "h5", "p", "li", "tr", "div"}
_PNG = "data:image/png;base64,iVBORw0KGgo"


def page_text(html: str) -> str:
    """A line for each paragraph or row, with brackets around blocks."""
    reader = _Reader()
    reader.feed(html)
    lines = (" ".join(line.split()).strip("| ") for line in "".join(reader.pieces).split("\n"))
    return "".join(f"{line}\n" for line in lines if line)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._span_ends: list[str] = []
        self._in_style = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        classes = attributes.get("class", "").split()
        self._in_style = tag == "style"
        if tag in _LINES:
            self.pieces.append("\n")
        elif tag in ("td", "th"):
            self.pieces.append(" | ")
        elif tag == "img" and attributes["src"].startswith(_PNG):
            self.pieces.append(f"[picture: {attributes['alt']}]")
        elif tag == "span":
            start, end = "[]" if "block" in classes else ("", "")
            self.pieces.append(start)
            self._span_ends.append(end)

    def handle_endtag(self, tag: str) -> None:
        self._in_style = False
        if tag in _LINES:
            self.pieces.append("\n")
        elif tag == "span":
            self.pieces.append(self._span_ends.pop())

    def handle_data(self, data: str) -> None:
        if not self._in_style:
            self.pieces.append(data.replace("\n", " "))
