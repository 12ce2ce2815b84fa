"""The rules of the build that need no build. packaging/check_*.py try the packages themselves."""

import importlib
import io
import plistlib
import re
import struct
from pathlib import Path

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

PACKAGING = Path(__file__).resolve().parents[2] / "packaging"
FOLDER = r"C:\Мои программы\Scratch Judge\bin"


@pytest.fixture(scope="module")
def load():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(PACKAGING)
        patch.syspath_prepend(PACKAGING / "windows-files")
        yield importlib.import_module


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


@given(path=st.text(alphabet='ab;%\\" '))
def test_install_and_uninstall_leave_the_path_as_it_was(load, path):
    edited = load("user_path").edited
    installed = edited(path, "add", FOLDER)
    assert installed.startswith(path) and installed.endswith(FOLDER)
    assert edited(installed, "add", FOLDER) == installed
    assert edited(installed, "remove", FOLDER) == path


def test_the_folder_is_known_in_the_path_however_it_is_written(load):
    path = f'a;"{FOLDER.upper()}\\";{FOLDER}2'
    assert load("user_path").edited(path, "remove", FOLDER) == f"a;{FOLDER}2"


def test_the_uninstaller_names_each_file_before_its_folder(load, tmp_path):
    touch(tmp_path, "runtime/a$b.txt", "top.exe")
    assert load("windows").removal_script(tmp_path).splitlines() == [
        r'Delete "$INSTDIR\top.exe"',
        r'Delete "$INSTDIR\runtime\a$$b.txt"',
        r'RMDir "$INSTDIR\runtime"',
    ]


def test_pruning_leaves_qt_no_network(load, tmp_path):
    kept = ["PySide6/Qt6Core.dll", "PySide6/Qt/lib/libQt6Gui.so.6", "PySide6/plugins/platforms/qwindows.dll"]
    touch(tmp_path, *kept, "PySide6/QtNetwork.pyd", "PySide6/Qt/lib/libQt6Network.so.6", "PySide6/plugins/tls/q.dll")
    load("pruning").prune_wheels(tmp_path)
    assert {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()} == set(kept)


def test_pruning_keeps_the_translations_of_qt_and_drops_the_font_of_pygame(load, tmp_path):
    kept = ["PySide6/translations/qtbase_es.qm", "PySide6/Qt/translations/qtbase_zh_CN.qm", "pygame/font.pyd"]
    touch(tmp_path, *kept, "PySide6/translations/designer_es.qm", "pygame/freesansbold.ttf")
    load("pruning").prune_wheels(tmp_path)
    assert {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()} == set(kept)


def test_pruning_keeps_what_the_source_imports(load):
    load("pruning").refuse_other_qt_modules(PACKAGING.parent / "scratch_judge_gui")


def test_a_qt_module_that_would_be_missing_stops_the_build(load, tmp_path):
    touch(tmp_path, "scratch_judge_gui/online.py")
    (tmp_path / "scratch_judge_gui/online.py").write_text("from PySide6.QtNetwork import QTcpSocket")
    with pytest.raises(SystemExit, match="imports QtNetwork"):
        load("pruning").prune_wheels(tmp_path)


def test_a_wheel_needs_a_licence_text(load, tmp_path):
    record = tmp_path / "thing-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: thing\nVersion: 1.0\n")
    (record / "RECORD").write_text("thing-1.0.dist-info/METADATA,,\n")
    with pytest.raises(SystemExit, match="comes with no licence text"):
        load("notices").collect([], tmp_path)
    (record / "LICENSE").write_text("Do as you like.")
    (record / "RECORD").write_text("thing-1.0.dist-info/LICENSE,,\n")
    notices = load("notices").collect([], tmp_path)
    assert all(words in notices for words in ("### thing 1.0", "Do as you like.", "GNU LESSER GENERAL PUBLIC"))


def test_what_is_built_into_a_wheel_must_be_known_for_its_version(load, tmp_path):
    locked = re.search(r"wasmtime==(\S+)", (PACKAGING.parent / "requirements/run.txt").read_text())[1]
    touch(tmp_path, "wasmtime.dist-info/METADATA")
    (tmp_path / "wasmtime.dist-info/METADATA").write_text(f"Name: wasmtime\nVersion: {locked}\n")
    assert "#### regalloc2" in load("notices").collect_built_in(tmp_path)
    (tmp_path / "wasmtime.dist-info/METADATA").write_text("Name: wasmtime\nVersion: 1.0\n")
    with pytest.raises(SystemExit, match="gather_licences"):
        load("notices").collect_built_in(tmp_path)


@pytest.mark.parametrize("machine", ["arm64", "x86_64"])
def test_the_mac_app_names_its_processor_and_its_languages(load, tmp_path, machine):
    load("macos").describe_app(tmp_path, machine)
    description = plistlib.loads((tmp_path / "Contents/Info.plist").read_bytes())
    assert description["LSArchitecturePriority"] == [machine]
    spanish = (tmp_path / "Contents/Resources/es.lproj/InfoPlist.strings").read_text(encoding="utf-8")
    assert all(f'"{kind["CFBundleTypeName"]}" = ' in spanish for kind in description["CFBundleDocumentTypes"])


def test_the_windows_icon_holds_each_size(load):
    icons = load("icons")
    icon = icons.ico()
    for index, size in enumerate(icons.SIZES):
        length, offset = struct.unpack_from("<2I", icon, 14 + 16 * index)
        assert pygame.image.load(io.BytesIO(icon[offset : offset + length])).get_size() == (size, size)
