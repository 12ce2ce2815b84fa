"""Runs a checkout's programs from outside, as a user does, so that these tests know nothing of its modules."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
EXAMPLES = ROOT / "examples"
PATIENCE_SECONDS = 600


def python(*arguments: str | Path, checkout: Path = ROOT) -> str:
    """Runs Python in `examples` with that checkout's package, and returns what it printed."""
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=EXAMPLES,
        env={**os.environ, "PYTHONPATH": str(checkout), "PYTHONUTF8": "1", "PYTHONOPTIMIZE": "0", "LANGUAGE": "en"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    )
    assert done.returncode == 0, f"Exit status {done.returncode}:\n{done.stderr}"
    return done.stdout


def launcher(command: str, checkout: Path = ROOT) -> str:
    """The Python source that an installer writes for one of the project's commands."""
    project = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    module, function = (project["scripts"] | project["gui-scripts"])[command].split(":")
    return f"import sys; from {module} import {function}; sys.exit({function}())"


def scj(*arguments: str | Path, checkout: Path = ROOT) -> str:
    return python("-c", launcher("scj", checkout), *arguments, checkout=checkout)
