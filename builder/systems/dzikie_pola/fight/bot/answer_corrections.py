"""What an answer's sums miss in teams: who else will attack, and who gains when the attacker is slowed or tired.

A second network corrects them, as `corrections` does a turn's, and is fitted with it.
"""

from functools import cache
from typing import Final

import resources
from builder.engine.network import Network, flag, within
from builder.engine.protocol import Action
from builder.systems.dzikie_pola.fight.bot.candidates import Candidate
from builder.systems.dzikie_pola.fight.bot.foes import attacks_before
from builder.systems.dzikie_pola.fight.bot.pairings import Pairings
from builder.systems.dzikie_pola.fight.bot.prospects import best_blade
from builder.systems.dzikie_pola.fight.bot.situation import loaded, situation
from builder.systems.dzikie_pola.fight.compile import CLOSE, NO_FOE
from builder.systems.dzikie_pola.fight.rules.legality import GO_ON, TAKE
from builder.systems.dzikie_pola.fight.state import Blow, Fighter

FILE: Final = resources.path("games", "dzikie-pola", "bot", "answers.toml")
ANSWER_REACH: Final = 0.9
"""An answer that falls short of the best by so much is not worth correcting."""
_MOST_OPTIONS: Final = 6


class Reply:
    """The likeliest answers to a blow and, if there is a choice, the network's inputs for them."""

    def __init__(
        self, pairings: Pairings, blow: Blow, fighters: list[Fighter], first_round: bool, candidates: list[Candidate]
    ) -> None:
        candidates = sorted(candidates, key=lambda candidate: -candidate.worth)
        best, me = candidates[0].worth, blow.target
        self.candidates: list[Candidate] = []
        self.situation: list[float] = []
        self.answers: list[list[float]] = []
        seen: set[Action] = set()
        for candidate in candidates:
            if candidate.worth > best - ANSWER_REACH and candidate.action not in seen and len(seen) < _MOST_OPTIONS:
                seen.add(candidate.action)
                self.candidates.append(candidate)
        if len(seen) > 1:
            self.situation = situation(pairings, me, best_blade(me), fighters, first_round)
            self.situation += _attack(pairings, blow, fighters)
            self.answers = [_answer(each, best, blow, fighters) for each in self.candidates]

    def corrected(self, network: Network) -> list[Candidate]:
        if self.answers:
            shared = network.fed(network.unfed, self.situation, 0)
            for candidate, inputs in zip(self.candidates, self.answers, strict=True):
                candidate.worth += network.output(network.fed(shared, inputs, len(self.situation)))
        return self.candidates


@cache
def answer_network() -> Network:
    return Network(**resources.table(FILE))


def _attack(pairings: Pairings, blow: Blow, fighters: list[Fighter]) -> list[float]:
    me, foe, estimates = blow.target, blow.attacker, pairings.estimates
    fencing = pairings.of(me, foe).main_matchup
    return [
        flag(blow.abandoned),
        flag(blow.move.harmless),
        flag(me.done),
        flag(me.fortune == 0),
        flag(me.gaps[foe.seat] == CLOSE),
        within(attacks_before(me, fighters, me.initiative), 0, 6),
        within(me.initiative - foe.initiative, -6, 3),
        within(foe.cp, 0, 14),
        within(foe.fortune, 0, 8),
        within(foe.penalty, -10, 0),
        flag(foe.arm.reload > 0),
        flag(loaded(foe, foe.arm)),
        within(estimates.profile(me, me.arm).strength - estimates.profile(foe, foe.arm).strength, -4, 4),
        within(fencing.merit, -1, 3),
        within(fencing.danger, -1, 3),
    ]


def _answer(candidate: Candidate, best: float, blow: Blow, fighters: list[Fighter]) -> list[float]:
    answer, me, foe = candidate.answer, blow.target, blow.attacker
    assert answer is not None
    guard, counter = answer.guard, answer.blow
    inputs = [
        candidate.worth - best,
        within(answer.harm, 0, 5),
        within(me.cp - answer.cp, 0, 6),
        within(-answer.cp, 0, 3),
        within(4 - answer.cp, 0, 4),
        flag(candidate.action == TAKE),
        flag(candidate.action == GO_ON),
    ]
    if guard is None:
        inputs += [0.0] * 9
    else:
        stops, slowed = answer.stops, foe.initiative + guard.foe_initiative
        inputs += [
            stops,
            flag(guard.basic),
            flag(guard.basic and guard.cp > me.cp - answer.cp),
            flag(len(candidate.action) > 2),
            stops * flag(guard.disarms),
            stops * within(min(-guard.foe_cp, foe.cp), 0, 4),
            stops * within(-guard.foe_initiative, 0, 4),
            stops * (_overtaking([me], foe, slowed) - _overtaking([me], foe, foe.initiative)),
            stops * (_overtaking(fighters, foe, slowed) - _overtaking(fighters, foe, foe.initiative)),
        ]
    if counter is None:
        return inputs + [0.0] * 7
    return [
        *inputs,
        1.0,
        within(counter.clash, 0, 4),
        within(counter.met if foe.cp else counter.exhausted, 0, 4),
        counter.spoils,
        within(counter.spoils * answer.harm, 0, 4),
        flag(counter.move.kind == "shot"),
        flag(counter.move.harmless),
    ]


def _overtaking(fighters: list[Fighter], foe: Fighter, initiative: int) -> float:
    """How many attacks its enemies among these can make before the foe's next, if that is at this initiative."""
    attacks = 0.0
    for each in fighters:
        if foe.gaps[each.seat] != NO_FOE and not each.done:
            attacks += within(each.initiative - initiative + 1.5, 0, (each.cp + each.fortune) / 2)
    return min(attacks, 12.0)
