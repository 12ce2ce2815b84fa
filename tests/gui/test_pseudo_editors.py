"""The editor, one project's page and the debugger show no English in another language.

Everything that the teacher and the pupils write here is in Cyrillic, so any Latin word is the program's own.
"""

import re

import pytest
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox

from scratch_judge_gui.gui.editors.problem.making_dialog import MakingDialog
from scratch_judge_gui.gui.editors.rubric.form import Way
from scratch_judge_gui.gui.editors.rubric.wording import DEVICES
from scratch_judge_gui.gui.editors.strength_dialog import StrengthDialog
from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.messages import tr
from scratch_judge_gui.project.labels import LABELS
from scratch_judge_gui.replay.remote.protocol import Cause, Failure
from tests.gui.class_teacher import make_problem
from tests.gui.test_debugger import Debugger
from tests.gui.test_problem_editor import Editor, dialog_of
from tests.gui.visible_text import visible_text
from tests.pseudo import english_in

# Not from the catalogue: keys and scroll buttons, which Qt names, and the endings of files.
NO_WORDS = re.compile(r"\b(Ctrl|Shift|PgDown|PgUp|Esc|Del|Tab|Scroll|Up|Down|Left|Right|Home|End)\b|\.sb3\b")
PARITY = """(var н 0) (list ряд) (sprite Кот
  (define (реши ч) (add ряд ч) (if-else (= (mod ч 2) 0) (then (say "{}")) (else (say "{}"))))
  (script (flag) (ask "?") (set н (answer)) (реши н)) (script (when-key "space") (broadcast "никому")))"""
RIGHT, OWN_WORDS, WRONG = PARITY.format("чёт", "нечет"), PARITY.format("да", "ой"), PARITY.format("чёт", "чёт")


@pytest.fixture
def teacher(pseudo_language, start_window, qt_dialogs):
    return start_window()


@pytest.fixture
def look(tmp_path):
    """Notes every text in a window that has stayed English."""
    english, own = set(), (str(tmp_path), tmp_path.name, *DEVICES.values(), *LABELS)

    def look_at(window):
        texts, boxes = visible_text(window), window.findChildren(QDialogButtonBox)
        assert len(texts) > 2
        of_qt = {each.text().replace("&", "") for box in boxes for each in box.buttons() if box.standardButton(each)}
        english.update(text for text in texts - of_qt if english_in(NO_WORDS.sub("", text), *own))

    yield look_at
    assert english == set()


@pytest.fixture
def editor(teacher, look):
    teacher.window.commands.new_assignment.trigger()
    look(teacher.window.editors.editor)
    return Editor(teacher)


@pytest.fixture
def dismiss(teacher, look):
    def look_at_the_dialog(window):
        def shown():
            return [each for each in window.findChildren(QDialog) if each.isVisible()]

        teacher.wait_until(shown)
        look(dialog := shown()[-1])
        dialog.reject()

    return look_at_the_dialog


def test_typed_tests_and_their_settings(editor, look, dismiss, build_project):
    window, part = editor.window, editor.part
    for text in ("1\n2\n", "а\tб\n1\t2", "1\t2\t3"):
        QApplication.clipboard().setText(text)
        editor.commands.paste.trigger()
        dismiss(window)
    editor.draft.put(0, 0, [["2", "нечет"], ["3", ""]])
    window.commands.save.trigger()
    dismiss(window)
    editor.draft.set_solution(build_project(RIGHT, "моё"))
    editor.commands.fill.trigger()
    dismiss(window)
    look(window)
    editor.commands.next_page.trigger()
    editor.draft.mark_as_a_teacher(False)
    part.rules.show_all.setChecked(True)
    for field, option in ((part.rules.into, "variables"), (part.rules.start.way, "key")):
        field.choose(option)
    part.rules.checker.kind.choose("checker")
    look(window)
    window.commands.save.trigger()
    dismiss(window)
    part.tabs.setCurrentWidget(part.scoring)
    look(window)
    part.scoring.add_button.click()
    part.scoring.dialog.points.setText("1")
    part.scoring.dialog.rule.choose("sum")
    look(part.scoring.dialog)
    part.scoring.dialog.accept()
    look(window)
    window.close()
    dismiss(window)


def test_making_tests_and_their_strength(editor, look, build_project):
    editor.draft.put(0, 0, [["2", "чёт"]])
    editor.draft.set_solution(build_project(RIGHT, "моё"))
    editor.commands.make.trigger()
    making = dialog_of(editor, MakingDialog)
    making.form.add_button.click()
    part = making.form.fields[-1]
    part.letters.setText("а-я")
    for kind, times in (("decimals", "2-5"), ("words", "ы"), ("choices", "")):
        part.kind.choose(kind)
        part.times.setText(times)
        look(making)
    making.reject()
    editor.commands.strength.trigger()
    strength = dialog_of(editor, StrengthDialog)
    assert strength.strength.survivors and strength.strength.unrun
    for tab in range(strength.lists.count()):
        strength.lists.setCurrentIndex(tab)
        look(strength)


def test_a_rubric(editor, teacher, look, dismiss, build_project):
    window, rubric = editor.window, editor.window.rubric
    window.history.set_solution(build_project(RIGHT, "моё"))
    window.show_part(rubric)
    look(window)
    for action in rubric.commands.starting:
        action.trigger()
    rubric.commands.try_all.trigger()
    teacher.wait_until(lambda: rubric.news.text() != tr("Trying…"))
    look(window)
    for way in Way:
        rubric.form.way.choose(way)
        look(window)
    rubric.form.way.choose(Way.STARTER)
    window.commands.save.trigger()
    dismiss(window)


def test_one_project_and_its_debugger(teacher, look, build_project, tmp_path):
    window, page = teacher.window, teacher.page
    folder = make_problem(tmp_path / "чётность", [(2, "чёт"), (3, "нечет"), (8, "чёт"), (5, "нечет")])
    (folder / "problem.toml").write_text('time = 60000\n[check]\ncompare = "answer"')
    window.open(own_words := build_project(OWN_WORDS, "свои").rename(folder / "свои.sb3"))
    look(window)
    teacher.judge(Pairing(own_words, folder))
    page.limits.time.setValue(50_000)
    teacher.wait_until(lambda: page.question.isVisible() and page.comparison.reading.isVisible())
    look(window)

    teacher.judge(Pairing(build_project(WRONG, "ошибка").rename(folder / "ошибка.sb3"), folder))
    look(window)
    window.commands.step_through.trigger()
    look(window.debugger)
    debugger = Debugger(teacher).settle()
    assert debugger.session.hints
    debugger.window.controls.counts.trigger()
    look(debugger.window)
    debugger.window.controls.next_breakpoint.trigger()
    look(debugger.settle().window)
    debugger.session.failed.emit(Failure(Cause.DIED, ""))
    look(debugger.window)

    window.commands.play.trigger()
    playing = Debugger(teacher)
    teacher.wait_until(playing.page.stage.answer.isVisible)
    look(playing.window)


def test_game_tests(editor, teacher, look, dismiss, build_project):
    window, game = editor.window, editor.window.game
    walks = '(script (when-key "left arrow") (change-x -9)) (script (when-key "right arrow") (change-x 9))'
    window.history.set_solution(build_project(f"(sprite Кот (costume к) {walks})", "моё"))
    window.show_part(game)
    game.commands.ready_made.trigger()
    teacher.wait_until(lambda: not game.dialog.is_busy)
    look(game.dialog)
    game.dialog.other_button.click()
    dismiss(game.dialog)
    game.dialog.accept()
    teacher.wait_until(lambda: game.trying.tried(game.draft.test))
    look(window)
    for command in (game.commands.add_action, game.commands.add_check):
        command.trigger()
        dismiss(window)
