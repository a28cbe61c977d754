"""The speed of random and standard bots against RLCard's bare UNO game, its gain from a second worker, and its memory.

python -m tests.benchmarks.engine [GAME...] [--seconds S] [--only speed|workers|memory] [--profile BOT]
"""

import argparse
import cProfile
import gc
import random
import resource
from collections import defaultdict, deque
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from statistics import geometric_mean, median
from time import perf_counter, process_time

from builder.engine import is_compiled
from builder.engine.bots import bot_stream, make_bot, play_out
from builder.engine.dice import Dice
from builder.engine.simulation import simulate
from builder.engine.workers import COLLECT_AFTER, WorkerPool
from builder.systems import load_game
from tests.engine.games import examples, playable, table_of

TARGETS = {"random": 2, "standard": 0.8}
TURNS = 5
"""Each contender runs this many times, in turn, and the median counts."""


def rates(play, seconds):
    """Decisions and games a second of CPU time, for a `play` that plays one game and returns its decisions."""
    start, decisions = process_time(), 0
    for games in count(1):
        decisions += play()
        if (spent := process_time() - start) >= seconds:
            return decisions / spent, games / spent
    raise AssertionError


def uno():
    from rlcard.games.uno.game import UnoGame

    game = UnoGame()

    def play():
        state, _ = game.init_game()
        decisions = 0
        while not game.is_over():
            state, _ = game.step(random.choice(state["legal_actions"]))
            decisions += 1
        return decisions

    return play


def mirror(system, character, bot):
    game = system.fights().prepare(*table_of(system, character))
    bots, seeds = [make_bot(bot, game)] * len(game.names), count()

    def play():
        seed = next(seeds)
        return play_out(game.start(Dice(seed), events=False), bots, bot_stream(seed))

    return play


def beside(peer, play, seconds):
    """Decisions and games a second, and the ratio to the peer's decisions in the moment just before.

    A busy machine slows even CPU time, but it slows both alike. A first run, which fills the tables, is left out.
    """
    rates(play, seconds / 2)
    runs = []
    for _ in range(TURNS):
        baseline, _ = rates(peer, seconds / TURNS / 2)
        decisions, games = rates(play, seconds / TURNS)
        runs.append((decisions, games, decisions / baseline))
    return [median(column) for column in zip(*runs, strict=True)]


def speed(systems, seconds):
    peer = uno()
    plays = {("RLCard UNO", "random"): peer}
    for system in systems:
        for name, character in examples(system).items():
            plays |= {(f"{system.id} {name}", bot): mirror(system, character, bot) for bot in TARGETS}
    title = f"mirror fights, one core, {'compiled' if is_compiled() else 'as Python'}"
    ratios = defaultdict(list)
    print(f"{title:44}{'bots':10}{'decisions/s':>12}{'× UNO':>7}{'fights/s':>10}")
    for (name, bot), play in plays.items():
        decisions, fights, ratio = beside(peer, play, seconds)
        print(f"{name:44}{bot:10}{decisions:12,.0f}{ratio:7.2f}{fights:10,.0f}", flush=True)
        ratios[name.split()[0], bot].append(ratio)
    for system in systems:
        for bot, target in TARGETS.items():
            found = ratios[system.id, bot]
            spread = f"{min(found):.2f}× to {max(found):.2f}×, geometric mean {geometric_mean(found):.2f}×"
            print(f"{system.id:20}{bot:10}{spread} (target when compiled: {target}×)")


def first_match(system):
    characters, rules, setup = table_of(system, *examples(system).values())
    return system.fights().match(characters, rules, setup, ["standard"] * len(characters))


def result(*arguments):
    return deque(simulate(*arguments), maxlen=1)[0]


def fights_in(match, seconds):
    start = process_time()
    match.play(range(100))
    return max(int(100 * seconds / (process_time() - start)), 100)


def timed(work, *arguments):
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def spin(pool):
    """Work that divides perfectly, to show how much a second process can give on this machine just now."""
    list(pool.map(sum, [range(2_000_000)] * 12))


def workers(systems, seconds):
    with WorkerPool(1) as one, WorkerPool(2) as two:
        for system in systems:
            match = first_match(system)
            fights = fights_in(match, 2 * seconds)
            same = result(match, fights, one, 1) == result(match, fights, two, 2)
            gains, bare = [], []
            for _ in range(TURNS):
                gains.append(timed(result, match, fights, one, 1) / timed(result, match, fights, two, 2))
                bare.append(timed(spin, one) / timed(spin, two))
            print(
                f"{system.id}: two workers give {median(gains):.2f}× one (target 1.7×;"
                f" a bare loop gains {median(bare):.2f}×); same result: {same}"
            )


def peaks(match, fights):
    """Peak memory in MB after some fights, and after four times as many more."""
    found = []
    for share in (1, 4):
        result(match, share * fights)
        found.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
    return found


def memory(systems, seconds):
    for system in systems:
        match = first_match(system)
        fights = fights_in(match, seconds)
        # A fork server's child starts small: a spawned one would inherit this process's peak.
        with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
            few, many = pool.submit(peaks, match, fights).result()
        print(f"{system.id}: {few:.1f} MB after {fights:,} fights, {many:.1f} MB after {5 * fights:,}")


def main():
    parts = {part.__name__: part for part in (speed, workers, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--seconds", type=float, default=0.5, help="the size of each measurement")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--profile", metavar="BOT", help="profile this bot's mirror fights instead")
    options = parser.parse_args()
    gc.set_threshold(COLLECT_AFTER)  # As in a worker.
    systems = [load_game(game) for game in options.games or playable()]
    if options.profile:
        plays = [mirror(system, one, options.profile) for system in systems for one in examples(system).values()]
        with cProfile.Profile() as profile:
            for play in plays:
                rates(play, options.seconds)
        profile.print_stats("tottime")
        return
    for name, part in parts.items():
        if options.only in (None, name):
            part(systems, options.seconds)


if __name__ == "__main__":
    main()
