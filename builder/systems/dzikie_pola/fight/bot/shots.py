"""Whether to fire in a duel. A small network corrects the worth of a shot, against that of the best other plan.

The sums see one shot and the rest of the round, but not what the Fortune spent on it, or a foe's own gun, means for
the rest of the fight. `python -m tests.systems.dzikie_pola.arming` fits the network, and must be run again when its
inputs or the duels' weights change.
"""

from functools import cache
from typing import Final

import resources
from builder.engine.network import Network, flag, within
from builder.systems.dzikie_pola.fight.bot.blows import Estimates
from builder.systems.dzikie_pola.fight.bot.candidates import Candidate, Plan, best_of
from builder.systems.dzikie_pola.fight.bot.pairings import Pairing
from builder.systems.dzikie_pola.fight.bot.positions import Pressure
from builder.systems.dzikie_pola.fight.bot.prospects import best_blade
from builder.systems.dzikie_pola.fight.bot.situation import protection
from builder.systems.dzikie_pola.fight.compile import APART, CLOSE, Arm
from builder.systems.dzikie_pola.fight.state import Fighter

FILE: Final = resources.path("games", "dzikie-pola", "bot", "shots.toml")
SHOT_REACH: Final = 1.5
"""The largest correction."""


class Firing:
    """The best shot from one gun or bow, against the best plan that fires none."""

    def __init__(self, shots: list[Candidate], shot: Candidate, other: Candidate, inputs: list[float]) -> None:
        self._shots, self.shot, self.other, self.inputs = shots, shot, other, inputs

    def correct(self, network: Network) -> None:
        correction = within(network.rated(self.inputs), -SHOT_REACH, SHOT_REACH)
        for shot in self._shots:
            shot.worth += correction


@cache
def shot_network() -> Network:
    return Network(**resources.table(FILE))


def firings(
    estimates: Estimates, pairing: Pairing, me: Fighter, foe: Fighter, foes: Pressure, candidates: list[Candidate]
) -> list[Firing]:
    """One for each gun whose shot might be, and might not be, the best. Time to aim is too rare to learn from."""
    by_gun: dict[Arm, list[Candidate]] = {}
    others: list[Candidate] = []
    for each in candidates:
        (by_gun.setdefault(each.plan.arm, []) if each.plan is not None and each.plan.fires else others).append(each)
    found: list[Firing] = []
    for shots in by_gun.values():
        shot, other = best_of(shots), best_of(others)
        assert shot.plan is not None and shot.plan.blow is not None and other.plan is not None
        lead = shot.worth - other.worth
        if lead > -SHOT_REACH and (lead < SHOT_REACH or len(by_gun) > 1) and not shot.plan.blow.move.aimed:
            inputs = [min(lead, 2 * SHOT_REACH), within(other.worth, -4, 4)]
            inputs += _plans(pairing, me, foe, shot.plan, other.plan) + _duellists(estimates, pairing, me, foe, foes)
            found.append(Firing(shots, shot, other, inputs))
    return found


def _plans(pairing: Pairing, me: Fighter, foe: Fighter, plan: Plan, other: Plan) -> list[float]:
    gun, shot, blow, lead = plan.arm, plan.blow, other.blow, me.initiative - foe.initiative
    assert shot is not None
    with_gun, with_other = lead + gun.initiative - me.arm.initiative, lead + other.arm.initiative - me.arm.initiative
    return [
        flag(gun is me.arm),
        flag(other.arm is not me.arm),
        within(shot.met, 0, 4),
        within(shot.unmet, 0, 5),
        within(shot.spoils, 0, 1),
        flag(shot.move.multiplier > 1),
        flag(plan.gap != me.gaps[foe.seat]),
        flag(plan.countered),
        within(plan.cp, -3, 10),
        within(gun.skill, 4, 16) - 4,
        within(gun.initiative - pairing.main.initiative, -6, 4),
        within(pairing.matchups[gun].danger, -1, 4),
        within(with_gun, -1, 1),
        within(with_gun, -4, 4),
        within(with_other, -1, 4),
        flag(blow is None),
        0.0 if blow is None else within(blow.met, 0, 4),
        0.0 if blow is None else within(-blow.move.foe_initiative, 0, 4),
    ]


def _duellists(estimates: Estimates, pairing: Pairing, me: Fighter, foe: Fighter, foes: Pressure) -> list[float]:
    blade, rival, fencing = pairing.main, best_blade(foe), pairing.main_matchup
    gun = foe.arm if foes.in_hand else pairing.feared if foes.shot else None
    return [
        flag(me.arm.reload > 0),
        flag(me.gaps[foe.seat] == CLOSE),
        flag(me.gaps[foe.seat] == APART),
        within(me.cp, 0, 14),
        within(me.fortune, 0, 8),
        within(me.penalty, -10, 0),
        protection(me),
        within(foe.cp, 0, 14),
        within(foe.fortune, 0, 8),
        within(foe.penalty, -10, 0),
        protection(foe),
        flag(foe.done),
        flag(foe.arm.reload > 0),
        flag(foes.in_hand),
        within(foes.shot, 0, 4),
        pairing.fear if foes.shot and not foes.in_hand else 0.0,
        0.0 if gun is None else within(gun.initiative - rival.initiative, -6, 4),
        within(fencing.merit, -1, 3),
        within(fencing.danger, -1, 3),
        within(fencing.footing(CLOSE).distraction, 0, 4),
        within(blade.skill, 4, 18) - 4,
        within(blade.skill - rival.skill, -8, 8),
        within(blade.initiative - rival.initiative, -4, 4),
        flag(blade is me.base.bare_hands),
        flag(estimates.terms.first_blood),
    ]
