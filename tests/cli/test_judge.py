import json
import os
import signal
import subprocess
import sys

import pytest

from scratch_judge_gui import __version__
from scratch_judge_gui.cli.main import main
from tests.judging.support import LONG, build_moody, is_gone, spinning_worker, write_tests

SCJ = [sys.executable, "-c", "import sys; from scratch_judge_gui.cli.main import main; sys.exit(main())"]


@pytest.fixture
def flags_for(build_project, tmp_path):
    return lambda *pairs: ["-p", str(build_moody(build_project)), "-d", str(write_tests(tmp_path / "t", *pairs))]


@pytest.fixture
def scj(capsys):
    return lambda *argv: (main(list(argv)), *capsys.readouterr())


def statuses(out):
    return [result["status"] for result in json.loads(out)]


def test_the_npm_tools_sample_is_accepted_with_the_default_limits(scj, shared, monkeypatch):
    monkeypatch.chdir(shared / "projects" / "scratch-judge-sample")
    status, out, err = scj("-p", "test.sb3", "-d", ".", "-o", "3")
    assert (status, statuses(out), err) == (0, ["AC"] * 3, "")


def test_output_is_one_line_of_json_in_point_order(scj, flags_for):
    status, out, err = scj(*flags_for("spin", ("小明", "b"), "a"), "-t", "200", "-l", "2")
    assert (status, statuses(out), err) == (0, ["TLE", "WA", "AC"], "")
    assert json.loads(out)[1]["answer"] == ["小明"]
    assert out.isascii()
    assert out.count("\n") == 1


def test_long_flags_and_the_judge_command(scj, flags_for, tmp_path):
    _, project, _, folder = flags_for("a", "b")
    for file in list((tmp_path / "t").iterdir()):
        file.rename(file.with_name(f"P1000-{file.name}"))
    rest = (
        "--file-name-format=P1000-#{n} --test-points 1 --max-time 500.5 --max-memory 1000 --enable-turbo false "
        "--trace-full-memory TRUE --threads-limit -1 --format-result --debug"
    )
    status, out, err = scj("judge", "--project-file", project, "--test-folder", folder, *rest.split())
    assert (status, [result["name"] for result in json.loads(out)]) == (0, ["P1000-1"])
    assert out.startswith('[\n\t{\n\t\t"id": 1')
    assert "debug: point 1: AC" in err


def test_exit_status_follows_the_verdicts_only_when_asked(scj, flags_for):
    flags = flags_for("a", ("a", "b"))
    assert scj(*flags, "--exit-status")[0] == 1
    assert scj(*flags, "--exit-status", "-o", "1")[0] == 0
    assert scj(*flags, "--exit-status", "false")[0] == 0


def test_a_stray_word_is_ignored_with_a_warning(scj, flags_for):
    status, out, err = scj("src/index.js", *flags_for("a"))
    assert (status, statuses(out)) == (0, ["AC"])
    assert "src/index.js" in err


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (["-t", "-5"], "time limit"),
        (["-t", "nan"], "time limit"),
        (["-m", "25MB"], "'25MB' is not a number"),
        (["-o", "2"], "2.in is missing"),
        (["-s", "maybe"], "neither true nor false"),
        (["--max-tim", "5"], "Did you mean --max-time?"),
        (["-d", "no\x1b[2Jwhere"], r"no\x1b[2Jwhere"),
        (["-p", __file__], "test_judge.py"),
        (["-p"], "-p/--project-file"),
    ],
)
def test_bad_input_is_one_message_and_status_2(scj, flags_for, more, words):
    status, out, err = scj(*flags_for("a"), *more)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_no_flags_says_what_is_needed(scj):
    status, _, err = scj()
    assert status == 2
    assert "scj -p sum.sb3 -d tests" in err


@pytest.mark.parametrize(("flag", "words"), [("-h", "scj run PROJECT"), ("--version", __version__)])
def test_help_and_version(capsys, flag, words):
    with pytest.raises(SystemExit) as stop:
        main([flag])
    assert stop.value.code == 0
    assert words in capsys.readouterr().out


def test_a_terminal_gets_the_plan_progress_and_a_table(scj, flags_for, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = scj(*flags_for("a", ("\x1b[2J", "b")))
    assert statuses(out) == ["AC", "WA"]
    for words in ('into the list "input"', "Judging", "AC  Accepted", r'got "\x1b[2J"', "1 of 2 accepted."):
        assert words in err
    assert "\x1b[2J" not in err


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_quietly_and_leaves_no_worker(flags_for):
    command = [*SCJ, *flags_for("spin"), "-t", str(LONG)]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell starts background jobs, perhaps this test run, with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        worker = spinning_worker(process.pid)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60) == (b"", b"scj: Stopped.\n")
    assert process.returncode == 130
    assert is_gone(worker)
