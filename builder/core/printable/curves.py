"""Curves in the plane, and the path notation that charges are drawn in (see docs/heraldry.md).

A point is a complex number, with y downwards. A curve is a chain of cubic Béziers: a start, then two handles and an
end for each.
"""

import cmath
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from builder.core.frozen import frozen

Curve: TypeAlias = tuple[complex, ...]

_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_CIRCLE_HANDLE = 0.5523


@frozen
class Placement:
    """Where a drawing goes: its square of 100 is mirrored, turned clockwise, scaled to `size` and centred on x, y."""

    x: float = 50
    y: float = 50
    size: float = 100
    rotation: float = 0
    mirror: bool = False

    def apply(self, curves: Iterable[Curve]) -> tuple[Curve, ...]:
        """The curves in their place. Mirrored ones are reversed, so that a hole stays a hole."""
        if self == _UNMOVED:
            return tuple(curves)
        turn, centre = cmath.rect(self.size / 100, math.radians(self.rotation)), complex(self.x, self.y)
        if self.mirror:
            curves = (tuple(100 - point.conjugate() for point in reversed(curve)) for curve in curves)
        return tuple(tuple([(point - (50 + 50j)) * turn + centre for point in curve]) for curve in curves)


_UNMOVED = Placement()


def parse(path: str) -> list[Curve]:
    """The curves of a path: SVG's absolute M, L, Q, C and Z, with R (smooth), O (ellipse) and T (tapering stroke)."""
    curves: list[Curve] = []
    for command, text in _COMMAND.findall(path):
        numbers = [float(number) for number in text.replace(",", " ").split()]
        if command == "O" and len(numbers) in (3, 4):
            curves.append(_ellipse(*numbers))
        elif command == "T" and len(numbers) >= 6:
            spine = [complex(x, y) for x, y in zip(numbers[::3], numbers[1::3], strict=True)]
            curves.append(_tapering(spine, numbers[2::3]))
        else:
            points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
            if command == "M" and points:
                curves.append(straight(points))
            elif curves:
                curves[-1] += _continued(curves[-1], command, points)[1:]
            else:
                raise ValueError(f"a path cannot start with {command}{text}")
    return curves


def _continued(curve: Curve, command: str, points: list[complex]) -> Curve:
    start = curve[-1]
    match command, points:
        case "L", _:
            return straight([start, *points])
        case "R", _:
            return _smooth([start, *points])
        case "Q", [handle, end]:
            return start, (start + 2 * handle) / 3, (end + 2 * handle) / 3, end
        case "C", _ if len(points) % 3 == 0:
            return start, *points
        case "Z", []:
            return straight([start, curve[0]])
    raise ValueError(f"{command} with {len(points)} points is not a path command")


def straight(points: Sequence[complex]) -> Curve:
    """Straight lines through the points."""
    return points[0], *(point for a, b in pairwise(points) for point in (a, b, b))


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def _smooth(points: Sequence[complex]) -> Curve:
    """A flowing line through the points. Three points give very nearly an arc."""
    if len(points) < 3:
        return straight(points)
    chords = [_unit(b - a) for a, b in pairwise(points)]
    inner = [_unit(a + b) for a, b in pairwise(chords)]
    # Each end leaves its chord at the same angle as its neighbour does.
    tangents = [chords[0] ** 2 * inner[0].conjugate(), *inner, chords[-1] ** 2 * inner[-1].conjugate()]
    curve = [points[0]]
    for (a, b), (leaving, arriving) in zip(pairwise(points), pairwise(tangents), strict=True):
        reach = abs(b - a) * 0.35
        curve += a + leaving * reach, b - arriving * reach, b
    return tuple(curve)


def _ellipse(x: float, y: float, across: float, down: float | None = None) -> Curve:
    quarter = (1 + _CIRCLE_HANDLE * 1j, _CIRCLE_HANDLE + 1j, 1j)
    circle = [1 + 0j, *(point * 1j**turns for turns in range(4) for point in quarter)]
    return tuple(complex(x + point.real * across, y + point.imag * (down or across)) for point in circle)


def _tapering(points: Sequence[complex], widths: Sequence[float]) -> Curve:
    """The outline of a round-ended brush stroke, whose width is given at each point."""
    spine = flatten(_smooth(points), steps=2) if len(points) > 2 else list(points)
    if len(points) > 2:
        widths = [widths[0], *(width for a, b in pairwise(widths) for width in ((a + b) / 2, b))]
    chords = [_unit(b - a) for a, b in pairwise(spine)]
    tangents = [chords[0], *(_unit(a + b) for a, b in pairwise(chords)), chords[-1]]
    offsets = [tangent * 0.5j * width for tangent, width in zip(tangents, widths, strict=True)]
    out = _smooth([point + offset for point, offset in zip(spine, offsets, strict=True)])
    back = _smooth([point - offset for point, offset in zip(spine, offsets, strict=True)])[::-1]
    tip, butt = tangents[-1] * widths[-1] * 2 / 3, -tangents[0] * widths[0] * 2 / 3
    return *out, out[-1] + tip, back[0] + tip, *back, back[-1] + butt, out[0] + butt, out[0]


def segments(curve: Curve) -> Iterator[tuple[complex, complex, complex, complex]]:
    """Each Bézier of a curve: start, two handles, end."""
    return zip(curve[::3], curve[1::3], curve[2::3], curve[3::3], strict=False)


def flatten(curve: Curve, steps: int = 6) -> list[complex]:
    """Points along a curve, `steps` of them for each bent part."""
    points = [curve[0]]
    for a, b, c, d in segments(curve):
        if a != b or c != d:
            for step in range(1, steps):
                t = step / steps
                points.append((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d)
        points.append(d)
    return points


def clockwise(curve: Curve) -> Curve:
    """The same outline, running clockwise. Outlines that run the same way merge when filled together."""
    points = flatten(curve, steps=2)
    area = sum((a.conjugate() * b).imag for a, b in pairwise([*points, points[0]]))
    return curve if area >= 0 else curve[::-1]


@lru_cache(maxsize=4)  # A layer's outline and its fill follow one another, and are the same path.
def path_data(curves: tuple[Curve, ...], closed: bool) -> str:
    """As SVG writes a path."""
    commands, points = [], []
    for curve in curves:
        commands.append("M%.2f %.2f")
        points.append(curve[0])
        for a, b, c, d in segments(curve):
            straight = a == b and c == d
            commands.append("L%.2f %.2f" if straight else "C%.2f %.2f %.2f %.2f %.2f %.2f")
            points += (d,) if straight else (b, c, d)
        if closed:
            commands.append("Z")
    return "".join(commands) % tuple([number for point in points for number in (point.real, point.imag)])
