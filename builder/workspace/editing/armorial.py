"""The user's own clans and surname lists, kept in the library."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from builder.core.errors import KarabelaError
from builder.core.text.folding import squash
from builder.core.text.messages import Text, msg
from builder.heraldry.armorial import Armorial, SurnameList
from builder.heraldry.clan import Clan
from builder.workspace.editing.emblems import CLAN, own_clans
from builder.workspace.editing.emblems import emblem_for as emblem_for
from builder.workspace.editing.undo import BaseEditor
from builder.workspace.installation.home import library_path
from db.peek import peek_records

if TYPE_CHECKING:
    from builder.workspace.storage.library import Library

_LIST = "surname-list"
RECORD_KINDS = frozenset({CLAN, _LIST})

_Records = Mapping[tuple[str, str], Any]
"""By kind and key. None stands for no record."""


def read_armorial(library: Path | None = None) -> Armorial:
    """The built-in clans with the user's own clans and lists, from the usual library unless another is named."""
    library = library or library_path()
    lists, (own, faults) = [], own_clans(library)
    for name, record in peek_records(library, _LIST).items():
        families = record.get("families") if isinstance(record, dict) else None
        if isinstance(families, dict) and all(isinstance(each, list) for each in families.values()):
            lists.append(SurnameList(name, families))
        else:
            faults.append(KarabelaError(msg("your surname list {name} cannot be read", name=name)))
    return Armorial(own, lists, faults)


def _record_of(surnames: SurnameList) -> dict[str, Any]:
    return {"families": {clan: list(families) for clan, families in surnames.families.items()}}


class ArmorialEditor(BaseEditor[_Records]):
    """Every change to the user's clans and lists is saved whole or not at all, announced, and can be undone."""

    def __init__(self, library: Library) -> None:
        super().__init__(self._swap)
        self._library = library

    def save_clan(self, clan: Clan, replacing: Clan | None = None) -> None:
        """Add a clan, or put it in the place of the one that was edited.

        A renamed clan keeps its old name as an alias, so that characters and lists that name it still find it.
        Renaming a built-in clan makes a new one beside it.
        """
        key = squash(clan.name)
        records: dict[tuple[str, str], Any] = {}
        if replacing is None or squash(replacing.name) != key:
            taken = Armorial(own_clans(self._library.path)[0]).clan(clan.name)
            if taken and squash(taken.name) == key:
                raise KarabelaError(msg("there is already a clan called {name}", name=taken.name))
            if replacing and replacing.own:
                records[CLAN, squash(replacing.name)] = None
                clan = clan.model_copy(update={"aliases": tuple(dict.fromkeys((*clan.aliases, replacing.name)))})
        records[CLAN, key] = clan.to_data()
        self._change(records, msg("saving {name}", name=clan.name))

    def remove_clan(self, clan: Clan) -> None:
        """Delete one of the user's clans. If it stood in for a built-in one, that one comes back."""
        self._change({(CLAN, squash(clan.name)): None}, msg("removing {name}", name=clan.name))

    def add_list(self, surnames: SurnameList) -> str:
        """Import a list, and give the name that it is kept under. It never overwrites a different list."""
        name = self._name_for(surnames)
        self._change({(_LIST, name): _record_of(surnames)}, msg("importing {name}", name=name))
        return name

    def holds(self, surnames: SurnameList) -> bool:
        """Whether this very list is imported already."""
        return self._library.records.get(_LIST, self._name_for(surnames)) is not None

    def remove_list(self, name: str) -> None:
        if self._library.records.get(_LIST, name) is None:
            raise KarabelaError(msg("no surname list called “{name}” has been imported", name=name))
        self._change({(_LIST, name): None}, msg("removing {name}", name=name))

    def undo(self) -> None:
        if self._steps.undo():
            self._announce()

    def redo(self) -> None:
        if self._steps.redo():
            self._announce()

    def _name_for(self, surnames: SurnameList) -> str:
        record = _record_of(surnames)
        names = (surnames.name if number == 1 else f"{surnames.name} ({number})" for number in count(1))
        return next(name for name in names if self._library.records.get(_LIST, name) in (None, record))

    def _change(self, records: _Records, what: Text) -> None:
        self._steps.change(records, what)
        self._announce()

    def _swap(self, records: _Records) -> _Records:
        store = self._library.records
        before = {place: store.get(*place) for place in records}
        store.put_many(records)
        return before
