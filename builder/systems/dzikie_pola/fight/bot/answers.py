"""Weighing the answers to a blow: to defend, to counterattack, or to take it."""

from builder.engine.protocol import Action
from builder.systems.dzikie_pola.fight.bot.candidates import Answer
from builder.systems.dzikie_pola.fight.bot.chances import needed
from builder.systems.dzikie_pola.fight.bot.exchanges import TIE_BREAK, Exchange
from builder.systems.dzikie_pola.fight.compile import APART, NO_FOE, WeaponMove
from builder.systems.dzikie_pola.fight.rules import checks, legality
from builder.systems.dzikie_pola.fight.rules.legality import BUY_CP, GO_ON, TAKE
from builder.systems.dzikie_pola.fight.state import LOST, Blow, Fighter
from builder.systems.dzikie_pola.rolls import D20


class Answering(Exchange):
    def weigh_answers(self, blow: Blow, held: Blow | None) -> None:
        """`held` is my own attack, if `blow` is a counterattack."""
        me, foe, mine, position = self._me, self._foe, self._mine, self._position
        tempo = self.pairing.foe_tempo(me, self._terms.initiative_per_attack - self._lead, foe)
        theirs = self._theirs = self._theirs.at(tempo)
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
            worth = self._striking_second(worth, harm, theirs.spoils(blow.move, blow.part, gap), rest)
            self._offer(worth, GO_ON, bars, answer=Answer(me.cp, harm))
            return
        rest = position.rest(me.cp, 0, self._lead - self._terms.initiative_per_attack, me.done)
        harm = theirs.on_target(blow.move, gap, hit)
        self._offer(self._suffered(harm, rest) - self._weights.taking, TAKE, bars, answer=Answer(me.cp, harm))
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
            answer = self._guarding(guard, bonus, blow, hit, cp)
            worth, withdrawing = self._defence(guard, answer)
            if worth > self._to_beat:
                self._offer(worth, ("defend", guard.id), bars, answer=answer)
            if guard.may_withdraw and withdrawing > self._to_beat:
                self._offer(withdrawing - TIE_BREAK, ("defend", guard.id, "withdraw"), bars, answer=answer)
        if 0 < short <= min(me.fortune, 2):
            bonus = terms.abandoned_defence if blow.abandoned else 0
            answer = self._guarding(guard, bonus, blow, hit, -short)
            self._offer(self._defence(guard, answer)[0], BUY_CP, bars, guard.id, answer=answer)

    def _guarding(self, guard: WeaponMove, bonus: int, blow: Blow, hit: float, cp: int) -> Answer:
        me, theirs, fortune = self._me, self._theirs, self._me.fortune + min(cp, 0)
        check = checks.defence_test(self._terms, me, guard, bonus, self._foe, blow.move)
        harm = theirs.on_target(blow.move, me.gaps[self._foe.seat], theirs.defended(needed(check), fortune, hit))
        stops = check.ways() / D20
        return Answer(cp, harm, guard, stops + (1 - stops) * stops if fortune else stops)

    def _defence(self, guard: WeaponMove, answer: Answer) -> tuple[float, float]:
        """Its worth as it is, and with a withdrawal."""
        me, foe, position, cp, stops = self._me, self._foe, self._position, max(answer.cp, 0), answer.stops
        gap, lead = me.gaps[foe.seat], self._lead - self._terms.initiative_per_attack
        harm = answer.harm + self._purse.cost(-answer.cp)
        rest = apart = position.rest(cp, 0, lead, me.done)
        if guard.foe_cp or guard.foe_initiative or guard.disarms or guard.may_withdraw:
            upset = position.rest(cp, -guard.foe_cp, lead - guard.foe_initiative, me.done) - rest
            upset += self._weights.tiring * min(-guard.foe_cp, foe.cp)
            upset += self._weights.slowing if guard.foe_initiative < 0 and cp and foe.cp else 0.0
            upset += self._mine.gain(self._mine.disarming(foe.cp)) if guard.disarms else 0.0
            if guard.may_withdraw and gap != APART:
                apart += stops * (upset + self._position_at(me.arm, gap + 1).rest(cp, 0, lead, me.done) - rest)
            rest += stops * upset
        dear = self._weights.guarding * (guard.cp - 1)
        return self._suffered(harm, rest - dear), self._suffered(harm, apart - dear)

    def _striking_first(self, worth: float, spoils: float, harm: float, rest: float) -> float:
        """A clash, whose first blow `spoils` a share of the second."""
        return worth + self._after_the_first(worth / self._mine.decisive, spoils) * self._suffered(harm, rest)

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
            answer = Answer(cp - max(short, 0), harm, blow=counter)
            self._offer(worth - risk - self._purse.cost(short), action, bars, move.id, answer=answer)

    def _falling_behind(self) -> float:
        """In teams, what it costs if a counterattack's initiative lets another foe act first while guns are loaded."""
        me, cost = self._me, 0.0
        for other in self._fighters:
            waiting = other is not self._foe and me.gaps[other.seat] != NO_FOE and not other.done
            if waiting and 0 <= me.initiative - other.initiative <= -self._terms.initiative_per_attack:
                cost = max(cost, self._loaded_shot(me, other) + self._loaded_shot(other, me))
        return self._weights.falling_behind * cost / 2  # A tie, before or after, is rolled off.

    def _loaded_shot(self, gunman: Fighter, target: Fighter) -> float:
        estimates, best = self._estimates, 0.0
        for arm in gunman.base.arms:
            if arm.reload and not gunman.loads[arm.slot] and gunman.places[arm.slot] != LOST:
                blows = estimates.blows(estimates.profile(gunman, arm), estimates.profile(target, target.arm))
                best = max(best, blows.best_shot())
        return best
