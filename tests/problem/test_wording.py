"""What is said about a problem's files is data: it can be stored, translated, and kept from pupils."""

import re

import pytest

from scratch_judge_gui.messages import JudgeError, Reader, from_data, to_data, translated
from scratch_judge_gui.problem import open_problem
from tests.problem.support import A_FILES, HYDRO, POLYGON, THEMIS, with_config, write_folder, write_zip
from tests.pseudo import english_in

ONE = {"1.in": "1", "1.out": "1"}
WARNED = {
    "a gap": ONE | {"3.in": "", "3.out": ""},
    "many other names": ONE | A_FILES,
    "deeper tests": ONE | {"2/1.in": ""},
    "hidden endings": A_FILES | {"a3.in.txt": "", "problem.toml.txt": ""},
    "two outputs": A_FILES | {"a1.ans": ""},
    "stray numbers": A_FILES | {"problem.toml": "secret = [9]\n[[subtask]]\npoints = [1]\nscore = 1"},
    "two configs": with_config("config.yaml") | {"init.yml": ""},
    "Hydro": with_config("config.yaml", "type: x\nchecker_type: x\nchecker: x\n" + HYDRO.replace("[1]", "[7]")),
    "Hydro with no cases": with_config("config.yaml", "subtasks: [{score: 100}]"),
    "DMOJ": with_config("init.yml", "x+: 1\ngenerator: x\npoints: [1]\nchecker: floatsabs"),
    "Themis": with_config("Settings.cfg", THEMIS.replace("Test2", "x")),
    "Polygon": with_config("problem.xml", POLYGON.replace("</testset>", '<test points="1"/></testset>')),
    "Kattis": with_config("problem.yaml", "validation: custom") | {"data/testdata.yaml": ""},
    "CMS": with_config("task.yaml") | {"gen/GEN": "#ST: 1\n1"},
}
REFUSED = {
    "no tests": {"x": ""},
    "misnamed tests": {"1.in.txt": ""},
    "no output": {"1.in": ""},
    "no partner": {"a1.in": ""},
    "no input": {"a1.out": ""},
    "rivals": ONE | {"01.in": ""},
    "the same test twice": A_FILES | {"a01.in": ""},
    "several folders": {"x/a1.in": "", "y/a2.in": ""},
    "several problems": {"x/init.yml": "", "y/init.yml": ""},
    "not UTF-8": ONE | {"1.in": b"\xff"},
    "settings that are not UTF-8": ONE | {"problem.toml": b"\xff"},
}


def said_about(path):
    said = []
    try:
        open_problem(path, warn=said.append).points[0].read_input()
    except JudgeError as error:
        said.append(error.message)
    return said


@pytest.mark.parametrize("write", [write_folder, write_zip])
@pytest.mark.parametrize("case", WARNED | REFUSED)
def test_only_the_teachers_own_names_stay_untranslated(tmp_path, pseudo_language, write, case):
    files = (WARNED | REFUSED)[case]
    path = write(tmp_path / "7.zip", files)
    said = [from_data(to_data(each)) for each in said_about(path)]
    own = [str(path), *files, ".in", ".out", "generator", "floatsabs"]
    assert said
    assert [english_in(translated(each), *own) for each in said] == [[]] * len(said)
    assert not re.search(r"scratch-judge-\w+.7\.zip", " ".join(said))
    if case in WARNED:
        assert not any(translated(each, Reader.PUPIL) for each in said)


def test_a_damaged_zip_and_a_missing_folder_are_translated(tmp_path, pseudo_language):
    (tmp_path / "bad.zip").write_text("no zip")
    for path in (tmp_path / "bad.zip", tmp_path / "gone"):
        (why,) = said_about(path)
        assert str(path) in why
        assert not english_in(translated(why), str(path))
