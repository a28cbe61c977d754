"""What happens in play: changes to characters, the journal and the story date, saved and undone as one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.io.validation import validated
from builder.core.text.messages import Text, msg
from builder.systems.refereeing import Health
from builder.workspace.characters.build import AnyBuild
from builder.workspace.journal.entries import ENTRY, EVENING, FIGHT, Entry, Evening, new_entry
from builder.workspace.rules.campaign import NPC_LABEL, Campaign

if TYPE_CHECKING:
    from builder.workspace.storage.library import Library


@frozen
class Rewrite:
    """One of a campaign's documents, before and after. None is no document."""

    campaign_id: str
    kind: str
    key: str
    before: Any
    after: Any

    def fits(self, held: Any) -> bool:
        """Whether the stored document is still one of the two. A file may spell out an entry's defaults."""
        if held in (self.before, self.after):
            return True
        with suppress(KarabelaError):
            return self.kind == ENTRY and validated(Entry, held).document() in (self.before, self.after)
        return False

    def undone(self) -> Rewrite:
        return replace(self, before=self.after, after=self.before)


@dataclass(frozen=True)
class Settlement:
    """The stretch of a fight that is carried over: from the health that the library has accounted for, to a later."""

    start: Health
    end: Health
    note: Callable[[Health], None]
    """Tells the fight how much of it the library has accounted for."""


@dataclass(frozen=True)
class CarryOver:
    """What a fight, a rest or an award would do to a character of the library."""

    before: AnyBuild
    after: AnyBuild
    dead: bool = False
    settlement: Settlement | None = None
    journal: Sequence[Rewrite] = ()
    """What is written of it, such as a death."""

    def undone(self) -> CarryOver:
        """What takes it back, once it is kept."""
        done = self.settlement
        settlement = done and Settlement(done.end, done.start, done.note)
        return CarryOver(self.after, self.before, False, settlement, [each.undone() for each in self.journal])


@frozen
class Redating:
    campaign_id: str
    before: str
    after: str


@dataclass(frozen=True)
class Change:
    """Nothing happens until it is kept."""

    told: Text
    """A sentence on what it does."""
    characters: Sequence[CarryOver] = ()
    journal: Sequence[Rewrite] = ()
    date: Redating | None = None

    @property
    def entries(self) -> list[Entry]:
        """Those that it writes."""
        return [validated(Entry, each.after) for each in self._rewrites if each.kind == ENTRY and each.after]

    @property
    def _rewrites(self) -> list[Rewrite]:
        return [*self.journal, *(each for mark in self.characters for each in mark.journal)]

    def undone(self) -> Change:
        """What takes it back, once it is kept."""
        date = self.date and Redating(self.date.campaign_id, self.date.after, self.date.before)
        characters, journal = [each.undone() for each in self.characters], [each.undone() for each in self.journal]
        return Change(self.told, characters, journal, date)

    def keep(self, library: Library) -> None:
        """Save all of it, or none if any of it would undo an edit that has been made since."""
        store = library.campaigns
        with library.transaction():
            for mark in self.characters:
                build, revision = library.get_with_revision(mark.before.character.id)
                if build.character != mark.before.character:
                    cause = msg("{name} has been edited since, so nothing is changed.", name=build.character.name)
                    raise KarabelaError(cause)
                library.save(mark.after, revision)
            for each in self._rewrites:
                if not each.fits(store.document(each.campaign_id, each.kind, each.key)):
                    raise KarabelaError(msg("That entry has been edited since, so nothing is changed."))
                # A note that is deleted or rewritten can be had back after Undo is gone.
                note = each.kind == ENTRY and isinstance(each.before, dict) and each.before.get("kind") == "note"
                put = store.replace_document if note else store.put_document
                put(each.campaign_id, each.kind, each.key, each.after)
            if self.date:
                store.redate(self.date.campaign_id, self.date.before, self.date.after)
            for settlement in (mark.settlement for mark in self.characters if mark.settlement):
                settlement.note(settlement.end)


def keep(library: Library, marks: Sequence[CarryOver]) -> None:
    """Write the changes into the library. None is written if any would undo an edit that has been made since."""
    Change("", marks).keep(library)


def written(campaign: Campaign | None, entry: Entry) -> Rewrite:
    """A new entry."""
    return Rewrite(campaign.id if campaign else "", ENTRY, entry.id, None, entry.document())


def written_of(build: AnyBuild, kind: str, text: Text, lines: Iterable[Text] = (), **fields: Any) -> Rewrite:
    """A new entry about one character, in its own campaign's journal. What befalls an NPC is secret."""
    secret = bool(fields.pop("secret", False)) or NPC_LABEL in build.character.labels
    entry = new_entry(build.campaign, kind, text, lines, character=build.character.id, secret=secret, **fields)
    return written(build.campaign, entry)


def carried(before: AnyBuild, character: Any, note: Text = "", settlement: Settlement | None = None) -> CarryOver:
    """A character becoming another. If its status changes, the journal says so, with `note` as the occasion."""
    status, name, journal = character.status, character.name, []
    if status != before.character.status:
        journal.append(written_of(before, "death" if status == "dead" else "health", status_news(name, status), [note]))
    return CarryOver(before, before.of(character), status == "dead" and bool(journal), settlement, journal)


def status_news(name: str, status: str) -> Text:
    news = {"dead": msg("{name} dies.", name=name), "retired": msg("{name} retires.", name=name)}
    return news.get(status) or msg("{name} is back in play.", name=name)


def noting(campaign: Campaign | None, text: str, *, secret: bool = True, evening: Evening | None = None) -> Change:
    """A note. One that is added to an earlier evening takes the story date on which that ended."""
    entry = new_entry(campaign, "note", _not_empty(text), secret=secret)
    if evening and evening.id != entry.evening:
        entry = entry.changed(evening=evening.id, date=evening.dates[-1] if evening.dates else "")
    return Change(msg("Wrote a note in the journal."), journal=[written(campaign, entry)])


def rewording(campaign_id: str, entry: Entry, text: str) -> Change:
    return _editing(campaign_id, entry, msg("Edited an entry of the journal."), text=_not_empty(text))


def hiding(campaign_id: str, entry: Entry, *, secret: bool) -> Change:
    told = msg("The entry is secret.") if secret else msg("The players can read the entry.")
    return _editing(campaign_id, entry, told, secret=secret)


def _editing(campaign_id: str, entry: Entry, told: Text, **changes: Any) -> Change:
    rewrite = Rewrite(campaign_id, ENTRY, entry.id, entry.document(), entry.changed(**changes).document())
    return Change(told, journal=[rewrite])


def _not_empty(text: str) -> str:
    if not text.strip():
        raise KarabelaError(msg("The note is empty."))
    return text.strip()


def erasing(library: Library, campaign_id: str, entry_id: str) -> Change:
    """What the entry tells of stays done."""
    held = {kind: library.campaigns.document(campaign_id, kind, entry_id) for kind in (ENTRY, FIGHT)}
    journal = [Rewrite(campaign_id, kind, entry_id, each, None) for kind, each in held.items() if each is not None]
    return Change(msg("Deleted an entry of the journal."), journal=journal)


def titling(library: Library, campaign_id: str, evening: str, title: str) -> Change:
    before, title = library.campaigns.document(campaign_id, EVENING, evening), " ".join(title.split())
    rewrite = Rewrite(campaign_id, EVENING, evening, before, {"title": title} if title else None)
    return Change(msg("Renamed the evening."), journal=[rewrite])
