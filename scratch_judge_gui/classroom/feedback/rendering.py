"""A page as HTML, for a browser or for the PDF. One template serves both."""

import base64
from functools import cache

import jinja2
from markupsafe import Markup, escape

from scratch_judge_gui.classroom.feedback.page import Page
from scratch_judge_gui.messages import tr, tr_count
from scratch_judge_gui.resources import ASSETS

_BETWEEN_PARTS = Markup("<!-- part -->")


def as_web_page(page: Page) -> str:
    """It needs no other file."""
    return _render(page, for_pdf=False)


def as_pdf_parts(page: Page) -> list[str]:
    """Documents in the little HTML that Qt knows. Each is best kept on one sheet."""
    head, *parts = _render(page, for_pdf=True).split(_BETWEEN_PARTS)
    return [head + part for part in parts]


def _render(page: Page, for_pdf: bool) -> str:
    html = _template().render(page=page, for_pdf=for_pdf, part=_BETWEEN_PARTS if for_pdf else "")
    return html.encode(errors="replace").decode()  # A project's text may hold half a character.


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS / "feedback"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    # The template's placeholders are in braces, as everywhere else in the catalogue.
    environment.globals.update(gettext=_as_html, ngettext=tr_count)
    environment.filters["png"] = lambda png: f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return environment.get_template("page.html")


def _as_html(template: str, /, **values: object) -> Markup:
    """Like `tr`, but a value may be the page's own markup. Everything else is escaped."""
    return escape(tr(template)).format(**values)
