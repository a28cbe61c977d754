"""Several characters against the same opponents on the same dice, so that they can be compared fight by fight."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from math import hypot

from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg
from builder.systems.character import Character
from builder.workspace.measuring.duels import Duel, DuelRunner, duels_of
from builder.workspace.measuring.rates import Estimate, Series, gain, win_rate
from builder.workspace.sandbox.seating import USUAL_BOT

SECOND_STYLE = "casual"
"""The bot with which a finding is checked."""


@frozen
class Comparison:
    """A character before and after a change. Each has a series for each opponent."""

    before: tuple[Series, ...]
    after: tuple[Series, ...]

    @property
    def gain(self) -> Estimate:
        return gain(self.after, self.before)

    @property
    def rates(self) -> tuple[Estimate, Estimate]:
        return win_rate(self.before), win_rate(self.after)

    def by_opponent(self) -> list[tuple[Estimate, Estimate]]:
        return [(win_rate([old]), win_rate([new])) for old, new in zip(self.before, self.after, strict=True)]


def depends_on_style(usual: Estimate, second: Estimate | None) -> bool:
    """Whether a clear gain loses over half of itself in the second style of play, and by more than chance."""
    if second is None or usual.low <= 0:
        return False
    return second.value < usual.value / 2 and usual.value - second.value > hypot(usual.margin, second.margin)


def style_note(usual: Estimate, second: Estimate) -> Text:
    """What the second style of play made of a gain."""
    figures = {"gain": 100 * second.value, "margin": 100 * second.margin}
    if depends_on_style(usual, second):
        return msg(
            "The answer depends on the style of play. Between casual bots the gain is {gain:+.1f} points, "
            "give or take {margin:.1f}.",
            **figures,
        )
    if second.low > 0:
        return msg("It also holds between casual bots: {gain:+.1f} points, give or take {margin:.1f}.", **figures)
    return msg("Between casual bots it is unclear: {gain:+.1f} points, give or take {margin:.1f}.", **figures)


def each_of(fights: float, duels: int) -> int:
    """Some fights shared among duels. An even number, since every other fight swaps the sides."""
    return 2 * max(round(fights / (2 * duels)), 1)


class Trial:
    """Entrants are known by their places in the list that it began with."""

    def __init__(
        self,
        runner: DuelRunner,
        entrants: Sequence[Character],
        opponents: Sequence[Character],
        seed: int,
        bot: str = USUAL_BOT,
    ) -> None:
        self._runner, self._foes = runner, len(opponents)
        self._duels: list[Duel] = [duel for each in entrants for duel in duels_of(each, opponents, seed, bot)]
        self._played = [Series()] * len(self._duels)
        self.left = list(range(len(entrants)))
        """Those who still take part."""
        self.fights = 0

    @property
    def abreast(self) -> bool:
        """Whether all who are left have met every opponent equally often."""
        return len({series.fights for entrant in self.left for series in self.series(entrant)}) == 1

    def play(self, more: int) -> Generator[None, None, None]:
        """So many more fights for each who is left, against each opponent. Yields whenever some have been played."""
        places = [entrant * self._foes + foe for entrant in self.left for foe in range(self._foes)]
        played = [self._played[place] for place in places]
        for number in self._runner.playing([self._duels[place] for place in places], played, played[0].fights + more):
            self.fights += played[number].fights - self._played[places[number]].fights
            self._played[places[number]] = played[number]
            yield

    def series(self, entrant: int) -> tuple[Series, ...]:
        return tuple(self._played[entrant * self._foes : (entrant + 1) * self._foes])

    def rate(self, entrant: int) -> Estimate:
        return win_rate(self.series(entrant))

    def comparison(self, before: int, after: int) -> Comparison:
        return Comparison(self.series(before), self.series(after))
