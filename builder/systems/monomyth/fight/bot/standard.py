"""The standard bot: it takes what is worth most in points, and does the leader no favours."""

from collections.abc import Sequence
from random import Random
from typing import Final

from mypy_extensions import mypyc_attr

from builder.core.text.messages import Text
from builder.engine.protocol import Action, Bot
from builder.systems.monomyth.fight.bot.reasons import reason_for
from builder.systems.monomyth.fight.bot.weights import Weights
from builder.systems.monomyth.fight.bot.worth import Worth
from builder.systems.monomyth.fight.compile import CompiledMix
from builder.systems.monomyth.fight.state import TrialAttempt
from builder.systems.monomyth.fight.view import MonomythView
from builder.systems.monomyth.words import HERO

_WHIM: Final = 0.1
"""How many points apart two choices may be and still be taken in either order."""
_TASTE: Final = 1.5
"""The same for archetypes, so that stories have a varied cast."""
_NEVER: Final = -1000.0
_SHORTLIST: Final = 3


@mypyc_attr(allow_interpreted_subclasses=True)
class MonomythBot(Bot[MonomythView]):
    def __init__(self, mix: CompiledMix, seats: int, weights: Weights | None = None) -> None:
        self._worth = Worth(mix, seats, weights or Weights())

    def choose(self, view: MonomythView, rng: Random) -> Action:
        kind, choices, attempt = view.step.kind, view.choices, view.attempt
        if attempt is not None and self._is_guess(view, attempt):
            return "way", rng.choices(range(len(shares := self._guesses(view, attempt))), shares)[0]
        whim, best, most = _TASTE if kind == "archetype" else _WHIM, choices[0], _NEVER
        for action in choices:
            worth = self._value(view, kind, action) + whim * rng.random()
            if worth > most:
                best, most = action, worth
        return best

    def shortlist(self, view: MonomythView, rng: Random) -> Sequence[Action]:
        kind, attempt = view.step.kind, view.attempt
        if attempt is not None and self._is_guess(view, attempt):
            return ()
        choices = [action for action in view.choices if action[0] != "reveal"]
        return sorted(choices, key=lambda action: -self._value(view, kind, action))[:_SHORTLIST]

    def reason(self, view: MonomythView, action: Action) -> Text:
        return reason_for(view, action)

    def _is_guess(self, view: MonomythView, attempt: TrialAttempt) -> bool:
        return view.step.kind in ("way", "hide") and view.mix.cards[attempt.card].effect == "guess"

    def _guesses(self, view: MonomythView, attempt: TrialAttempt) -> list[float]:
        points = view.score_of(attempt.facer), view.score_of(view.challenger(attempt))
        faced, hidden = self._worth.odds(attempt.card).guesses(*points)
        return hidden if view.step.kind == "hide" else faced

    def _value(self, view: MonomythView, kind: str, action: Action) -> float:
        worth, verb = self._worth, str(action[0])
        if verb == "play" and kind == "answer":
            return worth.answering(view, action[1])
        if verb == "play":
            return worth.playing(view, action[1]) - worth.keeping(view, action[1])
        if verb == "discard":
            return view.power_of(view.seat, "discard") - worth.keeping(view, action[1])
        if verb == "pass":
            return 0.0
        if verb == "reveal":  # It only tells the others whose role to take.
            return _NEVER
        if (attempt := view.attempt) is not None:
            return self._in_trial(view, kind, action, attempt)
        if verb == "archetype":
            first, second = view.mix.archetypes[action[1]].abilities
            return worth.ability(view, first) + (worth.ability(view, second) / 2 if view.role == HERO else 0.0)
        if verb == "fetch":
            return worth.playing(view, action[1])
        if verb == "search":
            return worth.searching(view)
        if verb == "swap":
            return worth.swapping(view, action[1])
        if verb == "seat":  # Oneself, which gives nobody else anything; or whoever is furthest behind.
            return 1.0 if action[1] == view.seat else -float(view.score_of(action[1]))
        if verb == "give":
            return worth.gift(view)
        if verb == "teach":
            return worth.gift(view) - worth.weights.rival * worth.ability(view, action[1]) / 2
        if verb == "use":  # Turning play about is worth it if the next player is well ahead of the last.
            step, seats = view.progress.direction, worth.seats
            return view.score_of((view.seat + step) % seats) - view.score_of((view.seat - step) % seats) - 2.0
        return 1.0 if verb == "draw" else 0.0

    def _in_trial(self, view: MonomythView, kind: str, action: Action, attempt: TrialAttempt) -> float:
        worth, odds = self._worth, self._worth.odds(attempt.card)
        card = odds.card
        if kind == "press":
            return 10 * (odds.pressing[attempt.shown] if action[0] == "on" else odds.chance(0, attempt.shown))
        if kind == "ask":
            return -float(view.score_of(action[1]))
        if kind == "stand-in":
            return odds.glory + 0.5
        passed, failed = worth.passing(view, card, attempt.played_by), worth.failing(view, card, attempt.played_by)
        if kind == "sword":
            return worth.companions(view) - odds.passing * passed - (1.0 - odds.passing) * failed - odds.glory
        place: int = action[1]
        way, chance = card.ways[place], odds.chance(place, attempt.shown, view.power_of(attempt.facer, "roll"))
        if kind == "help":
            glory = way.glory * (worth.point_for(view, attempt.facer) + (place == 0))
            return chance * (passed + glory) + (1.0 - chance) * failed
        return chance * (passed + way.glory) + (1.0 - chance) * failed - way.price
