import json

import pytest
from PySide6.QtWidgets import QDialogButtonBox, QMessageBox

from scratch_judge_gui.gui.app import WindowKeeper
from scratch_judge_gui.gui.language import speak
from scratch_judge_gui.gui.settings import SettingsFile
from tests.gui.conftest import PATIENCE_MS


@pytest.fixture
def keep_window(qapp, settings_path):
    keepers = []

    def keep():
        keepers.append(WindowKeeper(SettingsFile(settings_path)))
        return keepers[-1]

    yield keep
    for keeper in keepers:
        keeper.window.close()
    speak("en")


def choose(menu, name):
    next(action for action in menu.actions() if action.text() == name).trigger()


def first_menu(keeper):
    return keeper.window.menuBar().actions()[0].text()


def test_the_window_changes_its_language_with_the_class_still_open(
    qtbot, keep_window, own_catalogue, moodle_zip, double, settings_path
):
    own_catalogue("de", {"&File": "&Datei"})
    keeper = keep_window()

    def scores():
        session = keeper.window.classroom.session
        marks = session.snapshot.marks if session and not session.snapshot.unmarked else {}
        return [mark.score for mark in marks.values()]

    keeper.window.open_paths([moodle_zip, double])
    qtbot.waitUntil(lambda: 100 in scores(), timeout=PATIENCE_MS)
    before = scores()
    choose(keeper.window.languages, "Deutsch")
    qtbot.waitUntil(lambda: first_menu(keeper) == "&Datei" and scores() == before, timeout=PATIENCE_MS)
    assert json.loads(settings_path.read_bytes())["language"] == "de"
    assert first_menu(keep_window()) == "&Datei"


@pytest.mark.parametrize(("code", "words"), [("de", "Abbrechen"), ("id", "Batal")])
def test_qts_own_buttons_follow_whether_or_not_qt_has_the_language(keep_window, own_catalogue, code, words):
    own_catalogue(code, {"Cancel": "Batal"})
    speak(code)
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel | QDialogButtonBox.StandardButton.Retry)
    cancel, retry = (box.button(each).text() for each in (box.StandardButton.Cancel, box.StandardButton.Retry))
    assert words in cancel.replace("&", "") and retry


def test_a_broken_catalogue_is_named_and_the_window_opens_in_english(keep_window, own_catalogue, settings_path):
    own_catalogue("de", {}).write_text("Dear reader,")
    settings_path.parent.mkdir()
    settings_path.write_text('{"version": 1, "language": "de"}')
    keeper = keep_window()
    (box,) = keeper.window.findChildren(QMessageBox)
    assert first_menu(keeper) == "&File" and "de.po" in box.text() + box.informativeText()


def test_exports_have_a_language_of_their_own(own_catalogue, request, tmp_path):
    own_catalogue("de", {"Pupil": "Kind"})
    marked = request.getfixturevalue("marked")
    choose(marked.window.languages.for_feedback, "Deutsch")
    marked.page.handing_back.export([pupil.key for pupil in marked.session.snapshot.pupils])
    marked.choose("Export", tmp_path / "marks.csv")
    marked.wait_until(marked.page.handing_back.isVisible)
    (saved,) = tmp_path.glob("marks*")
    assert saved.read_text(encoding="utf-8-sig").startswith("Kind")
    assert "The gradebook is saved" in marked.page.handing_back.label.text()
