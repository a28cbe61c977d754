"""What it is worth to end a move at each distance from a foe."""

from __future__ import annotations

from math import pow
from typing import Final

from builder.systems.deck_combat.fight.bot.hand import HandValues, Matchup
from builder.systems.deck_combat.fight.bot.squares import Squares
from builder.systems.deck_combat.fight.bot.values import Values
from builder.systems.deck_combat.fight.bot.weights import Weights
from builder.systems.deck_combat.fight.compile import CardUse
from builder.systems.deck_combat.fight.rules.hidden_cards import copies_in
from builder.systems.deck_combat.fight.state import NO_ATTACK_CARDS, NO_MOVE, Fighter
from builder.systems.deck_combat.fight.view import DeckCombatView

FARTHEST: Final = 60
"""The range of a card that has none."""
WARY: Final = 0
BOLD: Final = 1
RASH: Final = 2
"""The moods. The bold fear only what they could keep clear of and still attack. The rash fear nothing, and close in."""
_MOST_REMEMBERED: Final = 20_000
_UNKNOWN: Final = 1e9
_LONGEST_WALK: Final = 255
_HIDDEN: Final = 0.1
_FETCHED: Final = 0.9
"""The chance that one who may fetch or steal a card has it when it wants it."""


class Threat:
    """Attacks that can be made from up to `range` squares away, or from `reach` after a move."""

    def __init__(self, range: int, reach: int, gain: float) -> None:
        self.range, self.reach, self.gain = range, reach, gain


class Fear:
    """How much a foe's threat counts, by the part of one's own attacks that match its reach, or outrange it."""

    def __init__(self, weights: Weights, own: list[Threat], threat: Threat, mood: int) -> None:
        total, matched, outdone = 1e-9, 0.0, 0.0
        for each in own:
            total += each.gain
            matched += each.gain if each.reach >= threat.reach else 0.0
            outdone += each.gain if each.range > threat.range else 0.0
        fear = matched * weights.caution + (total - matched) * weights.outranged
        self.threat, self.total, self.outdone = threat, total, 0.0 if mood == RASH else outdone
        self.in_reach = 0.0 if mood != WARY and self.outdone < total / 2 else fear


class Outlook:
    """By the gap to one foe, in attacks of one kind: what one's own next turn gains, and what the foe's costs."""

    def __init__(self, weights: Weights, own: list[Threat], speed: int, fears: list[Fear], their_speed: int) -> None:
        self._weights, self._own, self._speed, self._fears, self._their_speed = weights, own, speed, fears, their_speed
        self._gains, self._costs = [_UNKNOWN] * FARTHEST, [_UNKNOWN] * FARTHEST

    def gain(self, gap: int) -> float:
        gain = self._gains[gap] if gap < FARTHEST else _UNKNOWN
        if gain == _UNKNOWN:
            gain = 0.0
            for threat in self._own:
                if gap <= threat.reach:
                    gain += self._weights.outlook * threat.gain
                if gap > threat.range:
                    gain -= (
                        (self._weights.advance * threat.gain + 1e-4)
                        * (min(gap, _LONGEST_WALK) - threat.range)
                        / self._speed
                    )
            if gap < FARTHEST:
                self._gains[gap] = gain
        return gain

    def cost(self, gap: int) -> float:
        cost = self._costs[gap] if gap < FARTHEST else _UNKNOWN
        if cost == _UNKNOWN:
            cost, speed = 0.0, self._their_speed
            for each in self._fears:
                threat = each.threat
                fear = 0.0 if gap > threat.reach else each.in_reach
                escape = self._weights.retreat * each.outdone * min(gap, threat.reach + speed) / speed
                cost += threat.gain * (fear - escape) / each.total
            if gap < FARTHEST:
                self._costs[gap] = cost
        return cost


class Outlooks:
    """On one foe: for the attacks from an adjacent square, which need a walk, and for those from afar."""

    def __init__(
        self, weights: Weights, own: list[Threat], speed: int, theirs: list[Threat], their_speed: int, mood: int
    ) -> None:
        self.own, self.theirs = own, theirs
        self.far_gain = sum([each.gain for each in own if each.range > 1], 0.0)
        self.close_threat = sum([each.gain for each in theirs if each.range == 1], 0.0)
        self.far_threat = sum([each.gain for each in theirs if each.range > 1], 0.0)
        self.again = False
        """Whether it holds a card for an extra turn."""
        self.levels = 0
        """In a duel, the network's for these threats, once they are known."""
        fears = [Fear(weights, own, threat, mood) for threat in theirs]
        self.close, self.afar = [
            Outlook(
                weights,
                [each for each in own if (each.range == 1) == adjacent],
                speed,
                [each for each in fears if (each.threat.range == 1) == adjacent],
                their_speed,
            )
            for adjacent in (True, False)
        ]


class Bearing:
    """One foe, as seen from each square."""

    def __init__(self, outlooks: Outlooks, walk: list[int]) -> None:
        self.close, self.afar, self.walk = outlooks.close, outlooks.afar, walk
        self.own = self.theirs = walk
        """Both are the `Squares.gaps`, in an arena that `has_cover`."""
        self.sight: list[bool] | None = None
        """In any other with walls."""


class Standing:
    """What it is worth to one fighter to stand on each square, with its foes where they are."""

    def __init__(
        self, view: DeckCombatView, values: Values, arena: Squares, bearings: list[Bearing], squares: list[int]
    ) -> None:
        me = view.me
        self._bearings, self._corner = bearings, arena.corner
        self._pace, self._speed = values.paces[me.seat].total, me.speed
        self._side = len(view.fighters) - len(me.stats.foes)
        self._cornered = values.weights.centre * values.paces[me.seat].basic
        self.squares = squares
        """Those in a move that are worth weighing."""
        self.worths, self.here = [self.on(cell) for cell in squares], self.on(me.cell)

    def on(self, cell: int) -> float:
        """The gain against the foe who suits it best, less its share of what they all could do."""
        best, costs = -1e9, 0.0
        for foe in self._bearings:
            gap, sight = foe.walk[cell], foe.sight
            gain = foe.close.gain(gap) + foe.afar.gain(foe.own[cell])
            cost = foe.close.cost(gap) + foe.afar.cost(foe.theirs[cell])
            if sight is not None and not sight[cell]:  # Behind a wall even an archer has ground to make up.
                gain -= gap * _HIDDEN * self._pace / self._speed
            best, costs = gain if gain > best else best, costs + cost
        return best - costs / self._side - self._cornered * self._corner[cell]


class Positions:
    def __init__(self, values: Values, hands: list[HandValues]) -> None:
        self._values, self._hands = values, hands
        self._arena = values.arena
        self._gains = [{use: gain * self._unanswered(use) for use, gain in hand.usual.items()} for hand in hands]
        """For each seat, what its attacks usually gain, given the foes' answers."""
        self._boosts = [
            {
                use: (values.usual_gain(use, hand.boost) - hand.usual[use]) * self._unanswered(use)
                for use in hand.boosted
            }
            for hand in hands
        ]
        """What its booster adds to that."""
        self._attacks = [_attacks(gains) for gains in self._gains]
        self.ranges = [
            min(max([use.range or FARTHEST for use in (stats.basic, *filter(aims_at_foes, stats.on_turn))]), FARTHEST)
            for stats in values.game.all_stats
        ]
        """Each seat's longest."""
        self._charges = {use for uses in self._attacks for use in uses if "charge" in use.does}
        self._outlooks: dict[int, Outlooks] = {}

    def _unanswered(self, use: CardUse) -> float:
        """The share of a card's gain that the foes' decks leave. Among walls, it can seldom be played from afar."""
        game, total = self._values.game, 0.0
        foes = game.all_stats[use.seat].foes
        for seat in foes:
            share, foe = 1.0, game.all_stats[seat]
            for answer, stopped in Matchup(game, use, seat).answers:
                if self._arena.has_cover or (use.range or FARTHEST) <= (answer.within or FARTHEST):
                    held = 1 - pow(1 - foe.deck.count(answer.card) / max(len(foe.deck), 1), foe.hand_limit)
                    share *= 1 - held * min(stopped, 1.0) * self._values.weights.answered
            total += share
        return total / len(foes)

    def standing(self, view: DeckCombatView, foes: list[Fighter], mood: int) -> Standing:
        bearings = [self._bearing(view, foe, self.outlook(view, foe, mood)) for foe in foes]
        squares = [view.grid.cell_at[action[1], action[2]] for action in view.choices if action[0] == "move"]
        return Standing(view, self._values, self._arena, bearings, squares)

    def _bearing(self, view: DeckCombatView, foe: Fighter, outlook: Outlooks) -> Bearing:
        grid, arena = view.grid, self._arena
        bearing = Bearing(outlook, grid.walk[foe.cell])
        if arena.has_cover:
            bearing.own = arena.gaps_to(foe.cell, self.ranges[view.seat])
            bearing.theirs = arena.gaps(foe.cell, self.ranges[foe.seat])
        elif grid.walls:
            bearing.sight = grid.sight[foe.cell]
        return bearing

    def outlook(self, view: DeckCombatView, foe: Fighter, mood: int) -> Outlooks:
        me, hand, held, longest = view.me, view.hand, 0, 0
        for use in self._attacks[me.seat]:
            # A card changes nothing beside a better one of as long a range, unless the foe could steal it.
            held, far = 2 * held, use.range or FARTHEST
            if (far > longest or use in self._charges or foe.stats.steals_draws) and copies_in(hand, use.card):
                held, longest = held + 1, max(longest, far)
        cards = self._hands[me.seat]
        boosts = bool(cards.boosted) and copies_in(hand, cards.booster) > 0
        again = bool(cards.again) and copies_in(hand, cards.again) > 0
        held = 4 * held + 2 * again + boosts
        if me.stats.sees_hands:
            shown = view.hand_of(foe.seat)
            for use in self._attacks[foe.seat]:
                held = 2 * held + (use.card in shown)
            held = 2 * held + (self._hands[foe.seat].booster in shown)
        theirs = min(view.hand_size(foe.seat) + foe.stats.draws, 8)
        key = (((held * 16 + theirs) * 16 + _next_bans(foe)) * 3 + mood) * 4096 + me.seat * 64 + foe.seat
        key = (key * 1024 + min(me.speed, 1023)) * 1024 + min(foe.speed, 1023)
        outlook = self._outlooks.get(key)
        if outlook is None:
            own = self._threats(me, [float(use.card in hand) for use in self._attacks[me.seat]], float(boosts), 0)
            for threat in own if mood != RASH and len(view.fighters) > 2 else ():  # A duel's network needs them whole.
                threat.gain *= self._need_to_close(me.seat, foe.seat) if threat.range == 1 else 1.0
            odds = [self._chance_in_hand(view, foe, use.card, theirs) for use in self._attacks[foe.seat]]
            boost = self._chance_in_hand(view, foe, self._hands[foe.seat].booster, theirs)
            feared = self._threats(foe, odds, boost, _next_bans(foe))
            outlook = Outlooks(self._values.weights, own, me.speed, feared, foe.speed, mood)
            outlook.again = again
            if len(self._outlooks) < _MOST_REMEMBERED:
                self._outlooks[key] = outlook
        return outlook

    def _chance_in_hand(self, view: DeckCombatView, foe: Fighter, card: str, held: int) -> float:
        """On the foe's next turn. It may depend on nothing that the key of an outlook leaves out."""
        stats = foe.stats
        if view.sees_hands:
            if card in view.hand_of(foe.seat):
                return 1.0
            held = stats.draws
        stealable = stats.steals_draws and card in view.hand
        if card in stats.searches or (stealable and any(use.card == card for use in self._attacks[view.seat])):
            return _FETCHED
        return 1 - pow(1 - stats.deck.count(card) / max(len(stats.deck), 1), held)

    def _need_to_close(self, seat: int, foe: int) -> float:
        """From 1 for whoever can do nothing from afar, to little for one whose foe can do nothing there."""
        own, theirs = self._values.paces[seat], self._values.paces[foe]
        far, their_far = max(own.total - own.close, 0.0), max(theirs.total - theirs.close, 0.0)
        return pow(max((their_far + 1e-6) / (far + their_far + 1e-6), 0.2), self._values.weights.patience)

    def _threats(self, fighter: Fighter, odds: list[float], boost: float, bans: int) -> list[Threat]:
        """The basic attack, and what the best card in hand adds as each shorter range comes into play."""
        usual, basic = self._gains[fighter.seat], fighter.stats.basic
        speed = 0 if bans & NO_MOVE else fighter.speed
        threats = [Threat(basic.range, basic.range + speed, usual[basic])]
        attacks = [] if bans & NO_ATTACK_CARDS else self._attacks[fighter.seat]
        reaches = [(use.range or FARTHEST) + speed * (2 if "charge" in use.does else 1) for use in attacks]
        before = 0.0
        for reach in sorted(set(reaches), reverse=True):
            best, none_better, range = 0.0, 1.0, 0
            for place, use in enumerate(attacks):
                if reaches[place] >= reach:
                    gain = usual[use] + boost * self._boosts[fighter.seat].get(use, 0.0)
                    best, none_better = best + none_better * odds[place] * gain, none_better * (1 - odds[place])
                    range = (use.range or FARTHEST) if reaches[place] == reach else range
            if best > before:
                threats.append(Threat(range, reach, best - before))
                before = best
        return threats


def _attacks(gains: dict[CardUse, float]) -> list[CardUse]:
    """The cards that it would play at a foe, the best first."""
    found = [use for use, gain in gains.items() if gain > 0 and use.head[0] == "play" and aims_at_foes(use)]
    return sorted(found, key=lambda use: -gains[use])


def aims_at_foes(use: CardUse) -> bool:
    return use.target in ("foe", "other", "around") or (use.target == "anyone" and "damage" in use.does)


def _next_bans(fighter: Fighter) -> int:
    """What its effects will forbid on its next turn."""
    bans = 0
    for effect in fighter.effects:
        if effect.step.lasts != "until-turn":
            kind = effect.step.condition
            bans |= NO_MOVE if kind == "no-move" else NO_ATTACK_CARDS if kind == "no-attack-cards" else 0
    return bans
