"""Win rates, and the difference between two that were measured on the same dice."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import NormalDist

from builder.core.frozen import frozen
from builder.engine.tally import wilson_interval


@frozen
class Series:
    """How one side fared in a run of fights. Bit n of `won` or `lost` is fight n; a draw is in neither."""

    fights: int = 0
    won: int = 0
    lost: int = 0

    @property
    def wins(self) -> int:
        return self.won.bit_count()

    def then(self, more: Series) -> Series:
        shift = self.fights
        return Series(shift + more.fights, self.won | more.won << shift, self.lost | more.lost << shift)

    def for_the_foe(self) -> Series:
        return Series(self.fights, self.lost, self.won)


@frozen
class Estimate:
    """A win rate or a gain in one, as a share of all fights, with its 95% interval."""

    value: float
    low: float
    high: float
    fights: int

    @classmethod
    def of_wins(cls, wins: int, fights: int) -> Estimate:
        return cls(wins / max(fights, 1), *wilson_interval(wins, fights), fights)

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


def win_rate(played: Sequence[Series]) -> Estimate:
    return Estimate.of_wins(sum(each.wins for each in played), sum(each.fights for each in played))


def gain(after: Iterable[Series], before: Iterable[Series], among: int = 1) -> Estimate:
    """How much more often `after` won, fight by fight. Agresti and Min's interval for paired proportions.

    It is widened so that those of `among` such gains all hold together 95% of the time (Bonferroni).
    """
    fights = better = worse = 0
    for new, old in zip(after, before, strict=True):
        both = min(new.fights, old.fights)
        shared = (1 << both) - 1
        fights += both
        better += (new.won & ~old.won & shared).bit_count()
        worse += (old.won & ~new.won & shared).bit_count()
    lead, padded = better - worse, fights + 2
    margin = NormalDist().inv_cdf(1 - 0.025 / among) * sqrt(better + worse + 1 - lead * lead / padded) / padded
    return Estimate(lead / max(fights, 1), max(lead / padded - margin, -1), min(lead / padded + margin, 1), fights)
