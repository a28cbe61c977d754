"""Many different duels at once, between bots. All that is heavy happens in the workers, even compiling."""

from __future__ import annotations

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.engine.dice import derive_seed
from builder.engine.setup import Setup
from builder.engine.simulation import DEAD_WORKER, Match
from builder.engine.workers import WorkerPool
from builder.systems import load_game
from builder.systems.character import Character
from builder.workspace.characters.build import AnyBuild, Build
from builder.workspace.measuring.rates import Series
from builder.workspace.sandbox.fights import LineUp
from builder.workspace.sandbox.seating import USUAL_BOT

T = TypeVar("T")

_FIRST_CHUNK, _LARGEST_CHUNK = 16, 128
_OPEN_GROUND = Setup()


def fighter(character: Character) -> Character:
    """A character without the bulk that no fight reads."""
    person = {"gender": None, "player": "", "appearance": ""}
    return character.model_copy(update={**person, "notes": "", "gm_notes": "", "portrait": "", "labels": ()})


def characters_alike(one: Character, other: Character) -> bool:
    """Whether two characters differ only in such things as name and notes."""
    first, second = (fighter(each).model_copy(update={"name": ""}) for each in (one, other))
    return first == second


def fight_alike(one: AnyBuild, other: AnyBuild) -> bool:
    """As `characters_alike`, and under the same rules."""
    return characters_alike(one.character, other.character) and (one.rules is other.rules or one.rules == other.rules)


@frozen
class Duel:
    """Two duels with one seed have the same dice, fight by fight."""

    character: Character
    opponent: Character
    seed: int
    bot: str = USUAL_BOT
    """It plays both sides."""


def duels_of(character: Character, opponents: Sequence[Character], seed: int, bot: str = USUAL_BOT) -> list[Duel]:
    """Each opponent has dice of its own, the same whoever meets it."""
    return [Duel(character, opponent, derive_seed(seed, number), bot) for number, opponent in enumerate(opponents)]


class DuelRunner:
    """A pool of workers, with the rules of one build and the ground and options of one set-up."""

    def __init__(self, pool: WorkerPool, build: AnyBuild, setup: Setup = _OPEN_GROUND) -> None:
        self._pool = pool
        self._ground = pickle.dumps((build.game.id, build.rules, build.campaign, replace(setup, places=())))

    def ask(self, question: Callable[[AnyBuild], T], character: Character) -> T:
        """What a function of a build returns in a worker."""
        return self.ask_all([question], character)[0]

    def ask_all(self, questions: Sequence[Callable[[AnyBuild], T]], character: Character) -> list[T]:
        """As `ask`, with the questions shared among the workers."""
        with _reporting_dead_workers():
            asked = [self._pool.submit(_answer, self._ground, question, fighter(character)) for question in questions]
            return [future.result() for future in asked]

    def play(self, duels: Sequence[Duel], played: list[Series], fights: int) -> Generator[None, None, None]:
        """Lengthen each duel's series in `played` to `fights`, all abreast. Yields whenever one has grown."""
        with closing(self.playing(duels, played, fights, _FIRST_CHUNK)) as grown:
            for _ in grown:
                yield

    def playing(
        self, duels: Sequence[Duel], played: list[Series], fights: int, first: int = _LARGEST_CHUNK // 2
    ) -> Generator[int, None, None]:
        """As `play`, yielding the place of the series that has grown. Bots warm up anew for each chunk."""
        packed = [
            pickle.dumps((fighter(duel.character), fighter(duel.opponent), duel.seed, duel.bot)) for duel in duels
        ]
        waiting = deque(_chunks([series.fights for series in played], fights, first))
        pending: deque[tuple[int, Future[Series]]] = deque()
        try:
            with _reporting_dead_workers():
                while waiting or pending:
                    while waiting and len(pending) < 3 * self._pool.size:
                        number, chunk = waiting.popleft()
                        pending.append((number, self._pool.submit(_play, self._ground, packed[number], chunk)))
                    number, future = pending.popleft()
                    played[number] = played[number].then(future.result())
                    yield number
        finally:
            for _, future in pending:
                future.cancel()


def _chunks(starts: list[int], fights: int, first: int) -> Iterator[tuple[int, range]]:
    """Short ones first, for an early estimate."""
    while any(start < fights for start in starts):
        for number, start in enumerate(starts):
            size = min(max(2 * start, first), _LARGEST_CHUNK)
            if start < fights:
                starts[number] = fights if fights - start <= 2 * size else start + size
                yield number, range(start, starts[number])


@contextmanager
def _reporting_dead_workers() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise KarabelaError(DEAD_WORKER) from error


@lru_cache(maxsize=4)
def _unpacked(ground: bytes) -> Any:
    return pickle.loads(ground)


def _build(ground: bytes, character: Character) -> AnyBuild:
    game_id, rules, campaign, _ = _unpacked(ground)
    return Build(load_game(game_id), rules, character, campaign)


def _answer(ground: bytes, question: Callable[[AnyBuild], T], character: Character) -> T:
    return question(_build(ground, character))


@lru_cache(maxsize=48)
def _match(ground: bytes, duel: bytes) -> Match:
    *characters, seed, bot = pickle.loads(duel)
    setup = replace(_unpacked(ground)[-1], seed=seed)
    return LineUp.of_teams([[_build(ground, each)] for each in characters], setup).match((bot, bot))


def _play(ground: bytes, duel: bytes, chunk: range) -> Series:
    winners = _match(ground, duel).winners(chunk)
    won, lost = (sum(1 << place for place, winner in enumerate(winners) if winner == side) for side in (0, 1))
    return Series(len(chunk), won, lost)
