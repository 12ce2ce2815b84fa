"""A folder that runs anywhere on one system: Python from conda-forge, the locked wheels, and the program.

It is a real Python, not a frozen one, because a teacher's checker or behaviour test may import any standard module.
"""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import notices
import pruning
from common import ROOT, run, uv

PYTHON_VERSION = "3.12.14"
PYTHON_SERIES = PYTHON_VERSION.rpartition(".")[0]
MICROMAMBA = {"micromamba": "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"}

# Python's other dependencies serve only the modules that are left out.
_CONDA_PACKAGES = {"python", "bzip2", "libexpat", "libffi", "liblzma", "libsqlite", "libuuid", "libzlib", "openssl"}
_CONDA_PACKAGES |= {"libmpdec", "vc14_runtime"}
_WINDOWS_FILES = re.compile(r"pythonw?\.exe|python3\d*\.dll|(zlib|vcruntime140(_1)?)\.dll|DLLs/.*\.pyd|Lib/.*")
_WINDOWS_LIBRARIES = re.compile(r"Library/bin/(ffi|lib|sqlite)[^/]*\.dll")
_POSIX_FILES = re.compile(r"bin/python3\.\d\d|lib/python3\.\d\d+/.*|lib/lib(?!python)[^/]*(\.so\.[\d.]+|\.dylib)")


@dataclass(frozen=True)
class Target:
    conda_platform: str
    wheel_platform: str

    @property
    def is_windows(self) -> bool:
        return self.conda_platform.startswith("win")


def assemble(runtime: Path, target: Target, work: Path) -> str:
    """Fills `runtime`, and returns the licence notices of all that is in it."""
    library = runtime / ("Lib" if target.is_windows else f"lib/python{PYTHON_SERIES}")
    site = library / "site-packages"
    print("Fetching Python", flush=True)
    conda_packages = _copy_python(_fetch_python(work / "python", target.conda_platform), runtime, target)
    pruning.prune_python(runtime, library)
    print("Installing the program", flush=True)
    _install_program(site, target, work)
    texts, built_in = notices.collect(conda_packages, site), notices.collect_built_in(site)
    pruning.prune_wheels(site)
    page = site / "scratch_judge_gui" / "bundled" / "docs" / "licences.md"
    text = f"{page.read_text(encoding='utf-8')}\n{texts}"
    page.write_text(text, encoding="utf-8")
    print("Compiling", flush=True)
    _compile(runtime, library, work)
    return f"{text}\n{built_in}"  # The second is too long for a page of the manual.


def _fetch_python(prefix: Path, platform: str = "") -> Path:
    options = ["--platform", platform] if platform else []
    channel = ["--override-channels", "--channel", "conda-forge"]
    run("micromamba", "create", "--yes", "--prefix", prefix, *options, *channel, f"python={PYTHON_VERSION}")
    return prefix


def _copy_python(prefix: Path, runtime: Path, target: Target) -> list[dict[str, Any]]:
    records = [json.loads(path.read_bytes()) for path in sorted((prefix / "conda-meta").glob("*.json"))]
    records = [record for record in records if record["name"] in _CONDA_PACKAGES]
    for record in records:
        for name in record["files"]:
            if place := _place_of(name, target):
                (runtime / place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(prefix / name, runtime / place, follow_symlinks=False)
    return records


def _place_of(name: str, target: Target) -> str | None:
    if target.is_windows and _WINDOWS_LIBRARIES.fullmatch(name):
        return f"DLLs/{Path(name).name}"  # Windows looks beside the module that needs them.
    wanted = _WINDOWS_FILES if target.is_windows else _POSIX_FILES
    return name if wanted.fullmatch(name) and "__pycache__" not in name else None


def _install_program(site: Path, target: Target, work: Path) -> None:
    install_locked(site, target.wheel_platform)
    uv("build", "--wheel", "--out-dir", work / "wheel")
    _install(site, target.wheel_platform, *(work / "wheel").glob("*.whl"))


def install_locked(site: Path, platform: str) -> None:
    _install(site, platform, "--require-hashes", "--requirements", ROOT / "requirements" / "run.txt")


def _install(site: Path, platform: str, *wanted: object) -> None:
    install = ["pip", "install", "--target", site, "--no-deps", "--only-binary", ":all:", "--link-mode", "copy"]
    install += ["--python-platform", platform, "--python-version", PYTHON_SERIES]
    # uv would compile for the Python that runs this build.
    uv(*install, "--no-compile-bytecode", *wanted, MACOSX_DEPLOYMENT_TARGET="12.0")


def _compile(runtime: Path, library: Path, work: Path) -> None:
    """The installed folder may be read-only, and installers change files' dates, so the dates are not checked."""
    python = _fetch_python(work / "compiler") / "bin" / "python"
    options = ["-q", "-f", "-j0", "--invalidation-mode", "unchecked-hash", "-s", runtime, "-x", "/bundled/"]
    run(python, "-I", "-W", "ignore", "-m", "compileall", *options, library)
