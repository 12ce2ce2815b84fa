"""Other people's projects, each with the result that the official VM gives."""

import json

import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.cli.main import main
from tests.conftest import SHARED

# It counts how often a timer hat fires, and fails on the official VM too when the clock is virtual.
NEEDS_A_REAL_CLOCK = "hat-thread-execution.sb2"
AS_A_GAME = ("--no-turbo", "--seconds", "2")

CONVERSATIONS = [
    ("donrx/repeat.sb3", ["hi"], ["hi"], "finished"),
    ("donrx/score.sb3", ["7"], ["7"], "finished"),
    ("donrx/hello_world.sb3", [], ["Hello, World!"], "finished"),
    ("donrx/no_io.sb3", [], [], "finished"),
    ("scratch-run/aplusb.sb", ["123", "456"], ["579"], "finished"),
    ("scratch-run/aplusb.sb2", ["123", "456"], ["579"], "finished"),
    ("scratch-run/aplusb.sb3", ["123", "456"], ["579"], "finished"),
    ("scratch-run/echo.sb3", ["xin chào"], ["xin chào"], "finished"),
    ("scratch-run/permutation.sb3", ["3"], ["123", "132", "213", "231", "312", "321"], "finished"),
    ("scratch-run/sum_1ton.sb3", ["3", "10", "20", "30"], ["60"], "finished"),
    ("scratch-run/say_think.sb3", [], ["Hello ", "world!"], "finished"),
    ("scratch-run/stopall.sb3", [], [], "finished"),
    ("scratch-run/music_extension.sb3", [], ["1"], "finished"),
    ("vnoj/many-sums.sb3", ["2", "1", "2", "30", "-4"], ["3", "26"], "finished"),
    ("vnoj/binary-search.sb3", ["FLOATS", "SINKS", "OK"], ["1000000000", "500000000", "750000000"], "finished"),
    (
        "africa-code-week/calculator.sb3",
        ["7", "5", "7", "5"],
        ["Addition!", "12", "Subtaction!", "2", "Addition!"],
        "input",
    ),
    ("marty5499/greeting.sb3", ["小明"], ["小明你好"], "timeout"),
    ("marty5499/quiz.sb3", ["30"], ["答對了"], "finished"),
]
DRAWINGS = {
    "marty5499/square.sb3": (0, 0, 0),
    "marty5499/snowflake.sb3": (0, 0, 0),
    "marty5499/dragon-curve.sb3": (100, -100, 90),
}
ENDLESS = [
    "donrx/forever.sb3",
    "marty5499/game-3-4.sb3",
    "marty5499/game-5-5.sb3",
    "brain-game/brain-game.sb3",
    "slicer69/colour-pong.sb3",
    "slicer69/minecrab.sb3",
]
BOAT_RACE = "boat-race/boat-race.sb3"
FRUIT_CATCHING = "whisker/fruit-catching.sb3"
CONTEST = "scratch-judge-sample/test.sb3"


def projects_in(folder):
    root = SHARED / "projects"
    return sorted(path.relative_to(root).as_posix() for path in (root / folder).rglob("*.sb*"))


def texts(snapshot):
    return [speech["text"] for speech in snapshot["said"]]


@pytest.fixture
def run(shared, tmp_path, capsys):
    def snapshot(name, *flags, answers=()):
        lines = tmp_path / "answers.txt"
        lines.write_text("".join(f"{answer}\n" for answer in answers), encoding="utf-8")
        assert main(["run", str(shared / "projects" / name), "--json", "--input", str(lines), *flags]) == 0
        return json.loads(capsys.readouterr().out)

    return snapshot


@pytest.mark.parametrize("name", projects_in("scratch-vm/execute"))
def test_a_self_checking_project_passes(run, name):
    snapshot = run(name, "--no-turbo")
    said = texts(snapshot)
    assert (said[-1].strip(), snapshot["ended"]) == ("end", "finished")
    if not name.endswith(NEEDS_A_REAL_CLOCK):
        assert [text for text in said if text.startswith("fail")] == []
        assert f"plan {sum(text.startswith('pass') for text in said)}" in said


@pytest.mark.parametrize("name", projects_in("scratch-vm/load"))
def test_a_project_loads_and_runs(run, name):
    assert run(name, "--no-turbo", "--seconds", "1")["frames"] > 0


@pytest.mark.parametrize(("name", "answers", "said", "ended"), CONVERSATIONS, ids=[case[0] for case in CONVERSATIONS])
def test_a_project_answers(run, name, answers, said, ended):
    snapshot = run(name, answers=answers)
    assert (texts(snapshot), snapshot["ended"]) == (said, ended)


def test_a_saved_list_is_copied(run):
    assert run("donrx/repeat.sb3", answers=["hi"])["lists"]["Stage"]["OUTPUT"] == ["3", "5", "5"]


def test_the_contest_sample_is_accepted(shared):
    project = shared / "projects" / CONTEST
    results = judge(project_file=project, test_folder=project.parent).wait()
    assert [result.status for result in results] == ["AC"] * 3


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_finishes_in_its_place(run, name):
    snapshot = run(name)
    (pen,) = snapshot["sprites"]
    assert snapshot["ended"] == "finished"
    assert (pen["x"], pen["y"], pen["direction"]) == pytest.approx(DRAWINGS[name], abs=1e-6)


@pytest.mark.parametrize("name", ENDLESS)
def test_a_game_goes_on(run, name):
    assert run(name, *AS_A_GAME)["ended"] == "timeout"


def test_the_boat_hits_a_barrier(run):
    assert "Noooooo!" in texts(run(BOAT_RACE, *AS_A_GAME))


def test_fruit_that_nobody_catches_ends_the_game(run):
    snapshot = run(FRUIT_CATCHING, "--no-turbo")
    assert "Game over!" in texts(snapshot)
    assert snapshot["ended"] == "finished"


def test_no_project_is_left_out(shared):
    named = {*(case[0] for case in CONVERSATIONS), *DRAWINGS, *ENDLESS, BOAT_RACE, FRUIT_CATCHING, CONTEST}
    assert set(projects_in(".")) == named | {*projects_in("scratch-vm/execute"), *projects_in("scratch-vm/load")}
