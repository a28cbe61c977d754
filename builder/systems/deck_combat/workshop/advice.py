"""What an experienced player would say of a deck. None of it makes a deck illegal."""

from collections.abc import Iterator
from fractions import Fraction

from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg, plural
from builder.systems.deck_combat.character import Adventurer
from builder.systems.deck_combat.copy_limits import copy_limit
from builder.systems.deck_combat.profile import profile_of
from builder.systems.deck_combat.rules import DeckRules
from builder.systems.deck_combat.workshop.composition import by_descriptor
from builder.systems.deck_combat.workshop.draw_odds import drawing_of, percent
from builder.systems.deck_combat.workshop.partners import need_of

_RELIABLE = Fraction(4, 5)


@frozen
class DeckTip:
    text: Text
    card: str = ""
    """The card that it is about."""
    wants: str = ""
    """A card that the character may add to meet it."""
    weakness: bool = True
    """False for what is only worth knowing."""


def advice_for(adventurer: Adventurer, rules: DeckRules) -> list[DeckTip]:
    if not adventurer.deck_size:
        return []
    lonely = [
        DeckTip(advice.text, advice.card, _partner(advice.card, adventurer, rules))
        for advice in cautions(adventurer, rules)
    ]
    return [*lonely, *_on_balance(adventurer, rules), *_on_size(adventurer.deck_size, rules)]


def cautions(adventurer: Adventurer, rules: DeckRules) -> Iterator[DeckTip]:
    """The cards that lack the partner they need."""
    for key, count in adventurer.deck.items():
        card = rules.cards.get(key)
        need = need_of(card, rules) if card and count else None
        if card and need and not need.copies_in(adventurer.deck, rules):
            if need.friend_will_do:
                yield DeckTip(
                    msg("{card} can only help a friend: you lack {need}.", card=card.label, need=need.words), key
                )
            else:
                yield DeckTip(msg("{card} does nothing without {need}.", card=card.label, need=need.words), key)


def _partner(key: str, adventurer: Adventurer, rules: DeckRules) -> str:
    need, profile = need_of(rules.cards[key], rules), profile_of(adventurer, rules)
    assert need is not None
    return next(
        (each for each, card in rules.cards.items() if need.met_by(card) and copy_limit(card, profile).allowed), ""
    )


def _on_balance(adventurer: Adventurer, rules: DeckRules) -> Iterator[DeckTip]:
    kinds = by_descriptor(adventurer.deck, rules)
    armed = drawing_of(adventurer, rules).chance(kinds["attack"], 1)
    if not kinds["attack"]:
        yield DeckTip(msg("With no Attack card, you have only your basic attack."))
    elif armed < _RELIABLE:
        yield DeckTip(
            msg("You hold an Attack card on your first turn only {chance} of the time.", chance=percent(armed))
        )
    if not kinds["reaction"]:
        yield DeckTip(msg("With no Reaction card, you can answer nothing on your foes' turns."))


def _on_size(size: int, rules: DeckRules) -> Iterator[DeckTip]:
    least = rules.limits.deck_min
    if size > least:
        words = plural(
            "The smaller deck acts first. With {count} card fewer, no legal deck would be smaller than yours.",
            "The smaller deck acts first. With {count} cards fewer, no legal deck would be smaller than yours.",
            size - least,
        )
        yield DeckTip(words, weakness=False)
    elif size == least:
        yield DeckTip(msg("The smaller deck acts first, and no legal deck is smaller than yours."), weakness=False)
