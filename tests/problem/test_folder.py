import pytest

from scratch_judge_gui import JudgeError
from scratch_judge_gui.problem import find_points


def find(folder, names, name_format="#{n}", count=None):
    for name in names.split():
        (folder / name).touch()
    warnings = []
    return find_points(folder, name_format, count, warnings.append), warnings


def point_with(folder, content):
    (point,), _ = find(folder, "1.in 1.out")
    point.input_file.write_bytes(content)
    point.output_file.write_bytes(content)
    return point


def test_points_come_in_the_order_of_their_numbers(tmp_path):
    points, warnings = find(tmp_path, " ".join(f"{n}.in {n}.out" for n in range(1, 13)) + " notes.txt ._1.in")
    assert [(point.id, point.name) for point in points] == [(n, str(n)) for n in range(1, 13)]
    assert warnings == []


def test_case_and_leading_zeros_do_not_matter(tmp_path):
    (point,), _ = find(tmp_path, "P(1)+01.IN p(1)+1.Out", "P(1)+#{n}")
    assert (point.id, point.name, point.output_file.name) == (1, "P(1)+01", "p(1)+1.Out")


def test_a_format_may_name_a_subfolder(tmp_path):
    (tmp_path / "data").mkdir()
    (point,), _ = find(tmp_path, "data/1.in data/1.out", "data/#{n}")
    assert point.input_file == tmp_path / "data" / "1.in"


def test_a_count_ignores_later_files(tmp_path):
    points, warnings = find(tmp_path, "1.in 1.out 2.in", count=1)
    assert (len(points), warnings) == (1, [])


def test_gaps_and_files_that_are_left_out_are_reported(tmp_path):
    points, (gap, left_out) = find(tmp_path, "0.in 0.out 1.in 1.out 3.in 3.out 4.in.txt")
    assert [point.id for point in points] == [1, 3]
    assert "point 2" in gap
    assert "0.in, 0.out, 4.in.txt" in left_out


@pytest.mark.parametrize(
    ("names", "count", "words"),
    [
        ("", None, "no tests in"),
        ("1.in 1.out 2.in", None, "2.out is missing"),
        ("1.in 1.out 2.out", None, "2.in is missing"),
        ("1.in 1.out", 10**12, "2.in is missing"),
        ("1.in 01.in 1.out", None, "01.in, 1.in"),
        ("P1000-1.in P1000-1.out", None, 'format to "P1000-#{n}"'),
        ("1.in.txt 1.out.txt", None, "It has 1.in.txt, 1.out.txt. Rename them."),
    ],
)
def test_a_bad_folder_is_explained(tmp_path, names, count, words):
    with pytest.raises(JudgeError) as refusal:
        find(tmp_path, names, count=count)
    assert words in str(refusal.value)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_files_read_the_same_however_they_were_saved(tmp_path, line_end, encoding):
    point = point_with(tmp_path, line_end.join(["", " é ", "", "a\u2028b\x0cc", "", ""]).encode(encoding))
    assert point.read_input() == [" é ", "", "a\u2028b\x0cc"]
    assert point.read_expected() == [" é", "", "a\u2028b\x0cc"]


def test_an_empty_file_has_no_lines(tmp_path):
    point = point_with(tmp_path, b"\n")
    assert point.read_input() == point.read_expected() == []


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_by_name(tmp_path, encoding):
    with pytest.raises(JudgeError, match=r"1\.in is not UTF-8"):
        point_with(tmp_path, "café".encode(encoding)).read_input()
