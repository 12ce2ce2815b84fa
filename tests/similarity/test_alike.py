import io
import json
import random
import zipfile

import pytest

from scratch_judge_gui.messages import parts_of
from scratch_judge_gui.project import load_project
from scratch_judge_gui.similarity import find_alike, traits_of
from tests.similarity.classes import commands, game, program, saver, script
from tools.disguise import disguised

DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M1,2c3.5,9 7,30 31,8z"/></svg>'


@pytest.fixture
def save(build_project):
    return saver(build_project)


@pytest.fixture
def others(save):
    return [save(game(seed)) for seed in range(100, 112)]


def compare(files, given=(), earlier=()):
    return find_alike(*([traits_of(content, "file") for content in each] for each in (files, given, earlier)))


def pairs(*classes, **more):
    """The code of each pair's first sentence."""
    return {pair.indexes: parts_of(pair.evidence[0])[0].code for pair in compare(*classes, **more).pairs}


def edited(content, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(packed, "w") as new:
        project = json.loads(old.read("project.json"))
        change(project)
        for name in old.namelist():
            new.writestr(name, json.dumps(project) if name == "project.json" else old.read(name))
    return packed.getvalue()


def moved(content, x=5):
    return edited(content, lambda project: project["targets"][1].update(x=x))


def small_answer(dice):
    adding = dice.choice(["(change a (answer))", "(set a (+ a (answer)))", "(set b (answer)) (change a b)"])
    saying = dice.choice(["(say a)", '(say (join "The sum of them is " a))', "(say-for a 2)", "(think a)"])
    first = dice.choice(["(set a 0)", "(set a 0) (show)", "(set b 0) (set a 0)", "(hide-var a) (set a 0)"])
    return program(f'(script (flag) {first} (repeat 5 (ask "What is the number?") {adding}) {saying})')


@pytest.mark.parametrize("thorough", [False, True])
def test_a_disguised_copy_is_found_and_nobody_else(others, thorough):
    for source in range(4):
        copy = disguised(others[source], random.Random(source), thorough=thorough)
        assert pairs([*others, copy]) == {(source, 12): "similar.structure"}


def test_a_copy_is_found_under_scripts_of_ones_own(save, others):
    dice = random.Random(1)
    assert pairs([save(game(1)), save(game(1, script(dice) + script(dice))), *others]) == {(0, 1): "similar.structure"}


def test_blocks_that_were_slipped_in_are_not_among_the_matches(others):
    (pair,) = compare([*others, copy := disguised(others[0], random.Random(0))]).pairs
    matched = [sum(len(each.blocks[side]) for each in pair.scripts) for side in (0, 1)]
    assert matched[0] == matched[1] == traits_of(others[0], "").blocks < traits_of(copy, "").blocks


def test_a_class_of_two(save):
    assert pairs([save(game(1)), save(game(1))]) == {(0, 1): "similar.structure"}
    assert pairs([save(game(1)), save(game(2))]) == pairs([save(game(1))]) == pairs([]) == {}


def test_a_small_task_gives_only_hard_evidence(save):
    dice = random.Random(0)
    files = [save(small_answer(dice)) for _ in range(35)]
    assert compare(files).is_too_small
    assert pairs(files) == {}
    assert pairs([*files, files[3], moved(files[7])]) == {(3, 35): "similar.identical", (7, 36): "similar.ids"}


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("has_long_ids", [False, True])
def test_edits_of_one_starter_raise_no_pair(build_project, save, is_named, has_long_ids):
    dice = random.Random(0)
    starter = save(game(1)) if has_long_ids else build_project(game(1)).read_bytes()

    def add_blocks(project):
        blocks = project["targets"][1]["blocks"]
        project["targets"][1]["x"] = dice.random()
        ends = [key for key, block in blocks.items() if block.get("topLevel")]
        for _ in range(dice.randint(1, 3)):
            above, key = dice.choice(ends), f"{dice.getrandbits(96):x}"
            opcode = dice.choice(["looks_show", "looks_hide", "sensing_resettimer", "looks_nextbackdrop"])
            blocks[key] = {"opcode": opcode, "next": blocks[above]["next"], "inputs": {}, "fields": {}}
            blocks[above]["next"] = key

    assert pairs([edited(starter, add_blocks) for _ in range(35)], [starter] * is_named) == {}


def test_the_untouched_starter_is_no_copy(save):
    starter = save(game(1))
    files = [starter, starter, *(moved(starter, x) for x in range(8))]
    assert pairs(files) == pairs(files[:3], [starter]) == {}


def test_what_the_solution_holds_is_left_out(save, others):
    files = [save(game(1)), save(game(1)), *others]
    assert pairs(files) == {(0, 1): "similar.structure"}
    assert pairs(files, [save(game(1))]) == {}


def test_short_ids_mean_nothing(build_project):
    files = [build_project(game(seed)).read_bytes() for seed in (1, 2)]
    first, second = ({each for outline in traits_of(file, "").outlines for each in outline.ids} for file in files)
    assert len(first & second) > 10
    assert pairs(files) == {}


@pytest.mark.parametrize(
    ("name", "picture", "is_evidence"),
    [
        ("costume1", DRAWING, True),
        ("Dinosaur4-a2", DRAWING, False),
        ("Kostüm1", DRAWING.replace("<path", '<path stroke="#001026"'), False),
        ("costume1", '<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"></svg>', False),
    ],
)
def test_only_an_own_drawing_is_evidence(tmp_path, save, others, name, picture, is_evidence):
    (tmp_path / "picture.svg").write_text(picture)
    files = [save(game(seed, f'(costume {name} :file "picture.svg" :cx 1 :cy 1)')) for seed in (1, 2)]
    assert pairs([*files, *others]) == ({(0, 1): "similar.pictures"} if is_evidence else {})


def test_a_renamed_library_picture_is_no_evidence(shared, tmp_path, save, others):
    project = load_project(shared / "classes" / "pong" / "pupil-01.sb3")
    ball = next(sprite for sprite in project.sprites if sprite.name == "Ball").costumes[0]
    (tmp_path / "ball.svg").write_bytes(ball.read())
    costume = '(costume mine :file "ball.svg" :cx 1 :cy 1)'
    assert pairs([save(game(1, costume)), save(game(2, costume)), *others]) == {}


def test_leftovers_count_only_together(save, others):
    loose, unused = f"(script {commands(random.Random(3), 3)})", "(var scroe 0) (var tmp 0) (var lives 0)"
    assert pairs([save(game(1, unused)), save(game(2, unused)), *others]) == {}
    assert pairs([save(game(1, loose + unused)), save(game(2, loose + unused)), *others]) == {(0, 1): "similar.loose"}


def test_an_earlier_class_is_compared_with_this_one_only(save, others):
    earlier = [save(game(1)), twice := save(game(2)), twice]
    assert pairs([save(game(1)), *others], earlier=earlier) == {(0, 13): "similar.structure"}


def test_a_very_long_script_is_compared(save, others):
    long = save(program(f"(script (flag) {commands(random.Random(0), 1500)})"))
    assert (0, 1) in pairs([long, disguised(long, random.Random(0), extra=0.02), *others])


@pytest.mark.parametrize("name", ["fruit", "pong"])
def test_in_a_real_class(shared, name):
    files = [path.read_bytes() for path in sorted((shared / "classes" / name).glob("*.sb3"))]
    copies = [disguised(content, random.Random(0)) for content in files[:4]]
    found, planted = set(pairs(files + copies)), {(at, len(files) + at) for at in range(4)}
    assert planted <= found
    assert len(found - planted) <= 2
