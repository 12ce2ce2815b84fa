import io
import json
from pathlib import Path

import pygame
import pytest

from scratch_judge_gui.cli.main import main
from scratch_judge_gui.stage import Clear, Line, PenLayer, Stamp
from tools import sbuild

PICTURES = sorted((Path(__file__).parents[1] / "cases").glob("*/picture-*.sbs"))
DRAWING = """
(sprite Cat :hidden (costume c :fill "#ff0000")
  (script (flag) (erase) (pen-size 9) (pen-down) (go-xy 100 0) (pen-up) (go-xy -100 0) (stamp)))
"""


@pytest.mark.parametrize("source", PICTURES, ids=lambda source: source.stem)
def test_screenshot_is_like_the_official_renderers(source, tmp_path):
    project, screenshot = tmp_path / "case.sb3", tmp_path / "stage.png"
    sbuild.build(source, project)
    arguments = json.loads(source.with_suffix(".json").read_text()).get("args", [])
    assert main(["run", str(project), "--json", "--screenshot", str(screenshot), *arguments]) == 0

    ours, official = (
        pygame.image.tobytes(pygame.image.load(path), "RGB") for path in (screenshot, source.with_suffix(".png"))
    )
    unlike = {at // 3 for at, (one, other) in enumerate(zip(ours, official, strict=True)) if abs(one - other) > 48}
    assert len(unlike) <= 480 * 360 / 100


def test_screenshot_that_cannot_be_saved_is_an_error(build_project, tmp_path, capsys):
    assert main(["run", str(build_project(DRAWING)), "--json", "--screenshot", str(tmp_path / "no" / "a.png")]) != 0
    assert "cannot be written" in capsys.readouterr().err


def test_drawing_stays_sharp_when_enlarged(run_wearing):
    stripe = run_wearing('<svg viewBox="0 0 10 10"><rect x="2.25" width="0.25" height="10"/></svg>', "(show)")
    assert [stripe.colour_at(x, -5, scale=4) for x in (2, 2.25, 2.5)] == [(255,) * 3, (0,) * 3, (255,) * 3]


def test_png_and_rgba_hold_the_same_opaque_pixels(run):
    picture = run(DRAWING).paint(scale=0.5)
    assert (picture.width, picture.height) == (240, 180)
    assert pygame.image.tobytes(pygame.image.load(io.BytesIO(picture.png())), "RGBA") == picture.rgba()
    assert set(picture.rgba()[3::4]) == {255}


def test_reported_marks_draw_the_same_picture_again(run):
    drawing = run(DRAWING)
    assert [type(mark) for mark in drawing.marks] == [Clear, Line, Line, Stamp]
    again = PenLayer(drawing.artwork)
    for mark in drawing.marks:
        again.apply(mark)
    assert drawing.paint(pen_layer=again).rgba() == drawing.paint().rgba()
    assert (drawing.colour_at(50, 0), drawing.colour_at(-100, 0)) == ((0, 0, 255), (255, 0, 0))


def test_copy_of_the_pen_layer_keeps_its_moment(run):
    drawing = run(DRAWING)
    before, copy = drawing.paint().rgba(), drawing.pen_layer.copy()
    drawing.pen_layer.apply(Line(0, 50, 0, 90, 5, (0, 0, 0), 1))
    assert drawing.colour_at(0, 70) == (0, 0, 0)
    assert drawing.paint(pen_layer=copy).rgba() == before


def test_no_mark_is_lost_from_a_very_long_drawing(run):
    drawing = run(DRAWING)
    for _ in range(60_000):
        drawing.pen_layer.apply(Line(0, 50, 0, 50, 1, (0, 0, 0), 1))
    assert (drawing.colour_at(50, 0), drawing.colour_at(0, 51)) == ((0, 0, 255), (0, 0, 0))
