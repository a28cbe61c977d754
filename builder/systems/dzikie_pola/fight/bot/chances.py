"""What a test or a damage roll comes to when both sides spend Fortune well."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from math import exp
from typing import Final

from builder.engine.rolls import Check
from builder.systems.dzikie_pola.rolls import D20, DamageRoll

_FORTUNES: Final = [0, 1, 3, 3, 3, 6]
"""Amounts of Fortune that play alike are taken as one, so that there is less to work out."""
_MOST_FORTUNE: Final = 24
"""More than this is never worth spending on one roll."""


def needed(check: Check) -> int:
    """The lowest face that passes, naturals aside."""
    return check.against + 1 - check.bonus


class Purse:
    """Some Fortune. A cost is what spending it takes from the logarithm of its owner's odds."""

    def __init__(self, prices: tuple[float, ...]) -> None:
        """The price of each point, in the order in which they go."""
        self.fortune, self.costs = len(prices), [0.0, *accumulate(prices)]

    def cost(self, points: int) -> float:
        return self.costs[0 if points < 0 else points if points < self.fortune else self.fortune]


def roughly(fortune: int) -> int:
    return _FORTUNES[min(fortune, len(_FORTUNES) - 1)]


@lru_cache(maxsize=8)
def purses(usual: float, decline: float, running_out: float) -> list[Purse]:
    """One for each amount of Fortune. `Weights` says what the figures are."""
    found = []
    for fortune in range(_MOST_FORTUNE + 1):
        like = max(roughly(fortune), 1)
        price = max(usual, 0.01) * (like / 4) ** -decline
        found.append(Purse(tuple([price * (left / like) ** -running_out for left in range(fortune, 0, -1)])))
    return found


def last_throw(need: int, purse: Purse, stake: float, gone: int) -> tuple[float, float]:
    """The chance of failing a test that cannot be rerolled, and the average cost of the Fortune spent on it.

    So many points are `gone` already. Its roller makes up any shortfall that costs less than the `stake`.
    """
    failing, short = (D20 - 1, need - D20 + 1) if need > D20 else (need - 1 if need > 2 else 1, 1)
    costs, spent = purse.costs, 0.0
    before = costs[gone]
    while failing > 1 and gone + short <= purse.fortune:  # Nothing mends a natural 1.
        cost = costs[gone + short] - before
        if cost > stake:
            break
        failing, short, spent = failing - 1, short + 1, spent + cost
    return failing / D20, spent / D20


def first_throw(need: int, purse: Purse, stake: float) -> tuple[float, float]:
    """The same for a test whose roller may also buy a reroll."""
    if purse.fortune:
        fails_again, spent_again = last_throw(need, purse, stake, 1)
        spent_again += purse.costs[1]
        reroll = spent_again + fails_again * stake
        if reroll < stake:
            rerolls, spent = last_throw(need, purse, reroll, 0)
            return rerolls * fails_again, spent + rerolls * spent_again
    return last_throw(need, purse, stake, 0)


@lru_cache(maxsize=1024)
def grades_by_face(floors: tuple[int, ...], bonus: int, vital: bool, times: int) -> tuple[int | None, ...]:
    """The wound that each face of a damage roll deals, or None where it kills."""
    rolls = [DamageRoll(bonus, face, vital, times) for face in range(1, D20 + 1)]
    return tuple([None if roll.kills else bisect_right(floors, roll.total) for roll in rolls])


class WoundStakes:
    """What a damage roll at one victim means to its attacker. Every figure is the attacker's chance of winning."""

    def __init__(self, floors: tuple[int, ...], grades: tuple[tuple[float, float], ...], purse: Purse) -> None:
        """For each grade from the scratch up: the attacker's lead if the victim fights on, and the chance that it does.

        The `purse` is the victim's.
        """
        self._floors, self._fortune, self._purse = floors, purse.fortune, purse
        self._grades = grades
        self._lowered: dict[int, dict[int, float]] = {}
        """By the multiplier and whether a reroll has been bought, then by the total before it is multiplied."""
        self._rerolled: dict[tuple[int, bool, int], float] = {}
        self._landed: dict[tuple[int, bool, int, float], float] = {}

    def standing(self, damage: DamageRoll, spent: int) -> float:
        """If the roll stands, after the victim has spent this much Fortune."""
        return 1.0 if damage.kills else self._wounded(bisect_right(self._floors, damage.total), spent)

    def _wounded(self, grade: int, spent: int) -> float:
        lead, fights_on = self._grades[grade]
        return 1 - fights_on / (1 + exp(lead + self._purse.cost(spent)))

    def _lower(self, total: int, times: int, spent: int) -> float:
        """Once the victim has lowered a roll that does not kill as far as is worth it."""
        dealt = bisect_right(self._floors, total)
        best = self._wounded(dealt, spent)
        for grade in range(dealt - 1, -1, -1):
            points = -((self._floors[grade] - 1 - total) // times)
            if spent + points > self._fortune:
                break
            best = min(best, self._wounded(bisect_right(self._floors, total - points * times), spent + points))
        return best

    def _by_face(self, bonus: int, vital: bool, times: int, spent: int) -> list[float]:
        lowered, chances = self._lowered.setdefault(2 * times + spent, {}), []
        for face in range(1, D20 + 1):
            chance = lowered.get(bonus + face)
            if chance is None:
                chance = lowered[bonus + face] = self._lower((bonus + face) * times, times, spent)
            chances.append(chance)
        if DamageRoll(bonus, D20, vital).kills:
            chances[-1] = 1.0
        return chances

    def rerolled(self, bonus: int, vital: bool, times: int) -> float:
        """If the victim has the damage rerolled; 1 if it cannot."""
        chance = self._rerolled.get((bonus, vital, times)) if self._fortune else 1.0
        if chance is None:
            chance = self._rerolled[bonus, vital, times] = sum(self._by_face(bonus, vital, times, 1)) / D20
        return chance

    def warded(self, damage: DamageRoll) -> float:
        """Once the victim has done its best with the roll."""
        lowered = 1.0 if damage.kills else self._lower(damage.total, damage.times, 0)
        return min(lowered, self.rerolled(damage.bonus, damage.vital, damage.times))

    def landed(self, bonus: int, vital: bool, times: int, reroll: float) -> float:
        """Before the damage is rolled. `reroll` is the price of one to the attacker, or 0 if it can buy none."""
        chance = self._landed.get((bonus, vital, times, reroll))
        if chance is None:
            most = self.rerolled(bonus, vital, times)
            chances = [each if each < most else most for each in self._by_face(bonus, vital, times, 0)]
            least = after_paying(sum(chances) / D20, reroll) if reroll else 0.0
            chance = sum([each if each > least else least for each in chances]) / D20
            self._landed[bonus, vital, times, reroll] = chance
        return chance


@lru_cache(maxsize=1024)
def wound_stakes(floors: tuple[int, ...], grades: tuple[tuple[float, float], ...], purse: Purse) -> WoundStakes:
    """Many pairs of fighters have the same."""
    return WoundStakes(floors, grades, purse)


def after_paying(chance: float, price: float) -> float:
    """A chance of winning, with `price` taken from the logarithm of its odds."""
    return chance / (chance + (1 - chance) * exp(price))
