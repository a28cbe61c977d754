"""What a game that can be played offers: characters, rules and a set-up go in, and the engine's `Game` comes out."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import Text, joined, msg
from builder.engine.grids import Grid
from builder.engine.protocol import Game
from builder.engine.setup import OptionValue, Setup
from builder.engine.simulation import Match
from builder.systems.base import C, Capability, R


@frozen
class Option:
    """A choice that belongs to one fight rather than to the rules, such as its environment."""

    id: str
    label: Text
    choices: Mapping[OptionValue, Text]
    """Each value with its label. The first is the default."""
    earlier: OptionValue | None = None
    """How fights were played before the option existed, if not as its default."""


class Fights(Capability[C, R], ABC):
    """The capability that `GameSystem.fights` returns."""

    arena: ClassVar[type[Grid] | None] = None
    """The grid that the game is played on, if any."""
    team_counts: ClassVar[range] = range(2, 3)
    largest_team: ClassVar[int] = 6
    largest_at_the_table: ClassVar[int] = 0
    """A side's most when a fight starts at the table, in a game that has that capability."""

    def options(self, rules: R) -> Sequence[Option]:
        """What `Setup.options` may hold."""
        return ()

    def seats(self, character: C) -> int | None:
        """Where one document sets the whole table, how many seats it asks for. It is then every seat's character."""
        return None

    def prepare(self, characters: Sequence[C], rules: R, setup: Setup) -> Game:
        """Check a set-up and compile it, with a character for each seat."""
        self._check_teams(setup, len(characters))
        if self.arena is not None:
            self.arena.of(setup).deploy(setup)
        elif setup.walls or any(setup.places) or setup.size is not None:
            raise KarabelaError(msg("this game has no arena, so it takes no walls, places or size"))
        game = self._compile(characters, rules, replace(setup, options=self._chosen(rules, setup.options)))
        if any(genders := tuple(character.gender for character in characters)):
            game.genders = genders
        return game

    def as_stored(self, rules: R, setup: Setup) -> Setup:
        """A stored fight's set-up, with the options that have come since set as that fight was played."""
        earlier = {option.id: option.earlier for option in self.options(rules) if option.earlier is not None}
        return replace(setup, options={**earlier, **setup.options})

    def match(self, characters: Sequence[C], rules: R, setup: Setup, bots: Sequence[str]) -> Match:
        """A series to simulate, with a bot's name for each team."""
        game = self.prepare(characters, rules, setup)
        swapped, order = setup.swapped()
        return Match(game, self.prepare([characters[seat] for seat in order], rules, swapped), bots)

    @abstractmethod
    def _compile(self, characters: Sequence[C], rules: R, setup: Setup) -> Game:
        """The game for a checked set-up that has every option. Illegal characters fight too, unknown ids aside."""

    def _check_teams(self, setup: Setup, characters: int) -> None:
        teams = sorted(set(setup.teams))
        if len(setup.teams) != characters or teams != list(range(len(teams))):
            raise KarabelaError(msg("each character needs one seat, in teams that are numbered from 0"))
        if len(setup.places) > characters:
            raise KarabelaError(msg("there are more starting places than characters"))
        if len(setup.names) > characters:
            raise KarabelaError(msg("there are more names than players"))
        if len(teams) not in self.team_counts:
            raise KarabelaError(msg("this game cannot be played with this number of sides: {sides}", sides=len(teams)))
        if (setup.table and not self.largest_at_the_table) or (setup.late and not setup.table):
            raise KarabelaError(msg("this fight cannot be run at the table"))
        most = self.largest_at_the_table if setup.table else self.largest_team
        starting = [team for seat, team in enumerate(setup.teams) if seat not in setup.late]
        if any(starting.count(team) > most for team in teams):
            raise KarabelaError(msg("a side can have at most {number} characters", number=most))
        if set(starting) != set(teams):
            raise KarabelaError(msg("each side needs at least one character"))

    def _chosen(self, rules: R, given: Mapping[str, OptionValue]) -> dict[str, OptionValue]:
        options = {option.id: option for option in self.options(rules)}
        for key, value in given.items():
            if key not in options:
                known = joined(options) if options else msg("none")
                raise KarabelaError(msg("there is no option “{name}”; this game has: {known}", name=key, known=known))
            if value not in options[key].choices:
                known = joined(str(choice).lower() for choice in options[key].choices)
                raise KarabelaError(msg("the option “{name}” must be one of: {known}", name=key, known=known))
        return {key: given.get(key, next(iter(option.choices))) for key, option in options.items()}
