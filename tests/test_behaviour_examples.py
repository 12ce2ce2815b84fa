import zipfile

import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.resources import EXAMPLES
from tools import sbuild

FAILED_TESTS = {
    ("cake-chase", "right"): [],
    ("cake-chase", "old-score"): ["The green flag sets up the game"],
    ("cake-chase", "wrong-way"): ["The arrow keys move the cat"],
    ("cake-chase", "endless-cake"): ["The cake scores one point"],
    ("cake-chase", "harmless-dog"): ["The dog ends the game"],
    ("polygon", "right"): [],
    ("polygon", "square-corners"): ["Draws a hexagon"],
    ("polygon", "no-erase"): ["Starts on a clean page"],
    ("polygon", "pencil-stays"): ["The pencil hides when it is done"],
}
TEST_COUNTS = {"cake-chase": 5, "polygon": 4}


def contents(project):
    """Unpacked, because zlib's output differs between machines."""
    with zipfile.ZipFile(project) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("pattern", ["*.sb3", "source/*.sbs"])
def test_every_project_has_a_source_and_intended_verdicts(pattern):
    found = {(example, path.stem) for example in TEST_COUNTS for path in (EXAMPLES / example).glob(pattern)}
    assert found == set(FAILED_TESTS)


@pytest.mark.parametrize(("example", "name"), FAILED_TESTS)
def test_project_matches_its_source(example, name, tmp_path):
    sbuild.build(EXAMPLES / example / "source" / f"{name}.sbs", tmp_path / "built.sb3")
    assert contents(EXAMPLES / example / f"{name}.sb3") == contents(tmp_path / "built.sb3")


@pytest.mark.parametrize("form", ["tests", "python-tests"])
@pytest.mark.parametrize(("example", "name"), FAILED_TESTS)
def test_project_fails_only_the_test_meant_for_it(example, name, form):
    results = judge(project_file=EXAMPLES / example / f"{name}.sb3", test_folder=EXAMPLES / example / form).wait()
    assert len(results) == TEST_COUNTS[example]
    failures = [(result.name, result.status) for result in results if result.status != "AC"]
    assert failures == [(test, "WA") for test in FAILED_TESTS[example, name]]
