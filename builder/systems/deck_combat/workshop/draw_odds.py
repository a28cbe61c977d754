"""The exact chance of having drawn some cards by a turn. Turn 0 is the opening hand."""

from collections.abc import Set
from fractions import Fraction
from math import comb

from builder.core.frozen import frozen
from builder.core.printable.cards import Deck
from builder.systems.deck_combat.character import Adventurer
from builder.systems.deck_combat.profile import profile_of
from builder.systems.deck_combat.rules import DeckRules


@frozen
class DrawOdds:
    """A deck and the pace at which it is drawn. Draws that depend on the fight, as a Necromancer's, are left out."""

    deck: Deck
    opening_hand: int
    each_turn: int

    @property
    def size(self) -> int:
        return sum(self.deck.values())

    def seen_by(self, turn: int) -> int:
        """How many cards have been drawn once that turn has begun. The discards come back only after the last."""
        return min(self.opening_hand + turn * self.each_turn, self.size)

    def copies(self, cards: Set[str]) -> int:
        return sum(count for key, count in self.deck.items() if key in cards)

    def chance(self, cards: Set[str], turn: int, at_least: int = 1, also: Set[str] | None = None) -> Fraction:
        """Of having drawn `at_least` of `cards`, and one or more of `also`. A card in both counts for both."""
        seen, size = self.seen_by(turn), self.size
        hands = _hands(size, self.copies(cards), seen, at_least)
        if also is not None:
            hands -= _hands(size - self.copies(also), self.copies(cards - also), seen, at_least)
        return Fraction(hands, comb(size, seen))


def drawing_of(adventurer: Adventurer, rules: DeckRules) -> DrawOdds:
    return DrawOdds(adventurer.deck, rules.limits.opening_hand, profile_of(adventurer, rules).draws.amount)


def percent(chance: Fraction) -> str:
    """To the nearest whole, except that only a certainty reads 100% and only an impossibility 0%."""
    whole = int(chance * 100 + Fraction(1, 2))
    if whole in (0, 100) and chance not in (0, 1):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def _hands(size: int, wanted: int, seen: int, at_least: int) -> int:
    """The hypergeometric count: the ways to take `seen` of `size` cards with `at_least` of the `wanted`."""
    return sum(comb(wanted, hits) * comb(size - wanted, seen - hits) for hits in range(at_least, seen + 1))
