"""What the lead is worth in a duel while somebody holds a gun, a bow or nothing.

Such a fighter defends badly, and must wait for its turn to draw or fire. Each point of initiative that a wound or a
distraction takes from it is one more attack that it must suffer first.
"""

from typing import Final

from builder.systems.dzikie_pola.fight.compile import Arm
from builder.systems.dzikie_pola.fight.state import Fighter

USUAL_CP: Final = 2
"""Of an attack."""
_MOST_ATTACKS: Final = 4
"""Few stand longer than this."""
_LITTLE: Final = 2
_MUCH: Final = 5
"""Losses of initiative, as by a light wound and by a medium one. Whoever loses more has worse troubles."""
_GAINS: Final = [0.0, 0.6, 1.2, 2.0, 3.0]
"""Blows are worked out for each `Slowing`, so there are few. With the last, the fight is as good as won."""


class Slowing:
    """What an attacker gains as its victim loses initiative."""

    def __init__(self, little: float, much: float) -> None:
        self._little, self._much = little, much

    def gain(self, points: int) -> float:
        if points <= _LITTLE:
            return self._little * max(points, 0) / _LITTLE
        return self._little + (self._much - self._little) * (min(points, _MUCH) - _LITTLE) / (_MUCH - _LITTLE)


_SLOWINGS: Final = [[Slowing(little, much) for much in _GAINS] for little in _GAINS]
FENCING: Final = _SLOWINGS[0][0]
"""Nothing beyond what the lead is always worth."""


class Tempo:
    """Just after a blow, from its attacker's side."""

    def __init__(
        self, attacker: Fighter, cp: int, lead: int, victim: Fighter, opening: float, own_opening: float
    ) -> None:
        """`cp` and `lead` are the attacker's. An opening is what an attack gains from its target's weapon."""
        self._lead = _MOST_ATTACKS if victim.done else lead
        self._attacks, self._foe_attacks = _attacks(attacker, cp), _attacks(victim, victim.cp)
        self._opening, self._own_opening = opening, own_opening

    def worth(self, gained: int = 0) -> float:
        """With so much more of a lead. A tie is rolled off."""
        ahead = self._lead + gained + 0.5
        mine, theirs = min(max(ahead, 0.0), self._attacks), min(max(1 - ahead, 0.0), self._foe_attacks)
        return self._opening * mine - self._own_opening * theirs

    def slowing(self) -> Slowing:
        now = self.worth()
        return _SLOWINGS[_nearest(self.worth(_LITTLE) - now)][_nearest(self.worth(_MUCH) - now)]


def ill_armed(fighter: Fighter, arm: Arm) -> bool:
    return arm.reload > 0 or arm is fighter.base.bare_hands


def _attacks(fighter: Fighter, cp: int) -> float:
    """How many it can afford."""
    return 0.0 if fighter.done else float(min(max(cp + fighter.fortune, 0) // USUAL_CP, _MOST_ATTACKS))


def _nearest(gain: float) -> int:
    """Its place among `_GAINS`."""
    place = 0
    while place + 1 < len(_GAINS) and 2 * gain > _GAINS[place] + _GAINS[place + 1]:
        place += 1
    return place
