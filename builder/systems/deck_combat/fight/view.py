"""What one seat may see of a Deck Combat fight."""

from collections.abc import Mapping, Sequence
from typing import Any

from builder.core.text.messages import Text, plural
from builder.engine.grids import Grid
from builder.engine.protocol import ONLOOKER, Action, Odds, Selection, View
from builder.engine.rolls import Roll
from builder.engine.setup import Place
from builder.systems.deck_combat.fight.compile import CardUse
from builder.systems.deck_combat.fight.prompts import label, prompt
from builder.systems.deck_combat.fight.rules import damage, discards, legality, movement, piles, reactions, turns
from builder.systems.deck_combat.fight.rules.environments import is_dark, sight_of
from builder.systems.deck_combat.fight.rules.hidden_cards import chance_held, unseen
from builder.systems.deck_combat.fight.rules.odds import expected_damage, odds_of
from builder.systems.deck_combat.fight.rules.reasons import unavailable
from builder.systems.deck_combat.fight.state import (
    DeckCombatState,
    DiscardChoice,
    Fighter,
    IncomingDamage,
    LaidCard,
    Pending,
    Play,
    ReactionWindow,
)


class DeckCombatView(View[DeckCombatState]):
    """What it returns belongs to the state: read it, and change nothing. An onlooker has no cards."""

    __slots__ = ()

    @property
    def grid(self) -> Grid:
        return self._state.grid

    @property
    def fighters(self) -> list[Fighter]:
        return self._state.fighters

    @property
    def me(self) -> Fighter:
        return self._state.fighters[self.seat]

    @property
    def hand(self) -> list[str]:
        """For a queue, front first."""
        return [] if self.seat == ONLOOKER else self._state.hands[self.seat]

    @property
    def deck(self) -> list[str]:
        """What is left in the seat's own deck, sorted."""
        return [] if self.seat == ONLOOKER else sorted(self._state.decks[self.seat])

    @property
    def laid(self) -> Sequence[LaidCard]:
        return () if self.seat == ONLOOKER else self._state.laid[self.seat]

    @property
    def sees_hands(self) -> bool:
        return self.seat != ONLOOKER and self.me.stats.sees_hands

    @property
    def face_down(self) -> str:
        """The seat's own Stealth card, while it is down."""
        return self._state.face_down if self._state.active.seat == self.seat else ""

    @property
    def stack(self) -> list[Pending]:
        """What waits to be settled. The last is what is being decided; if there is none, it is the turn itself."""
        return self._state.stack

    @property
    def acting(self) -> bool:
        """Whether the turn is between its draw and its end."""
        return self._state.phase == "acting"

    @property
    def active(self) -> Fighter:
        """Whose turn it is. The next four are about that turn."""
        return self._state.active

    @property
    def charging(self) -> bool:
        return self._state.charge is not None

    @property
    def may_move(self) -> bool:
        return self._state.may_move

    @property
    def attacks(self) -> int:
        """How many Attack cards have been played."""
        return self._state.attacks

    @property
    def may_strike(self) -> bool:
        """Whether this turn's basic attack is still to be made."""
        return self._state.may_strike

    @property
    def dark(self) -> bool:
        """Whether attacks must roll for sight."""
        return is_dark(self._state)

    @property
    def environments(self) -> tuple[str, ...]:
        return self._state.environments

    @property
    def sight(self) -> list[Roll]:
        return sight_of(self._state, self.me)

    @property
    def playable(self) -> list[str]:
        return legality.playable_cards(self._state, self.me)

    @property
    def recallable(self) -> str:
        return piles.recallable(self.me)

    def play_at(self, place: int) -> Play:
        return self._state.play_at(place)

    def blow_at(self, place: int) -> IncomingDamage:
        return self._state.blow_at(place)

    def answered_by(self, reaction: Play) -> Play | None:
        """The card or attack that a reaction is played against, if it answers one as that is played."""
        window = self._state.window_of(reaction)
        return self.play_at(window.play) if window.trigger in ("played", "attacked") else None

    def could_answer(self, window: ReactionWindow, use: CardUse) -> bool:
        return not use.prepared and not reactions.objection(self._state, window, self.me, use)

    def bonuses(self, dealer: Fighter, use: CardUse) -> list[tuple[str, Roll]]:
        return damage.bonuses(self._state, dealer, use)

    def in_range(self, use: CardUse) -> list[Fighter]:
        return [self.fighters[seat] for seat in legality.in_range(self._state, self.me, use)]

    def new_targets(self, play: Play) -> list[int]:
        return legality.new_targets(self._state, play)

    def echoes(self, cards: frozenset[str]) -> list[Action]:
        return legality.echoes(self._state, self.me, cards)

    def chance_held(self, seat: int, reaction: CardUse) -> float:
        return chance_held(self._state, self.me, seat, reaction)

    def hand_of(self, seat: int) -> list[str]:
        """Another seat's hand, for one who `sees_hands`; for anyone else, nothing."""
        return self._state.hands[seat] if self.sees_hands else []

    def hand_size(self, seat: int) -> int:
        return len(self._state.hands[seat])

    def draws_left(self, seat: int) -> int:
        return piles.draws_left(self._state, seat)

    def laid_count(self, seat: int) -> int:
        return len(self._state.laid[seat])

    def unseen(self, seat: int) -> list[str]:
        """Another seat's cards that this one cannot place, sorted."""
        return unseen(self._state, self.fighters[seat], self.sees_hands)

    def route(self, action: Action) -> list[int]:
        """The cells that an ordinary move would enter."""
        return movement.route(self._state, self.me, self.grid.cell_at[action[1:]])

    def reach(self, card: str) -> list[Place]:
        """The squares that a card would cover, played on the seat's turn. None if its range does not matter."""
        use, grid = self.me.stats.uses.get(card), self.grid
        if use is None or not use.range or "charge" in use.does:
            return []
        return [grid.place[cell] for cell in grid.cells(movement.zone(grid, self.me.cell, use.range))]

    def needs_only_a_target(self, use: CardUse) -> bool:
        """Whether the seat, on its turn, could play this card if something were in range."""
        return not legality.objection(self._state, self.me, use, use.attack)

    def unavailable(self) -> Mapping[Action, Text]:
        return unavailable(self._state) if self.choices else {}

    def odds(self, action: Action) -> Sequence[Odds]:
        return odds_of(self._state, action) if action in self.choices else ()

    def expected(self, action: Action) -> Text:
        return expected_damage(self._state, action) if action in self.choices else ""

    def selection(self) -> Selection | None:
        state = self._state
        if not self.choices:
            return None
        if not state.stack:
            return turns.selection(state)
        return discards.selection(state, top) if isinstance(top := state.stack[-1], DiscardChoice) else None

    def selection_label(self, count: int) -> Text:
        if self._state.phase == "reshuffling" and not self._state.stack:
            return plural("Shuffle {count} card back", "Shuffle {count} cards back", count)
        return plural("Discard {count} card", "Discard {count} cards", count)

    def could_react(self) -> Sequence[int]:
        top = self._state.stack[-1] if self._state.stack and self._state.outcome is None else None
        return reactions.could_react(self._state, top) if isinstance(top, ReactionWindow) else ()

    def prompt(self) -> Text:
        return prompt(self._state) if self.choices else ""

    def label(self, action: Action) -> Text:
        return label(self._state, self.seat, action)

    def data(self) -> dict[str, Any]:
        state = self._state
        waiting = [each for each in (state.charge, *state.stack) if isinstance(each, Play | IncomingDamage)]
        return {
            "round": state.round,
            "order": list(state.order),
            "turn": state.active.seat if state.place >= 0 else None,
            "may_move": state.may_move,
            "may_strike": state.may_strike,
            "attack_cards": state.attacks,
            "environments": list(state.environments),
            "fighters": [self._fighter_data(fighter) for fighter in state.fighters],
            "stack": [_waiting_data(each) for each in waiting],
            "face_down": self.face_down or None,
        }

    def _fighter_data(self, fighter: Fighter) -> dict[str, Any]:
        state, seat = self._state, fighter.seat
        own = seat == self.seat
        return {
            "name": state.game.names[seat],
            "team": fighter.stats.team,
            "place": list(state.grid.place[fighter.cell]),
            "hp": fighter.hp,
            "max_hp": fighter.stats.hp,
            "speed": fighter.speed,
            "keen_sight": fighter.keen,
            "effects": [
                {"card": each.card, "condition": each.step.condition, "left": each.left, "lasts": each.step.lasts}
                for each in fighter.effects
            ],
            "hand": list(state.hands[seat]) if own or self.sees_hands else None,
            "hand_size": len(state.hands[seat]),
            "queue": fighter.stats.queue,
            "laid": [laid.card if own or laid.face_up else None for laid in state.laid[seat]],
            "deck_size": len(state.decks[seat]),
            "discard": list(fighter.discard),
            "out_of_play": list(fighter.lost),
        }


def _waiting_data(waiting: Play | IncomingDamage) -> dict[str, Any]:
    if isinstance(waiting, IncomingDamage):
        return {"seat": waiting.dealer, "targets": [waiting.victim], "damage": waiting.amount}
    shown = {"card": waiting.use.card, "face_down": waiting.face_down, "negated": waiting.negated}
    return {"seat": waiting.seat, "targets": list(waiting.targets), **shown}
