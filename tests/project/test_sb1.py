import io
import struct
import wave

import pygame
import pytest

from scratch_judge_gui.project import ProjectError, parse_project
from tests.project.old_files import OLD_FLAG, Raw, box, colour, image, point, sb, sb_sprite, sb_stage, sound, words

CLEAR, BLACK, WHITE = (0, 0, 0, 0), (0, 0, 0, 255), (255, 255, 255, 255)
RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
# Six words: one skipped, one of a repeated byte, two of a repeated word, and two as they are.
RUNS = bytes([6, 4, 5, 255, 10, 0, 255, 0, 0, 11, 255, 0, 255, 0, 0, 0, 0, 255])
FORMS = [
    (image("compressed", 3, 2, 32, RUNS), [CLEAR, WHITE, RED, RED, GREEN, BLUE]),
    (image("long run", 60, 1, 32, bytes([255, 0, 0, 0, 60, 224, 241, 255])), [WHITE] * 60),
    (image("16 bits", 1, 2, 16, words(0x7C00_1234, 0)), [(248, 0, 0, 255), CLEAR]),
    (image("8 bits", 4, 1, 8, words(0x00_04_1C_2F)), [CLEAR, RED, (135, 135, 135, 255), (0, 51, 51, 255)]),
    (
        image("2 bits", 2, 2, 2, words(0x4000_0000, 0x1000_0000), [colour(255, 0, 0), colour(0, 0, 255)]),
        [BLUE, RED, RED, BLUE],
    ),
    (image("1 bit", 3, 1, 1, words(0x4000_0000)), [WHITE, BLACK, WHITE]),
]
SOUNDS = [
    (sound("plain", struct.pack(">3h", 1, -2, 300)), (1, -2, 300)),
    (sound("compressed", compressed=bytes([0x77, 0xF0]), bits=4), (11, 41, -22, -13)),
]


def test_old_blocks_run_as_their_successors(said_by):
    count = ["readVariable", "n"]
    cat = sb_sprite(
        "Mèo",
        [
            OLD_FLAG,
            ["scratchComment", "a note", True, 100],
            ["changeVariable", "n", "setVar:to:", ["\\\\", ["abs", -7], 4]],
            ["doBroadcastAndWait", "Count"],
            ["say:", ["contentsOfList:", "l"]],
            ["stopAll"],
            ["say:", "never"],
        ],
        [
            ["EventHatMorph", "count"],
            [
                "doForeverIf",
                [">", count, 0],
                [
                    ["append:toList:", count, "l"],
                    ["changeVariable", "n", "changeVar:by:", -1],
                    ["doIf", ["=", count, 0], [["doReturn"]]],
                ],
            ],
        ],
        lists={"l": ["số"]},
    )
    assert said_by(sb(sb_stage(cat, variables={"n": 0}))) == ["số 3 2 1"]


def test_sprites_the_stage_and_colours_become_menu_choices():
    dog, script = sb_sprite("Dog"), []
    stage = sb_stage(sb_sprite("Cat", script), dog)
    script += [["pointTowards:", dog], ["touching:", "edge"], ["getAttribute:of:", "v", stage]]
    script += [["penColor:", colour(1, 2, 3)]]
    blocks = parse_project(sb(stage)).sprites[1].scripts[0].walk()
    chosen = [field.value for block in blocks if block.shadow for field in block.fields.values()]
    assert chosen == ["Dog", "_edge_", "_stage_", "#010203"]


def test_a_sprite_keeps_its_pose_and_layer():
    looks = [image("a"), image("b", pixels=words(1), centre=(4, 6))]
    cat = sb_sprite("Cat", media=looks)
    cat.fields |= {0: box(250, 100), 4: 1, 11: looks[1], 13: point(1.5, 1.5), 14: 45.0, 15: "none", 18: True}
    _, front, back = parse_project(sb(sb_stage(cat, sb_sprite("Dog")))).sprites
    assert (front.x, front.y, front.size, front.direction, front.costume) == (14, 74, 150, 135, 1)
    assert (front.visible, front.draggable, front.rotation_style) == (False, True, "don't rotate")
    assert front.layer > back.layer


@pytest.mark.parametrize(("saved", "pixels"), FORMS, ids=[saved.fields[0] for saved, _ in FORMS])
def test_a_form_becomes_a_png(saved, pixels):
    (costume,) = parse_project(sb(sb_stage(media=[saved]))).stage.costumes
    picture = pygame.image.load(io.BytesIO(costume.read()))
    assert list(struct.iter_unpack("4B", pygame.image.tobytes(picture, "RGBA"))) == pixels


def test_a_jpeg_is_kept_and_a_form_with_text_comes_before_it():
    photo, lettered = image("photo"), image("lettered")
    photo.fields[4] = lettered.fields[4] = b"\xff\xd8 photo"
    lettered.fields[5] = image("", 7, 1).fields[1]
    first, second = parse_project(sb(sb_stage(media=[photo, lettered]))).stage.costumes
    assert (first.format, first.read()) == ("jpg", b"\xff\xd8 photo")
    assert pygame.image.load(io.BytesIO(second.read())).get_size() == (7, 1)


@pytest.mark.parametrize(("saved", "samples"), SOUNDS, ids=[saved.fields[0] for saved, _ in SOUNDS])
def test_a_sound_becomes_a_wav(saved, samples):
    (loaded,) = parse_project(sb(sb_stage(media=[image("look"), saved]))).stage.sounds
    with wave.open(io.BytesIO(loaded.read())) as file:
        assert (file.getframerate(), struct.unpack(f"{len(samples)}h", file.readframes(99))) == (11025, samples)
    assert loaded.seconds == len(samples) / 11025


def test_a_large_whole_number_is_0_as_in_the_editor_with_a_warning():
    project = parse_project(sb(sb_stage(variables={"big": Raw(b"\6\0\5\0\0\0\0\1")})))
    assert project.stage.variables[0].value == 0
    assert "becomes 0" in project.warnings[0]


def test_a_form_too_large_to_unpack_counts_as_missing():
    project = parse_project(sb(sb_stage(media=[image("vast", 100_000, 100_000)])))
    assert project.stage.costumes[0].read() is None
    assert '"vast" of "Stage" is missing' in project.warnings[0]


def ring():
    block = ["not"]
    block.append(block)
    return block


def nested(depth, branches):
    block = ["xpos"]
    for _ in range(depth):
        block = ["+", *[block] * branches]
    return block


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (sb(sb_stage(scripts=[[ring()]])), "ring"),
        (sb(sb_stage(scripts=[[nested(60, 2)]])), "tangle"),
        (sb(sb_stage(*[sb_sprite("Cat", lists={"l": [1] * 1000})] * 1000)), "tangle"),
        (sb(sb_stage(scripts=[[nested(1002, 1)]])), "1000 deep"),
        (sb(sb_stage(scripts=[[nested(20_000, 1)]])), "1000 deep"),
        (sb(Raw(b"\x14\0\0\0\1" * 20_000)), "nested"),
        (sb(Raw(b"\x14\xff\xff\xff\xff")), "cut short"),
        (sb(Raw(b"\x14\0\x30\0\0" + b"\1" * 0x300000)), "more than 2,000,000 values"),
        (sb(sb_stage())[:-3], "cut short"),
        (sb(["no stage"]), "no stage"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_hostile_file_is_refused_by_name(content, cause):
    with pytest.raises(ProjectError, match=rf"old\.sb .*{cause}"):
        parse_project(content, "old.sb")
