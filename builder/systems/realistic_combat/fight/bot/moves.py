"""Fitting a plan to the real field: which foe to go for, from which hex, and whether to strike before moving."""

from functools import lru_cache
from typing import Final

from builder.engine.grids import HexGrid
from builder.engine.protocol import Action
from builder.systems.realistic_combat.fight.bot.exchanges import posture
from builder.systems.realistic_combat.fight.bot.tactics import NEVER, Opening, Plan, Tactics
from builder.systems.realistic_combat.fight.bot.weights import Weights
from builder.systems.realistic_combat.fight.state import ATTACKED, MOVED, Fighter, Guard
from builder.systems.realistic_combat.fight.view import RealisticCombatView

_PRESSING: Final = 10.0
"""What an attack is worth to one who has waited long enough: more than anything else."""
_PATIENCE: Final = 4
"""For how many rounds, and as many again for each wound on its foes, it may wait for a better opening."""


class Rings:
    """The masks of the hexes at each distance from a hex."""

    def __init__(self, grid: HexGrid) -> None:
        self._grid = grid
        self._around: dict[int, list[int]] = {}
        self._central = [0] * (grid.size + 1)
        self.outward = {cell: max(abs(q), abs(r), abs(q + r)) for cell, (q, r) in grid.place.items()}
        """How far each hex is from the arena's centre."""
        for cell, distance in self.outward.items():
            self._central[distance] |= 1 << cell

    def around(self, centre: int) -> list[int]:
        rings = self._around.get(centre)
        if rings is None:
            rings, distance = [0] * (2 * self._grid.size + 1), self._grid.distance[centre]
            for cell in self._grid.place:
                rings[distance[cell]] |= 1 << cell
            self._around[centre] = rings
        return rings

    def most_central(self, cells: int) -> int:
        """The one that leaves the most room to dodge and to give ground."""
        for ring in self._central:
            if cells & ring:
                return (cells & ring).bit_length() - 1
        raise ValueError("no hex to choose from")


@lru_cache(maxsize=8)
def rings_of(grid: HexGrid) -> Rings:
    return Rings(grid)


def presses(view: RealisticCombatView, me: Fighter) -> bool:
    """Whether it has waited long enough. Two who each wait for the other to come would never fight."""
    if view.round <= _PATIENCE:
        return False
    if len(view.order) > 2:  # The wounds of the fallen would keep the last two waiting for dozens of rounds.
        return view.lull >= _PATIENCE
    return view.round > _PATIENCE * (1 + sum([each.wounds for each in view.fighters if each.kit.team != me.kit.team]))


def change_to(me: Fighter, guard: Guard) -> Action | None:
    if guard.stance != me.guard.stance:
        return "stance", guard.stance
    return None if guard.shield == me.guard.shield else ("shield", guard.shield)


class Course:
    """One way to spend the rest of a turn. Any of its `cells` will do to move to."""

    def __init__(self, worth: float, foe: Fighter, cells: int, opening: Opening | None, strikes_first: bool) -> None:
        self.worth, self.foe, self.cells = worth, foe, cells
        self.opening, self.strikes_first = opening, strikes_first


class Survey:
    """One decision's look at the field. `cells` are where the move can end, and `turns` whether it is still to face.

    It keeps the best course, and every other that was within `margin` of the best so far.
    """

    def __init__(
        self, view: RealisticCombatView, rings: Rings, weights: Weights, cells: int, turns: bool, margin: float
    ) -> None:
        self._view, self._rings, self._weights = view, rings, weights
        self._cells, self._turns, self._margin = cells, turns, margin
        self._me = me = view.fighters[view.seat]
        self.best = Course(NEVER, me, cells, None, False)
        self.others: list[Course] = []

    def weigh(self, foe: Fighter, tactics: Tactics, nearest: bool) -> None:
        """Each way of attacking one foe and, if it is the `nearest`, of merely standing up to it."""
        view, me, weights = self._view, self._me, self._weights
        spent = view.spent
        start, steps = view.grid.distance[me.cell][foe.cell], 0 if spent & MOVED else me.guard.movement
        attacks = not spent & ATTACKED and start <= steps + me.kit.longest_reach
        if not (attacks or nearest):
            return
        plan = tactics.plan(tactics.depth, (me.guard, me.penalty, me.ready), spent & ~MOVED, posture(foe, me))
        safe = view.destinations(ward) if plan.ward and steps and (ward := view.warded(foe)) else self._cells
        ends = self._ends(foe, plan, start, steps, safe)
        if attacks:
            bonus = _PRESSING if presses(view, me) else weights.attack
            self._attacks(foe, plan, ends, bonus)
        if nearest:
            pull = 0.0 if spent & ATTACKED else weights.hex
            for distance, cells, extra in ends:
                worth = plan.rest.worth[min(distance, tactics.far)] - pull * distance
                self._consider(worth + extra, foe, cells, None, False)

    def _consider(self, worth: float, foe: Fighter, cells: int, opening: Opening | None, strikes_first: bool) -> None:
        if worth > self.best.worth + 1e-9:
            self.best = Course(worth, foe, cells, opening, strikes_first)
        if self._margin and worth > self.best.worth - self._margin:
            self.others.append(Course(worth, foe, cells, opening, strikes_first))

    def _ends(self, foe: Fighter, plan: Plan, start: int, steps: int, safe: int) -> list[tuple[int, int, float]]:
        """The places to end the move, each as a distance, its hexes, and what standing there adds to a plan's worth."""
        rings = self._rings.around(foe.cell)
        ends: list[tuple[int, int, float]] = []
        for distance in range(max(start - steps, 1), min(start + steps + 1, len(rings))):
            ring = self._cells & rings[distance]
            if ring & ~safe:
                ends.append((distance, ring & ~safe, -plan.ward))
                ring &= safe
            if ring:
                ends.append((distance, ring, 0.0))
        return ends

    def _attacks(self, foe: Fighter, plan: Plan, ends: list[tuple[int, int, float]], bonus: float) -> None:
        view, me, grid = self._view, self._me, self._view.grid
        far, start = len(plan.front) - 1, grid.distance[me.cell][foe.cell]
        in_sight = grid.reach[foe.cell][me.kit.longest_reach]
        back = 0 if view.turns_to_meet(foe, me) else ~grid.front[foe.cell][foe.facing]
        if in_sight >> me.cell & 1 and grid.front[me.cell][me.facing] >> foe.cell & 1:
            unseen = back >> me.cell & 1
            openings = [opening for opening in plan.openings if start < len(opening.worth)]
            for distance, cells, extra in ends:
                most, best = NEVER, None
                for opening in openings:
                    worth = opening.from_behind if unseen else opening.worth[start]
                    worth += 0.0 if opening.blow.pushes else bonus
                    lasting = opening.lasting_from_behind if unseen else opening.lasting[start]
                    worth += lasting * opening.then(distance, 1.0 if unseen else opening.hit[start])
                    if worth > most + 1e-9:
                        most, best = worth, opening
                if best is not None:
                    self._consider(most + extra, foe, cells, best, True)
        if not self._turns:
            return
        for distance, cells, extra in ends:
            if distance <= far and (front := plan.front_opening[distance]) and cells & in_sight & ~back:
                worth = plan.front[distance] + extra + (0.0 if front.blow.pushes else bonus)
                self._consider(worth, foe, cells & in_sight & ~back, front, False)
            if distance <= far and (behind := plan.behind_opening[distance]) and cells & in_sight & back:
                worth = plan.behind[distance] + extra + (0.0 if behind.blow.pushes else bonus)
                self._consider(worth, foe, cells & in_sight & back, behind, False)
