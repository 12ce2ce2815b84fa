"""Keeps the catalogues of translations in step with the source.

python -m tools.catalogue         brings every catalogue in assets/languages up to date, and lists what is amiss
python -m tools.catalogue CODE    the same for one language, whose catalogue is begun if there is none
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

from scratch_judge_gui.languages import BUILT_IN, fits
from scratch_judge_gui.version import __version__

ROOT = Path(__file__).resolve().parents[1]
# For each function, which of its arguments are templates.
# In Python `_` is a name to throw away, and would make Babel lose the call around it.
KEYWORDS = dict.fromkeys(("tr", "N_", "gettext", "plainly", "advising", "to_pupil"))
KEYWORDS |= {"Message": (2,), "counted": (2, 3), "tr_count": (1, 2)}
SOURCES = {
    "scratch_judge_gui/**/*.py": ("python", KEYWORDS),
    "assets/feedback/*.html": ("jinja2.ext:babel_extract", DEFAULT_KEYWORDS),
}
# What the program reads in a translation: a block's kinds of input, markup, and patterns of file names.
_NOTATION = re.compile(r"\(\{[A-Z_0-9]+\}\)|<\{\w+\}>|\[\{\w+\}\]|@\{\w+\}|</?(?:b|i|p|h3|br|a)\b[^>]*>|\*\.\w+")
_HEADING = """\
# Scratch Judge in {language}.
# docs/languages.md says who translated it, and how to correct it."""


def extract() -> Catalog:
    """The English templates of all that a user can read."""
    templates = Catalog(charset="utf-8")
    for pattern, (method, keywords) in SOURCES.items():
        for file in sorted(ROOT.glob(pattern), key=Path.as_posix):
            found = extract_from_file(method, file, keywords, ["Translators:"], {"trimmed": "true"})
            for line, text, comments, _ in found:
                place = file.relative_to(ROOT).as_posix().removeprefix("scratch_judge_gui/")
                templates.add(text, locations=[(place, line)], auto_comments=comments)
    return templates


def read(code: str) -> Catalog:
    if not (file := BUILT_IN / f"{code}.po").exists():
        return Catalog(code, project="Scratch Judge", charset="utf-8", fuzzy=False)
    with file.open("rb") as content:
        return read_po(content, code)


def write(catalogue: Catalog, templates: Catalog) -> None:
    """Saves it with exactly these templates, in their order. New ones have no translation yet."""
    catalogue.update(templates, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.header_comment = _HEADING.format(language=catalogue.locale.english_name)
    catalogue.version, catalogue.revision_date = __version__, catalogue.creation_date
    # Or Babel fills in made-up addresses.
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = "see docs/languages.md"
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}  # Guessed, and wrongly for "50% of".
    with (BUILT_IN / f"{catalogue.locale_identifier}.po").open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)


def faults(catalogue: Catalog, templates: Catalog) -> Iterator[str]:
    """Each template that is not translated, or whose translation cannot stand for it."""
    for template in templates:
        if not template.id:
            continue
        message = catalogue.get(template.id)
        english = list(template.id) if template.pluralizable else [template.id]
        if message is None or message.id != template.id or message.fuzzy:
            yield f"missing: {english[-1]}"
        elif fault := fault_in(list(message.string) if message.pluralizable else [message.string], english):
            yield f"{fault}: {english[-1]}"


def fault_in(forms: list[str], english: list[str]) -> str | None:
    """The last form is for any large number, so it must have all that the English plural has."""
    if not all(forms):
        return "missing"
    if not (all(fits(form, *english) for form in forms) and fits(forms[-1], english[-1])):
        return "other placeholders"
    if sorted(_NOTATION.findall(forms[-1])) != sorted(_NOTATION.findall(english[-1])):
        return "other notation"
    return None


def main(codes: list[str]) -> int:
    templates, amiss = extract(), []
    for code in codes or sorted(file.stem for file in BUILT_IN.glob("*.po")):
        write(catalogue := read(code), templates)
        amiss += [f"{code}: {fault}" for fault in faults(catalogue, templates)]
    print("\n".join(amiss) or "Every message is translated.")
    return 1 if amiss else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
