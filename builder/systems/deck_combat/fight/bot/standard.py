"""The standard bot. It values each outcome by the rules' own odds, in lives, and takes the action worth the most."""

from collections.abc import Sequence
from random import Random
from typing import Final

from mypy_extensions import mypyc_attr

from builder.core.text.messages import Text
from builder.engine.network import Network
from builder.engine.protocol import Action, Bot
from builder.systems.deck_combat.fight import state
from builder.systems.deck_combat.fight.bot import bluffing, hand, reacting
from builder.systems.deck_combat.fight.bot.corrections import shipped_network
from builder.systems.deck_combat.fight.bot.hand import HandValues
from builder.systems.deck_combat.fight.bot.own_turn import TurnPlanner
from builder.systems.deck_combat.fight.bot.reasons import reason_for
from builder.systems.deck_combat.fight.bot.values import Values
from builder.systems.deck_combat.fight.bot.weights import Weights
from builder.systems.deck_combat.fight.rules.legality import END, use_of
from builder.systems.deck_combat.fight.view import DeckCombatView

_GM_MEDDLES: Final = 0.25
_CARDS_SEARCHED: Final = 3


@mypyc_attr(allow_interpreted_subclasses=True)
class DeckCombatBot(Bot[DeckCombatView]):
    def __init__(
        self, game: state.CompiledFight, weights: Weights | None = None, network: Network | None = None
    ) -> None:
        self.values = Values(game, weights or Weights())
        self.hands = [HandValues(self.values, stats) for stats in game.all_stats]
        self.planner = TurnPlanner(self.values, self.hands, network or shipped_network())

    def choose(self, view: DeckCombatView, rng: Random) -> Action:
        values, cards, stack = self.values, self.hands[view.seat], view.stack
        if not stack:
            if view.acting:
                return self.planner.choose(view, rng)
            return hand.reshuffle(view, cards) if view.choices[0][0] == "reshuffle" else cards.least_missed(view)
        top = stack[-1]
        if isinstance(top, state.ReactionWindow):
            if top.trigger == "turn-end" and self.planner.duellists and ("play", cards.again) in view.choices:
                return ("play", cards.again) if self.planner.goes_again(view) else state.PASS
            return reacting.react(view, values, cards, top)
        if isinstance(top, state.ClaimChoice):
            return bluffing.name_a_card(view, values, view.fighters[top.target], rng)
        if isinstance(top, state.Accusation):
            return bluffing.judge(view, values, cards, top, rng)
        if isinstance(top, state.DiscardChoice):
            return hand.discard(view, values, cards, top)
        if isinstance(top, state.Wager):
            return hand.bid(view, values, cards, top)
        if isinstance(top, state.QueueChoice):
            return hand.insert(view, cards, top)
        if isinstance(top, state.DrawChoice):
            return hand.draw(view, self.hands)
        if isinstance(top, state.SearchChoice):
            return cards.most_wanted(view)
        if isinstance(top, state.EnvironmentChoice):
            return rng.choice(view.choices) if rng.random() < _GM_MEDDLES else state.PASS
        return max(view.choices, key=lambda action: self._aiming(view, top, action))

    def hint(self, view: DeckCombatView, rng: Random) -> tuple[Action, Text]:
        """A player is never advised to end a stand-off at a loss, as the bot itself will."""
        on_turn = view.acting and not view.stack
        action = self.planner.choose(view, rng, may_dare=False) if on_turn else self.choose(view, rng)
        return action, self.reason(view, action)

    def shortlist(self, view: DeckCombatView, rng: Random) -> Sequence[Action]:
        if view.stack:
            weighty = state.ReactionWindow, state.Accusation, state.Wager, state.RedirectChoice
            return view.choices if isinstance(view.stack[-1], weighty) else ()
        if not view.acting:
            return ()
        cards = [action for action in view.choices if action[0] == "play" and len(action) < 4]
        cards.sort(key=lambda action: -self.planner.attacks.gain(view, use_of(view.me, action), action))
        moves = self.planner.hide_or_close(view) if view.choices[-1][0] == "move" else []
        idle = all(action[0] in ("end", "move") for action in view.choices)
        return list(dict.fromkeys([*cards[:_CARDS_SEARCHED], *moves, *([END] if idle else [])]))

    def reason(self, view: DeckCombatView, action: Action) -> Text:
        return reason_for(view, self.values, action)

    def _aiming(self, view: DeckCombatView, top: state.Pending, action: Action) -> float:
        """How well an action aims a card that is already being played."""
        values, me, grid = self.values, view.me, view.grid
        if isinstance(top, state.SpareChoice):
            return -values.gain(view, view.play_at(-2).use, view.fighters[action[1]]) if action != state.DONE else 0.0
        if isinstance(top, state.RedirectChoice):
            return reacting.redirected_gain(view, values, view.play_at(top.play), action[1])
        if isinstance(top, state.EchoChoice):
            return self.planner.attacks.gain(view, me.stats.uses[action[1]], action)
        if isinstance(top, state.ScaleChoice):
            factor = top.percent / 100
            power, time = factor if action[1] != "duration" else 1.0, factor if action[1] != "damage" else 1.0
            return -reacting.threat(view, values, view.play_at(top.play), power, time)
        walk = grid.walk[grid.cell_at[action[1], action[2]]]
        if isinstance(top, state.PushChoice):  # Whoever needs to be adjacent is kept off, or helped on.
            pushed, others = (
                values.paces[top.victim],
                [view.fighters[seat] for seat in view.fighters[top.victim].stats.foes],
            )
            gap = min([walk[other.cell] for other in others if other.hp] or [0])
            closes = pushed.close > values.paces[others[0].seat].close
            return float(gap if closes == (top.victim in me.stats.foes) else -gap)
        return float(-walk[me.cell])
