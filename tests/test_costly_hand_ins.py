"""A hand-in is parsed only in a worker, and a costly one gets a verdict or a refusal while its class is marked."""

import json
import sys

import psutil
import pytest

from scratch_judge_gui import JudgeError, judge
from scratch_judge_gui.classroom.intake.watching import is_whole
from scratch_judge_gui.cli.main import main
from scratch_judge_gui.judging import Run
from scratch_judge_gui.judging.loading import load_hand_in
from scratch_judge_gui.judging.pool import watchdog
from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from scratch_judge_gui.judging.verdicts import is_too_large
from scratch_judge_gui.project import ProjectError, load, parse_project
from tests.judging.support import write_tests
from tools import costly_projects as costly


@pytest.fixture
def doubling(tmp_path):
    return write_tests(tmp_path / "tests", ("2", "4"), ("3", "6"), ("4", "8"))


@pytest.fixture
def parsed_here(monkeypatch):
    """The files that this process parses."""
    contents, read = [], load._read
    monkeypatch.setattr(load, "_read", lambda content, notices: contents.append(content) or read(content, notices))
    return contents


def test_a_class_with_costly_hand_ins_is_marked_handed_back_and_compared(doubling, tmp_path, parsed_here, capsys):
    hand_ins = {
        "Ann": costly.project(),
        "Lists": costly.saved_lists(90),
        "Long": costly.saved_lists(2),
        "Nested": costly.nested_patterns(),
        "Wide": costly.wide_pattern(),
        "Zoe": costly.project(),
    }
    (folder := tmp_path / "class").mkdir()
    for name, content in hand_ins.items():
        (folder / f"{name}.sb3").write_bytes(content)
    (doubling / "rubric.toml").write_text('item = [{name = "Loops", has = "loops", sprite = "Cat"}]')
    mark = ["mark", str(folder), "-d", str(doubling), "--db", str(tmp_path / "class.scjclass")]
    before = set(psutil.Process().children())

    assert main(mark) == 0
    printed = capsys.readouterr()
    marks = {each["student"]: each for each in json.loads(printed.out)}
    assert "too much is saved in its lists" in marks.pop("Lists")["note"]
    assert [each["score"] for each in marks.values()] == [100] * 5
    assert printed.err.count("takes too much time or memory to draw") == 2
    assert not parsed_here

    assert main([*mark, "--feedback", str(tmp_path / "pages")]) == main(["similar", str(folder)]) == 0
    assert {page.stem for page in (tmp_path / "pages").glob("*.html")} >= set(hand_ins)
    assert "Lists was not compared" in capsys.readouterr().err
    assert {hand_ins["Lists"], hand_ins["Long"]}.isdisjoint(parsed_here)
    assert set(psutil.Process().children()) <= before


def test_judging_and_watching_parse_nothing_here(doubling, tmp_path, parsed_here):
    (project := tmp_path / "p.sb3").write_bytes(costly.project())
    assert judge(project_file=project, test_folder=doubling).wait()[0].status == "AC"
    assert main(["-p", str(project), "-d", str(doubling), "--exit-status"]) == 0
    bare = b'{"targets": [{"isStage": true, "blocks": {}}]}'
    assert (is_whole(bare), is_whole(bare[:-2]), parsed_here) == (True, False, [])


@pytest.mark.parametrize(
    "make",
    [
        lambda: costly.shared_block(20_000, 100),
        lambda: costly.project(sprites=2000),
        lambda: costly.listed_often(1, 500),
        lambda: costly.many_files(0) + b"PK\1\2" * 50_001,
    ],
)
def test_a_small_file_that_would_multiply_is_refused(make):
    with pytest.raises(ProjectError, match=r"too much time or memory|ring or a tangle"):
        parse_project(make())


def test_a_project_that_passes_the_budget_as_it_is_parsed_is_refused(doubling, tmp_path, monkeypatch):
    monkeypatch.setattr(watchdog, "_LOADING_SECONDS", 0)
    (project := tmp_path / "p.sb3").write_bytes(costly.saved_lists(15, str))
    before = set(psutil.Process().children())
    with pytest.raises(JudgeError, match=r"p\.sb3 is too large to open: loading it"):
        judge(project_file=project, test_folder=doubling)
    assert set(psutil.Process().children()) <= before


def test_a_project_that_passes_the_budget_as_it_is_compiled_is_tried_once(doubling, monkeypatch, capsys):
    job = make_job(prepare_problem(doubling, threads_limit=1, debug=True), costly.long_script(5000), "p.sb3")
    monkeypatch.setattr(watchdog, "_LOADING_SECONDS", 0)
    assert [(result.error.name, is_too_large(result)) for result in Run(job)] == [("TooLarge", True)] * 3
    assert capsys.readouterr().err.count("starts in worker") == 1


def test_too_many_blocks_never_reach_the_main_process():
    with pytest.raises(ProjectError, match="too much time or memory"):
        load_hand_in(costly.long_script(40_000), "p.sb3")


def test_with_no_worker_a_large_file_is_left_unparsed(tmp_path, monkeypatch, parsed_here):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no python"))
    with pytest.raises(ProjectError, match=r"p\.sb3 could not be loaded"):
        load_hand_in(costly.saved_lists(2), "p.sb3")
    assert not parsed_here
