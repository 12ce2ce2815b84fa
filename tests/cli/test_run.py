import json
import subprocess
import sys

import pytest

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
