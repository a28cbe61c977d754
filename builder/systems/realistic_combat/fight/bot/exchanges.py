"""What an attack is worth when its target answers as best it can, from the rules' own odds. Each is worked out once."""

from __future__ import annotations

from typing import Final

from builder.engine.grids import LazyTable
from builder.systems.realistic_combat.fight.bot.repertoire import Repertoire
from builder.systems.realistic_combat.fight.bot.weights import Weights
from builder.systems.realistic_combat.fight.rules.rolls import THROWS, disarming, hit_throws, parrying, sprung, unsaved
from builder.systems.realistic_combat.fight.state import Blow, Defence, Fighter, Guard, Reaction

_WOUNDING: Final[dict[int, float]] = LazyTable(lambda save: float(unsaved(save)))

Posture = tuple[Guard, int, Reaction | None]
"""A fighter's guard, its penalty, and the reaction that it has ready for this opponent."""


def posture(fighter: Fighter, opponent: Fighter) -> Posture:
    named = fighter.named
    return fighter.guard, fighter.penalty, fighter.ready if named is None or named == opponent.seat else None


class Exchange:
    """As the attacker sees it: the chance of a hit, the wounds expected either way, and what all that is worth."""

    def __init__(self, hit: float, dealt: float, taken: float, besides: float = 0.0) -> None:
        self.hit, self.dealt, self.taken, self.worth = hit, dealt, taken, dealt - taken + besides

    def reversed(self) -> Exchange:
        """As its target sees it."""
        return Exchange(self.hit, self.taken, self.dealt, self.dealt - self.taken - self.worth)


class ExchangeValues:
    """One fighter's attacks on another. `back` holds the other's, whose gains are this one's losses."""

    def __init__(
        self,
        attacker: Fighter,
        target: Fighter,
        known: Repertoire,
        weights: Weights,
        back: ExchangeValues | None = None,
    ) -> None:
        self._attacker, self._target, self._known, self._weights = attacker.copy(), target.copy(), known, weights
        self._kills, self._dies = at_last_wound(target), at_last_wound(attacker)
        self._defences: dict[tuple[Guard, int, Blow, Posture, int], dict[str, Exchange]] = {}
        self._strikes: dict[tuple[Guard, int, Blow, Posture, int], Exchange] = {}
        self.back: ExchangeValues = back or ExchangeValues(target, attacker, known, weights, self)

    def strike(self, guard: Guard, penalty: int, blow: Blow, target: Posture, distance: int) -> Exchange:
        """A blow from the front. The `penalty` is the attacker's before it."""
        case = guard, penalty, blow, target, distance
        found = self._strikes.get(case)
        if found is None:
            found = self._strikes[case] = self._strike(guard, penalty + blow.penalty, blow, target, distance)
        return found

    def from_behind(self, blow: Blow, target: Guard) -> Exchange:
        return Exchange(1.0, 0.0 if blow.pushes else _WOUNDING[target.save], 0.0)

    def defences(self, guard: Guard, penalty: int, blow: Blow, target: Posture, distance: int) -> dict[str, Exchange]:
        """What comes of each defence against a declared blow."""
        case = guard, penalty, blow, target, distance
        found = self._defences.get(case)
        if found is None:
            attacker, defender = self._posed(guard, penalty, target)
            reaction = sprung(attacker, blow, defender)
            forced = defender.guard.defences.get(reaction.forces or "") if reaction else None
            found = self._defences[case] = {
                defence.key: self._defence(attacker, blow, defender, defence, distance)
                for defence in ([forced] if forced else self._known.defences[defender.guard])
                if forced or not defence.strikes or distance <= defender.guard.reach
            }
        return found

    def survival(self, exchange: Exchange) -> float:
        """The chance that both are still standing after it."""
        return max(1.0 - (exchange.dealt if self._kills else 0.0) - (exchange.taken if self._dies else 0.0), 0.0)

    def _strike(self, guard: Guard, penalty: int, blow: Blow, target: Posture, distance: int) -> Exchange:
        least: Exchange | None = None
        for each in self.defences(guard, penalty, blow, target, distance).values():
            if least is None or each.worth < least.worth:
                least = each
        least = least or self.from_behind(blow, target[0])
        ready = target[2]
        if ready is None or ready.effect != "disarm" or ready.trigger != "attack" or blow.free or guard.style is None:
            return least
        kept = disarming(*self._posed(guard, penalty, target)).ways() / THROWS
        hands = self._attacker.kit.guards[None, None, guard.shield]
        loss = (1 - kept) * self._weights.disarmed * self.back._best(target[0], hands).worth
        return Exchange(kept * least.hit, kept * least.dealt, kept * least.taken, -loss)

    def _defence(self, attacker: Fighter, blow: Blow, defender: Fighter, defence: Defence, distance: int) -> Exchange:
        hits, strikes = hit_throws(attacker, blow, defender, defence, distance)
        hit, wounding = hits / THROWS, 0.0 if blow.pushes else _WOUNDING[defence.save]
        dealt, taken = hit * wounding, strikes / THROWS * _WOUNDING[attacker.guard.save] if strikes else 0.0
        # When both are wounded at once and only one falls, the other's wound no longer matters.
        if self._kills and not self._dies:
            taken *= 1 - wounding
        elif self._dies and not self._kills:
            dealt -= taken * wounding
        parry = parrying(defender, blow, defence)
        reaction = parry or sprung(attacker, blow, defender)
        if reaction is None:
            return Exchange(hit, dealt, taken)
        # A block must succeed to spring its reaction. Any other needs only its owner, standing and not pushed.
        sprang = 1 - hit if parry or blow.pushes else self.survival(Exchange(hit, dealt, taken))
        answer = defender.guard.free_blows.get(reaction.key)
        if answer is None or distance > answer.reach:
            steps = reaction.effect == "step" and distance > defender.guard.reach
            return Exchange(hit, dealt, taken, -sprang * self._weights.step_in if steps else 0.0)
        exposed = attacker.guard, attacker.penalty + (parry.penalty if parry else 0), None
        reply = self.back.strike(defender.guard, defender.penalty, answer, exposed, distance)
        if defence.steps and distance < answer.reach:
            farther = self.back.strike(defender.guard, defender.penalty, answer, exposed, distance + 1)
            reply = farther if farther.worth > reply.worth else reply
        return Exchange(hit, dealt + sprang * reply.taken, taken + sprang * reply.dealt)

    def _best(self, guard: Guard, target: Guard) -> Exchange:
        """The best blow from a guard at one who has nothing prepared, at the full reach of each."""
        best = Exchange(0.0, 0.0, 0.0)
        for blow in self._known.blows[guard]:
            each = self.strike(guard, 0, blow, (target, 0, None), max(blow.reach, 1))
            best = each if each.worth > best.worth else best
        return best

    def _posed(self, guard: Guard, penalty: int, target: Posture) -> tuple[Fighter, Fighter]:
        attacker, defender = self._attacker.copy(), self._target.copy()
        attacker.guard, attacker.penalty = guard, penalty
        defender.guard, defender.penalty, defender.ready = target
        defender.named = attacker.seat if defender.ready is not None and defender.ready.trigger == "attack" else None
        return attacker, defender


def at_last_wound(fighter: Fighter) -> bool:
    return fighter.wounds + 1 >= fighter.kit.fortitude
