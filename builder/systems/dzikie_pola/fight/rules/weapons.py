"""The weapon in hand: the combat points that it gives, and changing, dropping or losing it."""

from builder.engine.protocol import Action
from builder.systems.dzikie_pola.fight.compile import Arm, FightTerms
from builder.systems.dzikie_pola.fight.rules.legality import draw_cost
from builder.systems.dzikie_pola.fight.state import CARRIED, DROPPED, DzikiePolaState, Fighter, replaced


def allowance(terms: FightTerms, arm: Arm, penalty: int, round_number: int) -> int:
    """A round's combat points. `penalty` is that of the wounds with which the round began (DP-14)."""
    cp = arm.skill + penalty - terms.fatigue_cp * (round_number - 1)
    return cp if cp > 0 else 0


def _hold(state: DzikiePolaState, fighter: Fighter, arm: Arm) -> None:
    """A worse weapon lowers the CP left; a better one adds none until the next round (DP-26)."""
    fighter.initiative += arm.initiative - fighter.arm.initiative
    fighter.cp = min(fighter.cp, allowance(state.terms, arm, fighter.opening_penalty, state.round))
    fighter.arm, fighter.aim = arm, None


def let_go(state: DzikiePolaState, fighter: Fighter, place: int) -> None:
    """Drop or lose the weapon in hand."""
    if fighter.arm is not fighter.base.bare_hands:
        fighter.places = replaced(fighter.places, fighter.arm.slot, place)
        _hold(state, fighter, fighter.base.bare_hands)


def draw(state: DzikiePolaState, action: Action) -> None:
    """Take another weapon in hand, from the belt or the ground. A slower one may lose the lead."""
    fighter = state.fighters[state.seat]
    arm = fighter.base.arms[action[2]]
    cost, dropped = draw_cost(state.terms, fighter.places[arm.slot]), fighter.places[arm.slot] == DROPPED
    if arm.initiative < fighter.arm.initiative:
        state.actor = None
    fighter.cp -= cost
    state.put_away = fighter.arm
    _hold(state, fighter, arm)
    if dropped:
        fighter.places = replaced(fighter.places, arm.slot, CARRIED)
    if state.events is not None:
        state.emit("pick-up" if dropped else "draw", seat=fighter.seat, weapon=arm.id, slot=arm.slot, cp=cost)
