"""Draws random SVG costumes here and in the official renderer, and names those that differ.

python -m tools.random_costumes FIRST_SEED COUNT [--keep FOLDER] -- node reference.mjs

A sheet of costumes is one project, which both sides run with `--screenshot`. Each costume is compared in its picture,
and in where the fence stops it, which shows its size.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import pygame

from tools.sbuild import build

SIDE = 60
COLUMNS, ROWS = 480 // SIDE, 360 // SIDE
COLOURS = ("#e00", "#0a0", "blue", "#000000", "rgb(200, 0, 200)", "orange", "hsl(190 100% 35%)", "rgb(0 0 0 / 60%)")
# A browser takes Serif for the name of the computer's own font with serifs.
FONTS = ("Sans Serif", "Handwriting", "Marker", "Curly", "Pixel", "Scratch")
WORDS = ("PLAY", "Start", "Go on", "12", "quiz!", "Élan")
# A pixel differs if no neighbour on the other side is this near in every channel. A costume may have so many.
NEAR = 64
MOST_PIXELS = 12
# Another font never has the same pixels, so the box around the letters is compared, to within this many steps.
TEXT_STEPS = 2


class _Maker:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._pick = self._random.choice
        self._definitions: list[str] = []
        self._rules: list[str] = []

    def costume(self) -> str:
        is_text = self._chance(0.2)
        body = self._text() if is_text else "".join(self._element(0) for _ in range(self._pick((1, 2, 3))))
        frame = self._pick(
            [f'width="{SIDE}" height="{SIDE}" viewBox="0 0 {SIDE} {SIDE}"'] * 6 + ['viewBox="0 0 60 60"']
        )
        if self._chance(0.15):
            frame = ""
        elif not is_text and self._chance(0.05):
            frame += ' style="background-color:#cfc"'
        sheet = f"<style>{''.join(self._rules)}</style>" if self._rules else ""
        definitions = f"<defs>{''.join(self._definitions)}</defs>"
        return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{sheet}{definitions}{body}</svg>'

    def _chance(self, share: float) -> bool:
        return self._random.random() < share

    def _number(self, low: float = 14, high: float = 44) -> float:
        return round(self._random.uniform(low, high), self._pick((0, 1)))

    def _points(self, count: int) -> str:
        return " ".join(f"{self._number()},{self._number()}" for _ in range(count))

    def _text(self) -> str:
        anchor, x = self._pick((("start", 4), ("start", 4), ("middle", 30), ("end", 56)))
        lines = "".join(
            f'<tspan x="0" dy="{dy}">{self._pick(WORDS)}</tspan>' for dy in ("0", "1.2em")[: self._pick((1, 2))]
        )
        return (
            f'<text transform="translate({x},26) scale({self._pick((0.3, 0.4))})" font-size="40" text-anchor="{anchor}"'
            f' font-family="{self._pick(FONTS)}" xml:space="preserve">{lines}</text>'
        )

    def _element(self, depth: int) -> str:
        if depth < 3 and self._chance(0.4):
            return f"<g {self._looks(0.3)}>{''.join(self._element(depth + 1) for _ in range(self._pick((1, 2))))}</g>"
        return f"<{self._shape()} {self._looks(0.6)}/>"

    def _shape(self) -> str:
        number, points = self._number, self._points
        arc = f"{number(5, 9)} {number(5, 9)} {self._pick((0, 30))} {self._pick('01')} {self._pick('01')}"
        return self._pick(
            (
                f'rect x="{number(10, 25)}" y="{number(10, 25)}" width="{number(8, 24)}" height="{number(8, 24)}"',
                f'circle cx="{number(22, 38)}" cy="{number(22, 38)}" r="{number(5, 13)}"',
                f'ellipse cx="30" cy="30" rx="{number(5, 16)}" ry="{number(5, 16)}"',
                f'polygon points="{points(4)}"',
                f'path d="M{points(3)}Z"',
                f'path d="M{points(1)}C{points(3)}S{points(2)}"',
                f'path d="M{points(1)}Q{points(2)}L{points(1)}z"',
                f'path d="m{number(12, 24)} {number(12, 24)}h20v18h-20z"',
                f'path d="M18 18H34A{arc} 34 32L18 40z"',
                f'path d="M18 18h14a{(radius := number(7, 10))} {radius} 0 0 1 0 14l-14 8z"',
            )
        )

    def _transform(self) -> str:
        shift, zoom = lambda: self._number(-6, 6), lambda: round(self._random.uniform(0.5, 1.2), 2)
        return self._pick(
            (
                f"translate({shift()},{shift()})",
                f"rotate({self._number(-90, 90)} 30 30)",
                f"translate(30 30) scale({zoom()}) translate(-30 -30)",
                f"scale({zoom()}, {zoom()})",
                f"matrix(-1 0 0 1 60 {shift()})",
                f"skewX({self._number(-15, 15)})",
                f"translate({shift()}), scale({zoom()})",
            )
        )

    def _define(self, tag: str, attributes: str, content: str) -> str:
        name = f"d{len(self._definitions)}"
        self._definitions.append(f'<{tag} id="{name}" {attributes}>{content}</{tag}>')
        return f"url(#{name})"

    def _paint(self) -> str:
        if self._chance(0.7):
            return self._pick(COLOURS)
        stops = "".join(f'<stop offset="{at}" stop-color="{self._pick(COLOURS)}"/>' for at in (0, 1))
        user, number = 'gradientUnits="userSpaceOnUse"', self._number
        tile = f'<rect width="5" height="5" fill="{self._pick(COLOURS)}"/>'
        return self._define(
            *self._pick(
                (
                    ("linearGradient", self._pick(("", 'x2="0" y2="1"', 'x1="20%" y2="100%"')), stops),
                    ("linearGradient", f'{user} x1="{number()}" y1="14" x2="{number()}" y2="44"', stops),
                    ("linearGradient", 'gradientTransform="rotate(30)"', stops),
                    ("radialGradient", self._pick(("", 'fx="0.3" fy="0.3"', f'{user} cx="30" cy="30" r="14"')), stops),
                    ("pattern", 'patternUnits="userSpaceOnUse" width="10" height="10"', tile),
                )
            )
        )

    def _looks(self, share: float) -> str:
        """Each property is an attribute, or in `style`, or in the style sheet."""
        choices = (
            (share, "fill", lambda: "none" if self._chance(0.1) else self._paint()),
            (share, "stroke", self._paint),
            (share, "stroke-width", lambda: self._pick(("0", "2", "3.5", "6", "4px"))),
            (0.1, "stroke-dasharray", lambda: "6 4"),
            (0.1, "stroke-linejoin", lambda: self._pick(("round", "bevel"))),
            (0.1, "opacity", lambda: "0.5"),
            (0.15, "clip-path", lambda: self._define("clipPath", "", f"<{self._shape()}/>")),
            (0.1, "mask", lambda: self._define("mask", "", f'<{self._shape()} fill="white"/>')),
            (0.02, "filter", lambda: self._define("filter", "", '<feGaussianBlur stdDeviation="1"/>')),
            (0.02, "display", lambda: "none"),
        )
        attributes, own, shared = [], [], []
        for chance, name, value in choices:
            if self._chance(chance):
                if self._chance(0.7):
                    attributes.append(f'{name}="{value()}"')
                else:
                    self._pick((own, own, shared)).append(f"{name}:{value()}")
        if own:
            attributes.append(f'style="{";".join(own)}"')
        if shared:
            attributes.append(f'class="c{len(self._rules)}"')
            self._rules.append(f"{self._pick(('', 'svg ', 'g>'))}.c{len(self._rules)}{{{';'.join(shared)}}}")
        if self._chance(0.55):
            attributes.append(f'transform="{self._transform()}"')
        return " ".join(attributes)


def random_costume(seed: int) -> str:
    return _Maker(seed).costume()


def sheet_of(seeds: range, folder: Path) -> Path:
    """A project in which each costume notes where the fence stops it, and then stands in its own square."""
    sprites = []
    for place, seed in enumerate(seeds):
        (folder / f"{seed}.svg").write_text(random_costume(seed), encoding="utf-8")
        x, y = SIDE * (place % COLUMNS + 0.5) - 240, 180 - SIDE * (place // COLUMNS + 0.5)
        sprites.append(
            f'(sprite S{seed} (costume c :file "{seed}.svg" :cx {SIDE / 2} :cy {SIDE / 2}) (list stops)'
            " (script (flag) (go-xy 999 999) (add stops (x)) (add stops (y))"
            f" (go-xy -999 -999) (add stops (x)) (add stops (y)) (go-xy {x} {y})))"
        )
    source = folder / f"sheet-{seeds[0]}.sbs"
    source.write_text("\n".join(sprites), encoding="utf-8")
    build(source, source.with_suffix(".sb3"))
    return source.with_suffix(".sb3")


def _unmatched(one: pygame.Surface, other: pygame.Surface) -> int:
    def is_matched(x: int, y: int) -> bool:
        colour = one.get_at((x, y))
        around = (other.get_at((x + across, y + down)) for across in (0, -1, 1) for down in (0, -1, 1))
        return any(all(abs(a - b) <= NEAR for a, b in zip(colour, near, strict=True)) for near in around)

    return sum(not is_matched(x, y) for x in range(1, SIDE - 1) for y in range(1, SIDE - 1))


def _inked(square: pygame.Surface) -> list[int]:
    mask = pygame.mask.from_threshold(square, (0, 0, 0), (160, 160, 160, 255))
    dark = [(x, y) for x in range(SIDE) for y in range(SIDE) if mask.get_at((x, y))] or [(0, 0)]
    return [edge(along) for along in zip(*dark, strict=True) for edge in (min, max)]


def differences(seeds: range, folder: Path, reference: list[str]) -> dict[int, str]:
    project, pictures, lists = sheet_of(seeds, folder), [], []
    for name, command in (("ours", ["scj", "run"]), ("theirs", reference)):
        picture = project.with_suffix(f".{name}.png")
        printed = subprocess.check_output([*command, str(project), "--json", "--screenshot", str(picture)])
        pictures.append(pygame.image.load(picture))
        lists.append(json.loads(printed)["lists"])
    found = {}
    for place, seed in enumerate(seeds):
        ours, theirs = (
            each.subsurface(SIDE * (place % COLUMNS), SIDE * (place // COLUMNS), SIDE, SIDE) for each in pictures
        )
        is_text, stops = "<text" in random_costume(seed), [each[f"S{seed}"]["stops"] for each in lists]
        if max(abs(float(a) - float(b)) for a, b in zip(*stops, strict=True)) > (TEXT_STEPS if is_text else 0):
            found[seed] = f"the fence stops it at {stops[0]}, not {stops[1]}"
        elif is_text:
            if (steps := max(abs(a - b) for a, b in zip(_inked(ours), _inked(theirs), strict=True))) > TEXT_STEPS:
                found[seed] = f"an edge of the text is {steps} steps out"
        elif (pixels := max(_unmatched(ours, theirs), _unmatched(theirs, ours))) > MOST_PIXELS:
            found[seed] = f"{pixels} pixels differ"
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--keep", type=Path, help="a folder for the costumes and the pictures")
    parser.add_argument("reference", nargs="+")
    options = parser.parse_args()
    seeds, different = range(options.first, options.first + options.count), 0
    with tempfile.TemporaryDirectory() as temporary:
        (folder := options.keep or Path(temporary)).mkdir(parents=True, exist_ok=True)
        for start in range(0, len(seeds), COLUMNS * ROWS):
            for seed, how in differences(seeds[start : start + COLUMNS * ROWS], folder, options.reference).items():
                print(f"{seed}: {how}", flush=True)
                different += 1
    print(f"{len(seeds) - different} of {len(seeds)} agree")
    return int(different > 0)


if __name__ == "__main__":
    sys.exit(main())
