"""Tests for mazes, chasers, clickers and platformers, on one small game that is all of them."""

import shutil
from pathlib import Path

import pytest

from scratch_judge_gui import judge
from scratch_judge_gui.gui.editors.game.guessing import guess_tests
from scratch_judge_gui.project import load_project
from scratch_judge_gui.testing.facts import GameFacts
from tests.testing.support import english_of

WALL = '(if (touching-color "#663b00") (go-xy -200 -150))'
BITE = '(if (touching "Bat") (say "Ow"))'
RING, HUNT, FALL = "(change rings 1)", '(point-towards "Hero")', "(if (> (y) -150) (change-y -4))"
GAME = f"""(var rings 0) (var time 0) (script (flag) (set time 0) (forever (wait 1) (change time 1)))
(sprite Hero (script (flag) (go-xy -200 -150) (forever {WALL} {BITE} {FALL}))
  (script (when-key "space") (repeat 5 (change-y 14))))
(sprite Bat (costume b :fill "#000000") (script (flag) (go-xy 200 150) (forever {HUNT} (move 2) (bounce))))
(sprite Bell :x -100 :y 150 (costume c :fill "#cccc00") (script (when-clicked) {RING}))
(sprite Rock :x 90 :y -60 (costume r :width 90 :height 90 :fill "#663b00"))"""
OWN = "Hero", "Bat", "Bell", "Rock", "rings", "time", "Ow", "#663b00", "#00aa00"


@pytest.fixture
def mark(tmp_path, build_project):
    (folder := tmp_path / "tests").mkdir()
    shutil.copy(build_project(GAME, "solution"), folder)
    shutil.copy(Path(__file__).with_name("reactions.toml"), folder / "behaviour.toml")
    return lambda game: judge(project_file=build_project(game), test_folder=folder).wait()


def test_a_game_with_other_colours_and_ways_passes(mark, pseudo_language):
    game = GAME.replace("#663b00", "#00aa00").replace(f"{HUNT} (move 2)", '(glide-to 2 "Hero")')
    results = mark(game.replace('(touching "Bat")', '(< (distance "Bat") 50)').replace('"space"', '"w"'))
    assert [(result.status, result.review) for result in results] == [("AC", None)] * 5
    assert {role.name: role.played_by for role in GameFacts.of(results[0].facts).roles}["#663b00"] == "#00aa00"
    assert english_of(results, *OWN) == set()


def test_each_missing_effect_fails_with_its_cause(mark, pseudo_language):
    game = GAME.replace(WALL, '(if (touching-color "#663b00"))').replace(RING, "(wait 1)")
    for missing in (BITE, HUNT, FALL):
        game = game.replace(missing, "")
    results = mark(game)
    assert [result.status for result in results] == ["WA"] * 5
    codes = [GameFacts.of(result.facts).cause.code for result in results]
    assert codes[:4] == ["cause.no-effect", "cause.not-sensed", "cause.no-effect", "cause.no-block"]
    assert english_of(results, *OWN) == set()


def test_a_colour_that_nothing_feels_for_is_a_question(mark):
    result = mark(GAME.replace(WALL, ""))[0]
    assert (result.status, GameFacts.of(result.facts).proposal) == ("WA", {"roles": {"#663b00": None}})


def test_the_editor_guesses_these_tests_from_the_solution(build_project):
    assert {guess.test.name for guess in guess_tests(load_project(build_project(GAME)))} >= {
        "Hero reacts when it touches brown",
        "rings goes up when Bell is clicked",
        "Bat chases Hero",
        "Hero can jump",
        "time counts up",
    }
