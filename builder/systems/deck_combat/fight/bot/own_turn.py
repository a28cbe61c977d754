"""The standard bot's own turn: which cards to play, where to stand, and in what order."""

from __future__ import annotations

from random import Random
from typing import Final

from builder.engine.network import Network
from builder.engine.protocol import Action
from builder.systems.deck_combat.fight.bot.attacks import Attacks, another_turn, foes_of
from builder.systems.deck_combat.fight.bot.corrections import Duellist
from builder.systems.deck_combat.fight.bot.dice_odds import table_of
from builder.systems.deck_combat.fight.bot.hand import HandValues
from builder.systems.deck_combat.fight.bot.plans import TINY, Plan, Turn, best_of
from builder.systems.deck_combat.fight.bot.positions import BOLD, FARTHEST, RASH, WARY, Positions, aims_at_foes
from builder.systems.deck_combat.fight.bot.values import Values
from builder.systems.deck_combat.fight.rules.legality import END, use_of
from builder.systems.deck_combat.fight.view import DeckCombatView

_BOLD: Final = 0.4
"""The chance that it steps into a foe's reach when it would rather wait. Two who both waited would never fight."""
_BOLD_AFTER_A_SHOT: Final = 0.2
"""Less, since the shot gives the foe cause to come."""
_RASH_FROM: Final = 8
"""The round from which being bold is being rash. One who circled a wall could otherwise keep away for ever."""
_CONTENT_UNTIL: Final = 15
"""In a duel, the round up to which an attack each turn keeps it from growing impatient. Healing could outlast those."""
_PLUNGE: Final = 30.0
"""What a duellist who plunges in will pay for coming to blows. Even a step nearer then outweighs any danger."""


class TurnPlanner:
    def __init__(self, values: Values, hands: list[HandValues], network: Network) -> None:
        self._values, self._hands, self.positions = values, hands, Positions(values, hands)
        seats = range(2 if len(hands) == 2 else 0)
        self.duellists = [Duellist(values, hands, self.positions, network, seat) for seat in seats]
        self.attacks = Attacks(values, hands, self.positions.ranges)

    def choose(self, view: DeckCombatView, rng: Random, may_dare: bool = True) -> Action:
        """To dare is to step into danger at a loss, only so that the fight goes on."""
        turn = self.turn(view)
        return self.plain_choice(turn) or turn.first_step(best_of(self.plans(turn, rng, may_dare)))

    def turn(self, view: DeckCombatView) -> Turn:
        return Turn(view, _sight(view), self._values.game.one_attack)

    def plain_choice(self, turn: Turn) -> Action | None:
        """Weigh the cards. It gives the action, unless that depends on where the move will end."""
        view, me, may_move = turn.view, turn.view.me, False
        for action in view.choices:
            verb: str = action[0]
            if verb == "move":
                may_move = True
                break
            if verb == "lay" or (verb == "recall" and action[1] in me.stats.layable):
                cards = self._hands[me.seat]
                if verb == "recall" or cards.of(action[1]) >= cards.least_laid:
                    return action  # First, in case its own spell is turned back on it.
                turn.idle = action if cards.over_the_limit(view, action[1]) else turn.idle
            elif verb == "search" or verb == "discard":
                if self._improves_the_hand(view, action):
                    return action
            elif verb == "redraw":
                turn.idle = action if self._redraw_gain(view, action[1]) > 0 else turn.idle
            elif verb != "end":
                use = use_of(me, action)
                gain = self.attacks.gain(view, use, action, turn)
                if verb == "attack":
                    if gain > turn.strike_gain:
                        turn.strike, turn.strike_gain = action, gain
                elif "charge" in use.does:
                    if gain > turn.charge_gain:
                        turn.charge, turn.charge_gain = action, gain
                elif not use.attack and gain > 0:
                    return action
                elif gain > turn.card_gain:
                    turn.card, turn.card_gain = action, gain
        if turn.card is not END and not view.attacks and use_of(me, turn.card).second_attack:
            turn.card = self._opening_card(view, turn.card, turn)
        now = turn.now()
        if not may_move and turn.charge is END:
            return now if now is not END else turn.idle
        turn.shots = self.attacks.after_a_move(turn)
        most = turn.most(False)
        if turn.charge is END and turn.card_gain >= most - TINY:
            if turn.card is not END and now is turn.card:
                return now
            if turn.strike is not END and turn.strike_gain >= turn.most(True) - TINY:
                return turn.strike
        return turn.idle if turn.idle is not END and turn.card is END and most <= 0 else None

    def plans(self, turn: Turn, rng: Random, may_dare: bool) -> list[Plan]:
        view = turn.view
        if self.duellists and not turn.sight:  # The network is not told of the dark.
            waited = view.round - (1 if view.may_strike and not view.attacks else _CONTENT_UNTIL)
            return self.duellists[view.seat].plans(turn, self._impatience(waited, rng, may_dare) if waited > 0 else 0.0)
        daring = _BOLD if view.may_strike else _BOLD_AFTER_A_SHOT
        daring = daring if not view.attacks and (view.may_strike or view.me.stats.basic.range > 1) else 0.0
        bold = may_dare and rng.random() < daring * min((view.round - 1) / self._values.weights.warming, 1.0)
        return self._by_the_sums(turn, WARY if not bold else RASH if view.round >= _RASH_FROM else BOLD)

    def _impatience(self, waited: int, rng: Random, may_dare: bool) -> float:
        """What it will pay this turn for coming to blows.

        Where that is cheap, whoever would pay less goes first. Where it is dear for both, chance alone decides:
        otherwise a weapon that made it a little cheaper would send its owner in first, and so lose the fight.
        """
        weights = self._values.weights
        if may_dare and rng.random() < weights.plunging * (waited - 1):
            return _PLUNGE
        return weights.impatience * min(waited, 2) * rng.random()

    def _by_the_sums(self, turn: Turn, mood: int) -> list[Plan]:
        standing = self.positions.standing(turn.view, foes_of(turn.view), mood)
        plans = [turn.ending_on(turn.view.me.cell, standing.here)]
        plans += [turn.ending_on(cell, standing.worths[place]) for place, cell in enumerate(standing.squares)]
        if turn.charge is not END:
            cell = turn.charge_ends_on()
            plans.append(turn.charging(cell, standing.on(cell)))
        return plans

    def goes_again(self, view: DeckCombatView) -> bool:
        """In a duel, whether to take an extra turn now."""
        gain = another_turn(view, self._values, self._hands[view.seat])
        return gain > 0 and self.duellists[view.seat].goes_again(view, gain)

    def hide_or_close(self, view: DeckCombatView) -> list[Action]:
        """For a search to try: two good squares, the nearest to a foe and the farthest."""
        foes, turn = foes_of(view), self.turn(view)
        turn.shots = self.attacks.after_a_move(turn)
        if self.duellists:
            plans = sorted(self.duellists[view.seat].plans(turn, 0.0), key=lambda plan: -plan.worth)
            found = [plan.cell for plan in plans[:2]]
        else:
            plans = self._by_the_sums(turn, WARY)
            found = [best_of(plans).cell, best_of(self._by_the_sums(turn, BOLD)).cell]
        gaps = {plan.cell: min([view.grid.walk[foe.cell][plan.cell] for foe in foes]) for plan in plans}
        found += [min(gaps, key=gaps.__getitem__), max(gaps, key=gaps.__getitem__)]
        return [view.grid.move_to[cell] for cell in found if cell != view.me.cell]

    def _opening_card(self, view: DeckCombatView, best: Action, turn: Turn) -> Action:
        """When the best card may be the turn's second, the best of the rest goes first."""
        opening, most = best, 0.0
        for action in view.choices:
            if action[0] == "play" and (action[1] != best[1] or view.hand.count(action[1]) > 1):
                use = use_of(view.me, action)
                if (
                    use.attack
                    and "charge" not in use.does
                    and (gain := self.attacks.gain(view, use, action, turn)) > most
                ):
                    opening, most = best if use.second_attack else action, gain
        return opening

    def _improves_the_hand(self, view: DeckCombatView, action: Action) -> bool:
        """Whether to trade a card for the best in the deck, or to discard the front of a queue for what is behind."""
        cards, hand, me = self._hands[view.seat], view.hand, view.me
        if action[0] == "search":
            spare = min([each[1] for each in view.choices if each[0] == "search"], key=cards.of)
            wanted = [cards.copy_of(card, hand.count(card)) for card in me.stats.searches if card in view.deck]
            return action[1] == spare and max(wanted) > cards.copy_of(spare, hand.count(spare) - 1)
        best, given_up = self._use_this_turn(view, hand[0]), 0.0
        for place in range(1, len(hand)):
            given_up += cards.cost(view, hand[place - 1], self._values.weights.spend_other)
            if self._use_this_turn(view, hand[place]) - given_up > best:
                return best <= 0
        return False

    def _use_this_turn(self, view: DeckCombatView, card: str) -> float:
        me, best = view.me, 0.0
        use = me.stats.uses.get(card)
        if card in me.stats.layable:
            return self._hands[me.seat].of(card)
        if use is not None and view.needs_only_a_target(use) and use.target not in ("none", "spell"):
            reach = (use.range or FARTHEST) + (me.speed if view.may_move and aims_at_foes(use) else 0)
            for other in view.fighters:
                fits = (use.target == "dead") == (not other.hp) and (other.seat in me.stats.foes) == aims_at_foes(use)
                if fits and view.grid.walk[me.cell][other.cell] <= reach:
                    best = max(best, self._values.gain(view, use, other) - self.attacks.cost(view, use))
        return best

    def _redraw_gain(self, view: DeckCombatView, seat: int) -> float:
        cards, theirs, count = self._hands[view.seat], self._hands[seat], view.me.stats.redraws
        own = count * cards.average - sum([cards.of(card) for card in view.hand])
        other = (count - view.hand_size(seat)) * theirs.average
        return own - other if seat in view.me.stats.foes else own + other


def _sight(view: DeckCombatView) -> list[float]:
    chances: list[float] = []
    if not view.environments:
        return chances
    for roll in view.sight:
        table = table_of(roll)
        chances = [table.against(gap)[0] * (chances[gap] if chances else 1.0) for gap in range(view.grid.size)]
    return chances
