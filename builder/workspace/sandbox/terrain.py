"""Ready-made walls for any arena. Each is the same from both ends."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import dist, sqrt
from random import Random
from typing import TypeAlias

from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg
from builder.engine.grids import FAR, Grid, HexGrid
from builder.engine.setup import Place
from builder.workspace.sandbox.seating import Seating

Point: TypeAlias = tuple[float, float]

_RUBBLE = 0.13


def ground_point(grid: Grid, place: Place) -> Point:
    """Where a cell's middle lies, from the arena's own, with adjacent cells 1 apart."""
    x, y = place
    if isinstance(grid, HexGrid):
        return x + y / 2, y * sqrt(3) / 2
    return x - (grid.size - 1) / 2, y - (grid.size - 1) / 2


@frozen
class Terrain:
    label: Text
    _walled: Callable[[set[Point], Random], set[Point]]
    """Which points of the arena's right half are walls."""

    def laid(self, seating: Seating) -> Seating:
        """The seating with these walls for its own. Nobody's starting place is built on, or cut off."""
        bare = seating.with_own_arena().with_setup(walls=())
        grid = bare.grid
        assert grid is not None
        points = {place: (abs(x), y) for place in grid.outline for x, y in [ground_point(grid, place)]}
        starts = [grid.place[cell] for cell in grid.deploy(bare.line_up.setup)]
        walled = self._walled(set(points.values()), Random(seating.setup.seed)) - {points[place] for place in starts}
        walls = tuple(place for place, point in points.items() if point in walled)
        built = grid.of(replace(bare.setup, walls=walls))
        walk = built.walk[built.cell_at[starts[0]]]
        return bare if any(walk[built.cell_at[place]] == FAR for place in starts) else bare.with_setup(walls=walls)


def _pillars(points: set[Point], chance: Random) -> set[Point]:
    across, down = (max(point[axis] for point in points) for axis in (0, 1))
    spots = ((0.25 * across, 0.3 * down), (0.55 * across, 0.65 * down))
    nearest = [min(sorted(points), key=lambda point: dist(point, spot)) for spot in spots]
    return {(x, side * y) for x, y in nearest for side in (1, -1)}


def _ruins(points: set[Point], chance: Random) -> set[Point]:
    return {point for point in sorted(points) if chance.random() < _RUBBLE}


TERRAINS: Mapping[str, Terrain] = {
    "open": Terrain(msg("Open ground"), lambda points, chance: set()),
    "pillars": Terrain(msg("Pillars"), _pillars),
    "gate": Terrain(msg("Gate"), lambda points, chance: {(x, y) for x, y in points if x <= 0.5 and abs(y) > 1}),
    "bridge": Terrain(msg("Bridge"), lambda points, chance: {(x, y) for x, y in points if x <= 2 and abs(y) > 1}),
    "ruins": Terrain(msg("Ruins"), _ruins),
}
