"""The manual's Markdown pages, as the HTML that Qt can show."""

import html
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from scratch_judge_gui.messages import current_code
from scratch_judge_gui.resources import MANUAL

CONTENTS = MANUAL / "README.md"
FIRST_PAGE = MANUAL / "getting-started.md"

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
# Qt pads and frames nothing but tables.
_TAGS = {
    "<table>": '<table class="grid" width="99%">',
    "<pre>": '<table class="code" width="99%"><tr><td class="code"><pre>',
    "\n</code></pre>": "</code></pre></td></tr></table>",
}


@dataclass(frozen=True)
class ManualPage:
    path: Path
    title: str
    markup: str
    text: str
    links: tuple[str, ...]

    def follow(self, link: str) -> tuple[Path, str] | None:
        """The file and the anchor that a link leads to, or None if it leads off this computer."""
        address = urlsplit(link)
        if address.scheme or address.netloc:
            return None
        path = (self.path.parent / unquote(address.path)).resolve() if address.path else self.path
        return path / "README.md" if (path / "README.md").is_file() else path, unquote(address.fragment)


@cache
def read_page(path: Path) -> ManualPage:
    """A file that is not Markdown, such as an example's test, is shown as it is."""
    source = path.read_text(encoding="utf-8")
    if path.suffix != ".md":
        markup = f"<h1>{html.escape(path.name)}</h1><pre><code>{html.escape(source.rstrip())}\n</code></pre>"
        return ManualPage(path, path.name, _for_qt(markup), source, ())
    tokens = _MARKDOWN.parse(source)
    headings = _anchor_headings(tokens)
    parts = [part for token in tokens for part in token.children or ()]
    links = tuple(str(part.attrs["href"]) for part in parts if part.type == "link_open")
    text = "\n".join(_words_of(token) for token in tokens)
    markup = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return ManualPage(path, headings[0] if headings else path.stem, _for_qt(markup), text, links)


def all_pages() -> list[ManualPage]:
    """In the order of the contents page, then those that it does not name. Other languages' pages are left out."""
    contents = read_page(CONTENTS)
    named = [place[0] for link in contents.links if (place := contents.follow(link))]
    english = sorted(path for path in MANUAL.glob("*.md") if len(path.suffixes) == 1)
    present = [*english, *filter(None, map(_translation, english))]
    return [read_page(path) for path in dict.fromkeys([CONTENTS, *named, *present]) if path in present]


def in_window_language(path: Path) -> Path:
    """The page's translation, if it has one. A translated first page also stands in for the English contents."""
    return _translation(path) or (path == CONTENTS and _translation(FIRST_PAGE)) or path


def _translation(path: Path) -> Path | None:
    translated = path.with_name(f"{path.stem}.{current_code()}.md")
    return translated if translated.is_file() else None


def _anchor_headings(tokens: list[Token]) -> list[str]:
    """Names each heading as GitHub does, so that the same links work in both places. Returns the headings."""
    headings, seen = [], Counter[str]()
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            headings.append(_words_of(inline))
            name = re.sub(r"[^\w\- ]", "", headings[-1].lower()).replace(" ", "-")
            opening.attrSet("id", f"{name}-{seen[name]}" if seen[name] else name)
            seen[name] += 1
    return headings


def _words_of(token: Token) -> str:
    if token.type == "inline":
        return "".join(_words_of(part) for part in token.children or () if part.type != "image")
    return " " if token.type == "softbreak" else token.content


def _for_qt(markup: str) -> str:
    for tag, replacement in _TAGS.items():
        markup = markup.replace(tag, replacement)
    return markup
