import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.replay import PointReplay


@pytest.fixture
def debug(build_project, tmp_path):
    """Judges a program on one point, and opens that point's replay."""

    def open_replay(source, given="", expected="", budget=10**8, **options):
        (tmp_path / "1.in").write_text(given, encoding="utf-8")
        (tmp_path / "1.out").write_text(expected, encoding="utf-8")
        run = judge(project_file=build_project(source), test_folder=tmp_path, **options)
        (result,) = run.wait()
        replay = PointReplay(run.job.project_content, run.job.run_settings(), run.points[0], result, budget=budget)
        replay.result = result
        return replay

    return open_replay
