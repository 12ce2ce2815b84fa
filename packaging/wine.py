"""Windows programs under Wine, inside a Debian root."""

import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from debian_root import HOME, DebianRoot


class Wine:
    def __init__(self, root: DebianRoot) -> None:
        self.root = root
        if not root.outside("/usr/bin/wine").exists():
            root.install("wine", "wine64", "fonts-wine", "libfreetype6", "libfontconfig1")
        root.variables |= {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}

    @contextmanager
    def running(self) -> Iterator[None]:
        # Wine's own services would inherit the first command's output, and so keep it from ending.
        self.root.as_user("mkdir", "-p", ".wine")
        self.root.start("wineserver", "--persistent").wait()
        try:
            assert self.status("wineboot", "--init") == 0
            yield
        finally:
            self.root.start("wineserver", "--kill").wait()

    def outside(self, path: str) -> Path:
        return self.root.outside(f"{HOME}/.wine/drive_c") / path.removeprefix("C:\\").replace("\\", "/")

    def output(self, *words: str) -> str:
        return self.root.as_user("wine", *words)

    def status(self, *words: str) -> int:
        return self.root.start("wine", *words).wait(1800)

    def runs(self, program: str) -> bool:
        return program in self.output("tasklist")

    def registry(self, key: str) -> str:
        """Everything under a key of the user's, or nothing if it is missing."""
        command = self.root.user_command("wine", "reg", "export", f"HKCU\\{key}", r"C:\key.reg", "/y")
        if subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode:
            return ""
        return self.outside(r"C:\key.reg").read_text(encoding="utf-16")

    def set_value(self, key: str, name: str, value: str) -> None:
        self.output("reg", "add", f"HKCU\\{key}", *(["/v", name] if name else ["/ve"]), "/d", value, "/f")

    @contextmanager
    def consoles_seen(self) -> Iterator[set[str]]:
        """Collects the console windows that show meanwhile."""
        seen: set[str] = set()
        over = threading.Event()

        def watch() -> None:
            while not over.wait(0.05):
                seen.update(self.root.windows("--class", "conhost"))

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield seen
        finally:
            over.set()
            watcher.join()
