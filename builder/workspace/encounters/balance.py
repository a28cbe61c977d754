"""How an encounter is likely to go, and the search for foes that make it as hard as the GM wants."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from dataclasses import replace
from enum import Flag, auto
from functools import cache
from itertools import count
from math import hypot
from typing import NamedTuple, TypeAlias, TypeVar

from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg
from builder.engine.dice import derive_seed
from builder.engine.simulation import simulate
from builder.engine.tally import Tally
from builder.workspace.characters.build import AnyBuild
from builder.workspace.encounters.encounter import FOES, PARTY, Encounter
from builder.workspace.encounters.recruits import at_strength, generator_of, reinforced
from builder.workspace.measuring.rates import Estimate
from builder.workspace.measuring.trials import SECOND_STYLE
from builder.workspace.sandbox.seating import USUAL_BOT

T = TypeVar("T")

FIGHTS = 400
"""Enough for a margin of five points at most."""
TOLERANCE = 0.07
_NEAR_ENOUGH = 0.04
_BATCHES = (24, 56, 120)
"""A trial ends after any of these at which it is clearly too easy or too hard."""
_MOST_CONFIRMATIONS = 3


@frozen
class EncounterDifficulty:
    label: Text
    chance: float
    """That the party wins."""


DIFFICULTIES = {
    "easy": EncounterDifficulty(msg("encounter::Easy"), 0.9),
    "moderate": EncounterDifficulty(msg("Moderate"), 0.75),
    "even": EncounterDifficulty(msg("Even"), 0.5),
    "desperate": EncounterDifficulty(msg("Desperate"), 0.25),
}


class BalanceBy(Flag):
    """What Balance may change about the foes."""

    NUMBER = auto()
    STRENGTH = auto()


@frozen
class Balancing:
    """How the search stands. The last has `done`, and a tally of fights that had no part in choosing these foes."""

    encounter: Encounter
    tally: Tally
    target: float
    confirming: bool = False
    done: bool = False
    second_style: Tally | None = None
    """The chosen foes' fights between bots that play in another style."""

    @property
    def depends_on_style(self) -> bool:
        """Whether that style moves the chance by more than the tolerance, and more than luck would."""
        if not (self.done and self.second_style):
            return False
        usual, second = (Estimate.of_wins(each.wins(PARTY), each.fights) for each in (self.tally, self.second_style))
        return abs(usual.value - second.value) > max(TOLERANCE, hypot(usual.margin, second.margin))

    @property
    def confirmed(self) -> bool:
        return self.done and abs(win_rate(self.tally) - self.target) <= TOLERANCE


def win_rate(tally: Tally) -> float:
    return tally.wins(PARTY) / max(tally.fights, 1)


def nearest_difficulty(tally: Tally) -> EncounterDifficulty:
    return min(DIFFICULTIES.values(), key=lambda difficulty: abs(difficulty.chance - win_rate(tally)))


def odds_of(
    encounter: Encounter,
    seed: int = 0,
    fights: int = FIGHTS,
    pool: Executor | None = None,
    workers: int = 1,
    bot: str = USUAL_BOT,
) -> Generator[Tally, None, None]:
    """The running tally of bots playing both sides."""
    yield from simulate(encounter.line_up(seed).match([bot, bot]), fights, pool, workers)


def balance(
    encounter: Encounter, target: float, levers: BalanceBy, seed: int, pool: Executor | None = None, workers: int = 1
) -> Generator[Balancing, None, None]:
    """Find the foes that give the party a `target` chance, or the nearest to it. Close the generator to cancel."""
    yield from _Search(encounter, target, seed, pool, workers).run(levers)


class _Foes(NamedTuple):
    number: int
    steps: int = 0
    """Each makes one of them, in turn, stronger by one."""


_Steps: TypeAlias = Generator[Balancing, None, T]


class _Search:
    def __init__(self, encounter: Encounter, target: float, seed: int, pool: Executor | None, workers: int) -> None:
        self._encounter, self._target, self._pool, self._workers = encounter, target, pool, workers
        self._npcs = generator_of(encounter)
        self._seeds = (derive_seed(seed, index) for index in count())
        self._evidence: dict[_Foes, Tally] = {}
        self._band: Callable[[int], list[AnyBuild]] = cache(lambda number: reinforced(encounter, number, seed))
        self._changed: Callable[[int, int], AnyBuild] = cache(self._foe)

    def run(self, levers: BalanceBy) -> _Steps[None]:
        confirmations: dict[_Foes, Tally] = {}
        for _ in range(_MOST_CONFIRMATIONS):
            foes = yield from self._choose(levers, _NEAR_ENOUGH if confirmations else TOLERANCE)
            if foes in confirmations:  # Few fights may have made the runner-up look worse than it is.
                near = [each for each in self._evidence if abs(self._excess(each)) <= 2 * TOLERANCE]
                if not (others := [each for each in near if each not in confirmations]):
                    break
                foes = self._nearest(others)
            confirmations[foes] = tally = yield from self._play(foes, FIGHTS, Tally(), confirming=True)
            self._evidence[foes] = self._evidence[foes].merged(tally)
            if abs(win_rate(tally) - self._target) <= TOLERANCE:
                break
        best = min(confirmations, key=lambda foes: abs(win_rate(confirmations[foes]) - self._target))
        standing = self._standing(best, confirmations[best], confirming=True)
        for tally in odds_of(standing.encounter, next(self._seeds), FIGHTS, self._pool, self._workers, SECOND_STYLE):
            yield (standing := replace(standing, second_style=tally))
        yield replace(standing, done=True)

    def _choose(self, levers: BalanceBy, slack: float) -> _Steps[_Foes]:
        fights = self._encounter.game.fights()
        most = fights.largest_team if fights else 1
        numbers, number = range(1, most + 1), min(len(self._encounter.foes), most)
        if BalanceBy.STRENGTH not in levers:
            return (yield from self._bisect(_Foes, numbers, number, 1))
        # The GM chose these foes, so their number changes only where their strength is not enough.
        tried = [(yield from self._by_strength(number))]
        step = 1 if self._excess(tried[0]) > 0 else -1
        while BalanceBy.NUMBER in levers and step * self._excess(tried[-1]) > slack and number + step in numbers:
            number += step
            tried.append((yield from self._by_strength(number)))
        return self._nearest(tried)

    def _by_strength(self, number: int) -> _Steps[_Foes]:
        strengths = self._npcs.strengths(self._encounter.rules)
        present = [self._npcs.strength_of(foe.character) for foe in self._band(number) if not foe.is_quick]
        if not present:  # Stat blocks are as strong as the GM has said.
            return (yield from self._bisect(lambda steps: _Foes(number, steps), range(1), 0, 1))
        down, up = max(max(present) - strengths[0], 0), max(strengths[-1] - min(present), 0)
        ladder = range(-down * number, up * number + 1)
        return (yield from self._bisect(lambda steps: _Foes(number, steps), ladder, 0, number))

    def _bisect(self, foes_at: Callable[[int], _Foes], ladder: range, rung: int, stride: int) -> _Steps[_Foes]:
        """Stride away from `rung` until the target is passed, and then close in on it."""
        low, high, tried = ladder[0], ladder[-1], []
        while low <= high:
            tried.append(foes := foes_at(rung))
            yield from self._try(foes)
            if abs(excess := self._excess(foes)) <= _NEAR_ENOUGH:
                break
            low, high = (rung + 1, high) if excess > 0 else (low, rung - 1)
            if low > ladder[0] and high < ladder[-1]:
                rung = (low + high) // 2
            else:
                rung, stride = min(max(rung + (stride if excess > 0 else -stride), low), high), stride * 2
        return self._nearest(tried)

    def _try(self, foes: _Foes) -> _Steps[None]:
        for batch in () if foes in self._evidence else _BATCHES:
            self._evidence[foes] = tally = yield from self._play(foes, batch, self._evidence.get(foes, Tally()))
            least, most = tally.interval(PARTY)
            if not least <= self._target <= most:
                break

    def _play(self, foes: _Foes, fights: int, so_far: Tally, confirming: bool = False) -> _Steps[Tally]:
        standing = self._standing(foes, so_far, confirming)
        for tally in odds_of(standing.encounter, next(self._seeds), fights, self._pool, self._workers):
            standing = replace(standing, tally=so_far.merged(tally))
            yield standing
        return standing.tally

    def _standing(self, foes: _Foes, tally: Tally, confirming: bool) -> Balancing:
        number, steps = foes
        builds = [self._changed(place, (steps + number - 1 - place) // number) for place in range(number)]
        return Balancing(self._encounter.with_side(FOES, builds), tally, self._target, confirming)

    def _foe(self, place: int, shift: int) -> AnyBuild:
        foe = self._band(place + 1)[place]
        return at_strength(self._encounter, foe, self._npcs.strength_of(foe.character) + shift)

    def _excess(self, foes: _Foes) -> float:
        """By how much the party wins too often."""
        return win_rate(self._evidence[foes]) - self._target

    def _nearest(self, tried: Iterable[_Foes]) -> _Foes:
        """Of those that are equally far off, the last tried, which lies furthest towards the target."""
        return min(reversed(list(tried)), key=lambda foes: abs(self._excess(foes)))
