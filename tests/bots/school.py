"""Fitting a bot's corrections by self-play. See docs/bots.md.

Each round plays new sides, who try every likely action now and then. A critic learns who is winning, which tells what
each action gained (generalised advantage estimation), and the corrections are fitted to those gains. A game that can
afford to play each action to the end gives no lessons for a critic or for luck.

A game's `course` is a module with:

- `tables(rng, count)`, which yields games, and `FIGHTS`, how many are played at each;
- `NETWORKS`: for each network of corrections, the file where it is shipped, and its number of hidden units;
- `experience(seed, count, networks)`: a lesson for the critic, one for the luck, and a list for each of `NETWORKS`;
- with a critic, `luck_inputs(rolls)`: the luck network's inputs and factors for the first column of its lesson;
- `bot_with(game, *corrections)`;
- `CRITIC`, the critic's file, if the game ships that too;
- `ROUNDS` and `TABLES`, the defaults;
- `REMEMBERED` and with a critic `JUDGED`, from how many rounds the corrections and the critic learn;
- `BATCH` and `LAST_PASSES`, if its choices are so few that they need smaller steps, and more.
"""

import argparse
import gc
import os
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np

import resources
from builder.engine.network import Network
from tests.bots.networks import BATCH, Learner, batches
from tests.bots.trials import Rate, Trial

UNCORRECTED = {"rows": [], "biases": [], "outputs": []}
_PASSES = 3
"""After a round, so many times its turns are drawn to learn from."""
_LAST_PASSES = 6
"""Over all the turns that are kept, after the last round."""


@dataclass
class Networks:
    corrections: list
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


def _shipped(file, afresh):
    network = None if afresh or not file else resources.table(file)
    return network if network and network["rows"] else None


class _Pupil:
    """A network, and the lessons of the latest rounds."""

    def __init__(self, units, rounds, start, rng, decay=0.0, batch=BATCH):
        self._units, self._most, self._start, self._rng, self._decay = units, rounds, start, rng, decay
        self.learner, self._rounds, self._batch = None, [], batch

    @property
    def lessons(self):
        return [*chain(*self._rounds)]

    def exported(self):
        return self.learner.exported() if self.learner else self._start or UNCORRECTED

    def keep(self, lessons, sample):
        self._rounds = [*self._rounds, lessons][-self._most :]
        self.learner = self.learner or Learner(self._units, sample, self._rng, self._decay, self._start)

    def eased(self, rate):
        """What a shipped network knows must not be given up for the noise in a few rounds."""
        return rate * len(self._rounds) / self._most if self._start else rate

    def correct(self, rows, rate):
        for inputs, contrasts, gains in batches(self.lessons, rows, self._rng, self._batch):
            self.learner.learn(inputs, contrasts, gains, self.eased(rate))


class School:
    """The first round teaches the critic, and the second the luck too."""

    def __init__(self, course, afresh, rng):
        self._course, self._rng, self._luck = course, rng, None
        self._critic = _Pupil(96, getattr(course, "JUDGED", 0), _shipped(course.CRITIC, afresh), rng)
        self.pupils = [
            _Pupil(units, course.REMEMBERED, _shipped(file, afresh), rng, 0.03, getattr(course, "BATCH", BATCH))
            for file, units in course.NETWORKS.items()
        ]

    @property
    def networks(self):
        return Networks([pupil.exported() for pupil in self.pupils], self._critic.learner, self._luck)

    def learn(self, results, rate):
        (judged, thrown, *chosen), critic, rng = zip(*results, strict=True), self._critic, self._rng
        passes = _PASSES if self._luck else 4 * _PASSES
        if judged := [*filter(None, judged)]:
            critic.keep(judged, judged[0][0][:, 0, 1:])
            for positions, worths in batches(critic.lessons, passes * _rows(judged), rng):
                rows, sides = positions[..., 1:], positions[..., 0]
                critic.learner.learn(rows, sides, worths, critic.eased(0.004 * rate), logistic=True)
        if thrown := [*filter(None, thrown)]:
            inputs_of = self._course.luck_inputs
            self._luck = self._luck or Learner(32, np.concatenate(inputs_of(thrown[0][0][:2000])[0]), rng)
            for rolls, changes in batches(thrown, passes * _rows(thrown) // 8, rng, 512):
                self._luck.learn(*inputs_of(rolls), changes, 0.006 * rate)
        for pupil, by_job in zip(self.pupils, chosen, strict=True):
            if lessons := [*filter(None, chain(*by_job))]:
                pupil.keep(lessons, lessons[0][0].rows[:100_000])
                pupil.correct(2 * _PASSES * _rows(lessons), 0.003 * rate)


def fitted(course, args):
    """The networks after each round. A round is played while the one before is learnt from."""
    rng = np.random.default_rng(args.seed)
    school, results = School(course, args.afresh, rng), None
    with Pool(args.jobs, gc.set_threshold, [200_000]) as pool:  # The collector would take a quarter of the time.
        for done in range(-2, args.rounds):
            share, networks = args.tables // args.jobs, deepcopy(school.networks)
            jobs = [(int(rng.integers(1 << 62)), share, networks) for _ in range(args.jobs)]
            playing = pool.starmap_async(course.experience, jobs)
            if results:
                school.learn(results, 1 - 0.7 * done / args.rounds)
                print(f"round {done}: {sum(_rows(pupil.lessons) for pupil in school.pupils):,} choices", flush=True)
                yield school.networks
            results = playing.get()
            if done < 0:
                results = school.learn(results, 1)
    school.learn(results, 0.3)
    passes = getattr(course, "LAST_PASSES", _LAST_PASSES)
    for pupil in school.pupils:
        for left in range(passes, 0, -1):
            pupil.correct(_rows(pupil.lessons), 0.001 * left / passes)
    yield school.networks


def gain(course, corrections, count, seed):
    """The bot's rate with these corrections against itself with none. A rate for each table keeps the margin honest."""
    rate = Rate()
    for index, game in enumerate(course.tables(Random(seed), count)):
        one = course.bot_with(game, *[Network(**each) for each in corrections])
        other = course.bot_with(game, *[Network(**UNCORRECTED) for _ in corrections])
        rate.samples.append(Trial.of_bots("", game, one, other).play(course.FIGHTS, seed + index).mean)
        rate.fights += course.FIGHTS
    return rate


def main(course, arguments=None):
    command = f"python -m {course.__package__}"
    parser = argparse.ArgumentParser(command, description="Fit the bot's corrections, over the shipped ones.")
    parser.add_argument("--rounds", type=int, default=course.ROUNDS, help="with 0, it only measures")
    parser.add_argument("--tables", type=int, default=course.TABLES, help="in a round")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--folder", type=Path, default=next(iter(course.NETWORKS)).parent, help="for the results")
    parser.add_argument("--afresh", action="store_true", help="start from nothing, not from the shipped networks")
    args = parser.parse_args(arguments)
    args.folder.mkdir(parents=True, exist_ok=True)
    files = [args.folder / file.name for file in course.NETWORKS]
    for networks in fitted(course, args) if args.rounds else ():
        written = dict(zip(files, networks.corrections, strict=True))
        if course.CRITIC:
            written[args.folder / course.CRITIC.name] = networks.critic.exported()
        for file, network in written.items():
            file.write_text(as_toml(network, command), encoding="utf-8")
    corrections = [resources.table(file) for file in files]
    print(f"{gain(course, corrections, args.tables, args.seed)}  against no corrections")
