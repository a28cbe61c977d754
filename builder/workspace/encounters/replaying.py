"""A change that has to play a fight through from its start, which for a large one is long enough to need a thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from builder.workspace.sandbox.live_fight import LiveFight

T = TypeVar("T")

_STEPS_TO_A_SEAT = 200
"""Making a fighter ready takes about as long as replaying so many steps for it."""
_LONG = 2_000
"""Some fifteen milliseconds."""


@dataclass(frozen=True)
class Replaying(Generic[T]):
    """Nothing has changed until `finish` is given what `play` made. Any thread may call `play`."""

    seats: int
    steps: int
    play: Callable[[], LiveFight]
    finish: Callable[[LiveFight], T]

    @property
    def is_long(self) -> bool:
        return self.seats * (self.steps + _STEPS_TO_A_SEAT) > _LONG

    def now(self) -> T:
        return self.finish(self.play())
