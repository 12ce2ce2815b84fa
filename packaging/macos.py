"""An app in a .dmg, for the kind of Mac that builds it. This recipe has never run on a Mac."""

import platform
import plistlib
from pathlib import Path

import icons
import runtime
from common import DIST, VERSION, require, run, write

_TARGETS = {
    "arm64": runtime.Target("osx-arm64", "aarch64-apple-darwin"),
    "x86_64": runtime.Target("osx-64", "x86_64-apple-darwin"),
}
# By Apple's name for each language. Without its folder, the system's dialogs would stay English too.
_FILE_TYPES = {
    "en": ("Scratch Judge class", "Scratch project"),
    "es": ("Clase de Scratch Judge", "Proyecto de Scratch"),
    "vi": ("Lớp Scratch Judge", "Dự án Scratch"),
    "zh-Hans": ("Scratch Judge 班级", "Scratch 作品"),
}
_LAUNCHER = """#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
exec "$here/{python}" -I -c 'from scratch_judge_gui.{module} import main; raise SystemExit(main())' "$@"
"""


def build(work: Path, quick: bool) -> list[Path]:
    require(dict.fromkeys(["hdiutil", "codesign"], "part of macOS, so build this on a Mac") | runtime.MICROMAMBA)
    disk, machine = work / "disk", platform.machine()
    app = disk / "Scratch Judge.app"
    assemble_app(app, machine, work)
    (disk / "Applications").symlink_to("/Applications")
    # With no identity. An Apple silicon Mac runs nothing that is wholly unsigned.
    run("codesign", "--force", "--deep", "--sign", "-", app)
    package = DIST / f"Scratch-Judge-{VERSION}-{machine}.dmg"
    options = ["-ov", "-volname", "Scratch Judge", "-format", "UDZO" if quick else "ULMO"]
    run("hdiutil", "create", *options, "-srcfolder", disk, package)
    return [package]


def assemble_app(app: Path, machine: str, work: Path) -> None:
    programs, resources = app / "Contents/MacOS", app / "Contents/Resources"
    write(resources / "Licences.txt", runtime.assemble(resources, _TARGETS[machine], work))
    (resources / "icon.icns").write_bytes(icons.icns())
    # macOS finds the app's name and icon from the place of the running program. Python finds its library in ../lib.
    (resources / "bin").rename(programs)
    (app / "Contents/lib").symlink_to("Resources/lib")
    python = f"python{runtime.PYTHON_SERIES}"
    write(programs / "scratch-judge", _LAUNCHER.format(python=python, module="gui.app"), 0o755)
    write(programs / "scj", _LAUNCHER.format(python=python, module="cli.main"), 0o755)
    describe_app(app, machine)


def describe_app(app: Path, machine: str) -> None:
    """Writes what Finder reads about the app."""
    for language, names in _FILE_TYPES.items():
        lines = [f'"{english}" = "{name}";\n' for english, name in zip(_FILE_TYPES["en"], names, strict=True)]
        write(app / f"Contents/Resources/{language}.lproj/InfoPlist.strings", "".join(lines))
    (app / "Contents/Info.plist").write_bytes(plistlib.dumps(_description(machine)))


def _description(machine: str) -> dict[str, object]:
    class_file, project = _FILE_TYPES["en"]
    return {
        "CFBundleName": "Scratch Judge",
        "CFBundleIdentifier": "local.scratch-judge",
        "CFBundleExecutable": "scratch-judge",
        "CFBundleIconFile": "icon.icns",
        "CFBundlePackageType": "APPL",
        "CFBundleVersion": VERSION,
        "CFBundleShortVersionString": VERSION,
        "LSMinimumSystemVersion": "12.3",
        # macOS cannot tell a script's processor, takes it for Intel's, and would ask for Rosetta.
        "LSArchitecturePriority": [machine],
        "LSRequiresNativeExecution": True,
        "CFBundleDevelopmentRegion": "en",
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            _document_type(class_file, ["scjclass"], "Editor", "Owner"),
            _document_type(project, ["sb3", "sb2", "sb"], "Viewer", "Alternate"),
        ],
    }


def _document_type(name: str, suffixes: list[str], role: str, rank: str) -> dict[str, object]:
    return {
        "CFBundleTypeName": name,
        "CFBundleTypeExtensions": suffixes,
        "CFBundleTypeRole": role,
        "LSHandlerRank": rank,
    }
