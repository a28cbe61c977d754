"""The rules and the nobles as a fight needs them: plain values, compiled once, which play never changes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Final, NamedTuple

from builder.core.report import Value
from builder.core.text.messages import Text, msg
from builder.engine.protocol import Action, Game
from builder.engine.setup import Setup
from builder.systems.dzikie_pola.attributes import consciousness, derived_values
from builder.systems.dzikie_pola.character import Noble
from builder.systems.dzikie_pola.combat_rules import DISTANCES, Move, Weapon
from builder.systems.dzikie_pola.estates import arms_borne
from builder.systems.dzikie_pola.rules import NobleRules
from builder.systems.dzikie_pola.weapons import (
    bare_hands,
    reload_rounds,
    skill_damage,
    usable_weapons,
    weapon_figures,
    weapon_moves,
    worn_armor,
)
from builder.systems.dzikie_pola.wounds import Wounds, WoundTable

CLOSE: Final = 0
SWORD: Final = 1
APART: Final = 2
NO_FOE: Final = 3
"""The distance to each seat, in the order of `DISTANCES`. An ally, or someone who is out of the fight, is `NO_FOE`."""
_PLAIN_BLOW: Final = Move(name="Blow", kind="attack", cp=1)
_MOST_FORTUNE: Final = 100
"""Far above any legal noble's. Without a limit, two illegal ones could outbid each other for hours."""


@dataclass(slots=True, eq=False)
class BodyPart:
    """A hit location."""

    id: str
    label: Text
    damage: int
    limb: bool
    disarms: bool
    cp: int = 0
    """What it costs to aim here."""
    within: BodyPart | None = None
    deflected_to: BodyPart | None = None


@dataclass(slots=True, eq=False)
class WeaponMove:
    """A `Move` of the rules with one weapon in one noble's hand."""

    id: str
    label: Text
    kind: str
    skill: int
    """Before wounds."""
    weapon_damage: int
    skill_damage: int
    hit: int
    range: int
    parts: tuple[BodyPart, ...]
    ranges: tuple[int, ...]
    to: int | None
    # The rest are the move's own.
    cp: int
    footwork: bool
    initiative: int
    damage: int
    blow: str
    foe_defence: int
    pierce: int
    multiplier: int
    harmless: bool
    aimed: bool
    roll: str
    bonus: int
    stops: tuple[str, ...]
    basic: bool
    may_withdraw: bool
    foe_cp: int
    foe_initiative: int
    disarms: bool


class Menu(NamedTuple):
    legal: tuple[Action, ...]
    bars: dict[Action, str]
    """Every action, with an id for what bars it, if anything does."""


@dataclass(slots=True, eq=False)
class Arm:
    """A weapon carried, before wounds."""

    id: str
    label: Text
    slot: int
    skill: int
    initiative: int
    reload: int
    """In rounds; 0 if it is not loaded, and so is thrown if it shoots at all."""
    moves: dict[str, WeaponMove]
    attacks: tuple[WeaponMove, ...]
    """Shots too."""
    shoots: bool
    speeds: tuple[int, ...]
    """Their initiative figures, lowest first."""
    defences: tuple[WeaponMove, ...]
    basic: WeaponMove | None
    """The defence that is left at 0 CP."""
    steps: tuple[WeaponMove, ...]
    dearest: int
    """The CP with which everything is affordable."""
    plain: WeaponMove
    """A blow with no move in it, for quick combat."""
    menus: dict[tuple[object, ...], Menu]
    """Those worked out lately with it in hand, by what they depend on."""


@dataclass(slots=True, eq=False)
class CompiledFighter:
    """A noble at the start of a fight."""

    seat: int
    team: int
    clan: str
    arms: tuple[Arm, ...]
    first: Arm
    bare_hands: Arm
    armor: dict[str, int]
    thickness: int
    toughness: int
    """As the consciousness test counts it."""
    fortune: int
    wounds: Wounds
    gaps: tuple[int, ...]


@dataclass(slots=True, eq=False)
class CompiledMishap:
    id: str
    label: Text
    text: Text
    breaks: bool
    hurts: BodyPart | None


@dataclass(slots=True, eq=False)
class FightTerms:
    """The terms of a fight: the rules' numbers, with the switches and this fight's options applied."""

    wounds: WoundTable
    parts: dict[str, BodyPart]
    shot_parts: tuple[BodyPart, ...]
    """An entry for each face of the die; so too `mishaps`."""
    shot_shares: tuple[tuple[BodyPart, float], ...]
    """Each part that a shot may hit, with its chance."""
    mishaps: tuple[CompiledMishap, ...]
    quick: bool
    quick_part: BodyPart
    first_blood: bool
    shot_difficulty: int
    sustained_cp: int
    fatigue_cp: int
    # The rest are as in `Combat`.
    attack_difficulty: int
    tiny_difficulty: int
    defence_difficulty: int
    exhausted_defence: int
    abandoned_defence: int
    initiative_per_attack: int
    outnumbered_initiative: int
    sustained_after: int
    draw_cp: int
    pick_up_cp: int
    rounds: int


class CompiledGame(Game):
    """All that a state and the log know of their game."""

    def __init__(self, nobles: Sequence[Noble], rules: NobleRules, setup: Setup) -> None:
        super().__init__(setup, [noble.name for noble in nobles])
        self.terms = terms = _terms(rules, setup)
        self.combatants = tuple(_fighter(noble, seat, rules, setup, terms) for seat, noble in enumerate(nobles))


def _completed(kind: type[Any], source: object, **own: object) -> dict[str, Any]:
    """`own`, with every other field of the dataclass `kind` taken from `source`."""
    return {field.name: getattr(source, field.name) for field in fields(kind) if field.name not in own} | own


def _terms(rules: NobleRules, setup: Setup) -> FightTerms:
    parts = {
        key: BodyPart(key, part.label, part.damage, part.limb, part.disarms) for key, part in rules.locations.items()
    }
    for key, location in rules.locations.items():
        parts[key].within = parts.get(location.within or "")
        parts[key].cp = rules.combat.tiny_cp if location.within else 0
        parts[key].deflected_to = parts.get(location.deflected_to or "")
    mishaps: list[CompiledMishap] = []
    for key, mishap in rules.mishaps.items():
        hurts = parts.get(mishap.hurts or "")
        mishaps += [CompiledMishap(key, mishap.label, mishap.description, mishap.breaks, hurts)] * mishap.faces
    combat, options, faces = rules.combat, setup.options, sum(part.faces for part in rules.locations.values())
    hindered = sum(kind.levels[str(options[key])].difficulty for key, kind in rules.hindrances.items())
    return FightTerms(
        **_completed(
            FightTerms,
            combat,
            wounds=WoundTable(rules),
            parts=parts,
            shot_parts=tuple(parts[key] for key, part in rules.locations.items() for _ in range(part.faces)),
            shot_shares=tuple((parts[key], part.faces / faces) for key, part in rules.locations.items() if part.faces),
            mishaps=tuple(mishaps),
            quick=options["combat"] == "quick",
            quick_part=parts[combat.quick_location],
            first_blood=bool(options["first_blood"]),
            shot_difficulty=combat.shot_difficulty + hindered,
            sustained_cp=combat.sustained_cp if rules.on("sustained_attack_cost") else 0,
            fatigue_cp=combat.fatigue_cp if rules.on("fatigue") else 0,
        )
    )


def _fighter(noble: Noble, seat: int, rules: NobleRules, setup: Setup, terms: FightTerms) -> CompiledFighter:
    values, team = derived_values(noble, rules), setup.teams[seat]
    keys = usable_weapons(noble, rules)
    arms = tuple(_arm(noble, rules, terms, values, keys, slot) for slot in range(len(keys)))
    hands = arms[keys.index(bare_hands(noble, rules))]
    gap = DISTANCES.index(setup.options["distance"])
    return CompiledFighter(
        seat=seat,
        team=team,
        clan=arms_borne(noble),
        arms=arms,
        first=next((arm for arm in arms if not arm.reload), hands) if terms.quick else arms[0],
        bare_hands=hands,
        armor=dict.fromkeys(rules.locations, 0) | worn_armor(noble, rules).protects,
        thickness=values["thickness"].amount,
        toughness=consciousness(noble, rules).amount,
        fortune=max(0, min(values["fortune"].amount, _MOST_FORTUNE)) if setup.options["fortune"] else 0,
        wounds=terms.wounds.read(noble.wounds),
        gaps=tuple(NO_FOE if other == team else gap for other in setup.teams),
    )


def _arm(
    noble: Noble, rules: NobleRules, terms: FightTerms, values: dict[str, Value], keys: list[str], slot: int
) -> Arm:
    key = keys[slot]
    weapon, figures = rules.weapons[key], weapon_figures(noble, rules, key, values)

    def made(name: str, move: Move) -> WeaponMove:
        skill = rules.limits.improvised_skill if move.improvised else figures.skill.amount
        return _weapon_move(name, move, weapon, terms, skill, skill_damage(rules, skill), values["hit"].amount)

    moves = {name: made(name, move) for name, move in weapon_moves(noble, rules, key).items()}
    attacks = tuple(move for move in moves.values() if move.kind in ("attack", "shot"))
    extras = terms.sustained_cp + rules.combat.tiny_cp
    label: Text = weapon.label
    if keys.count(key) > 1:
        label = msg("{weapon} {number}", weapon=label, number=keys[: slot + 1].count(key))
    return Arm(
        id=key,
        label=label,
        slot=slot,
        skill=figures.skill.amount,
        initiative=figures.initiative.amount,
        reload=reload_rounds(rules, weapon),
        moves=moves,
        attacks=attacks,
        shoots=any(move.kind == "shot" for move in attacks),
        speeds=tuple(sorted(move.initiative for move in attacks)),
        defences=tuple(move for move in moves.values() if move.kind == "defence"),
        basic=next((move for move in moves.values() if move.kind == "defence" and move.basic), None),
        steps=tuple(move for move in moves.values() if move.kind == "step"),
        dearest=max(terms.draw_cp, terms.pick_up_cp, *(move.cp + extras for move in moves.values())),
        plain=made("blow", _PLAIN_BLOW),
        menus={},
    )


def _weapon_move(
    key: str, move: Move, weapon: Weapon, terms: FightTerms, skill: int, by_skill: int, hit: int
) -> WeaponMove:
    return WeaponMove(
        **_completed(
            WeaponMove,
            move,
            id=key,
            skill=skill,
            skill_damage=by_skill,
            weapon_damage=0 if move.improvised else weapon.damage,
            hit=0 if move.kind == "shot" else hit,
            range=weapon.range,
            parts=tuple(terms.parts[part] for part in dict.fromkeys(move.locations or terms.parts)),
            ranges=tuple(map(DISTANCES.index, move.ranges)),
            to=None if move.to is None else DISTANCES.index(move.to),
        )
    )
