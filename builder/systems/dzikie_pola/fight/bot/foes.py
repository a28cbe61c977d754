"""Several foes at once: what they can do before a fighter's turn, and which of them to attack."""

from math import exp
from typing import Final

from builder.systems.dzikie_pola.fight.bot.blows import Estimates
from builder.systems.dzikie_pola.fight.bot.positions import Pressure
from builder.systems.dzikie_pola.fight.bot.prospects import best_blade
from builder.systems.dzikie_pola.fight.compile import APART, CLOSE, NO_FOE, SWORD
from builder.systems.dzikie_pola.fight.rules import legality
from builder.systems.dzikie_pola.fight.state import Fighter

_LEAST_WORTH: Final = 0.001
_MOST_TARGETS: Final = 4
"""With fewer, one more move could bring a poor target forward and crowd out the best."""


def attacks_before(me: Fighter, fighters: list[Fighter], initiative: int) -> float:
    """How many attacks my foes can make before my turn comes at this initiative. A tie is rolled off.

    One who is ahead can put my turn off further with a distraction.
    """
    attacks, distraction = 0.0, 0.0
    for other in fighters:
        if me.gaps[other.seat] != NO_FOE and not other.done and other.initiative >= initiative and other.cp:
            for move in other.arm.attacks:
                if move.foe_initiative and me.gaps[other.seat] in move.ranges:
                    distraction = max(distraction, -move.foe_initiative / (1 if other.initiative > initiative else 2))
    for other in fighters:
        if me.gaps[other.seat] != NO_FOE and not other.done:
            ahead = other.initiative - initiative + distraction + 0.5
            attacks += max(min(ahead, (other.cp + other.fortune) / 2), 0.0)
    return attacks


class Menace:
    """The most that one foe's next blow, or its shot, would do to any of my side, wounds aside."""

    def __init__(self, estimates: Estimates, foe: Fighter, side: list[Fighter]) -> None:
        self.foe, self.blow, self.shot = foe, 0.0, 0.0
        """A shot is from the weapon in hand."""
        if not foe.done and foe.cp + foe.fortune:
            attacker, loaded = estimates.fresh(foe.base, foe.arm), foe.arm.shoots and not foe.loads[foe.arm.slot]
            for each in side:
                blows = estimates.blows(attacker, estimates.fresh(each.base, each.arm))
                self.blow = max(self.blow, blows.best_blow())
                self.shot = max(self.shot, blows.best_shot() if loaded else 0.0)

    def before(self, initiative: int) -> float:
        """What it can do before my turn comes at this initiative. A tie is rolled off."""
        attacks = max(min(self.foe.initiative - initiative + 0.5, (self.foe.cp + self.foe.fortune) / 2), 0.0)
        return attacks * self.blow + min(attacks, 1.0) * max(self.shot - self.blow, 0.0)


def pressure_on(me: Fighter, fighters: list[Fighter]) -> Pressure:
    """My share of the foes' CP and Fortune, and whether they have all passed."""
    cp, fortune, friends, done = 0, 0, 0, True
    for other in fighters:
        if me.gaps[other.seat] != NO_FOE:
            cp, fortune, done = cp + other.cp, fortune + other.fortune, done and other.done
        else:
            friends += 1
    return Pressure(cp // friends, fortune // friends, done)


def targets(
    estimates: Estimates, me: Fighter, foes: list[Fighter], gaps_before: tuple[int, ...]
) -> list[tuple[Fighter, float]]:
    """The foes most worth attacking, each with how much harm to it counts. A step is not wasted on a change of mind."""
    mine = estimates.profile(me, best_blade(me))  # Were it the weapon in hand, a draw could change the plan behind it.
    profiles = [estimates.profile(foe, foe.arm) for foe in foes]
    strongest = max([profile.strength for profile in profiles])
    rated: list[tuple[float, Fighter, float]] = []
    for foe, profile in zip(foes, profiles, strict=True):
        scale = exp(estimates.weights.threat * max(profile.strength - strongest, -20.0))
        if gaps_before[foe.seat] not in (me.gaps[foe.seat], NO_FOE):
            return [(foe, scale)]
        worth = 0.0
        for gap in (APART,) if me.gaps[foe.seat] == APART else (CLOSE, SWORD):
            blows = estimates.blows(mine, profile).prospects(gap, legality.in_melee(me.gaps), False)
            worth = max(worth, 0.0 if not blows else blows[0].met if foe.cp else blows[0].exhausted)
        rated.append((scale * (worth + _LEAST_WORTH), foe, scale))
    rated.sort(key=lambda each: -each[0])
    return [(foe, scale) for _, foe, scale in rated[:_MOST_TARGETS]]
