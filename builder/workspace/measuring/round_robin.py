"""Several characters, each against every other."""

from __future__ import annotations

from collections.abc import Generator, Mapping, Sequence
from itertools import combinations

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import msg
from builder.engine.dice import derive_seed
from builder.engine.setup import Setup
from builder.engine.workers import WorkerPool
from builder.workspace.characters.build import AnyBuild
from builder.workspace.measuring.duels import Duel, DuelRunner
from builder.workspace.measuring.rates import Estimate, Series, win_rate
from builder.workspace.sandbox.fights import LineUp, host_among

MOST_ENTRANTS = 12


@frozen
class RoundRobin:
    entrants: tuple[AnyBuild, ...]
    played: Mapping[tuple[int, int], Series]
    """By the places of two entrants, the earlier first."""
    planned: int

    @property
    def fights(self) -> int:
        return sum(series.fights for series in self.played.values())

    def between(self, one: int, other: int) -> Series:
        return self.played[one, other] if one < other else self.played[other, one].for_the_foe()

    def overall(self, one: int) -> Estimate:
        return win_rate([self.between(one, other) for other in range(len(self.entrants)) if other != one])

    def ranking(self) -> list[int]:
        """The entrants' places, the most successful first."""
        return sorted(range(len(self.entrants)), key=lambda one: -self.overall(one).value)


def round_robin(
    pool: WorkerPool, entrants: Sequence[AnyBuild], setup: Setup, fights: int
) -> Generator[RoundRobin, None, None]:
    """Yield the table as it sharpens, up to so many fights for each pair. All play by the rules of the host."""
    if not 2 <= len(entrants) <= MOST_ENTRANTS:
        raise KarabelaError(msg("a league takes from 2 to {most} characters", most=MOST_ENTRANTS))
    builds = LineUp(tuple(entrants), setup).builds
    pairs = list(combinations(range(len(builds)), 2))
    duels = [
        Duel(builds[one].character, builds[other].character, derive_seed(setup.seed, number))
        for number, (one, other) in enumerate(pairs)
    ]
    played = [Series()] * len(duels)
    for _ in DuelRunner(pool, host_among(builds), setup).play(duels, played, fights):
        yield RoundRobin(builds, dict(zip(pairs, played, strict=True)), fights * len(pairs))
