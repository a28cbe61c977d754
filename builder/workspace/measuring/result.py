"""A simulation between two sides, for a script or a command: running it, and its figures as plain data."""

from __future__ import annotations

from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import nullcontext
from typing import Any, ParamSpec, TypeVar

from builder.core.frozen import frozen
from builder.core.text.language import ENGLISH, speaking
from builder.engine.simulation import Match, simulate
from builder.engine.tally import Tally
from builder.engine.workers import MOST_WORKERS, WorkerPool
from builder.workspace.measuring.conditions import Conditions

P = ParamSpec("P")
T = TypeVar("T")


def pool_of(jobs: int) -> WorkerPool:
    """For so many jobs. One plays in this process."""
    return WorkerPool(min(jobs, MOST_WORKERS)) if jobs > 1 else _NoWorkers(1)


class _NoWorkers(WorkerPool):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        done: Future[T] = Future()
        done.set_result(fn(*args, **kwargs))
        return done


def tallies(match: Match, fights: int, jobs: int) -> Generator[Tally, None, None]:
    """The running total; the last is the result. One job plays in this process."""
    jobs = min(jobs, fights, MOST_WORKERS)
    with WorkerPool(jobs) if jobs > 1 else nullcontext() as pool:
        yield from simulate(match, fights, pool, jobs)


@frozen
class SimulationResult:
    """What `karabela sim --json` prints: see docs/fights.md. Each list but `interval` has an entry for each side."""

    fights: int
    wins: list[int]
    draws: int
    interval: list[float]
    """The 95% interval of the first side's win rate."""
    decisions: int
    seed: int
    bots: list[str]
    rounds: dict[str, Any]
    endings: dict[str, int]
    deaths: list[int]
    usage: list[dict[str, int]]
    typical: list[dict[str, int] | None]
    conditions: dict[str, str]

    @classmethod
    def of(cls, match: Match, tally: Tally, conditions: Conditions) -> SimulationResult:
        with speaking(ENGLISH):
            named = {name: str(words) for name, words in conditions.columns().items()}
        sides = range(len(match.bots))
        return cls(
            tally.fights,
            [tally.wins(side) for side in sides],
            tally.draws,
            list(tally.interval()),
            tally.decisions,
            match.games[0].setup.seed,
            list(match.bots),
            {"mean": tally.mean_rounds(), "median": tally.median_rounds(), "histogram": tally.histogram()},
            tally.reasons(),
            [tally.deaths[side] for side in sides],
            [tally.usage(side) for side in sides],
            [
                at if at is None else {"seed": match.seed(at), "swapped": bool(at % 2)}
                for at in map(tally.typical, sides)
            ],
            named,
        )
