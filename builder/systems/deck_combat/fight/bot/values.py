"""What a card's effects are worth, in lives. Nothing here names a card, so homebrew is valued like the rest."""

from math import exp, pow
from typing import Final

from builder.engine.rolls import Roll
from builder.systems.deck_combat.fight.bot.dice_odds import table_of
from builder.systems.deck_combat.fight.bot.squares import Squares, squares_of
from builder.systems.deck_combat.fight.bot.weights import Weights
from builder.systems.deck_combat.fight.compile import CardUse, EffectStep, FighterStats
from builder.systems.deck_combat.fight.rules.damage import modifiers
from builder.systems.deck_combat.fight.state import NO_WEAPON, CompiledFight, DeckCombatState, Fighter
from builder.systems.deck_combat.fight.view import DeckCombatView

TURNS: Final = 4
"""About how many turns of blows a fight has."""
_CARD_WORTH: Final = 0.06
_USEFUL_DRAWS: Final = 5
"""More are mostly discarded again."""
_STEADY: Final = frozenset(("damage", "slay", "charge", "condition"))
_MOST_KNOWN: Final = 1000


def prospects(state: DeckCombatState, seat: int) -> float:
    """A rough chance of winning, from the share of its hit points and the cards that each fighter has left."""
    team, ours, theirs = state.fighters[seat].stats.team, 0.0, 0.0
    for fighter in state.fighters:
        if fighter.hp:
            cards = min(len(state.hands[fighter.seat]), 8) + len(state.laid[fighter.seat])
            strength = fighter.stats.level * (0.2 + fighter.hp / fighter.stats.hp + _CARD_WORTH * cards)
            ours, theirs = (ours + strength, theirs) if fighter.stats.team == team else (ours, theirs + strength)
    return 1 / (1 + exp(6 * (theirs - ours) / (ours + theirs)))


class Pace:
    """The damage that a character deals in a usual turn, in lives."""

    def __init__(self) -> None:
        self.basic = 0.0
        self.cards = 0.0
        self.close = 0.0
        """The part of both that needs an adjacent foe."""
        self.plays: dict[CardUse, float] = {}
        """How often a turn it makes each attack."""

    @property
    def total(self) -> float:
        return self.basic + self.cards


class KnownGains:
    """One card's against one seat, by its hit points, while nothing alters the damage."""

    def __init__(self, use: CardUse) -> None:
        self.steady = use.does <= _STEADY and not any(step.on_self for step in use.steps)
        """Whether they follow from so little."""
        self.lasts = "condition" in use.does
        self.gains: dict[int, float] = {}


class Values:
    """Each value is the gain to the side of whoever plays the card. Without a view, it is for a usual moment."""

    def __init__(self, game: CompiledFight, weights: Weights) -> None:
        self.game, self.weights = game, weights
        self.arena: Squares = squares_of(game.grid)
        self.unhurt = [Fighter(stats, stats.seat, 0, stats.hp, stats.speed, []) for stats in game.all_stats]
        self._known: list[dict[CardUse, KnownGains]] = [{} for _ in game.all_stats]
        self.paces = [self._pace(stats) for stats in game.all_stats]

    def per_point(self, fighter: Fighter) -> float:
        share = self.weights.wounded
        return 1 / max(share * fighter.hp + (1 - share) * fighter.stats.hp, 1.0)

    def life(self, fighter: Fighter) -> float:
        return fighter.hp * self.per_point(fighter) + self.weights.kill

    def wound(self, fighter: Fighter, amount: float) -> float:
        """What it loses by so much damage. Points beyond its last count a little: another card may stop the rest."""
        if amount < fighter.hp:
            return amount * self.per_point(fighter)
        return self.life(fighter) + 0.1 * (amount - fighter.hp) * self.per_point(fighter)

    def gain(
        self, view: DeckCombatView | None, use: CardUse, target: Fighter, power: float = 1.0, time: float = 1.0
    ) -> float:
        """What a card does to one target, with its damage multiplied by `power` and its durations by `time`."""
        if view is None:
            return self._gain(None, self.unhurt[use.seat], use, target, power, time)
        actor, known = view.fighters[use.seat], self._known[target.seat].get(use)
        if known is None:
            known = self._known[target.seat][use] = KnownGains(use)
        unusual = actor.altered or actor.bans & NO_WEAPON or target.altered or (known.lasts and target.effects)
        if unusual or not known.steady or time != 1.0 or view.environments:
            return self._gain(view, actor, use, target, power, time)
        key = (2 * target.hp + (known.lasts and _stays_beside(view, actor, target))) << 32 | int(power * 10_000)
        gain = known.gains.get(key)
        if gain is None:
            gain = self._gain(view, actor, use, target, power, time)
            if len(known.gains) < _MOST_KNOWN:
                known.gains[key] = gain
        return gain

    def _gain(
        self, view: DeckCombatView | None, actor: Fighter, use: CardUse, target: Fighter, power: float, time: float
    ) -> float:
        gain = 0.0
        for step in use.steps:
            bearer, verb, harm = actor if step.on_self else target, step.do, 0.0
            if verb == "damage":
                harm = self._damage(view, actor, use, step, bearer, power)
            elif verb == "condition":
                harm = self._condition(view, actor, use, step, bearer, time)
            elif verb == "heal":
                missing = bearer.stats.hp / 2 if view is None else bearer.stats.hp - bearer.hp
                harm = -self.weights.heal * table_of(_rolled(actor, step)).against(missing)[1] * self.per_point(bearer)
            elif verb == "slay":
                harm = self.life(bearer)
            elif verb == "revive":
                harm = -min(step.roll.mean() / bearer.stats.hp, 1.0) - self.weights.kill
            elif verb == "wager":
                harm = self._wager(view, actor, step, bearer, power)
            elif verb == "draw":
                left = _USEFUL_DRAWS if view is None else min(view.draws_left(use.seat), _USEFUL_DRAWS)
                gain += _CARD_WORTH * min(step.roll.mean(), float(left))
            elif verb == "push" and bearer.stats.team != actor.stats.team:
                harm = self._push(view, actor, step, bearer)
            gain += -harm if bearer.stats.team == actor.stats.team else harm
        return gain

    def usual_gain(self, use: CardUse, power: float = 1.0) -> float:
        """Against an unhurt foe, or on oneself if that is better."""
        foes = self.game.all_stats[use.seat].foes
        hostile = sum([self.gain(None, use, self.unhurt[foe], power) for foe in foes]) / len(foes)
        if use.target in ("self", "anyone", "dead", "none"):
            own = self.gain(None, use, self.unhurt[use.seat])
            return max(hostile, own) if use.target == "anyone" else own
        return hostile

    def hindrance(self, step: EffectStep, bearer: Fighter) -> float:
        """What a condition costs its bearer for each turn that it lasts."""
        weights, pace, kind = self.weights, self.paces[bearer.seat], step.condition
        foes = bearer.stats.foes
        if kind == "no-attack-cards":
            return weights.pacify * pace.cards
        if kind == "no-reactions":
            return weights.stun * self.paces[foes[0]].total if bearer.stats.reactions else 0.0
        if kind == "no-weapon":
            return 0.0 if step.lasts == "until-turn" else weights.pacify * pace.basic
        if kind == "no-move":  # It loses its blows against those who need not come near, and cannot flee the others.
            theirs = self.paces[foes[0]]
            far, their_far = pace.total - pace.close, theirs.total - theirs.close
            held_off = pace.close * (0.2 + 0.8 * their_far / (theirs.total + 1e-9))
            return weights.bind * (held_off + 0.3 * theirs.close * far / (pace.total + 1e-9))
        dealer, victim = (foes[0], bearer.seat) if kind == "takes-less" else (bearer.seat, foes[0])
        change = 0.0
        for use, often in self.paces[dealer].plays.items():
            for blow in use.steps:
                if blow.do == "damage" and step.cards <= use.descriptors:
                    most = 1e9 if kind == "deals-more" else 0.8 * blow.roll.mean()
                    change += often * min(step.roll.mean(), most) / self.unhurt[victim].hp
        return weights.boost * (change if kind == "deals-less" else -change)

    def drawn(self, stats: FighterStats) -> float:
        """The share of its deck that a character sees in a usual turn."""
        return min((self.game.opening_hand / TURNS + stats.draws) / max(len(stats.deck), 1), 1.0)

    def turns(self, length: float) -> float:
        """How many of so many turns are likely to matter."""
        lasting = min(max(self.weights.lasting, 0.05), 0.95)
        return (1 - pow(lasting, length)) / (1 - lasting)

    def _damage(
        self, view: DeckCombatView | None, actor: Fighter, use: CardUse, step: EffectStep, victim: Fighter, power: float
    ) -> float:
        if power <= 0 or not victim.hp:
            return 0.0
        added = taken_off = 0.0
        if view is not None and (actor.altered or victim.altered or view.environments):
            added = sum([roll.mean() for _, roll in view.bonuses(actor, use)])
            lessening = modifiers(actor, "deals-less", use) + modifiers(victim, "takes-less", use)
            taken_off = sum([roll.mean() for _, roll in lessening])
        kills, rolled = table_of(_rolled(actor, step)).against((victim.hp + taken_off) / power - added)
        dealt = max((rolled + added) * power - taken_off, 0.1 * rolled)
        return dealt * self.per_point(victim) + kills * self.weights.kill

    def _condition(
        self, view: DeckCombatView | None, actor: Fighter, use: CardUse, step: EffectStep, bearer: Fighter, time: float
    ) -> float:
        turns = self.turns(1.0 if step.lasts == "until-turn" else step.duration.mean() * time)
        if step.condition == "no-attack-cards":  # The card that it would have played next is still there afterwards.
            turns = max(turns - self.weights.postponed, 0.0)
        for effect in bearer.effects:
            if effect.step.condition == step.condition and (effect.card == use.card or not step.roll.mean()):
                turns = min(turns, max(turns - self.turns(effect.left), 0.0))
        if view is not None and step.condition == "no-move" and _stays_beside(view, actor, bearer):
            turns *= 0.2
        worth = turns * self.hindrance(step, bearer)
        return worth / (1 + self.weights.saturation * abs(worth))

    def _wager(
        self, view: DeckCombatView | None, actor: Fighter, step: EffectStep, rival: Fighter, power: float
    ) -> float:
        """Both are taken to bid all that they hold, so the cards thrown in count too."""
        lead = actor.stats.draws - rival.stats.draws + 0.5
        if view is not None:
            lead = view.hand_size(actor.seat) - view.hand_size(rival.seat) - (0.0 if view.stack else 1.0)
        if not lead:
            return 0.0
        loser = rival if lead > 0 else actor
        kills, rolled = table_of(step.roll).against(loser.hp / (abs(lead) * power + 1e-9))
        harm = abs(lead) * power * rolled * self.per_point(loser) + kills * self.weights.kill
        return (harm if lead > 0 else -harm) - lead * _CARD_WORTH

    def _push(self, view: DeckCombatView | None, actor: Fighter, step: EffectStep, foe: Fighter) -> float:
        """Whichever of the two needs to be adjacent loses turns of walking, or is spared them."""
        keeps_off = self.paces[foe.seat].close - self.paces[actor.seat].close
        gap = 2 if view is None else view.grid.walk[actor.cell][foe.cell]
        if keeps_off > 0:
            return self.weights.push * keeps_off * step.roll.mean() / max(foe.speed, gap - foe.speed)
        return 0.0 if step.away else -self.weights.push * keeps_off * min(step.roll.mean(), gap - 1) / actor.speed

    def _pace(self, stats: FighterStats) -> Pace:
        """It plays the most damaging of the Attack cards that it can expect to draw."""
        pace, actor, blows = Pace(), self.unhurt[stats.seat], list[tuple[float, int, CardUse]]()
        for use in (stats.basic, *stats.on_turn):
            harm = 0.0
            for step in use.steps:
                for seat in stats.foes if step.do in ("damage", "slay") and not step.on_self else ():
                    foe = self.unhurt[seat]
                    harm += self.life(foe) if step.do == "slay" else self._damage(None, actor, use, step, foe, 1.0)
            blows.append((harm / len(stats.foes), -len(blows), use))
        pace.basic, pace.plays[stats.basic] = blows[0][0], 1.0
        pace.close = pace.basic if stats.basic.range == 1 else 0.0
        seen, room = self.drawn(stats), 1.0
        for harm, _, use in sorted(blows[1:], reverse=True):
            if use.head[0] == "play":
                often = min(seen * stats.deck.count(use.card), 1.0 if use.second_attack or not use.attack else room)
                room = max(room - often, 0.0) if use.attack and not use.second_attack else room
                pace.plays[use] = often
                pace.cards += often * harm
                pace.close += often * harm if use.range == 1 else 0.0
        return pace


def _stays_beside(view: DeckCombatView, actor: Fighter, other: Fighter) -> bool:
    return not view.may_move and view.grid.distance[actor.cell][other.cell] == 1


def _rolled(actor: Fighter, step: EffectStep) -> Roll:
    """A roll for each level of another's is taken at the player's own."""
    roll = actor.roll_of(step)
    if step.per is None:
        return roll
    count = actor.stats.level if step.per == "level" else 2
    return Roll(roll.sides, roll.bonus * count, roll.count * count, roll.times)
