"""What each attack or card on the bot's own turn would gain, given the answers that its target may hold."""

from typing import Final

from builder.engine.protocol import Action
from builder.systems.deck_combat.fight.bot.hand import HandValues, Matchup
from builder.systems.deck_combat.fight.bot.plans import TINY, Shot, Turn
from builder.systems.deck_combat.fight.bot.positions import FARTHEST, aims_at_foes
from builder.systems.deck_combat.fight.bot.values import Values
from builder.systems.deck_combat.fight.compile import BASIC, CardUse
from builder.systems.deck_combat.fight.rules.hidden_cards import copies_in
from builder.systems.deck_combat.fight.state import NO_REACTIONS, Fighter
from builder.systems.deck_combat.fight.view import DeckCombatView

_BAIT: Final = 0.03
"""The chance that a trap is not accused, and works as the card named."""


class Attacks:
    def __init__(self, values: Values, hands: list[HandValues], ranges: list[int]) -> None:
        """`ranges` are each seat's longest."""
        self._values, self._hands, self._ranges = values, hands, ranges
        self._matchups: list[dict[CardUse, Matchup]] = [{} for _ in hands]
        self._aimed = [
            [use for use in stats.on_turn if use.range and aims_at_foes(use) and "charge" not in use.does]
            for stats in values.game.all_stats
        ]

    def gain(self, view: DeckCombatView, use: CardUse, action: Action, turn: Turn | None = None) -> float:
        """What a legal attack or card gains from where the seat stands, less what the card is worth in hand."""
        values, me, cards = self._values, view.me, self._hands[view.seat]
        verb: str = action[0]
        cost = 0.0 if verb in ("attack", "recall", "echo") else self.cost(view, use)
        cost += TINY if verb == "convert" else 0.0
        if use.target == "spell":
            return self._dispelling(view.fighters[action[2]], action[3], me) - cost
        if use.target == "none" or use.target == "self":
            return values.gain(view, use, me) + untargeted_gain(view, values, cards, use) - cost
        turn = turn or Turn(view, [], False)
        if use.target != "around":
            seat: int = action[-1]
            shot = self._shot(view, use, view.fighters[seat], cost, turn)
            turn.weighed.append(shot)
            return shot.from_distance(shot.gaps[me.cell], turn.sight)
        gain = -cost
        for other in view.in_range(use):
            if other is not me:
                shot = self._shot(view, use, other, 0.0, turn)
                gain += max(shot.from_distance(shot.gaps[me.cell], turn.sight), 0.0)
        return gain

    def cost(self, view: DeckCombatView, use: CardUse) -> float:
        weights = self._values.weights
        return self._hands[view.seat].cost(view, use.card, weights.spend_attack if use.attack else weights.spend_other)

    def _shot(self, view: DeckCombatView, use: CardUse, target: Fighter, cost: float, turn: Turn) -> Shot:
        for shot in turn.weighed:
            if shot.use is use and shot.foe is target and shot.cost == cost:
                return shot
        values, matchup = self._values, self._matchup(use, target.seat)
        gain = _unanswered_gain(view, values, self._hands[use.seat], use, target)
        if matchup.extra_turn:
            gain += values.paces[use.seat].total
        shot = Shot(use, target, view.grid.distance[target.cell], gain, cost)
        if gain > 0 and not target.bans & NO_REACTIONS:
            for answer, share in matchup.answers:
                chance = turn.held.get(answer)
                if chance is None:
                    chance = turn.held[answer] = view.chance_held(answer.seat, answer)
                if chance:
                    shot.risks.append((answer.within or FARTHEST, 1 - chance * share * values.weights.respect))
        return shot

    def _matchup(self, use: CardUse, seat: int) -> Matchup:
        matchup = self._matchups[seat].get(use)
        if matchup is None:
            matchup = self._matchups[seat][use] = Matchup(self._values.game, use, seat)
        return matchup

    def after_a_move(self, turn: Turn) -> list[Shot]:
        """The attacks still open to it this turn, on each foe whom a move or its charge could bring in range."""
        view, shots, arena = turn.view, list[Shot](), self._values.arena
        me, charging = view.me, turn.charge[0] != "end"
        for seat in me.stats.foes:
            foe, basic = view.fighters[seat], me.stats.basic
            if not foe.hp or not (charging or arena.fewest_steps(me.cell, foe.cell, self._ranges[me.seat]) <= me.speed):
                continue
            if view.may_strike and arena.fewest_steps(me.cell, foe.cell, basic.range) <= (1 + charging) * me.speed:
                shots.append(self._shot(view, basic, foe, 0.0, turn))
            playable, recalled = view.playable, view.recallable
            for use in self._aimed[me.seat]:
                held = copies_in(playable, use.card) > 0 or use.card == recalled
                if (
                    held
                    and arena.fewest_steps(me.cell, foe.cell, use.range) <= me.speed
                    and view.needs_only_a_target(use)
                ):
                    shots.append(
                        self._shot(view, use, foe, 0.0 if use.card == recalled else self.cost(view, use), turn)
                    )
        return shots

    def _dispelling(self, bearer: Fighter, card: str, me: Fighter) -> float:
        relief = remaining_harm(self._values, bearer, card)
        return relief if bearer.stats.team == me.stats.team else -relief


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
            gain += another_turn(view, values, cards)
        elif step.do == "echo":
            borrowed = view.echoes(step.cards)
            gains = [
                values.gain(view, me.stats.uses[each[1]], view.fighters[each[2]]) for each in borrowed if len(each) == 3
            ]
            gain += max(gains, default=0.02)
    return gain


def another_turn(view: DeckCombatView, values: Values, cards: HandValues) -> float:
    """The draw, and the basic attack and best card that would be in reach."""
    me, basic, card = view.me, 0.0, 0.0
    for foe in foes_of(view):
        for use in cards.usual:
            held = use.card == BASIC or (copies_in(view.hand, use.card) > 0 and aims_at_foes(use))
            if held and values.arena.fewest_steps(me.cell, foe.cell, use.range or FARTHEST) <= me.speed:
                gain = _unanswered_gain(view, values, cards, use, foe)
                basic, card = (max(basic, gain), card) if use.card == BASIC else (basic, max(card, gain))
    return basic + card + (cards.average * me.stats.draws if basic + card else 0.0)


def foes_of(view: DeckCombatView) -> list[Fighter]:
    team = view.me.stats.team
    return [fighter for fighter in view.fighters if fighter.hp and fighter.stats.team != team]


def _unanswered_gain(view: DeckCombatView, values: Values, cards: HandValues, use: CardUse, target: Fighter) -> float:
    if use.trap is not None:
        boast = max([values.gain(view, each, target) for each in view.me.stats.claims])
        return values.gain(view, use.trap, target) + _BAIT * boast
    gain = values.gain(view, use, target)
    if cards.boosted and use in cards.boosted and copies_in(view.hand, cards.booster):
        cost = cards.cost(view, cards.booster, values.weights.spend_reaction)
        return max(gain, values.gain(view, use, target, cards.boost) - cost)
    return gain
