"""What lasts longer than an exchange between two fighters: which weapon to hold, at what distance, and for what CP."""

from typing import Final

from builder.engine.network import within
from builder.systems.dzikie_pola.fight.bot.blows import Blows, Estimates, Profile
from builder.systems.dzikie_pola.fight.bot.prospects import Prospect, best_blade
from builder.systems.dzikie_pola.fight.bot.rounds import MOST_CP, Round
from builder.systems.dzikie_pola.fight.bot.tempo import USUAL_CP, Tempo, ill_armed
from builder.systems.dzikie_pola.fight.compile import APART, CLOSE, SWORD, Arm, WeaponMove
from builder.systems.dzikie_pola.fight.rules import legality
from builder.systems.dzikie_pola.fight.state import LOST, Fighter
from builder.systems.dzikie_pola.rolls import D20

_MOST_PAIRINGS: Final = 2_000
_MOST_WEAPONS: Final = 4
"""Of each kind, blades and those that shoot. With fewer, one more weapon could crowd out a better one."""
_SHOT_CP: Final = 3
_SPARE_CP: Final = 0.08
"""What one is worth to a fighter whose shot may end the fight."""
_RESERVE: Final = 4


class Footing:
    """A matchup at one distance."""

    def __init__(self, merit: float, danger: float, theirs: list[Prospect]) -> None:
        self.merit, self.danger = merit, danger
        self.quickest = max([each.move.initiative for each in theirs], default=-D20)
        """Of the foe's blows."""
        self.distraction = max([-each.move.foe_initiative for each in theirs], default=0)
        """The most initiative that one of them takes."""


class Matchup:
    """One weapon against the foe's."""

    def __init__(self, estimates: Estimates, me: Profile, foe: Profile) -> None:
        weights, arm = estimates.weights, me.fighter.arm
        self.mine, self.theirs = estimates.blows(me, foe), estimates.blows(foe, me)
        self._cp, self._repeats = weights.cp, weights.repeats
        self.merit, self.danger = self._best(self.mine.melee()), self._best(self.theirs.melee())
        """What the best of my blows is worth beyond its cost, and the best of the foe's."""
        self.rating = self.merit - self.danger + weights.weapon_skill * arm.skill + weights.initiative * arm.initiative
        self.tolls = [self._toll(self.mine, self.merit, arm, gap) for gap in (CLOSE, SWORD, APART)]
        """By distance, the CP that I must spend on a step before I can fight as well as I might."""
        self.foe_tolls = [self._toll(self.theirs, self.danger, foe.fighter.arm, gap) for gap in (CLOSE, SWORD, APART)]
        self.best_loaded = max([self.merit_at(gap, True) for gap in (CLOSE, SWORD, APART)]) if arm.shoots else 0.0
        self._arm = arm
        self._steps: dict[int, list[WeaponMove]] = {}
        self._footings: dict[int, Footing] = {}

    def _best(self, prospects: list[Prospect]) -> float:
        return max([each.met - self._cp * each.cp for each in prospects], default=-1.0)

    def _toll(self, blows: Blows, merit: float, arm: Arm, gap: int) -> int:
        here = self._best(blows.prospects(gap, gap != APART, False))
        pays = self._repeats * (merit - here) > self._cp
        return min([step.cp for step in arm.steps if gap in step.ranges], default=0) if pays else 0

    def merit_at(self, gap: int, loaded: bool) -> float:
        return self._best(self.mine.prospects(gap, gap != APART, loaded))

    def footing(self, gap: int) -> Footing:
        footing = self._footings.get(gap)
        if footing is None:
            theirs = self.theirs.prospects(gap, gap != APART, False)
            footing = self._footings[gap] = Footing(self.merit_at(gap, False), self._best(theirs), theirs)
        return footing

    def _hampers(self, gap: int, to: int) -> bool:
        """Whether a step takes away the foe's best blow, or its quickest."""
        before, after = self.footing(gap), self.footing(to)
        return after.danger < before.danger or after.quickest < before.quickest

    def steps(self, gap: int, loaded: bool) -> list[WeaponMove]:
        """The cheapest step to each distance at which I would do better, or the foe worse."""
        key = 2 * gap + (1 if loaded else 0)
        steps = self._steps.get(key)
        if steps is None:
            cheapest: dict[int, WeaponMove] = {}
            for step in sorted(self._arm.steps, key=lambda step: step.cp):
                to = step.to
                if gap in step.ranges and to is not None and to not in cheapest:
                    better = self.merit_at(to, loaded) > self.merit_at(gap, loaded)
                    if better or gap == APART or self._hampers(gap, to):
                        cheapest[to] = step
            steps = self._steps[key] = list(cheapest.values())
        return steps


class Pairing:
    """All that a fighter carries, against the weapon in one foe's hand, wounds aside."""

    def __init__(self, estimates: Estimates, me: Fighter, foe: Fighter, matchups: dict[Arm, Matchup]) -> None:
        """`matchups` are for the weapons that are worth a look."""
        weights, held, arms = estimates.weights, me.arm, list(matchups)
        self.matchups = matchups
        best = max(arms, key=lambda arm: self.matchups[arm].rating)
        margin = weights.twin_change if quicker_twin(best, held) else weights.weapon_change
        self.main = best if matchups[best].rating > matchups[held].rating + margin else held
        """The weapon to fence with."""
        self.return_cp = legality.draw_cost(estimates.terms, me.places[self.main.slot])
        self.main_matchup = main = matchups[self.main]
        others = [each.rating for arm, each in self.matchups.items() if arm is not self.main]
        self.loss = max(main.rating - max(others, default=main.rating), 0.0)
        """By how much the main weapon is better than the next."""
        self.draws = [arm for arm in arms if arm is not held and (arm is self.main or arm.shoots)]
        self.openings = {arm: _opening(estimates, me, arm, foe) for arm in arms}
        """By my weapon, what each of the foe's attacks gains while I hold it. In teams, nothing."""
        self.foe_opening = _opening(estimates, foe, foe.arm, me)
        self.feared, self.fear = _feared(estimates, foe, estimates.fresh(me.base, self.main), main.danger)
        """The foe's best loaded weapon that is yet to be drawn, and how likely it is to prefer that to its blows."""

    def tempo(self, me: Fighter, arm: Arm, cp: int, lead: int, foe: Fighter) -> Tempo | None:
        """After my blow with `arm`, if either's weapon makes the lead matter."""
        opening, own_opening = self.foe_opening, self.openings[arm]
        return Tempo(me, cp, lead, foe, opening, own_opening) if opening or own_opening else None

    def foe_tempo(self, me: Fighter, lead: int, foe: Fighter) -> Tempo | None:
        """The same after the foe's, which leaves it this lead."""
        opening, own_opening = self.openings[me.arm], self.foe_opening
        return Tempo(foe, foe.cp, lead, me, opening, own_opening) if opening or own_opening else None


class Pairings:
    """Each pairing, and each matchup, is worked out once."""

    def __init__(self, estimates: Estimates) -> None:
        self.estimates = estimates
        self._pairings: dict[tuple[Arm, Arm, tuple[int, ...]], Pairing] = {}
        self._matchups: dict[tuple[Profile, Profile], Matchup] = {}

    def of(self, me: Fighter, foe: Fighter) -> Pairing:
        key = me.arm, foe.arm, me.places + me.loads + foe.places + foe.loads
        pairing = self._pairings.get(key)
        if pairing is None:
            if len(self._pairings) >= _MOST_PAIRINGS:
                self._pairings.clear()
                self._matchups.clear()
            estimates = self.estimates
            rival = estimates.fresh(foe.base, foe.arm)
            matchups = {arm: self._matchup(estimates.fresh(me.base, arm), rival) for arm in _worth_a_look(me)}
            pairing = self._pairings[key] = Pairing(estimates, me, foe, matchups)
        return pairing

    def _matchup(self, me: Profile, foe: Profile) -> Matchup:
        matchup = self._matchups.get((me, foe))
        if matchup is None:
            matchup = self._matchups[me, foe] = Matchup(self.estimates, me, foe)
        return matchup


def quicker_twin(arm: Arm, held: Arm) -> bool:
    """Whether a blade is quicker than the one in hand, as well known, and has as many moves: a javelin to a spear."""
    if arm.reload or held.reload or arm.initiative <= held.initiative or arm.skill < held.skill:
        return False
    return len(arm.attacks) >= len(held.attacks) and len(arm.defences) >= len(held.defences)


def _opening(estimates: Estimates, me: Fighter, arm: Arm, foe: Fighter) -> float:
    """What one of the foe's attacks gains from my holding a gun, a bow or nothing, in place of my best blade."""
    weight = estimates.weights.opening
    if not weight or not ill_armed(me, arm):
        return 0.0
    attacker = estimates.fresh(foe.base, best_blade(foe))
    held, fencing = [estimates.blows(attacker, estimates.fresh(me.base, each)) for each in (arm, best_blade(me))]
    return max(round(5 * weight * (held.best_blow() - fencing.best_blow())) / 5, 0.0)


def _feared(estimates: Estimates, foe: Fighter, target: Profile, danger: float) -> tuple[Arm | None, float]:
    """The chance grows by degrees, or a trifle would change how the whole fight is played."""
    feared: Arm | None = None
    most, fearing = 0.0, estimates.weights.fearing
    for gun in _worth_a_look(foe):
        if gun.reload and gun is not foe.arm:
            shot = estimates.blows(estimates.fresh(foe.base, gun), target).best_shot()
            fear = min(fearing * (shot - _trouble(estimates, foe, gun) - danger), 1.0)
            if fear > most:
                feared, most = gun, fear
    return feared, most


def _trouble(estimates: Estimates, me: Fighter, gun: Arm) -> float:
    """What it costs to draw, come close, fire and change back, with no more CP than the gun's skill gives."""
    weights, spent = estimates.weights, 2 * estimates.terms.draw_cp + _SHOT_CP
    trouble = _SPARE_CP * spent + weights.fortune * max(_SHOT_CP - gun.skill, 0)
    trouble += weights.forgone * max(me.arm.skill - gun.skill, 0)
    return trouble + weights.slower * max(me.arm.initiative - gun.initiative, 0)


def _worth_a_look(me: Fighter) -> list[Arm]:
    """The weapon in hand, those that are about as well known, those that shoot, and the hand that a throw empties."""
    arms = [arm for arm in me.base.arms if arm is not me.arm and me.places[arm.slot] != LOST]
    arms.sort(key=lambda arm: -2 * arm.skill - arm.plain.weapon_damage)
    blades = [arm for arm in arms if not arm.reload and (me.arm.reload or arm.skill >= me.arm.skill - 2)]
    guns = [arm for arm in arms if arm.shoots and not me.loads[arm.slot]]
    arms = [me.arm, *_unlike([arm for arm in blades if arm.id != me.arm.id]), *_unlike(guns)]
    thrown = any(arm.shoots and not arm.reload for arm in arms)
    return list(dict.fromkeys([*arms, me.base.bare_hands] if thrown else arms))


def _unlike(arms: list[Arm]) -> list[Arm]:
    """The first few, with no two of a kind."""
    kinds: dict[str, Arm] = {}
    for arm in arms:
        kinds.setdefault(arm.id, arm)
    return list(kinds.values())[:_MOST_WEAPONS]


class Pressure:
    """What the foes can still do to me this round."""

    def __init__(self, cp: int, fortune: int, done: bool) -> None:
        self.cp = cp
        self.fortune = fortune
        """It buys CP, which is well worth doing against one who cannot defend."""
        self.done = done
        self.shot = 0.0
        """The worth to them of a shot that is to come."""
        self.levelled = False
        """Whether its gun is in hand."""
        self.spared = 1.0
        """The share of the rest of the round that counts."""


class Position:
    """The rest of the round, from one fighter's side, with one weapon in hand and at one distance."""

    def __init__(self, estimates: Estimates, pairing: Pairing, rest: Round, arm: Arm, gap: int, foes: Pressure) -> None:
        weights, main = estimates.weights, pairing.main_matchup
        matchup = main if arm is pairing.main else pairing.matchups[arm]
        self._round = rest
        self._foe_cp, self._foe_fortune, self._foe_done = foes.cp, foes.fortune, foes.done
        self._spared, self._shot = weights.rest * foes.spared, foes.shot
        self._head_start = (
            weights.head_start * (weights.rest - self._spared) if foes.levelled and not arm.reload else 0.0
        )
        self._levelled, self._outdrawing = weights.levelled, weights.outdrawing
        self._reserve, self._teamwork = 0.0 if foes.done else weights.reserve, weights.teamwork
        self._toll = main.tolls[gap]
        self._foe_toll = 0 if self._toll else matchup.foe_tolls[gap]  # One step serves both.
        self._return_cp, self._slower, self.stranded, self._exposure = 0, 0, 0.0, 0.0
        if arm is not pairing.main:
            self._return_cp, self._slower = pairing.return_cp, max(arm.initiative - pairing.main.initiative, 0)
            self.stranded = weights.wrong_weapon * (main.rating - matchup.rating)
            self._exposure = 0.0 if self._foe_done else weights.exposure * max(matchup.danger - main.danger, 0.0)

    def rest(self, cp: int, foe_spent: int, lead: int, done: bool) -> float:
        """With this many CP left and this lead in initiative."""
        fired = 1.0 if done else within(self._levelled - self._outdrawing * lead, 0, 1)
        others = self._reserve * min(cp, _RESERVE) + self._teamwork * foe_spent
        worth = self._spared * self._fencing(cp, foe_spent, lead, done) + others - self._shot * fired
        if self._head_start and lead >= 0 and not done:
            worth += self._head_start * self._first_blows(cp, foe_spent, lead)
        return worth

    def _first_blows(self, cp: int, foe_spent: int, lead: int) -> float:
        """Those that I can strike before the foe's turn. A tie is rolled off."""
        cp, foe_cp = min(max(cp - self._toll, 0), MOST_CP), min(max(self._foe_cp - foe_spent, 0), MOST_CP)
        surely, after_a_tie = min(cp, USUAL_CP * lead), min(cp, USUAL_CP * (lead + 1))
        return (self._round.alone(surely, foe_cp) + self._round.alone(after_a_tie, foe_cp)) / 2

    def after_shot(self, cp: int, foe_spent: int, lead: int) -> float:
        """The same once the foe has fired."""
        return self._fencing(cp, foe_spent, lead, False) if self._shot else self.rest(cp, foe_spent, lead, False)

    def _fencing(self, cp: int, foe_spent: int, lead: int, done: bool) -> float:
        cp -= self._return_cp
        foe_cp = max(self._foe_cp - foe_spent - self._foe_toll, 0)
        worth = -self.stranded if cp < 0 or done else 0.0
        if self._exposure and (lead <= 0 or done):
            worth -= self._exposure * min(MOST_CP if done else 1 - lead, (foe_cp + self._foe_fortune + 1) // 2)
        cp = max(cp if done else cp - self._toll, 0)
        if cp > MOST_CP or foe_cp > MOST_CP:  # What both have to spare cancels out, so that each point still counts.
            spare = min(max(cp, foe_cp) - MOST_CP, max(min(cp, foe_cp) - MOST_CP // 2, 0))
            cp, foe_cp = min(cp - spare, MOST_CP), min(foe_cp - spare, MOST_CP)
        if done:
            return worth if self._foe_done else worth - self._round.back.alone(foe_cp, cp)
        if self._foe_done:
            return worth + self._round.alone(cp, foe_cp)
        return worth + self._round.in_turn(cp, foe_cp, lead - self._slower)

    def exposure(self, lead: int) -> float:
        """What the foe's attacks gain from the weapon in my hand, before I next have the lead."""
        attacks = (self._foe_cp + self._foe_fortune + 1) // 2
        return self._exposure * min(1 - lead, attacks) if lead <= 0 else 0.0
