"""What the optimiser may change: the user's locks, and what the user frees."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.folding import squash
from builder.core.text.messages import Text, in_every_language, joined, msg
from builder.systems.ids import recognised
from builder.systems.packs import Entry
from builder.systems.quick_blocks import refuse_stat_block
from builder.systems.sparring import Part, PartValue, Slot, Sparring
from builder.workspace.characters.build import AnyBuild
from builder.workspace.characters.differences import worded


@frozen
class Freedom:
    kept: frozenset[str] = frozenset()
    """The ids of the parts that must stay exactly as they are."""
    freed: frozenset[str] = frozenset()
    """Words of `Sparring.freeable`, and the ids of single parts."""
    unspent_only: bool = False
    """Whether nothing may be given up, and the gear stays."""

    @classmethod
    def as_typed(cls, build: AnyBuild, keep: Iterable[str], free: Iterable[str], unspent_only: bool) -> Freedom:
        """From a command's words. One to keep is a field, such as `armor` or `deck`, or an entry's id or name."""
        parts, freeable = parts_of(build), sparring_of(build).freeable
        freed: set[str] = set()
        for word in (word.strip() for typed in free for word in typed.split(",")):
            if not (meant := [word.lower()] if word.lower() in freeable else _matching(word, parts, build)):
                known = joined(freeable) if freeable else msg("none")
                raise KarabelaError(msg("“{typed}” cannot be freed; this game has: {known}", typed=word, known=known))
            freed.update(meant)
        kept = frozenset(part for typed in keep for part in _to_keep(typed, parts, build))
        return cls(kept, frozenset(freed), unspent_only)

    def may_change(self, part: Part) -> bool:
        if part.id in self.kept:
            return False
        if part.freed_by or part.id in self.freed:
            return not self.freed.isdisjoint((part.freed_by, part.id))
        # Filling a slot that must not be empty, as a Shaman's first pick, gives nothing up.
        return not (self.unspent_only and isinstance(part, Slot)) or (part.value is None and None not in part.options)


def sparring_of(build: AnyBuild) -> Sparring[Any, Any]:
    if (sparring := build.game.sparring()) is None:
        raise KarabelaError(msg("{game} has no optimiser", game=build.game.about.name))
    refuse_stat_block(build.character)
    return sparring


def parts_of(build: AnyBuild) -> Sequence[Part]:
    if not (parts := sparring_of(build).parts(build.character, build.rules)):
        raise KarabelaError(msg("{game} has no optimiser", game=build.game.about.name))
    return parts


def value_words(part: Part, value: PartValue, build: AnyBuild) -> Text:
    """One of a part's values, as the builder shows it."""
    if isinstance(part, Slot):
        table = getattr(build.rules, part.table) if part.table else {}
        return msg("none") if value is None else worded(value, {key: entry.label for key, entry in table.items()})
    return worded(value, {})


def _names(part: Part, build: AnyBuild) -> list[str]:
    """All that a user might call it: by its id or field, or by the entry that it stands for."""
    field, _, key = part.id.partition(".")
    entry = str(part.value) if isinstance(part, Slot) else key
    named = entry in getattr(build.rules, part.table, ()) if part.table else False
    return [part.id, field, *([entry] if named else []), *in_every_language(part.label)]


def _matching(typed: str, parts: Sequence[Part], build: AnyBuild) -> list[str]:
    spellings = {squash(typed), *(squash(recognised(typed, table)) for table in _tables(parts, build))}
    return [part.id for part in parts if spellings.intersection(map(squash, _names(part, build)))]


def _tables(parts: Sequence[Part], build: AnyBuild) -> list[Mapping[str, Entry]]:
    return [getattr(build.rules, table) for table in dict.fromkeys(part.table for part in parts if part.table)]


def _to_keep(typed: str, parts: Sequence[Part], build: AnyBuild) -> list[str]:
    """No part at all for a field that never changes, such as the level."""
    if (found := _matching(typed, parts, build)) or typed in type(build.character).model_fields:
        return found
    if "," in typed:
        return [part for word in typed.split(",") for part in _to_keep(word.strip(), parts, build)]
    if any(recognised(typed, table) in table for table in _tables(parts, build)):
        raise KarabelaError(msg("“{typed}” cannot be kept, since the character does not have it", typed=typed))
    every = [name for part in parts for name in _names(part, build)[1:3]]
    for nearest in get_close_matches(typed[:100].lower(), every, n=1):
        raise KarabelaError(
            msg("there is no “{typed}” to keep; did you mean “{nearest}”?", typed=typed, nearest=nearest)
        )
    raise KarabelaError(msg("there is no “{typed}” to keep", typed=typed))
