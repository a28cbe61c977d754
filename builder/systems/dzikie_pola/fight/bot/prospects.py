"""Which of a fighter's weapons, moves and targets are worth weighing."""

from typing import Final

from builder.systems.dzikie_pola.fight.compile import Arm, BodyPart, WeaponMove
from builder.systems.dzikie_pola.fight.rules import checks
from builder.systems.dzikie_pola.fight.state import LOST, Fighter

_MOST_MOVES: Final = 12
"""Of each kind, for a weapon to which homebrew has given hundreds."""


class Prospect:
    """One move at one location, and its worth against each answer."""

    def __init__(self, move: WeaponMove, part: BodyPart, cp: int, unmet: float, clash: float) -> None:
        self.move = move
        self.part = part
        self.cp = cp
        self.unmet = unmet
        self.met = unmet
        """Against the basic defence, which costs the foe `guard_cp`."""
        self.guard_cp = 0
        self.exhausted = unmet
        """Against a foe who cannot pay for that."""
        self.well_met = unmet
        """Against the best of the other defences, which costs `better_cp`; that is 0 if none is better."""
        self.better_cp = 0
        self.bound = unmet
        """Against a defence that takes `slowed` from my initiative. It costs `binding_cp`, which is 0 if none does."""
        self.binding_cp = 0
        self.slowed = 0
        self.clash = clash
        """When neither defends."""
        self.spoils = 0.0
        """The share of the foe's blow that it then takes away, if it falls first."""
        self.distracts = 0.0
        """The share of these worths that comes from lowering the foe's initiative."""


def fencing_with(arm: Arm) -> float:
    return arm.skill + arm.plain.weapon_damage / 2


def best_blade(fighter: Fighter) -> Arm:
    best: Arm | None = None
    for arm in fighter.base.arms:  # Compiled, a loop is far quicker than `max` with a key.
        if (
            not arm.reload
            and fighter.places[arm.slot] != LOST
            and (best is None or fencing_with(arm) > fencing_with(best))
        ):
            best = arm
    return best or fighter.arm


def shortlist(moves: tuple[WeaponMove, ...]) -> list[WeaponMove]:
    def promise(move: WeaponMove) -> float:
        figures = move.damage + move.pierce + move.initiative + 2 * (move.bonus - move.foe_defence - move.cp)
        return figures + 5 * move.multiplier + 1000 * move.basic

    return list(moves) if len(moves) <= _MOST_MOVES else sorted(moves, key=promise, reverse=True)[:_MOST_MOVES]


def parts_worth_a_blow(move: WeaponMove, victim: Fighter) -> list[BodyPart]:
    if move.kind == "shot":
        return [move.parts[0]]
    kept: list[BodyPart] = []
    for part in sorted(move.parts, key=lambda part: (-checks.damage_bonus(move, part, victim), part.cp, part.limb)):
        if not any(_as_good(other, part) for other in kept):
            kept.append(part)
    return kept


def _as_good(one: BodyPart, other: BodyPart) -> bool:
    """Given that a blow at `one` does at least as much damage."""
    return one.limb <= other.limb and one.disarms >= other.disarms and (one.within is None or other.within is not None)


def unbettered(prospects: list[Prospect]) -> list[Prospect]:
    """The best first, without those that another betters in worth, cost and speed at once."""
    if len(prospects) < 2:
        return prospects
    kept: list[Prospect] = []
    for one in sorted(prospects, key=lambda prospect: -prospect.met):
        for other in kept:
            alike = other.move.kind == one.move.kind and other.move.aimed == one.move.aimed
            alike = alike and other.distracts <= one.distracts and other.move.disarms <= one.move.disarms
            cheaper = other.cp <= one.cp and other.move.initiative >= one.move.initiative
            if alike and cheaper and other.exhausted >= one.exhausted and other.well_met >= one.well_met:
                break
        else:
            kept.append(one)
    return kept
