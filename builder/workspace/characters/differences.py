"""How two versions of a character differ, in the game's own words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from builder.core.frozen import frozen
from builder.core.io.validation import validated
from builder.core.merging import ABSENT, Conflict
from builder.core.text.messages import Text, joined, msg, number
from builder.systems.character import LedgerEntry
from builder.systems.homebrew import FieldSpec, in_words
from builder.workspace.characters.build import AnyBuild

T = TypeVar("T")

_BOOKKEEPING = ("format", "system", "id", "campaign", "gm_notes")
_NOTHING = "—"
_LONGEST = 120


@frozen
class Difference:
    subject: Text
    before: Text
    after: Text
    lost: Text = ""
    """What is gone, if something is. A choice that becomes another, or a number that rises, loses nothing."""


@frozen
class Disagreement:
    """A merge's conflict in words."""

    conflict: Conflict
    subject: Text
    ours: Text
    theirs: Text


def disagreement(conflict: Conflict, build: AnyBuild) -> Disagreement:
    """Of a conflict between two copies of this character."""
    (name, *parts), values = conflict.path, (conflict.ours, conflict.theirs)
    ask = build.game.homebrew().ask(build.game.character_type, name)
    names = _names(ask, build)
    subject = {"gm_notes": msg("GM's notes"), "campaign": msg("Campaign")}.get(name, ask.label)
    sides = both_sides(conflict, names)
    if name == "portrait":
        sides = [msg("A picture"), msg("A new picture")]
    elif sums := _as_money(build, name, values):
        sides = sums
    elif name == "ledger" and len(parts) < 2:
        ledgers = [[] if value is ABSENT else [value] if parts else value for value in values]
        apart = (_missing(*ledgers), _missing(*reversed(ledgers)))
        sides, parts = [_awards(build, [validated(LedgerEntry, each) for each in own]) for own in apart], []
    elif name == "ledger":
        parts = parts[1:]
    for part in parts:
        subject = msg("{field}: {part}", field=subject, part=names.get(part, part))
    return Disagreement(conflict, subject, *sides)


def both_sides(conflict: Conflict, names: Mapping[str, Text]) -> list[Text]:
    """Of two long texts, only the lines that the other lacks."""
    values = [None if value is ABSENT else value for value in (conflict.ours, conflict.theirs)]
    if all(isinstance(value, str) for value in values) and "\n" in f"{values[0]}{values[1]}":
        lines = [str(value).split("\n") for value in values]
        apart = [_missing(*lines), _missing(*reversed(lines))]
        return (
            ["\n".join(own).strip() or msg("Without those lines") for own in apart]
            if any(apart)
            else list(map(str, values))
        )
    return [worded(value, names) for value in values]


def differences(before: AnyBuild, after: AnyBuild) -> list[Difference]:
    """The choices that differ, and then the headline values that follow from them."""
    homebrew, old, new = after.game.homebrew(), before.character.document(), after.character.document()
    found: list[Difference] = []
    for name in {**old, **new}:
        ask = homebrew.ask(after.game.character_type, name)
        if name in _BOOKKEEPING or old.get(name) == new.get(name):
            continue
        if name == "portrait":
            was = msg("A picture") if name in old else ""
            found.append(Difference(ask.label, was or _NOTHING, msg("A new picture") if name in new else _NOTHING, was))
        elif name == "ledger":
            then, now = before.character.ledger, after.character.ledger
            lost = _awards(before, gone) if (gone := _missing(then, now)) else ""
            found.append(Difference(ask.label, _awards(before, then), _awards(after, now), lost))
        elif sums := _as_money(after, name, (old.get(name), new.get(name))):
            found.append(Difference(ask.label, sums[0], sums[1], sums[0] if old.get(name) and name not in new else ""))
        elif name in ("notes", "appearance"):
            found.append(_of_texts(ask.label, old.get(name, ""), new.get(name, "")))
        else:
            found += _compare(ask.label, old.get(name), new.get(name), _names(ask, after))
    for key, value in after.report.values.items():
        if (earlier := before.report.values.get(key)) and earlier.amount != value.amount:
            found.append(Difference(value.label, earlier.shown, value.shown))
    return found


def removals(before: AnyBuild, after: AnyBuild) -> list[Text]:
    """What one version of a character has and the next lacks, each in a few words."""
    found = (*differences(before, after), *filing_differences(before, after))
    return [f"{each.subject} ({_cut(each.lost)})" for each in found if each.lost]


def filing_differences(before: AnyBuild, after: AnyBuild) -> list[Difference]:
    """In what is the GM's to choose, and so left out of `differences`."""
    was, now = _campaign(before), _campaign(after)
    found = (
        Difference(msg("Campaign"), was or _NOTHING, now or _NOTHING, was),
        _of_texts(msg("GM's notes"), before.character.gm_notes, after.character.gm_notes),
    )
    return [each for each in found if each.before != each.after]


def _of_texts(subject: Text, old: str, new: str) -> Difference:
    lost = [line for line in old.splitlines() if line.strip() not in new]
    return Difference(subject, old or _NOTHING, new or _NOTHING, " ".join(lost))


def _campaign(build: AnyBuild) -> str:
    return build.campaign.name if build.campaign else str(build.character.campaign)


def _cut(text: Text) -> str:
    words = " ".join(str(text).split())
    return words if len(words) <= _LONGEST else f"{words[:_LONGEST]}…"


def _missing(old: Iterable[T], new: Iterable[T]) -> list[T]:
    left = list(old)
    for each in new:
        if each in left:
            left.remove(each)
    return left


def _lost(old: Any, new: Any, names: Mapping[str, Text], *, counted: bool) -> Text:
    """A number that is `counted`, such as a card's copies, loses by going down."""
    if isinstance(old, list):
        gone = _missing(old, new if isinstance(new, list) else ())
        return worded(gone, names) if gone else ""
    if counted and type(old) is int and isinstance(new or 0, int):
        return f"{number(old)} → {number(new or 0)}" if (new or 0) < old else ""
    return worded(old, names) if old and not new else ""


def _awards(build: AnyBuild, ledger: Iterable[LedgerEntry]) -> Text:
    """Entries of its ledger, without their records of the character as it was."""
    names = {key: budget.label for key, budget in build.report.budgets.items()}
    goods = build.game.goods()
    entries = [
        [entry.date, entry.awards, str(goods.words(entry, build.rules)) if goods else "", entry.note]
        for entry in ledger
    ]
    return joined((worded([part for part in entry if part], names) for entry in entries), "; ") if entries else _NOTHING


def _names(ask: FieldSpec, build: AnyBuild) -> dict[str, Text]:
    entries = {key: entry.label for table in ask.among.split() for key, entry in getattr(build.rules, table).items()}
    wares = goods.wares(build.rules) if ask.among == "goods" and (goods := build.game.goods()) else {}
    return {**ask.words, **entries, **{key: ware.entry.label for key, ware in wares.items()}}


def _as_money(build: AnyBuild, name: str, values: Iterable[object]) -> list[Text]:
    """Empty for a field that holds no money."""
    if (goods := build.game.goods()) is None or name not in goods.money_fields:
        return []
    return [goods.money(value) if isinstance(value, int) else _NOTHING for value in values]


def _compare(
    subject: Text, old: Any, new: Any, names: Mapping[str, Text], *, inner: bool = False
) -> Iterator[Difference]:
    if isinstance(old or {}, dict) and isinstance(new or {}, dict) and (old or new):
        old, new = old or {}, new or {}
        for key in {**old, **new}:
            part = msg("{field}: {part}", field=subject, part=names.get(key, key))
            yield from _compare(part, old.get(key), new.get(key), names, inner=True)
    elif old != new:
        yield Difference(subject, worded(old, names), worded(new, names), _lost(old, new, names, counted=inner))


def worded(value: Any, names: Mapping[str, Text]) -> Text:
    """A JSON value in words, with ids by their names."""
    if isinstance(value, bool):
        return msg("Yes") if value else msg("No")
    if isinstance(value, int):
        return number(value)
    if not value:
        return _NOTHING
    if isinstance(value, list):
        return joined((worded(each, names) for each in value), "; " if isinstance(value[0], dict) else ", ")
    if isinstance(value, dict):
        return joined(
            msg("{source} {amount}", source=names.get(key) or in_words(key), amount=worded(each, names))
            for key, each in value.items()
        )
    return names.get(str(value), str(value))
