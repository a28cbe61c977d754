"""A character's several decks. One is active: it is the one that is edited, checked, printed and fought with."""

from collections.abc import Collection
from itertools import count

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.printable.cards import Deck
from builder.core.text.messages import msg, tr
from builder.systems.character import MAX_NAME
from builder.systems.deck_combat.character import Adventurer


@frozen
class CopiesChange:
    card: str
    before: int
    after: int

    @property
    def by(self) -> int:
        return self.after - self.before


def active_name(adventurer: Adventurer) -> str:
    """The active deck's name, which no other version shares, even if the file gave it none."""
    return _unused(adventurer.deck_name.strip() or tr("Main deck"), adventurer.decks)


def versions_of(adventurer: Adventurer) -> dict[str, Deck]:
    """Every version, the active one too, in the order of their names."""
    versions: dict[str, Deck] = {**adventurer.decks, active_name(adventurer): adventurer.deck}
    return {name: versions[name] for name in sorted(versions, key=str.casefold)}


def with_version(adventurer: Adventurer, name: str, deck: Deck) -> Adventurer:
    """With a new active deck, and the old one kept. A name that is taken gets a number."""
    versions = versions_of(adventurer)
    name = _unused(_tidied(name), versions)
    return _holding(adventurer, {**versions, name: deck}, name)


def switched_to(adventurer: Adventurer, name: str) -> Adventurer:
    versions = _versions_with(adventurer, name)
    return adventurer if name == active_name(adventurer) else _holding(adventurer, versions, name)


def renamed(adventurer: Adventurer, name: str, new_name: str) -> Adventurer:
    versions, new_name, active = _versions_with(adventurer, name), _tidied(new_name), active_name(adventurer)
    deck = versions.pop(name)
    if _unused(new_name, versions) != new_name:
        raise KarabelaError(msg("There is already a version called “{name}”.", name=new_name))
    return _holding(adventurer, {**versions, new_name: deck}, new_name if name == active else active)


def without_version(adventurer: Adventurer, name: str) -> Adventurer:
    """If it was the active one, the first of the others takes its place."""
    versions, active = _versions_with(adventurer, name), active_name(adventurer)
    del versions[name]
    if not versions:
        raise KarabelaError(msg("A character's only deck cannot be deleted."))
    return _holding(adventurer, versions, next(iter(versions)) if name == active else active)


def difference(before: Deck, after: Deck) -> list[CopiesChange]:
    """The cards whose counts differ: the greatest gain first, the greatest loss last."""
    changes = (CopiesChange(key, before.get(key, 0), after.get(key, 0)) for key in {*before, *after})
    return sorted((change for change in changes if change.by), key=lambda change: (-change.by, change.card))


def _versions_with(adventurer: Adventurer, name: str) -> dict[str, Deck]:
    versions = versions_of(adventurer)
    if name not in versions:
        raise KarabelaError(msg("There is no version called “{name}”.", name=name))
    return versions


def _holding(adventurer: Adventurer, versions: dict[str, Deck], active: str) -> Adventurer:
    others = {name: dict(deck) for name, deck in versions.items() if name != active}
    return adventurer.changed(deck=dict(versions[active]), deck_name=active, decks=others)


def _tidied(name: str) -> str:
    if not name.strip():
        raise KarabelaError(msg("A version needs a name."))
    return " ".join(name.split())[:MAX_NAME]


def _unused(name: str, names: Collection[str]) -> str:
    taken = {each.casefold() for each in names}
    numbered = (f"{name[: MAX_NAME - 10]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if each.casefold() not in taken)
