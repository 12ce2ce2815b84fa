from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit


def drop(teacher, *urls):
    data = QMimeData()
    data.setUrls([url if isinstance(url, QUrl) else QUrl.fromLocalFile(str(url)) for url in urls])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    details = (QPoint(50, 50), actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    entering = QDragEnterEvent(*details)
    QApplication.sendEvent(teacher.window, entering)
    if not entering.isAccepted():
        return None
    dropping = QDropEvent(*details)
    QApplication.sendEvent(teacher.window, dropping)
    return dropping.dropAction()


def choose(teacher, path):
    (dialog,) = [each for each in teacher.window.findChildren(QFileDialog) if each.isVisible()]
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def test_opening_by_dialog_leads_from_step_to_step(teacher, exercise, qt_dialogs):
    pairing = exercise(("a", "a"))
    teacher.click(teacher.window.welcome.project_link)
    choose(teacher, pairing.project)
    assert teacher.page.placeholder.title.text() == "Now open an assignment"
    assert not teacher.page.run_button.isEnabled()
    teacher.click(teacher.page.folder_tile)
    choose(teacher, pairing.folder)
    teacher.click(teacher.page.run_button)
    teacher.wait_for_the_end()
    assert teacher.verdicts() == ["AC Accepted"]


def test_both_can_be_dropped_together_and_are_never_moved(teacher, exercise):
    pairing = exercise(("a", "a"))
    assert drop(teacher, pairing.folder, pairing.project) == Qt.DropAction.CopyAction
    assert teacher.window.session.pairing == pairing


def test_dropped_test_files_stand_for_their_folder(teacher, exercise):
    pairing = exercise(("a", "a"))
    drop(teacher, *pairing.folder.iterdir())
    teacher.wait_until(lambda: teacher.window.welcome.card.advice.text().startswith("Now drop the hand-ins"))
    drop(teacher, pairing.project)
    assert teacher.window.session.pairing == pairing


def test_dropping_the_next_project_keeps_the_folder_and_clears_the_verdicts(teacher, exercise):
    teacher.judge(exercise(("a", "a")))
    following = exercise(name="next")
    drop(teacher, following.project)
    assert teacher.window.session.pairing == following
    assert teacher.verdicts() == []


def test_two_projects_at_once_are_hand_ins(teacher, exercise):
    drop(teacher, exercise(name="one").project, exercise(name="two").project)
    teacher.wait_until(lambda: teacher.window.by_eye and teacher.window.by_eye.gallery.exhibits)
    assert [each.name for each in teacher.window.by_eye.gallery.exhibits] == ["one", "two"]


def test_a_web_link_is_not_taken(teacher):
    assert drop(teacher, QUrl("https://example.invalid/project")) is None


def test_recent_work_and_limits_come_back_at_the_next_start(start_window, exercise):
    first = start_window()
    first.page.limits.time.setValue(2500)
    first.page.limits.turbo.setChecked(False)
    first.judge(exercise(("a", "a"), name="Tom & Jerry"))
    first.window.close()

    second = start_window()
    assert second.page.limits.time.value() == 2500
    assert not second.page.limits.turbo.isChecked()
    entry = second.window.menus.recent.actions()[0]
    assert "Tom && Jerry.sb3" in entry.text()
    entry.trigger()
    second.wait_for_the_end()
    assert second.verdicts() == ["AC Accepted"]

    second.window.commands.clear_recent.trigger()
    assert not start_window().window.menus.recent.isEnabled()
