"""Sets up a checkout and starts it. It needs only Python 3.11 to 3.13.

python bootstrap.py [FLAGS]         opens the window
python bootstrap.py test [FLAGS]    runs the tests
python bootstrap.py run COMMAND...  runs any command in the project's environment, such as scj or ruff
"""

import compileall
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".bootstrap"


def installed_uv() -> Path:
    """uv lives in an environment of its own, because it rebuilds the project's from the lock file."""
    scripts, suffix = (TOOLS / "Scripts", ".exe") if os.name == "nt" else (TOOLS / "bin", "")
    uv = scripts / f"uv{suffix}"
    if not uv.exists():
        venv.create(TOOLS, with_pip=True)
        pip = [str(scripts / f"python{suffix}"), "-m", "pip", "--disable-pip-version-check"]
        if subprocess.call([*pip, "install", "--quiet", "uv"]):
            sys.exit("Could not download uv. Setting up needs the network once; check it and try again.")
    return uv


def main(arguments: list[str]) -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(f"Scratch Judge needs Python 3.11, 3.12 or 3.13, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        command = ["--directory", str(ROOT), "pytest", *arguments[1:]]
    elif arguments[:1] == ["run"]:
        command = arguments[1:]
    else:
        command = ["--no-dev", "scratch-judge", *arguments]
    uv = [str(installed_uv()), "run", "--frozen", "--project", str(ROOT), "--python", sys.executable]
    # Or each worker would compile the package anew, wherever Python is told not to keep its bytecode.
    compileall.compile_dir(ROOT / "scratch_judge_gui", quiet=2)
    try:
        return subprocess.call([*uv, *command])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
