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

# With the words of each file that are quoted back, and the keys and values that are offered.
MISTAKES = [
    *(
        ("problem.toml", text, literal)
        for text, literal in {
            "time = 1": "",
            "time = true": "",
            "memory = 0": "",
            "game_seconds = -1": "",
            "steps = 1.5": "",
            "turbo = 1": "",
            "title = 1": "",
            "secret = [1, 1]": "",
            "version = 9": "",
            "tiem = 1000": "tiem time",
            "compare = 1": "compare check",
            "names = 1": "names input output",
            "input = 1": "input",
            'conventions = "?"': "auto scratch-run plain",
            'start = "?"': "",
            'start = "key:upp arrow"': "upp up arrow",
            'solution = "a\\nb"': "",
            "[check]\ntime = 1": "time",
            "[check]\ntolerance = -1": "",
            "[input]\nnames = ['']": "",
            "[input]\ninto = 'variables'": "",
            "[[subtask]]\nscore = 1": "points",
            "[[subtask]]\npoints = [1]\nscore = 1\nrequires = [1]": "",
            "[[subtask]]\npoints = [9]\nscore = 1": "",
            "turbo = True": "",
            "time = 1 s": "",
            "time = 10\ntime = 20": "",
        }.items()
    ),
    ("config.yaml", "time: soon", "time soon"),
    ("config.yaml", "time: [1]", "time"),
    ("config.yaml", "subtasks: 1", "subtasks"),
    ("config.yaml", "subtasks: [1]", "subtasks"),
    ("config.yaml", "a: [", ""),
    ("config.yaml", "a: 2024-13-45", ""),
    ("config.yaml", "- 1", ""),
    ("config.yaml", "a: &a [*a]", ""),
    ("problem.xml", "<a", ""),
    ("problem.xml", "<!DOCTYPE a><a/>", ""),
    ("Settings.cfg", "?", ""),
]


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


@pytest.mark.parametrize(("file", "text", "literal"), MISTAKES)
def test_a_mistake_in_a_settings_file_is_translated(tmp_path, pseudo_language, file, text, literal):
    folder = write_folder(tmp_path / "7", ONE | {file: text})
    (why,) = said_about(folder)
    words = english_in(translated(from_data(to_data(why))), str(folder / file))
    assert str(folder / file) in why
    assert set(words) <= set(re.findall(r"\w+", literal))


def test_the_window_says_assignment_and_test_where_scj_says_problem_and_point(tmp_path):
    for number, files in enumerate((WARNED | REFUSED).values()):
        for said in said_about(write_folder(tmp_path / str(number), files)):
            assert not re.search(r"\b(problem|point)s?\b(?!\.(toml|xml|yaml))", translated(said)), said
    (why,) = said_about(write_folder(tmp_path / "half", {"1.in": ""}))
    assert why.endswith("Each point needs both a .in and a .out file: add it, or remove its partner.")
