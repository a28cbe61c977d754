"""One bot against another on paired dice, and a race that spends its fights on the trials that might matter."""

from dataclasses import dataclass, field
from math import sqrt

from builder.engine.bots import bot_stream, play_out
from builder.engine.dice import Dice, derive_seed

_FRESH = 1 << 40
"""Added to a seed for dice that no race has seen."""
_KEPT = 3
"""Each stage of a race keeps one trial in so many, and plays as many times more fights."""


def share(outcome, teams, team):
    """1 if `team` has won, 0 if it has lost, and an even share of a draw."""
    winners = {teams[seat] for seat in outcome.winners} or set(teams)
    return (team in winners) / len(winners)


def score(game, bots, team, seed):
    state = game.start(Dice(seed), events=False)
    play_out(state, bots, bot_stream(seed))
    return share(state.outcome, game.setup.teams, team)


@dataclass
class Rate:
    """A mean score. Each sample is the mean of the fights that shared a seed, so that the interval is honest."""

    samples: list = field(default_factory=list)
    fights: int = 0

    @classmethod
    def pooled(cls, rates):
        rates = list(rates)
        return cls([sample for rate in rates for sample in rate.samples], sum(rate.fights for rate in rates))

    @property
    def mean(self):
        return sum(self.samples) / len(self.samples)

    @property
    def error(self):
        mean, count = self.mean, len(self.samples)
        return sqrt(sum((sample - mean) ** 2 for sample in self.samples) / max(count - 1, 1) / count)

    def __str__(self):
        return f"{self.mean:6.1%} ± {1.96 * self.error:5.1%} of {self.fights:6,}"


class Trial:
    """Each seed is played once for each of `seatings`: a game, a bot for each seat, and the team that is judged."""

    def __init__(self, name, seatings):
        self.name, self.seatings, self.rate = name, seatings, Rate()

    @classmethod
    def of_bots(cls, name, game, challenger, holder):
        """The challenger takes each team in turn, so a bot against itself scores exactly its share."""
        teams = game.setup.teams
        seated = [(game, [challenger if own == team else holder for own in teams], team) for team in sorted(set(teams))]
        return cls(name, seated)

    def play(self, fights, seed):
        """Play on until there have been so many fights."""
        rate = self.rate
        while rate.fights < fights:
            dice = derive_seed(seed, len(rate.samples))
            rate.samples.append(sum(score(*seating, dice) for seating in self.seatings) / len(self.seatings))
            rate.fights += len(self.seatings)
        return rate

    def confirm(self, fights, seed, bound=None):
        """Forget the dice on which it was picked, and measure it on fresh ones: longer while `bound` is in doubt."""
        self.rate = Rate()
        for times in (1, 2, 4, 8):
            rate = self.play(times * fights, seed + _FRESH)
            if bound is None or abs(rate.mean - bound) > 1.96 * rate.error:
                break
        return rate


def race(trials, fights, seed, finalists, sign=1):
    """The trials that may score highest (or lowest, with a `sign` of -1), by successive halving."""
    trials = list(trials)
    while True:
        for trial in trials:
            trial.play(fights, seed)
        trials.sort(key=lambda trial: -(sign * trial.rate.mean + trial.rate.error))
        trials = trials[: max(len(trials) // _KEPT, finalists)]
        if len(trials) <= finalists:
            return trials
        fights *= _KEPT
