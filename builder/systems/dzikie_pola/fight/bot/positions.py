"""What the rest of a round is worth, with the foes' CP and any shot that is to come."""

from typing import Final

from builder.engine.network import within
from builder.systems.dzikie_pola.fight.bot.blows import Estimates
from builder.systems.dzikie_pola.fight.bot.pairings import Pairing
from builder.systems.dzikie_pola.fight.bot.rounds import MOST_CP, Round
from builder.systems.dzikie_pola.fight.bot.tempo import USUAL_CP
from builder.systems.dzikie_pola.fight.compile import Arm

_RESERVE: Final = 4


class Pressure:
    """What the foes can still do to me this round."""

    def __init__(self, cp: int, fortune: int, done: bool) -> None:
        self.cp = cp
        self.fortune = fortune
        """It buys CP, which is well worth doing against one who cannot defend."""
        self.done = done
        self.shot = 0.0
        """The worth to them of a shot that is to come."""
        self.in_hand = False
        """Whether the gun for it is."""
        self.spared = 1.0
        """The share of the rest of the round that counts."""


class Position:
    """The rest of the round, from one fighter's side, with one weapon in hand and at one distance."""

    def __init__(self, estimates: Estimates, pairing: Pairing, rest: Round, arm: Arm, gap: int, foes: Pressure) -> None:
        weights, main = estimates.weights, pairing.main_matchup
        matchup = main if arm is pairing.main else pairing.matchups[arm]
        self._round = rest
        self._foe_cp, self._foe_fortune, self._foe_done = foes.cp, foes.fortune, foes.done
        self._spared, self._shot = weights.rest * foes.spared, foes.shot
        self._head_start = (
            weights.head_start * (weights.rest - self._spared) if foes.in_hand and not arm.reload else 0.0
        )
        self._levelled, self._outdrawing = weights.levelled, weights.outdrawing
        self._reserve, self._teamwork = 0.0 if foes.done else weights.reserve, weights.teamwork
        self._toll = main.tolls[gap]
        self._foe_toll = 0 if self._toll else matchup.foe_tolls[gap]  # One step serves both.
        self._return_cp, self._slower, self.stranded, self._exposure = 0, 0, 0.0, 0.0
        if arm is not pairing.main:
            self._return_cp, self._slower = pairing.return_cp, max(arm.initiative - pairing.main.initiative, 0)
            self.stranded = weights.wrong_weapon * (pairing.ratings[pairing.main] - pairing.ratings[arm])
            self._exposure = 0.0 if self._foe_done else weights.exposure * max(matchup.danger - main.danger, 0.0)

    def rest(self, cp: int, foe_spent: int, lead: int, done: bool) -> float:
        """With this many CP left and this lead in initiative."""
        fired = 1.0 if done else within(self._levelled - self._outdrawing * lead, 0, 1)
        others = self._reserve * min(cp, _RESERVE) + self._teamwork * foe_spent
        worth = self._spared * self._fencing(cp, foe_spent, lead, done) + others - self._shot * fired
        if self._head_start and lead >= 0 and not done:
            worth += self._head_start * self._first_blows(cp, foe_spent, lead)
        return worth

    def _first_blows(self, cp: int, foe_spent: int, lead: int) -> float:
        """Those that I can strike before the foe's turn. A tie is rolled off."""
        cp, foe_cp = min(max(cp - self._toll, 0), MOST_CP), min(max(self._foe_cp - foe_spent, 0), MOST_CP)
        surely, after_a_tie = min(cp, USUAL_CP * lead), min(cp, USUAL_CP * (lead + 1))
        return (self._round.alone(surely, foe_cp) + self._round.alone(after_a_tie, foe_cp)) / 2

    def after_shot(self, cp: int, foe_spent: int, lead: int) -> float:
        """The same once the foe has fired."""
        return self._fencing(cp, foe_spent, lead, False) if self._shot else self.rest(cp, foe_spent, lead, False)

    def _fencing(self, cp: int, foe_spent: int, lead: int, done: bool) -> float:
        cp -= self._return_cp
        foe_cp = max(self._foe_cp - foe_spent - self._foe_toll, 0)
        worth = -self.stranded if cp < 0 or done else 0.0
        if self._exposure and (lead <= 0 or done):
            worth -= self._exposure * min(MOST_CP if done else 1 - lead, (foe_cp + self._foe_fortune + 1) // 2)
        cp = max(cp if done else cp - self._toll, 0)
        if cp > MOST_CP or foe_cp > MOST_CP:  # What both have to spare cancels out, so that each point still counts.
            spare = min(max(cp, foe_cp) - MOST_CP, max(min(cp, foe_cp) - MOST_CP // 2, 0))
            cp, foe_cp = min(cp - spare, MOST_CP), min(foe_cp - spare, MOST_CP)
        if done:
            return worth if self._foe_done else worth - self._round.back.alone(foe_cp, cp)
        if self._foe_done:
            return worth + self._round.alone(cp, foe_cp)
        return worth + self._round.in_turn(cp, foe_cp, lead - self._slower)

    def exposure(self, lead: int) -> float:
        """What the foe's attacks gain from the weapon in my hand, before I next have the lead."""
        attacks = (self._foe_cp + self._foe_fortune + 1) // 2
        return self._exposure * min(1 - lead, attacks) if lead <= 0 else 0.0
