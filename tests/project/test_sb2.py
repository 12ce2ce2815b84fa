import json
import subprocess
import sys

import pytest

from scratch_judge_gui.project import ProjectError, parse_project
from tests.project.old_files import FLAG, sb2, sb2_sprite, sb2_stage


def cat(*scripts, **more):
    return sb2(sb2_stage(sb2_sprite("Cat", *scripts, **more)))


def converted(block):
    return parse_project(cat([block])).sprites[1].scripts[0].blocks[0]


def test_loops_lists_and_custom_blocks_run(said_by):
    define = [
        ["procDef", "add %n if %b", ["n", "wanted"], [1, False], True],
        ["doIf", ["getParam", "wanted", "r"], [["append:toList:", ["*", ["getParam", "n", "r"], 2], "l"]]],
    ]
    main = [
        FLAG,
        ["doForLoop", "i", 4, [["call", "add %n if %b", ["readVariable", "i"], [">", ["readVariable", "i"], 2]]]],
        ["call", "add %n if %b", 50, False],
        ["say:", ["contentsOfList:", "l"]],
    ]
    assert said_by(cat(define, main, lists=[{"listName": "l", "contents": ["go"]}])) == ["go 6 8"]


def test_a_sprite_sees_its_own_variable_before_the_stages(said_by):
    show = [FLAG, ["say:", ["readVariable", "x"]]]
    own = sb2_sprite("Own", show, variables=[{"name": "x", "value": "first"}, {"name": "x", "value": "own"}])
    stage = sb2_stage(sb2_sprite("Other", show), own, variables=[{"name": "x", "value": "shared"}])
    assert said_by(sb2(stage)) == ["own", "shared"]


def test_a_variable_that_was_never_declared_is_made_on_the_stage():
    use = [["setVar:to:", "x", 1], ["setVar:to:", "y", 1]]
    owner = sb2_sprite("Owner", variables=[{"name": "y", "value": 0}])
    project = parse_project(sb2(sb2_stage(sb2_sprite("A", use), sb2_sprite("B", use), owner)))
    assert [variable.name for variable in project.stage.variables] == ["x", "y2", "y3"]


def test_messages_ignore_case_and_the_empty_one_gets_a_free_name(said_by):
    content = cat(
        [FLAG, ["doBroadcastAndWait", "MESSAGE1"], ["broadcast:", ""]],
        [["whenIReceive", "Message1"], ["say:", "named"]],
        [["whenIReceive", ""], ["say:", "empty"]],
    )
    assert said_by(content) == ["named", "empty"]
    assert sorted(parse_project(content).messages.values()) == ["message1", "message2"]


def test_obsolete_blocks_are_left_out_with_a_warning(said_by):
    content = cat([FLAG, ["motorOn"], ["say:", ["+", ["sensor:", "light"], 1]]], [["whenOld"], ["say:", "never"]])
    assert said_by(content) == ["11"]
    assert parse_project(content).warnings[0] == '"Cat" has the old block "motorOn", which Scratch 3 leaves out.'


@pytest.mark.parametrize(
    ("old", "opcode", "fields", "shadows"),
    [
        (["heading:", 45], "motion_pointindirection", {}, {"DIRECTION": ("math_angle", 45)}),
        (["comeToFront"], "looks_gotofrontback", {"FRONT_BACK": "front"}, {}),
        (["penColor:", -65536], "pen_setPenColorToColor", {}, {"COLOR": ("colour_picker", "#ff0000")}),
        (["timeAndDate", "day of week"], "sensing_current", {"CURRENTMENU": "DAYOFWEEK"}, {}),
        (
            ["getAttribute:of:", "v", "Stage"],
            "sensing_of",
            {"PROPERTY": "v"},
            {"OBJECT": ("sensing_of_object_menu", "_stage_")},
        ),
        (
            ["whenSensorGreaterThan", "video motion", 5],
            "videoSensing_whenMotionGreaterThan",
            {},
            {"REFERENCE": ("math_number", 5)},
        ),
        (["LEGO WeDo 2.0\x1fmotorOn", "motor"], "wedo2_motorOn", {}, {"MOTOR_ID": ("wedo2_menu_MOTOR_ID", "motor")}),
    ],
)
def test_a_block_gets_its_fields_and_shadows(old, opcode, fields, shadows):
    block = converted(old)
    assert (block.opcode, {name: field.value for name, field in block.fields.items()}) == (opcode, fields)
    assert shadows == {
        name: (shadow.opcode, field.value)
        for name, (shadow,) in block.inputs.items()
        for field in shadow.fields.values()
        if shadow.shadow
    }


def test_a_click_on_the_stage_has_its_own_hat():
    project = parse_project(sb2(sb2_stage(scripts=[[["whenClicked"]]])))
    assert project.stage.scripts[0].blocks[0].opcode == "event_whenstageclicked"


def test_scripts_keep_their_place_and_ids_are_the_same_on_every_load():
    content = cat([FLAG, ["doRepeat", 2, [["say:", ["+", 1, 2]]]]])
    first, second = (parse_project(content).sprites[1].scripts[0] for _ in range(2))
    ids = [block.id for block in first.walk()]
    assert ids == [block.id for block in second.walk()]
    assert len(set(ids)) == 7
    assert (first.x, first.y) == (15, 22)


def test_sprites_are_in_library_order_and_keep_layer_and_pose():
    pose = {"scratchX": 5, "scale": 0.5, "direction": 270, "rotationStyle": "leftRight", "visible": False}
    stage = sb2_stage(
        sb2_sprite("Back", indexInLibrary=2, **pose), sb2_sprite("Front", indexInLibrary=1), objName="Büh"
    )
    project = parse_project(sb2(stage))
    assert [(sprite.name, sprite.layer) for sprite in project.sprites] == [("Stage", 0), ("Front", 2), ("Back", 1)]
    back = project.sprites[2]
    assert (back.x, back.size, back.direction, back.rotation_style, back.visible) == (5, 50, -90, "left-right", False)


def test_monitors_name_their_variable_or_list():
    owner = sb2_sprite("Cat", lists=[{"listName": "l", "contents": []}])
    slider = {"target": "Stage", "cmd": "getVar:", "param": "v", "mode": 3, "sliderMax": 7, "visible": True}
    others = [{"target": "Cat", "cmd": "senseVideoMotion"}, {"target": "Cat", "cmd": "sensor:"}]
    project = parse_project(
        sb2(sb2_stage(slider, owner, {"listName": "l"}, *others, variables=[{"name": "v", "value": 0}]))
    )
    assert [(shown.id, shown.mode, shown.sprite, shown.visible, shown.slider_max) for shown in project.monitors] == [
        (project.stage.variables[0].id, "slider", None, True, 7),
        (project.sprites[1].lists[0].id, "list", "Cat", False, 100),
    ]


def test_a_backdrop_is_centred_and_keeps_its_text_layer():
    saved = {"baseLayerID": 2, "baseLayerMD5": "b", "bitmapResolution": 2, "textLayerID": 3, "textLayerMD5": "c.png"}
    (backdrop,) = parse_project(sb2(sb2_stage(costumes=[saved]), {"2.png": b"base", "3.png": b"text"})).stage.costumes
    assert (backdrop.format, backdrop.centre, backdrop.resolution, backdrop.from_scratch2) == (
        "png",
        (480, 360),
        2,
        True,
    )
    assert (backdrop.read(), backdrop.read_text_layer()) == (b"base", b"text")


def test_bare_json_may_hold_infinity_and_raw_tabs(said_by):
    text = json.dumps(sb2_stage(sb2_sprite("Cat", [FLAG, ["say:", float("-inf")], ["say:", "a\tb\b"]])))
    assert said_by(text.replace("\\t", "\t").encode()) == ["-Infinity", "a\tb"]


def test_a_single_sprite_is_explained():
    with pytest.raises(ProjectError, match="single sprite"):
        parse_project(json.dumps(sb2_sprite("Cat", scratchX=0)).encode())


def test_nesting_past_the_limit_is_refused():
    def nested(depth):
        return json.dumps(sb2_stage(scripts=[["@"]])).replace('"@"', '["not",' * depth + "false" + "]" * depth).encode()

    assert len(list(parse_project(nested(1000)).stage.scripts[0].walk())) == 1000
    with pytest.raises(ProjectError, match=r"old\.sb2 .*more than 1000 deep"):
        parse_project(nested(1002), "old.sb2")


def test_the_old_readers_are_imported_only_when_needed():
    code = "import sys, scratch_judge_gui.project; print([m for m in sys.modules if '.sb1' in m or '.sb2' in m])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "[]"
