"""What a noble's weapons and armour come to. The form, the sheet and the fight all read these figures."""

from builder.core.frozen import frozen
from builder.core.report import Value, total
from builder.core.text.messages import Text, msg
from builder.systems.dzikie_pola.attributes import derived_values
from builder.systems.dzikie_pola.character import Noble
from builder.systems.dzikie_pola.combat_rules import Armor, Move, Weapon
from builder.systems.dzikie_pola.estates import is_beast
from builder.systems.dzikie_pola.quick_numbers import NUMBERS
from builder.systems.dzikie_pola.rules import NobleRules
from builder.systems.dzikie_pola.skills import skill_test
from builder.systems.quick_blocks import stated

_NO_ARMOR = Armor(name="No armour")


@frozen
class WeaponFigures:
    """One weapon in one noble's hand, before wounds."""

    skill: Value
    """Also the combat points of a round."""
    initiative: Value
    damage: Value
    """Added to d20, with the move's own figure. It includes skill's part, and Hit unless the weapon is loaded."""


def carried_weapons(noble: Noble, rules: NobleRules) -> tuple[str, ...]:
    """The ids of the weapons carried, unknown ones and repeats included: the type's own unless some were chosen."""
    if noble.weapons is not None:
        return noble.weapons
    return rules.types[noble.type].weapons if noble.type in rules.types else ()


def usable_weapons(noble: Noble, rules: NobleRules) -> list[str]:
    """The known weapons carried, and then bare hands."""
    carried = [key for key in carried_weapons(noble, rules) if key in rules.weapons]
    hands = bare_hands(noble, rules)
    return carried if hands in carried else [*carried, hands]


def bare_hands(noble: Noble, rules: NobleRules) -> str:
    """The weapon that cannot be dropped: a beast's own, or else the one that everybody has."""
    own = (key for key in carried_weapons(noble, rules) if key in rules.weapons and rules.weapons[key].natural)
    return next(own, rules.combat.bare_hands)


def weapons_open_to(noble: Noble, rules: NobleRules) -> dict[str, Weapon]:
    """Those that may be chosen: natural ones for a beast, and all the others for a person."""
    beast, hands = is_beast(noble), rules.combat.bare_hands
    return {key: weapon for key, weapon in rules.weapons.items() if weapon.natural == beast and key != hands}


def worn_armor(noble: Noble, rules: NobleRules) -> Armor:
    return rules.armor.get(noble.armor or "", _NO_ARMOR)


def weapon_figures(noble: Noble, rules: NobleRules, key: str, values: dict[str, Value] | None = None) -> WeaponFigures:
    """`values` are the noble's derived values, if the caller has them already."""
    weapon, armor = rules.weapons[key], worn_armor(noble, rules)
    values = values or derived_values(noble, rules)
    initiative, hit = values["initiative"], values["hit"]
    skill = Value(msg("Skill"), rules.limits.improvised_skill, msg("an improvised weapon"))
    if noble.stat_block:
        skill = stated(noble, NUMBERS, "skill")
    elif weapon.skill:
        skill = skill_test(noble, rules, weapon.skill)
    damage: list[tuple[Text, int]] = [(weapon.label, weapon.damage), (hit.label, 0 if weapon.reload else hit.amount)]
    damage.append((msg("skill"), skill_damage(rules, skill.amount)))
    return WeaponFigures(
        skill=skill,
        initiative=total(
            initiative.label,
            [(initiative.label, initiative.amount), (weapon.label, weapon.initiative), (armor.label, armor.initiative)],
        ),
        damage=total(msg("Damage"), damage, modifier=True),
    )


def skill_damage(rules: NobleRules, level: int) -> int:
    """What a level of skill adds to damage (DP-40)."""
    reached = [band for band in rules.skill_damage.values() if band.least <= level]
    return max(reached, key=lambda band: band.least).bonus if reached else 0


def fits(move: Move, weapon: Weapon) -> bool:
    """Whether the move can be made with the weapon."""
    return not move.groups or any(group in weapon.groups for group in move.groups)


def weapon_moves(noble: Noble, rules: NobleRules, key: str) -> dict[str, Move]:
    """The moves that the noble has with a weapon, in the pack's order."""
    weapon = rules.weapons[key]
    return {
        name: move
        for name, move in rules.moves.items()
        if fits(move, weapon) and (not move.secret or name in noble.moves)
        # Bare hands are never used up, so a homebrew shot with them could be repeated without end.
        if move.kind != "shot" or (key != rules.combat.bare_hands and not weapon.natural)
    }


def known_moves(noble: Noble, rules: NobleRules) -> set[str]:
    """The moves that the noble has with any weapon carried."""
    return {name for key in usable_weapons(noble, rules) for name in weapon_moves(noble, rules, key)}


def secret_moves(rules: NobleRules) -> dict[str, Move]:
    """The moves that must be bought."""
    return {key: move for key, move in rules.moves.items() if move.secret}


def reload_rounds(rules: NobleRules, weapon: Weapon) -> int:
    return -(-weapon.reload // rules.combat.round_seconds)
