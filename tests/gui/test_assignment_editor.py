"""The rubric in the editor, and what the parts of an assignment share."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from scratch_judge_gui.analysis.features import FEATURES
from scratch_judge_gui.gui.editors.problem.tests_table import PairColumn
from scratch_judge_gui.gui.editors.rubric.form import Bounds, Way
from scratch_judge_gui.judging.prepare import prepare_problem
from scratch_judge_gui.problem.settings.model import Subtask
from scratch_judge_gui.rubric.model import ByEye, Has, Item, Keeps, Thinking
from scratch_judge_gui.rubric.reading import read
from tests.gui.test_problem_editor import Editor

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
BALL = '(sprite Ball (script (flag) (ask "?") (repeat 2 (say (answer)))))'
SAVED = """# Week 3
[[item]]
name = "Loops"
has = "loops"  # any kind

# Ask them to explain.
[[item]]
name = "Ideas"
by_eye = ["Few", "Many"]
worth = 3
"""


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "story").mkdir()
    (folder / "rubric.toml").write_text(SAVED)
    return folder


@pytest.fixture
def editor(teacher, folder):
    teacher.window.editors.edit(folder)
    window = teacher.window.editors.editor
    teacher.wait_until(lambda: window.part is window.rubric)
    editor = Editor(teacher)
    window.show_part(window.rubric)
    window.rubric.rows.setFocus()
    return editor


def test_the_form_sets_every_key(editor, folder, build_project):
    rubric = editor.window.rubric
    form = rubric.form
    assert form.feature.count() == len(FEATURES)
    editor.window.history.set_solution(build_project(BALL))
    rubric.draft.set_starter(build_project("(sprite Ball)"))
    editor.teacher.wait_until(lambda: form.sprite.count() == 2)
    form.bounds.choose(Bounds.BETWEEN)
    form.most.setValue(4)
    form.least.setValue(2)
    form.sprite.setCurrentIndex(1)
    for name, way in (("Pen", Way.BLOCK), ("Kept", Way.STARTER), ("Thinks", Way.THINKING)):
        editor.press(Key.Key_N, CONTROL)
        editor.type(name)
        form.way.choose(way)
    for skill, box in form.skills.items():
        box.setChecked(skill in ("logic", "flow"))
    form.full_at.setValue(4)
    rubric.rows.select(1)
    form.block.choose("block:pen_penDown")
    form.bounds.choose(Bounds.NONE)
    form.worth.setValue(0.5)
    rubric.rows.select(4)
    form.levels.appendPlainText("Surprising")
    assert editor.window.total.text() == "Out of 6.5"
    editor.save()
    saved = read(folder / "rubric.toml")
    assert saved.items == (
        Item("Loops", Has("loops", 2, 4), sprite="Ball"),
        Item("Pen", Has("block:pen_penDown", None, 0), 0.5),
        Item("Kept", Keeps()),
        Item("Thinks", Thinking(("logic", "flow"), 4)),
        Item("Ideas", ByEye(("Few", "Many", "Surprising")), 3),
    )
    assert (folder / saved.starter).is_file() and (folder / saved.solution).is_file()
    assert [each.name for each in folder.iterdir()] == ["rubric.toml"]


def test_a_moved_item_takes_its_comments_along(editor, folder):
    editor.press(Key.Key_Down, CONTROL)
    editor.save()
    text = (folder / "rubric.toml").read_text()
    assert text.index("# Ask them") < text.index("Ideas") < text.index("# any kind")


def test_the_rules_are_tried_on_the_solution(editor, build_project):
    rubric = editor.window.rubric
    editor.press(Key.Key_F5)
    editor.choose_file(build_project(BALL))
    editor.teacher.wait_until(rubric.verdict.text)
    assert rubric.verdict.text() == "Your solution meets this rule. The project uses 1 loop."


def test_renaming_an_item_by_eye_warns_of_its_marks(editor, folder):
    rubric = editor.window.rubric
    rubric.rows.select(1)
    editor.qtbot.keyClicks(rubric.form.name, "!")
    editor.window.commands.save.trigger()
    assert "Ideas" in editor.answer("Cancel")
    assert (folder / "rubric.toml").read_text() == SAVED


def test_an_unfinished_item_is_shown_and_not_saved(editor, folder):
    window = editor.window
    window.rubric.form.way.choose(Way.STARTER)
    window.show_part(window.game)
    window.commands.save.trigger()
    assert window.part is window.rubric and "Choose the starter" in window.rubric.verdict.text()
    assert (folder / "rubric.toml").read_text() == SAVED


def test_one_undo_goes_back_through_the_parts(editor, build_project):
    window = editor.window
    window.inputs.draft.put(0, 0, [["2", "2"]])
    window.rubric.commands.delete.trigger()
    window.history.set_solution(build_project(BALL))
    window.game.commands.new_test.trigger()
    seen = []
    while window.commands.undo.isEnabled():
        window.commands.undo.trigger()
        seen.append((window.part.title, window.total.text(), window.solution is not None))
    assert seen == [
        ("Game tests", "Out of 4", True),
        ("Game tests", "Out of 4", False),
        ("Rubric", "Out of 5", False),
        ("Input tests", "Out of 4", False),
    ]
    assert not window.isWindowModified()
    window.commands.redo.trigger()
    window.rubric.commands.copy.trigger()
    assert (window.total.text(), window.commands.redo.isEnabled()) == ("Out of 6", False)


def test_a_new_assignment_is_saved_in_one_folder_and_a_worth_moves_with_its_test(teacher, tmp_path):
    teacher.window.commands.new_assignment.trigger()
    editor = Editor(teacher)
    editor.paste("1\t1\n2\t2")
    editor.table.go_to(0, PairColumn.WORTH)
    editor.press(Key.Key_3)
    editor.qtbot.keyClick(QApplication.focusWidget(), Key.Key_Return)
    teacher.wait_until(lambda: editor.window.total.text() == "Out of 4")
    editor.press(Key.Key_Down, CONTROL)
    editor.press(Key.Key_3, CONTROL)
    editor.press(Key.Key_E, CONTROL)
    (folder := tmp_path / "new").mkdir()
    editor.window.commands.save.trigger()
    editor.choose_file(folder)
    editor.wait_until_saved()
    assert [(each.kind, each.worth) for each in prepare_problem(folder).points] == [("io", 1), ("io", 3), ("manual", 1)]
    assert (folder / "2.in").read_text() == "1\n"


def test_subtasks_and_secrecy_go_with_their_items(editor):
    window = editor.window
    inputs, rubric = window.inputs.draft, window.rubric.draft
    inputs.change_settings({"subtasks": (Subtask((1,), 30), Subtask((2,), 70)), "secret": [2]})

    def numbers():
        return [(each.points, each.score) for each in inputs.settings.subtasks], tuple(inputs.settings.secret)

    at_first = numbers()
    rubric.select(0)
    rubric.move_item(1)
    assert numbers() == ([((2,), 30), ((1,), 70)], (1,))
    window.game.draft.add_test("Starts")
    assert numbers() == ([((3,), 30), ((2,), 70)], (2,))
    rubric.remove_item()
    assert numbers() == ([((2,), 70)], (2,))
    for _ in range(3):
        window.commands.undo.trigger()
    assert (numbers(), [item.name for item in rubric.items]) == (at_first, ["Loops", "Ideas"])
