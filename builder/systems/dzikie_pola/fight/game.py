"""Dzikie Pola's fights, as the application and the engine see them."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from builder.core.text.messages import Text, msg
from builder.engine.dice import Dice, Throw
from builder.engine.events import Event
from builder.engine.protocol import Action, Outcome, Overrulable
from builder.engine.rulings import ABSENT
from builder.engine.setup import OptionValue, Setup
from builder.systems.dzikie_pola.character import Noble
from builder.systems.dzikie_pola.descriptions import DISTANCE_TITLES
from builder.systems.dzikie_pola.fight.bot import DzikiePolaBot
from builder.systems.dzikie_pola.fight.compile import CompiledGame, FightTerms
from builder.systems.dzikie_pola.fight.log import word
from builder.systems.dzikie_pola.fight.prompts import purpose
from builder.systems.dzikie_pola.fight.rules import (
    damage,
    exchange,
    fortune,
    quick_combat,
    rulings,
    shots,
    stages,
    turns,
    weapons,
)
from builder.systems.dzikie_pola.fight.state import DzikiePolaState
from builder.systems.dzikie_pola.fight.view import DzikiePolaView
from builder.systems.dzikie_pola.rules import NobleRules
from builder.systems.fights import Fights, Option

_NAMES = {
    "death": msg("Death"),
    "unconscious": msg("Unconsciousness"),
    "yield": msg("Yielding"),
    "first-blood": msg("First blood"),
    "rounds": msg("The round limit"),
    "stalemate": msg("Nobody could fight on"),
    "fortune": msg("Fortune"),
    "counterattack": msg("Counterattack"),
    "blow": msg("Blow"),
    "left": msg("Removed from the fight"),
    "absent": msg("Not yet in the fight"),
    "cp": msg("Combat points"),
    "initiative": msg("Initiative"),
    "modifier": msg("Next roll"),
}

_STAGES: Final[dict[str, Callable[[DzikiePolaState], Sequence[Action]]]] = {
    stages.TURN: turns.offer_turn,
    stages.ANSWER: exchange.offer_answer,
    stages.COUNTERED: exchange.offer_answer,
    stages.LUCK: fortune.offer_luck,
    stages.PRESS: fortune.offer_press,
    stages.WARD: fortune.offer_ward,
    stages.ENGAGE: quick_combat.offer_engage,
    stages.THROW: fortune.throw_test,
    stages.ATTACK: exchange.after_attack_test,
    stages.DEFENCE: exchange.after_defence,
    stages.PRECISION: exchange.after_precision,
    stages.SHOT: shots.after_shot,
    stages.CONSCIOUSNESS: damage.after_consciousness,
    stages.CONTEST: quick_combat.after_contest,
    stages.WOUND: damage.wound,
    stages.OVER: exchange.blow_over,
}
_EFFECTS: Final[dict[str, Callable[[DzikiePolaState, Action], None]]] = {
    "attack": exchange.attack,
    "shoot": shots.shoot,
    "reload": shots.reload,
    "step": turns.step,
    "draw": weapons.draw,
    "pass": turns.pass_turn,
    "defend": exchange.defend,
    "counter": exchange.counter,
    "take": exchange.take,
    "go-on": exchange.go_on,
    "keep": fortune.keep,
    "reroll": fortune.reroll,
    "nudge": fortune.nudge,
    "buy-cp": fortune.buy_cp,
    "engage": quick_combat.engage,
    "yield": damage.give_in,
}


class _PlayedState(DzikiePolaState):
    __slots__ = ()

    def view(self, seat: int) -> DzikiePolaView:
        return DzikiePolaView(self, seat)

    def prospects(self, seat: int) -> float | None:
        """The critic knows only the turns of fights to the end."""
        if self.stage != stages.TURN or self.terms.first_blood or self.outcome is not None:
            return None
        return _bot_for(self.terms).prospects(self.view(seat))

    def period(self) -> int:
        return self.exchanges + self.round

    def overrulable(self, seat: int) -> Overrulable | None:
        return rulings.overrulable(self, seat)

    def overrule(self, seat: int, fields: Event, arguments: tuple[Any, ...], ended: Outcome | None) -> None:
        rulings.overrule(self, seat, fields, arguments, ended)

    def _offer(self) -> Sequence[Action]:
        return _STAGES[self.stage](self)

    def _perform(self, action: Action) -> None:
        self.steps += 1
        _EFFECTS[action[0]](self, action)


@lru_cache(maxsize=8)
def _bot_for(terms: FightTerms) -> DzikiePolaBot:
    """One bot serves all of a game's seats and fights, so that it works nothing out twice."""
    return DzikiePolaBot(terms)


class DzikiePolaGame(CompiledGame):
    def start(self, dice: Dice, events: bool = True) -> DzikiePolaState:
        state = self.dealt(dice, events)
        state.settle()
        return state

    def dealt(self, dice: Dice, events: bool = True) -> DzikiePolaState:
        state = _PlayedState(self, dice, events)
        for seat in self.setup.late:
            damage.remove(state, state.fighters[seat], ABSENT)
        turns.begin_round(state)
        return state

    def purpose_of(self, throw: Throw) -> Text:
        return purpose(throw, self.name_of(throw.about))

    def standard_bot(self) -> DzikiePolaBot:
        return _bot_for(self.terms)

    def search_limits(self) -> tuple[int, int] | None:
        """Many playouts of one exchange each, where the critic can judge them."""
        return None if self.terms.quick or self.terms.first_blood else (400, 1)

    def word(self, event: Event) -> Text:
        return word(self, event)

    def name_of(self, key: str) -> Text:
        labels = (arm.moves[key].label for base in self.combatants for arm in base.arms if key in arm.moves)
        return next(labels, _NAMES.get(key, key))


@mypyc_attr(native_class=False)
class DzikiePolaFights(Fights[Noble, NobleRules]):
    largest_at_the_table: ClassVar[int] = 20

    def options(self, rules: NobleRules) -> Sequence[Option]:
        distances: dict[OptionValue, Text] = {key: DISTANCE_TITLES[key] for key in ("sword", "apart", "close")}
        return [
            Option("combat", msg("Combat"), {"full": msg("Full melee"), "quick": msg("Quick combat")}),
            Option("first_blood", msg("Ends"), {False: msg("When a side is beaten"), True: msg("At first blood")}),
            Option("distance", msg("Starting distance"), distances),
            Option("fortune", msg("Fortune"), {True: msg("May be spent"), False: msg("Is not used")}),
            *(
                Option(key, hindrance.label, {name: level.label for name, level in hindrance.levels.items()})
                for key, hindrance in rules.hindrances.items()
            ),
        ]

    def _compile(self, characters: Sequence[Noble], rules: NobleRules, setup: Setup) -> DzikiePolaGame:
        return DzikiePolaGame(characters, rules, setup)
