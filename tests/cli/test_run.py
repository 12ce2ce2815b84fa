import json
import subprocess
import sys

import pytest

from scratch_judge_gui import __version__

SCJ = [sys.executable, "-c", "import sys; from scratch_judge_gui.cli.main import main; sys.exit(main())"]
ECHO = '(script (flag) (ask "?") (think "got ") (say-for (answer) 100))'


def scj_run(*arguments, stdin=""):
    done = subprocess.run([*SCJ, "run", *map(str, arguments)], input=stdin.encode(), capture_output=True, timeout=60)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_questions_read_standard_input_and_speech_is_printed(build_project):
    assert scj_run(build_project(ECHO), stdin="xin chào 🐱\r\n") == (0, "got xin chào 🐱\n", "")


def test_read_token_takes_a_word_and_leaves_its_line_end(build_project):
    project = build_project("""(script (flag)
        (repeat 3 (ask "read_token") (say (answer))) (repeat 2 (ask "") (say (join "[" (join (answer) "]")))))""")
    assert scj_run(project, stdin=" 1  2\n\n3\nlast line")[1] == "1\n2\n3\n[]\n[last line]\n"


@pytest.mark.parametrize(("flags", "printed"), [([], "hi\n"), (["--buffer-stdout"], "")])
def test_asking_past_the_end_of_input_fails(build_project, flags, printed):
    status, out, errors = scj_run(build_project('(script (flag) (say "hi") (ask "?"))'), *flags)
    assert (status, out) == (1, printed)
    assert "Could not read input: End of file reached" in errors


def test_check_opens_without_running(build_project, tmp_path):
    assert scj_run("--check", build_project(ECHO)) == (0, "", "")
    (tmp_path / "essay.sb3").write_text("words")
    status, _, errors = scj_run("--check", tmp_path / "essay.sb3")
    assert status == 1
    assert errors.startswith("Not a valid Scratch file: ")


def test_version_and_help_are_those_that_a_contest_site_looks_for():
    assert scj_run("--version") == (0, f"{__version__}\n", "")
    status, out, errors = scj_run()
    assert (status, out, errors) == scj_run("--help")
    assert (status, out.splitlines()[0]) == (0, "Usage: scj run project-file [OPTIONS]")


def test_an_invalid_file_is_the_pupils_fault_and_a_missing_one_is_not(tmp_path):
    (tmp_path / "essay.sb3").write_text("words")
    status, _, errors = scj_run(tmp_path / "essay.sb3")
    assert (status, errors.partition(":")[0]) == (1, "scratch-vm encountered an error")
    status, _, errors = scj_run("--check", tmp_path / "gone.sb3")
    assert status == 1
    assert errors.startswith(f"{tmp_path / 'gone.sb3'} cannot be read")


@pytest.mark.parametrize("flags", [[], ["--buffer-stdout"]])
def test_a_value_is_printed_whole_and_at_once(build_project, flags):
    program = f'(script (flag) (say-for (+ 0.1 0.2) 9) (say "") (think-for "{"x" * 400}" 9) (think (< (timer) 1)))'
    assert scj_run(build_project(program), *flags) == (0, f"0.30000000000000004\n\n{'x' * 400}true", "")


def test_a_line_may_end_in_any_way(build_project):
    project = build_project('(script (flag) (repeat 4 (ask "") (say (answer))))')
    assert scj_run(project, stdin="a\rb\r\nc\nd")[1] == "a\nb\nc\nd\n"


def test_the_other_end_can_answer_what_it_has_just_been_told(build_project):
    project = build_project('(script (flag) (say 1) (repeat 2 (ask "read_token") (say (* 2 (answer)))))')
    with subprocess.Popen([*SCJ, "run", project], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for _ in range(2):
            process.stdin.write(process.stdout.readline())
        assert process.stdout.read() == b"4\n"


@pytest.mark.parametrize(("flags", "status"), [(["--buffer-stdout"], 1), (["--json"], 2)])
def test_speech_that_piles_up_cannot_take_the_machines_memory(build_project, flags, status):
    project = build_project("""(var t "x") (var n 0)
        (script (flag) (repeat 20 (set t (join t t))) (repeat 600 (change n 1) (say (join n t))))""")
    smaller = f"from scratch_judge_gui.cli import console as guard; guard._MOST_GROWTH = 10**7; {SCJ[2]}"
    done = subprocess.run([*SCJ[:2], smaller, "run", project, *flags], capture_output=True, timeout=60)
    assert (done.returncode, done.stdout) == (status, b"")
    assert b"of memory" in done.stderr


@pytest.mark.parametrize(
    ("name", "given", "printed"),
    [
        *((f"scratch-run/aplusb.{ending}", "123\n456\n", "579\n") for ending in ("sb", "sb2", "sb3")),
        ("scratch-run/echo.sb3", "xin chào\n", "xin chào\n"),
        ("scratch-run/permutation.sb3", "3\n", "123\n132\n213\n231\n312\n321\n"),
        ("scratch-run/sum_1ton.sb3", "3\n10 20 30\n", "60\n"),
        ("scratch-run/say_think.sb3", "", "Hello world!\n"),
        ("scratch-run/stopall.sb3", "", ""),
        ("scratch-run/music_extension.sb3", "", "1\n"),
        ("vnoj/many-sums.sb3", "2\n1\n2\n30\n-4\n", "3\n26\n"),
        ("vnoj/binary-search.sb3", "FLOATS\nSINKS\nOK\n", "1000000000\n500000000\n750000000\n"),
    ],
)
def test_scratch_runs_own_projects(shared, name, given, printed):
    assert scj_run(shared / "projects" / name, stdin=given) == (0, printed, "")


def test_the_seed_changes_the_snapshot(build_project):
    project = build_project("(script (flag) (say (random 1 1000000)))")
    said = [json.loads(scj_run(project, "--json", "--seed", seed)[1])["said"] for seed in (1, 1, 2)]
    assert said[0] == said[1] != said[2]


@pytest.mark.parametrize("content", ["[", "{}", '[{"frame": 1}]', '[{"frame": 1, "mouse": [1]}]'])
def test_a_bad_events_file_is_named(build_project, tmp_path, content):
    (tmp_path / "keys.json").write_text(content)
    status, out, errors = scj_run(build_project(ECHO), "--json", "--events", tmp_path / "keys.json")
    assert (status, out) == (2, "")
    assert "keys.json" in errors
    assert "Traceback" not in errors


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_long_run_says_so_when_the_native_tier_cannot_start(build_project, flags):
    project = build_project("(var i 0) (script (flag) (repeat 2000000 (change i 1)) (say i))")
    without_wasmtime = [*SCJ[:-1], f"import sys; sys.modules['wasmtime'] = None; {SCJ[-1]}"]
    done = subprocess.run([*without_wasmtime, "run", project, *flags], capture_output=True, text=True, check=True)
    assert "fast engine for long runs could not be started" in done.stderr
