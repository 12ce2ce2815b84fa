import json
import subprocess
import sys

import pytest

from scratch_judge_gui import JudgeError, judge
from scratch_judge_gui.files.test_folder import python_digest
from scratch_judge_gui.judging import Options, Run
from scratch_judge_gui.judging.prepare import prepare_job
from tests.judging.support import write_tests
from tests.testing.support import WALK, notes, start_judging, write_behaviour

TWO = 'Test("bad", lambda: ok(False))\nTest("needy", lambda: REQUIRE("bad"))'


@pytest.fixture
def mixed(moody, tmp_path):
    return {"project_file": moody, "test_folder": write_behaviour(write_tests(tmp_path / "mixed", "a", "b"), TWO)}


def test_behaviour_tests_follow_the_pairs(mixed):
    run = judge(mixed)
    assert [(point.id, point.kind) for point in run.points] == [
        (1, "io"),
        (2, "io"),
        (3, "behaviour"),
        (4, "behaviour"),
    ]
    assert [(r.name, r.status, "log" in r.to_json()) for r in run] == [
        ("1", "AC", False),
        ("2", "AC", False),
        ("bad", "WA", True),
        ("needy", "WA", True),
    ]


def test_the_number_of_points_counts_both_kinds(mixed):
    assert [result.name for result in judge(mixed, test_points=3)] == ["1", "2", "bad"]
    with pytest.raises(JudgeError, match="no point 5"):
        judge(mixed, test_points=5)


def test_one_test_alone_needs_no_others(mixed):
    (result,) = Run(prepare_job(Options(**mixed), only_test="needy"))
    assert (result.id, result.status) == (4, "AC")


def test_the_python_can_be_left_out(mixed):
    write_behaviour(mixed["test_folder"], "raise SystemExit")
    run = Run(prepare_job(Options(**mixed), run_python=False))
    assert [result.name for result in run] == ["1", "2"]
    assert "The tests in behaviour.py are left out." in run.warnings


def test_the_digest_covers_what_can_be_imported(build_project, tmp_path):
    folder = tmp_path / "tests"
    assert python_digest(folder) is None
    (folder / "kit").mkdir(parents=True)
    (folder / "kit" / "tools.py").write_text("def check(): 1 / 0")
    code = 'from kit.tools import check\nTest("t", check)'
    before = python_digest(write_behaviour(folder, code))
    (result,) = start_judging(build_project, tmp_path, code)
    assert result.details == "Runtime error: kit/tools.py, line 1: ZeroDivisionError: division by zero"
    assert python_digest(folder) == before
    (folder / "kit" / "tools.py").write_text("def check(): pass")
    assert python_digest(folder) != before


def test_X6_after_a_hang_the_file_is_loaded_again_and_verdicts_are_kept(build_project, tmp_path):
    code = """
        import os, sys
        module = Test.module("M", data=[])
        Test("first", lambda: module.data.append(1))
        Test("same worker", lambda: deepEqual(module.data, [1]))
        Test("hangs", lambda: (comment("#before"), all(True for _ in iter(int, 1))))
        Test("fresh", lambda: (REQUIRE("first"), deepEqual(module.data, [])))
        Test("dies", lambda: os._exit(3))
        Test("needs it", lambda: REQUIRE("hangs"))
        Test("exits", lambda: sys.exit())
    """
    results = start_judging(build_project, tmp_path, code, time=100).wait()
    assert [result.status for result in results] == ["AC", "AC", "TLE", "AC", "RE", "WA", "RE"]
    assert "behaviour.py, line 6: This code does not end" in results[2].details
    assert notes(results[2]) == ["before"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("x = 1\nif x", "line 3: SyntaxError"),
        ("x = 1\nimport nowhere", "line 3: ModuleNotFoundError"),
        ("x = 1\nwhile x: pass", "line 3: This code does not end"),
        ("import time\ntime.sleep(999)", "line 3: This code does not end"),
        ("x = 1\ngame.green_flag()", "line 3: RuntimeError: No test is running yet"),
        ("", "no tests to judge"),
    ],
)
def test_a_file_that_does_not_load_stops_the_judging(build_project, tmp_path, code, words):
    with pytest.raises(JudgeError, match=words):
        start_judging(build_project, tmp_path, code, time=100)


def test_the_time_limit_of_a_pair_does_not_cut_a_game_short(build_project, tmp_path):
    (result,) = start_judging(build_project, tmp_path, 'Test("t", Test.ASYNCH(120), game.green_flag)', time=0.001)
    assert result.status == "AC"


def test_a_game_has_the_memory_limit(build_project, tmp_path):
    game = '(var text "x") (script (flag) (forever (set text (join text text))))'
    (result,) = start_judging(build_project, tmp_path, 'Test("t", Test.ASYNCH(5), game.green_flag)', game)
    assert result.status == "MLE"


def test_prints_stay_off_standard_output_and_explain_shows_the_log(build_project, tmp_path):
    code = """
        import os
        print("loading \\N{CAT}"); os.write(1, b"raw")
        Test("passes", lambda: print("running"))

        @Test("fails", Test.ASYNCH(2))
        def start():
            REQUIRE("passes")
            game.click("Cat")
            on.changed("score")(lambda score: equal(score, 5, "The score"))
    """
    flags = ["-p", str(build_project(WALK)), "-d", str(write_behaviour(tmp_path / "tests", code))]

    def scj(*words):
        program = "import sys; from scratch_judge_gui.cli.main import main; sys.exit(main())"
        return subprocess.run([sys.executable, "-c", program, *words, *flags], capture_output=True, check=True).stdout

    assert [result["status"] for result in json.loads(scj())] == ["AC", "WA"]
    assert json.loads(scj("explain", "--point", "2", "--json"))["opcode"] == "data_changevariableby"
    assert b"fail     The score: expected 5, got 1" in scj("explain", "--point", "2")


def test_a_failure_says_that_scratchs_limit_on_clones_was_reached(build_project, tmp_path):
    project = build_project('(var n 0) (sprite Cat (script (flag) (repeat 400 (clone "_myself_"))))')
    steps = '["green flag", { check = "within 20 seconds", variable = "n", is = 1 }]'
    (tmp_path / "behaviour.toml").write_text(f'[[test]]\nname = "Counts"\nsteps = {steps}')
    (result,) = judge(project_file=project, test_folder=tmp_path)
    assert result.details.endswith("limit of 300 clones, so no more were made.")
