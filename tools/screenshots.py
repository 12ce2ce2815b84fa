#!/usr/bin/env python3
"""Makes the pictures in docs/images from the real window.

python bootstrap.py run python tools/screenshots.py [FOLDER]

The window judges the bundled examples with fresh settings. It shows only the names of files and of their
folders, so no path of this machine gets into a picture.
"""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from scratch_judge_gui.classroom import class_file
from scratch_judge_gui.gui.app import create_application
from scratch_judge_gui.gui.classroom.first_rubric import RubricDialog
from scratch_judge_gui.gui.classroom.matching_dialog import MatchingDialog
from scratch_judge_gui.gui.classroom.page import ClassPage
from scratch_judge_gui.gui.classroom.snapshot import CellAddress
from scratch_judge_gui.gui.debugger import DebuggerWindow
from scratch_judge_gui.gui.editors.window import AssignmentEditor
from scratch_judge_gui.gui.examples import example_pairings
from scratch_judge_gui.gui.main_window import MainWindow
from scratch_judge_gui.gui.settings import Pairing, SettingsFile
from scratch_judge_gui.resources import EXAMPLES

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SIZE = (1180, 680)
CLASS_SIZE = (1180, 720)
MATCHING_SIZE = (980, 540)
DEBUGGER_SIZE = (1366, 700)
PATIENCE_SECONDS = 120


def system_palette(*, dark: bool) -> QPalette:
    """Stands in for a desktop's theme, with colours near to those of Windows."""
    window, surface, text = ("#1e1e1e", "#2d2d2d", "#ffffff") if dark else ("#f3f3f3", "#ffffff", "#1b1b1b")
    palette = QPalette(QColor(window))
    palette.setColor(QPalette.ColorRole.Base, QColor(surface))
    for role in (QPalette.ColorRole.Text, QPalette.ColorRole.WindowText, QPalette.ColorRole.ButtonText):
        palette.setColor(role, QColor(text))
    return palette


def pause(milliseconds: int) -> None:
    """Not QTest.qWait, which keeps Python's lock and so starves the window's threads."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def judge(window: MainWindow, pairing: Pairing) -> None:
    window.open_and_run(pairing)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while window.session.busy and time.monotonic() < deadline:
        pause(20)
    if window.session.busy or window.session.failure:
        sys.exit(f"The example was not judged. {window.session.failure}")


def step_through(window: MainWindow) -> DebuggerWindow:
    window.commands.step_through.trigger()
    debugger = window.debugger
    assert debugger is not None
    debugger.showNormal()
    debugger.resize(*DEBUGGER_SIZE)
    wait_until(lambda: debugger.session.is_settled or debugger.waiting.progress.isHidden(), "The debugger hangs.")
    if not debugger.session.is_open:
        sys.exit(f"The debugger did not open. {debugger.waiting.advice.text()}")
    return debugger


def edit_and_try(window: MainWindow) -> AssignmentEditor:
    """Tries the test that is selected in the table, on the project that failed it."""
    window.commands.edit_assignment.trigger()
    editor = window.editors.editor
    assert editor is not None
    editor.resize(*SIZE)
    wait_until(lambda: editor.game.draft.tests, "The editor did not open.")
    editor.game.draft.select(window.page.table.selected_row())
    editor.game.trying.project.choose(window.session.project)
    editor.game.commands.try_it.trigger()
    wait_until(editor.game.commands.step_through.isEnabled, "The test was not tried.")
    return editor


def edit_problem(window: MainWindow) -> AssignmentEditor:
    window.editors.new()
    editor = window.editors.editor
    assert editor is not None
    editor.resize(*SIZE)
    editor.history.set_solution(EXAMPLES / "primes" / "right.sb3")
    editor.inputs.draft.change_settings({"title": "Prime or not"})
    editor.inputs.draft.mark_as_a_teacher(False)
    editor.inputs.draft.put(0, 0, [["1\n7"], ["2\n9\n11"], ["1\n1"], ["3\n2\n25\n97"], ["1\n7919"]])
    editor.inputs.draft.set_secret([3, 4], True)
    editor.inputs.commands.fill.trigger()
    wait_until(lambda: editor.inputs.draft.pairs[0].expected, "The outputs were not filled in.")
    return editor


def mark_the_example_class(window: MainWindow) -> ClassPage:
    """It is kept in no file. One pupil gets the teacher's own score and comment."""
    classroom = window.classroom
    window.class_commands.example.trigger()
    wait_until(lambda: classroom.session and classroom.title and not classroom.session.task, "It was not marked.")
    page = classroom.page
    assert page is not None
    wait_until(page.rules.offer.isVisible, "Reading as a teacher would was not offered.")
    page.rules.decline_button.click()
    wait_until(lambda: not page.copies.session.is_busy, "The hand-ins were not compared.")
    page.pupil_card.score.insert("90")
    page.pupil_card.comment.setPlainText("Nearly! Is 1 a prime?")
    page.pupil_card.save()
    wait_until(lambda: not page.pupil_card.stage.image.isNull(), "The stage was not drawn.")
    return page


def picture_the_class(window: MainWindow, folder: Path) -> None:
    window.resize(*CLASS_SIZE)
    page = mark_the_example_class(window)
    save(window, folder / "class.png")
    window.class_commands.matching.trigger()
    (matching,) = window.findChildren(MatchingDialog)
    matching.resize(*MATCHING_SIZE)
    save(matching, folder / "class-matching.png")
    matching.close()
    page.table.go_to(CellAddress(page.grid.pupils[7].key, next(iter(page.grid.snapshot.problems)), 2))
    wait_until(page.point.near_miss.isVisible, "The near miss was not offered.")
    wait_until(lambda: not page.pupil_card.stage.image.isNull(), "The stage was not drawn.")
    QApplication.setPalette(system_palette(dark=True))
    save(window, folder / "class-dark.png")
    QApplication.setPalette(system_palette(dark=False))
    window.commands.close.trigger()
    window.resize(*SIZE)


def mark_by_eye(window: MainWindow, scratch: Path) -> None:
    """The example games stand in for hand-ins, under the ready-made rubric for a game."""
    hand_ins = scratch / "Games"
    hand_ins.mkdir()
    for number, game in enumerate(sorted((EXAMPLES / "cake-chase").glob("*.sb3")), 1):
        shutil.copy(game, hand_ins / f"pupil-{number:02}.sb3")
    classroom = window.classroom
    window.resize(*CLASS_SIZE)
    window.open_paths([hand_ins])
    wait_until(lambda: classroom.page and classroom.page.first_rubric.button.isVisible(), "No rubric was offered.")
    page, views = classroom.page, window.by_eye
    assert page is not None and views is not None
    page.first_rubric.choose()
    (dialog,) = window.findChildren(RubricDialog)
    dialog.titles.setCurrentRow(1)
    dialog.accept()
    wait_until(lambda: page.filters.pending_button.isVisible() and not classroom.session.task, "Nothing is pending.")
    page.filters.pending_button.click()
    wait_until(lambda: views.screen.stages.playing, "The project does not play.")
    views.screen.keys.numbers[1].trigger()
    pause(1500)
    window.plan_label.hide()  # It has the class file's path.


def wait_until(condition: Callable[[], object], complaint: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(complaint)
        pause(20)


def save(window: QWidget, path: Path) -> None:
    pause(400)
    if not window.grab().save(str(path)):
        sys.exit(f"Cannot write {path}.")


def main(folder: Path) -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = create_application()
    application.setFont(QFont("Noto Sans", 10))
    application.setPalette(system_palette(dark=False))
    wrong, _, _, game, drawing = example_pairings().values()
    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as scratch,
        mock.patch.object(class_file, "classes_folder", lambda: Path(scratch) / "Classes"),
    ):
        window = MainWindow(SettingsFile(Path(scratch) / "settings.json"))
        window.resize(*SIZE)
        window.show()
        try:
            save(window, folder / "start.png")
            picture_the_class(window, folder)
            save(edit_problem(window), folder / "input-tests.png")
            window.editors.discard()
            judge(window, wrong)
            window.commands.next_failure.trigger()
            save(window, folder / "window.png")
            save(step_through(window), folder / "debugger.png")
            judge(window, game)
            save(edit_and_try(window), folder / "editor.png")
            save(step_through(window), folder / "debugger-game.png")
            judge(window, drawing)
            save(window, folder / "drawing.png")
            window.commands.close.trigger()
            mark_by_eye(window, Path(scratch))
            save(window, folder / "by-eye.png")
        finally:
            window.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
