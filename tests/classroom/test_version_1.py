"""The sentences in a class file of the first release reach the same readers as they did then."""

import shutil
from pathlib import Path

import pytest

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.feedback import write_feedback
from scratch_judge_gui.classroom.intake.matching import standing_warnings
from scratch_judge_gui.messages import translated
from tests.classroom.school import key, mark_of


@pytest.fixture
def class_file(tmp_path):
    with ClassFile(Path(shutil.copy(Path(__file__).parent / "fixtures/version-1-sentences.scjclass", tmp_path))) as old:
        yield old


def test_the_teachers_advice_is_on_no_pupils_page(class_file, tmp_path):
    (path,) = write_feedback(class_file, tmp_path / "pages", pupils=[key(class_file, "pupil-01")])
    page = path.read_text(encoding="utf-8")
    assert "twice Ask and Answer.docx" in page and "is a Word document, not a project." in page
    assert "Nearly right: the expected answer stands among other words." in page
    assert "Ask the pupil" not in page and "problem.toml" not in page


def test_the_english_stays(class_file):
    note = mark_of(class_file, "pupil-01", "twice").hand_in.note
    assert note == translated(note)
    assert note == (
        '"twice Ask and Answer.docx" is a Word document, not a project. '
        'Ask the pupil for the .sb3 file that "Save to your computer" in Scratch\'s File menu makes.'
    )
    assert mark_of(class_file, "pupil-01").results[0].details == (
        'Wrong Answer in line 1: expected "4", got "It is 4". Nearly right: the expected answer stands among other '
        'words. It would be accepted with [check] compare = "numbers" in problem.toml.'
    )


def test_not_marked_goes_with_the_last_of_its_files(class_file):
    matching = class_file.matching()
    assert standing_warnings(matching) == matching.warnings and matching.warnings[0].endswith(" and 2 more.")
    *first, last = matching.unmatched
    for file in first:
        class_file.give_file(file, key(class_file, file.partition("/")[0]), "double")
    assert standing_warnings(class_file.matching()) == (
        'Not marked, as the pupil or the problem is unclear: "pupil-13/unclear l.sb3".',
    )
    class_file.give_file(last, key(class_file, "pupil-13"), "double")
    assert standing_warnings(class_file.matching()) == ()
