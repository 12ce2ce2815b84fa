"""The .deb, for Debian 12, Ubuntu 22.04 and later."""

import re
import shutil
import sys
from pathlib import Path

import icons
import runtime
from common import DIST, HERE, VERSION, files_in, libraries_not_bundled, refuse_if_larger, require, run, write

_FILES = HERE / "linux-files"
_HOME = "opt/scratch-judge"
_TARGET = runtime.Target("linux-64", "x86_64-manylinux_2_28")
_COMMANDS = {"scj": "cli.main", "scratch-judge": "gui.app"}
_IN_LIBC = re.compile(r"(ld-linux.*|lib(c|dl|m|pthread|resolv|rt|util))\.so\.\d")
# Debian names a library's package after its file, but for these.
_PACKAGES = {
    "libz.so.1": "zlib1g",
    "libgcc_s.so.1": "libgcc-s1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
}


def build(work: Path, quick: bool) -> list[Path]:
    tools = {"dpkg-deb": "apt install dpkg", "objdump": "apt install binutils", "strip": "apt install binutils"}
    require(tools | runtime.MICROMAMBA)
    stage = work / "deb"
    licences = runtime.assemble(stage / _HOME, _TARGET, work)
    python = f"{_HOME}/bin/python{runtime.PYTHON_SERIES}"
    run("strip", "--strip-unneeded", stage / python, *(stage / _HOME).glob("lib/*/lib-dynload/*.so"))
    write(stage / "usr/share/doc/scratch-judge/copyright", licences)
    for name, module in _COMMANDS.items():
        script = f"#!/{python} -I\nfrom scratch_judge_gui.{module} import main\n\nraise SystemExit(main())\n"
        write(stage / "usr/bin" / name, script, 0o755)
    _add_desktop_files(stage / "usr/share")
    _add_control_file(stage, stage / python)
    run("chmod", "-R", "u=rwX,go=rX", stage)

    print("Compressing", flush=True)
    package = DIST / f"scratch-judge_{VERSION}_amd64.deb"
    run("dpkg-deb", "--root-owner-group", *(["-Zgzip", "-z1"] if quick else ["-Zxz"]), "--build", stage, package)
    if not quick:
        refuse_if_larger(package, 78)
    return [package]


def _add_desktop_files(share: Path) -> None:
    for name, folder in {"scratch-judge.desktop": "applications", "scratch-judge.xml": "mime/packages"}.items():
        (share / folder).mkdir(parents=True)
        shutil.copy(_FILES / name, share / folder)
    for size in icons.SIZES:
        folder = share / f"icons/hicolor/{size}x{size}/apps"
        folder.mkdir(parents=True)
        (folder / "scratch-judge.png").write_bytes(icons.png(size))


def _add_control_file(stage: Path, python: Path) -> None:
    size = sum(path.lstat().st_size for path in files_in(stage)) // 1024
    template = (_FILES / "control").read_text(encoding="utf-8")
    depends = ", ".join(_needed_packages(stage, python))
    write(stage / "DEBIAN/control", template.format(version=VERSION, kilobytes=size, depends=depends))


def _needed_packages(stage: Path, python: Path) -> list[str]:
    # Qt loads its GTK theme only on a desktop that has GTK.
    libraries = [path for path in files_in(stage) if ".so" in path.suffixes and path.name != "libqgtk3.so"]
    needed = libraries_not_bundled([python, *libraries], stage)
    return sorted({_package_of(name) for name in needed if not _IN_LIBC.fullmatch(name)})


def _package_of(library: str) -> str:
    name, _, number = library.lower().partition(".so.")
    if not number or name.startswith("libqt"):
        sys.exit(f"{library} is needed, but is neither bundled nor a system library.")
    return _PACKAGES.get(library, f"{name}-{number}" if name[-1].isdigit() else f"{name}{number}")
