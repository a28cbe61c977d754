"""What the GM may overrule, and what follows from it."""

from typing import Any, Final

from builder.core.text.messages import Text, msg
from builder.engine.events import Event
from builder.engine.protocol import Figure, IllegalActionError, Outcome, Overrulable
from builder.engine.rulings import LEFT, MODIFIER, MOST_MODIFIER, NOTE
from builder.systems.dzikie_pola.fight.compile import NO_FOE
from builder.systems.dzikie_pola.fight.rules import damage, shots, stages
from builder.systems.dzikie_pola.fight.rules.weapons import allowance
from builder.systems.dzikie_pola.fight.state import DzikiePolaState, Fighter, replaced
from builder.systems.dzikie_pola.wounds import Wound, Wounds

WOUNDS: Final = "wounds"
"""A kind of ruling, followed by each wound's grade, location and days."""
_MOST: Final = 999
_REASONS: Final = ("unconscious", "yield", "death", LEFT)


def overrulable(state: DzikiePolaState, seat: int) -> Overrulable | None:
    if not 0 <= seat < len(state.fighters):
        return None
    fighter, quick = state.fighters[seat], state.terms.quick
    figures = [Figure(MODIFIER, fighter.modifier, -MOST_MODIFIER, MOST_MODIFIER)]
    if not quick:
        figures.append(Figure("cp", fighter.cp, 0, _MOST))
    figures.append(Figure("initiative", fighter.initiative, -_MOST, _MOST))
    if state.game.setup.options["fortune"]:
        figures.append(Figure("fortune", fighter.fortune, 0, _MOST))
    return Overrulable(tuple(figures), fighter.out, _REASONS, _no_turn(state, fighter), fighter.effects, (WOUNDS, NOTE))


def _no_turn(state: DzikiePolaState, fighter: Fighter) -> Text:
    if fighter.out:
        return msg("Someone who is out of the fight cannot have the turn.")
    if state.outcome is not None:
        return msg("The game is over.")
    if not (state.terms.quick or fighter.cp or fighter.fortune or fighter.aim):
        return msg("Without combat points there is nothing to do with the turn: give some first.")
    return ""


def overrule(
    state: DzikiePolaState, seat: int, fields: Event, arguments: tuple[Any, ...], ended: Outcome | None
) -> None:
    fighter, kind = state.fighters[seat], fields["kind"]
    if kind == WOUNDS:
        _set_wounds(state, fighter, _read_wounds(state, arguments))
        fields = fields | {"wounds": state.terms.wounds.written(fighter.wounds), "penalty": fighter.penalty}
    state.emit("ruling", seat=seat, **fields)
    if "figure" in fields:
        _set(state, fighter, fields["figure"], fields["value"])
    elif kind == "effect":
        others = tuple([each for each in fighter.effects if each[0] != fields["name"]])
        added = ((fields["name"], fields["rounds"], fields["modifier"]),)
        fighter.effects = others + added if fields["rounds"] else others
    elif kind == "out":
        _put_out(state, fighter, fields["reason"])
    elif kind == "in":
        _bring_in(state, fighter)
    elif kind == "turn":
        _give_turn(state, fighter)
    damage.end_if_decided(state, fields.get("reason", "") if ended is None else ended.reason)


def _between_blows(state: DzikiePolaState) -> bool:
    return state.stage in (stages.TURN, stages.ENGAGE)


def _set(state: DzikiePolaState, fighter: Fighter, figure: str, value: int) -> None:
    if figure == "cp":
        fighter.cp = value
    elif figure == "fortune":
        fighter.fortune = value
    elif figure == MODIFIER:
        fighter.modifier = value
    else:
        _move_in_order(state, fighter, value)


def _move_in_order(state: DzikiePolaState, fighter: Fighter, initiative: int) -> None:
    """The lead is settled anew only if this could change it."""
    actor, before = state.actor, fighter.initiative
    fighter.initiative = initiative
    if actor is not None and (initiative < before if actor is fighter else before < initiative >= actor.initiative):
        state.actor = None


def _read_wounds(state: DzikiePolaState, arguments: tuple[Any, ...]) -> Wounds:
    ids, wounds = state.terms.wounds.ids, list[Wound]()
    for start in range(0, len(arguments), 3):
        each = arguments[start : start + 3]
        if [type(part) for part in each] != [str, str, int] or each[0] not in ids[1:] or each[2] < 0:
            raise IllegalActionError(msg("That cannot be overruled."))
        wounds.append(Wound(ids.index(each[0]), each[1], each[2]))
    return tuple(wounds)


def _set_wounds(state: DzikiePolaState, fighter: Fighter, wounds: Wounds) -> None:
    """As after a blow, initiative follows at once and CP from the next round (DP-14). Nothing is tested."""
    penalty, fighter.shaky, fighter.rooted = state.terms.wounds.toll(wounds)
    _move_in_order(state, fighter, fighter.initiative + penalty - fighter.penalty)
    fighter.wounds, fighter.penalty = wounds, penalty


def _put_out(state: DzikiePolaState, fighter: Fighter, reason: str) -> None:
    """A blow that it deals or awaits comes to nothing."""
    if not _between_blows(state) and (fighter is state.blow.attacker or fighter is state.blow.target):
        state.stage = stages.OVER
    if state.actor is fighter:
        state.actor = None
    damage.remove(state, fighter, reason)


def _bring_in(state: DzikiePolaState, fighter: Fighter) -> None:
    """With a full round's CP, and at the fight's starting distance from every foe."""
    fighter.out, fighter.done, fighter.run, fighter.opening_penalty = "", False, 0, fighter.penalty
    fighter.cp = allowance(state.terms, fighter.arm, fighter.penalty, state.round)
    for other in state.fighters:
        gap = fighter.base.gaps[other.seat]
        fighter.gaps = replaced(fighter.gaps, other.seat, NO_FOE if other.out else gap)
        other.gaps = replaced(other.gaps, fighter.seat, gap)
    fighter.initiative = fighter.arm.initiative + fighter.penalty
    if state.actor is not None and fighter.initiative > state.actor.initiative:
        state.actor = None


def _give_turn(state: DzikiePolaState, fighter: Fighter) -> None:
    """A blow under way is dropped, and its CP stay spent."""
    state.held, state.actor, state.gaps_before, fighter.done = None, fighter, fighter.gaps, False
    state.stage = stages.ENGAGE if state.terms.quick else stages.TURN
    if fighter.aim:
        state.actor = None
        shots.loose(state, fighter)
