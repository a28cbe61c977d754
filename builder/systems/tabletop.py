"""A fight as it lies on the table, in plain data: what a page needs to draw it, and to know what a tap means.

All of it is read from one seat's view, or an onlooker's.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias

from builder.core.frozen import frozen
from builder.core.printable.cards import CardFace, Side
from builder.core.text.messages import Text
from builder.engine.events import Event
from builder.engine.protocol import Action, Game, View
from builder.engine.setup import Place
from builder.systems.base import C, Capability, R

SIDE_COLOURS = (
    ("#25599b", "#6ea6ee"),
    ("#a31f34", "#f07487"),
    ("#2c6e3f", "#79c28c"),
    ("#8f5c00", "#e4b458"),
    ("#6b3f9b", "#bb95ea"),
    ("#14707a", "#5cc6d0"),
)
"""By team: in the light palette, and in the dark one."""


@frozen
class ShownCard:
    """A card on the screen. With no side, it is a gap in a queue."""

    key: tuple[object, ...]
    """The same from one scene to the next."""
    side: Side | None
    actions: tuple[Action, ...] = ()
    reason: Text = ""
    """Why it has no actions."""
    tag: Text = ""

    @property
    def card(self) -> str:
        return self.side.id if isinstance(self.side, CardFace) else ""


class CardRow(NamedTuple):
    title: Text
    cards: Sequence[ShownCard]


class Meter(NamedTuple):
    value: int
    most: int
    words: Text


@frozen
class Plate:
    """One seat."""

    line: Text
    """A few words under its name."""
    facts: Sequence[Text] = ()
    meter: Meter | None = None
    score: int | None = None
    out: bool = False
    active: bool = False
    """Whether the turn is its. In a game with secrets, never whether it is being asked."""
    place: Place | None = None
    facing: int | None = None
    """An index of the grid's `directions`."""
    absent: bool = False


class Spot(NamedTuple):
    """Where a figure can be struck, in hundredths of its picture's width and height."""

    id: str
    label: Text
    x: int
    y: int


class Duel(NamedTuple):
    """Two seats face to face, in a game with no grid."""

    seat: int
    foe: int
    """Until the player picks another."""
    figures: Sequence[str]
    """For each seat, SVG markup of a figure that faces right, with its side's colour as `currentColor`."""
    spots: Sequence[Spot]
    distances: Sequence[Text]
    """From `seat` to each seat."""


@frozen
class Layout:
    notes: Sequence[Text] = ()
    stages: Sequence[Text] = ()
    """The parts of a game that has some, of which `stage` is under way and has come as far as `meter`."""
    stage: int = 0
    meter: Meter | None = None
    in_play: Sequence[CardRow] = ()
    hand: Sequence[CardRow] = ()
    """The cards that are the seat's to hold or to choose among."""
    piles: Sequence[CardRow] = ()
    """What it may look through."""
    shaded: Sequence[tuple[int, Sequence[Place]]] = ()
    """The cells that each team threatens."""
    duel: Duel | None = None


@frozen
class Handle:
    """How an action is picked."""

    group: Text = ""
    explanation: Text = ""
    listed: bool = True
    """Whether it has a button before its card, cell, seat or move is picked."""
    closes: bool = False
    """Whether it ends the turn or declines the prompt."""
    seat: int | None = None
    place: Place | None = None
    move: Text = ""
    """What it shares with the actions that differ from it only in their `seat` and `spot`."""
    spot: str = ""
    headline: Text = ""
    """The label of the odds that it is chosen for, if those may not be its first."""


@dataclass(frozen=True)
class Cast(Generic[C, R]):
    game: Game
    characters: Sequence[C]
    rules: R
    veiled: frozenset[int] = frozenset()
    """The seats whose figures are the GM's secret."""
    kept: dict[str, Any] = field(default_factory=dict, compare=False)
    """For whatever the game works out once for a whole fight, such as its cards' faces."""


class Tabletop(Capability[C, R], ABC):
    """The capability that `GameSystem.tabletop` returns. It needs `fights` whose views can serve an `ONLOOKER`."""

    secret_plates: ClassVar[bool] = False
    """Whether a seat may know more of the plates than an onlooker does. If not, all are sent an onlooker's."""

    @abstractmethod
    def plates(self, cast: Cast[C, R], view: View[Any]) -> Sequence[Plate]:
        """By seat."""

    @abstractmethod
    def layout(self, cast: Cast[C, R], view: View[Any], choices: Sequence[Action]) -> Layout:
        """`choices` may be picked now; they are none while another seat decides."""

    @abstractmethod
    def handle(self, cast: Cast[C, R], view: View[Any], action: Action) -> Handle: ...

    def veiled_word(self, game: Game, event: Event) -> Text:
        """A line of the log that gives away nobody's figures; empty to leave it out. Only a `Table` has need of it."""
        return ""


AnyTabletop: TypeAlias = Tabletop[Any, Any]
