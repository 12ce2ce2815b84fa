"""Roles, steps that play, ready-made tests and causes, on small games that are each made another way."""

import shutil
from pathlib import Path

import pytest

from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from scratch_judge_gui.judging.run import Run
from scratch_judge_gui.project.labels import find_block
from scratch_judge_gui.replay.kinds import OpenPoint
from scratch_judge_gui.testing.actions import StartGame
from scratch_judge_gui.testing.facts import GameFacts
from scratch_judge_gui.testing.nocode import ready_made, write
from scratch_judge_gui.testing.nocode.model import Check, NoCodeSuite, Relation, Scenario, Subject, When
from tests.testing.support import english_of, messages, write_behaviour

ROUND, FLAT = '(costume a :width 16 :height 16 :fill "#0000ff")', '(costume b :width 90 :height 10 :fill "#00ff00")'
TURN, POINT = "(point (- 180 (direction))) (move 10)", "(change score 1)"
KEYS = '(if (key-down "left arrow") (change-x -10)) (if (key-down "right arrow") (change-x 10))'
END = '(if (touching "Line") (stop "all"))'
PONG = f"""(var score 3)
(sprite Ball {ROUND} (script (flag) (set score 0) (go-xy 0 0) (point 45)
  (forever (move 8) (bounce) (if (touching "Paddle") {POINT} {TURN}) {END})))
(sprite Paddle :y -150 {FLAT} (script (flag) (forever {KEYS})))
(sprite Line :y -176 (costume c :width 480 :height 8 :fill "#ff0000"))"""
# Upright, with a title button, a question, speeds in variables, the mouse, lives, and other names.
TENNIS = """(var Punkte 0) (var Leben 3) (var dx 0) (var dy 0) (var score 0)
(sprite Ball :x 200 (costume old :width 30 :height 30))
(sprite Knopf (costume k :width 60 :height 40) (script (flag) (show))
  (script (when-clicked) (hide) (ask "Tempo, 4 bis 10?") (set dx (answer)) (broadcast "los")))
(sprite Figur1 :x -200 (costume u :width 10 :height 80) (script (when-receive "los") (forever (set-y (mouse-y)))))
(sprite Figur2 (costume r :width 14 :height 14) (script (when-receive "los") (go-xy 0 0) (set dy 4)
  (forever (change-x dx) (change-y dy)
    (if (> (math "abs" (y)) 170) (set dy (- 0 dy))) (if (> (x) 230) (set dx (- 0 dx)))
    (if (touching "Figur1") (set dx (math "abs" dx)) (change Punkte 1))
    (if (< (x) -230) (change Leben -1) (go-xy 0 0)))))"""
GLIDING = {
    "(move 8) (bounce)": "(glide-xy 1 (random -200 200) -140)",
    TURN: "(glide-xy 1 0 150)",
    END: '(if (< (y) 0) (stop "all"))',
}
FIVE = (
    ready_made.moves_by_itself("Ball"),
    ready_made.can_be_steered("Paddle"),
    ready_made.bounces_off("Ball", "Paddle"),
    ready_made.score_goes_up_in_play("score", "Ball", "Paddle"),
    ready_made.a_miss_counts("Ball", "Paddle"),
)


@pytest.fixture
def folder(tmp_path, build_project):
    (folder := tmp_path / "tests").mkdir()
    shutil.copy(build_project(PONG, "solution"), folder)
    return folder


@pytest.fixture
def mark(folder, build_project):
    """Takes tests, or the steps of tests as they stand in a file of format 1."""

    def results(game, *tests, corrections=None):
        file = folder / "behaviour.toml"
        if tests and isinstance(tests[0], str):
            file.write_text("".join(f'[[test]]\nname = "{n}"\nsteps = [{each}]\n' for n, each in enumerate(tests)))
        elif tests:
            write(file, NoCodeSuite(tests, "solution.sb3"))
        content = build_project(game).read_bytes()
        results.job = make_job(prepare_problem(folder), content, "pupil.sb3", corrections=corrections)
        return Run(results.job).wait()

    return results


def failures(results):
    return [(result.name, result.details, result.review) for result in results if result.status != "AC"]


def test_a_game_made_quite_another_way_passes_and_its_reading_is_told(mark):
    results = mark(TENNIS, *FIVE)
    assert failures(results) == []
    facts = GameFacts.of(results[-1].facts)
    assert {role.name: role.played_by for role in facts.roles} == {
        "Ball": "Figur2",
        "Paddle": "Figur1",
        "score": "Punkte",
    }
    assert 'Green flag, Click Knopf, Answer "7"' in facts.reading
    assert "Figur1 is steered by the mouse" in facts.reading


@pytest.mark.parametrize(
    "changes",
    [
        {"(move 8)": "(move 8) (wait 0.05)", "(set score 0)": '(set score 0) (say-for "Ready?" 10)'},
        {"(flag) (set score 0)": "(flag) (wait-until (mouse-down)) (set score 0)", '(stop "all")': "(hide)"},
        {'(touching "Paddle")': '(and (< (y) -135) (< (math "abs" (- (x) (of "x position" "Paddle"))) 50))'},
        {
            "(var score 3)": "(var score 3) (var bx 0) (var by 0) (var vx 5) (var vy 6)",
            "(move 8) (bounce)": """(change bx vx) (change by vy) (go-xy bx by)
                (if (> by 170) (set vy -6)) (if (> (math "abs" bx) 230) (set vx (- 0 vx)))""",
            TURN: "(set vy 6)",
        },
        GLIDING,
        {"(go-xy 0 0)": "", "(sprite Ball": "(sprite Ball :x 150 :y -170"},
        {
            "(var score 3)": "(var score 3) (var angle 40)",
            "(move 8) (bounce)": """(change-x (* 8 (math "sin" angle))) (change-y (* 8 (math "cos" angle)))
                (if (> (y) 168) (set angle 140)) (if (> (math "abs" (x)) 228) (set angle (- 0 angle)))""",
            TURN: "(set angle 20)",
        },
        {KEYS: '(if (and (mouse-down) (touching "_mouse_")) (until (not (mouse-down)) (set-x (mouse-x))))'},
    ],
)
def test_other_ways_to_make_the_same_game_pass(mark, changes):
    game = PONG
    for old, new in changes.items():
        game = game.replace(old, new)
    assert failures(mark(game, *FIVE)) == []


def test_a_countdown_before_play_uses_up_no_time_of_the_steps(mark):
    game = PONG.replace("(set score 0)", '(say-for "3, 2, 1" 5) (set score 0)')
    check = Check(When.WITHIN, Subject.VARIABLE, ("score",), Relation.IS, 0.0, 1.0)
    assert failures(mark(game, Scenario("Starts at 0", (StartGame(), check)))) == []


def test_a_countdown_before_each_serve_is_no_consequence_of_a_miss(mark):
    game = PONG.replace("(flag) (set score 0)", '(flag) (broadcast "serve")) (script (when-receive "serve")')
    game = game.replace("(point 45)", '(say-for "Ready?" 1) (point 45)').replace('(stop "all")', '(broadcast "serve")')
    assert [result.status for result in mark(game, FIVE[2], FIVE[4])] == ["AC", "WA"]


def test_the_other_ready_made_tests_tell_right_from_wrong(mark):
    tests = [
        ready_made.score_goes_up_when_they_touch("score", "Ball", "Paddle"),
        ready_made.game_ends_when("Ball", "Line"),
        ready_made.game_ends_when("Ball", "#ff0000"),
        ready_made.bounces_off("Ball", "top edge"),
        ready_made.starts_in_place("Ball"),
        ready_made.starts_in_place("Paddle"),
        ready_made.counts_down("score"),
        ready_made.game_ends_when("Ball", "Paddle"),
        ready_made.disappears_when_caught("Ball", "Paddle"),
    ]
    assert [result.status for result in mark(PONG, *tests)] == ["AC"] * 5 + ["WA"] * 4


def test_clones_play_their_sprites_role_in_a_game_that_starts_on_a_key(mark):
    game = f"""(var score 0) (script (when-key "g") (set score 9) (forever (wait 1) (change score -1)))
    (sprite Ball {ROUND} (script (when-key "g") (hide) (forever (clone "_myself_") (wait 2)))
      (script (when-cloned) (go-xy 100 170) (show) (until (touching "Paddle") (change-y -5)) (delete-clone)))
    (sprite Paddle :y -150 {FLAT} (script (when-key "a") (change-x -9)) (script (when-key "d") (change-x 9)))"""
    tests = ready_made.disappears_when_caught("Ball", "Paddle"), ready_made.counts_down("score"), *FIVE[:2]
    assert failures(mark(game, *tests)) == []


def test_what_falls_through_its_catcher_and_starts_again_was_not_caught(mark):
    game = f"""(sprite Paddle :y -150 {FLAT} (script (flag) (forever {KEYS})))
    (sprite Ball {ROUND} (script (flag) (forever (change-y -5) (if (< (y) -170) (set-y 170)) CATCH)))"""
    test = ready_made.disappears_when_caught("Ball", "Paddle")
    by_colour = '(if (touching-color "#00ff00") (set-y 170))'
    assert [mark(game.replace("CATCH", catch), test)[0].status for catch in (by_colour, "")] == ["AC", "WA"]


def test_the_flag_is_clicked_again_when_what_was_saved_ends_the_game(mark):
    game = PONG.replace("(var score 3)", "(var score 3) (var over 1) (script (flag) (set over 0))")
    game = game.replace(KEYS, f'{KEYS} (if (= over 1) (stop "all"))')
    [result] = mark(game, FIVE[0])
    assert (result.status, messages(result, "action")) == ("AC", ["Green flag", "Green flag once more"])


@pytest.mark.parametrize(
    ("old", "new", "test", "code", "opcode"),
    [
        ("(move 8)", "", 0, "cause.no-block", "control_forever"),
        ("(set score 0)", '(stop "all")', 0, "cause.stopped", "control_stop"),
        ("(move 8)", "(hide) (move 8) (wait 0)", 0, "cause.hidden", "looks_hide"),
        ("(set score 0)", "(wait-until (= score 7))", 0, "cause.never-true", "control_wait_until"),
        ("(flag) (set score 0)", '(when-receive "go")', 0, "cause.never-ran", "event_whenbroadcastreceived"),
        ("(flag)", '(when-receive "go")', 0, "cause.not-started", "event_whenbroadcastreceived"),
        (KEYS, "(show)", 1, "cause.no-controls", "control_forever"),
        ("(change-x 10)", "(change-x -10)", 1, "cause.one-way", "control_if"),
        (f"{TURN}) {END}", ")", 2, "cause.no-turn", "control_if"),
        (POINT, "(change score -1)", 3, "cause.no-block", "data_changevariableby"),
        (END, "", 4, "cause.no-penalty", "control_forever"),
    ],
)
def test_a_failure_has_its_cause_and_the_replay_lights_that_block(mark, old, new, test, code, opcode, pseudo_language):
    [result] = mark(PONG.replace(old, new), FIVE[test])
    cause = GameFacts.of(result.facts).cause
    assert (result.status, result.review, cause.code) == ("WA", None, code)
    assert cause.message in result.details
    assert english_of([result], "Ball", "Paddle", "Line", "score", "go", FIVE[test].name) == set()
    assert "Ball was at x: " in result.details or "Paddle was at x: " in result.details
    block = OpenPoint.of(mark.job, mark.job.points[0], result).record(lambda share: None).fault.block
    assert find_block(mark.job.project.sprites[block.sprite], block.id).opcode == opcode


def test_a_missing_role_is_a_question_that_its_proposal_settles(mark):
    game = PONG.replace(POINT, "").replace("(set score 0)", "").replace("(var score 3)", "")
    moves, scores = mark(game, FIVE[0], FIVE[3])
    assert (moves.status, moves.review, scores.status) == ("AC", None, "WA")
    assert "score" in scores.review
    for corrections in (GameFacts.of(scores.facts).proposal, {"settled": True}):
        _, scores = mark(game, corrections=corrections)
        assert (scores.status, scores.review) == ("WA", None)


def test_a_rival_for_a_role_that_would_pass_is_proposed(mark):
    game = PONG.replace(POINT, "(change points 1)").replace("(var score 3)", "(var score 3) (var points 0)")
    [result] = mark(game.replace(END, '(if (touching "Line") (change score -1))'), FIVE[3])
    proposal = GameFacts.of(result.facts).proposal
    assert (result.status, bool(result.review), proposal) == ("WA", True, {"roles": {"score": "points"}})
    [result] = mark(game, corrections=proposal)
    assert (result.status, result.review, GameFacts.of(result.facts).roles[0].corrected) == ("AC", None, True)


def test_every_step_of_format_2_works_and_the_replay_is_the_marked_run(mark, folder):
    shutil.copy(Path(__file__).with_name("format-2.toml"), folder / "behaviour.toml")
    results = mark(PONG)
    assert failures(results) == []
    assert [point.worth for point in mark.job.points] == [2.5, 1, 1]
    assert {"Put Ball at x: 0  y: 100", "Set score to 4"} <= set(messages(results[0], "action"))
    for point, result in zip(mark.job.points, results, strict=True):
        replay = OpenPoint.of(mark.job, point, result).record(lambda share: None)
        assert replay.length == result.recorded_input.decided_at
        assert set(messages(result, "action")) <= {each.text for each in replay.overview().marks}


def test_python_has_roles_and_the_steps_that_play(mark, folder):
    code = """
    Test.roles("solution.sb3")

    @Test("Plays", Test.ASYNCH(40, 4), worth=3)
    def plays():
        @on.after(game.start() + 0.5)
        def under_way():
            ok(game.sprite("Ball").moves > 5 and not game.stopped and "Leben" in game.variables)
            game.set("score", 40)
            game.follow("Paddle", "Ball")
            game.put("Ball", -100, 100)

        @on.changed("score")
        def changed(new):
            equal(new - game.before("score"), 1 if new > 40 else 40)
    """
    write_behaviour(folder, code)
    assert failures(mark(TENNIS)) == []
    assert mark.job.points[0].worth == 3


def test_a_variable_in_use_comes_before_its_unused_namesake(mark):
    game = "(var zeit 0) (script (flag) (set zeit 30)) (sprite Apple (var Zeit 0))"
    assert failures(mark(game, '"green flag", { check = "now", variable = "Zeit", is = 30 }')) == []


def test_a_mouse_move_right_after_the_flag_is_seen(mark):
    game = "(sprite Cat (script (flag) (forever (set-x (mouse-x)))))"
    steps = '"green flag", { mouse_to = [150, 0] }, { check = "within 1 second", x_of = "Cat", has = "grown" }'
    assert failures(mark(game, steps)) == []


def test_a_value_that_lasts_less_than_a_frame_is_seen(mark):
    game = "(var t 30) (sprite Cat (script (flag) (set t 30) (set-y 170) (forever (change t -1) (change-y -5))))"
    claims = 'variable = "t", is = 30', 'y_of = "Cat", is = 170', 'variable = "t", is = 31'
    results = mark(game, *(f'"green flag", {{ check = "within 0.5 seconds", {claim} }}' for claim in claims))
    assert [result.status for result in results] == ["AC", "AC", "WA"]


FALLS = "(script (flag) (forever (go-xy (random 100 200) 170) (glide-xy 2 (x) -170)))"
CAUGHT = '(script (flag) (set score 0) (forever (if (touching "{}") (change score 1) (wait 1))))'


@pytest.mark.parametrize(
    ("in_ball", "in_paddle"),
    [
        (FALLS + CAUGHT.format("Paddle"), ""),
        (CAUGHT.format("Paddle") + FALLS, ""),
        (FALLS, CAUGHT.format("Ball")),
        (FALLS, ""),
    ],
)
def test_a_sprite_that_glides_cannot_be_put_so_the_other_is_put_in_its_way(mark, in_ball, in_paddle):
    game = f"(var score 0) (sprite Ball {ROUND} {in_ball}) (sprite Paddle :x -150 :y -150 {FLAT} {in_paddle})"
    put = '"start the game", { put = "Ball", on = "Paddle" }'
    scores, touches, is_low = mark(
        game,
        put + ', { check = "within 1 second", variable = "score", has = "grown" }',
        put + ', { check = "within 0.2 seconds", sprite = "Ball", touches = "Paddle" }',
        put + ', { wait_frames = 1 }, { check = "now", y_of = "Ball", below = -100 }',
    )
    assert (scores.status == "AC", touches.status, is_low.status) == ("score" in in_ball + in_paddle, "AC", "AC")


def test_a_sprite_that_glides_is_kept_in_place_until_it_is_let_go(mark):
    game = f"""(sprite Ball {ROUND} {FALLS} (script (flag) (wait-until (< (y) -160)) (stop "all")))"""
    steps = (
        '"start the game", { keep_in_place = "Ball" }',
        '{ check = "always for 5 seconds", stage = "game", is = "running" }',
        '{ let_go = "Ball" }, { check = "within 3 seconds", stage = "game", is = "stopped" }',
    )
    (result,) = mark(game, ", ".join(steps))
    assert result.status == "AC", result.details
