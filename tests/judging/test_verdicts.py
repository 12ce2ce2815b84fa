import pytest

from scratch_judge_gui import judge
from tests.judging.support import LONG, write_tests
from tools import sbuild


def statuses(run):
    return [result.status for result in run.wait()]


def test_each_verdict_and_the_point_after_it(start):
    run = start("a", ("b", "c"), "spin", "d", "double", "e", "unknown", "f", time=300, threads_limit=1)
    right, wrong, slow, _, large, _, broken, _ = run.wait()

    assert statuses(run) == ["AC", "WA", "TLE", "AC", "MLE", "AC", "RE", "AC"]
    assert right.to_json() == {
        "kind": "io",
        "credit": 1,
        "id": 1,
        "name": "1",
        "status": "AC",
        "details": "Code Accepted. No error.",
        "usedTime": right.usedTime,
        "usedMemory": right.usedMemory,
    }
    assert (right.output, right.answer) == (["a"], None)
    assert right.steps > 0
    assert right.usedMemory > 0
    assert wrong.details == 'Wrong Answer in line 1: expected "c", got "b"'
    assert (wrong.to_json()["answer"], wrong.to_json()["line"]) == (["b"], 1)
    assert slow.details.startswith("Time Limit Exceeded")
    assert slow.usedTime >= 300
    assert large.details == "Memory Limit Exceeded"
    assert large.usedMemory > 25600
    assert broken.details == f"Runtime error: {broken.error}"
    assert broken.to_json()["error"] == {"name": "UnknownBlock", "message": str(broken.error)}
    assert "magic_wand" in broken.details
    assert broken.output == ["unknown"]


def test_a_run_that_never_ends_its_frame_is_killed_and_keeps_its_step_count(start):
    stuck, following = start("crawl", "a", time=500, threads_limit=1).wait()
    assert (stuck.status, following.status) == ("TLE", "AC")
    assert stuck.steps > 150_000
    assert stuck.usedTime > 500


def test_waiting_is_not_charged(start):
    """The nap lasts an hour, and the limit is a minute."""
    assert statuses(start("nap", time=60_000)) == ["AC"]


def test_results_do_not_depend_on_order_or_on_how_many_run_at_once(build_project, tmp_path):
    project = build_project("""
        (list input) (list output) (list seen "saved") (var runs 0)
        (sprite Cat
          (script (flag) (change runs 1) (move 7) (clone "_myself_")
            (repeat (item input 1) (add seen (random 1 1000000)))
            (add output runs) (add output (x)) (add output (timer)) (add output seen)))""")

    def outcomes(counts, threads):
        folder = write_tests(tmp_path / str(threads), *((count, "?") for count in counts))
        results = judge(project_file=project, test_folder=folder, threads_limit=threads, time=LONG).wait()
        return {count: (r.output, r.used_memory, r.steps) for count, r in zip(counts, results, strict=True)}

    counts = ["3", "5000", "1", "40"]
    alone = outcomes(counts, 1)
    assert alone["1"][0][:2] == ["1", "7"]
    assert alone == outcomes(counts[::-1], 2) == outcomes(counts, -1)


def test_questions_are_answered_until_no_line_is_left(build_project, tmp_path):
    project = build_project('(sprite Cat (script (flag) (forever (ask "word?") (say (join (answer) "!")))))')
    folder = write_tests(tmp_path / "t", ("xin chào\n\n小明😀\n", "xin chào!\n!\n小明😀!"), ("a\nb", "a!"), ("", "a!"))
    right, extra, missing = judge(project_file=project, test_folder=folder).wait()
    assert right.status == "AC"
    assert extra.details.startswith('Wrong Answer in line 2: expected no more output, got "b!"')
    assert missing.details.endswith(
        'but there was no output. The project was still asking "word?" when the input ran out.'
    )


def test_what_was_saved_in_the_lists_is_neither_judged_nor_charged(build_project, tmp_path):
    saved = '"old" ' * 5000
    project = build_project(f"(list input {saved}) (list output {saved}) (script (flag) (add output (size-of input)))")
    assert statuses(judge(project_file=project, test_folder=write_tests(tmp_path / "t", ("x", "1")), mem=20)) == ["AC"]


def test_input_is_charged_only_with_full_tracing(start):
    pair = ("a\n" + "line\n" * 50_000, "a")
    assert statuses(start(pair, mem=100)) == ["MLE"]
    assert statuses(start(pair, mem=100, trace_full_memory=False)) == ["AC"]


def test_an_endless_speaker_is_too_slow_and_its_output_is_cut(build_project, tmp_path):
    project = build_project(f'(sprite Cat (script (flag) (forever (say "{"la" * 500}") (wait 0.1))))')
    (result,) = judge(project_file=project, test_folder=write_tests(tmp_path / "t", "la"), time=500).wait()
    assert (result.status, result.output_cut, result.output[0]) == ("TLE", True, "la" * 500)


def test_turbo_reaches_the_engine(build_project, tmp_path):
    project = build_project("(sprite Cat (script (flag) (repeat 60 (move 1)) (say (> (timer) 1))))")
    folder = write_tests(tmp_path / "t", ("", "false"))
    assert statuses(judge(project_file=project, test_folder=folder)) == ["AC"]
    assert statuses(judge(project_file=project, test_folder=folder, turbo=False)) == ["WA"]


@pytest.mark.parametrize("name", ["aplusb", "bfs", "clones", "fib", "knapsack", "nowarp", "sieve", "sort", "strings"])
def test_benchmark_workloads_are_accepted(shared, tmp_path, name):
    bench = shared / "bench"
    sbuild.build(bench / f"{name}.sbs", tmp_path / "work.sb3")
    pair = tuple((bench / f"{name}.{suffix}").read_text(encoding="utf-8") for suffix in ("in", "out"))
    run = judge(project_file=tmp_path / "work.sb3", test_folder=write_tests(tmp_path / "t", pair), time=60000)
    assert [result.details for result in run] == ["Code Accepted. No error."]
