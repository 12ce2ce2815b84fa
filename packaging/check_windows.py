"""Installs, uses, upgrades and uninstalls the Windows package under Wine, as a user without rights."""

import json
import shutil
from pathlib import Path

from common import VERSION, files_in
from debian_root import USER, from_command_line, package, pictures_folder, wait_until
from wine import Wine

PROFILE = rf"C:\users\{USER}"
# Wine, unlike Windows, keeps a shortcut's target in the local code page. The portable copy tries another script.
INSTALLED = rf"{PROFILE}\Élève Müller\Scratch Judge"
WORK = rf"{PROFILE}\Класс 7 é"
DATA = rf"{PROFILE}\AppData\Local\scratch-judge"
CLASS_FILE = rf"{DATA}\classes\Класс 7.scjclass"
SHORTCUT = rf"{PROFILE}\AppData\Roaming\Microsoft\Windows\Start Menu\Programs\Scratch Judge.lnk"
UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\ScratchJudge"
# Far longer than the strings of NSIS.
OLD_PATH = ";".join(rf"C:\Другая программа {number}" for number in range(150))
STILL_RUNNING = 3


def run_installer(wine: Wine) -> int:
    # Word by word, since /D must not be quoted.
    return wine.status(r"Z:\check\installer.exe", "/S", *f"/D={INSTALLED}".split())


def install(wine: Wine, pictures: Path) -> None:
    shutil.copy(package(f"*-{VERSION}-Setup.exe"), wine.root.outside("/check/installer.exe"))
    wine.set_value("Environment", "Path", OLD_PATH)
    wine.set_value(r"Software\Classes\.sb3", "", "Scratch.Own")
    with wine.consoles_seen() as consoles:
        assert run_installer(wine) == 0
    assert not consoles
    assert_registered(wine)


def assert_registered(wine: Wine) -> None:
    assert json.dumps(rf"{OLD_PATH};{INSTALLED}\bin", ensure_ascii=False) in wine.registry("Environment")
    projects = wine.registry(r"Software\Classes\.sb3")
    assert '@="Scratch.Own"' in projects and "ScratchJudge.Project" in projects
    # Wine's shell ignores a user's own file types, so a double click can be checked only this far.
    assert '@="ScratchJudge.Class"' in wine.registry(r"Software\Classes\.scjclass")
    command = json.dumps(rf'"{INSTALLED}\Scratch Judge.exe" "%1"', ensure_ascii=False)
    assert command in wine.registry(r"Software\Classes\ScratchJudge.Class\shell\open\command")
    assert VERSION in wine.registry(UNINSTALL_KEY) and wine.outside(SHORTCUT).exists()


def do_a_teachers_work(wine: Wine, pictures: Path) -> None:
    scj = rf"{INSTALLED}\bin\scj.exe"
    assert wine.status(rf"{INSTALLED}\runtime\python.exe", "-I", r"Z:\check\trial.py", scj, WORK, "--package") == 0
    for picture in wine.outside(WORK).glob("*.png"):
        shutil.copy(picture, pictures)
    wine.output("cmd", "/c", "mkdir", rf"{DATA}\classes")
    wine.output("cmd", "/c", "move", rf"{WORK}\class.scjclass", CLASS_FILE)


def start_from_the_shortcut(wine: Wine, pictures: Path) -> None:
    with wine.consoles_seen() as consoles:
        wine.status("start", rf"{INSTALLED}\runtime\python.exe", "-c", "import time; time.sleep(1)")
        wait_until(lambda: bool(consoles), "This check cannot see a console window.")
    wait_until(lambda: not wine.root.windows("--class", "conhost"), "The console did not close.")

    with wine.consoles_seen() as consoles:
        wine.status("start", SHORTCUT)
        wine.root.look_at_window(pictures / "from-the-shortcut.png")
        examples = rf"{INSTALLED}\runtime\Lib\site-packages\scratch_judge_gui\bundled\examples"
        project = rf"{examples}\primes\slow.sb3"
        wine.status("start", rf"{INSTALLED}\Scratch Judge.exe", project, rf"{examples}\primes\tests")
        wine.root.look_at_window(pictures / "too-slow.png")
        wine.status("start", rf"{INSTALLED}\Scratch Judge.exe", CLASS_FILE)
        wine.root.look_at_window(pictures / "class.png")
    assert not consoles


def upgrade(wine: Wine, pictures: Path) -> None:
    wine.outside(rf"{INSTALLED}\runtime\own notes.txt").write_text("The teacher put this here.")
    damaged = wine.outside(rf"{INSTALLED}\Licences.txt")
    damaged.write_text("old")
    wine.status("start", SHORTCUT)
    wait_until(lambda: bool(wine.root.windows("--name", "Scratch Judge")), "The window did not open.")
    assert run_installer(wine) == STILL_RUNNING and damaged.read_text() == "old"
    wine.root.look_at_window(pictures / "refused-upgrade.png")

    wait_until(lambda: run_installer(wine) == 0, "The upgrade failed.")
    assert damaged.stat().st_size > 10_000
    assert_registered(wine)
    assert_marks_kept(wine, rf"{INSTALLED}\bin\scj.exe")


def assert_marks_kept(wine: Wine, scj: str) -> None:
    """The times are the same too, so nothing was judged again."""
    assert json.loads(wine.output(scj, "mark", "--db", CLASS_FILE)) == json.loads(
        wine.outside(rf"{WORK}\marks.json").read_bytes()
    )
    assert wine.outside(rf"{DATA}\settings.json").exists()


def uninstall(wine: Wine, pictures: Path) -> None:
    assert wine.status(rf"{INSTALLED}\Uninstall.exe", "/S") == 0
    wait_until(lambda: not wine.outside(rf"{INSTALLED}\Uninstall.exe").exists(), "The uninstaller did not finish.")
    left = [path.name for path in files_in(wine.outside(INSTALLED))]
    assert left == ["own notes.txt"], left
    assert json.dumps(OLD_PATH, ensure_ascii=False) in wine.registry("Environment")
    classes = wine.registry(r"Software\Classes")
    assert "ScratchJudge" not in classes and "Scratch.Own" in classes
    assert not wine.registry(UNINSTALL_KEY) and not wine.outside(SHORTCUT).exists()


def read_the_marks_with_the_portable_copy(wine: Wine, pictures: Path) -> None:
    stick = rf"{PROFILE}\Флешка é"
    shutil.unpack_archive(package(f"*-{VERSION}-portable.zip"), wine.outside(stick))
    assert_marks_kept(wine, rf"{stick}\Scratch Judge\bin\scj.exe")
    wine.status("start", rf"{stick}\Scratch Judge\Scratch Judge.exe", CLASS_FILE)
    wine.root.look_at_window(pictures / "portable.png")
    assert not wine.outside(rf"{DATA}\Logs").exists()


def main() -> None:
    steps = [install, do_a_teachers_work, start_from_the_shortcut, upgrade, uninstall]
    with from_command_line(__doc__) as root:
        wine, pictures = Wine(root), pictures_folder("checked-windows")
        with wine.running():
            for step in [*steps, read_the_marks_with_the_portable_copy]:
                step(wine, pictures)
                print(f"Done: {step.__name__.replace('_', ' ')}", flush=True)
    print(f"Look at the screenshots in {pictures}.")


if __name__ == "__main__":
    main()
