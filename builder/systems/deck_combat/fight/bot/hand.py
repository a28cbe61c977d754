"""What each card is worth in hand, and the choices that follow: discards, bids, draws and the order of a queue."""

from math import exp, pow
from typing import Final

from builder.engine.protocol import Action
from builder.systems.deck_combat.fight.bot.values import TURNS, Values
from builder.systems.deck_combat.fight.compile import BASIC, DAMAGE_STEPS, CardUse, FighterStats
from builder.systems.deck_combat.fight.rules.hidden_cards import copies_in
from builder.systems.deck_combat.fight.rules.piles import DRAW
from builder.systems.deck_combat.fight.rules.triggers import mismatch
from builder.systems.deck_combat.fight.state import DONE, PASS, CompiledFight, DiscardChoice, QueueChoice, Wager
from builder.systems.deck_combat.fight.view import DeckCombatView

_AIMED_AT_A_VICTIM: Final = (*DAMAGE_STEPS, "damaged", "effect")
_CHANCES: Final = {"turn-end": 1.0, "approach": 0.5, "follow-up": 0.4, "death": 0.3, "discarded": 0.1}
"""How likely a trigger is to come, where that cannot be read from the cards that the others hold."""
_OUT_OF_RANGE: Final = 0.3
"""How often a card is played from near enough to be answered, when it could be played from farther."""


def share_stopped(reaction: CardUse) -> float:
    """How much of the card or blow that it answers a reaction undoes. Above 1, it turns it on its player."""
    share = 0.0
    for step in reaction.steps:
        if step.do in ("negate", "dispel"):
            share += 0.5 if step.coin else 1.0
        elif step.do in ("scale", "soften"):
            share += 1 - step.percent / 100
        elif step.do == "redirect":
            share += 2.0
        elif step.do == "outroll":
            share += 1.2 if step.stays else 0.6
        elif step.do == "prevent":
            share += 0.3
    return share


class Matchup:
    """One card against one seat, as far as the two decks settle it."""

    def __init__(self, game: CompiledFight, use: CardUse, seat: int) -> None:
        reactor = game.reactors["attacked" if use.card == BASIC else "played", use.seat, "", use].get(seat)
        known = reactor.uses if reactor and seat in game.all_stats[use.seat].foes else ()
        fitting = [each for each in known if not (each.aimed_at_you and use.target in ("none", "self"))]
        self.answers = [(each, share_stopped(each)) for each in fitting if share_stopped(each) > 0]
        """The reactions that could spoil the card as it is played, each with the share that it would stop."""
        self.extra_turn = "extra-turn" in use.does


class HandValues:
    """One character's cards against these foes. A card that it could never use here is worth nothing."""

    def __init__(self, values: Values, stats: FighterStats) -> None:
        self._values, self._stats = values, stats
        self._spare_copy = min(max(values.weights.spare_copy, 0.1), 1.0)
        self.usual = {use: values.usual_gain(use) for use in (stats.basic, *stats.on_turn)}
        """What each attack or card on its own turn usually gains."""
        self._held: dict[str, float] = {}
        uses = [*stats.on_turn, *(use for by_card in stats.reactions.values() for use in by_card.values())]
        for use in uses:
            worth = self._on_turn(use) if use.trigger == "turn" else self._in_answer(use)
            self._held[use.card] = max(self.of(use.card), worth)
        self.stake = _stake(values, stats)
        self._ante = values.weights.ante * self.stake
        self.least_laid = 0.0 if stats.queue else values.weights.unlaid * self.stake
        """A card that is worth less serves better in hand, to be bid. In a queue it would block."""
        self.average = sum([self.of(card) for card in stats.deck]) / max(len(stats.deck), 1)
        reactions = [use for use in uses if use.trigger != "turn" and not use.prepared and use.card in stats.deck]
        self.again = next((use.card for use in reactions if use.trigger == "turn-end" and "extra-turn" in use.does), "")
        """The card that gives it an extra turn, if any."""
        booster = min([use for use in reactions if use.trigger == "played"], key=share_stopped, default=stats.basic)
        self.booster, self.boost = booster.card, 1 - min(share_stopped(booster), 0.0)
        self.boosted = {
            use
            for use in stats.on_turn
            if self.boost > 1 and "damage" in use.scalable
            if not mismatch(values.game.all_stats, ("played", stats.seat, "", use), booster)
        }
        """The cards whose damage its `booster` multiplies by `boost`."""
        self._guards = {use.card: self.of(use.card) for use in reactions if share_stopped(use) > 0}
        self._blows = {use.card: gain for use, gain in self.usual.items() if use.attack and use.card != BASIC}
        size = max(len(stats.deck), 1)
        self.average_guard = self.guard(list(stats.deck)) / size
        self.average_laid = sum([self.of(card) * stats.deck.count(card) for card in stats.layable], 0.0) / size

    def of(self, card: str) -> float:
        return self._held.get(card, 0.0)

    def guard(self, cards: list[str]) -> float:
        """What those are worth that could be played from hand against an attack."""
        worth = 0.0
        for card in cards:
            worth += self._guards.get(card, 0.0)
        return worth

    def second_best(self, cards: list[str]) -> float:
        """What the second best Attack card usually gains."""
        best = second = 0.0
        for card in cards:
            gain = self._blows.get(card, 0.0)
            if gain > second:
                best, second = max(best, gain), min(best, gain)
        return second

    def copy_of(self, card: str, others: int) -> float:
        """One copy, beside so many others."""
        return self.of(card) * pow(self._spare_copy, others) if others else self.of(card)

    def cost(self, view: DeckCombatView, card: str, share: float) -> float:
        """What playing a card gives up: its own use, and a card to bid unless the hand is over its limit."""
        lost = self.use_lost(view, card, share)
        return lost + self._ante if self._ante and not self.over_the_limit(view, card) else lost

    def over_the_limit(self, view: DeckCombatView, card: str) -> bool:
        """Whether keeping a card would force a discard as this turn ends."""
        stats = self._stats
        over = len(view.hand) > stats.hand_limit and card not in stats.free_cards and view.me is view.active
        return over and self._counted(view) > stats.hand_limit

    def use_lost(self, view: DeckCombatView, card: str, share: float) -> float:
        """Little, if the next draw would force a discard anyway."""
        hand = view.hand
        full = len(hand) >= self._stats.hand_limit and card not in self._stats.free_cards
        return share * self.copy_of(card, max(copies_in(hand, card) - 1, 0)) * (0.6 if full else 1.0)

    def least_missed(self, view: DeckCombatView) -> Action:
        best, least, hand = view.choices[0], 1e9, view.hand
        for action in view.choices:
            if action[0] == "discard" and (worth := self.copy_of(action[1], copies_in(hand, action[1]) - 1)) < least:
                best, least = action, worth
        return best

    def most_wanted(self, view: DeckCombatView) -> Action:
        return max(view.choices, key=lambda action: self.copy_of(action[1], view.hand.count(action[1])))

    def _counted(self, view: DeckCombatView) -> int:
        free, count = self._stats.free_cards, 0
        for card in view.hand:
            count += card not in free
        return count

    def _on_turn(self, use: CardUse) -> float:
        values, stats = self._values, self._stats
        if use.target == "dead":
            return 0.5 * self.usual[use] if len(stats.others) > len(stats.foes) else 0.0
        if use.trap is not None:
            return values.usual_gain(use.trap) + 0.01
        if "extra-turn" in use.does:
            return self.usual[use] + values.paces[stats.seat].total
        return max(self.usual[use], 0.0) + (0.02 if "charge" in use.does or use.target in ("none", "spell") else 0.0)

    def _in_answer(self, reaction: CardUse) -> float:
        values, stats, trigger = self._values, self._stats, reaction.trigger
        own = values.usual_gain(reaction) if reaction.target != "none" or "draw" in reaction.does else 0.0
        own += values.paces[stats.seat].total if "extra-turn" in reaction.does else 0.0
        if trigger not in ("played", "attacked") and trigger not in _AIMED_AT_A_VICTIM:
            alone = len(stats.others) == 1 and trigger == "death"
            return 0.0 if alone else values.weights.hold_reaction * _CHANCES.get(trigger, 0.05) * max(own, 0.01)
        friends = [seat for seat in stats.others if seat not in stats.foes]
        victim = friends[0] if friends and reaction.who == "friend" else stats.seat
        chances = at_stake = 0.0
        for seat in (stats.seat,) if reaction.who == "self" and trigger == "played" else stats.foes:
            for use, often in values.paces[seat].plays.items():
                occasion = trigger, victim if trigger in _AIMED_AT_A_VICTIM else seat, "", use
                needs = "condition" if trigger == "effect" else "damage"
                fits = (
                    needs in use.does if trigger in _AIMED_AT_A_VICTIM else (use.card == BASIC) == (trigger != "played")
                )
                if fits and not mismatch(values.game.all_stats, occasion, reaction):
                    often *= _OUT_OF_RANGE if 0 < reaction.within < use.range else 1.0
                    # A card is kept for the larger blows, so those count for more.
                    gain = max(values.usual_gain(use), 0.0)
                    chances, at_stake = chances + often, max(at_stake, gain * (1 - exp(-TURNS * often)))
        comes = 1 - exp(-TURNS * chances)
        return values.weights.hold_reaction * (abs(share_stopped(reaction)) * at_stake + comes * max(own, 0.0))


def _stake(values: Values, stats: FighterStats) -> float:
    """The damage, in lives, by which one more card in hand would sway the wagers of a usual round."""
    stake = 0.0
    for seat in (stats.seat, *stats.foes):
        player = values.game.all_stats[seat]
        share = 1.0 if seat == stats.seat else 1 / len(player.foes)
        for use in player.on_turn:
            for step in use.steps:
                if step.do == "wager":
                    often = min(values.drawn(player) * player.deck.count(use.card), 1.0)
                    stake += share * often * min(step.roll.mean() / stats.hp, 1.0)
    return stake


def discard(view: DeckCombatView, values: Values, cards: HandValues, choice: DiscardChoice) -> Action:
    """Cards are given up to prevent damage for as long as each saves more than it is worth."""
    action = cards.least_missed(view)
    if choice.prevents is None or DONE not in view.choices:
        return action
    blow, each = view.blow_at(choice.blow), choice.prevents.mean()
    victim, left = view.fighters[blow.victim], blow.amount - choice.count * each
    saved = values.wound(victim, max(left, 0.0)) - values.wound(victim, max(left - each, 0.0))
    if left >= victim.hp > left - each * len(view.hand):
        saved = values.life(victim)
    return action if saved > cards.cost(view, action[1], values.weights.spend_other) else DONE


def bid(view: DeckCombatView, values: Values, cards: HandValues, wager: Wager) -> Action:
    """Every card that is worth less than the damage that it deals or spares."""
    rival = view.fighters[wager.seats[0] + wager.seats[1] - view.seat]
    each = wager.roll.mean()
    loser = rival if len(view.hand) > view.hand_size(rival.seat) else view.me
    if each * (len(view.hand) - view.hand_size(rival.seat)) >= rival.hp:
        return view.choices[-1]
    stake = each * values.life(loser) / max(loser.hp, 1)
    return "bid", sum([cards.use_lost(view, card, values.weights.spend_other) < stake for card in view.hand])


def draw(view: DeckCombatView, hands: list[HandValues]) -> Action:
    """From another's hand, if what one gains, with a foe's loss or less a friend's, outdoes a card from the deck."""
    cards, best = hands[view.seat], DRAW
    most = cards.average
    for action in view.choices:
        if action[0] == "take":
            lost = hands[action[1]].of(action[2])
            haul = cards.of(action[2]) + (lost if action[1] in view.me.stats.foes else -lost)
            if haul > most:
                best, most = action, haul
    return best


def reshuffle(view: DeckCombatView, cards: HandValues) -> Action:
    """The new discards that are better than the deck's average go back."""
    me, deck = view.me, view.deck or view.me.discard
    average = sum([cards.of(card) for card in deck]) / len(deck)
    wanted = [card for card in me.discard[-me.fresh :] if cards.of(card) >= average]
    return view.choices[0] if len(wanted) == me.fresh else ("reshuffle", wanted[0]) if wanted else PASS


def insert(view: DeckCombatView, cards: HandValues, choice: QueueChoice) -> Action:
    """Cards to lay go to the front of a queue, and then the more valuable."""
    layable = view.me.stats.layable
    ranks = [cards.of(card) + (9.0 if card in layable else 0.0) for card in view.hand]
    new = len(ranks) - choice.unplaced
    ahead = max([place + 1 for place in range(new) if ranks[place] > ranks[new]], default=0)
    return min(view.choices, key=lambda action: abs(action[1] - ahead))
