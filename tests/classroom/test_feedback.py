import html
import json
import re
import shutil
import subprocess
import unicodedata
from pathlib import PureWindowsPath

import pytest
from babel.messages.extract import extract_from_file
from hypothesis import example, given
from hypothesis import strategies as st

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.feedback import feedback_pages, write_feedback
from scratch_judge_gui.classroom.feedback.pdf import make_pdf
from scratch_judge_gui.classroom.model import Terms
from scratch_judge_gui.files.names import distinct_stems
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay.kinds import REPLAYS
from scratch_judge_gui.resources import ASSETS, EXAMPLES
from tests.classroom.school import SQUARES, School, key, mark, mark_of
from tests.pseudo import english_in


@pytest.fixture
def school(tmp_path):
    return School(tmp_path, numbers=(2, 4321))


def page_of(class_file, folder):
    (page,) = write_feedback(class_file, folder / "pages")
    return page.read_text(encoding="utf-8")


def words_of(page):
    return " ".join(re.sub("<[^>]*>", " ", page.partition("<body>")[2]).split())


def test_a_failure_has_its_data_and_its_block(school):
    school.hand_in("pupil-01", SQUARES)
    with school.marked() as class_file:
        class_file.set_override(key(class_file, "pupil-01"), "double", 62.5)
        class_file.set_comment(key(class_file, "pupil-01"), "double", "Twice, not squared")
        page = page_of(class_file, school.root)
    words = words_of(page)
    assert "1.25 of 2" in words and "Twice, not squared" in words
    assert "Test 2 Your project gave a different answer. Input Right answer Your answer 4321 8642 18671041" in words
    assert "right answer in 1 of 2 tests" in words and not re.search("Wrong Answer|Passed|WA|line 1", words)
    assert words.endswith("say answer * answer ◀&nbsp;here") and 'class="block looks stack"' in page
    assert not re.search(r'<script|<link|src="(?!data:)|url\(', page) and 'alt="Your project"' in page


def test_a_kind_with_no_replay_has_its_details_alone(school, monkeypatch):
    school.hand_in("pupil-01", SQUARES)
    monkeypatch.delitem(REPLAYS, "io")
    with school.marked() as class_file:
        page = page_of(class_file, school.root)
    assert "18671041" in words_of(page) and 'class="script"' not in page


def test_a_note_is_whole_and_has_no_advice_for_the_teacher(school):
    (school.download / "pupil-01").mkdir()
    (school.download / "pupil-01" / "sum Ask and Answer.docx").write_bytes(b"words")
    school.hand_in("sum", folder=school.download / "pupil-02")
    with school.marked() as class_file:
        note = mark_of(class_file, "pupil-01").hand_in.note
        words = words_of(write_feedback(class_file, school.root / "pages")[0].read_text(encoding="utf-8"))
    assert "sum Ask and Answer.docx" in words
    assert (note.count(" Ask "), words.count(" Ask ")) == (2, 1)


def test_a_near_miss_does_not_tell_the_pupil_to_change_the_problem(school):
    school.hand_in("pupil-01", '(say (join "It is " (* (answer) 2)))')
    with school.marked() as class_file:
        assert "problem.toml" in class_file.result(key(class_file, "pupil-01"), "double", 1).details
        words = words_of(page_of(class_file, school.root))
    assert "Nearly right" in words and "problem.toml" not in words


def test_pages_are_in_the_language_but_for_peoples_own_words(school, pseudo_language):
    school.hand_in("pupil-01", SQUARES)
    (school.download / "pupil-02.sb3").write_bytes(b"cut off")
    with school.marked() as class_file:
        class_file.set_override(key(class_file, "pupil-01"), "double", 60)
        pages = [page.read_text(encoding="utf-8") for page in write_feedback(class_file, school.root / "pages")]
        own = class_file.title, "double", "pupil", "Cat", "sb3"
    assert 'class="script"' in pages[0] and 'class="note"' in pages[1]
    assert english_in(html.unescape(" ".join(map(words_of, pages))), *own) == []


def test_a_secret_point_shows_none_of_its_data(school):
    school.hand_in("pupil-01", SQUARES)
    school.write("problem.toml", "secret = [2]")
    with school.marked() as class_file:
        page = page_of(class_file, school.root)
    assert "1 secret test Your project did not pass it." in words_of(page)
    assert not re.search("4321|8642|18671041", words_of(page)) and 'class="script"' not in page


def test_peoples_words_stay_text(school):
    school.hand_in("pupil-01", '(say "<b>")')
    school.write("problem.toml", 'title = "<b>"')
    school.point(1, "<b>", "<b><b>")
    with school.marked() as class_file:
        class_file.set_comment(key(class_file, "pupil-01"), "double", "<b>")
        class_file.rename_pupil(key(class_file, "pupil-01"), "<b>")
        page = page_of(class_file, school.root)
    assert "<b>" not in page and page.count("&lt;b&gt;") > 8


def test_half_a_character_in_an_answer_is_kept_and_shown(school):
    school.hand_in("pupil-01", '(say (letter 1 "😀"))')
    with school.marked() as class_file:
        assert len(class_file.wrong_answers("double", 1)) == 1
        assert "gave a different answer" in words_of(page_of(class_file, school.root))


def test_an_endless_talker_gets_a_short_page_with_its_loop(tmp_path):
    school = School(tmp_path, numbers=[2])
    school.write("1.out", "\n".join(map(str, range(1, 61))))
    school.hand_in("pupil-01", "(repeat 50 (change n 1) (say n)) (repeat 5000 (say 0))")
    school.hand_in("pupil-02", "(forever (change n (* n (+ n (* n (+ n 1))))))")
    with school.marked(time=200) as class_file:
        talker, endless = (words_of(page.read_text("utf-8")) for page in write_feedback(class_file, tmp_path / "pages"))
    assert "42 lines come first" in talker and len(talker) < 2000
    assert "took too long" in endless and "very busy here, in “Cat”" in endless and "forever" in endless


def test_a_game_test_has_its_steps_and_picture_in_the_language(tmp_path, pseudo_language):
    with ClassFile(None) as class_file:
        class_file.add_problems([EXAMPLES / "polygon" / "tests"])
        class_file.add_download(EXAMPLES / "polygon" / "no-erase.sb3")
        mark(class_file)
        page = page_of(class_file, tmp_path)
    assert tr("What the test did:") in page and tr("The stage when the test ended") in page
    tests = (EXAMPLES / "polygon" / "tests" / "behaviour.toml").read_text(encoding="utf-8")
    names = map(json.loads, re.findall(r'"(?:\\.|[^"\\\n])+"', tests))
    own = *names, "no-erase", ".sb3", "polygon", "Pencil", "How many sides"
    assert english_in(html.unescape(words_of(page)), *own) == []


def test_failures_that_are_alike_are_told_once_by_one_warm_worker(tmp_path, monkeypatch):
    school = School(tmp_path, numbers=range(3, 23))
    for pupil in range(3):
        school.hand_in(f"pupil-{pupil}", f"(say (+ (answer) {pupil}))")
    with school.marked() as class_file:
        started, start = [], subprocess.Popen.__init__
        monkeypatch.setattr(subprocess.Popen, "__init__", lambda *given, **more: started.append(start(*given, **more)))
        pages = write_feedback(class_file, tmp_path / "pages", threads_limit=1)
    words = words_of(pages[2].read_text("utf-8"))
    assert words.count("a different answer") == words.count("say answer + 2") == 1
    assert "20 tests" in words and "Tests 17, 18, 19, 20 are not shown" in words
    assert len(started) == 1


RUBRIC = """
[[item]]
name = "Asks"
has = "block:sensing_askandwait"
[[item]]
name = "Loops"
has = "loops"
[[item]]
name = "Ideas"
by_eye = ["Copied out", "Some", "Surprising"]
worth = 4
"""


def test_a_rubric_follows_the_teachers_word(tmp_path):
    school = School(tmp_path, numbers=())
    school.write("rubric.toml", RUBRIC)
    school.hand_in("pupil-01", "(repeat 7)")
    with school.marked() as class_file:
        pupil = key(class_file, "pupil-01")
        words = words_of(page_of(class_file, tmp_path))
        assert "so far" in words and "What went well ✓ Asks" in words and "may go up. ? Ideas" in words
        assert "it has no blocks to run" in words and "repeat 7" in words

        class_file.set_cell(pupil, "double", 1, 0)
        class_file.set_cell(pupil, "double", 2, 1)
        class_file.set_cell(pupil, "double", 3, 0.5)
        well, to_work_on = words_of(page_of(class_file, tmp_path)).split("What to work on")
        assert "3 of 6" in well and "✓ Loops &nbsp;Your teacher counts this as right." in well and "Asks" not in well
        assert "Asks" in to_work_on and "2 of 4 Your teacher says: “Some”. The next step is “Surprising”." in to_work_on

        class_file.set_override(pupil, "double", 100)
        words = words_of(page_of(class_file, tmp_path))
        assert "6 of 6" in words and "What to work on" not in words


def test_late_and_excused_work_is_explained(school):
    school.hand_in("pupil-01", SQUARES)
    with school.marked() as class_file:
        pupil = key(class_file, "pupil-01")
        class_file.set_terms("double", Terms(penalty=20))
        class_file.set_late(pupil, "double", True)
        words = words_of(page_of(class_file, school.root))
        assert "0.8 of 2" in words and "late, so 20% of the score is taken off" in words
        class_file.set_excused(pupil, "double", True)
        words = words_of(page_of(class_file, school.root))
        assert "You do not have to do this one." in words and "What to work on" not in words


def test_three_hints_at_most_and_first_the_one_in_the_script_that_failed(school):
    others = """(script (when-key "a") (broadcast "lost")) (script (when-key "b") (hide))
        (script (when-key "c") (repeat 2 (forever (move 1)))) (script (when-key "d") (move 1)"""
    school.hand_in("pupil-01", f"(if (= 1 1) {SQUARES})) {others}")
    with school.marked() as class_file:
        ((section,),) = (page.sections for page in feedback_pages(class_file))
        (without,) = write_feedback(class_file, school.root / "pages", hints=False)
    assert len(section.hints) == 3 and "operators" in str(section.hints[0].drawing)
    assert "Hints" not in words_of(without.read_text("utf-8"))


def test_a_long_input_gets_a_short_one_that_fails_too(tmp_path):
    school = School(tmp_path, numbers=())
    adding = '(set n 0) (repeat (answer) (ask "?") (change n {})) (say n)'
    school.hand_in("solution", adding.format("(answer)"), folder=school.tests)
    school.hand_in("pupil-01", adding.format("(* (answer) (answer))"))
    school.point(1, "\n".join(map(str, [30, *range(-5, 25)])), sum(range(-5, 25)))
    described = '[[inputs]]\nname = "n"\nwhole = [1, 50]\n[[inputs]]\nwhole = [-50, 50]\ntimes = "n"'
    school.write("problem.toml", f'solution = "solution.sb3"\n{described}')
    with school.marked() as class_file:
        words = words_of(page_of(class_file, tmp_path))
    assert "Your answer 1 -1 -1 1" in words and "short input" in words


def test_the_pdf_starts_a_sheet_for_each_pupil_and_goes_on_where_one_is_too_small(school):
    school.hand_in("pupil-01", SQUARES)
    school.hand_in("pupil-02")
    with school.marked() as class_file:
        class_file.rename_pupil(key(class_file, "pupil-01"), "Nguyễn Hòa 王小明")
        short = make_pdf(feedback_pages(class_file), "7b")
        class_file.set_comment(key(class_file, "pupil-02"), "double", "Well done.\n" * 80)
        long = make_pdf(feedback_pages(class_file), "7b")
    assert short.startswith(b"%PDF") and len(re.findall(rb"/Type /Page\b", short)) == 2
    assert len(re.findall(rb"/Type /Page\b", long)) > 2


def test_babel_finds_the_words_of_the_page():
    found = [words for _, words, _, _ in extract_from_file("jinja2", ASSETS / "feedback" / "page.html")]
    assert "Feedback for {pupil}" in found and "{count:,} lines come first" in str(found)


def test_namesakes_get_a_page_each_and_cancel_writes_no_more(school):
    school.hand_in("pupil-01")
    shutil.copy(school.download / "pupil-01.sb3", school.download / "pupil-02.sb3")
    with school.marked() as class_file:
        for pupil, name in zip(class_file.pupils(), ("CON", "con"), strict=True):
            class_file.rename_pupil(pupil.key, name)
        assert [page.name for page in write_feedback(class_file, school.root / "a")] == ["_CON.html", "_con (2).html"]
        class_file.add_download(school.hand_in("pupil-03", SQUARES))
        mark(class_file)
        third = [key(class_file, "pupil-03")]
        assert write_feedback(class_file, school.root / "b", pupils=third, is_cancelled=lambda: True) == []


@given(st.lists(st.text(max_size=80) | st.sampled_from(["a", "A", "a (2)", "é", "e\u0301", "nul.x", "COM1 ", ".."])))
@example(["😀" * 300, "../x", "a.", "a"])
def test_file_names_are_safe_and_distinct(names):
    stems = distinct_stems(names, "pupil")
    assert len({unicodedata.normalize("NFC", stem).upper() for stem in stems}) == len(names)
    for stem in stems:
        assert not PureWindowsPath(f"{stem}.html").is_reserved() and len(stem.encode()) < 210
        assert not re.search(r'[<>:"/\\|?*\x00-\x1f]|^[. ]|[. ]$', stem)
