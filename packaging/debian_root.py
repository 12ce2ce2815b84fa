"""A Debian 13 system in a folder, with a screen and a user who has no rights, for trying packages in."""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from common import DIST, HERE, require, run

USER = "tester"
HOME = f"/home/{USER}"
_ID = "1500"
_QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class DebianRoot:
    def __init__(self, folder: Path, display: str) -> None:
        self.folder, self.display = folder, display
        self.variables = {"PATH": "/usr/sbin:/usr/bin", "LANG": "C.UTF-8", "DISPLAY": display}

    def outside(self, path: str) -> Path:
        return self.folder / path.lstrip("/")

    def install(self, *packages: str) -> None:
        self.as_root("apt-get", "update")
        self.as_root("apt-get", "install", "--yes", "--no-install-recommends", "-o=Dpkg::Use-Pty=0", *packages)

    def as_root(self, *words: str) -> str:
        return run(*self._entering("0", ["DEBIAN_FRONTEND=noninteractive", *words]))

    def as_user(self, *words: str) -> str:
        return run(*self.user_command(*words))

    def start(self, *words: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(self.user_command(*words), stdin=subprocess.DEVNULL)

    def user_command(self, *words: str) -> list[str]:
        return self._entering(_ID, [f"--chdir={HOME}", f"HOME={HOME}", f"USER={USER}", *words])

    def renew_user(self) -> None:
        """With an empty home, and the trial's scripts in /check."""
        if f"\n{USER}:" not in self.outside("/etc/passwd").read_text():
            self.as_root("useradd", "--uid", _ID, USER)
        for folder in map(self.outside, (HOME, "/check")):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        os.chown(self.outside(HOME), int(_ID), int(_ID))
        for script in HERE.glob("trial*.py"):
            shutil.copy(script, self.outside("/check"))

    @contextmanager
    def speaking(self, locale: str) -> Iterator[None]:
        """Programs that start meanwhile find a system in that language, such as `es_MX`."""
        if not self.outside(f"/usr/lib/locale/{locale}.UTF-8").exists():
            self.install("locales", "fonts-wqy-microhei", "fonts-dejavu-core")
            self.as_root("localedef", "-i", locale, "-f", "UTF-8", f"/usr/lib/locale/{locale}.UTF-8")
        before, self.variables = self.variables, self.variables | {"LANG": f"{locale}.UTF-8"}
        try:
            yield
        finally:
            self.variables = before

    def photograph(self, picture: Path) -> None:
        run("import", "-window", "root", picture, DISPLAY=self.display)

    def press(self, *keys: str) -> None:
        run("xdotool", "key", *keys, DISPLAY=self.display)

    def title(self) -> str:
        return run("xdotool", "getactivewindow", "getwindowname", DISPLAY=self.display, LC_ALL="C.UTF-8")

    def windows(self, *search: str) -> list[str]:
        command = ["xdotool", "search", "--onlyvisible", *search]
        found = subprocess.run(command, env=os.environ | {"DISPLAY": self.display}, capture_output=True, text=True)
        return found.stdout.split()

    def look_at_window(self, picture: Path, empty: bool = False) -> None:
        """Waits until the window's title names what is open, photographs the screen, and quits as a user would."""
        title = "Scratch Judge" if empty else ". Scratch Judge"
        wait_until(lambda: bool(self.windows("--name", title)), f"Nothing opened for {picture.name}.")
        time.sleep(3)
        self.photograph(picture)
        self.press("ctrl+q")
        wait_until(lambda: not self.windows("--name", "Scratch Judge"), f"The window did not close: see {picture}.")

    def _entering(self, user: str, words: list[str]) -> list[str]:
        # /proc is mounted for this command alone, so nothing stays mounted however the check ends.
        script = 'mount -t proc proc "$0/proc" && user=$1 && shift && exec chroot --userspec="$user:$user" "$0" "$@"'
        options = [word for word in words[:1] if word.startswith("--")]
        variables = [f"{name}={value}" for name, value in self.variables.items()]
        command = ["env", "-i", *options, *variables, *words[len(options) :]]
        return ["unshare", "--mount", "sh", "-c", script, str(self.folder), user, *command]


def command_line(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("root", type=Path, help="a folder for the system, which is kept for the next time")
    parser.add_argument("--display", default=":77", help="a free X display")
    return parser


@contextmanager
def debian_root(given: argparse.Namespace) -> Iterator[DebianRoot]:
    packages = {"debootstrap": "debootstrap", "Xvfb": "xvfb", "import": "imagemagick"}
    require({name: f"apt install {packages.get(name, name)}" for name in (*packages, "xdotool", "openbox")})
    if os.geteuid():
        sys.exit("Run this as root.")
    root = DebianRoot(given.root.resolve(), given.display)
    if not root.folder.exists():
        run("debootstrap", "--variant=minbase", "trixie", root.folder)
        root.outside("/made-for-checks").touch()
    if not root.outside("/made-for-checks").exists():
        sys.exit(f"{root.folder} was not made by this check, which would change it. Name a folder that does not exist.")
    root.renew_user()
    with _screen(given.display):
        yield root


def package(pattern: str) -> Path:
    return next(DIST.glob(pattern), None) or sys.exit(f"There is no dist/{pattern}. Build it first.")


def pictures_folder(name: str) -> Path:
    shutil.rmtree(DIST / name, ignore_errors=True)
    (DIST / name).mkdir()
    return DIST / name


def wait_until(condition: Callable[[], bool], failure: str) -> None:
    deadline = time.monotonic() + 180
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(failure)
        time.sleep(0.2)


@contextmanager
def _screen(display: str) -> Iterator[None]:
    command = ["Xvfb", display, "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset", "-displayfd", "1"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE)
    if not server.stdout.readline():
        sys.exit(f"Xvfb could not start on {display}. Choose another with --display.")
    manager = subprocess.Popen(["openbox"], env=os.environ | {"DISPLAY": display}, **_QUIET)
    try:
        yield
    finally:
        for process in (manager, server):
            process.terminate()
            process.wait()
