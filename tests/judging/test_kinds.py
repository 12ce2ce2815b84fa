"""A further kind of point needs only its class and its table entries."""

import json

import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.cli.main import main
from scratch_judge_gui.files import test_folder
from scratch_judge_gui.judging import Point, verdicts
from scratch_judge_gui.judging.kinds import KINDS
from scratch_judge_gui.judging.kinds.kind import PointKind
from scratch_judge_gui.messages import Message
from tests.judging.support import write_tests

ECHO = '(sprite Cat (script (flag) (ask "?") (say (answer))))'


class SpriteCountKind(PointKind):
    """Gives credit for each sprite, up to the number in sprites.txt."""

    name = "sprites"

    def list_points(self, problem, found, first_id, warn):
        file = problem.folder / "sprites.txt"
        return [Point(first_id, "Enough sprites", kind=self.name, worth=3)] if file.exists() else []

    def fingerprint(self, problem, point, other_files):
        return [other_files]

    def grade(self, job, points, ask):
        wanted, count = int((job.problem.folder / "sprites.txt").read_text()), len(job.project.sprites) - 1
        too_few = verdicts.rejected(Message("sprites.few", "only {count} of {wanted}", count=count, wanted=wanted))
        for point in points:
            yield verdicts.ACCEPTED.on(point) if count >= wanted else too_few.on(point, partial_credit=count / wanted)


@pytest.fixture
def third_kind(monkeypatch):
    monkeypatch.setitem(KINDS, "sprites", SpriteCountKind())
    test_folder.POINT_FILES.append("sprites.txt")
    yield
    test_folder.POINT_FILES.pop()


def test_it_may_stand_alone_in_a_folder(third_kind, build_project, tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests" / "sprites.txt").write_text("4")
    run = judge(project_file=build_project(ECHO), test_folder=tmp_path / "tests")
    assert [(result.kind, result.status, result.credit) for result in run] == [("sprites", "WA", 0.25)]
    assert run.score == 25


def test_it_is_marked_stored_explained_and_handed_back(third_kind, build_project, tmp_path, capsys):
    tests = write_tests(tmp_path / "tests", ("a", "a"))
    (tests / "sprites.txt").write_text("2")
    (tmp_path / "class").mkdir()
    project = build_project(ECHO).rename(tmp_path / "class" / "Ann.sb3")
    mark = ["mark", str(project.parent), "-d", str(tests), "--db", str(tmp_path / "class.scjclass")]
    for flags in ([], ["--feedback", str(tmp_path / "pages"), "--export", str(tmp_path / "marks.xlsx")]):
        assert main([*mark, *flags]) == 0
        (row,) = json.loads(capsys.readouterr().out)
        assert [(result["kind"], result["credit"]) for result in row["results"]] == [("io", 1), ("sprites", 0.5)]
        assert row["score"] == 62.5
    assert "Only 1 of 2" in (tmp_path / "pages" / "Ann.html").read_text(encoding="utf-8")
    assert main(["explain", "-p", str(project), "-d", str(tests), "--point", "2"]) == 0
    assert "only 1 of 2" in capsys.readouterr().out
