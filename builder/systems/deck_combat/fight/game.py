"""Setting up a Deck Combat fight, and the compiled one, ready to be played any number of times."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final, TypeAlias

from mypy_extensions import mypyc_attr

from builder.core.text.messages import Text, msg
from builder.engine.dice import Dice, Throw
from builder.engine.events import Event
from builder.engine.grids import LazyTable
from builder.engine.protocol import Action, Outcome, Overrulable
from builder.engine.rulings import ruling_words
from builder.engine.setup import OptionValue, Setup
from builder.systems.deck_combat.character import Adventurer
from builder.systems.deck_combat.fight.bot import DeckCombatBot
from builder.systems.deck_combat.fight.bot.values import prospects
from builder.systems.deck_combat.fight.compile import (
    BASIC,
    CLOSE_START,
    COVER_START,
    DAMAGE_STEPS,
    FAR_START,
    DeckCombatGrid,
    compile_environment,
    compile_fighter,
)
from builder.systems.deck_combat.fight.log import word
from builder.systems.deck_combat.fight.rules import (
    damage,
    discards,
    environments,
    movement,
    piles,
    plays,
    reactions,
    rulings,
    spells,
    stealth,
    turns,
)
from builder.systems.deck_combat.fight.rules.environments import CHOSEN, DRAWN, NONE
from builder.systems.deck_combat.fight.rules.hidden_cards import redeal
from builder.systems.deck_combat.fight.rules.triggers import reactors_to
from builder.systems.deck_combat.fight.state import (
    Accusation,
    ChargeChoice,
    ClaimChoice,
    CompiledFight,
    DeckCombatState,
    DiscardChoice,
    DrawChoice,
    EchoChoice,
    EnvironmentChoice,
    IncomingDamage,
    PendingChoice,
    Play,
    PushChoice,
    QueueChoice,
    ReactionWindow,
    RedirectChoice,
    ScaleChoice,
    SearchChoice,
    SpareChoice,
    Wager,
    Walk,
)
from builder.systems.deck_combat.fight.view import DeckCombatView
from builder.systems.deck_combat.rules import DeckRules
from builder.systems.fights import Fights, Option

_NAMES: dict[str, Text] = {
    BASIC: msg("Basic attack"),
    "defeat": msg("A side has nobody standing"),
    "rounds": msg("The rounds ran out"),
    "endless": msg("Too many actions without an end"),
    "hp": msg("Hit points"),
    "death": msg("Death"),
}
MOST_STEPS: Final = 5000
"""After so many actions a fight is a draw. Homebrew could otherwise draw, play and react for minutes on end."""
_EFFECTS_IN_A_STEP: Final = 100
_CARDS_IN_A_STEP: Final = 64
"""An action counts once more for so many effects in one deck, or cards in a hand. No printed deck has as many."""


_Offer: TypeAlias = Callable[[DeckCombatState, Any], Sequence[Action]]
_Choose: TypeAlias = Callable[[DeckCombatState, Any, Action], None]

_DECISIONS: dict[type, tuple[_Offer, _Choose]] = {
    ReactionWindow: (reactions.offer, reactions.choose),
    ChargeChoice: (movement.offer_charge, movement.choose_charge),
    PushChoice: (movement.offer_push, movement.choose_push),
    SpareChoice: (plays.offer_sparing, plays.choose_sparing),
    ClaimChoice: (stealth.offer_claim, stealth.choose_claim),
    Accusation: (stealth.offer_accusation, stealth.choose_accusation),
    RedirectChoice: (spells.offer_redirection, spells.choose_redirection),
    ScaleChoice: (spells.offer_scaling, spells.choose_scaling),
    EchoChoice: (spells.offer_echo, spells.choose_echo),
    Wager: (discards.offer_bid, discards.choose_bid),
    DiscardChoice: (discards.offer_discard, discards.choose_discard),
    DrawChoice: (piles.offer_draw, piles.choose_draw),
    QueueChoice: (piles.offer_place, piles.choose_place),
    SearchChoice: (piles.offer_fetch, piles.choose_fetch),
    EnvironmentChoice: (environments.offer, environments.choose),
}
_OFFERS: dict[type, _Offer] = {
    Play: plays.advance,
    IncomingDamage: damage.advance,
    Walk: movement.advance,
    **{kind: rules[0] for kind, rules in _DECISIONS.items()},
}


class _PlayedState(DeckCombatState):
    """Hands each step to the rule for whatever is on top of the stack, or else to the turn."""

    __slots__ = ()

    def view(self, seat: int) -> DeckCombatView:
        return DeckCombatView(self, seat)

    def prospects(self, seat: int) -> float:
        return prospects(self, seat)

    def redeal(self, seat: int, dice: Dice) -> None:
        redeal(self, seat, dice)

    def overrulable(self, seat: int) -> Overrulable | None:
        return rulings.overrulable(self, seat)

    def overrule(self, seat: int, fields: Event, arguments: tuple[Any, ...], ended: Outcome | None) -> None:
        rulings.overrule(self, seat, fields, ended)

    def _offer(self) -> Sequence[Action]:
        while self.outcome is None:
            if not self.stack:
                if choices := turns.offer(self):
                    return choices
            elif choices := _OFFERS[type(top := self.stack[-1])](self, top):
                if isinstance(top, PendingChoice):
                    self.seat = top.seat
                return choices
            elif isinstance(top, PendingChoice):
                self.stack.pop()
            if self.events is not None and self.stack and isinstance(self.stack[-1], ReactionWindow):
                break  # A shared screen may stop here.
        return ()

    def _perform(self, action: Action) -> None:
        self.steps += 1 + self.game.bulk + len(self.hands[self.seat]) // _CARDS_IN_A_STEP
        if self.steps > MOST_STEPS:
            damage.end_fight(self, None, "endless")
        elif self.stack:
            top = self.stack[-1]
            _DECISIONS[type(top)][1](self, top, action)
        else:
            turns.choose(self, action)


class DeckCombatGame(CompiledFight):
    def __init__(self, characters: Sequence[Adventurer], rules: DeckRules, setup: Setup) -> None:
        super().__init__(setup, [character.name for character in characters])
        self.all_stats = tuple(compile_fighter(seat, characters, setup.teams, rules) for seat in range(len(characters)))
        self.environments = {key: compile_environment(each) for key, each in rules.environments.items()}
        self.opening_hand, self.rounds = rules.limits.opening_hand, min(rules.limits.rounds, MOST_STEPS)
        self.one_attack, self.gm = rules.on("attack_card_replaces_basic"), str(setup.options["gm"])
        self.grid = DeckCombatGrid.of(setup)
        self.cells = self.grid.deploy(setup)

        self.triggers = frozenset(trigger for stats in self.all_stats for trigger in stats.reactions)
        self.reactors = LazyTable(partial(reactors_to, self.all_stats))
        self.legal = {}
        tables = [table for stats in self.all_stats for table in (stats.uses, *stats.reactions.values())]
        uses = [use for table in tables for use in table.values()]
        uses += [use for stats in self.all_stats for use in (stats.basic, *stats.on_turn)]
        self.answerable = frozenset(
            use for use in uses if self.reactors["attacked" if use.card == BASIC else "played", use.seat, "", use]
        )
        self.answerable_turns = frozenset(s for s in range(len(characters)) if self.reactors["turn-end", s, "", None])
        steps = [step for use in uses for step in (*use.steps, *(use.trap.steps if use.trap else ()))]
        effects = [sum([len(use.steps) for use in set(uses) if use.seat == seat]) for seat in range(len(characters))]
        self.bulk = max(effects) // _EFFECTS_IN_A_STEP
        resists = any(step.condition == "takes-less" for step in steps)
        self.lessens = resists or not self.triggers.isdisjoint(DAMAGE_STEPS)

        named = {key for stats in self.all_stats for key in (*stats.deck, *stats.uses)}
        named.update(use.follows for key in tuple(named) for use in rules.cards[key].uses if use.follows)
        entries = {**rules.descriptors, **rules.environments, **{key: rules.cards[key] for key in named}}
        self._labels = _NAMES | {key: entry.label for key, entry in entries.items()}

    def start(self, dice: Dice, events: bool = True) -> DeckCombatState:
        state = self.dealt(dice, events)
        state.settle()
        return state

    def dealt(self, dice: Dice, events: bool = True) -> DeckCombatState:
        """A state with its turn order and opening hands, before the first turn."""
        state = _PlayedState(self, dice, events)
        turns.begin_fight(state)
        return state

    def purpose_of(self, throw: Throw) -> Text:
        card = self.name_of(throw.about)
        return {
            "damage": msg("the damage ({card})", card=card),
            "bonus": msg("extra damage ({card})", card=card),
            "penalty": msg("lost damage ({card})", card=card),
            "prevention": msg("the damage prevented ({card})", card=card),
            "healing": msg("the healing ({card})", card=card),
            "duration": msg("the duration ({card})", card=card),
            "push": msg("the squares pushed ({card})", card=card),
            "draw": msg("the cards drawn ({card})", card=card),
            "coin": msg("the coin, on which 2 is heads ({card})", card=card),
            "outroll": msg("beating the damage ({card})", card=card),
            "sight": msg("the range of sight"),
        }[throw.purpose]

    def standard_bot(self) -> DeckCombatBot:
        return DeckCombatBot(self)

    def word(self, event: Event) -> Text:
        return ruling_words(self, event) if event["event"] == "ruling" else word(event, self)

    def name_of(self, key: str) -> Text:
        return self._labels.get(key, key)


@mypyc_attr(native_class=False)
class DeckCombatFights(Fights[Adventurer, DeckRules]):
    arena = DeckCombatGrid

    def options(self, rules: DeckRules) -> Sequence[Option]:
        first: dict[OptionValue, Text] = {NONE: msg("None"), DRAWN: msg("Drawn from the GM's deck")}
        first.update((key, environment.label) for key, environment in rules.environments.items())
        later: dict[OptionValue, Text] = {
            NONE: msg("The environment stays"),
            DRAWN: msg("It is swapped for a drawn one"),
            CHOSEN: msg("The GM, in the second side's first seat, may add or swap one"),
        }
        start: dict[OptionValue, Text] = {
            COVER_START: msg("A duel behind cover; teams at opposite edges"),
            FAR_START: msg("At opposite edges"),
            CLOSE_START: msg("Five squares apart: a quick, deadly fight"),
        }
        return (
            Option("start", msg("fight::Start"), start, earlier=CLOSE_START),
            Option("environment", msg("Environment"), first),
            Option("gm", msg("Between rounds"), later),
        )

    def _compile(self, characters: Sequence[Adventurer], rules: DeckRules, setup: Setup) -> DeckCombatGame:
        return DeckCombatGame(characters, rules, setup)
