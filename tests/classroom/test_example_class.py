import pytest

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.resources import EXAMPLES
from tests.classroom.school import key, mark, verdicts
from tests.test_examples import contents
from tools import sbuild

CLASS = EXAMPLES / "class"


@pytest.mark.parametrize("name", sorted({path.stem for path in CLASS.glob("*/*.sb[3s]")}))
def test_hand_in_matches_its_source(name, tmp_path):
    sbuild.build(CLASS / "source" / f"{name}.sbs", tmp_path / "built.sb3")
    assert contents(CLASS / "hand-ins" / f"{name}.sb3") == contents(tmp_path / "built.sb3")


def test_the_class_gets_the_verdicts_that_its_readme_gives():
    rows = [line.split("|") for line in (CLASS / "README.md").read_text("utf-8").splitlines() if "| pupil-" in line]
    with ClassFile(None) as class_file:
        class_file.add_problems([EXAMPLES / "primes" / "tests"])
        class_file.add_download(CLASS / "hand-ins")
        mark(class_file)
        assert verdicts(class_file) == {row[1].strip(): row[3].strip() for row in rows}
        commonest = class_file.wrong_answers("primes")[0]
        assert (commonest.said, len(commonest.pupils)) == ("1 is prime", 4)
        assert class_file.result(key(class_file, "pupil-08"), "primes", 1).suggestion.kind == "case"
