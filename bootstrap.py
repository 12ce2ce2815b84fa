"""Sets up a checkout and starts it. It needs only Python 3.11 to 3.14.

python bootstrap.py [FLAGS]         opens the window
python bootstrap.py test [FLAGS]    runs the tests on every core; -n0 runs them one at a time
python bootstrap.py run COMMAND...  runs any command in the project's environment, such as scj or ruff
python bootstrap.py lock [FLAGS]    renews requirements/ from pyproject.toml; --upgrade takes newer versions
"""

from __future__ import annotations

import ast
import compileall
import contextlib
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".bootstrap"
ENVIRONMENT = ROOT / ".venv"
INSTALLED = ENVIRONMENT / "installed.json"
RUN_LOCK, DEV_LOCK = "requirements/run.txt", "requirements/dev.txt"
PACKAGES_NEED = "packaging/constraints.txt"
SCRIPTS, EXE = ("Scripts", ".exe") if os.name == "nt" else ("bin", "")

# The variables that tell uv what these settings tell pip.
UV_VARIABLES = {
    "index-url": ["UV_DEFAULT_INDEX"],
    "extra-index-url": ["UV_EXTRA_INDEX_URL"],
    "find-links": ["UV_FIND_LINKS"],
    "trusted-host": ["UV_INSECURE_HOST"],
    "cert": ["SSL_CERT_FILE"],
    "client-cert": ["SSL_CLIENT_CERT"],
    "proxy": ["HTTP_PROXY", "HTTPS_PROXY"],
}


def program(environment: Path, name: str) -> Path:
    return environment / SCRIPTS / f"{name}{EXE}"


def installed_uv() -> Path:
    """Returns uv, which lives in an environment of its own because it rebuilds the project's."""
    if not (program(TOOLS, "uv").exists() and program(TOOLS, "python").exists()):
        venv.create(TOOLS, clear=True, with_pip=True)
        mirror = os.environ.get("UV_DEFAULT_INDEX") or os.environ.get("UV_INDEX_URL")
        install = [program(TOOLS, "python"), "-m", "pip", "--disable-pip-version-check", "install", "--quiet", "uv"]
        if subprocess.call(install, env=os.environ | ({"PIP_INDEX_URL": mirror} if mirror else {})):
            sys.exit("Could not download uv. Setting up needs the network once; check it and try again.")
    return program(TOOLS, "uv")


def pip_settings(python: Path) -> dict[str, str]:
    """What `pip install` would obey, from pip's files and its PIP_ variables."""
    environment = os.environ | {"PYTHONIOENCODING": "utf-8", "PIP_QUIET": "0"}
    done = subprocess.run([python, "-m", "pip", "config", "list"], env=environment, capture_output=True)
    listed = re.findall(r"^([^.\n]+)\.([\w-]+)=(['\"].*['\"])\s*$", done.stdout.decode(), re.MULTILINE)
    return {
        name: ast.literal_eval(value)
        for wanted in ("global", "install", ":env:")
        for section, name, value in listed
        if section == wanted
    }


def wheel_stores(find_links: str) -> list[str]:
    """The addresses and folders in pip's `find-links`, less missing folders: pip passes over those, and uv stops."""
    links = find_links.split()
    folders = [str(Path(link).resolve()) for link in links if "://" not in link and Path(link).exists()]
    return [link for link in links if "://" in link] + folders


def uv_settings(pip: dict[str, str], environment: dict[str, str]) -> tuple[list[str], dict[str, str]]:
    """Flags and an environment that send uv where pip would go. Variables that are already set win."""
    pip = {name: " ".join(value.split()) if name.endswith(("url", "host")) else value for name, value in pip.items()}
    pip["find-links"] = ",".join(wheel_stores(pip.get("find-links", "")))
    if "UV_INDEX_URL" in environment:
        pip.pop("index-url", None)
    variables = {name: pip[setting] for setting, names in UV_VARIABLES.items() if pip.get(setting) for name in names}
    if "UV_EXTRA_INDEX_URL" in variables:
        variables["UV_INDEX_STRATEGY"] = "unsafe-best-match"  # As pip does: any index may have the locked version.
    offline = pip.get("no-index", "").lower() in ("1", "true", "yes", "on")
    return ["--no-index"] if offline else [], variables | environment


def uv_call(*arguments: object, main_index_only: bool = False) -> tuple[list[str], dict[str, str]]:
    """The command and the environment for a call of uv that may download."""
    uv, pip = installed_uv(), pip_settings(program(TOOLS, "python"))
    if main_index_only:
        pip = {name: value for name, value in pip.items() if name not in ("extra-index-url", "find-links", "no-index")}
    flags, environment = uv_settings(pip, dict(os.environ))
    return [str(word) for word in (uv, *arguments, *flags)], environment


def uv(*arguments: object, main_index_only: bool = False, given: str = "") -> None:
    command, environment = uv_call(*arguments, main_index_only=main_index_only)
    if subprocess.run(command, cwd=ROOT, env=environment, input=given.encode()).returncode:
        sys.exit("uv failed, as it says above. For mirrors and proxies, see docs/building.md.")


def lock(flags: list[str]) -> None:
    """Writes the versions and hashes for every system and Python. Versions that still fit are kept."""
    import tomllib  # Here, so that an older Python gets as far as being told what is needed.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    command = ["pip", "compile", "--quiet", "--universal", "--python-version", "3.11", "--generate-hashes"]
    command += ["--python", sys.executable, "--custom-compile-command", "python bootstrap.py lock", *flags]
    # A local store of wheels would give the hashes for one system only.
    uv(*command, "pyproject.toml", "--constraints", PACKAGES_NEED, "--output-file", RUN_LOCK, main_index_only=True)
    # --group works only in a project that uv manages.
    dev = "\n".join(project["dependency-groups"]["dev"])
    uv(*command, "-", "--constraints", RUN_LOCK, "--output-file", DEV_LOCK, main_index_only=True, given=dev)


def environment_is_for_this_python() -> bool:
    if not program(ENVIRONMENT, "python").exists() or not (config := ENVIRONMENT / "pyvenv.cfg").exists():
        return False
    version = rf"^version(_info)? = 3\.{sys.version_info.minor}\b"
    return bool(re.search(version, config.read_text(encoding="utf-8"), re.MULTILINE))


def set_up(*locks: str) -> None:
    """Installs those locks and the project into .venv. What has not changed since the last time costs nothing."""
    try:
        installed = json.loads(INSTALLED.read_bytes())
    except (OSError, ValueError):
        installed = {"folder": str(ROOT)}
    # An environment's commands hold its full path, so it does not survive a move.
    if installed["folder"] != str(ROOT) or not environment_is_for_this_python():
        uv("venv", "--quiet", "--clear", "--python", sys.executable, ENVIRONMENT)
        installed = {"folder": str(ROOT)}
    sources = {name: ["--require-hashes", "--requirements", name] for name in locks}
    sources["pyproject.toml"] = ["--no-deps", "--editable", "."]
    for name, source in sources.items():
        digest = hashlib.sha256((ROOT / name).read_bytes()).hexdigest()
        if installed.get(name) != digest:
            uv("pip", "install", "--python", program(ENVIRONMENT, "python"), *source)
            installed[name] = digest
            INSTALLED.write_text(json.dumps(installed), encoding="utf-8")
    # Or each worker would compile the package anew, wherever Python is told not to keep its bytecode.
    compileall.compile_dir(ROOT / "scratch_judge_gui", quiet=2)


def run(name: str, *arguments: str, cwd: Path | None = None) -> int:
    """Runs a command as if .venv were activated."""
    path = os.pathsep.join([str(ENVIRONMENT / SCRIPTS), os.environ.get("PATH", os.defpath)])
    # Windows would look along this process's PATH, and not the child's.
    if not (found := shutil.which(name, path=path)):
        sys.exit(f"There is no command {name}.")
    environment = os.environ | {"PATH": path, "VIRTUAL_ENV": str(ENVIRONMENT)}
    with subprocess.Popen([found, *arguments], cwd=cwd, env=environment) as child:
        while True:
            # Ctrl-C reaches the command too, which gets the time to stop its workers.
            with contextlib.suppress(KeyboardInterrupt):
                status = child.wait()
                return status if status >= 0 else 128 - status


def main(arguments: list[str]) -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 14):
        sys.exit(f"Scratch Judge needs Python 3.11 to 3.14, and this is {sys.version.split()[0]}.")
    first, rest = arguments[:1], arguments[1:]
    if first == ["lock"]:
        lock(rest)
        return 0
    if first == ["test"]:
        set_up(RUN_LOCK, DEV_LOCK)
        return run("pytest", "-n", "auto", "--dist", "worksteal", *rest, cwd=ROOT)
    if first == ["run"]:
        if not rest:
            sys.exit(__doc__)
        set_up(RUN_LOCK, DEV_LOCK)
        return run(*rest)
    set_up(RUN_LOCK)
    return run("scratch-judge", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
