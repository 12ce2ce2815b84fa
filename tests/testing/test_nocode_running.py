import io

import pygame
import pytest

from scratch_judge_gui import JudgeError, judge
from scratch_judge_gui.engine import Event
from scratch_judge_gui.messages import translated
from scratch_judge_gui.replay import FlagClick, FreePlay, TypedAnswer
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.nocode import actions_from_recording, model, write
from tests.pseudo import english_in
from tests.testing.support import english_of, messages

GAME = """(costume day) (costume night) (var score 7) (var word "") (list bag)
    (script (flag) (set score 0) (clear bag))
    (script (when-key "n") (switch-backdrop "night") (add bag "Moon") (add bag 5) (set word "Good night"))
    (script (when-stage-clicked) (set word (join (mouse-x) (mouse-y))))
    (sprite Cat :x 99 (costume calm) (costume cross)
      (script (flag) (go-xy 0 0) (point 170) (forever (if (key-down "right arrow") (change-x 5))))
      (script (when-key "space") (repeat 10 (change score 0.1)))
      (script (when-key "t") (turn-right 20) (next-costume) (set-size 50) (hide))
      (script (when-key "s") (say "Blink") (say ""))
      (script (when-key "j") (go-xy 150 0) (if (touching "Dog") (go-xy 0 0)))
      (script (when-key "q") (wait 1) (ask "Name?") (say-for (join "Hello " (answer)) 1))
      (script (when-clicked) (clone "_myself_")))
    (sprite Dog :x 150)"""

PASSING = {
    "saved place": '{ hold = "right arrow" }, { check = "within 0.2 s", x_of = "cat", has = "grown" }',
    "a release keeps the moment": '{ wait = 0.1 }, { hold = "right arrow" }, { wait_frames = 4 },'
    '{ release = "right arrow" }, { check = "now", x_of = ["Sprite1", " CAT "], went_up_by = 20 }',
    "ten tenths are one": '{ press = "space" }, { check = "within 1 second", variable = "Score", went_up_by = 1 }',
    "remember": '"remember", { press = "space" }, { wait = 1 }, { press = "space" }, { wait = 1 },'
    '{ check = "at the end", variable = "score", went_up_by = 2 }',
    "looks": '{ press = "t" }, { check = "now", direction_of = "Cat", went_up_by = 20 },'
    '{ check = "now", direction_of = "Cat", is = 190 }, { check = "now", costume_of = "Cat", is = ["angry", "Cross"] },'
    '{ check = "now", size_of = "Cat", between = [40, 50] }, { check = "now", visibility_of = "Cat", is = "hidden" }',
    "data": '{ press = "n" }, { check = "now", stage = "backdrop", has = "changed" },'
    '{ check = "now", list = "bag", is = ["moon", 5.0] }, { check = "now", list = "bag", contains = 5 },'
    '{ check = "now", length_of = "bag", went_up_by = 2 }, { check = "now", variable = "word", contains = "NIGHT" }',
    "a bubble shorter than a frame": '{ press = "s" }, { check = "within 1 second", speech_of = "Cat", is = "blink" }',
    "a touch shorter than a frame": '{ press = "j" }, { check = "within 1 second", sprite = "Cat", touches = "Dog" }',
    "the editor's word for the mouse": "{ mouse_to = [150, 0] },"
    '{ check = "now", sprite = "Dog", touches = "mouse pointer" }',
    "a late question": '{ press = "q" }, { answer = "Ada" },'
    '{ check = "within 1 second", speech_of = "any sprite", is = "Hello Ada" }',
    "clicks take turns": '{ click = "Cat" }, { click_at = [-100, 100] }, { check = "now", clones_of = "Cat", is = 1 },'
    '{ check = "now", variable = "word", is = "-100100" }',
    "never for a time ends": '{ check = "never for 1 second", x_of = "Cat", above = 0 }, { hold = "right arrow" },'
    "{ wait = 1 }",
}
FAILING = {
    '{ check = "within 1 second", x_of = "cat", has = "grown", hint = "Use a loop." }': (
        "Expected the x position of Cat to grow from 0 within 1 second, but it was 0 "
        "(1 s into the test; last action: Green flag). Use a loop."
    ),
    '{ check = "always", x_of = "Cat", below = 10 }, { wait = 1 }, { hold = "right arrow" }, { wait = 1 }': (
        "Expected the x position of Cat always to be below 10, but it was 10 (1.07 s into the test"
    ),
    '{ check = "never", speech_of = "Cat", contains = "link" }, { press = "s" }, { wait = 1 }': (
        'Expected Cat never to say something with "link" in it, but the words were "Blink"'
    ),
    '{ press = "s" }, { check = "within 1 second", speech_of = "Cat", is = "Hi" }': 'but the words were "Blink"',
    '{ check = "never", sprite = "Cat", touches = "Dog" }, { press = "j" }': 'never to touch "Dog", but they touched',
    '{ check = "at the end", list = "bag", is = [] }, { press = "n" }': 'be empty at the end, but it was ["Moon", 5]',
    '{ check = "always", variable = "word", at_most = 3 }': 'always to be at most 3, but it was ""',
    '{ answer = 4 }, { check = "now", x_of = "Cat", is = 0 }': 'Expected a question to answer with "4", but none came',
    '{ check = "now", x_of = "Bird", is = 0 }': 'no sprite named "Bird". Its sprites are "Cat", "Dog".',
}
SQUARE = """(sprite Pen (script (flag) (erase) (pen-up) (go-xy {x} 0) (point 90) (pen-color "{colour}") (pen-down)
    (repeat {sides} (move 100) (turn-left 90) (wait {pause}))))"""
SAME_DRAWING = '{ check = "at the end", stage = "drawing", same_as = "solution" }'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tests").mkdir()
    return tmp_path / "tests"


def results_of(project, folder, tests, top=""):
    text = "".join(f'[[test]]\nname = "{n}"\nsteps = ["green flag", {steps}]\n' for n, steps in enumerate(tests))
    (folder / "behaviour.toml").write_text(top + text, encoding="utf-8")
    return judge(project_file=project, test_folder=folder).wait()


def square(x=0, colour="#0000ff", sides=4, pause=0):
    return SQUARE.format(x=x, colour=colour, sides=sides, pause=pause)


def test_checks_that_are_met_pass(build_project, folder):
    results = results_of(build_project(GAME), folder, PASSING.values())
    assert {name: result.details for name, result in zip(PASSING, results, strict=True) if result.status != "AC"} == {}


def test_a_failed_check_says_what_was_expected_and_seen(build_project, folder):
    results = results_of(build_project(GAME), folder, FAILING)
    for result, words in zip(results, FAILING.values(), strict=True):
        assert words in result.details
        assert result.status == "WA"


def test_failures_and_logs_come_from_the_workers_ready_to_translate(build_project, folder, pseudo_language):
    build_project(square(), "solution")
    tests = [*FAILING, *PASSING.values(), '{ check = "now", sprite = "Cat", touches = ["edge", "Dog"] }', SAME_DRAWING]
    own = ["Cat", "Dog", "Bird", "Use a loop.", "Blink", "blink", "link", "Hi", "Hello Ada", "Ada", "Moon", "moon"]
    own += ["score", "word", "bag", "angry", "Cross", "day", "NIGHT"]
    results = results_of(build_project(GAME), folder, tests, 'solution = "../solution.sb3"\n')
    assert english_of(results, *own) == set()
    assert [result.status for result in results].count("WA") == len(FAILING) + 2


def test_a_teacher_reads_a_failed_check_in_whole_sentences(build_project, folder):
    [result] = results_of(build_project(GAME), folder, list(FAILING)[:1])
    assert (
        "Expected within 1 second: the x position of Cat has grown. It stayed at 0. "
        "That was 1 s into the test (last action: Green flag). Use a loop."
    ) in translated(result.details)


def test_a_long_entry_is_cut_and_can_still_be_translated(build_project, folder, pseudo_language):
    steps = f'{{ check = "now", x_of = "Cat", is = 5, hint = "{"1" * 5000}" }}'
    [result] = results_of(build_project(GAME), folder, [steps])
    [entry] = messages(result, "fail")
    assert entry == result.details.removeprefix("Wrong Answer: ")[:1000]
    assert english_in(translated(entry), "Cat") == []


def test_a_test_with_no_check_stops_the_judging(build_project, folder):
    with pytest.raises(JudgeError, match=r"behaviour\.toml, line 1: .*checks nothing"):
        results_of(build_project(GAME), folder, ["{ wait = 1 }"])


def test_a_missing_solution_is_named_with_its_line(build_project, folder):
    with pytest.raises(JudgeError, match=r"behaviour\.toml, line 2: .*gone\.sb3"):
        results_of(build_project(GAME), folder, [SAME_DRAWING], '\nsolution = "gone.sb3"\n')


@pytest.mark.parametrize(
    ("pupil", "words"),
    [
        (square(x=2, colour="#ff0000", pause=5), None),
        ("(sprite Pen)", "nothing was drawn"),
        (square(x=10), "are extra"),
    ],
    ids=["slow, red and a little aside", "blank", "elsewhere"],
)
def test_drawings_are_compared_by_their_lines(build_project, folder, pupil, words):
    build_project(square(), "solution")
    [result] = results_of(build_project(pupil), folder, [SAME_DRAWING], 'solution = "../solution.sb3"\n')
    assert result.status == ("WA" if words else "AC")
    assert (words or "") in result.details


def test_the_picture_shows_a_missing_side_in_red(build_project, folder):
    build_project(square(pause=3), "solution")
    [result] = results_of(build_project(square(sides=3)), folder, [SAME_DRAWING], 'solution = "../solution.sb3"\n')
    picture = pygame.image.load(io.BytesIO(result.picture))
    left_side, right_side = ({picture.get_at((x + n, 130))[:3] for n in range(-2, 3)} for x in (240, 340))
    assert left_side == {(255, 255, 255), (215, 25, 28)}
    assert right_side == {(255, 255, 255), (180, 180, 180)}


def test_a_solution_that_fails_is_not_the_pupils_fault(build_project, folder):
    build_project(square(), "solution")
    steps = '{ check = "now", x_of = "Cat", is = 0 }, ' + SAME_DRAWING
    [result] = results_of(build_project(GAME), folder, [steps], 'solution = "../solution.sb3"\n')
    assert result.status == "RE"
    assert "solution fails this test itself" in result.details


def test_recorded_input_comes_again_on_the_same_frames(build_project, folder):
    project = build_project("""(list diary) (var frame 0)
        (sprite Cat
          (script (flag) (forever (change frame 1) (move 0)
            (if (or (key-down "a") (mouse-down)) (add diary (join frame (join "@" (mouse-x)))))))
          (script (when-key "a") (add diary (join "key " frame)))
          (script (flag) (ask "?") (add diary (join (answer) frame))))""")
    keys_and_mouse = {
        3: [Event(0, key="a", down=True)],
        5: [Event(0, key="a", down=True), Event(0, mouse=(1, 1)), Event(0, mouse=(7, 1))],
        7: [Event(0, key="a", down=False), Event(0, key="shift", down=True)],
        20: [Event(0, mouse=(30.5, 2), down=True)],
        21: [Event(0, mouse=(40, 2))],
        23: [Event(0, mouse=(40, 2), down=False)],
    }
    played, free_play = keys_and_mouse | {2: [FlagClick()], 12: [TypedAnswer("yes")]}, FreePlay(project.read_bytes())
    for frame in range(1, 31):
        free_play.play_frame(played.get(frame, ()))
    diary = tuple(map(str, free_play.machine.stage.lists[0]))
    assert len(diary) == 10

    steps = actions_from_recording(keys_and_mouse | {2: [actions.GreenFlag()], 12: [actions.Answer("yes")]}, 30)
    checks = (
        model.Check(model.When.NOW, model.Subject.LIST, ("diary",), model.Relation.IS, diary),
        model.Check(model.When.NOW, model.Subject.VARIABLE, ("frame",), model.Relation.IS, 29),
    )
    write(folder / "behaviour.toml", model.NoCodeSuite((model.Scenario("Recorded", steps + checks),)))
    [result] = judge(project_file=project, test_folder=folder).wait()
    assert result.status == "AC", result.details
