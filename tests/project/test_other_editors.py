"""Projects from other editors, and those that pass Scratch's own limits."""

import json
import subprocess
import sys
import zipfile

import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.project import ProjectError, parse_project
from tests.judging.support import write_tests

COUNT = '(list items) (script (flag) (ask "?") (repeat (answer) (add items 1)) (say (size-of items)))'
CLONES = """(var n 0) (sprite Cat (script (when-cloned) (change n 1))
  (script (flag) (ask "?") (repeat (answer) (clone "_myself_")) (wait 0.1) (say n)))"""


@pytest.fixture
def saved(build_project):
    return lambda source: json.loads(zipfile.ZipFile(build_project(source)).read("project.json"))


@pytest.fixture
def judged(tmp_path):
    def run(project, *pairs, toml=""):
        folder = write_tests(tmp_path / "tests", *pairs)
        (folder / "problem.toml").write_text(toml)
        return judge(project_file=project, test_folder=folder, time=20000).wait()

    return run


@pytest.mark.parametrize(
    ("content", "editor"),
    [(b'{"page0": {"targets": []}, "pageIndex": 0}', r"Mind\+"), (b'<project name="a" app="Snap! 9">', "Snap!")],
)
def test_another_editors_file_is_named(content, editor):
    with pytest.raises(ProjectError, match=f"saved by {editor}"):
        parse_project(content)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ('{"runtimeOptions":{"maxClones":Infinity,"fencing":false}}', "more clones than 300, sprites that leave"),
        ('{"framerate":60,"hq":true}', "another frame rate"),
        ('{"framerate":30,"hq":true}', None),
    ],
)
def test_turbowarps_settings_are_named(saved, settings, named):
    project = saved("")
    project["targets"][0]["comments"] = {"c": {"text": f"Configuration\n{settings} // _twconfig_"}}
    warnings = [each for each in parse_project(json.dumps(project).encode()).warnings if "TurboWarp" in each]
    assert [named in warning for warning in warnings] == ([True] if named else [])


def test_a_custom_reporter_is_blamed_on_turbowarp(saved, judged, tmp_path):
    project = saved("(script (flag) (say (answer)))")
    [block] = [each for each in project["targets"][0]["blocks"].values() if each["opcode"] == "sensing_answer"]
    block |= {"opcode": "procedures_call", "mutation": {"proccode": "twice %s", "return": "1"}}
    (tmp_path / "project.json").write_text(json.dumps(project))
    [result] = judged(tmp_path / "project.json", ("3", "6"))
    assert (result.status, "TurboWarp" in result.details) == ("RE", True)


@pytest.mark.parametrize(
    ("source", "most", "words"), [(COUNT, 200_000, "limit of 200,000 items"), (CLONES, 300, "limit of 300 clones")]
)
def test_a_failure_at_one_of_scratchs_limits_says_so(build_project, judged, source, most, words):
    results = judged(build_project(source), (f"{most + 1}", f"{most + 1}"), (f"{most + 1}", f"{most}"), ("2", "3"))
    assert [(each.status, words in each.details) for each in results] == [("WA", True), ("AC", False), ("WA", False)]


def test_lists_have_no_limit_under_scratch_runs_conventions(build_project, judged):
    project = build_project(COUNT)
    assert judged(project, "200001", toml='conventions = "scratch-run"')[0].status == "AC"
    command = [sys.executable, "-c", "import sys; from scratch_judge_gui.cli.main import main; main(sys.argv[1:])"]
    assert subprocess.check_output([*command, "run", project], input="200001\n", text=True) == "200001\n"


def test_too_many_saved_items_are_refused_before_they_are_read():
    lists = b",".join(b'"%d":["l",[%s0]]' % (number, b"0," * 200_000) for number in range(90))
    with pytest.raises(ProjectError, match="too much is saved in its lists"):
        parse_project(b'{"targets":[{"isStage":true,"lists":{%s}}]}' % lists)


def test_millions_of_saved_letters_are_read():
    project = parse_project(b'{"targets":[{"isStage":true,"lists":{"l":["l",[%s"3"]]}}]}' % (b'"3",' * 6_000_000))
    assert len(project.stage.lists[0].items) == 6_000_001
