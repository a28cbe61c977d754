"""Rounds, who has the lead, and what a fighter does with it besides attacking."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from builder.engine.dice import Throw
from builder.engine.protocol import Action
from builder.engine.rolls import Roll
from builder.engine.turn_order import first
from builder.systems.dzikie_pola.fight.rules import damage, exchange, legality, shots, stages
from builder.systems.dzikie_pola.fight.rules.weapons import allowance
from builder.systems.dzikie_pola.fight.state import DzikiePolaState, Fighter
from builder.systems.dzikie_pola.rolls import D20

MOST_STEPS: Final = 2_000
"""The actions after which a fight away from the table is a draw (DP-42). Homebrew could make one last hours."""


def outnumbered(per_foe: int, friends: int, foes: int) -> int:
    """What a fighter's initiative gains at a round's start (DP-35). `friends` are its side, itself included."""
    return per_foe * max(0, foes - friends)


def begin_round(state: DzikiePolaState) -> None:
    terms = state.terms
    state.stage = stages.ENGAGE if terms.quick else stages.TURN
    standing = [fighter for fighter in state.fighters if not fighter.out]
    for fighter in standing:
        fighter.cp = allowance(terms, fighter.arm, fighter.penalty, state.round)
        fighter.initiative = fighter.arm.initiative + fighter.penalty
        fighter.done, fighter.run, fighter.opening_penalty = False, 0, fighter.penalty
        if len(standing) > 2:
            friends = sum(other.base.team == fighter.base.team for other in standing)
            fighter.initiative += outnumbered(terms.outnumbered_initiative, friends, len(standing) - friends)
    if state.events is not None:
        figures = [
            {"seat": fighter.seat, "initiative": fighter.initiative} | ({} if terms.quick else {"cp": fighter.cp})
            for fighter in standing
        ]
        state.emit("round", round=state.round, fighters=figures)


def next_round(state: DzikiePolaState) -> None:
    if state.round >= state.terms.rounds or (state.steps >= MOST_STEPS and not state.game.setup.table):
        damage.end(state, None, "rounds")
    else:
        state.round += 1
        if state.events is not None:
            _run_effects_down(state)
        begin_round(state)


def _run_effects_down(state: DzikiePolaState) -> None:
    for fighter in state.fighters:
        for name, rounds, _ in fighter.effects:
            if rounds == 1:
                state.emit("effect-ends", seat=fighter.seat, effect=name)
        fighter.effects = tuple([(name, rounds - 1, by) for name, rounds, by in fighter.effects if rounds > 1])


def leader(state: DzikiePolaState, fighters: list[Fighter]) -> Fighter:
    """The one with the highest initiative. Ties roll off (DP-7)."""
    if len(fighters) == 2 and (lead := fighters[0].initiative - fighters[1].initiative):  # Most turns, and quicker.
        return fighters[lead < 0]
    return state.fighters[first({one.seat: one.initiative for one in fighters}, partial(_roll_off, state))]


def _roll_off(state: DzikiePolaState, seats: list[int]) -> list[int]:
    if state.events is not None:
        for seat in seats:
            state.announce(Throw(seat, "roll-off"))
    faces = [state.dice.roll(D20) for _ in seats]
    if state.events is not None:
        throws = [{"seat": seat, "roll": Roll(D20).shown(face)} for seat, face in zip(seats, faces, strict=True)]
        state.emit("roll-off", initiative=state.fighters[seats[0]].initiative, throws=throws)
    return faces


def offer_turn(state: DzikiePolaState) -> Sequence[Action]:
    if state.steps >= MOST_STEPS and not state.game.setup.table:
        damage.end(state, None, "rounds")
        return ()
    actor = state.actor
    if actor is None:
        able = [one for one in state.fighters if not one.done and (one.cp or one.fortune or one.aim)]
        if not able:
            _end_round(state)
            return ()
        actor = able[0] if len(able) == 1 else leader(state, able)
        if actor.aim:
            shots.loose(state, actor)
            return ()
        state.actor, state.gaps_before = actor, actor.gaps
    state.seat = actor.seat
    return legality.turn_menu(state.terms, actor).legal


def _end_round(state: DzikiePolaState) -> None:
    for fighter in state.fighters:
        if not fighter.out and (
            fighter.fortune or allowance(state.terms, fighter.arm, fighter.penalty, state.round + 1)
        ):
            next_round(state)
            return
    # CP never come back, so the rounds that are left could only run out.
    damage.end(state, None, "stalemate")


def pass_turn(state: DzikiePolaState, action: Action) -> None:
    fighter = state.fighters[state.seat]
    fighter.done = True
    state.actor = state.put_away = None
    if state.events is not None:
        state.emit("pass", seat=fighter.seat, cp=fighter.cp)


def step(state: DzikiePolaState, action: Action) -> None:
    """A step is no attack, so the fighter keeps the lead."""
    _, key, foe = action
    fighter = state.fighters[state.seat]
    move = fighter.arm.moves[key]
    assert move.to is not None
    fighter.cp -= move.cp
    state.used.append((fighter.seat, key))
    if state.events is not None:
        state.emit("step", seat=fighter.seat, target=foe, move=key, cp=move.cp)
    exchange.set_distance(state, fighter, state.fighters[foe], move.to)
