"""Takes out what the program never loads. That halves a package, and leaves Qt no way to reach a network."""

import re
import shutil
import sys
from pathlib import Path

from common import files_in

_UNUSED_MODULES = "test idlelib tkinter turtle.py turtledemo ensurepip lib2to3 pydoc_data venv curses config-* *.orig"
# Terminals, Tk and Python's own tests. Readline is under the GPL, too.
_UNUSED_EXTENSIONS = re.compile(r"(_tkinter|_curses|readline|nis|_crypt\.|_test|_ctypes_test|_?xx).*\.(pyd|so)")
# pygame's default font is under the GPL. The stage names a file for every font that it opens.
_UNUSED_IN_WHEELS = "bin include .lock pygame/docs pygame/examples pygame/tests pygame/freesansbold.ttf psutil/tests"
_UNUSED_ANYWHERE = "*.pyi *.lib direct_url.json uv_cache.json"

_QT_MODULES = ("Core", "Gui", "Widgets", "Svg")
_QT_LIBRARIES = "|".join([*_QT_MODULES, "DBus", "XcbQpa", "OpenGL"])
_QT_PLUGINS = {
    "platforms": "qwindows|qxcb|qcocoa|qoffscreen",
    "platformthemes": "qgtk3|qxdgdesktopportal",
    "platforminputcontexts": "composeplatforminputcontextplugin|ibusplatforminputcontextplugin",
    "styles": "qmodernwindowsstyle|qmacstyle",
    "imageformats": "qsvg|qjpeg|qgif|qico",
    "iconengines": "qsvgicon",
}
_QT_FILES = re.compile(
    "|".join(
        [
            r"[^/]*\.py|support/.*|(lib)?pyside6\.abi3\..*|(msvcp|vcruntime)140.*\.dll",
            r"(Qt/)?translations/qtbase_\w+\.qm",  # All of them, since a user may add a language.
            rf"Qt({'|'.join(_QT_MODULES)})\.(pyd|abi3\.so)",
            rf"(Qt/lib/(lib)?)?Qt6?({_QT_LIBRARIES})\.(dll|so\.6|framework/.*)|Qt/lib/libicu.*",
            *(rf"(Qt/)?plugins/{kind}/(lib)?({names})\.\w+" for kind, names in _QT_PLUGINS.items()),
        ]
    )
)


def prune_python(runtime: Path, library: Path) -> None:
    for pattern in _UNUSED_MODULES.split():
        _remove(*library.glob(pattern))
    _remove(*(path for path in files_in(runtime) if _UNUSED_EXTENSIONS.fullmatch(path.name)))


def prune_wheels(site: Path) -> None:
    refuse_other_qt_modules(site / "scratch_judge_gui")
    qt = site / "PySide6"
    _remove(*(path for path in files_in(qt) if not _QT_FILES.fullmatch(path.relative_to(qt).as_posix())))
    for pattern in _UNUSED_IN_WHEELS.split():
        _remove(*site.glob(pattern))
    for pattern in _UNUSED_ANYWHERE.split():
        _remove(*site.rglob(pattern))
    _remove(*site.glob("shiboken6/vc[aco]*.dll"))
    _prune_fonts(site)
    for folder in sorted(site.rglob("*"), reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def refuse_other_qt_modules(package: Path) -> None:
    for source in package.rglob("*.py"):
        for module in re.findall(r"PySide6(?:\.| import )Qt(\w+)", source.read_text(encoding="utf-8")):
            if module not in _QT_MODULES:
                sys.exit(f"{source.relative_to(package)} imports Qt{module}, which packaging/pruning.py leaves out.")


def _prune_fonts(site: Path) -> None:
    """A font stays if the program names its file."""
    source = "".join(path.read_text(encoding="utf-8") for path in (site / "scratch_judge_gui").rglob("*.py"))
    _remove(*(font for font in site.glob("font*/files/*.[ot]tf") if font.name not in source))


def _remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
