"""Installs the .deb in a bare Debian with no Python, uses it as an ordinary user, and removes it."""

import shutil

from common import VERSION
from debian_root import HOME, DebianRoot, command_line, debian_root, package, pictures_folder

INSTALLED = "/opt/scratch-judge"
WORK = f"{HOME}/Класс 7 é"


def check(root: DebianRoot) -> None:
    pictures = pictures_folder("checked-deb")
    # What an earlier check pulled in could hide a dependency that the package forgets.
    if root.outside(INSTALLED).exists():
        root.as_root("apt-get", "purge", "--yes", "--autoremove", "scratch-judge")
    shutil.copy(package(f"scratch-judge_{VERSION}_*.deb"), root.outside("/check/package.deb"))
    root.install("/check/package.deb")
    assert not list(root.outside("/usr/bin").glob("python*"))
    print("Installed, with no Python on the system", flush=True)

    (python,) = root.outside(INSTALLED).glob("bin/python3.??")
    print(root.as_user(f"{INSTALLED}/bin/{python.name}", "-I", "/check/trial.py", "scj", WORK, "--package"), end="")
    for picture in root.outside(WORK).glob("*.png"):
        shutil.copy(picture, pictures)

    program = root.start("scratch-judge", f"{WORK}/class.scjclass")
    root.look_at_window(pictures / "class.png")
    assert program.wait(60) == 0
    assert not list(root.outside(HOME).rglob("faults.log"))
    print("The window opens the class file")

    root.as_root("apt-get", "purge", "--yes", "--autoremove", "scratch-judge")
    assert not root.outside(INSTALLED).exists() and not root.outside("/usr/bin/scj").exists()
    assert root.outside(f"{WORK}/class.scjclass").exists()
    assert root.outside(f"{HOME}/.config/scratch-judge/settings.json").exists()
    print(f"Removed; marks and settings are still there. Look at the screenshots in {pictures}.")


if __name__ == "__main__":
    with debian_root(command_line(__doc__).parse_args()) as system:
        check(system)
