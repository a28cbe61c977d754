"""The courses open to one of a team at any decision, each worth its exchange and the place that it ends in."""

from typing import Final

from builder.engine.protocol import Action
from builder.systems.realistic_combat.fight.bot.exchanges import posture
from builder.systems.realistic_combat.fight.bot.melee import NOWHERE, Cover, Melee, Mover
from builder.systems.realistic_combat.fight.bot.moves import Rings, change_to
from builder.systems.realistic_combat.fight.bot.prospects import Prospect, Stand, Strike
from builder.systems.realistic_combat.fight.bot.tactics import NEVER, Opening, Plan, Setting
from builder.systems.realistic_combat.fight.rules.guards import guard_after
from builder.systems.realistic_combat.fight.state import (
    ATTACKED,
    CHANGED_SHIELD,
    CHANGED_STANCE,
    END,
    MOVED,
    PREPARED,
    STAY,
    Answer,
    Defend,
    Face,
    Guard,
    OpeningStance,
    StepAway,
)
from builder.systems.realistic_combat.fight.view import RealisticCombatView

_GUARD_KEPT: Final = CHANGED_STANCE | CHANGED_SHIELD
_ALL_SPENT: Final = ATTACKED | PREPARED | _GUARD_KEPT
_POISE: Final = 0.1
"""The share that counts of what a guard adds to the next blow. That blow may come from another guard."""
_FUSS: Final = 0.002
"""The price of a change of guard, a step or a turn, so that none is made for nothing."""


class Outlook:
    """One decision's prospects. `cells` are where the move can end."""

    def __init__(self, view: RealisticCombatView, melee: Melee, setting: Setting, rings: Rings, cells: int) -> None:
        self._view, self._grid, self._rings, self._melee = view, view.grid, rings, melee
        self._known, self._weights = setting.known, setting.weights
        self._me = me = view.fighters[view.seat]
        self._spent = view.spent & ~MOVED if view.active == me.seat else _ALL_SPENT
        self._urge = setting.weights.impatience * view.lull**2
        self._plans: list[Plan | None] = [None] * len(view.fighters)
        self._found: dict[int, Prospect] = {}
        """The best of each kind, for many differ in nothing that matters."""
        step = view.step
        if isinstance(step, Defend):
            self._defences(step)
        elif isinstance(step, Answer):
            self._steps(step)
        elif isinstance(step, Face):
            self._facings()
        elif step is not None:
            self._guards(self._here(), PREPARED | ATTACKED if view.active < 0 else self._spent)
        elif not view.spent & MOVED:
            self._moves(cells)
        else:
            stand = self._here()
            for foe in melee.foes:
                if not self._spent & ATTACKED and self._faces(stand, foe):
                    self._attack(foe, stand, stand, False)
            self._rests(stand)

    @property
    def prospects(self) -> list[Prospect]:
        return [*self._found.values()]

    def _moves(self, cells: int) -> None:
        """Strike and then move; move and then strike; or only move."""
        grid, me, melee = self._grid, self._me, self._melee
        resting, ends = self._cover(me.guard, self._spent), dict[int, Stand]()
        wards = [(self._view.destinations(ward), foe) for foe in melee.foes if (ward := self._warded(foe))]
        strikes: dict[int, Strike | None] = {}
        for cell in grid.cells(cells):
            nearest = self._nearest(cell)
            stand = self._stand(cell, grid.facing(cell, nearest.fighter.cell), nearest)
            for safe, foe in wards:
                stand.warded += 0.0 if safe >> cell & 1 else self._plan(foe).ward
            kind = self._kind(stand)
            if kind not in ends or self._appeal(stand) > self._appeal(ends[kind]):
                ends[kind] = stand
            if not self._spent & ATTACKED:
                self._arrive(stand, strikes)
        for kind, stand in ends.items():
            self._offer(kind << 5, self._prospect(grid.move_to[stand.cell], stand, resting, None, NOWHERE))
        here = self._here()
        for foe in melee.foes:
            if strike := self._best_strike(foe, here, strikes):
                assert strike.opening is not None
                cover, best, most = self._after(strike.opening), here, NEVER
                for stand in ends.values():
                    worth = self._prospect(END, stand, cover, strike, me.cell).worth
                    if worth > most:
                        best, most = stand, worth
                self._attack(foe, here, best, True)

    def _arrive(self, stand: Stand, strikes: dict[int, Strike | None]) -> None:
        """The attacks that can follow a move to its hex."""
        grid, cell = self._grid, stand.cell
        for foe in self._melee.foes:
            if foe.distance[cell] <= self._melee.me.reach:
                facing, turned = grid.facing(cell, foe.fighter.cell), stand
                if facing != stand.facing:
                    turned = self._stand(cell, facing, stand.nearest)
                    turned.warded = stand.warded
                self._offer_strike(grid.move_to[cell], foe, turned, strikes)

    def _facings(self) -> None:
        me, nearest = self._me, self._nearest(self._me.cell)
        direct, resting = self._grid.facing(me.cell, nearest.fighter.cell), self._cover(me.guard, self._spent)
        strikes: dict[int, Strike | None] = {}
        for turn in (0, 1, 5, 2, 4, 3):
            stand = self._stand(me.cell, (direct + turn) % 6, nearest)
            stand.worth -= _FUSS * min(turn, 6 - turn)
            action = "face", stand.facing
            self._offer(self._kind(stand) << 5, self._prospect(action, stand, resting, None, NOWHERE))
            for foe in self._melee.foes:
                self._offer_strike(action, foe, stand, strikes)

    def _offer_strike(self, action: Action, foe: Mover, stand: Stand, strikes: dict[int, Strike | None]) -> None:
        strike = self._best_strike(foe, stand, strikes)
        if strike is not None and strike.opening is not None:
            prospect = self._prospect(action, stand, self._after(strike.opening), strike, stand.cell)
            kind = (self._kind(stand) << 5 | foe.distance[stand.cell]) << 1 | (1 if strike.behind else 0)
            self._offer(kind << 5 | foe.fighter.seat + 1, prospect)

    def _best_strike(self, foe: Mover, stand: Stand, strikes: dict[int, Strike | None]) -> Strike | None:
        """`strikes` keeps them for the decision."""
        if self._spent & ATTACKED or not self._faces(stand, foe):
            return None
        distance, behind = foe.distance[stand.cell], self._behind(foe, stand.cell)
        case = (foe.fighter.seat << 5 | distance) << 1 | (1 if behind else 0)
        if case not in strikes:
            plan = self._plan(foe)
            opening = (plan.behind_opening if behind else plan.front_opening)[distance]
            strikes[case] = None if opening is None else self._strike(foe, opening, distance, behind)
        return strikes[case]

    def _attack(self, foe: Mover, here: Stand, end: Stand, moves_after: bool) -> None:
        """Each blow at one foe, from each guard."""
        distance, behind = foe.distance[here.cell], self._behind(foe, here.cell)
        for opening in self._plan(foe).openings:
            if distance < len(opening.worth):
                change, strike = change_to(self._me, opening.guard), self._strike(foe, opening, distance, behind)
                action = change or ("attack", opening.blow.key, foe.fighter.seat)
                prospect = self._prospect(action, end, self._after(opening), strike, here.cell)
                prospect.worth -= _FUSS if change else 0.0
                prospect.moves_after = moves_after
                self._add(prospect)

    def _rests(self, stand: Stand) -> None:
        """A change of guard, a reaction, or the end of the turn."""
        me, melee, spent = self._me, self._melee, self._spent
        self._guards(stand, spent)
        if not spent & PREPARED:
            for reaction in self._known.reactions[me.guard]:
                if not (reaction.major and spent & ATTACKED):
                    for foe in self._to_name(stand) if reaction.trigger == "attack" else [None]:
                        named = None if foe is None else foe.fighter.seat
                        action: Action = ("prepare", reaction.key) if foe is None else ("prepare", reaction.key, named)
                        cover = melee.cover(me.guard, _ALL_SPENT, me.penalty, reaction, named)
                        prospect = self._prospect(action, stand, cover, None, NOWHERE)
                        prospect.reaction, prospect.named = reaction, foe
                        self._add(prospect)
        if spent & PREPARED or not any(each.reaction for each in self._found.values()):
            self._add(self._prospect(END, stand, self._cover(me.guard, _ALL_SPENT), None, NOWHERE))

    def _to_name(self, stand: Stand) -> list[Mover | None]:
        coming: list[Mover | None] = [foe for foe in self._melee.attackers if self._melee.approach(foe, stand.exposure)]
        return coming or [stand.nearest]

    def _guards(self, stand: Stand, spent: int) -> None:
        """The changes of guard that are on offer. One that is free to refuse must gain something."""
        view, me = self._view, self._me
        forced, known = view.step is not None, self._known.guards[me.guard]
        if not (me.guard.stance_changes or me.guard.shield_changes):
            return
        tactics = self._melee.me.tactics(stand.nearest.fighter.seat)
        poise = tactics.poise(me.guard)
        kept = self._prospect(END, stand, self._cover(me.guard, spent | _GUARD_KEPT), None, NOWHERE)
        for action in view.choices:
            if (action[0] == "stance" or action[0] == "shield") and (guard := guard_after(me, action)) in known:
                done = CHANGED_STANCE if action[0] == "stance" else CHANGED_SHIELD
                done |= CHANGED_STANCE if view.active < 0 and not isinstance(view.step, OpeningStance) else 0
                prospect = self._prospect(action, stand, self._cover(guard, spent | done), None, NOWHERE)
                prospect.worth += _POISE * (tactics.poise(guard) - poise) - (0.0 if guard is me.guard else _FUSS)
                if forced or prospect.worth > kept.worth:
                    self._add(prospect)

    def _defences(self, step: Defend) -> None:
        me, foe = self._me, self._foe(step.foe)
        distance, cover, here = foe.distance[me.cell], self._cover(me.guard, self._spent), self._here()
        values = self._melee.me.tactics(step.foe).values.back
        exchanges = values.defences(
            foe.fighter.guard, foe.fighter.penalty, step.blow, posture(me, foe.fighter), distance
        )
        for action in self._view.choices:
            exchange = exchanges.get(action[1])
            if exchange is not None:
                strike, stands = Strike(self._melee, foe, exchange.reversed(), None, False), [here]
                if me.guard.defences[action[1]].steps:
                    cells = self._view.ways_back(foe.fighter)
                    stands = [self._stand(cell, me.facing, self._nearest(cell)) for cell in cells]
                for stand in stands:
                    self._add(self._prospect(action, stand, cover, strike, NOWHERE))

    def _steps(self, step: Answer) -> None:
        """A dodge's or a volte's, after which a prepared blow may still answer."""
        view, me, foe, grid = self._view, self._me, self._foe(step.foe), self._grid
        named = isinstance(step, StepAway) and me.named == step.foe and view.active != me.seat
        answer = me.guard.free_blows.get(me.ready.key) if named and me.ready is not None else None
        cover, exposed = self._cover(me.guard, self._spent), (foe.fighter.guard, foe.fighter.penalty, None)
        for action in view.choices:
            cell = me.cell if action == STAY else grid.cell_at[action[1], action[2]]
            stand, distance, strike = self._stand(cell, me.facing, self._nearest(cell)), foe.distance[cell], None
            if answer is not None and distance <= answer.reach and self._faces(stand, foe):
                values = self._melee.me.tactics(step.foe).values
                exchange = values.strike(me.guard, me.penalty, answer, exposed, distance)
                strike = Strike(self._melee, foe, exchange, None, False)
            self._add(self._prospect(action, stand, cover, strike, NOWHERE))

    def _prospect(self, action: Action, stand: Stand, cover: Cover, strike: Strike | None, struck: int) -> Prospect:
        """`struck` is the hex from which the strike is made, if it makes its target turn."""
        melee = self._melee
        pinned = melee.pinned(stand.cell, stand.facing, cover.guard.reach)
        support = melee.support(pinned, None if strike is None or struck == NOWHERE else strike.foe, struck)
        prospect = Prospect(action, stand, cover, melee.danger(cover, stand.exposure), support, strike)
        prospect.worth = stand.worth - stand.warded + support.worth - melee.cost(prospect.danger)
        if strike is not None:
            prospect.worth += strike.worth
        if strike is not None and strike.opening is not None and not strike.opening.blow.pushes:
            prospect.urge = self._urge
        else:
            prospect.urge = self._pull(stand)
        return prospect

    def _pull(self, stand: Stand) -> float:
        walk = stand.nearest.walk[stand.cell]
        return -self._urge * (0.1 * walk + (1.0 if walk > self._melee.me.range else 0.0))

    def _appeal(self, stand: Stand) -> float:
        return stand.worth - stand.warded + self._pull(stand)

    def _offer(self, kind: int, prospect: Prospect) -> None:
        rival = self._found.get(kind)
        if rival is None or prospect.worth + prospect.urge > rival.worth + rival.urge + 1e-9:
            self._found[kind] = prospect

    def _add(self, prospect: Prospect) -> None:
        self._found[-1 - len(self._found)] = prospect

    def _kind(self, stand: Stand) -> int:
        engaged = stand.nearest.walk[stand.cell] <= self._melee.me.range
        pinned = self._melee.pinned(stand.cell, stand.facing, self._me.guard.reach)
        return ((stand.exposure << 12 | pinned) << 2 | min(stand.apart, 5) // 2) << 1 | (1 if engaged else 0)

    def _stand(self, cell: int, facing: int, nearest: Mover) -> Stand:
        stand, weights = Stand(self._melee, cell, facing, nearest), self._weights
        fuss = self._rings.outward[cell] + (0 if cell == self._me.cell else 1)
        stand.worth = -weights.straying * stand.apart - weights.hex * nearest.walk[cell] - _FUSS * fuss
        return stand

    def _here(self) -> Stand:
        return self._stand(self._me.cell, self._me.facing, self._nearest(self._me.cell))

    def _nearest(self, cell: int) -> Mover:
        nearest = self._melee.foes[0]
        for foe in self._melee.foes:
            nearest = foe if foe.walk[cell] < nearest.walk[cell] else nearest
        return nearest

    def _foe(self, seat: int) -> Mover:
        return next(foe for foe in self._melee.foes if foe.fighter.seat == seat)

    def _faces(self, stand: Stand, foe: Mover) -> bool:
        grid, reach = self._grid, self._melee.me.reach
        if foe.distance[stand.cell] > reach:
            return False
        return (grid.reach[stand.cell][reach] & grid.front[stand.cell][stand.facing]) >> foe.fighter.cell & 1 != 0

    def _behind(self, foe: Mover, cell: int) -> bool:
        target = foe.fighter
        if self._grid.front[target.cell][target.facing] >> cell & 1:
            return False
        return not self._view.turns_to_meet(target, self._me)

    def _warded(self, foe: Mover) -> int:
        return 0 if foe.fighter.ready is None else self._view.warded(foe.fighter)

    def _plan(self, foe: Mover) -> Plan:
        me, seat = self._me, foe.fighter.seat
        plan = self._plans[seat]
        if plan is None:
            own, tactics = (me.guard, me.penalty, me.ready), self._melee.me.tactics(seat)
            plan = self._plans[seat] = tactics.plan(tactics.depth, own, self._spent, posture(foe.fighter, me))
        return plan

    def _strike(self, foe: Mover, opening: Opening, distance: int, behind: bool) -> Strike:
        me, values = self._me, self._melee.me.tactics(foe.fighter.seat).values
        if behind:
            exchange = values.from_behind(opening.blow, foe.fighter.guard)
        else:
            exchange = values.strike(opening.guard, me.penalty, opening.blow, posture(foe.fighter, me), distance)
        return Strike(self._melee, foe, exchange, opening, behind)

    def _cover(self, guard: Guard, spent: int) -> Cover:
        me = self._me
        return self._melee.cover(guard, spent, me.penalty, me.ready, me.named)

    def _after(self, opening: Opening) -> Cover:
        me = self._me
        return self._melee.cover(opening.guard, opening.spent, me.penalty + opening.blow.penalty, me.ready, me.named)
