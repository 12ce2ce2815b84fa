"""Installs the last commit as a user would, from a wheel and from Git, and judges the bundled example with each.

python bootstrap.py run python packaging/check_install.py
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def output_of(*command: object, cwd: Path) -> str:
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    return subprocess.check_output(list(map(str, command)), cwd=cwd, env=environment, text=True)


def check(requirement: str, folder: Path) -> None:
    venv.create(folder, with_pip=True)
    scripts = folder / ("Scripts" if os.name == "nt" else "bin")
    output_of(scripts / "pip", "install", "--quiet", requirement, cwd=folder)
    find_examples = "from scratch_judge_gui.resources import EXAMPLES; print(EXAMPLES)"
    examples = Path(output_of(scripts / "python", "-c", find_examples, cwd=folder).strip())
    if not examples.is_relative_to(folder.resolve()):
        sys.exit(f"The examples were found outside the installation, in {examples}.")
    project = next(examples.rglob("right.sb3"))
    tests = next(project.parent.rglob("1.in")).parent
    results = json.loads(output_of(scripts / "scj", "-p", project, "-d", tests, "--exit-status", cwd=folder))
    print(f"{requirement}: {len(results)} points accepted")


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        url = f"git+{ROOT.as_uri()}"
        venv.create(folder / "build", with_pip=True)
        pip = folder / "build" / ("Scripts" if os.name == "nt" else "bin") / "pip"
        output_of(pip, "wheel", "--quiet", "--no-deps", url, cwd=folder)
        check(str(next(folder.glob("*.whl"))), folder / "from wheel")
        check(url, folder / "from git")


if __name__ == "__main__":
    main()
