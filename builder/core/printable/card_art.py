"""The pictures on cards: a family's colours, its emblem, and the landscape behind."""

from __future__ import annotations

import cmath
import math
import zlib
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from random import Random

import resources
from builder.core.frozen import frozen
from builder.core.printable.cards import CardFace, Family, Layers, Scenery
from builder.core.printable.curves import Curve, Placement, parse
from builder.core.printable.shapes import Box, Shape, circle, mix, polygon, star

BLACK = "#17130f"
WHITE = "#ffffff"
GOLD = "#dcb55c"
IVORY = "#fbf4e2"
_EMBLEMS = resources.path("cards", "emblems.toml")
_LANDSCAPES = 12
"""For each kind of scenery: enough for variety, and few enough for a large catalogue to reuse."""
_NIGHT: tuple[Scenery, ...] = ("spires", "rooftops", "peaks")


@frozen
class Inks:
    """A family's colours. With `low` ink, every large area is left white."""

    colour: str
    low: bool = False

    def shade(self, share: float) -> str:
        return mix(self.colour, "#0d0a14", share)

    def tint(self, share: float) -> str:
        return mix(self.colour, "#fff1cf", share)

    def panel(self, curve: Curve, fill: str, stroke: str = "", width: float = 0.25) -> Shape:
        return Shape([curve], WHITE, self.colour, 0.2) if self.low else Shape([curve], fill, stroke, width)

    def on_dark(self, colour: str = IVORY) -> str:
        """The colour for something that lies on a dark panel."""
        return self.shade(0.45) if self.low else colour


@cache
def read_drawings(file: Path) -> dict[str, Layers]:
    """The emblems or motifs in one of the application's own files, by id."""
    table = resources.table(file)
    return {key: tuple((role, path) for role, path in layers) for key, layers in table.items()}


def emblem(key: str) -> Layers:
    """One that nobody has drawn, as homebrew may name, is the plainest family's."""
    emblems = read_drawings(_EMBLEMS)
    return emblems.get(key) or emblems[Family().emblem]


def _drawing(layers: Layers, centre: complex, size: float, inks: Inks, ground: str) -> Iterator[Shape]:
    place = Placement(centre.real, centre.imag, size)
    fills = {"body": IVORY, "accent": GOLD, "shade": mix(IVORY, inks.colour, 0.4), "ground": ground}
    if inks.low:
        fills = {"body": WHITE, "accent": mix(inks.colour, WHITE, 0.6), "shade": mix(inks.colour, WHITE, 0.85)}
    edge = inks.shade(0.3) if inks.low else ground
    for role, path in layers:
        outline = edge if inks.low or role in ("body", "accent") else ""
        yield Shape(place.apply(parse(path)), fills.get(role, WHITE), outline, max(size / 110, 0.1))


@lru_cache(maxsize=256)
def medallion(layers: Layers, centre: complex, radius: float, inks: Inks) -> tuple[Shape, ...]:
    """A drawing on a dark disc with a golden rim."""
    ground = inks.shade(0.62)
    disc = inks.panel(circle(centre, radius), ground, GOLD, max(radius / 28, 0.22))
    rings = [Shape([circle(centre, radius * 0.92)], stroke=inks.tint(0.2), width=0.12)] if radius > 6 else []
    return disc, *rings, *_drawing(layers, centre, radius * 1.6, inks, ground)


def rays(box: Box, centre: complex, count: int, turn: float = 0) -> list[Curve]:
    """Wedges from `centre` to the edges of the box."""

    def edge(angle: float) -> complex:
        way = cmath.rect(1, angle)
        across = ((box.right if way.real > 0 else box.left) - centre.real) / (way.real or -1e-9)
        down = ((box.bottom if way.imag > 0 else box.top) - centre.imag) / (way.imag or -1e-9)
        return centre + way * min(across, down)

    step, wedges = math.tau / count, []
    for start in (turn + n * step for n in range(count)):
        passed = [corner for corner in box.corners if (cmath.phase(corner - centre) - start) % math.tau < step / 2]
        wedges.append(polygon([centre, edge(start), *passed, edge(start + step / 2)]))
    return wedges


def picture(face: CardFace, box: Box, inks: Inks) -> Iterator[Shape]:
    """A sky and three ridges of scenery, with the motif over them. A card always gets the same landscape."""
    radius = min(box.height * 0.41, 12.0)
    yield from _landscape(face.family.scenery, zlib.crc32(face.id.encode()) % _LANDSCAPES, box, radius, inks)
    yield from medallion(face.motif or emblem(face.family.emblem), box.centre, radius, inks)


@lru_cache(maxsize=256)
def _landscape(scenery: Scenery, seed: int, box: Box, radius: float, inks: Inks) -> tuple[Shape, ...]:
    dice = Random(seed)
    shapes: list[Shape] = []
    if not inks.low:
        shapes += _sky(scenery in _NIGHT, box, radius, inks, dice)
    for height, depth in ((0.62, 0.22), (0.42, 0.48), (0.22, 0.72))[inks.low :]:
        skyline = _SKYLINES[scenery](dice, box.width, box.height * height)
        points = [box.clamped(complex(box.left + x, box.bottom - y)) for x, y in skyline]
        shapes.append(inks.panel(polygon([box.corners[3], *points, box.corners[2]]), inks.shade(depth)))
    return tuple(shapes)


def _sky(night: bool, box: Box, radius: float, inks: Inks, dice: Random) -> Iterator[Shape]:
    bands = 14
    top, horizon = (inks.shade(0.6), inks.tint(0.45)) if night else (inks.tint(0.22), inks.tint(0.85))
    for band in range(bands):
        strip = Box(box.left, box.top + box.height * band / bands, box.right, box.bottom)
        yield Shape([strip.outline()], mix(top, horizon, min(1.25 * band / bands, 1)))
    if night:
        sky = Box(box.left, box.top, box.right, box.top + box.height * 0.6).inset(1)
        places = [complex(dice.uniform(sky.left, sky.right), dice.uniform(sky.top, sky.bottom)) for _ in range(22)]
        sizes = [dice.choice((0.3, 0.35, 0.5, 0.9)) for _ in places]
        yield Shape([star(place, 4, size, size / 3.5) for place, size in zip(places, sizes, strict=True)], IVORY)
        yield Shape([circle(box.centre, radius * 1.14)], stroke=inks.tint(0.6), width=0.15)
    else:
        yield Shape(rays(box, box.centre, dice.choice((12, 16, 20)), dice.random()), inks.tint(0.74))


_Skyline = Iterator[tuple[float, float]]


def _plots(dice: Random, width: float, least: float, most: float) -> Iterator[tuple[float, float]]:
    """The start and breadth of each of a row of things that cover `width`."""
    x = -dice.uniform(0, least)
    while x < width:
        breadth = dice.uniform(least, most)
        yield x, breadth
        x += breadth


def _spires(dice: Random, width: float, height: float) -> _Skyline:
    for x, breadth in _plots(dice, width, 2, 5):
        tip, foot = height * dice.uniform(0.4, 1.15), height * 0.25
        lean = dice.uniform(0.3, 0.7)
        yield from ((x, foot), (x + breadth * 0.15, tip * 0.72), (x + breadth * lean, tip))
        yield from ((x + breadth * 0.85, tip * 0.66), (x + breadth, foot))


def _battlements(dice: Random, width: float, height: float) -> _Skyline:
    for number, (x, breadth) in enumerate(_plots(dice, width, 4, 8)):
        top = height * (dice.uniform(0.75, 1) if number % 2 else dice.uniform(0.4, 0.55))
        steps = 2 * round(breadth / 2) + 1
        for step in range(steps):
            level = top - step % 2 * 0.8
            yield from ((x + breadth * step / steps, level), (x + breadth * (step + 1) / steps, level))


def _rooftops(dice: Random, width: float, height: float) -> _Skyline:
    for x, breadth in _plots(dice, width, 3.5, 7):
        eaves, pitch = height * dice.uniform(0.35, 0.75), breadth * dice.uniform(0.4, 0.8)
        yield from ((x, eaves), (x + breadth / 2, eaves + pitch))
        if dice.random() < 0.5:
            yield from ((x + breadth * 0.7, eaves + pitch * 0.6), (x + breadth * 0.7, eaves + pitch))
            yield from ((x + breadth * 0.85, eaves + pitch), (x + breadth * 0.85, eaves + pitch * 0.3))
        yield x + breadth, eaves


def _clouds(dice: Random, width: float, height: float) -> _Skyline:
    for x, breadth in _plots(dice, width, 4, 9):
        base = height * (0.25 + abs(x + breadth / 2 - width / 2) / width)
        for step in range(13):
            point = cmath.rect(breadth / 2, math.pi * (1 - step / 12))
            yield x + breadth / 2 + point.real, base + point.imag * 0.8


def _forest(dice: Random, width: float, height: float) -> _Skyline:
    half = ((0.0, 0.3), (0.26, 0.55), (0.14, 0.54), (0.37, 0.78), (0.28, 0.77), (0.5, 1.0))
    for x, breadth in _plots(dice, width, 3, 5.5):
        tall = height * dice.uniform(0.65, 1.1)
        yield from ((x + breadth * across, tall * up) for across, up in half)
        yield from ((x + breadth * (1 - across), tall * up) for across, up in reversed(half))


def _hills(dice: Random, width: float, height: float) -> _Skyline:
    near, far, pace = dice.uniform(0, math.tau), dice.uniform(0, math.tau), dice.uniform(5, 8)
    for x in (width * step / 48 for step in range(49)):
        yield x, height * (0.62 + 0.2 * math.sin(near + x / pace) + 0.08 * math.sin(far + x / 2.9))


def _peaks(dice: Random, width: float, height: float) -> _Skyline:
    for x, breadth in _plots(dice, width, 8, 15):
        tip = height * dice.uniform(0.7, 1.15)
        yield from ((x, height * 0.35), (x + breadth * 0.25, tip * 0.75), (x + breadth * 0.33, tip * 0.72))
        yield from ((x + breadth * 0.52, tip), (x + breadth * 0.75, tip * 0.62), (x + breadth, height * 0.35))


_SKYLINES: dict[Scenery, Callable[[Random, float, float], _Skyline]] = {
    "spires": _spires,
    "battlements": _battlements,
    "rooftops": _rooftops,
    "clouds": _clouds,
    "forest": _forest,
    "hills": _hills,
    "peaks": _peaks,
}
