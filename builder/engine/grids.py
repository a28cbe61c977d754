"""Square and hex arenas with walls: distance, sight, reach and movement.

A cell is a small number, and a set of cells is a mask with bit `1 << cell` for each, so that a whole frontier takes
a step in a few shifts. Tables are indexed `table[a][b]`, and each row is worked out when first asked for.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, ClassVar, Final, Generic, Self, TypeVar

from mypy_extensions import mypyc_attr

from builder.core.errors import KarabelaError
from builder.core.text.messages import msg
from builder.engine.extensible import Extensible
from builder.engine.protocol import Action
from builder.engine.setup import Place, Setup

K = TypeVar("K")
V = TypeVar("V")

FAR: Final = 9999
"""The walking distance to a cell that cannot be reached."""


class LazyTable(dict[K, V], Generic[K, V]):
    """A dictionary that works out a missing entry and keeps it. With a `limit`, it starts afresh when full."""

    def __init__(self, work_out: Callable[[K], V], limit: int | None = None) -> None:
        self._work_out = work_out
        self._limit = limit

    def __missing__(self, key: K) -> V:
        if len(self) == self._limit:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


@mypyc_attr(allow_interpreted_subclasses=True)
class Grid(Extensible, ABC):
    """An arena. It never changes, so states share it. Get one with `SquareGrid.of(setup)` or `HexGrid.of(setup)`."""

    directions: ClassVar[tuple[Place, ...]]
    """The steps to adjacent cells, clockwise from east, with rows counted downwards."""
    default_size: ClassVar[int]
    sizes: ClassVar[range]

    def __init__(self, size: int, walls: frozenset[Place]) -> None:
        self.size = size
        self.walls = walls
        self.outline = tuple(self._outline())
        """Every place in the arena, walls included."""
        if stray := sorted(walls.difference(self.outline)):
            raise KarabelaError(msg("the wall at {place} is outside the arena", place=stray[0]))
        low = min(x for x, _ in self.outline)
        # A spare column keeps a shifted row from spilling into the next.
        self._stride = stride = max(x for x, _ in self.outline) - low + 2
        self.cell_at = {(x, y): (y - low) * stride + x - low for x, y in self.outline if (x, y) not in walls}
        self.place = {cell: place for place, cell in self.cell_at.items()}
        self.floor = sum(1 << cell for cell in self.place)
        """The mask of all cells that are not walls."""
        self._solid = ~(self.floor << 2 * stride)
        """All but the floor, two rows on, so that a line may stray above the first."""
        self._lines: LazyTable[Place, list[tuple[int, list[int]]]] = LazyTable(self._lines_to)
        self._span = range(stride * stride)
        self.step = {cell: tuple(self._step(at, way) for way in self.directions) for cell, at in self.place.items()}
        """For each cell and direction, the next cell, or None at a wall or the edge."""
        self.neighbours = {cell: tuple(c for c in steps if c is not None) for cell, steps in self.step.items()}
        self.move_to: dict[int, Action] = {cell: ("move", *place) for cell, place in self.place.items()}
        self.distance: LazyTable[int, list[int]] = LazyTable(self._distances)
        """Steps from one cell to another as the crow flies."""
        self.walk: LazyTable[int, list[int]] = LazyTable(self._walks)
        """Steps from one cell to another round the walls, or `FAR`."""
        self.sight: LazyTable[int, list[bool]] = LazyTable(self._sights)
        """Whether no wall stands between two cells. It is the same both ways; fighters block nothing."""
        self.reach: LazyTable[int, LazyTable[int, int]] = LazyTable(
            lambda cell: LazyTable(lambda steps: self._reach(cell, steps))
        )
        """`reach[cell][steps]` is the mask of the other cells within that distance and in sight."""
        self._unhindered: LazyTable[int, LazyTable[int, int]] = LazyTable(
            lambda n: LazyTable(lambda cell: self._flood(cell, n))
        )
        self._floods: LazyTable[tuple[int, int, int, int], int] = LazyTable(lambda case: self._flood(*case), limit=8192)
        self._moves: LazyTable[int, list[Action]] = LazyTable(self._moves_by_rows, limit=4096)
        self._row_moves: LazyTable[int, tuple[Action, ...]] = LazyTable(self._moves_of, limit=4096)
        self._rows = [((1 << stride) - 1) << row * stride for row in range(stride)]

    @classmethod
    def of(cls, setup: Setup) -> Self:
        """The set-up's arena. Recent ones are kept, with their tables."""
        size = cls.size_of(setup)
        if size not in cls.sizes:
            raise KarabelaError(
                msg("the arena's size must be from {low} to {high}", low=cls.sizes[0], high=cls.sizes[-1])
            )
        grid: Self = _grid(cls, size, frozenset(cls.walls_of(setup)))
        return grid

    @classmethod
    def size_of(cls, setup: Setup) -> int:
        return cls.default_size if setup.size is None else setup.size

    @classmethod
    def walls_of(cls, setup: Setup) -> Sequence[Place]:
        """The set-up's own, unless a game has some for a set-up that leaves the arena to it."""
        return setup.walls

    def __reduce__(self) -> tuple[Any, ...]:
        return _grid, (type(self), self.size, self.walls)

    def flood(self, origin: int, steps: int, blocked: int = 0, stops: int = 0) -> int:
        """The mask of other cells within `steps`, never entering `blocked` and going no further from `stops`."""
        unhindered = self._unhindered[steps][origin]
        if not (blocked | stops) & unhindered:
            return unhindered
        return self._floods[origin, steps, blocked & unhindered, stops & unhindered]

    def moves(self, mask: int) -> list[Action]:
        """A new list with the action `("move", x, y)` for each cell of a mask."""
        return [*self._moves[mask]]

    def cells(self, mask: int) -> list[int]:
        """The cells of a mask, in order."""
        cells = []
        while mask:
            lowest = mask & -mask
            cells.append(lowest.bit_length() - 1)
            mask ^= lowest
        return cells

    def path(self, origin: int, goal: int, blocked: int = 0, stops: int = 0) -> list[int]:
        """The cells entered on a shortest and straightest way to `goal`, as `flood` moves; none if there is no way."""
        layers = [1 << origin]
        unseen = self.floor & ~blocked & ~layers[0]
        while True:
            frontier = self.spread(layers[-1]) & unseen
            if frontier >> goal & 1:
                break
            if not frontier:
                return []
            unseen ^= frontier
            layers.append(frontier & ~stops)
        path = [goal]
        for layer in reversed(layers[1:]):
            before = [cell for cell in self.neighbours[path[-1]] if layer >> cell & 1]
            path.append(min(before, key=lambda cell: self._crow(cell, origin) + self._crow(cell, goal)))
        return path[::-1]

    def deploy(self, setup: Setup) -> tuple[int, ...]:
        """Each seat's starting cell: its own place, or else one in its team's rank, mirrored about six cells apart."""
        cells: dict[int, int] = {}
        for seat in range(len(setup.teams)):
            if (place := setup.place_of(seat)) is not None:
                if place not in self.cell_at or self.cell_at[place] in cells.values():
                    raise KarabelaError(msg("{place} is not a free cell of the arena", place=place))
                cells[seat] = self.cell_at[place]
        for seat, team in enumerate(setup.teams):
            if seat not in cells:
                free = [place for place, cell in self.cell_at.items() if cell not in cells.values()]
                if not free:
                    raise KarabelaError(msg("the arena has no room for everyone"))
                nearest = min(free, key=lambda place: self._rank(self._mirror(place) if team % 2 else place))
                cells[seat] = self.cell_at[nearest]
        return tuple(cells[seat] for seat in range(len(setup.teams)))

    def _step(self, place: Place, way: Place) -> int | None:
        return self.cell_at.get((place[0] + way[0], place[1] + way[1]))

    def _flood(self, origin: int, steps: int, blocked: int = 0, stops: int = 0) -> int:
        reached = start = 1 << origin
        free = self.floor & ~blocked
        onward = ~stops | start
        for _ in range(steps):
            before = reached
            reached |= self.spread(reached & onward) & free
            if reached == before:
                break
        return reached ^ start

    def _moves_by_rows(self, mask: int) -> list[Action]:
        moves: list[Action] = []
        known, stride = self._row_moves, self._stride
        for row in self._rows[((mask & -mask).bit_length() - 1) // stride : (mask.bit_length() - 1) // stride + 1]:
            moves += known[mask & row]
        return moves

    def _moves_of(self, mask: int) -> tuple[Action, ...]:
        return tuple(self.move_to[cell] for cell in self.cells(mask))

    def _distances(self, origin: int) -> list[int]:
        x, y = self.place[origin]
        row = [FAR] * len(self._span)
        for cell, (other_x, other_y) in self.place.items():
            row[cell] = self._length(other_x - x, other_y - y)
        return row

    def _walks(self, origin: int) -> list[int]:
        if not self.walls:
            return self.distance[origin]
        row = [FAR] * len(self._span)
        frontier = seen = 1 << origin
        steps = 0
        while frontier:
            for cell in self.cells(frontier):
                row[cell] = steps
            frontier = self.spread(frontier) & self.floor & ~seen
            seen |= frontier
            steps += 1
        return row

    def _sights(self, origin: int) -> list[bool]:
        return [cell in self.place and self._sees(origin, cell) for cell in self._span]

    def _sees(self, one: int, other: int) -> bool:
        """A line that runs exactly between two cells needs only one of them open."""
        if not self.walls or one == other:
            return True
        start = min(one, other)
        (x, y), (far_x, far_y) = self.place[start], self.place[max(one, other)]
        for mask, line in self._lines[far_x - x, far_y - y]:
            if not mask << start & self._solid and self._is_walkable(start, line):
                return True
        return False

    def _is_walkable(self, start: int, line: list[int]) -> bool:
        """Whether a line of open cells squeezes between no two walls."""
        return all(start + b in self.neighbours[start + a] for a, b in pairwise(line))

    def _lines_to(self, offset: Place) -> list[tuple[int, list[int]]]:
        """A line on either side of the exact one: its cells less the first, and their mask, shifted like `_solid`."""
        (x, y), steps, lines = offset, self._length(*offset), []
        for nudge in (1e-6, -1e-6):
            places = [self._nearest(x * i / steps + nudge, y * i / steps + 2 * nudge) for i in range(steps + 1)]
            line = [b * self._stride + a for a, b in places]
            lines.append((sum([1 << cell + 2 * self._stride for cell in line]), line))
        return lines

    def _reach(self, origin: int, steps: int) -> int:
        if steps > 2 * self.size:
            return self.reach[origin][2 * self.size]
        if not self.walls:
            return self._unhindered[steps][origin]
        distance = self.distance[origin]
        return sum(1 << cell for cell in self.place if 0 < distance[cell] <= steps and self._sees(origin, cell))

    def _crow(self, one: int, other: int) -> int:
        (x, y), (far_x, far_y) = self.place[one], self.place[other]
        return self._square(far_x - x, far_y - y)

    @abstractmethod
    def spread(self, mask: int) -> int:
        """A mask and all that is one step from it. Cut the result down to `floor`."""

    @abstractmethod
    def _outline(self) -> Iterable[Place]: ...

    @abstractmethod
    def _length(self, x: int, y: int) -> int:
        """An offset's length in steps."""

    @abstractmethod
    def _square(self, x: int, y: int) -> int:
        """The square of an offset's length on the ground."""

    @abstractmethod
    def _nearest(self, x: float, y: float) -> Place: ...

    @abstractmethod
    def _mirror(self, place: Place) -> Place: ...

    @abstractmethod
    def _rank(self, place: Place) -> tuple[int, ...]:
        """How late the first team fills a place."""


@lru_cache(maxsize=8)
def _grid(kind: Callable[[int, frozenset[Place]], Grid], size: int, walls: frozenset[Place]) -> Any:
    return kind(size, walls)


@mypyc_attr(allow_interpreted_subclasses=True)
class SquareGrid(Grid):
    """Squares from (0, 0) at the top left. A diagonal step costs 1, but none squeezes between two walls."""

    directions: ClassVar[tuple[Place, ...]] = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
    default_size: ClassVar[int] = 12
    sizes: ClassVar[range] = range(4, 31)

    def __init__(self, size: int, walls: frozenset[Place]) -> None:
        super().__init__(size, walls)
        self._shifts = [
            (y * self._stride + x, sum(1 << cell for cell, steps in self.step.items() if steps[way] is not None))
            for way, (x, y) in enumerate(self.directions)
        ]

    def spread(self, mask: int) -> int:
        if not self.walls:
            mask |= mask << 1 | mask >> 1
            return mask | mask << self._stride | mask >> self._stride
        spread = mask
        for shift, able in self._shifts:
            spread |= (mask & able) << shift if shift > 0 else (mask & able) >> -shift
        return spread

    def _step(self, place: Place, way: Place) -> int | None:
        x, y = place
        squeezed = (x + way[0], y) in self.walls and (x, y + way[1]) in self.walls
        return None if squeezed else super()._step(place, way)

    def _outline(self) -> Iterable[Place]:
        return ((x, y) for y in range(self.size) for x in range(self.size))

    def _length(self, x: int, y: int) -> int:
        return max(abs(x), abs(y))

    def _square(self, x: int, y: int) -> int:
        return x * x + y * y

    def _nearest(self, x: float, y: float) -> Place:
        return round(x), round(y)

    def _mirror(self, place: Place) -> Place:
        return self.size - 1 - place[0], place[1]

    def _rank(self, place: Place) -> tuple[int, ...]:
        x, y = place
        return abs(x - max((self.size - 6) // 2, 0)), x, abs(2 * y - self.size + 1), y


@mypyc_attr(allow_interpreted_subclasses=True)
class HexGrid(Grid):
    """Hexes with a point at the top, in axial coordinates (q, r) from the centre. A facing is a direction's index."""

    directions: ClassVar[tuple[Place, ...]] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
    default_size: ClassVar[int] = 6
    sizes: ClassVar[range] = range(2, 16)

    def __init__(self, size: int, walls: frozenset[Place]) -> None:
        super().__init__(size, walls)
        self.front: LazyTable[int, tuple[int, ...]] = LazyTable(self._fronts)
        """`front[cell][facing]` is the mask of the cells at most 90° from that direction."""
        self.sectors: LazyTable[int, tuple[int, ...]] = LazyTable(self._sectors)
        """`sectors[cell][facing]` is the mask of the cells at which that direction points most nearly."""
        self._facings: LazyTable[int, LazyTable[int, int]] = LazyTable(
            lambda origin: LazyTable(lambda target: max(range(6), key=lambda way: self._ahead(origin, way, target)))
        )

    def facing(self, origin: int, target: int) -> int:
        """The direction that points most nearly at `target`."""
        return self._facings[origin][target]

    def spread(self, mask: int) -> int:
        stride = self._stride
        east, west = mask | mask << 1, mask | mask >> 1
        return east | west | west << stride | east >> stride

    def _is_walkable(self, start: int, line: list[int]) -> bool:
        return True

    def _ahead(self, origin: int, facing: int, target: int) -> int:
        """Twice the dot product of a direction and the way to `target`."""
        (q, r), (far_q, far_r), (way_q, way_r) = self.place[origin], self.place[target], self.directions[facing]
        return (far_q - q) * (2 * way_q + way_r) + (far_r - r) * (2 * way_r + way_q)

    def _fronts(self, origin: int) -> tuple[int, ...]:
        return tuple(sum(1 << c for c in self.place if self._ahead(origin, way, c) >= 0) for way in range(6))

    def _sectors(self, origin: int) -> tuple[int, ...]:
        return tuple(sum(1 << c for c in self.place if self.facing(origin, c) == way) for way in range(6))

    def _outline(self) -> Iterable[Place]:
        span = range(-self.size, self.size + 1)
        return ((q, r) for r in span for q in span if abs(q + r) <= self.size)

    def _length(self, x: int, y: int) -> int:
        return max(abs(x), abs(y), abs(x + y))

    def _square(self, x: int, y: int) -> int:
        return x * x + x * y + y * y

    def _nearest(self, x: float, y: float) -> Place:
        q, r, s = round(x), round(y), round(-x - y)
        off_q, off_r, off_s = abs(q - x), abs(r - y), abs(s + x + y)
        if off_q > off_r and off_q > off_s:
            return -r - s, r
        return (q, -q - s) if off_r > off_s else (q, r)

    def _mirror(self, place: Place) -> Place:
        return -place[0] - place[1], place[1]

    def _rank(self, place: Place) -> tuple[int, ...]:
        q, r = place
        across = 2 * q + r + 2 * min(3, self.size)
        return (0 if across in (0, -1) else abs(across)), abs(r), r, q
