"""Which blade to fence with in a duel. A small network corrects the rating of each that might be the best.

A rating is a sum of one blow each way, skill and speed, but a point of initiative may be worth a fight or nothing, by
what the foe holds and could draw. `python -m tests.systems.dzikie_pola.arming` fits the network, and must be run again
when its inputs or the duels' weights change.
"""

from functools import cache
from typing import Final

import resources
from builder.engine.network import Network, flag, within
from builder.systems.dzikie_pola.fight.bot.blows import Estimates
from builder.systems.dzikie_pola.fight.bot.matchups import Footing, Matchup
from builder.systems.dzikie_pola.fight.bot.prospects import best_blade
from builder.systems.dzikie_pola.fight.bot.rounds import MOST_CP
from builder.systems.dzikie_pola.fight.compile import CLOSE, SWORD, Arm
from builder.systems.dzikie_pola.fight.state import LOST, Fighter

FILE: Final = resources.path("games", "dzikie-pola", "bot", "blades.toml")
BLADE_REACH: Final = 1.4
"""A blade that is rated so far below the best is not worth correcting."""
_AS_WELL_KNOWN: Final = 2
"""Levels of skill."""


@cache
def blade_network() -> Network:
    return Network(**resources.table(FILE))


def blade_inputs(
    estimates: Estimates, me: Fighter, arm: Arm, foe: Fighter, matchup: Matchup, fear: float, fresher: int
) -> list[float]:
    """They must follow from what the two carry, and from no more of their wounds than the lead that those give."""
    initiative = arm.initiative + fresher
    rival = best_blade(foe) if foe.arm.reload else foe.arm
    mine, theirs = estimates.fresh(me.base, arm), estimates.fresh(foe.base, rival)
    spare, lead = max(arm.skill - MOST_CP, rival.skill - MOST_CP, 0), initiative - rival.initiative
    whole_round = estimates.round_between(mine, theirs).in_turn(
        max(arm.skill - spare, 0), max(rival.skill - spare, 0), lead
    )
    levelled, ahead = foe.arm.reload > 0 and not foe.loads[foe.arm.slot], initiative - foe.arm.initiative
    blows = matchup.mine.melee()
    return [
        within(matchup.merit, -1, 3),
        within(matchup.danger, -1, 3),
        within(max([each.exhausted for each in blows], default=0.0), 0, 4),
        within(max([each.met / max(each.cp, 1) for each in blows], default=0.0), 0, 2),
        within(max([each.move.initiative for each in blows], default=0), -4, 6),
        within(whole_round, -3, 3),
        within(arm.skill, 4, 18) - 4,
        within(arm.skill - rival.skill, -8, 8),
        within(arm.skill - best_blade(foe).skill, -8, 8),
        within(lead, -1, 1),
        within(lead, -6, 6),
        within(ahead, -1, 1),
        within(ahead, -6, 6),
        within(initiative - _quickest(foe), -1, 1),
        within(initiative - _quickest(foe), -4, 4),
        within(matchup.tolls[SWORD], 0, 2),
        within(matchup.tolls[CLOSE], 0, 2),
        within(matchup.foe_tolls[SWORD], 0, 2),
        within(matchup.foe_tolls[CLOSE], 0, 2),
        *_footing(matchup.footing(SWORD)),
        *_footing(matchup.footing(CLOSE)),
        *_tricks(arm),
        *_tricks(rival),
        within(matchup.best_loaded - matchup.merit, 0, 2) if arm.shoots else 0.0,
        flag(arm is me.base.bare_hands),
        flag(foe.arm.reload > 0),
        within(matchup.theirs.best_shot(), 0, 4) if levelled else 0.0,
        fear,
        flag(me.base.fortune > 0),
        flag(estimates.terms.first_blood),
    ]


def _quickest(fighter: Fighter) -> int:
    """The initiative of the blades to which it might change."""
    best = best_blade(fighter)
    quickest = best.initiative
    for arm in fighter.base.arms:
        if not arm.reload and fighter.places[arm.slot] != LOST and arm.skill >= best.skill - _AS_WELL_KNOWN:
            quickest = max(quickest, arm.initiative)
    return quickest


def _footing(footing: Footing) -> list[float]:
    return [within(footing.merit, -1, 3), within(footing.danger, -1, 3), within(footing.quickest, -4, 6)]


def _tricks(arm: Arm) -> list[float]:
    """The initiative that its attacks can take, and its defences; the CP that those can, and their best bonus."""
    return [
        within(max([-move.foe_initiative for move in arm.attacks if move.cp <= 1], default=0), 0, 4),
        flag(any(move.foe_initiative < 0 and SWORD in move.ranges for move in arm.attacks)),
        within(max([-move.foe_initiative for move in arm.defences], default=0), 0, 4),
        within(max([-move.foe_cp for move in arm.defences], default=0), 0, 3),
        within(max([move.bonus for move in arm.defences], default=0), 0, 4),
    ]
