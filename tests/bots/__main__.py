"""Audit a game's standard bot across its examples, generated characters and teams. See docs/bots.md.

A rate is the mean score, with a draw as an even share, and its 95% margin. The exit status is 1 if a target is missed.
"""

import argparse
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random
from time import process_time

from builder.engine.bots import make_bot
from builder.engine.dice import derive_seed
from builder.engine.setup import Setup
from builder.systems import load_game
from builder.workspace.characters.files import read_build
from tests.bots.blunders import first_blunder
from tests.bots.fitting import duel, fitted
from tests.bots.gains import overruling_rate
from tests.bots.habits import Usage, best_habits
from tests.bots.tables import cast, hook, mirrors, mixed, sides, table
from tests.bots.trials import Rate, Trial, race
from tests.engine.games import examples

MOST_FOR_A_HABIT = 0.55
MOST_AN_OPTION_COSTS = 0.03
FAIR_EXAMPLE = (0.35, 0.65)
_OPENING = 12


class Audit:
    """Each audit takes the number of fights at each table, prints what it finds, and says if the target is met."""

    def __init__(self, args):
        self.args, self.seed = args, args.seed
        self.system = system = load_game(args.game)
        self.rules = rules = system.built_in_rules.switched(*args.switch)
        own = {path.stem: read_build(path).character for path in args.file}
        everyone = own or cast(system, rules, args.characters, args.seed)
        chosen = sides(system, everyone, 0 if own else args.teams, args.seed)
        chosen = {name: side for name, side in chosen.items() if args.only.casefold() in name.casefold()}
        if not chosen:
            raise SystemExit(f"nobody's name has “{args.only}” in it")
        self.sides = chosen
        self.cast = {name: each for name, each in everyone.items() if name in chosen}
        self.mirrors, self.mixed = mirrors(system, rules, chosen), mixed(system, rules, chosen)

    def habits(self, fights=20):
        """no “always X when it is legal”, nor a pair of them, wins over 55% of any one mirror"""
        finalists = best_habits(self.mirrors, fights, self.seed, self.args.finalists)
        return max(self._confirmed(finalists, MOST_FOR_A_HABIT), default=0) <= MOST_FOR_A_HABIT

    def options(self, fights=60):
        """one more weapon, move or choice costs at most 3 points, against the same side without it"""
        trials = []
        for name, (character, *friends) in self.sides.items():
            for option, without, with_it, rules in hook(self.system, "options")(character, self.rules):
                pair = [with_it, *friends], [without, *friends]
                games = [table(self.system, rules, "", *each).game for each in (pair, pair[::-1])]
                seatings = [(game, [game.standard_bot()] * len(game.names), team) for team, game in enumerate(games)]
                trials.append(Trial(f"with {option}  [{name}]", seatings))
        print(
            f"{Rate.pooled(trial.play(fights, self.seed) for trial in trials)}  all {len(trials)} options; the worst:"
        )
        finalists = race(trials, fights, self.seed, self.args.finalists, sign=-1)
        floor = 0.5 - MOST_AN_OPTION_COSTS
        return min(self._confirmed(finalists, floor), default=1) >= floor

    def blunders(self, fights=2):
        """no decision among a fight's first twelve costs over 10 points, between unlike sides"""
        found = []
        for index, each in enumerate(self.mixed * fights):
            if blunder := first_blunder(each.game, _OPENING, self.args.confirm, derive_seed(self.seed, index)):
                found.append(blunder.kind)
                print(f"{blunder.cost}  {blunder.taken}, not {blunder.better}  [{each.name}]", flush=True)
        for (taken, better), count in Counter(found).most_common():
            print(f"{count:4}  {taken}, not {better}")
        print(f"a blunder in {len(found)} of {len(self.mixed) * fights} fights")
        return not found

    def usage(self, fights=30):
        """how often each kind of action is taken when it is legal, and which never are"""
        offered, taken = Counter(), Counter()
        for each in (*self.mirrors, *self.mixed):
            usage = Usage.at(each.game, fights, self.seed)
            offered.update(usage.offered)
            taken.update(usage.taken)
        for kind in sorted(offered):
            print(f"{taken[kind] / offered[kind]:6.1%} {taken[kind]:8,} of {offered[kind]:8,}  {' '.join(kind)}")
        print("never:", ", ".join(" ".join(kind) for kind in sorted(offered) if not taken[kind]) or "none")
        return True

    def released(self, fights=100):
        """the standard bot against the released one, both under today's rules"""
        rate = self._contest(lambda game: game.standard_bot(), hook(self.system, "released_bot"), fights)
        return rate.mean >= hook(self.system, "BEATS_RELEASED", 0.55)

    def random(self, fights=40):
        """the standard bot against the random one"""
        rate = self._contest(lambda game: game.standard_bot(), lambda game: make_bot("random", game), fights)
        return rate.mean > self._even

    def search(self, fights=4):
        """the searching bot against the standard one"""
        rates = []
        for index, each in enumerate(self.mirrors):
            rates.append(overruling_rate(each.game, make_bot("search", each.game), fights, self.seed + index))
            print(f"{rates[-1]}  {each.name}", flush=True)
        rate = Rate.pooled(rates)
        print(f"{rate}  all mirrors")
        return rate.mean > self._even

    def examples(self, fights=1000):
        """each shipped example wins 35% to 65% against the others"""
        shipped = self.cast if self.args.file else examples(self.system)
        wins = Counter()
        for one, other in combinations(shipped, 2):
            pair, setup = [shipped[one], shipped[other]], Setup(seed=self.seed)
            tally = self.system.fights().match(pair, self.rules, setup, ["standard"] * 2).play(range(fights))
            wins.update({one: tally.wins(0), other: tally.wins(1)})
            rates = f"{tally.wins(0) / fights:6.1%} to {tally.wins(1) / fights:6.1%}, {tally.draws / fights:5.1%} drawn"
            print(f"{rates}, {tally.mean_rounds():4.1f} rounds  {one} – {other}", flush=True)
        shares = {name: wins[name] / fights / (len(shipped) - 1) for name in shipped}
        for name, share in shares.items():
            print(f"{share:6.1%}  {name}, against the others")
        return all(FAIR_EXAMPLE[0] <= share <= FAIR_EXAMPLE[1] for share in shares.values())

    def fit(self, fights=8):
        """fit the bot's weights by self-play, and try the result against today's on fresh dice"""
        weights, bot_with = dict(hook(self.system, "WEIGHTS")), hook(self.system, "bot_with")
        steps = hook(self.system, "STEPS", {key: abs(weight) / 3 or 0.1 for key, weight in weights.items()})
        steps = {key: step for key, step in steps.items() if key.startswith(self.args.weights)}
        tables = [*self.mirrors, *self.mixed]

        def lead(one, other, seed):
            some = Random(seed).sample(tables, min(len(tables), self.args.tables or len(tables)))
            return duel(some, bot_with, one, other, fights, seed).mean - self._even

        found = fitted(weights, steps, lead, self.args.rounds, self.seed)
        for key in steps:
            print(f"{key} = {found[key]:.3g}  # was {weights[key]:.3g}")
        print(f"{duel(tables, bot_with, found, weights, 20 * fights, -1 - self.seed)}  against today's weights")
        return True

    @property
    def _even(self):
        return 1 / len(set(self.mirrors[0].game.setup.teams))

    def _confirmed(self, finalists, bound):
        for trial in finalists:
            print(f"{trial.confirm(self.args.confirm, self.seed, bound)}  {trial.name}", flush=True)
        return [trial.rate.mean for trial in finalists]

    def _contest(self, challenger, holder, fights):
        """The rate in the mirrors. Unlike pairs are shown too, though a lopsided one hides any difference in skill."""
        totals = {}
        for title, tables in {"mirrors": self.mirrors, "unlike pairs": self.mixed}.items():
            rates = []
            for index, each in enumerate(tables):
                trial = Trial.of_bots(each.name, each.game, challenger(each.game), holder(each.game))
                rates.append(trial.play(fights, self.seed + index))
                print(f"{rates[-1]}  {each.name}", flush=True)
            if rates:
                totals[title] = Rate.pooled(rates)
        for title, rate in totals.items():
            print(f"{rate}  all {title}")
        return totals["mirrors"]


def main(arguments=None):
    audits = {name: method.__doc__ for name, method in vars(Audit).items() if callable(method) and name[0] != "_"}
    listing = "\n".join(f"  {name:10}{text}" for name, text in audits.items())
    parser = argparse.ArgumentParser(
        "python -m tests.bots", None, __doc__, f"audits:\n{listing}", formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("game")
    parser.add_argument("audit", choices=audits)
    parser.add_argument("--fights", type=int, help="at each table; in a race, at its first stage")
    parser.add_argument("--characters", type=int, default=10, help="how many to generate")
    parser.add_argument("--teams", type=int, default=2, help="how many teams of two or three to form")
    parser.add_argument("--file", type=Path, action="append", default=[], help="only these character files")
    parser.add_argument("--only", default="", help="only the sides with this in their names; + for the teams")
    parser.add_argument("--switch", action="append", default=[], help="a switch to turn on")
    parser.add_argument("--finalists", type=int, default=5, help="how many of a race are confirmed")
    parser.add_argument("--confirm", type=int, default=2000, help="fresh fights for a finalist; more in a close case")
    parser.add_argument("--rounds", type=int, default=100, help="of fitting")
    parser.add_argument("--tables", type=int, help="how many are drawn for each round of fitting; by default, all")
    parser.add_argument("--weights", default="", help="fit only the weights whose names start so")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args(arguments)
    met = getattr(Audit(args), args.audit)(*([args.fights] if args.fights else []))
    print(f"{'done' if met else 'TARGET MISSED'} in {process_time():.0f} s of CPU")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
