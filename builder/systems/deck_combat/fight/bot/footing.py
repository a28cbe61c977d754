"""In a duel, what a square means whatever the cards: who could reach whom, how soon, and who has room to keep away."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from builder.engine.network import Network, flag, within
from builder.systems.deck_combat.fight.bot.squares import Squares

_MOST_REMEMBERED: Final = 5_200
_LONGEST_WALK: Final = 255
_NEAR: Final = 4
"""A usual move, and the usual reach of an answer to a spell."""


class Reach:
    """A duellist's speed, and the ranges of its weapon and of its longest attack."""

    def __init__(self, arena: Squares, speed: int, weapon: int, longest: int) -> None:
        self._arena, self.speed, self.weapon, self.longest = arena, speed, weapon, longest

    def steps(self, origin: int, target: int, far: int) -> int:
        """How many it needs to have a target in a range, and in sight."""
        arena, grid = self._arena, self._arena.grid
        if far > 1 and arena.has_cover:
            return max(arena.gaps(origin, far)[target] - far, 0)
        return max(grid.walk[target][origin] - far, 0 if grid.sight[target][origin] else 1)

    def inputs(self, origin: int, target: int) -> list[float]:
        speed, grid = self.speed, self._arena.grid
        close, weapon, longest = [self.steps(origin, target, far) for far in (1, self.weapon, self.longest)]
        refuges = grid.cells(grid.flood(target, _NEAR, 1 << origin) | 1 << target)
        return [
            flag(close <= speed),
            flag(close <= 2 * speed),
            flag(close == speed + 1),
            within(close / speed, 0, 3),
            flag(weapon == 0),
            flag(weapon <= speed),
            flag(longest == 0),
            flag(longest <= speed),
            flag(longest <= 2 * speed),
            flag(longest == speed + 1),
            within(longest / speed, 0, 3),
            self._covered(origin, refuges, 1),
            self._covered(origin, refuges, self.longest),
        ]

    def moves(self, origin: int, target: int, far: int) -> int:
        """How many it needs to attack in a range: 0, 1, or 2 for any more."""
        return min((self.steps(origin, target, far) + self.speed - 1) // self.speed, 2)

    def _covered(self, origin: int, squares: list[int], far: int) -> float:
        """The share of them that it could attack after a move."""
        count = 0
        for cell in squares:
            count += self.steps(origin, cell, far) <= self.speed
        return count / len(squares)


class Footing:
    """Of one square, with the foe on another."""

    def __init__(self, cell: int, foe: int, walk: int, own: Reach, theirs: Reach, distance: int) -> None:
        self.cell, self.foe, self.walk = cell, foe, min(walk, _LONGEST_WALK)
        close, afar = own.moves(cell, foe, 1), own.moves(cell, foe, own.longest)
        their_close, their_afar = theirs.moves(foe, cell, 1), theirs.moves(foe, cell, theirs.longest)
        self.closes, self.shoots, self.closed_on, self.shot_at = close < 2, afar < 2, their_close < 2, their_afar < 2
        """Who could attack next turn, from an adjacent square or with its longest range."""
        self.kind = 27 * close + 9 * afar + 3 * their_close + their_afar
        """In squares of one kind, each side could attack as soon."""
        self.allows = 0 if afar else 2 * (distance <= _NEAR) + (own.steps(cell, foe, own.weapon) == 0)
        """In those that are alike in this too, the same attacks could be made, and answered."""
        self.levels = 0
        self.around: list[Footing] = []
        self.attacking: list[Footing] = []


class Footings:
    """For every duel between fighters of these speeds and ranges."""

    def __init__(self, arena: Squares, network: Network, own: tuple[int, int, int], foe: tuple[int, int, int]) -> None:
        self._arena, self._network = arena, network
        self._own, self._theirs = Reach(arena, *own), Reach(arena, *foe)
        self._known: dict[int, Footing] = {}

    def on(self, cell: int, foe: int) -> Footing:
        key = cell * len(self._arena.corner) + foe
        footing = self._known.get(key)
        if footing is None:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            grid = self._arena.grid
            walk, distance = grid.walk[foe][cell], grid.distance[foe][cell]
            footing = self._known[key] = Footing(cell, foe, walk, self._own, self._theirs, distance)
        return footing

    def around(self, cell: int, foe: int, attacking: bool) -> list[Footing]:
        """The squares in a move that are worth weighing: its own, the nearest of each kind, and the farthest."""
        here = self.on(cell, foe)
        if not here.around:
            arena, own = self._arena, self._own
            cells = arena.central(cell, own.speed, foe, own.longest, self._theirs.longest)
            squares = [self.on(each, foe) for each in cells]
            squares.sort(key=lambda square: -square.walk - arena.corner[square.cell] / 2)
            kept = [here, *{square.kind: square for square in squares}.values(), *squares[:1]]
            here.around = list(dict.fromkeys(kept))
            kept += {4 * square.kind + square.allows: square for square in squares}.values()
            here.attacking = list(dict.fromkeys(kept))
        return here.attacking if attacking else here.around

    def levels(self, footing: Footing) -> int:
        """What its inputs add to the network's."""
        if not footing.levels:
            footing.levels = self._network.fed(0, self.inputs(footing.cell, footing.foe), 0)
        return footing.levels

    def inputs(self, cell: int, foe: int) -> list[float]:
        """They are the network's first."""
        grid = self._arena.grid
        return [
            flag(grid.walk[foe][cell] == 1),
            within(grid.walk[foe][cell] / 4, 0, 4),
            within(grid.distance[foe][cell] / 4, 0, 3),
            flag(grid.distance[foe][cell] <= _NEAR),
            flag(grid.sight[foe][cell]),
            self._arena.corner[cell],
            self._arena.corner[foe],
            len(grid.neighbours[cell]) / 8,
            flag(self._arena.has_cover),
            *self._own.inputs(cell, foe),
            *self._theirs.inputs(foe, cell),
        ]


footings_of: Final = lru_cache(maxsize=64)(Footings)
