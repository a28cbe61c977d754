"""Merging two JSON values that were each changed from a third, their base."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import Enum, StrEnum
from typing import Any, NamedTuple, TypeAlias

from builder.core.frozen import frozen

FieldPath: TypeAlias = tuple[str, ...]
"""Keys from the top. An item of a list goes by its id."""

_PROSE = ("notes", "gm_notes", "description")


class NoValue(Enum):
    ABSENT = "absent"
    UNKNOWN = "unknown"
    """A base that nobody has. Every difference is then a conflict."""


ABSENT, UNKNOWN = NoValue.ABSENT, NoValue.UNKNOWN


class Keep(StrEnum):
    OURS = "ours"
    THEIRS = "theirs"
    BOTH = "both"


@frozen
class Conflict:
    path: FieldPath
    ours: Any
    theirs: Any

    @property
    def can_keep_both(self) -> bool:
        kind = str if self.path and self.path[-1] in _PROSE else list
        return all(side and isinstance(side, kind) for side in (self.ours, self.theirs))


@dataclass
class Merger:
    """Changes to different keys, items and lines combine. Any others are `conflicts`, and go by `choices`."""

    choices: Mapping[FieldPath, Keep] = field(default_factory=dict)
    otherwise: Keep | None = Keep.OURS
    """For a conflict that has no choice. None leaves it `UNKNOWN`, in a result that is to be another merge's base."""
    is_summed: Callable[[FieldPath], bool] = lambda path: False
    """Whether a number is a count, to which each side's change is added."""
    conflicts: list[Conflict] = field(default_factory=list)

    def merge(self, base: Any, ours: Any, theirs: Any, path: FieldPath = ()) -> Any:
        if ours == base or theirs == base:
            return theirs if ours == base else ours
        if _all(int, base, ours, theirs) and self.is_summed(path):
            return ours + theirs - base
        if _all(dict, ours, theirs):
            return self._tables(base, ours, theirs, path)
        merged: Any = UNKNOWN
        if _all(list, base, ours, theirs):
            merged = self._lists(base, ours, theirs, path)
        elif base is UNKNOWN and _all(list, ours, theirs) and (keys := _shared_identities(ours, theirs)):
            merged = [self.merge(base, a, b, (*path, key)) for key, a, b in zip(keys, ours, theirs, strict=True)]
        elif _all(str, base, ours, theirs):
            lines = _interleaved(*(text.split("\n") for text in (base, ours, theirs)), strict=True)
            merged = UNKNOWN if lines is None else "\n".join(lines)
        if merged is not UNKNOWN:
            return merged
        return ours if ours == theirs else self._choose(Conflict(path, ours, theirs))

    def _tables(self, base: Any, ours: dict[str, Any], theirs: dict[str, Any], path: FieldPath) -> dict[str, Any]:
        earlier, unlisted = (base if isinstance(base, dict) else {}), (UNKNOWN if base is UNKNOWN else ABSENT)
        merged = {
            key: self.merge(earlier.get(key, unlisted), ours.get(key, ABSENT), theirs.get(key, ABSENT), (*path, key))
            for key in {**ours, **theirs}
        }
        return {key: value for key, value in merged.items() if value is not ABSENT}

    def _lists(self, base: list[Any], ours: list[Any], theirs: list[Any], path: FieldPath) -> Any:
        keys = _keys(base, ours, theirs)
        items = [dict(zip(*pair, strict=True)) for pair in zip(keys, (base, ours, theirs), strict=True)]
        order = _interleaved(*keys, strict=False)
        if order is None:
            return UNKNOWN
        was, mine, other = map(Counter, keys)
        # What both sides added, or both removed, is added or removed once.
        left = {key: _combined(was[key], mine[key], other[key]) for key in mine | other}
        merged = []
        for key in (*order, *keys[1], *keys[2]):
            if key.startswith("#") and left.pop(key, None) is not None:
                earlier, one, two = (side.get(key, ABSENT) for side in items)
                merged.append(self.merge(earlier, one, two, (*path, key[1:])))
            elif left.get(key, 0) > 0:
                left[key] -= 1
                merged.append((items[2] | items[1])[key])
        return [item for item in merged if item is not ABSENT]

    def _choose(self, conflict: Conflict) -> Any:
        self.conflicts.append(conflict)
        keep, ours, theirs = self.choices.get(conflict.path, self.otherwise), conflict.ours, conflict.theirs
        if keep is Keep.BOTH and conflict.can_keep_both:
            if isinstance(ours, str):
                return "\n".join(_united(ours.split("\n"), theirs.split("\n")))
            mine, other = _keys(ours, theirs)
            items = dict(zip((*other, *mine), (*theirs, *ours), strict=True))
            return [*ours, *(items[key] for key in (Counter(other) - Counter(mine)).elements())]
        return UNKNOWN if keep is None else theirs if keep is Keep.THEIRS else ours


def _all(kind: type, *values: object) -> bool:
    return all(type(value) is kind for value in values)


def _combined(base: int, ours: int, theirs: int) -> int:
    return base + max(ours - base, theirs - base, 0) + min(ours - base, theirs - base, 0)


def _identity(item: object) -> str:
    """An item's id. The copy of a character that has none, as an encounter's foe may be, goes by its name."""
    return str(item.get("id") or ("system" in item and item.get("name")) or "") if isinstance(item, dict) else ""


def _keys(*lists: Sequence[Any]) -> list[list[str]]:
    """For each item, "#" and its identity if no other in its list shares that; else its content."""
    named = [list(map(_identity, items)) for items in lists]
    useless = {"", *(name for names in named for name, count in Counter(names).items() if count > 1)}
    return [
        [
            json.dumps(item, sort_keys=True, default=str) if name in useless else f"#{name}"
            for item, name in zip(items, names, strict=True)
        ]
        for items, names in zip(lists, named, strict=True)
    ]


def _shared_identities(ours: Sequence[Any], theirs: Sequence[Any]) -> list[str]:
    """Empty unless the two hold the same items in the same order."""
    mine, other = _keys(ours, theirs)
    return [key[1:] for key in mine] if mine == other and all(key.startswith("#") for key in mine) else []


class _Edit(NamedTuple):
    start: int
    end: int
    new: tuple[str, ...]


def _edits(base: Sequence[str], side: Sequence[str]) -> list[_Edit]:
    steps = SequenceMatcher(None, base, side).get_opcodes()
    return [_Edit(start, end, tuple(side[first:last])) for kind, start, end, first, last in steps if kind != "equal"]


def _interleaved(base: list[str], ours: list[str], theirs: list[str], *, strict: bool) -> list[str] | None:
    """Both sides' edits of a sequence; None if one rewrote what the other touched.

    If `strict`, as for the lines of a text, two insertions at one place clash too.
    """
    mine = _edits(base, ours)
    other = [edit for edit in _edits(base, theirs) if edit not in mine]
    for one, two in ((one, two) for one in mine for two in other):
        shared = base[max(one.start, two.start) : min(one.end, two.end)]
        rewritten = (one.new or two.new) and any(strict or not key.startswith("#") for key in shared)
        if rewritten or (strict and one.start == one.end == two.start == two.end):
            return None
    merged: list[str] = []
    reached = 0
    for edit in sorted((*mine, *other), key=lambda edit: edit[:2]):
        merged += (*base[reached : edit.start], *edit.new)
        reached = max(reached, edit.end)
    return [*merged, *base[reached:]]


def _united(ours: list[str], theirs: list[str]) -> list[str]:
    steps = SequenceMatcher(None, ours, theirs).get_opcodes()
    return [
        line
        for kind, start, end, first, last in steps
        for line in (*ours[start:end], *(theirs[first:last] if kind != "equal" else ()))
    ]
