import pytest

from scratch_judge_gui import judge
from tests.testing.support import BOX, WALK, messages, notes, start_judging


def listening(*lines, seconds=2):
    """A session that clicks the green flag, in which `note` logs its arguments."""
    head = [
        'def note(*words): comment("#" + " ".join(map(str, words)))',
        f'@Test("t", Test.ASYNCH({seconds}))',
        "def start():",
    ]
    return "\n".join([*head, *(f"    {line}" for line in ("game.green_flag()", *lines))])


def test_a_held_key_walks_the_cat_to_the_cake(mark):
    (result,) = mark("""
        @Test("Cat reaches the cake", Test.ASYNCH(30, 1))
        def start():
            game.green_flag()
            game.key_down("right arrow")

        @on.touch(["Kitten", " cat "], "CAKE")
        def arrived():
            Test("Arrived", Test.APPEND("Cat reaches the cake"), lambda: ok(game.sprite("Cat").touching("Cake"), "Yum"))
    """)
    assert result.status == "AC"
    assert messages(result, "action") == ["Green flag", "Hold right arrow"]
    assert {"seconds": pytest.approx(0.6, abs=0.05), "kind": "pass", "message": "Yum"} in result.to_json()["log"]


def test_missing_names_are_wrong_answers_that_list_those_there_are(mark):
    results = mark("""
        Test("sprite", lambda: game.sprite("Dog", "Puppy"))
        Test("variable", Test.ASYNCH(1), lambda: on.changed("lives")(print))
        Test("unaffected", Test.ASYNCH(1), lambda: deepEqual(game.list("BAG"), ["apple", 2]))
    """)
    assert [result.details for result in results] == [
        'Wrong Answer: The project has no sprite named "Dog" or "Puppy". Its sprites are "Cat", "Cake".',
        'Wrong Answer: The project has no variable named "lives". Its variables are "score".',
        "Code Accepted. No error.",
    ]


def test_what_lasts_less_than_a_frame_is_seen(mark):
    game = f"""(var n 0) (sprite Cat {BOX}
        (script (flag) (say "blink") (say "") (set n 0) (set n 1) (set n 0) (broadcast "Go") (ask "Name?")
          (say (answer))))"""
    code = listening(
        "on.said(note); on.asked(note); on.broadcast('go')(note); game.answer('Ada')",
        "on.changed('n')(lambda new, old: note(old, new, game.variable('n')))",
        "on.stopped(lambda: note('stopped', game.sprite('Cat').saying))",
    )
    assert notes(mark(code, game)[0]) == ["Cat blink", "0 1 1", "1 0 0", "Go", "Name?", "Cat Ada", "stopped Ada"]


@pytest.mark.parametrize(
    ("scripts", "touches"),
    [
        ('(script (flag) (go-xy 0 0) (if (touching "Cake") (go-xy 100 0)))', 1),
        ('(script (flag) (wait 0.1) (go-xy 0 0) (if (< (distance "Cake") 5) (go-xy 100 0)))', 1),
        ('(script (flag) (repeat 3 (clone "_myself_"))) (script (when-cloned) (wait 0.1) (set-x 0) (delete-clone))', 3),
        ("(script (flag) (repeat 2 (set-x 0) (wait 0.2) (set-x 100) (wait 0.2)))", 2),
        ("(script (flag) (wait 0.1) (go-xy 0 0) (set-y 150))", 0),
        ("(script (flag) (hide) (go-xy 0 0))", 0),
    ],
    ids=["sensed", "jumps away", "deletes itself", "once for each meeting", "only passing", "hidden"],
)
def test_touches(mark, scripts, touches):
    game = f"(sprite Cake {BOX}) (sprite Cat :x 100 {BOX} {scripts})"
    assert len(notes(mark(listening("on.touch('Cake', 'Cat')(note)"), game)[0])) == touches


def test_sprites_do_not_touch_where_they_were_saved(mark):
    moves = '(script (flag) (set-x {}) (if (key-down "a") (hide)))'
    game = f"(sprite Cake :x 100 {BOX} {moves.format(-100)}) (sprite Cat :x -100 {BOX} {moves.format(100)})"
    assert notes(mark(listening("on.touch('Cake', 'Cat')(note)"), game)[0]) == []


def test_when_after_frame_and_timeout(mark):
    code = listening(
        "frames = []; on.frame(lambda: frames.append(1)); game.key_down('right')",
        "on.when(lambda: game.sprite('Cat').x >= 0)(lambda: note('x', game.sprite('Cat').x))",
        "on.after(1)(lambda: on.after(0.5)(lambda: note('at', game.seconds)))",
        "on.touch('Cat', 'edge')(lambda: note('edge'))",
        "on.timeout(lambda: note('frames', len(frames)))",
    )
    assert notes(mark(code)[0]) == ["x 0", "edge", "at 1.5", "frames 60"]


def test_presses_and_clicks_each_count_and_a_held_key_repeats(mark):
    game = f"""(var a 0) (var b 0) (var clicks 0) (sprite Cat :hidden true {BOX}
        (script (flag) (go-xy 80 40) (show)) (script (when-clicked) (change clicks 1))
        (script (when-key "a") (change a 1)) (script (when-key "b") (change b 1)))"""
    code = listening(
        "game.click('Cat'); game.click('Cat'); game.press('a'); game.press('A'); game.key_down('b')",
        "on.timeout(lambda: note(*map(game.variable, ['clicks', 'a', 'b'])))",
        seconds=1,
    )
    assert notes(mark(code, game)[0]) == ["2 2 16"]


def test_turbo_is_off_unless_asked_for(mark):
    game = f"(sprite Cat {BOX} (script (flag) (repeat 100 (change-x 1))))"
    code = """
        for turbo in (False, True):
            Test(str(turbo), Test.ASYNCH(1), game.green_flag, turbo=turbo)
        on.timeout(lambda: comment(f"#{game.sprite('Cat').x}"))
    """
    assert [notes(result) for result in mark(code, game)] == [["30"], ["100"]]


def test_listening_does_not_change_the_run(mark):
    game = f"""(var hits 0) (sprite Cake {BOX}) (sprite Cat {BOX} (script (flag) (forever
        (go-xy (random -30 30) (random -30 30)) (turn-right 17) (if (touching "Cake") (change hits 1)))))"""
    quiet, watched = mark(
        """
        def watch():
            game.green_flag()
            for event in (on.touch("Cat", "Cake"), on.touch("Cat", "edge"), on.changed("hits"), on.frame):
                event(lambda: game.sprite("Cake").touching("Cat"))

        Test("quiet", Test.ASYNCH(20), game.green_flag)
        Test("watched", Test.ASYNCH(20), watch)
        on.timeout(lambda: comment(f"#{game.variable('hits')} {game.sprite('Cat').x}"))
        """,
        game,
    )
    assert (quiet.steps, notes(quiet)) == (watched.steps, notes(watched))


def test_a_long_log_keeps_its_end(mark):
    (result,) = mark('Test("t", lambda: [ok(n < 4999, n + 1) for n in range(5000)])')
    assert len(result.log) == 2001
    assert messages(result, "fail") == ["5000"]


def test_random_tests_are_the_same_for_every_project(build_project, tmp_path):
    run = start_judging(build_project, tmp_path, "import random\nTest(str(random.random()), lambda: None)", WALK)
    (first,), (second,) = run.wait(), judge(run.options).wait()
    assert (first.name, first.status) == (second.name, "AC")
