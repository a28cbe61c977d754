"""Single decisions that lose the standard bot much: a search proposes a better action, and whole fights test it."""

from dataclasses import dataclass
from random import Random

from builder.engine.bots import bot_stream, make_bot, play_out
from builder.engine.dice import Dice, derive_seed
from tests.bots.habits import kind_of
from tests.bots.trials import Rate

BLUNDER = 0.1
"""What a blunder takes, at least, from the chance of winning."""
_SCREENING = 40


@dataclass
class Blunder:
    taken: tuple
    better: tuple
    cost: Rate

    @property
    def kind(self):
        return " ".join(kind_of(self.taken)), " ".join(kind_of(self.better))


def _score(view, action, bots, seed):
    state = view.imagine(seed)
    state.apply(action)
    play_out(state, bots, bot_stream(seed))
    winners = state.outcome.winners
    return float(view.seat in winners) if winners else 0.5


def _cost(view, taken, better, bots, pairs, rng):
    seeds = [rng.getrandbits(48) for _ in range(pairs)]
    return Rate([_score(view, better, bots, seed) - _score(view, taken, bots, seed) for seed in seeds], 2 * pairs)


def first_blunder(game, decisions, confirm, seed):
    """Among the first so many decisions of one fight. It must be a blunder beyond the margin of `confirm` fights."""
    bots, search, rng = [game.standard_bot()] * len(game.names), make_bot("search", game), Random(seed)
    state = game.start(Dice(derive_seed(seed, 0)), events=False)
    for _ in range(decisions):
        if state.outcome is not None:
            break
        view, mixing = state.view(state.seat), rng.getrandbits(48)
        taken, better = (bot.choose(view, Random(mixing)) for bot in (bots[0], search))
        if better != taken and _cost(view, taken, better, bots, _SCREENING, rng).mean > BLUNDER:
            cost = _cost(view, taken, better, bots, confirm // 2, rng)
            if cost.mean - 1.96 * cost.error > BLUNDER:
                return Blunder(taken, better, cost)
        state.apply(taken)
    return None
