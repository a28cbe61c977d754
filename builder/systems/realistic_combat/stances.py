"""What each stance gives one fighter. The form, the sheet and the fight all read these figures."""

from dataclasses import replace

from builder.core.frozen import frozen
from builder.core.report import Value, total
from builder.core.text.messages import Text, msg
from builder.systems.realistic_combat.character import Fencer
from builder.systems.realistic_combat.rules import FencingRules, FightingStyle, Stance, Technique, Weapon
from builder.systems.realistic_combat.values import derived_values, stat

NO_STANCE = "none"
"""The id of the one stance of a style that has none."""
_PLAIN = Stance(name="Any stance")


@frozen
class StanceFigures:
    """The numbers added to d% at one distance, before a prepared reaction or a shield's stance."""

    power: Value
    reaction: Value
    dodge: Value
    block: Value | None
    """None where the stance cannot Block."""


@frozen
class StanceProfile:
    id: str
    stance: Stance
    reach: Value
    in_fighting_within: int
    outside: StanceFigures
    in_fighting: StanceFigures
    techniques: tuple[str, ...]
    """Every attack, defence and reaction that it allows, in the pack's order."""

    def special(self, rules: FencingRules) -> list[Technique]:
        """Those of its techniques that not every fighter has."""
        return [rules.techniques[key] for key in self.techniques if not rules.techniques[key].universal]

    def pairs(self) -> dict[str, tuple[Value | None, Value | None]]:
        """Each of the four figures, at a distance and in-fighting."""
        names = ("power", "reaction", "dodge", "block")
        return {name: (getattr(self.outside, name), getattr(self.in_fighting, name)) for name in names}


def stance_profiles(fencer: Fencer, rules: FencingRules) -> list[StanceProfile]:
    """A profile for each stance open to the fighter; none if its style is unknown."""
    style = rules.styles.get(fencer.style)
    if style is None:
        return []
    stances = style.stances or {NO_STANCE: _PLAIN}
    if fencer.shield and style.shield_stance:  # RC-5
        stances = {style.shield_stance: stances[style.shield_stance]}
    return [_profile(fencer, rules, style, rules.weapons[style.weapon], key, each) for key, each in stances.items()]


def unarmed_profile(fencer: Fencer, rules: FencingRules) -> StanceProfile:
    """RC-18: only the defences that all have, and what a shield gives."""
    hands = Weapon.model_construct(name="", reach=0, in_fighting=0)
    profile = _profile(fencer, rules, FightingStyle(name="", weapon=""), hands, NO_STANCE, _PLAIN)
    left = [key for key, each in rules.techniques.items() if each.universal and each.kind == "defence"]
    return replace(profile, techniques=(*left, *(rules.shield.grants if fencer.shield else ())))


def technique_kind(style: FightingStyle, key: str, technique: Technique) -> str:
    """Attack, defence, minor or major, as this style uses it."""
    return "minor" if key in style.as_minor else technique.kind


def _profile(
    fencer: Fencer, rules: FencingRules, style: FightingStyle, arm: Weapon, key: str, stance: Stance
) -> StanceProfile:
    granted = {*style.grants, *stance.grants} - {*stance.forbids} | {*(rules.shield.grants if fencer.shield else ())}
    techniques = tuple(name for name, technique in rules.techniques.items() if technique.universal or name in granted)
    base_reaction = derived_values(fencer, rules)["reaction"]

    def figures(source: Text, power: int, reaction: int) -> StanceFigures:
        powers = [
            (rules.stats["power"].label, stat(fencer, rules, "power")),
            (style.label, style.power),
            (stance.label, stance.power),
            (source, power),
        ]
        reactions = [
            (base_reaction.label, base_reaction.amount),
            (style.label, style.reaction),
            (stance.label, stance.reaction),
            (source, reaction),
        ]
        return StanceFigures(
            power=total(msg("Power"), powers),
            reaction=total(msg("Reaction"), reactions),
            dodge=total(msg("Dodge"), [*reactions, (stance.label, stance.defending_reaction)]),
            block=total(msg("Block"), [*powers, (stance.label, stance.block)]) if "block" in techniques else None,
        )

    cramped = not stance.no_in_fighting_penalty
    return StanceProfile(
        id=key,
        stance=stance,
        reach=Value(msg("Reach"), stance.reach or arm.reach, stance.label if stance.reach else arm.label),
        in_fighting_within=arm.in_fighting,
        outside=figures(stance.label, stance.outside_power, stance.outside_reaction),
        in_fighting=figures(msg("in-fighting"), arm.in_fighting_power * cramped, arm.in_fighting_reaction * cramped),
        techniques=techniques,
    )
