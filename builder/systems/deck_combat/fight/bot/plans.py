"""The rest of a turn: the attacks that are open, and what ending the move on each square would come to."""

from __future__ import annotations

from typing import Final

from builder.engine.protocol import Action
from builder.systems.deck_combat.fight.compile import BASIC, CardUse
from builder.systems.deck_combat.fight.rules.legality import END
from builder.systems.deck_combat.fight.state import Fighter
from builder.systems.deck_combat.fight.view import DeckCombatView

TINY: Final = 1e-6


class Shot:
    """An attack on one foe that the right square would allow."""

    def __init__(self, use: CardUse, foe: Fighter, gaps: list[int], gain: float, cost: float) -> None:
        self.use, self.foe, self.gain, self.cost, self.basic = use, foe, gain, cost, use.card == BASIC
        self.gaps = gaps
        """The foe's distance from each square."""
        self.risks: list[tuple[int, float]] = []
        """Each risk is how near an answer reaches, and the share of the gain that it leaves."""

    def from_distance(self, gap: int, sight: list[float]) -> float:
        gain = self.gain * sight[gap] if sight else self.gain
        for within, share in self.risks:
            if gap <= within:
                gain *= share
        return gain - self.cost


class Plan:
    """A square to end the move on, with what a card and the basic attack gain from there."""

    def __init__(self, cell: int, card: float, strike: float, attack: float, worth: float) -> None:
        self.cell, self.card, self.strike = cell, card, strike
        self.attack, self.worth = attack, worth
        """What the turn's attacks gain, before the move or after it; and that with the square's own worth."""
        self.charges = False
        self.correction = 0.0
        """The network's part of the worth."""


class Turn:
    """What one decision works out only once."""

    def __init__(self, view: DeckCombatView, sight: list[float], either: bool) -> None:
        self.view, self.either = view, either
        """Whether an Attack card replaces the basic attack."""
        self.sight = sight
        """The chance of seeing a target at each distance; empty in daylight."""
        self.held: dict[CardUse, float] = {}
        """The chance that a foe has each answer ready."""
        self.weighed: list[Shot] = []
        """Those that need no move."""
        self.shots: list[Shot] = []
        """Those that a move could allow."""
        self.card: Action = END
        self.strike: Action = END
        self.charge: Action = END
        """The best of each kind that is legal now."""
        self.card_gain = self.strike_gain = self.charge_gain = 0.0
        self.idle: Action = END
        """What to do once there is nothing to attack with."""

    def now(self) -> Action:
        """The best attack that needs no move."""
        return self.card if self.card_gain > (self.strike_gain if self.either else 0.0) else self.strike

    def most(self, basic: bool) -> float:
        """The most that the basic attack, or else a card, could gain from any square."""
        most = 0.0
        for shot in self.shots:
            if shot.basic == basic and shot.gain - shot.cost > most:
                most = shot.gain - shot.cost
        return most

    def ending_on(self, cell: int, standing: float) -> Plan:
        card = strike = 0.0
        for shot in self.shots:
            gap, grid = shot.gaps[cell], self.view.grid
            if gap <= shot.use.range and (not grid.walls or grid.sight[shot.foe.cell][cell]):
                gain = shot.from_distance(gap, self.sight)
                if shot.basic:
                    strike = gain if gain > strike else strike
                elif gain > card:
                    card = gain
        attack = self._both(
            card if card > self.card_gain else self.card_gain, strike if strike > self.strike_gain else self.strike_gain
        )
        return Plan(cell, card, strike, attack, attack + standing)

    def charge_ends_on(self) -> int:
        view = self.view
        foe = view.fighters[self.charge[2]]
        distance, around = view.grid.distance[view.me.cell], view.grid.neighbours[foe.cell]
        beside = around[0] if around else foe.cell
        for cell in around:
            beside = cell if distance[cell] < distance[beside] else beside
        return beside

    def charging(self, cell: int, standing: float) -> Plan:
        strike = self.strike_gain
        for shot in self.shots:
            if shot.basic and shot.foe.seat == self.charge[2]:
                strike = max(strike, shot.from_distance(1, []))
        attack = self.charge_gain if self.either else self.charge_gain + strike
        plan = Plan(cell, self.charge_gain, strike, attack, attack + standing)
        plan.charges = True
        return plan

    def first_step(self, plan: Plan) -> Action:
        """An attack comes before the move, unless the move would improve it."""
        if plan.charges:
            return self.charge
        now, moves = self.now(), plan.cell != self.view.me.cell
        if moves and self.either and max(plan.card, plan.strike) > max(self.card_gain, self.strike_gain) + TINY:
            return self.view.grid.move_to[plan.cell]
        if now is not END and (self.either or not moves):
            return now
        if self.card is not END and self.card_gain >= plan.card - TINY:
            return now
        if self.strike is not END and self.strike_gain >= plan.strike - TINY:
            return self.strike
        return self.view.grid.move_to[plan.cell] if moves else self.idle

    def _both(self, card: float, strike: float) -> float:
        return card + strike if not self.either else card if card > strike else strike


def best_of(plans: list[Plan]) -> Plan:
    """The first, unless another is better."""
    best = plans[0]
    for plan in plans:
        if plan.worth > best.worth + TINY:
            best = plan
    return best
