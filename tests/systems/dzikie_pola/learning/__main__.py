import argparse
import gc
import os
from copy import deepcopy
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np

import resources
from builder.systems.dzikie_pola.fight.bot import DzikiePolaBot, corrections
from builder.systems.dzikie_pola.fight.bot.network import Network
from tests.bots.networks import Learner, batches
from tests.bots.trials import Rate, Trial
from tests.systems.dzikie_pola import learning
from tests.systems.dzikie_pola.learning.luck import by_face
from tests.systems.dzikie_pola.learning.self_play import FIGHTS, UNCORRECTED, Networks, experience, tables

_PASSES = 3
"""After a round, so many times its turns are drawn to learn from."""
_LAST_PASSES = 6
"""Over all the turns that are kept, after the last round."""
_RECENT = 8
"""The rounds from which the critic learns."""


def as_toml(network):
    def line(numbers):
        return f"[{', '.join(f'{number:.4g}' for number in numbers)}]"

    rows = "".join(f"    {line(row)},\n" for row in network["rows"])
    head = "# Written by `python -m tests.systems.dzikie_pola.learning`.\n"
    return f"{head}biases = {line(network['biases'])}\noutputs = {line(network['outputs'])}\nrows = [\n{rows}]\n"


def _rows(lessons):
    return sum(len(lesson[0]) for lesson in lessons)


class School:
    """The networks, and the lessons that are kept. The first round teaches the critic, and the second the luck too."""

    def __init__(self, units, rng):
        self.networks, self._units, self._rng = Networks(), units, rng
        self._learner, self._judged, self.chosen = None, [], []

    def learn(self, results, rate):
        networks, rng = self.networks, self._rng
        judged, thrown, *kinds = ([lesson for lesson in kind if lesson] for kind in zip(*results, strict=True))
        chosen = kinds[0] + kinds[1]
        self._judged = [*self._judged, *judged][-_RECENT * len(judged) :]
        self.chosen += chosen
        passes = _PASSES if networks.luck else 4 * _PASSES
        networks.critic = networks.critic or Learner(96, judged[0][0][:, 0, 1:], rng)
        for positions, worths in batches(self._judged, passes * _rows(judged), rng):
            networks.critic.learn(positions[..., 1:], positions[..., 0], worths, 0.004 * rate, logistic=True)
        if thrown:
            networks.luck = networks.luck or Learner(32, np.concatenate(by_face(thrown[0][0][:2000])[0]), rng)
            for rolls, changes in batches(thrown, passes * _rows(thrown) // 8, rng, 512):
                networks.luck.learn(*by_face(rolls), changes, 0.006 * rate)
        if chosen:
            self._learner = self._learner or Learner(self._units, chosen[0][0].rows[:100_000], rng, decay=0.03)
            self.correct(2 * _PASSES * _rows(chosen), 0.003 * rate)

    def correct(self, rows, rate):
        for inputs, contrasts, gains in batches(self.chosen, rows, self._rng):
            self._learner.learn(inputs, contrasts, gains, rate)
        self.networks.corrections = self._learner.exported()


def fitted(args):
    """The corrections after each round. A round is played while the one before is learnt from."""
    rng = np.random.default_rng(args.seed)
    school, results = School(args.units, rng), None
    with Pool(args.jobs, gc.set_threshold, [200_000]) as pool:  # The collector would take a quarter of the time.
        for done in range(-2, args.rounds):
            share, networks = args.tables // args.jobs, deepcopy(school.networks)
            jobs = [(int(rng.integers(1 << 62)), share, networks) for _ in range(args.jobs)]
            playing = pool.starmap_async(experience, jobs)
            if results:
                school.learn(results, 1 - 0.7 * done / args.rounds)
                print(f"round {done}: {_rows(school.chosen):,} turns", flush=True)
                yield school.networks.corrections
            results = playing.get()
            if done < 0:
                results = school.learn(results, 1)
    school.learn(results, 0.3)
    for left in range(_LAST_PASSES, 0, -1):
        school.correct(_rows(school.chosen), 0.001 * left / _LAST_PASSES)
    yield school.networks.corrections


def gain(network, count, seed):
    """The bot's rate with these corrections against itself with none. A rate for each table keeps the margin honest."""
    rate = Rate()
    for index, game in enumerate(tables(Random(seed), count)):
        one, other = (DzikiePolaBot(game.terms, network=Network(**each)) for each in (network, UNCORRECTED))
        rate.samples.append(Trial.of_bots("", game, one, other).play(FIGHTS, seed + index).mean)
        rate.fights += FIGHTS
    return rate


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.systems.dzikie_pola.learning", description=learning.__doc__)
    parser.add_argument("--rounds", type=int, default=40, help="each keeps about 200 MB; with 0, it only measures")
    parser.add_argument("--tables", type=int, default=120, help="in a round")
    parser.add_argument("--units", type=int, default=48, help="in the hidden layer")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--file", type=Path, default=corrections.FILE)
    args = parser.parse_args(arguments)
    for network in fitted(args) if args.rounds else ():
        args.file.write_text(as_toml(network), encoding="utf-8")
    print(f"{gain(resources.table(args.file), args.tables, args.seed)}  against no corrections")


if __name__ == "__main__":
    main()
