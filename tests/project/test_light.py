"""A light project is the project itself, less what is saved in its lists."""

from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from scratch_judge_gui.project import ListVariable, parse_project
from scratch_judge_gui.project.light import pack_light, unpack_light
from tests.project.old_files import image, sb, sb_stage, words
from tools import costly_projects as costly

PROGRAM = """(var n 1.5) (list saved "a" 2)
    (sprite Cat :x 10 :hidden (costume box :width 40 :height 20 :fill "#ff0000")
      (script (flag) (if-else (= n 1) (then (greet "😀")) (else (broadcast "go") (say _))))
      (define (greet who) :warp (say (join "hi " who))))"""


def plain(value):
    if isinstance(value, ListVariable):
        return value.id, value.name, len(value.items)
    if callable(value):
        return value()
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return [(key, plain(each)) for key, each in value.items()]
    return type(value)(map(plain, value)) if type(value) in (list, tuple) else (type(value), value)


def lightened(content):
    project = parse_project(content)
    return unpack_light(pack_light(project, ""), content, project.warnings)


def test_nothing_else_is_lost(build_project):
    old = sb(sb_stage(media=[image("dot", 3, 1, 1, words(0x4000_0000))]))
    for content in (build_project(PROGRAM).read_bytes(), old, b'{"targets":[{"isStage":true,"name":"\\ud83d"}]}'):
        assert plain(lightened(content)) == plain(parse_project(content))


def test_nothing_else_is_lost_of_real_projects(shared: Path):
    files = [file for file in sorted((shared / "projects").rglob("*.sb*")) if file.suffix in (".sb", ".sb2", ".sb3")]
    for content in (file.read_bytes() for file in files[::5] if file.name != "repeat.sb3"):
        assert plain(lightened(content)) == plain(parse_project(content))


def test_the_deepest_blocks_travel():
    scripts = lightened(costly.deep_scripts(990)).sprites[1].scripts
    assert sum(block.opcode == "control_repeat" for block in scripts[-1].walk()) == 990


def test_saved_items_cannot_be_mistaken_for_none(build_project):
    with pytest.raises(TypeError):
        list(lightened(build_project(PROGRAM).read_bytes()).stage.lists[0].items)
