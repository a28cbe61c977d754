"""How many copies of a card a character may take, and why. The form, the importer and the checker all ask here."""

from builder.core.frozen import frozen
from builder.core.text.messages import Text, joined, msg
from builder.systems.deck_combat.profile import Profile
from builder.systems.deck_combat.requirements import Lack, kind_text, lacks
from builder.systems.deck_combat.rules import Card
from builder.systems.deck_combat.vocabulary import Descriptors

_USUAL = msg("the usual limit")
_COMMON = msg("the card is Common")
_HEROIC = msg("the card is Heroic")


@frozen
class CopyLimit:
    copies: int
    """What the rule on copies allows, whether or not the prerequisites are met."""
    reason: Text
    lacks: tuple[Lack, ...]
    heroic: bool
    """Whether the card is still Heroic for this character."""

    @property
    def allowed(self) -> int:
        """How many a legal deck may hold: none if a prerequisite is unmet."""
        return 0 if self.lacks else self.copies

    @property
    def explanation(self) -> Text:
        """Either "10: a Council Mage treats Magic as Common", or "Needs a tower shield"."""
        if self.lacks:
            return msg("Needs {needs}", needs=joined(lack.need for lack in self.lacks))
        return msg("{copies}: {reason}", copies=self.copies, reason=self.reason)


def copy_limit(card: Card, profile: Profile) -> CopyLimit:
    limits, unmet = profile.rules.limits, lacks(card, profile)
    heroic = "heroic" in card.descriptors
    if "common" in card.descriptors and not heroic:
        return CopyLimit(limits.common_copies, _COMMON, unmet, False)
    for feature in profile.features:
        if feature.loosens and card.has(feature.loosens):
            copies = limits.copies if heroic else limits.common_copies  # DC-5
            return CopyLimit(copies, _loosened(profile, feature.loosens, heroic), unmet, False)
    if heroic:
        return CopyLimit(limits.heroic_copies, _HEROIC, unmet, True)
    return CopyLimit(limits.copies, _USUAL, unmet, False)


def _loosened(profile: Profile, descriptors: Descriptors, heroic: bool) -> Text:
    assert profile.character_class is not None  # only a class has features
    name = profile.character_class.label
    kind = kind_text(descriptors, profile.rules)
    if heroic:
        return msg("the {name}'s {kind} cards are not Heroic", name=name, kind=kind)
    if profile.character_class.name.upper().startswith(tuple("AEIOU")):
        return msg("an {name} treats {kind} as Common", name=name, kind=kind)
    return msg("a {name} treats {kind} as Common", name=name, kind=kind)
