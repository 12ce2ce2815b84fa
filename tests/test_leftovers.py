"""A killed judge leaves no process and, after the next start, no file."""

import os
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.judging.support import eventually, write_tests

SCJ = [sys.executable, "-c", "from scratch_judge_gui.cli.main import main; raise SystemExit(main())"]
HOLDS_A_FOLDER = """
from scratch_judge_gui.files.temporary import temporary_folder
with temporary_folder() as folder:
    print(folder, flush=True)
    input()
"""
# A regular expression keeps every other thread of Python from running, as a drawing library does.
STUCK_CHECKER = """
import os, pathlib, re
def check(input, expected, got):
    pathlib.Path(__file__).with_name("pid").write_text(str(os.getpid()))
    re.match("(a+)+b", "a" * 99)
"""


def test_the_next_start_removes_only_the_folders_of_a_dead_process(tmp_path):
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(tmp_path))
    command, pipes = [sys.executable, "-c", HOLDS_A_FOLDER], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen(command, env=environment, text=True, **pipes) as killed,
        subprocess.Popen(command, env=environment, text=True, **pipes) as alive,
    ):
        folders = [process.stdout.readline().strip() for process in (killed, alive)]
        killed.kill()
        killed.wait()
        subprocess.run([*SCJ, "--version"], env=environment, check=True, capture_output=True)
        assert list(map(os.path.isdir, folders)) == [False, True]
        alive.communicate("\n")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no way to end a process with its parent")
def test_a_worker_inside_a_library_dies_with_its_parent(build_project, tmp_path):
    folder = write_tests(tmp_path / "tests", ("", "a"))
    (folder / "problem.toml").write_text('check.checker = "check.py"')
    (folder / "check.py").write_text(STUCK_CHECKER)
    with subprocess.Popen([*SCJ, "-p", build_project('(script (flag) (say "a"))'), "-d", folder]) as judge:
        worker = psutil.Process(int(eventually(lambda: (folder / "pid").exists() and (folder / "pid").read_text())))
        judge.kill()

    def is_gone():
        with suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_ZOMBIE
        return True

    try:
        eventually(is_gone)
    finally:
        with suppress(psutil.NoSuchProcess):
            worker.kill()
