import psutil

from scratch_judge_gui.judging import Run
from scratch_judge_gui.judging.pool.pool import WorkerPool
from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from tests.judging.support import LONG, is_gone, spinning_worker, write_tests


def saying(build_project, word):
    return build_project(f'(list input) (list output) (script (flag) (add output "{word}"))').read_bytes()


def workers():
    return set(psutil.Process().children())


def test_projects_take_turns_in_one_worker_and_each_gets_its_own_verdicts(build_project, tmp_path):
    exercise, before = prepare_problem(write_tests(tmp_path / "tests", "a", "b")), workers()
    with WorkerPool(1) as pool:
        runs = [Run(make_job(exercise, saying(build_project, word), f"{word}.sb3"), pool) for word in "abca"]
        verdicts = [[result.status for result in run.wait()] for run in runs]
        (worker,) = workers() - before
        assert Run(runs[1].job.only([2]), pool).wait()[0].status == "AC"
        assert workers() - before == {worker}
    assert verdicts == [["AC", "WA"], ["WA", "AC"], ["WA", "WA"], ["AC", "WA"]]
    assert is_gone(worker)


def test_cancelling_one_run_leaves_the_others_alone(moody, build_project, tmp_path):
    exercise = prepare_problem(write_tests(tmp_path / "tests", "spin"), time=LONG)
    with WorkerPool(1) as pool:
        endless = Run(make_job(exercise, moody.read_bytes(), "endless.sb3"), pool)
        spinning_worker()
        dropped, kept = (Run(make_job(exercise, saying(build_project, "spin"), "quick.sb3"), pool) for _ in range(2))
        dropped.cancel()
        assert dropped.wait(30) == []
        endless.cancel()
        assert [result.status for result in kept.wait(30)] == ["AC"]


def test_a_teachers_python_starts_afresh_for_each_project(build_project, tmp_path):
    (tmp_path / "tally.py").write_text("projects = []")
    (tmp_path / "behaviour.py").write_text(
        "import tally\n"
        "from scratch_judge_gui.testing import Test, ok\n"
        "tally.projects.append(1)\n"
        "Test('alone', Test.ANY, lambda: ok(len(tally.projects) == 1))\n"
    )
    exercise = prepare_problem(tmp_path)
    with WorkerPool(1) as pool:
        for word in "ab":
            assert Run(make_job(exercise, saying(build_project, word), "p.sb3"), pool).wait()[0].status == "AC"
