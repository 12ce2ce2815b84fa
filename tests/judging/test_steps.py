"""The limit in steps gives one verdict on every computer."""

import pytest

from scratch_judge_gui import judge
from tests.judging.support import write_tests

COUNTS = '(var i 0) (sprite Cat (script (flag) (ask "n?") {} (repeat (answer) (change i 1)) (say i)))'


@pytest.fixture
def judged(build_project, tmp_path):
    def run(before, limit):
        folder = write_tests(tmp_path / f"at most {limit}", ("1000", "1000"))
        (folder / "problem.toml").write_text(f"steps = {limit}")
        return judge(project_file=build_project(COUNTS.format(before)), test_folder=folder).wait()[0]

    return run


def test_the_limit_is_exact(judged):
    needed = judged("", 10**6).busy_steps
    assert judged("", needed).status == "AC"
    assert (
        judged("", needed - 1).details == f"Time Limit Exceeded: it had not ended after running {needed - 1:,} blocks"
    )


@pytest.mark.parametrize("pause", ["(wait 5)", '(say-for "" 5)', "(wait 600)"])
def test_waiting_does_not_use_it_up(judged, pause):
    assert judged(pause, 5000).status == "AC"


@pytest.mark.parametrize("endless", ["(forever (change i 1))", "(wait-until (= 1 2))"])
def test_an_endless_run_stops_at_the_same_step_each_time(judged, endless):
    first, second = judged(f"(if (= 1 1) {endless})", 50_000), judged(f"(if (= 1 1) {endless})", 50_001)
    assert (first.status, first.killed) == ("TLE", False)
    assert abs(first.steps - second.steps) <= 25_000
