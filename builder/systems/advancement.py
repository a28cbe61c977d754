"""Advancement: dated awards, what they bought, and taking either back.

Points are spent in the ordinary form. An award keeps the fields that points can buy as they stood when it was made, so
what it bought is whatever changed before the next one, and putting those fields back refunds it exactly.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.printable.sheet import Cell, Column, Section, Table
from builder.core.text.messages import Text, day, joined, msg, number, signed
from builder.systems.base import C, Capability, R
from builder.systems.character import STATUSES, LedgerEntry
from builder.systems.goods import Goods


@frozen
class Award:
    """Something that a GM can award."""

    label: Text
    spendable: bool = True
    """Whether it buys changes to the character."""


@frozen
class Purchase:
    what: Text
    cost: int = 0
    refund: Mapping[str, Any] | None = None
    """The fields that take it back by itself, if it can be."""

    @property
    def words(self) -> Text:
        return msg("{what} (cost {cost})", what=self.what, cost=number(self.cost)) if self.cost else self.what


@frozen
class LedgerLine:
    """An entry of the ledger, as it is shown."""

    entry: LedgerEntry
    awarded: Text
    purchases: tuple[Purchase, ...]
    open: bool
    """Whether it can be taken back: no later award rests on it, and it is not what a generated NPC started with."""


class Advancement(Capability[C, R], ABC):
    """The capability that `GameSystem.advancement` returns."""

    awards: ClassVar[Mapping[str, Award]]
    bought_fields: ClassVar[tuple[str, ...]]
    """The character's fields that awards pay for, with any that set their price."""
    guidance: ClassVar[Text]
    goods: Goods[C, R] | None = None
    """In a game whose ledger holds deals too."""

    @abstractmethod
    def purchases(self, before: C, after: C, rules: R) -> Iterable[Purchase]: ...

    def granting(self, character: C, rules: R, awards: Mapping[str, int]) -> C:
        """The character with whatever an award gives outright."""
        return character

    def tallies(self, entry: LedgerEntry) -> dict[str, int]:
        """What an entry added to numbers outside the ledger, by their fields. Merging two copies sums these."""
        return {"purse": entry.purse}

    def award(self, character: C, rules: R, awards: Mapping[str, int], date: str, note: str = "") -> C:
        awards = {key: points for key, points in awards.items() if points}
        if not awards:
            raise KarabelaError(msg("Nothing is awarded. Enter some points first."))
        for key in awards.keys() - self.awards.keys():
            raise KarabelaError(msg("this game has no award “{key}”", key=key))
        spendable = any(self.awards[key].spendable for key in awards)
        before = character.model_dump(mode="json", include=set(self.bought_fields)) if spendable else None
        granted = self.granting(character, rules, awards)
        return granted.with_entry(date=date, note=note.strip(), awards=awards, before=before)

    def postings(self, character: C, rules: R) -> list[LedgerLine]:
        """One for each entry, oldest first."""
        postings: list[LedgerLine] = []
        after = character
        for entry in reversed(character.ledger):
            before = self._as_before(character, entry)
            bought = () if before is None else tuple(self.purchases(before, after, rules))
            is_open = entry.strength is None and not entry.status and (before is None or after is character)
            deal = self.goods.words(entry, rules) if self.goods else ""
            told = joined(filter(str, [self._awarded(entry), deal]), "; ") if deal else self._awarded(entry)
            postings.append(LedgerLine(entry, told, bought, is_open))
            after = before or after
        return postings[::-1]

    def refunded(self, character: C, rules: R, index: int) -> C:
        """The character with all that an entry bought taken back. The award stays, to be spent again."""
        if not self.postings(character, rules)[index].open:
            raise KarabelaError(msg("This entry cannot be undone: a later award, or the NPC's level, rests on it."))
        return self._as_before(character, character.ledger[index]) or character

    def undone(self, character: C, rules: R, index: int) -> C:
        """The character as if an entry had never been made."""
        ledger = list(character.ledger)
        entry, undone = ledger.pop(index), self.refunded(character, rules, index)
        if self.goods and self.goods.words(entry, rules):
            undone = self.goods.taken_back(undone, rules, entry)
        return undone.changed(ledger=ledger)

    def section(self, character: C, rules: R) -> Section:
        """The ledger, for the sheet."""
        titles = {msg("Date"): 1.25, msg("For"): 2.6, msg("ledger::Entry"): 4.4, msg("Bought with points"): 3.6}
        rows: list[list[Cell]] = [
            [day(each.entry.date), each.entry.note, each.awarded, joined((one.words for one in each.purchases), "; ")]
            for each in self.postings(character, rules)
        ]
        columns = [Column(*title) for title in titles.items()]
        if not any(entry.before for entry in character.ledger):  # No points were awarded that could buy anything.
            columns, rows = [*columns[:2], Column(columns[2].title, 8)], [row[:3] for row in rows]
        return Section(msg("Ledger"), [Table(columns, rows, blank_rows=1)])

    def _awarded(self, entry: LedgerEntry) -> Text:
        if entry.status:
            return STATUSES.get(entry.status, entry.status)
        return joined(
            msg("{source} {amount}", source=self.awards[key].label if key in self.awards else key, amount=signed(by))
            for key, by in entry.awards.items()
            if by
        )

    def _as_before(self, character: C, entry: LedgerEntry) -> C | None:
        """None for an entry that does not say, or says something that cannot be: the file may be written by hand."""
        if entry.before is None:
            return None
        try:
            return character.changed(
                **{name: entry.before[name] for name in self.bought_fields if name in entry.before}
            )
        except KarabelaError:
            return None


def raised(name: Text, before: int, after: int) -> Text:
    return msg("{name} from {before} to {after}", name=name, before=number(before), after=number(after))


def put_back(field: str, key: str, before: Any, after: Any) -> dict[str, Any]:
    """The refund of one key in a field that is a table."""
    earlier, table = getattr(before, field), dict(getattr(after, field))
    if key in earlier:
        table[key] = earlier[key]
    else:
        table.pop(key, None)
    return {field: table}
