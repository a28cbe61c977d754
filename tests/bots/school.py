"""Fitting a bot's corrections by self-play. See docs/bots.md.

Each round plays new sides, who try every likely action now and then. A critic learns who is winning, which tells what
each action gained (generalised advantage estimation), and the corrections are fitted to those gains. A game that can
afford to play each action to the end gives no lessons for a critic or for luck.

A game's `course` is a module with:

- `tables(rng, count)`, which yields games, and `FIGHTS`, how many are played at each;
- `experience(seed, count, networks)`: lessons for the critic, for the luck, and one or more for the corrections;
- with a critic, `luck_inputs(rolls)`: the luck network's inputs and factors for the first column of its lesson;
- `bot_with(game, network)`, and `FILE`, where the shipped network is;
- `CRITIC`, the name of a file beside it for the critic, if the game ships that too;
- `ROUNDS`, `TABLES` and `UNITS`, the defaults;
- `REMEMBERED` and with a critic `JUDGED`, from how many rounds the corrections and the critic learn.
"""

import argparse
import gc
import os
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import chain
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np

import resources
from builder.engine.network import Network
from tests.bots.networks import Learner, batches
from tests.bots.trials import Rate, Trial

UNCORRECTED = {"rows": [], "biases": [], "outputs": []}
_PASSES = 3
"""After a round, so many times its turns are drawn to learn from."""
_LAST_PASSES = 6
"""Over all the turns that are kept, after the last round."""


@dataclass
class Networks:
    corrections: dict = field(default_factory=lambda: UNCORRECTED)
    critic: Learner | None = None
    luck: Learner | None = None


def array(rows):
    return np.fromiter(chain.from_iterable(rows), np.float32).reshape(len(rows), -1)


def returns(values, score, luck, trust):
    """What each position turned out to be worth, luck aside. At each turn, `trust` of it is the critic's word."""
    found, later = np.empty_like(values), score
    for index in range(len(values) - 1, -1, -1):
        found[index] = later = later - luck[index]
        later += trust * (values[index] - later)
    return found


def as_toml(network, command):
    def line(numbers):
        return f"[{', '.join(f'{number:.4g}' for number in numbers)}]"

    rows = "".join(f"    {line(row)},\n" for row in network["rows"])
    head = f"# Written by `{command}`.\n"
    return f"{head}biases = {line(network['biases'])}\noutputs = {line(network['outputs'])}\nrows = [\n{rows}]\n"


def _rows(lessons):
    return sum(len(lesson[0]) for lesson in lessons)


class School:
    """The networks, and the lessons that are kept. The first round teaches the critic, and the second the luck too."""

    def __init__(self, course, units, rng):
        self.networks, self._course, self._units, self._rng = Networks(), course, units, rng
        self._learner, self._judged, self.chosen = None, [], []

    def learn(self, results, rate):
        networks, rng = self.networks, self._rng
        judged, thrown, *kinds = ([lesson for lesson in kind if lesson] for kind in zip(*results, strict=True))
        chosen = [*chain(*kinds)]
        self.chosen = [*self.chosen, *chosen][-self._course.REMEMBERED * len(results) * len(kinds) :]
        passes = _PASSES if networks.luck else 4 * _PASSES
        if judged:
            self._judged = [*self._judged, *judged][-self._course.JUDGED * len(judged) :]
            networks.critic = networks.critic or Learner(96, judged[0][0][:, 0, 1:], rng)
            for positions, worths in batches(self._judged, passes * _rows(judged), rng):
                networks.critic.learn(positions[..., 1:], positions[..., 0], worths, 0.004 * rate, logistic=True)
        if thrown:
            inputs_of = self._course.luck_inputs
            networks.luck = networks.luck or Learner(32, np.concatenate(inputs_of(thrown[0][0][:2000])[0]), rng)
            for rolls, changes in batches(thrown, passes * _rows(thrown) // 8, rng, 512):
                networks.luck.learn(*inputs_of(rolls), changes, 0.006 * rate)
        if chosen:
            self._learner = self._learner or Learner(self._units, chosen[0][0].rows[:100_000], rng, decay=0.03)
            self.correct(2 * _PASSES * _rows(chosen), 0.003 * rate)

    def correct(self, rows, rate):
        for inputs, contrasts, gains in batches(self.chosen, rows, self._rng):
            self._learner.learn(inputs, contrasts, gains, rate)
        self.networks.corrections = self._learner.exported()


def fitted(course, args):
    """The networks after each round. A round is played while the one before is learnt from."""
    rng = np.random.default_rng(args.seed)
    school, results = School(course, args.units, rng), None
    teacher = args.teacher and resources.table(args.teacher)
    with Pool(args.jobs, gc.set_threshold, [200_000]) as pool:  # The collector would take a quarter of the time.
        for done in range(-2, args.rounds):
            share, networks = args.tables // args.jobs, deepcopy(school.networks)
            if args.teacher and done < args.rounds / 2:
                networks.corrections = teacher
            jobs = [(int(rng.integers(1 << 62)), share, networks) for _ in range(args.jobs)]
            playing = pool.starmap_async(course.experience, jobs)
            if results:
                school.learn(results, 1 - 0.7 * done / args.rounds)
                print(f"round {done}: {_rows(school.chosen):,} turns", flush=True)
                yield school.networks
            results = playing.get()
            if done < 0:
                results = school.learn(results, 1)
    school.learn(results, 0.3)
    for left in range(_LAST_PASSES, 0, -1):
        school.correct(_rows(school.chosen), 0.001 * left / _LAST_PASSES)
    yield school.networks


def gain(course, network, count, seed):
    """The bot's rate with these corrections against itself with none. A rate for each table keeps the margin honest."""
    rate = Rate()
    for index, game in enumerate(course.tables(Random(seed), count)):
        one, other = (course.bot_with(game, Network(**each)) for each in (network, UNCORRECTED))
        rate.samples.append(Trial.of_bots("", game, one, other).play(course.FIGHTS, seed + index).mean)
        rate.fights += course.FIGHTS
    return rate


def main(course, arguments=None):
    command = f"python -m {course.__package__}"
    parser = argparse.ArgumentParser(command, description="Fit the bot's corrections anew, over the shipped ones.")
    parser.add_argument("--rounds", type=int, default=course.ROUNDS, help="with 0, it only measures")
    parser.add_argument("--tables", type=int, default=course.TABLES, help="in a round")
    parser.add_argument("--units", type=int, default=course.UNITS, help="in the hidden layer")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--file", type=Path, default=course.FILE)
    parser.add_argument("--teacher", type=Path, help="corrections that play the first half of the rounds")
    args = parser.parse_args(arguments)
    for networks in fitted(course, args) if args.rounds else ():
        args.file.write_text(as_toml(networks.corrections, command), encoding="utf-8")
        if course.CRITIC:
            args.file.with_name(course.CRITIC).write_text(
                as_toml(networks.critic.exported(), command), encoding="utf-8"
            )
    print(f"{gain(course, resources.table(args.file), args.tables, args.seed)}  against no corrections")
