"""A fight of teams: what each place to stand lets friends and foes do before this fighter's next turn.

Blows from behind decide such fights. They need one fighter to threaten the target, and another to reach its back.
"""

from collections.abc import Callable
from typing import Final

from builder.systems.realistic_combat.fight.bot.exchanges import posture
from builder.systems.realistic_combat.fight.bot.tactics import Tactics
from builder.systems.realistic_combat.fight.bot.weights import Weights
from builder.systems.realistic_combat.fight.state import PREPARED, Fighter, Guard, Reaction
from builder.systems.realistic_combat.fight.view import RealisticCombatView

NOWHERE: Final = -1
"""In place of the hex from which a foe is attacked, if it is not."""
_LEAST_THREAT: Final = 0.05
_BITS: Final = 5
_BEHIND: Final = 31
"""An *exposure* has `_BITS` for each attacker in turn: 0 if it cannot strike, this, or how near it can come."""


class Mover:
    """A fighter, and what it could do with its turn. The decider's own place goes stale once it moves."""

    def __init__(self, view: RealisticCombatView, fighter: Fighter, against: list[Tactics | None]) -> None:
        grid, seats = view.grid, len(against)
        self.fighter, self.bit, self.against = fighter, 1 << fighter.seat, against
        self.left, self.movement = fighter.kit.fortitude - fighter.wounds, fighter.guard.movement
        self.behind = [0.0] * seats
        """By the target's seat, the worth of its blow from there."""
        self.front, self.reach = 0.0, 0
        """The mean worth of its blows from the front, and how far the longest goes."""
        threat = 0.0
        for seat in fighter.foes:
            usual = self.tactics(seat).usual()
            self.behind[seat], self.reach = usual.behind, usual.reach
            self.front += usual.front / len(fighter.foes)
            threat += usual.front + usual.behind
        self.threat = max(threat / len(fighter.foes), _LEAST_THREAT)
        self.priority = 0.0
        """What a wound counts for: 1 on the most dangerous and soonest felled of each side."""
        self.range = self.movement + self.reach
        self.distance, self.walk = grid.distance[fighter.cell], grid.walk[fighter.cell]
        self.ground = view.destinations_of(fighter)
        self.threatens = grid.reach[fighter.cell][fighter.guard.reach] & grid.front[fighter.cell][fighter.facing]
        self.otherwise = 0.0
        """The worth of the best blow that it can strike from the front, at anyone but the one who decides."""
        self.onslaughts: list[Onslaught | None] = [None] * 12
        """By its facing, and whether the one who decides threatens it."""

    def tactics(self, seat: int) -> Tactics:
        found = self.against[seat]
        assert found is not None
        return found

    def nearest(self, cell: int) -> int:
        return max(self.distance[cell] - self.movement, 1)

    def blow_at(self, target: Fighter) -> float:
        """From the front, as the target stands now."""
        return self.tactics(target.seat).threat(posture(target, self.fighter))[self.nearest(target.cell)]


class Onslaught:
    """Several falling on one: the wounds that they deal, and by how much those better what they would else do."""

    def __init__(self) -> None:
        self.harm = self.extra = 0.0
        self.attackers = self.behind = 0
        self.lure = 0.0
        """The `extra` of only those who gain by it."""
        self.first = 0.0
        """The harm of the first to come."""
        self.relief = 0.0
        """The most harm that a reaction yet to be prepared takes away. It is already taken off the rest."""

    def add(self, mover: Mover, harm: float, priority: float, behind: bool) -> None:
        gain = priority * harm - mover.otherwise
        self.first = self.first if self.attackers else harm
        self.harm, self.extra, self.lure = self.harm + harm, self.extra + gain, self.lure + max(gain, 0.0)
        self.attackers, self.behind = self.attackers + 1, self.behind + (1 if behind else 0)


class Cover:
    """My guard against each attacker's blows from the front, as it is and with the best reaction still to prepare."""

    def __init__(self, guard: Guard, plain: list[list[float]], prepared: list[list[float]]) -> None:
        self.guard, self.plain, self.prepared = guard, plain, prepared
        self.dangers: dict[int, Onslaught] = {}


class Support:
    """What my friends can do to the foes that I turn or threaten."""

    def __init__(self) -> None:
        self.pinned = 0
        self.extra = self.share = self.worth = 0.0
        """The most that they gain on any one foe, and the largest share of a foe's remaining wounds that they deal."""
        self.on_target: Onslaught | None = None


class Melee:
    """Every worth is in wounds, to the one who decides. None depends on that one's place, guard or reaction."""

    def __init__(
        self, view: RealisticCombatView, weights: Weights, against: Callable[[Fighter, Fighter], Tactics]
    ) -> None:
        fighters, order = view.fighters, view.order
        self._view, self._grid, self._weights, self.turning = view, view.grid, weights, view.turning
        self._picture = _picture(view)
        self.movers: list[Mover] = []
        """All who stand, in the order of their next turns."""
        place = order.index(view.active) + 1 if view.active in order else 0
        for seat in order[place:] + order[:place]:
            fighter = fighters[seat]
            if not fighter.out:
                tactics: list[Tactics | None] = [None] * len(fighters)
                for other in fighter.foes:
                    tactics[other] = against(fighter, fighters[other])
                self.movers.append(Mover(view, fighter, tactics))
        index = [each.fighter.seat for each in self.movers].index(view.seat)
        self.me = me = self.movers[index]
        self._coming = self.movers[:index]
        self.foes = [each for each in self.movers if each.fighter.seat in me.fighter.foes]
        self.friends = [each for each in self.movers if each is not me and each not in self.foes]
        self.attackers = [each for each in self._coming if each in self.foes]
        """The foes who act before I next do."""
        for side in (self.foes, [me, *self.friends]):
            most = 0.0
            for mover in side:
                mover.priority = (mover.threat / mover.left) ** weights.focus
                most = max(most, mover.priority)
            for mover in side:
                mover.priority /= most
        for mover in self._coming:
            for target in self.friends if mover in self.foes else self.foes:
                if self._spots(mover, target.fighter.cell):
                    mover.otherwise = max(mover.otherwise, target.priority * mover.blow_at(target.fighter))
        self.on_friends = 0.0
        """The most that the foes gain by all falling on a friend."""
        for mover in self.friends:
            self.on_friends = max(self.on_friends, self.onslaught(mover, mover.fighter.facing, False).extra)
        self._covers: dict[tuple[Guard, int, int, Reaction | None, int | None], Cover] = {}
        self._supports: dict[int, Support] = {}

    def holds(self, view: RealisticCombatView) -> bool:
        """Whether it still shows the field, as it does for most of a turn's decisions."""
        return view is self._view and _picture(view) == self._picture

    def cover(self, guard: Guard, spent: int, penalty: int, ready: Reaction | None, named: int | None) -> Cover:
        case = guard, spent, penalty, ready, named
        found = self._covers.get(case)
        if found is None:
            found = self._covers[case] = Cover(guard, [], [])
            for mover in self.attackers:
                seat = mover.fighter.seat
                tactics, held = self.me.tactics(seat), ready if named is None or named == seat else None
                plain = tactics.meeting(guard, spent | PREPARED, penalty, held)
                found.plain.append(plain)
                found.prepared.append(plain if spent & PREPARED else tactics.meeting(guard, spent, penalty, held))
        return found

    def exposure(self, cell: int, facing: int) -> int:
        return self._exposure(cell, facing, self.attackers, _threats(self.foes, cell))

    def danger(self, cover: Cover, exposure: int) -> Onslaught:
        danger = cover.dangers.get(exposure)
        if danger is None:
            danger = cover.dangers[exposure] = Onslaught()
            me = self.me
            for index, mover in enumerate(self.attackers):
                near = exposure >> _BITS * index & _BEHIND
                if near == _BEHIND:
                    danger.add(mover, mover.behind[me.fighter.seat], me.priority, True)
                elif near:
                    danger.add(mover, cover.plain[index][near], me.priority, False)
                    danger.relief = max(danger.relief, cover.plain[index][near] - cover.prepared[index][near])
            danger.harm -= danger.relief
            danger.extra -= me.priority * danger.relief
        return danger

    def cost(self, danger: Onslaught) -> float:
        weights = self._weights
        return (
            weights.outflanked * max(danger.extra - self.on_friends, 0.0)
            + weights.beset * self.me.priority * danger.harm
        )

    def approach(self, attacker: Mover, exposure: int) -> int:
        """How near it can come to strike from the front; 0 if it cannot, or will come from behind."""
        near = exposure >> _BITS * self.attackers.index(attacker) & _BEHIND if attacker in self.attackers else 0
        return 0 if near == _BEHIND else near

    def pinned(self, cell: int, facing: int, reach: int) -> int:
        """A bit for the seat of each foe whom I would threaten."""
        pinned, grid = 0, self._grid
        for mover in self.foes:
            if mover.distance[cell] <= reach:
                threatened = grid.reach[cell][reach] & grid.front[cell][facing]
                pinned |= mover.bit if threatened >> mover.fighter.cell & 1 else 0
        return pinned

    def support(self, pinned: int, target: Mover | None, struck: int) -> Support:
        """With these foes threatened, and after an attack on the target from the hex `struck`."""
        turned = 0 if target is None else 6 + 6 * target.fighter.seat + self._grid.facing(target.fighter.cell, struck)
        support = self._supports.get(pinned << 9 | turned)
        if support is None:
            support = self._supports[pinned << 9 | turned] = Support()
            for mover in self.foes:
                foe, held = mover.fighter, pinned & mover.bit != 0
                turns = mover is target and self.turning and not _threats(self.friends, foe.cell)
                onslaught = self.onslaught(mover, turned % 6 if turns else foe.facing, held)
                support.pinned += 1 if held else 0
                support.extra = max(support.extra, onslaught.extra)
                support.share = max(support.share, onslaught.harm / mover.left)
                support.on_target = onslaught if mover is target else support.on_target
            if self.friends:
                support.worth = self._weights.outflanking * support.extra + (self._weights.threatening if pinned else 0)
        return support

    def onslaught(self, victim: Mover, facing: int, pinned: bool) -> Onslaught:
        """Of all its foes who act before it does. If `pinned`, I threaten it throughout."""
        case = facing + 6 if pinned else facing
        found = victim.onslaughts[case]
        if found is None:
            found = victim.onslaughts[case] = Onslaught()
            target, coming = victim.fighter, self._coming
            side = self.friends if victim in self.foes else self.foes
            first = [each for each in (coming[: coming.index(victim)] if victim in coming else coming) if each in side]
            threats = _threats(side, target.cell) | (self.me.bit if pinned else 0)
            exposure = self._exposure(target.cell, facing, first, threats)
            for index, mover in enumerate(first):
                near = exposure >> _BITS * index & _BEHIND
                if near:
                    harm = mover.behind[target.seat] if near == _BEHIND else mover.blow_at(target)
                    found.add(mover, harm, victim.priority, near == _BEHIND)
        return found

    def _spots(self, mover: Mover, cell: int) -> int:
        """The hexes from which it could strike at this one."""
        if mover.distance[cell] > mover.range or not mover.reach:
            return 0
        return mover.ground & self._grid.reach[cell][mover.reach]

    def _exposure(self, cell: int, facing: int, attackers: list[Mover], threats: int) -> int:
        """`threats` has a bit for each seat that threatens the hex now."""
        grid, exposure, turned_to = self._grid, 0, 0
        back = -1
        for index, mover in enumerate(attackers):
            threats &= ~mover.bit
            spots = self._spots(mover, cell)
            if not spots:
                continue
            near = mover.nearest(cell)
            if threats or not self.turning:
                fronts = grid.front[cell]
                if turned_to:  # The one before it came from whichever side suits it.
                    sectors, back = grid.sectors[cell], 0
                    for way in range(6):
                        back |= ~fronts[way] if turned_to & sectors[way] else 0
                elif back == -1:
                    back = ~fronts[facing]
                near, turned_to = _BEHIND if spots & back else near, 0
            else:
                turned_to = spots
            if mover.nearest(cell) <= mover.fighter.guard.reach:
                threats |= mover.bit
            exposure |= near << _BITS * index
        return exposure


def _threats(movers: list[Mover], cell: int) -> int:
    threats = 0
    for mover in movers:
        if mover.distance[cell] <= mover.fighter.guard.reach and mover.threatens >> cell & 1:
            threats |= mover.bit
    return threats


def _picture(view: RealisticCombatView) -> list[object]:
    """All that a `Melee` is made from."""
    picture: list[object] = [view.active]
    for each in view.fighters:
        picture += (each.guard.style, each.wounds, each.out)
        if each.seat != view.seat:
            picture += (each.guard, each.cell, each.facing, each.penalty, each.ready, each.named)
    return picture
