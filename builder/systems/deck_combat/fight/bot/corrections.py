"""What the sums miss in a duel, where the first blow often decides and they look no further than the foe's next turn.

A small network adds a correction to the worth of each square, and says when to take an extra turn. It sees only the
sums and the rules' figures, never a name, and each is bounded, so it serves homebrew too.
`python -m tests.systems.deck_combat.learning` fits it by self-play, and must be run again when its inputs change.
"""

from __future__ import annotations

from functools import cache
from math import pow, sqrt
from typing import Final

import resources
from builder.engine.network import Network, flag, within
from builder.systems.deck_combat.fight.bot.footing import Footings, footings_of
from builder.systems.deck_combat.fight.bot.hand import HandValues
from builder.systems.deck_combat.fight.bot.plans import TINY, Plan, Turn
from builder.systems.deck_combat.fight.bot.positions import FARTHEST, WARY, Outlooks, Positions, Threat, aims_at_foes
from builder.systems.deck_combat.fight.bot.values import Values
from builder.systems.deck_combat.fight.compile import BASIC
from builder.systems.deck_combat.fight.rules.hidden_cards import copies_in
from builder.systems.deck_combat.fight.rules.legality import END
from builder.systems.deck_combat.fight.state import Fighter
from builder.systems.deck_combat.fight.view import DeckCombatView

FILE: Final = resources.path("games", "deck-combat", "bot", "corrections.toml")
_FORCES: Final = 35
_MOMENT: Final = _FORCES + 30
_ATTACK: Final = _MOMENT + 11
_AGAIN: Final = _ATTACK + 4
INPUTS: Final = _AGAIN + 3
"""Where each group of inputs starts, and the last ends. The footing's come first."""
_MOST_GAIN: Final = 2.5
_FEAR: Final = 0.7
"""The share of a foe's next attack that the sums count, before they are corrected."""
_A_STEP: Final = 0.12
"""How far a step nearer satisfies impatience. Having the foe in reach next turn is 1, and an attack now is 2."""
_FEEBLE: Final = 0.07
"""An attack that is less than this share of a usual turn changes nobody's choice of ground."""
_TELLING: Final = 0.3
"""The share of its usual turn that an attack must be to count in full."""


class Duellist:
    """One seat's side of a duel."""

    def __init__(
        self, values: Values, hands: list[HandValues], positions: Positions, network: Network, seat: int
    ) -> None:
        self._values, self._positions, self._network, self._foe = values, positions, network, 1 - seat
        self._cards, self._their_cards = hands[seat], hands[1 - seat]
        self._their_agains = values.game.all_stats[1 - seat].deck.count(self._their_cards.again)
        pace = (values.paces[0].total + values.paces[1].total) / 2
        self._scale = 1 / sqrt(within(pace, 0.1, 1.5))
        """In a race of n blows each, one blow shifts the odds by about 1/√n, and the sums give it only 1/n."""
        own = values.paces[seat]
        self._telling, self._shoots = _TELLING * own.total + TINY, own.total - own.close > _TELLING * own.total
        self._ranges = [_ranges(cards, values.paces[each].total) for each, cards in enumerate(hands)]
        self._footings: dict[int, Footings] = {}

    def plans(self, turn: Turn, impatience: float) -> list[Plan]:
        """Staying, the likeliest moves, and any charge. Impatience favours those that lead to blows."""
        view, network = turn.view, self._network
        foe, footings = view.fighters[self._foe], self._footings_now(view)
        outlook = self._positions.outlook(view, foe, WARY)
        situation = self._situation(view, outlook, turn)
        squares, charge = footings.around(view.me.cell, foe.cell, bool(turn.shots)), -1
        if turn.charge is not END:
            squares, charge = [*squares, footings.on(turn.charge_ends_on(), foe.cell)], len(squares)
        levels, plans, attack, card = situation, list[Plan](), 0.0, 0.0
        shoots = self._shoots or outlook.far_gain > self._telling
        for footing in squares:
            plan = turn.charging(footing.cell, 0.0) if len(plans) == charge else turn.ending_on(footing.cell, 0.0)
            if plan.attack and (plan.attack != attack or plan.card != card or plan.charges):
                attack, card = plan.attack, plan.card
                levels = network.fed(situation, self._attack(plan, foe), _ATTACK)
            plan.correction = network.output((levels if plan.attack else situation) + footings.levels(footing))
            danger = outlook.close_threat * flag(footing.closed_on) + outlook.far_threat * flag(footing.shot_at)
            near = flag(footing.shoots if shoots else footing.closes) - _A_STEP * footing.walk
            plan.worth = self._scale * plan.attack - _FEAR * self._scaled(danger) + plan.correction
            plan.worth += impatience * (near + (2 - near) * min(plan.attack / self._telling, 1.0))
            plans.append(plan)
        return plans

    def goes_again(self, view: DeckCombatView, gain: float) -> bool:
        """Whether an extra turn, which would gain so much by the sums, is worth more than keeping its card."""
        network, foe, footings = self._network, view.fighters[self._foe], self._footings_now(view)
        keeping = self._situation(view, self._positions.outlook(view, foe, WARY), None)
        keeping += footings.levels(footings.on(view.me.cell, foe.cell))
        return network.output(network.fed(keeping, self._again(gain, foe), _AGAIN)) > network.output(keeping)

    def inputs(self, view: DeckCombatView, turn: Turn | None, plan: Plan | None, gain: float) -> list[float]:
        """All of them, for fitting: of a plan; or at the turn's end, of an extra turn with a `gain`, or of none."""
        foe = view.fighters[self._foe]
        inputs = self._footings_now(view).inputs(plan.cell if plan else view.me.cell, foe.cell)
        outlook = self._positions.outlook(view, foe, WARY)
        inputs += self._forces(view, outlook) + self._moment(view, outlook, turn)
        inputs += self._attack(plan, foe) if plan and plan.attack else [0.0] * (_AGAIN - _ATTACK)
        return inputs + (self._again(gain, foe) if gain else [0.0] * (INPUTS - _AGAIN))

    def _footings_now(self, view: DeckCombatView) -> Footings:
        me, foe = view.me, view.fighters[self._foe]
        key = me.speed << 20 | foe.speed
        found = self._footings.get(key)
        if found is None:
            own, theirs = [(each.speed, *self._ranges[each.seat]) for each in (me, foe)]
            found = self._footings[key] = footings_of(self._values.arena, self._network, own, theirs)
        return found

    def _situation(self, view: DeckCombatView, outlook: Outlooks, turn: Turn | None) -> int:
        """The network's levels from all that is the same for every square."""
        network = self._network
        if not outlook.levels:
            outlook.levels = network.fed(network.unfed, self._forces(view, outlook), _FORCES)
        return network.fed(outlook.levels, self._moment(view, outlook, turn), _MOMENT)

    def _forces(self, view: DeckCombatView, outlook: Outlooks) -> list[float]:
        """They may depend on nothing that the key of an outlook leaves out."""
        own = self._force(view.me, outlook.own, self._cards)
        return [
            *own,
            *self._force(view.fighters[self._foe], outlook.theirs, self._their_cards),
            flag(outlook.again),
            self._scale,
        ]

    def _force(self, fighter: Fighter, threats: list[Threat], cards: HandValues) -> list[float]:
        stats, pace, basic = fighter.stats, self._values.paces[fighter.seat], threats[0]
        speed, by_card, afar, charging = basic.reach - basic.range, 0.0, 0.0, 0.0
        for threat in threats[1:]:
            by_card += threat.gain
            if threat.range > 1:
                afar += threat.gain
            elif threat.reach > speed + 1:
                charging += threat.gain
        return [
            self._scaled(basic.gain),
            self._scaled(by_card),
            self._scaled(afar),
            self._scaled(charging),
            flag(speed == 0),
            self._scaled(pace.total),
            self._scaled(pace.total - pace.close),
            within(fighter.speed / 4, 0, 2),
            flag(self._ranges[fighter.seat][0] > 1),
            within(stats.draws - 1, 0, 2),
            flag(stats.hand_limit > 10),
            within(cards.stake * 5, 0, 1),
            self._scaled(5 * cards.average_guard),
            self._scaled(5 * cards.average_laid),
        ]

    def _moment(self, view: DeckCombatView, outlook: Outlooks, turn: Turn | None) -> list[float]:
        me, foe, cards, hand = view.me, view.fighters[self._foe], self._cards, view.hand
        laid, theirs = 0.0, view.hand_size(foe.seat)
        for each in view.laid:
            laid += cards.of(each.card)
        return [
            1 - me.hp / me.stats.hp,
            1 - foe.hp / foe.stats.hp,
            self._scaled(cards.guard(hand)),
            self._scaled(laid),
            within(view.laid_count(foe.seat), 0, 2),
            within((len(hand) - 5) / 4, -1, 2),
            within((theirs - 5) / 4, -1, 2),
            self._scaled(cards.second_best(hand)) if outlook.again else 0.0,
            self._chance_of_again(foe, theirs) if self._their_agains else 0.0,
            flag(turn is None),
            0.0 if turn is None else self._scaled(turn.card_gain + turn.strike_gain),
        ]

    def _chance_of_again(self, foe: Fighter, held: int) -> float:
        """That the foe has an extra turn's card by the end of its next turn."""
        stats, card, copies = foe.stats, self._their_cards.again, self._their_agains
        copies -= copies_in(foe.discard, card) + (foe.lost.count(card) if foe.lost else 0)
        unseen = len(stats.deck) - len(foe.lost) - len(foe.discard)
        return 1 - pow(1 - min((held + stats.draws) / max(unseen, 1), 1.0), float(max(copies, 0)))

    def _attack(self, plan: Plan, foe: Fighter) -> list[float]:
        return [self._scaled(plan.attack), self._share(plan.attack, foe), self._scaled(plan.card), flag(plan.charges)]

    def _again(self, gain: float, foe: Fighter) -> list[float]:
        return [1.0, self._scaled(gain), self._share(gain, foe)]

    def _scaled(self, gain: float) -> float:
        return within(self._scale * gain, 0, _MOST_GAIN)

    def _share(self, gain: float, foe: Fighter) -> float:
        return within(gain / self._values.life(foe), 0, 1.2)


@cache
def shipped_network() -> Network:
    return Network(**resources.table(FILE))


def _ranges(cards: HandValues, pace: float) -> tuple[int, int]:
    """Of the weapon, and of the longest attack."""
    weapon = longest = 1
    for use, gain in cards.usual.items():
        if gain >= _FEEBLE * pace and (use.card == BASIC or aims_at_foes(use)):
            far = min(use.range or FARTHEST, FARTHEST)
            weapon, longest = far if use.card == BASIC else weapon, max(longest, far)
    return weapon, longest
