"""Input past a limit is refused, and a project that has no end gets a verdict. benchmarks/scaling.py times them."""

import pytest

from tests.problem.support import ECHO, write_zip

MEGABYTE = 2**20


@pytest.mark.parametrize(
    ("name", "megabytes"), [("1.in", 16), ("1.out", 16), ("problem.toml", 1), ("config.yaml", 1), ("Settings.cfg", 1)]
)
def test_a_file_past_its_limit_is_named(scj, problem, name, megabytes):
    status, _, errors = scj(ECHO, problem("", "a", files={name: b" " * (megabytes * MEGABYTE + 1)}))
    assert status == 2
    assert f"{name} is too large. Such a file may have up to {megabytes} MB" in errors


def test_a_zip_is_refused_before_it_is_unpacked(scj, tmp_path, monkeypatch):
    monkeypatch.setattr("zipfile.ZipFile.extract", None)
    monkeypatch.setattr("scratch_judge_gui.problem.layouts.zips.LARGEST_UNPACKED", MEGABYTE)
    assert "1.in is too large" in scj(ECHO, write_zip(tmp_path / "a.zip", {"1.in": b" " * 17 * MEGABYTE})).errors
    assert "may unpack to 1 MB" in scj(ECHO, write_zip(tmp_path / "b.zip", {"film": b" " * 2 * MEGABYTE})).errors


@pytest.mark.parametrize(
    ("toml", "words"),
    [("a = " + "[" * 50_000, "too many brackets"), ("a" + ' . "b".c' * 40 + " = 1", "joined by dots")],
    ids=["brackets", "dots"],
)
def test_deep_toml_is_refused(scj, problem, toml, words):
    assert words in scj(ECHO, problem(toml, "a")).errors


def test_a_project_of_very_many_objects_is_refused(scj, problem, tmp_path):
    project = write_zip(tmp_path / "dense.sb3", {"project.json": '{"targets": [' + "{}," * 5_000_000 + "{}]}"})
    assert "dense.sb3 is too large to open" in scj(project, problem("", "a")).errors


@pytest.mark.parametrize(
    ("program", "verdict"),
    [
        ("(define (down) (down) (say 1)) (script (flag) (down))", "MLE"),
        ('(var t "x") (script (flag) (forever (set t (join t t))) (say t))', "MLE"),
        ('(script (flag) (forever (say "hello")))', "TLE"),
    ],
)
def test_a_project_without_end_gets_a_verdict(scj, problem, program, verdict):
    limits = "time = 100" if verdict == "TLE" else "time = 60000\nmemory = 2000"
    assert scj(program, problem(limits, "a")).verdicts == [verdict]
