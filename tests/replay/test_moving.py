import json
import zipfile

import pytest

from scratch_judge_gui.engine import Event
from scratch_judge_gui.project.labels import find_block
from scratch_judge_gui.replay import FlagClick, FreePlay, TypedAnswer

CALLS = """(var n 0) (list input) (list output)
    (define (twice k) (change n k) (change n k))
    (script (flag) (twice (item input 1)) (add output n) (twice (item input 2)) (add output n))
    (script (flag) (show))"""


def opcode(replay):
    name = replay.view().block
    return find_block(replay.program.project.sprites[name.sprite], name.id).opcode


def variable(replay):
    return replay.view().variables[0]


@pytest.fixture
def calls(debug):
    return debug(CALLS, given="1\n10", expected="2\n22")


def test_stepping_goes_into_a_call_and_marks_what_changed(calls):
    calls.step_block(3)
    assert (opcode(calls), variable(calls).text, variable(calls).changed) == ("data_changevariableby", "1", True)
    assert [call.arguments for call in calls.view().calls] == [("1",)]
    calls.step_block(-1)
    assert (opcode(calls), variable(calls).text, variable(calls).changed) == ("procedures_call", "0", False)


def test_step_over_and_step_out(calls):
    calls.step_block(2)
    calls.step_over()
    assert (opcode(calls), variable(calls).text) == ("data_addtolist", "2")
    calls.step_block(2)
    calls.step_out()
    assert (opcode(calls), variable(calls).text, calls.view().depth) == ("data_addtolist", "22", 0)


def test_step_over_stays_with_its_script(debug):
    replay = debug("(script (flag) (wait 1) (say 1)) (script (flag) (repeat 5 (show)))", expected="1")
    replay.step_block(2)
    replay.step_over()
    assert (opcode(replay), replay.view().seconds) == ("looks_say", 1)


def test_breakpoints_stop_in_both_directions(calls):
    calls.step_block(3)
    calls.set_breakpoints({calls.view().calls[0].definition})
    calls.run_to_breakpoint()
    assert (variable(calls).text, calls.at_breakpoint) == ("12", True)
    calls.run_to_breakpoint(backwards=True)
    assert variable(calls).text == "1"


def test_going_to_changes_and_output_lines(calls):
    calls.seek(calls.length)
    assert calls.view().input_used == 2
    seen = []
    while calls.go_to_variable_change(0, 0):
        seen.append(variable(calls).text)
    assert seen == ["22", "12", "2", "1"]
    calls.seek(calls.length)
    assert calls.go_to_output_line(1)
    assert (calls.output_lines(0, 9), calls.view().input_used, calls.view().lists[1].changed_item) == (["2"], 1, 0)


def test_frames_and_questions(debug):
    replay = debug('(script (flag) (repeat 2 (ask "n?") (say (answer))))', given="4\n5", expected="4\n5")
    seen = []
    for _ in range(3):
        replay.step_frame()
        view = replay.view()
        seen.append((view.frame, view.question, view.input_used, view.output_lines))
    assert seen == [(1, "n?", 0, 0), (2, "n?", 1, 1), (3, None, 2, 2)]
    replay.step_frame(-1)
    assert replay.view().frame == 2
    assert [mark.kind for mark in replay.overview().marks] == ["question", "output", "question", "output"]


def test_a_stretch_dropped_to_save_memory_is_run_again(debug):
    source = """(var n 0) (var text "") (list l) (script (flag)
        (repeat 60000 (change n (random 1 9)) (add l n) (set text (join text "ab")) (delete l (random 1 90)))
        (say n))"""
    whole, lean = debug(source, time=60_000), debug(source, time=60_000, budget=1)
    for position in (5, 200_001, 100_003, whole.length):
        for replay in (whole, lean):
            replay.seek(position)
        assert lean.view() == whole.view()
        assert lean.list_items(0, 0, 0, 999) == whole.list_items(0, 0, 0, 999)


def with_slider(project, **saved):
    with zipfile.ZipFile(project) as archive:
        data = json.loads(archive.read("project.json"))
    (variable_id,) = data["targets"][0]["variables"]
    monitor = {"id": variable_id, "opcode": "data_variable", "mode": "slider", "x": 0, "y": 0, "visible": True}
    return json.dumps(data | {"monitors": [monitor | {"sliderMin": -5, "sliderMax": 5} | saved]}).encode()


@pytest.mark.parametrize("is_whole", [True, False])
def test_a_slider_is_dragged_and_the_project_does_not_feel_the_click(build_project, is_whole):
    project = build_project("""(var n 0) (sprite Cat
        (script (flag) (forever (set-x (* 2 n)) (if (mouse-down) (set-y 9)))))""")
    play = FreePlay(with_slider(project, isDiscrete=is_whole))

    def after(*actions):
        play.play_frame(actions)
        return play.scene().layers[0].x / 2, play.scene().layers[0].y

    value, _ = after(FlagClick(), Event(0, mouse=(-215, 150), down=True))
    assert -5 < value < 0 and (value == round(value)) == is_whole
    assert after(Event(0, mouse=(200, -100))) == (5, 0)
    assert after(Event(0, mouse=(-240, 0), down=False), Event(0, mouse=(-200, 150))) == (-5, 0)
    assert after(Event(0, mouse=(0, 0), down=True)) == (-5, 9)
    play.step_frame(-2)
    assert variable(play).text == "5"


def test_free_play_is_recorded_as_it_is_played(build_project):
    project = build_project("""(sprite Cat
        (script (flag) (ask "Name?") (say (answer)) (forever (if (key-down "right arrow") (change-x 5)))))""")
    play = FreePlay(project.read_bytes())
    for actions in ([FlagClick()], [], [TypedAnswer("Mai")], [Event(0, "right arrow", down=True)], [], []):
        play.play_frame(actions)
    assert (play.scene().layers[0].x, play.scene().layers[1].text) == (15, "Mai")
    play.step_frame(-2)
    assert play.scene().layers[0].x == 5
    play.play_frame()
    assert play.scene().layers[0].x == 20
