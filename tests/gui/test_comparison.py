import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from scratch_judge_gui.gui.results import difference


def judge_one(teacher, pairing):
    teacher.judge(pairing)
    panel = teacher.page.comparison
    teacher.wait_until(lambda: panel.explanation.text() not in ("", "Waiting"))
    teacher.window.grab()  # paints the marked line
    return panel


@pytest.mark.parametrize(
    ("actual", "expected", "sentence", "shown"),
    [
        ("a\n15  ", "a\n12", "Line 2 is wrong from character 2 on.", ("12", "15")),
        ("a", "a\nb", "Line 2 is missing", ("b", "(no line)")),
        ("a\nb", "a", "Line 2 is extra", ("(no line)", "b")),
        ("a\n\nb", "a\nb", "Line 2 is empty", ("b", "(empty line)")),
        ("a\nb  c", "a\nb c", "only in its spaces", ("b c", "b ␣c")),
        ("a\nb\u00a0c", "a\nb c", "only in its spaces", ("b␣c", "b‹U+00A0›c")),
        ("a\nyes", "a\nYes", "capital and small letters", ("Yes", "yes")),
        ("a\n🦉с", "a\n🦉c", "(U+0441)", ("🦉c", "🦉с")),
    ],
)
def test_the_wrong_line_is_marked_and_explained(teacher, exercise, actual, expected, sentence, shown):
    panel = judge_one(teacher, exercise((actual, expected)))
    assert sentence in panel.explanation.text()
    assert (teacher.column(panel.outputs, 0)[1], teacher.column(panel.outputs, 1)[1]) == shown
    assert panel.outputs.lines.headerData(1, Qt.Orientation.Vertical) == "✕ 2"


def test_selecting_a_row_shows_that_point(teacher, exercise):
    teacher.judge(exercise(("a", "b"), ("right", "right")))
    teacher.look_at(1)
    panel = teacher.page.comparison
    assert teacher.column(panel.input, 0) == teacher.column(panel.outputs, 1) == ["right"]
    assert panel.outputs.lines.wrong_row is None


def test_a_wrong_line_deep_in_a_long_test_is_scrolled_into_view(teacher, exercise):
    lines = ["x"] * 200_000
    expected = [*lines[:4999], "y", *lines[5000:]]
    teacher.page.limits.time.setValue(60_000)
    teacher.page.limits.memory.setValue(500)
    panel = judge_one(teacher, exercise(("\n".join(lines), "\n".join(expected))))
    assert panel.input.lines.rowCount() == 200_000
    wrong_cell = panel.outputs.visualRect(panel.outputs.lines.index(4999, 0))
    assert panel.outputs.viewport().rect().contains(wrong_cell.center())


def test_a_huge_line_is_shown_in_part_and_copied_whole(teacher, exercise):
    line = "7" * 1_000_000
    panel = judge_one(teacher, exercise((line, line + "8")))
    assert len(teacher.column(panel.input, 0)[0]) < 1000
    panel.input.setFocus()
    panel.input.setCurrentIndex(panel.input.lines.index(0, 0))
    teacher.press(Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QGuiApplication.clipboard().text() == line


def test_a_wrong_line_beyond_the_output_that_was_kept_is_not_called_missing(teacher, exercise):
    lines = ["x" * 1000] * 2000
    panel = judge_one(teacher, exercise(("\n".join([*lines, "a"]), "\n".join([*lines, "b"]))))
    assert 'got "a"' in panel.explanation.text()
    assert teacher.column(panel.outputs, 1)[2000] == "(the rest was too long to keep)"


def test_a_test_file_that_has_gone_since_the_run_is_named(teacher, exercise):
    pairing = exercise(("a", "a"), ("b", "b"))
    teacher.judge(pairing)
    (pairing.folder / "2.in").unlink()
    teacher.look_at(1)
    assert "2.in" in teacher.page.comparison.explanation.text()


def test_markup_in_the_output_stays_text(teacher, exercise):
    panel = judge_one(teacher, exercise(("<b>1</b>", "1")))
    for index in (panel.outputs.lines.index(0, 1), teacher.page.table.model().index(0, 4)):
        assert "&lt;b&gt;1" in index.data(Qt.ItemDataRole.ToolTipRole)


@given(st.text("ab", max_size=8), st.text("ab", max_size=8))
def test_marking_splits_two_lines_around_all_that_differs(one, other):
    first, second = difference.mark(one, other), difference.mark(other, one)
    assert ("".join(first), "".join(second)) == (one, other)
    assert (first.before, first.after) == (second.before, second.after)
    assert one == other or first.differing[:1] != second.differing[:1]
