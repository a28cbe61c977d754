"""Who is winning, at the start of a turn. A search stops its playouts there, and self-play learns from it.

A small network rates each fighter who is standing, and a team's ratings add up to the logarithm of its odds.
"""

from functools import cache
from math import exp
from typing import Final

import resources
from builder.engine.network import Network, flag, within
from builder.systems.dzikie_pola.fight.bot.blows import Estimates
from builder.systems.dzikie_pola.fight.bot.prospects import best_blade
from builder.systems.dzikie_pola.fight.bot.rounds import MOST_CP
from builder.systems.dzikie_pola.fight.bot.situation import loaded, protection
from builder.systems.dzikie_pola.fight.compile import APART, CLOSE, NO_FOE, Arm
from builder.systems.dzikie_pola.fight.state import Fighter

FILE: Final = resources.path("games", "dzikie-pola", "bot", "critic.toml")


@cache
def _shipped() -> Network:
    return Network(**resources.table(FILE))


def chance(rows: list[list[float]], ours: list[bool]) -> float:
    """That our team wins, from the fighters' `figures`."""
    network, lead = _shipped(), 0.0
    for inputs, friend in zip(rows, ours, strict=True):
        rating = network.rated(inputs)
        lead += rating if friend else -rating
    return 1 / (1 + exp(-within(lead, -20, 20)))


class _Threat:
    """What one fighter's weapons would do to a foe, on average, and what its foes' would do to it."""

    def __init__(self, fighter: Fighter) -> None:
        self.fighter, self.blade = fighter, best_blade(fighter)
        self.held = self.fencing = self.best = 0.0
        """A blow with the weapon in hand; with its best blade; and with that at the easiest foe."""
        self.shot = self.holstered = 0.0
        self.round = self.alone = 0.0
        """The rest of the round, and the same if the foe started no more attacks."""
        self.close = 0.0
        self.suffered = self.attacks_before = self.shot_at = 0.0
        """Totals: a blow from each foe; their blows before its turn; their shots before it."""


def figures(estimates: Estimates, fighters: list[Fighter], leader: int | None) -> list[list[float]]:
    """The network's inputs for each of those who stand. The seat `leader` has the turn."""
    threats = [_Threat(each) for each in fighters]
    for threat in threats:
        foes = [other for other in threats if threat.fighter.gaps[other.fighter.seat] != NO_FOE]
        for foe in foes:
            _weigh(estimates, threat, foe, 1 / len(foes))
    return [_inputs(estimates, threat, threats, leader) for threat in threats]


def _shot(estimates: Estimates, me: Fighter, gun: Arm, foe: Fighter) -> float:
    return within(estimates.blows(estimates.profile(me, gun), estimates.profile(foe, foe.arm)).best_shot(), 0, 4)


def _weigh(estimates: Estimates, mine: _Threat, theirs: _Threat, share: float) -> None:
    me, foe = mine.fighter, theirs.fighter
    fencer, target = estimates.profile(me, mine.blade), estimates.profile(foe, foe.arm)
    blows = estimates.blows(fencer, target)
    fencing = held = within(blows.best_blow(), 0, 3)
    if me.arm is not mine.blade:
        held = within(estimates.blows(estimates.profile(me, me.arm), target).best_blow(), 0, 3)
    shot = _shot(estimates, me, me.arm, foe) if loaded(me, me.arm) else 0.0
    holstered = 0.0
    for arm in me.base.arms:
        if arm is not me.arm and arm.skill > 4 and loaded(me, arm):
            holstered = max(holstered, _shot(estimates, me, arm, foe))
    mine.held += share * held
    mine.fencing += share * fencing
    mine.best = max(mine.best, fencing)
    mine.shot += share * shot
    mine.holstered += share * holstered
    theirs.suffered += share * held
    if not me.done:
        rest, cp, foe_cp = estimates.round_between(fencer, target), min(me.cp, MOST_CP), min(foe.cp, MOST_CP)
        mine.alone += share * within(rest.alone(cp, foe_cp), 0, 5)
        mine.round += share * within(rest.alone(cp, foe_cp) if foe.done else rest.in_turn(cp, foe_cp, 1), -4, 4)
        attacks = within(me.initiative - foe.initiative + 0.5, 0, (me.cp + me.fortune) / 2)
        theirs.attacks_before += min(attacks, 5.0) * held
        theirs.shot_at += min(attacks, 1.0) * shot
    if me.gaps[foe.seat] == CLOSE:
        mine.close += share


def _inputs(estimates: Estimates, threat: _Threat, threats: list[_Threat], leader: int | None) -> list[float]:
    me, arm, blade = threat.fighter, threat.fighter.arm, threat.blade
    foes = [each.fighter for each in threats if me.gaps[each.fighter.seat] != NO_FOE]
    share, quickest, fresh_quickest = 1 / len(foes), me.initiative - 6, -99
    skill = cp = fortune = done = strength = friends = 0.0
    for foe in foes:
        skill += share * foe.skill
        cp += share * min(foe.cp, MOST_CP)
        fortune += share * min(foe.fortune, 8)
        done += share * flag(foe.done)
        strength += share * estimates.profile(foe, foe.arm).strength
        fresh_quickest = max(fresh_quickest, foe.arm.initiative + foe.penalty)
        if not foe.done:
            quickest = max(quickest, foe.initiative)
    mine = estimates.profile(me, arm).strength
    for each in threats:
        if me.gaps[each.fighter.seat] == NO_FOE:
            friends += estimates.profile(each.fighter, each.fighter.arm).strength - mine
    able, ahead = flag(not me.done), within(me.initiative - quickest, -6, 6)
    return [
        within(len(threats) - len(foes), 1, 4),
        within(len(foes), 1, 4),
        flag(len(threats) == 2),
        flag(me.seat == leader),
        able,
        within(me.fortune, 0, 10),
        flag(me.fortune == 0),
        within(me.cp, 0, MOST_CP),
        flag(me.cp == 0),
        able * ahead,
        able * within(ahead, -1, 1),
        within(arm.initiative + me.penalty - fresh_quickest, -6, 6),
        within(blade.initiative - arm.initiative, -6, 6),
        within(me.penalty, -15, 0),
        within(estimates.burden(me.wounds), 0, 8),
        within(me.skill, 0, 18),
        within(blade.skill + me.penalty - skill, -12, 12),
        within(blade.skill - arm.skill, -6, 12),
        within(mine - strength, -6, 6),
        within(friends, -8, 8),
        flag(arm.reload > 0),
        flag(arm is me.base.bare_hands),
        flag(me.aim is not None),
        protection(me),
        within(me.base.toughness, 4, 16),
        within(len(blade.attacks), 0, 12),
        threat.close,
        flag(APART in me.gaps),
        threat.held,
        threat.fencing,
        threat.best,
        threat.shot,
        threat.shot if me.seat == leader else able * threat.shot * within(ahead + 0.5, 0, 1),
        threat.holstered,
        threat.round,
        threat.alone,
        within(threat.suffered, 0, 6),
        within(threat.attacks_before, 0, 8),
        within(threat.shot_at, 0, 6),
        cp,
        fortune,
        done,
    ]
