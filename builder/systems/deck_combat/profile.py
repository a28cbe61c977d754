"""What class, race, level and gear add up to. The checker, the sheet and the fight all start from here."""

from builder.core.frozen import frozen
from builder.core.report import Value, total
from builder.core.text.messages import Text, joined, msg, plural, signed
from builder.engine.rolls import notation
from builder.systems.deck_combat import rules as pack
from builder.systems.deck_combat.character import Adventurer
from builder.systems.deck_combat.quick_numbers import NUMBERS
from builder.systems.deck_combat.rules import TIERS, CharacterClass, DeckRules, Feature, Protection, Race, Tier, Weapon
from builder.systems.quick_blocks import stated


@frozen
class Profile:
    """A character apart from its deck, with its ids looked up. What the rules don't know is None."""

    rules: DeckRules
    level: int
    character_class: CharacterClass | None
    features: tuple[Feature, ...]
    """Those in force at this level."""
    race_id: str | None
    race: Race | None
    weapon: Weapon | None
    armor: Protection | None
    shield: Protection | None
    picks: tuple[str, ...]
    """The powers from which `choice` must pick one; empty for most classes."""
    powers: frozenset[str]
    armor_tier: Tier
    """The heaviest armour and shield that it may use."""
    free_cards: str | None
    """The descriptor of the cards that don't count toward its hand size."""
    any_weapon: bool
    stated_hp: Value | None = None
    stated_speed: Value | None = None
    """Those of a quick stat block."""

    def may_wield(self, weapon: Weapon) -> bool:
        return not weapon.martial or pack.MARTIAL in self.powers

    def may_wear(self, gear: Protection) -> bool:
        return TIERS[gear.tier] <= TIERS[self.armor_tier]

    @property
    def hp(self) -> Value:
        if self.stated_hp:
            return self.stated_hp
        if self.character_class is None:
            return Value(msg("Hit points"), 0, msg("no class is chosen"))
        each, name = self.character_class.hp, self.character_class.label
        working = msg("{source} {each} × level {level}", source=name, each=each, level=self.level)
        return Value(msg("Hit points"), each * max(self.level, 0), working)

    @property
    def speed(self) -> Value:
        """DC-27, before any environment."""
        if self.stated_speed:
            return self.stated_speed
        worn = [(gear.label, gear.movement) for gear in (self.armor, self.shield) if gear]
        base = total(msg("Speed"), [(msg("Base"), self.rules.limits.speed), *worn])
        amount, steps = base.amount, [base.working]
        for feature in self.features:
            if feature.speed_factor != 1:
                amount *= feature.speed_factor
                steps.append(msg("× {factor} for {feature}", factor=feature.speed_factor, feature=feature.label))
        if amount < 1:
            steps.append(msg("never less than 1"))
        return Value(base.label, max(amount, 1), joined(steps, "; "))

    @property
    def draws(self) -> Value:
        extra = [(self.race.label, self.race.extra_draws)] if self.race else []
        return total(msg("Cards drawn a turn"), [(msg("Base"), self.rules.limits.draws), *extra])

    @property
    def hand_limit(self) -> Value | None:
        """None for a character that may keep any number of cards."""
        if self.race and self.race.no_hand_limit:
            return None
        limit = self.rules.limits.hand
        working: Text = plural("discard down to {count} card", "discard down to {count} cards", limit)
        if self.free_cards:
            kind = self.rules.descriptors[self.free_cards].label
            working = msg("{working}; {kind} cards don't count", working=working, kind=kind)
        return Value(msg("Hand size"), limit, working)


def profile_of(adventurer: Adventurer, rules: DeckRules) -> Profile:
    character_class, race = rules.classes.get(adventurer.class_), rules.races.get(adventurer.race or "")
    features = character_class.features_at(adventurer.level) if character_class else ()
    picks = tuple(power for feature in features for power in feature.picks)
    class_powers = {power for feature in features for power in feature.grants}
    class_powers.update(character_class.powers if character_class else ())
    class_powers.update(power for power in picks if power == adventurer.choice)
    tiers: list[Tier] = [character_class.armor if character_class else "none", *(each.armor for each in features)]
    return Profile(
        rules=rules,
        level=adventurer.level,
        character_class=character_class,
        features=features,
        race_id=adventurer.race,
        race=race,
        weapon=rules.weapons.get(adventurer.weapon or ""),
        armor=rules.armor.get(adventurer.armor or ""),
        shield=rules.shields.get(adventurer.shield or ""),
        picks=picks,
        powers=frozenset(class_powers | ({race.power} if race and race.power else set())),
        armor_tier=max(tiers, key=TIERS.__getitem__),
        free_cards=race.free_cards if race and race.power in class_powers else None,  # DC-8
        any_weapon=any(feature.any_weapon for feature in features),
        stated_hp=stated(adventurer, NUMBERS, "hp") if adventurer.stat_block else None,
        stated_speed=stated(adventurer, NUMBERS, "speed") if adventurer.stat_block else None,
    )


def precedence(adventurer: Adventurer) -> Value:
    """What sets the turn order, in a fight and in the tracker: the lowest acts first (DC-22)."""
    return Value(msg("Deck size"), adventurer.deck_size, msg("the smallest deck acts first"))


def weapon_summary(weapon: Weapon | None, rules: DeckRules) -> Text:
    """A weapon's figures: "1d6, 8 squares, both hands"."""
    if weapon is None:
        return msg("{damage} damage (house)", damage=rules.limits.unarmed_damage)
    figures: list[Text] = [notation(weapon.damage)]
    if weapon.range > 1:
        figures.append(plural("{count} square", "{count} squares", weapon.range))
    if weapon.two_handed:
        figures.append(msg("both hands"))
    return joined(figures)


def protection_summary(gear: Protection) -> Text:
    """The figures of armour or a shield: "medium, speed −1"."""
    tier = {"none": msg("weightless"), "light": msg("light"), "medium": msg("medium"), "heavy": msg("heavy")}[gear.tier]
    return msg("{tier}, speed {change}", tier=tier, change=signed(gear.movement)) if gear.movement else tier
