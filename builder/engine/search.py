"""A Monte Carlo bot for any game. It improves on the game's standard bot, which also plays its playouts.

A few dozen playouts cannot rank actions by their raw win rates: the noise is larger than the differences. So every
candidate meets the same deals and dice, the weaker half is dropped stage by stage, and the standard choice stands
unless a rival has beaten it by more than chance would explain.
"""

from math import sqrt
from random import Random
from typing import Any, Final

from mypy_extensions import mypyc_attr

from builder.core.text.messages import Text, msg
from builder.engine.dice import Dice
from builder.engine.protocol import Action, Bot, View

PLAYOUTS = 96
"""The most playouts that one decision gets."""

_RIVALS: Final = 4
_HORIZON: Final = 2
"""By how much `State.period` rises before a playout is judged by `State.prospects`, in a game that has them."""
_EVIDENCE: Final = 1.0
"""By how many standard errors a rival must lead."""
_LEAST_GAIN: Final = 0.002
"""In the chance of winning. Once a fight is all but decided, `prospects` differ by trifles that mean nothing."""


@mypyc_attr(allow_interpreted_subclasses=True)
class SearchBot(Bot[View[Any]]):
    """Tries the shortlisted actions in states dealt again from its own view."""

    def __init__(self, standard: Bot[Any], seats: int, playouts: int = PLAYOUTS, horizon: int = _HORIZON) -> None:
        self._standard = standard
        self._seats = range(seats)
        self._playouts, self._horizon = playouts, horizon

    def choose(self, view: View[Any], rng: Random) -> Action:
        return self._improved(view, self._standard.choose(view, rng), rng)

    def hint(self, view: View[Any], rng: Random) -> tuple[Action, Text]:
        usual, reason = self._standard.hint(view, rng)
        action = self._improved(view, usual, rng)
        if action != usual and usual[0] == "move":  # Its label would be coordinates, which no board shows.
            reason = msg("Played out many times, it did better than the usual move.")
        elif action != usual:
            reason = msg("Played out many times, it did better than the usual “{usual}”.", usual=view.label(usual))
        return action, reason

    def _improved(self, view: View[Any], usual: Action, rng: Random) -> Action:
        rivals = [action for action in self._standard.shortlist(view, rng) if action != usual]
        if len(rivals) > _RIVALS:
            rivals = rng.sample(rivals, _RIVALS)
        gains: dict[Action, list[float]] = {action: [] for action in rivals}
        budget = self._playouts
        stream = Random(0)
        for stages_left in range(len(rivals).bit_length(), 0, -1):
            for _ in range(budget // stages_left // (len(rivals) + 1)):
                seed = rng.getrandbits(48)
                baseline = self._playout(view, usual, seed, stream)
                for action in rivals:
                    gains[action].append(self._playout(view, action, seed, stream) - baseline)
                budget -= len(rivals) + 1
            rivals.sort(key=lambda action: -sum(gains[action]))
            rivals = [action for action in rivals[: (len(rivals) + 1) // 2] if sum(gains[action]) > 0]
            if not rivals:
                break
        return rivals[0] if rivals and _convincing(gains[rivals[0]]) else usual

    def _playout(self, view: View[Any], action: Action, seed: int, stream: Random) -> float:
        """What one imagined future is worth to the seat, from 0 to 1."""
        state = view.imagine(seed)
        views = [state.view(seat) for seat in self._seats]
        stream.seed(seed)
        first = current = state.period()
        state.apply(action)
        while state.outcome is None:
            if state.period() != current:
                current = state.period()
                if current - first >= self._horizon and (prospects := state.prospects(view.seat)) is not None:
                    return float(prospects)
                # Candidates use up different numbers of dice; this brings their luck back into step.
                state.dice = Dice(seed + current)
            state.apply(self._standard.choose(views[state.seat], stream))
        winners = state.outcome.winners
        return float(view.seat in winners) if winners else 0.5


def _convincing(gains: list[float]) -> bool:
    """Whether paired gains are above zero by more than their noise, and by enough to matter."""
    return sum(gains) > max(_EVIDENCE * sqrt(sum(gain * gain for gain in gains)), _LEAST_GAIN * len(gains))
