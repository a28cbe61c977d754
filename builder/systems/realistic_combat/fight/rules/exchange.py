"""An attack, from its declaration to its wounds."""

from builder.engine.dice import Throw
from builder.engine.protocol import Action
from builder.systems.realistic_combat.fight.rules.ending import end_if_decided, remove
from builder.systems.realistic_combat.fight.rules.guards import take
from builder.systems.realistic_combat.fight.rules.positions import behind, put, reaches, turns_to_meet, ways_back
from builder.systems.realistic_combat.fight.rules.rolls import PERCENTILE, disarming, opposed, parrying, sprung
from builder.systems.realistic_combat.fight.state import (
    Blow,
    Defence,
    Defend,
    Fighter,
    FreeAttack,
    PlaceWeapon,
    Reaction,
    RealisticCombatState,
    StanceAfterAttack,
    StepAway,
    StepIn,
)


def open_defences(state: RealisticCombatState, attacker: Fighter, blow: Blow, target: Fighter) -> list[Defence]:
    """The defences among which the target of a blow from the front chooses."""
    defences = target.guard.defences
    reaction = sprung(attacker, blow, target)
    if reaction is not None and reaction.forces in defences:
        return [defences[reaction.forces]]
    room = bool(ways_back(state, target, attacker))
    near = reaches(state, target, attacker, target.guard.reach)  # RC-24
    return [each for each in defences.values() if (room or not each.steps) and (near or not each.strikes)]


def declare(state: RealisticCombatState, attacker: Fighter, blow: Blow, target: Fighter) -> None:
    """Begin an attack."""
    state.used.append((attacker.seat, blow.key))
    attacker.penalty += blow.penalty
    if not blow.pushes:
        state.attacked_in = state.round
    if turns_to_meet(state, target, attacker):
        _turn(state, target, attacker)
    unseen = behind(state, target, attacker)
    if state.events is not None:
        state.emit("attack", seat=attacker.seat, target=target.seat, technique=blow.key, free=blow.free, behind=unseen)
    if attacker.guard.flows:
        state.pending.append(StanceAfterAttack(attacker.seat))
    reaction = None if unseen else sprung(attacker, blow, target)
    if reaction is not None and reaction.effect == "disarm" and _disarms(state, attacker, target, reaction):
        return
    if unseen or not open_defences(state, attacker, blow, target):
        _hit(state, attacker, blow, target, target.guard.save)
        end_if_decided(state)
        return
    if reaction is not None:
        _follow_up(state, target, reaction, attacker)
    state.pending.append(Defend(target.seat, attacker.seat, blow))


def _turn(state: RealisticCombatState, target: Fighter, attacker: Fighter) -> None:
    facing = state.grid.facing(target.cell, attacker.cell)
    if state.events is not None and facing != target.facing:
        state.emit("face", seat=target.seat, facing=facing, attacker=attacker.seat)
    target.facing = facing


def defend(state: RealisticCombatState, target: Fighter, action: Action) -> None:
    """Answer a declared attack."""
    step = state.step
    assert isinstance(step, Defend)
    attacker, blow, defence = state.fighters[step.foe], step.blow, target.guard.defences[action[1]]
    state.used.append((target.seat, defence.key))
    contest = opposed(attacker, blow, target, defence, state.grid.distance[attacker.cell][target.cell])
    beaten, roll = True, None
    if contest is not None:
        if state.events is not None:
            state.announce(Throw(attacker.seat, "attack", blow.key, 1, contest.attack))
            state.announce(Throw(target.seat, "defence", defence.key, 1, contest.defence))
        faces = contest.throw(state.dice)
        beaten = contest.passes(faces)
        roll = None if state.events is None else contest.shown(faces)
    if state.events is not None:
        state.emit("defence", seat=target.seat, attacker=attacker.seat, technique=defence.key, roll=roll)
    if defence.steps:
        state.pending.append(StepAway(target.seat, attacker.seat))
    if beaten or defence.strikes:
        _hit(state, attacker, blow, target, defence.save)
        if not beaten:
            _wound(state, attacker, attacker.guard.save)
        end_if_decided(state)
    elif parry := parrying(target, blow, defence):
        attacker.penalty += parry.penalty
        state.emit("parried", seat=target.seat, attacker=attacker.seat, technique=parry.key, penalty=parry.penalty)
        if parry.effect != "strike":  # A free attack is counted when it is made.
            state.used.append((target.seat, parry.key))
        _follow_up(state, target, parry, attacker)


def free_attack(state: RealisticCombatState, striker: Fighter, target: Fighter) -> None:
    """RC-17: it needs reach, and uses up the reaction. A blow at one who comes in had its reach on the way."""
    ready = striker.ready
    if ready is None or target.out or (blow := striker.guard.free_blows.get(ready.key)) is None:
        return
    if ready.trigger == "approach" or reaches(state, striker, target, blow.reach):
        striker.ready = striker.named = None
        declare(state, striker, blow, target)


def fling(state: RealisticCombatState, me: Fighter, action: Action) -> None:
    """Say where a disarmed foe's weapon lands."""
    assert isinstance(state.step, PlaceWeapon)
    owner = state.fighters[state.step.foe]
    guard = owner.dropped[-1][0]
    owner.dropped = (*owner.dropped[:-1], (guard, state.grid.cell_at[action[1:]]))
    state.emit("dropped", seat=owner.seat, style=guard.style, to=list(action[1:]))


def _follow_up(state: RealisticCombatState, owner: Fighter, reaction: Reaction, foe: Fighter) -> None:
    if reaction.effect == "strike":
        state.pending.append(FreeAttack(owner.seat, foe.seat))
    elif reaction.effect == "step":
        state.pending.append(StepIn(owner.seat, foe.seat))


def _disarms(state: RealisticCombatState, attacker: Fighter, target: Fighter, reaction: Reaction) -> bool:
    """RC-18: it resolves before the attack, and cancels it on a win."""
    if attacker.guard.style is None:
        return False
    state.used.append((target.seat, reaction.key))
    target.ready = target.named = None
    contest = disarming(attacker, target)
    if state.events is not None:
        state.announce(Throw(attacker.seat, "grip", reaction.key, 1, contest.attack))
        state.announce(Throw(target.seat, "disarm", reaction.key, 1, contest.defence))
    faces = contest.throw(state.dice)
    state.emit("disarm", seat=target.seat, attacker=attacker.seat, technique=reaction.key, roll=contest.shown(faces))
    if contest.passes(faces):
        return False
    # The weapon lies at its owner's feet until the winner has said where it goes.
    attacker.dropped += ((attacker.guard, attacker.cell),)
    take(attacker, attacker.kit.guards[None, None, attacker.guard.shield])
    state.pending.append(PlaceWeapon(target.seat, attacker.seat))
    return True


def _hit(state: RealisticCombatState, attacker: Fighter, blow: Blow, target: Fighter, save: int) -> None:
    if not blow.pushes:
        _wound(state, target, save)
        return
    grid = state.grid
    cell = grid.step[target.cell][grid.facing(attacker.cell, target.cell)]
    if cell is not None and not state.occupied >> cell & 1:
        put(state, target, cell)
    moved = cell == target.cell
    cancelled = target.ready and target.ready.key
    state.emit("pushed", seat=target.seat, to=list(grid.place[target.cell]), moved=moved, cancelled=cancelled)
    target.ready = target.named = None


def _wound(state: RealisticCombatState, victim: Fighter, save: int) -> None:
    if save:
        if state.events is not None:
            state.announce(Throw(victim.seat, "save"))
        face = PERCENTILE.throw(state.dice)
        if state.events is not None:
            state.emit("save", seat=victim.seat, roll=PERCENTILE.shown(face), save=save, saved=face < save)
        if face < save:
            return
    victim.wounds += 1
    if state.events is not None:
        state.emit("wound", seat=victim.seat, wounds=victim.wounds, fortitude=victim.kit.fortitude)
    if victim.wounds >= victim.kit.fortitude:  # RC-19
        remove(state, victim, "out")
