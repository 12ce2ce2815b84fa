"""A problem's own settings in the main window: limits, the score, near misses, zips and checkers."""

import shutil
import zipfile

import pytest

from scratch_judge_gui.gui.results.near_miss import remedy
from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.problem import read_settings
from scratch_judge_gui.problem.compare import near_misses
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from tests.gui.test_opening import choose, drop

AC, WA, MLE = "AC Accepted", "WA Wrong answer", "MLE Memory limit exceeded"
HUNGRY = (
    '(list output) (var text "ab") (sprite Owl (script (flag) (repeat 20 (set text (join text text))) (add output 1)))'
)
SENTENCE = '(sprite Owl (script (flag) (ask "n?") (say (join "It is " (answer)))))'


def zipped(pairing):
    folder = pairing.folder
    shutil.make_archive(folder.parent / "tests", "zip", folder.parent, folder.name)
    return Pairing(pairing.project, folder.parent / "tests.zip")


def press_and_wait(teacher, button, verdicts):
    teacher.click(button)
    teacher.wait_until(lambda: teacher.verdicts() == verdicts and not teacher.window.session.busy)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("problem.toml", "memory = 1024"),
        ("config.yaml", "time: 2s\nmemory: 1m"),
    ],
)
def test_the_problems_limit_holds_until_the_teacher_changes_it(teacher, exercise, name, text):
    pairing, page = exercise(("", "1"), source=HUNGRY), teacher.page
    (pairing.folder / name).write_text(text)
    teacher.judge(pairing)
    assert (teacher.verdicts(), page.limits.memory.value()) == ([MLE], 1)
    page.limits.memory.setValue(50)
    assert "1 MB" in page.limits_notice.label.text()
    teacher.judge(pairing)
    assert teacher.verdicts() == [AC]
    teacher.click(page.limits_notice.button)
    teacher.judge(pairing)
    assert teacher.verdicts() == [MLE]
    teacher.window.commands.close.trigger()
    assert page.limits.memory.value() == 25


def test_the_score_follows_the_subtasks(teacher, exercise):
    pairing = exercise(("a", "a"), ("b", "x"))
    (pairing.folder / "problem.toml").write_text("subtask = [{points = [1], score = 30}, {points = [2], score = 70}]")
    teacher.judge(pairing)
    assert teacher.page.summary.score.text() == "Score 30/100"


def test_the_plan_names_the_start_and_the_variables(teacher, exercise):
    pairing = exercise(("1 2", "3"), source='(var a) (var b) (sprite Owl (script (flag) (say "Hi") (say (+ a b))))')
    settings = 'input = {into = "variables", names = ["a", "b"], split = "tokens"}\noutput = {from = "last-say"}'
    (pairing.folder / "problem.toml").write_text(settings)
    teacher.judge(pairing)
    assert all(words in teacher.window.plan_label.text() for words in ("a, b", "word by word", "last thing"))


def test_a_near_miss_is_offered_saved_and_taken_back(teacher, exercise):
    pairing, strips = exercise(("1", "1"), ("2", "2"), source=SENTENCE), teacher.page.near_misses
    (file := pairing.folder / "problem.toml").write_text("# Mine\n")
    teacher.judge(pairing)
    assert teacher.verdicts() == [WA, WA]
    assert strips.offer.label.text() == "2 tests are nearly right: the expected answer stands among other words."
    assert "toml" not in teacher.column(teacher.page.table, 4)[0]
    needed = teacher.window.minimumSizeHint()
    assert needed.width() <= 1092 and needed.height() <= 540
    press_and_wait(teacher, strips.offer.button, [AC, AC])
    assert read_settings(pairing.folder).check.compare == "numbers"
    assert "compare only the numbers" in strips.taken.label.text()
    press_and_wait(teacher, strips.taken.button, [WA, WA])
    assert read_settings(pairing.folder).check.compare == "lines"
    assert "# Mine" in file.read_text()


def test_a_near_miss_in_a_zip_is_used_but_not_saved(teacher, exercise):
    pairing, strips = zipped(exercise(("1", "1"), source=SENTENCE)), teacher.page.near_misses
    before = pairing.folder.read_bytes()
    teacher.judge(pairing)
    teacher.wait_until(strips.offer.isVisible)
    press_and_wait(teacher, strips.offer.button, [AC])
    assert "not saved" in strips.taken.label.text()
    assert pairing.folder.read_bytes() == before
    press_and_wait(teacher, strips.taken.button, [WA])


def test_every_fixed_near_miss_has_plain_words(qapp):
    known = [each for each in vars(near_misses).values() if isinstance(each, Suggestion) and each.kinds]
    assert len(known) > 5
    assert all(each.observation and "=" not in remedy(each) for each in known)


def test_a_zip_is_opened_by_drop_and_by_dialog(teacher, exercise, qt_dialogs):
    pairing = zipped(exercise(("a", "a")))
    project = pairing.project.rename(pairing.project.with_suffix(".zip"))
    drop(teacher, pairing.folder, project)
    press_and_wait(teacher, teacher.page.run_button, [AC])
    teacher.window.commands.close.trigger()
    teacher.window.commands.open_zip.trigger()
    choose(teacher, pairing.folder)
    assert teacher.window.session.folder == pairing.folder


@pytest.mark.parametrize("key", ["checker", "program"])
@pytest.mark.parametrize("packing", ["folder", "wrapped", "zip"])
def test_a_checker_runs_only_with_consent(teacher, exercise, tmp_path, key, packing):
    pairing, ran = exercise(("a", "other")), tmp_path / "ran"
    (pairing.folder / "problem.toml").write_text(f'[check]\n{key} = "check.py"')
    (pairing.folder / "check.py").write_text(f"open({str(ran)!a}, 'w')\ndef check(*texts): return True\n")
    if packing == "wrapped":
        shutil.move(pairing.folder, tmp_path / "outer" / "inner")
        pairing = Pairing(pairing.project, tmp_path / "outer")
    elif packing == "zip":
        pairing = zipped(pairing)
    teacher.window.open_and_run(pairing)
    assert "check.py" in teacher.answer("Leave It Out")
    assert "without its checker" in teacher.answer("OK")
    assert not ran.exists()
    teacher.click(teacher.page.python_notice.button)
    teacher.answer("Run the Code")
    teacher.wait_for_the_end()
    assert teacher.verdicts() == [AC]
    if packing == "folder":
        (pairing.folder / "check.py").write_text("def check(*texts): return False\n")
        teacher.click(teacher.page.run_button)
        assert "has changed" in teacher.answer("Leave It Out")


def test_a_warning_that_comes_during_the_run_is_shown(teacher, exercise):
    pairing = exercise(("", "1"), source="(sprite Owl (script (flag) (move 500) (bounce) (say 1)))")
    with zipfile.ZipFile(pairing.project) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(pairing.project, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content if name == "project.json" else b"no picture")
    teacher.judge(pairing)
    assert not teacher.window.session.job.warnings
    assert "costume1" in teacher.page.warning_notice.label.text()
