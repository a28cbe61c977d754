"""What a game with money offers: a price list, a purse, goods, and deals that are written in the ledger.

Money is counted in the smallest coin. Each deal is one entry, which records its own change of money and goods.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Any, ClassVar, Literal, TypeAlias

from builder.core.errors import KarabelaError
from builder.core.frozen import frozen
from builder.core.text.messages import Text, joined, msg
from builder.systems.base import C, Capability, R
from builder.systems.character import LedgerEntry
from builder.systems.packs import Entry

Deal: TypeAlias = Literal["bought", "sold", "gained", "lost", "given", "received"]

_SIGNS: dict[str, tuple[int, int]] = {
    "bought": (-1, 1),
    "sold": (1, -1),
    "gained": (1, 1),
    "lost": (-1, -1),
    "given": (-1, -1),
    "received": (1, 1),
}
"""Which way the money and the goods go."""


@frozen
class Coin:
    name: Text
    sign: str
    worth: int


@frozen
class Ware:
    """A line of the price list."""

    entry: Entry
    group: Text
    price: int
    resale: int
    kept: bool = True
    """A service is paid for, and leaves nothing to carry."""


@frozen
class Lot:
    """What changes hands. Nothing in it is below 0: the deal says which way it goes."""

    money: int = 0
    goods: Mapping[str, int] = field(default_factory=dict)
    """Counts, by their keys in the price list."""


@frozen
class Means:
    """How a character stands to what it was meant to start with."""

    working: Text
    due: int | None = None
    """The starting money that it has yet to take, if it has any; below 0 if its gear cost more."""
    owed: int = 0
    """The worth of gear that it has neither started with, been given nor paid for."""


class Goods(Capability[C, R], ABC):
    """The capability that `GameSystem.goods` returns."""

    coins: ClassVar[Sequence[Coin]]
    """The largest first."""
    money_fields: ClassVar[Sequence[str]] = ("purse",)
    """The character's fields that hold an amount of money."""

    @abstractmethod
    def money(self, amount: int) -> Text:
        """An amount in words: "12 zł 15 gr"."""

    @abstractmethod
    def wares(self, rules: R) -> Mapping[str, Ware]: ...

    @abstractmethod
    def purse(self, character: C) -> int | None:
        """None for a character whose money is not counted. Below 0 is a debt."""

    @abstractmethod
    def holdings(self, character: C, rules: R) -> Mapping[str, int]:
        """The count of all that it owns, weapons and armour included."""

    @abstractmethod
    def baggage(self, character: C, rules: R) -> Mapping[str, int]:
        """The `holdings` that it neither wears nor has ready for a fight."""

    @abstractmethod
    def means(self, character: C, rules: R) -> Means: ...

    @abstractmethod
    def settled(self, character: C, rules: R, date: str, *, as_gift: bool = False) -> C:
        """With what is due taken, or else what is owed paid; or with that counted `as_gift`."""

    def equipped(self, character: C, rules: R, key: str) -> C | None:
        """With a piece of its baggage worn or ready for a fight; None if that is neither a weapon nor armour."""
        return None

    def written(self, character: C) -> Sequence[tuple[Text, str]]:
        """What it owns that is kept as free text, each under a title."""
        return ()

    @abstractmethod
    def _with_changes(self, character: C, rules: R, money: int, goods: Mapping[str, int]) -> C:
        """With so much more or less. It has all the goods that are taken away."""

    def dealt(self, character: C, rules: R, deal: Deal, lot: Lot, date: str, note: str = "", **more: str) -> C:
        """After a deal, which is written in the ledger. A purse may go into debt; goods must be there to give."""
        goods = {key: count for key, count in lot.goods.items() if count}
        if lot.money < 0 or any(count < 0 for count in goods.values()):
            raise KarabelaError(msg("An amount cannot be below 0."))
        if not goods and (not lot.money or deal in ("bought", "sold")):
            raise KarabelaError(msg("Nothing is chosen."))
        if deal in ("bought", "gained"):
            for key in goods.keys() - self.wares(rules).keys():
                raise KarabelaError(msg("The price list has no “{key}”.", key=key))
        money_sign, goods_sign = _SIGNS[deal]
        money, goods = lot.money * money_sign, {key: count * goods_sign for key, count in goods.items()}
        after = self._changed(character, rules, money, goods)
        return after.with_entry(date=date, note=note.strip(), deal=deal, purse=money, goods=goods, **more)

    def taken_back(self, character: C, rules: R, entry: LedgerEntry) -> C:
        """With an entry's money and goods back where they were. The entry itself is the caller's to remove."""
        return self._changed(character, rules, -entry.purse, {key: -count for key, count in entry.goods.items()})

    def price(self, goods: Mapping[str, int], rules: R, *, selling: bool = False) -> int:
        wares = self.wares(rules)
        return sum((wares[k].resale if selling else wares[k].price) * count for k, count in goods.items() if k in wares)

    def listed(self, goods: Mapping[str, int], rules: R) -> Text:
        """ "Rope ×2, Lantern". A key that the rules don't know stands for itself."""
        return _listed(goods, self.wares(rules))

    def grouped(self, goods: Mapping[str, int], rules: R) -> list[tuple[Text, Text]]:
        """As `listed`, under each group's name, in the order of the price list."""
        wares, groups = self.wares(rules), dict[Text, dict[str, int]]()
        for key in dict.fromkeys((*wares, *goods)):
            if goods.get(key):
                groups.setdefault(wares[key].group if key in wares else msg("Not in these rules"), {})[key] = goods[key]
        return [(group, _listed(counts, wares)) for group, counts in groups.items()]

    def lot_words(self, lot: Lot, rules: R) -> Text:
        return joined(filter(str, [self.money(lot.money) if lot.money else "", self.listed(lot.goods, rules)]))

    def words(self, entry: LedgerEntry, rules: R) -> Text:
        """What an entry says of money and goods; empty if nothing."""
        if not (entry.deal or entry.purse or entry.goods):
            return ""
        lot = lot_of(entry)
        match entry.deal:
            case "means" if entry.purse >= 0:
                return msg("Starting money: {money}", money=self.money(lot.money))
            case "means":
                return msg("Paid for gear: {money}", money=self.money(lot.money))
            case "bought":
                return msg(
                    "Bought for {money}: {goods}", money=self.money(lot.money), goods=self.listed(lot.goods, rules)
                )
            case "sold":
                return msg(
                    "Sold for {money}: {goods}", money=self.money(lot.money), goods=self.listed(lot.goods, rules)
                )
            case "given":
                return msg("Handed to {name}: {lot}", name=entry.other, lot=self.lot_words(lot, rules))
            case "received":
                return msg("Received from {name}: {lot}", name=entry.other, lot=self.lot_words(lot, rules))
        gained = Lot(max(entry.purse, 0), {key: count for key, count in entry.goods.items() if count > 0})
        lost = Lot(max(-entry.purse, 0), {key: -count for key, count in entry.goods.items() if count < 0})
        parts = [msg("Gained: {lot}", lot=self.lot_words(gained, rules))] if gained != Lot() else []
        parts += [msg("Spent or lost: {lot}", lot=self.lot_words(lost, rules))] if lost != Lot() else []
        return joined(parts, "; ")

    def _changed(self, character: C, rules: R, money: int, goods: Mapping[str, int]) -> C:
        wares, held = self.wares(rules), self.holdings(character, rules)
        goods = {key: count for key, count in goods.items() if key not in wares or wares[key].kept or key in held}
        if lacking := {key: short for key, count in goods.items() if (short := -count - held.get(key, 0)) > 0}:
            raise KarabelaError(msg("{name} lacks: {goods}.", name=character.name, goods=_listed(lacking, wares)))
        return self._with_changes(character, rules, money, goods)


AnyGoods: TypeAlias = Goods[Any, Any]


def lot_of(entry: LedgerEntry) -> Lot:
    return Lot(abs(entry.purse), {key: abs(count) for key, count in entry.goods.items()})


def shares(money: int, heads: int) -> list[int]:
    """Money divided evenly, with the odd coins going to the first."""
    each, odd = divmod(money, heads)
    return [each + (place < odd) for place in range(heads)]


def _listed(goods: Mapping[str, int], wares: Mapping[str, Ware]) -> Text:
    names = ((wares[key].entry.label if key in wares else key, count) for key, count in goods.items() if count)
    return joined(name if count == 1 else msg("{name} ×{count}", name=name, count=count) for name, count in names)
