import contextlib
import json
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scratch_judge_gui.engine import Machine, MemoryLimit, OutOfMemory, compile_project, play
from scratch_judge_gui.project import ProjectError, load_project

PROGRAM = """
    (var n 1) (list l "a" 2)
    (sprite Cat (var own 0)
      (script (flag) (repeat 2 (twice n) (broadcast "go")) (say (item l 1)))
      (script (when-receive "go") (add l own))
      (define (twice x) :warp (set n (* x 2))))
"""


@pytest.fixture
def saved(build_project):
    with zipfile.ZipFile(build_project(PROGRAM)) as archive:
        return json.loads(archive.read("project.json"))


def zipped(path, **files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name.replace("_", "."), content)
    return path


def test_the_format_is_told_by_content(saved, tmp_path):
    bare = tmp_path / "bài tập 1.sb3"
    bare.write_text(json.dumps(saved), encoding="utf-8-sig")
    packed = zipped(tmp_path / "homework.txt", project_json=json.dumps(saved))
    for path in (bare, packed):
        assert [sprite.name for sprite in load_project(path).sprites] == ["Stage", "Cat"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"https://example.org/projects/1", "not a Scratch project"),
        (b"%PDF-1.4 \xff\xfe", "not a Scratch project"),
        (b'{"name": "x"}', "not a Scratch project"),
        (b'{"targets": [', "line 1"),
        (b'{"targets": []}', "no stage"),
        (b'{"a":' * 100_000, "nested"),
        (b"PK\x03\x04 and no more", "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_project_is_named_with_its_cause(tmp_path, content, cause):
    (tmp_path / "work.sb3").write_bytes(content)
    with pytest.raises(ProjectError, match=rf"work\.sb3 .*{cause}"):
        load_project(tmp_path / "work.sb3")


@pytest.mark.parametrize(
    ("name", "cause"), [("word_xml", "no project.json"), ("sprite_json", "single sprite"), ("a_sb3", "unpack it")]
)
def test_another_kind_of_zip_is_explained(tmp_path, name, cause):
    with pytest.raises(ProjectError, match=cause):
        load_project(zipped(tmp_path / "work.sb3", **{name: "{}"}))


def test_a_missing_file_and_a_folder_are_explained(tmp_path):
    with pytest.raises(ProjectError, match="does not exist"):
        load_project(tmp_path / "gone.sb3")
    with pytest.raises(ProjectError, match="is a folder"):
        load_project(tmp_path)


def test_json_that_unpacks_past_the_limit_is_refused(tmp_path):
    with pytest.raises(ProjectError, match="more than 100 MB"):
        load_project(zipped(tmp_path / "bomb.sb3", project_json=" " * 101 * 1024 * 1024))


def test_blocks_in_a_ring_are_refused(saved, tmp_path):
    saved["targets"][1]["blocks"]["Cat-1"]["next"] = "Cat-0"
    with pytest.raises(ProjectError, match="ring"):
        load_project(zipped(tmp_path / "ring.sb3", project_json=json.dumps(saved)))


def test_nesting_past_the_limit_is_refused(build_project):
    load_project(build_project(PROGRAM))  # raises the recursion limit, which building the next one needs
    with pytest.raises(ProjectError, match="more than 1000 deep"):
        load_project(build_project("(script (flag) (say " + "(not " * 1001 + "_" + ")" * 1003))


def test_names_and_directions_are_mended(saved, tmp_path):
    saved["targets"][1] |= {"direction": -180, "costumes": saved["targets"][1]["costumes"][:1] * 3}
    saved["targets"].append(saved["targets"][1])
    _, first, second = load_project(zipped(tmp_path / "twins.sb3", project_json=json.dumps(saved))).sprites
    assert (first.name, second.name, first.direction) == ("Cat", "Cat2", 180)
    assert len({costume.name for costume in first.costumes}) == 3


def test_a_lost_typed_value_is_taken_from_the_first_block_like_it(build_project, said_by):
    with zipfile.ZipFile(build_project('(sprite Cat (script (flag) (say "first") (say "second")))')) as archive:
        saved = json.loads(archive.read("project.json"))
    says = [block for block in saved["targets"][1]["blocks"].values() if block["opcode"] == "looks_say"]
    says[1]["inputs"]["MESSAGE"] = [1, "lost"]
    assert said_by(json.dumps(saved).encode()) == ["first", "first"]


def places(value):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield value, key
        yield from places(child)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_a_damaged_project_runs_or_is_refused(saved, tmp_path, data):
    damaged = json.loads(json.dumps(saved))
    junk = st.sampled_from([None, True, -1, 1e300, "", "Cat-2", "[", [], [12], [1, None], {}, "data_addtolist"])
    for _ in range(3):
        holder, key = data.draw(st.sampled_from(list(places(damaged)) or [({}, "x")]))
        holder[key] = json.loads(json.dumps(data.draw(junk)))
    (tmp_path / "project.json").write_text(json.dumps(damaged))
    try:
        project = load_project(tmp_path / "project.json")
    except ProjectError as error:
        assert "project.json" in str(error)
    else:
        machine = Machine(compile_project(project), skip_unknown=True, memory=MemoryLimit(10**6))
        with contextlib.suppress(OutOfMemory):
            play(machine, 0.1)
        assert machine.frames > 0
