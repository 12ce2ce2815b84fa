import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Settings, open_problem, read_settings, write_settings
from scratch_judge_gui.problem.editing import PREVIOUS_FOLDER, load_pairs, save_pairs
from scratch_judge_gui.problem.settings.model import CheckSettings, InputSettings, OutputSettings, Subtask
from tests.problem.support import A_FILES, PROBLEM_TOML, with_config, write_folder

TEXT = st.text(st.characters(exclude_categories=["Cs"]), max_size=8)
NAMES = st.lists(TEXT.filter(str.strip), min_size=1, max_size=2).map(tuple)
POINTS = st.lists(st.integers(1, 9), min_size=1, max_size=3, unique=True).map(tuple)
SETTINGS = st.builds(
    Settings,
    title=st.none() | TEXT,
    time=st.none() | st.floats(10, 1e6),
    turbo=st.none() | st.booleans(),
    start=st.sampled_from(["flag", "key:space", "click:Mèo #1"]),
    must_finish=st.booleans(),
    secret=st.just(()) | POINTS,
    input=st.just(InputSettings()) | st.builds(InputSettings, st.sampled_from(["list", "variables"]), NAMES),
    output=st.just(OutputSettings()) | st.builds(OutputSettings, st.sampled_from(["say", "variables"]), NAMES),
    check=st.builds(CheckSettings, st.sampled_from(["lines", "numbers"]), st.floats(0, 1), st.booleans()),
    subtasks=st.lists(st.builds(Subtask, POINTS, st.integers(1, 100)), max_size=3).map(tuple),
)
STYLES = [
    "",
    PROBLEM_TOML,
    PROBLEM_TOML.replace("\n", "\r\n"),
    'check.compare = "tokens" # dotted\ninput.split = "tokens"\ncheck.allow_extra = true',
    'check = {compare = "tokens", allow_extra = true} # inline\nsubtask = [{points = [1], score = 5}]',
    "[[subtask]] # first\npoints = 1\nscore = 1\n[check] # between\n[[subtask]]\npoints = 2\nscore = 1\n# last",
]


@settings(max_examples=150)
@given(st.sampled_from(STYLES), SETTINGS)
def test_settings_read_back_as_written_and_no_comment_is_lost(before, wanted):
    with tempfile.TemporaryDirectory() as name:
        folder = write_folder(Path(name), {"problem.toml": before})
        write_settings(folder, wanted)
        assert read_settings(folder) == wanted
        after = (folder / "problem.toml").read_text(encoding="utf-8")
    assert all(line[line.index("#") :] in after for line in before.splitlines() if "#" in line)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_changed_value_changes(tmp_path, line_end):
    before = PROBLEM_TOML.replace("\n", line_end)
    write_folder(tmp_path, {"problem.toml": before})
    write_settings(tmp_path, replace(read_settings(tmp_path), title="Total"))
    assert (tmp_path / "problem.toml").read_bytes().decode() == before.replace('"Sum"', '"Total"')


@pytest.mark.parametrize(("before", "wanted"), [("time = soon", Settings()), ("time = 50", Settings(time=-1))])
def test_a_mistake_on_either_side_saves_nothing(tmp_path, before, wanted):
    with pytest.raises(JudgeError, match="Nothing was saved"):
        write_settings(write_folder(tmp_path, {"problem.toml": before}), wanted)
    assert [file.read_text() for file in tmp_path.iterdir()] == [before]


def test_settings_can_undo_those_of_a_config_file(tmp_path):
    imported = open_problem(write_folder(tmp_path, with_config("init.yml"))).imported
    write_settings(tmp_path, Settings(), imported)
    assert open_problem(tmp_path).settings == Settings()


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def test_pairs_are_saved_as_ordinary_files(tmp_path):
    save_pairs(folder := tmp_path / "new" / "bài 1", [("3\r\n4", "7"), ("", "é")])
    assert contents(folder) == {"1.in": b"3\n4\n", "1.out": b"7\n", "2.in": b"", "2.out": "é\n".encode()}
    assert load_pairs(folder) == [("3\n4", "7"), ("", "é")]


def test_what_is_replaced_or_removed_is_kept_and_the_rest_is_untouched(tmp_path):
    write_folder(tmp_path, {"01.IN": "a\r\n", "1.out": "old", "2.in": "b", "2.out": "c", "notes.txt": "mine"})
    save_pairs(tmp_path, [("a", "new")])
    assert contents(tmp_path) == {"01.IN": b"a\r\n", "1.out": b"new\n", "notes.txt": b"mine"}
    assert contents(tmp_path / PREVIOUS_FOLDER) == {"1.out": b"old", "2.in": b"b", "2.out": b"c"}
    assert len(open_problem(tmp_path).points) == 1


def test_a_save_that_fails_half_way_changes_nothing(tmp_path, monkeypatch):
    before = contents(write_folder(tmp_path, {"1.in": "a", "1.out": "b"}))
    move = Path.replace

    def refuse_one(origin, target):
        if target.name == "2.out":
            raise PermissionError(13, "Permission denied", str(target))
        return move(origin, target)

    monkeypatch.setattr(Path, "replace", refuse_one)
    with pytest.raises(JudgeError, match=r"Nothing was saved.*2\.out"):
        save_pairs(tmp_path, [("c", "d"), ("e", "f")])
    assert (contents(tmp_path), len(list(tmp_path.iterdir()))) == (before, 2)


def test_tests_in_another_layout_are_loaded_but_not_overwritten(tmp_path):
    assert load_pairs(write_folder(tmp_path, A_FILES)) == [("1", "1"), ("2", "2"), ("10", "10")]
    with pytest.raises(JudgeError, match="another form"):
        save_pairs(tmp_path, [("a", "b")])
