"""The standard bot's own turn: which cards to play, where to stand, and in what order."""

from __future__ import annotations

from random import Random
from typing import Final

from builder.engine.protocol import Action
from builder.systems.deck_combat.fight.bot.dice_odds import table_of
from builder.systems.deck_combat.fight.bot.hand import HandValues, Matchup
from builder.systems.deck_combat.fight.bot.positions import (
    BOLD,
    FARTHEST,
    RASH,
    WARY,
    Positions,
    Standing,
    aims_at_foes,
)
from builder.systems.deck_combat.fight.bot.values import Values
from builder.systems.deck_combat.fight.compile import BASIC, CardUse
from builder.systems.deck_combat.fight.rules.legality import END, use_of
from builder.systems.deck_combat.fight.state import NO_REACTIONS, Fighter
from builder.systems.deck_combat.fight.view import DeckCombatView

_BOLD: Final = 0.4
"""The chance that it steps into a foe's reach when it would rather wait. Two who both waited would never fight."""
_BOLD_AFTER_A_SHOT: Final = 0.2
"""Less, since the shot gives the foe cause to come."""
_RASH_FROM: Final = 8
"""The round from which being bold is being rash. One who circled a wall could otherwise keep away for ever."""
_BAIT: Final = 0.03
"""The chance that a trap is not accused, and works as the card named."""
_TINY: Final = 1e-6


class Knowledge:
    """What one decision works out only once."""

    def __init__(self, sight: list[float]) -> None:
        self.sight = sight
        """The chance of seeing a target at each distance; empty in daylight."""
        self.held: dict[CardUse, float] = {}
        """The chance that a foe has each answer ready."""
        self.shots: list[Shot] = []
        """Those that need no move."""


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


class TurnPlanner:
    def __init__(self, values: Values, hands: list[HandValues]) -> None:
        self._values, self._hands, self.positions = values, hands, Positions(values, hands)
        self._matchups: list[dict[CardUse, Matchup]] = [{} for _ in hands]
        self._aimed = [
            [use for use in stats.on_turn if use.range and aims_at_foes(use) and "charge" not in use.does]
            for stats in values.game.all_stats
        ]

    def choose(self, view: DeckCombatView, rng: Random) -> Action:
        me, known = view.me, Knowledge(_sight(view))
        card, card_gain, strike, strike_gain, charge, charge_gain = END, 0.0, END, 0.0, END, 0.0
        may_move, idle = False, END  # `idle` is what to do once there is nothing to attack with.
        for action in view.choices:
            verb: str = action[0]
            if verb == "move":
                may_move = True
                break
            if verb == "lay" or (verb == "recall" and action[1] in me.stats.layable):
                cards = self._hands[me.seat]
                if verb == "recall" or cards.of(action[1]) >= cards.least_laid:
                    return action  # First, in case its own spell is turned back on it.
                idle = action if cards.over_the_limit(view, action[1]) else idle
            elif verb == "search" or verb == "discard":
                if self._improves_the_hand(view, action):
                    return action
            elif verb == "redraw":
                idle = action if self._redraw_gain(view, action[1]) > 0 else idle
            elif verb != "end":
                use = use_of(me, action)
                gain = self.gain(view, use, action, known)
                if verb == "attack":
                    strike, strike_gain = (action, gain) if gain > strike_gain else (strike, strike_gain)
                elif "charge" in use.does:
                    charge, charge_gain = (action, gain) if gain > charge_gain else (charge, charge_gain)
                elif not use.attack and gain > 0:
                    return action
                elif gain > card_gain:
                    card, card_gain = action, gain
        if card is not END and not view.attacks and use_of(me, card).second_attack:
            card = self._opening_card(view, card, known)
        either = self._values.game.one_attack
        now = card if card_gain > (strike_gain if either else 0.0) else strike
        if not may_move and charge is END:
            return now if now is not END else idle
        foes = _foes(view)
        shots = self._shots(view, foes, known, charge is not END)
        if charge is END and card_gain >= _most(shots, False) - _TINY:
            if card is not END and now is card:
                return card
            if strike is not END and strike_gain >= _most(shots, True) - _TINY:
                return strike
        if idle is not END and card is END and _most(shots, False) <= 0:
            return idle
        daring = _BOLD if view.may_strike else _BOLD_AFTER_A_SHOT
        daring *= min((view.round - 1) / self._values.weights.warming, 1.0)
        bold = not view.attacks and (view.may_strike or me.stats.basic.range > 1) and rng.random() < daring
        mood = WARY if not bold else RASH if view.round >= _RASH_FROM else BOLD
        standing = self.positions.standing(view, foes, mood)
        square, total, card_there, strike_there = self._best_square(
            view, shots, standing, known, card_gain, strike_gain
        )
        if charge is not END:
            foe = view.fighters[charge[2]]
            if charge_gain + self._after_a_charge(view, foe, shots, standing, strike_gain) > total:
                return charge
        if either and max(card_there, strike_there) > max(card_gain, strike_gain) + _TINY:
            return view.grid.move_to[square]
        if now is not END and (either or (card_gain >= card_there - _TINY and card is not END)):
            return now
        if strike is not END and strike_gain >= strike_there - _TINY:
            return strike
        return idle if square == me.cell else view.grid.move_to[square]

    def gain(self, view: DeckCombatView, use: CardUse, action: Action, known: Knowledge | None = None) -> float:
        """What a legal attack or card gains from where the seat stands, less what the card is worth in hand."""
        values, me, cards = self._values, view.me, self._hands[view.seat]
        verb: str = action[0]
        cost = 0.0 if verb in ("attack", "recall", "echo") else self._cost(view, use, cards)
        cost += _TINY if verb == "convert" else 0.0
        if use.target == "spell":
            return self._dispelling(view.fighters[action[2]], action[3], me) - cost
        if use.target == "none" or use.target == "self":
            return values.gain(view, use, me) + untargeted_gain(view, values, cards, use) - cost
        known = known or Knowledge([])
        if use.target != "around":
            seat: int = action[-1]
            shot = self._shot(view, use, view.fighters[seat], cost, known)
            known.shots.append(shot)
            return shot.from_distance(shot.gaps[me.cell], known.sight)
        gain = -cost
        for other in view.in_range(use):
            if other is not me:
                shot = self._shot(view, use, other, 0.0, known)
                gain += max(shot.from_distance(shot.gaps[me.cell], known.sight), 0.0)
        return gain

    def hide_or_close(self, view: DeckCombatView) -> list[Action]:
        """For a search to try: the best square for the wary and for the bold, and the nearest to a foe."""
        foes, known = _foes(view), Knowledge(_sight(view))
        shots = self._shots(view, foes, known, False)
        standings = [self.positions.standing(view, foes, mood) for mood in (WARY, BOLD)]
        found = [self._best_square(view, shots, standing, known, 0.0, 0.0)[0] for standing in standings]
        gaps = {cell: min([view.grid.walk[foe.cell][cell] for foe in foes]) for cell in standings[0].squares}
        found += [min(gaps, key=gaps.__getitem__), max(gaps, key=gaps.__getitem__)]
        return [view.grid.move_to[cell] for cell in found if cell != view.me.cell]

    def _opening_card(self, view: DeckCombatView, best: Action, known: Knowledge) -> Action:
        """When the best card may be the turn's second, the best of the rest goes first."""
        opening, most = best, 0.0
        for action in view.choices:
            if action[0] == "play" and (action[1] != best[1] or view.hand.count(action[1]) > 1):
                use = use_of(view.me, action)
                if use.attack and "charge" not in use.does and (gain := self.gain(view, use, action, known)) > most:
                    opening, most = best if use.second_attack else action, gain
        return opening

    def _cost(self, view: DeckCombatView, use: CardUse, cards: HandValues) -> float:
        weights = self._values.weights
        return cards.cost(view, use.card, weights.spend_attack if use.attack else weights.spend_other)

    def _shot(self, view: DeckCombatView, use: CardUse, target: Fighter, cost: float, known: Knowledge) -> Shot:
        for shot in known.shots:
            if shot.use is use and shot.foe is target and shot.cost == cost:
                return shot
        values, matchup = self._values, self._matchup(use, target.seat)
        if use.trap is None:
            gain = values.gain(view, use, target)
        else:
            boast = max([values.gain(view, each, target) for each in view.me.stats.claims])
            gain = values.gain(view, use.trap, target) + _BAIT * boast
        if matchup.extra_turn:
            gain += values.paces[use.seat].total
        shot = Shot(use, target, view.grid.distance[target.cell], gain, cost)
        if gain > 0 and not target.bans & NO_REACTIONS:
            for answer, share in matchup.answers:
                chance = known.held.get(answer)
                if chance is None:
                    chance = known.held[answer] = self._chance_answered(view, answer)
                if chance:
                    shot.risks.append((answer.within or FARTHEST, 1 - chance * share * values.weights.respect))
        return shot

    def _chance_answered(self, view: DeckCombatView, answer: CardUse) -> float:
        chance = view.chance_held(answer.seat, answer)
        if chance:
            for rejoinder, _ in self._matchup(answer, view.seat).answers:
                if view.chance_held(view.seat, rejoinder):
                    return chance * (1 - self._values.weights.rejoinder)
        return chance

    def _matchup(self, use: CardUse, seat: int) -> Matchup:
        matchup = self._matchups[seat].get(use)
        if matchup is None:
            matchup = self._matchups[seat][use] = Matchup(self._values.game, use, seat)
        return matchup

    def _shots(self, view: DeckCombatView, foes: list[Fighter], known: Knowledge, charging: bool) -> list[Shot]:
        """The attacks still open to it this turn, on each foe whom a move could bring in range."""
        me, shots = view.me, list[Shot]()
        basic, speed, positions = me.stats.basic, me.speed, self.positions
        playable, recalled = view.playable, view.recallable
        foes = [foe for foe in foes if charging or positions.nearest(view, foe, positions.ranges[me.seat]) <= speed]
        if view.may_strike:
            for foe in foes:
                if positions.nearest(view, foe, basic.range) <= (2 * speed if charging else speed):
                    shots.append(self._shot(view, basic, foe, 0.0, known))
        for use in self._aimed[me.seat] if foes else []:
            if use.card in playable or use.card == recalled:
                for foe in foes:
                    if positions.nearest(view, foe, use.range) <= speed and view.needs_only_a_target(use):
                        cost = 0.0 if use.card == recalled else self._cost(view, use, self._hands[me.seat])
                        shots.append(self._shot(view, use, foe, cost, known))
        return shots

    def _best_square(
        self,
        view: DeckCombatView,
        shots: list[Shot],
        standing: Standing,
        known: Knowledge,
        card: float,
        strike: float,
    ) -> tuple[int, float, float, float]:
        """The square, the whole turn's value if it ends there, and what a card and the basic attack gain from it.

        `card` and `strike` are what those gain before the move.
        """
        here, grid, either = view.me.cell, view.grid, self._values.game.one_attack
        walled = bool(grid.walls)
        best = here, (max(card, strike) if either else card + strike) + standing.here, 0.0, 0.0
        for place, cell in enumerate(standing.squares):
            card_there = strike_there = 0.0
            for shot in shots:
                gap = shot.gaps[cell]
                if gap <= shot.use.range and (not walled or grid.sight[shot.foe.cell][cell]):
                    gain = shot.from_distance(gap, known.sight)
                    if shot.basic:
                        strike_there = gain if gain > strike_there else strike_there
                    elif gain > card_there:
                        card_there = gain
            by_card = card if card > card_there else card_there
            by_strike = strike if strike > strike_there else strike_there
            total = (max(by_card, by_strike) if either else by_card + by_strike) + standing.worths[place]
            if total > best[1] + _TINY:
                best = cell, total, card_there, strike_there
        return best

    def _after_a_charge(
        self, view: DeckCombatView, foe: Fighter, shots: list[Shot], standing: Standing, strike: float
    ) -> float:
        """The value of the rest of a turn that ends beside `foe`."""
        for shot in shots:
            if shot.basic and shot.foe is foe:
                strike = max(strike, shot.from_distance(1, []))
        distance, around = view.grid.distance[view.me.cell], view.grid.neighbours[foe.cell]
        beside = around[0] if around else foe.cell
        for cell in around:
            beside = cell if distance[cell] < distance[beside] else beside
        return standing.on(beside) if self._values.game.one_attack else standing.on(beside) + strike

    def _dispelling(self, bearer: Fighter, card: str, me: Fighter) -> float:
        relief = remaining_harm(self._values, bearer, card)
        return relief if bearer.stats.team == me.stats.team else -relief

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
                    best = max(best, self._values.gain(view, use, other) - self._cost(view, use, self._hands[me.seat]))
        return best

    def _redraw_gain(self, view: DeckCombatView, seat: int) -> float:
        cards, theirs, count = self._hands[view.seat], self._hands[seat], view.me.stats.redraws
        own = count * cards.average - sum([cards.of(card) for card in view.hand])
        other = (count - view.hand_size(seat)) * theirs.average
        return own - other if seat in view.me.stats.foes else own + other


def remaining_harm(values: Values, bearer: Fighter, card: str) -> float:
    """What the lasting effects of a card will still cost their bearer."""
    return sum(
        [values.turns(each.left) * values.hindrance(each.step, bearer) for each in bearer.effects if each.card == card]
    )


def untargeted_gain(view: DeckCombatView, values: Values, cards: HandValues, use: CardUse) -> float:
    """What a card gains by its effects on no character."""
    me, gain = view.me, 0.0
    pace, theirs = values.paces[me.seat], values.paces[me.stats.foes[0]]
    for step in use.steps:
        if step.do == "keen-sight" and view.dark and not me.keen:
            gain += pace.total - pace.close
        elif step.do == "end-environment":  # Slow going helps whoever fights from afar.
            gain += pace.close - theirs.close
        elif step.do == "extra-turn":
            gain += _another_turn(view, cards)
        elif step.do == "echo":
            borrowed = view.echoes(step.cards)
            gains = [
                values.gain(view, me.stats.uses[each[1]], view.fighters[each[2]]) for each in borrowed if len(each) == 3
            ]
            gain += max(gains, default=0.02)
    return gain


def _another_turn(view: DeckCombatView, cards: HandValues) -> float:
    """The draw, and the basic attack and best card that would be in reach."""
    me, hand, basic, card = view.me, view.hand, 0.0, 0.0
    gap = min(
        [view.grid.walk[me.cell][foe.cell] for foe in view.fighters if foe.hp and foe.seat in me.stats.foes] or [0]
    )
    for use, gain in cards.usual.items():
        if gap <= use.range + me.speed and use.card == BASIC:
            basic = gain
        elif gap <= use.range + me.speed and use.card in hand and aims_at_foes(use):
            card = max(card, gain)
    return basic + card + (cards.average * me.stats.draws if basic + card else 0.0)


def _foes(view: DeckCombatView) -> list[Fighter]:
    team = view.me.stats.team
    return [fighter for fighter in view.fighters if fighter.hp and fighter.stats.team != team]


def _most(shots: list[Shot], basic: bool) -> float:
    """The most that the basic attack, or else a card, could gain from any square."""
    most = 0.0
    for shot in shots:
        if shot.basic == basic and shot.gain - shot.cost > most:
            most = shot.gain - shot.cost
    return most


def _sight(view: DeckCombatView) -> list[float]:
    chances: list[float] = []
    if not view.environments:
        return chances
    for roll in view.sight:
        table = table_of(roll)
        chances = [table.against(gap)[0] * (chances[gap] if chances else 1.0) for gap in range(view.grid.size)]
    return chances
