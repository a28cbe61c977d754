"""An arena's squares, as the bot measures them: from where an attack of each range could be made."""

from functools import lru_cache
from typing import Final

from builder.engine.grids import FAR, Grid

_MOST_REMEMBERED: Final = 20_000
_LARGEST_WITH_COVER: Final = 14
"""In a larger arena, who could come to see whom would take too long to work out."""


class Squares:
    """What every fight in one arena can know of its squares."""

    def __init__(self, grid: Grid) -> None:
        self.grid, middle = grid, (grid.size - 1) / 2
        self.corner = [0.0] * (max(grid.place) + 1)
        """For each square, from 0 in the middle to 1 in a corner."""
        for cell, (x, y) in grid.place.items():
            self.corner[cell] = ((x - middle) ** 2 + (y - middle) ** 2) / (2 * middle * middle)
        self.has_cover = bool(grid.walls) and grid.size <= _LARGEST_WITH_COVER
        self._central: dict[int, list[int]] = {}
        self._gaps: dict[int, list[int]] = {}
        self._gaps_to: dict[int, list[int]] = {}

    def gaps(self, origin: int, far: int) -> list[int]:
        """How far each square is for an attack of range `far`: if it is not in range and sight, that and the steps."""
        gaps = self._gaps.get(origin * 64 + far)
        if gaps is None:
            grid = self.grid
            walk, covered = grid.walk[origin], 1 << origin | grid.reach[origin][far]
            gaps = self._gaps[origin * 64 + far] = grid.distance[origin].copy()
            for cell in grid.cells(grid.floor & ~covered):
                gaps[cell] = FAR
            for steps, cell in sorted([(walk[cell], cell) for cell in grid.place if walk[cell] < FAR]):
                for target in grid.cells(grid.reach[cell][far] & ~covered):
                    gaps[target] = far + steps
                covered |= grid.reach[cell][far]
        return gaps

    def fewest_steps(self, origin: int, target: int, far: int) -> int:
        """That could bring a square within a range. Without cover, walls are not counted."""
        if self.has_cover:
            far = min(far, self.grid.size)
            return self.gaps(origin, far)[target] - far
        return self.grid.distance[origin][target] - far

    def gaps_to(self, target: int, far: int) -> list[int]:
        """The same from each square to one."""
        gaps = self._gaps_to.get(target * 64 + far)
        if gaps is None:
            gaps = self._gaps_to[target * 64 + far] = [FAR] * len(self.corner)
            for cell in self.grid.place:
                gaps[cell] = self.gaps(cell, far)[target]
        return gaps

    def central(self, origin: int, speed: int, foe: int, own_range: int, their_range: int) -> list[int]:
        """Of the squares in a move that are alike in their distances from one foe, the most central."""
        key = (speed * len(self.corner) + origin) * len(self.corner) + foe
        key = (key * 64 + own_range) * 64 + their_range if self.has_cover else key
        squares = self._central.get(key)
        if squares is None:
            grid, corner, best = self.grid, self.corner, dict[tuple[int, int, int, int], int]()
            walk, distance, sight = grid.walk[foe], grid.distance[foe], grid.sight[foe]
            own = self.gaps_to(foe, own_range) if self.has_cover else walk
            theirs = self.gaps(foe, their_range) if self.has_cover else walk
            for cell in grid.cells(grid.flood(origin, speed, 1 << foe)):
                alike = walk[cell], distance[cell] if sight[cell] else 0, own[cell], theirs[cell]
                if alike not in best or corner[cell] < corner[best[alike]]:
                    best[alike] = cell
            if len(self._central) >= _MOST_REMEMBERED:
                self._central.clear()
            squares = self._central[key] = list(best.values())
        return squares


squares_of: Final = lru_cache(maxsize=4)(Squares)
