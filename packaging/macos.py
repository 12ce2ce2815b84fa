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
    (app / "Contents/Info.plist").write_bytes(plistlib.dumps(_description()))


def _description() -> dict[str, object]:
    return {
        "CFBundleName": "Scratch Judge",
        "CFBundleIdentifier": "local.scratch-judge",
        "CFBundleExecutable": "scratch-judge",
        "CFBundleIconFile": "icon.icns",
        "CFBundlePackageType": "APPL",
        "CFBundleVersion": VERSION,
        "CFBundleShortVersionString": VERSION,
        "LSMinimumSystemVersion": "12.3",
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            _document_type("Scratch Judge class", ["scjclass"], "Editor", "Owner"),
            _document_type("Scratch project", ["sb3", "sb2", "sb"], "Viewer", "Alternate"),
        ],
    }


def _document_type(name: str, suffixes: list[str], role: str, rank: str) -> dict[str, object]:
    return {
        "CFBundleTypeName": name,
        "CFBundleTypeExtensions": suffixes,
        "CFBundleTypeRole": role,
        "LSHandlerRank": rank,
    }
