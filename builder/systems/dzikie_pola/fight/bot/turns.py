"""Weighing a turn against one foe: attacks, and the draws, steps and bought CP that lead to them."""

from typing import Final

from builder.engine.protocol import Action
from builder.systems.dzikie_pola.fight.bot.blows import Profile
from builder.systems.dzikie_pola.fight.bot.candidates import Plan, best_of
from builder.systems.dzikie_pola.fight.bot.exchanges import TIE_BREAK, WORTHLESS, Exchange
from builder.systems.dzikie_pola.fight.bot.foes import attacks_before
from builder.systems.dzikie_pola.fight.bot.positions import Position
from builder.systems.dzikie_pola.fight.bot.prospects import Prospect
from builder.systems.dzikie_pola.fight.bot.shots import SHOT_REACH, Firing, firings
from builder.systems.dzikie_pola.fight.compile import APART, NO_FOE, SWORD, Arm
from builder.systems.dzikie_pola.fight.rules import legality
from builder.systems.dzikie_pola.fight.rules.legality import PASS, RELOAD
from builder.systems.dzikie_pola.fight.rules.weapons import allowance
from builder.systems.dzikie_pola.fight.state import Fighter
from builder.systems.dzikie_pola.fight.view import DzikiePolaView

_MOST_FORESTALLED: Final = 1.2
"""More would put every other action beyond the reach of the corrections."""
_WEAKEST_SHOT: Final = 0.3
"""In a duel, how far a shot may fall short of a blow and still be weighed. With much Fortune it is worth far more."""


def has_begun_a_plan(view: DzikiePolaView, foe: Fighter) -> bool:
    """Whether the seat has just drawn a weapon, or stepped."""
    me = view.me
    return view.gaps_before[foe.seat] != me.gaps[foe.seat] or view.put_away in me.base.arms


class Attacking(Exchange):
    _left: int = NO_FOE
    """The distance that I have just stepped from."""
    _about_to_fire: bool = False
    """In a duel, whether I have just drawn this gun, or stepped with it, for a shot. That choice has been made."""

    def weigh_turn(self, bars: dict[Action, str], view: DzikiePolaView, scale: float, may_aim: bool) -> None:
        """`scale` is how much harm to this foe counts, beside harm to the others.

        No step or draw undoes the one before it, or two plans of like worth could waste every CP.
        """
        me, terms, self._left = self._me, self._terms, view.gaps_before[self._foe.seat]
        self._weigh_weapon(me.arm, me.cp, self._lead, None, bars, scale, may_aim)
        begun = len(self._fighters) == 2 and has_begun_a_plan(view, self._foe)
        plan = best_of(self.candidates).plan if begun else None
        if plan is not None and plan.fires:
            self._about_to_fire = True
            return
        for arm in self.pairing.draws:
            draw = "draw", arm.id, arm.slot
            cp = me.cp - legality.draw_cost(terms, me.places[arm.slot])
            if -cp <= me.fortune and arm is not view.put_away and self._worth_drawing(arm):
                cp = min(cp, allowance(terms, arm, me.opening_penalty, view.round))
                lead = self._lead + arm.initiative - me.arm.initiative
                self._weigh_weapon(arm, cp, lead, draw, bars, scale, may_aim)

    def _worth_drawing(self, arm: Arm) -> bool:
        me, pairing = self._me, self.pairing
        if arm is pairing.main:
            return True
        shot, fencing = pairing.matchups[arm].best_loaded, pairing.main_matchup.merit
        if len(self._fighters) == 2 and arm.reload:
            like_one_in_hand = arm.id == me.arm.id and not me.loads[me.arm.slot]
            return shot > fencing - _WEAKEST_SHOT and not like_one_in_hand
        if arm in pairing.quicker:
            return True
        in_hand = pairing.matchups[me.arm].best_loaded if me.arm.reload and not me.loads[me.arm.slot] else fencing
        # A loaded gun is fired before the next is drawn, unless that gains over twice as much on fencing.
        return shot - fencing > 2 * max(in_hand - fencing, 0.0)

    def firings(self) -> list[Firing]:
        """In a duel, once the turn has been weighed."""
        if self._about_to_fire:
            return []
        return firings(self._estimates, self.pairing, self._me, self._foe, self._foes, self.candidates)

    def par(self) -> float:
        """The worth of passing with the weapon to fence with in hand, which no draw changes."""
        me, main = self._me, self.pairing.main
        position = self._position if main is me.arm else self._position_at(main, me.gaps[self._foe.seat])
        return position.rest(me.cp, 0, self._lead, True) + self._weights.passing

    def weigh_waiting(self, bars: dict[Action, str]) -> None:
        me = self._me
        worth = self._position.rest(me.cp, 0, self._lead, True) + self._weights.passing
        plan = Plan(me.arm, me.gaps[self._foe.seat], me.cp)
        self._offer(worth, PASS, bars, "", plan)
        if me.loads[me.arm.slot] and bars[RELOAD] == "":
            # A foe who can move will have closed in by the next round, unless I am the quicker.
            fired = (1.0 if self._foe.rooted else 0.5 if self._lead >= 0 else 0.1) / me.loads[me.arm.slot] ** 2
            worth += fired * (self._mine.best_shot() + self._position.stranded) + TIE_BREAK
            self._offer(worth, RELOAD, bars, "", plan)

    def _weigh_weapon(
        self, arm: Arm, cp: int, lead: int, draw: Action | None, bars: dict[Action, str], scale: float, may_aim: bool
    ) -> None:
        """With `arm` in hand after `draw`, if it needs that: attack from here or after a step, or only get ready."""
        me, foe = self._me, self._foe
        gap, loaded = me.gaps[foe.seat], not me.loads[arm.slot]
        position = self._position if draw is None else self._position_at(arm, gap)
        self._weigh_attacks(arm, position, gap, cp, lead, draw, bars, scale, may_aim)
        if draw is not None and arm is self.pairing.main:
            self._weigh_readying(position, Plan(arm, gap, cp), lead, draw, bars, 0.0)
        for step in self.pairing.matchups[arm].steps(gap, loaded):
            if step.to is None or step.to == self._left:
                continue
            if step.cp - cp <= me.fortune and not (step.footwork and me.rooted):
                first, moved = draw or ("step", step.id, foe.seat), self._position_at(arm, step.to)
                self._weigh_attacks(arm, moved, step.to, cp - step.cp, lead, first, bars, scale, may_aim)
                if gap == APART and draw is None:
                    plan = Plan(arm, step.to, cp - step.cp)
                    self._weigh_readying(moved, plan, lead, first, bars, self._weights.cp / 2)

    def _weigh_readying(
        self, position: Position, plan: Plan, lead: int, action: Action, bars: dict[Action, str], gain: float
    ) -> None:
        """An action after which I pass."""
        worth = position.rest(max(plan.cp, 0), 0, lead, True) + self._weights.passing + gain
        self._offer(worth - self._purse.cost(-plan.cp), action, bars, "", plan)

    def _weigh_attacks(
        self,
        arm: Arm,
        position: Position,
        gap: int,
        cp: int,
        lead: int,
        first: Action | None,
        bars: dict[Action, str],
        scale: float,
        may_aim: bool,
    ) -> None:
        me, foe, estimates = self._me, self._foe, self._estimates
        profile = self._profile if arm is me.arm else estimates.profile(me, arm)
        melee, extra = gap != APART or legality.in_melee(me.gaps), legality.surcharge(self._terms, me)
        # What must first be drawn may cost me the lead, and the foe then strikes before I do.
        delay = position.exposure(lead) if arm is not me.arm and arm.initiative < me.arm.initiative else 0.0
        if arm is not me.arm and arm.reload:
            delay += self._weights.set_upon * attacks_before(me, self._fighters, foe.initiative + lead)
        # One who holds a bow or a gun has worse in store than the blows that `exposure` counts.
        overtaken = 0.0
        if lead <= 0 and foe.arm.reload and not foe.done and arm is not me.arm and arm is not self.pairing.main:
            overtaken = self._weights.overtaken * (1.0 if lead else 0.5)
        mine = self._timed(self._mine if arm is me.arm else estimates.blows(profile, self._rival), arm, cp, lead)
        only_to_fire = len(self._fighters) == 2 and arm is not me.arm and arm is not self.pairing.main
        for blow in mine.prospects(gap, melee, not me.loads[arm.slot]):
            move, cost = blow.move, blow.cp + extra if blow.cp else 0
            short = max(cost, 1) - cp
            if short > me.fortune or (move.aimed and not may_aim) or (only_to_fire and move.kind != "shot"):
                continue
            left, lands_at = max(cp - cost, 0), gap if move.to is None else move.to
            after = position if lands_at == gap else self._position_at(arm, lands_at)
            if move.kind == "shot" and not arm.reload:
                hands = me.base.bare_hands
                after, left = self._position_at(hands, lands_at), max(min(left, hands.skill + me.opening_penalty), 0)
                worth = self._my_blow(after, blow, left, lead + hands.initiative - arm.initiative, scale)
            else:
                worth = self._my_blow(after, blow, left, lead, scale)
            price = self._purse.cost(short) + self._weights.thrift * cost + delay + overtaken * blow.met
            reach = SHOT_REACH if arm.reload and move.kind == "shot" and len(self._fighters) == 2 else 0.0
            if worth - price + (reach - self._shot_cost(arm) if reach else 0.0) <= self._to_beat:
                continue
            plan = Plan(arm, lands_at, left - max(short, 0), blow)
            if not (foe.done or move.aimed):
                counter = self._best_counter(profile, blow, lands_at, lead + move.initiative)
                if counter is not None:
                    worth = min(worth, self._countered(after, blow, counter, left, lead) + self._bought(counter.cp))
                    plan.countered = True
            worth -= price
            if move.foe_initiative and blow.unmet > 0:
                worth += min(blow.met / blow.unmet * self._forestalled(foe, move), _MOST_FORESTALLED)
            if move.kind == "shot":
                if arm is me.arm and arm.reload and gap == SWORD:
                    worth -= self._weights.better_fencer * max(self.pairing.main.skill - arm.skill, 0)
                action = first or ("shoot", move.id, foe.seat)
                self._offer(worth - self._shot_cost(arm), action, bars, move.id, plan, reach=reach)
            else:
                self._offer(worth, first or ("attack", move.id, blow.part.id, foe.seat), bars, move.id, plan)

    def _countered(self, position: Position, blow: Prospect, counter: Prospect, cp: int, lead: int) -> float:
        """My attack, met by a counterattack: I go on, or defend."""
        fires = counter.move.kind == "shot"
        rest = position.after_shot(cp, counter.cp, lead) if fires else position.rest(cp, counter.cp, lead, False)
        clash = self._striking_second(blow.clash, counter.clash, counter.spoils, rest)
        if fires:
            return clash
        harm, left = (counter.met, cp - counter.guard_cp) if cp >= counter.guard_cp else (counter.exhausted, cp)
        rest = position.rest(left, counter.cp, lead - self._terms.initiative_per_attack, False)
        return max(clash, self._suffered((1 + self._weights.counterattack) * harm, rest))

    def _best_counter(self, me: Profile, blow: Prospect, gap: int, to_beat: int) -> Prospect | None:
        foe, most = self._foe, WORTHLESS
        best: Prospect | None = None
        if foe.cp or foe.fortune:
            theirs = self._theirs if me is self._profile else self._estimates.blows(self._rival, me)
            for counter in theirs.prospects(gap, gap != APART, not foe.loads[foe.arm.slot]):
                if counter.move.initiative > to_beat and counter.cp <= foe.cp + foe.fortune and not counter.move.aimed:
                    worth = counter.clash + counter.spoils * blow.clash - self._weights.cp * counter.cp
                    worth -= self._bought(counter.cp)
                    if worth > most:
                        best, most = counter, worth
        return best
