"""The editor of game tests, worked as a teacher does."""

import shutil
from dataclasses import replace
from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QPushButton

from scratch_judge_gui import replay
from scratch_judge_gui.engine import Event
from scratch_judge_gui.gui.editors.common.fields import Vocabulary
from scratch_judge_gui.gui.editors.game.draft import GameContent, read_stored
from scratch_judge_gui.gui.editors.game.record_dialog import steps_from_play
from scratch_judge_gui.gui.editors.game.step_forms import ActionForm, CheckForm
from scratch_judge_gui.gui.editors.game.step_widgets import StepRows
from scratch_judge_gui.resources import EXAMPLES
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.nocode import model, read
from scratch_judge_gui.testing.nocode.steps import parse_step, spell_step
from tests.pseudo import english_in

Key, PLAIN, CONTROL = Qt.Key, Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier
GAME = EXAMPLES / "cake-chase"
SAVED = """# Week 3
solution = "../right.sb3"

[[test]]
name = "Starts at the left"
steps = [
    "green flag",  # as the pupils do
    { wait = 1 },
    { check = "now", x_of = "Cat", is = -180 },
]
"""


class Editor:
    def __init__(self, teacher):
        self.teacher, self.qtbot, self.window = teacher, teacher.qtbot, teacher.window.editors.editor
        self.part = self.window.game
        self.draft, self.commands = self.part.draft, self.part.commands
        teacher.wait_until(self.part.isEnabled)
        self.window.show_part(self.part)

    def press(self, key, modifier=PLAIN):
        self.window.activateWindow()
        self.teacher.wait_until(self.window.isActiveWindow)
        self.qtbot.keyClick(self.window.focusWidget(), key, modifier)

    def choose_file(self, path):
        def dialogs():
            return [each for each in self.window.findChildren(QFileDialog) if each.isVisible()]

        self.teacher.wait_until(dialogs)
        (dialog,) = dialogs()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def form(self, key, modifier=CONTROL):
        self.press(key, modifier)
        return self.part.steps.dialog.form

    def confirm(self):
        self.teacher.click(self.part.steps.dialog.accept_button)

    def sentences(self):
        return self.teacher.column(self.part.steps.rows, 1)

    def answer(self, words):
        return self.teacher.answer(words, self.window)

    def try_it(self):
        self.press(Key.Key_F5)
        self.teacher.wait_until(lambda: not self.part.trying.trier.is_busy)
        return self.part.trying.log.title.text()

    def wait_until_saved(self):
        self.teacher.wait_until(lambda: not self.window.isWindowModified())
        self.teacher.wait_until(lambda: len({part.draft.folder for part in self.window.parts}) == 1)


def pick(box, words):
    assert box.findText(words) >= 0, [box.itemText(each) for each in range(box.count())]
    box.setCurrentIndex(box.findText(words))


@pytest.fixture
def folder(tmp_path):
    shutil.copy(GAME / "right.sb3", tmp_path)
    (tmp_path / "tests").mkdir()
    return tmp_path / "tests"


@pytest.fixture
def file(folder):
    (folder / "behaviour.toml").write_text(SAVED, encoding="utf-8")
    return folder / "behaviour.toml"


@pytest.fixture
def editor(teacher, file):
    teacher.window.open(folder=file.parent)
    teacher.click(teacher.page.placeholder.edit_button)
    editor = Editor(teacher)
    teacher.wait_until(lambda: editor.part.steps.vocabulary.sprites)
    return editor


def test_a_test_is_made_saved_run_and_debugged_from_an_empty_window(teacher, folder, qt_dialogs):
    teacher.click(teacher.window.welcome.card.make_link)
    editor = Editor(teacher)
    editor.press(Key.Key_O, CONTROL)
    editor.choose_file(folder.parent / "right.sb3")
    teacher.wait_until(lambda: editor.part.steps.vocabulary.sprites)
    editor.press(Key.Key_N, CONTROL)
    teacher.qtbot.keyClicks(editor.window.focusWidget(), "Walks <b>left")
    pick(editor.form(Key.Key_I).key, "left arrow")
    editor.confirm()
    check = editor.form(Key.Key_K)
    pick(check.names.first, "Cat")
    pick(check.relation, "compared with before")
    pick(check.value.word, "has shrunk")
    editor.confirm()
    assert editor.sentences() == [
        "Start the game",
        "Hold down the left arrow key",
        "Check within 1 second: the x position of Cat has shrunk",
    ]
    assert editor.try_it() == "AC Accepted"

    editor.press(Key.Key_S, CONTROL)
    editor.choose_file(folder)
    editor.wait_until_saved()
    assert read(folder / "behaviour.toml").solution == "../right.sb3"
    editor.press(Key.Key_W, CONTROL)
    assert teacher.window.editors.editor is None

    teacher.window.open(GAME / "wrong-way.sb3")
    teacher.click(teacher.page.run_button)
    teacher.wait_for_the_end()
    assert teacher.column(teacher.page.table, 0) == ["Walks <b>left"]
    assert teacher.verdicts() == ["WA Wrong answer"]
    assert "Hold left arrow" in teacher.column(teacher.page.log.rows, 1)

    teacher.qtbot.keyClick(teacher.page.table, Key.Key_Return)
    debugger = teacher.window.debugger
    teacher.wait_until(lambda: debugger.page or debugger.waiting.progress.isHidden())
    assert debugger.session.at_fault, debugger.waiting.advice.text()
    assert "the x position of Cat has shrunk" in debugger.page.banner.sentence.text()
    assert {"action", "fail"} <= {mark.kind for mark in debugger.session.overview.marks}
    debugger.page.log.entered_row.emit(0)
    teacher.wait_until(lambda: debugger.session.is_settled)
    assert debugger.session.view.position < debugger.session.fault.position


def test_recorded_play_becomes_steps(teacher, editor):
    editor.press(Key.Key_N, CONTROL)
    editor.press(Key.Key_F6)
    recorder = editor.part.steps.dialog
    teacher.wait_until(recorder.start_button.isEnabled)
    teacher.click(recorder.start_button)
    for act in (teacher.qtbot.keyPress, teacher.qtbot.keyRelease):
        teacher.wait_until(lambda since=recorder.session.frames: recorder.session.frames > since + 6)
        act(recorder.stage, Key.Key_Right)
    teacher.wait_until(lambda: actions.Release("right arrow") in recorder.steps.steps)
    editor.confirm()
    given = [step for step in editor.draft.steps if not isinstance(step, actions.WaitFrames)]
    assert given == [actions.GreenFlag(), actions.Hold("right arrow"), actions.Release("right arrow")]


def test_every_step_is_listed_in_the_teachers_language(qtbot, pseudo_language):
    form, rows = ActionForm(Vocabulary(), None), StepRows("")
    steps = []
    for kind in actions.KINDS.values():
        form.kind.choose(kind)
        assert english_in(form.kind.currentText()) == []
        steps.append(form.step())
    form = CheckForm(Vocabulary(), None)
    for subject, relations in model.RELATIONS.items():
        form.subject.choose(subject)
        for relation in relations:
            form.relation.choose(relation)
            assert english_in(form.relation.currentText()) == []
            steps.append(form.step())
    rows.show_steps(steps)
    assert english_in(" ".join(rows.model().index(place, 1).data() for place in range(len(steps)))) == []


def test_a_recording_leaves_out_key_repeats_and_idle_mouse_moves():
    down, up = Event(0, key="a", down=True), Event(0, key="a", down=False)
    played = {1: [replay.FlagClick(), down], 2: [down, Event(0, mouse=(1.2, 2))], 3: [up, down], 5: [up]}
    steps = (actions.GreenFlag(), actions.Hold("a"), actions.WaitFrames(4), actions.Release("a"), actions.WaitFrames(1))
    assert steps_from_play(played, 5, with_moves=False) == steps
    assert actions.MoveMouse(1, 2) in steps_from_play(played, 5, with_moves=True)


def test_a_try_is_of_unsaved_steps_and_opens_in_the_debugger(teacher, editor, file):
    editor.part.steps.rows.select(2)
    editor.form(Key.Key_E).value.number.setValue(7)
    editor.confirm()
    assert editor.try_it() == "WA Wrong answer"
    assert file.read_text(encoding="utf-8") == SAVED
    editor.press(Key.Key_F7)
    teacher.wait_until(lambda: teacher.window.debugger.session.is_open and teacher.window.debugger.session.at_fault)
    editor.press(Key.Key_Z, CONTROL)
    assert editor.part.trying.log.title.text() == "Not tried yet"


def test_steps_are_moved_deleted_and_saved_with_the_comments_kept(editor, file):
    before = editor.sentences()
    editor.part.steps.rows.select(1)
    editor.part.steps.rows.setFocus()
    editor.press(Key.Key_Down, CONTROL)
    assert editor.sentences() == [before[0], before[2], before[1]]
    editor.press(Key.Key_Delete)
    editor.press(Key.Key_S, CONTROL)
    editor.wait_until_saved()
    assert file.read_text(encoding="utf-8") == SAVED.replace("    { wait = 1 },\n", "")


def test_neither_window_closes_on_unsaved_work_without_asking(teacher, editor, file):
    editor.commands.copy_test.trigger()
    for window in (editor.window, teacher.window):
        assert not window.close()
        assert "Save your changes" in editor.answer("Cancel")
    teacher.window.close()
    editor.answer("Save")
    teacher.wait_until(teacher.window.isHidden)
    assert [test.name for test in read(file).tests] == ["Starts at the left", "Starts at the left 2"]


def test_a_file_changed_meanwhile_is_replaced_only_on_request(editor, file):
    editor.draft.rename_test("Mine")
    file.write_text(theirs := SAVED.replace("Starts at the left", "Theirs"), encoding="utf-8")
    editor.window.commands.save.trigger()
    assert "changed elsewhere" in editor.answer("Cancel")
    assert file.read_text(encoding="utf-8") == theirs
    editor.window.commands.save.trigger()
    editor.answer("Replace It with Mine")
    editor.wait_until_saved()
    assert read(file).tests[0].name == "Mine"


def test_a_broken_file_is_named_with_its_line_and_never_overwritten(teacher, editor, file):
    editor.draft.rename_test("Mine")
    file.write_text(broken := SAVED.replace("wait", "wiat"), encoding="utf-8")
    editor.window.commands.save.trigger()
    assert "behaviour.toml, line 8" in editor.answer("OK")
    editor.window.close()
    editor.answer("Don’t Save")
    teacher.click(teacher.page.placeholder.edit_button)
    assert "behaviour.toml, line 8" in teacher.answer("OK")
    assert teacher.window.editors.editor is None
    assert file.read_text(encoding="utf-8") == broken


def test_new_tests_join_those_that_a_folder_has(teacher, file, qt_dialogs):
    teacher.click(teacher.window.welcome.card.make_link)
    editor = Editor(teacher)
    editor.draft.add_test("Starts at the left")
    editor.window.commands.save.trigger()
    assert "has no check" in editor.answer("Save Anyway")
    editor.choose_file(file.parent)
    editor.answer("Add Mine")
    assert "marks may change" in editor.answer("Use Roles and Save")
    editor.wait_until_saved()
    assert [test.name for test in read(file).tests] == ["Starts at the left", "Starts at the left 2"]
    assert file.read_text(encoding="utf-8").count(SAVED.partition("[[test]]")[2]) == 1


def test_a_check_with_no_name_cannot_be_added(teacher, editor):
    form = editor.form(Key.Key_K)
    pick(form.subject, "A list")
    assert not editor.part.steps.dialog.accept_button.isEnabled()
    form.names.first.setEditText("scores")
    editor.confirm()
    assert editor.sentences()[-1] == "Check within 1 second: the list scores is empty"


def test_every_check_that_the_form_offers_is_valid_and_comes_back_unchanged(qtbot):
    names = Vocabulary({"Cat": ("a", "b"), "Dog": ("c",)}, ("sky",), ("score",), ("names",))
    form = CheckForm(names, None)
    qtbot.addWidget(form)
    for subject, timing in product(model.Subject, (0, 1)):
        form.subject.choose(subject)
        form.timing.setCurrentIndex(timing)
        for relation in model.RELATIONS[subject]:
            form.relation.choose(relation)
            check = parse_step(spell_step(form.step()))
            assert (check.subject, check.relation) == (subject, relation)
            assert CheckForm(Vocabulary(), check).step() == check


@pytest.mark.parametrize("example", ["cake-chase", "polygon"])
def test_opening_a_step_and_pressing_ok_changes_nothing(qapp, example):
    for test in read(EXAMPLES / example / "tests" / "behaviour.toml").tests:
        for step in test.steps:
            again = (CheckForm if isinstance(step, model.Check) else ActionForm)(Vocabulary(), step).step()
            assert again == step or (step.subject, step.tolerance, again.tolerance) == (model.Subject.DRAWING, None, 3)


@pytest.mark.parametrize(
    "suite",
    [
        "benchmarks/agreement/pong/behaviour.toml",
        "benchmarks/agreement/fruit/behaviour.toml",
        "tests/testing/format-2.toml",
    ],
)
def test_every_step_that_plays_comes_back_from_its_form_and_is_saved_again(qapp, tmp_path, suite):
    names, stored = Vocabulary({"Other": ("a",), "Another": ("b",)}, variables=("n",)), read(EXAMPLES.parent / suite)

    def through_its_form(step):
        return parse_step(spell_step((CheckForm if isinstance(step, model.Check) else ActionForm)(names, step).step()))

    tests = tuple(replace(test, steps=tuple(map(through_its_form, test.steps))) for test in stored.tests)
    assert read_stored(tmp_path).overwritten(GameContent(tests)).suite.tests == stored.tests


def test_a_check_is_given_another_way_to_pass_and_loses_it_again(teacher, editor):
    editor.part.steps.rows.select(2)
    alternatives = editor.form(Key.Key_E).alternatives
    teacher.click(alternatives.add_button)
    pick(alternatives.dialog.form.subject, "Whether the game has stopped")
    teacher.click(alternatives.dialog.accept_button)
    editor.confirm()
    assert editor.sentences()[2].endswith(", or the game is stopped")
    alternatives = editor.form(Key.Key_E).alternatives
    next(each for each in alternatives.findChildren(QPushButton) if each.text() == "Remove").click()
    editor.confirm()
    assert not editor.draft.is_modified


def test_a_sprite_is_put_on_an_edge_by_keyboard(teacher, editor):
    form = editor.form(Key.Key_I)
    teacher.wait_until(form.isActiveWindow)
    pick(form.kind, "Put a sprite on something")
    teacher.qtbot.keyClick(form.kind, Key.Key_O, Qt.KeyboardModifier.AltModifier)
    assert form.other.first.hasFocus()
    form.other.first.lineEdit().selectAll()
    teacher.qtbot.keyClicks(form.other.first, "the top edge")
    editor.confirm()
    assert editor.draft.steps[-1].other == ("top edge",)


def test_what_cannot_work_is_refused(editor):
    form = editor.form(Key.Key_K)
    form.names.first.setEditText("any sprite")
    dialog = editor.part.steps.dialog
    assert not dialog.accept_button.isEnabled()
    assert "every pupil would fail" in dialog.advice.text()
    pick(form.subject, "How a sprite moves")
    pick(form.names.first, "any sprite")
    assert dialog.accept_button.isEnabled()


def test_ready_made_tests_are_guessed_tried_and_saved_with_roles(teacher, folder, qt_dialogs):
    teacher.click(teacher.window.welcome.card.make_link)
    editor = Editor(teacher)
    teacher.click(editor.part.invitation.button)
    editor.choose_file(folder.parent / "right.sb3")
    dialog = editor.part.dialog
    teacher.wait_until(lambda: not dialog.is_busy)
    names = [test.name for test in dialog.tests]
    assert {"Cat can be steered", "Cat starts in its place"} <= set(names)
    teacher.click(dialog.other_button)
    other = dialog.dialog
    pick(other.kind, "Bounces off")
    for blank in other.blanks[:2]:
        pick(blank, "Cat")
    assert (other.outcome.text(), other.accept_button.isEnabled()) == ("This step needs two different sprites.", False)
    pick(other.kind, "Reacts when it touches")
    pick(other.blanks[1], "Cake")
    teacher.click(other.accept_button)
    assert dialog.tests[-1].name == "Cat reacts when it touches Cake"
    names = [test.name for test in dialog.tests]
    teacher.click(dialog.accept_button)
    editor.part.steps.worth.setValue(2.5)
    count = len(names)
    total = f"{count} tests, worth {count + 1.5} in all. Passed: {count}."
    teacher.wait_until(lambda: editor.part.tests.total.text() == total)

    editor.window.commands.save.trigger()
    editor.choose_file(folder)
    editor.wait_until_saved()
    saved = read(folder / "behaviour.toml")
    assert (saved.has_roles, [test.name for test in saved.tests], saved.tests[0].worth) == (True, names, 2.5)


def test_all_tests_are_tried_on_a_pupil(teacher, editor, qt_dialogs):
    walks = [
        "green flag",
        {"wait": 0.2},
        {"hold": "left arrow"},
        {"check": "within 1 second", "x_of": "Cat", "has": "shrunk"},
    ]
    editor.draft.add_tests([model.Scenario("Walks", tuple(map(parse_step, walks)))])
    editor.commands.try_on_file.trigger()
    editor.choose_file(GAME / "wrong-way.sb3")
    teacher.wait_until(lambda: editor.part.tests.total.text().endswith("Passed: 1."))
    assert editor.part.trying.project.currentText() == "on wrong-way"
    assert editor.part.trying.log.title.text() == "WA Wrong answer"
    pick(editor.part.trying.project, "on my solution")
    assert editor.part.trying.log.title.text() == "Not tried yet"


def test_saving_warns_of_a_test_that_the_solution_fails(editor, file):
    editor.part.steps.rows.select(2)
    editor.form(Key.Key_E).value.number.setValue(7)
    editor.confirm()
    editor.window.commands.save.trigger()
    assert "solution fails this test" in editor.answer("Cancel")
    assert editor.part.trying.log.title.text() == "WA Wrong answer"
    assert file.read_text(encoding="utf-8") == SAVED


def test_saving_warns_of_a_test_that_an_empty_project_passes(editor, file):
    editor.draft.set_steps([actions.GreenFlag(), parse_step({"check": "now", "visibility_of": "Cat", "is": "shown"})])
    editor.window.commands.save.trigger()
    warning = editor.answer("Save Anyway")
    assert warning.startswith("A project with no scripts passes this test")
    assert "Starts at the left" in warning
    editor.wait_until_saved()
    assert "visibility_of" in file.read_text(encoding="utf-8")


def test_an_older_file_gets_roles_only_if_the_teacher_agrees(teacher, editor, file):
    editor.part.steps.worth.setValue(2)
    editor.window.commands.save.trigger()
    assert "needs roles" in editor.answer("Cancel")
    assert file.read_text(encoding="utf-8") == SAVED
    editor.draft.undo()
    teacher.click(editor.part.roles_offer.button)
    editor.window.commands.save.trigger()
    editor.wait_until_saved()
    assert read(file).has_roles
    assert "# as the pupils do" in file.read_text(encoding="utf-8")
    assert editor.part.roles_offer.isHidden()


def test_the_strength_is_that_of_the_unsaved_tests(teacher, editor):
    editor.draft.rename_test("Not saved")
    editor.draft.set_steps([actions.GreenFlag(), parse_step({"check": "now", "x_of": "Cat", "is": 7})])
    editor.press(Key.Key_F8)
    teacher.wait_until(lambda: "does not pass the test “Not saved”" in editor.part.dialog.advice.text())


def test_the_editor_fits_a_small_screen(editor):
    needed = editor.window.minimumSizeHint()
    assert needed.width() <= 1092
    assert needed.height() <= 540
