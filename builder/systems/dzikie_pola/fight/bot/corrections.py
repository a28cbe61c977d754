"""What a turn's sums miss in teams, where each is worked out against one foe as if the others stood still.

A small network adds a correction to each action's worth. It sees only the sums and the rules' figures, never a name,
and each is bounded, so it serves homebrew too. `python -m tests.systems.dzikie_pola.learning` fits it by self-play,
and must be run again when its inputs or the teams' weights change.
"""

from functools import cache
from typing import Final

import resources
from builder.engine.network import Network, flag, within
from builder.engine.protocol import Action
from builder.systems.dzikie_pola.fight.bot.blows import Estimates
from builder.systems.dzikie_pola.fight.bot.candidates import Candidate
from builder.systems.dzikie_pola.fight.bot.foes import Menace, attacks_before
from builder.systems.dzikie_pola.fight.bot.pairings import Pairing, Pairings
from builder.systems.dzikie_pola.fight.bot.prospects import best_blade
from builder.systems.dzikie_pola.fight.bot.situation import loaded, protection, situation, thrown_only
from builder.systems.dzikie_pola.fight.compile import APART, CLOSE, NO_FOE, Arm
from builder.systems.dzikie_pola.fight.state import Fighter

FILE: Final = resources.path("games", "dzikie-pola", "bot", "corrections.toml")
REACH: Final = 1.5
"""An action that falls short of the best by so much is not worth correcting."""
MOST_OPTIONS: Final = 12
_AS_GOOD: Final = 0.25
"""By how much a quicker blade's best blow may fall short."""


class Option:
    """A candidate for a turn, with the foe against whom it was weighed, and how much harm to that foe counts."""

    def __init__(self, candidate: Candidate, foe: Fighter, pairing: Pairing, scale: float) -> None:
        self.candidate, self.foe, self.pairing, self.scale = candidate, foe, pairing, scale


class Turn:
    """The likeliest actions, each by its best plan, and the network's inputs for them."""

    def __init__(
        self, pairings: Pairings, me: Fighter, fighters: list[Fighter], first_round: bool, options: list[Option]
    ) -> None:
        estimates, options = pairings.estimates, sorted(options, key=lambda option: -option.candidate.worth)
        blade, floor = best_blade(me), options[0].candidate.worth - REACH
        self.situation = situation(pairings, me, blade, fighters, first_round)
        side = [each for each in fighters if me.gaps[each.seat] == NO_FOE]
        menaces = {each.seat: Menace(estimates, each, side) for each in fighters if me.gaps[each.seat] != NO_FOE}
        self.foes: dict[int, list[float]] = {}
        self.options: list[Option] = []
        self.plans: list[list[float]] = []
        seen: set[Action] = set()
        for option in options:
            candidate, foe = option.candidate, option.foe
            if candidate.worth > floor and candidate.action not in seen and len(seen) < MOST_OPTIONS:
                if foe.seat not in self.foes:
                    self.foes[foe.seat] = _foe(me, blade, option, menaces[foe.seat])
                if not self._repeats(option):
                    seen.add(candidate.action)
                    self.options.append(option)
                    inputs = _race(estimates, me, menaces, option) + _plan(me, fighters, option)
                    self.plans.append(inputs + _ground(me, option) + _binding(option))
                    if _quickens(me, option):  # Not among the inputs, where the network would take it off again.
                        candidate.worth += estimates.weights.quickening

    def _repeats(self, option: Option) -> bool:
        """Whether the same move is better made against another foe who is just like this one."""
        seat, move = option.foe.seat, option.candidate.leads_to
        for better in self.options:
            other = better.foe.seat
            if move and other != seat and better.candidate.leads_to == move and self.foes[other] == self.foes[seat]:
                return True
        return False

    def corrected(self, network: Network) -> list[Candidate]:
        """The network's inputs are the situation's, the foe's, then the plan's."""
        if len(self.options) > 1:
            shared, start = network.fed(network.unfed, self.situation, 0), len(self.situation)
            by_foe = {seat: network.fed(shared, inputs, start) for seat, inputs in self.foes.items()}
            for option, inputs in zip(self.options, self.plans, strict=True):
                seat = option.foe.seat
                levels = network.fed(by_foe[seat], inputs, start + len(self.foes[seat]))
                option.candidate.worth += network.output(levels)
        return [option.candidate for option in self.options]


@cache
def turn_network() -> Network:
    return Network(**resources.table(FILE))


def _quickens(me: Fighter, option: Option) -> bool:
    """Whether it draws a quicker blade that strikes about as hard."""
    plan, matchups = option.candidate.plan, option.pairing.matchups
    assert plan is not None
    return plan.arm in option.pairing.quicker and matchups[plan.arm].merit > matchups[me.arm].merit - _AS_GOOD


def _foe(me: Fighter, blade: Arm, option: Option, menace: Menace) -> list[float]:
    foe, fencing = option.foe, option.pairing.main_matchup
    return [
        option.scale,
        within(fencing.merit, -1, 3),
        within(fencing.danger, -1, 3),
        within(me.arm.initiative - foe.arm.initiative, -6, 6),
        within(foe.cp, 0, 14),
        flag(foe.cp == 0),
        within(foe.fortune, 0, 8),
        flag(foe.fortune == 0),
        flag(foe.done),
        within(foe.penalty, -10, 0),
        protection(foe),
        within(me.initiative - foe.initiative, -2, 6),
        within(foe.arm.skill - blade.skill, -10, 8),
        within(foe.arm.skill - best_blade(foe).skill, -12, 6),
        flag(foe.arm is foe.base.bare_hands),
        flag(foe.arm.reload > 0),
        flag(loaded(foe, foe.arm)),
        max(flag(loaded(foe, foe.arm)), option.pairing.fear),
        flag(thrown_only(foe.arm)),
        within(menace.blow, 0, 3),
        within(menace.shot, 0, 4),
    ]


def _race(estimates: Estimates, me: Fighter, menaces: dict[int, Menace], option: Option) -> list[float]:
    """What the foes can do before the plan's first blow and its second, and what felling its target would spare."""
    plan = option.candidate.plan
    assert plan is not None
    blow, target = plan.blow, menaces[option.foe.seat]
    first = me.initiative + plan.arm.initiative - me.arm.initiative
    second = first + estimates.terms.initiative_per_attack
    now = before_first = before_second = 0.0
    for menace in menaces.values():
        now, before_first = now + menace.before(me.initiative), before_first + menace.before(first)
        before_second += menace.before(second)
    met = 0.0 if blow is None else within(blow.met if option.foe.cp else blow.exhausted, 0, 4)
    ahead = within(first - option.foe.initiative + 0.5, 0, 1)
    return [
        within(before_first - now, -3, 0),
        within(before_first - now, 0, 4),
        0.0 if blow is None else within(before_second - before_first, 0, 4),
        within(met * target.blow, 0, 6),
        within(met * target.shot, 0, 8),
        within(met * ahead * max(target.blow, target.shot), 0, 8),
        met * option.scale,
    ]


def _ground(me: Fighter, option: Option) -> list[float]:
    """What the plan's distance gives each of the two, beside the present one."""
    plan = option.candidate.plan
    assert plan is not None
    matchup, gap = option.pairing.matchups[plan.arm], me.gaps[option.foe.seat]
    before, after = matchup.footing(gap), matchup.footing(plan.gap)
    return [
        within(after.merit - before.merit, -2, 2),
        within(after.danger - before.danger, -2, 2),
        within(after.quickest - before.quickest, -4, 4),
        within(after.distraction - before.distraction, -4, 4),
        within(after.distraction, 0, 4),
    ]


def _plan(me: Fighter, fighters: list[Fighter], option: Option) -> list[float]:
    plan = option.candidate.plan
    assert plan is not None
    arm, blow, quicker = plan.arm, plan.blow, plan.arm.initiative - me.arm.initiative
    thrown = blow is not None and blow.move.kind == "shot" and not arm.reload
    initiative, foe = me.initiative + quicker, option.foe
    suffered = within(attacks_before(me, fighters, initiative), 0, 6)
    left, fencing = option.pairing.matchups[me.base.bare_hands if thrown else arm], option.pairing.main_matchup
    inputs = [
        within(option.candidate.worth, -2, 5),
        within(plan.cp, 0, 14),
        within(-plan.cp, 0, 4),
        flag(arm is not me.arm),
        flag(arm.reload > 0),
        flag(arm is me.base.bare_hands),
        within(arm.skill - me.arm.skill, -12, 12),
        flag(thrown_only(arm)),
        within(left.merit - fencing.merit, -2, 2),
        within(left.danger - fencing.danger, -2, 2),
        within(quicker, -6, 6),
        flag(quicker > 0),
        suffered,
        suffered if arm.reload and arm is not me.arm else 0.0,
        flag(plan.gap != me.gaps[foe.seat]),
        flag(plan.gap == CLOSE),
        flag(plan.gap == APART),
        flag(plan.countered),
    ]
    if blow is None:
        return inputs + [0.0] * 18
    move, met = blow.move, within(blow.met, 0, 4)
    most = 1.0 if move.kind == "shot" else within(1 + (plan.cp + me.fortune) / max(blow.cp, 1), 1, 3)
    waiting = [each.initiative for each in fighters if me.gaps[each.seat] != NO_FOE and not each.done]
    # How many such blows I can strike before this foe's turn, and before any foe's.
    before_it = most if foe.done else within(initiative - foe.initiative + 0.5, 0, most)
    before_any = within(initiative - max(waiting) + 0.5, 0, most) if waiting else most
    return [
        *inputs,
        1.0,
        met,
        before_it * met,
        before_any * met,
        before_any,
        met if foe.arm.reload else 0.0,
        within(blow.met - blow.well_met, 0, 2),
        within(blow.exhausted, 0, 4),
        within(blow.unmet, 0, 5),
        within(blow.cp, 0, 6),
        within(move.initiative, -4, 4),
        within(move.foe_initiative, -4, 0),
        flag(move.kind == "shot"),
        flag(thrown),
        flag(move.harmless),
        flag(move.disarms),
        flag(blow.part.disarms),
        flag(blow.part.within is not None),
    ]


def _binding(option: Option) -> list[float]:
    """The initiative that the foe's defence can take from me, and the same if I have CP left to attack with."""
    plan, foe = option.candidate.plan, option.foe
    assert plan is not None
    blow = plan.blow
    slowed = within(blow.slowed, 0, 4) if blow is not None and blow.binding_cp <= foe.cp + foe.fortune else 0.0
    return [slowed, slowed * within(plan.cp / 4, 0, 1)]
