"""What each start does to duels between generated characters: `python -m tests.systems.deck_combat.starts`.

Sizes after it are tried as arenas, with the sides at opposite edges.
"""

import sys
from random import Random

from builder.engine.bots import bot_stream, play_out
from builder.engine.dice import Dice
from builder.engine.setup import Setup
from builder.systems.deck_combat.game import GAME
from builder.systems.npcs import Order

RULES = GAME.built_in_rules
CAST, PAIRS, FIGHTS = 100, 150, 6


def duels(pairs, setup):
    for index, pair in enumerate(pairs):
        game = GAME.fights().prepare(pair, RULES, setup)
        bots = [game.standard_bot()] * 2
        for seed in range(index * FIGHTS, (index + 1) * FIGHTS):
            state = game.start(Dice(seed), events=False)
            play_out(state, bots, bot_stream(seed))
            yield state


def share(flags):
    flags = list(flags)
    return f"{sum(flags) / len(flags):6.1%}"


if __name__ == "__main__":
    rng, cast = Random(0), [GAME.npcs().make(Order(seed=seed), RULES) for seed in range(CAST)]
    casters = [each for each in cast if each.deck.get("spell-surge")]
    in_melee = [each for each in cast if each not in casters and RULES.weapons[each.weapon].range == 1]
    anyone = [rng.sample(cast, 2) for _ in range(PAIRS)]
    unlike = [[rng.choice(casters), rng.choice(in_melee)] for _ in range(PAIRS)]
    print(f"{PAIRS * FIGHTS} duels each: over in round 1, loser never acts, drawn, a caster beats a melee fighter")
    starts = {name: Setup(options={"start": name}) for name in ("cover", "far", "close")}
    for name, start in ({f"{size}×{size}": Setup(size=int(size)) for size in sys.argv[1:]} or starts).items():
        ends = list(duels(anyone, start))
        first_round = share(end.round == 1 for end in ends)
        never = share(end.round == 1 and end.place == 0 and end.active.hp > 0 for end in ends)
        drawn = share(not end.outcome.winners for end in ends)
        print(f"{name:6}", first_round, never, drawn, share(end.outcome.scores[0] for end in duels(unlike, start)))
