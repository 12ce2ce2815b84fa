import json
import os
from pathlib import Path

import pytest

from scratch_judge_gui.gui.settings import MAX_RECENT, Pairing, Preferences, SettingsFile
from scratch_judge_gui.problem.limits import Limits


@pytest.fixture
def file(settings_path):
    settings_path.parent.mkdir()
    return SettingsFile(settings_path)


def test_settings_come_back_as_saved(file):
    settings = Preferences(Limits(5, 6 * 1024, False), [Pairing(Path("Ёж 一.sb3"), Path("my tests"))], "AAAA")
    assert file.save(settings)
    assert file.load() == settings
    stored = json.loads(file.path.read_text())
    assert [stored[key] for key in ("version", "time_ms", "memory_mb", "turbo")] == [1, 5, 6, False]
    assert list(file.path.parent.iterdir()) == [file.path]


def test_the_recent_list_is_short_with_the_latest_first_and_no_repeats():
    settings = Preferences()
    for number in [*range(20), 17]:
        settings.remember(Pairing(Path(str(number)), Path("tests")))
    assert [each.project.name for each in settings.recent[:4]] == ["17", "19", "18", "16"]
    assert len(settings.recent) == MAX_RECENT


@pytest.mark.parametrize("damage", [b"", b'{"version": 1, "ti', b"\xff\xfe\x00", b"[]", b"[" * 100_000], ids=len)
def test_a_damaged_file_gives_the_defaults_and_is_mended(file, start_window, damage):
    file.path.write_bytes(damage)
    teacher = start_window()
    assert teacher.window.session.limits == Limits()
    teacher.page.limits.time.setValue(77)
    teacher.window.close()
    assert file.load().limits.time == 77


def test_a_bad_value_costs_only_itself(file):
    recent = [7, {"project": None}, {"project": "a", "folder": "b"}]
    file.path.write_text(json.dumps({"time_ms": -1, "memory_mb": 64, "turbo": "no", "recent": recent, "geometry": "é"}))
    assert file.load() == Preferences(Limits(memory=64 * 1024), [Pairing(Path("a"), Path("b"))])


def test_a_newer_versions_file_is_neither_read_nor_overwritten(file, start_window):
    newer = '{"version": 2, "time_ms": 5}'
    file.path.write_text(newer)
    teacher = start_window()
    assert teacher.window.session.limits == Limits()
    teacher.window.close()
    assert file.path.read_text() == newer


def test_a_read_only_file_is_read_and_left_alone(file):
    file.save(Preferences(Limits(time=5)))
    file.path.chmod(0o444)
    if os.access(file.path, os.W_OK):
        pytest.skip("this user may write to any file")
    assert not file.save(Preferences())
    assert file.load().limits.time == 5


def test_the_window_works_where_settings_cannot_be_kept(settings_path, start_window, exercise):
    settings_path.parent.write_text("a file is in the folder's place")
    teacher = start_window()
    teacher.judge(exercise(("a", "a")))
    assert teacher.verdicts() == ["AC Accepted"]
    assert teacher.window.close()


def test_a_failed_write_keeps_the_old_file(file, monkeypatch):
    def disk_full(descriptor):
        raise OSError("No space left on device")

    file.save(Preferences(Limits(time=5)))
    monkeypatch.setattr(os, "fsync", disk_full)
    assert not file.save(Preferences())
    assert file.load().limits.time == 5
    assert list(file.path.parent.iterdir()) == [file.path]
