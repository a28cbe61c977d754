"""What a card asks of a character, in words, and which of it a character lacks."""

from builder.core.frozen import frozen
from builder.core.text.messages import Text, joined, msg
from builder.systems.deck_combat.profile import Profile
from builder.systems.deck_combat.rules import TIERS, Card, DeckRules, Protection, Tier, WeaponNeed
from builder.systems.deck_combat.vocabulary import Descriptors


@frozen
class Lack:
    """A prerequisite that is not met: its rule id, and what is needed ("a martial bladed weapon")."""

    rule: str
    need: Text


_MAGIC = Lack("card.magic", msg("magic from class or race"))
_DIVINE = Lack("card.divine", msg("divine power from class or race"))
_SHIELDS: dict[Tier, Text] = {
    "light": msg("any shield"),
    "medium": msg("a shield or tower shield"),
    "heavy": msg("a tower shield"),
}
_ARMOR: dict[Tier, Text] = {
    "light": msg("light armour or heavier"),
    "medium": msg("medium armour or heavier"),
    "heavy": msg("heavy armour"),
}
_WEAPON_WORDS = {
    "light": msg("weapon::light"),
    "medium": msg("weapon::medium"),
    "great": msg("great"),
    "ranged": msg("ranged"),
    "bladed": msg("bladed"),
    "blunt": msg("blunt"),
}


def lacks(card: Card, profile: Profile) -> tuple[Lack, ...]:
    """Every prerequisite of `card` that `profile` fails (DC-3)."""
    found, needs = [], card.requires
    if "magic" in card.descriptors and "magic" not in profile.powers:
        found.append(_MAGIC)
    if "divine" in card.descriptors and "divine" not in profile.powers:
        found.append(_DIVINE)
    if needs.race and needs.race != profile.race_id:
        found.append(Lack("card.race", _race_words(needs.race, profile.rules)))
    gear = []
    if needs.weapon and not (profile.weapon and (profile.any_weapon or needs.weapon.met_by(profile.weapon))):  # DC-4
        gear.append(_weapon_words(WeaponNeed() if profile.any_weapon else needs.weapon))
    if _lighter(profile.shield, needs.shield):
        gear.append(_SHIELDS[needs.shield])
    if _lighter(profile.armor, needs.armor):  # DC-10
        gear.append(_ARMOR[needs.armor])
    if gear:
        found.append(Lack("card.equipment", joined(gear)))
    return tuple(found)


def requirement_text(card: Card, rules: DeckRules) -> Text:
    """What is printed after "Requires": "a martial bladed weapon". An empty string if there is nothing."""
    needs = card.requires
    words = [_race_words(needs.race, rules)] if needs.race else []
    words += [_weapon_words(needs.weapon)] if needs.weapon else []
    words += [table[tier] for table, tier in ((_SHIELDS, needs.shield), (_ARMOR, needs.armor)) if tier != "none"]
    return joined(words) if words else ""


def descriptor_text(card: Card, rules: DeckRules) -> Text:
    """A card's type line: "Magic, Reaction, Prepared"."""
    return joined(rules.descriptors[descriptor].label for descriptor in card.descriptors)


def kind_text(descriptors: Descriptors, rules: DeckRules) -> Text:
    """The cards that have all of these descriptors: "Melee Attack"."""
    names = (rules.descriptors[key].label if key in rules.descriptors else msg("Martial") for key in descriptors)
    return joined(names, msg("between descriptors:: "))


def _lighter(gear: Protection | None, tier: Tier) -> bool:
    return tier != "none" and (gear is None or TIERS[gear.tier] < TIERS[tier])


def _race_words(race: str, rules: DeckRules) -> Text:
    return msg("the {race} race", race=rules.races[race].label)


def _weapon_words(need: WeaponNeed) -> Text:
    kinds = [msg("martial")] if need.martial else []
    kinds += [_WEAPON_WORDS[word] for word in (need.size, need.edge) if word]
    return msg("a {kind} weapon", kind=joined(kinds, " ")) if kinds else msg("a weapon")
