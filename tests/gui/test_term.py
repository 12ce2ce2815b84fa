"""A class over several weeks, in the window."""

import csv
import os
from datetime import datetime

import pytest
from PySide6.QtCore import QDateTime, Qt
from PySide6.QtWidgets import QComboBox, QLineEdit

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.intake.owners import likely_owners
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.gui.classroom.grid_model import FIRST, SCORE
from scratch_judge_gui.gui.classroom.snapshot import read_snapshot
from tests.gui.class_teacher import RIGHT, SQUARES, make_download, make_problem

TRIPLES = '(sprite Cat (script (flag) (ask "?") (say (* (answer) 3))))'
ANN, BEN, CEM = "Ann Ash", "Ben Birch", "Cem Cedar"


@pytest.fixture
def download(tmp_path, project):
    """Makes a folder of hand-ins that were saved on that day of March."""

    def make(name, day, sources):
        files = {f"{pupil}.sb3": project(f"(var day{day} 0) {source}") for pupil, source in sources.items()}
        folder = make_download(tmp_path / name, files)
        for file in files:
            os.utime(folder / file, (saved := datetime(2025, 3, day, 10).timestamp(), saved))
        return folder

    return make


@pytest.fixture
def week_one(marker, download, double):
    marker.mark(download("7b", 3, {ANN: RIGHT, BEN: SQUARES, CEM: RIGHT}), double)
    return marker


def shown_plan(marker, *paths):
    marker.drop(*paths)
    marker.answer("Add to This Class")
    dialog = marker.dialog("Take In")
    marker.wait_until(lambda: dialog.accept_button.isEnabled() or dialog.assignment.currentIndex() < 0)
    return dialog


def cells(table):
    model = table.model()
    shown = [at for at in range(model.columnCount()) if not table.isColumnHidden(at)]
    return [[model.index(row, at).data() for at in shown] for row in range(model.rowCount())]


def pick(box, text):
    box.setCurrentIndex(at := box.findText(text))
    assert at >= 0
    box.activated.emit(at)


def choose(marker, title, text):
    dialog = marker.dialog(title)
    pick(dialog.findChild(QComboBox), text)
    marker.click(dialog.accept_button)


def set_terms(marker, problem, due=None, penalty=0, weight=1):
    marker.commands.terms.trigger()
    dialog = marker.dialog("Due Date")
    pick(dialog.assignment, problem)
    if due:
        dialog.has_due.setChecked(True)
        dialog.due.setDateTime(QDateTime.fromSecsSinceEpoch(int(due.timestamp())))
    dialog.penalty.setValue(penalty)
    dialog.weight.setValue(weight)
    marker.click(dialog.accept_button)
    marker.settle()


def seen_changes(marker):
    marker.click(marker.window.term.news.button)
    dialog = marker.dialog("What Changed")
    changes = cells(dialog.table)
    marker.click(dialog.accept_button)
    marker.settle()
    return changes


def test_three_weeks_end_in_the_right_gradebook(week_one, download, tmp_path):
    marker = week_one
    # The second week's hand-ins come before their tests, and without Cem's.
    dialog = shown_plan(marker, download("triple", 10, {ANN: TRIPLES, BEN: RIGHT}))
    assert (dialog.assignment.currentText(), dialog.summary.text()) == ("A new assignment", "2 new hand-ins")
    marker.click(dialog.accept_button)
    marker.settle()
    marker.drop(make_problem(tmp_path / "week 2 tests", [(2, 6), (3, 9)]))
    marker.wait_for_row(ANN, "100 100 100")
    set_terms(marker, "triple", datetime(2025, 3, 11, 23, 59), penalty=10)

    dialog = shown_plan(marker, download("from mail", 13, {CEM: TRIPLES}))
    assert not dialog.accept_button.isEnabled()
    pick(dialog.assignment, "triple")
    marker.wait_until(dialog.accept_button.isEnabled)
    marker.click(dialog.accept_button)
    marker.wait_for_row(CEM, "95 100 90 late")

    dialog = shown_plan(marker, download("double again", 14, {BEN: RIGHT}))
    assert cells(dialog.table) == [[BEN, f"{BEN}.sb3", "Replaces work that scored 50"]]
    marker.click(dialog.accept_button)
    marker.wait_for_row(BEN, "50 100 0")
    assert seen_changes(marker) == [[BEN, "double", "50", "100, higher"]]

    # The third week's second test expects the wrong answer.
    square = make_problem(tmp_path / "square", [(2, 4), (3, 8)])
    marker.drop(download("week 3", 17, {ANN: SQUARES, BEN: SQUARES, CEM: RIGHT}), square)
    marker.answer("Add to This Class")
    marker.wait_for_row(BEN, "50 100 0 50")
    make_problem(square, [(2, 4), (3, 9)])
    marker.commands.mark.trigger()
    assert marker.weigh(accept=True) == {ANN: (50, 100), BEN: (50, 100)}
    marker.wait_for_row(ANN, "100 100 100 100")
    assert [(each.pupil.name, each.after) for each in marker.session.snapshot.changes] == [(ANN, 100), (BEN, 100)]
    set_terms(marker, "square", weight=2)
    assert marker.page.grid.headerData(FIRST + 2, Qt.Orientation.Horizontal) == "square ×2"

    marker.page.table.sort_by(SCORE)
    marker.commands.export.trigger()
    marker.choose("Export", tmp_path / "term.csv")
    marker.wait_until(marker.page.handing_back.isVisible)
    with (tmp_path / "term.csv").open(encoding="utf-8-sig") as file:
        assert [row[:5] for row in csv.reader(file)] == [
            ["Pupil", "Average", "double", "triple", "square"],
            [CEM, "72.5", "100", "90", "50"],
            [BEN, "75", "100", "0", "100"],
            [ANN, "100", "100", "100", "100"],
        ]

    marker.click_cell(CEM, FIRST)
    marker.commands.history.trigger()
    assert cells(marker.dialog("History").table)[1] == ["triple", "90", "1", f"{CEM}.sb3", "Late, so 10% is taken off."]


def test_a_replacement_can_be_cancelled_refused_and_undone(week_one, download):
    marker, worse = week_one, download("again", 5, {ANN: SQUARES})
    before = marker.rows()
    marker.click(shown_plan(marker, worse).cancel_button)
    marker.settle()
    assert marker.rows() == before

    dialog = shown_plan(marker, worse)
    for outcome in ("It is kept, but the earlier file counts", "Replaces work that scored 100"):
        dialog.counts.click()
        marker.wait_until(lambda outcome=outcome: cells(dialog.table)[0][-1] == outcome)
    marker.click(dialog.accept_button)
    marker.wait_for_row(ANN, "50 AC WA")
    news = marker.window.term.news
    assert news.label.text().startswith("1 score has changed. 1 score is lower. Taken in for “double”")
    marker.click(news.undo_button)
    marker.settle()
    assert marker.rows() == before
    assert news.isHidden()


def test_a_download_of_strangers_is_shown_first(week_one, download):
    dialog = shown_plan(week_one, download("7c", 10, dict.fromkeys(["Dana", "Eli", "Fay", "Gus"], TRIPLES)))
    assert dialog.summary.text() == "4 new hand-ins  ·  4 new pupils"


def test_a_new_assignment_takes_the_name_that_is_typed(week_one, download):
    dialog = shown_plan(week_one, download("download (4)", 10, {ANN: TRIPLES, BEN: TRIPLES}))
    for name, will_do in (("Double", False), ("pong", True)):
        dialog.new_name.selectAll()
        week_one.qtbot.keyClicks(dialog.new_name, name)
        assert dialog.accept_button.isEnabled() == will_do
    week_one.click(dialog.accept_button)
    week_one.settle()
    assert list(week_one.session.snapshot.problems) == ["double", "pong"]


def test_a_likely_duplicate_is_asked_about_or_merged_later(week_one, download):
    marker = week_one
    dialog = shown_plan(marker, download("again", 5, {"Birch Ben": RIGHT, "Cedar Cem": SQUARES}))
    pick(dialog.assignment, "double")
    marker.wait_until(lambda: cells(dialog.table)[0][-1] == f"A new pupil, or is it {BEN}?")
    pick(dialog.recipient, BEN)
    marker.wait_until(dialog.accept_button.isEnabled)
    marker.click(dialog.accept_button)
    marker.wait_for_row(BEN, "100 AC AC")

    marker.click_cell("Cedar Cem", FIRST)
    marker.commands.merge.trigger()
    choose(marker, "Merge", CEM)
    marker.wait_for_row(CEM, "50 AC WA")
    assert list(marker.rows()) == [ANN, BEN, CEM]


def test_late_excused_ranks_and_a_new_name(week_one):
    marker = week_one
    set_terms(marker, "double", penalty=50)
    marker.click_cell(ANN, FIRST)
    marker.commands.late.trigger()
    marker.wait_for_row(ANN, "50 AC AC")
    marker.commands.contest.trigger()
    marker.settle()
    assert marker.rows() == {ANN: "50 AC AC 2", BEN: "50 AC WA 2", CEM: "100 AC AC 1"}
    marker.click_cell(CEM, FIRST)
    assert not marker.commands.late.isChecked()
    marker.commands.excused.trigger()
    marker.wait_for_row(CEM, "excused AC AC –")
    marker.commands.rename.trigger()
    dialog = marker.dialog("Rename the Class")
    dialog.findChild(QLineEdit).setText("Club")
    marker.click(dialog.accept_button)
    marker.wait_until(lambda: marker.window.windowTitle().startswith("Club"))


def test_subtasks_have_columns(marker, download, double):
    subtasks = "[[subtask]]\nscore = 30\npoints = [1]\n[[subtask]]\nscore = 70\npoints = [2]\n"
    (double / "problem.toml").write_text(subtasks, encoding="utf-8")
    marker.mark(download("round", 3, {ANN: RIGHT, BEN: SQUARES}), double)
    assert marker.rows() == {ANN: "100 AC AC 30 70 1", BEN: "30 AC WA 30 0 2"}


def test_unmatched_files_are_placed_at_once(week_one):
    marker = week_one
    before = marker.rows()
    for name in (ANN, BEN):
        marker.session.edit(lambda class_file, name=name: class_file.set_file_aside(f"{name}.sb3"))
    marker.settle()
    marker.commands.place_files.trigger()
    dialog = marker.dialog("Place Unmatched")
    assert cells(dialog.table) == [[f"{ANN}.sb3", ANN, "This file counts"], [f"{BEN}.sb3", BEN, "This file counts"]]
    marker.click(dialog.accept_button)
    marker.settle()
    assert marker.rows() == before


def test_an_owner_is_guessed_only_where_one_name_fits_best():
    pupils = [Pupil(name, name) for name in ("Ann", "Ann Lee", "José")]
    files = ["lee_ann final.sb3", "jose.sb3", "Ann and Jose.sb3", "Annabel.sb3", "Ann.docx"]
    assert likely_owners(files, pupils) == {"lee_ann final.sb3": "Ann Lee", "jose.sb3": "José"}


def test_an_assignment_of_another_class_is_used_again(week_one, tmp_path):
    with ClassFile(tmp_path / "7a.scjclass") as other:
        other.add_problems([make_problem(tmp_path / "triple", [(2, 6)])])
    week_one.commands.reuse.trigger()
    week_one.choose("Other Class", tmp_path / "7a.scjclass")
    choose(week_one, "Again", "triple")
    week_one.wait_for_row(BEN, "50 50 –")


def test_a_room_begins_with_an_empty_folder_that_is_watched(marker, double, project, tmp_path, monkeypatch):
    monkeypatch.setattr("scratch_judge_gui.gui.term.watching.LOOK_EVERY_MS", 30)
    (room := tmp_path / "room").mkdir()
    (tmp_path / "list.txt").write_text(f"{ANN}\n{BEN}\n", encoding="utf-8")
    marker.drop(double, tmp_path / "list.txt")
    marker.wait_until(lambda: marker.window.classroom.gathered)
    marker.commands.new_class_in_folder.trigger()
    marker.choose("Folder of Hand-ins", room)
    marker.settle()
    marker.commands.watch.trigger()
    marker.choose("Pupils Save", room)
    choose(marker, "Watch a Folder", "double")
    strip = marker.window.term.watch

    (room / f"{ANN}.sb3").write_bytes(project(SQUARES))
    (room / f"{BEN}.sb3").write_bytes(project(RIGHT)[:100])
    marker.wait_for_row(ANN, "50 AC WA")
    assert strip.label.text() == "Watching “room”: 1 pupil of 2 has handed in. 1 file is not whole yet."
    assert strip.second_line.text() == f"Not yet: {BEN}"

    away = room.rename(tmp_path / "away")
    marker.wait_until(lambda: "cannot be reached" in strip.second_line.text())
    for name in (ANN, BEN):
        (away / f"{name}.sb3").write_bytes(project(RIGHT))
    away.rename(room)
    marker.wait_until(lambda: marker.rows() == {ANN: "100 AC AC", BEN: "100 AC AC"})
    marker.click(strip.button)
    assert strip.isHidden()


def test_a_class_of_the_first_release_is_listed(marker, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    for name in ("old 7b", "old 7b (version 1)"):
        with ClassFile(tmp_path / "data" / "classes" / f"{name}.scjclass") as old:
            old.add_empty_problem("pong")
    marker.commands.open_class.trigger()
    assert marker.dialog("Open a Class").findChild(QComboBox).count() == 2
    choose(marker, "Open a Class", "old 7b")
    marker.settle()
    assert marker.window.classroom.title == "old 7b"


def test_a_class_whose_file_has_gone_is_saved_as_a_copy(week_one, tmp_path):
    if os.name == "nt":
        pytest.skip("Windows does not let an open file go")
    week_one.session.snapshot.path.unlink()
    week_one.commands.save_copy.trigger()
    week_one.choose("Save a Copy", tmp_path / "rescued.scjclass")
    week_one.wait_until(week_one.page.handing_back.isVisible)
    with ClassFile(tmp_path / "rescued.scjclass") as copy:
        assert [mark.score for mark in copy.marks()] == [100, 50, 100]


def test_a_renamed_assignment_keeps_its_marks_and_its_folder_and_can_be_undone(week_one, double):
    marker = week_one
    marker.click_cell(BEN, FIRST)
    marker.type_score("70")
    marker.wait_for_row(BEN, "70 AC WA")
    marker.commands.rename_problem.trigger()
    dialog = marker.dialog("Rename the Assignment")
    dialog.findChild(QLineEdit).setText("Week 1")
    marker.click(dialog.accept_button)
    for step, name in ((None, "Week 1"), (marker.commands.undo, "double"), (marker.commands.redo, "Week 1")):
        if step:
            step.trigger()
        marker.settle()
        assert (marker.session.snapshot.folders, marker.rows()[BEN]) == ({name: double}, "70 AC WA")


def test_an_edit_that_reads_one_assignment_again_shows_what_reading_all_would(week_one, download):
    marker = week_one
    dialog = shown_plan(marker, download("triple", 10, {ANN: TRIPLES, BEN: RIGHT}))
    marker.click(dialog.accept_button)
    # With nothing to mark it by, the new assignment holds no average up.
    marker.wait_for_row(BEN, "50 50 pending")
    marker.click_cell(ANN, FIRST + 1)
    marker.type_score("80")
    marker.wait_for_row(ANN, "90 100 80")
    assert marker.session.snapshot == read_snapshot(marker.session.file)
