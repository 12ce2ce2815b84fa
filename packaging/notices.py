"""The licence notices of a package, as Markdown, read from the very distributions that go into it."""

import json
import re
import sys
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import Any

from common import HERE, files_in

BUILT_IN = HERE / "licences" / "built-in"

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice|ofl|lgpl)(?!ref-qt-commercial).*", re.IGNORECASE)
# Their wheels lack the text. The LGPL is a set of additions to the GPL, so both are needed.
_UNDER_LGPL = {"pyside6_essentials", "shiboken6"}
_NEED_NO_TEXT = {"libsqlite", "fontpkg"}  # public domain; MIT by its metadata, with no notice to pass on
_HOLD_OTHER_CODE = {"pyside6_essentials", "pygame", "resvg_py", "wasmtime"}


def collect(conda_packages: Iterable[dict[str, Any]], site: Path) -> str:
    sections = [*map(_of_conda_package, conda_packages), *map(_of_wheel, _wheels(site))]
    texts = [_text_of(HERE / "licences" / name) for name in ("LGPL-3.0.txt", "GPL-3.0.txt")]
    return "\n\n".join(["## In this package", *sections, "### The LGPL and the GPL, version 3", *texts]) + "\n"


def collect_built_in(site: Path) -> str:
    """The texts that gather_licences.py has found for what is compiled into the wheels."""
    sections = ["## What is built into the libraries"]
    for wheel in _wheels(site):
        if wheel.name.lower() in _HOLD_OTHER_CODE:
            if not (page := built_in_page(wheel)).exists():
                sys.exit(f"What is in {wheel.name} {wheel.version} is not known. Run packaging/gather_licences.py.")
            sections += [f"### Built into {wheel.name} {wheel.version}", page.read_text(encoding="utf-8")]
    return "\n\n".join(sections)


def built_in_page(wheel: Distribution) -> Path:
    return BUILT_IN / f"{wheel.name.lower()}-{wheel.version}.md"


def is_licence(path: Path) -> bool:
    return bool(_LICENCE_FILE.fullmatch(path.name)) and path.suffix not in (".py", ".rs")


def quoted(text: str) -> str:
    text = text.replace("\f", "").strip("\n")
    return f"``````\n{text}\n``````"


def _wheels(site: Path) -> list[Distribution]:
    return sorted(distributions(path=[str(site)]), key=lambda wheel: wheel.name.lower())


def _of_conda_package(record: dict[str, Any]) -> str:
    files = files_in(Path(record["extracted_package_dir"], "info", "licenses"))
    texts = [_text_of(path) for path in files if path.suffix.lower() != ".rtf" and path.suffix.lower() != ".docx"]
    return _section(record["name"], record["version"], record["license"], texts)


def _of_wheel(wheel: Distribution) -> str:
    files = [Path(str(file.locate())) for file in wheel.files or []]
    if wheel.name.lower() in _UNDER_LGPL:
        return _section(wheel.name, wheel.version, "LGPL-3.0-only", ["The text is at the end of this page."])
    texts = [_text_of(path) for path in files if is_licence(path)]
    if texts:
        texts += [_components(path) for path in files if path.name.endswith(".cyclonedx.json")]
        libraries = {path.name for path in files if path.suffix in (".dll", ".dylib") or ".so." in path.name}
        texts += [f"It brings these libraries: `{' '.join(sorted(libraries))}`"] if libraries else []
    licence = wheel.metadata.get("License-Expression") or wheel.metadata.get("License") or ""
    return _section(wheel.name, wheel.version, licence.partition("\n")[0], texts)


def _components(bill_of_materials: Path) -> str:
    """The Rust crates that are compiled into a wheel."""
    rows = [
        f"| {part['name']} {part['version']} | {' '.join(part.get('author', '').split()).replace('|', '/')} | "
        f"{', '.join(licence.get('expression', '') for licence in part.get('licenses', []))} |"
        for part in json.loads(bill_of_materials.read_bytes()).get("components", [])
    ]
    return "\n".join(["| Built in | By | Licence |", "| --- | --- | --- |", *rows])


def _section(name: str, version: str, licence: str, texts: list[str]) -> str:
    if not texts and name not in _NEED_NO_TEXT:
        sys.exit(f"{name} {version} comes with no licence text. Settle that in packaging/notices.py.")
    return "\n\n".join([f"### {name} {version}", *([f"Licence: {licence}"] if licence else []), *texts])


def _text_of(path: Path) -> str:
    return quoted(path.read_text(encoding="utf-8-sig", errors="replace"))
