"""What each of one fighter's blows is worth against another.

A worth is a gain in the chance of winning, scaled so that a small one is a gain in the logarithm of the odds.
"""

from __future__ import annotations

from math import exp
from typing import Final

from builder.engine.rolls import Check
from builder.systems.dzikie_pola.fight.bot.chances import (
    Purse,
    WoundStakes,
    first_throw,
    grades_by_face,
    needed,
    purses,
    roughly,
    wound_stakes,
)
from builder.systems.dzikie_pola.fight.bot.prospects import (
    Prospect,
    fencing_with,
    parts_worth_a_blow,
    shortlist,
    unbettered,
)
from builder.systems.dzikie_pola.fight.bot.rounds import MOST_CP, Round, Side, Strike, round_of
from builder.systems.dzikie_pola.fight.bot.tempo import FENCING, Slowing, Tempo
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
from builder.systems.dzikie_pola.fight.rules import checks, legality
from builder.systems.dzikie_pola.fight.state import Fighter
from builder.systems.dzikie_pola.rolls import D20
from builder.systems.dzikie_pola.wounds import Wound, Wounds

USUAL_FORTUNE: Final = 3
_WIDEST_LEAD: Final = 3
_OUTPACING: Final = 3
"""With this lead in initiative, one strikes a disarmed foe before it can pick its weapon up."""
_FACES: Final = 2
"""Of a defence's die, that are worth about a CP or a point of initiative."""
_MOST_PROFILES: Final = 2_000


class Profile:
    """A fighter as far as the worth of blows depends on it: its weapon, its worst wounds, and roughly its Fortune."""

    def __init__(self, fighter: Fighter, strength: float, purse: Purse, typical: Profile | None) -> None:
        self.fighter = fighter
        """A stand-in, as at the start of a round."""
        self.strength = strength
        """Its part in the logarithm of the odds of winning."""
        self.purse = purse
        self.reroll = round(purse.cost(1), 1)
        """What one costs it in round figures, or 0 if it can buy none."""
        self.typical: Profile = typical or self
        """The same with the usual Fortune, if it has any."""
        self.blows: dict[Profile, Blows] = {}
        self.blows_by_lead: dict[tuple[Profile, int], Blows] = {}
        self.rounds: dict[Profile, Round] = {}
        self.stakes: dict[tuple[int, bool, int, Slowing], WoundStakes] = {}
        """Of damage to it: by the attacker's lead, whether a wound disarms, its exact Fortune, and the slowing."""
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
        self._wounds = [Wound(grade, "") for grade in range(terms.wounds.worst + 1)]
        self._purses: list[Purse] = purses(weights.fortune, weights.fortune_decline, weights.running_out)

    def purse(self, fortune: int) -> Purse:
        return self._purses[min(fortune, len(self._purses) - 1)]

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
        fortune = roughly(fighter.fortune)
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
        worst = alike = 0
        for wound in wounds:
            if wound.grade >= worst:
                worst, alike = wound.grade, alike + 1 if wound.grade == worst else 1
        others = self.terms.wounds.grades[worst].combine - 1
        return (self._wounds[worst],) * (others if alike >= others else 1)

    def _profile(self, base: CompiledFighter, arm: Arm, wounds: Wounds, penalty: int, fortune: int) -> Profile:
        profile = self._profiles.get((arm, wounds, penalty, fortune))
        if profile is None:
            first = next(each for each in base.arms if each.id == arm.id)
            if first is not arm:  # A second pistol is like the first.
                return self._profile(base, first, wounds, penalty, fortune)
            weights, stand_in = self.weights, Fighter(base, base.seat, arm, fortune, (), (), (), wounds, penalty)
            counted, stand_in.shaky, stand_in.rooted = self.terms.wounds.toll(wounds)
            stand_in.initiative = arm.initiative + penalty
            burden = self.burden(wounds) + weights.penalty * (counted - penalty)
            blades = [(2 * each.skill + each.initiative, each.skill) for each in base.arms if not each.reload]
            fencing = max(blades)[1] if blades else 0  # A shot is soon over, and a slow lance stays on the ground.
            strength = weights.skill * fencing + self.purse(fortune).cost(fortune) - burden
            usual = None if fortune in (0, USUAL_FORTUNE) else self._profile(base, arm, wounds, penalty, USUAL_FORTUNE)
            profile = self._profiles[arm, wounds, penalty, fortune] = Profile(
                stand_in, strength, self.purse(fortune), usual
            )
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
            blows = shared.get((victim, lead)) or Blows(self, attacker.typical, victim, lead, FENCING)
            attacker.blows[victim] = shared[victim, lead] = blows
        return blows

    def aims(self, attacker: Fighter, victim: Fighter) -> list[tuple[WeaponMove, BodyPart]]:
        """The attacks, each with a location, that are ever worth weighing against the victim as it is armed."""
        aims = self._aims.get((attacker.arm, victim.arm))
        if aims is None:
            every = [
                (move, part) for move in shortlist(attacker.arm.attacks) for part in parts_worth_a_blow(move, victim)
            ]
            fresh, kept = self.fresh(attacker.base, attacker.arm), []
            for fortune in (0, USUAL_FORTUNE):
                blows = Blows(self, fresh, self.fresh(victim.base, victim.arm, fortune), 0, FENCING)
                for gap in (CLOSE, SWORD, APART):
                    kept += [(each.move, each.part) for each in blows.among(every, gap, gap != APART, False)]
            aims = [aim for aim in every if aim in kept or aim[0].kind == "shot"]
            self._aims[attacker.arm, victim.arm] = aims
        return aims

    def guards(self, arm: Arm) -> list[WeaponMove]:
        guards = self._guards.get(arm)
        if guards is None:
            guards = self._guards[arm] = shortlist(arm.defences)
        return guards


class Blows:
    """One profile's blows at another."""

    def __init__(self, estimates: Estimates, attacker: Profile, victim: Profile, lead: int, slowing: Slowing) -> None:
        self._estimates, self._terms, self._weights = estimates, estimates.terms, estimates.weights
        self._attacker, self._victim = attacker, victim
        self._lead, self._slowing = lead, slowing
        self._by_slowing: dict[Slowing, Blows] = {}
        self._chance = 1 / (1 + exp(-float(lead)))
        self.decisive = self.worth(1.0)
        """The worth of putting the victim out."""
        self.decides = self._weights.decides / self.decisive
        """The chance that nothing counts after a blow, for each unit of its worth."""
        self._hits: dict[tuple[WeaponMove, BodyPart], float] = {}
        self._strikes: dict[tuple[WeaponMove, BodyPart], Prospect] = {}
        self._prospects: dict[int, list[Prospect]] = {}
        self._best_shot: float | None = None
        self._best_blow: float | None = None

    def at(self, tempo: Tempo | None) -> Blows:
        """The same with what a loss of initiative would now cost the victim."""
        slowing = FENCING if tempo is None else tempo.slowing()
        if slowing is FENCING:
            return self
        blows = self._by_slowing.get(slowing)
        if blows is None:
            blows = self._by_slowing[slowing] = Blows(
                self._estimates, self._attacker, self._victim, self._lead, slowing
            )
        return blows

    def worth(self, chance: float) -> float:
        """Of coming to have this chance of winning."""
        return (chance - self._chance) / (self._chance * (1 - self._chance))

    def gain(self, log_odds: float) -> float:
        """The worth of adding this much to the attacker's lead."""
        return self.worth(1 / (1 + exp(-min(self._lead + log_odds, 30.0))))

    def disarming(self, cp: int) -> float:
        """What it adds to the attacker's lead if the victim drops its weapon, and with it most of these CP."""
        victim = self._victim.fighter
        arm, hands = victim.arm, victim.base.bare_hands
        spare = max(
            [fencing_with(each) for each in victim.base.arms if each is not arm and not each.reload], default=0.0
        )
        # A gun is what it defends worst with, and a heavy one keeps it from ever having the lead.
        if arm is hands or (
            arm.reload and (spare > fencing_with(hands) or hands.initiative - arm.initiative >= _OUTPACING)
        ):
            return 0.0
        edge = fencing_with(arm) - spare
        lead = self._weights.disarming * max(min(edge, 20.0), 0.0)
        quicker = self._attacker.fighter.arm.initiative - arm.initiative >= _OUTPACING
        if not quicker and victim.fortune + hands.skill >= self._terms.pick_up_cp:
            lead = min(lead, self._weights.rearming)
        return lead + self._weights.forfeit * min(max(cp - max(hands.skill + victim.penalty, 0), 0), MOST_CP)

    def timely(self, move: WeaponMove, cp: int) -> float:
        """The share of its worth that a move has against a victim with these CP. A disarm is reckoned against all."""
        whole = self.gain(self.disarming(self._victim.fighter.arm.skill)) if move.disarms and move.harmless else 0.0
        return self.gain(self.disarming(cp)) / whole if whole > 0 else 1.0

    def stakes(self, disarms: bool, fortune: int, shift: int = 0) -> WoundStakes:
        """`shift` is what the state of the round adds to the attacker's lead."""
        victim, before = self._victim, max(-_WIDEST_LEAD, min(self._lead + shift, _WIDEST_LEAD))
        key = before, disarms, fortune, self._slowing
        stakes = victim.stakes.get(key)
        if stakes is None:
            prognosis = self._estimates.prognosis(victim.fighter, fortune > 0)
            lead = before - prognosis[0][0] + (self.disarming(0) if disarms else 0.0)
            grades, table = [(float(before), 1.0)], self._terms.wounds
            for grade, (burden, fights_on) in enumerate(prognosis[1:], 1):
                slowed = self._slowing.gain(max(victim.fighter.penalty - table.grades[grade].penalty, 0))
                grades.append((round(min(lead + burden + slowed, 7.0), 1), fights_on))
            stakes = wound_stakes(table.floors, tuple(grades), self._estimates.purse(fortune))
            victim.stakes[key] = stakes
        return stakes

    def upset(self, move: WeaponMove) -> float:
        """What a move adds to the attacker's lead besides damage."""
        lead = -self._weights.cp * max(move.foe_cp, -D20) - self._weights.distraction * max(move.foe_initiative, -D20)
        lead += self._slowing.gain(-move.foe_initiative)
        cp = self._victim.fighter.arm.skill
        return lead + self.disarming(cp if move.harmless else cp // 2) if move.disarms else lead

    def landed(self, move: WeaponMove, part: BodyPart) -> float:
        """The worth of a blow that has found exactly this part."""
        victim, harm = self._victim.fighter, 0.0
        if not move.harmless:
            bonus, stakes = checks.damage_bonus(move, part, victim), self.stakes(part.disarms, victim.fortune)
            harm = self.worth(stakes.landed(bonus, not part.limb, move.multiplier, self._attacker.reroll))
        upset = self.upset(move)
        return harm + self.gain(upset) * (1 - harm / self.decisive) if upset else harm

    def hit(self, move: WeaponMove, part: BodyPart) -> float:
        """The worth of a blow aimed at this part, or of a shot, that is on target and past any defence."""
        worth = self._hits.get((move, part))
        if worth is None:
            if move.kind == "shot":
                worth = sum([share * self.landed(move, each) for each, share in self._terms.shot_shares])
            elif part.within is None:
                worth = self.landed(move, part)
            else:
                around = self.landed(move, part.within)
                check = checks.precision_test(self._terms, self._attacker.fighter, move)
                worth = around + self._tested(check, self.landed(move, part) - around)
            self._hits[move, part] = worth
        return worth

    def spoils(self, move: WeaponMove, part: BodyPart, gap: int) -> float:
        """As the first blow of a clash, the share of the second that it takes away."""
        hit = self.hit(move, part)
        lands = max(self.on_target(move, gap, hit, True), 0.0) / hit if hit > 0 else 0.0
        if move.disarms or move.harmless:
            return lands if move.disarms else 0.0
        shares = self._terms.shot_shares if move.kind == "shot" else ((part.within or part, 1.0),)
        return lands * sum([share * self._spoiling(move, each) for each, share in shares])

    def _spoiling(self, move: WeaponMove, part: BodyPart) -> float:
        victim, table = self._victim.fighter, self._terms.wounds
        key = checks.damage_bonus(move, part, victim), move.multiplier, not part.limb, part.disarms
        share = self._victim.spoiling.get(key)
        if share is None:
            ways = checks.attack_test(self._terms, victim, victim.arm.plain).ways() + victim.fortune
            losses = [0.0]
            for grade, (_, fights_on) in enumerate(self._estimates.prognosis(victim, victim.fortune > 0)[1:], 1):
                lowered = max(victim.penalty - table.grades[grade].penalty, 0)
                losses.append(1.0 if part.disarms else 1 - fights_on * max(1 - lowered / ways, 0.0))
            grades = grades_by_face(table.floors, key[0], key[2], key[1])
            by_face = [1.0 if grade is None else losses[grade] for grade in grades]
            share = sum(by_face) / D20
            if victim.fortune:  # The worse half is rolled again.
                share = sum([min(each, share) for each in by_face]) / D20
            self._victim.spoiling[key] = share
        return share

    def _tested(self, check: Check, stake: float) -> float:
        """The worth of something for which the attacker must pass a test."""
        missed = self.missed(stake)
        fails, spent = first_throw(needed(check), self._attacker.purse, stake / missed)
        return (1 - fails) * stake - missed * spent

    def missed(self, stake: float) -> float:
        """The share that counts of the attacker's Fortune. What is spent on ending the fight will not be missed."""
        return max(1 - self._weights.last_blow * stake / self.decisive, 0.1)

    def on_target(self, move: WeaponMove, gap: int, worth: float, clash: bool = False) -> float:
        """A blow's worth before the attacker's own test, if it needs one."""
        attacker = self._attacker.fighter
        if move.kind == "shot":
            return self._tested(checks.shot_test(self._terms, attacker, move, gap), worth)
        if clash or attacker.shaky:
            return self._tested(checks.attack_test(self._terms, attacker, move), worth)
        return worth

    def defended(self, need: int, fortune: int, hit: float) -> float:
        """A blow's worth against a defence that needs this face: the harm that gets through, and the Fortune spent."""
        fails, spent = first_throw(need, self._estimates.purse(fortune), hit)
        return fails * hit + spent

    def prospects(self, gap: int, melee: bool, loaded: bool) -> list[Prospect]:
        """The attacks that can be made from a distance, CP aside, the best first."""
        key = 4 * gap + (2 if melee else 0) + (1 if loaded else 0)
        prospects = self._prospects.get(key)
        if prospects is None:
            aims = self._estimates.aims(self._attacker.fighter, self._victim.fighter)
            prospects = self._prospects[key] = self.among(aims, gap, melee, loaded)
        return prospects

    def among(self, aims: list[tuple[WeaponMove, BodyPart]], gap: int, melee: bool, loaded: bool) -> list[Prospect]:
        prospects, gaps = [], (SWORD if melee else APART,)
        for move, part in aims:
            if not legality.hindrance(move, gap, gaps, self._attacker.fighter.rooted, loaded):
                prospect = None if move.kind == "shot" else self._strikes.get((move, part))
                if prospect is None:
                    prospect = self._prospect(move, part, gap, legality.attack_cost(move, part, gaps, 0))
                    self._strikes[move, part] = prospect
                prospects.append(prospect)
        return unbettered(prospects)

    def best_shot(self) -> float:
        best = self._best_shot
        if best is None:
            aims = self._estimates.aims(self._attacker.fighter, self._victim.fighter)
            shots = [aim for aim in aims if aim[0].kind == "shot"]
            prospects = self.among(shots, SWORD, True, True) + self.among(shots, CLOSE, True, True)
            best = self._best_shot = max([each.met for each in prospects], default=0.0)
        return best

    def best_blow(self) -> float:
        best = self._best_blow
        if best is None:
            best = self._best_blow = max([each.met for each in self.melee()], default=0.0)
        return best

    def melee(self) -> list[Prospect]:
        """The blows that can be struck again and again, from either distance."""
        both = self.prospects(SWORD, True, False) + self.prospects(CLOSE, True, False)
        return unbettered([each for each in both if not each.move.harmless])

    def side(self) -> Side:
        """The attacker's part in a round, with each blow that is cheaper than all better ones."""
        strikes: list[Strike] = []
        for each in sorted(self.melee(), key=self._best_met, reverse=True):
            if not strikes or each.cp < strikes[-1][0]:
                worths = self._best_met(each), each.exhausted, each.unmet
                met, exhausted, unmet = [round(worth * 25) / 25 for worth in worths]
                strikes.append((each.cp, met, each.guard_cp, exhausted, unmet))
        goes_on = self._weights.goes_on
        return tuple(strikes[-3:]), goes_on, goes_on * self.decides

    def _best_met(self, blow: Prospect) -> float:
        """Against the basic defence, or against a better one with its dearer price made good."""
        dearer = self._weights.better_guard * (blow.better_cp - blow.guard_cp)
        return min(blow.met, blow.well_met + dearer) if blow.better_cp else blow.met

    def _prospect(self, move: WeaponMove, part: BodyPart, gap: int, cp: int) -> Prospect:
        hit, fortune = self.hit(move, part), self._victim.fighter.fortune
        prospect = Prospect(move, part, cp, self.on_target(move, gap, hit), self.on_target(move, gap, hit, True))
        prospect.spoils = self.spoils(move, part, gap)
        if move.foe_initiative and prospect.unmet > 0:
            prospect.distracts = min(self.gain(self._weights.distraction * -move.foe_initiative) / hit, 1.0)
        attacker, victim = self._attacker.fighter, self._victim.fighter
        needs = [
            (guard, needed(checks.defence_test(self._terms, victim, guard, 0, attacker, move)))
            for guard in self._estimates.guards(victim.arm)
            if not legality.guard_hindrance(guard, legality.kind_of(move), victim.rooted)
        ]
        basics, usual = [each for each in needs if each[0].basic], 0
        if basics:
            cost, usual = basics[0][0].cp, basics[0][1]
            exhausted = self.defended(usual - self._terms.exhausted_defence, fortune, hit)
            if fortune >= cost:
                exhausted = min(exhausted, self.defended(usual, fortune - cost, hit) + self._victim.purse.cost(cost))
            prospect.met, prospect.guard_cp = self.on_target(move, gap, self.defended(usual, fortune, hit)), cost
            prospect.exhausted = self.on_target(move, gap, exhausted)
        likelier = [each for each in needs if not basics or each[1] < usual]
        if likelier:
            guard, need = _best_bargain(likelier)
            prospect.better_cp = guard.cp
            prospect.well_met = self.on_target(move, gap, self.defended(need, fortune, hit))
        binding = [each for each in needs if each[0].foe_initiative < 0]
        if binding:
            guard, need = _best_bargain(binding)
            prospect.binding_cp, prospect.slowed = guard.cp, -guard.foe_initiative
            prospect.bound = self.on_target(move, gap, self.defended(need, fortune, hit))
        return prospect


def _best_bargain(defences: list[tuple[WeaponMove, int]]) -> tuple[WeaponMove, int]:
    """Each is with the face that it needs."""
    return min(defences, key=lambda each: each[1] + _FACES * (each[0].cp + each[0].foe_initiative))
