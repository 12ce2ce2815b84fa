"""SVG's `transform` attribute."""

from __future__ import annotations

import cmath
import math
import re
from typing import NamedTuple

from scratch_judge_gui.stage.svg.markup import numbers

_STEP = re.compile(r"(matrix|translate|scale|rotate|skewX|skewY)\s*+\(([^()]*+)\)")


class Matrix(NamedTuple):
    """Points are complex numbers. `across` and `down` are where the two unit steps go."""

    across: complex = 1
    down: complex = 1j
    origin: complex = 0

    @property
    def determinant(self) -> float:
        return self.across.real * self.down.imag - self.across.imag * self.down.real

    @property
    def is_finite(self) -> bool:
        return all(map(cmath.isfinite, self))

    @property
    def largest_stretch(self) -> float:
        return max(abs(self.across), abs(self.down))

    @property
    def mean_stretch(self) -> float:
        """What Scratch multiplies a stroke's width by."""
        first = abs(self.across) or abs(self.down)
        return math.hypot(first, self.determinant / first) / math.sqrt(2) if first else 0.0

    def apply(self, point: complex) -> complex:
        return self.across * point.real + self.down * point.imag + self.origin

    def after(self, inner: Matrix) -> Matrix:
        turn = Matrix(self.across, self.down)
        return Matrix(turn.apply(inner.across), turn.apply(inner.down), self.apply(inner.origin))

    def inverse(self) -> Matrix:
        across = complex(self.down.imag, -self.across.imag) / self.determinant
        down = complex(-self.down.real, self.across.real) / self.determinant
        return Matrix(across, down, -Matrix(across, down).apply(self.origin))

    def markup(self) -> str:
        return f"matrix({' '.join(f'{part.real} {part.imag}' for part in self)})"


def read_transform(text: str) -> Matrix:
    matrix = Matrix()
    for name, arguments in _STEP.findall(text):
        matrix = matrix.after(transform_step(name, numbers(arguments)))
    return matrix


def transform_step(name: str, arguments: list[float]) -> Matrix:
    match name, arguments:
        case "matrix", [a, b, c, d, e, f]:
            return Matrix(complex(a, b), complex(c, d), complex(e, f))
        case "translate", [x, *y]:
            return Matrix(origin=complex(x, y[0] if y else 0))
        case "scale", [x, *y]:
            return Matrix(x, 1j * (y[0] if y else x))
        case "rotate", [degrees, *about]:
            turn = complex(math.cos(degrees * math.pi / 180), math.sin(degrees * math.pi / 180))
            return Matrix(turn, turn * 1j, complex(*about[:2]) * (1 - turn))
        case "skewX", [degrees]:
            return Matrix(down=complex(math.tan(math.radians(degrees)), 1))
        case "skewY", [degrees]:
            return Matrix(across=complex(1, math.tan(math.radians(degrees))))
    return Matrix()
