"""What a result was measured under: in words, and how that differs from the way things stand now."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from builder.core.text.messages import Text, joined, msg, plural, term
from builder.engine.grids import HexGrid
from builder.engine.setup import OptionValue, Place, Setup
from builder.systems.fights import Option
from builder.workspace.characters.build import AnyBuild
from builder.workspace.measuring.duels import characters_alike
from builder.workspace.sandbox.fights import LineUp
from builder.workspace.sandbox.seating import USUAL_BOT

_BOTS = {
    "standard": msg("standard bot"),
    "search": msg("strong bot"),
    "random": msg("random bot"),
    "casual": msg("casual bot"),
}
_MOST_NAMED = 3

Opponents: TypeAlias = "AnyBuild | Sequence[AnyBuild] | None"
"""Each is met alone. None is the standard set."""


def listed(opponents: Opponents) -> tuple[AnyBuild, ...]:
    return tuple(opponents) if isinstance(opponents, Sequence) else (opponents,) if opponents else ()


@dataclass(frozen=True)
class Conditions:
    """All that a measured figure depends on, but the number of fights."""

    host: AnyBuild
    """Its rules and campaign are everyone's."""
    builds: tuple[AnyBuild, ...]
    setup: Setup = field(default_factory=Setup)
    bots: tuple[str, ...] = (USUAL_BOT,)
    """One for each side, or one for all."""
    seeded: bool = False
    """Whether the seed is the user's to choose, and so one of the conditions."""

    @classmethod
    def of(cls, line_up: LineUp, bots: Sequence[str] = (USUAL_BOT,), *, seeded: bool = False) -> Conditions:
        return cls(line_up.host, line_up.builds, line_up.setup, tuple(bots), seeded)

    @classmethod
    def of_duels(cls, build: AnyBuild, opponent: Opponents) -> Conditions:
        """As the advisor and `measure` play: in the usual arena, under the build's rules. None is the standard set."""
        return cls(build, (build, *listed(opponent)))

    def sentence(self, *, brief: bool = False) -> Text:
        """One line. A `brief` one names only the options that are not the usual ones."""
        on, options = self._switches_on(), self._options(unusual=brief)
        switches = msg("switches on: {names}", names=joined(on)) if on else msg("no switches on")
        parts = [
            self._rules(),
            *self._ground(),
            *(options or ([msg("usual options")] if self._offered() else [])),
            *([switches] if self.host.rules.switches else []),
            self._bots(),
            *([msg("seed {seed}", seed=str(self.setup.seed))] if self.seeded else []),
        ]
        return msg("Measured under: {conditions}.", conditions=joined(parts, " · "))

    def columns(self) -> dict[str, Text]:
        """For a spreadsheet or a script. A cell that does not apply is empty."""
        names = [build.character.name for build in self.builds]
        return {
            "characters": joined(names if len(names) > 1 else [*names, msg("the standard set")], "; "),
            "rules": self._rules(),
            "arena": self._arena(),
            "walls": _spelt(self._walls()),
            "places": _spelt(self.setup.places),
            "options": joined(self._options(), "; "),
            "switches": joined(self._switches_on(), "; "),
            "bots": joined(self.bots, "; "),
            "seed": str(self.setup.seed) if self.seeded else "",
        }

    def changes(self, now: Conditions) -> list[Text]:
        """What is otherwise `now`, each in a few words. If nothing is, a figure measured under these still holds."""
        if now.host.game is not self.host.game:
            return [msg("changed::the game")]
        was, switched = self.setup, now.host.rules.switches != self.host.rules.switches
        differing = [
            (msg("changed::the rules"), not self._has_the_rules_of(now)),
            (msg("changed::the switches"), switched),
            (msg("changed::the arena"), now._size() != self._size()),
            (msg("changed::the walls"), set(now._walls()) != set(self._walls())),
            (msg("changed::the starting places"), now.setup.places != was.places),
            (msg("changed::the options"), now._unusual() != self._unusual()),
            (msg("changed::the bots"), set(now.bots) != set(self.bots) or now._by_side() != self._by_side()),
            (msg("changed::the seed"), self.seeded and now.setup.seed != was.seed),
        ]
        return [*self._changed_characters(now), *(what for what, differs in differing if differs)]

    def _changed_characters(self, now: Conditions) -> list[Text]:
        others: list[Text] = [msg("changed::who takes part")]
        if len(now.builds) != len(self.builds) or now.setup.teams != self.setup.teams:
            return others
        pairs = ((old.character, new.character) for old, new in zip(self.builds, now.builds, strict=True))
        changed = [(old, new) for old, new in pairs if not characters_alike(old, new)]
        if any(old.id != new.id or not (old.id or old.name == new.name) for old, new in changed):
            return others
        names: list[Text] = list(dict.fromkeys(new.name for _, new in changed))
        return names if len(names) <= _MOST_NAMED else [plural("{count} character", "{count} characters", len(names))]

    def _has_the_rules_of(self, other: Conditions) -> bool:
        """Switches aside."""
        ours, theirs = self.host.rules, other.host.rules
        return ours is theirs or all(value == getattr(theirs, name) for name, value in ours if name != "switches")

    def _by_side(self) -> tuple[str, ...]:
        return self.bots if len(set(self.bots)) > 1 else ()

    def _rules(self) -> Text:
        campaign = self.host.campaign
        return msg("the rules of “{campaign}”", campaign=campaign.name) if campaign else msg("built-in rules")

    def _bots(self) -> Text:
        if set(self.bots) == {USUAL_BOT}:
            return msg("standard bots")
        return msg("bots: {names}", names=joined(_BOTS.get(bot, bot) for bot in self.bots))

    def _size(self) -> int | None:
        fights = self.host.game.fights()
        return fights.arena.size_of(self.setup) if fights and fights.arena else None

    def _walls(self) -> Sequence[Place]:
        fights = self.host.game.fights()
        return fights.arena.walls_of(self.setup) if fights and fights.arena else ()

    def _arena(self) -> Text:
        fights, size = self.host.game.fights(), self._size()
        if fights is None or size is None:
            return ""
        if fights.arena is HexGrid:
            return msg("hex field of radius {size}", size=size)
        return msg("{size} × {size} squares", size=size)

    def _ground(self) -> list[Text]:
        if self._size() is None:
            return []
        walls = len(self._walls())
        placed = [msg("chosen starting places")] if any(self.setup.places) else []
        return [self._arena(), plural("{count} wall", "{count} walls", walls) if walls else msg("no walls"), *placed]

    def _offered(self) -> Sequence[Option]:
        fights = self.host.game.fights()
        return fights.options(self.host.rules) if fights else ()

    def _unusual(self) -> dict[str, OptionValue]:
        if not self.setup.options:
            return {}
        usual = {option.id: next(iter(option.choices)) for option in self._offered()}
        return {key: value for key, value in self.setup.options.items() if value != usual.get(key)}

    def _options(self, *, unusual: bool = False) -> list[Text]:
        chosen, words = self._unusual(), list[Text]()
        for option in self._offered():
            if option.id in chosen or not unusual:
                value = chosen.get(option.id, next(iter(option.choices)))
                words.append(msg("{field}: {part}", field=option.label, part=option.choices.get(value, str(value))))
        return words

    def _switches_on(self) -> list[Text]:
        return [term(switch.name) for switch in self.host.rules.switches.values() if switch.on]


def _spelt(places: Sequence[Place | None]) -> str:
    return " ".join(f"({place[0]},{place[1]})" if place else "()" for place in places)
