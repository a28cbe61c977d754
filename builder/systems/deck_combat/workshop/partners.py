"""Cards that need another in the same deck, as Riposte needs Parry. Read from their `uses`, so homebrew has it too."""

from collections.abc import Callable

from builder.core.frozen import frozen
from builder.core.printable.cards import Deck
from builder.core.text.messages import Text, msg
from builder.systems.deck_combat.requirements import kind_text
from builder.systems.deck_combat.rules import Card, DeckRules
from builder.systems.deck_combat.vocabulary import Use, Verb


@frozen
class Need:
    words: Text
    """What is needed: "Parry", or "a card that negates or redirects Magic"."""
    met_by: Callable[[Card], bool]
    friend_will_do: bool = False

    def copies_in(self, deck: Deck, rules: DeckRules) -> int:
        return sum(count for key, count in deck.items() if key in rules.cards and self.met_by(rules.cards[key]))


def need_of(card: Card, rules: DeckRules) -> Need | None:
    """None for a card that has some use by itself."""
    needs = [_need(use, rules) for use in card.uses]
    return needs[0] if needs and all(needs) else None


def does(card: Card, *verbs: Verb) -> bool:
    return any(effect.do in verbs for use in card.uses for effect in use.effects)


def _need(use: Use, rules: DeckRules) -> Need | None:
    if use.follows:
        leader = rules.cards[use.follows]
        return Need(leader.label, lambda card: card is leader)
    if use.when == "discarded":
        words = msg("a {kind} card that makes you discard", kind=kind_text(use.card, rules))
        return Need(words, lambda card: card.has(use.card) and does(card, "prevent", "wager"))
    if use.when == "played" and use.who == "self":
        words = msg("a {kind} card with damage or a duration", kind=kind_text(use.card, rules))
        return Need(words, lambda card: card.has(use.card) and does(card, "damage", "condition"))
    if use.if_accused and rules.on("claim_from_own_deck"):  # DC-30
        return Need(msg("an honest Stealth card to name"), _is_honest_stealth)
    if any(effect.do == "echo" for effect in use.effects):  # DC-13
        return Need(msg("a card that negates or redirects Magic"), _turns_magic)
    if use.effects and (boost := use.effects[0]).condition == "deals-more" and boost.cards:
        words = msg("a {kind} card that deals damage", kind=kind_text(boost.cards, rules))
        return Need(words, lambda card: card.has(boost.cards) and does(card, "damage"), use.target != "self")
    return None


def _is_honest_stealth(card: Card) -> bool:
    return "stealth" in card.descriptors and not any(use.if_accused for use in card.uses)


def _turns_magic(card: Card) -> bool:
    return does(card, "negate", "redirect") and any(use.when == "played" and "magic" in use.card for use in card.uses)
