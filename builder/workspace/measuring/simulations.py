"""A simulation of one line-up, and what can be read from it."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from contextlib import closing
from importlib import import_module
from math import sqrt

from builder.core.frozen import frozen
from builder.core.text.messages import Text
from builder.engine.protocol import Game
from builder.engine.simulation import simulate
from builder.engine.tally import Tally
from builder.engine.workers import WorkerPool
from builder.workspace.measuring.rates import Estimate
from builder.workspace.sandbox.fights import LineUp
from builder.workspace.sandbox.seating import USUAL_BOT, Seating

_ENOUGH = 20
"""Fights with a card or move, and as many without, before the two are compared."""
_TELLING = 3
"""Standard errors. Dozens of cards are looked at, so two would be reached by chance."""


@frozen
class Factor:
    """A card or move of one side, and how that side fared in the fights with it and in those without."""

    side: int
    name: Text
    uses: float
    """In an average fight."""
    used: Estimate
    unused: Estimate

    @property
    def comparable(self) -> bool:
        return min(self.used.fights, self.unused.fights) >= _ENOUGH

    @property
    def swing(self) -> float:
        return self.used.value - self.unused.value

    @property
    def weight(self) -> float:
        """The swing in standard errors: large for one that is both wide and often seen."""
        one, other = self.used.fights, self.unused.fights
        rate = (self.used.value * one + self.unused.value * other) / (one + other)
        if not self.comparable or not 0 < rate < 1:
            return 0
        return abs(self.swing) / sqrt(rate * (1 - rate) * (1 / one + 1 / other))

    @property
    def telling(self) -> bool:
        return self.weight >= _TELLING


@frozen
class Simulation:
    line_up: LineUp
    bots: tuple[str, ...]
    game: Game
    planned: int
    tally: Tally

    @property
    def sides(self) -> range:
        return range(len(self.bots))

    def names(self, side: int) -> str:
        seats = zip(self.game.names, self.game.setup.teams, strict=True)
        return ", ".join(name for name, team in seats if team == side)

    def rate(self, side: int | None) -> Estimate:
        """Of a side's wins, or of draws."""
        return Estimate.of_wins(self.tally.wins(side), self.tally.fights)

    def factors(self) -> list[Factor]:
        """Whatever was used, the most telling first."""
        tally, found = self.tally, []
        for side in self.sides:
            wins = tally.wins(side)
            for key, uses in tally.usage(side).items():
                fights = tally.used_in[side, key]
                won = min(tally.won_with[side, key], wins)  # A shared first place counts in one, but not in the other.
                used = Estimate.of_wins(won, fights)
                unused = Estimate.of_wins(min(wins - won, tally.fights - fights), tally.fights - fights)
                found.append(Factor(side, self.game.name_of(key), uses / tally.fights, used, unused))
        return sorted(found, key=lambda factor: -factor.weight)


def bots_of(seating: Seating) -> tuple[str, ...]:
    """For each side, its first bot. The standard one stands in for people."""
    sides = ([seating.players[seat] for seat in seating.side(side)] for side in range(seating.sides))
    return tuple(next(filter(None, players), USUAL_BOT) for players in sides)


def run_simulation(
    pool: WorkerPool, line_up: LineUp, bots: Sequence[str], fights: int
) -> Generator[Simulation, None, None]:
    """Yield the simulation as it sharpens. Its fights are those of `karabela sim` with the same seed."""
    match = line_up.match(bots)
    with closing(simulate(match, fights, pool, pool.size)) as tallies:
        for tally in tallies:
            yield Simulation(line_up, match.bots, match.games[0], fights, tally)


def warm_up(pool: WorkerPool, game: Game) -> None:
    """Start the workers, and let them load a game's code while the user is still choosing."""
    for _ in range(pool.size):
        pool.submit(_load, type(game).__module__)


def _load(module: str) -> None:
    import_module(module)
