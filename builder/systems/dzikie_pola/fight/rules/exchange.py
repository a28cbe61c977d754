"""One exchange of the full melee: an attack, its answer, and the rolls that say whether it lands."""

from collections.abc import Sequence

from builder.engine.protocol import Action
from builder.systems.dzikie_pola.combat_rules import DISTANCES
from builder.systems.dzikie_pola.fight.compile import BodyPart, WeaponMove
from builder.systems.dzikie_pola.fight.rules import checks, damage, fortune, legality, stages
from builder.systems.dzikie_pola.fight.state import Blow, DzikiePolaState, Fighter, replaced


def set_distance(state: DzikiePolaState, mover: Fighter, foe: Fighter, gap: int) -> None:
    if mover.gaps[foe.seat] != gap:
        mover.gaps, foe.gaps = replaced(mover.gaps, foe.seat, gap), replaced(foe.gaps, mover.seat, gap)
        if state.events is not None:
            state.emit("distance", seat=mover.seat, target=foe.seat, distance=DISTANCES[gap])


def declare(
    state: DzikiePolaState, kind: str, attacker: Fighter, target: Fighter, move: WeaponMove, part: BodyPart
) -> Blow:
    """Pay for an attack or a shot, and make it the blow under way."""
    cost = legality.attack_cost(move, part, attacker.gaps, legality.surcharge(state.terms, attacker))
    attacker.cp -= cost
    attacker.run += 1
    state.put_away = None
    target.run = 0
    state.used.append((attacker.seat, move.id))
    if state.events is not None:
        where = {} if move.kind == "shot" else {"location": part.id}
        lead = attacker.initiative_with(move)
        state.emit(kind, seat=attacker.seat, target=target.seat, move=move.id, **where, cp=cost, initiative=lead)
    if move.to is not None:
        set_distance(state, attacker, target, move.to)
    state.blow = blow = Blow(attacker, target, move, part)
    return blow


def attack(state: DzikiePolaState, action: Action) -> None:
    _, key, location, foe = action
    attacker = state.fighters[state.seat]
    state.actor = None
    declare(state, "attack", attacker, state.fighters[foe], attacker.arm.moves[key], state.terms.parts[location])
    state.stage = stages.ANSWER


def offer_answer(state: DzikiePolaState) -> Sequence[Action]:
    state.seat = state.blow.target.seat
    return legality.answer_menu(state.blow).legal


def counter(state: DzikiePolaState, action: Action) -> None:
    state.held = held = state.blow
    defender, terms = held.target, state.terms
    move = defender.arm.moves[action[1]]
    part = terms.quick_part if move.kind == "shot" else terms.parts[action[2]]
    declare(state, "counter", defender, held.attacker, move, part).abandoned = True
    state.used.append((defender.seat, "counterattack"))
    state.stage = stages.COUNTERED


def go_on(state: DzikiePolaState, action: Action) -> None:
    """The counterattacker has the higher initiative, or could not have countered, and so strikes first (DP-10)."""
    assert state.held is not None
    state.blow.clash = state.held.clash = True
    if state.events is not None:
        state.emit("clash", seat=state.seat, target=state.blow.attacker.seat)
    strike(state)


def defend(state: DzikiePolaState, action: Action) -> None:
    blow = state.blow
    defender = blow.target
    blow.guard = guard = defender.arm.moves[action[1]]
    blow.guard_bonus = checks.guard_bonus(state.terms, defender, guard, blow.abandoned)
    blow.withdraws = len(action) > 2
    exhausted = defender.cp < guard.cp
    cost = 0 if exhausted else guard.cp
    defender.cp -= cost
    state.held = None  # An abandoned attack's CP stay spent (DP-19).
    state.used.append((defender.seat, guard.id))
    if state.events is not None:
        state.emit(
            "defend",
            seat=defender.seat,
            move=guard.id,
            cp=cost,
            exhausted=exhausted,
            abandons=blow.abandoned,
            bonus=blow.guard_bonus + guard.bonus + blow.move.foe_defence,
        )
    strike(state)


def take(state: DzikiePolaState, action: Action) -> None:
    if state.events is not None and state.blow.move.kind != "shot":
        state.emit("undefended", seat=state.seat)
    strike(state)


def strike(state: DzikiePolaState) -> None:
    """Both sides have chosen. One attack test serves a clash and a bad wound alike."""
    blow = state.blow
    attacker, move = blow.attacker, blow.move
    if move.kind == "shot":
        fortune.roll_test(
            state, stages.SHOT, attacker, checks.shot_test(state.terms, attacker, move, attacker.gaps[blow.target.seat])
        )
    elif blow.clash or attacker.shaky:
        fortune.roll_test(state, stages.ATTACK, attacker, checks.attack_test(state.terms, attacker, move))
    else:
        _meet_guard(state)


def after_attack_test(state: DzikiePolaState) -> Sequence[Action]:
    if state.passed:
        _meet_guard(state)
    else:
        state.stage = stages.OVER
    return ()


def _meet_guard(state: DzikiePolaState) -> None:
    blow = state.blow
    if blow.guard is None:
        _find_part(state)
    else:
        check = checks.defence_test(state.terms, blow.target, blow.guard, blow.guard_bonus, blow.attacker, blow.move)
        fortune.roll_test(state, stages.DEFENCE, blow.target, check)


def after_defence(state: DzikiePolaState) -> Sequence[Action]:
    blow = state.blow
    guard, defender, attacker = blow.guard, blow.target, blow.attacker
    assert guard is not None
    if state.passed:
        damage.upset(state, guard, attacker)
        if blow.withdraws:
            set_distance(state, defender, attacker, defender.gaps[attacker.seat] + 1)
        elif guard.to is not None:
            set_distance(state, defender, attacker, guard.to)
        return blow_over(state)
    if blow.part.deflected_to is not None and state.trial.level:  # DP-9
        blow.part = blow.part.deflected_to
    _find_part(state)
    return ()


def _find_part(state: DzikiePolaState) -> None:
    blow = state.blow
    if blow.part.within is None:
        damage.land(state)
    else:
        fortune.roll_test(
            state, stages.PRECISION, blow.attacker, checks.precision_test(state.terms, blow.attacker, blow.move)
        )


def after_precision(state: DzikiePolaState) -> Sequence[Action]:
    blow = state.blow
    if not state.passed and blow.part.within is not None:
        blow.part = blow.part.within
    damage.land(state)
    return ()


def blow_over(state: DzikiePolaState) -> Sequence[Action]:
    """In a clash the slower blow now falls, if its fighter still stands and holds the weapon."""
    if state.terms.quick:
        state.stage = stages.ENGAGE
        return ()
    state.blow.attacker.initiative += state.terms.initiative_per_attack  # DP-7
    held, state.held = state.held, None
    if held is None or held.attacker.out or held.target.out or held.attacker.arm is not held.arm:
        state.stage = stages.TURN
        state.exchanges += 1
    else:
        state.blow = held
        strike(state)
    return ()
