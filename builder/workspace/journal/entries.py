"""The journal's entries. Each is a document of its campaign, under its own id, so that two journals simply unite."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from builder.core.errors import KarabelaError, errors_within
from builder.core.frozen import frozen
from builder.core.io.validation import validated
from builder.core.text.folding import fold
from builder.core.text.messages import Text, day, joined, msg, tr
from builder.systems.character import MAX_NAME, Choices, Id, Notes
from builder.systems.play import Throw
from builder.workspace.journal.dates import evening_of
from builder.workspace.rules.campaign import Campaign

if TYPE_CHECKING:
    from builder.workspace.storage.library import Library

ENTRY, EVENING, FIGHT = "journal", "evening", "journal-fight"
"""The kinds of document: an entry, an evening's title, and a fight's log and replay, under its entry's id."""

KINDS: Mapping[str, Text] = {
    "note": msg("Note"),
    "roll": msg("noun::Roll"),
    "fight": msg("Fight"),
    "award": msg("noun::Award"),
    "loot": msg("Loot"),
    "health": msg("Condition"),
    "death": msg("Death"),
    "rest": msg("Days pass"),
}


class Entry(Choices):
    """Its words are in the language that was in use when it was made."""

    id: Annotated[Id, Field(min_length=1)]
    evening: Id
    """The real day on which the evening began."""
    time: Id = ""
    """When it was made, in UTC. This sets the order."""
    date: Id = ""
    """The story's date, if the campaign had one."""
    kind: Id = "note"
    text: Notes
    lines: tuple[Notes, ...] = ()
    gm_lines: tuple[Notes, ...] = ()
    """Left out of the players' version, even where the entry is in it."""
    secret: bool = False
    character: Id = ""
    """The id of the one whom it is about."""
    throw: Throw | None = Field(None, exclude_if=lambda throw: throw is None)
    replay: bool = False
    """Whether a fight's log or replay is kept with it."""

    def document(self) -> dict[str, Any]:
        return {"kind": self.kind} | self.model_dump(mode="json", exclude_defaults=True)

    def for_players(self) -> Entry:
        """Only what this version knows to be public."""
        return Entry(
            **{name: getattr(self, name) for name in ("id", "evening", "time", "date", "kind", "text", "lines")}
        )


def new_entry(campaign: Campaign | None, kind: str, text: Text, lines: Iterable[Text] = (), **fields: Any) -> Entry:
    """Dated with the story's date, in the evening that is under way."""
    now = datetime.now()
    stamp = {"id": os.urandom(8).hex(), "evening": evening_of(now), "time": now.astimezone(UTC).isoformat()}
    words = {"kind": kind, "text": str(text), "lines": [str(line) for line in lines if line]}
    return validated(Entry, {**stamp, "date": campaign.date if campaign else "", **words, **fields})


class _Title(Choices):
    title: Annotated[str, Field(max_length=MAX_NAME)]


@frozen
class Evening:
    id: str
    """The real day on which it began."""
    title: str
    count: int
    """Of its entries."""
    dates: tuple[str, ...]
    """The story's first and last, or its only one, or none."""

    @property
    def name(self) -> Text:
        return self.title or msg("The evening of {date}", date=day(self.id))

    @property
    def span(self) -> str:
        return " – ".join(map(day, self.dates))


class Journal:
    """One campaign's journal as it was when this was made, or that of what is played outside any.

    An entry is validated only when it is asked for, since a long campaign has thousands.
    """

    def __init__(self, library: Library, campaign: Campaign | None, *, for_players: bool = False) -> None:
        self.campaign, self.for_players = campaign, for_players
        self.campaign_id = campaign.id if campaign else ""
        self._titles = library.campaigns.documents(self.campaign_id, EVENING)
        stored = library.campaigns.documents(self.campaign_id, ENTRY).items()
        documents = {key: each if isinstance(each, dict) else {"secret": True} for key, each in stored}
        self._documents = {key: each for key, each in documents.items() if not (for_players and each.get("secret"))}

    @cached_property
    def evenings(self) -> list[Evening]:
        """The earliest first."""
        evenings = []
        for key, ids in sorted(self._by_evening.items()):
            dates = sorted({str(date) for each in ids if (date := self._documents[each].get("date"))})
            evenings.append(Evening(key, self.title(key), len(ids), tuple(dict.fromkeys(dates[:1] + dates[-1:]))))
        return evenings

    def title(self, evening: str) -> str:
        with suppress(KarabelaError):
            return validated(_Title, self._titles.get(evening)).title
        return ""

    def entries(self, evening: str) -> list[Entry]:
        """The earliest first."""
        return self._read(self._by_evening.get(evening, ()))

    def search(self, words: str = "", kind: str = "", most: int | None = None) -> list[Entry]:
        """Those that have every one of the words, whatever their case and diacritics; of too many, the latest."""
        if kind and kind not in KINDS:
            raise KarabelaError(
                msg("there is no kind of entry “{kind}”; there are: {kinds}", kind=kind, kinds=joined(KINDS))
            )
        needles, found = fold(words).split(), []
        for evening, ids in sorted(self._by_evening.items()):
            about = f"{self.title(evening)} {day(evening)}"
            for key in ids:
                if kind in ("", self._documents[key].get("kind", "note")):
                    text = fold(f"{about} {self._words(self._documents[key])}") if needles else ""
                    found += [key] if all(needle in text for needle in needles) else []
        return self._read(found[-most:] if most else found)

    @cached_property
    def _by_evening(self) -> dict[str, list[str]]:
        evenings: dict[str, list[str]] = {}
        for key, document in sorted(self._documents.items(), key=lambda item: str(item[1].get("time", ""))):
            evenings.setdefault(str(document.get("evening", "")), []).append(key)
        return evenings

    def _words(self, document: Mapping[str, Any]) -> str:
        fields = ("text", "lines") if self.for_players else ("text", "lines", "gm_lines")
        parts = [document.get(name, "") for name in fields]
        date, kind = str(document.get("date", "")), str(document.get("kind", "note"))
        texts = (text for part in parts for text in (part if isinstance(part, list) else [part]))
        return " ".join(map(str, (*texts, date, day(date), KINDS.get(kind, kind))))

    def _read(self, ids: Iterable[str]) -> list[Entry]:
        entries = []
        for key in ids:
            try:
                entry = validated(Entry, self._documents[key] | {"id": key})
            except KarabelaError as error:
                if not self.for_players:  # It is listed, so that it can be deleted.
                    text = tr("This entry cannot be read: {cause}", cause=error.message)
                    evening = str(self._documents[key].get("evening", ""))[:MAX_NAME]
                    entries.append(Entry.model_construct(id=key, evening=evening, kind="", text=text, secret=True))
            else:
                entries.append(entry.for_players() if self.for_players else entry)
        return entries


def stored_entry(library: Library, campaign_id: str, entry_id: str) -> Entry | None:
    document = library.campaigns.document(campaign_id, ENTRY, entry_id)
    return None if document is None else validated(Entry, document)


def players_documents(library: Library, campaign: Campaign) -> dict[str, dict[str, Any]]:
    """The journal as the players' copy of a campaign carries it: no secret, no fight's log and no replay."""
    journal = Journal(library, campaign, for_players=True)
    entries = {entry.id: entry.document() for entry in journal.search()}
    titles = {each.id: {"title": each.title} for each in journal.evenings if each.title}
    return {kind: documents for kind, documents in ((ENTRY, entries), (EVENING, titles)) if documents}


def keeping_secrets(
    arriving: Mapping[str, Mapping[str, Any]], held: Mapping[str, Mapping[str, Any]]
) -> dict[str, dict[str, Any]]:
    """A players' copy's documents, with all that the GM's own versions of its entries have besides."""
    documents = {kind: dict(each) for kind, each in arriving.items()}
    for key, document in arriving.get(ENTRY, {}).items():
        if isinstance(ours := held.get(ENTRY, {}).get(key), dict):
            documents[ENTRY][key] = ours if ours.get("secret") else ours | document
    return documents


def check_documents(documents: Mapping[str, Mapping[str, Any]]) -> None:
    """Refuse a file's journal if any of it is broken."""
    for kind, model in ((ENTRY, Entry), (EVENING, _Title)):
        for key, document in documents.get(kind, {}).items():
            with errors_within(f"documents.{kind}.{key}"):
                read = validated(model, document)
                if isinstance(read, Entry) and read.id != key:
                    raise KarabelaError(msg("its “id” should be the key that it is under"))
