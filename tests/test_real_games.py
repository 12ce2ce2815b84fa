"""Suites for two real games pass on the originals, and catch faults planted in copies."""

import json
import zipfile
from pathlib import Path

import pytest

from scratch_judge_gui import judge

SUITES = Path(__file__).parent / "suites"
FRUIT, PONG = "whisker/fruit-catching.sb3", "slicer69/colour-pong.sb3"

# In the sprite's first block with that opcode and that value typed into it, the value is replaced.
FAULTS = [
    (FRUIT, "Stage", "data_setvariableto", "0", "10", "Starts with no score and 30 seconds"),
    (FRUIT, "Bowl", "motion_movesteps", "-10", "10", "The bowl follows both arrows"),
    (FRUIT, "Apple", "data_changevariableby", "5", "1", "A caught apple scores 5"),
    (FRUIT, "Apple", "sensing_touchingcolor", "#ff0000", "#ff00ff", "A missed apple ends the game"),
    (FRUIT, "Stage", "control_wait", "1", "0.5", "A good player gets 30 seconds"),
    (PONG, "block", "operator_lt", "3", "2", "Builds the wall"),
    (PONG, "Paddle", "operator_lt", "-25", "250", "The paddle follows the keys and stops at the wall"),
    (PONG, "Basketball", "operator_lt", "1", "100", "The ball falls and comes back"),
    (PONG, "Rocketship", "motion_changexby", "-5", "0", "The rocket follows the mouse"),
    (PONG, "Rocketship", "operator_lt", "1", "2", "The rocket has one arrow at a time"),
    (PONG, "Basketball", "looks_costume", "green", "blue", "Shooting the green target turns the ball green"),
]


def plant(original, copy, sprite, opcode, old, new):
    with zipfile.ZipFile(original) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    project = json.loads(files["project.json"])
    blocks = next(target["blocks"] for target in project["targets"] if target["name"] == sprite)
    places = [
        (holder, index)
        for block in blocks.values()
        if block["opcode"] == opcode
        for holder, index in [
            *((given[1], 1) for given in block["inputs"].values() if isinstance(given[1], list)),
            *((field, 0) for field in block["fields"].values()),
        ]
        if str(holder[index]) == old
    ]
    holder, index = places[0]
    holder[index] = new
    with zipfile.ZipFile(copy, "w") as archive:
        for name, content in (files | {"project.json": json.dumps(project)}).items():
            archive.writestr(name, content)


def results_of(project, game):
    return judge(project_file=project, test_folder=SUITES / Path(game).stem).wait()


@pytest.mark.parametrize("game", [FRUIT, PONG])
def test_the_original_passes(shared, game):
    results = results_of(shared / "projects" / game, game)
    assert len(results) >= 5
    assert [(result.name, result.details) for result in results if result.status != "AC"] == []


@pytest.mark.parametrize(("game", "sprite", "opcode", "old", "new", "catcher"), FAULTS, ids=[row[-1] for row in FAULTS])
def test_a_planted_fault_is_caught(shared, tmp_path, game, sprite, opcode, old, new, catcher):
    plant(shared / "projects" / game, tmp_path / "faulty.sb3", sprite, opcode, old, new)
    verdicts = {result.name: result.status for result in results_of(tmp_path / "faulty.sb3", game)}
    assert verdicts[catcher] in ("WA", "TLE")
    assert "RE" not in verdicts.values()
