"""Starts a worker process, from a checkout, an installation or a frozen program, on any system."""

import os
import site
import subprocess
import sys
from pathlib import Path

from scratch_judge_gui.judging.gauge import Gauge

_PACKAGE = Path(__file__).resolve().parents[1]


def launch_worker(gauge: Gauge, show_errors: bool) -> subprocess.Popen[bytes]:
    # -P keeps the current folder, where hand-ins may lie, off the import path.
    python = [] if getattr(sys, "frozen", False) else ["-P", "-m", _PACKAGE.name]
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        flags = 0
    return subprocess.Popen(
        [sys.executable, *python, "worker", gauge.address],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if show_errors else subprocess.DEVNULL,
        env=_environment(),
        # Windows looks for libraries in the current folder, and cannot delete a folder that a process is in.
        cwd=Path(sys.executable).parent,
        pass_fds=gauge.inherited_files,
        # Ctrl-C is for the judge. A worker that died of it would look like a runtime error.
        start_new_session=True,
        creationflags=flags,
    )


def _environment() -> dict[str, str]:
    # An empty or relative entry would bring the current folder back.
    path = [entry for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if Path(entry).is_absolute()]
    installed = {Path(folder).resolve() for folder in (*site.getsitepackages(), site.getusersitepackages())}
    if _PACKAGE.parent not in installed:
        path.insert(0, str(_PACKAGE.parent))
    return os.environ | {"PYTHONPATH": os.pathsep.join(path), "PYTHONHASHSEED": "0"}
