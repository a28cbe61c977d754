"""Storing and finding characters."""

import json
import time
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, update
from sqlalchemy import select as select_columns
from sqlmodel import col, select

from builder.core.frozen import frozen
from builder.core.listing import Listing, Query
from builder.core.text.folding import fold, polish_order
from db.database import Database
from db.history import HistoryStore
from db.peek import parsed
from db.tables import CharacterRow

CHARACTERS = "characters"
"""The topic under which other windows hear of a change to any character."""

# Each tag stands between these in the search column, so that a filter can match a whole one.
_TAG = "\x1f"
_ID, _BINNED, _CAMPAIGN = col(CharacterRow.id), col(CharacterRow.binned), col(CharacterRow.campaign)
# Every edit runs these two, so they are built once.
_REVISION = select(CharacterRow.revision).where(bindparam("key") == _ID)
_IF_UNCHANGED = update(CharacterRow).where(bindparam("key") == _ID, col(CharacterRow.revision) == bindparam("was"))


@frozen
class Stored:
    """A character to save: its line in the list, further words to find it by, and its file's text."""

    listing: Listing
    keywords: str
    campaign: str
    edition: str
    document: str


class CharacterStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.history = HistoryStore(database)

    def add(self, characters: Iterable[Stored]) -> None:
        if rows := [{**_line(stored), **_content(stored), "id": stored.listing.id} for stored in characters]:
            with self._database.writing(CHARACTERS) as connection:
                connection.execute(insert(CharacterRow), rows)

    def get(self, character_id: str) -> tuple[str, int] | None:
        """A character's document and revision."""
        statement = select(CharacterRow.document, CharacterRow.revision).where(_is(character_id))
        with self._database.reading() as connection:
            row = connection.execute(statement).first()
            return (str(row.document), row.revision) if row else None

    def name(self, character_id: str) -> str:
        with self._database.reading() as connection:
            return str(connection.scalar(select(CharacterRow.name).where(_is(character_id))))

    def revision(self, character_id: str) -> int | None:
        with self._database.reading() as connection:
            return connection.scalar(_REVISION, {"key": character_id})

    def is_binned(self, character_id: str) -> bool | None:
        """None if it is not there at all."""
        with self._database.reading() as connection:
            return connection.scalar(select(_BINNED).where(_is(character_id)))

    def save(self, stored: Stored, revision: int) -> bool:
        """Replace the character if it is still at `revision`, which then goes up by one. Says whether it was."""
        values = {**_line(stored), **_content(stored), "revision": revision + 1}
        with self._database.writing(CHARACTERS) as connection:
            return connection.execute(_IF_UNCHANGED, values | {"key": stored.listing.id, "was": revision}).rowcount == 1

    def relist(self, characters: Iterable[tuple[Stored, int]]) -> None:
        """Replace the lines in the list of those that are still at their revision, and leave their documents alone."""
        if rows := [{**_line(stored), "key": stored.listing.id, "was": revision} for stored, revision in characters]:
            with self._database.writing() as connection:
                connection.execute(_IF_UNCHANGED, rows)

    def relist_unreadable(self, character_id: str, summary: str, edition: str) -> None:
        with self._database.writing() as connection:
            statement = update(CharacterRow).where(_is(character_id))
            connection.execute(statement.values(summary=summary, legal=False, edition=edition))

    def outdated(self, edition: str) -> list[str]:
        """Those whose lines in the list were not written by this edition, from the top of the list."""
        written_by = col(CharacterRow.edition)
        statement = select(_ID, CharacterRow.sort_name).where((written_by < edition) | (written_by > edition))
        with self._database.reading() as connection:
            # Sorted here, or SQLite would pass through every character in order to find none.
            return [row.id for row in sorted(connection.execute(statement), key=lambda row: str(row.sort_name))]

    def outdate(self, campaigns: Collection[str]) -> None:
        """Mark for relisting those who name one of these campaigns."""
        with self._database.writing() as connection:
            connection.execute(update(CharacterRow).where(_CAMPAIGN.in_(campaigns)).values(edition=""))

    def campaigns(self) -> list[str]:
        """Every campaign that some character names."""
        with self._database.reading() as connection:
            return [str(name) for name in connection.scalars(select(_CAMPAIGN).where(_CAMPAIGN > "").distinct())]

    def in_campaigns(self, campaigns: Collection[str], *, binned: bool = False) -> list[Listing]:
        """Those outside the bin, or in it, who name one of these campaigns."""
        listings = self._listings([_CAMPAIGN.in_(campaigns), _BINNED.is_not(not binned)], ordered=False)
        return sorted(listings, key=lambda listing: (polish_order(listing.name), listing.id))

    def set_binned(self, character_ids: Sequence[str], binned: bool) -> None:
        with self._database.writing(CHARACTERS) as connection:
            for character_id in character_ids:
                statement = update(CharacterRow).where(_is(character_id), _BINNED.is_not(binned))
                connection.execute(statement.values(binned=binned))

    def purge(self, character_ids: Sequence[str]) -> None:
        """Delete for good, with their histories, those of the characters that are in the bin."""
        with self._database.writing(CHARACTERS) as connection:
            for character_id in character_ids:
                if connection.execute(delete(CharacterRow).where(_is(character_id), _BINNED)).rowcount:
                    self.history.erase(character_id)

    def find(self, query: Query, limit: int | None = None, offset: int = 0) -> list[Listing]:
        """The characters that match, in the order of their names."""
        return self._listings(_conditions(query), limit, offset)

    def count(self, query: Query) -> int:
        with self._database.reading() as connection:
            return connection.scalar(select(func.count()).select_from(CharacterRow).where(*_conditions(query))) or 0

    def labels(self) -> list[str]:
        """Every tag in use outside the bin."""
        with self._database.reading() as connection:
            lists = connection.scalars(select(CharacterRow.labels).where(_BINNED.is_(False)).distinct())
            return sorted({label for labels in lists for label in _labels(labels)}, key=polish_order)

    def _listings(
        self, conditions: list[ColumnElement[bool]], limit: int | None = None, offset: int = 0, *, ordered: bool = True
    ) -> list[Listing]:
        names = ("id", "system", "name", "summary", "legal", "arms", "labels")
        statement = select_columns(*(getattr(CharacterRow, name) for name in names)).where(*conditions)
        if ordered:
            statement = statement.order_by(col(CharacterRow.sort_name), _ID)
        with self._database.reading() as connection:
            rows = connection.execute(statement.limit(limit).offset(offset))
            return [
                Listing(str(key), str(system), str(name), str(summary), legal, str(arms), _labels(labels))
                for key, system, name, summary, legal, arms, labels in rows
            ]


def _is(character_id: str) -> ColumnElement[bool]:
    return col(CharacterRow.id) == character_id


def _labels(text: str) -> tuple[str, ...]:
    labels = [] if text == "[]" else parsed([("", text)]).get("")
    return tuple(map(str, labels)) if isinstance(labels, list) else ()


def _content(stored: Stored) -> dict[str, Any]:
    return {"document": stored.document, "saved": time.time()}


def _line(stored: Stored) -> dict[str, Any]:
    listing = stored.listing
    tags = "".join(f"{_TAG}{label}{_TAG}" for label in listing.labels)
    return {
        "system": listing.system,
        "name": listing.name,
        "sort_name": polish_order(listing.name),
        "summary": listing.summary,
        "legal": listing.legal,
        "arms": listing.arms,
        "labels": json.dumps(listing.labels, ensure_ascii=False),
        "search": fold(f"{listing.name} {listing.summary} {listing.arms} {stored.keywords} {tags}"),
        "campaign": stored.campaign,
        "edition": stored.edition,
    }


def _conditions(query: Query) -> list[ColumnElement[bool]]:
    needles = fold(query.words).split()[:50] + ([f"{_TAG}{fold(query.label)}{_TAG}"] if query.label else [])
    conditions = [col(CharacterRow.binned) == query.binned]
    conditions += [func.instr(CharacterRow.search, needle) > 0 for needle in needles]
    if query.system:
        conditions.append(col(CharacterRow.system) == query.system)
    if query.legal is not None:
        conditions.append(col(CharacterRow.legal) == query.legal)
    return conditions
