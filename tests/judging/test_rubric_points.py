import json
import shutil
from pathlib import Path

import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.classroom.reviews import proposal_of
from scratch_judge_gui.classroom.store.description import hash_of_test
from scratch_judge_gui.cli.main import main
from scratch_judge_gui.judging import Run
from scratch_judge_gui.judging.kinds.rubric import at_level, level_of_credit
from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from tests.judging.support import write_tests

PADDLE = "(sprite Paddle (script (flag) (forever (set-x (mouse-x)))))"
BALL = "(sprite Ball (script (flag) (set score 0) (forever (move 5) (bounce))))"
CHECK = '{ check = "never", sprite = "Cat", touches = "edge" }'
WITH_SOLUTION = 'solution = "solution.sb3"'
PONG = f"(var score 0) {PADDLE} {BALL}"


@pytest.fixture
def folder(build_project, tmp_path):
    (folder := tmp_path / "pong").mkdir()
    shutil.copyfile(Path(__file__).parents[1] / "rubric" / "format_1.toml", folder / "rubric.toml")
    build_project(f"{PADDLE} (sprite Ball)").rename(folder / "starter.sb3")
    build_project(PONG).rename(folder / "solution.sb3")
    return folder


def test_every_key_through_scj(folder, build_project, capsys):
    assert main(["-p", str(build_project(PONG)), "-d", str(folder)]) == 0
    assert [
        (each["id"], each["kind"], each["status"], each["credit"]) for each in json.loads(capsys.readouterr().out)
    ] == [
        (1, "rule", "AC", 1),
        (2, "rule", "AC", 1),
        (3, "manual", "PENDING", 0),
        (4, "rule", "AC", 1),
        (5, "rule", "WA", 0.5),
    ]
    assert main(["explain", "-p", str(build_project(PONG)), "-d", str(folder), "--point", "1"]) == 0
    assert '"Ball" uses 1 loop.\n    Ball: forever' in capsys.readouterr().out


def test_items_follow_the_other_points_and_pending_is_no_failure(build_project, tmp_path, capsys):
    tests = write_tests(tmp_path / "tests", ("a", "a"))
    (tests / "behaviour.toml").write_text(f'[[test]]\nname = "Starts"\nsteps = ["green flag", {CHECK}]')
    (tests / "rubric.toml").write_text(
        '[[item]]\nname = "Nice"\nby_eye = ["No", "Yes"]\n'
        '[[item]]\nname = "No pen"\nhas = "block:pen_penDown"\nat_most = 0'
    )
    project = build_project('(sprite Cat (script (flag) (ask "?") (say (answer))))')
    assert main(["-p", str(project), "-d", str(tests), "--exit-status"]) == 0
    assert [each["kind"] for each in json.loads(capsys.readouterr().out)] == ["io", "behaviour", "manual", "rule"]


def test_a_class_is_marked_by_a_rubric_alone(folder, build_project, tmp_path, capsys):
    (tmp_path / "class").mkdir()
    build_project(PONG).rename(tmp_path / "class" / "Ann.sb3")
    outputs = ["--feedback", str(tmp_path / "pages"), "--export", str(tmp_path / "marks.xlsx")]
    assert (
        main(["mark", str(tmp_path / "class"), "-d", str(folder), "--db", str(tmp_path / "a.scjclass"), *outputs]) == 0
    )
    (row,) = json.loads(capsys.readouterr().out)
    assert [each["status"] for each in row["results"]] == ["AC", "AC", "PENDING", "AC", "WA"]
    assert row["score"] == pytest.approx(100 * 5 / 8.5, abs=0.01)


def test_a_level_gives_its_status_and_credit(folder, build_project):
    pending = judge(project_file=build_project(PONG), test_folder=folder).wait()[2]
    given = [at_level(pending, level) for level in range(3)]
    assert [(each.status, each.credit) for each in given] == [("WA", 0), ("WA", 0.5), ("AC", 1)]
    assert [level_of_credit(each.credit, 3) for each in given] == [0, 1, 2]


def rule_for_the_ball(folder, project, top="", **corrections):
    (folder / "rubric.toml").write_text(f'{top}\n[[item]]\nname = "Moves"\nhas = "loops"\nsprite = "Ball"')
    (result,) = Run(make_job(prepare_problem(folder), project.read_bytes(), "a.sb3", corrections=corrections)).wait()
    return result


def test_a_doubtful_role_is_a_question_that_either_answer_closes(folder, build_project):
    project = build_project(f'{PADDLE} (sprite Dog (script (when-clicked) (repeat 2 (say "Hi")))) (sprite Tree)')
    unsure = rule_for_the_ball(folder, project, WITH_SOLUTION)
    assert (unsure.status, unsure.review) == ("WA", 'Does "Dog" play the role of "Ball"?')
    yes = rule_for_the_ball(folder, project, WITH_SOLUTION, **proposal_of(unsure))
    assert (yes.status, yes.review, yes.facts["sprite"]) == ("AC", None, "Dog")
    for answer in ({"settled": True}, {"roles": {"Ball": None}}):
        no = rule_for_the_ball(folder, project, WITH_SOLUTION, **answer)
        assert (no.status, no.review) == ("WA", None)


def test_with_a_solution_a_renamed_sprite_is_found_by_its_blocks(folder, build_project):
    project = build_project(PONG.replace("Ball", "Zork").replace("Paddle", "Blip"))
    found = rule_for_the_ball(folder, project, WITH_SOLUTION)
    assert (found.status, found.review, found.facts["sprite"]) == ("AC", None, "Zork")
    assert rule_for_the_ball(folder, project).review


def test_nothing_is_asked_where_no_sprite_would_pass(folder, build_project):
    result = rule_for_the_ball(folder, build_project('(sprite Dog (script (flag) (say "Hi")))'), WITH_SOLUTION)
    assert (result.status, result.review) == ("WA", None)


def test_editing_one_item_leaves_the_others_standing(folder):
    def hashes():
        problem = prepare_problem(folder)
        return [hash_of_test(problem, point, [("rubric.toml", file.read_text("utf-8"))]) for point in problem.points]

    file = folder / "rubric.toml"
    before = hashes()
    file.write_text(file.read_text("utf-8").replace("at_most = 3", "at_most = 4").replace("2.5", "2"), "utf-8")
    assert [old == new for old, new in zip(before, hashes(), strict=True)] == [True, False, True, True, True]


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ("format = 1", "format = 2", 2, "Install a newer"),
        ("starter.sb3", "gone.sb3", 3, "gone.sb3"),
        ('"loops"', '"loop"', 9, 'Did you mean "loops"'),
        ('"loops"', '"block:pen_down"', 9, 'Did you mean "pen_penDown"'),
        ('"Ball"', '"Balls"', 10, 'no sprite "Balls"'),
        ("2.5", "-1", 11, "0 or more"),
        ("A few variables", "the ball keeps moving", 14, "already an item"),
        ('has = "variables"\n', "", 13, "needs a line such as has"),
        ("at_least = 1", "atleast = 1", 16, 'Did you mean "at_least"'),
        ("at_most = 3", "at_most = 0", 17, "nobody could pass"),
        ('"Follows the example", "Some ideas of their own", ', "", 21, "2 to 9 levels"),
        ("worth = 3", 'has = "loops"', 22, "does not go with"),
        ('starter = "starter.sb3"', "", 26, "Name the starter"),
        ("at_least = 4", "at_least = 7", 31, "6 at most"),
    ],
)
def test_a_mistake_names_its_line(folder, capsys, right, wrong, line, words):
    file = folder / "rubric.toml"
    file.write_text(file.read_text("utf-8").replace(right, wrong), "utf-8")
    assert main(["explain", "-p", str(folder / "solution.sb3"), "-d", str(folder), "--point", "1"]) == 2
    error = capsys.readouterr().err
    assert f"rubric.toml, line {line}: " in error
    assert words in error
