"""Installs, uses, upgrades and uninstalls the Windows package under Wine, as a user without rights."""

import json
import shutil
import sqlite3
import time
import unicodedata
import zipfile
from contextlib import closing
from pathlib import Path

from common import VERSION, files_in
from debian_root import USER, command_line, debian_root, package, pictures_folder, wait_until
from wine import Wine

PROFILE = rf"C:\users\{USER}"
# Wine, unlike Windows, keeps a shortcut's target in the local code page. The portable copy tries another script.
INSTALLED = rf"{PROFILE}\Élève Müller\Scratch Judge"
WORK = rf"{PROFILE}\Класс 7 é"
DATA = rf"{PROFILE}\AppData\Local\scratch-judge"
CLASS_FILE = rf"{DATA}\classes\Класс 7.scjclass"
OLD_CLASS_FILE = rf"{DATA}\classes\Lớp 6.scjclass"
SETTINGS = rf"{DATA}\settings.json"
EXAMPLES = rf"{INSTALLED}\runtime\Lib\site-packages\scratch_judge_gui\bundled\examples"
SHORTCUT = rf"{PROFILE}\AppData\Roaming\Microsoft\Windows\Start Menu\Programs\Scratch Judge.lnk"
UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\ScratchJudge"
# Far longer than the strings of NSIS.
OLD_PATH = ";".join(rf"C:\Другая программа {number}" for number in range(150))
STILL_RUNNING = 3
# For each of the system's languages, a word in the title of the installer's window.
TITLES = {"zh_CN": "安装", "vi_VN": "Cài đặt", "es_MX": "Instalación"}


def run_installer(wine: Wine, name: str = "installer.exe") -> int:
    # Word by word, since /D must not be quoted.
    return wine.status(rf"Z:\check\{name}", "/S", *f"/D={INSTALLED}".split())


def prepare_the_computer(wine: Wine, pictures: Path) -> None:
    shutil.copy(package(f"*-{VERSION}-Setup.exe"), wine.root.outside("/check/installer.exe"))
    wine.set_value("Environment", "Path", OLD_PATH)
    wine.set_value(r"Software\Classes\.sb3", "", "Scratch.Own")


def use_the_older_release(wine: Wine, pictures: Path) -> None:
    assert run_installer(wine, "older.exe") == 0 and VERSION not in wine.registry(UNINSTALL_KEY)
    own = rf"{PROFILE}\Bài nộp"
    shutil.copytree(wine.outside(EXAMPLES), wine.outside(own))
    wine.output("cmd", "/c", "mkdir", rf"{DATA}\classes")
    given = [rf"{own}\class\hand-ins", "-d", rf"{own}\primes\tests", "--db", OLD_CLASS_FILE]
    marks = wine.output(rf"{INSTALLED}\bin\scj.exe", "mark", *given)
    wine.outside(rf"{own}\marks.json").write_text(marks, encoding="utf-8")
    wine.outside(SETTINGS).write_text('{"version": 1, "time_ms": 2345, "memory_mb": 67}')
    wine.status("start", rf"{INSTALLED}\Scratch Judge.exe", OLD_CLASS_FILE)
    wine.root.look_at_window(pictures / "older-release.png")
    wait_until(lambda: not wine.runs("Scratch Judge.exe"), "The older release did not end.")


def find_what_the_older_release_left(wine: Wine, pictures: Path) -> None:
    with zipfile.ZipFile(package(f"*-{VERSION}-portable.zip")) as portable:
        new = {name.partition("/")[2] for name in portable.namelist()} | {"Uninstall.exe", "runtime/user_path.py"}
    folder = wine.outside(INSTALLED)
    assert not (strays := {path.relative_to(folder).as_posix() for path in files_in(folder)} ^ new), strays

    verdicts, before = stored_verdicts(wine), json.loads(wine.outside(SETTINGS).read_bytes())
    assert before["time_ms"] == 2345 and before["recent_classes"] == [OLD_CLASS_FILE], before
    wine.status("start", SHORTCUT)
    wine.root.look_at_window(pictures / "older-class-listed.png", empty=True)
    wine.status("start", rf"{INSTALLED}\Scratch Judge.exe", OLD_CLASS_FILE)
    wine.root.look_at_window(pictures / "older-class-open.png")
    after = json.loads(wine.outside(SETTINGS).read_bytes())
    assert all(after[name] == value for name, value in before.items() if name != "geometry"), after
    assert verdicts and stored_verdicts(wine) == verdicts

    # Unlike the window, scj judges again what an older release has judged.
    new = json.loads(wine.output(rf"{INSTALLED}\bin\scj.exe", "mark", "--db", OLD_CLASS_FILE))
    old = json.loads(wine.outside(rf"{PROFILE}\Bài nộp\marks.json").read_bytes())
    assert [(mark["student"], mark["score"]) for mark in new] == [(mark["student"], mark["score"]) for mark in old]


def stored_verdicts(wine: Wine) -> list[tuple[str, str]]:
    """Those of the older class, each with the edition of the judge that gave it."""
    wait_until(lambda: not wine.runs("Scratch Judge.exe"), "The program did not end.")
    with closing(sqlite3.connect(f"{wine.outside(OLD_CLASS_FILE).as_uri()}?immutable=1", uri=True)) as file:
        return sorted(file.execute("SELECT engine, status FROM results"))


def install(wine: Wine, pictures: Path) -> None:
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
    if not wine.outside(rf"{DATA}\classes").exists():
        wine.output("cmd", "/c", "mkdir", rf"{DATA}\classes")
    wine.output("cmd", "/c", "move", rf"{WORK}\class.scjclass", CLASS_FILE)


def start_from_the_shortcut(wine: Wine, pictures: Path) -> None:
    with wine.consoles_seen() as consoles:
        wine.status("start", rf"{INSTALLED}\runtime\python.exe", "-c", "import time; time.sleep(1)")
        wait_until(lambda: bool(consoles), "This check cannot see a console window.")
    wait_until(lambda: not wine.root.windows("--class", "conhost"), "The console did not close.")

    with wine.consoles_seen() as consoles:
        wine.status("start", SHORTCUT)
        wine.root.look_at_window(pictures / "from-the-shortcut.png", empty=True)
        project = rf"{EXAMPLES}\primes\slow.sb3"
        wine.status("start", rf"{INSTALLED}\Scratch Judge.exe", project, rf"{EXAMPLES}\primes\tests")
        wine.root.look_at_window(pictures / "too-slow.png")
        wine.status("start", rf"{INSTALLED}\Scratch Judge.exe", CLASS_FILE)
        wine.root.look_at_window(pictures / "class.png")
    assert not consoles


def follow_the_systems_language(wine: Wine, pictures: Path) -> None:
    for locale, word in TITLES.items():
        with wine.root.speaking(locale):
            installer = wine.root.start("wine", r"Z:\check\installer.exe")
            wait_until(lambda: bool(wine.root.windows("--name", "Scratch Judge")), "The installer did not open.")
            time.sleep(2)
            wine.root.photograph(pictures / f"installer-{locale}.png")
            title = unicodedata.normalize("NFC", wine.root.title())
            assert word in title, (locale, title)
            wine.root.press("Escape")
            installer.wait(60)
            wine.status("start", rf"{INSTALLED}\Scratch Judge.exe", CLASS_FILE)
            wine.root.look_at_window(pictures / f"class-{locale}.png")


def upgrade(wine: Wine, pictures: Path) -> None:
    wine.outside(rf"{INSTALLED}\runtime\own notes.txt").write_text("The teacher put this here.")
    damaged = wine.outside(rf"{INSTALLED}\Licences.txt")
    damaged.write_text("old")
    wine.status("start", SHORTCUT)
    wait_until(lambda: bool(wine.root.windows("--name", "Scratch Judge")), "The window did not open.")
    assert run_installer(wine) == STILL_RUNNING and damaged.read_text() == "old"
    wine.root.look_at_window(pictures / "refused-upgrade.png", empty=True)

    with wine.root.speaking("vi_VN"):
        wait_until(lambda: run_installer(wine) == 0, "The upgrade failed.")
    assert '@="Dự án Scratch"' in wine.registry(r"Software\Classes\ScratchJudge.Project")
    assert damaged.stat().st_size > 10_000
    assert_registered(wine)
    assert_marks_kept(wine, rf"{INSTALLED}\bin\scj.exe")


def assert_marks_kept(wine: Wine, scj: str) -> None:
    """The times are the same too, so nothing was judged again."""
    assert json.loads(wine.output(scj, "mark", "--db", CLASS_FILE)) == json.loads(
        wine.outside(rf"{WORK}\marks.json").read_bytes()
    )
    assert wine.outside(SETTINGS).exists()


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
    parser = command_line(__doc__)
    parser.add_argument("--older", type=Path, metavar="INSTALLER", help="an earlier release, to install over")
    given = parser.parse_args()
    steps = [use_the_older_release, install, find_what_the_older_release_left] if given.older else [install]
    steps += [do_a_teachers_work, start_from_the_shortcut, follow_the_systems_language, upgrade, uninstall]
    with debian_root(given) as root:
        wine, pictures = Wine(root), pictures_folder("checked-windows")
        if given.older:
            shutil.copy(given.older, root.outside("/check/older.exe"))
        with wine.running():
            for step in [prepare_the_computer, *steps, read_the_marks_with_the_portable_copy]:
                step(wine, pictures)
                print(f"Done: {step.__name__.replace('_', ' ')}", flush=True)
    print(f"Look at the screenshots in {pictures}.")


if __name__ == "__main__":
    main()
