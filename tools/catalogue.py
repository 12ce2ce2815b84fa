"""Prints the gettext template of all that a user can read: python -m tools.catalogue > messages.pot"""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import write_po

from scratch_judge_gui.version import __version__

ROOT = Path(__file__).resolve().parents[1]
# For each function, which of its arguments are templates.
KEYWORDS = DEFAULT_KEYWORDS | dict.fromkeys(("tr", "plainly", "advising", "to_pupil"))
KEYWORDS |= {"Message": (2,), "counted": (2, 3), "tr_count": (1, 2)}
SOURCES = {"scratch_judge_gui/**/*.py": "python", "assets/feedback/*.html": "jinja2.ext:babel_extract"}


def extract() -> Catalog:
    catalogue = Catalog(project="Scratch Judge", version=__version__, charset="utf-8")
    for pattern, method in SOURCES.items():
        for file in sorted(ROOT.glob(pattern)):
            for line, text, _, _ in extract_from_file(method, file, KEYWORDS, options={"trimmed": "true"}):
                catalogue.add(text, locations=[(file.relative_to(ROOT).as_posix(), line)])
    return catalogue


if __name__ == "__main__":
    write_po(sys.stdout.buffer, extract(), width=120, include_lineno=False)
