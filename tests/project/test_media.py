import json
import struct

import pytest

from scratch_judge_gui.project import parse_project
from tests.project.old_files import SVG, wav, zipped

STAND_IN = 1 / 22050
MP3_FRAME = b"\xff\xfb\x90\x00".ljust(400, b"\0")  # 128 kilobits a second
ADPCM = b"RIFF\0\0\0\0WAVE" + struct.pack(
    "<4sIHHIIHHHH4sI", b"fmt ", 20, 17, 1, 8000, 0, 512, 4, 2, 1017, b"data", 1034
)


def saved_project(costumes=({"name": "look", "md5ext": "look.svg"},), sounds=()):
    return json.dumps({"targets": [{"isStage": True, "name": "Stage", "costumes": costumes, "sounds": sounds}]})


def load(files, **media):
    return parse_project(zipped({"project.json": saved_project(**media), "look.svg": SVG, **files}))


@pytest.mark.parametrize(
    ("content", "saved", "seconds"),
    [
        (wav(4000, 8000), {}, 0.5),
        (wav(4000, 8000), {"rate": 10, "sampleCount": 900}, 0.5),
        (wav(4000, 8000)[:-4000], {}, 0.25),
        (ADPCM + bytes(1034), {}, 2046 / 8000),
        (MP3_FRAME * 40, {}, 1.0),
        (b"ID3\4\0\0\0\1\0\0" + bytes(16384) + MP3_FRAME * 40, {}, 1.0),
        (MP3_FRAME[:36] + b"Xing\0\0\0\1\0\0\0\x64" + MP3_FRAME, {}, 100 * 1152 / 44100),
        (MP3_FRAME * 40, {"rate": 1000, "sampleCount": 980}, 0.98),
    ],
    ids=["wav", "wrong figures", "cut short", "adpcm", "mp3", "tagged mp3", "counted mp3", "mp3 as saved"],
)
def test_a_sound_lasts_as_long_as_its_file(content, saved, seconds):
    project = load({"s.wav": content}, sounds=[{"name": "s", "md5ext": "s.wav", **saved}])
    assert (project.stage.sounds[0].seconds, project.warnings) == (pytest.approx(seconds), [])


@pytest.mark.parametrize(("files", "fault"), [({}, "missing from the file"), ({"s.wav": "a letter"}, "damaged")])
def test_a_sound_that_cannot_play_has_a_stand_in(files, fault):
    project = load(files, sounds=[{"name": "Meow", "md5ext": "s.wav", "rate": 1, "sampleCount": 5}])
    assert project.stage.sounds[0].seconds == STAND_IN
    assert project.warnings == [f'The sound "Meow" of "Stage" is {fault}, so it takes no time.']


def test_a_missing_costume_is_named():
    project = load({}, costumes=[{"name": "sky", "md5ext": "gone.png"}])
    assert project.stage.costumes[0].read() is None
    assert project.warnings == ['The costume "sky" of "Stage" is missing from the file, so a stand-in is drawn.']


def test_many_warnings_are_cut_short_and_bare_json_gets_one():
    costumes = [{"name": f"sky {number}", "md5ext": "gone.png"} for number in range(50)]
    assert load({}, costumes=costumes).warnings[20:] == ["There are 30 more warnings about the project's file."]
    (summary,) = parse_project(saved_project(costumes).encode()).warnings
    assert "no costumes or sounds" in summary


@pytest.mark.parametrize(("saved", "resolution"), [({"bitmapResolution": 1}, 1), ({"bitmapResolution": 2}, 2), ({}, 2)])
def test_a_bitmap_is_found_by_its_id_and_is_double_unless_it_says_1(saved, resolution):
    costumes = [{"assetId": "a", "dataFormat": "png", "md5ext": "stale.png", **saved}]
    (costume,) = load({"a.png": b"pixels"}, costumes=costumes).stage.costumes
    assert (costume.read(), costume.resolution) == (b"pixels", resolution)
