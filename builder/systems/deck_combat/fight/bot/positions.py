"""What it is worth to end a move at each distance from a foe."""

from functools import lru_cache
from math import pow
from typing import Final

from builder.engine.grids import Grid
from builder.systems.deck_combat.fight.bot.hand import HandValues
from builder.systems.deck_combat.fight.bot.values import Values
from builder.systems.deck_combat.fight.bot.weights import Weights
from builder.systems.deck_combat.fight.compile import CardUse
from builder.systems.deck_combat.fight.state import NO_ATTACK_CARDS, NO_MOVE, Fighter
from builder.systems.deck_combat.fight.view import DeckCombatView

FARTHEST: Final = 60
"""The range of a card that has none."""
_MOST_REMEMBERED: Final = 20_000
_HIDDEN: Final = 0.1
_FETCHED: Final = 0.9
"""The chance that one who may fetch or steal a card has it when it wants it."""


class Threat:
    """Attacks that can be made from up to `range` squares away, or from `reach` after a move."""

    def __init__(self, range: int, reach: int, gain: float) -> None:
        self.range, self.reach, self.gain = range, reach, gain


class Fear:
    """How much a foe's threat counts, by the part of one's own attacks that match its reach, or outrange it."""

    def __init__(self, weights: Weights, own: list[Threat], threat: Threat, bold: bool) -> None:
        total, matched, outdone = 1e-9, 0.0, 0.0
        for each in own:
            total += each.gain
            matched += each.gain if each.reach >= threat.reach else 0.0
            outdone += each.gain if each.range > threat.range else 0.0
        fear = matched * weights.caution + (total - matched) * weights.outranged
        self.threat, self.total, self.outdone = threat, total, outdone
        self.in_reach = 0.0 if bold and outdone < total / 2 else fear


class Outlook:
    """By the walk to one foe: what one's own next turn gains, and what the foe's costs. Each is worked out once."""

    def __init__(
        self, weights: Weights, own: list[Threat], speed: int, theirs: list[Threat], their_speed: int, bold: bool
    ) -> None:
        self._weights, self._own, self._speed, self._their_speed = weights, own, speed, their_speed
        self._fears = [Fear(weights, own, threat, bold) for threat in theirs]
        self._known: list[tuple[float, float] | None] = [None] * FARTHEST

    def at(self, gap: int) -> tuple[float, float]:
        if gap >= FARTHEST:
            return self._gain(gap), self._cost(gap)
        known = self._known[gap]
        if known is None:
            known = self._known[gap] = self._gain(gap), self._cost(gap)
        return known

    def _gain(self, gap: int) -> float:
        gain = 0.0
        for threat in self._own:
            if gap <= threat.reach:
                gain += self._weights.outlook * threat.gain
            if gap > threat.range:
                gain -= (self._weights.advance * threat.gain + 1e-4) * (gap - threat.range) / self._speed
        return gain

    def _cost(self, gap: int) -> float:
        weights, speed, cost = self._weights, self._their_speed, 0.0
        for each in self._fears:
            threat = each.threat
            fear = 0.0 if gap > threat.reach else each.in_reach
            escape = weights.retreat * each.outdone * min(gap, threat.reach + speed) / speed
            cost += threat.gain * (fear - escape) / each.total
        return cost


class Squares:
    """What every fight in one arena can know of its squares."""

    def __init__(self, grid: Grid) -> None:
        self._grid, middle = grid, (grid.size - 1) / 2
        self.corner = [0.0] * (max(grid.place) + 1)
        """For each square, from 0 in the middle to 1 in a corner."""
        for cell, (x, y) in grid.place.items():
            self.corner[cell] = ((x - middle) ** 2 + (y - middle) ** 2) / (2 * middle * middle)
        self._central: dict[int, list[int]] = {}

    def central(self, origin: int, speed: int, foe: int) -> list[int]:
        """Of the squares in a move that are alike in their distance from one foe, the most central."""
        key = (speed * len(self.corner) + origin) * len(self.corner) + foe
        squares = self._central.get(key)
        if squares is None:
            grid, corner, best = self._grid, self.corner, dict[int, int]()
            walk, distance, sight = grid.walk[foe], grid.distance[foe], grid.sight[foe]
            for cell in grid.cells(grid.flood(origin, speed, 1 << foe)):
                alike = walk[cell] * 64 + (distance[cell] if sight[cell] else 0)
                if alike not in best or corner[cell] < corner[best[alike]]:
                    best[alike] = cell
            if len(self._central) >= _MOST_REMEMBERED:
                self._central.clear()
            squares = self._central[key] = list(best.values())
        return squares


_squares_of: Final = lru_cache(maxsize=4)(Squares)


class Standing:
    """What it is worth to one fighter to stand on each square, with its foes where they are."""

    def __init__(
        self, view: DeckCombatView, values: Values, arena: Squares, foes: list[Fighter], outlooks: list[Outlook]
    ) -> None:
        grid, me = view.grid, view.me
        self._outlooks, self._corner = outlooks, arena.corner
        self._walks = [grid.walk[foe.cell] for foe in foes]
        self._sights = [grid.sight[foe.cell] for foe in foes] if grid.walls else []
        self._pace, self._speed = values.paces[me.seat].total, me.speed
        self._side = len(view.fighters) - len(me.stats.foes)
        self._cornered = values.weights.centre * values.paces[me.seat].basic

    def on(self, cell: int) -> float:
        """The gain against the foe who suits it best, less its share of what they all could do."""
        best, costs = -1e9, 0.0
        for place in range(len(self._outlooks)):
            gap = self._walks[place][cell]
            gain, cost = self._outlooks[place].at(gap)
            if self._sights and not self._sights[place][cell]:  # Behind a wall even an archer has ground to make up.
                gain -= gap * _HIDDEN * self._pace / self._speed
            best, costs = gain if gain > best else best, costs + cost
        return best - costs / self._side - self._cornered * self._corner[cell]


class Positions:
    def __init__(self, values: Values, hands: list[HandValues]) -> None:
        self._values, self._hands = values, hands
        self._attacks = [_attacks(hand) for hand in hands]
        self._outlooks: dict[int, Outlook] = {}
        self._arena: Squares = _squares_of(values.game.grid)

    def standing(self, view: DeckCombatView, foes: list[Fighter], bold: bool) -> Standing:
        return Standing(view, self._values, self._arena, foes, [self.outlook(view, foe, bold) for foe in foes])

    def outlook(self, view: DeckCombatView, foe: Fighter, bold: bool) -> Outlook:
        """The bold fear only what they could keep clear of and still attack."""
        me, hand, held = view.me, view.hand, 0
        for use in self._attacks[me.seat]:
            held = 2 * held + (use.card in hand)
        if me.stats.sees_hands:
            shown = view.hand_of(foe.seat)
            for use in self._attacks[foe.seat]:
                held = 2 * held + (use.card in shown)
        theirs = min(view.hand_size(foe.seat) + foe.stats.draws, 8)
        key = (((held * 16 + theirs) * 16 + _next_bans(foe)) * 2 + bold) * 4096 + me.seat * 64 + foe.seat
        key = (key * 1024 + min(me.speed, 1023)) * 1024 + min(foe.speed, 1023)
        outlook = self._outlooks.get(key)
        if outlook is None:
            own = self._threats(me, [float(use.card in hand) for use in self._attacks[me.seat]], 0)
            for threat in own:
                threat.gain *= self._need_to_close(me.seat, foe.seat) if threat.range == 1 else 1.0
            odds = [self._chance_in_hand(view, foe, use.card, theirs) for use in self._attacks[foe.seat]]
            feared = self._threats(foe, odds, _next_bans(foe))
            outlook = Outlook(self._values.weights, own, me.speed, feared, foe.speed, bold)
            if len(self._outlooks) < _MOST_REMEMBERED:
                self._outlooks[key] = outlook
        return outlook

    def squares(self, view: DeckCombatView, foes: list[Fighter]) -> list[int]:
        """Those worth weighing. In a duel, only the most central of the squares that are alike in distance."""
        me, grid = view.me, view.grid
        if len(view.fighters) > 2:
            return [grid.cell_at[action[1], action[2]] for action in view.choices if action[0] == "move"]
        return self._arena.central(me.cell, me.speed, foes[0].cell)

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

    def _threats(self, fighter: Fighter, odds: list[float], bans: int) -> list[Threat]:
        """The basic attack, and what the best card in hand adds as each shorter range comes into play."""
        usual, basic = self._hands[fighter.seat].usual, fighter.stats.basic
        speed = 0 if bans & NO_MOVE else fighter.speed
        threats = [Threat(basic.range, basic.range + speed, usual[basic])]
        attacks = [] if bans & NO_ATTACK_CARDS else self._attacks[fighter.seat]
        reaches = [(use.range or FARTHEST) + speed * (2 if "charge" in use.does else 1) for use in attacks]
        before = 0.0
        for reach in sorted(set(reaches), reverse=True):
            best, none_better, range = 0.0, 1.0, 0
            for place, use in enumerate(attacks):
                if reaches[place] >= reach:
                    best, none_better = best + none_better * odds[place] * usual[use], none_better * (1 - odds[place])
                    range = (use.range or FARTHEST) if reaches[place] == reach else range
            if best > before:
                threats.append(Threat(range, reach, best - before))
                before = best
        return threats


def _attacks(hand: HandValues) -> list[CardUse]:
    """The cards that it would play at a foe, the best first."""
    found = [use for use, gain in hand.usual.items() if gain > 0 and use.head[0] == "play" and aims_at_foes(use)]
    return sorted(found, key=lambda use: -hand.usual[use])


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
