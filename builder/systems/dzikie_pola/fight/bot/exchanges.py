"""Weighing attacks and answers: each by the exchange that it leads to against the best reply, and the CP left after."""

from typing import Final

from builder.engine.protocol import Action
from builder.systems.dzikie_pola.fight.bot.blows import Blows, Estimates, Profile
from builder.systems.dzikie_pola.fight.bot.candidates import Candidate, Plan
from builder.systems.dzikie_pola.fight.bot.chances import needed
from builder.systems.dzikie_pola.fight.bot.foes import attacks_before, pressure_on
from builder.systems.dzikie_pola.fight.bot.pairings import Pairing, Position, Pressure, quicker_twin
from builder.systems.dzikie_pola.fight.bot.prospects import Prospect
from builder.systems.dzikie_pola.fight.bot.rounds import WIDEST_LEAD
from builder.systems.dzikie_pola.fight.bot.tempo import USUAL_CP, Tempo
from builder.systems.dzikie_pola.fight.compile import APART, NO_FOE, SWORD, Arm, WeaponMove
from builder.systems.dzikie_pola.fight.rules import checks, legality
from builder.systems.dzikie_pola.fight.rules.legality import BUY_CP, GO_ON, PASS, RELOAD, TAKE
from builder.systems.dzikie_pola.fight.rules.weapons import allowance
from builder.systems.dzikie_pola.fight.state import LOST, Blow, Fighter
from builder.systems.dzikie_pola.fight.view import DzikiePolaView
from builder.systems.dzikie_pola.rolls import D20

_TIE_BREAK: Final = 0.001
_DEAREST_CP: Final = 0.5
"""A combat point is seldom worth more."""
_MOST_FORESTALLED: Final = 1.2
"""More would put every other action beyond the reach of the corrections."""
_WORTHLESS: Final = -1e18


class Exchange:
    """One decision's sums against one foe. Every worth is to the one who decides."""

    def __init__(
        self, estimates: Estimates, pairing: Pairing, me: Fighter, foe: Fighter, fighters: list[Fighter], margin: float
    ) -> None:
        """`fighters` are those still standing.

        An action is dropped as soon as it is seen to fall short of an earlier one by `margin`.
        """
        self._margin, self._to_beat = margin, _WORTHLESS
        self._estimates, self._terms, self._weights = estimates, estimates.terms, estimates.weights
        self.pairing, self._me, self._foe, self._fighters = pairing, me, foe, fighters
        self._rival = estimates.profile(foe, foe.arm)
        self._profile = estimates.profile(me, me.arm)
        self._foes = Pressure(foe.cp, foe.fortune, foe.done) if len(fighters) == 2 else pressure_on(me, fighters)
        self._lead = me.initiative - foe.initiative
        self._mine, self._theirs = (
            estimates.blows(self._profile, self._rival),
            estimates.blows(self._rival, self._profile),
        )
        self._purse = estimates.purse(me.fortune)
        if len(fighters) == 2 and (me.arm.reload or foe.arm.reload or pairing.fear):
            self._await_shots()
        fencing = self._profile if pairing.main is me.arm else estimates.profile(me, pairing.main)
        self._round = estimates.round_between(fencing, self._rival)
        self._position = self._position_at(me.arm, me.gaps[foe.seat])
        self._left = NO_FOE
        """The distance that I have just stepped from."""
        self.candidates: list[Candidate] = []

    def _await_shots(self) -> None:
        """In a duel. In teams a shot may well go to someone else."""
        me, foe, foes, looming = self._me, self._foe, self._foes, self._weights.looming
        feared = self.pairing.feared
        if _can_fire(foe, foe.arm):
            foes.shot = self._theirs.best_shot()
        elif feared is not None and _can_fire(foe, feared):
            gunman = self._estimates.profile(foe, feared)
            foes.shot = self.pairing.fear * self._estimates.blows(gunman, self._profile).best_shot()
        foes.spared = 1 - looming * foes.shot / self._theirs.decisive
        if _can_fire(me, me.arm):
            foes.spared *= 1 - looming * self._mine.best_shot() / self._mine.decisive

    def _timed(self, blows: Blows, arm: Arm, cp: int, lead: int) -> Blows:
        """My blows with this weapon, if I have these CP and this lead before one."""
        opening, own_opening = self.pairing.foe_opening, self.pairing.openings[arm]
        if not (opening or own_opening):
            return blows
        after = lead + self._terms.initiative_per_attack
        return blows.at(Tempo(self._me, max(cp - USUAL_CP, 0), after, self._foe, opening, own_opening).slowing())

    def _position_at(self, arm: Arm, gap: int) -> Position:
        return Position(self._estimates, self.pairing, self._round, arm, gap, self._foes)

    def _offer(
        self, worth: float, action: Action, bars: dict[Action, str], leads_to: str = "", plan: Plan | None = None
    ) -> None:
        """What only a lack of CP bars begins with buying one. The caller has counted the price."""
        if worth > self._to_beat:
            bar = bars.get(action)
            if bar == "" or (bar == "cp" and bars[BUY_CP] == ""):
                self.candidates.append(Candidate(worth, BUY_CP if bar else action, leads_to, plan))
                self._to_beat = max(self._to_beat, worth - self._margin)

    def _dealt(self, worth: float, rest: float) -> float:
        """One of my blows and the `rest` of the round, which counts the less the likelier the blow is to end it all."""
        return worth + self._weights.goes_on * (1 - self._mine.decides * worth) * rest

    def _suffered(self, harm: float, rest: float) -> float:
        """The same for one of the foe's."""
        return self._weights.goes_on * (1 - self._theirs.decides * harm) * rest - harm

    def _striking_first(self, worth: float, spoils: float, harm: float, rest: float) -> float:
        """A clash, whose first blow `spoils` a share of the second."""
        return worth + self._after_the_first(worth / self._mine.decisive, spoils) * self._suffered(harm, rest)

    def _striking_second(self, worth: float, harm: float, spoils: float, rest: float) -> float:
        return self._after_the_first(harm / self._theirs.decisive, spoils) * self._dealt(worth, rest) - harm

    def _after_the_first(self, decides: float, spoils: float) -> float:
        return max(1 - self._weights.first_strike * decides - self._weights.spoiling * spoils, 0.0)

    def _my_blow(self, position: Position, blow: Prospect, cp: int, lead: int, scale: float) -> float:
        """Against the foe's best defence. `cp` is what I have left."""
        foe_cp = self._foe.cp
        if blow.distracts and (lead > 0 or self._foe.done):  # There is the less to gain, the further ahead I am.
            scale *= 1 - blow.distracts * (1.0 if self._foe.done else min(lead / WIDEST_LEAD, 1.0))
        if blow.move.disarms:
            scale *= self._mine.timely(blow.move, foe_cp)
        lead += self._terms.initiative_per_attack
        if foe_cp >= blow.guard_cp:
            worth = self._dealt(scale * blow.met, self._after(position, blow, blow.met, cp, blow.guard_cp, lead))
            if scale * (blow.unmet - blow.met) < _DEAREST_CP * blow.guard_cp:  # The foe may do better to take it.
                rest = self._after(position, blow, blow.unmet, cp, 0, lead)
                worth = min(worth, self._dealt(scale * blow.unmet, rest))
        else:
            worth = self._dealt(scale * blow.exhausted, self._after(position, blow, blow.exhausted, cp, 0, lead))
        if 0 < blow.better_cp <= foe_cp + self._foe.fortune:
            rest = self._after(position, blow, blow.well_met, cp, blow.better_cp, lead)
            if blow.slowed and cp:
                slowed = position.rest(cp, blow.better_cp, lead - blow.slowed, self._me.done)
                rest += self._weights.foreseen * (slowed - rest)
            return min(worth, self._dealt(scale * blow.well_met + self._bought(blow.better_cp), rest))
        return worth

    def _after(self, position: Position, blow: Prospect, worth: float, cp: int, foe_spent: int, lead: int) -> float:
        """The rest of the round. The nearer a distraction's `worth` is to its whole, the likelier it has landed."""
        rest = position.rest(cp, foe_spent, lead, self._me.done)
        if blow.distracts:
            ahead = position.rest(cp, foe_spent, lead - blow.move.foe_initiative, self._me.done)
            return rest + self._weights.outpacing * worth / blow.unmet * (ahead - rest)
        return rest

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

    def weigh_turn(self, bars: dict[Action, str], view: DzikiePolaView, scale: float, may_aim: bool) -> None:
        """`scale` is how much harm to this foe counts, beside harm to the others.

        No step or draw undoes the one before it, or two plans of like worth could waste every CP.
        """
        me, terms, self._left = self._me, self._terms, view.gaps_before[self._foe.seat]
        self._weigh_weapon(me.arm, me.cp, self._lead, None, bars, scale, may_aim)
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
        # In teams a javelin may be worth its speed alone, against a foe at whom it is not worth throwing.
        if len(self._fighters) > 2 and quicker_twin(arm, me.arm):
            return True
        shot, fencing = pairing.matchups[arm].best_loaded, pairing.main_matchup.merit
        in_hand = pairing.matchups[me.arm].best_loaded if me.arm.reload and not me.loads[me.arm.slot] else fencing
        # A loaded gun is fired before the next is drawn, unless that gains over twice as much on fencing.
        return shot - fencing > 2 * max(in_hand - fencing, 0.0)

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
            worth += fired * (self._mine.best_shot() + self._position.stranded) + _TIE_BREAK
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
            if worth - price <= self._to_beat:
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
                self._offer(worth - self._shot_cost(arm), first or ("shoot", move.id, foe.seat), bars, move.id, plan)
            else:
                self._offer(worth, first or ("attack", move.id, blow.part.id, foe.seat), bars, move.id, plan)

    def _forestalled(self, gunman: Fighter, move: WeaponMove) -> float:
        """What a move's maker gains if it lets a friend act before one who has a loaded gun in hand."""
        if gunman.arm.reload and not gunman.loads[gunman.arm.slot] and not gunman.done:
            for other in self._fighters:
                bystander = other is not self._me and other is not self._foe and not other.done
                overtakes = gunman.initiative + move.foe_initiative < other.initiative <= gunman.initiative
                if bystander and overtakes and gunman.gaps[other.seat] != NO_FOE:
                    return self._weights.forestalling * (self._mine if gunman is self._me else self._theirs).best_shot()
        return 0.0

    def _shot_cost(self, arm: Arm) -> float:
        """A thrown weapon is gone."""
        if arm.reload:
            return self._weights.primed if arm is self._me.arm else self._weights.powder
        return 2 * self.pairing.loss if arm is self.pairing.main else self._weights.throwing

    def _best_counter(self, me: Profile, blow: Prospect, gap: int, to_beat: int) -> Prospect | None:
        foe, most = self._foe, _WORTHLESS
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

    def _bought(self, cp: int) -> float:
        """What the foe must pay in Fortune to have so many CP."""
        return self._rival.purse.cost(cp - self._foe.cp)

    def weigh_answers(self, blow: Blow, held: Blow | None) -> None:
        """`held` is my own attack, if `blow` is a counterattack."""
        me, foe, mine, position = self._me, self._foe, self._mine, self._position
        opening, own_opening = self.pairing.openings[me.arm], self.pairing.foe_opening
        if opening or own_opening:
            lead = self._terms.initiative_per_attack - self._lead
            self._theirs = self._theirs.at(Tempo(foe, foe.cp, lead, me, opening, own_opening).slowing())
        theirs = self._theirs
        gap, hit, bars = me.gaps[foe.seat], theirs.hit(blow.move, blow.part), legality.answer_menu(blow).bars
        if blow.move.disarms:
            hit *= theirs.timely(blow.move, me.cp)
        if blow.move.foe_initiative:
            hit += self._forestalled(me, blow.move) + self._outpaced(blow.move)
        for guard in self._estimates.guards(me.arm):
            bar = bars["defend", guard.id]
            if bar in ("", "cp"):
                self._weigh_guard(guard, blow, hit, bars, not bar)
        if held is not None:
            worth = mine.on_target(held.move, gap, mine.hit(held.move, held.part), True)
            harm, rest = theirs.on_target(blow.move, gap, hit, True), position.rest(me.cp, 0, self._lead, False)
            self._offer(self._striking_second(worth, harm, theirs.spoils(blow.move, blow.part, gap), rest), GO_ON, bars)
            return
        rest = position.rest(me.cp, 0, self._lead - self._terms.initiative_per_attack, me.done)
        self._offer(self._suffered(theirs.on_target(blow.move, gap, hit), rest) - self._weights.taking, TAKE, bars)
        if not me.done and me.arm.speeds and me.arm.speeds[-1] + self._lead > blow.move.initiative:
            self._weigh_counters(theirs.on_target(blow.move, gap, hit, True), gap, bars)

    def _outpaced(self, distraction: WeaponMove) -> float:
        """What it takes from my part in the rest of the round, if it lands."""
        cp, lead, done = self._me.cp, self._lead - self._terms.initiative_per_attack, self._me.done
        behind = self._position.rest(cp, 0, lead + distraction.foe_initiative, done)
        return self._weights.outpacing * (self._position.rest(cp, 0, lead, done) - behind)

    def _weigh_guard(self, guard: WeaponMove, blow: Blow, hit: float, bars: dict[Action, str], legal: bool) -> None:
        me, terms = self._me, self._terms
        short = max(guard.cp, 0 if guard.basic else 1) - me.cp
        if legal:
            bonus = checks.guard_bonus(terms, me, guard, blow.abandoned)
            cp = me.cp if short > 0 else me.cp - guard.cp
            worth, withdrawing = self._defence(guard, bonus, blow, hit, cp, me.fortune)
            if worth > self._to_beat:
                self._offer(worth, ("defend", guard.id), bars)
            if guard.may_withdraw and withdrawing > self._to_beat:
                self._offer(withdrawing - _TIE_BREAK, ("defend", guard.id, "withdraw"), bars)
        if 0 < short <= min(me.fortune, 2):
            bonus = terms.abandoned_defence if blow.abandoned else 0
            worth, _ = self._defence(guard, bonus, blow, hit, 0, me.fortune - short, self._purse.cost(short))
            self._offer(worth, BUY_CP, bars, guard.id)

    def _defence(
        self, guard: WeaponMove, bonus: int, blow: Blow, hit: float, cp: int, fortune: int, paid: float = 0.0
    ) -> tuple[float, float]:
        """Its worth as it is, and with a withdrawal."""
        me, foe, position, theirs = self._me, self._foe, self._position, self._theirs
        gap, lead = me.gaps[foe.seat], self._lead - self._terms.initiative_per_attack
        check = checks.defence_test(self._terms, me, guard, bonus, foe, blow.move)
        harm = theirs.on_target(blow.move, gap, theirs.defended(needed(check), fortune, hit)) + paid
        rest = apart = position.rest(cp, 0, lead, me.done)
        if guard.foe_cp or guard.foe_initiative or guard.disarms or guard.may_withdraw:
            stops = check.ways() / D20
            stops += (1 - stops) * stops if fortune else 0.0
            upset = position.rest(cp, -guard.foe_cp, lead - guard.foe_initiative, me.done) - rest
            upset += self._weights.tiring * min(-guard.foe_cp, foe.cp)
            upset += self._weights.slowing if guard.foe_initiative < 0 and cp and foe.cp else 0.0
            upset += self._mine.gain(self._mine.disarming(foe.cp)) if guard.disarms else 0.0
            if guard.may_withdraw and gap != APART:
                apart += stops * (upset + self._position_at(me.arm, gap + 1).rest(cp, 0, lead, me.done) - rest)
            rest += stops * upset
        dear = self._weights.guarding * (guard.cp - 1)
        return self._suffered(harm, rest - dear), self._suffered(harm, apart - dear)

    def _weigh_counters(self, harm: float, gap: int, bars: dict[Action, str]) -> None:
        """`harm` is the worth to the foe of its own blow, if it goes on."""
        me, position, risk = self._me, self._position, self._weights.clashing + self._falling_behind()
        mine = self._timed(self._mine, me.arm, me.cp, self._lead)
        for counter in mine.prospects(gap, legality.in_melee(me.gaps), not me.loads[me.arm.slot]):
            move, short = counter.move, max(counter.cp, 1) - me.cp
            action: Action = ("counter", move.id) if move.kind == "shot" else ("counter", move.id, counter.part.id)
            if short > me.fortune or bars.get(action) not in ("", "cp"):
                continue
            cp = max(me.cp - counter.cp, 0)
            worth = self._striking_first(counter.clash, counter.spoils, harm, position.rest(cp, 0, self._lead, False))
            if move.kind == "shot":
                worth -= self._shot_cost(me.arm)
            else:
                worth = min(worth, self._my_blow(position, counter, cp, self._lead, 1 + self._weights.counterattack))
            self._offer(worth - risk - self._purse.cost(short), action, bars, move.id)

    def _falling_behind(self) -> float:
        """In teams, what it costs if a counterattack's initiative lets another foe act first while guns are loaded."""
        me, cost = self._me, 0.0
        for other in self._fighters:
            waiting = other is not self._foe and me.gaps[other.seat] != NO_FOE and not other.done
            if waiting and 0 <= me.initiative - other.initiative <= -self._terms.initiative_per_attack:
                cost = max(cost, self._loaded_shot(me, other) + self._loaded_shot(other, me))
        return self._weights.forestalling * cost / 2  # A tie, before or after, is rolled off.

    def _loaded_shot(self, gunman: Fighter, target: Fighter) -> float:
        estimates, best = self._estimates, 0.0
        for arm in gunman.base.arms:
            if arm.reload and not gunman.loads[arm.slot] and gunman.places[arm.slot] != LOST:
                blows = estimates.blows(estimates.profile(gunman, arm), estimates.profile(target, target.arm))
                best = max(best, blows.best_shot())
        return best


def _can_fire(fighter: Fighter, arm: Arm) -> bool:
    return arm.reload > 0 and not fighter.loads[arm.slot] and not fighter.done and fighter.cp + fighter.fortune > 2
