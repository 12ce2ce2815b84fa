"""Builds the packages for one system into dist/. See docs/building.md."""

import argparse
import importlib
import importlib.util
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=["windows", "linux", "macos"])
    parser.add_argument("--quick", action="store_true", help="compress lightly, and let the package be too large")
    given = parser.parse_args()
    if not all(map(importlib.util.find_spec, ["scratch_judge_gui", "resvg_py"])):
        return subprocess.call([sys.executable, ROOT / "bootstrap.py", "run", "python", __file__, *sys.argv[1:]])

    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    (ROOT / "dist").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="scratch-judge-") as work:
        for package in importlib.import_module(given.system).build(Path(work), given.quick):
            print(f"{package.relative_to(ROOT)}: {package.stat().st_size / 1e6:.1f} MB")
    return 0


if __name__ == "__main__":
    sys.exit(main())
