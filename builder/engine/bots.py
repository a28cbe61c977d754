"""The bots that every game has, and the loop in which they play."""

from collections.abc import Sequence
from random import Random
from typing import Any

from mypy_extensions import mypyc_attr

from builder.core.errors import KarabelaError
from builder.core.text.messages import joined, msg
from builder.engine.casual import CasualBot
from builder.engine.dice import derive_seed
from builder.engine.protocol import Action, Bot, Game, State, View
from builder.engine.search import SearchBot

BOT_NAMES = ("random", "standard", "search", "casual")


@mypyc_attr(allow_interpreted_subclasses=True)
class RandomBot(Bot[View[Any]]):
    """Picks evenly among the legal actions, but never yields."""

    def choose(self, view: View[Any], rng: Random) -> Action:
        choices = view.choices
        return choices[int(rng.random() * len(choices))]


def make_bot(name: str, game: Game) -> Bot[Any]:
    """One of `BOT_NAMES`, ready to play `game`."""
    if name not in BOT_NAMES:
        raise KarabelaError(msg("there is no bot “{name}”: choose from {names}", name=name, names=joined(BOT_NAMES)))
    if name == "random":
        return RandomBot()
    if name == "casual":
        return CasualBot(game.standard_bot())
    if name == "standard":
        return game.standard_bot()
    standard, seats, limits = game.standard_bot(), len(game.names), game.search_limits()
    return SearchBot(standard, seats) if limits is None else SearchBot(standard, seats, limits[0], limits[1])


def bot_stream(seed: int) -> Random:
    """The bots' own chance in the game with this seed. Drawing from it never moves the dice."""
    return Random(derive_seed(seed, -1))


def play_out(state: State, bots: Sequence[Bot[Any]], rng: Random) -> int:
    """Let a bot for each seat finish the game. Returns how many decisions they made."""
    choosers: list[Any] = [bot.choose for bot in bots]  # Untyped, so that `apply` is what refuses a wrong answer.
    views = [state.view(seat) for seat in range(len(bots))]
    decisions = 0
    while state.outcome is None:
        seat = state.seat
        state.apply(choosers[seat](views[seat], rng))
        decisions += 1
    return decisions
