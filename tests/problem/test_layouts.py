import pytest

from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import open_problem
from tests.problem.support import A_FILES, CONFIGS, DMOJ, ECHO, echo_files, with_config, write_folder, write_zip

LAYOUTS = {
    "numbered": echo_files("{}.in", "{}.out"),
    "numbered with a prefix": echo_files("P1000-{}.in", "P1000-{}.out"),
    "LemonLime": echo_files("data/sum/sum{:02}.in", "data/sum/sum{:02}.ans") | {"contest.cdf": "{}"},
    "Kattis with groups": echo_files("data/sample/{}.in", "data/sample/{}.ans", [1])
    | echo_files("data/secret/group{}/big.in", "data/secret/group{}/big.ans", [2, 10]),
    "Hydro by name": echo_files("a1-{}.in", "a1-{}.ans"),
    "Hydro with numbered endings": echo_files("a.in{}", "a.ou{}"),
    "HackerRank": echo_files("input{:03}.txt", "output{:03}.txt"),
    **{name: with_config(name) for name in CONFIGS},
}


def inputs_of(path, warn=lambda message: None):
    return [line for point in open_problem(path, warn=warn).points for line in point.read_input()]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_judged_in_natural_order(scj, tmp_path, layout):
    wrong_at_two = '(script (flag) (ask "?") (if-else (= (answer) 2) (then (say "no")) (else (say (answer)))))'
    in_capitals = {f"Sum/{name.upper()}": content for name, content in LAYOUTS[layout].items()}
    # The zip alone is judged, since it is unpacked into a folder. The next test reads both.
    assert scj(wrong_at_two, write_zip(tmp_path / "SUM.ZIP", in_capitals)).verdicts == ["AC", "WA", "AC"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("spell", [str, str.lower, str.upper, str.title])
@pytest.mark.parametrize("write", [write_folder, write_zip])
def test_letter_case_and_litter_do_not_matter(tmp_path, layout, spell, write):
    files = {spell(name): content for name, content in LAYOUTS[layout].items()}
    litter = {"__MACOSX/._1.in": b"\0\5", ".DS_Store": b"\0", "Thumbs.db": b"\0", "statement.pdf": b"%PDF"}
    assert inputs_of(write(tmp_path / "bài 1.zip", files | litter)) == ["1", "2", "10"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("lost", [0, 1])
def test_a_file_without_its_partner_is_named(scj, tmp_path, layout, lost):
    files = dict(LAYOUTS[layout])
    pair = [name for name, content in files.items() if content == "2\n"]
    del files[pair[lost]]
    status, results, errors = scj(ECHO, write_zip(tmp_path / "sum.zip", files))
    assert (status, results) == (2, [])
    assert "sum.zip" in errors
    assert "scratch-judge-" not in errors
    assert any(name.rpartition("/")[2] in errors for name in pair)


def test_dmojs_tests_may_lie_in_its_archive(scj, tmp_path):
    folder = write_folder(tmp_path / "sum", {"init.yml": f"archive: sum.zip\n{DMOJ}"})
    write_zip(folder / "sum.zip", A_FILES)
    assert scj(ECHO, folder).verdicts == ["AC"] * 3
    write_folder(folder, {"init.yml": "archive: sum.zip\n"})
    assert inputs_of(folder) == ["1", "2", "10"]


def test_a_problem_toml_beside_a_zip_of_tests_counts(scj, tmp_path):
    folder = write_folder(tmp_path / "sum", {"problem.toml": "[check]\nignore_case = true"})
    write_zip(folder / "tests.zip", {"1.in": "yes", "1.out": "YES"})
    assert scj(ECHO, folder).verdicts == ["AC"]


def test_files_saved_by_notepad_read_like_clean_ones(scj, tmp_path):
    texts = {"1.in": "yes", "1.out": "YES", "Problem.TOML": "[check]\r\nignore_case = true"}
    folder = write_folder(tmp_path / "t", {name: f"\ufeff{text}\r\n\r\n" for name, text in texts.items()})
    assert scj(ECHO, folder).verdicts == ["AC"]


def test_spaces_are_input_too_except_in_blank_lines_at_the_end(scj, problem):
    folder = problem("", ("a \n \nb \n \n\t\n", "a"), (" ", ""))
    assert inputs_of(folder) == ["a ", " ", "b ", " "]
    assert "point 1 has spaces at the end of a line" in scj(ECHO, folder).errors


@pytest.mark.parametrize("name", ["1.in", "1.out", "problem.toml"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named_with_its_cure(scj, tmp_path, name, encoding):
    files = {"1.in": "a", "1.out": "a", name: "# café".encode(encoding)}
    status, _, errors = scj(ECHO, write_zip(tmp_path / "t.zip", files))
    assert status == 2
    assert name in errors
    assert "as UTF-8" in errors
    assert "scratch-judge-" not in errors


def test_a_file_name_format_finds_other_judges_endings(scj, tmp_path):
    folder = write_folder(
        tmp_path / "t", echo_files("sum{}.inp", "sum{}.ans", [1, 2]) | echo_files("max{}.in", "max{}.out")
    )
    assert [result["name"] for result in scj(ECHO, folder, "-n", "sum#{n}").results] == ["sum1", "sum2"]


def test_a_folder_of_several_problems_is_not_taken_for_one(tmp_path):
    files = echo_files("sum/{}.in", "sum/{}.out") | echo_files("max/{}.in", "max/{}.out")
    with pytest.raises(JudgeError, match=r"max, sum\. Choose the folder of one problem"):
        open_problem(write_folder(tmp_path, files))


@pytest.mark.parametrize(
    "others", [{"big.in": "7", "big.out": "7"}, {"input3.txt": "7", "output3.txt": "7"}, {"3.inp": "7", "3.ans": "7"}]
)
def test_no_test_beside_numbered_ones_is_dropped_in_silence(tmp_path, others):
    warnings = []
    inputs = inputs_of(write_folder(tmp_path, echo_files("{}.in", "{}.out", [1, 2]) | others), warnings.append)
    assert "7" in inputs or next(iter(others)) in " ".join(warnings)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"../1.in": "a"}, "lies outside"),
        ({"1.in": "a", "1.IN": "b"}, "two files named"),
        ({"notes.txt": "a"}, "no tests in .*t.zip"),
    ],
)
def test_a_bad_zip_is_explained(tmp_path, files, words):
    with pytest.raises(JudgeError, match=words):
        open_problem(write_zip(tmp_path / "t.zip", files))
