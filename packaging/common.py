"""What every step of a build needs: the project's places, and other programs."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"
VERSION: str = runpy.run_path(str(ROOT / "scratch_judge_gui" / "version.py"))["__version__"]


def require(tools: dict[str, str]) -> None:
    """`tools` says where each program comes from. All that are missing are named at once."""
    if missing := [f"  {name}: {source}" for name, source in tools.items() if not shutil.which(name)]:
        sys.exit("\n".join(["Install these first:", *missing]))


def run(*command: object, cwd: Path = ROOT, **variables: str) -> str:
    words = list(map(str, command))
    done = subprocess.run(words, cwd=cwd, env=os.environ | variables, stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{done.stdout}\nThis failed with status {done.returncode}: {' '.join(words)}")
    return done.stdout


def uv(*arguments: object, **variables: str) -> str:
    command, environment = runpy.run_path(str(ROOT / "bootstrap.py"))["uv_call"]("--quiet", *arguments)
    return run(*command, **environment | variables)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if not path.is_dir())


def write(path: Path, text: str, mode: int = 0o644) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    path.chmod(mode)


def libraries_not_bundled(binaries: Iterable[Path], bundle: Path, objdump: str = "objdump") -> set[str]:
    """The libraries that these Windows or Linux binaries expect the system to have."""
    headers = run(objdump, "-p", *binaries, LC_ALL="C")
    needed = re.findall(r"^\s+(?:NEEDED|DLL Name:)\s+(\S+)$", headers, re.MULTILINE)
    bundled = {path.name.lower() for path in files_in(bundle)}
    return {name for name in needed if name.lower() not in bundled}


def refuse_if_larger(package: Path, megabytes: int) -> None:
    if package.stat().st_size >= megabytes * 1e6:
        sys.exit(f"{package} must be under {megabytes} MB, and is {package.stat().st_size / 1e6:.1f} MB.")
