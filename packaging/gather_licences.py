"""Renews licences/built-in/: the licences of other people's code inside Qt, pygame, resvg and wasmtime.

Their wheels lack those texts, so they are copied from Debian's packages of the same code. Run this on Debian, when a
build asks for it. No root is needed, and the system's own lists of packages are left alone.
"""

import html
import json
import re
import sys
import tempfile
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

import notices
import runtime
from common import files_in, require, run, write

# By heading.
Texts = dict[str, list[str]]

_PLATFORMS = ("x86_64-manylinux_2_28", "x86_64-pc-windows-msvc", "aarch64-apple-darwin")
_SUITES = ("stable", "testing", "oldstable")
# Debian's package for each library that a wheel of pygame brings.
_LIBRARIES = {
    "asound": "libasound2t64", "attr": "libattr1", "brotlicommon": "libbrotli1", "brotlidec": "libbrotli1",
    "bz2": "libbz2-1.0", "cap": "libcap2", "dbus": "libdbus-1-3", "dw": "libelf1t64", "elf": "libelf1t64",
    "flac": "libflac14", "fluidsynth": "libfluidsynth3", "freetype": "libfreetype6", "gcrypt": "libgcrypt20",
    "glib": "libglib2.0-0t64", "gomp": "gcc-14-base", "gpg": "libgpg-error0", "gthread": "libglib2.0-0t64",
    "harfbuzz": "libharfbuzz0b", "intl": "gettext-base", "jpeg": "libjpeg62-turbo", "lz4": "liblz4-1",
    "lzma": "liblzma5", "modplug": "libmodplug1", "mpg123": "libmpg123-0t64", "ogg": "libogg0", "opus": "libopus0",
    "opusfile": "libopusfile0", "pcre": "libpcre3", "png16": "libpng16-16t64", "portmidi": "libportmidi0",
    "pulse": "libpulse0", "pulsecommon": "libpulse0", "sdl2": "libsdl2-2.0-0", "sdl2_image": "libsdl2-image-2.0-0",
    "sdl2_mixer": "libsdl2-mixer-2.0-0", "sdl2_ttf": "libsdl2-ttf-2.0-0", "selinux": "libselinux1",
    "sharpyuv": "libwebp7", "sndfile": "libsndfile1", "systemd": "libsystemd0", "tiff": "libtiff6",
    "vorbis": "libvorbis0a", "vorbisenc": "libvorbis0a", "vorbisfile": "libvorbis0a", "webp": "libwebp7",
    "z": "zlib1g", "zlib1": "zlib1g",
}  # fmt: skip
# They are under the licence that the wheel itself has.
_OF_WASMTIME = re.compile(r"(wasmtime|cranelift|pulley|winch|wiggle|wasi-common)(-.*)?")
_OF_RUST = re.compile(r"std|core|alloc|std-detect|panic-\w+|unwind|compiler-builtins|-+rustc")


class Debian:
    """The packages of several releases, from the mirror that this system uses."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        mirror = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()[0]
        key = "[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]"
        write(folder / "sources.list", "".join(f"deb {key} {mirror} {suite} main\n" for suite in _SUITES))
        write(folder / "status", "")
        (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
        places = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "none", "State::Lists": "lists"}
        places |= {"State::status": "status", "Cache": "", "Cache::pkgcache": "names.bin"}
        self._options = [f"-oDir::{name}={folder / place}" for name, place in places.items()]
        run("apt-get", *self._options, "-oAPT::Sandbox::User=root", "update")
        self._names = set(run("apt-cache", *self._options, "pkgnames").split())

    def has(self, name: str) -> bool:
        return name in self._names

    def unpack(self, names: Iterable[str], suite: str) -> dict[str, tuple[str, Path]]:
        """Each package's version and files. One that `suite` lacks comes from the newest release that has it."""
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        run("apt-get", *self._options, "-oAPT::Sandbox::User=root", "-t", suite, "download", *names, cwd=folder)
        found = {}
        for package in sorted(folder.glob("*.deb")):
            name, version, _ = package.name.split("_")
            run("dpkg-deb", "--extract", package, folder / name)
            found[name] = re.sub(r"^\d+%3a", "", version), folder / name
        return found

    def copyrights(self, names: Iterable[str]) -> Texts:
        return {
            f"From Debian's {name} {version}": [_read(path) for path in folder.glob("usr/share/doc/*/copyright")]
            for name, (version, folder) in self.unpack(names, "stable").items()
        }


def of_qt(debian: Debian, wheels: list[Distribution]) -> Texts:
    """Qt's own pages of attributions. Debian seldom has our very version, so it takes one before and one after."""
    pages = {}
    for suite in ("stable", "testing"):
        for version, folder in debian.unpack(["qt6-base-doc-html", "qt6-svg-doc-html"], suite).values():
            for page in sorted(folder.rglob("qt*-attribution-*.html")):
                if re.match("qt(core|gui|widgets|svg|dbus)-(?!.*android)", page.name):
                    pages[page.name] = _attribution(_read(page), version.partition("+")[0].partition("-")[0])
    return dict(pages.values()) | debian.copyrights(["libicu76", "libpyside6-py3-6.8"])


def _attribution(page: str, version: str) -> tuple[str, list[str]]:
    ((title, body),) = re.findall(r'<h1[^>]*>(.*?)</h1>.*?<div class="descr"[^>]*>(.*?)<!-- @@@', page, re.DOTALL)
    body = re.sub(r"<p>The sources can be found.*?</p>", "", body)
    title, body = (html.unescape(re.sub("<[^>]*>", "", part)) for part in (title, body))
    return f"{title}, as Qt {version} lists it", [body.strip()]


def of_pygame(debian: Debian, wheels: list[Distribution]) -> Texts:
    files = {file.name.lower() for wheel in wheels for file in wheel.files or []}
    names = {re.split("[-.]", name.removeprefix("lib"))[0] for name in files if re.search(r"\.(dll|dylib|so\.)", name)}
    if unknown := sorted(names - _LIBRARIES.keys()):
        sys.exit(f"Say which of Debian's packages hold these libraries of pygame: {', '.join(unknown)}")
    return debian.copyrights({"python3-pygame", *(_LIBRARIES[name] for name in names)})


def of_resvg(debian: Debian, wheels: list[Distribution]) -> Texts:
    bills = [file for wheel in wheels for file in wheel.files or [] if file.name.endswith(".cyclonedx.json")]
    return _of_crates(debian, {part["name"] for bill in bills for part in json.loads(bill.read_text())["components"]})


def of_wasmtime(debian: Debian, wheels: list[Distribution]) -> Texts:
    """It has no list of its parts, so their names are read from the symbols and source paths in its library."""
    names = set()
    for library in (file for wheel in wheels for file in wheel.files or [] if file.suffix in (".so", ".dll", ".dylib")):
        code = library.read_binary().decode("latin-1")
        names |= set(re.findall(r"(?:crates\.io-\w+|/rust/deps)[/\\]([\w-]+?)-\d+\.\d+\.\d+", code))
        for symbol in re.findall(r"\0_?_R[A-Z]\w+", code, re.ASCII):
            for crate in re.finditer(r"Cs[0-9A-Za-z]{8,11}_(\d+)_?", symbol):
                names.add(symbol[crate.end() :][: int(crate[1])])
    return _of_crates(debian, {name for name in names if not _OF_WASMTIME.fullmatch(name.replace("_", "-"))})


def _of_crates(debian: Debian, names: set[str]) -> Texts:
    crates = {name.replace("_", "-") for name in names}
    packages = {crate: f"librust-{crate}-dev" for crate in sorted(crates) if not _OF_RUST.fullmatch(crate)}
    unpacked = debian.unpack(filter(debian.has, packages.values()), "testing")
    texts = {}
    for crate, package in packages.items():
        if package in unpacked:
            version, folder = unpacked[package]
            own = [path for path in files_in(folder / "usr/share/cargo") if notices.is_licence(path) and path.exists()]
            found = own or folder.glob("usr/share/doc/*/copyright")
            texts[f"{crate}, from Debian's package of {version}"] = list(map(_read, found))
    if missing := [crate for crate, package in packages.items() if package not in unpacked]:
        print(f"  Debian lacks {', '.join(missing)}")
        texts["Parts whose own notices were not to be had"] = ["\n".join(missing)]
    ((version, folder),) = debian.unpack(["rust-src"], "stable").values()
    of_rust = [path for path in sorted(folder.glob("usr/src/*/*")) if notices.is_licence(path)]
    return texts | {f"Rust's standard library, from Debian's package of {version}": list(map(_read, of_rust))}


def page_of(texts: Texts) -> str:
    """A text that several parts share stands once. Those that Debian only points to are added at the end."""
    named = re.findall(r"/usr/share/common-licenses/([\w.-]*\w)", "\n".join(map("\n".join, texts.values())))
    common = [path for name in sorted(set(named)) if (path := Path("/usr/share/common-licenses", name)).exists()]
    sections, seen = [], {}
    for heading, found in (texts | {str(path): [_read(path)] for path in common}).items():
        if not found:
            sys.exit(f"There is no text under: {heading}")
        sections.append(f"#### {heading}")
        for text in found:
            earlier = seen.get(words := " ".join(text.split()))
            seen.setdefault(words, heading.partition(",")[0])
            sections.append(f"As above, under {earlier}: {words[:60]}..." if earlier else notices.quoted(text))
    return "\n\n".join(sections) + "\n"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def main() -> None:
    require({"apt-get": "part of Debian, so run this there"})
    gatherers = {"pyside6_essentials": of_qt, "pygame": of_pygame, "resvg_py": of_resvg, "wasmtime": of_wasmtime}
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        for platform in _PLATFORMS:
            runtime.install_locked(work / platform, platform)
        debian = Debian(work / "debian")
        for name in sys.argv[1:] or gatherers:
            print(name, flush=True)
            wheels = list(distributions(name=name, path=[str(work / platform) for platform in _PLATFORMS]))
            page = page_of(gatherers[name](debian, wheels))
            for old in notices.BUILT_IN.glob(f"{name}-*"):
                old.unlink()
            write(notices.built_in_page(wheels[0]), page)


if __name__ == "__main__":
    main()
