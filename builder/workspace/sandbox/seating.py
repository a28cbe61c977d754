"""A fight before it starts: who sits where, who plays each seat, and under which switches. It never changes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg
from builder.engine.grids import FAR, Grid
from builder.engine.real_dice import APP
from builder.engine.setup import Place, Setup
from builder.workspace.characters.build import AnyBuild
from builder.workspace.sandbox.fights import LineUp, host_among, new_seed

if TYPE_CHECKING:
    from builder.workspace.storage.library import Library

Player: TypeAlias = str | None
"""A bot's name, or None for a person."""

USUAL_BOT = "standard"


@frozen
class Seat:
    build: AnyBuild
    team: int
    player: Player = USUAL_BOT
    place: Place | None = None
    dice: str = APP
    """Where its dice come from at the start: one of `real_dice.SOURCES`."""
    late: bool = False
    """Whether it is absent until the GM brings it in."""
    name: str = ""
    """Its player's own, where one document sets the whole table."""


@dataclass(frozen=True)
class Seating:
    seats: tuple[Seat, ...]
    setup: Setup
    """The terrain, options and seed. Its teams, places, names and late seats are not read: the seats hold those."""
    switches: Mapping[str, bool] = field(default_factory=dict)
    """Laid over the host's rules."""
    campaign_id: str = ""
    """A campaign by whose rules all play, members or not, as in one of its encounters."""

    @classmethod
    def of(cls, line_up: LineUp, players: Sequence[Player], dice: Sequence[str] = ()) -> Seating:
        """A line-up, with a player for each seat."""
        setup = line_up.setup
        if len(players) != len(line_up.builds):
            raise KarabelaError(msg("each seat needs one player"))
        dice = dice if len(dice) == len(players) else [APP] * len(players)
        seats = tuple(
            Seat(build, setup.teams[n], players[n], setup.place_of(n), dice[n], n in setup.late, setup.name_of(n))
            for n, build in enumerate(line_up.builds)
        )
        return cls(seats, setup, {key: switch.on for key, switch in line_up.host.rules.switches.items()})

    @classmethod
    def facing(cls, build: AnyBuild, opponent: AnyBuild) -> Seating:
        """A person's character against bots. Where one document sets the whole table, there is no opponent."""
        fights = LineUp((build,), Setup()).fights
        count = fights.seats(build.character)
        if count is not None:
            opponent, count = build, min(max(count, fights.team_counts[0]), fights.team_counts[-1])
        others = (Seat(opponent, team) for team in range(1, count or fights.team_counts[0]))
        return cls((Seat(build, 0, None), *others), Setup(seed=new_seed()))

    @property
    def host(self) -> AnyBuild:
        """Whose rules all play by, before the switches."""
        return host_among([seat.build for seat in self.seats])

    @cached_property
    def line_up(self) -> LineUp:
        rules = self.switched(self.host).rules
        places = tuple(seat.place for seat in self.seats)
        setup = replace(self.setup, teams=tuple(seat.team for seat in self.seats), places=places if any(places) else ())
        late = tuple(number for number, seat in enumerate(self.seats) if seat.late)
        names = tuple(seat.name for seat in self.seats)
        setup = replace(setup, late=late, names=names if any(names) else ())
        return LineUp(tuple(replace(seat.build, rules=rules) for seat in self.seats), setup)

    @property
    def dice(self) -> tuple[str, ...]:
        return tuple(seat.dice for seat in self.seats)

    def afresh(self) -> Seating:
        """To be played from its start, without those who joined later."""
        return replace(self, seats=tuple(seat for seat in self.seats if not seat.late))

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.seats)

    @property
    def sides(self) -> int:
        return max(seat.team for seat in self.seats) + 1

    @property
    def shares_one_document(self) -> bool:
        """Whether the first seat's document sets the whole table, as a card mix does."""
        return self.line_up.fights.seats(self.seats[0].build.character) is not None

    @property
    def grid(self) -> Grid | None:
        arena = self.line_up.fights.arena
        return None if arena is None else arena.of(self.line_up.setup)

    def switched(self, build: AnyBuild) -> AnyBuild:
        """A character with the switches laid over its rules."""
        rules = build.rules
        for key, on in self.switches.items():
            if key in rules.switches and rules.on(key) != on:
                rules = rules.switched(key, on=on)
        return replace(build, rules=rules)

    def side(self, team: int) -> list[int]:
        """The seats of a team."""
        return [number for number, seat in enumerate(self.seats) if seat.team == team]

    def may_add(self, team: int) -> bool:
        """Whether a team has room. The one after the last is a new side."""
        fights = self.line_up.fights
        return len(self.side(team)) < fights.largest_team if team < self.sides else team + 1 in fights.team_counts

    def may_remove(self, seat: int) -> bool:
        return len(self.side(self.seats[seat].team)) > 1 or self.sides - 1 in self.line_up.fights.team_counts

    def warnings(self) -> list[Text]:
        """What is odd, but stops no fight."""
        illegal = dict.fromkeys(build.character.name for build in self.line_up.builds if not build.report.legal)
        warnings: list[Text] = [msg("{name} is not legal, but may still play.", name=name) for name in illegal]
        grid = self.grid
        if grid is not None:
            first, *others = grid.deploy(self.line_up.setup)
            if any(grid.walk[first][cell] == FAR for cell in others):
                warnings.append(msg("Walls cut some of the fighters off from the others."))
        return warnings

    def with_seat(self, build: AnyBuild, team: int) -> Seating:
        return replace(self, seats=tuple(sorted((*self.seats, Seat(build, team)), key=lambda seat: seat.team)))

    def without_seat(self, seat: int) -> Seating:
        """A side that is left empty goes too."""
        kept = [each for number, each in enumerate(self.seats) if number != seat]
        teams = sorted({each.team for each in kept})
        return replace(self, seats=tuple(replace(each, team=teams.index(each.team)) for each in kept))

    def changing(self, seat: int, **changes: Any) -> Seating:
        """With some of one seat's fields replaced. With another character, the rules are again the host's."""
        seats = (replace(each, **changes) if number == seat else each for number, each in enumerate(self.seats))
        return replace(self, seats=tuple(seats), campaign_id="" if "build" in changes else self.campaign_id)

    def with_setup(self, **changes: Any) -> Seating:
        """With some of the set-up's fields replaced. Walls and places that the arena no longer has are dropped."""
        setup, arena = replace(self.setup, **changes), self.line_up.fights.arena
        if arena is None:
            return replace(self, setup=setup)
        size = arena.size_of(replace(self.line_up.setup, **changes))
        inside = set(arena.of(replace(setup, size=size, walls=())).outline)
        floor = inside.difference(setup.walls)
        seats = tuple(seat if seat.place in floor else replace(seat, place=None) for seat in self.seats)
        return replace(self, seats=seats, setup=replace(setup, walls=tuple(sorted(inside - floor))))

    def with_own_arena(self) -> Seating:
        """Ready to be built on: walls that the game supplies become the set-up's own, with their arena's size."""
        grid = self.grid
        if grid is None or grid.walls == set(self.setup.walls):
            return self
        return self.with_setup(size=grid.size, walls=tuple(grid.walls))

    def with_usual_arena(self) -> Seating:
        seats = tuple(replace(seat, place=None) for seat in self.seats)
        return replace(self, seats=seats, setup=replace(self.setup, size=None, walls=()))

    def with_switch(self, key: str, on: bool) -> Seating:
        return replace(self, switches={**self.switches, key: on})

    def refreshed(self, library: Library, unsaved: Iterable[AnyBuild] = ()) -> Seating:
        """With each character as `as_it_is_now` has it. An option that the rules no longer offer is dropped."""
        campaign, unsaved = library.find_campaign(self.campaign_id), list(unsaved)
        builds = (as_it_is_now(seat.build, library, unsaved) for seat in self.seats)
        seats = tuple(
            replace(seat, build=build.under(campaign) if campaign else build)
            for seat, build in zip(self.seats, builds, strict=True)
        )
        fresh = replace(self, seats=seats)
        if not self.setup.options or fresh.host.rules is self.host.rules:
            return fresh
        offered = {option.id: option.choices for option in fresh.line_up.fights.options(fresh.host.rules)}
        options = {key: value for key, value in self.setup.options.items() if value in offered.get(key, ())}
        return replace(fresh, setup=replace(self.setup, options=options))


def as_it_is_now(build: AnyBuild, library: Library, unsaved: Iterable[AnyBuild] = ()) -> AnyBuild:
    """A character as the library has it, or with its `unsaved` edits.

    One that the library does not hold, such as an encounter's foe, stays as it was, under its campaign as that is now.
    """
    if key := build.character.id:
        edited = next((each for each in unsaved if each.character.id == key), None)
        held = edited or (library.get(key) if library.holds(key) else None)
        if held and held.game is build.game:
            return held
    campaign = build.campaign and library.campaigns.get(build.campaign.id)
    return build.under(campaign) if campaign else build
