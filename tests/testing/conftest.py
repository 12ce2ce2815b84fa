import pytest

from tests.testing.support import start_judging


@pytest.fixture
def mark(build_project, tmp_path):
    """Judges a game with that behaviour.py, and gives the results."""
    return lambda *arguments, **options: start_judging(build_project, tmp_path, *arguments, **options).wait()
