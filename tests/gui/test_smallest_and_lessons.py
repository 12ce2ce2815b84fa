"""The button for the smallest failing input, and the dialog that learns from a class."""

import pytest

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.marking import Marking
from scratch_judge_gui.gui.classroom.lessons_dialog import LessonsDialog
from scratch_judge_gui.gui.results.smallest import SmallestInput
from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.judging import Run
from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from scratch_judge_gui.problem.editing import add_pairs, save_pairs
from scratch_judge_gui.replay.kinds import OpenPoint
from tests.gui.class_teacher import make_download
from tests.test_making.programs import FROM_ZERO, LARGEST, NUMBERS, POSITIVE

PATIENCE_MS = 60_000


@pytest.fixture
def folder(tmp_path, build_project):
    save_pairs(folder := tmp_path / "largest", POSITIVE)
    (folder / "problem.toml").write_text(f"solution = '{build_project(LARGEST, 'mine')}'\n{NUMBERS}")
    return folder


def test_the_smallest_input_is_handed_over_ready_for_the_debugger(qtbot, folder, project):
    add_pairs(folder, [("3\n-7\n-5\n-9", "-5")])
    job = make_job(prepare_problem(folder), project(FROM_ZERO), "pupil.sb3")
    results, control = Run(job).wait(), SmallestInput()
    qtbot.addWidget(control, before_close_func=SmallestInput.shut_down)
    control.show_point(job, job.points[0], results[0])
    assert control.isHidden()
    control.show_point(job, job.points[2], results[2])
    with qtbot.waitSignal(control.found, timeout=PATIENCE_MS) as found:
        control.button.click()
    replay = OpenPoint.of(*found.args).record(lambda share: None)
    assert (replay.input, replay.fault.expected, replay.fault.got) == (["1", "-1"], "-1", "0")


def test_a_class_offers_the_test_that_is_missing(qtbot, teacher, folder, project, tmp_path):
    download = make_download(tmp_path / "9A.zip", {"Ada.sb3": project(LARGEST), "Bo.sb3": project(FROM_ZERO)})
    with ClassFile(None) as class_file:
        class_file.add_problems([folder])
        class_file.add_download(download)
        Marking(class_file).run()
        dialog = LessonsDialog(teacher.window, class_file, "largest")
        qtbot.waitUntil(lambda: not dialog.work.busy, timeout=PATIENCE_MS)
        shown = [dialog.rows.model().index(0, column).data() for column in range(4)]
        assert shown == ["1 / -1", "-1", "Bo", "0"]
        with qtbot.waitSignal(dialog.agreed) as agreed:
            dialog.accept_button.click()
        assert agreed.args == [[("1\n-1", "-1")]]


def test_the_class_page_learns_a_test_and_then_debugs_the_smallest_input(marker, folder, project, tmp_path):
    (folder / "solution.sb3").write_bytes(project(LARGEST))
    (folder / "problem.toml").write_text(NUMBERS)
    files = {"Ada.sb3": project(LARGEST), "Bo.sb3": project(FROM_ZERO)}
    marker.mark(make_download(tmp_path / "9A.zip", files), folder)
    marker.commands.learn.trigger()
    dialog = marker.dialog("Learn from")
    marker.wait_until(dialog.accept_button.isEnabled)
    marker.click(dialog.accept_button)
    assert list(marker.weigh(accept=True)) == ["Bo"]
    marker.wait_for_row("Bo", "66.67 AC AC WA")
    assert (folder / "3.in").read_text().split() == ["1", "-1"]

    marker.click_cell("Bo", 4)
    marker.wait_until(marker.page.point.smallest.isVisible)
    marker.click(marker.page.point.smallest.button)
    marker.wait_until(lambda: marker.window.debugger)
    assert marker.window.debugger.windowTitle().startswith("Smallest input – Bo")


def test_the_page_of_one_project_offers_the_smallest_input_only_with_a_solution(teacher, folder, build_project):
    add_pairs(folder, [("3\n-7\n-5\n-9", "-5")])
    window, pairing = teacher.window, Pairing(build_project(FROM_ZERO, "pupil"), folder)

    def judge():
        window.open_and_run(pairing)
        teacher.wait_until(lambda: not window.session.busy)
        window.commands.next_failure.trigger()

    judge()
    teacher.click(window.page.smallest.button)
    teacher.wait_until(lambda: window.debugger and window.debugger.session.is_open)
    assert window.debugger.session.input == ["1", "-1"]
    (folder / "problem.toml").unlink()
    judge()
    assert window.page.smallest.isHidden()
