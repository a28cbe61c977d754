"""Fighters reduced to what the worth of blows depends on, and what is kept of the sums for each."""

from __future__ import annotations

from typing import Final

from builder.systems.dzikie_pola.fight.bot.blows import Blows, fencing_value
from builder.systems.dzikie_pola.fight.bot.chances import WoundStakes
from builder.systems.dzikie_pola.fight.bot.rounds import Round, round_of
from builder.systems.dzikie_pola.fight.bot.weights import Weights
from builder.systems.dzikie_pola.fight.compile import (
    APART,
    CLOSE,
    SWORD,
    Arm,
    BodyPart,
    CompiledFighter,
    FightTerms,
    WeaponMove,
)
from builder.systems.dzikie_pola.fight.rules import checks
from builder.systems.dzikie_pola.fight.state import LOST, Fighter
from builder.systems.dzikie_pola.rolls import D20
from builder.systems.dzikie_pola.wounds import Wound, Wounds

_FORTUNES: Final = (0, 1, 3, 3, 3, 6)
"""Amounts of Fortune that play alike are taken as one, so that there is less to work out."""
USUAL_FORTUNE: Final = 3
_WIDEST_LEAD: Final = 3
_MOST_MOVES: Final = 12
"""Of each kind, for a weapon to which homebrew has given hundreds."""
_MOST_PROFILES: Final = 2_000


class Profile:
    """A fighter as far as the worth of blows depends on it: its weapon, its worst wounds, and roughly its Fortune."""

    def __init__(self, fighter: Fighter, strength: float, price: float, typical: Profile | None) -> None:
        self.fighter = fighter
        """A stand-in, as at the start of a round."""
        self.strength = strength
        """Its part in the logarithm of the odds of winning."""
        self.price = price
        """Of a point of its Fortune."""
        self.reroll = round(price, 1) if fighter.fortune else 0.0
        """The same in round figures, or 0 if it has none."""
        self.typical: Profile = typical or self
        """The same with the usual Fortune, if it has any."""
        self.blows: dict[Profile, Blows] = {}
        self.blows_by_lead: dict[tuple[Profile, int], Blows] = {}
        self.rounds: dict[Profile, Round] = {}
        self.stakes: dict[tuple[int, bool, int], WoundStakes] = {}
        """Of damage to it: by the attacker's lead, whether a wound disarms, and its exact Fortune."""
        self.spoiling: dict[tuple[int, int, bool, bool], float] = {}
        """Of its own blow by a damage roll: by the bonus, the multiplier, and whether the part is vital or disarms."""


class _Latest:
    """The profile that a fighter had when last asked. Most decisions find it unchanged, which spares a search."""

    def __init__(self, fighter: Fighter, profile: Profile) -> None:
        self.wounds, self.penalty, self.fortune = fighter.wounds, fighter.penalty, fighter.fortune
        self.profile = profile


class Estimates:
    """Everything that it keeps follows from the keys alone, so the order of fights cannot change a decision."""

    def __init__(self, terms: FightTerms, weights: Weights) -> None:
        self.terms = terms
        self.weights = weights
        self._profiles: dict[tuple[Arm, Wounds, int, int], Profile] = {}
        self._latest: dict[Arm, _Latest] = {}
        self._prognoses: dict[tuple[Wounds, int, bool], list[tuple[float, float]]] = {}
        self._aims: dict[tuple[Arm, Arm], list[tuple[WeaponMove, BodyPart]]] = {}
        self._guards: dict[Arm, list[WeaponMove]] = {}

    def profile(self, fighter: Fighter, arm: Arm) -> Profile:
        latest = self._latest.get(arm)
        if latest is not None and latest.wounds is fighter.wounds and latest.penalty == fighter.penalty:
            if latest.fortune == fighter.fortune:
                return latest.profile
            worst = latest.profile.fighter.wounds
        else:
            worst = self._worst(fighter.wounds)
        if len(self._profiles) >= _MOST_PROFILES:
            self._profiles.clear()
        fortune = _FORTUNES[min(fighter.fortune, len(_FORTUNES) - 1)]
        profile = self._profile(fighter.base, arm, worst, fighter.penalty, fortune)
        self._latest[arm] = _Latest(fighter, profile)
        return profile

    def fresh(self, base: CompiledFighter, arm: Arm, fortune: int = USUAL_FORTUNE) -> Profile:
        """Unhurt."""
        return self._profile(base, arm, (), 0, fortune)

    def _worst(self, wounds: Wounds) -> Wounds:
        """One wound of the worst grade, or all of them if the next would combine with them."""
        if not wounds:
            return ()
        grades = [wound.grade for wound in wounds]
        worst, combine = max(grades), self.terms.wounds.grades[max(grades)].combine
        return (Wound(worst, ""),) * (combine - 1 if grades.count(worst) >= combine - 1 else 1)

    def _profile(self, base: CompiledFighter, arm: Arm, wounds: Wounds, penalty: int, fortune: int) -> Profile:
        profile = self._profiles.get((arm, wounds, penalty, fortune))
        if profile is None:
            first = next(each for each in base.arms if each.id == arm.id)
            if first is not arm:  # A second pistol is like the first.
                return self._profile(base, first, wounds, penalty, fortune)
            weights, stand_in = self.weights, Fighter(base, base.seat, arm, fortune, (), (), (), wounds, penalty)
            counted, stand_in.shaky, stand_in.rooted = self.terms.wounds.toll(wounds)
            stand_in.initiative = arm.initiative + penalty
            price = max(weights.fortune, 0.01) * (max(fortune, 1) / 4) ** -weights.fortune_decline
            burden = self.burden(wounds) + weights.penalty * (counted - penalty)
            fencing = max([each.skill for each in base.arms if not each.reload], default=0)  # A shot is soon over.
            strength = weights.skill * fencing + price * fortune - burden
            usual = None if fortune in (0, USUAL_FORTUNE) else self._profile(base, arm, wounds, penalty, USUAL_FORTUNE)
            profile = self._profiles[arm, wounds, penalty, fortune] = Profile(stand_in, strength, price, usual)
        return profile

    def burden(self, wounds: Wounds) -> float:
        """What wounds take from their bearer's strength, with what they threaten to combine into."""
        table, looming = self.terms.wounds, 0.0
        for wound in wounds:
            grade = table.grades[wound.grade]
            worse = table.grades[wound.grade + 1].penalty if wound.grade < table.worst else 2 * grade.penalty
            looming += max(grade.penalty - worse, 1) / grade.combine
        return self.weights.penalty * (self.weights.combining * looming - table.toll(wounds).penalty)

    def prognosis(self, victim: Fighter, fortune: bool) -> list[tuple[float, float]]:
        """After one more wound of each grade, from the scratch up: the burden, and the chance of fighting on."""
        key = victim.wounds, victim.base.toughness, fortune
        prognosis = self._prognoses.get(key)
        if prognosis is None:
            table, prognosis = self.terms.wounds, [(self.burden(victim.wounds), 1.0)]
            for dealt in range(1, table.worst + 1):
                wounds, grade, dead = table.suffer(victim.wounds, dealt, "")
                check = table.consciousness_test(victim.base.toughness, grade)
                faints = 0.0 if check is None else (1 - check.ways() / D20) ** (2 if fortune else 1)
                fights_on = 0.0 if dead or self.terms.first_blood else round(5 * (1 - faints)) / 5
                prognosis.append((self.burden(wounds), fights_on))
            self._prognoses[key] = prognosis
        return prognosis

    def round_between(self, me: Profile, foe: Profile) -> Round:
        mine, theirs = me.typical, foe.typical
        found = mine.rounds.get(theirs)
        if found is None:
            one, other = self.blows(mine, theirs).side(), self.blows(theirs, mine).side()
            in_order = mine.fighter.seat < theirs.fighter.seat
            found = round_of(one, other) if in_order else round_of(other, one).back
            mine.rounds[theirs], theirs.rounds[mine] = found, found.back
        return found

    def blows(self, attacker: Profile, victim: Profile) -> Blows:
        blows = attacker.blows.get(victim)
        if blows is None:
            lead = round(self.weights.lead * (attacker.strength - victim.strength))
            lead = max(-_WIDEST_LEAD, min(lead, _WIDEST_LEAD))
            shared = attacker.typical.blows_by_lead
            blows = shared.get((victim, lead)) or Blows(self, attacker.typical, victim, lead)
            attacker.blows[victim] = shared[victim, lead] = blows
        return blows

    def aims(self, attacker: Fighter, victim: Fighter) -> list[tuple[WeaponMove, BodyPart]]:
        """The attacks, each with a location, that are ever worth weighing against the victim as it is armed."""
        aims = self._aims.get((attacker.arm, victim.arm))
        if aims is None:
            every = [(move, part) for move in _shortlist(attacker.arm.attacks) for part in _targets(move, victim)]
            fresh, kept = self.fresh(attacker.base, attacker.arm), []
            for fortune in (0, USUAL_FORTUNE):
                blows = Blows(self, fresh, self.fresh(victim.base, victim.arm, fortune), 0)
                for gap in (CLOSE, SWORD, APART):
                    kept += [(each.move, each.part) for each in blows.among(every, gap, gap != APART, False)]
            aims = [aim for aim in every if aim in kept or aim[0].kind == "shot"]
            self._aims[attacker.arm, victim.arm] = aims
        return aims

    def guards(self, arm: Arm) -> list[WeaponMove]:
        guards = self._guards.get(arm)
        if guards is None:
            guards = self._guards[arm] = _shortlist(arm.defences)
        return guards


def best_blade(fighter: Fighter) -> Arm:
    blades = [arm for arm in fighter.base.arms if not arm.reload and fighter.places[arm.slot] != LOST]
    return max(blades, key=fencing_value, default=fighter.arm)


def _shortlist(moves: tuple[WeaponMove, ...]) -> list[WeaponMove]:
    def promise(move: WeaponMove) -> float:
        figures = move.damage + move.pierce + move.initiative + 2 * (move.bonus - move.foe_defence - move.cp)
        return figures + 5 * move.multiplier + 1000 * move.basic

    return list(moves) if len(moves) <= _MOST_MOVES else sorted(moves, key=promise, reverse=True)[:_MOST_MOVES]


def _targets(move: WeaponMove, victim: Fighter) -> list[BodyPart]:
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
