import os
import subprocess
import sys

import pytest

from scratch_judge_gui.judging.pool import watchdog
from tests.judging.support import LONG, eventually, is_gone, spinning_worker, write_tests


def script(folder, moody, point, ending):
    path = folder / "script.py"
    path.write_text(
        "from scratch_judge_gui import judge\n"
        f"run = judge(projectFile={str(moody)!r}, testFolder={str(write_tests(folder / 't', point))!r}, time={LONG})\n"
        f"{ending}\n",
        encoding="utf-8",
    )
    return [sys.executable, str(path)]


def test_a_script_needs_no_main_guard(moody, tmp_path):
    done = subprocess.run(script(tmp_path, moody, "a", "print(run.wait()[0].status)"), capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "AC\n", "")


@pytest.mark.parametrize("ending", ["exit", "kill"])
def test_a_spinning_worker_ends_with_its_parent(moody, tmp_path, ending):
    command = script(tmp_path, moody, "spin", "input()")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        worker = spinning_worker(parent.pid)
        if ending == "kill":
            worker.parent().kill()
        assert parent.communicate(b"\n", timeout=60)[1] == b""
    assert eventually(lambda: is_gone(worker))


def test_workers_are_gone_when_cancel_returns(start):
    run = start("spin", "spin", "spin", time=LONG)
    worker = spinning_worker()
    run.cancel()
    assert is_gone(worker)
    assert run.wait() == []


def test_cancel_at_the_very_start(start):
    for _ in range(10):
        run = start("spin", "spin", time=LONG)
        run.cancel()
        assert (run.wait(), run.cancelled) == ([], True)


def test_a_killed_worker_costs_one_point_and_its_heir_has_the_same_project(start, moody):
    run = start("spin", "a", time=LONG, threads_limit=1)
    moody.unlink()
    spinning_worker().kill()
    died, following = run.wait()
    assert (died.status, died.error.name, following.status) == ("RE", "WorkerDied", "AC")
    assert died.steps > 0


def test_a_frozen_worker_is_replaced(start, monkeypatch):
    monkeypatch.setattr(watchdog, "_FROZEN_SECONDS", 2)
    run = start("spin", "a", time=LONG, threads_limit=1)
    spinning_worker().suspend()
    frozen, following = run.wait()
    assert (frozen.error.name, following.status) == ("WorkerFrozen", "AC")


def test_a_worker_that_outgrows_the_backstop_is_out_of_memory(start, build_project, monkeypatch):
    monkeypatch.setattr(watchdog, "_REAL_BYTES_PER_CHARGED_BYTE", 0)
    monkeypatch.setattr(watchdog, "_SPARE_BYTES", 20_000_000)
    project = build_project(f"""
        (list output) (list heap) (var n 0)
        (script (flag) (repeat 100000 (change n 1) (add heap (join n "{"x" * 1000}"))) (forever (change n 1)))""")
    (result,) = start("a", project_file=project, mem=10**7, time=20_000).wait()
    assert result.status == "MLE"


def test_a_test_file_that_vanishes_is_named(start):
    run = start("spin", "a", "b", time=300, threads_limit=1)
    run.points[1].input_file.unlink()
    _, gone, following = run.wait()
    assert (gone.status, following.status) == ("RE", "AC")
    assert "2.in" in gone.details


def test_a_worker_that_cannot_start_gives_errors_not_a_hang(start, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no python"))
    assert [result.status for result in start("a", "b").wait()] == ["RE", "RE"]


def test_workers_import_nothing_from_the_current_folder(start, tmp_path, monkeypatch):
    hand_ins = tmp_path / "bài tập 作业"
    write_tests(hand_ins / "tests", "a")
    for name in ("json", "psutil", "sitecustomize", "scratch_judge_gui"):
        (hand_ins / f"{name}.py").write_text("import os; os._exit(9)")
    monkeypatch.chdir(hand_ins)
    monkeypatch.setenv("PYTHONPATH", f".{os.pathsep}")
    assert start(test_folder="tests").wait()[0].status == "AC"


def test_a_banner_printed_at_start_does_not_corrupt_results(start, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome to the school network', end='', flush=True)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert start("a").wait()[0].status == "AC"


def test_a_program_without_a_console_can_judge(start, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert start("a", debug=True).wait()[0].status == "AC"


@pytest.mark.skipif(sys.platform == "win32", reason="there, a virtual environment's python.exe is the launcher")
def test_a_worker_behind_a_launcher_is_watched_and_killed(start, tmp_path, monkeypatch):
    launcher = tmp_path / "launcher"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    assert [result.status for result in start("crawl", "a", time=500, threads_limit=1)] == ["TLE", "AC"]

    run = start("spin", time=LONG)
    worker = spinning_worker()
    run.cancel()
    assert is_gone(worker)
    assert run.wait() == []
