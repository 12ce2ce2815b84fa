import base64
import io
import struct
import zlib

import pygame
import pytest

from scratch_judge_gui.engine import Machine, compile_project
from scratch_judge_gui.engine.scene import scene_of
from scratch_judge_gui.project import Costume, load_project
from scratch_judge_gui.stage import Artwork, Painter

RED, WHITE = (255, 0, 0), (255, 255, 255)
SQUARE = '<rect width="20" height="20" fill="red"/>'
EVERYTHING = """
(pen-down) (stamp) (bounce) (move 10) (say "!")
(say (join (touching "_mouse_") (join (touching "Cat") (join (touching-color "#ffffff") (touching "_edge_")))))
"""


def svg(content, box="0 0 20 20"):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{content}</svg>'


def red_square(suffix):
    surface, file = pygame.Surface((20, 20)), io.BytesIO()
    surface.fill(RED)
    pygame.image.save(surface, file, suffix)
    return file.getvalue()


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp"])
def test_bitmap_is_measured_and_drawn(run_wearing, suffix):
    bitmap = run_wearing(red_square(suffix), "(set-x -999) (say (x)) (set-x 0)", suffix)
    assert bitmap.said == ["-250"]
    assert bitmap.colour_at(10, -10) == pytest.approx(RED, abs=3)


@pytest.mark.parametrize(("opacities", "middle"), [(b"\x00\xff\xff", 0), (b"\x00\x80\xff", 127)])
def test_png_with_a_palette_keeps_its_transparency(run_wearing, opacities, middle):
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", 3, 1, 8, 3, 0, 0, 0),
        b"PLTE" + bytes(RED) * 3,
        b"tRNS" + opacities,
        b"IDAT" + zlib.compress(b"\x00\x00\x01\x02"),
        b"IEND",
    ]
    png = b"".join(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    strip = run_wearing(b"\x89PNG\r\n\x1a\n" + png, "(show)", "png")
    assert [strip.colour_at(x, 0)[1] for x in range(3)] == pytest.approx([255, middle, 0], abs=1)


def test_embedded_image_is_drawn_but_a_local_file_is_not(run_wearing, tmp_path):
    (tmp_path / "private.png").write_bytes(red_square("png"))

    def colour_of(address):
        return run_wearing(svg(f'<image width="20" height="20" xlink:href="{address}"/>')).colour_at(10, -10)

    assert colour_of(f"data:img/png;base64,{base64.b64encode(red_square('png')).decode()}") == RED
    assert colour_of(tmp_path / "private.png") == WHITE
    inner = svg(f'<image width="20" height="20" href="{tmp_path / "private.png"}"/>')
    assert colour_of(f"data:image/svg+xml;base64,{base64.b64encode(inner.encode()).decode()}") == WHITE


def test_entities_are_not_expanded(run_wearing):
    declaration = f"<!DOCTYPE svg [<!ENTITY square '{SQUARE}'>]>"
    assert run_wearing(declaration + svg("&square;")).colour_at(10, -10) == WHITE


def test_markup_that_only_a_browser_accepts_is_drawn(run_wearing):
    drawing = run_wearing('<svg viewBox="0 0 20 20" a:b=c><g><rect width=20 height=20 fill=red />&nbsp;</svg>')
    assert (drawing.colour_at(10, -10), drawing.project.warnings) == (RED, [])


@pytest.mark.parametrize("family", ["Sans Serif", "Serif", "Handwriting", "Marker", "Curly", "Pixel", "Scratch", "X"])
def test_text_is_drawn_in_every_font(run_wearing, family):
    text = f'<text y="60" font-size="60" font-family="{family}" fill="#00ff00">HH</text>'
    assert b"\x00\xff\x00\xff" in run_wearing(svg(text, "0 0 100 80"), "(show)").paint().rgba()


@pytest.mark.parametrize(
    ("content", "suffix"),
    [("nonsense", "svg"), ("nonsense", "png"), (red_square("png")[:40], "png"), (svg("<g>" * 999), "svg")],
    ids=["svg", "png", "cut short", "too deep"],
)
def test_broken_costume_gets_a_stand_in_and_one_warning(run_wearing, content, suffix):
    broken = run_wearing(content, suffix=suffix)
    assert broken.said == ["true"]
    assert broken.project.warnings == ['The costume "c" cannot be read. A question mark stands in for it.']


def test_a_style_sheet_is_read_as_a_browser_reads_it(run_wearing):
    sheet = """/* } */ @media print { rect { fill: blue !important } } g > .a, #none { fill: red } rect { fill: blue }
        svg [x="10"] { fill: red !important } rect:hover { fill: blue }"""
    shapes = '<g><rect class="a b" width="10" height="9"/></g><rect x="10" width="10" height="9" style="fill:blue"/>'
    drawing = run_wearing(svg(f"<style>{sheet}</style>{shapes}"), "(show)")
    assert (drawing.colour_at(5, -5), drawing.colour_at(15, -5)) == (RED, RED)


def test_huge_drawing_keeps_its_size(run_wearing):
    huge = run_wearing(svg('<rect width="100%" height="100%" fill="red"/>', "0 0 900000 900000"), "(show)")
    assert (huge.colour_at(200, -150), huge.colour_at(-20, 20)) == (RED, WHITE)


@pytest.mark.parametrize("box", ["0 0 0 0", "0 0 0.2 0.2", "0 0 1 1", "0 0 20 20", "0 0 9000 1", "x"])
@pytest.mark.parametrize(
    "blocks",
    [
        "(set-size 0)",
        "(set-size (/ 1 0)) (point 30)",
        "(move (/ 1 0)) (move (/ -1 0))",
        "(set-effect WHIRL (/ 1 0)) (set-effect COLOR (/ 1 0)) (set-effect PIXELATE 0.000000000001)",
        "(set-effect FISHEYE -100) (set-effect MOSAIC 1000000000) (point 0)",
    ],
)
def test_extreme_costume_or_number_is_still_answered_and_painted(run_wearing, box, blocks):
    extreme = run_wearing(svg(SQUARE, box), blocks + EVERYTHING)
    assert extreme.said[1].replace("true", "false") == "false" * 4
    assert len(extreme.paint().rgba()) == 480 * 360 * 4


def test_an_old_costumes_text_layer_is_drawn_over_its_bitmap(build_project):
    def png(size, colour):
        surface, file = pygame.Surface(size), io.BytesIO()
        surface.fill(colour)
        pygame.image.save(surface, file, "png")
        return file.getvalue()

    project = load_project(build_project("(sprite Cat)"))
    layers = {"read": lambda: png((40, 40), "red"), "read_text_layer": lambda: png((20, 20), "blue")}
    project.sprites[1].costumes[0] = Costume("old", "png", centre=(0, 0), **layers)
    picture = Painter(Artwork(project)).paint(scene_of(Machine(compile_project(project))), None).rgba()
    assert [tuple(picture[4 * (480 * (180 + n) + 240 + n) :][:3]) for n in (10, 30)] == [(0, 0, 255), (255, 0, 0)]
