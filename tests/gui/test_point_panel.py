"""The selected point and what stands around it: any kind of point, and any language."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.results.point_panel import PointPanel
from scratch_judge_gui.gui.results.verdicts import look_of
from scratch_judge_gui.judging import Options, verdicts
from scratch_judge_gui.judging.prepare import prepare_job
from tests.pseudo import english_in


def test_a_kind_with_no_panel_of_its_own_shows_its_verdict(qtbot, exercise):
    pairing = exercise(("a", "a"))
    job = prepare_job(Options(pairing.project, pairing.folder))
    point = replace(job.points[0], name="Uses a loop", kind="riddle")
    result = verdicts.rejected("There is no loop.").on(point)
    qtbot.addWidget(panel := PointPanel(lambda kind: QWidget()))
    panel.show()
    panel.show_point(job, point, result, look_of(result.status))
    shown = panel.currentWidget()
    assert (shown.title.text(), shown.explanation.text()) == ("Uses a loop", "There is no loop.")
    assert not shown.rows.isVisible()


def test_verdicts_plan_near_miss_and_warnings_are_translated(pseudo_language, start_window, exercise):
    source = '(sprite Owl (script (when-clicked) (ask "?") (say (join "= " (answer)))))'
    teacher = start_window()
    teacher.judge(exercise(("1", "1"), ("2", "3"), ("4", ""), source=source))
    page, offer = teacher.page, teacher.page.near_misses.offer
    teacher.wait_until(lambda: page.comparison.outputs.lines.wrong_row == 0 and offer.isVisible())
    labels = teacher.window.plan_label, page.warning_notice.label, offer.label, offer.second_line
    texts = [label.text() for label in (*labels, page.comparison.title, page.comparison.explanation)]
    for text in (*texts, *teacher.verdicts(), *teacher.column(page.table, 4)):
        assert text
        assert not english_in(text, "Owl", "3.out"), text
