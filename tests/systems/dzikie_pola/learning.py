"""Fit the bot's corrections for teams by self-play, and write them over the shipped ones. See docs/bots.md.

Each round plays new teams, who try every likely action now and then. A critic learns who is winning, which tells what
each action gained (generalised advantage estimation), and the corrections are fitted to those gains.
"""

import argparse
import gc
import os
from math import exp
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np

import resources
from builder.engine.dice import Dice
from builder.engine.setup import Setup
from builder.systems.dzikie_pola.fight.bot import DzikiePolaBot, corrections
from builder.systems.dzikie_pola.fight.bot.blows import best_blade
from builder.systems.dzikie_pola.fight.bot.corrections import MOST_OPTIONS
from builder.systems.dzikie_pola.fight.bot.network import Network
from builder.systems.dzikie_pola.fight.compile import APART, CLOSE
from builder.systems.dzikie_pola.fight.rules import stages
from builder.systems.dzikie_pola.fight.state import LOST
from builder.systems.dzikie_pola.game import GAME
from tests.bots.networks import Learner
from tests.bots.tables import cast
from tests.bots.trials import Rate, Trial

UNCORRECTED = {"rows": [], "biases": [], "outputs": []}
_FIGHTS = 40
"""At each table. With fewer, the bot's first sums would take most of the time."""
_SIZES = (2, 2, 2, 3, 3, 3, 4)
_MOST_FIGHTERS = 8
_TEMPERATURE = 0.2
_LAMBDA = 0.95
_SLOPE = 0.5
"""About what a unit of worth adds to the logarithm of a team's odds."""
_BATCH = 2048
_PASSES = 4
"""After a round, so many times its turns are drawn from all rounds to learn from."""


def tables(rng, count):
    """Mostly mirrors, where play decides most, and some unlike or uneven teams."""
    rules = GAME.built_in_rules
    nobles = list(cast(GAME, rules, 30, rng.getrandbits(32)).values())
    for _ in range(count):
        one = rng.choices(nobles, k=rng.choice(_SIZES))
        other = one if rng.random() < 0.8 else rng.choices(nobles, k=len(one) - rng.randrange(2))
        distance = rng.choices(("sword", "apart", "close"), (16, 3, 1))[0]
        setup = Setup((0,) * len(one) + (1,) * len(other), options={"distance": distance})
        yield GAME.fights().prepare([*one, *other], rules, setup)


def standing(state):
    """For the critic, a row for each fighter: 1 or -1 for its team, then its figures."""
    fighters = [each for each in state.fighters if not each.out]
    rows, first, team = [], max(each.initiative for each in fighters), sum(each.base.team for each in fighters)
    for each in fighters:
        arm, base, blade = each.arm, each.base, best_blade(each)
        friends = team if base.team else len(fighters) - team
        guns = [
            gun.skill for gun in base.arms if gun.reload and not each.loads[gun.slot] and each.places[gun.slot] != LOST
        ]
        loaded = arm.reload and not each.loads[arm.slot]
        row = [
            1 - 2 * base.team,
            friends,
            len(fighters) - friends,
            state.round == 1,
            each.seat == state.seat,
            each.done,
        ]
        row += each.fortune, each.cp, each.initiative - first, each.penalty, len(each.wounds), base.toughness
        row += arm.skill, arm.plain.weapon_damage, arm.initiative, arm.reload > 0, bool(loaded), len(arm.defences)
        row += blade.skill, blade.plain.weapon_damage, len(guns), max(guns, default=0), sum(base.armor.values()) / 4
        rows.append([*row, CLOSE in each.gaps, APART in each.gaps])
    return rows + [[0] * len(rows[0])] * (_MOST_FIGHTERS - len(rows))


def fight(game, network, rng):
    """Every turn's `standing`, the choices made in teams, and the first team's score."""
    bot, state = game.standard_bot(), game.start(Dice(rng.getrandbits(48)), events=False)
    views, positions, choices = [state.view(seat) for seat in range(len(game.names))], [], []
    while state.outcome is None:
        view = views[state.seat]
        if view.stage == stages.TURN:
            positions.append(standing(state))
        if view.stage != stages.TURN or not positions[-1][2][0]:
            state.apply(bot.choose(view, rng))
            continue
        turn = bot.turn_in_teams(view)
        sums = [option.candidate.worth for option in turn.options]
        candidates = turn.corrected(network)
        best = max(each.worth for each in candidates)
        odds = [exp((each.worth - best) / _TEMPERATURE) + 0.01 for each in candidates]
        (taken,) = rng.choices(range(len(odds)), odds)
        if len(odds) > 1:
            pairs = zip(turn.options, turn.plans, strict=True)
            inputs = [turn.situation + turn.foes[option.foe.seat] + plan for option, plan in pairs]
            total = sum(odds)
            contrast = [(place == taken) - each / total for place, each in enumerate(odds)]
            choices.append((len(positions) - 1, 1 - 2 * view.me.base.team, inputs, sums, contrast))
        state.apply(candidates[taken].action)
    winners = {game.setup.teams[seat] for seat in state.outcome.winners} or {0, 1}
    return np.array(positions, np.float32), choices, (0 in winners) / len(winners)


def chances(critic, positions):
    return 1 / (1 + np.exp(-critic(positions[..., 1:], positions[..., 0])))


def returns(values, score):
    """What each position turned out to be worth, with the critic's word taken for the distant future."""
    found, later = np.empty_like(values), score
    for index in range(len(values) - 1, -1, -1):
        found[index] = later
        later = _LAMBDA * later + (1 - _LAMBDA) * values[index]
    return found


def experience(seed, count, shipped, critic):
    """The critic's lessons and the corrections', each as columns of one length."""
    rng, network, judged, chosen = Random(seed), Network(**shipped), [], []
    for game in tables(rng, count):
        for _ in range(_FIGHTS):
            positions, choices, score = fight(game, network, rng)
            values = chances(critic, positions) if critic else np.full(len(positions), score, np.float32)
            worths = returns(values, score)
            judged.append((positions[::2].astype(np.float16), worths[::2]))
            if critic and choices:
                inputs = np.zeros((len(choices), MOST_OPTIONS, len(choices[0][2][0])), np.float16)
                contrasts, gains = np.zeros(inputs.shape[:2], np.float32), np.zeros(len(choices), np.float32)
                for row, (index, side, options, sums, contrast) in enumerate(choices):
                    value = values[index]
                    inputs[row, : len(sums)], contrasts[row, : len(sums)] = options, contrast
                    contrasts[row] *= _SLOPE * value * (1 - value)
                    gains[row] = side * (worths[index] - value) - contrasts[row, : len(sums)] @ sums
                chosen.append((inputs, contrasts, gains))
    return [[np.concatenate(column) for column in zip(*rows, strict=True)] for rows in (judged, chosen)]


def batches(lessons, rows, rng):
    """So many rows in all, each batch from all the lessons."""
    for _ in range(max(rows // _BATCH, 1)):
        picks = [rng.integers(len(lesson[0]), size=_BATCH // len(lessons) + 1) for lesson in lessons]
        parts = [[column[pick] for column in lesson] for lesson, pick in zip(lessons, picks, strict=True)]
        yield [np.concatenate(column, dtype=np.float32) for column in zip(*parts, strict=True)]


def as_toml(network):
    def line(numbers):
        return f"[{', '.join(f'{number:.4g}' for number in numbers)}]"

    rows = "".join(f"    {line(row)},\n" for row in network["rows"])
    head = "# Written by `python -m tests.systems.dzikie_pola.learning`.\n"
    return f"{head}biases = {line(network['biases'])}\noutputs = {line(network['outputs'])}\nrows = [\n{rows}]\n"


def fitted(args):
    """The network after each round."""
    rng, network, critic, learner, judged, chosen = np.random.default_rng(args.seed), UNCORRECTED, None, None, [], []
    with Pool(args.jobs, gc.set_threshold, [200_000]) as pool:  # The collector would take a quarter of the time.
        for done in range(args.rounds + 1):  # The first only teaches the critic.
            jobs = [(int(rng.integers(1 << 62)), args.tables // args.jobs, network, critic) for _ in range(args.jobs)]
            new_judged, new_chosen = zip(*pool.starmap(experience, jobs), strict=True)
            judged = [*judged[-7 * args.jobs :], *new_judged]
            chosen += [lesson for lesson in new_chosen if lesson]
            rows, rate = _PASSES * sum(len(lesson[0]) for lesson in new_judged), 1 - 0.8 * done / args.rounds
            critic = critic or Learner(64, judged[0][0][:, 0, 1:], rng)
            for positions, worths in batches(judged, rows if done else 3 * rows, rng):
                critic.learn(positions[..., 1:], positions[..., 0], worths, 0.004 * rate, logistic=True)
            if chosen:
                learner = learner or Learner(args.units, chosen[0][0][:, 1], rng, decay=0.04)
                for inputs, contrasts, gains in batches(chosen, 2 * rows, rng):
                    learner.learn(inputs, contrasts, gains, 0.003 * rate)
                network = learner.exported()
                print(f"round {done}: {sum(len(lesson[0]) for lesson in chosen):,} turns", flush=True)
                yield network


def gain(network, count, seed):
    """The bot's rate with these corrections against itself with none. A rate for each table keeps the margin honest."""
    rate = Rate()
    for index, game in enumerate(tables(Random(seed), count)):
        one, other = (DzikiePolaBot(game.terms, network=Network(**each)) for each in (network, UNCORRECTED))
        rate.samples.append(Trial.of_bots("", game, one, other).play(_FIGHTS, seed + index).mean)
        rate.fights += _FIGHTS
    return rate


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.systems.dzikie_pola.learning", description=__doc__)
    parser.add_argument("--rounds", type=int, default=60, help="each keeps about 250 MB; with 0, it only measures")
    parser.add_argument("--tables", type=int, default=160, help="in a round")
    parser.add_argument("--units", type=int, default=32, help="in the hidden layer")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--file", type=Path, default=corrections.FILE)
    args = parser.parse_args(arguments)
    for network in fitted(args) if args.rounds else ():
        args.file.write_text(as_toml(network), encoding="utf-8")
    print(f"{gain(resources.table(args.file), args.tables, args.seed)}  against no corrections")


if __name__ == "__main__":
    main()
