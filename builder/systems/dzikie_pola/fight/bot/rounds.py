"""What combat points are worth: the rest of a round, played out between two fighters who strike as the lead passes."""

from __future__ import annotations

from functools import lru_cache
from typing import Final, TypeAlias

MOST_CP: Final = 14
"""Any more would be spent too late to matter."""
WIDEST_LEAD: Final = 4
"""In initiative. A wider one gains no more."""
_UNKNOWN: Final = 1e9

Strike: TypeAlias = tuple[int, float, int, float, float]
"""A `Prospect`'s `cp`, `met`, `guard_cp`, `exhausted` and `unmet`, rounded so that many pairs share one `Round`."""
Side: TypeAlias = tuple[tuple[Strike, ...], float, float]
"""A fighter's strikes, the share that counts of what follows one, and how much less for each unit of its worth."""


class Round:
    """One side has `cp` against `foe_cp`. Every worth is to that side; `back` holds the other's.

    Each blow is met, or else taken where that is better than spending the CP.
    """

    def __init__(self, mine: Side, theirs: Side, back: Round | None = None) -> None:
        self._strikes, self._goes_on, self._decides = mine
        self._alone = [_UNKNOWN] * ((MOST_CP + 1) * (MOST_CP + 1))
        self._in_turn = self._alone * (WIDEST_LEAD + 1)
        self.back: Round = back or Round(theirs, mine, self)

    def _then(self, worth: float, later: float) -> float:
        return worth + (self._goes_on - self._decides * worth) * later

    def alone(self, cp: int, foe_cp: int) -> float:
        """Against a foe who starts no more attacks."""
        index = cp * (MOST_CP + 1) + foe_cp
        best = self._alone[index]
        if best == _UNKNOWN:
            best = 0.0
            for cost, met, guard_cp, exhausted, unmet in self._strikes:
                if cost <= cp:
                    worth, left = (met, foe_cp - guard_cp) if foe_cp >= guard_cp else (exhausted, foe_cp)
                    worth = self._then(worth, self.alone(cp - cost, left))
                    best = max(best, min(worth, self._then(unmet, self.alone(cp - cost, foe_cp))))
            self._alone[index] = best
        return best

    def in_turn(self, cp: int, foe_cp: int, lead: int) -> float:
        """With this lead in initiative, of which each attack gives up a point. A tie is rolled off (DP-7)."""
        if lead > 0:
            return self._acting(cp, foe_cp, lead if lead < WIDEST_LEAD else WIDEST_LEAD)
        if lead < 0:
            return -self.back._acting(foe_cp, cp, -lead if -lead < WIDEST_LEAD else WIDEST_LEAD)
        return (self._acting(cp, foe_cp, 0) - self.back._acting(foe_cp, cp, 0)) / 2

    def _acting(self, cp: int, foe_cp: int, lead: int) -> float:
        index = (lead * (MOST_CP + 1) + cp) * (MOST_CP + 1) + foe_cp
        best = self._in_turn[index]
        if best == _UNKNOWN:
            best = -self.back.alone(foe_cp, cp)
            for cost, met, guard_cp, exhausted, unmet in self._strikes:
                if cost <= cp:
                    worth, left = (met, foe_cp - guard_cp) if foe_cp >= guard_cp else (exhausted, foe_cp)
                    worth = self._then(worth, self.in_turn(cp - cost, left, lead - 1))
                    if worth > best:
                        best = max(best, min(worth, self._then(unmet, self.in_turn(cp - cost, foe_cp, lead - 1))))
            self._in_turn[index] = best
        return best


@lru_cache(maxsize=1024)
def round_of(mine: Side, theirs: Side) -> Round:
    return Round(mine, theirs)
