"""The standard bot: which sums each decision calls for."""

from math import inf
from random import Random
from typing import Final

from mypy_extensions import mypyc_attr

from builder.core.text.messages import Text
from builder.engine.network import Network
from builder.engine.protocol import YIELD, Action, Bot
from builder.systems.dzikie_pola.fight.bot.answer_corrections import ANSWER_REACH, Reply, answer_network
from builder.systems.dzikie_pola.fight.bot.answers import Answering
from builder.systems.dzikie_pola.fight.bot.blades import blade_network
from builder.systems.dzikie_pola.fight.bot.blows import Estimates
from builder.systems.dzikie_pola.fight.bot.candidates import Candidate
from builder.systems.dzikie_pola.fight.bot.corrections import REACH, Option, Turn, turn_network
from builder.systems.dzikie_pola.fight.bot.critic import chance, figures
from builder.systems.dzikie_pola.fight.bot.decisions import Decision, mix_weapons, transposition
from builder.systems.dzikie_pola.fight.bot.foes import targets
from builder.systems.dzikie_pola.fight.bot.pairings import Pairings
from builder.systems.dzikie_pola.fight.bot.reasons import reason_for
from builder.systems.dzikie_pola.fight.bot.shots import shot_network
from builder.systems.dzikie_pola.fight.bot.spending import weigh_damage, weigh_failed_test, weigh_foes
from builder.systems.dzikie_pola.fight.bot.turns import Attacking, has_begun_a_plan
from builder.systems.dzikie_pola.fight.bot.weights import IN_TEAMS, Weights
from builder.systems.dzikie_pola.fight.compile import NO_FOE, FightTerms
from builder.systems.dzikie_pola.fight.rules import legality, stages
from builder.systems.dzikie_pola.fight.rules.weapons import allowance
from builder.systems.dzikie_pola.fight.state import Fighter
from builder.systems.dzikie_pola.fight.view import DzikiePolaView

_SHORTLIST: Final = 4
_SHORTLIST_IN_TEAMS: Final = 0.6
"""How far short of the best it reaches."""
_ENDLESS: Final = 80
"""Six a side need some 45 attacks. After so many, teams weigh one foe and correct nothing, which is far quicker."""
_MOST_TURNS: Final = 20_000


@mypyc_attr(allow_interpreted_subclasses=True)
class DzikiePolaBot(Bot[DzikiePolaView]):
    def __init__(
        self,
        terms: FightTerms,
        weights: Weights | None = None,
        in_teams: Weights = IN_TEAMS,
        for_turns: Network | None = None,
        for_answers: Network | None = None,
        for_blades: Network | None = None,
        for_shots: Network | None = None,
    ) -> None:
        """The networks are the corrections, if not the shipped ones: two for teams, and two for duels."""
        self._terms, self._for_turns, self._for_answers, self._for_shots = terms, for_turns, for_answers, for_shots
        self._duel = Pairings(Estimates(terms, weights or Weights()), for_blades or blade_network())
        self._teams = Pairings(Estimates(terms, in_teams))
        self._turns: dict[tuple[object, ...], Decision] = {}

    def choose(self, view: DzikiePolaView, rng: Random) -> Action:
        if self._hopeless(view):
            return YIELD
        pairings = self._pairings(view)
        if view.stage == stages.TURN and pairings is self._duel:
            return self._duellist_s_turn(view).taken(rng)
        candidates, weights = self._weigh(view, every=False), pairings.estimates.weights
        if view.round == 1 and view.stage == stages.TURN and len(candidates) > 1 and weights.close_weapons:
            mix_weapons(candidates, weights.close_weapons, rng)
        return Decision(candidates, weights.close_call).taken(rng)

    def _duellist_s_turn(self, view: DzikiePolaView) -> Decision:
        foe = _rival(view)
        key = transposition(self._duel, view, view.me, foe)
        decision = self._turns.get(key)
        if decision is None:
            if len(self._turns) >= _MOST_TURNS:
                self._turns.clear()
            margin, at_first = self._duel.estimates.weights.close_call, not has_begun_a_plan(view, foe)
            decision = self._turns[key] = Decision(self._weigh(view, every=False), margin, at_first)
        return decision

    def hint(self, view: DzikiePolaView, rng: Random) -> tuple[Action, Text]:
        """The very best: advice is not mixed."""
        action = YIELD if self._hopeless(view) else self.ranked(view)[0].action
        return action, self.reason(view, action)

    def shortlist(self, view: DzikiePolaView, rng: Random) -> list[Action]:
        ranked = self.ranked(view)
        floor = ranked[0].worth - _SHORTLIST_IN_TEAMS if self._pairings(view) is self._teams else -inf
        return list(dict.fromkeys([each.action for each in ranked if each.worth > floor]))[:_SHORTLIST]

    def reason(self, view: DzikiePolaView, action: Action) -> Text:
        weighed = [candidate for candidate in self.ranked(view) if candidate.action == action]
        return reason_for(view, weighed[0] if weighed else Candidate(0.0, action))

    def ranked(self, view: DzikiePolaView) -> list[Candidate]:
        """What it has weighed, the best first."""
        return sorted(self._weigh(view, every=True), key=lambda candidate: -candidate.worth)

    def figures(self, view: DzikiePolaView) -> list[list[float]]:
        """At a turn: the critic's inputs for each fighter who is standing."""
        return figures(self._teams.estimates, _standing(view), view.deciding)

    def prospects(self, view: DzikiePolaView) -> float:
        """At a turn: the chance that this seat's team wins."""
        team = view.me.base.team
        return chance(self.figures(view), [each.base.team == team for each in _standing(view)])

    def _hopeless(self, view: DzikiePolaView) -> bool:
        """Alone, attacked, and never again able to strike: to fight on could only get one killed."""
        me, terms = view.me, self._terms
        if me.fortune or me.cp or view.stage != stages.ANSWER or allowance(terms, me.arm, me.penalty, view.round + 1):
            return False
        foe = view.blow.attacker
        alone = all(other.out or other is me or other.base.team != me.base.team for other in view.fighters)
        return alone and allowance(terms, foe.arm, foe.penalty, view.round + 1) > 0

    def _pairings(self, view: DzikiePolaView) -> Pairings:
        return self._teams if len(_standing(view)) > 2 else self._duel

    def _weigh(self, view: DzikiePolaView, every: bool) -> list[Candidate]:
        """The best action is among them, if not `every` other."""
        stage = view.stage
        pairings = self._pairings(view)
        estimates = pairings.estimates
        margin = inf if every else estimates.weights.close_call
        in_teams, endless = pairings is self._teams, view.exchanges >= _ENDLESS
        if stage == stages.TURN:
            if in_teams and endless:
                return self._weigh_turn(view, self._targets(view)[0][0], 1.0, margin).candidates
            if in_teams:
                return self.turn_in_teams(view).corrected(self._for_turns or turn_network())
            exchange = self.turn_in_a_duel(view, margin)
            for firing in exchange.firings():
                firing.correct(self._for_shots or shot_network())
            return exchange.candidates
        if stage in (stages.ANSWER, stages.COUNTERED):
            if in_teams and not endless:
                return self.reply_in_teams(view).corrected(self._for_answers or answer_network())
            return self._weigh_answers(view, margin)
        if stage == stages.LUCK:
            return weigh_failed_test(pairings, view)
        if stage == stages.ENGAGE:
            return weigh_foes(estimates, view)
        return weigh_damage(pairings, view)

    def turn_in_a_duel(self, view: DzikiePolaView, margin: float = 0.0) -> Attacking:
        """Before it is corrected."""
        return self._weigh_turn(view, _rival(view), 1.0, margin)

    def turn_in_teams(self, view: DzikiePolaView) -> Turn:
        """Before it is corrected."""
        options = []
        for foe, scale in self._targets(view):
            exchange = self._weigh_turn(view, foe, scale, REACH)
            par = exchange.par()
            for candidate in exchange.candidates:
                candidate.worth -= par  # Each foe's sums have a zero of their own.
                options.append(Option(candidate, foe, exchange.pairing, scale))
        return Turn(self._teams, view.me, _standing(view), view.round == 1, options)

    def reply_in_teams(self, view: DzikiePolaView) -> Reply:
        """Before it is corrected."""
        return Reply(self._teams, view.blow, _standing(view), view.round == 1, self._weigh_answers(view, ANSWER_REACH))

    def _targets(self, view: DzikiePolaView) -> list[tuple[Fighter, float]]:
        me = view.me
        foes = [foe for foe in view.fighters if me.gaps[foe.seat] != NO_FOE]
        return targets(self._teams.estimates, me, foes, view.gaps_before) if len(foes) > 1 else [(foes[0], 1.0)]

    def _weigh_turn(self, view: DzikiePolaView, foe: Fighter, scale: float, margin: float) -> Attacking:
        me, pairings = view.me, self._pairings(view)
        exchange = Attacking(pairings.estimates, pairings.of(me, foe), me, foe, _standing(view), margin)
        bars = legality.turn_menu(self._terms, me).bars
        # Whoever can still act would close in, and spoil the aim.
        may_aim = not legality.in_melee(me.gaps) and all(
            other.done or other.rooted or not other.cp for other in view.fighters if me.gaps[other.seat] != NO_FOE
        )
        exchange.weigh_waiting(bars)
        exchange.weigh_turn(bars, view, scale, may_aim)
        return exchange

    def _weigh_answers(self, view: DzikiePolaView, margin: float) -> list[Candidate]:
        me, foe, pairings = view.me, view.blow.attacker, self._pairings(view)
        exchange = Answering(pairings.estimates, pairings.of(me, foe), me, foe, _standing(view), margin)
        exchange.weigh_answers(view.blow, view.held)
        return exchange.candidates


def _rival(view: DzikiePolaView) -> Fighter:
    one, other = _standing(view)
    return other if one is view.me else one


def _standing(view: DzikiePolaView) -> list[Fighter]:
    fighters = view.fighters
    return fighters if len(fighters) == 2 else [each for each in fighters if not each.out]
