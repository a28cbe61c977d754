"""The user's library of characters."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.io.validation import parse_json
from builder.core.listing import Listing, Query
from builder.core.text.messages import Message, Text, msg, tr
from builder.systems.character import MAX_NAME
from builder.workspace.characters.build import AnyBuild
from builder.workspace.characters.files import build_from_document
from builder.workspace.characters.updates import completed
from builder.workspace.installation.home import CAMPAIGN_RECORD, library_path
from builder.workspace.storage.listings import as_stored, edition
from builder.workspace.storage.shared_versions import SHARED, SharedVersions
from db.characters import CHARACTERS, CharacterStore
from db.database import Database
from db.history import Version as Version
from db.records import SETTING, Displaced, RecordStore

if TYPE_CHECKING:
    from builder.workspace.rules.campaign import Campaign
    from builder.workspace.storage.campaign_store import CampaignStore

__all__ = ["EVERYONE", "SETTING", "ImportResult", "Imported", "Library", "Saved", "Version"]

EVERYONE = Query()

_COPY = "copy-of/"
"""Begins the setting that says which revision of a character was last put aside, and in which copy."""
_RELISTED_TOGETHER = 50
_RELISTED_AT_ONCE = 8
"""When rules change. Any more are left for `relist`."""


class ImportResult(StrEnum):
    """What an import did."""

    ADDED = "added"
    UNCHANGED = "unchanged"
    UPDATED = "updated"
    MERGED = "merged"


@frozen
class Imported:
    build: AnyBuild
    arrival: ImportResult
    earlier: AnyBuild | None = None
    """The version that it replaced, if that could be read."""

    @property
    def removed(self) -> list[Text]:
        """What the earlier version has and this one lacks."""
        from builder.workspace.characters.differences import removals  # Start-up does without the homebrew's words.

        return removals(self.earlier, self.build) if self.earlier else []

    @property
    def message(self) -> Message:
        name = self.build.character.name
        return {
            ImportResult.ADDED: msg("Added {name}.", name=name),
            ImportResult.UNCHANGED: msg("{name} is already in the library.", name=name),
            ImportResult.UPDATED: msg("Updated {name}. The earlier version is in its history.", name=name),
            ImportResult.MERGED: msg("Merged the copies of {name}. The earlier version is in its history.", name=name),
        }[self.arrival]


@frozen
class Saved:
    revision: int
    rescued: bool = False
    """Whether another window or command had changed the character, and its version was kept as a copy."""


class Library:
    """Opens the library, by default the one in the user's data folder, and creates it if there is none."""

    def __init__(self, path: Path | None = None) -> None:
        self._database = Database(path or library_path())
        self._characters = CharacterStore(self._database)
        self.records = RecordStore(self._database)
        self.listeners: list[Callable[[], None]] = []
        """Called when characters come or go; not when one is edited."""
        self.campaign_listeners: list[Callable[[], None]] = []
        """Called when a campaign comes, goes or changes."""
        self.is_new = self._database.is_new
        """Whether there was no library until this one was opened."""

    @cached_property
    def campaigns(self) -> CampaignStore:
        from builder.workspace.storage.campaign_store import CampaignStore

        return CampaignStore(self)

    @property
    def path(self) -> Path:
        return self._database.path

    @property
    def changes(self) -> int:
        """Goes up whenever a character or a record is changed here, or found to have been changed elsewhere."""
        return self._database.changes

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """What is written in the block is saved together or not at all. Other writers wait, so keep it short."""
        with self._database.writing():
            yield

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.close()

    def find(self, query: Query = EVERYONE, limit: int | None = None, offset: int = 0) -> list[Listing]:
        return self._characters.find(query, limit, offset)

    def count(self, query: Query = EVERYONE) -> int:
        return self._characters.count(query)

    def labels(self) -> list[str]:
        return self._characters.labels()

    def holds(self, character_id: str) -> bool:
        """Whether the character is there, in the bin or out of it."""
        return self._characters.revision(character_id) is not None

    def has_deleted(self, character_id: str) -> bool:
        """Whether a character that has an id is in the bin, or gone."""
        return bool(character_id) and self._characters.is_binned(character_id) is not False

    def get(self, character_id: str) -> AnyBuild:
        return self.get_with_revision(character_id)[0]

    def get_with_revision(self, character_id: str) -> tuple[AnyBuild, int]:
        found = self._characters.get(character_id)
        if found is None:
            raise KarabelaError(msg("that character is no longer in the library"))
        document, revision = found
        return self._read(character_id, document), revision

    def history(self, character_id: str) -> list[Version]:
        """A character's earlier versions, the newest first."""
        return self._characters.history.versions(character_id)

    def version(self, character_id: str, number: int) -> AnyBuild:
        document = self._characters.history.document(character_id, number)
        if document is None:
            raise KarabelaError(msg("that version is no longer in the history"))
        return self._read(character_id, document)

    def find_campaign(self, name: str) -> Campaign | None:
        return self.campaigns.find(name) if name else None

    def campaign_titles(self) -> dict[str, str]:
        """Each campaign's name by its id, without loading any."""
        records = self.records.all(CAMPAIGN_RECORD).items()
        return {key: str(record.get("name", key)) for key, record in records if isinstance(record, dict)}

    def campaign_names(self) -> list[str]:
        """Every id or name by which some character names a campaign."""
        return self._characters.campaigns()

    def in_campaigns(self, names: Collection[str], *, binned: bool = False) -> list[Listing]:
        """The characters outside the bin, or in it, that name a campaign in one of these ways."""
        return self._characters.in_campaigns(names, binned=binned)

    def settled(self, build: AnyBuild) -> AnyBuild:
        """A character under the rules that its campaign has in this library now."""
        if not build.character.campaign and build.campaign is None:
            return build
        return build.under(self.find_campaign(build.character.campaign))

    def rules_changed(self, campaign_id: str | None = None) -> None:
        """Judge again the characters of a campaign, or of all, so that the list stays true, and tell the listeners.

        Those who name their campaign by anything but its id are judged in either case, and for "" they alone are.
        """
        others = self.campaign_titles().keys() - {campaign_id} if campaign_id is not None else set()
        self._characters.outdate(set(self.campaign_names()) - others)
        self.relist(self.outdated()[:_RELISTED_AT_ONCE])
        self.announce(campaigns=True)

    def bring_back(self, displaced: Displaced) -> None:
        """Put an earlier version of some records in the place of the present one, which is kept in its turn."""
        self.records.swap(displaced)
        self.rules_changed()

    def outdated(self) -> list[str]:
        """The characters whose summaries and verdicts date from another release, language or set of rules."""
        return self._characters.outdated(edition())

    def relist(self, character_ids: Sequence[str]) -> None:
        """Write some characters' summaries and verdicts again. Other writers wait, so give it a few at a time."""
        judged = []
        with self._database.writing():
            for character_id in character_ids:
                try:
                    build, revision = self.get_with_revision(character_id)
                except KarabelaError:
                    self._characters.relist_unreadable(character_id, tr("Cannot be read"), edition())
                else:
                    judged.append((as_stored(build), revision))
            self._characters.relist(judged)

    def relist_outdated(self) -> None:
        """A library that cannot be written stays as it stands."""
        with suppress(KarabelaError):
            outdated = self.outdated()
            for start in range(0, len(outdated), _RELISTED_TOGETHER):
                self.relist(outdated[start : start + _RELISTED_TOGETHER])

    def catch_up(self) -> set[str]:
        """Tell the listeners if another window or command has changed anything. Returns the kinds of what it has."""
        if topics := self._database.changed_elsewhere():
            self.records.note_shown(topics)
            self.announce(campaigns=any(topic.startswith(CAMPAIGN_RECORD) for topic in topics))
        return topics

    def in_conflict(self) -> bool:
        """Whether this window and another are overwriting each other's edits at this moment.

        Catching up then would take the user's text from under the caret, and begin a new conflict with a new copy.
        """
        return self.records.in_conflict()

    def start_afresh(self) -> None:
        """Follow a restore."""
        self._database.reopen()
        self._database.changed_elsewhere()
        self.records.forget()

    def add(self, build: AnyBuild) -> AnyBuild:
        """Store a character under a new id."""
        return self.add_all([build])[0]

    def add_all(self, builds: Iterable[AnyBuild]) -> list[AnyBuild]:
        """As `add` for each, all or nothing."""
        added = [self.settled(_with_new_id(build)) for build in builds]
        self._characters.add(map(as_stored, added))
        self.announce()
        return added

    def take_in(self, build: AnyBuild, *, keep_portrait: bool = False) -> Imported:
        """Import a character. If its id is known, it replaces that one, whose earlier version goes to its history.

        The GM's notes are kept if it has none. `keep_portrait`, which is for every file or code that a user brings,
        keeps the portrait and all else that such a copy may leave out.
        """
        with self._database.writing():
            imported = self.preview_import(build, keep_portrait=keep_portrait)
            self.accept(imported, build)
        self.announce()
        return imported

    def accept(self, imported: Imported, copy: AnyBuild) -> None:
        """Store what importing a copy comes to. The caller has begun a transaction, and is to `announce`."""
        key, changed = imported.build.character.id, imported.arrival in (ImportResult.UPDATED, ImportResult.MERGED)
        if imported.arrival is ImportResult.ADDED:
            self._characters.add([as_stored(imported.build)])
        else:
            self._characters.set_binned([key], False)
        if changed:
            self.save(imported.build)
        if copy.character.id == key:
            SharedVersions(self.records, key, imported.earlier).receive(copy, imported.earlier if changed else None)

    def outgoing(self, build: AnyBuild) -> AnyBuild:
        """One of its characters as a copy to give out, which can be merged when it comes back.

        A library that cannot be written still gives the copy, which then merges field by field.
        """
        key = build.character.id
        with suppress(KarabelaError), self._database.writing():
            if (held := self._readable(key)) is not None:
                return SharedVersions(self.records, key, held).sending(build)
        return build

    def preview_import(self, build: AnyBuild, *, keep_portrait: bool = True) -> Imported:
        """What `take_in` would do, by default with a file or code that a user brings."""
        key = build.character.id
        earlier = self._readable(key)
        if not key or (earlier is not None and earlier.game is not build.game):
            return Imported(self.settled(_with_new_id(build)), ImportResult.ADDED)
        if earlier is None:
            return Imported(self.settled(build), ImportResult.UPDATED if self.holds(key) else ImportResult.ADDED)
        exact = build.changed(gm_notes=build.character.gm_notes or earlier.character.gm_notes)
        build = self.settled(completed(build, earlier) if keep_portrait else exact)
        same = earlier.character == build.character
        return Imported(build, ImportResult.UNCHANGED if same else ImportResult.UPDATED, earlier)

    def duplicate(self, character_id: str) -> AnyBuild:
        build = self.get(character_id)
        return self.add(_renamed(build, msg("{name} (copy)", name=build.character.name)))

    def save(self, build: AnyBuild, revision: int | None = None, *, remembered: bool = True) -> Saved:
        """Replace the character as it was at `revision`. Nobody else's later edit is lost.

        What is replaced goes to the history if it is to be `remembered`, and when a conflict begins.
        """
        stored, character_id = as_stored(self.settled(build)), build.character.id
        with self._database.writing(CHARACTERS):
            held, rescued = self._characters.revision(character_id), False
            if held is None:
                self._characters.add([stored])
            else:
                overtaken = revision not in (held, None)
                conflict = self._conflict(character_id, revision) if overtaken else None
                rescued = overtaken and self._rescue(build, held, conflict)
                if remembered or (overtaken and conflict is None):
                    self._characters.history.keep(character_id, unless=stored.document)
                self._characters.save(stored, held)
        if held is None or rescued:
            self.announce()
        return Saved((held or 0) + 1, rescued)

    def has_copied(self, character_id: str, revision: int) -> bool:
        """Whether a conflict has put this revision of a character aside, as its "edited elsewhere" copy."""
        return self._conflict(character_id, revision) is not None

    def delete(self, character_ids: Sequence[str]) -> None:
        """Move characters to the bin."""
        self._characters.set_binned(character_ids, True)
        self.announce()

    def restore(self, character_ids: Sequence[str]) -> None:
        self._characters.set_binned(character_ids, False)
        self.announce()

    def purge(self, character_ids: Sequence[str]) -> None:
        """Delete characters from the bin, for good."""
        with self._database.writing():
            self._characters.purge(character_ids)
            self.records.put_many({(SETTING, SHARED + key): None for key in character_ids if not self.holds(key)})
        self.announce()

    def _read(self, character_id: str, document: str) -> AnyBuild:
        try:
            build = build_from_document(parse_json(document), self.find_campaign)
        except KarabelaError as error:
            name = self._characters.name(character_id)
            raise error.within(msg("“{name}” in the library cannot be read", name=name)) from error
        return build if build.character.id == character_id else build.changed(id=character_id)

    def _readable(self, character_id: str) -> AnyBuild | None:
        if found := self._characters.get(character_id):
            with suppress(KarabelaError):
                return self._read(character_id, found[0])
        return None

    def _conflict(self, character_id: str, revision: int | None) -> tuple[str, int] | None:
        """The id and revision of the copy that holds this revision of a character, unless the user has touched it."""
        match self.records.get(SETTING, _COPY + character_id):
            case [copied, str(copy_id), int(held)] if copied == revision and not self.has_deleted(copy_id):
                return (copy_id, held) if self._characters.revision(copy_id) == held else None
        return None

    def _rescue(self, ours: AnyBuild, revision: int, conflict: tuple[str, int] | None) -> bool:
        """Keep the stored character as a copy, if it differs from ours.

        If the last copy is the very version that ours goes on from, the conflict is still the same, and so is its copy.
        """
        theirs = self._readable(ours.character.id)
        if theirs is None or theirs.character == ours.character:
            return False
        copy_id, held = conflict or (str(uuid.uuid4()), 0)
        copy = _renamed(theirs, msg("{name} (edited elsewhere)", name=theirs.character.name)).changed(id=copy_id)
        self._characters.save(as_stored(copy), held) if held else self._characters.add([as_stored(copy)])
        self.records.put(SETTING, _COPY + ours.character.id, [revision, copy_id, held + 1])
        self.records.note_conflict()
        return True

    def announce(self, *, campaigns: bool = False) -> None:
        """Tell the listeners."""
        for listener in (*(self.campaign_listeners if campaigns else ()), *self.listeners):
            listener()


def _with_new_id(build: AnyBuild) -> AnyBuild:
    return build.changed(id=str(uuid.uuid4()))


def _renamed(build: AnyBuild, name: Message) -> AnyBuild:
    return build.changed(name=str(name)[:MAX_NAME])
