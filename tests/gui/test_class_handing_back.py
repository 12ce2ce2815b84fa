"""Exports, filled-in sheets and feedback pages, from the window."""

import csv

import openpyxl
import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QComboBox


@pytest.fixture
def opened(monkeypatch):
    """What the system was asked to open."""
    paths = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: paths.append(url) or True)
    return paths


def saved_path(marker):
    marker.wait_until(marker.page.handing_back.isVisible)
    return marker.page.handing_back.second_line.text()


def read_csv(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_the_workbook_has_what_was_just_typed_and_can_be_opened(marked, tmp_path, opened):
    marked.click_cell("Pupil Two", 3)
    marked.qtbot.keyClicks(marked.page.pupil_card.comment, "=SUM(A1)")
    marked.click(marked.page.title_bar.export_button)
    marked.choose("Export", tmp_path / "marks")
    path = tmp_path / "marks.xlsx"
    assert saved_path(marked) == str(path)
    cells = {cell.value: cell.data_type for row in openpyxl.load_workbook(path).worksheets[0] for cell in row}
    assert cells["=1+1"] == cells["=SUM(A1)"] == "s"
    marked.click(marked.page.handing_back.button)
    assert [url.toLocalFile() for url in opened] == [path.as_posix()]


def test_a_file_that_cannot_be_saved_is_told(marked, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    marked.click(marked.page.title_bar.export_button)
    monkeypatch.setattr("os.replace", refuse)
    marked.choose("Export", tmp_path / "marks.csv")
    message = marked.answer("OK")
    assert message.startswith("The gradebook was not saved.")
    assert "marks.csv" in message
    assert not marked.page.handing_back.isVisible()


def test_moodles_worksheet_is_filled_in(marked, tmp_path):
    (sheet := tmp_path / "grades.csv").write_text(
        "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade)\n"
        "Participant 12,Pupil Two,Submitted,,10.00,Yes,-\n"
    )
    marked.click(marked.page.title_bar.fill_in_button)
    marked.choose("Moodle", sheet)
    marked.choose("Filled-in", tmp_path / "filled.csv")
    assert saved_path(marked) == str(tmp_path / "filled.csv")
    assert float(read_csv(tmp_path / "filled.csv")[1][3]) == 5
    assert "Pupil One" in marked.answer("OK")


def test_canvas_asks_which_assignment(marked, tmp_path):
    (sheet := tmp_path / "grades.csv").write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,Maze (1),Pong (2)\n"
        "    Points Possible,,,,,20,20\n"
        '"Two, Pupil",12,,,9A,,\n'
    )
    marked.click(marked.page.title_bar.fill_in_button)
    marked.choose("Canvas", sheet)
    marked.choose("Filled-in", tmp_path / "filled.csv")
    question = marked.dialog("Fill In")
    question.findChild(QComboBox).setCurrentText("Pong (2)")
    marked.click(question.accept_button)
    saved_path(marked)
    maze, pong = read_csv(tmp_path / "filled.csv")[2][5:]
    assert (maze, float(pong)) == ("", 10)


def test_feedback_leaves_a_secret_point_out(marked, tmp_path, double):
    (double / "2.in").write_text("31337\n")
    marked.commands.mark.trigger()
    marked.weigh(accept=True)
    marked.settle()
    pages = []
    for name in ("open", "secret"):
        (tmp_path / name).mkdir()
        marked.click(marked.page.title_bar.feedback_button)
        marked.click(marked.dialog("What Goes").accept_button)
        marked.choose("Where the Feedback", tmp_path / name)
        folder = tmp_path / name / "9A-Double-7 feedback"
        marked.wait_until(lambda folder=folder: marked.page.handing_back.second_line.text() == str(folder))
        pages.append((folder / "Pupil Two.html").read_text(encoding="utf-8"))
        marked.click_cell("Pupil Two", 3)
        marked.commands.secret.trigger()
        marked.settle()
    assert ["31337" in page for page in pages] == [True, False]


def test_feedback_comes_with_a_pdf_and_a_zip_and_a_renamed_pupils_page_goes(marked, tmp_path):
    folder, pupil = tmp_path / "9A-Double-7 feedback", marked.session.snapshot.pupils[0]

    def save(switched):
        marked.page.handing_back.hide()
        marked.click(marked.page.title_bar.feedback_button)
        dialog = marked.dialog("What Goes")
        next(box for box in dialog.findChildren(QCheckBox) if switched in box.text()).toggle()
        marked.click(dialog.accept_button)
        marked.choose("Where the Feedback", tmp_path)
        marked.wait_until(marked.page.handing_back.isVisible)
        return {file.name for file in folder.iterdir()}

    assert save("hints") >= {"All pupils.pdf", f"{pupil.name}.html"}
    marked.session.file.rename_pupil(pupil.key, "Renamed")
    saved = save("zip")
    assert saved >= {"double.zip", "Renamed.html"} and f"{pupil.name}.html" not in saved


def test_a_copy_of_the_class_opens(marked, tmp_path):
    before = marked.rows()
    marked.commands.save_copy.trigger()
    marked.choose("Copy", tmp_path / "on a stick")
    assert saved_path(marked) == str(tmp_path / "on a stick.scjclass")
    marked.mark(tmp_path / "on a stick.scjclass")
    assert (marked.rows(), marked.session.snapshot.path) == (before, tmp_path / "on a stick.scjclass")
