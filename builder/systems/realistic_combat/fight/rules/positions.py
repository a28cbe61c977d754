"""Where fighters stand: facing, reach, and the hexes open to them."""

from builder.systems.realistic_combat.fight.state import Fighter, RealisticCombatState


def behind(state: RealisticCombatState, fighter: Fighter, other: Fighter) -> bool:
    """RC-7: whether `other` is more than 90° from where `fighter` faces."""
    return not state.grid.front[fighter.cell][fighter.facing] >> other.cell & 1


def reaches(state: RealisticCombatState, attacker: Fighter, target: Fighter, reach: int) -> bool:
    """Whether the target is within `reach`, in sight, and not behind the attacker."""
    grid, cell = state.grid, attacker.cell
    return bool((grid.reach[cell][reach] & grid.front[cell][attacker.facing]) >> target.cell & 1)


def turns_to_meet(state: RealisticCombatState, target: Fighter, attacker: Fighter) -> bool:
    """House: a fighter turns to an attacker, for free, unless another foe has it within reach and before it."""
    if not state.game.turning:
        return False
    for seat in target.foes:
        other = state.fighters[seat]
        if seat != attacker.seat and reaches(state, other, target, other.guard.reach):
            return False
    return True


def warded(state: RealisticCombatState, warder: Fighter, mover: Fighter) -> int:
    """RC-14: the hexes that the mover cannot enter without the warder's prepared blow."""
    ready, grid, within = warder.ready, state.grid, warder.guard.in_fighting
    if ready is None or ready.trigger != "approach" or grid.distance[warder.cell][mover.cell] <= within:
        return 0
    blow = warder.guard.free_blows.get(ready.key)
    return grid.reach[warder.cell][min(within, blow.reach)] & grid.front[warder.cell][warder.facing] if blow else 0


def stops(state: RealisticCombatState, mover: Fighter) -> int:
    """The hexes that end a move. House: those within an armed foe's reach."""
    cells = 0
    if state.game.reach_stops_moves:
        for seat in mover.foes:
            foe = state.fighters[seat]
            cells |= state.grid.reach[foe.cell][foe.guard.reach]
    return cells


def destinations(state: RealisticCombatState, mover: Fighter, avoiding: int = 0, vacated: int = 0) -> int:
    """Where a fighter can move, and its own hex, where it can turn."""
    blocked = state.occupied & ~vacated | avoiding
    return state.grid.flood(mover.cell, mover.guard.movement, blocked, stops(state, mover)) | 1 << mover.cell


def ways_back(state: RealisticCombatState, dodger: Fighter, attacker: Fighter) -> list[int]:
    """RC-11: the free adjacent hexes no nearer the attacker."""
    distance, occupied = state.grid.distance[attacker.cell], state.occupied
    now = distance[dodger.cell]
    return [cell for cell in state.grid.neighbours[dodger.cell] if distance[cell] >= now and not occupied >> cell & 1]


def put(state: RealisticCombatState, fighter: Fighter, cell: int) -> None:
    state.occupied ^= 1 << fighter.cell ^ 1 << cell
    fighter.cell = cell
