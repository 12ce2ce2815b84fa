import logging
import sys
import threading

import pytest
from PySide6.QtCore import QThread, QTimer
from PySide6.QtGui import QGuiApplication

from scratch_judge_gui import __version__
from scratch_judge_gui.gui.faults import LARGEST_LOG, FaultLog
from scratch_judge_gui.gui.widgets.tasks import LatestTask

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture
def log_path(tmp_path):
    return tmp_path / "журнал" / "faults.log"


@pytest.fixture
def faults(qapp, monkeypatch, log_path):
    for owner, name in ((sys, "excepthook"), (threading, "excepthook")):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    monkeypatch.setattr(logging.getLogger("scratch_judge_gui"), "handlers", [])
    faults = FaultLog(log_path)
    faults.catch_all()
    yield faults
    if faults.dialog:
        faults.dialog.close()


def fail():
    raise ValueError("<b>Ошибка</b>")


def in_a_slot(parent):
    QTimer.singleShot(0, fail)


def in_a_python_thread(parent):
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()


def in_a_qt_thread(parent):
    class Failing(QThread):
        def run(self):
            fail()

    thread = Failing(parent)
    thread.start()
    thread.wait()


def in_the_background(parent):
    background = LatestTask(parent)
    background.request(fail, print, print)
    background.shut_down()


@pytest.mark.parametrize("cause", [in_a_slot, in_a_python_thread, in_a_qt_thread, in_the_background])
def test_a_fault_is_logged_and_can_be_copied(qtbot, faults, log_path, cause):
    cause(faults)
    qtbot.waitUntil(lambda: faults.dialog is not None)
    assert faults.dialog.isVisible()
    assert str(log_path) in faults.dialog.where.text()
    faults.dialog.copy_button.click()
    copied = QGuiApplication.clipboard().text()
    assert all(part in copied for part in (__version__, "in fail", "ValueError: <b>Ошибка</b>"))
    assert copied.strip() == log_path.read_text(encoding="utf-8").strip()


def test_a_fault_that_repeats_is_told_once(qtbot, qapp, faults, log_path):
    in_a_python_thread(faults)
    qtbot.waitUntil(lambda: faults.dialog is not None)
    faults.dialog.close()
    in_a_python_thread(faults)
    qapp.processEvents()
    assert faults.dialog is None
    assert log_path.read_text(encoding="utf-8").count("Traceback") == 1


def test_a_fault_is_shown_even_if_it_cannot_be_logged(qtbot, faults, log_path):
    log_path.parent.write_text("a file in the folder's place")
    in_a_slot(faults)
    qtbot.waitUntil(lambda: faults.dialog is not None)
    assert faults.dialog.where.text() == "It could not be saved."


def test_a_full_log_is_set_aside(faults, log_path, qtbot):
    log_path.parent.mkdir()
    log_path.write_bytes(b"x" * (LARGEST_LOG + 1))
    in_a_slot(faults)
    qtbot.waitUntil(lambda: faults.dialog is not None)
    assert log_path.stat().st_size < 10_000
    assert log_path.with_name("faults.old.log").stat().st_size > LARGEST_LOG
