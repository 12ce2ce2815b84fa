import psutil
import pytest

from scratch_judge_gui import judge
from tests.judging.support import build_moody, write_tests


@pytest.fixture
def moody(build_project):
    return build_moody(build_project)


@pytest.fixture
def start(moody, tmp_path):
    """Starts judging the moody project. Afterwards, checks that no worker is left."""
    before, runs = set(psutil.Process().children()), []

    def start(*pairs, **options):
        folder = write_tests(tmp_path / f"tests {len(runs)}", *pairs)
        runs.append(judge({"project_file": moody, "test_folder": folder}, **options))
        return runs[-1]

    yield start
    left = set(psutil.Process().children()) - before
    for run in runs:
        run.cancel()
    assert not left
