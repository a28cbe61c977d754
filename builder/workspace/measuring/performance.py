"""How a build fights against chosen opponents, or against the standard set."""

from __future__ import annotations

from collections.abc import Generator, Sequence

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import msg
from builder.engine.protocol import numbered
from builder.engine.setup import Setup
from builder.engine.workers import WorkerPool
from builder.systems.character import Character
from builder.workspace.characters.build import AnyBuild
from builder.workspace.measuring.conditions import Opponents, listed
from builder.workspace.measuring.duels import DuelRunner, duels_of, fighter
from builder.workspace.measuring.rates import Estimate, Series, gain, win_rate
from builder.workspace.sandbox.fights import LineUp
from builder.workspace.sandbox.opponents import examples_under

_FIGHTS = 1200
SAME_DICE = -1
"""Always the same dice, so that only an edit moves the figure."""


@frozen
class Performance:
    opponents: tuple[Character, ...]
    played: tuple[Series, ...]
    """Against each."""
    finished: bool

    @property
    def rate(self) -> Estimate:
        return win_rate(self.played)

    @property
    def against(self) -> list[tuple[str, Estimate]]:
        """Each opponent's name, with the rate against it."""
        return [(name, win_rate([each])) for name, each in zip(names_of(self.opponents), self.played, strict=True)]

    def gain_over(self, earlier: Performance) -> Estimate | None:
        """None if the opponents were others."""
        return gain(self.played, earlier.played) if self.opponents == earlier.opponents else None


def names_of(opponents: Sequence[Character]) -> tuple[str, ...]:
    """With namesakes told apart."""
    return numbered([opponent.name for opponent in opponents])


def standard_set(build: AnyBuild) -> tuple[Character, ...]:
    """The game's examples, as opponents for a build."""
    sparring, known = build.game.sparring(), examples_under(build)
    if sparring is None or not known:
        raise KarabelaError(msg("{game} has no standard opponents", game=build.game.about.name))
    return tuple(sparring.peer(example.character, build.character, build.rules) for example in known)


def opponents_of(ring: DuelRunner, build: AnyBuild, chosen: Opponents) -> tuple[Character, ...]:
    _, *foes = LineUp((build, *listed(chosen)), Setup()).builds  # It refuses those of another game.
    return tuple(fighter(foe.character) for foe in foes) or ring.ask(standard_set, build.character)


def measure(
    pool: WorkerPool, build: AnyBuild, opponent: Opponents = None, fights: int = _FIGHTS, seed: int = SAME_DICE
) -> Generator[Performance, None, None]:
    """Yield the standing as it sharpens. The fights are shared among the opponents."""
    ring = DuelRunner(pool, build)
    opponents = opponents_of(ring, build, opponent)
    played, each = [Series()] * len(opponents), max(fights // len(opponents), 1)
    for _ in ring.play(duels_of(build.character, opponents, seed), played, each):
        # Or the figure would lean towards whoever was met first.
        if len({series.fights for series in played}) == 1:
            yield Performance(opponents, tuple(played), played[0].fights == each)
