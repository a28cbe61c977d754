"""What a test or a damage roll comes to when both sides spend Fortune well."""

from bisect import bisect_right
from functools import lru_cache
from math import exp

from builder.engine.rolls import Check
from builder.systems.dzikie_pola.rolls import D20, DamageRoll


def needed(check: Check) -> int:
    """The lowest face that passes, naturals aside."""
    return check.against + 1 - check.bonus


def last_throw(need: int, fortune: int, price: float, stake: float) -> tuple[float, float]:
    """The chance of failing a test that cannot be rerolled, and the Fortune spent on it on average.

    Its roller makes up any shortfall that costs less than the `stake`, at `price` a point.
    """
    failing, nearest = (D20 - 1, need - D20 + 1) if need > D20 else (need - 1 if need > 2 else 1, 1)
    mended = (fortune if fortune * price <= stake else int(stake / price)) - nearest + 1
    if mended <= 0:
        return failing / D20, 0.0
    if mended >= failing:  # Nothing mends a natural 1.
        mended = failing - 1
    return (failing - mended) / D20, mended * (nearest + (mended - 1) / 2) / D20


def first_throw(need: int, fortune: int, price: float, stake: float) -> tuple[float, float]:
    """The same for a test whose roller may also buy a reroll."""
    if fortune:
        fails_again, spent_again = last_throw(need, fortune - 1, price, stake)
        reroll = price * (1 + spent_again) + fails_again * stake
        if reroll < stake:
            rerolls, spent = last_throw(need, fortune, price, reroll)
            return rerolls * fails_again, spent + rerolls * (1 + spent_again)
    return last_throw(need, fortune, price, stake)


@lru_cache(maxsize=1024)
def grades_by_face(floors: tuple[int, ...], bonus: int, vital: bool, times: int) -> tuple[int | None, ...]:
    """The wound that each face of a damage roll deals, or None where it kills."""
    rolls = [DamageRoll(bonus, face, vital, times) for face in range(1, D20 + 1)]
    return tuple([None if roll.kills else bisect_right(floors, roll.total) for roll in rolls])


class WoundStakes:
    """What a damage roll at one victim means to its attacker. Every figure is the attacker's chance of winning."""

    def __init__(
        self, floors: tuple[int, ...], grades: tuple[tuple[float, float], ...], fortune: int, price: float
    ) -> None:
        """For each grade from the scratch up: the attacker's lead if the victim fights on, and the chance that it does.

        The `fortune` and its `price` are the victim's.
        """
        self._floors, self._fortune, self._price = floors, fortune, price
        self._grades = grades
        self._lowered: dict[tuple[int, int, int], float] = {}
        self._rerolled: dict[tuple[int, bool, int], float] = {}
        self._landed: dict[tuple[int, bool, int, float], float] = {}

    def standing(self, damage: DamageRoll, spent: int) -> float:
        """If the roll stands, after the victim has spent this much Fortune."""
        if damage.kills:
            return 1.0
        lead, fights_on = self._grades[bisect_right(self._floors, damage.total)]
        return 1 - fights_on / (1 + exp(lead + spent * self._price))

    def _lower(self, damage: DamageRoll, spent: int) -> float:
        """Once the victim has lowered the roll as far as is worth it."""
        best = self.standing(damage, spent)
        for grade in range(bisect_right(self._floors, damage.total) - 1, -1, -1):
            points = -damage.points_to(self._floors[grade] - 1)
            if spent + points > self._fortune:
                break
            best = min(best, self.standing(damage.nudged(-points), spent + points))
        return best

    def _by_face(self, bonus: int, vital: bool, times: int, spent: int) -> list[float]:
        chances = []
        for face in range(1, D20 + 1):
            chance = self._lowered.get((bonus + face, times, spent))
            if chance is None:
                chance = self._lower(DamageRoll(bonus, face, False, times), spent)
                self._lowered[bonus + face, times, spent] = chance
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
        return min(self._lower(damage, 0), self.rerolled(damage.bonus, damage.vital, damage.times))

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
def wound_stakes(
    floors: tuple[int, ...], grades: tuple[tuple[float, float], ...], fortune: int, price: float
) -> WoundStakes:
    """Many pairs of fighters have the same."""
    return WoundStakes(floors, grades, fortune, price)


def after_paying(chance: float, price: float) -> float:
    """A chance of winning, with `price` taken from the logarithm of its odds."""
    return chance / (chance + (1 - chance) * exp(price))
