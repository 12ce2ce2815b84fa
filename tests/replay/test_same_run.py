"""The debug run is the marked run, and its past is rebuilt truly."""

import json
import random
from pathlib import Path

import pytest

from scratch_judge_gui.cli.run import read_events
from scratch_judge_gui.engine import Machine, compile_project, play, snapshot
from scratch_judge_gui.engine.scene import scene_of
from scratch_judge_gui.project import load_project
from scratch_judge_gui.replay import FlagClick, FreePlay, recorder
from scratch_judge_gui.replay.pictures import Pictures
from scratch_judge_gui.replay.recording import Recording
from tools import sbuild
from tools.random_programs import random_program

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*/*.sbs"))


def final_state(project, case, events, probed):
    flags = case.get("args", [])
    answers, said = iter(case.get("input", "").splitlines()), []
    program, pictures = compile_project(project, probes=probed), Pictures(project)
    probes = recorder.Recorder(program, Recording(), pictures.flatten) if probed else None
    machine = Machine(
        program,
        turbo="--no-turbo" not in flags,
        on_speech=said.append,
        answer=lambda question: next(answers, None),
        pixels=pictures.pixels(probes.pen_mark if probes else lambda mark: None),
        probes=probes,
    )
    if probes:
        probes.begin(machine)
    seconds = float(flags[flags.index("--seconds") + 1]) if "--seconds" in flags else 10
    return snapshot(machine, play(machine, seconds, events), said), machine.steps


@pytest.mark.parametrize("source", CASES, ids=lambda case: case.stem)
def test_probes_change_neither_a_recorded_case_nor_its_steps(source, tmp_path):
    case = json.loads(source.with_suffix(".json").read_text(encoding="utf-8"))
    sbuild.build(source, tmp_path / "case.sb3")
    (tmp_path / "events").write_text(json.dumps(case.get("events", [])))
    given = load_project(tmp_path / "case.sb3"), case, read_events(tmp_path / "events")
    assert final_state(*given, probed=True) == final_state(*given, probed=False)


@pytest.mark.parametrize("seed", range(60))
def test_probes_do_not_change_a_random_program(build_project, seed):
    given = load_project(build_project(random_program(seed))), {"input": "1\nx\n" * 9}, []
    assert final_state(*given, probed=True) == final_state(*given, probed=False)


def everything_shown(replay, pen):
    view = replay.view()
    items = [replay.list_items(row.owner, row.number, 0, 999) for row in view.lists]
    return repr((view, replay.scene(), items, replay.output_lines(0, 999))), pen and replay.picture(0.25).rgba


DRAWING = """(sprite Cat (script (flag) (repeat 3 (erase) (pen-down)
    (repeat 150 (move (random 1 40)) (turn-right 71) (pen-change "color" 3) (if (= (random 1 9) 1) (stamp))))))"""


@pytest.mark.parametrize("seed", [*range(40), "drawing"])
def test_n_steps_forward_and_k_back_is_n_minus_k_forward(build_project, monkeypatch, seed):
    monkeypatch.setattr(recorder, "_LEAST_EVENTS", 40)
    monkeypatch.setattr(recorder, "_MOST_LOOSE_MARKS", 30)
    pen = seed == "drawing"
    replay = FreePlay(build_project(DRAWING if pen else random_program(seed)).read_bytes(), turbo=pen)
    for frame in range(8):
        replay.play_frame([FlagClick()] * (frame == 0))
        assert repr(replay.scene()) == repr(scene_of(replay.machine))
        assert [variable.text for variable in replay.view(inspected=0).variables] == [
            replay.machine.read_variable(recorder.Slot(0, n)) for n in range(len(replay.machine.stage.variables))
        ]

    dice = random.Random(seed)
    for _ in range(10):
        replay.seek(0)
        forward = dice.randint(1, min(3000, replay.length))
        for _ in range(forward):
            replay.seek(replay.position + 1)
        back = dice.randint(0, min(forward, 60))
        for _ in range(back):
            replay.seek(replay.position - 1)
        from_later = everything_shown(replay, pen)
        replay.seek(0)
        replay.seek(forward - back)
        assert everything_shown(replay, pen) == from_later
