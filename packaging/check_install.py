"""Installs the last commit as a user would, from a wheel and from Git, and runs trial.py with each.

python bootstrap.py run python packaging/check_install.py
"""

import os
import subprocess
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
    print(requirement)
    trial = Path(__file__).with_name("trial.py")
    print(output_of(scripts / "python", "-I", trial, scripts / "scj", folder / "Класс 7 é", cwd=folder), end="")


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
