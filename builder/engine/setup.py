"""How a game is set up: who is on which team, where they stand, the terrain, the options and the seed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field, replace
from typing import TypeAlias

from builder.core.frozen import frozen

Place: TypeAlias = tuple[int, int]
"""A square's column and row from 0, or a hex's axial coordinates from the centre."""

OptionValue: TypeAlias = bool | int | str


@frozen
class Setup:
    """With the characters and the rules, all that a game starts from."""

    teams: tuple[int, ...] = (0, 1)
    """Each seat's team, numbered from 0. Where all play for themselves, each seat is a team."""
    places: tuple[Place | None, ...] = ()
    """Where each seat starts. A seat with None, or beyond the end, is placed by the grid."""
    walls: tuple[Place, ...] = ()
    size: int | None = None
    """A square arena's side or a hex field's radius, if not the usual one."""
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    """The game's own choices, such as an environment. `Fights.prepare` fills in the defaults."""
    seed: int = 0
    table: bool = False
    """Whether a GM runs it at the table, where more may fight, and for longer."""
    late: tuple[int, ...] = ()
    """At the table: the seats that are absent until a ruling brings them in."""
    names: tuple[str, ...] = ()
    """Where one document sets the whole table: the players' own names. A seat without one has the game's."""

    @classmethod
    def of_teams(cls, *sizes: int, seed: int = 0) -> Setup:
        """Teams of these sizes, seated one team after another."""
        return cls(tuple(team for team, size in enumerate(sizes) for _ in range(size)), seed=seed)

    def scores(self, winner: int | None) -> tuple[float, ...]:
        """Each seat's score when team `winner` has won, or when nobody has."""
        return tuple([0.5 if winner is None else float(team == winner) for team in self.teams])

    def place_of(self, seat: int) -> Place | None:
        return self.places[seat] if seat < len(self.places) else None

    def name_of(self, seat: int) -> str:
        return self.names[seat] if seat < len(self.names) else ""

    def swapped(self) -> tuple[Setup, tuple[int, ...]]:
        """The set-up with its teams in reverse order, and for each of its seats the seat that it was.

        Teams exchange their default ends of the arena; whoever was given a place keeps it.
        """
        last = max(self.teams)
        order = tuple(sorted(range(len(self.teams)), key=lambda seat: -self.teams[seat]))
        teams = tuple(last - self.teams[seat] for seat in order)
        places, late = tuple(map(self.place_of, order)) if self.places else (), tuple(map(order.index, self.late))
        names = tuple(map(self.name_of, order)) if self.names else ()
        return replace(self, teams=teams, places=places, late=late, names=names), order
