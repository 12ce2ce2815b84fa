"""The rules of the build that need no build. packaging/check_*.py try the packages themselves."""

import importlib
import io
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


def test_the_windows_icon_holds_each_size(load):
    icons = load("icons")
    icon = icons.ico()
    for index, size in enumerate(icons.SIZES):
        length, offset = struct.unpack_from("<2I", icon, 14 + 16 * index)
        assert pygame.image.load(io.BytesIO(icon[offset : offset + length])).get_size() == (size, size)
