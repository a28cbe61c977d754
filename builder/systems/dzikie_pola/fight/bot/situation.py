"""How a fight between teams stands for one fighter: the inputs with which both networks of corrections begin."""

from typing import Final

from builder.engine.network import flag, within
from builder.systems.dzikie_pola.fight.bot.pairings import Pairings
from builder.systems.dzikie_pola.fight.compile import NO_FOE, Arm
from builder.systems.dzikie_pola.fight.state import LOST, Fighter

_MOST_FOES: Final = 3
"""Against so many, a gun is weighed."""


def loaded(fighter: Fighter, arm: Arm) -> bool:
    return arm.reload > 0 and not fighter.loads[arm.slot] and fighter.places[arm.slot] != LOST


def thrown_only(arm: Arm) -> bool:
    return not arm.reload and arm.shoots


def guns(pairings: Pairings, fighter: Fighter, foes: list[Fighter]) -> float:
    """One that is loaded in hand, and the chance that it draws one. One not worth that must change nobody's play."""
    fear = 0.0
    for arm in fighter.base.arms:
        if arm is not fighter.arm and loaded(fighter, arm):
            for foe in foes[:_MOST_FOES]:
                fear = max(fear, pairings.of(foe, fighter).fear)
            break
    return flag(loaded(fighter, fighter.arm)) + fear


def protection(fighter: Fighter) -> float:
    armor, total = fighter.base.armor, 0
    for points in armor.values():  # Compiled, a loop is far quicker than `sum`.
        total += points
    return within(fighter.base.thickness + total / len(armor), -2, 8)


class _Side:
    """Averages, so that a crowd looks like a band."""

    def __init__(self, pairings: Pairings, me: Fighter, fighters: list[Fighter], others: list[Fighter]) -> None:
        self.strength = self.skill = self.cp = self.fortune = self.done = self.levelled = self.guns = 0.0
        self.behind = 6.0
        """By how much its quickest is slower than I am."""
        for each in fighters:
            share = 1 / len(fighters)
            self.strength += share * pairings.estimates.profile(each, each.arm).strength
            self.skill += share * each.skill
            self.cp += 0.0 if each.done else share * min(each.cp, 14)
            self.fortune += share * min(each.fortune, 8)
            self.done += share * flag(each.done)
            self.levelled += share * flag(not each.done and loaded(each, each.arm))
            self.guns += share * guns(pairings, each, others)
            if not each.done:
                self.behind = within(me.initiative - each.initiative, -2, self.behind)


def situation(pairings: Pairings, me: Fighter, blade: Arm, fighters: list[Fighter], first: bool) -> list[float]:
    allies = [each for each in fighters if me.gaps[each.seat] == NO_FOE and each is not me]
    enemies = [each for each in fighters if me.gaps[each.seat] != NO_FOE]
    friends, foes = _Side(pairings, me, allies, enemies), _Side(pairings, me, enemies, [me, *allies])
    strength = pairings.estimates.profile(me, me.arm).strength
    return [
        flag(first),
        within(len(allies), 0, 3),
        within(len(enemies), 0, 4),
        within(me.cp, 0, 14),
        within(me.fortune, 0, 8),
        within(me.penalty, -10, 0),
        protection(me),
        flag(me.arm.reload > 0),
        flag(loaded(me, me.arm)),
        flag(thrown_only(me.arm)),
        guns(pairings, me, enemies),
        within(me.arm.skill - blade.skill, -12, 6),
        within(blade.skill - foes.skill, -8, 8),
        within(strength - foes.strength, -4, 4),
        within(strength - friends.strength, -4, 4) if allies else 0.0,
        friends.cp,
        friends.fortune,
        friends.levelled,
        friends.guns,
        friends.behind,
        foes.cp,
        foes.fortune,
        foes.done,
        foes.levelled,
        foes.guns,
        foes.behind,
    ]
