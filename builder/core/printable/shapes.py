"""A drawing as a list of flat shapes, lines of text and photographs, which any painter can put down in order.

Lengths are millimetres from the top left corner. Colours are `#rrggbb`, and all are opaque.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from typing import Literal, TypeAlias

from builder.core.frozen import frozen
from builder.core.printable.curves import Curve, parse, straight
from builder.core.printable.typeface import Weight


@frozen
class Shape:
    """Closed curves, each filled and then outlined by itself. A hole is a later shape in the colour beneath."""

    curves: Sequence[Curve]
    fill: str = ""
    stroke: str = ""
    width: float = 0.2


@frozen
class TextRun:
    """One line of text, to be drawn without kerning, with its baseline at `y`."""

    text: str
    x: float
    y: float
    size: float
    colour: str
    weight: Weight = "Regular"
    align: Literal["left", "centre", "right"] = "left"

    def left(self, width: float) -> float:
        """Where the line starts, given how wide its painter finds it."""
        return self.x - width * {"left": 0, "centre": 0.5, "right": 1}[self.align]


@frozen
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[complex, ...]:
        """Clockwise from the top left."""
        xs, ys = (self.left, self.right, self.right, self.left), (self.top, self.top, self.bottom, self.bottom)
        return tuple(map(complex, xs, ys))

    def inset(self, by: float) -> Box:
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def holds(self, point: complex) -> bool:
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom

    def clamped(self, point: complex) -> complex:
        return complex(min(max(point.real, self.left), self.right), min(max(point.imag, self.top), self.bottom))

    def outline(self, cut: float = 0, bow: float = 0) -> Curve:
        """Its edge, with `cut` taken off each corner: straight, or bowed out (1 is round) or in (−1 is a scoop)."""
        if not cut:
            return polygon(self.corners)
        points: list[complex] = []
        for turns, corner in enumerate(self.corners):
            start, end = corner + cut * 1j ** (turns + 1), corner + cut * 1j**turns
            pull = corner if bow >= 0 else start + end - corner
            handles = [point + (pull - point) * 0.5523 * abs(bow) for point in (start, end)]
            points += [points[-1], start] if points else []
            points += [start, *handles, end]
        return *points, points[-1], points[0], points[0]


@frozen
class Photograph:
    """A JPEG that has its box's proportions."""

    jpeg: bytes
    box: Box


Figure: TypeAlias = Shape | TextRun | Photograph


def polygon(points: Sequence[complex]) -> Curve:
    return straight([*points, points[0]])


_UNIT_CIRCLE = parse("O 0 0 1")[0]


def circle(centre: complex, radius: float) -> Curve:
    return tuple(centre + point * radius for point in _UNIT_CIRCLE)


def star(centre: complex, points: int, outer: float, inner: float) -> Curve:
    """With one point straight up."""
    step = math.pi / points
    return polygon([centre - 1j * cmath.rect(inner if n % 2 else outer, n * step) for n in range(2 * points)])


def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a `share` of the other in it."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()
