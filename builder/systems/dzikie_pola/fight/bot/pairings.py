"""What lasts longer than an exchange between two fighters: which weapon to hold, and what each has to fear."""

from typing import Final

from builder.engine.network import Network
from builder.systems.dzikie_pola.fight.bot.blades import BLADE_REACH, blade_inputs
from builder.systems.dzikie_pola.fight.bot.blows import Estimates, Profile
from builder.systems.dzikie_pola.fight.bot.matchups import Matchup
from builder.systems.dzikie_pola.fight.bot.prospects import best_blade
from builder.systems.dzikie_pola.fight.bot.tempo import Tempo, ill_armed
from builder.systems.dzikie_pola.fight.compile import Arm
from builder.systems.dzikie_pola.fight.rules import legality
from builder.systems.dzikie_pola.fight.state import LOST, Fighter

_MOST_PAIRINGS: Final = 2_000
_MOST_WEAPONS: Final = 4
"""Of each kind, blades and those that shoot. With fewer, one more weapon could crowd out a better one."""
_SAFE_LEAD: Final = 2
"""In initiative, over a gunman."""
_WIDEST_LEAD: Final = 6
_SHOT_CP: Final = 3
_SPARE_CP: Final = 0.08
"""What one is worth to a fighter whose shot may end the fight."""


class Pairing:
    """All that a fighter carries, against the weapon in one foe's hand, wounds aside."""

    def __init__(
        self,
        estimates: Estimates,
        me: Fighter,
        foe: Fighter,
        matchups: dict[Arm, Matchup],
        network: Network | None,
        fresher: int = 0,
    ) -> None:
        """`matchups` are for the weapons that are worth a look. The network corrects their ratings, in a duel.

        `fresher` is the lead in initiative that the foe's worse wounds give me, whatever I hold.
        """
        weights, held, arms = estimates.weights, me.arm, list(matchups)
        self.matchups = matchups
        self.blades = {} if network is None else _close_blades(estimates, me, foe, matchups, fresher)
        """The network's inputs for each blade that might be the best, if several might."""
        self.wounded: dict[int, Pairing] = {}
        """If there are such blades, the same pairing for each other `fresher`."""
        self.ratings = ratings = {arm: matchups[arm].rating for arm in arms}
        if network is not None and self.blades:
            corrected = {arm: ratings[arm] + network.rated(inputs) for arm, inputs in self.blades.items()}
            # It knows only by how much one is better than another, so the best keeps the best's rating.
            excess = max(corrected.values()) - max([ratings[arm] for arm in corrected])
            ratings.update({arm: rating - excess for arm, rating in corrected.items()})
        best = max(arms, key=ratings.__getitem__)
        margin = 0.0 if held.reload and network is not None else weights.weapon_change
        self.main = best if ratings[best] > ratings[held] + margin else held
        """The weapon to fence with."""
        self.return_cp = legality.draw_cost(estimates.terms, me.places[self.main.slot])
        self.main_matchup = main = matchups[self.main]
        others = [rating for arm, rating in ratings.items() if arm is not self.main]
        self.loss = max(ratings[self.main] - max(others), 0.0) if others else 0.0
        """By how much the main weapon is better than the next."""
        self.quicker = [arm for arm in arms if network is None and _quicker(arm, held, foe.arm)]
        """In teams, the blades that may be worth drawing for their speed alone."""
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

    def __init__(self, estimates: Estimates, for_blades: Network | None = None) -> None:
        self.estimates, self._for_blades = estimates, for_blades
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
            pairing = self._pairings[key] = Pairing(estimates, me, foe, matchups, self._for_blades)
        return self._wounded(pairing, me, foe) if pairing.blades and me.penalty > foe.penalty else pairing

    def _wounded(self, unhurt: Pairing, me: Fighter, foe: Fighter) -> Pairing:
        """A quick blade is worth little once the foe's wounds give the lead to a slow one too."""
        fresher = min(me.penalty - foe.penalty, _WIDEST_LEAD)
        pairing = unhurt.wounded.get(fresher)
        if pairing is None:
            pairing = Pairing(self.estimates, me, foe, unhurt.matchups, self._for_blades, fresher)
            unhurt.wounded[fresher] = pairing
        return pairing

    def _matchup(self, me: Profile, foe: Profile) -> Matchup:
        matchup = self._matchups.get((me, foe))
        if matchup is None:
            matchup = self._matchups[me, foe] = Matchup(self.estimates, me, foe)
        return matchup


def _quicker(arm: Arm, held: Arm, foe_arm: Arm) -> bool:
    """Whether a blade is quicker than the one in hand, as well known, and has as many moves: a javelin to a spear.

    A dagger has fewer, and loses to a fencer. But its distraction holds off a gunman, or one who has only one defence.
    """
    if arm.reload or held.reload or arm.initiative <= held.initiative or arm.skill < held.skill:
        return False
    if len(arm.attacks) >= len(held.attacks) and len(arm.defences) >= len(held.defences):
        return True
    distracts = arm.shoots and arm.initiative > foe_arm.initiative and any(move.foe_initiative for move in arm.attacks)
    if foe_arm.reload:
        return distracts and held.initiative - foe_arm.initiative < _SAFE_LEAD
    return distracts and len(foe_arm.defences) == 1


def _close_blades(
    estimates: Estimates, me: Fighter, foe: Fighter, matchups: dict[Arm, Matchup], fresher: int
) -> dict[Arm, list[float]]:
    blades = [arm for arm in matchups if not arm.reload]
    best = max([matchups[arm].rating for arm in blades], default=0.0)
    blades = [arm for arm in blades if matchups[arm].rating > best - BLADE_REACH]
    inputs: dict[Arm, list[float]] = {}
    for arm in blades if len(blades) > 1 else []:
        fear = _feared(estimates, foe, estimates.fresh(me.base, arm), matchups[arm].danger)[1]
        inputs[arm] = blade_inputs(estimates, me, arm, foe, matchups[arm], fear, fresher)
    return inputs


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
