"""An armorial as a value: the built-in clans, with a user's own clans and surname lists laid over them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.folding import polish_order, squash
from builder.heraldry.clan import Clan, built_in_clans
from builder.heraldry.family_lists import listed_families

# "herbu Lubicz", "h. Lubicz", "Lubicz odm." and "Lubicz coat of arms" all name Lubicz.
_AROUND_A_NAME = re.compile(
    r"^\s*(?:herbu?\s|h\.|h\s)|\s\(?(?:odm\.?|odmiana|odmienny|coat of arms)\)?\s*$", re.IGNORECASE
)
_ROMAN = {"1": "i", "2": "ii", "3": "iii"}


@frozen
class SurnameList:
    """Surnames that a user imported, by the name of their clan."""

    name: str
    families: Mapping[str, Sequence[str]]

    @property
    def size(self) -> int:
        """How many different surnames it holds."""
        return len(set().union(*self.families.values()))


class Armorial:
    """A user's clan takes the place of the built-in one with the same name. `faults` say why any is left out."""

    def __init__(
        self, own: Iterable[Clan] = (), lists: Iterable[SurnameList] = (), faults: Iterable[KarabelaError] = ()
    ) -> None:
        self._named = {squash(clan.name): clan for clan in (*built_in_clans().values(), *own)}
        self.clans = tuple(sorted(self._named.values(), key=lambda clan: polish_order(clan.name)))
        self.lists = tuple(lists)
        self.faults = tuple(faults)

    def clan(self, name: str) -> Clan | None:
        """The clan with this name, however it is typed, or the only one that has it as an alias."""
        key = squash(name)
        if key not in self._named:
            key = squash(_AROUND_A_NAME.sub("", name))
        keys = (key, key[:-1] + _ROMAN.get(key[-1:], key[-1:]))
        return next((names[key] for names in (self._named, self._aliases) for key in keys if key in names), None)

    def listed(self, clan: Clan) -> list[str]:
        """The surnames of a clan but for imported ones: its best known, and then those that pages list."""
        return list(dict.fromkeys((*clan.families, *listed_families(clan.name))))

    def imported(self, clan: Clan) -> Sequence[str]:
        """The surnames that the user's lists add to a clan, in no particular order."""
        return self._imported.get(clan.name, ())

    def families(self, clan: Clan) -> list[str]:
        """Every surname of a clan, in Polish order."""
        return sorted((*self.listed(clan), *self.imported(clan)), key=polish_order)

    @cached_property
    def _aliases(self) -> Mapping[str, Clan]:
        bearers: dict[str, dict[str, Clan]] = defaultdict(dict)
        for clan in self.clans:
            for alias in clan.aliases:
                bearers[squash(alias)][clan.name] = clan
        return {key: next(iter(clans.values())) for key, clans in bearers.items() if key and len(clans) == 1}

    @cached_property
    def _imported(self) -> Mapping[str, Sequence[str]]:
        surnames: dict[str, dict[str, None]] = defaultdict(dict)
        for entry in self.lists:
            for name, families in entry.families.items():
                if clan := self.clan(name):
                    surnames[clan.name] |= dict.fromkeys(families)
                    for known in self.listed(clan):
                        surnames[clan.name].pop(known, None)
        return {name: tuple(families) for name, families in surnames.items()}
