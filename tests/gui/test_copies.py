import random

import pytest
from PySide6.QtCore import Qt

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.gui.copies.line import CopiesLine
from tests.similarity.classes import game, saver, write_class, write_problem
from tools.disguise import disguised

PATIENCE_MS = 60_000


@pytest.fixture
def files(build_project):
    save = saver(build_project)
    files = {name: save(game(name)) for name in ("Ann", "Cat", "Eve", "Fay", "Gus", "Hal")}
    return files | {"Bob": files["Ann"], "Dan": disguised(files["Cat"], random.Random(0))}


@pytest.fixture
def line(qtbot, tmp_path, files):
    def edit(change):
        change(class_file)
        line.session.reread()

    with ClassFile(None) as class_file:
        class_file.add_problems([write_problem(tmp_path / "game")])
        class_file.add_download(write_class(tmp_path / "class", files))
        qtbot.addWidget(line := CopiesLine(edit))
        line.session.compare(class_file)
        assert line.label.text() == "Comparing the hand-ins…"
        qtbot.waitUntil(lambda: not line.session.is_busy, timeout=PATIENCE_MS)
        yield line
        line.shut_down()


@pytest.fixture
def window(line):
    line.button.click()
    return line.copies_window


def names(window):
    return [label.text() for label in window.pane.names]


def test_the_line_counts_groups_and_names_nobody(line):
    assert line.label.text() == "2 groups of hand-ins are alike, and worth a look."
    line.session.clear()
    assert line.isHidden()


def test_a_pair_is_shown_side_by_side_with_its_matches(qtbot, window):
    assert names(window) == ["Ann", "Bob"]
    for _ in range(2):
        qtbot.keyClick(window.groups, Qt.Key.Key_Down)
    qtbot.waitUntil(lambda: bool(window.pane.view.scripts), timeout=PATIENCE_MS)
    assert names(window) == ["Cat", "Dan"]
    assert "put together in the same way" in window.pane.evidence.text()
    unmatched = [
        sum(not block.shadow and block.id not in shown.matching for shown in side for block in shown.script.walk())
        for side in zip(*window.pane.view.scripts, strict=True)
    ]
    assert unmatched[0] == 0 < unmatched[1]
    assert not window.grab().isNull()


def test_a_dismissal_is_stored_and_can_be_undone(qtbot, line, window):
    window.dismiss_button.click()
    qtbot.waitUntil(lambda: names(window) == ["Cat", "Dan"], timeout=PATIENCE_MS)
    assert line.label.text().startswith("1 group")
    assert len(line.session.file.dismissed_pairs("game")) == 1
    line.session.file.undo()
    line.session.reread()
    qtbot.waitUntil(lambda: line.label.text().startswith("2 groups"), timeout=PATIENCE_MS)


def test_with_pupils_watching_no_other_pair_comes_up(qtbot, window):
    window.private.setChecked(True)
    window.dismiss_button.click()
    qtbot.waitUntil(lambda: window.dismiss_button.text() == "&Bring Back", timeout=PATIENCE_MS)
    assert not window.groups.isVisible()
    assert names(window) == ["Ann", "Bob"]


def test_an_earlier_class_is_added_and_a_wrong_file_is_told(qtbot, line, window, files, tmp_path):
    line.session.add_earlier(tmp_path / "nowhere.zip")
    qtbot.waitUntil(lambda: "nowhere.zip" in window.notes.toolTip(), timeout=PATIENCE_MS)
    line.session.add_earlier(write_class(tmp_path / "autumn", {"Zoe": files["Eve"]}))
    qtbot.waitUntil(lambda: line.label.text().startswith("3 groups"), timeout=PATIENCE_MS)
    assert window.notes.text() == "Also compared: autumn"


def test_the_class_page_compares_by_itself_after_marking(qtbot, marked):
    line = marked.page.copies
    qtbot.waitUntil(lambda: line.label.text().startswith("1 group"), timeout=PATIENCE_MS)
    assert line.isVisible()
    line.button.click()
    line.copies_window.dismiss_button.click()
    qtbot.waitUntil(lambda: "dismissed" in line.label.text(), timeout=PATIENCE_MS)
    marked.session.edit(ClassFile.undo)
    qtbot.waitUntil(lambda: line.label.text().startswith("1 group"), timeout=PATIENCE_MS)
    marked.session.close()
    assert line.isHidden()
    assert not line.copies_window.isVisible()
