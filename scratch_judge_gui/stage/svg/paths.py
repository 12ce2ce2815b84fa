"""Path data as lines and cubic curves. Points are complex numbers."""

import cmath
import math
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from scratch_judge_gui.stage.svg.markup import NUMBER, numbers
from scratch_judge_gui.stage.svg.matrix import Matrix

_COMMAND = re.compile(r"([MLHVCSQTAZ])([^MLHVCSQTAZ]*)", re.IGNORECASE | re.ASCII)
_ARGUMENTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}
# An arc's two flags need nothing between them.
_ARC = re.compile(
    "".join(rf"[\s,]*+((?>{part}))" for part in [NUMBER.pattern] * 3 + ["[01]"] * 2 + [NUMBER.pattern] * 2)
)


class Segment(NamedTuple):
    """`command` is M, L, C or Z."""

    command: str
    points: tuple[complex, ...]


def read_path(data: str) -> list[Segment]:
    return list(_segments(_commands(data)))


def moved_path(data: str, matrix: Matrix) -> str:
    """With the matrix applied to its points. It ends where Scratch's own attempt at that goes wrong."""
    commands = takewhile(lambda each: each[0] not in "Aa" or _can_move_arc(each[1], matrix), _commands(data, True))
    return "".join(
        command + " ".join([f"{point.real:.4f} {point.imag:.4f}" for point in map(matrix.apply, points)])
        for command, points in _segments(commands)
    )


def _can_move_arc(arc: list[float], matrix: Matrix) -> bool:
    """Scratch finds the moved ellipse's tilt by dividing by the difference of its axes, which a circle may not have.

    Rounding decides whether that is 0, so the order of these sums matters.
    """
    width, height, degrees, *flags = arc[:5]
    if not set(flags) <= {0, 1}:
        return False
    if not matrix.determinant:
        return True
    a, b, c, d = matrix.across.real, -matrix.down.real, -matrix.across.imag, matrix.down.imag
    tilt = -degrees * math.pi / 180
    sin, cos, double = math.sin(tilt), math.cos(tilt), math.sin(2 * tilt)
    try:
        # The ellipse as xx x^2 + xy x y + yy y^2 = 1, before and after.
        xx = cos * cos / width / width + sin * sin / height / height
        xy = double / width / width - double / height / height
        yy = sin * sin / width / width + cos * cos / height / height
        xx, xy, yy = (
            xx * d * d - xy * d * c + yy * c * c,
            -2 * xx * b * d + xy * a * d + xy * b * c - 2 * yy * a * c,
            xx * b * b - xy * a * b + yy * a * a,
        )
        spread = math.sqrt(xx * xx + xy * xy - 2 * xx * yy + yy * yy)
        one = math.sqrt(2) * math.sqrt((xx + yy - spread) / (-xy * xy + 4 * xx * yy))
        other = 1 / math.sqrt(xx + yy - 1 / one / one)
        sine_squared = (xx - 1 / one / one) / (1 / other / other - 1 / one / one)
    except (ZeroDivisionError, ValueError):
        return False
    return -1e-8 < sine_squared < 1 + 2e-8


def control_points(data: str) -> list[complex]:
    """Points that the path stays among, found quickly."""
    points: list[complex] = []
    here = start = 0j
    for letter, values in _commands(data):
        base = here if letter.islower() else 0j
        if letter in "Zz":
            points.append(start)
        elif letter in "Hh":
            points.append(complex(base.real + values[0], here.imag))
        elif letter in "Vv":
            points.append(complex(here.real, base.imag + values[0]))
        elif letter in "Aa":
            end = base + complex(*values[5:])
            points += [segment.points[-1] for segment in _arc(here, end, *values[:5])]
        else:
            points += map(base.__add__, map(complex, values[::2], values[1::2]))
        here = points[-1]
        start = here if letter in "Mm" else start
    return points


def box_around(points: list[complex]) -> tuple[float, float, float, float]:
    """Left, top, width and height."""
    across, down = [point.real for point in points], [point.imag for point in points]
    left, top = min(across), min(down)
    return left, top, max(across) - left, max(down) - top


def outermost_points(segments: list[Segment]) -> Iterator[complex]:
    """Points of the path, among them those that touch its bounding box."""
    here = 0j
    for command, points in segments:
        if command in "LC":
            yield from (here, points[-1])
        if command == "C":
            first, second, end = points
            a, b, c = end - here + 3 * (first - second), 2 * (here - 2 * first + second), first - here
            for t in (*_roots(a.real, b.real, c.real), *_roots(a.imag, b.imag, c.imag)):
                if 0 < t < 1:
                    yield here + t * (3 * c + t * (1.5 * b + t * a))
        if points:
            here = points[-1]


def _roots(a: float, b: float, c: float) -> tuple[float, ...]:
    if abs(a) < 1e-9:
        return (-c / b,) if b else ()
    square = b * b - 4 * a * c
    return ((-b + math.sqrt(square)) / (2 * a), (-b - math.sqrt(square)) / (2 * a)) if square >= 0 else ()


def _commands(data: str, as_scratch: bool = False) -> Iterator[tuple[str, list[float]]]:
    """Scratch reads an arc's flags as ordinary numbers."""
    for letter, text in _COMMAND.findall(data):
        if letter in "Zz":
            yield letter, []
        elif letter in "Aa" and not as_scratch:
            at = 0
            while arc := _ARC.match(text, at):
                yield letter, [float(part) for part in arc.groups()]
                at = arc.end()
        else:
            values, count = numbers(text), _ARGUMENTS[letter.upper()]
            for at in range(0, len(values) - count + 1, count):
                yield letter, values[at : at + count]
                letter = {"M": "L", "m": "l"}.get(letter, letter)


def _segments(commands: Iterable[tuple[str, list[float]]]) -> Iterator[Segment]:
    here = start = control = 0j
    previous = "M"
    for letter, values in commands:
        command, base = letter.upper(), here if letter.islower() else 0j
        points = [base + complex(x, y) for x, y in zip(values[::2], values[1::2], strict=False)]
        if command == "H":
            points = [complex(base.real + values[0], here.imag)]
        elif command == "V":
            points = [complex(here.real, base.imag + values[0])]
        elif command in "ST":
            smooth = previous in ("CS" if command == "S" else "QT")
            points.insert(0, 2 * here - control if smooth else here)

        if command == "Z":
            yield from (Segment("Z", ()), Segment("M", (start,)))
            points = [start]
        elif command == "A":
            points = [base + complex(*values[5:])]
            yield from _arc(here, points[0], *values[:5])
        elif command in "CS":
            control = points[1]
            yield Segment("C", tuple(points))
        elif command in "QT":
            control, end = points
            yield Segment("C", ((here + 2 * control) / 3, (end + 2 * control) / 3, end))
        else:
            start = points[0] if command == "M" else start
            yield Segment("M" if command == "M" else "L", (points[0],))
        here, previous = points[-1], command


def _arc(
    start: complex, end: complex, width: float, height: float, degrees: float, large: float, clockwise: float
) -> Iterator[Segment]:
    if not (width and height) or start == end:
        yield Segment("L", (end,))
        return
    # Seen through the inverse of this matrix, the ellipse is a circle.
    tilt = cmath.rect(1, math.radians(degrees))
    ellipse = Matrix(tilt * abs(width), tilt * abs(height) * 1j, (start + end) / 2)
    half = ellipse.inverse().apply(end)
    centre = half * 1j * math.sqrt(max(0.0, 1 / abs(half) ** 2 - 1)) * (1 if large != clockwise else -1)
    spoke = -half - centre
    sweep = cmath.phase((half - centre) / spoke) % math.tau - (0 if clockwise else math.tau)
    pieces = 8
    turn, handle = cmath.rect(1, sweep / pieces), 4j / 3 * math.tan(sweep / pieces / 4)
    for _ in range(pieces):
        spokes = spoke * (1 + handle), spoke * turn * (1 - handle), spoke * turn
        yield Segment("C", tuple(ellipse.apply(centre + each) for each in spokes))
        spoke *= turn
