"""A fight of teams: what each place to stand lets friends and foes do before this fighter's next turn.

Blows from behind decide such fights. They need one fighter to threaten the target, and another to reach its back.
"""

from collections.abc import Callable
from typing import Final

from builder.systems.realistic_combat.fight.bot.tactics import NEVER, Tactics
from builder.systems.realistic_combat.fight.bot.weights import Weights
from builder.systems.realistic_combat.fight.state import Fighter
from builder.systems.realistic_combat.fight.view import RealisticCombatView

NOWHERE: Final = -1
THERE: Final = -2
"""In place of the hex from which a foe is attacked: it is not, or it is from wherever the move ends."""
_LEAST_THREAT: Final = 0.05


class Mover:
    """Another fighter, and what it could do with its turn."""

    def __init__(self, view: RealisticCombatView, fighter: Fighter, front: list[float], behind: list[float]) -> None:
        grid = view.grid
        self.fighter, self.bit = fighter, 1 << fighter.seat
        self.reach, self.guard_reach = fighter.kit.longest_reach, fighter.guard.reach
        self.ground = view.destinations_of(fighter)
        self.threatens = grid.reach[fighter.cell][fighter.guard.reach] & grid.front[fighter.cell][fighter.facing]
        self.front, self.behind = front, behind
        """By the target's seat, the worth of its best blow."""
        self.otherwise = 0.0
        """That of the best which it can strike from the front, at anyone but the one who decides."""
        self.onslaughts: list[float | None] = [None] * 12
        """What its foes gain by falling on it: by its facing, and whether the one who decides threatens it."""


class Melee:
    """Every worth is in wounds, to the one who decides. None depends on where that one stands now."""

    def __init__(
        self, view: RealisticCombatView, weights: Weights, against: Callable[[Fighter, Fighter], Tactics]
    ) -> None:
        fighters, order = view.fighters, view.order
        self._view, self._grid, self._weights, self._turning = view, view.grid, weights, view.turning
        self._me = me = fighters[view.seat]
        self._picture = _picture(view)
        self.priority = [0.0] * len(fighters)
        """By seat, what a wound counts for: 1 on the most dangerous and soonest felled of each side."""
        self._coming: list[Mover] = []
        """Those who act before I next do, in order."""
        movers: list[Mover] = []
        place = order.index(view.active) + 1 if view.active in order else 0
        for fighter in [fighters[seat] for seat in order[place:] + order[:place] if not fighters[seat].out]:
            front, behind, threat = [0.0] * len(fighters), [0.0] * len(fighters), 0.0
            for seat in fighter.foes:
                front[seat], behind[seat] = against(fighter, fighters[seat]).best_blows(fighters[seat].guard)
                threat += front[seat] + behind[seat]
            threat = max(threat / len(fighter.foes), _LEAST_THREAT)
            self.priority[fighter.seat] = (threat / (fighter.kit.fortitude - fighter.wounds)) ** weights.focus
            if fighter is me:
                self._coming = movers.copy()
            else:
                movers.append(Mover(view, fighter, front, behind))
        for side in (me.foes, fighters[me.foes[0]].foes):
            most = max([self.priority[seat] for seat in side])
            for seat in side:
                self.priority[seat] /= most
        for mover in self._coming:
            for seat in mover.fighter.foes:
                if seat != me.seat and mover.ground & self._grid.reach[fighters[seat].cell][mover.reach]:
                    mover.otherwise = max(mover.otherwise, self.priority[seat] * mover.front[seat])
        self._foes = [each for each in movers if each.fighter.seat in me.foes]
        self._friends = [each for each in movers if each.fighter.seat not in me.foes]
        self._attackers = [each for each in self._coming if each in self._foes]
        self._on_friends = max([self._onslaught(each, each.fighter.facing, False) for each in self._friends] or [0.0])
        self._foes_cells = sum([1 << each.fighter.cell for each in self._foes])
        self._dangers: dict[int, float] = {}
        self._gains: dict[tuple[int, int], float] = {}

    def holds(self, view: RealisticCombatView) -> bool:
        """Whether it still shows the field, as it does for most of a turn's decisions."""
        return view is self._view and _picture(view) == self._picture

    def best(self, cells: int, foe: Fighter, struck: int, needed: float) -> tuple[int, float]:
        """The best of these hexes from which to face a foe, and its worth, unless that is less than is `needed`."""
        grid, most, kept = self._grid, needed, 0
        for cell in grid.cells(cells):
            facing = grid.facing(cell, foe.cell)
            worth = self._support(cell, facing, foe, cell if struck == THERE else struck)
            if worth >= most:
                worth -= self._danger(cell, facing)
                if worth >= most:
                    most, kept = worth, (kept if worth == most else 0) | 1 << cell
        return kept, most if kept else NEVER

    def worth(self, cell: int, facing: int, foe: Fighter, struck: int) -> float:
        """Of ending the turn so, having attacked this foe from the hex `struck`."""
        return self._support(cell, facing, foe, struck) - self._danger(cell, facing)

    def _support(self, cell: int, facing: int, foe: Fighter, struck: int) -> float:
        """What friends gain by the foes that I turn or threaten, less the price of straying from them."""
        if not self._friends:
            return 0.0
        grid, weights = self._grid, self._weights
        distance, apart = grid.distance[cell], 2 * grid.size
        for mover in self._friends:
            apart = distance[mover.fighter.cell] if distance[mover.fighter.cell] < apart else apart
        pinned = grid.reach[cell][self._me.guard.reach] & self._foes_cells & grid.front[cell][facing]
        turned = NOWHERE if struck == NOWHERE else 6 * foe.seat + grid.facing(foe.cell, struck)
        gain = self._gains.get((pinned, turned))
        if gain is None:
            most = 0.0
            for mover in self._foes:
                target = mover.fighter
                turns = target is foe and turned != NOWHERE and self._turning and not _threats(self._friends, foe.cell)
                faces = turned % 6 if turns else target.facing
                most = max(most, self._onslaught(mover, faces, pinned >> target.cell & 1 != 0))
            gain = self._gains[pinned, turned] = weights.outflanking * most + (weights.threatening if pinned else 0.0)
        return gain - weights.straying * apart

    def _danger(self, cell: int, facing: int) -> float:
        danger = self._dangers.get(6 * cell + facing)
        if danger is None:
            harm, extra = self._gang(self._me.seat, cell, facing, self._attackers, _threats(self._foes, cell))
            danger = self._weights.outflanked * max(extra - self._on_friends, 0.0) + self._weights.beset * harm
            self._dangers[6 * cell + facing] = danger
        return danger

    def _onslaught(self, victim: Mover, facing: int, pinned: bool) -> float:
        """What the victim's foes gain by all falling on it before its turn. If `pinned`, I threaten it throughout."""
        case = facing + 6 if pinned else facing
        gain = victim.onslaughts[case]
        if gain is None:
            target, coming = victim.fighter, self._coming
            side = self._friends if victim in self._foes else self._foes
            first = [each for each in (coming[: coming.index(victim)] if victim in coming else coming) if each in side]
            threats = _threats(side, target.cell) | (1 << self._me.seat if pinned else 0)
            gain = victim.onslaughts[case] = self._gang(target.seat, target.cell, facing, first, threats)[1]
        return gain

    def _gang(self, seat: int, cell: int, facing: int, attackers: list[Mover], threats: int) -> tuple[float, float]:
        """The worth of their blows at a target on this hex, and by how much that betters what they would else do.

        `threats` has a bit for each seat that threatens the hex now.
        """
        grid, harm, extra = self._grid, 0.0, 0.0
        fronts, reach, priority = grid.front[cell], grid.reach[cell], self.priority[seat]
        back, turned_to = ~fronts[facing], 0
        for mover in attackers:
            threats &= ~mover.bit
            spots = mover.ground & reach[mover.reach] & ~(1 << cell)
            if not spots:
                continue
            worth = mover.front[seat]
            if threats or not self._turning:
                if turned_to:  # The one before it came from whichever side suits it.
                    back = 0
                    for way in range(6):
                        back |= ~fronts[way] if turned_to & grid.sectors[cell][way] else 0
                worth, turned_to = mover.behind[seat] if spots & back else worth, 0
            else:
                turned_to = spots
            if spots & reach[mover.guard_reach]:
                threats |= mover.bit
            harm, extra = harm + priority * worth, extra + priority * worth - mover.otherwise
        return harm, max(extra, 0.0)


def _threats(movers: list[Mover], cell: int) -> int:
    threats = 0
    for mover in movers:
        if mover.threatens >> cell & 1:
            threats |= mover.bit
    return threats


def _picture(view: RealisticCombatView) -> list[object]:
    """All that a `Melee` is made from."""
    picture: list[object] = [view.active]
    for each in view.fighters:
        picture += (each.guard, each.wounds, each.out)
        if each.seat != view.seat:
            picture += (each.cell, each.facing)
    return picture
