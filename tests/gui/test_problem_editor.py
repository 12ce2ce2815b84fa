"""Making and changing a problem in the window."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QPushButton

from scratch_judge_gui.gui.editors.problem.draft import parse_numbers, spell_numbers
from scratch_judge_gui.gui.editors.problem.making_dialog import MakingDialog
from scratch_judge_gui.gui.editors.problem.pasting import read_cells, write_cells
from scratch_judge_gui.gui.editors.strength_dialog import StrengthDialog
from scratch_judge_gui.gui.examples import example_pairings
from scratch_judge_gui.problem import read_settings
from scratch_judge_gui.problem.settings.model import CheckSettings, InputSettings, OutputSettings, Settings, Subtask
from scratch_judge_gui.project.labels import find_block
from tests.test_making.programs import LARGEST

Key, Modifier = Qt.Key, Qt.KeyboardModifier
SUM = """(var a) (var b)
(sprite Owl (script (flag) (ask "a?") (set a (answer)) (if (= a "loop") (forever (change b 1)))
  (ask "b?") (set b (answer)) (say (+ a b))))"""


class Editor:
    def __init__(self, teacher):
        self.teacher, self.qtbot, self.window = teacher, teacher.qtbot, teacher.window.editors.editor
        self.part = self.window.inputs
        self.draft, self.commands, self.table = self.part.draft, self.part.commands, self.part.tests.table
        teacher.wait_until(lambda: self.table.isEnabled() and self.window.isActiveWindow())
        self.window.show_part(self.part)
        self.part.type_button.click()

    def press(self, key, modifier=Modifier.NoModifier):
        self.qtbot.keyClick(self.window.focusWidget(), key, modifier)

    def type(self, text):
        for character in text:
            if character == "\n":
                self.press(Key.Key_Return, Modifier.ShiftModifier)
            else:
                self.press(character)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press(Key.Key_V, Modifier.ControlModifier)

    def answer(self, words):
        return self.teacher.answer(words, self.window)

    def choose_file(self, path):
        (dialog,) = [each for each in self.window.findChildren(QFileDialog) if each.isVisible()]
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def wait_until_saved(self):
        self.teacher.wait_until(lambda: not self.window.isWindowModified())
        self.teacher.wait_until(lambda: len({part.draft.folder for part in self.window.parts}) == 1)

    def save(self):
        self.window.commands.save.trigger()
        self.wait_until_saved()


def edit(teacher, folder):
    teacher.window.open(folder=folder)
    teacher.window.commands.edit_assignment.trigger()
    return Editor(teacher)


def files_in(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def new(teacher):
    teacher.click(teacher.window.welcome.card.make_link)
    return Editor(teacher)


@pytest.fixture
def folder(exercise):
    return exercise(("a", "a"), ("b", "b"), ("c", "c")).folder


def test_a_new_problem_takes_bare_answers_and_a_step_limit_from_the_solution(teacher, new, build_project):
    source = """(var s 0) (sprite Owl (script (flag) (ask "n?") (set s 0) (repeat (answer) (change s 2))
      (say (join "Twice that is " s))))"""
    new.draft.put(0, 0, [["3"], ["250000"]])
    new.draft.set_solution(build_project(source))
    new.commands.fill.trigger()
    teacher.wait_until(lambda: not new.part.tests.filling.busy)
    assert [pair.expected for pair in new.draft.pairs] == ["6", "500000"]
    assert new.part.rules.steps.value() == new.draft.settings.steps > 10_000_000
    new.part.rules.any_order.setChecked(True)
    new.part.rules.absolute.setValue(0.5)
    new.part.rules.relative.setValue(0.25)
    new.qtbot.keyClick(new.part.marked, Key.Key_Down)
    check = CheckSettings(any_order=True, absolute_tolerance=0.5, relative_tolerance=0.25)
    assert new.draft.settings == Settings(check=check, solution=str(new.draft.solution))


def test_from_an_empty_window_to_a_judged_problem(teacher, new, build_project, tmp_path, qt_dialogs):
    for text in ("1\n2", "10\n20", "0\n0", "-5\n3", "7\n8"):
        new.type(text)
        new.press(Key.Key_Return)
    new.press(Key.Key_F5)
    new.choose_file(build_project(SUM))
    teacher.wait_until(lambda: not new.part.tests.filling.busy)
    assert [pair.expected for pair in new.draft.pairs] == ["3", "30", "0", "-2", "15"]
    new.qtbot.keyClicks(new.part.title_field, "Sum <b>")
    new.table.model().setData(new.table.model().index(4, 2), Qt.CheckState.Checked, Qt.ItemDataRole.CheckStateRole)
    (folder := tmp_path / "сумма").mkdir()
    new.window.commands.save.trigger()
    new.choose_file(folder)
    new.wait_until_saved()
    assert (folder / "4.in").read_text() == "-5\n3\n"
    as_a_teacher = CheckSettings(compare="answer")
    assert read_settings(folder) == Settings(
        title="Sum <b>", secret=(5,), check=as_a_teacher, steps=10_000_000, solution="../project.sb3"
    )

    teacher.click(new.window.done_button)
    teacher.wait_until(lambda: teacher.page.limits.time.value() == 60_000)  # what a limit of steps allows
    teacher.click(teacher.page.run_button)
    teacher.wait_for_the_end()
    assert teacher.verdicts() == ["AC Accepted"] * 5
    assert teacher.page.folder_tile.accessibleName() == "Assignment: Sum <b>"


@pytest.mark.parametrize(
    "text",
    [
        '"1\n2"\t3\n"Hi" I said\t"a ""b"""\n',
        '\ufeffWeek 3\t\r\nINPUT \tExpected output\r\n"1\r\n2"\t3\r\n\t\r\n"Hi" I said\t"a ""b"""\r\n',
        'No\tOutput\tInput\n1\t3\t"1\n2"\n2\t"a ""b"""\t"Hi" I said',
    ],
)
def test_columns_are_pasted_as_spreadsheets_copy_them(new, text):
    new.paste(text)
    assert new.draft.pairs == (("1\n2", "3"), ('"Hi" I said', 'a "b"'))


@pytest.mark.parametrize(
    ("text", "reply", "pairs"),
    [
        ("1\n2\n", "All in One Test", (("1\n2", ""),)),
        ("1\n2\n", "A Test for Each Line", (("1", ""), ("2", ""))),
        ("Eingabe\tAusgabe\n1\t2", "A Heading: Leave It Out", (("1", "2"),)),
        ("x\tno\n1\t2", "A Test", (("x", "no"), ("1", "2"))),
        ("1\t2\t3", "OK", ()),
    ],
)
def test_a_paste_that_could_mean_two_things_is_asked_about(new, text, reply, pairs):
    new.paste(text)
    new.answer(reply)
    assert new.draft.pairs == pairs


@given(st.lists(st.lists(st.text('a" \t\n', max_size=5).filter(str.strip), min_size=2, max_size=2), max_size=4))
def test_copied_cells_paste_as_they_were(rows):
    assert read_cells(write_cells(rows)) == rows


@given(st.lists(st.integers(1, 12), unique=True))
def test_numbers_read_as_they_are_spelt(numbers):
    assert parse_numbers(spell_numbers(numbers), 12) == tuple(numbers)


def test_filling_keeps_typed_outputs_and_names_a_test_that_fails(new, build_project):
    new.draft.put(0, 0, [["1\n2", "4"], ["loop", ""], ["2\n2", ""]])
    new.draft.set_solution(build_project(SUM))
    new.commands.fill.trigger()
    asked = new.answer("Keep Mine")
    assert "in test 1." in asked and "Test 2: " in asked
    assert [pair.expected for pair in new.draft.pairs] == ["4", "", "4"]


def test_filling_can_be_stopped(teacher, new, build_project):
    new.draft.put(0, 0, [["loop"]])
    new.part.rules.time.setValue(3_600_000)
    new.draft.set_solution(build_project(SUM))
    new.commands.fill.trigger()
    teacher.click(new.part.tests.filling.work.stop_button)
    assert new.commands.fill.isEnabled()
    assert new.draft.pairs == (("loop", ""),)


def test_every_key_is_set_in_the_form_and_comments_stay(teacher, folder, build_project, qt_dialogs):
    (folder / "problem.toml").write_text("# Week 3\ntime = 500  # enough\n")
    (folder / "check.py").touch()
    editor = edit(teacher, folder)
    rules, scoring = editor.part.rules, editor.part.scoring
    editor.draft.set_solution(build_project(SUM))
    rules.into.choose("variables")
    teacher.wait_until(rules.input_names.menu.actions)
    for action in reversed(rules.input_names.menu.actions()):
        action.trigger()
    for field, option in (
        *((rules.split, "tokens"), (rules.source, "list"), (rules.conventions, "plain"), (rules.turbo, False)),
        *((rules.start.way, "click"), (rules.compare, "numbers")),
    ):
        field.choose(option)
    editor.qtbot.keyClicks(rules.output_names.text, "my, list")
    for field, value in ((rules.time, 2000), (rules.memory, 64), (rules.seconds, 30), (rules.tolerance, 1e-9)):
        field.setValue(value)
    for tick in (rules.endless, rules.ignore_case, rules.allow_extra):
        tick.setChecked(True)
    rules.checker.kind.choose("checker")
    editor.window.commands.save.trigger()
    assert "checker’s file" in editor.answer("OK")
    teacher.click(rules.checker.button)
    editor.choose_file(folder / "check.py")

    scoring.add_button.click()
    scoring.dialog.points.setText("1-4")
    assert not scoring.dialog.accept_button.isEnabled()
    scoring.dialog.points.setText("1")
    scoring.dialog.score.setValue(40)
    scoring.dialog.accept()
    scoring.add_button.click()
    scoring.dialog.rule.choose("sum")
    scoring.dialog.weights.setText("1 2,5")
    scoring.dialog.requires.setText("1")
    scoring.dialog.accept()
    editor.save()

    assert read_settings(folder) == Settings(
        *(None, 2000, 65536, False, "click:Owl", False, 30, "plain"),
        input=InputSettings("variables", ("b", "a"), "tokens"),
        output=OutputSettings("list", ("my, list",)),
        check=CheckSettings("numbers", 1e-9, True, True, "check.py"),
        subtasks=(Subtask((1,), 40), Subtask((2, 3), 60, "sum", (1,), (1, 2.5))),
        solution="../project.sb3",
    )
    assert (folder / "problem.toml").read_text().startswith("# Week 3\ntime = 2000  # enough\n")
    teacher.wait_until(lambda: teacher.page.limits.time.value() == 2000)


def test_settings_for_contests_show_only_on_request_or_when_in_use(teacher, folder):
    (folder / "problem.toml").write_text("[check]\nline_credit = true\nignore_spacing = true\n")
    editor = edit(teacher, folder)
    rules = editor.part.rules
    editor.part.tabs.setCurrentWidget(rules)
    assert rules.line_credit.isVisible() and not rules.memory.isVisible()
    rules.show_all.click()
    assert rules.memory.isVisible()
    rules.ignore_empty_lines.click()
    editor.save()
    assert read_settings(folder).check == CheckSettings(ignore_spacing=True, ignore_empty_lines=True, line_credit=True)


def test_one_button_is_lit_as_the_next_step(new):
    def lit():
        buttons = new.window.findChildren(QPushButton)
        return [each for each in buttons if each.isVisible() and each.property("role") == "primary"]

    assert lit() == [new.part.tests.make_button]
    new.draft.put(0, 0, [["1"]])
    assert lit() == [new.part.tests.fill_button]
    new.draft.put(0, 1, [["2"]])
    assert lit() == [new.window.save_button]


def test_subtasks_and_secrets_follow_their_tests(teacher, folder):
    for suffix in ("in", "out"):
        (folder / f"3.{suffix}").rename(folder / f"7.{suffix}")
    subtasks = "[[subtask]]\npoints = [1]\nscore = 1\n[[subtask]]\npoints = [2, 7]\nscore = 2\nrequires = [1]\n"
    (folder / "problem.toml").write_text(f"secret = [7]\n{subtasks}")
    editor = edit(teacher, folder)
    editor.table.go_to(0, 0)
    editor.commands.delete.trigger()
    editor.commands.down.trigger()
    editor.save()
    assert [(folder / f"{number}.in").read_text().strip() for number in (1, 2)] == ["c", "b"]
    assert read_settings(folder) == Settings(subtasks=(Subtask((2, 1), 2),), secret=(1,))


def test_a_broken_file_is_named_with_its_line_and_never_overwritten(teacher, folder):
    editor = edit(teacher, folder)
    editor.draft.put(0, 0, [["changed"]])
    (folder / "problem.toml").write_text("# Mine\ntime = fast\n")
    before = files_in(folder)
    editor.window.commands.save.trigger()
    assert "problem.toml, line 2" in editor.answer("OK")
    editor.window.close()
    editor.answer("Don’t Save")
    teacher.window.commands.edit_assignment.trigger()
    assert "problem.toml, line 2" in teacher.answer("OK")
    assert teacher.window.editors.editor is None
    assert files_in(folder) == before


def test_settings_are_not_saved_without_their_tests(teacher, folder):
    before = files_in(folder)
    editor = edit(teacher, folder)
    editor.draft.put(3, 0, [["not\0text", "x"]])
    editor.draft.set_secret([3], True)
    editor.window.commands.save.trigger()
    assert "Test 4" in editor.answer("OK")
    assert files_in(folder) == before


def test_a_cell_that_is_still_being_typed_is_not_lost(teacher, folder):
    editor = edit(teacher, folder)
    editor.table.go_to(0, 1)
    editor.type("new")
    assert not teacher.window.close()
    editor.answer("Save")
    teacher.wait_until(teacher.window.isHidden)
    assert (folder / "1.out").read_text() == "new\n"


def test_another_judges_tests_are_read_only_but_their_rules_are_not(teacher, tmp_path):
    (folder := tmp_path / "other").mkdir()
    (folder / "small.in").write_text("a")
    (folder / "small.ans").write_text("b")
    before = files_in(folder)
    editor = edit(teacher, folder)
    editor.table.go_to(0, 0)
    editor.type("x")
    editor.press(Key.Key_Delete)
    assert editor.draft.pairs == (("a", "b"),)
    editor.part.rules.ignore_case.setChecked(True)
    editor.save()
    assert read_settings(folder).check.ignore_case
    assert files_in(folder).items() >= before.items() and len(files_in(folder)) == 3


def test_a_zip_is_only_shown(teacher, folder, tmp_path):
    shutil.make_archive(tmp_path / "tests", "zip", folder.parent, folder.name)
    editor = edit(teacher, tmp_path / "tests.zip")
    assert len(editor.draft.pairs) == 3
    assert not any(each.isEnabled() for each in (editor.commands.paste, editor.part.rules.time))


def test_an_example_is_saved_as_a_copy(teacher, tmp_path, qt_dialogs):
    example = next(iter(example_pairings().values())).folder
    before = files_in(example)
    editor = edit(teacher, example)
    editor.draft.put(0, 1, [["mine"]])
    (copy := tmp_path / "copy").mkdir()
    editor.window.commands.save.trigger()
    editor.choose_file(copy)
    editor.wait_until_saved()
    assert files_in(example) == before
    assert (copy / "1.out").read_text() == "mine\n"
    assert teacher.window.session.folder == copy


def test_a_folder_with_a_problem_is_replaced_only_on_request(new, folder, qt_dialogs):
    before = files_in(folder)
    new.draft.put(0, 0, [["x", "y"]])
    new.window.commands.save.trigger()
    new.choose_file(folder)
    assert "holds input tests already" in new.answer("Cancel")
    assert files_in(folder) == before


def test_the_editor_fits_a_small_screen(new):
    needed = new.window.minimumSizeHint()
    assert needed.width() <= 1092 and needed.height() <= 540


def test_tests_in_a_zip_inside_the_folder_are_not_hidden_by_new_ones(teacher, folder, tmp_path):
    shutil.make_archive(tmp_path / "outer" / "data", "zip", folder)
    editor = edit(teacher, tmp_path / "outer")
    assert len(editor.draft.pairs) == 3
    assert not editor.commands.paste.isEnabled() and editor.part.rules.time.isEnabled()


def dialog_of(editor, kind):
    editor.teacher.wait_until(lambda: [each for each in editor.window.findChildren(kind) if each.isVisible()])
    (dialog,) = [each for each in editor.window.findChildren(kind) if each.isVisible()]
    editor.teacher.wait_until(lambda: not dialog.work.busy)
    return dialog


def test_from_a_solution_to_strong_tests(teacher, new, build_project, qt_dialogs):
    teacher.click(new.part.tests.make_button)
    new.choose_file(build_project(LARGEST))
    making = dialog_of(new, MakingDialog)
    count, values = making.form.fields
    values.times.setText("m")
    assert "Part 2" in making.complaint.text() and not making.accept_button.isEnabled()
    values.times.setText("n")
    count.most.setText("30")
    values.least.setText("-9")
    values.most.setText("-1")
    first, *rest = map(int, making.sample.toPlainText().split())
    assert first == len(rest) and max(rest) < 0
    making.subtasks.setChecked(True)
    teacher.click(making.accept_button)
    strength = dialog_of(new, StrengthDialog)
    planted, settings = strength.strength.planted, new.draft.settings
    assert strength.heading.text() == f"These tests catch {planted} of {planted} planted mistakes."
    assert (len(new.draft.pairs), len(settings.subtasks), settings.inputs[0].whole) == (20, 3, (1, 30))
    strength.reject()
    new.window.commands.undo.trigger()
    assert not (new.draft.pairs or new.draft.settings.inputs)


def test_a_missed_mistake_is_shown_as_blocks_and_its_test_can_be_added(teacher, new, build_project):
    new.draft.mark_as_a_teacher(False)
    new.draft.put(0, 0, [["1\n5", "5"]])
    new.draft.set_solution(build_project(LARGEST))
    new.commands.strength.trigger()
    dialog = dialog_of(new, StrengthDialog)
    assert dialog.missed.model().rowCount() and dialog.unrun.model().rowCount()
    assert dialog.right.current and dialog.wrong.isVisible()
    teacher.click(dialog.accept_button)
    new.commands.strength.trigger()
    assert not dialog_of(new, StrengthDialog).strength.survivors


def test_a_missed_mistake_in_a_long_block_is_named_and_lit_by_its_own_part(teacher, new, build_project):
    leap = "(or (and (= (mod (answer) 4) 0) (not (= (mod (answer) 100) 0))) (= (mod (answer) 400) 0))"
    new.draft.mark_as_a_teacher(False)
    new.draft.put(0, 0, [["4", "true"]])
    new.draft.set_solution(build_project(f'(sprite Owl (script (flag) (ask "?") (say {leap})))'))
    new.commands.strength.trigger()
    dialog = dialog_of(new, StrengthDialog)
    dialog.missed.select(
        teacher.column(dialog.missed, 0).index("“((answer) mod (400))” becomes “((answer) mod (401))”.")
    )
    assert find_block(dialog.strength.project.sprites[1], dialog.right.current).opcode == "operator_mod"
    assert dialog.wrong.current == dialog.right.current


def test_another_problem_does_not_keep_the_solution(teacher, folder, build_project, tmp_path, qt_dialogs):
    editor = edit(teacher, folder)
    editor.draft.set_solution(build_project(SUM))
    editor.save()
    (other := tmp_path / "other").mkdir()
    for place, solution in ((other, None), (folder, tmp_path / "project.sb3")):
        editor.window.commands.folder.trigger()
        editor.choose_file(place)
        teacher.wait_until(lambda place=place: editor.window.folder == place)
        assert editor.draft.solution == solution


@pytest.mark.parametrize(("given", "words"), [("1\n2\n3", "only part"), ("5e23\n1e11", "lost digits")])
def test_a_doubtful_output_is_not_filled_in_unasked(new, build_project, given, words):
    new.draft.put(0, 0, [[given]])
    new.draft.set_solution(build_project(SUM))
    new.commands.fill.trigger()
    assert words in new.answer("Cancel")
    assert new.draft.pairs == ((given, ""),)


def test_secret_is_ticked_for_all_selected_rows(new):
    new.draft.put(0, 0, [[str(number), "1"] for number in range(4)])
    new.table.go_to(1, 0)
    for _ in range(2):
        new.press(Key.Key_Down, Modifier.ShiftModifier)
    tick = new.table.visualRect(new.table.model().index(2, 3))
    for secret in ((2, 3, 4), ()):
        new.qtbot.mouseClick(
            new.table.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(tick.left() + 14, tick.center().y())
        )
        assert new.draft.settings.secret == secret
