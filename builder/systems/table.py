"""What a game offers a GM who runs its fights on the engine, at the table: everyone in brief, and the choices."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from builder.core.frozen import frozen
from builder.core.text.messages import Text
from builder.engine.events import Event
from builder.engine.protocol import Action, Game, Odds, View
from builder.systems.base import C, Capability, R
from builder.systems.refereeing import Health

Stress: TypeAlias = Literal["heading", "turn", "harm", "good", "plain", "quiet"]
"""How a line of the log stands out."""


@frozen
class Brief:
    """A fighter on one row."""

    figures: Sequence[str]
    """One for each of `Table.columns`."""
    harm: str
    """Its wounds in two or three signs, with a star for whatever else alters its rolls."""
    line: Text
    """What else matters now, the most urgent first."""
    facts: Sequence[Text]
    """All of it, at length."""
    precedence: int = 0
    """Of those who are not resting, the highest acts next."""
    resting: bool = False
    """Whether it will start nothing more this round."""


class Strike(NamedTuple):
    """An attack, as the three choices that make it. `place` is empty where the dice choose that."""

    foe: int
    move: str
    place: str


@frozen
class Offer:
    action: Action
    label: Text
    foe: int | None = None
    """Whom it is aimed at, if there is one like it for each foe."""


@frozen
class Menu:
    """A decision's actions, legal or not. Each keeps its place from one decision to the next, so keys can be learnt."""

    moves: Mapping[str, tuple[Text, Text]] = field(default_factory=dict)
    """By id, a name and its figures."""
    places: Mapping[str, Text] = field(default_factory=dict)
    strikes: Mapping[Strike, Action] = field(default_factory=dict)
    others: Sequence[Offer] = ()
    declining: Offer | None = None
    """Passing, or the like."""
    title: Text = ""
    """What the strikes are here, such as a counterattack."""
    distances: Mapping[int, Text] = field(default_factory=dict)
    """To each foe."""


class Table(Capability[C, R], ABC):
    """The capability that `GameSystem.table` returns. It needs `referee`, and `fights` that take rulings."""

    luck: ClassVar[str] = ""
    """The id of the figure that is `Health.luck`."""
    keep: ClassVar[Action | None] = None
    """The action that lets a roll stand. A bot takes it without asking."""

    @abstractmethod
    def columns(self, view: View[Any]) -> Sequence[tuple[Text, Text]]:
        """The roster's figures: each one's heading of a few letters, and its name."""

    @abstractmethod
    def brief(self, view: View[Any]) -> Brief:
        """The view's own fighter."""

    @abstractmethod
    def menu(self, view: View[Any]) -> Menu:
        """For the seat that decides."""

    @abstractmethod
    def opposed(self, view: View[Any]) -> tuple[int, int] | None:
        """The attacker and the target of the blow under way, if one is."""

    @abstractmethod
    def wounds_ruling(self, seat: int, health: Health, rules: R) -> Action:
        """The ruling that gives a fighter these wounds."""

    @abstractmethod
    def stress(self, event: Event) -> Stress: ...

    def prospect(self, view: View[Any], action: Action) -> Odds | None:
        """The chance that an action does what it is chosen for. Shown bare, it must never be that of a misfortune."""
        return next(iter(view.odds(action)), None)

    def word(self, game: Game, event: Event) -> Text:
        """A line of the log, which may be briefer than the game's own."""
        return game.word(event)


AnyTable: TypeAlias = Table[Any, Any]
