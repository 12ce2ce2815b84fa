"""No screen of a class shows English in another language, and longer words still fit a small screen.

Everything that the teacher and the pupils write here is in Cyrillic, so any Latin word is the program's own.
"""

import re

import pytest
from PySide6.QtWidgets import QDialog, QDialogButtonBox

from scratch_judge_gui.gui.classroom.grid_model import FIRST
from scratch_judge_gui.gui.faults import FaultDialog
from scratch_judge_gui.messages import ENGLISH, tr, use_language
from tests.gui.class_teacher import ClassTeacher, make_download, make_problem
from tests.gui.visible_text import visible_text
from tests.pseudo import PseudoLanguage, english_in

# Not from the catalogue: keys and months, which Qt names, the endings of files, and the verdicts' codes.
NO_WORDS = re.compile(r"\b(Ctrl|Shift|PgDown|PgUp|Esc|AC|WA)\b|^\d+ \w+ \d{4} |\.(sb3|zip|csv|scjclass|log)\b")
ASKS = '(sprite Кот (script (flag) (ask "?") {}))'
PARITY = ASKS.format('(if-else (= (mod (answer) 2) 0) (then (say "{}")) (else (say "{}")))')
RIGHT, OWN_WORDS, WRONG = PARITY.format("чёт", "нечет"), PARITY.format("да", "ой"), ASKS.format('(say "чёт")')
STEERED = '(script (when-key "left arrow") (change-x -10)) (script (when-key "right arrow") (change-x 10))'
GAME_TESTS = (
    'format = 2\nsolution = "у.sb3"\n[[test]]\nname = "Ход"\nsteps = ["start the game", { can_be_steered = "Бита" }]'
)
RUBRIC = '[[item]]\nname = "Цикл"\nhas = "loops"\n[[item]]\nname = "Идеи"\nby_eye = ["Нет", "Да"]'


class Reader(ClassTeacher):
    """Notes every text that has stayed English, on each screen that it looks at."""

    def __init__(self, teacher, own_texts):
        super().__init__(teacher)
        self._own_texts, self.english = own_texts, set()

    def look(self, window=None):
        window = window or self.window
        texts = visible_text(window)
        assert len(texts) > 2
        # Qt translates its standard buttons itself.
        boxes = window.findChildren(QDialogButtonBox)
        of_qt = {each.text().replace("&", "") for box in boxes for each in box.buttons() if box.standardButton(each)}
        for text in texts - of_qt:
            if english_in(NO_WORDS.sub("", text.replace(self._own_texts[0], "")), *self._own_texts):
                self.english.add(text)

    def shown_dialog(self):
        def shown():
            return [each for each in self.window.findChildren(QDialog) if each.isVisible()]

        self.wait_until(shown)
        return shown()[-1]

    def look_at_dialog(self, command=None, *, accept=False, ready=lambda dialog: True):
        if command:
            assert command.isEnabled()
            command.trigger() if hasattr(command, "trigger") else command.click()
        dialog = self.shown_dialog()
        self.wait_until(lambda: ready(dialog))
        self.look(dialog)
        dialog.accept() if accept else dialog.reject()

    def look_at_cell(self, name, column, ready):
        self.click_cell(name, column)
        self.wait_until(ready)
        self.look()


@pytest.fixture
def reader(pseudo_language, start_window, qt_dialogs, tmp_path):
    reader = Reader(start_window(), [str(tmp_path), "classes"])
    yield reader
    assert reader.english == set()


@pytest.fixture
def parity(tmp_path):
    return make_problem(tmp_path / "чётность", [(2, "чёт"), (3, "нечет"), (8, "чёт"), (5, "нечет")])


@pytest.fixture
def hand_ins(tmp_path, project):
    def make(folder, **sources):
        files = {f"{name}.sb3": project(source) if source else b"?" for name, source in sources.items()}
        return make_download(tmp_path / folder, files)

    return make


def test_english_would_be_noticed(teacher):
    assert {"Mark a class", "File", "Choose the zip you downloaded…"} <= visible_text(teacher.window)


def test_the_start_page(reader, tmp_path):
    reader.look()
    reader.drop(make_problem(tmp_path / "класс" / "задача"))
    reader.wait_until(lambda: reader.window.classroom.gathered)
    reader.look()
    reader.drop(make_download(tmp_path / "класс", {"9.scjclass": b"?"}) / "9.scjclass")
    reader.look_at_dialog()
    reader.look_at_dialog(reader.window.commands.about)
    reader.qtbot.addWidget(fault := FaultDialog(tmp_path / "9.log"))
    fault.show()
    reader.look(fault)


def test_an_exercise(reader, parity, hand_ins, tmp_path):
    sentence = PARITY.format("это чёт", "это нечет")
    reader.mark(hand_ins("класс", Аня=RIGHT, Боря=OWN_WORDS, Вера=WRONG, Гена=None, Даша=sentence), parity)
    page, commands, point = reader.page, reader.commands, reader.page.point
    reader.wait_until(lambda: page.rules.offer.isVisible() and page.class_card.answers.model().rowCount())
    reader.look_at_cell("Вера", FIRST + 1, lambda: point.comparison.title.text() == tr("Test {name}", name=2))
    reader.look_at_cell("Гена", FIRST, point.matching_button.isVisible)
    reader.click(page.rules.offer.button)
    reader.wait_until(lambda: reader.session.snapshot.reviews)
    reader.settle()
    reader.look_at_cell("Боря", FIRST, lambda: point.review.is_asking and point.comparison.reading.isVisible())
    for command in (commands.correct_reading, commands.matching, commands.export):
        reader.look_at_dialog(command)
    reader.click(point.review.yes_button)
    reader.wait_until(lambda: not reader.session.snapshot.reviews)
    reader.settle()
    reader.look_at_dialog(commands.feedback)
    reader.look_at_dialog(commands.learn, ready=lambda dialog: not dialog.work.busy)
    commands.export.trigger()
    reader.choose(tr("Export the Gradebook"), tmp_path / "9.csv")
    reader.wait_until(page.handing_back.isVisible)
    reader.look()


def test_a_game(reader, hand_ins, tmp_path, project):
    files = {"у.sb3": project(f"(sprite Бита {STEERED})"), "behaviour.toml": GAME_TESTS.encode()}
    sources = {"Аня": f"(sprite Бита {STEERED})", "Боря": "(sprite Ель) (sprite Дуб)", "Вера": "(sprite Бита)"}
    reader.mark(hand_ins("класс", **sources), make_download(tmp_path / "игра", files))
    point = reader.page.point
    for name in sources:
        reader.look_at_cell(
            name, FIRST, lambda: point.review.isEnabled() and point.roles.shown and point.log.isVisible()
        )


def test_a_rubric(reader, hand_ins, tmp_path):
    looping, hidden = "(sprite Кот (script (flag) (forever (move 1))))", "(sprite Кот (script (flag) (hide)))"
    reader.mark(hand_ins("класс", Аня=looping, Боря=hidden, Вера=None))
    page, by_eye = reader.page, reader.window.by_eye
    reader.wait_until(lambda: len(by_eye.gallery.pictures) == 3)
    reader.look()
    reader.look_at_dialog(page.first_rubric.button)
    reader.drop(make_download(tmp_path / "критерии", {"rubric.toml": RUBRIC.encode()}))
    reader.wait_until(lambda: reader.session.snapshot.pending)
    reader.settle()
    reader.look_at_cell("Аня", FIRST + 1, page.point.levels.isVisible)
    reader.look_at_cell("Боря", FIRST, lambda: page.pupil_card.hints.hints and not page.point.levels.isVisible())
    reader.look_at_dialog(page.pupil_card.hints.button)
    reader.look_at_dialog(reader.commands.export)
    reader.commands.play.trigger()
    reader.wait_until(lambda: by_eye.screen.stages.playing)
    by_eye.screen.findings.select(0)
    reader.wait_until(by_eye.screen.reason.text)
    reader.look()
    by_eye.screen.keys.next.trigger()
    reader.wait_until(lambda: "\n" in by_eye.screen.stages.note.text())
    reader.look()


def test_a_term(reader, parity, hand_ins, tmp_path):
    reader.mark(hand_ins("класс", Аня=RIGHT, Боря=WRONG, Вера=RIGHT), parity)
    commands = reader.commands
    for folder, sources in (("ещё", {"Боря": RIGHT}), ("неделя", dict.fromkeys(("Аня", "Боря", "Вера"), OWN_WORDS))):
        reader.drop(hand_ins(folder, **sources))
        reader.look(reader.shown_dialog())
        reader.answer(tr("&Add to This Class").replace("&", ""))
        reader.wait_until(lambda: hasattr(reader.shown_dialog(), "plan"))
        reader.look_at_dialog(accept=True, ready=lambda dialog: dialog.accept_button.isEnabled())
        reader.settle()
    reader.click_cell("Аня", FIRST)
    for command in (commands.late, commands.contest):
        command.trigger()
    reader.settle()
    reader.look()
    for command in (commands.changes, commands.terms, commands.history, commands.merge, commands.rename):
        reader.look_at_dialog(command)
    for command in (commands.matching, commands.rename_problem, commands.remove_problem):
        reader.look_at_dialog(command)
    make_problem(parity, [(2, "нечет")])
    reader.look_at_dialog(commands.mark)
    reader.settle()
    reader.session.edit(lambda class_file: class_file.remove_problem("неделя"))
    reader.settle()
    reader.look_at_dialog(commands.place_files)
    (tmp_path / "диск").mkdir()
    commands.watch.trigger()
    reader.choose(tr("Choose the Folder in Which Pupils Save"), tmp_path / "диск")
    reader.look_at_dialog(accept=True)
    reader.wait_until(reader.window.term.watch.isVisible)
    reader.look()


def test_copied_work(reader, hand_ins):
    copied = f"(sprite Бита {STEERED})"
    reader.mark(hand_ins("класс", Аня=copied, Боря=copied, Вера=RIGHT, Гена=WRONG, Даша=OWN_WORDS))
    reader.wait_until(lambda: reader.page.copies.session.findings)
    reader.look_at_dialog(reader.commands.similar, ready=lambda window: window.pane.view.scripts)


class LongerLanguage(PseudoLanguage):
    """Two fifths longer than English, as Spanish and Vietnamese can be."""

    def gettext(self, message):
        return message + " ne" * round(len(message) * 0.4 / 3)


def test_longer_words_fit_a_small_screen(start_window, qt_dialogs, parity, hand_ins, tmp_path, request):
    use_language(LongerLanguage())
    request.addfinalizer(lambda: use_language(ENGLISH))
    marker = ClassTeacher(start_window())
    (parity / "rubric.toml").write_text(RUBRIC, encoding="utf-8")
    (parity / "problem.toml").write_text('[check]\ncompare = "answer"', encoding="utf-8")
    marker.mark(hand_ins("класс", Аня=RIGHT, Боря=OWN_WORDS), parity)
    marker.session.edit(lambda class_file: class_file.add_empty_problem("неделя"))
    marker.settle()
    marker.commands.next_review.trigger()
    marker.wait_until(lambda: marker.page.point.review.is_asking)
    assert marker.window.minimumSizeHint().width() <= 1366
    marker.commands.matching.trigger()
    assert marker.dialog("Matching").minimumSizeHint().width() <= 1366
