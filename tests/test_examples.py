import zipfile

import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.resources import EXAMPLES
from tools import sbuild

PRIMES = EXAMPLES / "primes"
VERDICTS = {
    "right": ["AC", "AC", "AC", "AC", "AC", "AC"],
    "wrong": ["AC", "AC", "WA", "WA", "AC", "AC"],
    "slow": ["AC", "AC", "AC", "AC", "TLE", "TLE"],
}


def contents(project):
    """Unpacked, because zlib's output differs between machines."""
    with zipfile.ZipFile(project) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_every_example_has_a_source_and_intended_verdicts():
    assert {path.stem for path in PRIMES.glob("*.sb3")} == set(VERDICTS)
    assert {path.stem for path in PRIMES.glob("source/*.sbs")} == set(VERDICTS)


@pytest.mark.parametrize("name", VERDICTS)
def test_project_matches_its_source(name, tmp_path):
    sbuild.build(PRIMES / "source" / f"{name}.sbs", tmp_path / "built.sb3")
    assert contents(PRIMES / f"{name}.sb3") == contents(tmp_path / "built.sb3")


@pytest.mark.parametrize("name", VERDICTS)
def test_project_gets_its_intended_verdicts(name):
    results = judge(project_file=PRIMES / f"{name}.sb3", test_folder=PRIMES / "tests").wait()
    assert [result.status for result in results] == VERDICTS[name]
