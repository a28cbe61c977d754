"""One weapon against another: what its blows and the foe's are worth, and at which distance."""

from builder.systems.dzikie_pola.fight.bot.blows import Blows, Estimates, Profile
from builder.systems.dzikie_pola.fight.bot.prospects import Prospect
from builder.systems.dzikie_pola.fight.compile import APART, CLOSE, SWORD, Arm, WeaponMove
from builder.systems.dzikie_pola.rolls import D20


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
