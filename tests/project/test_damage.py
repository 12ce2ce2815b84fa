"""Whatever is done to a file, it opens and runs or is refused by name."""

import contextlib
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from scratch_judge_gui.engine import Machine, MemoryLimit, OutOfMemory, compile_project, play
from scratch_judge_gui.project import ProjectError, parse_project
from tests.project import old_files
from tests.project.old_files import FLAG, OLD_FLAG, sb, sb2, sb2_sprite, sb2_stage, sb_sprite, sb_stage
from tests.project.test_load import places
from tests.project.test_sb1 import FORMS, SOUNDS

BODY = [["doRepeat", 2, [["append:toList:", ["readVariable", "n"], "l"], ["broadcast:", "go"]]], ["playSound:", "s"]]
SB2_STAGE = sb2_stage(
    sb2_sprite(
        "Cat",
        [FLAG, *BODY, ["call", "f %n", 1], ["penColor:", -1]],
        [["procDef", "f %n", ["a"], [1], False], ["say:", ["getParam", "a", "r"]]],
        sounds=[{"soundName": "s", "soundID": 0, "md5": "s.wav", "rate": 8000, "sampleCount": 8}],
        lists=[{"listName": "l", "contents": [1]}],
        direction=90,
        scale=1,
        indexInLibrary=1,
    ),
    {"target": "Stage", "cmd": "getVar:", "param": "n", "mode": 1},
    {"listName": "l"},
    variables=[{"name": "n", "value": 0}],
)
SB2 = sb2(SB2_STAGE, {"0.wav": old_files.wav(8, 8000)})
MEDIA = [saved for saved, _ in FORMS + SOUNDS]
SB = sb(sb_stage(sb_sprite("Cat", [OLD_FLAG, *BODY], lists={"l": [1.5]}, media=MEDIA), variables={"n": 0}))
JUNK = [None, True, -1, 1e308, float("nan"), "", "call", "procDef", "doIf", "%n", [], [[]], ["xpos"], [["hide"]], {}]


def check(content):
    try:
        project = parse_project(content, "hand-in")
    except ProjectError as error:
        assert str(error).startswith("hand-in ")
        return
    for sprite in project.sprites:
        assert all(isinstance(asset.read(), bytes | None) for asset in [*sprite.costumes, *sprite.sounds])
    machine = Machine(compile_project(project), skip_unknown=True, memory=MemoryLimit(10**6))
    with contextlib.suppress(OutOfMemory):
        play(machine, 0.1)
    assert machine.frames > 0


@settings(max_examples=300)
@given(st.data())
def test_scratch2_json_with_junk_in_it(data):
    damaged = json.loads(json.dumps(SB2_STAGE))
    for _ in range(3):
        holder, key = data.draw(st.sampled_from(list(places(damaged))))
        holder[key] = json.loads(json.dumps(data.draw(st.sampled_from(JUNK))))
    check(sb2(damaged))


@settings(max_examples=600)
@given(st.data())
def test_a_file_with_changed_bytes(data):
    damaged = bytearray(data.draw(st.sampled_from([SB, SB2])))
    changes = st.tuples(st.integers(0, len(damaged) - 1), st.integers(0, 255))
    for position, byte in data.draw(st.lists(changes, min_size=1, max_size=3)):
        damaged[position] = byte
    check(bytes(damaged))
