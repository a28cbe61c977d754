"""How often a bot that overrules the standard one beats it, measured from what each overruling is worth.

One policy's lead over another is the sum of its decisions' advantages (the performance difference lemma). Where
overrulings are few, as in duels, playouts measure those far more closely than the fights' own results do.
"""

from random import Random

from builder.engine.bots import bot_stream, play_out
from builder.engine.dice import Dice, derive_seed
from tests.bots.trials import Rate, share

_PAIRS = 24
"""Of playouts, for each overruling."""


def _played_out(state, action, bots, teams, seed):
    twin = state.clone()
    twin.dice = Dice(seed)
    twin.apply(action)
    play_out(twin, bots, bot_stream(seed))
    return share(twin.outcome, teams, teams[state.seat])


def _gain(game, challenger, team, seed):
    """In one fight. The challenger must first ask the standard bot, as `search` does, for the two to mix alike."""
    teams, rng, gain = game.setup.teams, Random(seed), 0.0
    state, bots = game.start(Dice(seed), events=False), [game.standard_bot()] * len(teams)
    while state.outcome is None:
        view, mixing = state.view(state.seat), rng.getrandbits(48)
        action = usual = bots[0].choose(view, Random(mixing))
        if teams[state.seat] == team and (action := challenger.choose(view, Random(mixing))) != usual:
            for dice in [rng.getrandbits(48) for _ in range(_PAIRS)]:
                new, old = (_played_out(state, each, bots, teams, dice) for each in (action, usual))
                gain += (new - old) / _PAIRS
        state.apply(action)
    return gain


def overruling_rate(game, challenger, fights, seed):
    """The challenger takes each team in turn, so with no gain it scores exactly its share."""
    teams, rate = sorted(set(game.setup.teams)), Rate()
    while rate.fights < fights:
        dice = derive_seed(seed, rate.fights)
        rate.samples.append((1 + sum(_gain(game, challenger, team, dice) for team in teams)) / len(teams))
        rate.fights += len(teams)
    return rate
